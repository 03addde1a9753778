// An editor assembles nearly the same program on each keystroke. Generators are pure, so a run may
// take their results from an earlier assembly, as long as every file that they read is the same.
#ifndef ADDER_ASM_ENGINE_BORROW_H
#define ADDER_ASM_ENGINE_BORROW_H

#include "asm/engine/memo.h"

void borrow_note_read(Engine *engine, GeneratorRead read);

// Like memo_find, but failing that it takes over the lender's result for the same key.
Memo *memo_find_or_borrow(Engine *engine, MemoKey key);

#endif
