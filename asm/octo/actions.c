// The grammar's actions: operands, instructions and directives become statements.
#include "asm/ir/fields.h"
#include "asm/octo/parser.h"
#include "base/number.h"

// An instruction being put together.
typedef struct Encoding {
    uint16_t word;
    FieldsForm form;
} Encoding;

Span octo_statement_span(const OctoParser *parser) {
    // A macro may begin a statement that its caller ends.
    bool together = parser->first.expansion == parser->last.expansion;
    return together ? span_join(parser->first.site, parser->last.site) : parser->first.site;
}

OctoOperand octo_take_operand(OctoParser *parser, Span span) {
    Program *program = parser->program;
    OctoOperand operand = {.first = (uint32_t)parser->pool.count,
                           .count = (uint32_t)program->terms.count,
                           .span = span};
    ARRAY_RESERVE(parser->pool, parser->pool.count + operand.count);
    memcpy(parser->pool.items + operand.first, program->terms.items, operand.count * sizeof(Term));
    parser->pool.count += operand.count;
    program->terms.count = 0;
    return operand;
}

OctoOperand octo_extension(OctoParser *parser, OctoOperand operand) {
    if (parser->program->options->strict) {
        (void)octo_notice(parser, SEVERITY_ERROR, CODE_STRICT, operand.span,
                          "Octo takes no expression here [--strict]");
    }
    operand.braced = false;
    return operand;
}

void octo_add_operand(OctoParser *parser, OctoOperand operand, Field field, bool masked) {
    Program *program = parser->program;
    if (operand.count == 0) {
        program_add_term(program, OP_NUMBER, operand.span)->number = operand.number;
    }
    for (size_t i = 0; i < operand.count; i++) {
        ARRAY_PUSH(program->terms, parser->pool.items[operand.first + i]);
    }
    Term *root = program_end_operand(program);
    root->field = (uint8_t)field;
    root->flags |= masked ? TERM_MASKED : 0;
}

void octo_add_statement(OctoParser *parser, Statement statement) {
    statement.span = octo_statement_span(parser);
    statement.expansion = parser->first.expansion;
    program_add_statement(parser->program, statement);
}

void octo_add_fault(OctoParser *parser, const Fault *fault) {
    program_drop_terms(parser->program);
    program_add_fault_term(parser->program, fault);
    (void)program_end_operand(parser->program);
    octo_add_statement(parser, (Statement){.kind = STATEMENT_FAULT});
}

void octo_add_notices(OctoParser *parser) {
    for (size_t i = 0; i < parser->notices.count; i++) {
        octo_add_fault(parser, parser->notices.items[i]);
    }
    parser->notices.count = 0;
}

void octo_finish_statement(OctoParser *parser) {
    octo_add_notices(parser);
    octo_begin_statement(parser);
}

// ---- Instructions

static void check_label_is_portable(OctoParser *parser, OctoOperand operand, Field field) {
    const Term *term =
        operand.count == 1 && !operand.braced ? &parser->pool.items[operand.first] : NULL;
    const Meaning *meaning = term && term->op == OP_NAME ? term->name->meaning : NULL;
    if (meaning && meaning->is_label && (field < FIELD_ADDRESS || field == FIELD_UNPACK_NYBBLE)) {
        (void)octo_notice(parser, SEVERITY_ERROR, CODE_STRICT, operand.span,
                          "Octo takes no label here [--strict]");
    }
}

// A number that is known and fits goes straight into the word; anything else waits for the engine.
static void put(OctoParser *parser, Encoding *encoding, OctoOperand operand, Field field) {
    const FieldRule *rule = field_rule(field);
    int64_t value = 0;
    if (operand.count == 0 && encoding->form != FIELDS_LONG_INSTRUCTION &&
        number_in_range(operand.number, rule->low, rule->high, &value)) {
        encoding->word |= field_encode(field, (int32_t)value);
        return;
    }
    if (parser->program->options->strict) {
        check_label_is_portable(parser, operand, field);
    }
    octo_add_operand(parser, operand, field, operand.braced);
}

static Encoding begin_instruction(Chip8Operation operation) {
    return (Encoding){chip8_opcode(operation)->pattern,
                      operation == C8_SET_I_LONG ? FIELDS_LONG_INSTRUCTION : FIELDS_INSTRUCTION};
}

static void finish(OctoParser *parser, Encoding encoding) {
    octo_add_statement(parser, (Statement){.kind = STATEMENT_FIELDS,
                                           .variant = (uint8_t)encoding.form,
                                           .word = encoding.word});
}

