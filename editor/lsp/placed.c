#include "editor/lsp/placed.h"

#include "backends/mos6502/disassemble.h"

Span placed_from(const Assembly *assembly, const Placement *placement, Span text) {
    Span span = source_written_span(&assembly->sources, placement->span);
    Span found = span_holds(text, span.start) ? span : NO_SPAN;
    for (const Expansion *step = placement->expansion; step; step = step->caller) {
        found = span_holds(text, step->call.start) ? step->call : found;
    }
    return found;
}

const Symbol *placed_symbol(const Assembly *assembly, const IndexEntry *entry) {
    const Symbol *namesake = NULL;
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        if (symbol->kind == SYMBOL_LABEL && symbol->name[0] == entry->name.chars[0] &&
            text_is(entry->name, symbol->name)) {
            if (symbol->span.start == entry->statement.start) {
                return symbol;
            }
            namesake = namesake ? namesake : symbol;
        }
    }
    // An Octo label that a macro made has its name in one place and its statement in another.
    return assembly->syntax == SYNTAX_OCTO ? namesake : NULL;
}

size_t placed_size(const Assembly *assembly, const IndexEntry *entry, const Symbol *label) {
    size_t end = assembly->placements.count;
    for (const Symbol *next = label + 1; next < assembly->symbols.items + assembly->symbols.count;
         next++) {
        bool is_inside = label->top_level
                             ? !next->top_level
                             : entry->body && span_holds(entry->body->span, next->span.start);
        if (next->kind == SYMBOL_LABEL && !is_inside && next->section == label->section &&
            next->next_placement > label->next_placement) {
            end = next->next_placement;
            break;
        }
    }
    size_t size = 0;
    for (size_t i = label->next_placement; i < end; i++) {
        const Placement *placement = &assembly->placements.items[i];
        if (placement->section != label->section) {
            continue;
        }
        if (placement->address != label->value.number + (double)size ||
            (entry->scope && !placed_from(assembly, placement, entry->scope->span).start)) {
            break;
        }
        size += placement->bytes.length;
    }
    return size;
}

Mos6502Instruction placed_mos6502(Request *request, const Placement *placement) {
    Mos6502Decoder **decoder = &request->decoders[placement->cpu];
    if (!*decoder) {
        *decoder = ARENA_NEW(&request->arena, Mos6502Decoder);
        mos6502_decoder_init(*decoder, placement->cpu);
    }
    return (*decoder)->instructions[placement->bytes.data[0]];
}

// An instruction whose operand was in error may have been cut short.
static void copy_padded(const Placement *placement, uint8_t bytes[4]) {
    memset(bytes, 0, 4);
    memcpy(bytes, placement->bytes.data, placement->bytes.length < 4 ? placement->bytes.length : 4);
}

void placed_append_instruction(Request *request, const Placement *placement, Buffer *out) {
    uint8_t bytes[4];
    copy_padded(placement, bytes);
    if (request->assembly->instruction_set == INSTRUCTIONS_MOS6502) {
        mos6502_disassemble(placed_mos6502(request, placement), (uint16_t)placement->address, bytes,
                            NULL, out);
    } else {
        chip8_disassemble((uint16_t)(bytes[0] << 8 | bytes[1]),
                          (uint16_t)(bytes[2] << 8 | bytes[3]), NULL, out);
    }
}

bool placed_append_cycles(Request *request, const Placement *placement, Buffer *out) {
    uint8_t bytes[4];
    if (placement->kind != PLACED_INSTRUCTION || placement->bytes.length == 0 ||
        request->assembly->instruction_set != INSTRUCTIONS_MOS6502) {
        return false;
    }
    copy_padded(placement, bytes);
    mos6502_append_cycles(placed_mos6502(request, placement), (uint16_t)placement->address, bytes,
                          out);
    return true;
}
