// The 6502 in BeebAsm's syntax.
#include "backends/mos6502/disassemble.h"
#include "machine/bbc_names.h"
#include "output/disassembler/disassembly.h"

enum { PAGE = 0x100, BYTES_PER_LINE = 16, LONGEST_NAME = 100 };
enum { SHORTEST_TEXT = 5, LONGEST_TEXT = 64 };

// ---- Names

static const char *take_name(Disassembly *disassembly, const char *wanted) {
    Arena *arena = &disassembly->arena;
    char *stem =
        arena_format(arena, "%s%.*s", ascii_is_letter(wanted[0]) || wanted[0] == '_' ? "" : "_",
                     LONGEST_NAME, wanted);
    for (char *c = stem; *c; c++) {
        if (!ascii_is_letter(*c) && !ascii_is_digit(*c)) {
            *c = '_';
        }
    }
    const char *name = stem;
    while (name_table_get(&disassembly->taken_names, name)) {
        name = arena_format(arena, "%s_%zu", stem, ++disassembly->renamed);
    }
    (void)name_table_set(&disassembly->taken_names, name, name);
    return name;
}

static void take_fixed_names(Disassembly *disassembly) {
    static const char *const BUILT_IN[] = {"A", "a", "PI", "TRUE", "FALSE", "CPU", "VERBOSE"};
    for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++) {
        (void)take_name(disassembly, BUILT_IN[i]);
    }
}

// An address, or the second byte of a vector.
static const char *operand_name(Disassembly *disassembly, uint32_t address) {
    const char *name = use_name(disassembly, address);
    if (!name && address > BBC_FIRST_VECTOR && address < BBC_VECTORS_END) {
        name = use_name(disassembly, address - 1);
        return name ? arena_format(&disassembly->arena, "%s+1", name) : NULL;
    }
    return name;
}

// The byte as part of an address in the program, or NULL.
static const char *pointer_text(Disassembly *disassembly, uint32_t address, const char *before,
                                const char *after) {
    const AddressFacts *place = &disassembly->places[address];
    const char *name = place->pointer_half ? use_name(disassembly, place->pointee) : NULL;
    return name ? arena_format(&disassembly->arena, "%s%s%s%s", before, name,
                               place->is_for_return ? "-1" : "", after)
                : NULL;
}

static const char *half_text(Disassembly *disassembly, uint32_t address) {
    bool is_low = disassembly->places[address].pointer_half == LOW_HALF;
    return pointer_text(disassembly, address, is_low ? "LO(" : "HI(", ")");
}

// ---- Instructions

static AddressMode zero_page_form(AddressMode mode) {
    return mode == MODE_ABSOLUTE     ? MODE_ZERO_PAGE
           : mode == MODE_ABSOLUTE_X ? MODE_ZERO_PAGE_X
           : mode == MODE_ABSOLUTE_Y ? MODE_ZERO_PAGE_Y
                                     : MODE_COUNT;
}

// Whether BeebAsm can be asked for just these bytes.
static bool beebasm_has(const Disassembly *disassembly, uint32_t address,
                        Mos6502Instruction instruction, uint32_t operand) {
    Mos6502Cpu cpu = mos6502_base_cpu(disassembly->binary->cpu);
    const Mos6502Opcode *opcode = mos6502_opcode(instruction.mnemonic, instruction.mode, cpu);
    AddressMode short_mode = zero_page_form(instruction.mode);
    bool would_shrink = operand < PAGE && short_mode != MODE_COUNT &&
                        mos6502_opcode(instruction.mnemonic, short_mode, cpu);
    bool wraps = instruction.mode == MODE_RELATIVE && labs((long)operand - (long)address) > PAGE;
    bool meets_jump_bug = instruction.mode == MODE_JUMP_INDIRECT && operand % PAGE == PAGE - 1;
    return opcode && !would_shrink && !wraps && !meets_jump_bug;
}

static bool write_instruction(Disassembly *disassembly, uint32_t address, Buffer *out) {
    const uint8_t *bytes = disassembly->memory + address;
    Mos6502Instruction instruction = disassembly->decoder.instructions[bytes[0]];
    uint32_t operand = mos6502_operand(instruction, (uint16_t)address, bytes);
    // BeebAsm sizes an operand from further down as if it were the current address.
    bool would_be_missized = holds_address(disassembly, operand) && operand > address &&
                             address < PAGE && instruction.mode != MODE_RELATIVE;
    const char *name = NULL;
    if (instruction.mode == MODE_IMMEDIATE) {
        name = half_text(disassembly, address + 1);
    } else if (instruction.mode > MODE_IMMEDIATE && !would_be_missized) {
        name = operand_name(disassembly, operand);
    }
    mos6502_disassemble(instruction, (uint16_t)address, bytes, name, out);
    return beebasm_has(disassembly, address, instruction, operand);
}

