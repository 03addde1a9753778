// Where 6502 code goes: plainly, and through vectors, jump tables and text that follows a call.
#include "backends/mos6502/disassemble.h"
#include "machine/bbc_names.h"
#include "output/disassembler/disassembly.h"

enum { ROM_TYPE = 6, ROM_COPYRIGHT_OFFSET = 7, ROM_SERVICE_ENTRY = 3, ROM_IS_LANGUAGE = 0x40 };
enum { CPU_VECTORS = 0xFFFA, OSWORD = 0xFFF1, OSCLI = 0xFFF7, OSFILE = 0xFFDD };

static Mos6502Instruction instruction_at(const Disassembly *disassembly, uint32_t address) {
    return disassembly->decoder.instructions[disassembly->memory[address]];
}

static uint16_t operand_at(const Disassembly *disassembly, uint32_t address) {
    return mos6502_operand(instruction_at(disassembly, address), (uint16_t)address,
                           disassembly->memory + address);
}

bool is_sideways_rom(Bytes bytes) {
    static const char COPYRIGHT[] = {0, '(', 'C', ')'};
    return bytes.length > ROM_COPYRIGHT_OFFSET && bytes.length <= SIDEWAYS_START / 2 &&
           bytes.data[ROM_COPYRIGHT_OFFSET] + sizeof COPYRIGHT <= bytes.length &&
           memcmp(bytes.data + bytes.data[ROM_COPYRIGHT_OFFSET], COPYRIGHT, sizeof COPYRIGHT) == 0;
}

bool guess_origin(Bytes bytes, uint32_t *origin) {
    enum { JSR_OPCODE = 0x20, RTS_OPCODE = 0x60, MOST_ROUTINES = 1024, FEWEST_VOTES = 10 };
    bool *is_called = memory_zeroed(MEMORY_SIZE, sizeof *is_called);
    uint32_t *votes = memory_zeroed(MEMORY_SIZE, sizeof *votes);
    for (size_t i = 0; i + 2 < bytes.length; i++) {
        is_called[bytes.data[i + 2] << 8 | bytes.data[i + 1]] |= bytes.data[i] == JSR_OPCODE;
    }
    size_t places = bytes.length < MEMORY_SIZE ? MEMORY_SIZE - bytes.length + 1 : 0;
    for (size_t i = 1, routines = 0; i < bytes.length && routines < MOST_ROUTINES; i++) {
        if (bytes.data[i - 1] == RTS_OPCODE && bytes.data[i] != RTS_OPCODE) {
            routines++;
            for (size_t start = 0; start < places; start++) {
                votes[start] += is_called[start + i];
            }
        }
    }
    uint32_t runner_up = 0;
    *origin = 0;
    for (uint32_t start = 1; start < places; start++) {
        uint32_t loser = votes[start] > votes[*origin] ? *origin : start;
        *origin = loser == start ? *origin : start;
        runner_up = votes[loser] > runner_up ? votes[loser] : runner_up;
    }
    bool stands_out = votes[*origin] >= FEWEST_VOTES && votes[*origin] > 2 * runner_up;
    free(is_called);
    free(votes);
    return stands_out;
}

// ---- One instruction

// Whether the instruction before this branch settles it, as in `LDA #1 : BNE` or `BCC : BCS`.
static bool always_branches(const Disassembly *disassembly, uint32_t address) {
    enum { OPPOSITE_BRANCH = 0x20 };
    const AddressFacts *places = disassembly->places;
    uint32_t before = address - (address > 1 && places[address - 2].size == 2 ? 2 : 1);
    if (address == 0 || before + places[before].size != address || places[address].reference ||
        places[address - 1].reference == REFERENCE_DATA) {
        return false;
    }
    Mnemonic branch = instruction_at(disassembly, address).mnemonic;
    Mos6502Instruction first = instruction_at(disassembly, before);
    uint8_t value = disassembly->memory[address - 1];
    if (first.mode == MODE_IMMEDIATE &&
        (first.mnemonic == M_LDA || first.mnemonic == M_LDX || first.mnemonic == M_LDY)) {
        return branch == (value == 0 ? M_BEQ : M_BNE) || branch == (value & 0x80 ? M_BMI : M_BPL);
    }
    return (first.mnemonic == M_SEC && branch == M_BCS) ||
           (first.mnemonic == M_CLC && branch == M_BCC) ||
           (first.mnemonic == M_CLV && branch == M_BVC) ||
           (disassembly->memory[before] ^ disassembly->memory[address]) == OPPOSITE_BRANCH;
}

