// One run of the assembler, as described by a command line or by a target in adder.yaml.
#ifndef ADDER_PROJECT_JOB_JOB_H
#define ADDER_PROJECT_JOB_JOB_H

#include "asm/assemble.h"
#include "base/say.h"
#include "output/render.h"
#include "project/job/commit.h"

// For a job that is one generator call. All but the call may be NULL.
typedef struct GenOptions {
    const char *call;
    const char *form; // "equb" and so on; otherwise each output's extension decides
    const char *label;
    const char *scale;
} GenOptions;

// Fields are set through options.h, which checks them. All zeros is an empty job.
// Strings are NULL when not given.
typedef struct Job {
    Arena arena;
    StringList sources;
    GenOptions gen; // in place of sources
    OutputOptions output;
    const char *syntax; // "beebasm" or "octo"
    StringList include_paths;
    StringList defines;        // NAME or NAME=NUMBER
    StringList string_defines; // NAME=TEXT
    bool strict;
    bool warn_all;
    bool warn_unused;
    bool warnings_are_errors;
    const char *diagnostics; // "text" or "json"
    bool beebasm_call;       // the source came with -i
    bool in_project; // it is a target: folders are made for its outputs, and their room measured
    uint64_t own_options; // those given for this job and not shared with others; see options.h
    StringList notices;   // warnings about how it was asked for

    bool verbose;
    bool quiet;
    bool visual_c;
    bool spaced_mnemonics;
    const char *default_save_name;

    bool octopus_2;
    const char *platform;      // see chip8_find_platform
    const char *options_file;  // Octo's options, as JSON
    StringList player_options; // NAME=VALUE, by Octo's names; they override options_file
} Job;

// A job in progress. It must not move once begun.
typedef struct JobRun {
    const Job *job;
    const Host *host;
    Inputs inputs;
    FileSystem files; // the inputs, with cartridges unwrapped
    Outputs outputs;
    AssemblyOptions options;
    Arena arena;
    Text cartridge_options; // the options JSON of a cartridge that was the source, or empty
    Assembly *assembly;     // NULL before job_assemble
} JobRun;

// The steps of job_perform, for commands that want the assembly and not the files.
// Between job_begin and job_assemble a caller may change run->options.
void job_begin(JobRun *run, const Job *job, const Host *host);

// These three return false once the assembly's diagnostics hold an error.
bool job_assemble(JobRun *run);
bool job_render(JobRun *run); // fills run->outputs
bool job_write(JobRun *run);

// For a job that failed: if the program does not fit, its map is still written.
void job_write_map_of_misfit(JobRun *run);

// Prints the listing, the PRINT output and the diagnostics. False if there was an error.
bool job_show_messages(JobRun *run);

// All of the above. Afterwards run->inputs and run->outputs say what was read and written.
bool job_perform(JobRun *run, const Job *job, const Host *host);
void job_end(JobRun *run);

// Adds an error to the run's diagnostics and returns false. The span may be NO_SPAN.
bool job_fail(JobRun *run, Span span, const char *format, ...) PRINTF_LIKE(3);

// Whether there has been no error, nor a warning that counts as one.
bool job_succeeding(JobRun *run);

Syntax job_syntax(const Job *job);
bool job_is_for_chip8(const Job *job);
DiagnosticFormat job_diagnostic_format(const Job *job);
void job_free(Job *job);

#endif
