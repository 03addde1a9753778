#include "machine/watch.h"

#include "base/number.h"
#include "base/numerals.h"
#include "base/unicode.h"

// A register watch reads from v0 to vF, and then from these.
enum { AT_I = 16, AT_PC = 18, AT_DELAY = 20, AT_BUZZER, REGISTER_BYTES };

static const Monitor OTHER_REGISTERS[] = {
    {"i", true, AT_I, 0, "0x%2x"},
    {"pc", true, AT_PC, 0, "0x%2x"},
    {"delay", true, AT_DELAY, 1, NULL},
    {"buzzer", true, AT_BUZZER, 1, NULL},
};

static bool evaluate(Game *game, const char *text, int low, int high, int64_t *whole,
                     Problem *problem) {
    Value value = value_of_number(0);
    if (!numeral_parse_option(text, &value.number)) {
        if (!game->assembly) {
            return FAIL(problem, "'%s' is not a number, and a ROM has no labels", text);
        }
        if (!assembly_evaluate(game->assembly, text_of(text), &value, problem)) {
            return false;
        }
    }
    return (value.kind == VALUE_NUMBER && number_in_range(value.number, low, high, whole)) ||
           FAIL(problem, "'%s' is not a number from %d to %d", text, low, high);
}

bool watch_find_address(Game *game, const char *where, uint16_t *address, Problem *problem) {
    int64_t whole = 0;
    bool found = evaluate(game, where, 0, CHIP8_MEMORY_SIZE - 1, &whole, problem);
    *address = (uint16_t)whole;
    return found;
}

// The number of a v register, or -1. An alias means what it was last made to mean.
static int find_register(const Assembly *assembly, const char *name) {
    int plain = chip8_find_register(text_of(name));
    if (plain >= 0) {
        return plain;
    }
    for (size_t i = assembly ? assembly->symbols.count : 0; i > 0; i--) {
        const Symbol *symbol = &assembly->symbols.items[i - 1];
        if (symbol->kind == SYMBOL_ALIAS && strcmp(symbol->name, name) == 0) {
            return number_wrap(symbol->value.number) & 0xF;
        }
    }
    return -1;
}

static bool find_place(Game *game, const char *where, Monitor *watch, Problem *problem) {
    for (size_t i = 0; i < COUNT_OF(OTHER_REGISTERS); i++) {
        if (strcmp(where, OTHER_REGISTERS[i].name) == 0) {
            *watch = OTHER_REGISTERS[i];
            return true;
        }
    }
    int number = find_register(game->assembly, where);
    uint16_t base = (uint16_t)number;
    bool found = number >= 0 || watch_find_address(game, where, &base, problem);
    *watch = (Monitor){where, number >= 0, base, 1, NULL};
    return found;
}

// How many bytes there are from the watch's start to the end of its registers or of memory.
static uint32_t room_of(const Monitor *watch) {
    uint32_t end = !watch->is_register  ? CHIP8_MEMORY_SIZE
                   : watch->base < AT_I ? AT_I
                                        : REGISTER_BYTES;
    return watch->base < end ? end - watch->base : 0;
}

bool watch_parse(Game *game, Arena *arena, const char *text, Monitor *watch, Problem *problem) {
    const char *colon = text[0] ? strchr(text + 1, ':') : NULL;
    Text where = {text, colon ? (size_t)(colon - text) : strlen(text)};
    if (!find_place(game, arena_string(arena, where), watch, problem)) {
        return false;
    }
    if (!colon) {
        return true;
    }
    watch->format = strchr(colon, '%') ? colon + 1 : NULL;
    int64_t length = 0;
    bool done =
        watch->format || evaluate(game, colon + 1, 1, (int)room_of(watch), &length, problem);
    watch->length = (uint32_t)length;
    return done;
}

bool watch_assign(Game *game, Arena *arena, const char *text, Problem *problem) {
    const char *separator = strrchr(text, '=');
    Monitor place;
    if (!separator) {
        return FAIL(problem, "it is not WHERE=BYTES");
    }
    const char *where = arena_string(arena, (Text){text, (size_t)(separator - text)});
    if (!find_place(game, where, &place, problem)) {
        return false;
    }
    if (place.is_register && place.base >= AT_I) {
        return FAIL(problem, "only memory and v0 to vF can be set");
    }
    uint8_t *bytes = (place.is_register ? game->machine->v : game->machine->memory) + place.base;
    for (uint32_t i = 0; *separator; i++) {
        Text item = {separator + 1, strcspn(separator + 1, ",")};
        int64_t byte = 0;
        if (i == room_of(&place)) {
            return FAIL(problem, "the bytes go past %s", place.is_register ? "vF" : "0xFFFF");
        }
        if (!evaluate(game, arena_string(arena, text_trim(item)), INT8_MIN, UINT8_MAX, &byte,
                      problem)) {
            return false;
        }
        bytes[i] = (uint8_t)byte;
        separator = item.chars + item.length;
    }
    return true;
}

static void append_field(Buffer *out, char style, Bytes field) {
    uint64_t integer = 0;
    for (size_t i = 0; i < field.length; i++) {
        uint8_t byte = field.data[i];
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
static void append_formatted(Buffer *out, const char *format, Bytes rest) {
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
        append_field(out, style, field);
        rest = (Bytes){rest.data + field.length, rest.length - field.length};
        format += digits + 2;
    }
}

void watch_describe(const Chip8 *machine, const Monitor *watch, Buffer *out) {
    uint8_t registers[REGISTER_BYTES] = {[AT_I] = machine->i >> 8, machine->i & 0xFF,
                                         machine->pc >> 8,         machine->pc & 0xFF,
                                         machine->delay,           machine->buzzer};
    memcpy(registers, machine->v, sizeof machine->v);
    Bytes rest = {watch->is_register ? registers : machine->memory, room_of(watch)};
    rest.data += rest.length > 0 ? watch->base : 0;

    Buffer line = {0};
    buffer_format(&line, "%s =", watch->name);
    if (watch->format) {
        buffer_byte(&line, ' ');
        append_formatted(&line, watch->format, rest);
    }
    for (size_t i = 0; !watch->format && i < watch->length && i < rest.length; i++) {
        buffer_format(&line, " 0x%02X", rest.data[i]);
    }
    unicode_append_printable(out, buffer_as_text(&line));
    buffer_byte(out, '\n');
    buffer_free(&line);
}