// A routine that starts by pulling its return address reads data from after the call.
static bool takes_inline_data(const Disassembly *disassembly, uint32_t routine) {
    enum { MOST_STEPS = 12 };
    for (int i = 0; i < MOST_STEPS && holds_address(disassembly, routine); i++) {
        Mos6502Instruction instruction = instruction_at(disassembly, routine);
        if (instruction.mnemonic == M_PLA) {
            return true;
        }
        // Only loads and stores may come first.
        const char *name = mos6502_mnemonic_name(instruction.mnemonic);
        if (!text_starts_with(text_of(name), "LD") && !text_starts_with(text_of(name), "ST")) {
            return false;
        }
        routine += mos6502_size(instruction.mode);
    }
    return false;
}

bool mos6502_decode_step(const Disassembly *disassembly, uint32_t address, Step *step) {
    Mos6502Instruction instruction = instruction_at(disassembly, address);
    Mnemonic mnemonic = instruction.mnemonic;
    AddressMode mode = instruction.mode;
    *step = (Step){
        .size = (uint8_t)mos6502_size(mode),
        .runs_on = mnemonic != M_JMP && mnemonic != M_RTS && mnemonic != M_RTI &&
                   mnemonic != M_BRK && mnemonic != M_BRA,
        .reference = mode > MODE_IMMEDIATE ? REFERENCE_DATA : REFERENCE_NONE,
        .target = operand_at(disassembly, address),
        // A real BRK is followed by an error's number and text.
        .is_unlikely = mnemonic == M_BRK && !ascii_is_letter(disassembly->memory[address + 2]),
    };
    if (mnemonic == M_JSR) {
        step->reference = REFERENCE_CALL;
        step->runs_on = !takes_inline_data(disassembly, step->target);
    } else if (mnemonic == M_JMP && mode == MODE_ABSOLUTE) {
        step->reference = REFERENCE_JUMP;
    } else if (mode == MODE_RELATIVE || mode == MODE_BIT_RELATIVE) {
        step->reference = REFERENCE_JUMP;
        step->runs_on &= !always_branches(disassembly, address);
        step->is_unlikely = !holds_address(disassembly, step->target);
    }
    return instruction.cycles > 0;
}

// ---- Pointers

// Where a register's value came from.
typedef struct Origin {
    enum { FROM_ANYWHERE, FROM_BYTE, FROM_TABLE } kind;
    uint32_t address; // of the byte, which may be an immediate operand, or of the table
    uint32_t read_at; // the instruction that loaded it
} Origin;

typedef struct Store {
    uint32_t address;
    Origin value;
} Store;

enum { STORES_KEPT = 4 };

// What is known along one straight run of instructions.
typedef struct Run {
    Origin a, x, y;
    Origin pushed[2]; // the latest first
    Store stores[STORES_KEPT];
    size_t store_count;
} Run;

// `offset` is 1 for an address that RTS will take. Gives whether the bytes point into the program.
static bool study_pointer(Disassembly *disassembly, uint32_t low, uint32_t high, bool to_code,
                          unsigned offset) {
    uint32_t target =
        (uint32_t)(disassembly->memory[high] << 8 | disassembly->memory[low]) + offset;
    if (!holds_address(disassembly, low) || !holds_address(disassembly, high) ||
        !holds_address(disassembly, target) || (to_code && !looks_like_code(disassembly, target))) {
        return false;
    }
    for (int half = LOW_HALF; half <= HIGH_HALF; half++) {
        AddressFacts *place = &disassembly->places[half == LOW_HALF ? low : high];
        place->pointer_half = (uint8_t)half;
        place->pointee = (uint16_t)target;
        place->is_for_return = offset > 0;
    }
    note_reference(disassembly, target, to_code ? REFERENCE_CALL : REFERENCE_DATA);
    if (to_code) {
        ARRAY_PUSH(disassembly->guesses, target);
    }
    return true;
}

// A table's length is not stated, and its first rows may be unused. It is taken to end at a label,
// at code or at a row that leads nowhere.
static void study_table(Disassembly *disassembly, uint32_t low, uint32_t high, unsigned offset) {
    enum { REACH = 256, MOST_UNUSED_ROWS = 2 };
    uint32_t stride = high == low + 1 || low == high + 1 ? 2 : 1;
    const AddressFacts *places = disassembly->places;
    size_t found = 0;
    for (uint32_t row = 0; row < REACH && holds_address(disassembly, low + row) &&
                           holds_address(disassembly, high + row);
         row += stride) {
        bool is_other = places[low + row].in_code || places[high + row].in_code ||
                        (row > 0 && (places[low + row].reference || places[high + row].reference));
        if (!is_other && study_pointer(disassembly, low + row, high + row, true, offset)) {
            found++;
        } else if (found > 0 || row >= MOST_UNUSED_ROWS * stride) {
            return;
        }
    }
}

