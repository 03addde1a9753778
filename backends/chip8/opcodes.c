#include "backends/chip8/opcodes.h"

// Decoding takes the first row that matches, so `native` follows the other rows that start with 0.
static const Chip8Opcode OPCODES[C8_INVALID] = {
    [C8_CLEAR] = {0x00E0, 0xFFFF, PLATFORM_CHIP8, "clear"},
    [C8_RETURN] = {0x00EE, 0xFFFF, PLATFORM_CHIP8, "return"},
    [C8_SCROLL_DOWN] = {0x00C0, 0xFFF0, PLATFORM_SCHIP, "scroll-down %n"},
    [C8_SCROLL_UP] = {0x00D0, 0xFFF0, PLATFORM_XOCHIP, "scroll-up %n"},
    [C8_SCROLL_RIGHT] = {0x00FB, 0xFFFF, PLATFORM_SCHIP, "scroll-right"},
    [C8_SCROLL_LEFT] = {0x00FC, 0xFFFF, PLATFORM_SCHIP, "scroll-left"},
    [C8_EXIT] = {0x00FD, 0xFFFF, PLATFORM_SCHIP, "exit"},
    [C8_LORES] = {0x00FE, 0xFFFF, PLATFORM_SCHIP, "lores"},
    [C8_HIRES] = {0x00FF, 0xFFFF, PLATFORM_SCHIP, "hires"},
    [C8_NATIVE] = {0x0000, 0xF000, PLATFORM_CHIP8, "native %a"},
    [C8_JUMP] = {0x1000, 0xF000, PLATFORM_CHIP8, "jump %a"},
    [C8_CALL] = {0x2000, 0xF000, PLATFORM_CHIP8, ":call %a"},
    [C8_SKIP_EQUAL_BYTE] = {0x3000, 0xF000, PLATFORM_CHIP8, "if %x != %b then"},
    [C8_SKIP_UNEQUAL_BYTE] = {0x4000, 0xF000, PLATFORM_CHIP8, "if %x == %b then"},
    [C8_SKIP_EQUAL] = {0x5000, 0xF00F, PLATFORM_CHIP8, "if %x != %y then"},
    [C8_SAVE_RANGE] = {0x5002, 0xF00F, PLATFORM_XOCHIP, "save %x - %y"},
    [C8_LOAD_RANGE] = {0x5003, 0xF00F, PLATFORM_XOCHIP, "load %x - %y"},
    [C8_SET_BYTE] = {0x6000, 0xF000, PLATFORM_CHIP8, "%x := %b"},
    [C8_ADD_BYTE] = {0x7000, 0xF000, PLATFORM_CHIP8, "%x += %b"},
    [C8_COPY] = {0x8000, 0xF00F, PLATFORM_CHIP8, "%x := %y"},
    [C8_OR] = {0x8001, 0xF00F, PLATFORM_CHIP8, "%x |= %y"},
    [C8_AND] = {0x8002, 0xF00F, PLATFORM_CHIP8, "%x &= %y"},
    [C8_XOR] = {0x8003, 0xF00F, PLATFORM_CHIP8, "%x ^= %y"},
    [C8_ADD] = {0x8004, 0xF00F, PLATFORM_CHIP8, "%x += %y"},
    [C8_SUBTRACT] = {0x8005, 0xF00F, PLATFORM_CHIP8, "%x -= %y"},
    [C8_SHIFT_RIGHT] = {0x8006, 0xF00F, PLATFORM_CHIP8, "%x >>= %y"},
    [C8_SUBTRACT_FROM] = {0x8007, 0xF00F, PLATFORM_CHIP8, "%x =- %y"},
    [C8_SHIFT_LEFT] = {0x800E, 0xF00F, PLATFORM_CHIP8, "%x <<= %y"},
    [C8_SKIP_UNEQUAL] = {0x9000, 0xF00F, PLATFORM_CHIP8, "if %x == %y then"},
    [C8_SET_I] = {0xA000, 0xF000, PLATFORM_CHIP8, "i := %a"},
    [C8_JUMP0] = {0xB000, 0xF000, PLATFORM_CHIP8, "jump0 %a"},
    [C8_RANDOM] = {0xC000, 0xF000, PLATFORM_CHIP8, "%x := random %b"},
    [C8_SPRITE] = {0xD000, 0xF000, PLATFORM_CHIP8, "sprite %x %y %n"},
    [C8_SKIP_KEY] = {0xE09E, 0xF0FF, PLATFORM_CHIP8, "if %x -key then"},
    [C8_SKIP_NO_KEY] = {0xE0A1, 0xF0FF, PLATFORM_CHIP8, "if %x key then"},
    [C8_SET_I_LONG] = {0xF000, 0xFFFF, PLATFORM_XOCHIP, "i := long %l"},
    [C8_PLANE] = {0xF001, 0xF0FF, PLATFORM_XOCHIP, "plane %p"},
    [C8_AUDIO] = {0xF002, 0xFFFF, PLATFORM_XOCHIP, "audio"},
    [C8_GET_DELAY] = {0xF007, 0xF0FF, PLATFORM_CHIP8, "%x := delay"},
    [C8_WAIT_KEY] = {0xF00A, 0xF0FF, PLATFORM_CHIP8, "%x := key"},
    [C8_SET_DELAY] = {0xF015, 0xF0FF, PLATFORM_CHIP8, "delay := %x"},
    [C8_SET_BUZZER] = {0xF018, 0xF0FF, PLATFORM_CHIP8, "buzzer := %x"},
    [C8_ADD_I] = {0xF01E, 0xF0FF, PLATFORM_CHIP8, "i += %x"},
    [C8_HEX] = {0xF029, 0xF0FF, PLATFORM_CHIP8, "i := hex %x"},
    [C8_BIGHEX] = {0xF030, 0xF0FF, PLATFORM_SCHIP, "i := bighex %x"},
    [C8_BCD] = {0xF033, 0xF0FF, PLATFORM_CHIP8, "bcd %x"},
    [C8_SET_PITCH] = {0xF03A, 0xF0FF, PLATFORM_XOCHIP, "pitch := %x"},
    [C8_SAVE] = {0xF055, 0xF0FF, PLATFORM_CHIP8, "save %x"},
    [C8_LOAD] = {0xF065, 0xF0FF, PLATFORM_CHIP8, "load %x"},
    [C8_SAVE_FLAGS] = {0xF075, 0xF0FF, PLATFORM_SCHIP, "saveflags %x"},
    [C8_LOAD_FLAGS] = {0xF085, 0xF0FF, PLATFORM_SCHIP, "loadflags %x"},
};

