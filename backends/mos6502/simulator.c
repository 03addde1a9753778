// The opcode table gives each instruction's mode and cycles, so a step is: find the operand from
// the mode, then do what the mnemonic says with it.
#include "backends/mos6502/simulator.h"

// The break bit and the unused bit, which PHP and BRK both push as ones.
enum { PUSHED_BITS = 0x30 };

static uint8_t read_plain(void *memory, uint16_t address) {
    return ((const uint8_t *)memory)[address];
}

static void write_plain(void *memory, uint16_t address, uint8_t byte) {
    ((uint8_t *)memory)[address] = byte;
}

Mos6502Bus mos6502_plain_bus(uint8_t *memory) {
    return (Mos6502Bus){memory, read_plain, read_plain, write_plain};
}

void mos6502_init(Mos6502 *machine, Mos6502Cpu cpu, Mos6502Bus bus) {
    memset(machine, 0, sizeof *machine);
    machine->cpu = cpu;
    machine->bus = bus;
    machine->s = 0xFF;
    mos6502_decoder_init(&machine->decoder, cpu);
}

static bool is_cmos(const Mos6502 *machine) {
    return mos6502_base_cpu(machine->cpu) == CPU_65C02;
}

static uint8_t fetch(const Mos6502 *machine, unsigned address) {
    return machine->bus.fetch(machine->bus.context, (uint16_t)address);
}

static uint8_t load(const Mos6502 *machine, unsigned address) {
    return machine->bus.read(machine->bus.context, (uint16_t)address);
}

static void store(const Mos6502 *machine, unsigned address, unsigned byte) {
    machine->bus.write(machine->bus.context, (uint16_t)address, (uint8_t)byte);
}

static void push(Mos6502 *machine, unsigned byte) {
    store(machine, MOS6502_STACK_PAGE + machine->s--, byte);
}

static uint8_t pull(Mos6502 *machine) {
    return load(machine, MOS6502_STACK_PAGE + ++machine->s);
}

static void push_word(Mos6502 *machine, unsigned word) {
    push(machine, word >> 8);
    push(machine, word);
}

static uint16_t pull_word(Mos6502 *machine) {
    unsigned low = pull(machine);
    return (uint16_t)(pull(machine) << 8 | low);
}

void mos6502_call(Mos6502 *machine, uint16_t target, uint16_t return_to) {
    push_word(machine, return_to - 1U);
    machine->pc = target;
}

void mos6502_return(Mos6502 *machine) {
    machine->pc = (uint16_t)(pull_word(machine) + 1);
}

static uint16_t word_at(const Mos6502 *machine, uint16_t address) {
    unsigned low = load(machine, address);
    return (uint16_t)(load(machine, address + 1U) << 8 | low);
}

// A pointer whose high byte comes from the same page as its low byte.
static uint16_t word_within_page(const Mos6502 *machine, uint16_t address) {
    unsigned low = load(machine, address);
    return (uint16_t)(load(machine, (address & 0xFF00) | (uint8_t)(address + 1)) << 8 | low);
}

static uint16_t indexed(Mos6502 *machine, Mos6502Instruction instruction, uint16_t base,
                        uint8_t index) {
    machine->cycles += instruction.page_penalty && (base & 0xFF) + index > 0xFF;
    return (uint16_t)(base + index);
}

static uint16_t displaced(unsigned address, uint8_t offset) {
    return (uint16_t)(address + offset - (offset & 0x80) * 2);
}

