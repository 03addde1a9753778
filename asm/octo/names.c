// Definitions and uses of names. Octo has no conditional assembly, so the parser can tell which
// definition each use means: the latest above it, or else a label or the only constant below.
#include "asm/octo/parser.h"

Meaning *octo_meaning(OctoParser *parser, Name *name) {
    if (!name->meaning) {
        Meaning *meaning = ARENA_NEW(&parser->program->arena, Meaning);
        meaning->name = name;
        name->meaning = meaning;
        ARRAY_PUSH(parser->meanings, meaning);
    }
    return name->meaning;
}

static bool is_constant(const Meaning *meaning) {
    return meaning && (meaning->constant_count > 0 || meaning->is_predefined);
}

bool octo_is_defined(const Name *name) {
    const Meaning *meaning = name->meaning;
    return is_constant(meaning) || (meaning && (meaning->is_label || meaning->is_local));
}

// A label goes by the Name itself. A constant and an alias each have a name space of their own.
static Name *constant_name(OctoParser *parser, Name *name) {
    return names_in_next_space(&parser->program->names, name);
}

static Name *alias_name(OctoParser *parser, Name *name) {
    return names_in_next_space(&parser->program->names, constant_name(parser, name));
}

bool octo_find_register(OctoParser *parser, const Token *token, OctoOperand *operand) {
    const Meaning *meaning = token->name->meaning;
    bool is_alias = meaning && meaning->is_alias;
    // A later trip of a loop may find that an alias has changed.
    int number = is_alias ? (parser->loop_depth > 0 ? -1 : meaning->alias_register)
                 : meaning && meaning->is_local ? -1
                                                : chip8_find_register(token->name->text);
    *operand = (OctoOperand){.number = number, .span = token->span, .is_register = true};
    if (is_alias && number < 0) {
        operand->first = (uint32_t)parser->pool.count;
        operand->count = 1;
        ARRAY_PUSH(
            parser->pool,
            (Term){.op = OP_NAME, .span = token->span, .name = alias_name(parser, token->name)});
    }
    return is_alias || number >= 0;
}

void octo_add_name(OctoParser *parser, const Token *token, bool prefer_label) {
    const Meaning *meaning = token->name->meaning;
    bool is_label = meaning && (meaning->is_label || meaning->is_local);
    Term *term = program_add_term(parser->program, OP_NAME, token->span);
    double number = 0;
    term->name = token->name;
    if (is_constant(meaning) && !(prefer_label && is_label)) {
        term->name = constant_name(parser, token->name);
    } else if (!is_label && octo_built_in_constant(token->name, &number)) {
        term->op = OP_NUMBER;
        term->number = number;
    } else if (!is_label) {
        term->flags = TERM_FORWARD | (token->quoted ? TERM_QUOTED : 0);
    }
}

bool octo_check_new_name(OctoParser *parser, const Token *token) {
    if (token->name->meaning && token->name->meaning->is_local) {
        return octo_fail_as(parser, CODE_REDEFINED, token->span,
                            "'%s' is already the variable of a @for", token->name->text.chars);
    }
    if (octo_keyword(token->name)->reserved || text_starts_with(token->name->text, "OCTO_")) {
        return octo_fail(parser, token->span, "'%s' is reserved, so it cannot be a name",
                         token->name->text.chars);
    }
    parser->defining = token->name;
    octo_own_name(parser, token);
    octo_note_definition(parser, token);
    return true;
}

static bool refuse_clash(OctoParser *parser, const Name *name, const char *other, Span where) {
    (void)octo_fail_as(parser, CODE_REDEFINED, octo_statement_span(parser), "'%s' is already %s",
                       name->text.chars, other);
    if (where.start != 0) {
        program_note_fault(parser->program, parser->fault, where, "it is defined here");
    }
    parser->defining = NULL;
    return false;
}

