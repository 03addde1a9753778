#include "asm/engine/pass.h"

void pass_free(Pass *pass) {
    arena_free(&pass->arena);
    ARRAY_FREE(pass->frames);
    ARRAY_FREE(pass->blocks);
    ARRAY_FREE(pass->timed_ranges);
    ARRAY_FREE(pass->slips.crossings);
    ARRAY_FREE(pass->library_uses);
    ARRAY_FREE(pass->paths.stack);
    ARRAY_FREE(pass->decisions);
    ARRAY_FREE(pass->pendings);
    ARRAY_FREE(pass->leaves);
    ARRAY_FREE(pass->missing);
    ARRAY_FREE(pass->skipped);
    ARRAY_FREE(pass->listed);
    ARRAY_FREE(pass->locks);
    ARRAY_FREE(pass->open_sections);
    ARRAY_FREE(pass->choices);
    ARRAY_FREE(pass->readings);
    ARRAY_FREE(pass->postponed);
    ARRAY_FREE(pass->sections);
    ARRAY_FREE(pass->pools);
    ARRAY_FREE(pass->claims);
    ARRAY_FREE(pass->trace.instructions);
    ARRAY_FREE(pass->trace.reads);
    hash_table_free(&pass->pool_index);
    *pass = (Pass){0};
}
