#include "editor/lsp/analysis.h"

#include "editor/lsp/test_code.h"
#include "project/test/test_file.h"

// A new lender costs one more assembly, so calls that the old one lacks must wait for it.
enum { RUNS_PER_LENDER = 32 };

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

const char *canonical_path(const Host *host, Arena *arena, const char *path) {
    Problem ignored;
    const char *real = host_real_path(host, arena, path, &ignored);
    if (real) {
        return real;
    }
    // A file that has yet to be saved may still be in a folder that is a link.
    const char *whole =
        path_tidy(arena, path_join(arena, text_of(host->folder ? host->folder : ""), path));
    real = host_real_path(host, arena, arena_string(arena, path_folder(whole)), &ignored);
    return real ? path_join(arena, text_of(real), path_name(whole)) : whole;
}

Analysis *analysis_of_job(const Surroundings *surroundings, const Job *job, const Host *host) {
    Analysis *analysis = memory_zeroed(1, sizeof *analysis);
    analysis->surroundings = surroundings;
    analysis->job = job;
    analysis->host = *host;
    analysis->host.maps_files = false;
    return analysis;
}

Analysis *analysis_of_source(const Surroundings *surroundings, const char *path, Syntax syntax,
                             Text folder) {
    Analysis *analysis = analysis_of_job(surroundings, NULL, surroundings->host);
    Job *job = &analysis->own_job;
    analysis->job = job;
    analysis->host.folder = arena_string(&job->arena, folder);
    bool is_inside = text_starts_with(text_of(path), analysis->host.folder);
    const char *source =
        arena_string(&job->arena, text_from(text_of(path), is_inside ? folder.length : 0));
    ARRAY_PUSH(job->sources, source);
    job->syntax = syntax == SYNTAX_OCTO ? "octo" : "beebasm";
    // With no command line to go by, assume one that accepts every SAVE and PUTFILE.
    job->default_save_name = "CODE";
    ARRAY_PUSH(job->output.paths, syntax == SYNTAX_OCTO ? "game.ch8" : "game.ssd");
    return analysis;
}

// ---- Reading

static const Replacement *replacement_of(const Analysis *analysis, const char *path) {
    for (size_t i = 0; analysis->replacements && i < analysis->replacements->count; i++) {
        if (strcmp(analysis->replacements->items[i].path, path) == 0) {
            return &analysis->replacements->items[i];
        }
    }
    return NULL;
}

static bool find_unsaved_text(const Analysis *analysis, const char *path, Text *text) {
    const Replacement *replacement = replacement_of(analysis, path);
    if (replacement) {
        *text = replacement->text;
        return true;
    }
    const Document *document = documents_find_path(&analysis->surroundings->documents, path);
    if (document) {
        *text = buffer_as_text(&document->text);
    }
    return document != NULL;
}

// The assembler would drop a byte order mark. A space is as wide, and so keeps columns right.
static Bytes copy_unsaved_text(Arena *arena, Text text) {
    bool is_marked = text_starts_with(text, BYTE_ORDER_MARK);
    text = text_from(text, is_marked ? strlen(BYTE_ORDER_MARK) - 1 : 0);
    char *copy = arena_string(arena, text);
    if (is_marked) {
        copy[0] = ' ';
    }
    return bytes_of_text((Text){copy, text.length});
}

static AskedFile *ask_for(Analysis *analysis, const char *spelling) {
    AskedFile *file = ARENA_NEW(&analysis->arena, AskedFile);
    Text text;
    file->path = canonical_path(&analysis->host, &analysis->arena, spelling);
    file->status = host_status(&analysis->host, file->path);
    file->was_open = find_unsaved_text(analysis, file->path, &text);
    if (file->was_open) {
        file->contents = copy_unsaved_text(&analysis->run.arena, text);
    }
    ARRAY_PUSH(analysis->asked, file);
    (void)name_table_set(&analysis->by_spelling, arena_string(&analysis->arena, text_of(spelling)),
                         file);
    (void)name_table_set(&analysis->by_path, file->path, file);
    return file;
}

static FileStatus read_file(void *context, const char *path, Bytes *contents, Problem *problem) {
    Analysis *analysis = context;
    const FileSystem *saved = &analysis->run.files;
    AskedFile *file = name_table_get(&analysis->by_spelling, path);
    file = file ? file : ask_for(analysis, path);
    if (file->was_open) {
        *contents = file->contents;
        file->outcome = FILE_READ;
    } else if (file->status.kind == HOST_STREAM) {
        // Reading could wait for ever, or take the editor's own messages.
        problem_set(problem, "it is a device or a pipe");
        file->outcome = FILE_UNREADABLE;
    } else {
        file->outcome = saved->read(saved->context, path, contents, problem);
    }
    // A replacement was made from the code alone.
    if (file->outcome == FILE_READ && is_test_file_name(path) &&
        strcmp(path, ARRAY_LAST(analysis->job->sources)) == 0 &&
        !replacement_of(analysis, file->path)) {
        *contents = bytes_of_text(test_code_of(&analysis->run.arena, *contents).source);
    }
    return file->outcome;
}

