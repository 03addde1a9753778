// Whatever the bytes, their disassembly must assemble back to them.
#include "tests/support/round_trip.h"
#include "tests/support/unit.h"

enum { TRIES = 150, LONGEST = 700, NAMES = 12, ENTRIES = 20 };

// Among them, names that either syntax would misread.
static const char *const ODD_NAMES[NAMES] = {"A",  "main", "exit", "PI",   "v1",   "a.b c",
                                             "9x", "loop", "inf",  "same", "same", "at_1900"};

// Uniform bytes seldom refer to the program itself, so every third is one that does.
static void check_random_binaries(InstructionSet set, const uint32_t *origins, size_t count) {
    uint32_t seed = 1 + set;
    for (int try = 0; try < TRIES; try++) {
        uint8_t bytes[LONGEST];
        size_t length = 1 + random_below(&seed, LONGEST);
        Binary binary = {set,
                         {bytes, length},
                         origins[random_below(&seed, (uint32_t)count)],
                         .cpu = (Mos6502Cpu)random_below(&seed, CPU_COUNT),
                         .file_name = "\"\xFF"};
        binary.origin =
            binary.origin + length > MEMORY_SIZE ? MEMORY_SIZE - (uint32_t)length : binary.origin;
        for (size_t i = 0; i < length; i++) {
            uint32_t page = (binary.origin + random_below(&seed, (uint32_t)length)) >> 8;
            uint32_t near = set == INSTRUCTIONS_CHIP8 ? random_below(&seed, 16) << 4 | page : page;
            bytes[i] = (uint8_t)(random_below(&seed, 3) ? random_below(&seed, 256) : near);
        }
        if (random_below(&seed, 4) == 0) {
            size_t start = random_below(&seed, (uint32_t)length);
            memset(bytes + start, 0, (length - start) / (1 + random_below(&seed, 2)));
        }
        for (int i = 0; i < ENTRIES; i++) {
            ARRAY_PUSH(binary.entries, binary.origin + random_below(&seed, (uint32_t)length));
        }
        for (int i = 0; i < NAMES; i++) {
            uint32_t address = binary.origin + random_below(&seed, (uint32_t)length + 8) - 4;
            ARRAY_PUSH(binary.names, (NamedAddress){ODD_NAMES[i], address % MEMORY_SIZE});
        }
        Problem problem;
        if (!round_trip(&binary, &problem)) {
            fail_msg("try %d: %s", try, problem.text);
        }
        ARRAY_FREE(binary.entries);
        ARRAY_FREE(binary.names);
    }
}

TEST(random_bytes_as_6502) {
    static const uint32_t ORIGINS[] = {0, 0x70, 0xF0, 0x1F0, 0x1900, 0xFFFF};
    check_random_binaries(INSTRUCTIONS_MOS6502, ORIGINS, COUNT_OF(ORIGINS));
}

TEST(random_bytes_as_chip8) {
    check_random_binaries(INSTRUCTIONS_CHIP8, (uint32_t[]){CHIP8_PROGRAM_START}, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_bytes_as_6502),
        cmocka_unit_test(random_bytes_as_chip8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
