// From addresses to the statements and labels that made them, and back. Overlays and banks put
// several statements at one address, so most questions also take the memory as it is now.
#ifndef ADDER_ASM_INDEX_ADDRESSES_H
#define ADDER_ASM_INDEX_ADDRESSES_H

#include "asm/assemble.h"
#include "base/name_table.h"

typedef struct SourceLine {
    const char *path; // NULL for no place
    uint32_t line;
} SourceLine;

static inline bool source_line_equal(SourceLine a, SourceLine b) {
    return a.line == b.line && a.path && b.path && strcmp(a.path, b.path) == 0;
}

// Placements that follow one another both in the source and in memory. They are loaded together.
typedef struct Stretch {
    uint32_t first; // indices into the assembly's placements
    uint32_t end;
} Stretch;

typedef struct Label {
    const char *name; // with the scopes around it, as in "draw.loop"
    uint16_t address;
    uint32_t section;
    const Placement *placement; // the one that it stands before, or NULL
} Label;

typedef ARRAY(const Placement *) PlacementList;

// It borrows the assembly, which needs keep_details.
typedef struct AddressIndex {
    Assembly *assembly;
    uint32_t *starts;     // by address, and one more: where its run of `candidates` starts
    uint32_t *candidates; // indices of the placements that cover each address
    Stretch *stretches;   // by placement
    SourceLine *lines;    // by placement
    ARRAY(Label) labels;  // in order of address; of those at one address, the best name is last
    NameTable symbols;    // the top-level ones
} AddressIndex;

AddressIndex *address_index_new(Assembly *assembly);

// This and the next three take a NULL index, as that of a program with no source.
void address_index_free(AddressIndex *index);

// Of the placements that cover the address, the one that is in `memory`. NULL if there is none, or
// if it is an instruction and its code has not been loaded.
const Placement *address_index_find(const AddressIndex *index, uint16_t address,
                                    const uint8_t *memory);

// The placement that starts at the address, in the same stretch as `other`. Either may be NULL.
const Placement *address_index_near(const AddressIndex *index, const Placement *other,
                                    uint16_t address);

// The nearest label at or before the address, of those that were assembled with the placement.
// With no placement, it must be at the address and not that of code. May be NULL.
const Label *address_index_label(const AddressIndex *index, uint16_t address,
                                 const Placement *placement);

// The first placement from number `first` on that starts at the address in that section, or NULL.
const Placement *address_index_in_section(const AddressIndex *index, uint16_t address,
                                          uint32_t section, size_t first);

static inline bool address_index_covers(const AddressIndex *index, uint16_t address) {
    return index && index->starts[address] < index->starts[address + 1];
}

static inline SourceLine address_index_line(const AddressIndex *index, const Placement *placement) {
    return index->lines[placement - index->assembly->placements.items];
}

// The statement outside all macros that led to the placement.
static inline Span outermost_span(const Placement *placement) {
    Span span = placement->span;
    for (const Expansion *call = placement->expansion; call; call = call->caller) {
        span = call->call;
    }
    return span;
}

// Whether one statement made both, as Octo's comparisons do. `before` may be NULL.
bool address_index_goes_on(const AddressIndex *index, const Placement *before,
                           const Placement *placement);

SourceLine address_index_line_of_span(const AddressIndex *index, Span span);
const Label *address_index_find_label(const AddressIndex *index, Text name);

// The program's own spelling of a source's path. Either may have more folders in front than the
// other. NULL if it has no such source.
const char *address_index_find_path(const AddressIndex *index, const char *path);

// Adds the first placement of each copy of a line: a macro or a loop makes many, and a macro's call
// counts as all that it makes. A line that made nothing stands for the next that did, whose number
// is the result; 0 if there is none.
uint32_t address_index_find_line(const AddressIndex *index, SourceLine line, bool code_only,
                                 PlacementList *copies);

#endif
