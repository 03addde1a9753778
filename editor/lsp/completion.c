#include "backends/mos6502/opcodes.h"
#include "editor/lsp/cursor.h"
#include "editor/lsp/describe.h"
#include "editor/lsp/includers.h"
#include "editor/lsp/links.h"
#include "editor/lsp/reference.h"
#include "macros/library.h"
#include "macros/loader.h"

// In a larger program, only names that match what has been typed are sent.
enum { MOST_ITEMS = 1000, MOST_COMMENTED = 200 };

// The protocol's CompletionItemKinds.
enum { ITEM_FUNCTION = 3, ITEM_VARIABLE = 6, ITEM_MODULE = 9, ITEM_PROPERTY = 10 };
enum { ITEM_KEYWORD = 14, ITEM_FILE = 17, ITEM_FOLDER = 19 };

typedef struct Completion {
    Request *request;
    Cursor cursor;
    Syntax syntax;
    Text typed;    // what each item replaces
    json_t *range; // of that
    json_t *items;
    bool is_partial;
} Completion;

// `documentation` is Markdown. Items of a lower rank are shown first.
static void offer(Completion *completion, const char *label, int kind, int rank, const char *detail,
                  const char *documentation) {
    Request *request = completion->request;
    if (!completion->range) {
        completion->range = request_range(request, request_span(request, completion->typed));
    }
    json_t *item =
        json_pack("{so si so so s{sO so}}", "label", json_of_string(label), "kind", kind, "detail",
                  json_of_string(detail), "sortText",
                  json_of_string(arena_format(&request->arena, "%d%s", rank, label)), "textEdit",
                  "range", completion->range, "newText", json_of_string(label));
    if (documentation[0] != '\0') {
        json_put(item, "documentation", json_of_markdown(text_of(documentation)));
    }
    json_add(completion->items, item);
}

// ---- Names

static void offer_entry(Completion *completion, const IndexEntry *entry, const char *prefix) {
    Request *request = completion->request;
    const KindDescription *kind = describe_kind(entry->kind);
    bool is_few = json_array_size(completion->items) < MOST_COMMENTED;
    const char *brief = describe_briefly(&request->arena, request->assembly, entry);
    offer(completion, arena_format(&request->arena, "%s%.*s", prefix, TEXT_ARGS(entry->name)),
          kind->completion_kind, entry->scope ? 1 : 2,
          arena_format(&request->arena, "%s%s%s", kind->noun, brief[0] ? " " : "", brief),
          is_few ? describe_comment(&request->arena, request->program, entry) : "");
}

// Those of one name space that are in view from `scope`, or with `only` those in that very scope.
static void offer_names(Completion *completion, NameKind like, const IndexScope *scope, bool only) {
    const Index *index = completion->request->index;
    const char *prefix = like == NAME_FUNCTION ? "@" : "";
    Text query = text_from(completion->typed, completion->typed.length > 0 ? strlen(prefix) : 0);
    bool filters = index->entries.count > MOST_ITEMS;
    completion->is_partial |= filters;
    // Names that start with what has been typed go first, so that the limit does not cut them.
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0;
             i < index->entries.count && json_array_size(completion->items) < MOST_ITEMS; i++) {
            const IndexEntry *entry = index->entries.items[i];
            bool starts = entry->name.length >= query.length &&
                          text_equal_nocase((Text){entry->name.chars, query.length}, query);
            if (starts == (round == 0) && entry->kind != NAME_UNDEFINED &&
                entry->space == index_space(index, like) &&
                (!filters || name_matches(entry->name, query)) &&
                (only ? entry->scope == scope
                      : index_find(index, scope, like, entry->name) == entry)) {
                offer_entry(completion, entry, prefix);
            }
        }
    }
}

// After `music.`, the labels inside the braces that follow .music. False if this is no such path.
static bool offer_inner_names(Completion *completion, const IndexScope *scope) {
    const Cursor *cursor = &completion->cursor;
    size_t count = 0;
    while (count + 1 < cursor->before_count && lexeme_is_sign(cursor->before[count], '.') &&
           cursor->before[count + 1].kind == LEXEME_NAME) {
        count += 2;
    }
    const Index *index = completion->request->index;
    for (size_t i = count; i > 0; i -= 2) {
        const IndexEntry *entry = (i == count ? index_find : index_find_in)(
            index, scope, NAME_LABEL, cursor->before[i - 1].text);
        if (!entry || !entry->body) {
            return true;
        }
        scope = entry->body;
    }
    if (count > 0) {
        offer_names(completion, NAME_LABEL, scope, true);
    }
    return count > 0;
}

