#include "base/suggest.h"
#include "base/unicode.h"
#include "machine/debug/motion.h"
#include "project/debug/commands.h"

enum { LONGEST_LINE = 4096 };

static PromptCommand help, quit, echo;

// The first name may be cut short, as long as it stays the only one that starts so.
static const struct Command {
    const char *names;
    const char *arguments;
    const char *help;
    PromptCommand *run;
    int variant;
} COMMANDS[] = {
    {"continue c", "", "run until something stops the program", prompt_forward, MOTION_CONTINUE},
    {"run r", "", "go back to the start, and continue", prompt_run, 0},
    {"step s", "[N]", "run a line, into calls and macros", prompt_forward, MOTION_LINE},
    {"next n", "[N]", "run a line, over calls and macros", prompt_forward, MOTION_LINE_OVER},
    {"stepi si", "[N]", "run an instruction", prompt_forward, MOTION_INSTRUCTION},
    {"nexti ni", "[N]", "the same, over calls and interrupts", prompt_forward,
     MOTION_INSTRUCTION_OVER},
    {"finish fin", "", "run to the end of this macro or routine", prompt_forward, MOTION_OUT},
    {"next-frame nf frames", "[N]", "run to the start of the next frame", prompt_forward,
     MOTION_FRAME},
    {"until u advance", "WHERE", "continue to a place", prompt_until, 0},
    {"reverse-continue rc", "", "run back to a breakpoint or a watchpoint", prompt_back,
     MOTION_CONTINUE},
    {"reverse-step rs", "[N]", "go back a line, into calls and macros", prompt_back, MOTION_LINE},
    {"reverse-next rn", "[N]", "go back a line, over them", prompt_back, MOTION_LINE_OVER},
    {"reverse-stepi rsi", "[N]", "go back an instruction", prompt_back, MOTION_INSTRUCTION},
    {"reverse-nexti rni", "[N]", "the same, over calls and interrupts", prompt_back,
     MOTION_INSTRUCTION_OVER},
    {"reverse-finish", "", "go back to the call of this macro or routine", prompt_back, MOTION_OUT},
    {"reverse-frame rf", "[N]", "go back to the start of a frame", prompt_back, MOTION_FRAME},
    {"last-write", "WHERE[:N]", "run back to the last instruction that wrote there",
     prompt_last_write, 0},
    {"goto", "TIME", "go forward or back to a count of cycles, as in a trace", prompt_goto, 0},
    {"break b br", "[WHERE] [if TEST]", "stop at a label, an address, LINE or FILE:LINE",
     prompt_break, TRAP_EXECUTE},
    {"tbreak", "[WHERE] [if TEST]", "the same, once", prompt_break,
     TRAP_EXECUTE | TEMPORARY_BREAKPOINT},
    {"dprintf", "WHERE, TEXT", "print TEXT there, with each {EXPRESSION} filled in", prompt_break,
     TRAP_EXECUTE | LOGGING_BREAKPOINT},
    {"watch", "WHERE[:N] [if TEST]", "stop after a write to these bytes", prompt_break, TRAP_WRITE},
    {"rwatch", "WHERE[:N] [if TEST]", "stop after a read", prompt_break, TRAP_READ},
    {"awatch", "WHERE[:N] [if TEST]", "stop after either", prompt_break, TRAP_READ | TRAP_WRITE},
    {"condition", "ID [TEST]", "change or remove a breakpoint's test", prompt_condition, 0},
    {"ignore", "ID N", "pass a breakpoint the next N times", prompt_ignore, 0},
    {"delete d", "[ID...]", "remove these breakpoints, or all", prompt_change_breakpoints,
     DELETE_BREAKPOINT},
    {"disable", "[ID...]", "switch them off", prompt_change_breakpoints, DISABLE_BREAKPOINT},
    {"enable", "[ID...]", "switch them on", prompt_change_breakpoints, ENABLE_BREAKPOINT},
    {"print p", "EXPRESSION", "show a value, or WHERE:N or WHERE:FORMAT", prompt_show_value, 0},
    {"display", "EXPRESSION", "show it at every stop", prompt_display, 0},
    {"undisplay", "", "show none", prompt_undisplay, 0},
    {"x", "[/N] ADDRESS", "show N bytes of memory", prompt_examine, 0},
    {"set", "WHERE = VALUE,...", "change a register or memory", prompt_assign, 0},
    {"backtrace bt where", "", "show the calls, macros and interrupts", prompt_backtrace, 0},
    {"info i", "TOPIC", "registers, monitors, variables, breakpoints or time", prompt_info, 0},
    {"list l", "[WHERE]", "show the source", prompt_list, 0},
    {"disassemble", "[WHERE][, N]", "show N instructions", prompt_disassemble, 0},
    {"press", "KEY[+KEY][/FRAMES]", "tap keys in the next frame; or take a whole key script",
     prompt_press, 0},
    {"hold", "[KEY...]", "hold exactly these keys from the next frame on", prompt_hold, 0},
    {"screen screenshot", "[FILE]", "show the screen, or save it as a .png or a .txt",
     prompt_screen, 0},
    {"echo", "TEXT", "print a line", echo, 0},
    {"help h", "", "show this", help, 0},
    {"quit q exit", "", "leave", quit, 0},
};

