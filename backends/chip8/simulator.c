#include "backends/chip8/simulator.h"

#include "backends/chip8/fonts.h"

enum { LATER_CALLS = 16, MIDDLE_PITCH = 64, SCROLL_COLUMNS = 4, FLAG = 0xF };
enum { SQUARE_WAVE = 0xF0 }; // 500 Hz at the middle pitch

Chip8 *chip8_new(const Chip8Options *options, Bytes rom, uint32_t seed) {
    Chip8 *machine = memory_zeroed(1, sizeof *machine);
    machine->options = *options;
    machine->pc = CHIP8_PROGRAM_START;
    machine->planes = 1;
    machine->pitch = MIDDLE_PITCH;
    memset(machine->pattern, SQUARE_WAVE, sizeof machine->pattern);
    machine->random = seed;
    chip8_screen_set_mode(&machine->screen, false);
    chip8_load_font((Chip8Font)options->font, machine->memory);
    size_t room = CHIP8_MEMORY_SIZE - CHIP8_PROGRAM_START;
    if (rom.length > 0) {
        memcpy(machine->memory + CHIP8_PROGRAM_START, rom.data,
               rom.length < room ? rom.length : room);
    }
    return machine;
}

uint16_t chip8_word_at(const Chip8 *machine, uint16_t address) {
    return (uint16_t)(machine->memory[address] << 8 | machine->memory[(uint16_t)(address + 1)]);
}

#define CRASH(machine, ...) \
    ((machine)->state = CHIP8_CRASHED, problem_set(&(machine)->crash, __VA_ARGS__))

void chip8_call(Chip8 *machine, uint16_t address) {
    unsigned limit = machine->options.platform == PLATFORM_CHIP8 ? CHIP8_SAFE_CALLS : LATER_CALLS;
    if (machine->depth >= limit && !machine->forgives_overflow) {
        CRASH(machine, "the call stack is full: it holds %u calls", limit);
        return;
    }
    if (machine->depth >= CHIP8_SAFE_CALLS && !machine->has_overflowed) {
        machine->has_overflowed = true;
        machine->first_overflow = (uint16_t)(machine->pc - 2);
    }
    if (machine->depth == CHIP8_STACK_SIZE) {
        memmove(machine->stack, machine->stack + 1, --machine->depth * sizeof *machine->stack);
    }
    machine->stack[machine->depth++] = machine->pc;
    machine->pc = address;
}

void chip8_set_keys(Chip8 *machine, uint16_t keys) {
    unsigned released = machine->keys & ~(unsigned)keys;
    machine->keys = keys;
    for (uint8_t key = 0; key < 16 && machine->state == CHIP8_WAITING; key++) {
        if (released >> key & 1) {
            machine->v[machine->key_register] = key;
            machine->state = CHIP8_RUNNING;
        }
    }
}

// A counter put through MurmurHash3's finaliser, so that every seed is a good one.
// Recorded games depend on this exact sequence.
static uint8_t random_byte(Chip8 *machine) {
    uint32_t bits = machine->random += 0x9E3779B9U;
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return (uint8_t)(bits >> 24);
}

// An instruction uses these with rising offsets.
static uint8_t read_at_i(Chip8 *machine, unsigned offset) {
    machine->bytes_read = (uint8_t)(offset + 1);
    return machine->memory[(uint16_t)(machine->i + offset)];
}

static void write_at_i(Chip8 *machine, unsigned offset, unsigned byte) {
    machine->bytes_written = (uint8_t)(offset + 1);
    machine->memory[(uint16_t)(machine->i + offset)] = (uint8_t)byte;
}

static void skip_if(Chip8 *machine, bool condition) {
    if (condition) {
        bool is_long = chip8_word_at(machine, machine->pc) == chip8_opcode(C8_SET_I_LONG)->pattern;
        machine->pc = (uint16_t)(machine->pc + (is_long ? 4 : 2));
    }
}

static bool is_down(const Chip8 *machine, unsigned key) {
    return key < 16 && (machine->keys >> key & 1);
}

static void set_with_flag(Chip8 *machine, unsigned x, int result, bool flag) {
    machine->v[x] = (uint8_t)result;
    if (x != FLAG || !machine->options.flag_order_quirk) {
        machine->v[FLAG] = flag;
    }
}

static void set_logical(Chip8 *machine, unsigned x, int result) {
    machine->v[x] = (uint8_t)result;
    if (machine->options.logic_quirk) {
        machine->v[FLAG] = 0;
    }
}

// Moves the registers from `first` to `last`, in either order, to or from the bytes at i.
static void transfer(Chip8 *machine, unsigned first, unsigned last, bool save) {
    unsigned count = (first < last ? last - first : first - last) + 1;
    for (unsigned offset = 0; offset < count; offset++) {
        uint8_t *reg = &machine->v[first < last ? first + offset : first - offset];
        if (save) {
            write_at_i(machine, offset, *reg);
        } else {
            *reg = read_at_i(machine, offset);
        }
    }
}

