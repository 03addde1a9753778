// What the first word of a statement means. BeebAsm matches keywords as prefixes, so `IFa` is
// `IF a`; but `if_zero` and `print_score` may be macros, defined anywhere in the program.
//
//   The word begins with        It is
//   ELSE ENDIF ENDMACRO NEXT    a call, since these take no operand
//   FOR                         a call, unless a comma follows
//   IF MACRO                    the keyword, unless the file's blocks pair up only if it is a call
//   any other keyword           marked may_be_a_macro: a call if the macro exists when it runs
//
// A file whose blocks do not pair up is read again: first with the known macros' names as calls,
// then with all such words as calls. If it still mixes `IFa` with an `if_zero` from a file not yet
// seen, only its includes are run, and the engine has it read again in the next pass.
#include "asm/beeb/parser.h"
#include "backends/mos6502/opcodes.h"

static bool take_assignment(BeebParser *parser, Text word, size_t *end) {
    size_t equals = feed_skip_blanks(&parser->feed, parser->feed.cursor);
    if (feed_at(&parser->feed, equals) != '=') {
        return false;
    }
    bool is_default = feed_at(&parser->feed, equals + 1) == '?';
    parser->statement.kind = STATEMENT_ASSIGN;
    parser->statement.variant = is_default ? ASSIGN_DEFAULT : ASSIGN_ONCE;
    parser->statement.name = names_intern(&parser->program->names, word);
    *end = equals + 1 + is_default;
    return true;
}

static bool take_mnemonic(BeebParser *parser, Text word, size_t *end) {
    Mnemonic mnemonic = mos6502_recall_mnemonic(&parser->mnemonics, word);
    size_t after = parser->feed.start + MNEMONIC_LENGTH;
    if (mnemonic == MNEMONIC_COUNT) {
        return false;
    }
    if (parser->program->options->spaced_mnemonics && parser->goal != PARSE_INSTRUCTION) {
        char next = feed_at(&parser->feed, after);
        if (!ascii_is_space(next) && next != ':') {
            return false;
        }
        parser->statement.may_be_a_macro = !mos6502_has_mnemonic(mnemonic, CPU_6502);
    }
    parser->statement.kind = STATEMENT_MOS6502;
    parser->statement.word = (uint16_t)mnemonic;
    *end = after;
    return true;
}

// BeebAsm does not know these, so programs have made macros of their names.
static bool take_extra_mnemonic(BeebParser *parser, Text word, size_t *end) {
    Mnemonic mnemonic = mos6502_find_extra_mnemonic(word);
    if (mnemonic == MNEMONIC_COUNT) {
        return false;
    }
    parser->statement = (Statement){.kind = STATEMENT_MOS6502,
                                    .variant = mnemonic >= M_BBR ? FORM_BIT : FORM_NONE,
                                    .word = (uint16_t)mnemonic,
                                    .may_be_a_macro = true};
    *end = parser->feed.cursor;
    return true;
}

// ---- Words that only begin with a directive

static bool is_call_by_blocks(BeebParser *parser, Text word) {
    StatementKind kind = parser->statement.kind;
    Name *name = names_intern(&parser->program->names, word);
    bool is_call =
        parser->call_rule == CALL_RULE_NONE
            ? kind == STATEMENT_ELIF && name->is_macro_name
            : name->is_macro_name || (parser->call_rule == CALL_RULE_ALL && kind != STATEMENT_ELIF);
    if (is_call || beeb_is_misplaced(parser, kind)) {
        return true;
    }
    ARRAY_PUSH(parser->block_words, name);
    return false;
}

// False if the word is a call. Otherwise it may still change the statement's kind.
static bool keeps_directive(BeebParser *parser, Text word, const Directive *directive) {
    Statement *statement = &parser->statement;
    if (directive->kind == STATEMENT_FOR) {
        return feed_at(&parser->feed, feed_skip_blanks(&parser->feed, parser->feed.cursor)) == ',';
    }
    // BeebAsm lets ELSEIF through after an arm that was taken, so it fails only if it is reached.
    bool is_elseif = text_equal_nocase(word, text_of("ELSEIF"));
    statement->kind = is_elseif ? STATEMENT_ELIF : statement->kind;
    if ((directive->most == 0 && !is_elseif) ||
        (statement_is_paired(statement->kind) && is_call_by_blocks(parser, word))) {
        return false;
    }
    if (is_elseif) {
        (void)beeb_fail(parser, feed_span(&parser->feed), "ELSEIF is spelt ELIF");
    }
    statement->may_be_a_macro =
        statement->kind != STATEMENT_IF && statement->kind != STATEMENT_MACRO;
    return true;
}

static WordKind take_call(BeebParser *parser, Text word, size_t *end) {
    parser->statement = (Statement){.kind = STATEMENT_CALL,
                                    .variant = beeb_find_directive(word) != NULL,
                                    .name = names_intern(&parser->program->names, word)};
    *end = parser->feed.cursor;
    return WORD_MACRO_CALL;
}

WordKind beeb_classify_word(BeebParser *parser, size_t *end) {
    Text word = feed_token(&parser->feed);
    beeb_begin_statement(parser, STATEMENT_CALL);
    if (parser->goal == PARSE_MACRO_CALL) {
        return take_call(parser, word, end);
    }
    if (take_assignment(parser, word, end)) {
        return WORD_ASSIGNMENT;
    }
    // Directives come first, but none as short as this is also a mnemonic.
    if (word.length == MNEMONIC_LENGTH &&
        (take_mnemonic(parser, word, end) || take_extra_mnemonic(parser, word, end))) {
        return WORD_MNEMONIC;
    }
    const Directive *directive = beeb_find_directive(word);
    if (!directive) {
        return take_mnemonic(parser, word, end) ? WORD_MNEMONIC : take_call(parser, word, end);
    }
    size_t length = strlen(directive->name);
    parser->statement.kind = (uint8_t)directive->kind;
    parser->statement.variant = directive->variant;
    if (length < word.length && !keeps_directive(parser, word, directive)) {
        return take_call(parser, word, end);
    }
    parser->directive = directive;
    *end = parser->feed.start + length;
    return WORD_DIRECTIVE;
}

bool beeb_name_macro(BeebParser *parser, Name *name, Span span) {
    parser->program->macro_names += !name->is_macro_name;
    name->is_macro_name = true;
    parser->statement.name = name;
    parser->macro_headers++;
    if (!parser->program->options->spaced_mnemonics && !beeb_find_directive(name->text) &&
        mos6502_find_mnemonic(name->text) != MNEMONIC_COUNT) {
        return beeb_fail(parser, span,
                         "a macro's name may begin with the mnemonic %s only under -w",
                         mos6502_mnemonic_name(mos6502_find_mnemonic(name->text)));
    }
    return true;
}

bool beeb_choose_next_call_rule(BeebParser *parser) {
    bool again = !beeb_blocks_pair_up(parser) && parser->block_words.count > 0;
    // Taken for an ELIF, a call would hide a definition that follows it within the same IF.
    for (size_t i = 0; i < parser->block_words.count; i++) {
        const Name *name = parser->block_words.items[i];
        again |= name->is_macro_name && ascii_upper(name->text.chars[0]) == 'E';
    }
    if (!again || parser->call_rule == CALL_RULE_ALL) {
        return false;
    }
    parser->call_rule++;
    return true;
}
