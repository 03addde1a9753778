// The shape of a file: its symbols as a tree, and what can be folded.
#include "asm/index/words.h"
#include "editor/lsp/describe.h"

enum { MOST_WORKSPACE_SYMBOLS = 1000, DEEPEST_OUTLINE = 50 };

static bool is_listed(const Occurrence *occurrence) {
    NameKind kind = occurrence->entry->kind;
    return occurrence->defines && kind != NAME_PARAMETER && kind != NAME_LOOP_VARIABLE;
}

static Span extent_of(const Request *request, const Occurrence *definition) {
    const IndexEntry *entry = definition->entry;
    if (!span_holds(entry->statement, definition->span.start)) {
        return definition->span;
    }
    bool has_body = entry->body && file_holds(request->file, entry->body->span.start);
    return has_body ? span_join(entry->statement, entry->body->span) : entry->statement;
}

json_t *answer_outline(Request *request) {
    const Index *index = request->index;
    struct {
        Span extent;
        json_t *children;
    } open[DEEPEST_OUTLINE] = {{.children = json_array()}};
    size_t depth = 0;
    for (size_t i = index_first_occurrence(index, request->file->base);
         i < index->occurrences.count &&
         file_holds(request->file, index->occurrences.items[i].span.start);
         i++) {
        const Occurrence *occurrence = &index->occurrences.items[i];
        const IndexEntry *entry = occurrence->entry;
        // An Octo :calc may be assigned many times.
        if (!is_listed(occurrence) ||
            (index->syntax == SYNTAX_OCTO && entry->span.start != occurrence->span.start)) {
            continue;
        }
        while (depth > 0 && !span_holds(open[depth].extent, occurrence->span.start)) {
            depth--;
        }
        Span extent = extent_of(request, occurrence);
        json_t *children = json_array();
        json_add(
            open[depth].children,
            json_pack("{so so si so so so}", "name", json_of_text(entry->name), "detail",
                      json_of_string(describe_briefly(&request->arena, request->assembly, entry)),
                      "kind", describe_kind(entry->kind)->symbol_kind, "range",
                      request_range(request, extent), "selectionRange",
                      request_range(request, occurrence->span), "children", children));
        if (entry->body && depth + 1 < DEEPEST_OUTLINE) {
            open[++depth].extent = extent;
            open[depth].children = children;
        }
    }
    return open[0].children;
}

static void add_matching_symbols(Request *request, Analysis *program, Text query, json_t *symbols) {
    const Index *index = assembly_index(program->assembly);
    for (size_t i = 0;
         i < index->occurrences.count && json_array_size(symbols) < MOST_WORKSPACE_SYMBOLS; i++) {
        const Occurrence *occurrence = &index->occurrences.items[i];
        const IndexEntry *entry = occurrence->entry;
        if (!is_listed(occurrence) || entry->span.start != occurrence->span.start ||
            !name_matches(entry->name, query)) {
            continue;
        }
        json_t *place = request_location(request, program, occurrence->span);
        const IndexEntry *owner = entry->scope ? entry->scope->owner : NULL;
        json_t *symbol =
            place ? json_pack("{so si so so}", "name", json_of_text(entry->name), "kind",
                              describe_kind(entry->kind)->symbol_kind, "location", place,
                              "containerName", json_of_text(owner ? owner->name : text_of("")))
                  : NULL;
        if (symbol) {
            json_add_once(symbols, symbol);
        }
    }
}

json_t *answer_workspace_symbols(Request *request) {
    Workspace *workspace = request->workspace;
    size_t for_documents = workspace->active.count;
    workspace_activate_folders(workspace);
    if (!workspace->is_current) {
        return request_fail(request, REPLY_CONTENT_MODIFIED, "a newer edit has come");
    }
    json_t *symbols = json_array();
    for (size_t i = 0; i < workspace->active.count; i++) {
        add_matching_symbols(request, workspace->active.items[i],
                             json_text(json_at(request->params, "query")), symbols);
    }
    workspace->active.count = for_documents;
    return symbols;
}

// ---- Folding

static uint32_t line_of(Request *request, uint32_t position) {
    return lines_position(request->lines, position - request->file->base).line;
}

static void add_fold(json_t *folds, uint32_t first, uint32_t last, const char *kind) {
    if (last > first) {
        json_add(folds, json_pack("{si si ss*}", "startLine", (int)first, "endLine", (int)last,
                                  "kind", kind));
    }
}

// The line that ends a block stays in view, since it may start the next arm.
static void add_block(json_t *folds, uint32_t first, uint32_t closing) {
    add_fold(folds, first, closing > 0 ? closing - 1 : 0, NULL);
}

static bool is_any_of(Text word, const char *words) {
    Text each;
    for (Text rest = text_of(words); text_next_word(&rest, &each);) {
        if (text_equal(each, word)) {
            return true;
        }
    }
    return false;
}

// Comments, and Octo's routines and blocks, which are gone by the time that there are statements.
static void fold_by_words(Request *request, json_t *folds) {
    Words words = {.syntax = request->index->syntax, .rest = request->file->text};
    ARRAY(uint32_t) open = {0};
    uint32_t comments_from = 0;
    uint32_t comments_to = 0;
    uint32_t routine = UINT32_MAX;
    uint32_t last_code = UINT32_MAX;
    for (Lexeme word; words_next(&words, &word);) {
        uint32_t line = line_of(request, request_span(request, word.text).start);
        if (word.kind == LEXEME_COMMENT && line != last_code) {
            if (line != comments_to + 1 || comments_to == last_code) {
                add_fold(folds, comments_from, comments_to, "comment");
                comments_from = line;
            }
            comments_to = line;
        } else if (word.kind == LEXEME_NAME && words.syntax == SYNTAX_OCTO) {
            if (is_any_of(word.text, "again end else :end :else") && open.count > 0) {
                add_block(folds, open.items[--open.count], line);
            }
            if (is_any_of(word.text, "loop begin else :if :unless :else")) {
                ARRAY_PUSH(open, line);
            }
            if (is_any_of(word.text, ": :macro :stringmode") && open.count == 0) {
                add_fold(folds, routine, last_code, NULL);
                routine = word.text.length == 1 ? line : UINT32_MAX;
            }
        }
        last_code = word.kind == LEXEME_COMMENT ? last_code : line;
    }
    add_fold(folds, comments_from, comments_to, "comment");
    add_fold(folds, routine, last_code, NULL);
    ARRAY_FREE(open);
}

json_t *answer_folding_ranges(Request *request) {
    const Index *index = request->index;
    json_t *folds = json_array();
    for (size_t i = 0; i < index->blocks.count; i++) {
        Span block = index->blocks.items[i];
        if (file_holds(request->file, block.start) &&
            (i == 0 || block.start != index->blocks.items[i - 1].start)) {
            uint32_t first = line_of(request, block.start);
            add_block(folds, first, line_of(request, block.start + block.length));
        }
    }
    fold_by_words(request, folds);
    return folds;
}
