#include "asm/engine/units.h"

#include "asm/engine/report.h"

enum { STEPS_PER_PARSE = 128, STEPS_PER_LOOK_UP = 32 };

typedef struct CachedUnit {
    FileUnit file;
    ParseGoal goal;
    uint32_t origin; // 0 for a file
    Text key;        // the path, or the text
    Span text;
    bool awaits_macro_names;
    uint32_t macro_names; // that were known when it was last parsed again
} CachedUnit;

static uint64_t unit_hash(ParseGoal goal, uint32_t origin, Text key) {
    return hash_bytes(hash_mix(goal, origin), key.chars, key.length);
}

static CachedUnit *find(const Engine *engine, ParseGoal goal, uint32_t origin, Text key) {
    uint64_t hash = unit_hash(goal, origin, key);
    size_t cursor = 0;
    CachedUnit *cached = NULL;
    do {
        cached = hash_table_next(&engine->units, hash, &cursor);
    } while (cached &&
             !(cached->goal == goal && cached->origin == origin && text_equal(cached->key, key)));
    return cached;
}

static void parse_into(Engine *engine, CachedUnit *cached, ParseGoal goal) {
    engine->program.awaits_macro_names = false;
    cached->file.unit = engine->dialect->parse(engine->parser, cached->text, goal);
    cached->awaits_macro_names = engine->program.awaits_macro_names;
    cached->macro_names = goal == PARSE_FILE ? UINT32_MAX : engine->program.macro_names;
    engine->pass.unsettled |= cached->awaits_macro_names;
}

static CachedUnit *parse(Engine *engine, ParseGoal goal, uint32_t origin, Text key, Span text) {
    CachedUnit *cached = ARENA_NEW(&engine->program.arena, CachedUnit);
    *cached = (CachedUnit){.goal = goal, .origin = origin, .key = key, .text = text};
    parse_into(engine, cached, goal);
    ARRAY_PUSH(engine->parsed, &cached->file.unit);
    hash_table_add(&engine->units, unit_hash(goal, origin, key), cached);
    engine->steps += goal == PARSE_FILE ? 0 : STEPS_PER_PARSE + 2 * (uint64_t)text.length;
    return cached;
}

static Span whole(const SourceFile *source) {
    return (Span){source->base, (uint32_t)source->text.length};
}

bool load_file(Engine *engine, const char *path, Span span, LoadedFile *file) {
    Problem problem;
    const Loader *loader = &engine->program.loader;
    engine->steps += STEPS_PER_LOOK_UP + strlen(path);
    bool found =
        span.start == 0
            ? loader_read(loader, path, file, &problem)
            : loader_find(loader, path, source_path_holding(&engine->assembly->sources, span),
                          SEARCH_WORKING_FOLDER_FIRST, file, &problem);
    if (!found) {
        engine->steps += 64 * STEPS_PER_LOOK_UP;
        report_correction(engine, report_error(engine, CODE_FILE, span, "%s", problem.text),
                          &problem.correction);
    } else if (file->warning) {
        (void)report_warning(engine, CODE_FILE, span, "%s", file->warning);
        report_unportable(engine, span, "needs this path spelt as the file's is");
    } else if (file->in_library) {
        report_unportable(engine, span, "does not have adder's library");
    } else if (strcmp(file->path, path) != 0) {
        report_unportable(engine, span, "looks for this only in the working folder");
    }
    return found;
}

FileUnit *unit_of_file(Engine *engine, const char *path, Span origin) {
    LoadedFile file;
    if (!load_file(engine, path, origin, &file)) {
        return NULL;
    }
    CachedUnit *cached = find(engine, PARSE_FILE, 0, text_of(file.path));
    if (!cached) {
        Problem problem;
        const SourceFile *source =
            loader_add_source(&engine->program.loader, &file, origin, &problem);
        if (!source) {
            report_fatal(engine, CODE_LIMIT, origin, "%s", problem.text);
            return NULL;
        }
        cached = parse(engine, PARSE_FILE, 0, text_of(source->path), whole(source));
        cached->file.path = source->path;
        cached->file.in_library = file.in_library;
    } else if (cached->awaits_macro_names && cached->macro_names != engine->program.macro_names) {
        parse_into(engine, cached, PARSE_FILE_AGAIN);
        engine->steps += cached->text.length;
        engine->pass.unsettled = true; // a macro above may have run from the old statements
    }
    return &cached->file;
}

Unit unit_of_text(Engine *engine, Text text, Span origin, ParseGoal goal) {
    const CachedUnit *cached = find(engine, goal, origin.start, text);
    engine->steps += text.length / 16;
    if (!cached) {
        text.chars = arena_string(&engine->program.arena, text);
        SourceFile *source = source_add(&engine->assembly->sources, "", text, origin);
        if (!source) {
            report_fatal(engine, CODE_LIMIT, origin,
                         "computed text passes the source size limit of %d MB",
                         LIMIT_SOURCE_BYTES >> 20);
            return (Unit){0};
        }
        source->computed = true;
        cached = parse(engine, goal, origin.start, text, whole(source));
    }
    return cached->file.unit;
}

const Statement *statement_as_call(Engine *engine, const Statement *statement) {
    Text none = text_of("");
    const CachedUnit *cached = find(engine, PARSE_MACRO_CALL, statement->span.start, none);
    if (!cached) {
        cached = parse(engine, PARSE_MACRO_CALL, statement->span.start, none, statement->span);
    }
    return cached->file.unit.statements;
}
