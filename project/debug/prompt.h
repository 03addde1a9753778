// The commands of `adder debug`: a line of text in, text on the host's streams out.
#ifndef ADDER_PROJECT_DEBUG_PROMPT_H
#define ADDER_PROJECT_DEBUG_PROMPT_H

#include "base/host.h"
#include "machine/debug/breakpoints.h"

// It must not move once begun.
typedef struct Prompt {
    const Host *host;                            // its paths start where the user's do
    uint32_t frame_limit;                        // for one command; 0 for the usual
    bool (*was_interrupted)(void);               // these two may be NULL
    void (*draw)(Machine *machine, Buffer *out); // a better picture than the screen's text

    Debugger debugger;
    Arena arena;
    Buffer out;
    StringList displays;
    uint32_t frames_left;
    uint32_t listed;    // the position in the sources that `list` goes on from, or 0
    bool is_repeatable; // the last command
    bool has_quit;
    bool cannot_print;
} Prompt;

// The caller has set `host`, and may have set the next three. Says where the game is.
void prompt_begin(Prompt *prompt, const DebugStart *start);
bool prompt_obey(Prompt *prompt, Text line, Problem *problem);

// Fills an empty list with the words that could finish the line's last one, and gives where that
// starts.
size_t prompt_complete(const Prompt *prompt, Text line, Arena *arena, StringList *words);
void prompt_finish(Prompt *prompt);

#endif
