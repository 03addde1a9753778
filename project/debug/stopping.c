// The commands that set and change breakpoints.
#include "base/numerals.h"
#include "base/unicode.h"
#include "machine/debug/inspect.h"
#include "machine/places.h"
#include "project/debug/commands.h"

const char *prompt_place(Prompt *prompt, Text text) {
    const Debugger *debugger = &prompt->debugger;
    const Game *game = debugger->game;
    uint32_t number = 0;
    if (text.length == 0) {
        return arena_format(&prompt->arena, "0x%X", game->machine->pc);
    }
    if (game->index && numeral_parse_digits(text, 10, &number)) {
        const Placement *here = game_placement_at(game, game->machine->pc);
        const char *path = here ? inspect_line(game, here, debugger->view).path : NULL;
        path = path ? path : game->index->assembly->sources.files.items[0]->path;
        return arena_format(&prompt->arena, "%s:%u", path, number);
    }
    return prompt_string(prompt, text_from(text, text.chars[0] == '*'));
}

static void describe(Prompt *prompt, const UserBreakpoint *breakpoint) {
    const BreakpointRequest *request = &breakpoint->request;
    Buffer text = {0};
    if (request->traps == TRAP_EXECUTE) {
        buffer_format(&text, "Breakpoint %u at %s", breakpoint->id, request->where);
    } else {
        buffer_format(&text, "Watchpoint %u on %s of %s", breakpoint->id,
                      request->traps == TRAP_WRITE  ? "writes"
                      : request->traps == TRAP_READ ? "reads"
                                                    : "reads and writes",
                      request->where);
    }
    buffer_format(&text, ": %s%04X", game_cpu(prompt->debugger.game)->hex_prefix,
                  breakpoint->address);
    if (request->line.path) {
        buffer_format(&text, ", %s:%u", request->line.path, request->line.line);
    }
    if (breakpoint->copies > 1) {
        buffer_format(&text, " (%zu copies)", breakpoint->copies);
    }
    if (request->condition) {
        buffer_format(&text, ", if %s", request->condition);
    }
    if (request->message) {
        buffer_format(&text, ", printing %s", request->message);
    }
    if (breakpoint->hits > 0) {
        buffer_format(&text, "; hits: %u", breakpoint->hits);
    }
    buffer_string(&text, breakpoint->is_disabled ? "; disabled" : "");
    unicode_append_printable(&prompt->out, buffer_as_text(&text));
    buffer_byte(&prompt->out, '\n');
    buffer_free(&text);
}

void prompt_list_breakpoints(Prompt *prompt) {
    for (size_t i = 0; i < prompt->debugger.breakpoints.count; i++) {
        describe(prompt, prompt->debugger.breakpoints.items[i]);
    }
    buffer_string(&prompt->out,
                  prompt->debugger.breakpoints.count == 0 ? "There are no breakpoints\n" : "");
}

bool prompt_break(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    BreakpointRequest request = {.traps =
                                     (unsigned)variant & (TRAP_EXECUTE | TRAP_READ | TRAP_WRITE),
                                 .is_temporary = variant & TEMPORARY_BREAKPOINT};
    if (variant & LOGGING_BREAKPOINT) {
        request.message = prompt_string(prompt, prompt_split(&arguments, ","));
        if (!request.message[0]) {
            return FAIL(problem, "'dprintf' takes WHERE, TEXT");
        }
    }
    request.condition = prompt_string(
        prompt, prompt_split(&arguments, text_starts_with(arguments, "if ") ? "if " : " if "));
    request.where = request.traps == TRAP_EXECUTE ? prompt_place(prompt, arguments)
                                                  : prompt_string(prompt, arguments);
    const UserBreakpoint *breakpoint = breakpoint_add(&prompt->debugger, request, problem);
    if (breakpoint) {
        describe(prompt, breakpoint);
    }
    return breakpoint != NULL;
}

static UserBreakpoint *take_breakpoint(Prompt *prompt, Text *arguments, Problem *problem) {
    Text word = *arguments;
    uint32_t id = 0;
    *arguments = prompt_split(&word, " ");
    UserBreakpoint *breakpoint =
        numeral_parse_digits(word, 10, &id) ? breakpoint_find(&prompt->debugger, id) : NULL;
    if (!breakpoint) {
        problem_set(problem, "there is no breakpoint '%.*s'", TEXT_ARGS(word));
    }
    return breakpoint;
}

bool prompt_condition(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    UserBreakpoint *breakpoint = take_breakpoint(prompt, &arguments, problem);
    return breakpoint && breakpoint_set_condition(&prompt->debugger, breakpoint,
                                                  prompt_string(prompt, arguments), problem);
}

bool prompt_ignore(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    UserBreakpoint *breakpoint = take_breakpoint(prompt, &arguments, problem);
    int64_t count = 0;
    return breakpoint &&
           calculator_whole_number(&prompt->debugger.calculator, arguments, 0, INT32_MAX, &count,
                                   problem) &&
           breakpoint_set_count(
               &prompt->debugger, breakpoint,
               arena_format(&prompt->arena, "> %lld", (long long)count + breakpoint->hits),
               problem);
}

static void change(Debugger *debugger, UserBreakpoint *breakpoint, int variant) {
    if (variant == DELETE_BREAKPOINT) {
        breakpoint_remove(debugger, breakpoint);
    } else {
        breakpoint->is_disabled = variant == DISABLE_BREAKPOINT;
    }
}

bool prompt_change_breakpoints(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    Debugger *debugger = &prompt->debugger;
    for (size_t i = arguments.length == 0 ? debugger->breakpoints.count : 0; i-- > 0;) {
        change(debugger, debugger->breakpoints.items[i], variant);
    }
    while (arguments.length > 0) {
        UserBreakpoint *breakpoint = take_breakpoint(prompt, &arguments, problem);
        if (!breakpoint) {
            return false;
        }
        change(debugger, breakpoint, variant);
    }
    return true;
}
