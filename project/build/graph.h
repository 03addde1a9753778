// The targets of one build, and what is known so far about which needs which.
#ifndef ADDER_PROJECT_BUILD_GRAPH_H
#define ADDER_PROJECT_BUILD_GRAPH_H

#include "project/build/node_set.h"
#include "project/build/project.h"
#include "project/build/state.h"

typedef enum Stage {
    STAGE_UNWANTED,
    STAGE_WAITING,
    STAGE_RUNNING,
    STAGE_DONE,
    STAGE_FAILED,
    STAGE_SKIPPED, // it needs one that failed
} Stage;

// A list of targets. It may hold ones that have since stopped waiting.
typedef struct Waiter {
    struct Node *node;
    struct Waiter *next;
} Waiter;

typedef struct Node {
    const Target *target;
    Stage stage;     // change it through graph_want and graph_settle, but for STAGE_RUNNING
    Waiter *waiters; // to be looked at again when this one is settled
    struct Node *unknown_above; // the nearest one before it that began with unknown outputs
    Record *record;             // of its last build; may be NULL
    Record *attempt;            // what it read the last time that this build looked; may be NULL
    const char *awaited;        // the file that it was last found to be too early for
    const char *reason;         // why it must be built, whatever the record says
    bool built;                 // by this build
    double started;
    size_t files_changed; // Graph.changes when it last wrote its outputs
    Printed printed;      // by a failure, until the build ends
} Node;

typedef struct Graph {
    const Host *host;
    Project *project;
    BuildState *state;
    const char *variant;
    uint64_t tool; // for Record.tool
    Arena arena;
    Node *nodes; // in the order of Project.targets
    size_t count;
    NameTable writers; // by tidy path: from the project file, or else from the records
    NameTable editors;
    NameTable declared; // those of the project file alone, as Targets; it never changes
    NameTable made;     // the writers that are certain
    bool steps_write_folders;
    NodeSet fresh;     // waiting targets to look at, which have not been too early
    NodeSet postponed; // and those which have
    size_t changes;    // how many times a target has written its outputs
} Graph;

typedef struct Dependency {
    Node *node;       // NULL if there is none
    const char *path; // NULL if it comes from `needs`
    Span span;
} Dependency;

void graph_init(Graph *graph, Project *project, BuildState *state, const char *variant);
void graph_free(Graph *graph);

// Makes the target wait for its turn, and has it looked at.
void graph_want(Graph *graph, Node *node);

// Ends its turn, and has those that were waiting for it looked at.
void graph_settle(Graph *graph, Node *node, Stage stage);
Waiter *graph_add_waiter(Graph *graph, Waiter *list, Node *node);

// The path as the graph's tables spell it.
const char *graph_tidy(Graph *graph, const char *path);

// The other target that must be done before `reader` may read the file, or NULL.
Node *graph_provider(Graph *graph, const Node *reader, const char *path);
Node *graph_writer(Graph *graph, const char *path);

// A target that is not done and that `node` certainly needs; a failed one if there is one.
// All such targets become wanted.
Dependency graph_firm_dependency(Graph *graph, const Node *node);

// A target that has yet to make a file that `node` read last time, or NULL. All such become wanted.
Node *graph_likely_dependency(Graph *graph, const Node *node);

// Whether only building the target can tell which files it writes.
bool node_has_unknown_outputs(const Node *node);

// Why the record no longer stands, or NULL if the target is up to date.
const char *graph_staleness(Graph *graph, Node *node);

// Whether another target has changed a file since this one used it.
bool graph_was_overtaken(Graph *graph, const Node *node);

// False, after reporting it, if another target is certain to write the file too.
bool graph_may_write(Graph *graph, const Node *node, const char *path);

// Enters the outputs of a target that is done. Reports any that are another's, and gives false.
bool graph_claim_outputs(Graph *graph, const Node *node);

// Reports the cycle that `node` waits for, and marks the targets on it as failed.
void graph_report_cycle(Graph *graph, Node *node);

#endif
