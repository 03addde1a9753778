// One request from the editor, and the functions that answer each kind.
#ifndef ADDER_EDITOR_LSP_REQUEST_H
#define ADDER_EDITOR_LSP_REQUEST_H

#include "asm/index/index.h"
#include "backends/mos6502/opcodes.h"
#include "editor/lsp/workspace.h"

typedef enum ReplyError {
    REPLY_OK = 0,
    REPLY_PARSE_ERROR = -32700,
    REPLY_INVALID_REQUEST = -32600,
    REPLY_METHOD_NOT_FOUND = -32601,
    REPLY_INVALID_PARAMS = -32602,
    REPLY_NOT_INITIALIZED = -32002,
    REPLY_CANCELLED = -32800,
    REPLY_CONTENT_MODIFIED = -32801,
    REPLY_FAILED = -32803,
} ReplyError;

// What the editor can do, and what its user has chosen.
typedef struct Client {
    bool fades_text;    // it knows the diagnostic tag for unnecessary code
    bool opens_library; // it can show a LIBRARY_URI
    bool hints_cycles;
    bool hints_addresses;
} Client;

typedef struct Request {
    Workspace *workspace;
    const Client *client;
    const json_t *params;
    Arena arena;

    // If it is about a document.
    Document *document;
    Analysis *program;
    const Assembly *assembly;
    const Index *index;
    const SourceFile *file;
    Lines *lines;
    Span range;                          // what it gave as its range, or else the whole file
    uint32_t position;                   // what it gave as its position, if any
    Mos6502Decoder *decoders[CPU_COUNT]; // made on demand

    ReplyError error; // with `problem`
    Problem problem;
} Request;

// NULL stands for JSON's null, or for a failure if the request's error is set.
typedef json_t *Answer(Request *request);

Answer answer_code_actions;                                             // diagnostics.c
Answer answer_definition, answer_references, answer_highlights;         // navigation.c
Answer answer_links, answer_library_text, answer_program;               // links.c
Answer answer_outline, answer_workspace_symbols, answer_folding_ranges; // outline.c
Answer answer_prepare_rename, answer_rename;                            // rename.c
Answer answer_hover;                                                    // hover.c
Answer answer_completion;                                               // completion.c
Answer answer_signature_help;                                           // signature.c
Answer answer_semantic_tokens;                                          // semantic_tokens.c
Answer answer_inlay_hints;                                              // inlay_hints.c

json_t *semantic_tokens_legend(void);

// Sets the error, and gives NULL.
json_t *request_fail(Request *request, ReplyError error, const char *format, ...) PRINTF_LIKE(3);

// The editor's name for a source file, or NULL if it cannot show it.
const char *request_uri(Request *request, const Analysis *program, const SourceFile *file);

// A Location, or NULL if the editor cannot show it. Computed text stands for what computed it.
json_t *request_location(Request *request, Analysis *program, Span span);

// These are about the request's own file.
static inline json_t *request_range(Request *request, Span span) {
    return lines_json_range(request->lines, span.start - request->file->base, span.length);
}

static inline Span request_span(const Request *request, Text part) {
    return (Span){request->file->base + (uint32_t)(part.chars - request->file->text.chars),
                  (uint32_t)part.length};
}

static inline bool file_holds(const SourceFile *file, uint32_t position) {
    return position >= file->base && position <= file->base + file->text.length;
}

// Takes `item`, and drops it if the list has its like: two programs may share a file.
void json_add_once(json_t *list, json_t *item);

static inline json_t *json_of_markdown(Text text) {
    return json_pack("{ss so}", "kind", "markdown", "value", json_of_text(text));
}

#endif