static void warn_of_hiding(OctoParser *parser, const Name *name, const char *winner,
                           const char *loser, Span where) {
    Fault *warning = octo_notice(
        parser, SEVERITY_WARNING, CODE_AMBIGUOUS, octo_statement_span(parser),
        "'%s' is both %s and %s; from here on it means the first", name->text.chars, winner, loser);
    if (warning && where.start != 0) {
        program_note_fault(parser->program, warning, where, "the other definition is here");
    }
}

// A label or a :const in a @for belongs to its trip.
static void note_trip_name(OctoParser *parser, Meaning *meaning, bool is_label) {
    if (parser->loop_depth > 0) {
        ARRAY_PUSH(parser->trip_names, (TripName){*meaning, is_label});
        meaning->trip_depth = parser->loop_depth;
    }
}

// Only the engine can tell whether it is a label or a constant, so both go by one Name.
static bool shares_name(const Meaning *meaning) {
    return meaning && meaning->is_conditional && meaning->label_is_conditional;
}

static void note_shared_name(OctoParser *parser, Meaning *meaning) {
    if (shares_name(meaning)) {
        constant_name(parser, meaning->name)->meaning = meaning;
        parser->shares_names = true;
    }
}

bool octo_label(OctoParser *parser, Name *name, unsigned offset) {
    Meaning *meaning = octo_meaning(parser, name);
    if (meaning->is_alias) {
        return refuse_clash(parser, name, "an alias", meaning->alias);
    }
    note_trip_name(parser, meaning, true);
    meaning->label_is_conditional = parser->blocks.count > 0;
    note_shared_name(parser, meaning);
    if (meaning->is_fixed && !shares_name(meaning)) {
        warn_of_hiding(parser, name, "a constant", "a label", meaning->constants[0]);
    }
    meaning->is_label = meaning->kept.is_label = true;
    meaning->label = octo_statement_span(parser);
    octo_add_statement(parser,
                       (Statement){.kind = STATEMENT_LABEL,
                                   .word = (uint16_t)offset,
                                   .name = name,
                                   .variant = name == parser->main ? LABEL_ENTRY : LABEL_LOCAL});
    return true;
}

bool octo_constant(OctoParser *parser, Name *name, OctoOperand value, bool is_variable) {
    Meaning *meaning = octo_meaning(parser, name);
    // If either definition may not run, it is for the engine to find a clash.
    bool may_clash = meaning->is_fixed || (meaning->constant_count > 0 && !is_variable);
    bool is_conditional = meaning->is_conditional || parser->blocks.count > 0;
    if (may_clash && !is_conditional) {
        return refuse_clash(parser, name,
                            meaning->is_fixed ? "defined by :const, so it cannot change"
                                              : "defined by :calc",
                            meaning->constants[0]);
    }
    if (!is_variable) {
        note_trip_name(parser, meaning, false);
    }
    meaning->is_conditional = is_conditional;
    meaning->is_repeated |= is_variable && parser->loop_depth > 0;
    note_shared_name(parser, meaning);
    if (meaning->is_label && !is_variable && !shares_name(meaning)) {
        warn_of_hiding(parser, name, "a constant", "a label", meaning->label);
    }
    if (meaning->is_alias && meaning->constant_count == 0) {
        warn_of_hiding(parser, name, "an alias", "a constant", meaning->alias);
    }
    meaning->value = value.count ? parser->pool.items[value.first + value.count - 1] : (Term){0};
    if (meaning->constant_count < LISTED_DEFINITIONS) {
        meaning->constants[meaning->constant_count] = octo_statement_span(parser);
    }
    for (size_t i = 0; i < value.count; i++) {
        const Term *term = &parser->pool.items[value.first + i];
        meaning->starts_from_itself |= is_variable && term->op == OP_NAME && term->name == name;
    }
    // Definitions of which only one can run count as one.
    meaning->constant_count += meaning->constant_count == 0 ||
                               !(may_clash || octo_is_in_other_arm(parser, meaning->last_constant));
    meaning->last_constant = parser->program->statements.count;
    meaning->is_fixed = !is_variable;
    octo_add_operand(parser, value, FIELD_BYTE, false);
    octo_add_statement(parser, (Statement){.kind = STATEMENT_ASSIGN,
                                           .variant = meaning->is_hidden ? ASSIGN_HIDDEN
                                                      : is_variable      ? ASSIGN_VARIABLE
                                                                         : ASSIGN_ONCE,
                                           .name = constant_name(parser, name)});
    return true;
}

