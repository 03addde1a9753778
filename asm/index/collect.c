#include "asm/index/build.h"
#include "asm/index/words.h"

typedef struct Collector {
    Index *index;
    NameMentions *mentions;
    ARRAY(IndexScope *) open; // in the unit being read
    ARRAY(Span) sections;     // the statements that opened them
    ARRAY(size_t) depths;     // of `open`, at each open IF or MACRO
} Collector;

static IndexScope *add_scope(Collector *collector, Span span, bool is_macro) {
    IndexScope *scope = ARENA_NEW(&collector->index->arena, IndexScope);
    scope->span = span;
    scope->is_macro = is_macro;
    ARRAY_PUSH(collector->index->scopes, scope);
    return scope;
}

// ---- Mentions

// A statement that the parser made up has names that are not in its text, and those are left out.
static NameMention *mention(Collector *collector, NameRole role, NameKind kind, Text name,
                            Span span) {
    Text written = span.start ? source_text(collector->index->sources, span) : text_of("");
    if (written.length == name.length + 2 && written.chars[0] == '"') {
        written = (Text){written.chars + 1, name.length};
        span = (Span){span.start + 1, span.length - 2};
    }
    bool is_nameless = collector->index->syntax == SYNTAX_BEEB && text_starts_with(name, "@");
    if (name.length == 0 || is_nameless || !text_equal(written, name)) {
        return NULL;
    }
    ARRAY_PUSH(*collector->mentions, (NameMention){span, name, .role = (uint8_t)role,
                                                   .kind = (uint8_t)kind, .read_at = span.start});
    return &ARRAY_LAST(*collector->mentions);
}

static NameMention *definition(Collector *collector, NameKind kind, const Name *name, Span span,
                               Span statement) {
    NameMention *made = mention(collector, ROLE_DEFINITION, kind, name->text, span);
    if (made) {
        made->statement = statement;
        made->body_at = kind == NAME_MACRO ? span.start : 0;
    }
    return made;
}

// The statement's name, which follows `keyword`.
static NameMention *definition_in(Collector *collector, NameKind kind, const Statement *statement,
                                  const char *keyword) {
    uint32_t skipped = (uint32_t)strlen(keyword);
    if (!statement->name || statement->span.length < skipped) {
        return NULL;
    }
    Span rest = {statement->span.start + skipped, statement->span.length - skipped};
    Span span = source_find_word(collector->index->sources, rest, statement->name->text);
    return definition(collector, kind, statement->name, span, statement->span);
}

static void collect_words(Collector *collector, Span span) {
    Syntax syntax = collector->index->syntax;
    Text text = source_text(collector->index->sources, span);
    Words words = {.syntax = syntax, .rest = text};
    Lexeme before = {.kind = LEXEME_COMMENT};
    for (Lexeme word; words_next(&words, &word); before = word) {
        Span place = {span.start + (uint32_t)(word.text.chars - text.chars),
                      (uint32_t)word.text.length};
        bool is_index = syntax == SYNTAX_BEEB && lexeme_is_sign(before, ',') &&
                        word.text.length == 1 && strchr("XYxy", word.text.chars[0]);
        if (word.kind == LEXEME_AT_NAME) {
            (void)mention(collector, ROLE_POSSIBLE_USE, NAME_FUNCTION, text_from(word.text, 1),
                          (Span){place.start + 1, place.length - 1});
        } else if (word.kind == LEXEME_NAME && !is_index) {
            bool is_first = word.text.chars == text.chars;
            (void)mention(collector, ROLE_POSSIBLE_USE, is_first ? NAME_MACRO : NAME_LABEL,
                          word.text, place);
        }
    }
}

// A section or a pool is named by a string.
static void collect_call(Collector *collector, const Call *call, const Statement *definer) {
    NameKind kind = call ? index_kind_named_by(text_of(call->name)) : NAME_UNDEFINED;
    Span first = kind != NAME_UNDEFINED && call->count > 0 ? call->spans[0] : NO_SPAN;
    Text written = first.start ? source_text(collector->index->sources, first) : text_of("");
    if (written.length < 2 ||
        memchr(written.chars + 1, '"', written.length - 1) != written.chars + written.length - 1) {
        return;
    }
    NameMention *made = mention(collector, definer ? ROLE_DEFINITION : ROLE_USE, kind,
                                (Text){written.chars + 1, written.length - 2}, first);
    if (made && definer) {
        made->statement = definer->span;
    }
}