static void study_pair(Disassembly *disassembly, Origin low, Origin high, bool to_code,
                       unsigned offset) {
    if (low.kind == FROM_BYTE && high.kind == FROM_BYTE && low.address != high.address) {
        (void)study_pointer(disassembly, low.address, high.address, to_code, offset);
    } else if (low.kind == FROM_TABLE && high.kind == FROM_TABLE && to_code) {
        // One table read twice holds words, in the order that they were read.
        bool is_one = low.address == high.address;
        study_table(disassembly, low.address + (is_one && low.read_at > high.read_at),
                    high.address + (is_one && low.read_at < high.read_at), offset);
    }
}

static void study_store(Disassembly *disassembly, Run *run, Store store,
                        const bool *jumped_through) {
    for (size_t i = 0; i < STORES_KEPT; i++) {
        Store other = run->stores[i];
        if (other.address + 1 == store.address) {
            study_pair(disassembly, other.value, store.value, jumped_through[other.address], 0);
        } else if (store.address + 1 == other.address) {
            study_pair(disassembly, store.value, other.value, jumped_through[store.address], 0);
        } else if (store.address != other.address) {
            continue;
        }
        run->stores[i].value.kind = FROM_ANYWHERE;
    }
    run->stores[run->store_count++ % STORES_KEPT] = store;
}

static Origin origin_of_load(const Disassembly *disassembly, uint32_t address) {
    switch (instruction_at(disassembly, address).mode) {
    case MODE_IMMEDIATE:
        return (Origin){FROM_BYTE, address + 1, address};
    case MODE_ABSOLUTE_X:
    case MODE_ABSOLUTE_Y:
        return (Origin){FROM_TABLE, operand_at(disassembly, address), address};
    default:
        return (Origin){0};
    }
}

// ---- Runs of instructions

// Code goes on after the text: past a final 0 or &FF, or at any other byte with its top bit set.
static void study_inline_data(Disassembly *disassembly, uint32_t address) {
    const uint8_t *memory = disassembly->memory;
    uint32_t end = address;
    while (holds_address(disassembly, end) && memory[end] > 0 && memory[end] < 0x80) {
        end++;
    }
    enum { NOP_OPCODE = 0xEA, SHORTEST_TEXT = 2 };
    bool ends_text = memory[end] == 0 || memory[end] == 0xFF;
    if (end - address >= SHORTEST_TEXT || memory[end] == NOP_OPCODE) {
        ARRAY_PUSH(disassembly->guesses, end + ends_text);
    } else {
        ARRAY_PUSH(disassembly->guesses, address);
    }
}

static void study_transfer(Disassembly *disassembly, Run *run, uint32_t address) {
    Mos6502Instruction instruction = instruction_at(disassembly, address);
    uint32_t operand = operand_at(disassembly, address);
    if (instruction.mnemonic == M_RTS) {
        study_pair(disassembly, run->pushed[0], run->pushed[1], true, 1);
    } else if (instruction.mode == MODE_JUMP_INDIRECT_X) {
        study_table(disassembly, operand, operand + 1, 0);
    } else if (instruction.mode == MODE_JUMP_INDIRECT) {
        (void)study_pointer(disassembly, operand, operand + 1, true, 0);
    } else if (operand == OSWORD || operand == OSCLI || operand == OSFILE) {
        study_pair(disassembly, run->x, run->y, false, 0);
    } else if (instruction.mnemonic == M_JSR && takes_inline_data(disassembly, operand)) {
        study_inline_data(disassembly, address + 3);
    }
    run->a = run->x = run->y = (Origin){0};
}

static bool is_direct(Mos6502Instruction instruction) {
    return instruction.mode == MODE_ZERO_PAGE || instruction.mode == MODE_ABSOLUTE;
}

// The register that a load or a store names, or that any other instruction may change.
static Origin *register_of(Run *run, Mnemonic mnemonic) {
    char last = mos6502_mnemonic_name(mnemonic)[2];
    return last == 'X' ? &run->x : last == 'Y' ? &run->y : &run->a;
}

// A routine that starts by storing its registers may be taking a pointer from its caller.
static void study_arguments(Disassembly *disassembly, Run run, uint32_t routine,
                            const bool *jumped_through) {
    for (int i = 0; i < STORES_KEPT && holds_address(disassembly, routine); i++) {
        Mos6502Instruction instruction = instruction_at(disassembly, routine);
        Mnemonic mnemonic = instruction.mnemonic;
        if ((mnemonic != M_STA && mnemonic != M_STX && mnemonic != M_STY) ||
            !is_direct(instruction)) {
            return;
        }
        study_store(disassembly, &run,
                    (Store){operand_at(disassembly, routine), *register_of(&run, mnemonic)},
                    jumped_through);
        routine += mos6502_size(instruction.mode);
    }
}

