#include "machine/debug/debugger.h"

#include "base/unicode.h"
#include "machine/debug/breakpoints.h"
#include "machine/debug/inspect.h"
#include "machine/places.h"

void debugger_begin(Debugger *debugger, const DebugStart *start) {
    Game *game = start->game;
    *debugger = (Debugger){.game = game,
                           .calculator = {.game = game},
                           .end = start->end,
                           .is_failing_test = start->is_failing_test,
                           .first_depth = game->machine->depth,
                           .first_clock = game->machine->clock,
                           .has_not_moved = true,
                           .previous_clock = game->machine->clock};
    buffer_text(&debugger->log, start->report);
    timeline_begin(&debugger->timeline, game);
    breakpoints_add_from_source(debugger);
    debugger->view = inspect_usual_view(game, game_placement_at(game, game->machine->pc));
}

void debugger_free(Debugger *debugger) {
    while (debugger->breakpoints.count > 0) {
        breakpoint_remove(debugger, ARRAY_LAST(debugger->breakpoints));
    }
    ARRAY_FREE(debugger->breakpoints);
    timeline_free(&debugger->timeline);
    calculator_free(&debugger->calculator);
    buffer_free(&debugger->log);
    arena_free(&debugger->arena);
}

void debugger_take_log(Debugger *debugger, Buffer *out) {
    Machine *machine = debugger->game->machine;
    buffer_text(out, buffer_as_text(&debugger->log));
    debugger->log.length = 0;
    if (machine->kind->screen || debugger->is_reversing) {
        machine->output.length = 0;
    }
    Text printed = buffer_as_text(&machine->output);
    for (Text line; text_next_line(&printed, &line);) {
        if (line.length > 0) {
            unicode_append_printable(out, line);
            buffer_byte(out, '\n');
        }
    }
    machine->output.length = 0;
}

void debugger_restart(Debugger *debugger) {
    const Game *game = debugger->game;
    (void)timeline_rewind(&debugger->timeline, debugger->timeline.checkpoints.items[0].clock + 1);
    timeline_settle(&debugger->timeline);
    debugger->has_not_moved = true;
    debugger->view = inspect_usual_view(game, game_placement_at(game, game->machine->pc));
    for (size_t i = 0; i < debugger->breakpoints.count; i++) {
        debugger->breakpoints.items[i]->hits = 0;
    }
}

bool debugger_has_ended(const Debugger *debugger) {
    const Game *game = debugger->game;
    const Machine *machine = game->machine;
    const DebugEnd *end = &debugger->end;
    for (size_t i = 0; i < game->breakpoints.count && game->breakpoints.items[i].group == END_GROUP;
         i++) {
        if (machine->clock > debugger->first_clock &&
            game_is_at(game, &game->breakpoints.items[i])) {
            return true;
        }
    }
    return machine_has_stopped(machine) ||
           machine->frame >= (end->frame > 0 ? end->frame : UINT32_MAX - 1) ||
           (end->clock > 0 && machine->clock >= end->clock) ||
           (end->has_call && machine->kind->cpu->has_returned(machine, end->call));
}

static void note_edit(Debugger *debugger, uint16_t old_pc) {
    const Game *game = debugger->game;
    timeline_note_edit(&debugger->timeline);
    if (game->machine->pc != old_pc) {
        debugger->view = inspect_usual_view(game, game_placement_at(game, game->machine->pc));
    }
}

// A list may be taken in part before it fails, so even then there has been an edit.
bool debugger_assign(Debugger *debugger, Text place, Text values, Problem *problem) {
    uint16_t pc = debugger->game->machine->pc;
    Buffer text = {0};
    Arena arena = {0};
    const Cpu *cpu = game_cpu(debugger->game);
    int index = place_find_register_here(debugger->game, arena_string(&arena, text_trim(place)));
    if (index >= 0 && cpu->registers[index].yields) {
        place = text_of(arena_format(&arena, "register %s", cpu->registers[index].name));
    }
    buffer_format(&text, "%.*s=", TEXT_ARGS(place));
    bool done = calculator_substitute(&debugger->calculator, values, &text, problem);
    if (done) {
        done = place_assign(debugger->game, &arena, buffer_terminated(&text), problem);
        note_edit(debugger, pc);
    }
    arena_free(&arena);
    buffer_free(&text);
    return done;
}

void debugger_write(Debugger *debugger, uint16_t address, Bytes bytes) {
    game_edit(debugger->game, (Edit){.place = {.address = address}, .bytes = bytes});
    note_edit(debugger, debugger->game->machine->pc);
}

void debugger_hold_keys(Debugger *debugger, KeySet keys) {
    key_script_replace_from(&debugger->game->script, debugger->game->frames_begun, keys);
}

// A press in the past would make the past run differently.
bool debugger_press_keys(Debugger *debugger, Text script, Problem *problem) {
    Game *game = debugger->game;
    const Keyboard *keyboard = game->machine->kind->keyboard;
    KeyScript trial = {.end = game->frames_begun};
    size_t line = 0;
    bool done = key_script_add(&trial, keyboard, script, &line, problem) &&
                (trial.changes.count == 0 || trial.changes.items[0].frame >= game->frames_begun ||
                 FAIL(problem, "frame %u has begun already; the next is %u",
                      trial.changes.items[0].frame, game->frames_begun));
    key_script_free(&trial);
    game->script.end = game->frames_begun;
    return done && key_script_add(&game->script, keyboard, script, &line, problem);
}
