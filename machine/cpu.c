#include "machine/cpu.h"

void cpu_append_number(const Cpu *cpu, unsigned number, int width, Buffer *bytes) {
    for (int i = 0; i < width; i++) {
        buffer_byte(bytes, (uint8_t)(number >> 8 * (cpu->big_endian ? width - 1 - i : i)));
    }
}

void cpu_append_time(const Cpu *cpu, uint64_t time, Buffer *out) {
    buffer_format(out, "%llu %s", (unsigned long long)time, cpu->clock_unit);
    out->length -= time == 1; // the unit's final s
}
