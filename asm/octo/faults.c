// The wording of syntax errors, and how the parse goes on after one.
#include "asm/octo/parse.h"
#include "base/unicode.h"

// More than are ever shown, since one place in a macro may fail many times.
enum { MOST_FAULTS = 20 * LIMIT_DIAGNOSTICS };

static Fault *new_fault(OctoParser *parser, DiagnosticCode code, Span span, const char *format,
                        va_list arguments) {
    return program_fault(parser->program, code, span, "%s",
                         arena_vformat(&parser->program->arena, format, arguments));
}

bool octo_fail_as(OctoParser *parser, DiagnosticCode code, Span span, const char *format, ...) {
    if (!parser->fault) {
        va_list arguments;
        va_start(arguments, format);
        parser->fault = new_fault(parser, code, span, format, arguments);
        va_end(arguments);
    }
    return false;
}

Fault *octo_notice(OctoParser *parser, Severity severity, DiagnosticCode code, Span span,
                   const char *format, ...) {
    size_t *count = severity == SEVERITY_ERROR ? &parser->error_count : &parser->warning_count;
    if (++*count > MOST_FAULTS) {
        return NULL;
    }
    va_list arguments;
    va_start(arguments, format);
    Fault *fault = new_fault(parser, code, span, format, arguments);
    va_end(arguments);
    fault->severity = severity;
    ARRAY_PUSH(parser->notices, fault);
    return fault;
}

static const char *describe(OctoParser *parser, const Token *token) {
    Program *program = parser->program;
    Text written = source_text(program->loader.sources, token->span);
    for (Text rest = written; rest.length > 0 && !token->quoted;) {
        uint32_t code = unicode_next(&rest);
        if (unicode_is_pasted(code)) {
            return arena_format(&program->arena, "a word with %s in it",
                                unicode_describe(&program->arena, code));
        }
    }
    const char *kind = parser->last_kind == TOKEN_REGISTER ? "the register "
                       : token->kind == LEXED_WORD && octo_keyword(token->name)->reserved &&
                               ascii_is_letter(written.chars[0])
                           ? "the keyword "
                           : "";
    return arena_format(&program->arena, "%s'%.*s'", kind,
                        written.length < 40 ? (int)written.length : 40, written.chars);
}

void octo_unexpected(OctoParser *parser, const char *expected, bool register_would_do) {
    const Token *token = &parser->last;
    const OpenBracket *open = parser->nesting.count > 0 ? &ARRAY_LAST(parser->nesting) : NULL;
    if (!expected) {
        expected = !open || open->kind == '{' ? "an operator or '}'"
                   : open->kind == '('        ? "an operator or ')'"
                                              : "',' or ')'";
    }
    if (token->kind == LEXED_END && open) {
        (void)octo_fail(parser, open->span, "this is never closed");
    } else if (token->kind == LEXED_END) {
        (void)octo_fail(parser, parser->expression_goal ? token->span : parser->first.span,
                        "expected %s, but the text ends", expected);
    } else {
        (void)octo_fail(parser, token->span, "expected %s, but found %s", expected,
                        describe(parser, token));
    }
    if (token->kind == LEXED_WORD && !token->quoted && token->name->text.length > 1 &&
        strpbrk(token->name->text.chars, "{}()")) {
        program_note_fault(parser->program, parser->fault, NO_SPAN,
                           "brackets need spaces around them");
    }
    if (open && open->kind == TOKEN_GENERATOR && open->role != ROLE_PARAMETERS &&
        token->kind != LEXED_END && token->kind <= LEXED_WORD && !token->starts_line) {
        program_note_fault(parser->program, parser->fault, NO_SPAN,
                           "within a call, an expression goes in braces, as in { x == 1 }");
    }
    if (register_would_do && parser->last_kind == TOKEN_VALUE && token->kind == LEXED_WORD) {
        parser->not_a_register = token->name;
    }
}

static bool is_directive(const Token *token) {
    return (octo_keyword_of(token)->token != 0 && octo_keyword_of(token)->token != TOKEN_ASSIGN &&
            token->name->text.chars[0] == ':') ||
           octo_find_at_statement(token);
}

static void note_skipped(OctoParser *parser, const Token *token, size_t *depth) {
    int keyword = octo_keyword_of(token)->token;
    parser->skipped_block_word |= keyword == TOKEN_BEGIN || keyword == TOKEN_ELSE ||
                                  keyword == TOKEN_END || keyword == TOKEN_LOOP ||
                                  keyword == TOKEN_AGAIN;
    if (token->kind == LEXED_WORD) {
        *depth += token->name == parser->open_brace;
        *depth -= token->name == parser->close_brace && *depth > 0;
    }
}

