#include "machine/debug/breakpoints.h"

#include "base/numerals.h"
#include "base/unicode.h"
#include "machine/places.h"

enum { MOST_BREAKPOINTS = 10000 };

static const char *keep(Debugger *debugger, const char *text) {
    return text && text[0] ? arena_string(&debugger->arena, text_of(text)) : NULL;
}

bool breakpoint_set_condition(Debugger *debugger, UserBreakpoint *breakpoint, const char *condition,
                              Problem *problem) {
    Value value = value_of_number(0);
    condition = keep(debugger, condition);
    if (condition &&
        !calculator_evaluate(&debugger->calculator, text_of(condition), &value, problem)) {
        return FAIL(problem, "in the condition, %s", problem->text);
    }
    if (value.kind != VALUE_NUMBER) {
        return FAIL(problem, "the condition is %s, not a number", value_kind_name(value));
    }
    breakpoint->request.condition = condition;
    return true;
}

bool breakpoint_set_count(Debugger *debugger, UserBreakpoint *breakpoint, const char *count,
                          Problem *problem) {
    static const struct {
        const char *sign;
        char rule;
        int less;
    } RULES[] = {{">=", '>', 1}, {">", '>', 0}, {"==", '=', 0},
                 {"=", '=', 0},  {"%", '%', 0}, {"", '>', 1}};
    count = keep(debugger, count);
    Text text = text_trim(text_of(count ? count : "1"));
    size_t row = 0;
    while (!text_starts_with(text, RULES[row].sign)) {
        row++;
    }
    uint32_t number = 0;
    if (!numeral_parse_digits(text_trim(text_from(text, strlen(RULES[row].sign))), 10, &number) ||
        (number == 0 && strcmp(RULES[row].sign, ">") != 0)) {
        return FAIL(problem, "the count '%s' is not like 3, == 3, > 3 or %% 3", count);
    }
    breakpoint->request.count = count;
    breakpoint->count_rule = RULES[row].rule;
    breakpoint->count = number - (uint32_t)RULES[row].less;
    return true;
}

static void add_copies(Debugger *debugger, UserBreakpoint *breakpoint, CodePlaces places) {
    const Game *game = debugger->game;
    CodePlace first = places.items[0];
    const Placement *placement =
        first.placement ? first.placement : game_placement_at(game, first.address);
    if (placement && !breakpoint->request.line.path) {
        breakpoint->request.line = address_index_line(game->index, placement);
    }
    breakpoint->address = first.address;
    breakpoint->copies = places.count;
    place_break_at(debugger->game, places, breakpoint->request.where, breakpoint->id);
}

static bool place(Debugger *debugger, UserBreakpoint *breakpoint, Problem *problem) {
    Game *game = debugger->game;
    Arena *arena = &debugger->arena;
    BreakpointRequest *request = &breakpoint->request;
    if (request->traps != TRAP_EXECUTE) {
        GameBreakpoint range = {.traps = request->traps, .group = breakpoint->id};
        if (!place_find_range(game, arena, request->where ? request->where : "", &range, problem)) {
            return false;
        }
        breakpoint->address = range.address;
        game_add_breakpoint(game, range);
        return true;
    }
    CodePlaces places;
    if (request->where ? !place_find_code(game, arena, request->where, &places, problem)
                       : !place_find_line(game, arena, request->line, &places, problem)) {
        return false;
    }
    request->line = places.line;
    if (!request->where) {
        request->where = arena_format(arena, "%s:%u", places.line.path, places.line.line);
    }
    add_copies(debugger, breakpoint, places);
    return true;
}

static UserBreakpoint *new_breakpoint(Debugger *debugger, BreakpointRequest request) {
    UserBreakpoint *breakpoint = ARENA_NEW(&debugger->arena, UserBreakpoint);
    *breakpoint =
        (UserBreakpoint){.id = debugger->last_id + 1, .request = request, .count_rule = '>'};
    breakpoint->request.where =
        request.where ? arena_string(&debugger->arena, text_of(request.where)) : NULL;
    breakpoint->request.message = keep(debugger, request.message);
    breakpoint->request.set = keep(debugger, request.set);
    return breakpoint;
}

static UserBreakpoint *enlist(Debugger *debugger, UserBreakpoint *breakpoint) {
    debugger->last_id++;
    ARRAY_PUSH(debugger->breakpoints, breakpoint);
    return breakpoint;
}

UserBreakpoint *breakpoint_add(Debugger *debugger, BreakpointRequest request, Problem *problem) {
    UserBreakpoint *breakpoint = new_breakpoint(debugger, request);
    bool done = (debugger->breakpoints.count < MOST_BREAKPOINTS ||
                 FAIL(problem, "there may be %d breakpoints at most", MOST_BREAKPOINTS)) &&
                breakpoint_set_condition(debugger, breakpoint, request.condition, problem) &&
                breakpoint_set_count(debugger, breakpoint, request.count, problem) &&
                place(debugger, breakpoint, problem);
    return done ? enlist(debugger, breakpoint) : NULL;
}

