// The disassembler's state, and what it needs to know of each CPU and its syntax.
#ifndef ADDER_OUTPUT_DISASSEMBLER_DISASSEMBLY_H
#define ADDER_OUTPUT_DISASSEMBLER_DISASSEMBLY_H

#include "base/name_table.h"
#include "output/disassembler/disassemble.h"
#include "output/octo_names.h"

// How the program refers to an address. A later one outranks an earlier, and gives the label.
typedef enum Reference {
    REFERENCE_NONE,
    REFERENCE_DATA,
    REFERENCE_SPRITE,
    REFERENCE_JUMP,
    REFERENCE_CALL,
    REFERENCE_ENTRY,
} Reference;

// What is known of one address.
typedef struct AddressFacts {
    uint8_t size;           // of the instruction that starts here, or 0
    bool in_code;           // it is part of an instruction
    bool was_considered;    // as the start of code that nothing jumps to
    uint8_t reference;      // a Reference
    uint8_t picture_row;    // a picture starts here, with so many bytes in a row; or 0
    uint16_t picture_bytes; // at most, since a label or code also ends it
    uint8_t pointer_half;   // this byte is the low (1) or the high (2) byte of `pointee`; or 0
    uint16_t pointee;
    bool is_for_return; // the pointer is one less, as RTS wants
    const char *name;
    bool name_is_used; // for an address outside the program, which then needs a definition
} AddressFacts;

// What one instruction does to the flow of control.
typedef struct Step {
    uint8_t size;
    bool runs_on;        // to the next instruction
    uint8_t skips;       // so many bytes after itself, sometimes; or 0
    Reference reference; // to `target`
    uint32_t target;
    bool is_unlikely; // valid, but more often met in data than in code
} Step;

typedef struct Disassembly {
    const Binary *binary;
    const struct Notation *notation;
    uint32_t start;
    uint32_t end;
    uint8_t *memory; // all of it, with a few spare zeros at the end
    AddressFacts *places;
    Addresses pending; // code that is still to be followed
    Addresses guesses; // addresses that may be code
    Mos6502Decoder decoder;
    Arena arena;
    NameTable taken_names;
    size_t renamed; // how many names had to be given a number
    OctoNames octo_names;
} Disassembly;

// One CPU, and the syntax that its source is written in.
typedef struct Notation {
    // False if the bytes are no instruction.
    bool (*decode)(const Disassembly *disassembly, uint32_t address, Step *step);
    // Looks through the code found so far for pointers, jump tables and pictures.
    void (*study)(Disassembly *disassembly);
    // Takes a free name that the original assembler reads, as like `wanted` as can be.
    const char *(*take_name)(Disassembly *disassembly, const char *wanted);
    // Gives names that the machine or the syntax fixes. It is called before any other is taken.
    void (*take_fixed_names)(Disassembly *disassembly);
    // What an address outside the program is called, or NULL. May be NULL.
    const char *(*usual_name)(uint32_t address);
    // Each of these writes part of one line. The first gives false if its words would not assemble
    // to the same bytes; the second writes some of the bytes up to `end`, and gives how many.
    bool (*write_instruction)(Disassembly *disassembly, uint32_t address, Buffer *out);
    uint32_t (*write_data)(Disassembly *disassembly, uint32_t address, uint32_t end, Buffer *out);
    void (*write_constant)(const char *name, uint32_t address, Buffer *out);
    // A label that lies `offset` bytes into what follows.
    void (*write_label)(const char *name, unsigned offset, Buffer *out);
    // Gives the address that the body starts from.
    uint32_t (*write_head)(Disassembly *disassembly, Buffer *out);
    void (*write_tail)(const Disassembly *disassembly, Buffer *out); // may be NULL

    unsigned deepest_label; // the greatest offset that write_label takes
    int address_digits;
    char word_separator; // in the names made up here
    const char *comment;
    const char *bytes_opener;
    const char *byte_separator;
    const char *hex_prefix;
} Notation;

extern const Notation BEEB_NOTATION;
extern const Notation OCTO_NOTATION;

static inline bool holds_address(const Disassembly *disassembly, uint32_t address) {
    return address >= disassembly->start && address < disassembly->end;
}

// ---- find_code.c

void note_reference(Disassembly *disassembly, uint32_t address, Reference reference);

// Marks the address as code, to be followed.
void add_code(Disassembly *disassembly, uint32_t address, Reference reference);

// Whether the instructions from there to the next jump or return would make sense.
bool looks_like_code(const Disassembly *disassembly, uint32_t address);

// Finds all the code that the entries and the notation's `study` lead to.
void trace_code(Disassembly *disassembly);

// ---- source.c

// The address's name, or NULL.
const char *use_name(Disassembly *disassembly, uint32_t address);

// How many zeros start here, if they are enough to be written as a gap; otherwise 0.
uint32_t count_zeros(const Disassembly *disassembly, uint32_t address, uint32_t end);
void write_bytes(const Disassembly *disassembly, uint32_t address, uint32_t count, Buffer *out);
void write_source(Disassembly *disassembly, Buffer *out);

// ---- mos6502_flow.c

enum { LOW_HALF = 1, HIGH_HALF = 2 };
bool mos6502_decode_step(const Disassembly *disassembly, uint32_t address, Step *step);
void mos6502_study(Disassembly *disassembly);

#endif
