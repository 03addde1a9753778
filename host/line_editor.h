// Lines typed at a terminal, with history and completion from libedit where the system has it.
// Only cli/ includes this.
#ifndef ADDER_HOST_LINE_EDITOR_H
#define ADDER_HOST_LINE_EDITOR_H

#include "base/buffer.h"

// Fills an empty list with the words that could finish `line`, and gives where its last word
// starts.
typedef size_t Completer(void *context, Text line, Arena *arena, StringList *words);

// From here until line_editor_end, Ctrl+C ends nothing.
void line_editor_begin(const char *prompt, Completer *complete, void *context);

// Replaces the buffer's contents. False at the end of input.
bool line_editor_read(Buffer *line);

// Whether Ctrl+C has been pressed since the last line was read.
bool line_editor_was_interrupted(void);
void line_editor_end(void);

#endif