// `field` is the address of the byte after the opcode.
static uint16_t operand_address(Mos6502 *machine, Mos6502Instruction instruction, uint16_t field) {
    unsigned size = mos6502_size((AddressMode)instruction.mode);
    uint8_t byte = size > 1 ? fetch(machine, field) : 0;
    uint16_t word = (uint16_t)((size > 2 ? fetch(machine, field + 1U) << 8 : 0) | byte);
    switch ((AddressMode)instruction.mode) {
    case MODE_ZERO_PAGE:
    case MODE_BIT:
    case MODE_BIT_RELATIVE:
        return byte;
    case MODE_ZERO_PAGE_X:
        return (uint8_t)(byte + machine->x);
    case MODE_ZERO_PAGE_Y:
        return (uint8_t)(byte + machine->y);
    case MODE_ABSOLUTE:
        return word;
    case MODE_ABSOLUTE_X:
        return indexed(machine, instruction, word, machine->x);
    case MODE_ABSOLUTE_Y:
        return indexed(machine, instruction, word, machine->y);
    case MODE_INDIRECT:
        return word_within_page(machine, byte);
    case MODE_INDIRECT_X:
        return word_within_page(machine, (uint8_t)(byte + machine->x));
    case MODE_INDIRECT_Y:
        return indexed(machine, instruction, word_within_page(machine, byte), machine->y);
    case MODE_JUMP_INDIRECT:
        return !is_cmos(machine) ? word_within_page(machine, word) : word_at(machine, word);
    case MODE_JUMP_INDIRECT_X:
        return word_at(machine, (uint16_t)(word + machine->x));
    case MODE_RELATIVE:
        return displaced(field + 1U, byte);
    default:
        return field;
    }
}

// Sets N and Z from a result, and returns its low byte.
static uint8_t tested(Mos6502 *machine, unsigned result) {
    mos6502_set_flag(machine, FLAG_ZERO, (uint8_t)result == 0);
    mos6502_set_flag(machine, FLAG_NEGATIVE, result & 0x80);
    return (uint8_t)result;
}

// The same, with bit 8 going to the carry.
static uint8_t carried(Mos6502 *machine, unsigned result) {
    mos6502_set_flag(machine, FLAG_CARRY, result & 0x100);
    return tested(machine, result);
}

static uint8_t binary_sum(Mos6502 *machine, uint8_t operand) {
    unsigned sum = machine->a + operand + (machine->flags & FLAG_CARRY);
    mos6502_set_flag(machine, FLAG_OVERFLOW, (machine->a ^ sum) & (operand ^ sum) & 0x80);
    return carried(machine, sum);
}

// The 65C02 takes one more cycle to set N and Z from the corrected result.
static uint8_t decimal_result(Mos6502 *machine, int result) {
    if (is_cmos(machine)) {
        machine->cycles++;
        tested(machine, (unsigned)result);
    }
    return (uint8_t)result;
}

// In decimal mode the 6502 takes Z from the binary sum, and N and V from the sum with only its low
// digit corrected. Digits above 9 give what the chips give.
static uint8_t add(Mos6502 *machine, uint8_t operand) {
    int low = (machine->a & 0xF) + (operand & 0xF) + (machine->flags & FLAG_CARRY);
    uint8_t binary = binary_sum(machine, operand);
    if (!(machine->flags & FLAG_DECIMAL)) {
        return binary;
    }
    int sum = (machine->a & 0xF0) + (operand & 0xF0) + (low > 9 ? ((low + 6) & 0xF) + 0x10 : low);
    mos6502_set_flag(machine, FLAG_NEGATIVE, sum & 0x80);
    mos6502_set_flag(machine, FLAG_OVERFLOW, (machine->a ^ sum) & (operand ^ sum) & 0x80);
    mos6502_set_flag(machine, FLAG_CARRY, sum >= 0xA0);
    return decimal_result(machine, sum >= 0xA0 ? sum + 0x60 : sum);
}

// The flags are those of the binary difference. The 6502 corrects each digit alone; the 65C02
// lets the low digit's correction borrow from the high digit.
static uint8_t subtract(Mos6502 *machine, uint8_t operand) {
    bool low_borrows = (machine->a & 0xF) < (operand & 0xF) + !(machine->flags & FLAG_CARRY);
    int difference = binary_sum(machine, (uint8_t)~operand);
    if (!(machine->flags & FLAG_DECIMAL)) {
        return (uint8_t)difference;
    }
    if (low_borrows && !is_cmos(machine)) {
        difference = (difference & 0xF0) | ((difference + 10) & 0xF);
    } else if (low_borrows) {
        difference -= 6;
    }
    return decimal_result(machine, machine->flags & FLAG_CARRY ? difference : difference - 0x60);
}

