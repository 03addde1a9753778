// What a build says as it goes.
#ifndef ADDER_PROJECT_BUILD_PROGRESS_H
#define ADDER_PROJECT_BUILD_PROGRESS_H

#include "project/build/graph.h"

// All zeros but `graph` is a fresh one.
typedef struct Progress {
    const Graph *graph;
    int name_width;
    Buffer lines;     // not yet printed, so that a build with nothing to do writes once
    bool status_line; // is on the terminal
    bool broken;      // standard output refused something
} Progress;

// A target's line: its outputs, their sizes and the space left, then `verdict`.
void progress_result(Progress *progress, const Node *node, const char *verdict);
void progress_explain(Progress *progress, const Node *node, const char *reason);

// Passes on what a target printed: its standard output, then its errors.
void progress_relay(Progress *progress, const Printed *printed);

// On a terminal, shows the targets that have been running for a while.
void progress_show_status(Progress *progress);

// Prints what is pending, and takes the status line away.
void progress_flush(Progress *progress);

#endif
