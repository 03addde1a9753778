// Building one target. The slow part, assembling or waiting for a step's program, runs on a thread
// of its own. That thread writes no file and shares nothing: all else is done by the first thread.
#ifndef ADDER_PROJECT_BUILD_WORK_H
#define ADDER_PROJECT_BUILD_WORK_H

#include "macros/generators/cache.h"
#include "project/build/graph.h"

typedef struct Work {
    const Project *project;
    const Target *target;
    const char *variant; // of the whole build; may be NULL
    BuildState *state;
    const NameTable *declared; // Graph.declared
    Host host;                 // the project's, with what it prints kept in `printed`
    Printed printed;
    HostThread thread;
    Arena arena;
    ARRAY(FileRecord) inputs;
    ARRAY(FileRecord) outputs;
    Diagnostics diagnostics; // with places in the project file
    bool ok;                 // so far
    int64_t start_time;

    FileSystem files;
    bool is_too_early; // it has missed a file that another target is declared to make
    JobRun run;        // of a target that assembles
    GeneratorCache cache;
    uint64_t maker;    // Graph.tool
    struct Step *step; // of one that runs a program
} Work;

// Finds a step's inputs, and changes nothing.
Work *work_new(const Graph *graph, const Target *target);

// Starts work->thread. If it cannot, the work has failed and is ready for work_finish.
bool work_start(Work *work);

// Once the thread has been joined: starts it again if a step must be run once more.
bool work_start_again(Work *work);

// Failing that: writes a program's outputs, or checks a step's.
void work_finish(Work *work);

// What it has read and written so far.
Record *work_record(const Work *work, Arena *arena);

// An interrupt that came while a step ran ends the process here.
void work_free(Work *work);

// Adds an error, marks the work as failed and gives false.
bool work_fail(Work *work, Span span, const char *format, ...) PRINTF_LIKE(3);

#endif