bool octo_alias(OctoParser *parser, Name *name, OctoOperand value) {
    Meaning *meaning = octo_meaning(parser, name);
    if (meaning->is_label) {
        return refuse_clash(parser, name, "a label", meaning->label);
    }
    if (is_constant(meaning) && !meaning->is_alias) {
        warn_of_hiding(parser, name, "an alias", "a constant", meaning->constants[0]);
    }
    meaning->alias = meaning->is_alias ? meaning->alias : octo_statement_span(parser);
    meaning->is_alias = true;
    meaning->alias_register =
        (int8_t)(value.is_register && value.count == 0 && parser->blocks.count == 0 ? value.number
                                                                                    : -1);
    octo_add_operand(parser, value, FIELD_X, false);
    octo_add_statement(parser, (Statement){.kind = STATEMENT_ASSIGN,
                                           .variant = ASSIGN_ALIAS,
                                           .name = alias_name(parser, name)});
    return true;
}

void octo_bind_unpack_aliases(OctoParser *parser) {
    static const char *const names[] = {"unpack-hi", "unpack-lo"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Name *name = names_intern(&parser->program->names, text_of(names[i]));
        if (name->meaning->alias_register >= 0) {
            octo_add_hidden_assignment(
                parser, alias_name(parser, name),
                (Term){.op = OP_NUMBER, .number = name->meaning->alias_register});
        }
    }
}

// ---- Names with no definition above

typedef void NameVisitor(OctoParser *parser, Statement *statement, Term *term);

static inline void visit_names(OctoParser *parser, size_t first, uint8_t flags,
                               NameVisitor *visit) {
    Program *program = parser->program;
    for (size_t i = first; i < program->statements.count; i++) {
        Statement *statement = &program->statements.items[i];
        Term *term = (Term *)statement->terms;
        for (size_t left = term ? statement->count : 0; left > 0;
             left -= term++->flags & TERM_LAST) {
            if (term->op == OP_NAME && (term->flags & flags) == flags) {
                visit(parser, statement, term);
            }
        }
    }
}

static void resolve_in_trip(OctoParser *parser, Statement *statement, Term *term) {
    const Meaning *meaning = term->name->meaning;
    (void)statement;
    if (meaning && meaning->trip_depth == parser->loop_depth) {
        term->name = meaning->is_label ? term->name : constant_name(parser, term->name);
        term->flags &= (uint8_t)~TERM_FORWARD;
    }
}

void octo_end_trip_names(OctoParser *parser, const AtBlock *loop) {
    if (parser->trip_names.count > loop->trip_names) {
        visit_names(parser, loop->first + 1, TERM_FORWARD, resolve_in_trip);
    }
    while (parser->trip_names.count > loop->trip_names) {
        const TripName *name = &parser->trip_names.items[--parser->trip_names.count];
        Meaning *meaning = name->before.name->meaning;
        meaning->trip_depth = name->before.trip_depth;
        if (name->is_label) {
            meaning->is_label = name->before.is_label;
            meaning->label = name->before.label;
        } else {
            meaning->is_fixed = name->before.is_fixed;
            meaning->constant_count = name->before.constant_count;
        }
    }
}

static void refuse(Term *term, const Fault *fault) {
    term->op = OP_FAULT;
    term->fault = fault;
}

static void refuse_ambiguous(Program *program, Term *term, const Meaning *meaning) {
    Fault *fault = program_fault(
        program, CODE_AMBIGUOUS, term->span,
        "'%s' has no definition above and %u below, so it is not clear which is meant",
        term->name->text.chars, meaning->constant_count);
    fault->note = "one is here";
    fault->note_spans = meaning->constants;
    // A macro that is called again repeats one definition.
    for (fault->note_span_count = 1;
         fault->note_span_count < LISTED_DEFINITIONS &&
         fault->note_span_count < meaning->constant_count &&
         meaning->constants[fault->note_span_count].start != meaning->constants[0].start;) {
        fault->note_span_count++;
    }
    refuse(term, fault);
}

