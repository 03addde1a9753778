// One game of `adder run`, from loading the program to writing what was asked for.
#ifndef ADDER_PROJECT_RUN_PLAY_H
#define ADDER_PROJECT_RUN_PLAY_H

#include "machine/profile.h"
#include "machine/recorders.h"
#include "machine/trace.h"
#include "project/run/launch.h"

typedef enum BreakpointAction {
    BREAKPOINTS_STOP,
    BREAKPOINTS_LOG,
    BREAKPOINTS_IGNORE
} BreakpointAction;

enum { NOT_GIVEN = -1 };

// One field for each flag. The strings are borrowed, and NULL when not given.
typedef struct PlayOptions {
    Text folder;    // where its paths start
    int64_t frames; // these two may be NOT_GIVEN
    int64_t seed;
    int64_t scale; // 0 for the usual
    StringList keys;
    const char *keys_file;
    const char *record_file;
    const char *screenshot;
    const char *profile;
    const char *trace;
    const char *video;
    const char *audio;
    StringList prints;
    StringList assignments;
    StringList breaks;
    StringList read_breaks;
    StringList write_breaks;
    BreakpointAction breakpoints;
    bool state;
    LaunchOptions launch; // but for its seed
} PlayOptions;

void play_options_free(PlayOptions *options);

// It must not move once begun.
typedef struct Play {
    const PlayOptions *options;
    Launch launch;
    uint32_t seed;
    ARRAY(Monitor) monitors;
    Profile *profile;
    Trace trace;
    Video video;
    Audio audio;
    Buffer printed; // all the outputs that are given as "-"
} Play;

// Loads the program. Prints its errors. Call play_end either way.
bool play_begin(Play *play, const Host *host, const Job *job, const PlayOptions *options);

// Takes the keys, places and breakpoints, and starts recording. A failure is the fault of a flag,
// which the problem names.
bool play_prepare(Play *play, Problem *problem);

// Runs for `frames`, and reports breakpoints.
void play_unseen(Play *play);

// Prints and writes what was asked for. False after a crash or an error, which it prints.
bool play_finish(Play *play);
void play_end(Play *play);

#endif