static void collect_function_call(Collector *collector, const Term *term) {
    const Call *call = term->call;
    Text name = text_of(call->name);
    (void)mention(collector, ROLE_POSSIBLE_USE, NAME_FUNCTION, name,
                  (Span){term->span.start + 1, (uint32_t)name.length});
    collect_call(collector, call, NULL);
    for (size_t i = 0; call->has_keys && i < call->count; i++) {
        Text key = call->keys[i] ? call->keys[i]->text : text_of("");
        NameMention *made = mention(collector, ROLE_POSSIBLE_USE, NAME_PARAMETER, key,
                                    (Span){call->spans[i].start, (uint32_t)key.length});
        if (made) {
            made->callee = call->name;
        }
    }
}

// `each` follows the items, and its partner has the span of the whole call.
static void collect_each(Collector *collector, const Term *each) {
    Span call = each[each->count].span;
    uint32_t opening = (uint32_t)strlen("@each(");
    if (call.length > opening) {
        add_scope(collector, call, false)->header = span_join(call, each->span);
        Span name =
            source_find_word(collector->index->sources,
                             (Span){call.start + opening, call.length - opening}, each->name->text);
        (void)definition(collector, NAME_LOOP_VARIABLE, each->name, name, call);
    }
}

// In `music.init` each part is a name, and the engine's read tells what the last one means.
static void collect_path(Collector *collector, const Term *term) {
    Text path = term->name->text;
    for (size_t at = 0; at < path.length;) {
        Text part = {path.chars + at, strcspn(path.chars + at, ".")};
        NameMention *made =
            mention(collector, at == 0 ? ROLE_USE : ROLE_POSSIBLE_USE, NAME_LABEL, part,
                    (Span){term->span.start + (uint32_t)at, (uint32_t)part.length});
        if (made) {
            made->is_member = at > 0;
            made->read_at = at + part.length == path.length ? term->span.start : 0;
        }
        at += part.length + 1;
    }
}

static void collect_terms(Collector *collector, const Statement *statement) {
    const Term *term = statement->terms;
    for (size_t left = term ? statement->count : 0; left > 0; left -= term++->flags & TERM_LAST) {
        if (term->op == OP_NAME && collector->index->syntax == SYNTAX_BEEB &&
            strchr(term->name->text.chars, '.')) {
            collect_path(collector, term);
        } else if (term->op == OP_NAME) { // A lone A may be the accumulator.
            bool is_sure =
                statement->kind != STATEMENT_MOS6502 || statement->variant != FORM_LONE_A;
            (void)mention(collector, is_sure ? ROLE_USE : ROLE_POSSIBLE_USE, NAME_LABEL,
                          term->name->text, term->span);
        } else if (term->op == OP_DEFINED) {
            Span inside = {term->span.start + 2, term->span.length - 2};
            (void)mention(collector, ROLE_USE, NAME_LABEL, term->name->text,
                          source_find_word(collector->index->sources, inside, term->name->text));
        } else if (term->op == OP_GENERATE) {
            collect_function_call(collector, term);
        } else if (term->op == OP_EACH) {
            collect_each(collector, term);
        } else if (term->op == OP_FAULT && statement->span.start != 0) {
            collect_words(collector, statement->span);
        }
    }
}

// ---- Scopes and arms

static void open_scope(Collector *collector, const Statement *opener) {
    IndexScope *scope = add_scope(collector, opener->span, opener->kind == STATEMENT_MACRO);
    scope->header = statement_is_loop(opener) ? opener->span : NO_SPAN;
    ARRAY_PUSH(collector->open, scope);
}

static void close_scopes(Collector *collector, size_t depth, Span end) {
    while (collector->open.count > depth) {
        IndexScope *scope = collector->open.items[--collector->open.count];
        scope->span = span_join(scope->span, end);
    }
}

static void collect_arms(Collector *collector, const Statement *first) {
    for (const Statement *arm = first; arm->partner != 0; arm += arm->partner) {
        ARRAY_PUSH(collector->index->blocks, span_join(arm->span, arm[arm->partner].span));
    }
}