void octo_instruction(OctoParser *parser, Chip8Operation operation, const OctoOperand *first,
                      const OctoOperand *second, const OctoOperand *third) {
    static const char letters[] = "xynpbal";
    static const Field fields[] = {FIELD_X,    FIELD_Y,       FIELD_NYBBLE, FIELD_PLANE,
                                   FIELD_BYTE, FIELD_ADDRESS, FIELD_WORD};
    const OctoOperand *operands[] = {first, second, third, NULL};
    Encoding encoding = begin_instruction(operation);
    const char *syntax = chip8_opcode(operation)->syntax;
    for (size_t i = 0; operands[i]; i++) {
        syntax = strchr(syntax, '%') + 1;
        put(parser, &encoding, *operands[i], fields[strchr(letters, *syntax) - letters]);
    }
    finish(parser, encoding);
}

void octo_subtract(OctoParser *parser, OctoOperand target, OctoOperand amount) {
    Encoding encoding = begin_instruction(amount.is_register ? C8_SUBTRACT : C8_ADD_BYTE);
    put(parser, &encoding, target, FIELD_X);
    put(parser, &encoding, amount, amount.is_register ? FIELD_Y : FIELD_NEGATED_BYTE);
    finish(parser, encoding);
}

void octo_data(OctoParser *parser, FieldsForm form, OctoOperand value) {
    Encoding encoding = {0, form};
    put(parser, &encoding, value, form == FIELDS_BYTE ? FIELD_BYTE : FIELD_WORD);
    finish(parser, encoding);
}

static Encoding begin_unpacking(OctoParser *parser, const char *alias) {
    Token token = {.kind = LEXED_WORD,
                   .span = parser->first.span,
                   .name = names_intern(&parser->program->names, text_of(alias))};
    OctoOperand target;
    Encoding encoding = begin_instruction(C8_SET_BYTE);
    (void)octo_find_register(parser, &token, &target);
    put(parser, &encoding, target, FIELD_X);
    return encoding;
}

void octo_unpack(OctoParser *parser, const OctoOperand *nybble, OctoOperand address) {
    Encoding high = begin_unpacking(parser, "unpack-hi");
    if (nybble) {
        put(parser, &high, *nybble, FIELD_UNPACK_NYBBLE);
    }
    put(parser, &high, address, nybble ? FIELD_UNPACK_HIGH : FIELD_UNPACK_LONG_HIGH);
    finish(parser, high);
    Encoding low = begin_unpacking(parser, "unpack-lo");
    put(parser, &low, address, FIELD_UNPACK_LOW);
    finish(parser, low);
}

// ---- Directives

void octo_directive(OctoParser *parser, StatementKind kind, Name *name,
                    const OctoOperand *operand) {
    if (operand) {
        octo_add_operand(parser, *operand, FIELD_WORD, operand->braced);
    }
    octo_add_statement(parser, (Statement){.kind = (uint8_t)kind, .name = name});
}

// Each conversion is %, a count of bytes other than 0 if wanted, and one of c, i, b and x.
static bool is_monitor_format(const char *format) {
    while ((format = strchr(format, '%'))) {
        size_t digits = strspn(++format, "0123456789");
        if ((digits == 1 && format[0] == '0') || format[digits] == '\0' ||
            !strchr("cibx", format[digits])) {
            return false;
        }
    }
    return true;
}

void octo_monitor(OctoParser *parser, OctoOperand base, OctoOperand extent) {
    Program *program = parser->program;
    Term format = extent.count == 1 ? parser->pool.items[extent.first] : (Term){0};
    if (format.op == OP_STRING && !is_monitor_format(format.chars)) {
        (void)octo_notice(parser, program->options->strict ? SEVERITY_ERROR : SEVERITY_WARNING,
                          CODE_SYNTAX, extent.span,
                          "a monitor's conversions are %%c, %%i, %%b and %%x, with a count of "
                          "bytes after the %% if wanted");
    }
    bool is_named =
        parser->monitored.kind == LEXED_WORD && parser->monitored.name != parser->open_brace;
    Text written = base.count == 0 && !is_named
                       ? text_of(arena_format(&program->arena, "%.0f", base.number))
                       : source_text(program->loader.sources, base.span);
    octo_add_operand(parser, base, FIELD_WORD, false);
    octo_add_operand(parser, extent, FIELD_WORD, false);
    octo_add_statement(parser,
                       (Statement){.kind = STATEMENT_MONITOR,
                                   .variant = base.is_register,
                                   .name = is_named ? parser->monitored.name
                                                    : names_intern(&program->names, written)});
}
