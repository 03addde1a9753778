#include "machine/monitors.h"

#include "base/unicode.h"
#include "machine/places.h"

// A monitor of a register reads on through those after it, as if they were memory.
static void read_registers(const Game *game, size_t first, Buffer *bytes) {
    Machine *machine = game->machine;
    const Cpu *cpu = game_cpu(game);
    size_t end = first < cpu->general_count ? cpu->general_count : cpu->register_count;
    for (size_t i = first; i < end; i++) {
        unsigned value = machine->kind->get(machine, i);
        cpu_append_number(cpu, value, cpu->registers[i].highest > 0xFF ? 2 : 1, bytes);
    }
}

bool monitor_parse(const Game *game, Arena *arena, const char *text, Monitor *monitor,
                   Problem *problem) {
    const Cpu *cpu = game_cpu(game);
    const char *suffix = NULL;
    Place place;
    if (!place_find(game, arena, place_cut_suffix(game, arena, text, &suffix), &place, problem)) {
        return false;
    }
    bool is_register = place.in_register != NULL;
    *monitor = (Monitor){place.name, is_register,
                         is_register ? (uint32_t)place.index : place.address, 1, NULL};
    if (!suffix) {
        bool is_word = is_register ? place.in_register->highest > 0xFF : place.width == 2;
        monitor->format = is_word ? arena_format(arena, "%s%%2x", cpu->hex_prefix) : NULL;
        return true;
    }
    if (strchr(suffix, '%')) {
        monitor->format = suffix;
        return true;
    }
    Buffer registers = {0};
    if (is_register) {
        read_registers(game, place.index, &registers);
    }
    int64_t room = is_register ? (int64_t)registers.length : ADDRESS_COUNT - place.address;
    int64_t count = 0;
    buffer_free(&registers);
    bool done = place_evaluate(game, suffix, 1, room / place.width, &count, problem);
    monitor->length = (uint32_t)(count * place.width);
    return done;
}

static void append_field(const Cpu *cpu, char style, Bytes field, Buffer *out) {
    uint64_t integer = 0;
    for (size_t i = 0; i < field.length; i++) {
        uint8_t byte = field.data[cpu->big_endian || style == 'c' ? i : field.length - 1 - i];
        integer = integer << 8 | byte;
        if (style == 'x') {
            buffer_hex(out, byte, 2);
        } else if (style == 'c') {
            buffer_byte(out, byte & 0x7F);
        }
        for (int bit = 7; style == 'b' && bit >= 0; bit--) {
            buffer_byte(out, '0' + (byte >> bit & 1));
        }
    }
    if (style == 'i') {
        buffer_format(out, "%llu", (unsigned long long)integer);
    }
}

// Octo's monitor formats: a %, a count of bytes if it is not 1, and one of b, c, i and x.
static void append_formatted(const Cpu *cpu, const char *format, Bytes rest, Buffer *out) {
    while (*format) {
        size_t digits = *format == '%' ? strspn(format + 1, "0123456789") : 0;
        char style = format[1 + digits];
        if (*format != '%' || style == '\0' || !strchr("bcix", style)) {
            buffer_byte(out, *format == '\n' ? ' ' : (uint8_t)*format);
            format++;
            continue;
        }
        size_t wanted = digits > 0 ? strtoul(format + 1, NULL, 10) : 1;
        Bytes field = {rest.data, wanted < rest.length ? wanted : rest.length};
        append_field(cpu, style, field, out);
        rest = (Bytes){rest.data + field.length, rest.length - field.length};
        format += digits + 2;
    }
}

void monitor_value(const Game *game, const Monitor *monitor, Buffer *out) {
    const Cpu *cpu = game_cpu(game);
    Buffer registers = {0};
    if (monitor->is_register) {
        read_registers(game, monitor->base, &registers);
    }
    Bytes rest = buffer_bytes(&registers);
    if (!monitor->is_register && monitor->base < ADDRESS_COUNT) {
        rest =
            (Bytes){machine_memory(game->machine) + monitor->base, ADDRESS_COUNT - monitor->base};
    }
    Buffer value = {0};
    if (monitor->format) {
        append_formatted(cpu, monitor->format, rest, &value);
    }
    for (size_t i = 0; !monitor->format && i < monitor->length && i < rest.length; i++) {
        buffer_format(&value, "%s%s%02X", i > 0 ? " " : "", cpu->hex_prefix, rest.data[i]);
    }
    unicode_append_printable(out, buffer_as_text(&value));
    buffer_free(&value);
    buffer_free(&registers);
}

void monitor_describe(const Game *game, const Monitor *monitor, Buffer *out) {
    unicode_append_printable(out, text_of(monitor->name));
    buffer_string(out, " = ");
    monitor_value(game, monitor, out);
    buffer_byte(out, '\n');
}
