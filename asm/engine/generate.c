#include "asm/engine/generate.h"

#include "asm/engine/borrow.h"
#include "asm/engine/evaluate.h"
#include "asm/engine/memo.h"
#include "asm/engine/padding.h"
#include "asm/engine/postponed.h"
#include "asm/engine/program_calls.h"
#include "asm/engine/report.h"
#include "asm/engine/strings.h"
#include "asm/engine/units.h"
#include "asm/ir/at_statements.h"
#include "asm/ir/calls.h"
#include "base/number.h"
#include "base/suggest.h"
#include "macros/generators/generator.h"

// Generators do their work in bulk, so it weighs less toward the step limit than a statement's.
enum { STEPS_PER_RUN = 32, ITEMS_PER_STEP = 16 };

// What a generator had to say, which is said again whenever its result is used.
typedef struct Remarks {
    const Problem *error; // NULL unless it failed
    int blamed_argument;
    Span blamed_place;
    const char *warning;
} Remarks;

typedef struct Reader {
    Engine *engine;
    const char *source;
    SearchOrder order;
    const char *warning;
    ARRAY(LoadedFile) files;
} Reader;

static bool read_for_generator(void *context, const char *path, const char *beside,
                               GeneratorFile *file, Problem *problem) {
    Reader *reader = context;
    LoadedFile loaded;
    if (!loader_find(&reader->engine->program.loader, path, beside ? beside : reader->source,
                     reader->order, &loaded, problem)) {
        return false;
    }
    reader->warning = loaded.warning ? loaded.warning : reader->warning;
    ARRAY_PUSH(reader->files, loaded);
    borrow_note_read(reader->engine, (GeneratorRead){path, beside ? beside : reader->source,
                                                     reader->order, loaded});
    *file = (GeneratorFile){loaded.path, loaded.contents};
    return true;
}

static Span blamed_place(Reader *reader, const GeneratorCall *call) {
    for (size_t i = 0; call->blamed_path && i < reader->files.count; i++) {
        Problem ignored;
        const LoadedFile *file = &reader->files.items[i];
        if (strcmp(file->path, call->blamed_path) == 0) {
            const SourceFile *source =
                loader_add_source(&reader->engine->program.loader, file, NO_SPAN, &ignored);
            bool inside = source && call->blamed_offset <= source->text.length;
            return inside ? (Span){source->base + (uint32_t)call->blamed_offset, 1} : NO_SPAN;
        }
    }
    return NO_SPAN;
}

// NULL if the call has been put off.
static Memo *run(Engine *engine, MemoKey memo_key, const Term *term) {
    const Call *site = term->call;
    GeneratorArgument *arguments = memory_zeroed(site->count, sizeof *arguments);
    for (size_t i = 0; i < site->count; i++) {
        const Name *key = site->keys[i];
        Value value = memo_key.arguments[i];
        arguments[i] = (GeneratorArgument){key ? key->text.chars : NULL, value};
        bool is_read = value.kind == VALUE_DATA && site->habit != CALL_SHARES;
        engine->steps += is_read ? value.data->count / ITEMS_PER_STEP / 16 : 0;
    }
    Reader reader = {.engine = engine,
                     .source = source_path_holding(&engine->assembly->sources, term->span),
                     .order =
                         site->from_directive ? SEARCH_WORKING_FOLDER_FIRST : SEARCH_BESIDE_FIRST};
    GeneratorCall call = {.arguments = arguments,
                          .argument_count = site->count,
                          .arena = &engine->values,
                          .shared = &engine->generators,
                          .read = read_for_generator,
                          .context = &reader,
                          .blamed_argument = -1};
    if (postpone_call(engine, site->generator, &call)) {
        free(arguments);
        return NULL;
    }
    Memo *memo = memo_add(engine, memo_key);
    Remarks remarks = {0};
    size_t used_before = engine->values.reserved - engine->values.room;
    if (!cache_run(engine->cache, site->generator, &call, &memo->result)) {
        memo->result = UNKNOWN_VALUE;
        remarks.error = arena_copy(&engine->values, &call.problem, sizeof call.problem);
        remarks.blamed_argument = call.blamed_argument;
        remarks.blamed_place = blamed_place(&reader, &call);
    }
    remarks.warning = call.warning ? call.warning : reader.warning;
    if (remarks.error || remarks.warning) {
        memo->details = arena_copy(&engine->values, &remarks, sizeof remarks);
    }
    size_t made = (engine->values.reserved - engine->values.room - used_before) / sizeof(double);
    engine->steps += STEPS_PER_RUN + made / ITEMS_PER_STEP;
    ARRAY_FREE(reader.files);
    free(arguments);
    return memo;
}

static void report_remarks(Engine *engine, const Term *term, const Remarks *remarks) {
    if (remarks->warning) {
        (void)report_warning(engine, CODE_GENERATOR, term->span, "%s", remarks->warning);
    }
    if (remarks->error && engine->generators.work > LIMIT_GENERATOR_WORK) {
        report_fatal(engine, CODE_LIMIT, term->span, "%s", remarks->error->text);
    } else if (remarks->error) {
        bool at_argument =
            remarks->blamed_argument >= 0 && (size_t)remarks->blamed_argument < term->count;
        Span span = at_argument ? term->call->spans[remarks->blamed_argument] : term->span;
        Diagnostic *error = report_error(engine, CODE_GENERATOR, span, "%s", remarks->error->text);
        report_correction(engine, error, &remarks->error->correction);
        const Name *key = at_argument ? term->call->keys[remarks->blamed_argument] : NULL;
        if (key && !strstr(term->call->generator->signature, key->text.chars) &&
            (key->binding || key->meaning || engine->evaluation.open_bodies > 0)) {
            report_note(engine, error, NO_SPAN, "%s", calls_explain_equals(&engine->program));
        }
        if (remarks->blamed_place.start != 0) {
            report_note(engine, error, remarks->blamed_place, "the fault is here");
        }
    }
}