static void draw_sprite(Chip8 *machine, unsigned x, unsigned y, unsigned rows) {
    Chip8Screen *screen = &machine->screen;
    bool wide = rows == 0;
    bool erased = false;
    unsigned offset = 0;
    for (unsigned plane = 1; plane <= 2; plane++) {
        for (unsigned row = 0; (machine->planes & plane) && row < (wide ? 16 : rows); row++) {
            unsigned left = read_at_i(machine, offset++);
            unsigned right = wide ? read_at_i(machine, offset++) : 0;
            erased |=
                chip8_screen_flip_row(screen, plane, x % screen->width, y % screen->height + row,
                                      (uint16_t)(left << 8 | right), machine->options.clip_quirk);
        }
    }
    machine->v[FLAG] = erased;
    if (machine->options.vblank_quirk) {
        machine->ticks = machine->options.tickrate;
    }
}

// The fields of an instruction, with the values of its two registers.
typedef struct Operands {
    unsigned x;
    unsigned y;
    uint8_t vx;
    uint8_t vy;
    uint8_t nybble;
    uint8_t byte;
    uint16_t address;
} Operands;

// Each of these four runs its own family of operations, and hands any other to the next.

static void run_device(Chip8 *machine, Chip8Operation operation, const Operands *in) {
    Chip8Screen *screen = &machine->screen;
    switch (operation) {
    case C8_SPRITE:
        draw_sprite(machine, in->vx, in->vy, in->nybble);
        break;
    case C8_CLEAR:
        chip8_screen_clear(screen, machine->planes);
        break;
    case C8_SCROLL_DOWN:
    case C8_SCROLL_UP:
        chip8_screen_scroll(screen, machine->planes, 0,
                            operation == C8_SCROLL_DOWN ? in->nybble : -in->nybble);
        break;
    case C8_SCROLL_RIGHT:
    case C8_SCROLL_LEFT:
        chip8_screen_scroll(screen, machine->planes,
                            operation == C8_SCROLL_RIGHT ? SCROLL_COLUMNS : -SCROLL_COLUMNS, 0);
        break;
    case C8_LORES:
    case C8_HIRES:
        chip8_screen_set_mode(screen, operation == C8_HIRES);
        break;
    case C8_PLANE:
        machine->planes = in->x & 3;
        break;
    case C8_AUDIO:
        for (unsigned offset = 0; offset < CHIP8_PATTERN_SIZE; offset++) {
            machine->pattern[offset] = read_at_i(machine, offset);
        }
        break;
    case C8_SET_PITCH:
        machine->pitch = in->vx;
        break;
    case C8_SET_BUZZER:
        machine->buzzer = in->vx;
        break;
    case C8_SET_DELAY:
        machine->delay = in->vx;
        break;
    case C8_GET_DELAY:
        machine->v[in->x] = machine->delay;
        break;
    case C8_WAIT_KEY:
        machine->state = CHIP8_WAITING;
        machine->key_register = (uint8_t)in->x;
        break;
    default:
        CRASH(machine, "0x%04X is not an instruction", chip8_word_at(machine, machine->pc - 2));
    }
}

static void run_memory(Chip8 *machine, Chip8Operation operation, const Operands *in) {
    switch (operation) {
    case C8_SET_I:
        machine->i = in->address;
        break;
    case C8_SET_I_LONG:
        machine->i = chip8_word_at(machine, machine->pc);
        machine->pc += 2;
        break;
    case C8_ADD_I:
        machine->i += in->vx;
        break;
    case C8_HEX:
        machine->i = (in->vx & 0xF) * CHIP8_SMALL_DIGIT_ROWS;
        break;
    case C8_BIGHEX:
        machine->i = CHIP8_LARGE_FONT_START + (in->vx & 0xF) * CHIP8_LARGE_DIGIT_ROWS;
        break;
    case C8_BCD:
        write_at_i(machine, 0, in->vx / 100);
        write_at_i(machine, 1, in->vx / 10 % 10);
        write_at_i(machine, 2, in->vx % 10);
        break;
    case C8_SAVE:
    case C8_LOAD:
        transfer(machine, 0, in->x, operation == C8_SAVE);
        machine->i += machine->options.load_store_quirk ? 0 : in->x + 1;
        break;
    case C8_SAVE_RANGE:
    case C8_LOAD_RANGE:
        transfer(machine, in->x, in->y, operation == C8_SAVE_RANGE);
        break;
    case C8_SAVE_FLAGS:
        memcpy(machine->flags, machine->v, in->x + 1);
        break;
    case C8_LOAD_FLAGS:
        memcpy(machine->v, machine->flags, in->x + 1);
        break;
    default:
        run_device(machine, operation, in);
    }
}

