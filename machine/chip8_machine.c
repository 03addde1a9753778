#include "machine/chip8_machine.h"

#include <math.h>

#include "machine/history.h"

enum { FRAME_RATE = 60, KEY_COUNT = 16, PATTERN_BITS = 8 * CHIP8_PATTERN_SIZE, OVERSAMPLING = 8 };

static const KeyName KEY_NAMES[] = {{"0", 0},
                                    {"1", 1},
                                    {"2", 2},
                                    {"3", 3},
                                    {"4", 4},
                                    {"5", 5},
                                    {"6", 6},
                                    {"7", 7},
                                    {"8", 8},
                                    {"9", 9},
                                    {"A", 10},
                                    {"B", 11},
                                    {"C", 12},
                                    {"D", 13},
                                    {"E", 14},
                                    {"F", 15},
                                    {"up", KEY_UP},
                                    {"down", KEY_DOWN},
                                    {"left", KEY_LEFT},
                                    {"right", KEY_RIGHT},
                                    {"space", KEY_SPACE},
                                    {NULL, 0}};

const Keyboard CHIP8_KEYBOARD = {KEY_NAMES, "0 to F, up, down, left, right or space"};

typedef struct Chip8Machine {
    Machine machine;
    Chip8 *core;
    RecentAddresses recent;
    double pattern_position; // in bits
    Batch batch;
    uint8_t pixels[CHIP8_MOST_ROWS * CHIP8_MOST_COLUMNS];
} Chip8Machine;

// The core's table of decoded words is only a cache, and is left out.
typedef struct Chip8Snapshot {
    Snapshot snapshot;
    RecentAddresses recent;
    size_t input_used;
    uint8_t core[offsetof(Chip8, decoded)];
} Chip8Snapshot;

static Chip8 *core_of(Machine *machine) {
    return ((Chip8Machine *)machine)->core;
}

static void publish(Machine *machine) {
    static const MachineState STATES[] = {[CHIP8_RUNNING] = MACHINE_RUNNING,
                                          [CHIP8_WAITING] = MACHINE_WAITING,
                                          [CHIP8_EXITED] = MACHINE_EXITED,
                                          [CHIP8_CRASHED] = MACHINE_CRASHED};
    const Chip8 *core = core_of(machine);
    machine->state = STATES[core->state];
    machine->pc = core->pc;
    machine->depth = core->depth;
    machine->clock = core->instructions;
    machine->frame = core->frame;
    if (core->state == CHIP8_CRASHED) {
        machine->problem = core->crash;
    } else if (core->state == CHIP8_EXITED) {
        problem_set(&machine->problem, "the program has exited");
    }
    if (core->has_overflowed) {
        machine->warning.text = "would overflow the stack of Octo or a COSMAC VIP, which holds 12";
        machine->warning.advice = "with --platform chip8, the run stops there and shows the calls";
        machine->warning.address = core->first_overflow;
    }
}

// ---- Running

// One frame of the pattern, which plays at 4,000 bits a second at the middle pitch.
static void play_frame(Chip8Machine *self) {
    const Chip8 *core = self->core;
    double step = 4000 * exp2((core->pitch - 64) / 48.0) / (SOUND_RATE * OVERSAMPLING);
    int loudness = (int)core->options.volume * INT16_MAX / (100 * OVERSAMPLING);
    self->pattern_position *= core->sounding;
    for (int sample = 0; sample < SOUND_RATE / FRAME_RATE; sample++) {
        int level = 0;
        for (int i = 0; core->sounding && i < OVERSAMPLING; i++) {
            unsigned bit = (unsigned)self->pattern_position;
            level += core->pattern[bit / 8] << bit % 8 & 0x80 ? loudness : -loudness;
            self->pattern_position += step;
            self->pattern_position -= self->pattern_position >= PATTERN_BITS ? PATTERN_BITS : 0;
        }
        buffer_little_endian(self->machine.sound, (uint32_t)level, 2);
    }
}

// Presses the next key of the input and lets it go, if the program is waiting for one.
static bool take_input(Machine *machine) {
    Chip8 *core = core_of(machine);
    if (core->state != CHIP8_WAITING || machine->input_used == machine->input.length) {
        return false;
    }
    unsigned key = 1U << machine->input.data[machine->input_used++] % KEY_COUNT;
    uint16_t held = core->keys;
    chip8_set_keys(core, (uint16_t)(held | key));
    chip8_set_keys(core, (uint16_t)(held & ~key));
    chip8_set_keys(core, held);
    return true;
}