// The function with the nearest name, or NULL.
static const Binding *nearest_function(const Engine *engine, const Name *name) {
    Suggestion suggestion = suggestion_for(name->text);
    const Binding *nearest = NULL;
    for (size_t i = 0; i < engine->symbols.bindings.count; i++) {
        const Binding *binding = engine->symbols.bindings.items[i];
        if (binding->kind == BINDING_FUNCTION) {
            if (binding->name == name) {
                return binding;
            }
            suggestion_consider(&suggestion, binding->name->text);
            nearest = suggestion.best.chars == binding->name->text.chars ? binding : nearest;
        }
    }
    return nearest;
}

static void report_unknown_call(Engine *engine, const Term *term) {
    const char *name = term->call->name;
    // It may be a function defined further down.
    engine->evaluation.guessed = engine->evaluation.impure = true;
    if (!engine->pass.rules.looks_down) {
        engine->pass.unsettled = true;
        return;
    }
    Diagnostic *error = report_error(engine, CODE_UNDEFINED, term->span,
                                     "there is no generator or function '@%s'", name);
    if (!error) {
        return;
    }
    const Binding *function = nearest_function(engine, term->call->function);
    const char *nearest =
        function ? function->name->text.chars + 1 : generator_suggest(text_of(name));
    if (function && function->name == term->call->function) {
        report_note(engine, error, function->statement->span,
                    "'@%s' is defined here, where the call cannot see it", name);
    } else if (at_statement_find(text_of(name))) {
        report_note(engine, error, NO_SPAN, "@%s is a statement, which has no value", name);
    } else if (nearest) {
        report_note(engine, error, NO_SPAN, "did you mean '@%s'?", nearest);
        report_fix(engine, error, (Fix){{term->span.start + 1, (uint32_t)strlen(name)}, nearest});
    } else {
        report_note(engine, error, NO_SPAN, "'adder gen' lists the generators");
    }
}

// A function calls @at and @len for each number of its data, and a memo would cost more than the
// answer. This gives only what cannot fail; unknown leaves the call to its generator.
static Value quick_answer(const Call *call, const Value *arguments) {
    if (call->habit < CALL_AT || call->has_keys || call->count == 0) {
        return UNKNOWN_VALUE;
    }
    Value values = arguments[0];
    const Data *data = values.kind == VALUE_DATA ? values.data : NULL;
    if (!data && (values.kind != VALUE_STRING || values.is_unicode)) {
        return UNKNOWN_VALUE;
    }
    int64_t count = data ? (int64_t)data->count : values.length;
    if (call->habit == CALL_LEN) {
        return call->count == 1 ? value_of_number((double)count) : UNKNOWN_VALUE;
    }
    bool by_row = call->count == 3 && data && data->shape == DATA_GRID;
    int64_t width = by_row ? (int64_t)data->width : count;
    int64_t x = 0;
    int64_t y = 0;
    if ((call->count != 2 && !by_row) || arguments[1].kind != VALUE_NUMBER ||
        !number_in_range(arguments[1].number, 0, width - 1, &x) ||
        (by_row && (arguments[2].kind != VALUE_NUMBER ||
                    !number_in_range(arguments[2].number, 0, (int64_t)data->height - 1, &y)))) {
        return UNKNOWN_VALUE;
    }
    return value_of_number(data ? data->items[y * width + x] : (uint8_t)values.chars[x]);
}

Value generate(Engine *engine, const Term *term, const Value *arguments) {
    const Call *call = term->call;
    if (!call->generator) {
        report_unknown_call(engine, term);
        return UNKNOWN_VALUE;
    }
    if (engine->options->strict && !call->from_directive) {
        report_unportable(engine, term->span, "has no @ calls");
    }
    Value answer = quick_answer(call, arguments);
    if (answer.kind != VALUE_UNKNOWN) {
        return answer;
    }
    if (call->misuse) {
        report_fault(engine, call->misuse);
        return UNKNOWN_VALUE;
    }
    if (!values_have_room(engine, term->span) || !take_steps(engine, 4)) {
        return UNKNOWN_VALUE;
    }
    if (!call->generator->run) {
        return program_call(engine, term, arguments);
    }
    if (!values_are_known(arguments, term->count)) {
        return UNKNOWN_VALUE;
    }
    MemoKey key = {call->generator, call->folder, call->keys, arguments, term->count};
    Memo *memo = memo_find_or_borrow(engine, key);
    if (!memo && !(memo = run(engine, key, term))) {
        return UNKNOWN_VALUE;
    }
    if (memo->details) {
        report_remarks(engine, term, memo->details);
    }
    bool pads = engine->pass.rules.pads_packed_data && generator_packs(call->generator);
    return pads ? pad_packed(engine, term, memo->result) : memo->result;
}
