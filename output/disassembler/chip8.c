// CHIP-8 and its extensions, in Octo's syntax.
#include "output/disassembler/disassembly.h"

enum { BYTES_PER_LINE = 16, BIG_SPRITE_ROW = 2, BIG_SPRITE_BYTES = 32 };
enum { AFTER_ENTRY_JUMP = CHIP8_PROGRAM_START + 2, LONGEST_PICTURE = 512, MOST_PLANES = 3 };

static uint16_t word_at(const Disassembly *disassembly, uint32_t address) {
    return (uint16_t)(disassembly->memory[address] << 8 | disassembly->memory[address + 1]);
}

static Chip8Operation operation_at(const Disassembly *disassembly, uint32_t address) {
    return chip8_decode(word_at(disassembly, address));
}

static uint8_t size_at(const Disassembly *disassembly, uint32_t address) {
    return operation_at(disassembly, address) == C8_SET_I_LONG ? 4 : 2;
}

static bool decode(const Disassembly *disassembly, uint32_t address, Step *step) {
    Chip8Operation operation = operation_at(disassembly, address);
    *step = (Step){.size = size_at(disassembly, address),
                   .runs_on = true,
                   .target = word_at(disassembly, address) & 0xFFFU};
    switch (operation) {
    case C8_INVALID:
        return false;
    case C8_NATIVE:
        step->reference = REFERENCE_DATA;
        step->is_unlikely = true;
        return holds_address(disassembly, step->target);
    case C8_RETURN:
    case C8_EXIT:
        step->runs_on = false;
        break;
    case C8_JUMP:
    case C8_JUMP0:
    case C8_CALL:
        step->reference = operation == C8_CALL ? REFERENCE_CALL : REFERENCE_JUMP;
        step->runs_on = operation == C8_CALL;
        step->is_unlikely = !holds_address(disassembly, step->target);
        break;
    case C8_SET_I_LONG:
        step->target = word_at(disassembly, address + 2);
        step->reference = REFERENCE_DATA;
        break;
    case C8_SET_I:
        step->reference = REFERENCE_DATA;
        break;
    default:
        step->skips = text_starts_with(text_of(chip8_opcode(operation)->syntax), "if ")
                          ? size_at(disassembly, address + 2)
                          : 0;
    }
    return true;
}

// ---- Studying

static bool is_data(const Disassembly *disassembly, uint32_t address) {
    Reference reference = disassembly->places[address].reference;
    return reference == REFERENCE_DATA || reference == REFERENCE_SPRITE;
}

// What jump0 can reach is taken for routines, one after another, each ending in a jump or a return.
static void study_jump_table(Disassembly *disassembly, uint32_t table) {
    enum { REACH = 256 };
    bool starts_routine = true;
    bool may_skip = false;
    Step step;
    for (uint32_t at = table; at < table + REACH && holds_address(disassembly, at);
         at += step.size) {
        if (!decode(disassembly, at, &step) || step.is_unlikely ||
            (starts_routine && is_data(disassembly, at))) {
            return;
        }
        if (starts_routine) {
            ARRAY_PUSH(disassembly->guesses, at);
        }
        starts_routine = !step.runs_on && !may_skip;
        may_skip = step.skips > 0;
    }
}

// `:unpack 1 label` and `:unpack 2 label` make a jump or a call in v0 and v1, to be saved over
// another instruction. Coordinates look the same, so the target must follow the end of a routine.
static void study_unpacked_jump(Disassembly *disassembly, uint32_t address) {
    const uint8_t *bytes = disassembly->memory + address;
    uint16_t made = (uint16_t)(bytes[1] << 8 | bytes[3]);
    uint32_t target = made & 0xFFFU;
    Step before;
    if (bytes[2] == bytes[0] + 1 &&
        (chip8_decode(made) == C8_JUMP || chip8_decode(made) == C8_CALL) &&
        holds_address(disassembly, target) && !is_data(disassembly, target) &&
        decode(disassembly, target - 2, &before) && !before.runs_on) {
        ARRAY_PUSH(disassembly->guesses, target);
    }
}

// What i points at is taken for a picture, unless the code is seen to load, save or play it.
static void study_use_of_i(Disassembly *disassembly, uint32_t address, uint32_t target) {
    enum { MOST_STEPS = 16 };
    AddressFacts *place = &disassembly->places[target];
    Step step = {.runs_on = true};
    for (int i = 0; i < MOST_STEPS && step.runs_on && decode(disassembly, address, &step); i++) {
        Chip8Operation operation = operation_at(disassembly, address);
        if (operation == C8_SPRITE) {
            place->picture_row = word_at(disassembly, address) & 0xF ? 1 : BIG_SPRITE_ROW;
            place->picture_bytes = LONGEST_PICTURE;
            note_reference(disassembly, target, REFERENCE_SPRITE);
            return;
        }
        if (operation == C8_LOAD || operation == C8_SAVE || operation == C8_LOAD_RANGE ||
            operation == C8_SAVE_RANGE || operation == C8_BCD || operation == C8_AUDIO) {
            return;
        }
        bool enters = operation == C8_CALL || operation == C8_JUMP;
        address = enters ? step.target : address + step.size;
        step.runs_on |= enters;
    }
    if (!place->picture_row) {
        place->picture_row = 1;
        place->picture_bytes = BIG_SPRITE_BYTES;
    }
}