static void compare(Mos6502 *machine, uint8_t value, uint8_t operand) {
    carried(machine, value + 0x100U - operand);
}

static void test_bits(Mos6502 *machine, uint8_t operand, bool zero_flag_only) {
    mos6502_set_flag(machine, FLAG_ZERO, (machine->a & operand) == 0);
    if (!zero_flag_only) {
        mos6502_set_flag(machine, FLAG_NEGATIVE, operand & FLAG_NEGATIVE);
        mos6502_set_flag(machine, FLAG_OVERFLOW, operand & FLAG_OVERFLOW);
    }
}

static void branch(Mos6502 *machine, bool taken, uint16_t target) {
    if (taken) {
        machine->cycles += (machine->pc ^ target) > 0xFF ? 2 : 1;
        machine->pc = target;
    }
}

static void take_break(Mos6502 *machine) {
    push_word(machine, machine->pc + 1U);
    push(machine, machine->flags | PUSHED_BITS);
    mos6502_set_flag(machine, FLAG_INTERRUPT, true);
    if (is_cmos(machine)) {
        mos6502_set_flag(machine, FLAG_DECIMAL, false);
    }
    machine->pc = word_at(machine, MOS6502_BREAK_VECTOR);
}

static void pull_flags(Mos6502 *machine) {
    machine->flags = (uint8_t)(pull(machine) & ~PUSHED_BITS);
}

// AND, then ROR A with the adder's flags. In decimal mode each digit is then corrected.
static void and_rotate(Mos6502 *machine, uint8_t operand) {
    unsigned both = machine->a & operand;
    unsigned result = tested(machine, both >> 1 | (machine->flags & FLAG_CARRY) << 7);
    bool carries = result & 0x40;
    mos6502_set_flag(machine, FLAG_OVERFLOW, (both ^ result) & 0x40);
    if (machine->flags & FLAG_DECIMAL) {
        result = (both & 0xF) >= 5 ? (result & 0xF0) | ((result + 6) & 0xF) : result;
        carries = both >= 0x50;
        result += carries ? 0x60 : 0;
    }
    mos6502_set_flag(machine, FLAG_CARRY, carries);
    machine->a = (uint8_t)result;
}

static void branch_on_bit(Mos6502 *machine, bool taken) {
    branch(machine, taken, displaced(machine->pc, fetch(machine, machine->pc - 1U)));
}

// The undocumented instructions, most of which do two documented ones at once, and Rockwell's.
static void execute_extra(Mos6502 *m, uint8_t opcode, uint8_t *cell) {
    unsigned carry = m->flags & FLAG_CARRY;
    unsigned both = m->a & *cell;
    uint8_t bit = (uint8_t)(1U << mos6502_bit_of(opcode));
    // clang-format off
    switch ((Mnemonic)m->decoder.instructions[opcode].mnemonic) {
    case M_SLO: *cell = carried(m, *cell << 1); m->a = tested(m, m->a | *cell); break;
    case M_RLA: *cell = carried(m, *cell << 1 | carry); m->a = tested(m, m->a & *cell); break;
    case M_SRE: *cell = carried(m, *cell << 8 | *cell >> 1); m->a = tested(m, m->a ^ *cell); break;
    case M_RRA: *cell = carried(m, *cell << 8 | *cell >> 1 | carry << 7); m->a = add(m, *cell); break;
    case M_DCP: compare(m, m->a, --*cell); break;
    case M_ISB: m->a = subtract(m, ++*cell); break;
    case M_LAX: m->a = m->x = tested(m, *cell); break;
    case M_LDS: m->a = m->x = m->s = tested(m, m->s & *cell); break;
    case M_SAX: *cell = m->a & m->x; break;
    case M_SBX: m->x = carried(m, (m->a & m->x) + 0x100U - *cell); break;
    case M_ANC: m->a = carried(m, both | (both & 0x80) << 1); break;
    case M_ASR: m->a = carried(m, both << 8 | both >> 1); break;
    case M_ARR: and_rotate(m, *cell); break;

    case M_RMB: *cell &= (uint8_t)~bit; break;
    case M_SMB: *cell |= bit; break;
    case M_BBR: branch_on_bit(m, !(*cell & bit)); break;
    case M_BBS: branch_on_bit(m, *cell & bit); break;
    default: break;
    }
    // clang-format on
}