static Text first_name(const struct Command *command) {
    return (Text){command->names, strcspn(command->names, " ")};
}

static bool begins_with(Text name, Text start) {
    return name.length >= start.length && text_equal((Text){name.chars, start.length}, start);
}

static const struct Command *find_command(Text word, Problem *problem) {
    Suggestion suggestion = suggestion_for(word);
    const struct Command *begun[2] = {NULL, NULL};
    for (const struct Command *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS);
         command++) {
        Text names = text_of(command->names);
        for (Text name; text_next_word(&names, &name);) {
            if (text_equal(name, word)) {
                return command;
            }
        }
        if (begins_with(first_name(command), word)) {
            begun[begun[0] != NULL] = command;
        }
        suggestion_consider(&suggestion, first_name(command));
    }
    if (begun[1]) {
        problem_set(problem, "'%.*s' could be '%.*s' or '%.*s'", TEXT_ARGS(word),
                    TEXT_ARGS(first_name(begun[0])), TEXT_ARGS(first_name(begun[1])));
    } else if (!begun[0]) {
        (void)suggestion_refuse(suggestion, "there is no command", problem);
    }
    return begun[1] ? NULL : begun[0];
}

static bool help(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    const struct Command *only = arguments.length > 0 ? find_command(arguments, problem) : NULL;
    for (const struct Command *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS);
         command++) {
        if (arguments.length == 0 || command == only) {
            Text name = first_name(command);
            const char *others = command->names + name.length;
            buffer_format(&prompt->out, "  %.*s %-*s %s", TEXT_ARGS(name), 27 - (int)name.length,
                          command->arguments, command->help);
            buffer_format(&prompt->out, others[0] ? " (%s)\n" : "%s\n",
                          others + (others[0] != '\0'));
        }
    }
    return arguments.length == 0 || only;
}

static bool quit(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    (void)arguments;
    (void)problem;
    prompt->has_quit = true;
    return true;
}

static bool echo(Prompt *prompt, int variant, Text arguments, Problem *problem) {
    (void)variant;
    (void)problem;
    unicode_append_printable(&prompt->out, arguments);
    buffer_byte(&prompt->out, '\n');
    return true;
}

// ---- What commands share

void prompt_flush(Prompt *prompt) {
    Buffer text = {0};
    debugger_take_log(&prompt->debugger, &text);
    buffer_text(&text, buffer_as_text(&prompt->out));
    prompt->out.length = 0;
    prompt->cannot_print |=
        text.length > 0 && !host_print(prompt->host, HOST_OUT, buffer_bytes(&text));
    buffer_free(&text);
}

bool prompt_count(Prompt *prompt, Text text, int64_t usual, int64_t most, int64_t *count,
                  Problem *problem) {
    *count = usual;
    return text.length == 0 ||
           calculator_whole_number(&prompt->debugger.calculator, text, 1, most, count, problem);
}

Text prompt_split(Text *text, const char *separator) {
    size_t at = 0;
    while (at < text->length && !text_starts_with(text_from(*text, at), separator)) {
        at++;
    }
    Text after = text_from(*text, at < text->length ? at + strlen(separator) : at);
    *text = text_trim((Text){text->chars, at});
    return text_trim(after);
}

// ---- The whole

static bool should_pause(void *context) {
    Prompt *prompt = context;
    prompt_flush(prompt);
    prompt->frames_left -= prompt->frames_left > 0 && !prompt->debugger.is_reversing;
    return prompt->frames_left == 0 || prompt->cannot_print ||
           (prompt->was_interrupted && prompt->was_interrupted());
}

