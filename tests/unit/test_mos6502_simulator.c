#include "backends/mos6502/simulator.h"
#include "tests/support/unit.h"

enum { START = 0x2000, C = FLAG_CARRY, Z = FLAG_ZERO, D = FLAG_DECIMAL };
enum { I = FLAG_INTERRUPT, V = FLAG_OVERFLOW, N = FLAG_NEGATIVE };

static Mos6502 machine;
static uint8_t memory[MOS6502_MEMORY_SIZE];

static void reset(Mos6502Cpu cpu) {
    memset(memory, 0, sizeof memory);
    mos6502_init(&machine, cpu, mos6502_plain_bus(memory));
}

static void load(Mos6502Cpu cpu, Bytes code) {
    reset(cpu);
    memcpy(memory + START, code.data, code.length);
    machine.pc = START;
}

// Runs until pc leaves the code.
static void run(Mos6502Cpu cpu, Bytes code) {
    load(cpu, code);
    while (machine.pc >= START && machine.pc < START + code.length) {
        assert_true(mos6502_step(&machine));
    }
}

#define GIVES(cpu, code, expected_a, expected_flags, expected_cycles) \
    do {                                                              \
        run(cpu, BYTES(code));                                        \
        assert_int_equal(machine.a, expected_a);                      \
        assert_int_equal(machine.flags, expected_flags);              \
        assert_int_equal(machine.cycles, expected_cycles);            \
    } while (0)

static void calculate(uint8_t opcode, unsigned a, unsigned operand, unsigned flags) {
    memory[START] = opcode;
    memory[START + 1] = (uint8_t)operand;
    machine.pc = START;
    machine.a = (uint8_t)a;
    machine.flags = (uint8_t)flags;
    assert_true(mos6502_step(&machine));
}

static int signed_byte(int byte) {
    return byte < 128 ? byte : byte - 256;
}

static unsigned packed_decimal(int number) {
    return (unsigned)(number / 10 * 16 + number % 10);
}

TEST(each_cpu_has_its_documented_opcodes) {
    for (int cpu = CPU_6502; cpu <= CPU_65C02; cpu++) {
        int count = 0;
        for (int opcode = 0; opcode < 256; opcode++) {
            load((Mos6502Cpu)cpu, (Bytes){&(uint8_t){(uint8_t)opcode}, 1});
            bool ran = mos6502_step(&machine);
            assert_int_equal(machine.pc != START, ran);
            count += ran;
        }
        assert_int_equal(count, cpu == CPU_6502 ? 151 : 178);
    }
}

TEST(binary_arithmetic_is_that_of_integers) {
    reset(CPU_6502);
    for (int i = 0; i < 0x20000; i++) {
        int a = i & 0xFF;
        int b = i >> 8 & 0xFF;
        int carry = i >> 16;
        int sum = signed_byte(a) + signed_byte(b) + carry;
        calculate(0x69, a, b, carry);
        assert_int_equal(machine.a + 256 * (machine.flags & C), a + b + carry);
        assert_int_equal(machine.flags & V, sum < -128 || sum > 127 ? V : 0);
        int difference = signed_byte(a) - signed_byte(b) - !carry;
        calculate(0xE9, a, b, carry);
        assert_int_equal(machine.a - 256 * !(machine.flags & C), a - b - !carry);
        assert_int_equal(machine.flags & V, difference < -128 || difference > 127 ? V : 0);
        calculate(0xC9, a, b, carry);
        assert_int_equal(machine.flags & (C | Z), (a >= b ? C : 0) | (a == b ? Z : 0));
    }
}

TEST(decimal_arithmetic_is_that_of_two_digit_numbers) {
    for (int cpu = CPU_6502; cpu <= CPU_65C02; cpu++) {
        reset((Mos6502Cpu)cpu);
        for (int i = 0; i < 20000; i++) {
            int a = i % 100;
            int b = i / 100 % 100;
            int carry = i / 10000;
            calculate(0x69, packed_decimal(a), packed_decimal(b), D | carry);
            assert_int_equal(machine.a, packed_decimal((a + b + carry) % 100));
            assert_int_equal(machine.flags & C, a + b + carry > 99);
            calculate(0xE9, packed_decimal(a), packed_decimal(b), D | carry);
            assert_int_equal(machine.a, packed_decimal((99 + a - b + carry) % 100));
            assert_int_equal(machine.flags & C, a - b + carry > 0);
        }
    }
}

TEST(only_the_65c02_has_true_flags_in_decimal_mode) {
    GIVES(CPU_6502, "\xF8\xA9\x99\x69\x01", 0x00, D | C | N, 6);
    GIVES(CPU_65C02, "\xF8\xA9\x99\x69\x01", 0x00, D | C | Z, 7);
    GIVES(CPU_6502, "\xF8\x38\xA9\x20\xE9\x0F", 0x1B, D | C, 8);
    GIVES(CPU_65C02, "\xF8\x38\xA9\x20\xE9\x0F", 0x0B, D | C, 9);
}

TEST(logic_and_shifts) {
    GIVES(CPU_6502, "\xA9\xF0\x29\x3C\x09\x01\x49\xFF", 0xCE, N, 8);
    GIVES(CPU_6502, "\xA9\x81\x0A", 0x02, C, 4);
    GIVES(CPU_6502, "\xA9\x01\x4A", 0x00, C | Z, 4);
    GIVES(CPU_6502, "\x38\xA9\x40\x2A", 0x81, N, 6);
    GIVES(CPU_6502, "\x38\xA9\x03\x6A", 0x81, N | C, 6);
    GIVES(CPU_6502, "\xC6\x70\x24\x70", 0x00, N | V | Z, 8);
    GIVES(CPU_6502, "\xC6\x70\x24\x70\xB8\xE6\x70", 0x00, Z, 15);
}