// The COSMAC VIP keeps its stack, variables and display in the top 352 bytes of its 4 KB.
static const struct {
    const char *key;
    const char *title;
    size_t capacity;
} PLATFORMS[PLATFORM_COUNT] = {
    {"chip8", "CHIP-8", 3232},
    {"schip", "SUPER-CHIP", 3583},
    {"xochip", "XO-CHIP", 65024},
};

const Chip8Opcode *chip8_opcode(Chip8Operation operation) {
    return &OPCODES[operation];
}

Chip8Operation chip8_decode(uint16_t word) {
    int operation = 0;
    while (operation < C8_INVALID &&
           (word & OPCODES[operation].mask) != OPCODES[operation].pattern) {
        operation++;
    }
    return (Chip8Operation)operation;
}

void chip8_disassemble(uint16_t word, uint16_t next, const char *name, Buffer *out) {
    Chip8Operation operation = chip8_decode(word);
    const char *syntax = operation == C8_INVALID ? "%h %b" : OPCODES[operation].syntax;
    for (; *syntax; syntax++) {
        switch (*syntax == '%' ? *++syntax : 0) {
        case 'x':
        case 'y':
            buffer_format(out, "v%X", word >> (*syntax == 'x' ? 8 : 4) & 0xF);
            break;
        case 'n':
        case 'p':
            buffer_format(out, "%d", word >> (*syntax == 'p' ? 8 : 0) & 0xF);
            break;
        case 'b':
        case 'h':
            buffer_format(out, "0x%02X", word >> (*syntax == 'h' ? 8 : 0) & 0xFF);
            break;
        case 'a':
        case 'l':
            if (name) {
                buffer_string(out, name);
            } else {
                buffer_format(out, "0x%03X", *syntax == 'l' ? next : word & 0xFFF);
            }
            break;
        default:
            buffer_byte(out, (uint8_t)*syntax);
        }
    }
}

Chip8Platform chip8_platform_needed(uint16_t word) {
    Chip8Operation operation = chip8_decode(word);
    if (operation == C8_SPRITE && (word & 0xF) == 0) {
        return PLATFORM_SCHIP;
    }
    // SUPER-CHIP has only eight flag registers.
    if ((operation == C8_SAVE_FLAGS || operation == C8_LOAD_FLAGS) && (word & 0x800)) {
        return PLATFORM_XOCHIP;
    }
    return operation == C8_INVALID ? PLATFORM_CHIP8 : OPCODES[operation].platform;
}

Chip8Platform chip8_find_platform(Text key) {
    int platform = 0;
    while (platform < PLATFORM_COUNT && !text_equal_nocase(key, text_of(PLATFORMS[platform].key))) {
        platform++;
    }
    return (Chip8Platform)platform;
}

const char *chip8_platform_title(Chip8Platform platform) {
    return PLATFORMS[platform].title;
}

size_t chip8_platform_capacity(Chip8Platform platform) {
    return PLATFORMS[platform].capacity;
}

int chip8_find_register(Text name) {
    return name.length == 2 && ascii_lower(name.chars[0]) == 'v' ? ascii_hex_value(name.chars[1])
                                                                 : -1;
}