static void spring_traps(Machine *machine, uint16_t i, uint16_t instruction) {
    const Chip8 *core = core_of(machine);
    Trap trap = core->bytes_written > 0 ? TRAP_WRITE : TRAP_READ;
    for (int offset = core->bytes_read + core->bytes_written; offset-- > 0;) {
        uint16_t address = (uint16_t)(i + offset);
        if (machine->traps[address] & trap) {
            machine->access = (Access){trap, address, instruction};
        }
    }
}

static void begin_record(const Chip8 *core, Executed *record) {
    *record = (Executed){.clock = core->instructions,
                         .address = core->pc,
                         .depth = (uint16_t)core->depth,
                         .registers = {[REGISTER_I] = core->i >> 8, core->i & 0xFF},
                         .cost = 1,
                         .written = core->i};
    memcpy(record->registers, core->v, sizeof core->v);
    for (unsigned i = 0; i < LONGEST_INSTRUCTION; i++) {
        record->bytes[i] = core->memory[(uint16_t)(core->pc + i)];
    }
}

static void step(Chip8Machine *self) {
    Machine *machine = &self->machine;
    Chip8 *core = self->core;
    Executed *record = &self->batch.items[self->batch.count];
    uint64_t clock = core->instructions;
    uint32_t frame = core->frame;
    uint16_t pc = core->pc;
    uint16_t i = core->i;
    if (machine->observer.see) {
        begin_record(core, record);
    }
    chip8_step(core);
    if (core->instructions != clock) {
        recent_add(&self->recent, pc);
        spring_traps(machine, i, pc);
        if (machine->observer.see) {
            record->written_count = core->bytes_written;
            batch_keep(&self->batch, machine->observer);
        }
    }
    if (machine->sound && core->frame != frame) {
        play_frame(self);
    }
}

// Taking a key of the input is a run of its own, so that a trap on the next instruction is seen.
static void run(Machine *machine, RunLimits limits) {
    Chip8Machine *self = (Chip8Machine *)machine;
    const Chip8 *core = self->core;
    for (bool goes_on = !take_input(machine); goes_on;) {
        step(self);
        goes_on = core->state == CHIP8_RUNNING && core->instructions < limits.clock &&
                  core->frame < limits.frame && core->depth >= limits.depth &&
                  !machine->access.trap && !(machine->traps[core->pc] & TRAP_EXECUTE);
    }
    publish(machine);
    batch_flush(&self->batch, machine->observer);
}

static void return_at_once(Machine *machine) {
    Chip8 *core = core_of(machine);
    if (core->depth == 0) {
        core->state = CHIP8_CRASHED;
        problem_set(&core->crash, "the stub has no call to return from");
    } else {
        core->pc = core->stack[--core->depth];
        core->instructions++;
    }
    publish(machine);
}

OutsideCall chip8_machine_call(Machine *machine, uint16_t address) {
    Chip8 *core = core_of(machine);
    OutsideCall outside = {core->pc, core->depth, core->state == CHIP8_WAITING,
                           core->state == CHIP8_EXITED};
    core->state = CHIP8_RUNNING;
    chip8_call(core, address);
    publish(machine);
    return outside;
}

void chip8_machine_finish_call(Machine *machine, OutsideCall outside) {
    Chip8 *core = core_of(machine);
    core->state = outside.was_waiting  ? CHIP8_WAITING
                  : outside.had_exited ? CHIP8_EXITED
                                       : CHIP8_RUNNING;
    publish(machine);
}

// ---- State

static uint8_t *byte_register(Chip8 *core, size_t index) {
    uint8_t *const others[] = {&core->delay, &core->buzzer, &core->pitch, &core->planes};
    return index < REGISTER_I ? &core->v[index] : others[index - REGISTER_DELAY];
}

static unsigned get(Machine *machine, size_t index) {
    Chip8 *core = core_of(machine);
    switch (index) {
    case REGISTER_I:
        return core->i;
    case REGISTER_CHIP8_PC:
        return core->pc;
    case REGISTER_HIRES:
        return core->screen.width == CHIP8_MOST_COLUMNS;
    default:
        return *byte_register(core, index);
    }
}

