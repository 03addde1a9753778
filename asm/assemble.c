#include "asm/assemble.h"

#include "asm/engine/evaluate.h"
#include "asm/engine/functions.h"
#include "asm/engine/image.h"
#include "asm/engine/indexing.h"
#include "asm/engine/layout.h"
#include "asm/engine/missing.h"
#include "asm/engine/results.h"
#include "asm/engine/scopes.h"
#include "asm/engine/sections.h"
#include "asm/engine/units.h"
#include "asm/index/index.h"
#include "asm/syntax.h"
#include "base/number.h"

static void predefine(Engine *engine, const char *name, BindingKind kind, Value value) {
    Name *interned = names_intern(&engine->program.names, text_of(name));
    Binding *binding = binding_in(engine, &engine->symbols.top, interned);
    binding->kind = (uint8_t)kind;
    binding->value = value;
    binding->pass = EVERY_PASS;
}

static void predefine_names(Engine *engine) {
    predefine(engine, "PI", BINDING_BUILT_IN, value_of_number(NUMBER_PI));
    predefine(engine, "TRUE", BINDING_BUILT_IN, value_of_number(-1));
    predefine(engine, "FALSE", BINDING_BUILT_IN, value_of_number(0));
    predefine(engine, "P%", BINDING_ADDRESS, UNKNOWN_VALUE);
    predefine(engine, "CPU", BINDING_CPU, UNKNOWN_VALUE);
    for (size_t i = 0; i < engine->options->definition_count; i++) {
        Definition definition = engine->options->definitions[i];
        predefine(engine, definition.name, BINDING_CONSTANT, definition.value);
    }
}

Assembly *assemble(const AssemblyOptions *options) {
    Assembly *assembly = memory_zeroed(1, sizeof *assembly);
    Engine *engine = memory_zeroed(1, sizeof *engine);
    assembly->syntax = options->syntax;
    assembly->engine = engine;
    engine->assembly = assembly;
    engine->options = options;
    engine->cache = options->cache ? options->cache : &engine->own_cache;
    engine->dialect = syntax_dialect(options->syntax);
    assembly->instruction_set = engine->dialect->instruction_set;
    assembly->hex_prefix = engine->dialect->hex_prefix;
    program_init(&engine->program, options, engine->dialect->library_extension, &assembly->sources);
    image_init_main(&engine->image);
    ARRAY_RESERVE(engine->evaluation.stack, 1);

    engine->parser = engine->dialect->open(&engine->program);
    if (engine->dialect->parser_expands) {
        engine->main = engine->dialect->parse_program(engine->parser);
    }
    if (!engine->dialect->parser_predefines) {
        predefine_names(engine);
    }
    if (engine->dialect->has_verbose_listing) {
        engine->verbose_name = names_intern(&engine->program.names, text_of("VERBOSE"));
    }
    layout_program(engine);
    results_collect(engine);
    index_list_arms_not_taken(engine);
    return assembly;
}

static void describe_failure(const Diagnostics *diagnostics, Problem *problem) {
    problem_set(problem, "it has no value");
    for (size_t i = diagnostics->list.count; i-- > 0;) {
        const Diagnostic *error = diagnostics->list.items[i];
        if (error->severity == SEVERITY_ERROR) {
            const Diagnostic *note = error->next_note;
            bool helps = error->fix.replacement && note && note->explains;
            problem_set(problem, "%s%s%s", error->message, helps ? "; " : "",
                        helps ? note->message : "");
        }
    }
}

bool assembly_evaluate(Assembly *assembly, Text expression, Value *value, Problem *problem) {
    Engine *engine = assembly->engine;
    if (engine->halted) {
        return FAIL(problem, "the program was not assembled");
    }
    Diagnostics of_program = assembly->diagnostics;
    assembly->diagnostics = (Diagnostics){0};
    engine->pass.missing.count = 0;
    engine->steps = engine->next_check = 0;
    engine->statement = NULL;

    Unit unit = unit_of_text(engine, expression, NO_SPAN, PARSE_EXPRESSION);
    *value = UNKNOWN_VALUE;
    if (unit.count > 0) {
        const Term *cursor = unit.statements[0].terms;
        *value = evaluate(engine, &cursor).value;
    }
    missing_report(engine);
    bool known = value->kind != VALUE_UNKNOWN && assembly->diagnostics.errors == 0;
    if (!known) {
        describe_failure(&assembly->diagnostics, problem);
    }
    for (size_t i = 0; known && i < assembly->diagnostics.list.count; i++) {
        (void)diagnostics_copy(&of_program, assembly->diagnostics.list.items[i]);
    }
    diagnostics_free(&assembly->diagnostics);
    assembly->diagnostics = of_program;
    return known;
}

const Index *assembly_index(Assembly *assembly) {
    if (!assembly->index) {
        assembly->index = index_of_run(assembly->engine);
    }
    return assembly->index;
}

static void engine_free(Engine *engine) {
    sections_free(engine);
    engine->dialect->close(engine->parser);
    program_free(&engine->program);
    arena_free(&engine->records);
    arena_free(&engine->values);
    pass_free(&engine->pass);
    hash_table_free(&engine->units);
    ARRAY_FREE(engine->parsed);
    ARRAY_FREE(engine->generator_reads);
    facts_free(&engine->facts);
    hash_table_free(&engine->memos);
    cache_free(&engine->own_cache);
    hash_table_free(&engine->sites);
    scopes_free(&engine->symbols);
    image_free(&engine->image);
    diagnostics_free(&engine->portability);
    free(engine->reserved_by);
    evaluation_free(&engine->evaluation);
    ARRAY_FREE(engine->arguments);
    buffer_free(&engine->scratch);
    free(engine);
}

void assembly_free(Assembly *assembly) {
    if (!assembly) {
        return;
    }
    index_free(assembly->index);
    engine_free(assembly->engine);
    source_map_free(&assembly->sources);
    diagnostics_free(&assembly->diagnostics);
    buffer_free(&assembly->printed);
    buffer_free(&assembly->progress);
    ARRAY_FREE(assembly->saved);
    ARRAY_FREE(assembly->symbols);
    ARRAY_FREE(assembly->placements);
    ARRAY_FREE(assembly->guards);
    ARRAY_FREE(assembly->sections);
    ARRAY_FREE(assembly->pools);
    ARRAY_FREE(assembly->reservations);
    ARRAY_FREE(assembly->breakpoints);
    ARRAY_FREE(assembly->aliases);
    ARRAY_FREE(assembly->monitors);
    ARRAY_FREE(assembly->not_taken);
    free(assembly);
}
