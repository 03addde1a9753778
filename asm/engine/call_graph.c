// Where it cannot tell, it assumes more paths and more entry points: those only cost room.
#include "asm/engine/call_graph.h"

#include "asm/engine/code_trace.h"
#include "asm/engine/report.h"

// Several instructions may have one address, in different sections or either side of a CLEAR.
typedef enum Nearness { SAME_HOME, SAME_SECTION, ANYWHERE } Nearness;

static uint64_t address_key(const Engine *engine, Nearness nearness, uint16_t home,
                            uint32_t address) {
    const SectionState *section = home ? engine->homes.items[home - 1].section : NULL;
    uint64_t where = nearness == SAME_HOME      ? home
                     : nearness == SAME_SECTION ? (uintptr_t)section
                                                : 0;
    return hash_mix(hash_mix(hash_mix(0, nearness), where), address);
}

// Adds to the edges the nearest instructions that start at `address`.
static void add_edges(CallGraph *graph, const HashTable *index, uint16_t home, uint32_t address,
                      Nearness furthest) {
    const TracedInstruction *all = graph->engine->pass.trace.instructions.items;
    size_t before = graph->edges.count;
    for (Nearness nearness = SAME_HOME; nearness <= furthest && graph->edges.count == before;
         nearness++) {
        uint64_t key = address_key(graph->engine, nearness, home, address);
        size_t cursor = 0;
        const TracedInstruction *found = NULL;
        while ((found = hash_table_next(index, key, &cursor)) && take_steps(graph->engine, 1)) {
            ARRAY_PUSH(graph->edges, (uint32_t)(found - all));
        }
    }
}

static void link_instructions(CallGraph *graph) {
    Engine *engine = graph->engine;
    TracedInstruction *all = engine->pass.trace.instructions.items;
    HashTable index = {0};
    for (size_t i = 0; i < graph->count; i++) {
        for (Nearness nearness = SAME_HOME; nearness <= ANYWHERE; nearness++) {
            hash_table_add(&index, address_key(engine, nearness, all[i].home, all[i].address),
                           &all[i]);
        }
    }
    // The search for a label's instructions borrows the list of edges.
    size_t label_count = 0;
    const Binding **labels = trace_taken_labels(engine, &label_count);
    for (size_t i = 0; i < label_count; i++) {
        add_edges(graph, &index, labels[i]->value.home, (uint32_t)labels[i]->value.number,
                  SAME_SECTION);
    }
    while (graph->edges.count > 0) {
        graph->is_taken[graph->edges.items[--graph->edges.count]] = true;
    }
    for (size_t i = 0; i < graph->count; i++) {
        const TracedInstruction *from = &all[i];
        graph->first_edge[i] = graph->edges.count;
        // Data between two instructions may be a string after a JSR, or an opcode that skips.
        if (from->runs_on && from->next != 0) {
            ARRAY_PUSH(graph->edges, from->next - 1);
        } else if (from->runs_on) {
            add_edges(graph, &index, from->home, from->address + from->size, ANYWHERE);
        }
        if (from->has_target) {
            add_edges(graph, &index, from->target_home ? from->target_home : from->home,
                      from->target, from->target_home ? SAME_SECTION : ANYWHERE);
        }
    }
    graph->first_edge[graph->count] = graph->edges.count;
    hash_table_free(&index);
}

// An instruction's entry changes twice at most, so all the calls together take linear time.
static void spread_entry(CallGraph *graph, size_t start) {
    uint32_t entry = (uint32_t)start + 1;
    graph->entry[start] = graph->entry[start] == NO_ENTRY ? entry : SEVERAL_ENTRIES;
    graph->reached.count = 0;
    ARRAY_PUSH(graph->reached, (uint32_t)start);
    while (graph->reached.count > 0) {
        uint32_t from = graph->reached.items[--graph->reached.count];
        for (size_t edge = graph->first_edge[from]; edge < graph->first_edge[from + 1]; edge++) {
            uint32_t to = graph->edges.items[edge];
            if (graph->entry[to] != graph->entry[from] && graph->entry[to] != SEVERAL_ENTRIES) {
                graph->entry[to] =
                    graph->entry[to] == NO_ENTRY ? graph->entry[from] : SEVERAL_ENTRIES;
                ARRAY_PUSH(graph->reached, to);
            }
        }
    }
}

// Goes on from the last search, without coming again to what that reached.
static void extend_search(CallGraph *graph, size_t first, size_t end) {
    size_t done = graph->reached.count;
    for (size_t i = first; i < end; i++) {
        graph->visit[i] = graph->searches;
        ARRAY_PUSH(graph->reached, (uint32_t)i);
    }
    for (; done < graph->reached.count; done++) {
        uint32_t from = graph->reached.items[done];
        for (size_t edge = graph->first_edge[from]; edge < graph->first_edge[from + 1]; edge++) {
            uint32_t to = graph->edges.items[edge];
            if (graph->visit[to] != graph->searches) {
                graph->visit[to] = graph->searches;
                ARRAY_PUSH(graph->reached, to);
            }
        }
    }
}

void call_graph_search(CallGraph *graph, size_t first, size_t end) {
    graph->searches++;
    graph->reached.count = 0;
    extend_search(graph, first, end);
    graph->engine->steps += graph->reached.count / 16;
}

// A main loop reaches itself, so "nothing else reaches it" is not a matter of counting edges. Start
// a search from each instruction that no earlier search came to: a start can then be reached only
// from a later one, so going through them backwards finds the true entry points.
static void find_entries(CallGraph *graph) {
    ARRAY(uint32_t) starts = {0};
    call_graph_search(graph, 0, 0);
    for (size_t i = 0; i < graph->count; i++) {
        if (graph->visit[i] != graph->searches) {
            ARRAY_PUSH(starts, (uint32_t)i);
            extend_search(graph, i, i + 1);
        }
    }
    for (size_t i = 0; i < graph->count; i++) {
        if (graph->is_taken[i]) {
            spread_entry(graph, i);
        }
    }
    while (starts.count > 0) {
        uint32_t start = starts.items[--starts.count];
        if (graph->entry[start] == NO_ENTRY) {
            spread_entry(graph, start);
        }
    }
    ARRAY_FREE(starts);
}

void call_graph_build(CallGraph *graph, Engine *engine) {
    Arena *arena = &engine->pass.arena;
    size_t count = engine->pass.trace.instructions.count;
    *graph = (CallGraph){.engine = engine,
                         .count = count,
                         .first_edge = ARENA_ARRAY(arena, size_t, count + 1),
                         .entry = ARENA_ARRAY(arena, uint32_t, count),
                         .is_taken = ARENA_ARRAY(arena, bool, count),
                         .visit = ARENA_ARRAY(arena, uint32_t, count)};
    engine->steps += 4 * count;
    link_instructions(graph);
    find_entries(graph);
}

void call_graph_free(CallGraph *graph) {
    ARRAY_FREE(graph->edges);
    ARRAY_FREE(graph->reached);
}