void breakpoints_add_from_source(Debugger *debugger) {
    const AddressIndex *index = debugger->game->index;
    for (size_t i = 0; index && i < index->assembly->breakpoints.count; i++) {
        const Breakpoint *written = &index->assembly->breakpoints.items[i];
        CodePlace copy = place_of_breakpoint(debugger->game, written);
        UserBreakpoint *breakpoint = new_breakpoint(
            debugger, (BreakpointRequest){TRAP_EXECUTE, written->name, .set = SOURCE_BREAKPOINTS});
        add_copies(debugger, enlist(debugger, breakpoint),
                   (CodePlaces){.items = &copy, .count = 1});
    }
}

void breakpoint_remove(Debugger *debugger, const UserBreakpoint *breakpoint) {
    size_t kept = 0;
    for (size_t i = 0; i < debugger->breakpoints.count; i++) {
        if (debugger->breakpoints.items[i] != breakpoint) {
            debugger->breakpoints.items[kept++] = debugger->breakpoints.items[i];
        }
    }
    debugger->breakpoints.count = kept;
    game_remove_breakpoints(debugger->game, breakpoint->id);
}

UserBreakpoint *breakpoint_find(const Debugger *debugger, uint32_t id) {
    for (size_t i = 0; i < debugger->breakpoints.count; i++) {
        if (debugger->breakpoints.items[i]->id == id) {
            return debugger->breakpoints.items[i];
        }
    }
    return NULL;
}

// ---- When one is reached

// Octo's own expressions have braces within them, so they are matched.
static Text take_braces(Text *rest) {
    size_t length = 0;
    for (int depth = 1; length < rest->length; length++) {
        depth += (rest->chars[length] == '{') - (rest->chars[length] == '}');
        if (depth == 0) {
            break;
        }
    }
    Text inside = {rest->chars, length};
    *rest = text_from(*rest, length + (length < rest->length));
    return inside;
}

static void log_message(Debugger *debugger, const char *message) {
    Buffer line = {0};
    for (Text rest = text_of(message); rest.length > 0;) {
        char c = rest.chars[0];
        Value value;
        Problem problem;
        rest = text_from(rest, 1);
        if (c != '{') {
            buffer_byte(&line, (uint8_t)c);
        } else if (!calculator_evaluate(&debugger->calculator, take_braces(&rest), &value,
                                        &problem)) {
            buffer_format(&line, "{%s}", problem.text);
        } else if (value.kind == VALUE_NUMBER) {
            buffer_format(&line, "%.10g", value.number);
        } else {
            calculator_describe(&debugger->calculator, value, &line);
        }
    }
    unicode_append_printable(&debugger->log, buffer_as_text(&line));
    buffer_byte(&debugger->log, '\n');
    buffer_free(&line);
}

// A condition that fails to give a number stops the program, so that the user sees why.
static bool meets_condition(Debugger *debugger, const UserBreakpoint *breakpoint) {
    const char *condition = breakpoint->request.condition;
    Value value = value_of_number(1);
    Problem problem;
    if (condition &&
        !calculator_evaluate(&debugger->calculator, text_of(condition), &value, &problem)) {
        buffer_format(&debugger->log, "In the condition of breakpoint %u, ", breakpoint->id);
        unicode_append_printable(&debugger->log, text_of(problem.text));
        buffer_byte(&debugger->log, '\n');
        return true;
    }
    return value.kind != VALUE_NUMBER || value.number != 0;
}

static bool stops(Debugger *debugger, UserBreakpoint *breakpoint) {
    if (breakpoint->is_disabled || !meets_condition(debugger, breakpoint)) {
        return false;
    }
    if (debugger->is_reversing) {
        return !breakpoint->request.message;
    }
    uint32_t hits = ++breakpoint->hits;
    bool is_due = breakpoint->count_rule == '>'   ? hits > breakpoint->count
                  : breakpoint->count_rule == '=' ? hits == breakpoint->count
                                                  : hits % breakpoint->count == 0;
    if (is_due && breakpoint->request.message) {
        log_message(debugger, breakpoint->request.message);
    }
    return is_due && !breakpoint->request.message;
}

const UserBreakpoint *breakpoints_check(Debugger *debugger, unsigned traps) {
    const Game *game = debugger->game;
    const Machine *machine = game->machine;
    const UserBreakpoint *hit = NULL;
    traps &= machine->access.trap | (machine->traps[machine->pc] & TRAP_EXECUTE);
    for (size_t i = 0; traps && i < game->breakpoints.count; i++) {
        const GameBreakpoint *copy = &game->breakpoints.items[i];
        bool is_reached =
            (copy->traps & traps) && (game_sprang(game, copy) || game_is_at(game, copy));
        UserBreakpoint *breakpoint = is_reached ? breakpoint_find(debugger, copy->group) : NULL;
        if (breakpoint && stops(debugger, breakpoint) && (!hit || game_sprang(game, copy))) {
            hit = breakpoint;
        }
    }
    return hit;
}