static const char *match_case(void *context, const char *path) {
    const FileSystem *saved = &((Analysis *)context)->run.files;
    return saved->match_case(saved->context, path);
}

// ---- Running

static void free_results(Analysis *analysis) {
    for (size_t i = 0; i < analysis->lines.capacity; i++) {
        if (analysis->lines.slots[i].item) {
            lines_free(analysis->lines.slots[i].item);
        }
    }
    hash_table_free(&analysis->lines);
    if (analysis->assembly) {
        job_end(&analysis->run);
        analysis->assembly = NULL;
    }
}

static void forget(Analysis *analysis) {
    free_results(analysis);
    name_table_free(&analysis->by_spelling);
    name_table_free(&analysis->by_path);
    ARRAY_FREE(analysis->asked);
    arena_free(&analysis->arena);
}

static void drop_lender(Analysis *analysis) {
    analysis_free(analysis->lender);
    analysis->lender = NULL;
    analysis->runs_with_lender = 0;
    analysis->wants_new_lender = false;
}

void analysis_release(Analysis *analysis) {
    free_results(analysis);
    drop_lender(analysis);
}

static void renew_lender(Analysis *analysis) {
    drop_lender(analysis);
    Analysis *lender = analysis_of_job(analysis->surroundings, analysis->job, &analysis->host);
    lender->cache = analysis->cache;
    if (analysis_update(lender)) {
        analysis->lender = lender;
    } else {
        analysis_free(lender);
    }
}

bool analysis_update(Analysis *analysis) {
    if (analysis->is_current && analysis->assembly) {
        return true;
    }
    forget(analysis);
    if (analysis->wants_new_lender) {
        renew_lender(analysis);
    }
    job_begin(&analysis->run, analysis->job, &analysis->host);
    AssemblyOptions *options = &analysis->run.options;
    analysis->files = (FileSystem){analysis, read_file, match_case};
    options->files = &analysis->files;
    options->keep_details = true;
    analysis->cache = analysis->original ? analysis->original->cache
                      : analysis->cache  ? analysis->cache
                                         : &analysis->own_cache;
    options->cache = analysis->cache;
    options->omits_label_paths = true;
    const Analysis *lender = analysis->original ? analysis->original->lender : analysis->lender;
    options->lender = lender ? lender->assembly : NULL;
    options->verbosity = VERBOSITY_QUIET;
    options->interrupted = analysis->surroundings->interrupted;
    options->interrupt_context = analysis->surroundings->context;
    if (analysis->original) {
        options->now = analysis->original->run.options.now;
        options->random_seed = analysis->original->run.options.random_seed;
    }
    (void)job_assemble(&analysis->run);
    analysis->assembly = analysis->run.assembly;
    analysis->is_current = !analysis->assembly->was_interrupted;
    analysis->wants_new_lender =
        analysis->assembly->ran_generators && (!lender || analysis->assembly->lender_is_stale ||
                                               ++analysis->runs_with_lender >= RUNS_PER_LENDER);
    return analysis->is_current;
}

bool analysis_reads(const Analysis *analysis, const char *path) {
    const AskedFile *file = name_table_get(&analysis->by_path, path);
    return file && file->outcome == FILE_READ;
}

void analysis_note_edit(Analysis *analysis, const char *path) {
    analysis->is_current &= !name_table_get(&analysis->by_path, path);
}

void analysis_check_files(Analysis *analysis) {
    for (size_t i = 0; analysis->is_current && i < analysis->asked.count; i++) {
        const AskedFile *file = analysis->asked.items[i];
        analysis->is_current =
            file->was_open ||
            host_is_unchanged(file->status, host_status(&analysis->host, file->path));
    }
}

void analysis_free(Analysis *analysis) {
    if (analysis) {
        forget(analysis);
        drop_lender(analysis);
        cache_free(&analysis->own_cache);
        job_free(&analysis->own_job);
        free(analysis);
    }
}

// ---- Its source files

const char *analysis_path_of(const Analysis *analysis, const SourceFile *file) {
    const AskedFile *asked =
        file->computed ? NULL : name_table_get(&analysis->by_spelling, file->path);
    return asked ? asked->path : NULL;
}

const SourceFile *analysis_source(const Analysis *analysis, const char *path) {
    const SourceMap *sources = &analysis->assembly->sources;
    for (size_t i = 0; i < sources->files.count; i++) {
        const char *own = analysis_path_of(analysis, sources->files.items[i]);
        if (own && strcmp(own, path) == 0) {
            return sources->files.items[i];
        }
    }
    return NULL;
}

Lines *analysis_lines(Analysis *analysis, const SourceFile *file) {
    size_t cursor = 0;
    uint64_t hash = hash_mix(0, file->base);
    Lines *lines = hash_table_next(&analysis->lines, hash, &cursor);
    if (!lines) {
        lines = ARENA_NEW(&analysis->arena, Lines);
        lines->text = file->text;
        hash_table_add(&analysis->lines, hash, lines);
    }
    return lines;
}