static void study_instruction(Disassembly *disassembly, Run *run, uint32_t address,
                              const bool *jumped_through) {
    Mos6502Instruction instruction = instruction_at(disassembly, address);
    Origin *named = register_of(run, instruction.mnemonic);
    switch (instruction.mnemonic) {
    case M_LDA:
    case M_LDX:
    case M_LDY:
        *named = origin_of_load(disassembly, address);
        break;
    case M_STA:
    case M_STX:
    case M_STY:
        if (is_direct(instruction)) {
            study_store(disassembly, run, (Store){operand_at(disassembly, address), *named},
                        jumped_through);
        }
        break;
    case M_PHA:
        run->pushed[1] = run->pushed[0];
        run->pushed[0] = run->a;
        break;
    case M_PLA:
        run->pushed[0] = run->a = (Origin){0};
        break;
    case M_JSR:
    case M_JMP:
    case M_RTS:
        if (is_direct(instruction)) {
            study_arguments(disassembly, *run, operand_at(disassembly, address), jumped_through);
        }
        study_transfer(disassembly, run, address);
        break;
    case M_SEI:
    case M_CLI:
        break;
    default:
        *named = (Origin){0};
    }
}

// Marks each address from which a jump takes its target: a vector, or a jump's own operand.
static void find_jump_vectors(const Disassembly *disassembly, bool *jumped_through) {
    for (uint32_t at = BBC_FIRST_VECTOR; at < BBC_VECTORS_END; at += 2) {
        jumped_through[at] = true;
    }
    for (uint32_t at = disassembly->start; at < disassembly->end; at++) {
        Mos6502Instruction instruction = instruction_at(disassembly, at);
        if (disassembly->places[at].size &&
            (instruction.mnemonic == M_JMP || instruction.mnemonic == M_JSR)) {
            jumped_through[instruction.mode == MODE_ABSOLUTE ? at + 1
                                                             : operand_at(disassembly, at)] = true;
        }
    }
}

static void study_fixed_entries(Disassembly *disassembly) {
    if (disassembly->start == SIDEWAYS_START && is_sideways_rom(disassembly->binary->bytes)) {
        uint32_t entries[] = {SIDEWAYS_START + ROM_SERVICE_ENTRY, SIDEWAYS_START};
        bool is_language = disassembly->memory[SIDEWAYS_START + ROM_TYPE] & ROM_IS_LANGUAGE;
        for (size_t i = 0; i <= is_language; i++) {
            ARRAY_PUSH(disassembly->guesses, entries[i]);
        }
    }
    for (uint32_t at = CPU_VECTORS; at < MEMORY_SIZE; at += 2) {
        (void)study_pointer(disassembly, at, at + 1, true, 0);
    }
}

// VDU 23 defines a character, from its code and eight rows.
static void find_characters(Disassembly *disassembly) {
    enum { DEFINE_CHARACTER = 23, FIRST_SOFT_CHARACTER = 224, ROWS = 8 };
    for (uint32_t at = disassembly->start; at + 2 + ROWS <= disassembly->end; at++) {
        if (disassembly->memory[at] == DEFINE_CHARACTER && !disassembly->places[at].in_code &&
            disassembly->memory[at + 1] >= FIRST_SOFT_CHARACTER) {
            disassembly->places[at + 2].picture_row = 1;
            disassembly->places[at + 2].picture_bytes = ROWS;
            at += 1 + ROWS;
        }
    }
}

void mos6502_study(Disassembly *disassembly) {
    bool *jumped_through = memory_zeroed(MEMORY_SIZE + 1, sizeof *jumped_through);
    Run run = {0};
    study_fixed_entries(disassembly);
    find_jump_vectors(disassembly, jumped_through);
    find_characters(disassembly);
    for (uint32_t at = disassembly->start; at < disassembly->end; at++) {
        Step step;
        if (!disassembly->places[at].size || !mos6502_decode_step(disassembly, at, &step)) {
            continue;
        }
        study_instruction(disassembly, &run, at, jumped_through);
        if (step.runs_on && !disassembly->places[at + step.size].in_code) {
            // A branch that seemed settled has since proved to be the target of a jump.
            ARRAY_PUSH(disassembly->guesses, at + step.size);
        }
        if (!step.runs_on) {
            run = (Run){0};
        }
    }
    free(jumped_through);
}
