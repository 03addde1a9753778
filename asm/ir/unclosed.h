// Guesses where a missing ENDIF, ENDMACRO or @end belongs. Putting it at the end of the file would
// hide all that follows, its definitions and its errors alike.
#ifndef ADDER_ASM_IR_UNCLOSED_H
#define ADDER_ASM_IR_UNCLOSED_H

#include "asm/ir/program.h"

// Of the line on which `span` starts.
size_t line_indentation(const SourceMap *sources, Span span);

// Ends the innermost open block, whose latest arm has this index, as if its end had been written.
void insert_missing_end(Program *program, size_t last_arm);

#endif
