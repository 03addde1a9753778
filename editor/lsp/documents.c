#include "editor/lsp/documents.h"

#include "base/limits.h"
#include "base/path.h"
#include "editor/lsp/lines.h"

Document *documents_find(const Documents *documents, const char *uri) {
    for (size_t i = 0; uri && i < documents->count; i++) {
        if (strcmp(documents->items[i]->uri, uri) == 0) {
            return documents->items[i];
        }
    }
    return NULL;
}

Document *documents_find_path(const Documents *documents, const char *path) {
    for (size_t i = 0; i < documents->count; i++) {
        if (path_equal(documents->items[i]->path, path)) {
            return documents->items[i];
        }
    }
    return NULL;
}

Document *documents_open(Documents *documents, const json_t *item, const char *path) {
    Document *document = memory_zeroed(1, sizeof *document);
    document->uri = arena_string(&document->arena, json_text(json_object_get(item, "uri")));
    document->path = arena_string(&document->arena, text_of(path));
    bool is_octo = path_has_extension(path, ".8o") ||
                   text_is(json_text(json_object_get(item, "languageId")), "octo");
    document->syntax = is_octo ? SYNTAX_OCTO : SYNTAX_BEEB;
    document->version = json_integer_value(json_object_get(item, "version"));
    document->needs_diagnostics = true;
    buffer_text(&document->text, json_text(json_object_get(item, "text")));
    ARRAY_PUSH(*documents, document);
    return document;
}

static bool read_range(Text text, const json_t *range, size_t *start, size_t *end) {
    Lines lines = {.text = text};
    bool valid = lines_read_offset(&lines, json_object_get(range, "start"), start) &&
                 lines_read_offset(&lines, json_object_get(range, "end"), end) && *start <= *end;
    lines_free(&lines);
    return valid;
}

bool document_change(Document *document, const json_t *change) {
    Buffer *text = &document->text;
    const json_t *range = json_object_get(change, "range");
    Text added = json_text(json_object_get(change, "text"));
    size_t start = 0;
    size_t end = text->length;
    if (!json_is_string(json_object_get(change, "text")) ||
        (json_is_object(range) && !read_range(buffer_as_text(text), range, &start, &end)) ||
        text->length - (end - start) + added.length > LIMIT_FILE_BYTES) {
        return false;
    }
    size_t after = text->length - end;
    (void)buffer_extend(text, added.length);
    memmove(text->data + start + added.length, text->data + end, after);
    memcpy(text->data + start, added.chars, added.length);
    text->length = start + added.length + after;
    return true;
}

void documents_close(Documents *documents, Document *document) {
    size_t kept = 0;
    for (size_t i = 0; i < documents->count; i++) {
        documents->items[kept] = documents->items[i];
        kept += documents->items[i] != document;
    }
    documents->count = kept;
    buffer_free(&document->text);
    arena_free(&document->arena);
    free(document);
}