// Stops at a directive, or at a new line outside any braces that are open.
static void skip_rest(OctoParser *parser) {
    bool in_definition =
        parser->first_kind == TOKEN_MACRO || parser->first_kind == TOKEN_STRINGMODE;
    size_t depth = 0;
    for (size_t i = 0; i < parser->nesting.count; i++) {
        depth += parser->nesting.items[i].kind == '{';
    }
    parser->scanner_nesting.count = 0;
    parser->program->incomplete |= in_definition;
    Token token = parser->last;
    // A statement that was cut short must not take the start of the next one with it.
    bool starts_another =
        parser->token_count > 1 && !in_definition && parser->last_kind != TOKEN_NEW_NAME &&
        (token.starts_line || is_directive(&token)) &&
        parser->fault->span.start == token.span.start &&
        (depth == 0 || octo_keyword_of(&token)->token != 0 ||
         (token.kind == LEXED_WORD && chip8_find_register(token.name->text) >= 0));
    while (!starts_another) {
        note_skipped(parser, &token, &depth);
        octo_next_token(parser, &token);
        starts_another = token.kind == LEXED_END || (token.starts_line && depth == 0) ||
                         (is_directive(&token) && !(in_definition && depth > 0));
    }
    expander_put_back(&parser->expander, token);
}

void octo_recover(OctoParser *parser) {
    Program *program = parser->program;
    program_drop_terms(program);
    parser->last_fault = parser->fault;
    if (parser->not_a_register || parser->unknown_word) {
        ARRAY_PUSH(parser->open_faults,
                   (OpenFault){parser->fault, parser->not_a_register, parser->unknown_word});
    }
    if (parser->at_statement) {
        octo_add_failed_at_statement(parser);
    } else {
        octo_add_fault(parser, parser->fault);
    }

    // A name whose definition failed is still defined, so that its uses raise nothing more.
    int kind = parser->first_kind;
    if (parser->defining && kind == TOKEN_ALIAS) {
        (void)octo_alias(parser, parser->defining, (OctoOperand){.is_register = true});
    } else if (parser->defining && (kind == TOKEN_CONST || kind == TOKEN_CALC)) {
        program_add_fault_term(program, parser->fault);
        (void)octo_constant(parser, parser->defining,
                            octo_take_operand(parser, parser->fault->span), true);
    }
    parser->halted |= ++parser->error_count > MOST_FAULTS;
    if (!parser->halted) {
        skip_rest(parser);
    }
    octo_finish_statement(parser);
}

Fault *octo_explain_late_alias(OctoParser *parser, Fault *fault, const Meaning *meaning) {
    fault->code = CODE_MISPLACED;
    fault->message =
        arena_format(&parser->program->arena,
                     "'%s' is an alias defined further down; an alias must come before its use",
                     meaning->name->text.chars);
    program_note_fault(parser->program, fault, meaning->alias, "it is defined here");
    return fault;
}

static void suggest_alias(OctoParser *parser, Fault *fault, const Name *name) {
    Suggestion suggestion = suggestion_for(name->text);
    for (size_t i = 0; i < parser->meanings.count; i++) {
        if (parser->meanings.items[i]->is_alias) {
            suggestion_consider(&suggestion, parser->meanings.items[i]->name->text);
        }
    }
    if (suggestion.best.chars) {
        fault->fix = (Fix){fault->span, suggestion.best.chars};
        program_note_fault(
            parser->program, fault, NO_SPAN,
            arena_format(&parser->program->arena, "did you mean '%s'?", suggestion.best.chars));
    }
}

void octo_finish_open_faults(OctoParser *parser) {
    for (size_t i = 0; i < parser->open_faults.count; i++) {
        OpenFault open = parser->open_faults.items[i];
        const Meaning *meaning = open.not_a_register ? open.not_a_register->meaning : NULL;
        if (open.not_a_macro && !octo_is_defined(open.not_a_macro) &&
            !parser->program->incomplete) {
            open.fault->unless_missing = open.not_a_macro;
        }
        if (meaning && meaning->is_alias) {
            (void)octo_explain_late_alias(parser, open.fault, meaning);
        } else if (open.not_a_register && i < LIMIT_DIAGNOSTICS) {
            suggest_alias(parser, open.fault, open.not_a_register);
        }
    }
}