// pc has already moved past the instruction. `cell` is the operand: A, or a copy of the byte at
// `address`.
static void execute(Mos6502 *m, uint8_t opcode, uint16_t address, uint8_t *cell) {
    Mos6502Instruction instruction = m->decoder.instructions[opcode];
    unsigned carry = m->flags & FLAG_CARRY;
    // clang-format off
    switch ((Mnemonic)instruction.mnemonic) {
    case M_LDA: m->a = tested(m, *cell); break;
    case M_LDX: m->x = tested(m, *cell); break;
    case M_LDY: m->y = tested(m, *cell); break;
    case M_STA: *cell = m->a; break;
    case M_STX: *cell = m->x; break;
    case M_STY: *cell = m->y; break;
    case M_STZ: *cell = 0; break;
    case M_TAX: m->x = tested(m, m->a); break;
    case M_TAY: m->y = tested(m, m->a); break;
    case M_TSX: m->x = tested(m, m->s); break;
    case M_TXA: m->a = tested(m, m->x); break;
    case M_TYA: m->a = tested(m, m->y); break;
    case M_TXS: m->s = m->x; break;

    case M_ADC: m->a = add(m, *cell); break;
    case M_SBC: m->a = subtract(m, *cell); break;
    case M_AND: m->a = tested(m, m->a & *cell); break;
    case M_EOR: m->a = tested(m, m->a ^ *cell); break;
    case M_ORA: m->a = tested(m, m->a | *cell); break;
    case M_CMP: compare(m, m->a, *cell); break;
    case M_CPX: compare(m, m->x, *cell); break;
    case M_CPY: compare(m, m->y, *cell); break;
    case M_BIT: test_bits(m, *cell, instruction.mode == MODE_IMMEDIATE); break;
    case M_TRB: test_bits(m, *cell, true); *cell &= (uint8_t)~m->a; break;
    case M_TSB: test_bits(m, *cell, true); *cell |= m->a; break;

    case M_ASL: *cell = carried(m, *cell << 1); break;
    case M_ROL: *cell = carried(m, *cell << 1 | carry); break;
    case M_LSR: *cell = carried(m, *cell << 8 | *cell >> 1); break;
    case M_ROR: *cell = carried(m, *cell << 8 | *cell >> 1 | carry << 7); break;
    case M_INC: *cell = tested(m, *cell + 1U); break;
    case M_DEC: *cell = tested(m, *cell - 1U); break;
    case M_INX: m->x = tested(m, m->x + 1U); break;
    case M_DEX: m->x = tested(m, m->x - 1U); break;
    case M_INY: m->y = tested(m, m->y + 1U); break;
    case M_DEY: m->y = tested(m, m->y - 1U); break;

    case M_CLC: mos6502_set_flag(m, FLAG_CARRY, false); break;
    case M_SEC: mos6502_set_flag(m, FLAG_CARRY, true); break;
    case M_CLD: mos6502_set_flag(m, FLAG_DECIMAL, false); break;
    case M_SED: mos6502_set_flag(m, FLAG_DECIMAL, true); break;
    case M_CLI: mos6502_set_flag(m, FLAG_INTERRUPT, false); break;
    case M_SEI: mos6502_set_flag(m, FLAG_INTERRUPT, true); break;
    case M_CLV: mos6502_set_flag(m, FLAG_OVERFLOW, false); break;

    case M_PHA: push(m, m->a); break;
    case M_PHX: push(m, m->x); break;
    case M_PHY: push(m, m->y); break;
    case M_PHP: push(m, m->flags | PUSHED_BITS); break;
    case M_PLA: m->a = tested(m, pull(m)); break;
    case M_PLX: m->x = tested(m, pull(m)); break;
    case M_PLY: m->y = tested(m, pull(m)); break;
    case M_PLP: pull_flags(m); break;

    case M_BCC: branch(m, !carry, address); break;
    case M_BCS: branch(m, carry, address); break;
    case M_BNE: branch(m, !(m->flags & FLAG_ZERO), address); break;
    case M_BEQ: branch(m, m->flags & FLAG_ZERO, address); break;
    case M_BPL: branch(m, !(m->flags & FLAG_NEGATIVE), address); break;
    case M_BMI: branch(m, m->flags & FLAG_NEGATIVE, address); break;
    case M_BVC: branch(m, !(m->flags & FLAG_OVERFLOW), address); break;
    case M_BVS: branch(m, m->flags & FLAG_OVERFLOW, address); break;
    case M_BRA: branch(m, true, address); break;
    case M_JMP: m->pc = address; break;
    case M_JSR: mos6502_call(m, address, m->pc); break;
    case M_RTS: mos6502_return(m); break;
    case M_RTI: pull_flags(m); m->pc = pull_word(m); break;
    case M_BRK: take_break(m); break;

    default: execute_extra(m, opcode, cell); break;
    }
    // clang-format on
}

