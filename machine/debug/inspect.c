#include "machine/debug/inspect.h"

#include "base/unicode.h"
#include "machine/debug/breakpoints.h"
#include "machine/game_report.h"
#include "machine/places.h"

enum { MOST_MACRO_FRAMES = 32 };

// ---- Views

bool inspect_is_within(const Expansion *inner, const Expansion *view) {
    while (inner && inner != view) {
        inner = inner->caller;
    }
    return inner == view;
}

const Expansion *inspect_call_within(const Placement *placement, const Expansion *view) {
    const Expansion *call = placement->expansion;
    while (call && call != view && call->caller != view) {
        call = call->caller;
    }
    return call == view ? NULL : call;
}

Span inspect_span(const Placement *placement, const Expansion *view) {
    const Expansion *call = inspect_call_within(placement, view);
    return call ? call->call : placement->span;
}

SourceLine inspect_line(const Game *game, const Placement *placement, const Expansion *view) {
    const Expansion *call = inspect_call_within(placement, view);
    return call ? address_index_line_of_span(game->index, call->call)
                : address_index_line(game->index, placement);
}

const Expansion *inspect_usual_view(const Game *game, const Placement *placement) {
    const Expansion *view = placement ? placement->expansion : NULL;
    const Placement *before = view ? placement : NULL;
    do {
        before = before && before > game->index->assembly->placements.items ? before - 1 : NULL;
    } while (before && before->kind != PLACED_INSTRUCTION);
    while (view && !(before && inspect_is_within(before->expansion, view))) {
        view = view->caller;
    }
    return view;
}

const Expansion *inspect_view_of_line(const Game *game, const Placement *placement, SourceLine line,
                                      const Expansion *otherwise) {
    for (const Expansion *view = placement->expansion;; view = view->caller) {
        if (source_line_equal(inspect_line(game, placement, view), line)) {
            return view;
        }
        if (!view) {
            return otherwise;
        }
    }
}

// ---- Code

Decoded inspect_decode(const Game *game, uint16_t address) {
    uint8_t bytes[LONGEST_INSTRUCTION];
    game_read_instruction(game, address, bytes);
    return game_cpu(game)->decode(game->machine, address, bytes);
}

uint8_t inspect_instruction_size(const Game *game, uint16_t address) {
    uint8_t size = inspect_decode(game, address).size;
    for (uint8_t offset = 1; offset < size; offset++) {
        const Placement *next = game_placement_at(game, address + offset);
        if (next && next->kind == PLACED_INSTRUCTION && next->address == address + offset + 0U) {
            return offset;
        }
    }
    return size;
}

void inspect_disassemble(const Game *game, uint16_t address, Buffer *out) {
    uint8_t bytes[LONGEST_INSTRUCTION];
    Decoded decoded = inspect_decode(game, address);
    Buffer target = {0};
    bool is_named =
        (decoded.calls || decoded.jumps || decoded.operand_width > 0) &&
        place_append_label(game, decoded.target, game_placement_at(game, decoded.target), &target);
    game_read_instruction(game, address, bytes);
    game_cpu(game)->disassemble(game->machine, address, bytes,
                                is_named ? buffer_terminated(&target) : NULL, out);
    buffer_free(&target);
}

uint16_t inspect_previous_instruction(const Game *game, uint16_t address) {
    const Placement *placement = game_placement_at(game, address - 1);
    if (placement && placement->kind == PLACED_INSTRUCTION) {
        return (uint16_t)placement->address;
    }
    int size = LONGEST_INSTRUCTION;
    while (size > 1 && inspect_decode(game, (uint16_t)(address - size)).size != size) {
        size--;
    }
    return (uint16_t)(address - size);
}

// ---- Calls

// A 6502's calls are guessed from its stack, so those that the source contradicts are left out.
// So are those that started the program or the test.
static void find_callers(const Debugger *debugger, Callers *callers) {
    const Game *game = debugger->game;
    size_t kept = 0;
    game->machine->kind->callers(game->machine, callers);
    for (size_t i = 0; i < callers->count; i++) {
        Caller caller = callers->items[i];
        const Placement *placement = game_placement_at(game, caller.address);
        bool is_from_outside = debugger->end.has_call ? caller.depth <= debugger->end.call.depth + 1
                                                      : game->index && !placement &&
                                                            caller.depth <= debugger->first_depth;
        bool is_contradicted = placement && placement->kind == PLACED_INSTRUCTION &&
                               placement->address != caller.address;
        if (caller.is_interrupt || (!is_from_outside && !is_contradicted)) {
            callers->items[kept++] = caller;
        }
    }
    callers->count = kept;
}

