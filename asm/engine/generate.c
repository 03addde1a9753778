#include "asm/engine/generate.h"

#include "asm/engine/evaluate.h"
#include "asm/engine/memo.h"
#include "asm/engine/padding.h"
#include "asm/engine/program_calls.h"
#include "asm/engine/report.h"
#include "asm/engine/strings.h"
#include "asm/engine/units.h"
#include "base/path.h"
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

static void run(Engine *engine, Memo *memo, const Call *site, const char *source) {
    GeneratorArgument *arguments = memory_zeroed(site->count, sizeof *arguments);
    for (size_t i = 0; i < site->count; i++) {
        const Name *key = site->keys[i];
        Value value = memo->key.arguments[i];
        arguments[i] = (GeneratorArgument){key ? key->text.chars : NULL, value};
        engine->steps += value.kind == VALUE_DATA ? value.data->count / ITEMS_PER_STEP / 16 : 0;
    }
    Reader reader = {.engine = engine,
                     .source = source,
                     .order =
                         site->from_directive ? SEARCH_WORKING_FOLDER_FIRST : SEARCH_BESIDE_FIRST};
    GeneratorCall call = {.arguments = arguments,
                          .argument_count = site->count,
                          .arena = &engine->values,
                          .shared = &engine->generators,
                          .read = read_for_generator,
                          .context = &reader,
                          .blamed_argument = -1};
    Remarks remarks = {0};
    if (!generator_run(site->generator, &call, &memo->result)) {
        memo->result = UNKNOWN_VALUE;
        remarks.error = arena_copy(&engine->values, &call.problem, sizeof call.problem);
        remarks.blamed_argument = call.blamed_argument;
        remarks.blamed_place = blamed_place(&reader, &call);
    }
    remarks.warning = call.warning ? call.warning : reader.warning;
    if (remarks.error || remarks.warning) {
        memo->details = arena_copy(&engine->values, &remarks, sizeof remarks);
    }
    engine->steps += STEPS_PER_RUN;
    engine->steps +=
        memo->result.kind == VALUE_DATA ? memo->result.data->count / ITEMS_PER_STEP : 0;
    ARRAY_FREE(reader.files);
    free(arguments);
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
        if (remarks->blamed_place.start != 0) {
            report_note(engine, error, remarks->blamed_place, "the fault is here");
        }
    }
}

static void report_unknown_generator(Engine *engine, const Term *term) {
    const char *nearest = generator_suggest(text_of(term->call->name));
    Diagnostic *error = report_error(engine, CODE_UNDEFINED, term->span,
                                     "there is no generator '@%s'", term->call->name);
    if (nearest) {
        report_note(engine, error, NO_SPAN, "did you mean '@%s'?", nearest);
        Span name = {term->span.start + 1, (uint32_t)strlen(term->call->name)};
        report_fix(engine, error, (Fix){name, nearest});
    } else {
        report_note(engine, error, NO_SPAN, "'adder gen' lists them");
    }
}

Value generate(Engine *engine, const Term *term, const Value *arguments) {
    const Call *call = term->call;
    if (!call->generator) {
        report_unknown_generator(engine, term);
        return UNKNOWN_VALUE;
    }
    if (!call->from_directive) {
        report_unportable(engine, term->span, "has no @ calls");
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
    // Paths start from the folder of the call.
    const char *source = path_holding(engine, term->span);
    MemoKey key = {call->generator, path_folder(source), call->keys, arguments, term->count};
    Memo *memo = memo_find(engine, key);
    if (!memo) {
        memo = memo_add(engine, key);
        run(engine, memo, call, source);
    }
    if (memo->details) {
        report_remarks(engine, term, memo->details);
    }
    bool pads = engine->pass.rules.pads_packed_data && generator_packs(call->generator);
    return pads ? pad_packed(engine, term, memo->result) : memo->result;
}
