// From a name to its definitions and its uses.
#include "editor/lsp/links.h"
#include "editor/lsp/namesakes.h"

enum { HIGHLIGHT_READ = 2, HIGHLIGHT_WRITE = 3 };

// The one that ran or, if none did, those in all the arms that were not taken.
static void add_definitions(Request *request, const IndexEntry *entry, json_t *places) {
    const Index *index = request->index;
    json_add(places, request_location(request, request->program,
                                      entry->span.start ? entry->span : entry->statement));
    for (size_t i = 0;
         i < index->occurrences.count && index->syntax == SYNTAX_BEEB && entry->observed.times == 0;
         i++) {
        const Occurrence *other = &index->occurrences.items[i];
        if (other->defines && other->entry == entry && other->span.start != entry->span.start) {
            json_add(places, request_location(request, request->program, other->span));
        }
    }
}

// NULL unless the position is in, or just after, an @- or an @+.
static json_t *nameless_definitions(Request *request) {
    json_t *places = NULL;
    for (size_t i = 0; i < request->index->nameless_reads.count; i++) {
        const Fact *read = request->index->nameless_reads.items[i];
        if (span_holds((Span){read->span.start, read->span.length + 1}, request->position)) {
            places = places ? places : json_array();
            json_add(places, request_location(request, request->program, read->statement->span));
        }
    }
    return places;
}

json_t *answer_definition(Request *request) {
    const Index *index = request->index;
    const Occurrence *first = index_occurrence_at(index, request->position);
    if (!first) {
        const char *uri = link_at_position(request);
        return uri ? json_pack("[{so so}]", "uri", json_of_string(uri), "range",
                               request_range(request, (Span){request->file->base, 0}))
                   : nameless_definitions(request);
    }
    json_t *places = json_array();
    const Occurrence *end = index->occurrences.items + index->occurrences.count;
    for (const Occurrence *each = first; each < end && each->span.start == first->span.start;
         each++) {
        add_definitions(request, each->entry, places);
    }
    return places;
}

static void find_namesakes(const Request *request, const Analyses *programs, Namesakes *found) {
    const Occurrence *start = index_occurrence_at(request->index, request->position);
    if (start) {
        namesakes_find(programs, start->entry->name, request->document->path,
                       start->span.start - request->file->base, found);
    }
}

json_t *answer_references(Request *request) {
    bool wants_definitions = json_is_true(json_at(request->params, "context.includeDeclaration"));
    Analyses programs = {0};
    Namesakes found = {0};
    json_t *places = NULL;
    if (request_programs(request, false, &programs)) {
        find_namesakes(request, &programs, &found);
        places = json_array();
    }
    for (size_t i = 0; i < found.count; i++) {
        const Namesake *each = &found.items[i];
        if (namesake_is_new_place(&found, i) && (wants_definitions || !each->occurrence->defines)) {
            json_add(places, request_location(request, each->program, each->occurrence->span));
        }
    }
    ARRAY_FREE(programs);
    ARRAY_FREE(found);
    return places;
}

json_t *answer_highlights(Request *request) {
    Namesakes found = {0};
    json_t *highlights = json_array();
    find_namesakes(request, &(Analyses){.items = &request->program, .count = 1}, &found);
    for (size_t i = 0; i < found.count; i++) {
        const Occurrence *each = found.items[i].occurrence;
        const char *path = found.items[i].path;
        if (path && strcmp(path, request->document->path) == 0 &&
            namesake_is_new_place(&found, i)) {
            json_add(highlights,
                     json_pack(
                         "{so si}", "range",
                         lines_json_range(request->lines, found.items[i].offset, each->span.length),
                         "kind", each->defines ? HIGHLIGHT_WRITE : HIGHLIGHT_READ));
        }
    }
    ARRAY_FREE(found);
    return highlights;
}
