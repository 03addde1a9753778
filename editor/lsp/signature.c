#include "editor/lsp/cursor.h"
#include "editor/lsp/describe.h"
#include "editor/lsp/reference.h"

typedef struct Signature {
    const char *opening; // such as "@range("
    const char *parameters;
    const char *closing;
    const char *summary;
    bool spaces_part; // the parameters, rather than commas
} Signature;

// Without a key it is the parameter in that place, or a last one that takes all the rest.
static bool is_reached(const EnclosingCall *call, Text parameter, size_t number) {
    if (call->key.length > 0) {
        return parameter.length >= call->key.length &&
               text_equal((Text){parameter.chars, call->key.length}, call->key) &&
               (parameter.length == call->key.length || parameter.chars[call->key.length] == '=');
    }
    return number == call->argument ||
           (number < call->argument && text_ends_with_nocase(parameter, "..."));
}

static json_t *json_of_signature(Request *request, Signature signature, const EnclosingCall *call) {
    const char *label = arena_format(&request->arena, "%s%s%s", signature.opening,
                                     signature.parameters, signature.closing);
    Text rest = {label + strlen(signature.opening), strlen(signature.parameters)};
    json_t *parameters = json_array();
    size_t active = SIZE_MAX;
    Text parameter;
    while (signature.spaces_part ? text_next_word(&rest, &parameter)
                                 : signature_next_parameter(&rest, &parameter)) {
        size_t number = json_array_size(parameters);
        size_t start = utf16_length((Text){label, (size_t)(parameter.chars - label)});
        active = active == SIZE_MAX && is_reached(call, parameter, number) ? number : active;
        json_add(parameters,
                 json_pack("{s[ii]}", "label", (int)start, (int)(start + utf16_length(parameter))));
    }
    active = active == SIZE_MAX ? json_array_size(parameters) : active;
    return json_pack("{s[{so so so}] si si}", "signatures", "label", json_of_string(label),
                     "documentation", json_of_markdown(text_of(signature.summary)), "parameters",
                     parameters, "activeSignature", 0, "activeParameter", (int)active);
}

static Signature signature_of_entry(Request *request, const IndexEntry *entry) {
    bool is_function = entry->kind == NAME_FUNCTION;
    return (Signature){
        arena_format(&request->arena, is_function ? "@%.*s(" : "%.*s ", TEXT_ARGS(entry->name)),
        describe_briefly(&request->arena, request->assembly, entry), is_function ? ")" : "",
        describe_comment(&request->arena, request->program, entry),
        !is_function && request->index->syntax == SYNTAX_OCTO};
}

static bool find_signature(Request *request, Lexeme name, bool starts_statement,
                           Signature *signature) {
    Syntax syntax = request->index->syntax;
    bool is_call = name.kind == LEXEME_AT_NAME;
    Text bare = text_from(name.text, is_call);
    const IndexEntry *entry =
        index_find(request->index, NULL, is_call ? NAME_FUNCTION : NAME_MACRO, bare);
    const WordHelp *word = is_call ? NULL : reference_find(syntax, bare);
    CallHelp call;
    if (entry && (entry->kind == NAME_FUNCTION || entry->kind == NAME_MACRO)) {
        *signature = signature_of_entry(request, entry);
    } else if (is_call && reference_find_call(syntax, bare, starts_statement, &call) &&
               call.signature) {
        *signature = (Signature){arena_format(&request->arena, "@%s(", call.name), call.signature,
                                 ")", call.summary, false};
    } else if (word && word->role != ROLE_OF_MNEMONIC) {
        bool has_brackets = word->role == ROLE_OF_OPERAND;
        Text usage = text_of(reference_usage(&request->arena, syntax, word));
        size_t opening = strlen(word->word) + (usage.length > strlen(word->word));
        *signature = (Signature){
            arena_string(&request->arena, (Text){usage.chars, opening}),
            arena_string(&request->arena,
                         (Text){usage.chars + opening, usage.length - opening - has_brackets}),
            has_brackets ? ")" : "", word->summary, syntax == SYNTAX_OCTO};
    } else {
        return false;
    }
    return true;
}

static size_t count_words(const char *text) {
    size_t count = 0;
    Text word;
    for (Text rest = text_of(text); text_next_word(&rest, &word);) {
        count++;
    }
    return count;
}

json_t *answer_signature_help(Request *request) {
    Cursor cursor;
    Signature signature;
    cursor_read(request, &cursor);
    const EnclosingCall *call = cursor_call(&cursor);
    if (cursor.word.kind == LEXEME_COMMENT) {
        return NULL;
    }
    if (call &&
        find_signature(request, call->name,
                       call->name.text.chars == cursor.statement.name.text.chars, &signature)) {
        return json_of_signature(request, signature, call);
    }
    if (request->index->syntax == SYNTAX_BEEB) {
        bool found = cursor.before_count > 0 && cursor.statement.name.kind == LEXEME_NAME &&
                     find_signature(request, cursor.statement.name, true, &signature);
        return found ? json_of_signature(request, signature, &cursor.statement) : NULL;
    }
    // Octo has no mark between statements, so look back for a word that still lacks arguments.
    for (size_t i = 0; i < cursor.before_count; i++) {
        if (cursor.before[i].kind == LEXEME_NAME &&
            find_signature(request, cursor.before[i], true, &signature)) {
            return i < count_words(signature.parameters)
                       ? json_of_signature(request, signature, &(EnclosingCall){.argument = i})
                       : NULL;
        }
    }
    return NULL;
}
