// Two variables may overlap if neither block's code reaches the other's, and one entry point alone
// reaches both. Code under different entry points may interrupt each other at any moment.
//
// Callers are placed before the routines that they call, each variable at the first place that is
// clear of those it conflicts with. The room used is then about that of the deepest chain of calls.
#include "asm/engine/scratch.h"

#include "asm/engine/call_graph.h"
#include "asm/engine/report.h"
#include "asm/engine/scopes.h"

// A pool that overflows by more than all memory is counted no further.
enum { HIGHEST_PLACE = 2 * MEMORY_SIZE };

typedef struct Variable {
    Claim *claim;
    size_t index; // in the order of the claims
    size_t first; // its block's instructions
    size_t end;
    uint32_t entry;
    size_t reach; // how many instructions those lead to
} Variable;

typedef struct Sharing {
    Engine *engine;
    CallGraph graph;
    Variable *variables;
    size_t count;
    uint8_t *reaches; // a row of bits for each variable: the variables whose code its code reaches
    size_t row_size;
} Sharing;

static void find_code(Sharing *sharing, Variable *variable) {
    const TracedInstruction *all = sharing->engine->pass.trace.instructions.items;
    const Claim *claim = variable->claim;
    variable->first = variable->end = claim->instruction;
    while (variable->first > 0 && scope_encloses(claim->block, all[variable->first - 1].scope)) {
        variable->first--;
    }
    while (variable->end < sharing->graph.count &&
           scope_encloses(claim->block, all[variable->end].scope)) {
        variable->end++;
    }
    const uint32_t *entry = sharing->graph.entry;
    variable->entry = variable->first < variable->end ? entry[variable->first] : SEVERAL_ENTRIES;
    for (size_t i = variable->first; i < variable->end; i++) {
        variable->entry = entry[i] == variable->entry ? variable->entry : SEVERAL_ENTRIES;
    }
}

static void find_reach(Sharing *sharing, Variable *variable, const size_t *first_holder,
                       const uint32_t *holders) {
    CallGraph *graph = &sharing->graph;
    const TracedInstruction *all = sharing->engine->pass.trace.instructions.items;
    uint8_t *row = sharing->reaches + variable->index * sharing->row_size;
    call_graph_search(graph, variable->first, variable->end);
    variable->reach = graph->reached.count;
    bool jumps_indirectly = false;
    for (size_t i = 0; i < graph->reached.count; i++) {
        uint32_t at = graph->reached.items[i];
        jumps_indirectly |= all[at].is_indirect;
        for (size_t k = first_holder[at]; k < first_holder[at + 1]; k++) {
            row[holders[k] / 8] |= (uint8_t)(1U << holders[k] % 8);
        }
        sharing->engine->steps += (first_holder[at + 1] - first_holder[at]) / 16;
    }
    // A jump through a vector may come back in at the entry point, and go anywhere from there.
    if (jumps_indirectly && graph->is_taken[variable->entry - 1]) {
        memset(row, UINT8_MAX, sharing->row_size);
    }
}

static void find_conflicts(Sharing *sharing) {
    Engine *engine = sharing->engine;
    // For each instruction, the variables whose blocks hold it: holders[first_holder[i]] onward.
    size_t *first_holder = ARENA_ARRAY(&engine->pass.arena, size_t, sharing->graph.count + 2);
    for (size_t i = 0; i < sharing->count && !engine->halted; i++) {
        Variable *variable = &sharing->variables[i];
        find_code(sharing, variable);
        for (size_t at = variable->first; at < variable->end; at++) {
            first_holder[at + 2]++;
        }
        (void)take_steps_or_halt(engine, variable->end - variable->first, variable->claim->span);
    }
    for (size_t at = 0; at < sharing->graph.count; at++) {
        first_holder[at + 2] += first_holder[at + 1];
    }
    uint32_t *holders = memory_zeroed(first_holder[sharing->graph.count + 1], sizeof *holders);
    for (size_t i = 0; i < sharing->count; i++) {
        for (size_t at = sharing->variables[i].first; at < sharing->variables[i].end; at++) {
            holders[first_holder[at + 1]++] = (uint32_t)i;
        }
    }
    for (size_t i = 0; i < sharing->count; i++) {
        Variable *variable = &sharing->variables[i];
        if (variable->entry != SEVERAL_ENTRIES &&
            take_steps_or_halt(engine, 1, variable->claim->span)) {
            find_reach(sharing, variable, first_holder, holders);
        }
    }
    free(holders);
}

