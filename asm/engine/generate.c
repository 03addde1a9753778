#include "asm/engine/generate.h"

#include "asm/engine/evaluate.h"
#include "asm/engine/image.h"
#include "asm/engine/report.h"
#include "asm/engine/strings.h"
#include "asm/engine/units.h"
#include "base/number.h"
#include "base/path.h"
#include "macros/generators/generator.h"

// Generators do their work in bulk, so it weighs less toward the step limit than a statement's.
enum { STEPS_PER_RUN = 32, ITEMS_PER_STEP = 16 };

typedef struct Memo {
    const Generator *generator;
    Text folder; // where its paths start from
    const Call *call;
    const Value *arguments;
    size_t count;

    Value result; // unknown if the call failed
    const Problem *error;
    int blamed_argument;
    Span blamed_place;
    const char *warning;
} Memo;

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

static void run(Engine *engine, Memo *memo, const char *source) {
    GeneratorArgument *arguments = memory_zeroed(memo->count, sizeof *arguments);
    for (size_t i = 0; i < memo->count; i++) {
        const Name *key = memo->call->keys[i];
        Value value = memo->arguments[i];
        arguments[i] = (GeneratorArgument){key ? key->text.chars : NULL, value};
        engine->steps += value.kind == VALUE_DATA ? value.data->count / ITEMS_PER_STEP / 16 : 0;
    }
    Reader reader = {.engine = engine,
                     .source = source,
                     .order = memo->call->from_directive ? SEARCH_WORKING_FOLDER_FIRST
                                                         : SEARCH_BESIDE_FIRST};
    GeneratorCall call = {.arguments = arguments,
                          .argument_count = memo->count,
                          .arena = &engine->values,
                          .shared = &engine->generators,
                          .read = read_for_generator,
                          .context = &reader,
                          .blamed_argument = -1};
    if (!generator_run(memo->generator, &call, &memo->result)) {
        memo->result = UNKNOWN_VALUE;
        memo->error = arena_copy(&engine->values, &call.problem, sizeof call.problem);
        memo->blamed_argument = call.blamed_argument;
        memo->blamed_place = blamed_place(&reader, &call);
    }
    memo->warning = call.warning ? call.warning : reader.warning;
    engine->steps += STEPS_PER_RUN;
    engine->steps +=
        memo->result.kind == VALUE_DATA ? memo->result.data->count / ITEMS_PER_STEP : 0;
    ARRAY_FREE(reader.files);
    free(arguments);
}

static bool same_call(const Memo *a, const Memo *b) {
    if (a->generator != b->generator || a->count != b->count || !text_equal(a->folder, b->folder)) {
        return false;
    }
    for (size_t i = 0; i < a->count; i++) {
        if (a->call->keys[i] != b->call->keys[i] ||
            !value_identical(a->arguments[i], b->arguments[i])) {
            return false;
        }
    }
    return true;
}

// Gives the memo for this call; a fresh one has `*fresh` set, and no result yet.
static Memo *find_memo(Engine *engine, Memo wanted, bool *fresh) {
    uint64_t hash = (uintptr_t)wanted.generator;
    for (size_t i = 0; i < wanted.count; i++) {
        hash = value_hash(hash, wanted.arguments[i]);
        engine->steps += wanted.arguments[i].length / ITEMS_PER_STEP;
    }
    size_t cursor = 0;
    Memo *memo = NULL;
    do {
        memo = hash_table_next(&engine->memos, hash, &cursor);
    } while (memo && !same_call(memo, &wanted));
    *fresh = !memo;
    if (!memo) {
        wanted.arguments =
            arena_copy(&engine->values, wanted.arguments, wanted.count * sizeof(Value));
        memo = arena_copy(&engine->values, &wanted, sizeof wanted);
        hash_table_add(&engine->memos, hash, memo);
    }
    return memo;
}

// Memoised on the bytes themselves, so that whatever is made from them is made once too.
static Value final_bytes(Engine *engine, const Term *term, const Value *arguments) {
    int64_t start = 0;
    int64_t end = 0;
    Bytes bytes;
    engine->evaluation.impure = true;
    if (term->count != 2 || term->call->keys[0] || term->call->keys[1] ||
        arguments[0].kind != VALUE_NUMBER || arguments[1].kind != VALUE_NUMBER) {
        (void)report_error(engine, CODE_ARGUMENTS, term->span,
                           "@bytes takes a start address and an end address");
        return UNKNOWN_VALUE;
    }
    if (!number_in_range(arguments[0].number, 0, MEMORY_SIZE, &start) ||
        !number_in_range(arguments[1].number, start, MEMORY_SIZE, &end)) {
        (void)report_error(engine, CODE_RANGE, term->span, "%s to %s is not a range of memory",
                           show_value(engine, arguments[0]), show_value(engine, arguments[1]));
        return UNKNOWN_VALUE;
    }
    if (!image_read_final(engine, (uint32_t)start, (uint32_t)end, term->span, &bytes)) {
        return UNKNOWN_VALUE;
    }
    bool fresh = false;
    Value key = value_of_text(text_of_bytes(bytes));
    Memo *memo =
        find_memo(engine, (Memo){.call = term->call, .arguments = &key, .count = 1}, &fresh);
    if (fresh) {
        key.chars = arena_copy(&engine->values, bytes.data, bytes.length);
        memo->arguments = arena_copy(&engine->values, &key, sizeof key);
        memo->result = value_of_data(data_of_bytes(&engine->values, bytes));
    }
    return memo->result;
}

static void report_outcome(Engine *engine, const Term *term, const Memo *memo) {
    if (memo->warning) {
        (void)report_warning(engine, CODE_GENERATOR, term->span, "%s", memo->warning);
    }
    if (memo->error && engine->generators.work > LIMIT_GENERATOR_WORK) {
        report_fatal(engine, CODE_LIMIT, term->span, "%s", memo->error->text);
    } else if (memo->error) {
        bool at_argument =
            memo->blamed_argument >= 0 && (size_t)memo->blamed_argument < memo->count;
        Span span = at_argument ? term->call->spans[memo->blamed_argument] : term->span;
        Diagnostic *error = report_error(engine, CODE_GENERATOR, span, "%s", memo->error->text);
        report_correction(engine, error, &memo->error->correction);
        if (memo->blamed_place.start != 0) {
            report_note(engine, error, memo->blamed_place, "the fault is here");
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
    if (strcmp(call->name, "defined") == 0) {
        (void)report_error(engine, CODE_ARGUMENTS, term->span, "@defined takes one name");
        return UNKNOWN_VALUE;
    }
    for (size_t i = 0; i < term->count; i++) {
        if (arguments[i].kind == VALUE_UNKNOWN) {
            return UNKNOWN_VALUE;
        }
    }
    if (!values_have_room(engine, term->span) || !take_steps(engine, 4)) {
        return UNKNOWN_VALUE;
    }
    if (strcmp(call->name, "bytes") == 0) {
        return final_bytes(engine, term, arguments);
    }
    bool fresh = false;
    const char *source = path_holding(engine, term->span);
    Memo *memo = find_memo(engine,
                           (Memo){.generator = call->generator,
                                  .folder = path_folder(source),
                                  .call = call,
                                  .arguments = arguments,
                                  .count = term->count},
                           &fresh);
    if (fresh) {
        run(engine, memo, source);
    }
    report_outcome(engine, term, memo);
    return memo->result;
}
