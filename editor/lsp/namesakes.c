#include "editor/lsp/namesakes.h"

static int compare_places(const void *a, const void *b) {
    const Namesake *left = a;
    const Namesake *right = b;
    int order = strcmp(left->path ? left->path : "", right->path ? right->path : "");
    return order ? order : (left->offset > right->offset) - (left->offset < right->offset);
}

bool namesake_is_new_place(const Namesakes *list, size_t index) {
    return index == 0 || compare_places(&list->items[index - 1], &list->items[index]) != 0;
}

static void list_same_spelling(Analysis *program, Text name, Namesakes *list) {
    const Index *index = assembly_index(program->assembly);
    for (size_t i = 0; i < index->occurrences.count; i++) {
        const Occurrence *occurrence = &index->occurrences.items[i];
        if (occurrence->span.length == name.length && text_equal(occurrence->entry->name, name)) {
            const SourceFile *file = source_file_at(index->sources, occurrence->span.start);
            const char *path = analysis_path_of(program, file);
            ARRAY_PUSH(*list, (Namesake){path, occurrence->span.start - (path ? file->base : 0),
                                         program, occurrence});
        }
    }
}

static bool is_marked(const HashTable *entries, const IndexEntry *entry) {
    size_t cursor = 0;
    return hash_table_next(entries, hash_mix(0, (uintptr_t)entry), &cursor) != NULL;
}

// Marks every meaning of each place that has a marked one, or is the start. False if none was new.
static bool spread(const Namesakes *list, const Namesake *start, HashTable *entries) {
    size_t before = entries->count;
    for (size_t first = 0, end = 0; first < list->count; first = end) {
        bool reached = compare_places(&list->items[first], start) == 0;
        do {
            reached |= is_marked(entries, list->items[end++].occurrence->entry);
        } while (end < list->count && list->items[first].path && !namesake_is_new_place(list, end));
        for (size_t i = first; reached && i < end; i++) {
            IndexEntry *entry = list->items[i].occurrence->entry;
            if (!is_marked(entries, entry)) {
                hash_table_add(entries, hash_mix(0, (uintptr_t)entry), entry);
            }
        }
    }
    return entries->count > before;
}

void namesakes_find(const Analyses *programs, Text name, const char *path, size_t offset,
                    Namesakes *found) {
    for (size_t i = 0; i < programs->count; i++) {
        list_same_spelling(programs->items[i], name, found);
    }
    if (found->count > 0) {
        qsort(found->items, found->count, sizeof(Namesake), compare_places);
    }
    HashTable entries = {0};
    while (spread(found, &(Namesake){.path = path, .offset = offset}, &entries)) {
    }
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        found->items[kept] = found->items[i];
        kept += is_marked(&entries, found->items[i].occurrence->entry);
    }
    found->count = kept;
    hash_table_free(&entries);
}

bool request_programs(Request *request, bool all_variants, Analyses *programs) {
    const Workspace *workspace = request->workspace;
    const KnownProject *known = workspace_project_of(request->workspace, request->document->path);
    bool is_target = known && request->program->target;
    const Analyses *others = is_target ? &known->programs : &workspace->active;
    size_t count = is_target && !all_variants ? known->chosen : others->count;
    ARRAY_PUSH(*programs, request->program);
    for (size_t i = 0; i < count; i++) {
        if (!analysis_update(others->items[i])) {
            return request_fail(request, REPLY_CONTENT_MODIFIED, "a newer edit has come");
        }
        if (others->items[i] != request->program) {
            ARRAY_PUSH(*programs, others->items[i]);
        }
    }
    return true;
}