// Each arm of an IF may open a scope for one end that they share, so an arm starts from the depth
// of its IF, and only the last arm's scopes stay open.
static void follow_structure(Collector *collector, const Statement *statement) {
    size_t depth = collector->open.count;
    size_t outer = collector->depths.count > 0 ? ARRAY_LAST(collector->depths) : 0;
    switch (statement->kind) {
    case STATEMENT_IF:
        collect_arms(collector, statement);
        ARRAY_PUSH(collector->depths, depth);
        break;
    case STATEMENT_ELIF:
    case STATEMENT_ELSE:
        close_scopes(collector, outer, statement[-1].span);
        break;
    case STATEMENT_ENDIF:
        collector->depths.count -= collector->depths.count > 0;
        break;
    case STATEMENT_MACRO:
        ARRAY_PUSH(collector->depths, depth);
        open_scope(collector, statement);
        break;
    case STATEMENT_ENDMACRO:
        close_scopes(collector, outer, statement->span);
        collector->depths.count -= collector->depths.count > 0;
        break;
    case STATEMENT_FOR:
    case STATEMENT_FOR_EACH:
    case STATEMENT_OPEN:
        open_scope(collector, statement);
        break;
    case STATEMENT_SECTION:
        ARRAY_PUSH(collector->sections, statement->span);
        break;
    case STATEMENT_SECTION_END:
        if (collector->sections.count > 0) {
            Span opener = collector->sections.items[--collector->sections.count];
            ARRAY_PUSH(collector->index->blocks, span_join(opener, statement->span));
        }
        break;
    case STATEMENT_END_FOR:
    case STATEMENT_NEXT:
    case STATEMENT_CLOSE:
        if (depth > 0 && !ARRAY_LAST(collector->open)->is_macro) {
            close_scopes(collector, depth - 1, statement->span);
        }
        break;
    default:
        break;
    }
}

// ---- Statements

static void collect_label(Collector *collector, const Statement *label, const Statement *end) {
    NameMention *made = definition_in(collector, NAME_LABEL, label, "");
    if (made) {
        made->reach = label->variant;
        made->body_at =
            label + 1 < end && label[1].kind == STATEMENT_OPEN ? label[1].span.start : 0;
    }
}

// The names that are the statement's first operands.
static void collect_variables(Collector *collector, const Statement *statement, NameKind kind,
                              size_t count) {
    for (size_t i = 0; i < count && statement->terms[i].op == OP_NAME; i++) {
        (void)definition(collector, kind, statement->terms[i].name, statement->terms[i].span,
                         statement->span);
    }
}

static void collect_function(Collector *collector, const Statement *function) {
    Text name = text_from(function->name->text, 1);
    uint32_t keyword = (uint32_t)strlen("@def");
    if (function->span.length <= keyword) {
        return;
    }
    Span rest = {function->span.start + keyword, function->span.length - keyword};
    NameMention *made = mention(collector, ROLE_DEFINITION, NAME_FUNCTION, name,
                                source_find_word(collector->index->sources, rest, name));
    if (made) {
        made->statement = function->span;
        made->body_at = function->span.start;
    }
    (void)add_scope(collector, function->span, false);
    collect_variables(collector, function, NAME_PARAMETER, function->count - 1);
}

static void collect_names(Collector *collector, const Statement *statement, const Statement *end) {
    // Octo's labels and constants come from the parser's notes.
    bool defines = collector->index->syntax == SYNTAX_BEEB;
    if (statement->may_be_a_macro) {
        collect_words(collector, statement->span);
    } else if (statement->kind == STATEMENT_MACRO) {
        (void)definition_in(collector, NAME_MACRO, statement, "MACRO");
        collect_variables(collector, statement, NAME_PARAMETER, statement->count);
        return;
    } else if (statement->kind == STATEMENT_FUNCTION && statement->name) {
        collect_function(collector, statement);
    } else if (statement->kind == STATEMENT_FOR_EACH) {
        collect_variables(collector, statement, NAME_LOOP_VARIABLE, statement->count > 0);
    } else if (statement->kind == STATEMENT_LABEL && defines) {
        collect_label(collector, statement, end);
    } else if (statement->kind == STATEMENT_ASSIGN && defines) {
        (void)definition_in(collector, NAME_CONSTANT, statement, "");
    } else if (statement->kind == STATEMENT_FOR) {
        (void)definition_in(collector, NAME_LOOP_VARIABLE, statement, "FOR");
    } else if (statement->kind == STATEMENT_SECTION || statement->kind == STATEMENT_POOL) {
        collect_call(collector, statement->call, statement);
    } else if (statement->kind == STATEMENT_CALL) {
        Text name = statement->name->text;
        (void)mention(collector, ROLE_USE, NAME_MACRO, name,
                      (Span){statement->span.start, (uint32_t)name.length});
    }
    collect_terms(collector, statement);
}