// Whether Octo itself patches this operand when it reaches the label.
static bool octo_would_patch(const Statement *statement, const Term *term) {
    return statement->kind == STATEMENT_FIELDS && (term->flags & TERM_LAST) &&
           !(term->flags & TERM_MASKED) && term->field >= FIELD_ADDRESS &&
           term->field != FIELD_UNPACK_NYBBLE;
}

// A fraction outside braces is a name to Octo, and a number to c-octo.
static void take_as_number(OctoParser *parser, Statement *statement, Term *term, double number) {
    (void)octo_notice(parser, parser->program->options->strict ? SEVERITY_ERROR : SEVERITY_WARNING,
                      CODE_STRICT, term->span,
                      "Octo takes a number written like this only between braces");
    term->op = OP_NUMBER;
    term->number = number;
    if (statement->kind == STATEMENT_FIELDS && statement->span.length == term->span.length) {
        statement->variant = FIELDS_BYTE;
        statement->word = 0;
        term->field = FIELD_BYTE;
    }
}

// A generator's labels are made only when the program runs. A :calc that starts from its own name
// can only be moving one of those, as it may move a written label.
static bool is_generated_label(const OctoParser *parser, const Meaning *meaning) {
    return parser->generates_labels && meaning && meaning->starts_from_itself;
}

static void resolve(OctoParser *parser, Statement *statement, Term *term) {
    Program *program = parser->program;
    Name *name = term->name;
    const Meaning *meaning = name->meaning;
    bool is_label = meaning && meaning->is_label;
    double number = 0;
    if (program->options->strict && octo_is_defined(name) &&
        !(is_label && octo_would_patch(statement, term))) {
        refuse(term, program_fault(program, CODE_STRICT, term->span,
                                   "Octo cannot use a name defined further down here [--strict]"));
    } else if (is_label || is_generated_label(parser, meaning)) {
        return;
    } else if (meaning && meaning->is_repeated) {
        Fault *fault = program_fault(program, CODE_AMBIGUOUS, term->span,
                                     "'%s' has no definition above, and changes in a loop below",
                                     name->text.chars);
        program_note_fault(program, fault, meaning->constants[0], "it is defined here");
        refuse(term, fault);
    } else if (meaning && meaning->constant_count == 1) {
        term->name = constant_name(parser, name);
    } else if (meaning && meaning->constant_count > 1) {
        refuse_ambiguous(program, term, meaning);
    } else if (meaning && meaning->is_alias) {
        refuse(term,
               octo_explain_late_alias(
                   parser, program_fault(program, CODE_MISPLACED, term->span, "%s", ""), meaning));
    } else if (strchr(name->text.chars, '.') && octo_real(name->text, &number)) {
        take_as_number(parser, statement, term, number);
    } else if ((term->flags & TERM_QUOTED) && statement->kind == STATEMENT_ASSIGN &&
               !program->options->strict) {
        program_add_string(program, name->text, term->span);
        uint8_t last = term->flags & TERM_LAST;
        *term = program->terms.items[--program->terms.count];
        term->flags |= last;
    }
}

static Name *shared_name(Name *name) {
    return shares_name(name->meaning) ? name->meaning->name : name;
}

static void use_shared_name(OctoParser *parser, Statement *statement, Term *term) {
    (void)parser;
    (void)statement;
    term->name = shared_name(term->name);
}

void octo_resolve_forward_names(OctoParser *parser) {
    visit_names(parser, 0, TERM_FORWARD, resolve);
    if (!parser->shares_names) {
        return;
    }
    visit_names(parser, 0, 0, use_shared_name);
    for (size_t i = 0; i < parser->program->statements.count; i++) {
        Statement *statement = &parser->program->statements.items[i];
        if (statement->kind == STATEMENT_ASSIGN) {
            statement->name = shared_name(statement->name);
        }
    }
}
