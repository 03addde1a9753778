#include "editor/lsp/links.h"

#include "asm/index/words.h"
#include "macros/library.h"

void link_folders(Request *request, StringList *folders) {
    Arena *arena = &request->arena;
    const Analysis *program = request->program;
    Text working = text_of(program->host.folder);
    ARRAY_PUSH(*folders, arena_string(arena, path_folder(request->document->path)));
    if (!text_is(working, folders->items[0])) {
        ARRAY_PUSH(*folders, program->host.folder);
    }
    for (size_t i = 0; i < program->job->include_paths.count; i++) {
        const char *folder = path_join(arena, working, program->job->include_paths.items[i]);
        ARRAY_PUSH(*folders, path_join(arena, text_of(folder), ""));
    }
}

static const char *library_link(Request *request, const char *path) {
    const SourceMap *sources = &request->assembly->sources;
    for (size_t i = 0; text_starts_with(text_of(path), LIBRARY_PREFIX) && i < sources->files.count;
         i++) {
        const SourceFile *file = sources->files.items[i];
        if (!file->computed && !analysis_path_of(request->program, file) &&
            text_equal(path_stem(file->path), path_stem(path))) {
            return request_uri(request, request->program, file);
        }
    }
    return NULL;
}

// A string is a link if the program read a file by that name, so a title or a disc's file is none.
static const char *link_of(Request *request, const StringList *folders, Lexeme string) {
    if (string.kind != LEXEME_STRING || string.text.length <= 2) {
        return NULL;
    }
    Arena *arena = &request->arena;
    const char *path = arena_string(arena, (Text){string.text.chars + 1, string.text.length - 2});
    for (size_t i = 0; i < folders->count; i++) {
        const char *whole = path_tidy(arena, path_join(arena, text_of(folders->items[i]), path));
        if (analysis_reads(request->program, whole)) {
            return workspace_uri(request->workspace, arena, whole);
        }
    }
    return library_link(request, path);
}

const char *link_at_position(Request *request) {
    Position position = lines_position(request->lines, request->position - request->file->base);
    Words words = {.syntax = request->index->syntax,
                   .rest = lines_text(request->lines, position.line)};
    StringList folders = {0};
    const char *uri = NULL;
    link_folders(request, &folders);
    for (Lexeme word; words_next(&words, &word);) {
        uri = span_holds(request_span(request, word.text), request->position)
                  ? link_of(request, &folders, word)
                  : uri;
    }
    ARRAY_FREE(folders);
    return uri;
}

json_t *answer_links(Request *request) {
    Words words = {.syntax = request->index->syntax, .rest = request->file->text};
    StringList folders = {0};
    json_t *links = json_array();
    link_folders(request, &folders);
    for (Lexeme word; words_next(&words, &word);) {
        const char *uri = link_of(request, &folders, word);
        if (uri) {
            Span inside = request_span(request, (Text){word.text.chars + 1, word.text.length - 2});
            json_add(links, json_pack("{so so}", "range", request_range(request, inside), "target",
                                      json_of_string(uri)));
        }
    }
    ARRAY_FREE(folders);
    return links;
}

json_t *answer_library_text(Request *request) {
    const char *uri = json_string_value(json_at(request->params, "uri"));
    const EmbeddedFile *file = uri ? embedded_find(LIBRARY_FILES, path_name(uri)) : NULL;
    return file ? json_of_text(text_of_bytes(file->contents))
                : request_fail(request, REPLY_INVALID_PARAMS, "the library has no such file");
}

// What to give the debug adapter to run the program that the file is part of.
json_t *answer_program(Request *request) {
    const Analysis *program = request->program;
    return json_pack(
        "{so so}", "cwd", json_of_string(program->host.folder),
        program->target ? "target" : "program",
        json_of_string(program->target ? program->target : program->job->sources.items[0]));
}
