// The open section's image is always engine->image. Opening one exchanges the two images, so while
// it is open its own record holds the enclosing image; closing it exchanges them back.
#include "asm/engine/sections.h"

#include "asm/engine/cascade.h"
#include "asm/engine/choices.h"
#include "asm/engine/image.h"
#include "asm/engine/pending.h"
#include "asm/engine/pools.h"
#include "asm/engine/readings.h"
#include "asm/engine/report.h"
#include "asm/engine/scopes.h"
#include "base/suggest.h"

enum { STEPS_PER_SECTION = 16 };

static Name *hidden_name(Engine *engine, const char *call, const Name *section) {
    const char *text = arena_format(&engine->records, "@%s(\"%s\")", call, section->text.chars);
    return names_private(&engine->program.names, text_of(text));
}

// Makes the record if there is none, since a section may be named above its definition.
static SectionState *section_named(Engine *engine, Operand operand) {
    Text text;
    if (!operand_text(engine, &operand, &text)) {
        return NULL;
    }
    if (text.length == 0) {
        (void)report_error(engine, CODE_ARGUMENTS, operand.root->span, "a section needs a name");
        return NULL;
    }
    Name *name = names_intern(&engine->program.names, text);
    uint64_t hash = hash_mix(0, (uintptr_t)name);
    size_t cursor = 0;
    SectionState *section = NULL;
    while ((section = hash_table_next(&engine->section_index, hash, &cursor))) {
        if (section->name == name) {
            return section;
        }
    }
    if (engine->sections.count >= LIMIT_SECTIONS) {
        report_fatal(engine, CODE_LIMIT, operand.root->span,
                     "the program passes the limit of %d sections", LIMIT_SECTIONS);
        return NULL;
    }
    section = ARENA_NEW(&engine->records, SectionState);
    section->name = name;
    section->origin = hidden_name(engine, "origin", name);
    section->size = hidden_name(engine, "size", name);
    section->limit = hidden_name(engine, "limit", name);
    section->image.section = section;
    hash_table_add(&engine->section_index, hash, section);
    ARRAY_PUSH(engine->sections, section);
    return section;
}

// ---- Opening and closing

static void bind_origin(Engine *engine, SectionState *section, const Term *cursor) {
    uint32_t pending = 0;
    int64_t origin = 0;
    Operand operand = pending_evaluate(engine, section->origin, &cursor, &pending);
    pools_name_latest(engine, section->name);
    bool known = operand_integer(engine, &operand, 0, MEMORY_SIZE - 1, "the origin", &origin);
    known = choose_number(engine, &operand, (ChoiceRange){CHOICE_ADDRESS, 0, MEMORY_SIZE - 1, 0},
                          known, &origin);
    Value value = known ? value_of_number((double)origin) : UNKNOWN_VALUE;
    value.is_reserved = known && operand.value.is_reserved;
    Binding *binding = bind_hidden(engine, section->origin, value);
    // As an assignment, a chain of sections that each end at the next takes one pass to resolve.
    if (binding && pending && value_identical(value, operand.value) &&
        !engine->pass.rules.is_trial) {
        binding->pending = pending;
        engine->pass.pendings.items[pending - 1].binding = binding;
    }
}

static void take_options(Engine *engine, SectionState *section, const Statement *statement) {
    if (section->options) {
        Diagnostic *error =
            report_error(engine, CODE_REDEFINED, statement->span,
                         "the section '%s' has been given its options already; to add to it, "
                         "write only its name",
                         section->name->text.chars);
        report_note(engine, error, section->options->span,
                    section->options == statement ? "this gave them the first time that it ran"
                                                  : "they were given here");
        return;
    }
    section->options = statement;
    const Term *cursor = statement_option(statement, "org");
    if (cursor) {
        bind_origin(engine, section, cursor);
    }
    cursor = statement_option(statement, "limit");
    if (!cursor) {
        return;
    }
    int64_t limit = 0;
    Operand operand = evaluate(engine, &cursor);
    if (operand_integer(engine, &operand, 0, MEMORY_SIZE, "the limit", &limit)) {
        (void)bind_hidden(engine, section->limit, value_of_number((double)limit));
    }
}

static void exchange_images(Engine *engine, SectionState *section) {
    image_end_run(engine);
    Image other = section->image;
    section->image = engine->image;
    engine->image = other;
    section->is_open = !section->is_open;
    engine->steps += STEPS_PER_SECTION;
}

// A value that pending.c has just worked out has not been checked yet.
static uint32_t address_or(Value value, uint32_t fallback) {
    bool fits = value.kind == VALUE_NUMBER && value.number >= 0 && value.number <= MEMORY_SIZE;
    return fits ? (uint32_t)value.number : fallback;
}

