// Messages are answered in order on one thread. All that has arrived is read before any work
// starts, so a burst of edits costs one assembly; and a long assembly looks for newer edits as it
// goes, and gives way to them.
#include "editor/lsp/server.h"

#include "editor/framing.h"
#include "editor/lsp/diagnostics.h"
#include "editor/lsp/uri.h"

enum { READ_BYTES = 65536, MOST_WAITING = 10000, FILE_CHECK_MILLISECONDS = 500 };

typedef enum Stage { STAGE_NEW, STAGE_SERVING, STAGE_SHUT_DOWN } Stage;

typedef struct LanguageServer {
    const Host *host;
    const char *version;
    bool input_ended;
    bool exited;
    Stage stage;
    MessageReader reader;
    ARRAY(json_t *) waiting; // a message, or for one that was refused the reason as a string
    size_t next;
    const json_t *answering; // the id of the request in hand, or NULL

    Client client;
    Workspace workspace;
    Publisher publisher;
    bool diagnostics_due;
} LanguageServer;

// ---- Input and output

static void queue_messages(LanguageServer *server, Bytes bytes) {
    message_reader_feed(&server->reader, bytes);
    json_t *message = NULL;
    Problem problem;
    for (MessageStatus status; (status = message_read(&server->reader, &message, &problem));) {
        ARRAY_PUSH(server->waiting,
                   status == MESSAGE_READ ? message : json_of_string(problem.text));
    }
}

static void read_input(LanguageServer *server, int milliseconds) {
    uint8_t bytes[READ_BYTES];
    bool any = false;
    while (!server->input_ended && server->waiting.count < MOST_WAITING) {
        long count = host_read_input(server->host, bytes, sizeof bytes, any ? 0 : milliseconds);
        server->input_ended = count < 0;
        if (count <= 0) {
            break;
        }
        queue_messages(server, (Bytes){bytes, (size_t)count});
        any = true;
    }
}

static void send_message(LanguageServer *server, json_t *message) {
    Buffer out = {0};
    json_put(message, "jsonrpc", json_string("2.0"));
    message_write(&out, message);
    server->exited |= !host_print(server->host, HOST_OUT, buffer_bytes(&out));
    buffer_free(&out);
}

static void send_notice(void *server, const char *method, json_t *params) {
    send_message(server, json_pack("{ss so}", "method", method, "params", params));
}

static void send_error(LanguageServer *server, json_t *id, ReplyError code, const char *message) {
    send_message(server, json_pack("{sO? s{si so}}", "id", id, "error", "code", (int)code,
                                   "message", json_of_string(message)));
}

static Text method_of(const json_t *message) {
    return json_text(json_object_get(message, "method"));
}

static bool is_cancelled(const LanguageServer *server, const json_t *id) {
    for (size_t i = server->next; id && i < server->waiting.count; i++) {
        const json_t *message = server->waiting.items[i];
        if (text_is(method_of(message), "$/cancelRequest") &&
            json_equal(json_at(message, "params.id"), id)) {
            return true;
        }
    }
    return false;
}

static bool is_overtaken(void *context) {
    LanguageServer *server = context;
    read_input(server, 0);
    for (size_t i = server->next; i < server->waiting.count; i++) {
        Text method = method_of(server->waiting.items[i]);
        if (text_is(method, "textDocument/didChange") || text_is(method, "textDocument/didClose") ||
            (!server->answering && text_is(method, "shutdown")) || text_is(method, "exit")) {
            return true;
        }
    }
    return is_cancelled(server, server->answering);
}

// False if it was interrupted.
static bool bring_up_to_date(LanguageServer *server) {
    workspace_check_files(&server->workspace);
    server->diagnostics_due |= !server->workspace.is_current;
    if (!workspace_update(&server->workspace)) {
        return false;
    }
    if (server->diagnostics_due) {
        Request request = {.workspace = &server->workspace, .client = &server->client};
        diagnostics_publish(&server->publisher, &request);
        arena_free(&request.arena);
        server->diagnostics_due = false;
    }
    return true;
}

// ---- Notifications

static Document *document_in(LanguageServer *server, const json_t *params) {
    return documents_find(&server->workspace.surroundings.documents,
                          json_string_value(json_at(params, "textDocument.uri")));
}