// What each instruction does with an operand in memory.
enum { LOADS = 1, STORES = 2, MODIFIES = LOADS | STORES };
static const uint8_t ACCESSES[MNEMONIC_COUNT] = {
    [M_LDA] = LOADS,    [M_LDX] = LOADS,    [M_LDY] = LOADS,    [M_ADC] = LOADS,
    [M_SBC] = LOADS,    [M_AND] = LOADS,    [M_EOR] = LOADS,    [M_ORA] = LOADS,
    [M_CMP] = LOADS,    [M_CPX] = LOADS,    [M_CPY] = LOADS,    [M_BIT] = LOADS,
    [M_STA] = STORES,   [M_STX] = STORES,   [M_STY] = STORES,   [M_STZ] = STORES,
    [M_ASL] = MODIFIES, [M_LSR] = MODIFIES, [M_ROL] = MODIFIES, [M_ROR] = MODIFIES,
    [M_INC] = MODIFIES, [M_DEC] = MODIFIES, [M_TRB] = MODIFIES, [M_TSB] = MODIFIES,
    [M_SLO] = MODIFIES, [M_RLA] = MODIFIES, [M_SRE] = MODIFIES, [M_RRA] = MODIFIES,
    [M_DCP] = MODIFIES, [M_ISB] = MODIFIES, [M_RMB] = MODIFIES, [M_SMB] = MODIFIES,
    [M_LAX] = LOADS,    [M_LDS] = LOADS,    [M_SBX] = LOADS,    [M_ANC] = LOADS,
    [M_ASR] = LOADS,    [M_ARR] = LOADS,    [M_BBR] = LOADS,    [M_BBS] = LOADS,
    [M_SAX] = STORES,
};

bool mos6502_step(Mos6502 *machine) {
    uint8_t opcode = fetch(machine, machine->pc);
    Mos6502Instruction instruction = machine->decoder.instructions[opcode];
    if (instruction.cycles == 0) {
        return false;
    }
    uint16_t address = operand_address(machine, instruction, (uint16_t)(machine->pc + 1));
    machine->pc = (uint16_t)(machine->pc + mos6502_size((AddressMode)instruction.mode));
    machine->cycles += instruction.cycles;
    bool works_on_a = instruction.mode == MODE_ACCUMULATOR;
    unsigned access = works_on_a ? 0 : ACCESSES[instruction.mnemonic];
    uint8_t operand = 0;
    if (access & LOADS) {
        operand = (instruction.mode == MODE_IMMEDIATE ? fetch : load)(machine, address);
    }
    execute(machine, opcode, address, works_on_a ? &machine->a : &operand);
    machine->stored_at = access & STORES ? address : -1;
    if (access & STORES) {
        store(machine, address, operand);
    }
    return true;
}
