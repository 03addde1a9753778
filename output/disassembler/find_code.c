// Telling code from data. Every jump, branch and call is followed from the entry points. Then the
// CPU's `study` looks in that code for signs of more, such as jump tables, and the two take turns
// until nothing new is found. A wrong guess makes the source harder to read, but never changes the
// bytes that it assembles to.
#include "output/disassembler/disassembly.h"

enum { MOST_ROUNDS = 100, MOST_STEPS_CHECKED = 200 };

void note_reference(Disassembly *disassembly, uint32_t address, Reference reference) {
    if (address < MEMORY_SIZE && reference > disassembly->places[address].reference) {
        disassembly->places[address].reference = (uint8_t)reference;
    }
}

void add_code(Disassembly *disassembly, uint32_t address, Reference reference) {
    note_reference(disassembly, address, reference);
    if (holds_address(disassembly, address) && !disassembly->places[address].in_code) {
        ARRAY_PUSH(disassembly->pending, address);
    }
}

// An instruction that lies wholly in the program, and shares no byte with one that is known.
static bool decode_fresh(const Disassembly *disassembly, uint32_t address, Step *step) {
    bool fresh = holds_address(disassembly, address) &&
                 disassembly->notation->decode(disassembly, address, step) &&
                 address + step->size <= disassembly->end;
    for (unsigned i = 0; fresh && i < step->size; i++) {
        fresh = !disassembly->places[address + i].in_code;
    }
    return fresh;
}

static bool splits_an_instruction(const Disassembly *disassembly, uint32_t address) {
    return disassembly->places[address].in_code && disassembly->places[address].size == 0;
}

bool looks_like_code(const Disassembly *disassembly, uint32_t address) {
    for (int steps = 0; steps < MOST_STEPS_CHECKED && !disassembly->places[address].size; steps++) {
        Step step;
        if (!decode_fresh(disassembly, address, &step) || step.is_unlikely ||
            (step.reference >= REFERENCE_JUMP && splits_an_instruction(disassembly, step.target))) {
            return false;
        }
        if (!step.runs_on) {
            break;
        }
        address += step.size;
    }
    return true;
}

static void follow(Disassembly *disassembly, uint32_t address) {
    for (Step step; decode_fresh(disassembly, address, &step); address += step.size) {
        disassembly->places[address].size = step.size;
        for (unsigned i = 0; i < step.size; i++) {
            disassembly->places[address + i].in_code = true;
        }
        if (step.reference >= REFERENCE_JUMP) {
            add_code(disassembly, step.target, step.reference);
        } else {
            note_reference(disassembly, step.target, step.reference);
        }
        if (step.skips) {
            add_code(disassembly, address + step.size + step.skips, REFERENCE_NONE);
        }
        if (!step.runs_on) {
            break;
        }
    }
}

static void follow_pending(Disassembly *disassembly) {
    // In order of discovery, so that of two overlapping readings the more direct one wins.
    for (size_t i = 0; i < disassembly->pending.count; i++) {
        follow(disassembly, disassembly->pending.items[i]);
    }
    disassembly->pending.count = 0;
}

static bool try_guess(Disassembly *disassembly, uint32_t address) {
    AddressFacts *place = &disassembly->places[address];
    bool is_new = holds_address(disassembly, address) && !place->in_code && !place->was_considered;
    place->was_considered = true;
    if (!is_new || !looks_like_code(disassembly, address)) {
        return false;
    }
    add_code(disassembly, address, REFERENCE_NONE);
    follow_pending(disassembly);
    return true;
}

// Gives whether it found any code.
static bool study(Disassembly *disassembly) {
    disassembly->guesses.count = 0;
    disassembly->notation->study(disassembly);
    bool found = disassembly->pending.count > 0;
    follow_pending(disassembly);
    for (size_t i = 0; i < disassembly->guesses.count; i++) {
        found |= try_guess(disassembly, disassembly->guesses.items[i]);
    }
    return found;
}

// A symbol file does not say which names are code. One that the code reads or writes is not.
static bool try_names(Disassembly *disassembly) {
    bool found = false;
    for (size_t i = 0; i < disassembly->binary->names.count; i++) {
        uint32_t address = disassembly->binary->names.items[i].address;
        if (disassembly->places[address].reference == REFERENCE_NONE) {
            found |= try_guess(disassembly, address);
        }
    }
    return found;
}

void trace_code(Disassembly *disassembly) {
    for (size_t i = 0; i < disassembly->binary->entries.count; i++) {
        add_code(disassembly, disassembly->binary->entries.items[i], REFERENCE_ENTRY);
    }
    for (int round = 0; round < MOST_ROUNDS && (study(disassembly) || try_names(disassembly));) {
        round++;
    }
}
