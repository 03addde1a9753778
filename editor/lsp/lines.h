// Positions as the protocol counts them: lines ended by LF, CRLF or CR, and UTF-16 units in a line.
#ifndef ADDER_EDITOR_LSP_LINES_H
#define ADDER_EDITOR_LSP_LINES_H

#include "base/json.h"

typedef struct Position {
    uint32_t line;
    uint32_t character;
} Position;

// Set `text`, which it borrows, and leave the rest zero. Lines are found only as far as is needed.
typedef struct Lines {
    Text text;
    ARRAY(uint32_t) starts;
    bool complete;
    size_t last_offset; // the last answer, so that going along one long line takes linear time
    Position last;
} Lines;

// A position past the end of its line, or of the text, means that end.
size_t lines_offset(Lines *lines, Position position);
Position lines_position(Lines *lines, size_t offset);

// Without its line end. Empty past the end of the text.
Text lines_text(Lines *lines, uint32_t line);
size_t utf16_length(Text text);

// False if the JSON is not a Position.
bool lines_read_offset(Lines *lines, const json_t *position, size_t *offset);
json_t *lines_json_position(Lines *lines, size_t offset);
json_t *lines_json_range(Lines *lines, size_t start, size_t length);
void lines_free(Lines *lines);

#endif
