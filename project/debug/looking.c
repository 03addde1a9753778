// The commands that show and change a stopped game.
#include "base/unicode.h"
#include "machine/debug/inspect.h"
#include "machine/debug/variables.h"
#include "machine/game_report.h"
#include "machine/monitors.h"
#include "machine/places.h"
#include "machine/screenshot.h"
#include "project/debug/commands.h"
#include "project/job/commit.h"

enum { ROW_BYTES = 16, LINES_LISTED = 10, INSTRUCTIONS_LISTED = 10, INSTRUCTIONS_BEFORE = 3 };

// ---- Values

static bool show_value(Prompt *prompt, Text expression, Problem *problem) {
    size_t start = prompt->out.length;
    long address = 0;
    unicode_append_printable(&prompt->out, expression);
    buffer_string(&prompt->out, " = ");
    bool done = inspect_evaluate(&prompt->debugger, expression, &prompt->out, &address, problem);
    buffer_byte(&prompt->out, '\n');
    prompt->out.length = done ? prompt->out.length : start;
    return done;
}

// Numbers are shown in decimal and in hexadecimal, so gdb's /x and /d need do nothing.
bool prompt_show_value(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    bool has_format = text_starts_with(arguments, "/x ") || text_starts_with(arguments, "/d ");
    return show_value(prompt, has_format ? prompt_split(&arguments, " ") : arguments, problem);
}

bool prompt_display(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    bool done = show_value(prompt, arguments, problem);
    if (done) {
        ARRAY_PUSH(prompt->displays, prompt_string(prompt, arguments));
    }
    return done;
}

bool prompt_undisplay(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    (void)arguments;
    (void)problem;
    prompt->displays.count = 0;
    return true;
}

void prompt_show_displays(Prompt *prompt) {
    for (size_t i = 0; i < prompt->displays.count; i++) {
        Problem problem;
        if (!show_value(prompt, text_of(prompt->displays.items[i]), &problem)) {
            unicode_append_printable(&prompt->out, text_of(problem.text));
            buffer_byte(&prompt->out, '\n');
        }
    }
}

bool prompt_assign(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    if (text_starts_with(arguments, "var ") && !text_starts_with(arguments, "var =")) {
        arguments = text_from(arguments, strlen("var "));
    }
    Text values = prompt_split(&arguments, "=");
    if (arguments.length > 0 && arguments.chars[arguments.length - 1] == ':') {
        arguments.length--; // of Octo's :=
    }
    return (values.length > 0 || FAIL(problem, "'set' takes WHERE = VALUE")) &&
           debugger_assign(&prompt->debugger, arguments, values, problem);
}

// ---- Memory and code

// An expression, which may use registers; or else a place such as FILE:LINE.
static bool find_address(Prompt *prompt, Text text, uint16_t *address, Problem *problem) {
    int64_t number = 0;
    Place place = {0};
    Problem other;
    if (calculator_whole_number(&prompt->debugger.calculator, text, 0, ADDRESS_COUNT - 1, &number,
                                problem)) {
        *address = (uint16_t)number;
        return true;
    }
    bool found = place_find(prompt->debugger.game, &prompt->arena, prompt_string(prompt, text),
                            &place, &other);
    *address = place.address;
    return found;
}

bool prompt_examine(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    const Game *game = prompt->debugger.game;
    Text digits = {arguments.chars, 0};
    if (text_starts_with(arguments, "/")) {
        digits = text_from(arguments, 1);
        arguments = prompt_split(&digits, " ");
        while (digits.length > 0 && strchr("xb", digits.chars[digits.length - 1])) {
            digits.length--; // gdb's letters for bytes in hexadecimal
        }
    }
    int64_t count = 0;
    uint16_t address = 0;
    if (!prompt_count(prompt, digits, ROW_BYTES, ADDRESS_COUNT, &count, problem) ||
        !find_address(prompt, arguments, &address, problem)) {
        return false;
    }
    const uint8_t *memory = machine_memory(game->machine);
    int64_t end = address + count < ADDRESS_COUNT ? address + count : ADDRESS_COUNT;
    for (int64_t row = address; row < end; row += ROW_BYTES) {
        char text[ROW_BYTES + 1] = "";
        buffer_format(&prompt->out, "%s%04X ", game_cpu(game)->hex_prefix, (unsigned)row);
        for (int i = 0; i < ROW_BYTES && row + i < end; i++) {
            uint8_t byte = memory[row + i];
            buffer_format(&prompt->out, " %02X", byte);
            text[i] = (char)(byte >= ' ' && byte <= '~' ? byte : '.');
        }
        buffer_format(&prompt->out, "%*s%s\n", 2 + 3 * (ROW_BYTES - (int)strlen(text)), "", text);
    }
    return true;
}

