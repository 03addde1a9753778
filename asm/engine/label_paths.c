#include "asm/engine/label_paths.h"

static const PathStep OUTERMOST = {"", 0, 0};

static bool wanted(const Engine *engine) {
    return engine->options->keep_details && !engine->options->omits_label_paths &&
           !engine->pass.unsettled;
}

static const char *enclosing_path(const LabelPaths *paths) {
    return paths->stack.count > 0 ? ARRAY_LAST(paths->stack).path : "";
}

static void set_last(Engine *engine, const char *path) {
    engine->pass.paths.last.path = path;
    engine->pass.paths.last.address = engine->image.address;
    engine->steps += 4 + strlen(path) / 8;
}

static void push_last(LabelPaths *paths) {
    paths->last.scope_number = paths->scopes_opened++;
    ARRAY_PUSH(paths->stack, paths->last);
}

void label_paths_begin_pass(Engine *engine) {
    engine->pass.paths.last = OUTERMOST;
    engine->pass.paths.stack.count = 0;
    engine->pass.paths.scopes_opened = 0;
}

const char *label_paths_add(Engine *engine, const Name *label) {
    if (!wanted(engine)) {
        return NULL;
    }
    set_last(engine, arena_format(&engine->pass.arena, "%s.%s", enclosing_path(&engine->pass.paths),
                                  label->text.chars));
    return engine->pass.paths.last.path;
}

void label_paths_open(Engine *engine) {
    LabelPaths *paths = &engine->pass.paths;
    if (!wanted(engine)) {
        return;
    }
    if (paths->last.address != engine->image.address) {
        set_last(engine, arena_format(&engine->pass.arena, "%s._%u", enclosing_path(paths),
                                      paths->scopes_opened - paths->last.scope_number));
    }
    push_last(paths);
}

void label_paths_open_trip(Engine *engine, const Name *variable, double number) {
    if (wanted(engine)) {
        set_last(engine, arena_format(&engine->pass.arena, "%s._%s_%g",
                                      engine->pass.paths.last.path, variable->text.chars, number));
        push_last(&engine->pass.paths);
    }
}

void label_paths_close(Engine *engine) {
    LabelPaths *paths = &engine->pass.paths;
    if (wanted(engine)) {
        paths->stack.count--;
        paths->last = paths->stack.count > 0 ? ARRAY_LAST(paths->stack) : OUTERMOST;
    }
}
