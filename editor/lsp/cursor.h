// What is being typed at a position. The text there is seldom whole, so this goes by words alone.
#ifndef ADDER_EDITOR_LSP_CURSOR_H
#define ADDER_EDITOR_LSP_CURSOR_H

#include "asm/index/words.h"
#include "editor/lsp/request.h"

// An open bracket, or in BeebAsm syntax the statement itself, and which argument has been reached.
typedef struct EnclosingCall {
    Lexeme name; // its text is empty for a bracket that only groups
    size_t argument;
    Text key; // of that argument; may be empty
} EnclosingCall;

enum { MOST_OPEN_CALLS = 32, REMEMBERED_WORDS = 16 };

typedef struct Cursor {
    Lexeme word; // the one that the position is in or just after; or else an empty name
    Text typed;  // its part before the position
    Lexeme before[REMEMBERED_WORDS]; // on its line, or in its statement; the nearest comes first
    size_t before_count;
    EnclosingCall statement;
    EnclosingCall calls[MOST_OPEN_CALLS]; // the innermost comes last
    size_t call_count;
} Cursor;

void cursor_read(Request *request, Cursor *cursor);

// The innermost open call that has a name, or NULL.
const EnclosingCall *cursor_call(const Cursor *cursor);

// Takes the next of the parameters in a signature such as "path, mode=1". False at the end.
bool signature_next_parameter(Text *rest, Text *parameter);

#endif