bool prompt_disassemble(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    enum { BYTES_COLUMN = 28, TEXT_COLUMN = 42 };
    (void)variant;
    const Game *game = prompt->debugger.game;
    Buffer *out = &prompt->out;
    uint16_t address = game->machine->pc;
    int64_t count = 0;
    if (!prompt_count(prompt, prompt_split(&arguments, ","), INSTRUCTIONS_LISTED, ADDRESS_COUNT,
                      &count, problem) ||
        (arguments.length > 0 && !find_address(prompt, arguments, &address, problem))) {
        return false;
    }
    for (int i = 0; arguments.length == 0 && i < INSTRUCTIONS_BEFORE && i < count / 2; i++) {
        address = inspect_previous_instruction(game, address);
    }
    while (count-- > 0) {
        uint8_t bytes[LONGEST_INSTRUCTION];
        uint8_t size = inspect_instruction_size(game, address);
        size_t start = out->length;
        game_read_instruction(game, address, bytes);
        buffer_string(out, address == game->machine->pc ? "=> " : "   ");
        place_describe_address(game, address, out);
        buffer_pad(out, start + BYTES_COLUMN);
        for (size_t i = 0; i < size; i++) {
            buffer_format(out, "%02X ", bytes[i]);
        }
        buffer_pad(out, start + TEXT_COLUMN);
        inspect_disassemble(game, address, out);
        buffer_byte(out, '\n');
        address = (uint16_t)(address + size);
    }
    return true;
}

static bool find_span(Prompt *prompt, Text where, Span *span, Problem *problem) {
    const Game *game = prompt->debugger.game;
    CodePlace place = {game->machine->pc, NULL};
    CodePlaces places = {.items = &place};
    if (where.length > 0 &&
        !place_find_code(game, &prompt->arena, prompt_place(prompt, where), &places, problem)) {
        return false;
    }
    const Placement *placement = places.items[0].placement;
    placement = placement ? placement : game_placement_at(game, places.items[0].address);
    if (placement) {
        const Expansion *view = where.length > 0
                                    ? inspect_view_of_line(game, placement, places.line, NULL)
                                    : prompt->debugger.view;
        *span = source_written_span(&game->index->assembly->sources, inspect_span(placement, view));
    }
    return span->start != 0 || FAIL(problem, "there is no source there; try 'disassemble'");
}

// Lines are counted in the text itself, since marks may give them other numbers.
bool prompt_list(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    const Game *game = prompt->debugger.game;
    Span span = {arguments.length == 0 ? prompt->listed : 0, 0};
    bool goes_on = span.start != 0;
    if (!goes_on && !find_span(prompt, arguments, &span, problem)) {
        return false;
    }
    const SourceMap *sources = &game->index->assembly->sources;
    const SourceFile *file = source_file_at(sources, span.start);
    const Placement *placement = game_placement_at(game, game->machine->pc);
    SourceLine here =
        placement ? inspect_line(game, placement, prompt->debugger.view) : (SourceLine){0};
    uint32_t position = span.start - (uint32_t)source_locate(sources, span.start).offset;
    for (int i = 0; !goes_on && i < LINES_LISTED / 2 - 1 && position > file->base; i++) {
        position = file->base + (uint32_t)(source_locate(sources, position - 1).line_text.chars -
                                           file->text.chars);
    }
    Text rest = text_from(file->text, position - file->base);
    Text text;
    for (int i = 0; i < LINES_LISTED && text_next_line(&rest, &text); i++) {
        Location location =
            source_locate(sources, file->base + (uint32_t)(text.chars - file->text.chars));
        buffer_format(&prompt->out, "%s%5u  ",
                      source_line_equal(here, (SourceLine){location.path, location.line}) ? "=>"
                                                                                          : "  ",
                      location.line);
        unicode_append_printable(&prompt->out, text);
        buffer_byte(&prompt->out, '\n');
    }
    prompt->listed = rest.length > 0 ? file->base + (uint32_t)(rest.chars - file->text.chars) : 0;
    return true;
}

// ---- The machine as a whole