static void study(Disassembly *disassembly) {
    if (!disassembly->places[CHIP8_PROGRAM_START].was_considered) {
        disassembly->places[CHIP8_PROGRAM_START].was_considered = true;
        add_code(disassembly, CHIP8_PROGRAM_START, REFERENCE_NONE);
    }
    for (uint32_t at = disassembly->start; at < disassembly->end; at++) {
        Step step;
        if (!disassembly->places[at].size || !decode(disassembly, at, &step)) {
            continue;
        }
        Chip8Operation operation = operation_at(disassembly, at);
        if (operation == C8_JUMP0) {
            study_jump_table(disassembly, step.target);
        } else if (operation == C8_SET_BYTE) {
            study_unpacked_jump(disassembly, at);
        } else if (operation == C8_SET_I || operation == C8_SET_I_LONG) {
            study_use_of_i(disassembly, at + step.size, step.target);
        }
    }
}

// ---- Writing

static const char *take_name(Disassembly *disassembly, const char *wanted) {
    return octo_names_take_like(&disassembly->octo_names, wanted);
}

// Octo starts a ROM with a jump to `main`, unless that comes first.
static uint32_t address_of_main(const Disassembly *disassembly) {
    const AddressFacts *places = disassembly->places;
    uint32_t target = word_at(disassembly, CHIP8_PROGRAM_START) & 0xFFFU;
    bool is_octos_jump = places[CHIP8_PROGRAM_START].size > 0 &&
                         operation_at(disassembly, CHIP8_PROGRAM_START) == C8_JUMP &&
                         target > AFTER_ENTRY_JUMP && places[target].size > 0;
    return is_octos_jump ? target : CHIP8_PROGRAM_START;
}

static void take_fixed_names(Disassembly *disassembly) {
    AddressFacts *main = &disassembly->places[address_of_main(disassembly)];
    main->name = take_name(disassembly, "main");
    main->reference = REFERENCE_ENTRY;
}

static uint32_t write_head(Disassembly *disassembly, Buffer *out) {
    if (disassembly->start == disassembly->end) {
        buffer_string(out, ": main\n");
    }
    if (address_of_main(disassembly) == CHIP8_PROGRAM_START) {
        return CHIP8_PROGRAM_START;
    }
    // No line stands for the jump, so nothing in it can have a label.
    disassembly->places[CHIP8_PROGRAM_START].name = NULL;
    disassembly->places[CHIP8_PROGRAM_START + 1].name = NULL;
    return AFTER_ENTRY_JUMP;
}

static bool write_instruction(Disassembly *disassembly, uint32_t address, Buffer *out) {
    Step step;
    (void)decode(disassembly, address, &step);
    uint16_t word = word_at(disassembly, address);
    const char *name = step.reference ? use_name(disassembly, step.target) : NULL;
    Step before;
    if (disassembly->places[address - 2].size > 0 && decode(disassembly, address - 2, &before) &&
        before.skips) {
        buffer_string(out, "  ");
    }
    // A label alone is a call, but `exit` is an instruction even where it is also a label.
    if (step.reference == REFERENCE_CALL && name && holds_address(disassembly, step.target) &&
        strcmp(name, "exit") != 0) {
        buffer_string(out, name);
    } else {
        chip8_disassemble(word, word_at(disassembly, address + 2), name, out);
    }
    return chip8_decode(word) != C8_PLANE || (word >> 8 & 0xF) <= MOST_PLANES;
}

static uint32_t write_data(Disassembly *disassembly, uint32_t address, uint32_t end, Buffer *out) {
    // Octo fills a gap with zeros, but only up to a byte that is written.
    uint32_t zeros = count_zeros(disassembly, address, end == disassembly->end ? end - 1 : end);
    if (zeros > 0) {
        buffer_format(out, ":org 0x%03X", address + zeros);
        return zeros;
    }
    uint32_t count = end - address < BYTES_PER_LINE ? end - address : BYTES_PER_LINE;
    write_bytes(disassembly, address, count, out);
    return count;
}

static void write_constant(const char *name, uint32_t address, Buffer *out) {
    buffer_format(out, ":const %s 0x%03X\n", name, address);
}

static void write_label(const char *name, unsigned offset, Buffer *out) {
    buffer_format(out, offset > 0 ? "    :next %s\n" : ": %s\n", name);
}

const Notation OCTO_NOTATION = {
    .decode = decode,
    .study = study,
    .take_name = take_name,
    .take_fixed_names = take_fixed_names,
    .write_instruction = write_instruction,
    .write_data = write_data,
    .write_constant = write_constant,
    .write_label = write_label,
    .write_head = write_head,
    .deepest_label = 1,
    .address_digits = 3,
    .word_separator = '-',
    .comment = "#",
    .bytes_opener = "",
    .byte_separator = " ",
    .hex_prefix = "0x",
};