static bool reaches(const Sharing *sharing, const Variable *from, const Variable *to) {
    return sharing->reaches[from->index * sharing->row_size + to->index / 8] >> to->index % 8 & 1;
}

static bool may_overlap(const Sharing *sharing, const Variable *a, const Variable *b) {
    return a->entry == b->entry && a->entry != SEVERAL_ENTRIES && !reaches(sharing, a, b) &&
           !reaches(sharing, b, a);
}

static int callers_first(const void *left, const void *right) {
    const Variable *a = left;
    const Variable *b = right;
    return a->entry != b->entry   ? (a->entry < b->entry) - (a->entry > b->entry)
           : a->reach != b->reach ? (a->reach < b->reach) - (a->reach > b->reach)
                                  : (a->index > b->index) - (a->index < b->index);
}

// For each address, the variables that have been placed on it.
typedef struct Tenant {
    const Variable *variable;
    const struct Tenant *next;
} Tenant;

static bool is_clear(Sharing *sharing, const Tenant *tenant, const Variable *variable,
                     size_t *work) {
    for (++*work; tenant && may_overlap(sharing, tenant->variable, variable); ++*work) {
        tenant = tenant->next;
    }
    return !tenant;
}

static uint32_t first_clear_place(Sharing *sharing, const Tenant **tenants,
                                  const Variable *variable, const Gap *gap) {
    const Claim *claim = variable->claim;
    size_t work = 0;
    uint32_t place = align_up(gap->start, claim->alignment);
    for (uint32_t at = place; at < place + claim->size && at < HIGHEST_PLACE;) {
        if (gap->next && place + claim->size > gap->end) {
            gap = gap->next;
            at = place = align_up(gap->start, claim->alignment);
        } else if (is_clear(sharing, tenants[at], variable, &work)) {
            at++;
        } else {
            at = place = align_up(at + 1, claim->alignment);
        }
    }
    (void)take_steps_or_halt(sharing->engine, work / 16, claim->span);
    return place;
}

static void place_variables(Sharing *sharing, const Gap *gaps) {
    const Tenant **tenants = memory_zeroed(HIGHEST_PLACE, sizeof *tenants);
    qsort(sharing->variables, sharing->count, sizeof *sharing->variables, callers_first);
    for (size_t i = 0; i < sharing->count && !sharing->engine->halted; i++) {
        const Variable *variable = &sharing->variables[i];
        Claim *claim = variable->claim;
        claim->address = first_clear_place(sharing, tenants, variable, gaps);
        for (uint32_t at = claim->address; at < claim->address + claim->size && at < HIGHEST_PLACE;
             at++) {
            Tenant tenant = {variable, tenants[at]};
            tenants[at] = arena_copy(&sharing->engine->pass.arena, &tenant, sizeof tenant);
        }
        sharing->engine->steps += 2 * (uint64_t)claim->size;
    }
    free((void *)tenants);
}

void scratch_serve(Engine *engine, Claim **claims, size_t count, const Gap *gaps) {
    Sharing sharing = {.engine = engine,
                       .variables = ARENA_ARRAY(&engine->pass.arena, Variable, count)};
    for (size_t i = 0; i < count; i++) {
        if (claims[i]->block) {
            // Until the code has settled, any place in the pool serves to size its operands.
            claims[i]->address = claims[i]->address ? claims[i]->address : gaps->start;
            claims[i]->is_served = true;
            sharing.variables[sharing.count] = (Variable){claims[i], .index = sharing.count};
            sharing.count++;
        }
    }
    if (sharing.count > LIMIT_SHARED_VARIABLES) {
        report_fatal(engine, CODE_LIMIT, sharing.variables[LIMIT_SHARED_VARIABLES].claim->span,
                     "this passes the limit of %d shared variables in a pool",
                     LIMIT_SHARED_VARIABLES);
    }
    engine->pass.unsettled |= sharing.count > 0 && !engine->traces_code;
    if (sharing.count == 0 || engine->pass.unsettled || engine->halted) {
        return;
    }
    sharing.row_size = (sharing.count + 7) / 8;
    sharing.reaches = memory_zeroed(sharing.count, sharing.row_size);
    call_graph_build(&sharing.graph, engine);
    find_conflicts(&sharing);
    place_variables(&sharing, gaps);
    call_graph_free(&sharing.graph);
    free(sharing.reaches);
}