bool prompt_backtrace(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    (void)arguments;
    (void)problem;
    const Game *game = prompt->debugger.game;
    Buffer *out = &prompt->out;
    StackFrames frames = {0};
    inspect_stack(&prompt->debugger, &prompt->arena, &frames);
    for (size_t i = 0; i < frames.count; i++) {
        const StackFrame *frame = &frames.items[i];
        buffer_format(out, "#%-2zu ", i);
        if (frame->kind != STACK_INTERRUPT &&
            !text_starts_with(text_of(frame->name), game_cpu(game)->hex_prefix)) {
            buffer_format(out, "%s%04X ", game_cpu(game)->hex_prefix, frame->address);
        }
        unicode_append_printable(out, text_of(frame->name));
        if (frame->span.start) {
            buffer_string(out, ", ");
            game_report_line(game, frame->span, out);
        }
        buffer_byte(out, '\n');
    }
    ARRAY_FREE(frames);
    return true;
}

static void show_group(Prompt *prompt, VariableGroup group) {
    Variables variables = {0};
    inspect_variables(prompt->debugger.game, group, &prompt->arena, &variables);
    for (size_t i = 0; i < variables.count; i++) {
        monitor_describe(prompt->debugger.game, &variables.items[i].monitor, &prompt->out);
    }
    buffer_string(&prompt->out, variables.count == 0 ? "There are none\n" : "");
    ARRAY_FREE(variables);
}

static void show_time(Prompt *prompt) {
    const Timeline *timeline = &prompt->debugger.timeline;
    buffer_string(&prompt->out, "In ");
    inspect_time(&prompt->debugger, &prompt->out);
    buffer_format(&prompt->out,
                  "\nThe past reaches back to frame %u; snapshots: %zu, in at least %.1f MB\n",
                  timeline->checkpoints.items[0].frame, timeline->checkpoints.count,
                  (double)timeline_size(timeline) / (1 << 20));
}

enum {
    INFO_REGISTERS,
    INFO_MONITORS,
    INFO_VARIABLES,
    INFO_BREAKPOINTS,
    INFO_WATCHPOINTS,
    INFO_TIME
};
const char *const INFO_TOPICS[] = {"registers",   "monitors", "variables", "breakpoints",
                                   "watchpoints", "time",     NULL};

bool prompt_info(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    const char *start = prompt_string(prompt, arguments);
    int topic = 0;
    while (INFO_TOPICS[topic] && !text_starts_with(text_of(INFO_TOPICS[topic]), start)) {
        topic++;
    }
    if (topic == INFO_REGISTERS) {
        game_report_registers(prompt->debugger.game, &prompt->out);
    } else if (topic == INFO_MONITORS || topic == INFO_VARIABLES) {
        show_group(prompt, topic == INFO_MONITORS ? GROUP_MONITORS : GROUP_VARIABLES);
    } else if (topic == INFO_BREAKPOINTS || topic == INFO_WATCHPOINTS) {
        prompt_list_breakpoints(prompt);
    } else if (topic == INFO_TIME) {
        show_time(prompt);
    }
    return INFO_TOPICS[topic] ||
           FAIL(problem, "'info' takes registers, monitors, variables, breakpoints or time");
}

bool prompt_screen(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    Machine *machine = prompt->debugger.game->machine;
    if (arguments.length == 0 && prompt->draw && machine->kind->screen) {
        prompt->draw(machine, &prompt->out);
        return true;
    }
    const char *path = arguments.length > 0 ? prompt_string(prompt, arguments) : "-";
    Buffer contents = {0};
    Outputs outputs = {0};
    bool done = screenshot_check_path(path, problem) &&
                screenshot_take(machine, path, 0, &contents, problem);
    (void)outputs_add(&outputs, path, buffer_bytes(&contents));
    done = done && outputs_commit(prompt->host, &outputs, NULL, false, problem);
    outputs_free(&outputs);
    buffer_free(&contents);
    return done;
}

bool prompt_press(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    Buffer script = {0};
    for (Text word; text_next_word(&arguments, &word);) {
        buffer_format(&script, "%s%.*s ",
                      memchr(word.chars, ':', word.length) ? ""
                      : script.length > 0                  ? "+4:"
                                                           : "+0:",
                      TEXT_ARGS(word));
    }
    bool done = debugger_press_keys(&prompt->debugger, buffer_as_text(&script), problem);
    buffer_free(&script);
    return done;
}

bool prompt_hold(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    KeySet keys = {0};
    for (Text name; text_next_word(&arguments, &name);) {
        if (!keyboard_add(prompt->debugger.game->machine->kind->keyboard, name, &keys, problem)) {
            return false;
        }
    }
    debugger_hold_keys(&prompt->debugger, keys);
    return true;
}
