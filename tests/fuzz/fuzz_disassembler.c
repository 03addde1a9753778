// Any file as code for either CPU, and as a symbol file for that code.
#include "output/disassembler/symbol_file.h"
#include "tests/support/round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0 || size > 0x1000) {
        return 0;
    }
    Arena arena = {0};
    Problem problem;
    bool is_chip8 = size % 2 == 0;
    Binary binary = {is_chip8 ? INSTRUCTIONS_CHIP8 : INSTRUCTIONS_MOS6502,
                     {data, size},
                     is_chip8 ? CHIP8_PROGRAM_START : data[size - 1] / CPU_COUNT * 0x80U,
                     .cpu = (Mos6502Cpu)(data[size - 1] % CPU_COUNT),
                     .file_name = "F"};
    ARRAY_PUSH(binary.entries, binary.origin);
    (void)symbol_file_read(&arena, binary.bytes, &binary.names, &problem);
    if (!round_trip(&binary, &problem)) {
        abort();
    }
    ARRAY_FREE(binary.entries);
    ARRAY_FREE(binary.names);
    arena_free(&arena);
    return 0;
}