TEST(registers_and_the_stack) {
    GIVES(CPU_6502, "\xA2\x05\xCA\x8A\xA8\xC8\xC8\x88\x98", 0x05, 0, 16);
    GIVES(CPU_6502, "\xA2\x80\x9A\x48\xBA\x8A", 0x7F, 0, 11);
    GIVES(CPU_6502, "\x78\x08\x58\x68", 0x34, 0, 11);
    GIVES(CPU_6502, "\xA9\xFF\x48\x28\x18\xD8", 0xFF, N | V | I | Z, 13);
    GIVES(CPU_6502, "\xA0\x07\x84\x70\xA6\x70\xE8\x86\x71\xC4\x71\xE0\x08", 0x00, Z | C, 18);
}

TEST(additions_of_the_65c02) {
    GIVES(CPU_65C02, "\x1A\x1A\x3A\x89\xC0", 0x01, Z, 8);
    GIVES(CPU_65C02, "\xA2\x09\xDA\x7A\xC8\x5A\xFA\x8A", 0x0A, 0, 20);
    GIVES(CPU_65C02, "\xA9\x0F\x04\x70\xA9\x05\x14\x70\xA5\x70", 0x0A, 0, 17);
    GIVES(CPU_65C02, "\xC6\x00\x64\x00\xB2\x70\x80\x00", 0x00, Z, 16);
}

TEST(zero_page_wraps) {
    GIVES(CPU_6502, "\xE6\x01\xA2\x02\xB5\xFF", 0x01, 0, 11);
    GIVES(CPU_6502, "\xA9\x20\x85\x00\xB1\xFF", 0xA9, N, 10);
    GIVES(CPU_6502, "\xA9\x20\x85\x00\xA2\x01\xA1\xFE", 0xA9, N, 13);
}

TEST(crossing_a_page_costs_a_cycle) {
    GIVES(CPU_6502, "\xA2\x01\xBD\xFE\x30", 0, Z, 6);
    GIVES(CPU_6502, "\xA2\x01\xBD\xFF\x30", 0, Z, 7);
    GIVES(CPU_6502, "\xA0\x01\x99\xFF\x30", 0, 0, 7);
    GIVES(CPU_6502, "\xA2\x01\x1E\x00\x30", 0, Z, 9);
    GIVES(CPU_65C02, "\xA2\x01\x1E\x00\x30", 0, Z, 8);
    GIVES(CPU_65C02, "\xA2\x01\x1E\xFF\x30", 0, Z, 9);
    GIVES(CPU_6502, "\xD0\xF0", 0, 0, 4);
}

TEST(a_branch_tests_the_flag_that_its_opcode_names) {
    static const uint8_t FLAGS[] = {N, V, C, Z};
    for (int i = 0; i < 16; i++) {
        bool wanted = i >> 1 & 1;
        bool is_set = i & 1;
        reset(CPU_6502);
        calculate((uint8_t)(i >> 1 << 5 | 0x10), 0, 0x10, is_set ? FLAGS[i / 4] : 0);
        assert_int_equal(machine.pc, START + (wanted == is_set ? 0x12 : 2));
        assert_int_equal(machine.cycles, wanted == is_set ? 3 : 2);
    }
}

TEST(an_indirect_jump_wraps_in_its_page_on_the_6502) {
    for (int cpu = CPU_6502; cpu <= CPU_65C02; cpu++) {
        run((Mos6502Cpu)cpu, BYTES("\xEE\x00\x31\x6C\xFF\x30"));
        assert_int_equal(machine.pc, cpu == CPU_6502 ? 0x0000 : 0x0100);
        assert_int_equal(machine.cycles, cpu == CPU_6502 ? 11 : 12);
    }
    run(CPU_65C02, BYTES("\xE8\x7C\x00\x20"));
    assert_int_equal(machine.pc, 0x007C);
}

TEST(calls_and_breaks_return) {
    GIVES(CPU_6502, "\x20\x06\x20\x4C\x09\x20\xA9\x07\x60", 7, 0, 17);
    for (int cpu = CPU_6502; cpu <= CPU_65C02; cpu++) {
        run((Mos6502Cpu)cpu, BYTES("\xF8\x00"));
        assert_int_equal(machine.flags, cpu == CPU_6502 ? D | I : I);
        assert_memory_equal(memory + 0x1FD, "\x38\x03\x20", 3);
        memory[machine.pc] = 0x40;
        assert_true(mos6502_step(&machine));
        assert_int_equal(machine.pc, START + 3);
        assert_int_equal(machine.flags, D);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cpu_has_its_documented_opcodes),
        cmocka_unit_test(binary_arithmetic_is_that_of_integers),
        cmocka_unit_test(decimal_arithmetic_is_that_of_two_digit_numbers),
        cmocka_unit_test(only_the_65c02_has_true_flags_in_decimal_mode),
        cmocka_unit_test(logic_and_shifts),
        cmocka_unit_test(registers_and_the_stack),
        cmocka_unit_test(additions_of_the_65c02),
        cmocka_unit_test(zero_page_wraps),
        cmocka_unit_test(crossing_a_page_costs_a_cycle),
        cmocka_unit_test(a_branch_tests_the_flag_that_its_opcode_names),
        cmocka_unit_test(an_indirect_jump_wraps_in_its_page_on_the_6502),
        cmocka_unit_test(calls_and_breaks_return),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
