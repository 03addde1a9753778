// One program, assembled from the editor's text and the files on disc. Nothing is ever written.
#ifndef ADDER_EDITOR_LSP_ANALYSIS_H
#define ADDER_EDITOR_LSP_ANALYSIS_H

#include "base/name_table.h"
#include "editor/lsp/documents.h"
#include "editor/lsp/lines.h"
#include "macros/generators/cache.h"
#include "project/job/job.h"

// A path that the last run asked for, whether or not it was there.
typedef struct AskedFile {
    const char *path;  // absolute, and without symbolic links if it is there
    HostStatus status; // just before it was read
    FileStatus outcome;
    bool was_open;  // the text was the editor's
    Bytes contents; // if so; it lasts as long as the run
} AskedFile;

// Text to read in place of a file's own.
typedef struct Replacement {
    const char *path;
    Text text;
} Replacement;

typedef ARRAY(Replacement) Replacements;

// What all the programs of one editor share.
typedef struct Surroundings {
    const Host *host;
    Documents documents;
    bool (*interrupted)(void *context); // see AssemblyOptions
    void *context;
} Surroundings;

// It must not move.
typedef struct Analysis {
    const Surroundings *surroundings;
    const Job *job;
    const char *target;               // its label, if it is a project's
    Job own_job;                      // for a program that no project describes
    Host host;                        // its paths start from the program's folder
    const Replacements *replacements; // may be NULL
    const struct Analysis *original;  // a run whose clock, seed and lender to use; may be NULL

    struct Analysis *lender; // an earlier run, kept for its generators' results; may be NULL
    unsigned runs_with_lender;
    bool wants_new_lender;

    bool is_current; // `asked` is true of the files as they are now
    Arena arena;
    ARRAY(AskedFile *) asked;
    NameTable by_spelling; // the same, as the program named them
    NameTable by_path;     // and by their absolute paths

    Assembly *assembly; // NULL if it has not run, or its results have been let go
    JobRun run;
    FileSystem files;
    GeneratorCache own_cache;
    GeneratorCache *cache; // its own, or that of the analysis that it serves
    HashTable lines;       // of its source files, made on demand
} Analysis;

// Both borrow `surroundings`. The first also borrows `job` and `host`'s folder.
Analysis *analysis_of_job(const Surroundings *surroundings, const Job *job, const Host *host);
Analysis *analysis_of_source(const Surroundings *surroundings, const char *path, Syntax syntax,
                             Text folder);

// Assembles it, unless it has results that are current. False if that was interrupted.
bool analysis_update(Analysis *analysis);

// Whether the last run read this file.
bool analysis_reads(const Analysis *analysis, const char *path);

// These mark it as out of date if the file concerns it, or if any of its files has changed on disc.
void analysis_note_edit(Analysis *analysis, const char *path);
void analysis_check_files(Analysis *analysis);

// Frees the results, but remembers which files it read.
void analysis_release(Analysis *analysis);
void analysis_free(Analysis *analysis);

// The absolute path of one of its source files; NULL for the library's and for computed text.
const char *analysis_path_of(const Analysis *analysis, const SourceFile *file);

// NULL if it is not one of its source files.
const SourceFile *analysis_source(const Analysis *analysis, const char *path);
Lines *analysis_lines(Analysis *analysis, const SourceFile *file);

static inline bool host_is_unchanged(HostStatus before, HostStatus now) {
    return before.kind == now.kind &&
           (now.kind == HOST_MISSING ||
            (host_same_file(before, now) && before.size == now.size &&
             before.modified == now.modified && before.changed == now.changed));
}

// The one spelling by which a file is known: tidy, and through any symbolic links.
const char *canonical_path(const Host *host, Arena *arena, const char *path);

#endif
