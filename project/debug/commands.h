// What the files of the prompt share. A command appends to the prompt's `out`.
#ifndef ADDER_PROJECT_DEBUG_COMMANDS_H
#define ADDER_PROJECT_DEBUG_COMMANDS_H

#include "project/debug/prompt.h"

// `variant` tells apart the rows of the table that share a function.
typedef bool PromptCommand(Prompt *prompt, int variant, Text arguments, Problem *problem);

// ---- prompt.c

// Prints `out`, after the debugger's log and what a machine with no screen has printed.
void prompt_flush(Prompt *prompt);

// A count from 1, which is `usual` if there is no text.
bool prompt_count(Prompt *prompt, Text text, int64_t usual, int64_t most, int64_t *count,
                  Problem *problem);

// Cuts `text` at the first `separator`, and gives what followed it. Both are trimmed.
Text prompt_split(Text *text, const char *separator);

static inline const char *prompt_string(Prompt *prompt, Text text) {
    return arena_string(&prompt->arena, text);
}

// ---- moving.c: the variant is a Motion

PromptCommand prompt_forward, prompt_back, prompt_until, prompt_last_write, prompt_run, prompt_goto;
void prompt_show_stop(Prompt *prompt);

// ---- stopping.c

enum { TEMPORARY_BREAKPOINT = 8, LOGGING_BREAKPOINT = 16 }; // with Trap bits, in a variant
enum { DELETE_BREAKPOINT, ENABLE_BREAKPOINT, DISABLE_BREAKPOINT };

PromptCommand prompt_break, prompt_condition, prompt_ignore, prompt_change_breakpoints;
void prompt_list_breakpoints(Prompt *prompt);

// As in gdb, nothing is where the game is, a number is a line of this file, and * marks an address.
const char *prompt_place(Prompt *prompt, Text text);

// ---- looking.c

extern const char *const INFO_TOPICS[]; // ends with NULL

PromptCommand prompt_show_value, prompt_display, prompt_undisplay, prompt_examine, prompt_assign,
    prompt_backtrace, prompt_info, prompt_list, prompt_disassemble, prompt_screen, prompt_press,
    prompt_hold;
void prompt_show_displays(Prompt *prompt);

#endif