static void collect_unit(Collector *collector, Unit unit) {
    if (unit.count == 0) {
        return;
    }
    const Statement *end = unit.statements + unit.count;
    for (const Statement *statement = unit.statements; statement < end; statement++) {
        follow_structure(collector, statement);
        collect_names(collector, statement, end);
    }
    close_scopes(collector, 0, end[-1].span);
}

static void collect_notes(Collector *collector, const ParseNotes *notes) {
    for (size_t i = 0; i < notes->names.count; i++) {
        const NameNote *note = &notes->names.items[i];
        if (note->defines != NAME_UNDEFINED) {
            (void)definition(collector, note->defines, note->name, note->span, note->statement);
        } else {
            (void)mention(collector, ROLE_USE, NAME_LABEL, note->name->text, note->span);
        }
    }
    for (size_t i = 0; i < notes->macros.count; i++) {
        (void)add_scope(collector, notes->macros.items[i], true);
    }
}

// ---- Putting it in order

static int compare_positions(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static int compare_spans(const void *a, const void *b) {
    return compare_positions(((const Span *)a)->start, ((const Span *)b)->start);
}

static int compare_scopes(const void *a, const void *b) {
    return compare_spans(&(*(IndexScope *const *)a)->span, &(*(IndexScope *const *)b)->span);
}

static int compare_mentions(const void *a, const void *b) {
    const NameMention *left = a;
    const NameMention *right = b;
    int order = compare_spans(&left->span, &right->span);
    return order ? order : compare_positions(left->role, right->role);
}

// Most lists are in order already.
static void sort(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *)) {
    for (size_t i = 1; i < count; i++) {
        if (compare((char *)items + (i - 1) * size, (char *)items + i * size) > 0) {
            qsort(items, count, size, compare);
            return;
        }
    }
}

// Each expansion of an Octo macro repeats the scopes in it, and one copy is kept.
static void nest_scopes(Index *index) {
    size_t count = index->scopes.count;
    sort(index->scopes.items, count, sizeof(IndexScope *), compare_scopes);
    index->scopes.count = 0;
    for (size_t i = 0; i < count; i++) {
        IndexScope *scope = index->scopes.items[i];
        if (index->scopes.count == 0 ||
            ARRAY_LAST(index->scopes)->span.start != scope->span.start) {
            scope->parent = index_scope_at(index, scope->span.start);
            index->scopes.items[index->scopes.count++] = scope;
            ARRAY_PUSH(index->blocks, scope->span);
        }
    }
}

void index_collect(Index *index, const IndexInput *input, NameMentions *mentions) {
    Collector collector = {.index = index, .mentions = mentions};
    for (size_t i = 0; i < input->units.count; i++) {
        collect_unit(&collector, input->units.items[i]);
    }
    collect_notes(&collector, input->notes);
    // Octo's parser sees neither a macro that is never called nor what Octopus takes out.
    for (size_t i = 0; index->syntax == SYNTAX_OCTO && i < index->sources->files.count; i++) {
        const SourceFile *file = index->sources->files.items[i];
        if (!file->computed) {
            collect_words(&collector, (Span){file->base, (uint32_t)file->text.length});
        }
    }
    nest_scopes(index);
    sort(index->blocks.items, index->blocks.count, sizeof(Span), compare_spans);
    sort(mentions->items, mentions->count, sizeof(NameMention), compare_mentions);
    ARRAY_FREE(collector.open);
    ARRAY_FREE(collector.depths);
    ARRAY_FREE(collector.sections);
}