static void close_document(LanguageServer *server, const json_t *params) {
    Document *document = document_in(server, params);
    if (document) {
        workspace_note_edit(&server->workspace, document->path);
        documents_close(&server->workspace.surroundings.documents, document);
    }
}

static void open_document(LanguageServer *server, const json_t *params) {
    const char *uri = json_string_value(json_at(params, "textDocument.uri"));
    if (!uri) {
        return;
    }
    close_document(server, params);
    Workspace *workspace = &server->workspace;
    Arena scratch = {0};
    const char *path = uri_to_path(&scratch, uri);
    if (!path) {
        const char *folder = workspace->folders.count > 0
                                 ? workspace->folders.items[0]
                                 : host_current_folder(server->host, &scratch);
        path = path_join(&scratch, text_of(folder), arena_format(&scratch, "(%s)", path_name(uri)));
    }
    path = canonical_path(server->host, &scratch, path);
    (void)documents_open(&workspace->surroundings.documents, json_at(params, "textDocument"), path);
    workspace_note_edit(workspace, path);
    arena_free(&scratch);
}

static void change_document(LanguageServer *server, const json_t *params) {
    Document *document = document_in(server, params);
    const json_t *changes = json_at(params, "contentChanges");
    if (!document) {
        return;
    }
    for (size_t i = 0; i < json_array_size(changes); i++) {
        if (!document_change(document, json_array_get(changes, i))) {
            send_notice(
                server, "window/logMessage",
                json_pack("{si ss}", "type", 1, "message", "an edit was malformed or too large"));
        }
    }
    document->version = json_integer_value(json_at(params, "textDocument.version"));
    document->needs_diagnostics = true;
    workspace_note_edit(&server->workspace, document->path);
}

static void note_saved_files(LanguageServer *server, const json_t *params) {
    (void)params;
    workspace_forget_guesses(&server->workspace);
}

static void take_settings(LanguageServer *server, const json_t *settings) {
    if (json_is_object(settings)) {
        server->client.hints_cycles = !json_is_false(json_at(settings, "inlayHints.cycles"));
        server->client.hints_addresses = !json_is_false(json_at(settings, "inlayHints.addresses"));
        workspace_choose(&server->workspace, json_text(json_at(settings, "target")),
                         json_text(json_at(settings, "variant")));
    }
}

static void change_settings(LanguageServer *server, const json_t *params) {
    take_settings(server, json_at(params, "settings.adder"));
}

static void add_folders(LanguageServer *server, const json_t *folders) {
    for (size_t i = 0; i < json_array_size(folders); i++) {
        workspace_add_folder(&server->workspace,
                             json_string_value(json_at(json_array_get(folders, i), "uri")));
    }
}

static void change_folders(LanguageServer *server, const json_t *params) {
    add_folders(server, json_at(params, "event.added"));
}

static const struct {
    const char *method;
    void (*take)(LanguageServer *server, const json_t *params);
} NOTIFICATIONS[] = {
    {"textDocument/didOpen", open_document},
    {"textDocument/didChange", change_document},
    {"textDocument/didClose", close_document},
    {"textDocument/didSave", note_saved_files},
    {"workspace/didChangeWatchedFiles", note_saved_files},
    {"workspace/didChangeConfiguration", change_settings},
    {"workspace/didChangeWorkspaceFolders", change_folders},
};

// ---- Requests

typedef enum Subject { ABOUT_NOTHING, ABOUT_DOCUMENT, ABOUT_POSITION } Subject;

static const struct Method {
    const char *name;
    Answer *answer;
    Subject subject;
} METHODS[] = {
    {"textDocument/codeAction", answer_code_actions, ABOUT_DOCUMENT},
    {"textDocument/completion", answer_completion, ABOUT_POSITION},
    {"textDocument/definition", answer_definition, ABOUT_POSITION},
    {"textDocument/documentHighlight", answer_highlights, ABOUT_POSITION},
    {"textDocument/documentLink", answer_links, ABOUT_DOCUMENT},
    {"textDocument/documentSymbol", answer_outline, ABOUT_DOCUMENT},
    {"textDocument/foldingRange", answer_folding_ranges, ABOUT_DOCUMENT},
    {"textDocument/hover", answer_hover, ABOUT_POSITION},
    {"textDocument/inlayHint", answer_inlay_hints, ABOUT_DOCUMENT},
    {"textDocument/prepareRename", answer_prepare_rename, ABOUT_POSITION},
    {"textDocument/references", answer_references, ABOUT_POSITION},
    {"textDocument/rename", answer_rename, ABOUT_POSITION},
    {"textDocument/semanticTokens/full", answer_semantic_tokens, ABOUT_DOCUMENT},
    {"textDocument/semanticTokens/range", answer_semantic_tokens, ABOUT_DOCUMENT},
    {"textDocument/signatureHelp", answer_signature_help, ABOUT_POSITION},
    {"workspace/symbol", answer_workspace_symbols, ABOUT_NOTHING},
    {"adder/program", answer_program, ABOUT_DOCUMENT},
    {"adder/libraryText", answer_library_text, ABOUT_NOTHING},
};

