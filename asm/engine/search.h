// Passes alone can swing between two layouts, or run away, when a third would have been stable.
#ifndef ADDER_ASM_ENGINE_SEARCH_H
#define ADDER_ASM_ENGINE_SEARCH_H

#include "asm/engine/engine.h"

typedef enum SearchResult {
    SEARCH_FOUND,     // its choices are left pinned
    SEARCH_EXHAUSTED, // none of the layouts within its reach is stable
    SEARCH_CUT_SHORT, // by a limit
} SearchResult;

// Looks for a stable layout among other values for the program's choices.
SearchResult search_for_layout(Engine *engine);

#endif
