#include "machine/game.h"

static void set_traps_of(Game *game, const GameBreakpoint *breakpoint, bool on) {
    for (uint32_t i = 0; i < breakpoint->length; i++) {
        machine_set_trap(game->machine, (uint16_t)(breakpoint->address + i),
                         (Trap)breakpoint->traps, on);
    }
}

void game_set_traps(Game *game) {
    for (size_t i = 0; i < game->breakpoints.count; i++) {
        set_traps_of(game, &game->breakpoints.items[i], true);
    }
    for (size_t i = 0; i < game->stubs.count; i++) {
        machine_set_trap(game->machine, game->stubs.items[i].address, TRAP_EXECUTE, true);
    }
}

void game_add_breakpoint(Game *game, GameBreakpoint breakpoint) {
    game->hit = NULL;
    ARRAY_PUSH(game->breakpoints, breakpoint);
    set_traps_of(game, &breakpoint, true);
}

void game_remove_breakpoints(Game *game, uint32_t group) {
    size_t kept = 0;
    for (size_t i = 0; i < game->breakpoints.count; i++) {
        GameBreakpoint breakpoint = game->breakpoints.items[i];
        if (breakpoint.group == group) {
            set_traps_of(game, &breakpoint, false);
        } else {
            game->breakpoints.items[kept++] = breakpoint;
        }
    }
    game->breakpoints.count = kept;
    game->hit = NULL;
    game_set_traps(game);
}

void game_add_stub(Game *game, Stub stub) {
    ARRAY_PUSH(game->stubs, stub);
    machine_set_trap(game->machine, stub.address, TRAP_EXECUTE, true);
}

static void tell_watchers(void *context, const Executed *batch, size_t count) {
    const Game *game = context;
    for (size_t i = 0; i < game->watchers.count; i++) {
        if (game->watchers.items[i].see) {
            game->watchers.items[i].see(game->watchers.items[i].context, batch, count);
        }
    }
}

void game_add_watcher(Game *game, Watcher watcher) {
    ARRAY_PUSH(game->watchers, watcher);
    if (watcher.see) {
        game->machine->observer = (Observer){tell_watchers, game};
    }
}

void game_remove_watchers(Game *game, const void *context) {
    size_t count = game->watchers.count;
    game->watchers.count = 0;
    game->machine->observer = (Observer){0};
    for (size_t i = 0; i < count; i++) {
        if (game->watchers.items[i].context != context) {
            game_add_watcher(game, game->watchers.items[i]);
        }
    }
}

static void press(Game *game, KeySet keys) {
    if (!key_set_equal(keys, game->keys)) {
        game->keys = keys;
        game->machine->kind->hold_keys(game->machine, keys);
    }
}

void game_hold_keys(Game *game, KeySet keys) {
    game->held = keys;
    press(game, keys);
}

void game_edit(Game *game, Edit edit) {
    Machine *machine = game->machine;
    if (edit.place.in_register) {
        machine->kind->set(machine, edit.place.index, edit.value);
    } else {
        machine->kind->write(machine, CURRENT_BANK, edit.place.address, edit.bytes);
    }
}

// ---- Running

static void begin_frame(Game *game) {
    const Machine *machine = game->machine;
    if (game->frames_begun <= machine->frame) {
        game->frames_begun = machine->frame + 1;
        press(game, key_set_union(game->held, key_script_play(&game->script, machine->frame)));
        key_recording_note(&game->recording, machine->kind->keyboard, machine->frame, game->keys);
    }
}

static bool is_at_trap(const Machine *machine) {
    return machine->state == MACHINE_RUNNING && (machine->traps[machine->pc] & TRAP_EXECUTE);
}

static bool applies(const Game *game, const Stub *stub) {
    Machine *machine = game->machine;
    const Placement *found = stub->placement ? game_placement_at(game, stub->address) : NULL;
    return (!found || found == stub->placement) &&
           (stub->only_with == ANY_CALL || stub->only_with == (int)machine->kind->get(machine, 0));
}

// The latest that was added wins.
static const Stub *find_stub(const Game *game) {
    for (size_t i = is_at_trap(game->machine) ? game->stubs.count : 0; i-- > 0;) {
        const Stub *stub = &game->stubs.items[i];
        if (stub->address == game->machine->pc && applies(game, stub)) {
            return stub;
        }
    }
    return NULL;
}