static const char CAPABILITIES[] =
    "{\"positionEncoding\": \"utf-16\","
    " \"textDocumentSync\": {\"openClose\": true, \"change\": 2, \"save\": true},"
    " \"codeActionProvider\": {\"codeActionKinds\": [\"quickfix\"]},"
    " \"completionProvider\": {\"triggerCharacters\": [\"@\", \"\\\"\", \"/\"]},"
    " \"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\", \" \"]},"
    " \"renameProvider\": {\"prepareProvider\": true},"
    " \"documentLinkProvider\": {\"resolveProvider\": false},"
    " \"semanticTokensProvider\": {\"full\": true, \"range\": true},"
    " \"definitionProvider\": true, \"referencesProvider\": true, \"hoverProvider\": true,"
    " \"documentHighlightProvider\": true, \"documentSymbolProvider\": true,"
    " \"workspaceSymbolProvider\": true, \"foldingRangeProvider\": true, \"inlayHintProvider\": "
    "true,"
    " \"workspace\": {\"workspaceFolders\": {\"supported\": true, \"changeNotifications\": true}}}";

static json_t *initialize(LanguageServer *server, const json_t *params) {
    enum { TAG_UNNECESSARY = 1 };
    const json_t *tags =
        json_at(params, "capabilities.textDocument.publishDiagnostics.tagSupport.valueSet");
    const json_t *options = json_at(params, "initializationOptions");
    for (size_t i = 0; i < json_array_size(tags); i++) {
        server->client.fades_text |= json_integer_value(json_array_get(tags, i)) == TAG_UNNECESSARY;
    }
    server->client.opens_library = json_is_true(json_at(options, "opensLibrary"));
    take_settings(server, options);
    add_folders(server, json_at(params, "workspaceFolders"));
    workspace_add_folder(&server->workspace, json_string_value(json_at(params, "rootUri")));
    server->stage = STAGE_SERVING;

    json_t *capabilities = json_loads(CAPABILITIES, 0, NULL);
    json_put(json_object_get(capabilities, "semanticTokensProvider"), "legend",
             semantic_tokens_legend());
    return json_pack("{so s{ss ss}}", "capabilities", capabilities, "serverInfo", "name", "adder",
                     "version", server->version);
}

// False if there is nothing to answer from, which need not be an error.
static bool find_subject(LanguageServer *server, Request *request, Subject subject) {
    const json_t *params = request->params;
    request->document = document_in(server, params);
    if (!request->document) {
        return request_fail(request, REPLY_INVALID_PARAMS, "the document is not open");
    }
    Analysis *program = request->program = request->document->program;
    request->file = program ? analysis_source(program, request->document->path) : NULL;
    if (!request->file) {
        return false;
    }
    request->assembly = program->assembly;
    request->index = assembly_index(program->assembly);
    request->lines = analysis_lines(program, request->file);
    size_t start = 0;
    size_t end = request->file->text.length;
    size_t offset = 0;
    if (json_at(params, "range") &&
        !(lines_read_offset(request->lines, json_at(params, "range.start"), &start) &&
          lines_read_offset(request->lines, json_at(params, "range.end"), &end) && start <= end)) {
        return request_fail(request, REPLY_INVALID_PARAMS, "the range is not valid");
    }
    if (subject == ABOUT_POSITION &&
        !lines_read_offset(request->lines, json_at(params, "position"), &offset)) {
        return request_fail(request, REPLY_INVALID_PARAMS, "the position is not valid");
    }
    request->range = (Span){request->file->base + (uint32_t)start, (uint32_t)(end - start)};
    request->position = request->file->base + (uint32_t)offset;
    return true;
}

