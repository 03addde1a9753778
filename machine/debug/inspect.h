// What a stopped game shows: its line, its calls and its code.
//
// An instruction that a macro made has a line in that macro, and one at each call on the way out.
// A view is the macro call to take the line from, where NULL is the source outside all macros.
#ifndef ADDER_MACHINE_DEBUG_INSPECT_H
#define ADDER_MACHINE_DEBUG_INSPECT_H

#include "machine/debug/debugger.h"

// Whether `inner` is the view, or a call made within it.
bool inspect_is_within(const Expansion *inner, const Expansion *view);

// The call on the view's own lines that led to the placement; NULL if it is written there itself.
const Expansion *inspect_call_within(const Placement *placement, const Expansion *view);

// The placement must be within the view.
Span inspect_span(const Placement *placement, const Expansion *view);
SourceLine inspect_line(const Game *game, const Placement *placement, const Expansion *view);

// The innermost view, but that a macro's first instruction is shown at the macro's call.
const Expansion *inspect_usual_view(const Game *game, const Placement *placement);
const Expansion *inspect_view_of_line(const Game *game, const Placement *placement, SourceLine line,
                                      const Expansion *otherwise);

Decoded inspect_decode(const Game *game, uint16_t address);

// As inspect_decode says, unless that would run into an instruction of the source.
uint8_t inspect_instruction_size(const Game *game, uint16_t address);

// With the label of the address that it names, if that has one.
void inspect_disassemble(const Game *game, uint16_t address, Buffer *out);

// Where the instruction before this one most likely starts.
uint16_t inspect_previous_instruction(const Game *game, uint16_t address);

// Of the present routine, which has returned once the machine is less deep. That depth is 0 if it
// was not called.
Caller inspect_caller(const Debugger *debugger);

typedef enum StackFrameKind { STACK_ROUTINE, STACK_MACRO, STACK_INTERRUPT } StackFrameKind;

typedef struct StackFrame {
    StackFrameKind kind;
    const char *name;
    uint16_t address;
    Span span; // may be NO_SPAN
} StackFrame;

typedef ARRAY(StackFrame) StackFrames;

// Fills an empty list, innermost first. The names are in the arena.
void inspect_stack(const Debugger *debugger, Arena *arena, StackFrames *frames);

// Such as "Breakpoint 2, draw". Nothing for a step that went as asked.
void inspect_reason(const Debugger *debugger, Buffer *out);

// Such as "frame 3, 1200 cycles; 17 since the last stop".
void inspect_time(const Debugger *debugger, Buffer *out);

#endif