static void start_image(Engine *engine, SectionState *section) {
    engine->inexact = false;
    Value origin = read_hidden(engine, section->origin);
    image_begin_pass(engine, address_or(origin, 0));
    engine->image.own_reservation = origin.is_reserved ? engine->image.origin : NO_RESERVATION;
    cascade_reset_address(engine);
    if (origin.kind == VALUE_UNKNOWN) {
        cascade_mark_address(engine, ADDRESS_UNKNOWN);
    }
    engine->image.limit = address_or(read_hidden(engine, section->limit), NO_LIMIT);
}

void run_section(Engine *engine, const Statement *statement) {
    Pass *pass = &engine->pass;
    const Term *cursor = statement->terms;
    SectionState *section = section_named(engine, evaluate(engine, &cursor));
    OpenSection open = {
        .statement = statement, .expansion = current_expansion(engine), .outer_drift = pass->drift};
    pass->demanded_unknown = true;
    if (section && section->is_open) {
        Diagnostic *error = report_error(engine, CODE_MISPLACED, statement->span,
                                         "the section '%s' cannot be opened inside itself",
                                         section->name->text.chars);
        report_note(engine, error, section->latest.statement->span, "it is still open from here");
    } else if (section) {
        bool is_first = section->stamp != pass->stamp;
        open.section = section;
        section->latest = open;
        if (is_first) {
            ARRAY_PUSH(pass->sections, section);
            section->stamp = pass->stamp;
            section->number = (uint32_t)pass->sections.count;
            section->first = open;
            section->options = NULL;
            section->held = NULL;
        }
        if (statement->count > 1) {
            take_options(engine, section, statement);
        }
        exchange_images(engine, section);
        if (is_first) {
            start_image(engine, section);
        }
        image_new_segment(engine);
    }
    if (!open.section) {
        cascade_mark_address(engine, ADDRESS_UNKNOWN);
    }
    ARRAY_PUSH(pass->open_sections, open);
}

static void close_section(Engine *engine) {
    OpenSection open = engine->pass.open_sections.items[--engine->pass.open_sections.count];
    if (open.section) {
        exchange_images(engine, open.section);
        engine->pass.drift = open.outer_drift;
    }
}

void run_section_end(Engine *engine, const Statement *statement) {
    if (engine->pass.open_sections.count > 0) {
        close_section(engine);
    } else {
        (void)report_error(engine, CODE_UNBALANCED, statement->span,
                           "this @end has no @section, @for or @if");
    }
}

static void check_limit(Engine *engine, const SectionState *section) {
    const Image *image = &section->image;
    if (image->reach <= image->limit || image->exactness != ADDRESS_EXACT) {
        engine->pass.withheld_error |= image->reach > image->limit;
        return;
    }
    // With no byte past the limit, the address itself was moved there.
    bool has_culprit = image->past_limit.statement != NULL;
    const Statement *statement =
        has_culprit ? image->past_limit.statement : section->first.statement;
    uint32_t excess = image->reach - image->limit;
    Diagnostic *error = report_error_in(
        engine, CODE_GUARD, statement,
        has_culprit ? image->past_limit.expansion : section->first.expansion, statement->span,
        "the section '%s' passes its limit of %s by %u byte%s", section->name->text.chars,
        show_address(engine, image->limit), excess, plural_s(excess));
    if (section->options && section->options != statement) {
        report_note(engine, error, section->options->span, "the limit is set here");
    }
}

void sections_end_pass(Engine *engine) {
    Pass *pass = &engine->pass;
    while (pass->open_sections.count > 0) {
        OpenSection open = ARRAY_LAST(pass->open_sections);
        (void)report_error_in(engine, CODE_UNBALANCED, open.statement, open.expansion,
                              open.statement->span, "this @section has no @end");
        close_section(engine);
    }
    for (size_t i = 0; i < pass->sections.count && !engine->halted; i++) {
        SectionState *section = pass->sections.items[i];
        OpenSection first = section->first;
        if (!section->options || !statement_option(section->options, "org")) {
            (void)report_error_in(engine, CODE_ARGUMENTS, first.statement, first.expansion,
                                  first.statement->span,
                                  "the section '%s' needs an address to run at: give it org=",
                                  section->name->text.chars);
        }
        check_limit(engine, section);
        image_end_pass(engine, &section->image);
        engine->statement = first.statement;
        engine->inexact = section->image.exactness != ADDRESS_EXACT;
        (void)bind_hidden(engine, section->size,
                          value_of_number(section->image.reach - section->image.origin));
    }
    engine->statement = NULL;
}

// ---- Asking about a section