static void run_arithmetic(Chip8 *machine, Chip8Operation operation, const Operands *in) {
    uint8_t shifted = machine->options.shift_quirk ? in->vx : in->vy;
    switch (operation) {
    case C8_SET_BYTE:
        machine->v[in->x] = in->byte;
        break;
    case C8_ADD_BYTE:
        machine->v[in->x] += in->byte;
        break;
    case C8_COPY:
        machine->v[in->x] = in->vy;
        break;
    case C8_RANDOM:
        machine->v[in->x] = random_byte(machine) & in->byte;
        break;
    case C8_OR:
        set_logical(machine, in->x, in->vx | in->vy);
        break;
    case C8_AND:
        set_logical(machine, in->x, in->vx & in->vy);
        break;
    case C8_XOR:
        set_logical(machine, in->x, in->vx ^ in->vy);
        break;
    case C8_ADD:
        set_with_flag(machine, in->x, in->vx + in->vy, in->vx + in->vy > 0xFF);
        break;
    case C8_SUBTRACT:
        set_with_flag(machine, in->x, in->vx - in->vy, in->vx >= in->vy);
        break;
    case C8_SUBTRACT_FROM:
        set_with_flag(machine, in->x, in->vy - in->vx, in->vy >= in->vx);
        break;
    case C8_SHIFT_RIGHT:
        set_with_flag(machine, in->x, shifted >> 1, shifted & 1);
        break;
    case C8_SHIFT_LEFT:
        set_with_flag(machine, in->x, shifted << 1, shifted >> 7);
        break;
    default:
        run_memory(machine, operation, in);
    }
}

static void run_control(Chip8 *machine, Chip8Operation operation, const Operands *in) {
    switch (operation) {
    case C8_JUMP:
        machine->pc = in->address;
        break;
    case C8_JUMP0:
        machine->pc = in->address + (machine->options.jump_quirk ? in->vx : machine->v[0]);
        break;
    case C8_CALL:
        chip8_call(machine, in->address);
        break;
    case C8_RETURN:
        if (machine->depth == 0) {
            CRASH(machine, "there is no call to return from");
        } else {
            machine->pc = machine->stack[--machine->depth];
        }
        break;
    case C8_SKIP_EQUAL_BYTE:
    case C8_SKIP_UNEQUAL_BYTE:
        skip_if(machine, (in->vx == in->byte) == (operation == C8_SKIP_EQUAL_BYTE));
        break;
    case C8_SKIP_EQUAL:
    case C8_SKIP_UNEQUAL:
        skip_if(machine, (in->vx == in->vy) == (operation == C8_SKIP_EQUAL));
        break;
    case C8_SKIP_KEY:
    case C8_SKIP_NO_KEY:
        skip_if(machine, is_down(machine, in->vx) == (operation == C8_SKIP_KEY));
        break;
    case C8_EXIT:
        machine->state = CHIP8_EXITED;
        break;
    case C8_NATIVE:
        if (in->address == 0) {
            CRASH(machine, "the program ran into empty memory");
        } else {
            CRASH(machine, "0x%04X calls machine code, which only a real COSMAC VIP can run",
                  in->address);
        }
        break;
    default:
        run_arithmetic(machine, operation, in);
    }
}

// The table is searched, and the platform checked, once for each different word.
static bool decode(Chip8 *machine, uint16_t word) {
    Chip8Platform needed = chip8_platform_needed(word);
    if (needed > machine->options.platform) {
        CRASH(machine, "0x%04X needs %s, but the platform is %s", word,
              chip8_platform_title(needed), chip8_platform_title(machine->options.platform));
        return false;
    }
    machine->decoded[word] = (uint8_t)(chip8_decode(word) + 1);
    return true;
}

static void run_instruction(Chip8 *machine) {
    uint16_t address = machine->pc;
    uint16_t word = chip8_word_at(machine, address);
    if (!machine->decoded[word] && !decode(machine, word)) {
        return;
    }
    unsigned x = word >> 8 & 0xF;
    unsigned y = word >> 4 & 0xF;
    Operands in = {x, y, machine->v[x], machine->v[y], word & 0xF, word & 0xFF, word & 0xFFF};
    machine->pc += 2;
    run_control(machine, (Chip8Operation)(machine->decoded[word] - 1), &in);
    if (machine->state == CHIP8_CRASHED) {
        machine->pc = address;
        return;
    }
    machine->ticks++;
    machine->instructions++;
}

void chip8_step(Chip8 *machine) {
    machine->bytes_read = machine->bytes_written = 0;
    if (machine->state == CHIP8_RUNNING) {
        run_instruction(machine);
    }
    if (machine->state == CHIP8_WAITING ||
        (machine->state == CHIP8_RUNNING && machine->ticks >= machine->options.tickrate)) {
        machine->sounding = machine->buzzer > 0;
        machine->delay -= machine->delay > 0;
        machine->buzzer -= machine->buzzer > 0;
        machine->ticks = 0;
        machine->frame++;
    }
}

void chip8_run_frame(Chip8 *machine) {
    for (uint32_t frame = machine->frame; machine->frame == frame && !chip8_has_stopped(machine);) {
        chip8_step(machine);
    }
}