void prompt_begin(Prompt *prompt, const DebugStart *start) {
    enum { USUAL_LIMIT_SECONDS = 300 };
    debugger_begin(&prompt->debugger, start);
    prompt->debugger.should_pause = should_pause;
    prompt->debugger.context = prompt;
    if (prompt->frame_limit == 0) {
        prompt->frame_limit = USUAL_LIMIT_SECONDS * start->game->machine->kind->frame_rate;
    }
    prompt_show_stop(prompt);
    prompt_flush(prompt);
}

bool prompt_obey(Prompt *prompt, Text line, Problem *problem) {
    line = text_trim(line);
    if (line.length == 0 || line.chars[0] == '#') {
        return true;
    }
    if (line.length > LONGEST_LINE || memchr(line.chars, 0, line.length)) {
        return FAIL(problem, "a command must be text, of %d characters at most", LONGEST_LINE);
    }
    Text word = {line.chars, 1};
    while (word.length < line.length && !ascii_is_space(word.chars[word.length]) &&
           word.chars[word.length] != '/') {
        word.length++;
    }
    Text arguments = text_trim(text_from(line, word.length));
    const struct Command *command = find_command(word, problem);
    if (!command) {
        return false;
    }
    bool needs_some = command->arguments[0] && command->arguments[0] != '[' && command->run != echo;
    if ((needs_some && arguments.length == 0) ||
        (!command->arguments[0] && arguments.length > 0 && command->run != help)) {
        return FAIL(problem, "'%.*s' takes %s", TEXT_ARGS(first_name(command)),
                    needs_some ? command->arguments : "nothing after it");
    }
    prompt->frames_left = prompt->frame_limit;
    prompt->is_repeatable = command->run == prompt_forward || command->run == prompt_back ||
                            (command->run == prompt_list && arguments.length == 0);
    bool done = command->run(prompt, command->variant, arguments, problem);
    prompt_flush(prompt);
    return done;
}

static void offer(Text word, Text start, Arena *arena, StringList *words) {
    if (begins_with(word, start)) {
        ARRAY_PUSH(*words, arena_string(arena, word));
    }
}

static void offer_places(const Game *game, Text start, Arena *arena, StringList *words) {
    for (size_t i = 0; i < game_cpu(game)->register_count; i++) {
        offer(text_of(game_cpu(game)->registers[i].name), start, arena, words);
    }
    if (!game->index) {
        return;
    }
    const Assembly *assembly = game->index->assembly;
    for (size_t i = 0; i < game->index->labels.count; i++) {
        offer(text_of(game->index->labels.items[i].name), start, arena, words);
    }
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        if (symbol->top_level && symbol->kind != SYMBOL_LABEL) {
            offer(text_of(symbol->name), start, arena, words);
        }
    }
    for (size_t i = 0; i < assembly->sources.files.count; i++) {
        if (!assembly->sources.files.items[i]->computed) {
            offer(text_of(assembly->sources.files.items[i]->path), start, arena, words);
        }
    }
}

size_t prompt_complete(const Prompt *prompt, Text line, Arena *arena, StringList *words) {
    size_t start = line.length;
    while (start > 0 && !strchr(" (?,+", line.chars[start - 1])) {
        start--;
    }
    const Game *game = prompt->debugger.game;
    Text begun = text_from(line, start);
    Text before = {line.chars, start};
    Text word;
    Problem problem;
    const struct Command *command =
        text_next_word(&before, &word) ? find_command(word, &problem) : NULL;
    if (!command || command->run == help) {
        for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
            offer(first_name(&COMMANDS[i]), begun, arena, words);
        }
    } else if (command->run == prompt_info) {
        for (size_t i = 0; INFO_TOPICS[i]; i++) {
            offer(text_of(INFO_TOPICS[i]), begun, arena, words);
        }
    } else if (command->run == prompt_press || command->run == prompt_hold) {
        for (const KeyName *key = game->machine->kind->keyboard->names; key->name; key++) {
            offer(text_of(key->name), begun, arena, words);
        }
    } else {
        offer_places(game, begun, arena, words);
    }
    return start;
}

void prompt_finish(Prompt *prompt) {
    debugger_free(&prompt->debugger);
    ARRAY_FREE(prompt->displays);
    buffer_free(&prompt->out);
    arena_free(&prompt->arena);
}