// ---- Data

static bool is_printable(uint8_t byte) {
    return byte >= ' ' && byte <= '~' && byte != '"';
}

// How much text starts here. Graphics have printable bytes too, but few runs of letters.
static uint32_t text_length(const uint8_t *bytes, uint32_t room) {
    uint32_t length = 0;
    uint32_t letters = 0;
    uint32_t changes = 0;
    for (; length < room && length < LONGEST_TEXT && is_printable(bytes[length]); length++) {
        letters += ascii_is_letter(bytes[length]);
        changes += length > 0 && bytes[length] != bytes[length - 1];
    }
    bool is_long = length >= SHORTEST_TEXT || (length == room && letters == length);
    return is_long && letters * 2 >= changes && letters > 2 && changes > 1 ? length : 0;
}

static uint32_t write_pointer(Disassembly *disassembly, uint32_t address, uint32_t room,
                              Buffer *out) {
    const AddressFacts *place = &disassembly->places[address];
    bool is_word = room > 1 && place[0].pointer_half == LOW_HALF &&
                   place[1].pointer_half == HIGH_HALF && place[0].pointee == place[1].pointee &&
                   place[0].is_for_return == place[1].is_for_return;
    buffer_string(out, is_word ? pointer_text(disassembly, address, "EQUW ", "") : "EQUB ");
    buffer_string(out, is_word ? "" : half_text(disassembly, address));
    return is_word ? 2 : 1;
}

static uint32_t write_data(Disassembly *disassembly, uint32_t address, uint32_t end, Buffer *out) {
    const uint8_t *bytes = disassembly->memory + address;
    uint32_t room = end - address;
    if (disassembly->places[address].pointer_half) {
        return write_pointer(disassembly, address, room, out);
    }
    uint32_t count = count_zeros(disassembly, address, end);
    if (count > 0) {
        buffer_format(out, "SKIP %u", count);
        return count;
    }
    count = text_length(bytes, room);
    if (count > 0) {
        buffer_format(out, "EQUS \"%.*s\"", (int)count, (const char *)bytes);
        return count;
    }
    do {
        count++;
    } while (count < room && count < BYTES_PER_LINE &&
             !disassembly->places[address + count].pointer_half &&
             !text_length(bytes + count, room - count) &&
             !count_zeros(disassembly, address + count, end));
    write_bytes(disassembly, address, count, out);
    return count;
}

// ---- The frame

static void write_constant(const char *name, uint32_t address, Buffer *out) {
    buffer_format(out, "%s = &%0*X\n", name, address < PAGE ? 2 : 4, address);
}

static void write_label(const char *name, unsigned offset, Buffer *out) {
    if (offset > 0) {
        buffer_format(out, "%s = P%% + %u\n", name, offset);
    } else {
        buffer_format(out, ".%s\n", name);
    }
}

static uint32_t write_head(Disassembly *disassembly, Buffer *out) {
    buffer_string(out, mos6502_base_cpu(disassembly->binary->cpu) == CPU_65C02 ? "\nCPU 1" : "");
    buffer_format(out, "\nORG &%04X\n", disassembly->start);
    return disassembly->start;
}

static void write_tail(const Disassembly *disassembly, Buffer *out) {
    enum { ADDRESS_BITS = 0xFFFFFF }; // all that BeebAsm takes
    const Binary *binary = disassembly->binary;
    buffer_string(out, "\nSAVE \"");
    for (const char *c = binary->file_name; *c; c++) {
        bool is_plain = is_printable((uint8_t)*c) && !strchr("/\\:", *c);
        buffer_byte(out, is_plain ? (uint8_t)*c : '_');
    }
    buffer_format(out, "\", &%04X, P%%, &%04X, &%04X\n", disassembly->start,
                  binary->exec & ADDRESS_BITS, binary->load & ADDRESS_BITS);
}

const Notation BEEB_NOTATION = {
    .decode = mos6502_decode_step,
    .study = mos6502_study,
    .take_name = take_name,
    .take_fixed_names = take_fixed_names,
    .usual_name = bbc_address_name,
    .write_instruction = write_instruction,
    .write_data = write_data,
    .write_constant = write_constant,
    .write_label = write_label,
    .write_head = write_head,
    .write_tail = write_tail,
    .deepest_label = 2,
    .address_digits = 4,
    .word_separator = '_',
    .comment = "\\",
    .bytes_opener = "EQUB ",
    .byte_separator = ", ",
    .hex_prefix = "&",
};