void game_advance(Game *game, RunLimits limits) {
    Machine *machine = game->machine;
    MachineState state = machine->state;
    machine->access = (Access){0};
    if (machine_has_stopped(machine)) {
        return;
    }
    begin_frame(game);
    if (machine->state != state) {
        return; // a key has ended a wait, and there may be a breakpoint on the next instruction
    }
    const Stub *stub = find_stub(game);
    if (stub) {
        for (size_t i = 0; i < stub->edit_count; i++) {
            game_edit(game, stub->edits[i]);
        }
        machine->kind->return_at_once(machine);
        return;
    }
    limits.frame = limits.frame < game->frames_begun ? limits.frame : game->frames_begun;
    machine_run(machine, limits);
    for (size_t i = 0; machine->frame >= game->frames_begun && i < game->watchers.count; i++) {
        if (game->watchers.items[i].end_frame) {
            game->watchers.items[i].end_frame(game->watchers.items[i].context);
        }
    }
}

bool game_sprang(const Game *game, const GameBreakpoint *breakpoint) {
    Access access = game->machine->access;
    return (breakpoint->traps & access.trap) &&
           (uint16_t)(access.address - breakpoint->address) < breakpoint->length;
}

// A stub stands for its routine even if that has not been loaded.
bool game_is_at(const Game *game, const GameBreakpoint *breakpoint) {
    const Machine *machine = game->machine;
    if (!(breakpoint->traps & TRAP_EXECUTE) || machine->pc != breakpoint->address ||
        machine->state != MACHINE_RUNNING) {
        return false;
    }
    const Placement *found = breakpoint->placement ? game_placement_at(game, machine->pc) : NULL;
    return found == breakpoint->placement || (!found && find_stub(game));
}

static const GameBreakpoint *find_hit(const Game *game,
                                      bool (*is_hit)(const Game *, const GameBreakpoint *)) {
    for (size_t i = game->breakpoints.count; i-- > 0;) {
        if (is_hit(game, &game->breakpoints.items[i])) {
            return &game->breakpoints.items[i];
        }
    }
    return NULL;
}

static void play(Game *game, uint64_t clock) {
    Machine *machine = game->machine;
    begin_frame(game);
    bool has_just_stopped_here = game->hit && (game->hit->traps & TRAP_EXECUTE);
    machine->access = (Access){0};
    game->hit = !has_just_stopped_here && is_at_trap(machine) ? find_hit(game, game_is_at) : NULL;
    if (!game->hit) {
        game_advance(game, (RunLimits){clock, UINT32_MAX, 0});
        game->hit = machine->access.trap ? find_hit(game, game_sprang) : NULL;
    }
}

void game_step(Game *game) {
    play(game, 0);
}

void game_run_frame(Game *game) {
    const Machine *machine = game->machine;
    uint32_t frame = machine->frame;
    do {
        play(game, UINT64_MAX);
    } while (machine->frame == frame && !game->hit && !machine_has_stopped(machine));
}

// ---- Looking

const Placement *game_placement_at(const Game *game, uint16_t address) {
    return address_index_covers(game->index, address)
               ? address_index_find(game->index, address, machine_memory(game->machine))
               : NULL;
}

// Memory may have changed since, so it is asked only when the program leaves a stretch of code.
const Placement *game_follow(const Game *game, const Placement *before, const Executed *executed) {
    const Placement *near = address_index_near(game->index, before, executed->address);
    if (near || !address_index_covers(game->index, executed->address)) {
        return near;
    }
    return address_index_find(game->index, executed->address,
                              game->machine->kind->memory(game->machine, executed->bank));
}

Decoded game_decode_placement(const Game *game, const Placement *placement) {
    uint8_t bytes[LONGEST_INSTRUCTION] = {0};
    if (placement->kind != PLACED_INSTRUCTION || placement->bytes.length > sizeof bytes) {
        return (Decoded){0};
    }
    memcpy(bytes, placement->bytes.data, placement->bytes.length);
    return game_cpu(game)->decode(game->machine, (uint16_t)placement->address, bytes);
}

void game_read_instruction(const Game *game, uint16_t address, uint8_t *bytes) {
    const uint8_t *memory = machine_memory(game->machine);
    for (unsigned i = 0; i < LONGEST_INSTRUCTION; i++) {
        bytes[i] = memory[(uint16_t)(address + i)];
    }
}

void game_free(Game *game) {
    machine_free(game->machine);
    key_script_free(&game->script);
    buffer_free(&game->recording.text);
    ARRAY_FREE(game->breakpoints);
    ARRAY_FREE(game->stubs);
    ARRAY_FREE(game->watchers);
}
