// Which of a pass's instructions can lead to which, by calls, jumps, branches and running on.
// Instructions are known by their index in the trace.
#ifndef ADDER_ASM_ENGINE_CALL_GRAPH_H
#define ADDER_ASM_ENGINE_CALL_GRAPH_H

#include "asm/engine/engine.h"

enum { NO_ENTRY = 0, SEVERAL_ENTRIES = INT32_MAX };

typedef struct CallGraph {
    Engine *engine;
    size_t count;
    size_t *first_edge; // for each instruction, and one more
    ARRAY(uint32_t) edges;

    // For each instruction, the one entry point that reaches it, from 1; or SEVERAL_ENTRIES. An
    // entry point is code that nothing else reaches, or whose address is in data or an operand.
    uint32_t *entry;
    bool *is_taken; // its address is in data or in an immediate operand

    uint32_t *visit; // the last search that came to it
    uint32_t searches;
    ARRAY(uint32_t) reached;
} CallGraph;

void call_graph_build(CallGraph *graph, Engine *engine);

// Fills graph->reached with the instructions from `first` to before `end`, and all that they reach.
void call_graph_search(CallGraph *graph, size_t first, size_t end);
void call_graph_free(CallGraph *graph);

#endif
