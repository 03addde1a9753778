// After each statement, its address and its cycles.
#include "editor/lsp/describe.h"
#include "editor/lsp/placed.h"

enum { MOST_HINTS = 5000 };

typedef struct Site {
    Span statement;
    const Placement *first;
    uint32_t end;   // of the bytes that follow on from the first
    bool repeats;   // it ran again elsewhere, so it has no one address
    bool is_direct; // it is an instruction, rather than a call that led to one
} Site;

static int compare_sites(const void *a, const void *b) {
    uint32_t left = (*(const Site *const *)a)->statement.start;
    uint32_t right = (*(const Site *const *)b)->statement.start;
    return (left > right) - (left < right);
}

static void add_hint(Request *request, const Site *site, bool starts_line, json_t *hints) {
    Buffer label = {0};
    Buffer cycles = {0};
    if (request->client->hints_addresses && starts_line && !site->repeats) {
        buffer_string(&label,
                      describe_address(&request->arena, request->assembly, site->first->address));
    }
    if (request->client->hints_cycles && site->is_direct &&
        placed_append_cycles(request, site->first, &cycles)) {
        buffer_format(&label, "%s%s cycles", label.length > 0 ? ", " : "",
                      buffer_terminated(&cycles));
    }
    if (label.length > 0) {
        size_t end = site->statement.start + site->statement.length - request->file->base;
        json_add(hints,
                 json_pack("{so ss sb}", "position", lines_json_position(request->lines, end),
                           "label", buffer_terminated(&label), "paddingLeft", true));
    }
    buffer_free(&label);
    buffer_free(&cycles);
}

json_t *answer_inlay_hints(Request *request) {
    const Assembly *assembly = request->assembly;
    HashTable by_position = {0};
    ARRAY(Site *) sites = {0};
    for (size_t i = 0; i < assembly->placements.count && sites.count < MOST_HINTS; i++) {
        const Placement *placement = &assembly->placements.items[i];
        // A macro's body and its call may both be in view, and each gets a hint.
        Span own = span_holds(request->range, placement->span.start) ? placement->span : NO_SPAN;
        Span spans[] = {own, placed_from(assembly, placement, request->range)};
        for (size_t j = 0; j < COUNT_OF(spans); j++) {
            size_t cursor = 0;
            if (spans[j].start == 0 || (j > 0 && spans[j].start == own.start)) {
                continue;
            }
            Site *site = hash_table_next(&by_position, hash_mix(0, spans[j].start), &cursor);
            if (!site) {
                site = ARENA_NEW(&request->arena, Site);
                *site = (Site){spans[j], placement, placement->address, .is_direct = j == 0};
                hash_table_add(&by_position, hash_mix(0, spans[j].start), site);
                ARRAY_PUSH(sites, site);
            }
            site->repeats |= placement->address != site->end || (j == 0 && placement->expansion);
            site->end = placement->address + (uint32_t)placement->bytes.length;
        }
    }
    if (sites.count > 0) {
        qsort(sites.items, sites.count, sizeof(Site *), compare_sites);
    }
    json_t *hints = json_array();
    uint32_t last_line = UINT32_MAX;
    for (size_t i = 0; i < sites.count; i++) {
        uint32_t line =
            lines_position(request->lines, sites.items[i]->statement.start - request->file->base)
                .line;
        add_hint(request, sites.items[i], line != last_line, hints);
        last_line = line;
    }
    hash_table_free(&by_position);
    ARRAY_FREE(sites);
    return hints;
}