// ---- Built-in words

static void offer_keywords(Completion *completion, bool starts_statement) {
    Arena *arena = &completion->request->arena;
    bool in_lower_case = completion->typed.length > 0 && completion->typed.chars[0] >= 'a';
    for (const WordHelp *help = reference_words(completion->syntax); help->word; help++) {
        char *word = arena_string(arena, text_of(help->word));
        for (char *at = word; in_lower_case && *at; at++) {
            *at = ascii_lower(*at);
        }
        Mnemonic mnemonic = mos6502_find_mnemonic(text_of(word));
        mnemonic =
            mnemonic == MNEMONIC_COUNT ? mos6502_find_extra_mnemonic(text_of(word)) : mnemonic;
        bool is_missing = help->role == ROLE_OF_MNEMONIC &&
                          !mos6502_has_mnemonic(mnemonic, completion->request->assembly->cpu);
        if ((help->role != ROLE_OF_OPERAND) == starts_statement && !is_missing) {
            offer(completion, word, starts_statement ? ITEM_KEYWORD : ITEM_FUNCTION, 3,
                  reference_usage(arena, completion->syntax, help), help->summary);
        }
    }
}

static void offer_calls(Completion *completion, bool statements) {
    Arena *arena = &completion->request->arena;
    CallHelp help;
    for (size_t next = 0; reference_next_call(completion->syntax, &next, &help);) {
        if (help.is_statement ? statements : !statements || completion->syntax == SYNTAX_OCTO) {
            offer(completion, arena_format(arena, "@%s", help.name),
                  help.is_statement ? ITEM_KEYWORD : ITEM_FUNCTION, 4,
                  help.signature ? arena_format(arena, "(%s)", help.signature) : "", help.summary);
        }
    }
    offer_names(completion, NAME_FUNCTION, NULL, false);
}

static void offer_options(Completion *completion, const EnclosingCall *call) {
    CallHelp help;
    Text parameter;
    if (!reference_find_call(completion->syntax, text_from(call->name.text, 1), false, &help) ||
        !help.signature) {
        return;
    }
    for (Text rest = text_of(help.signature); signature_next_parameter(&rest, &parameter);) {
        const char *whole = arena_string(&completion->request->arena, parameter);
        const char *equals = strchr(whole, '=');
        if (equals && !text_ends_with_nocase(parameter, "...")) {
            offer(completion,
                  arena_string(&completion->request->arena,
                               (Text){whole, (size_t)(equals + 1 - whole)}),
                  ITEM_PROPERTY, 0, whole, "");
        }
    }
}

// ---- Strings

static void offer_folder(Completion *completion, const char *folder) {
    Arena *arena = &completion->request->arena;
    const Host *host = &completion->request->program->host;
    StringList names = {0};
    (void)host_list_folder(host, arena, folder, &names);
    for (size_t i = 0; i < names.count && json_array_size(completion->items) < MOST_ITEMS; i++) {
        bool is_folder =
            host_status(host, path_join(arena, text_of(folder), names.items[i])).kind ==
            HOST_FOLDER;
        if (names.items[i][0] != '.') {
            offer(completion,
                  is_folder ? path_join(arena, text_of(names.items[i]), "") : names.items[i],
                  is_folder ? ITEM_FOLDER : ITEM_FILE, 1, "", "");
        }
    }
    ARRAY_FREE(names);
}

// `prefix` is what is still to be typed of "adder/".
static void offer_library(Completion *completion, const char *prefix) {
    Arena *arena = &completion->request->arena;
    for (const EmbeddedFile *file = LIBRARY_FILES; file->path; file++) {
        Text rest = text_of_bytes(file->contents);
        Text heading = rest;
        if (path_has_extension(file->path, ".8o") == (completion->syntax == SYNTAX_OCTO) &&
            text_next_line(&rest, &heading)) {
            offer(completion,
                  arena_format(arena, "%s%.*s", prefix, TEXT_ARGS(path_stem(file->path))),
                  ITEM_MODULE, 2,
                  arena_string(arena, text_trim(text_from(heading, heading.length > 0))), "");
        }
    }
}

