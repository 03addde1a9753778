#include "editor/lsp/diagnostics.h"

#include "macros/loader.h"

enum { LSP_ERROR = 1, LSP_WARNING = 2, LSP_HINT = 4, TAG_UNNECESSARY = 1, MOST_FADED = 5000 };

static json_t *list_for(json_t *lists, const char *uri) {
    if (!json_object_get(lists, uri)) {
        (void)json_object_set_new_nocheck(lists, uri, json_array());
    }
    return json_object_get(lists, uri);
}

static bool is_users(const SourceMap *sources, Span span) {
    span = source_written_span(sources, span);
    return span.start != 0 && !loader_is_library_path(source_file_at(sources, span.start)->path);
}

// A fault in the library is shown at the call that led there, and one with no place at the start.
static Span shown_span(const SourceMap *sources, const Diagnostic *diagnostic) {
    for (; diagnostic; diagnostic = diagnostic->next_note) {
        if (!diagnostic->explains && is_users(sources, diagnostic->span)) {
            return source_written_span(sources, diagnostic->span);
        }
    }
    return sources->files.count > 0 ? (Span){sources->files.items[0]->base, 0} : NO_SPAN;
}

// Takes `range`. Notes with a place that the editor can show become related information.
static json_t *json_of_diagnostic(Request *request, Analysis *program, const Diagnostic *diagnostic,
                                  json_t *range) {
    Buffer message = {0};
    json_t *related = json_array();
    buffer_string(&message, diagnostic->message);
    for (const Diagnostic *note = diagnostic->next_note; note; note = note->next_note) {
        json_t *place = program ? request_location(request, program, note->span) : NULL;
        bool suggests =
            diagnostic->fix.replacement && note->explains && note == diagnostic->next_note;
        const char *there =
            suggests ? arena_format(&request->arena, "'%s' is here", diagnostic->fix.replacement)
                     : note->message;
        if (place) {
            json_add(related,
                     json_pack("{so so}", "location", place, "message", json_of_string(there)));
        }
        if (!place || suggests) {
            buffer_format(&message, "\n%s", note->message);
        }
    }
    json_t *item =
        json_pack("{so si ss ss so so}", "range", range, "severity",
                  diagnostic->severity == SEVERITY_ERROR ? LSP_ERROR : LSP_WARNING, "code",
                  diagnostic_code_name(diagnostic->code), "source", "adder", "message",
                  json_of_text(buffer_as_text(&message)), "relatedInformation", related);
    if (diagnostic->code == CODE_UNUSED) {
        json_put(item, "tags", json_pack("[i]", TAG_UNNECESSARY));
    }
    buffer_free(&message);
    return item;
}

static void add_faults(Request *request, Analysis *program, json_t *lists) {
    const Assembly *assembly = program->assembly;
    for (size_t i = 0; i < assembly->diagnostics.list.count; i++) {
        const Diagnostic *diagnostic = assembly->diagnostics.list.items[i];
        json_t *place =
            request_location(request, program, shown_span(&assembly->sources, diagnostic));
        if (place) {
            json_add_once(list_for(lists, json_string_value(json_at(place, "uri"))),
                          json_of_diagnostic(request, program, diagnostic,
                                             json_incref(json_at(place, "range"))));
        }
        json_decref(place);
    }
}

static void add_project_faults(Request *request, const KnownProject *known, json_t *lists) {
    const Project *project = known->broken ? known->broken : known->working;
    json_t *list = list_for(lists, workspace_uri(request->workspace, &request->arena, known->path));
    for (size_t i = 0; project && i < project->diagnostics.list.count; i++) {
        const Diagnostic *diagnostic = project->diagnostics.list.items[i];
        Span span = diagnostic->span;
        const SourceFile *file = span.start ? source_file_at(&project->sources, span.start) : NULL;
        Lines lines = {.text = file ? file->text : text_of("")};
        json_t *range = lines_json_range(&lines, file ? span.start - file->base : 0, span.length);
        json_add(list, json_of_diagnostic(request, NULL, diagnostic, range));
        lines_free(&lines);
    }
}

