// The commands that run the game, and what is said when it stops.
#include "base/unicode.h"
#include "machine/debug/inspect.h"
#include "machine/debug/motion.h"
#include "machine/game_report.h"
#include "machine/places.h"
#include "project/debug/commands.h"

static void say_reason(Prompt *prompt) {
    const Debugger *debugger = &prompt->debugger;
    const Game *game = debugger->game;
    Buffer *out = &prompt->out;
    if (debugger->reason == STOPPED_BY_CRASH && game->machine->state == MACHINE_CRASHED) {
        game_report_crash(game, (DiagnosticStyle){0}, out);
    } else if (debugger->reason == STOPPED_BY_PAUSE && prompt->frames_left == 0) {
        buffer_format(out,
                      "Nothing stopped the program in %u frames; --frames changes this limit\n",
                      prompt->frame_limit);
    } else if (debugger->reason != STOPPED_AFTER_STEP) {
        inspect_reason(debugger, out);
        buffer_byte(out, '\n');
    }
}

void prompt_show_stop(Prompt *prompt) {
    const Debugger *debugger = &prompt->debugger;
    const Game *game = debugger->game;
    const Placement *placement = game_placement_at(game, game->machine->pc);
    Buffer *out = &prompt->out;
    prompt->listed = 0;
    say_reason(prompt);
    if (game->machine->state == MACHINE_LOST) {
        prompt->has_quit = true;
        return;
    }
    if (placement && inspect_span(placement, debugger->view).start) {
        place_describe_address(game, game->machine->pc, out);
        buffer_string(out, ", ");
        game_report_line(game, inspect_span(placement, debugger->view), out);
        buffer_byte(out, '\n');
    } else if (game_cpu(game) == &CHIP8_CPU || !debugger_has_ended(debugger) ||
               debugger->reason == STOPPED_BY_CRASH) {
        game_report_instruction(game, game->machine->pc, out);
        buffer_byte(out, '\n');
    }
    if (debugger->reason != STOPPED_AFTER_STEP && debugger->reason != STOPPED_AT_ENTRY) {
        buffer_string(out, "  in ");
        inspect_time(debugger, out);
        buffer_byte(out, '\n');
    }
    prompt_show_displays(prompt);
}

static bool repeat(Prompt *prompt, bool (*move)(Debugger *, Motion, Problem *), Motion motion,
                   Text arguments, Problem *problem) {
    Debugger *debugger = &prompt->debugger;
    uint64_t start = debugger->game->machine->clock;
    int64_t count = 0;
    if (!prompt_count(prompt, arguments, 1, MOST_FRAMES, &count, problem)) {
        return false;
    }
    if (motion == MOTION_FRAME) {
        prompt->frames_left = UINT32_MAX;
    }
    do {
        if (!move(debugger, motion, problem)) {
            return false;
        }
    } while (--count > 0 && debugger->reason == STOPPED_AFTER_STEP &&
             !(prompt->was_interrupted && prompt->was_interrupted()));
    debugger->previous_clock = start;
    prompt_show_stop(prompt);
    if (motion == MOTION_FRAME && debugger->reason == STOPPED_AFTER_STEP) {
        buffer_string(&prompt->out, "  in ");
        inspect_time(debugger, &prompt->out);
        buffer_byte(&prompt->out, '\n');
    }
    return true;
}

bool prompt_forward(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    return repeat(prompt, motion_forward, (Motion)variant, arguments, problem);
}

bool prompt_back(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    return repeat(prompt, motion_back, (Motion)variant, arguments, problem);
}

bool prompt_run(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    debugger_restart(&prompt->debugger);
    return prompt_forward(prompt, MOTION_CONTINUE, arguments, problem);
}

bool prompt_until(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    Debugger *debugger = &prompt->debugger;
    BreakpointRequest request = {TRAP_EXECUTE, .where = prompt_place(prompt, arguments)};
    const UserBreakpoint *goal = breakpoint_add(debugger, request, problem);
    if (!goal) {
        return false;
    }
    debugger->has_not_moved = false;
    bool done = motion_forward(debugger, MOTION_CONTINUE, problem);
    breakpoint_remove(debugger, goal);
    debugger->last_id--;
    if (done) {
        bool has_arrived = debugger->reason == STOPPED_AT_BREAKPOINT && debugger->hit == goal;
        debugger->reason = has_arrived ? STOPPED_AFTER_STEP : debugger->reason;
        prompt_show_stop(prompt);
    }
    return done;
}

bool prompt_last_write(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    if (!motion_to_last_write(&prompt->debugger, prompt_string(prompt, arguments), problem)) {
        return false;
    }
    prompt_show_stop(prompt);
    return true;
}

bool prompt_goto(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    int64_t clock = 0;
    if (!calculator_whole_number(&prompt->debugger.calculator, arguments, 0, (int64_t)1 << 52,
                                 &clock, problem) ||
        !motion_to_time(&prompt->debugger, (uint64_t)clock, problem)) {
        return false;
    }
    prompt_show_stop(prompt);
    return true;
}
