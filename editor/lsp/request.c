#include "editor/lsp/request.h"

#include "editor/lsp/uri.h"
#include "macros/loader.h"

json_t *request_fail(Request *request, ReplyError error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem_set(&request->problem, "%s", arena_vformat(&request->arena, format, arguments));
    va_end(arguments);
    request->error = error;
    return NULL;
}

const char *request_uri(Request *request, const Analysis *program, const SourceFile *file) {
    if (loader_is_library_path(file->path)) {
        return request->client->opens_library
                   ? arena_format(&request->arena, LIBRARY_URI "%s", path_name(file->path))
                   : NULL;
    }
    const char *path = analysis_path_of(program, file);
    return path ? workspace_uri(request->workspace, &request->arena, path) : NULL;
}

json_t *request_location(Request *request, Analysis *program, Span span) {
    const SourceMap *sources = &program->assembly->sources;
    span = source_written_span(sources, span);
    const SourceFile *file = span.start ? source_file_at(sources, span.start) : NULL;
    const char *uri = file ? request_uri(request, program, file) : NULL;
    return uri ? json_pack("{so so}", "uri", json_of_string(uri), "range",
                           lines_json_range(analysis_lines(program, file), span.start - file->base,
                                            span.length))
               : NULL;
}

void json_add_once(json_t *list, json_t *item) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_array_get(list, i), item)) {
            json_decref(item);
            return;
        }
    }
    json_add(list, item);
}