Caller inspect_caller(const Debugger *debugger) {
    Callers callers = {0};
    find_callers(debugger, &callers);
    Caller caller =
        callers.count > 0
            ? callers.items[0]
            : (Caller){.depth = debugger->end.has_call ? debugger->end.call.depth + 1 : 0};
    ARRAY_FREE(callers);
    return caller;
}

static void add_frames(const Game *game, uint16_t address, const Expansion *view, Arena *arena,
                       StackFrames *frames) {
    const Placement *placement = game_placement_at(game, address);
    for (int count = 0; placement && view && count < MOST_MACRO_FRAMES;
         view = view->caller, count++) {
        ARRAY_PUSH(*frames, (StackFrame){STACK_MACRO, arena_format(arena, "macro %s", view->macro),
                                         address, inspect_span(placement, view)});
    }
    Buffer name = {0};
    if (!place_append_label(game, address, placement, &name)) {
        buffer_format(&name, "%s%04X", game_cpu(game)->hex_prefix, address);
    }
    ARRAY_PUSH(*frames, (StackFrame){STACK_ROUTINE, buffer_keep(&name, arena).chars, address,
                                     placement ? inspect_span(placement, NULL) : NO_SPAN});
}

void inspect_stack(const Debugger *debugger, Arena *arena, StackFrames *frames) {
    const Game *game = debugger->game;
    Callers callers = {0};
    find_callers(debugger, &callers);
    add_frames(game, game->machine->pc, debugger->view, arena, frames);
    for (size_t i = 0; i < callers.count; i++) {
        uint16_t address = callers.items[i].address;
        const Placement *placement = game_placement_at(game, address);
        if (callers.items[i].is_interrupt) {
            ARRAY_PUSH(*frames, (StackFrame){STACK_INTERRUPT, "interrupt", address, NO_SPAN});
        }
        add_frames(game, address, placement ? placement->expansion : NULL, arena, frames);
    }
    ARRAY_FREE(callers);
}

// ---- The stop

static void describe_access(const Debugger *debugger, Buffer *out) {
    const Game *game = debugger->game;
    Access access = debugger->access;
    const char *hex = game_cpu(game)->hex_prefix;
    const char *verb = access.trap == TRAP_WRITE ? "written" : "read";
    place_describe_address(game, access.address, out);
    buffer_format(out, ", now %s%02X, ", hex, machine_memory(game->machine)[access.address]);
    if (game->machine->clock < debugger->previous_clock) {
        buffer_format(out, "is about to be %s", verb);
    } else {
        buffer_format(out, "was %s by ", verb);
        game_report_instruction(game, access.instruction, out);
    }
}

void inspect_reason(const Debugger *debugger, Buffer *out) {
    static const char *const REASONS[] = {
        [STOPPED_AT_ENTRY] = "Stopped at the start",
        [STOPPED_AFTER_STEP] = "",
        [STOPPED_BY_PAUSE] = "Paused",
        [STOPPED_FOR_KEY] = "The program is waiting for a key",
        [STOPPED_AT_START] = "The recorded past goes back no further",
    };
    const DebugEnd *end = &debugger->end;
    const UserBreakpoint *hit = debugger->hit;
    if (debugger->reason == STOPPED_AT_BREAKPOINT) {
        buffer_format(out, "Breakpoint %u, ", hit->id);
        unicode_append_printable(out, text_of(hit->request.where));
    } else if (debugger->reason == STOPPED_AT_WATCHPOINT) {
        if (hit) {
            buffer_format(out, "Watchpoint %u: ", hit->id);
        }
        describe_access(debugger, out);
    } else if (debugger->reason == STOPPED_BY_CRASH) {
        unicode_append_printable(out, text_of(debugger->game->machine->problem.text));
    } else if (debugger->reason == STOPPED_AT_END) {
        buffer_string(out, end->clock > 0 ? "The test's step is over" : "The program has exited");
    } else {
        buffer_string(out, REASONS[debugger->reason]);
    }
}

void inspect_time(const Debugger *debugger, Buffer *out) {
    const Machine *machine = debugger->game->machine;
    buffer_format(out, "frame %u, ", machine->frame);
    cpu_append_time(machine->kind->cpu, machine->clock, out);
    buffer_format(out, "; %lld since the last stop",
                  (long long)machine->clock - (long long)debugger->previous_clock);
}
