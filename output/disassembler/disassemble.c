#include "base/plural.h"
#include "output/disassembler/disassembly.h"

enum { SPARE_BYTES = 8 };

static bool check_binary(const Binary *binary, const char *hex, Problem *problem) {
    size_t end = binary->origin + binary->bytes.length;
    if (end > MEMORY_SIZE) {
        return FAIL(problem, "from %s%X, its %zu bytes pass the end of memory by %zu byte%s", hex,
                    binary->origin, binary->bytes.length, end - MEMORY_SIZE,
                    plural_s(end - MEMORY_SIZE));
    }
    for (size_t i = 0; i < binary->entries.count; i++) {
        uint32_t entry = binary->entries.items[i];
        if (entry < binary->origin || entry >= end) {
            return FAIL(problem, "the entry %s%X is outside its %zu byte%s at %s%X", hex, entry,
                        binary->bytes.length, plural_s(binary->bytes.length), hex, binary->origin);
        }
    }
    return true;
}

bool disassemble(const Binary *binary, Buffer *source, Problem *problem) {
    const Notation *notation =
        binary->instruction_set == INSTRUCTIONS_CHIP8 ? &OCTO_NOTATION : &BEEB_NOTATION;
    if (!check_binary(binary, notation->hex_prefix, problem)) {
        return false;
    }
    Disassembly disassembly = {
        .binary = binary,
        .notation = notation,
        .start = binary->origin,
        .end = binary->origin + (uint32_t)binary->bytes.length,
        .memory = memory_zeroed(MEMORY_SIZE + SPARE_BYTES, 1),
        .places = memory_zeroed(MEMORY_SIZE + SPARE_BYTES, sizeof(AddressFacts)),
    };
    if (binary->bytes.length > 0) {
        memcpy(disassembly.memory + binary->origin, binary->bytes.data, binary->bytes.length);
    }
    mos6502_decoder_init(&disassembly.decoder, binary->cpu);
    trace_code(&disassembly);
    write_source(&disassembly, source);

    free(disassembly.memory);
    free(disassembly.places);
    ARRAY_FREE(disassembly.pending);
    ARRAY_FREE(disassembly.guesses);
    name_table_free(&disassembly.taken_names);
    octo_names_free(&disassembly.octo_names);
    arena_free(&disassembly.arena);
    return true;
}