static void report_no_section(Engine *engine, const SectionState *missing, Span span) {
    Diagnostic *error = report_error(engine, CODE_UNDEFINED, span, "there is no section '%s'",
                                     missing->name->text.chars);
    Suggestion suggestion = suggestion_for(missing->name->text);
    for (size_t i = 0; error && i < engine->sections.count; i++) {
        const SectionState *section = engine->sections.items[i];
        if (section->stamp != 0 && section->stamp + 1 >= engine->pass.stamp) {
            suggestion_consider(&suggestion, section->name->text);
        }
    }
    if (suggestion.best.chars) {
        report_note(engine, error, NO_SPAN, "did you mean '%s'?", suggestion.best.chars);
    }
}

static SectionState *section_in_call(Engine *engine, const Term *term, const Value *arguments) {
    Term argument = {.span = term->call->spans[0]};
    SectionState *section =
        section_named(engine, (Operand){.value = arguments[0], .root = &argument});
    if (!section) {
        engine->evaluation.impure = true;
    } else if (!binding_anywhere(engine, section->size) && section->stamp != engine->pass.stamp &&
               engine->pass.rules.looks_down) {
        report_no_section(engine, section, argument.span);
    }
    return section;
}

Value section_origin(Engine *engine, const Term *term, const Value *arguments) {
    SectionState *section = section_in_call(engine, term, arguments);
    return section ? read_hidden(engine, section->origin) : UNKNOWN_VALUE;
}

Value section_size(Engine *engine, const Term *term, const Value *arguments) {
    SectionState *section = section_in_call(engine, term, arguments);
    return section ? read_hidden(engine, section->size) : UNKNOWN_VALUE;
}

Value section_bytes(Engine *engine, const Term *term, const Value *arguments) {
    SectionState *section = section_in_call(engine, term, arguments);
    return section ? reading_of_section(engine, term, section) : UNKNOWN_VALUE;
}

static SectionState *section_of(const Engine *engine, Value label) {
    return label.kind == VALUE_NUMBER && label.home ? engine->homes.items[label.home - 1].section
                                                    : NULL;
}

void sections_check_jump(Engine *engine, Operand target) {
    SectionState *section = section_of(engine, target.value);
    if (!section || section == engine->image.section) {
        return;
    }
    uint32_t origin = address_or(read_hidden(engine, section->origin), 0);
    uint32_t size = address_or(read_hidden(engine, section->size), 0);
    if (engine->image.address - origin < size && !cascade_hides_address_error(engine)) {
        (void)report_warning(engine, CODE_SECTION, target.root->span,
                             "this is in the section '%s', which also covers this instruction at "
                             "%s; the two cannot be in memory together",
                             section->name->text.chars,
                             show_address(engine, engine->image.address));
    }
}

uint32_t section_number_of(const Engine *engine, Value label) {
    const SectionState *section = section_of(engine, label);
    return section ? section->number : 0;
}

// ---- Results

static bool is_blank(Bytes bytes) {
    for (size_t i = 0; i < bytes.length; i++) {
        if (bytes.data[i] != 0) {
            return false;
        }
    }
    return true;
}

void sections_conclude(Engine *engine) {
    Assembly *assembly = engine->assembly;
    for (size_t i = 0; i < engine->pass.sections.count; i++) {
        const SectionState *section = engine->pass.sections.items[i];
        const Image *image = &section->image;
        size_t length = (image->reach < MEMORY_SIZE ? image->reach : MEMORY_SIZE) - image->origin;
        uint8_t *bytes = arena_alloc(&engine->pass.arena, length);
        image_read(engine, image, image->origin, image->origin + (uint32_t)length, bytes);
        Section result = {
            .name = section->name->text.chars,
            .origin = image->origin,
            .size = image->reach - image->origin,
            .limit = image->limit == NO_LIMIT ? MEMORY_SIZE : image->limit,
            .has_limit = image->limit != NO_LIMIT,
            .bytes = {bytes, length},
            .guards = image->guards.items,
            .guard_count = image->guards.count,
            .span = (section->options ? section->options : section->first.statement)->span};
        ARRAY_PUSH(assembly->sections, result);
        if (section->taken != engine->pass.stamp && assembly->diagnostics.errors == 0 &&
            !is_blank(result.bytes)) {
            Diagnostic *warning =
                report_warning(engine, CODE_SECTION, result.span,
                               "the bytes of the section '%s' reach no output", result.name);
            report_note(engine, warning, NO_SPAN, "@bytes(\"%s\") gives them, to store or to save",
                        result.name);
        }
    }
}

void sections_free(Engine *engine) {
    for (size_t i = 0; i < engine->sections.count; i++) {
        image_free(&engine->sections.items[i]->image);
    }
    ARRAY_FREE(engine->sections);
    hash_table_free(&engine->section_index);
    ARRAY_FREE(engine->homes);
}