static void offer_paths(Completion *completion, bool of_sources) {
    Request *request = completion->request;
    Text folder = path_folder(arena_string(&request->arena, completion->typed));
    StringList starts = {0};
    completion->typed = text_from(completion->typed, folder.length);
    link_folders(request, &starts);
    // A generator looks beside the source and along the include path, but not in the working
    // folder.
    for (size_t i = 0; i < starts.count; i++) {
        if (i == 0 || starts.items[i] != request->program->host.folder ||
            (completion->syntax == SYNTAX_BEEB && completion->cursor.call_count == 0)) {
            offer_folder(completion, path_join(&request->arena, text_of(starts.items[i]),
                                               arena_string(&request->arena, folder)));
        }
    }
    if (of_sources && (folder.length == 0 || text_is(folder, LIBRARY_PREFIX))) {
        offer_library(completion, folder.length == 0 ? LIBRARY_PREFIX : "");
    }
    ARRAY_FREE(starts);
}

static void complete_string(Completion *completion) {
    const EnclosingCall *call = cursor_call(&completion->cursor);
    Text before =
        completion->cursor.before_count > 0 ? completion->cursor.before[0].text : text_of("");
    completion->typed = text_from(completion->typed, 1);
    NameKind named = call && call->name.kind == LEXEME_AT_NAME && call->argument == 0
                         ? index_kind_named_by(text_from(call->name.text, 1))
                         : NAME_UNDEFINED;
    if (named != NAME_UNDEFINED) {
        offer_names(completion, named, NULL, false);
    } else if (call ? call->name.kind == LEXEME_AT_NAME : word_takes_a_path(before)) {
        offer_paths(completion, word_takes_a_source(before));
    }
}

// ---- Choosing

static void complete_word(Completion *completion) {
    const Cursor *cursor = &completion->cursor;
    const IndexScope *scope =
        index_scope_at(completion->request->index, completion->request->position);
    const EnclosingCall *call =
        cursor->call_count > 0 ? &cursor->calls[cursor->call_count - 1] : NULL;
    bool is_beeb = completion->syntax == SYNTAX_BEEB;
    bool starts_statement = is_beeb ? cursor->before_count == 0 : !call;
    if (completion->typed.length > 0 && completion->typed.chars[0] == '@') {
        offer_calls(completion, starts_statement);
        return;
    }
    // A new label's name is the user's to choose.
    if (cursor->before_count > 0 && (is_beeb ? lexeme_is_sign(cursor->statement.name, '.')
                                             : text_is(cursor->before[0].text, ":"))) {
        return;
    }
    if (is_beeb && offer_inner_names(completion, scope)) {
        return;
    }
    if (call && call->name.kind == LEXEME_AT_NAME && call->key.length == 0) {
        offer_options(completion, call);
    }
    if (is_beeb || starts_statement) {
        offer_keywords(completion, starts_statement);
    }
    for (int number = 0; !is_beeb && !call && number < 16; number++) {
        offer(completion, arena_format(&completion->request->arena, "v%X", number), ITEM_VARIABLE,
              3, "register", "");
    }
    offer_names(completion, is_beeb && starts_statement ? NAME_MACRO : NAME_LABEL, scope, false);
}

json_t *answer_completion(Request *request) {
    Completion completion = {
        .request = request, .syntax = request->index->syntax, .items = json_array()};
    cursor_read(request, &completion.cursor);
    completion.typed = completion.cursor.typed;
    LexemeKind kind = completion.typed.length > 0 ? completion.cursor.word.kind : LEXEME_NAME;
    // Outside a string, a quote or a slash is no reason to list every name.
    Text trigger = json_text(json_at(request->params, "context.triggerCharacter"));
    if (kind == LEXEME_STRING) {
        complete_string(&completion);
    } else if (kind != LEXEME_COMMENT && kind != LEXEME_NUMBER &&
               (trigger.length == 0 || text_is(trigger, "@"))) {
        complete_word(&completion);
    }
    json_decref(completion.range);
    return json_pack("{sb so}", "isIncomplete", completion.is_partial, "items", completion.items);
}