static void set(Machine *machine, size_t index, unsigned value) {
    Chip8 *core = core_of(machine);
    switch (index) {
    case REGISTER_I:
        core->i = (uint16_t)value;
        break;
    case REGISTER_CHIP8_PC:
        core->pc = (uint16_t)value;
        core->state = CHIP8_RUNNING;
        break;
    case REGISTER_HIRES:
        chip8_screen_set_mode(&core->screen, value);
        break;
    default:
        *byte_register(core, index) = (uint8_t)value;
    }
    publish(machine);
}

static const uint8_t *memory(Machine *machine, int bank) {
    (void)bank;
    return core_of(machine)->memory;
}

static void write_bytes(Machine *machine, int bank, uint16_t address, Bytes bytes) {
    (void)bank;
    for (size_t i = 0; i < bytes.length; i++) {
        core_of(machine)->memory[address + i] = bytes.data[i];
    }
}

static void hold_keys(Machine *machine, KeySet keys) {
    chip8_set_keys(core_of(machine), (uint16_t)keys.bits[0]);
    publish(machine);
}

static void find_callers(Machine *machine, Callers *callers) {
    const Chip8 *core = core_of(machine);
    for (unsigned depth = core->depth; depth > 0; depth--) {
        ARRAY_PUSH(*callers, (Caller){(uint16_t)(core->stack[depth - 1] - 2), depth, false});
    }
}

static size_t recent(Machine *machine, uint16_t addresses[RECENT_COUNT]) {
    return recent_list(&((Chip8Machine *)machine)->recent, addresses);
}

static Screen screen(Machine *machine) {
    Chip8Machine *self = (Chip8Machine *)machine;
    const Chip8 *core = self->core;
    Chip8View view = chip8_view(&core->screen, core->options.quarter_turns);
    Screen seen = {
        view.width, view.height, CHIP8_MOST_COLUMNS / core->screen.width, self->pixels, {0}};
    memcpy(seen.palette, core->options.palette, sizeof core->options.palette);
    for (unsigned y = 0; y < view.height; y++) {
        for (unsigned x = 0; x < view.width; x++) {
            self->pixels[y * view.width + x] = chip8_view_pixel(&view, x, y);
        }
    }
    return seen;
}

static bool screen_text(Machine *machine, Buffer *out, Problem *problem) {
    (void)problem;
    Screen seen = screen(machine);
    for (unsigned y = 0; y < seen.height; y++) {
        for (unsigned x = 0; x < seen.width; x++) {
            buffer_byte(out, (uint8_t) ".#+@"[seen.pixels[y * seen.width + x]]);
        }
        buffer_byte(out, '\n');
    }
    return true;
}

static Snapshot *save(Machine *machine) {
    const Chip8Machine *self = (Chip8Machine *)machine;
    Chip8Snapshot *saved = memory_resize(NULL, sizeof *saved);
    saved->snapshot.size = sizeof *saved;
    saved->recent = self->recent;
    saved->input_used = machine->input_used;
    memcpy(saved->core, self->core, sizeof saved->core);
    return &saved->snapshot;
}

static void restore(Machine *machine, const Snapshot *snapshot) {
    Chip8Machine *self = (Chip8Machine *)machine;
    const Chip8Snapshot *saved = (const Chip8Snapshot *)snapshot;
    self->recent = saved->recent;
    machine->input_used = saved->input_used;
    memcpy(self->core, saved->core, sizeof saved->core);
    publish(machine);
}

static void forget(Machine *machine, Snapshot *snapshot) {
    (void)machine;
    free(snapshot);
}

static void close_machine(Machine *machine) {
    free(core_of(machine));
}

static const MachineKind CHIP8_KIND = {
    .title = "CHIP-8",
    .cpu = &CHIP8_CPU,
    .keyboard = &CHIP8_KEYBOARD,
    .frame_rate = FRAME_RATE,
    .usual_scale = 4,
    .quick_frames = 60,
    .run = run,
    .return_at_once = return_at_once,
    .get = get,
    .set = set,
    .memory = memory,
    .write = write_bytes,
    .hold_keys = hold_keys,
    .callers = find_callers,
    .recent = recent,
    .screen = screen,
    .screen_text = screen_text,
    .save = save,
    .restore = restore,
    .forget = forget,
    .close = close_machine,
};

Machine *chip8_machine_new(Chip8 *core) {
    Chip8Machine *self = memory_zeroed(1, sizeof *self);
    self->core = core;
    self->machine.kind = &CHIP8_KIND;
    self->machine.frame_cost = core->options.tickrate;
    publish(&self->machine);
    return &self->machine;
}