static void add_faded_arms(const Document *document, json_t *lists) {
    Analysis *program = document->program;
    const SourceFile *file = program ? analysis_source(program, document->path) : NULL;
    if (!file) {
        return;
    }
    json_t *list = list_for(lists, document->uri);
    for (size_t i = 0; i < program->assembly->not_taken.count && json_array_size(list) < MOST_FADED;
         i++) {
        Span arm = program->assembly->not_taken.items[i];
        Text text = file_holds(file, arm.start)
                        ? text_trim(source_text(&program->assembly->sources, arm))
                        : text_of("");
        if (text.length > 0) {
            json_t *range = lines_json_range(analysis_lines(program, file),
                                             (size_t)(text.chars - file->text.chars), text.length);
            json_add(list, json_pack("{so si ss ss ss s[i]}", "range", range, "severity", LSP_HINT,
                                     "code", "not-taken", "source", "adder", "message",
                                     "this arm is not taken", "tags", TAG_UNNECESSARY));
        }
    }
}

static void send_list(Publisher *publisher, const char *uri, json_t *list,
                      const Document *document) {
    json_t *params = json_pack("{so sO}", "uri", json_of_string(uri), "diagnostics", list);
    if (document) {
        json_put(params, "version", json_integer(document->version));
    }
    publisher->send(publisher->context, "textDocument/publishDiagnostics", params);
}

void diagnostics_publish(Publisher *publisher, Request *request) {
    const Workspace *workspace = request->workspace;
    const Documents *documents = &workspace->surroundings.documents;
    json_t *lists = json_object();
    for (size_t i = 0; i < documents->count; i++) {
        (void)list_for(lists, documents->items[i]->uri);
    }
    for (size_t i = 0; i < workspace->active.count; i++) {
        add_faults(request, workspace->active.items[i], lists);
    }
    for (size_t i = 0; i < workspace->projects.count; i++) {
        if (workspace->projects.items[i]->is_current) {
            add_project_faults(request, workspace->projects.items[i], lists);
        }
    }
    for (size_t i = 0; i < documents->count && request->client->fades_text; i++) {
        add_faded_arms(documents->items[i], lists);
    }
    const char *uri = NULL;
    json_t *list = NULL;
    json_object_foreach(publisher->published, uri, list) {
        if (json_array_size(list) > 0) {
            (void)list_for(lists, uri);
        }
    }
    json_object_foreach(lists, uri, list) {
        Document *document = documents_find(documents, uri);
        const json_t *before = json_object_get(publisher->published, uri);
        if (before ? !json_equal(before, list) || (document && document->needs_diagnostics)
                   : document || json_array_size(list) > 0) {
            send_list(publisher, uri, list, document);
        }
        if (document) {
            document->needs_diagnostics = false;
        }
    }
    json_decref(publisher->published);
    publisher->published = lists;
}

static bool spans_touch(Span a, Span b) {
    return a.start <= b.start + b.length && b.start <= a.start + a.length;
}

json_t *answer_code_actions(Request *request) {
    const Assembly *assembly = request->assembly;
    json_t *actions = json_array();
    for (size_t i = 0; i < assembly->diagnostics.list.count; i++) {
        const Diagnostic *diagnostic = assembly->diagnostics.list.items[i];
        Fix fix = diagnostic->fix;
        if (!fix.replacement || !file_holds(request->file, fix.span.start) ||
            (!spans_touch(diagnostic->span, request->range) &&
             !spans_touch(fix.span, request->range))) {
            continue;
        }
        json_t *changes = json_object();
        (void)json_object_set_new_nocheck(changes, request->document->uri,
                                          json_pack("[{so so}]", "range",
                                                    request_range(request, fix.span), "newText",
                                                    json_of_string(fix.replacement)));
        const char *title = arena_format(&request->arena, "Change to '%s'", fix.replacement);
        json_add(actions, json_pack("{so ss sb s[o] s{so}}", "title", json_of_string(title), "kind",
                                    "quickfix", "isPreferred", true, "diagnostics",
                                    json_of_diagnostic(request, request->program, diagnostic,
                                                       request_range(request, diagnostic->span)),
                                    "edit", "changes", changes));
    }
    return actions;
}