static json_t *answer(LanguageServer *server, Request *request, Text name) {
    if (text_is(name, "initialize") && server->stage == STAGE_NEW) {
        return initialize(server, request->params);
    }
    if (server->stage == STAGE_NEW) {
        return request_fail(request, REPLY_NOT_INITIALIZED, "'initialize' must come first");
    }
    if (server->stage == STAGE_SHUT_DOWN || text_is(name, "initialize")) {
        return request_fail(request, REPLY_INVALID_REQUEST, "it is too late for this request");
    }
    if (text_is(name, "shutdown")) {
        server->stage = STAGE_SHUT_DOWN;
        return NULL;
    }
    const struct Method *method = METHODS;
    while (method < METHODS + COUNT_OF(METHODS) && !text_is(name, method->name)) {
        method++;
    }
    if (method == METHODS + COUNT_OF(METHODS)) {
        return request_fail(request, REPLY_METHOD_NOT_FOUND, "there is no method '%.*s'",
                            TEXT_ARGS(name));
    }
    if (is_cancelled(server, server->answering) || !bring_up_to_date(server)) {
        return is_cancelled(server, server->answering)
                   ? request_fail(request, REPLY_CANCELLED, "it was cancelled")
                   : request_fail(request, REPLY_CONTENT_MODIFIED, "a newer edit has come");
    }
    bool has_subject =
        method->subject == ABOUT_NOTHING || find_subject(server, request, method->subject);
    return has_subject ? method->answer(request) : NULL;
}

static void reply(LanguageServer *server, json_t *id, const json_t *message) {
    Request request = {.workspace = &server->workspace,
                       .client = &server->client,
                       .params = json_at(message, "params")};
    server->answering = id;
    json_t *result = answer(server, &request, method_of(message));
    server->answering = NULL;
    if (request.error != REPLY_OK) {
        send_error(server, id, request.error, request.problem.text);
    } else {
        send_message(server, json_pack("{sO so?}", "id", id, "result", result));
    }
    arena_free(&request.arena);
}

static void take_message(LanguageServer *server, json_t *message) {
    json_t *id = json_object_get(message, "id");
    bool has_id = json_is_integer(id) || json_is_string(id);
    Text method = method_of(message);
    if (json_is_string(message)) {
        send_error(server, NULL, REPLY_PARSE_ERROR, json_string_value(message));
    } else if (method.length == 0 || (id && !has_id)) {
        // A reply needs no answer, though nothing was asked.
        if (!json_at(message, "result") && !json_at(message, "error")) {
            send_error(server, has_id ? id : NULL, REPLY_INVALID_REQUEST,
                       "a message needs a method, and its id must be a number or a string");
        }
    } else if (has_id) {
        reply(server, id, message);
    } else if (text_is(method, "exit")) {
        server->exited = true;
    } else {
        for (size_t i = 0; i < COUNT_OF(NOTIFICATIONS) && server->stage == STAGE_SERVING; i++) {
            if (text_is(method, NOTIFICATIONS[i].method)) {
                NOTIFICATIONS[i].take(server, json_at(message, "params"));
            }
        }
    }
}

// ---- The server's life

static void work(LanguageServer *server) {
    do {
        while (server->next < server->waiting.count) {
            json_t *message = server->waiting.items[server->next++];
            if (!server->exited) {
                take_message(server, message);
            }
            json_decref(message);
        }
        server->next = server->waiting.count = 0;
        if (server->stage == STAGE_SERVING && !server->exited) {
            (void)bring_up_to_date(server);
        }
    } while (server->waiting.count > 0);
}

bool lsp_serve(const Host *host, const char *version) {
    LanguageServer *server = memory_zeroed(1, sizeof *server);
    server->host = host;
    server->version = version;
    server->client = (Client){.hints_cycles = true, .hints_addresses = true};
    server->workspace.surroundings =
        (Surroundings){.host = host, .interrupted = is_overtaken, .context = server};
    server->publisher = (Publisher){.send = send_notice, .context = server};
    while (!server->exited && !server->input_ended) {
        // Not every editor says when a picture changes, so the files are also looked at while idle.
        read_input(server, FILE_CHECK_MILLISECONDS);
        work(server);
    }
    bool was_shut_down = server->stage == STAGE_SHUT_DOWN;
    json_decref(server->publisher.published);
    workspace_free(&server->workspace);
    message_reader_free(&server->reader);
    ARRAY_FREE(server->waiting);
    free(server);
    return was_shut_down;
}
