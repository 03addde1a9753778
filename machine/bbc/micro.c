#include "base/bytes.h"
#include "base/limits.h"
#include "machine/bbc/micro_state.h"
#include "machine/bbc/teletext.h"
#include "machine/bbc_keyboard.h"
#include "machine/cpu_6502.h"
#include "machine/history.h"

enum { FRAME_RATE = 50, HISTORY_BYTES = 2 * RECENT_COUNT + 256 };

typedef struct MicroSnapshot {
    Snapshot snapshot;
    uint32_t number;
    KeySet keys;
    size_t input_used;
    Buffer input;
} MicroSnapshot;

static Micro *micro_of(Machine *machine) {
    return (Micro *)machine;
}

static bool succeeded(Micro *micro, Bytes reply) {
    if (!reply.data) {
        micro->machine.state = MACHINE_LOST;
        micro->machine.problem = micro->driver.problem;
    }
    return reply.data;
}

Bytes micro_take_status(Micro *micro, Bytes reply) {
    if (!succeeded(micro, reply)) {
        micro->status[STATUS_STOP] = STOP_LIMIT;
        return reply;
    }
    uint32_t *status = micro->status;
    for (size_t i = 0; i < STATUS_WORDS; i++) {
        status[i] = little_endian(reply.data + 4 * i, 4);
    }
    Machine *machine = &micro->machine;
    machine->pc = (uint16_t)status[STATUS_PC];
    machine->depth = 0xFF - status[STATUS_A + REGISTER_S];
    machine->clock = (uint64_t)status[STATUS_CLOCK_HIGH] << 32 | status[STATUS_CLOCK_LOW];
    machine->frame = status[STATUS_FRAME];
    micro->memory_is_fresh = false;
    return (Bytes){reply.data + STATUS_BYTES, reply.length - STATUS_BYTES};
}

// ---- Memory and registers

static const uint8_t *memory(Machine *machine, int bank) {
    Micro *micro = micro_of(machine);
    if (!micro->memory_is_fresh || micro->memory_bank != bank) {
        Bytes reply = driver_ask(&micro->driver, NO_PAYLOAD, ADDRESS_COUNT, "read %d", bank);
        if (succeeded(micro, reply)) {
            memcpy(micro->memory, reply.data, ADDRESS_COUNT);
        }
        micro->memory_is_fresh = true;
        micro->memory_bank = bank;
    }
    return micro->memory;
}

static void write_bytes(Machine *machine, int bank, uint16_t address, Bytes bytes) {
    Micro *micro = micro_of(machine);
    (void)micro_take_status(
        micro, driver_ask(&micro->driver, bytes, STATUS_BYTES, "write %d %u", bank, address));
}

static unsigned get(Machine *machine, size_t index) {
    const uint32_t *status = micro_of(machine)->status;
    if (index <= REGISTER_S) {
        return status[STATUS_A + index];
    }
    if (index <= REGISTER_NEGATIVE) {
        return (status[STATUS_FLAGS] & mos6502_flag_of(index)) != 0;
    }
    return status[index == REGISTER_6502_PC ? STATUS_PC : STATUS_BANK];
}

static void set(Machine *machine, size_t index, unsigned value) {
    Micro *micro = micro_of(machine);
    if (index == REGISTER_6502_PC && machine->state == MACHINE_CRASHED) {
        machine->state = MACHINE_RUNNING;
    }
    (void)micro_take_status(
        micro, driver_ask(&micro->driver, NO_PAYLOAD, STATUS_BYTES, "set %zu %u", index, value));
}

static void hold_keys(Machine *machine, KeySet keys) {
    Micro *micro = micro_of(machine);
    if (!key_set_equal(keys, micro->keys)) {
        uint8_t bits[MOST_KEYS / 8] = {0};
        for (unsigned key = 0; key < MOST_KEYS; key++) {
            bits[key / 8] |= (uint8_t)(key_set_has(keys, key) << key % 8);
        }
        micro->keys = keys;
        (void)micro_take_status(
            micro, driver_ask(&micro->driver, (Bytes){bits, sizeof bits}, STATUS_BYTES, "keys"));
    }
}

// ---- Running

void micro_note_crash(Micro *micro) {
    Machine *machine = &micro->machine;
    Stop stop = (Stop)micro->status[STATUS_STOP];
    if (stop != STOP_BRK && stop != STOP_JAM && stop != STOP_DATA) {
        return;
    }
    const uint8_t *bytes = machine_memory(machine);
    if (machine->state == MACHINE_LOST) {
        return;
    }
    if (stop == STOP_BRK) {
        mos6502_explain_break(bytes, machine->pc, &machine->problem);
    } else if (stop == STOP_JAM) {
        problem_set(&machine->problem, "&%02X is no instruction, and jams the 6502",
                    bytes[machine->pc]);
    } else if (data_guard_allows(&micro->guard, &machine->decoder, bytes, machine->pc)) {
        micro->marks_are_sent = false;
        return;
    } else {
        problem_set(&machine->problem, "the program ran into data");
    }
    machine->state = MACHINE_CRASHED;
}

static void send_marks(Micro *micro) {
    const Machine *machine = &micro->machine;
    if (micro->marks_are_sent && micro->traps_version == machine->traps_version) {
        return;
    }
    uint8_t *marks = memory_resize(NULL, ADDRESS_COUNT);
    for (size_t i = 0; i < ADDRESS_COUNT; i++) {
        marks[i] = (uint8_t)(machine->traps[i] | (micro->guard.guarded[i] ? MARK_DATA : 0));
    }
    (void)succeeded(micro, driver_ask(&micro->driver, (Bytes){marks, ADDRESS_COUNT}, 0, "marks"));
    free(marks);
    micro->marks_are_sent = true;
    micro->traps_version = machine->traps_version;
}

static void copy_buffer(Buffer *to, Bytes from) {
    to->length = 0;
    buffer_append(to, from.data, from.length);
}

static Bytes unread_input(const Machine *machine) {
    Bytes input = buffer_bytes(&machine->input);
    return (Bytes){input.data + machine->input_used, input.length - machine->input_used};
}

// `micro->input` is what the driver has yet to read of what it was sent.
static void send_input(Micro *micro) {
    Bytes unread = unread_input(&micro->machine);
    if (!text_equal(text_of_bytes(unread), buffer_as_text(&micro->input))) {
        copy_buffer(&micro->input, unread);
        (void)succeeded(micro, driver_ask(&micro->driver, unread, 0, "type"));
    }
}

static void count_input(Micro *micro) {
    Machine *machine = &micro->machine;
    if (micro->status[STATUS_UNREAD] < micro->input.length) {
        machine->input_used = machine->input.length - micro->status[STATUS_UNREAD];
        copy_buffer(&micro->input, unread_input(machine));
    }
}

// The cycles of entering an interrupt go to its handler's first instruction.
static void tell_observer(Observer observer, Bytes records, uint64_t clock) {
    Batch batch;
    batch.count = 0;
    for (size_t at = 0; at + RECORD_SIZE <= records.length; at += RECORD_SIZE) {
        const uint8_t *record = records.data + at;
        const uint8_t *registers = record + RECORD_REGISTERS;
        Executed *executed = &batch.items[batch.count];
        *executed = (Executed){.clock = clock + record[RECORD_ENTRY_COST],
                               .address = (uint16_t)little_endian(record + RECORD_ADDRESS, 2),
                               .depth = (uint16_t)(0xFF - registers[REGISTER_S]),
                               .bank = record[RECORD_BANK],
                               .starts_interrupt = record[RECORD_ENTRY_COST] > 0,
                               .cost = (uint16_t)(record[RECORD_ENTRY_COST] + record[RECORD_COST]),
                               .written = (uint16_t)little_endian(record + RECORD_WRITTEN, 2),
                               .written_count = record[RECORD_WRITTEN_COUNT]};
        memcpy(executed->bytes, record + RECORD_BYTES, RECORD_REGISTERS - RECORD_BYTES);
        memcpy(executed->registers, registers, RECORD_BANK - RECORD_REGISTERS);
        clock += executed->cost;
        batch_keep(&batch, observer);
    }
    batch_flush(&batch, observer);
}

static void run_once(Micro *micro, RunLimits limits) {
    Machine *machine = &micro->machine;
    const uint32_t *status = micro->status;
    uint64_t start = machine->clock - status[STATUS_ENTRY_COST];
    send_marks(micro);
    Bytes rest = micro_take_status(
        micro, driver_ask(&micro->driver, NO_PAYLOAD, STATUS_BYTES, "run %llu %u %u %d %d",
                          (unsigned long long)limits.clock, limits.frame, limits.depth,
                          machine->observer.see != NULL, machine->sound || micro->is_served));
    size_t records = status[STATUS_RECORD_BYTES];
    size_t printed = status[STATUS_OUTPUT_BYTES];
    if (!rest.data || records + printed > rest.length) {
        return;
    }
    machine->access =
        (Access){(Trap)status[STATUS_ACCESS_TRAP], (uint16_t)status[STATUS_ACCESS_ADDRESS],
                 (uint16_t)status[STATUS_ACCESS_INSTRUCTION]};
    if (machine->output.length < LIMIT_TEST_BYTES) {
        buffer_append(&machine->output, rest.data + records, printed);
    }
    if (machine->sound) {
        buffer_append(machine->sound, rest.data + records + printed,
                      rest.length - records - printed);
    }
    if (records > 0) {
        // The observer may ask for memory, and that reply would take the place of this one.
        copy_buffer(&micro->records, (Bytes){rest.data, records});
        tell_observer(machine->observer, buffer_bytes(&micro->records), start);
    }
    count_input(micro);
}

static void run(Machine *machine, RunLimits limits) {
    Micro *micro = micro_of(machine);
    send_input(micro);
    for (bool goes_on = true; goes_on;) {
        run_once(micro, limits);
        Stop stop = (Stop)micro->status[STATUS_STOP];
        micro_note_crash(micro);
        goes_on = machine->state == MACHINE_RUNNING &&
                  (stop == STOP_PAUSED || (stop == STOP_DATA && machine->frame < limits.frame));
    }
}

static void return_at_once(Machine *machine) {
    Micro *micro = micro_of(machine);
    (void)micro_take_status(micro, driver_ask(&micro->driver, NO_PAYLOAD, STATUS_BYTES, "leave"));
}

// ---- Looking

static void find_callers(Machine *machine, Callers *callers) {
    Micro *micro = micro_of(machine);
    Bytes reply = driver_ask(&micro->driver, NO_PAYLOAD, HISTORY_BYTES, "history");
    if (succeeded(micro, reply)) {
        bool interrupts[256];
        for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
            interrupts[i] = reply.data[2 * RECENT_COUNT + i];
        }
        mos6502_find_callers(machine, interrupts, callers);
    }
}

static size_t recent(Machine *machine, uint16_t addresses[RECENT_COUNT]) {
    Micro *micro = micro_of(machine);
    Bytes reply = driver_ask(&micro->driver, NO_PAYLOAD, HISTORY_BYTES, "history");
    size_t count = succeeded(micro, reply) ? RECENT_COUNT : 0;
    for (size_t i = 0; i < count; i++) {
        addresses[i] = (uint16_t)little_endian(reply.data + 2 * i, 2);
    }
    return count;
}

static Screen screen(Machine *machine) {
    Micro *micro = micro_of(machine);
    Bytes reply = driver_ask(&micro->driver, NO_PAYLOAD, sizeof micro->pixels, "picture");
    if (succeeded(micro, reply)) {
        memcpy(micro->pixels, reply.data, sizeof micro->pixels);
    }
    return (Screen){
        PICTURE_WIDTH,
        PICTURE_HEIGHT,
        1,
        micro->pixels,
        {0x000000, 0xFF0000, 0x00FF00, 0xFFFF00, 0x0000FF, 0xFF00FF, 0x00FFFF, 0xFFFFFF}};
}

static bool screen_text(Machine *machine, Buffer *out, Problem *problem) {
    Micro *micro = micro_of(machine);
    Bytes reply = driver_ask(&micro->driver, NO_PAYLOAD, 0, "teletext");
    if (!succeeded(micro, reply)) {
        return FAIL(problem, "%s", machine->problem.text);
    }
    if (reply.length == 0) {
        return FAIL(problem, "the screen is not in MODE 7, so it has no text; use a .png");
    }
    teletext_screen_text((Bytes){reply.data + 1, reply.length - 1}, reply.data[0], out);
    return true;
}

// ---- Snapshots

static Snapshot *save(Machine *machine) {
    Micro *micro = micro_of(machine);
    MicroSnapshot *saved = memory_zeroed(1, sizeof *saved);
    saved->number = ++micro->snapshots_made;
    saved->keys = micro->keys;
    saved->input_used = machine->input_used;
    copy_buffer(&saved->input, buffer_bytes(&micro->input));
    Bytes reply = driver_ask(&micro->driver, NO_PAYLOAD, 4, "save %u", saved->number);
    saved->snapshot.size = succeeded(micro, reply) ? little_endian(reply.data, 4) : 0;
    return &saved->snapshot;
}

static void restore(Machine *machine, const Snapshot *snapshot) {
    Micro *micro = micro_of(machine);
    const MicroSnapshot *saved = (const MicroSnapshot *)snapshot;
    micro->keys = saved->keys;
    machine->input_used = saved->input_used;
    copy_buffer(&micro->input, buffer_bytes(&saved->input));
    machine->state = MACHINE_RUNNING;
    (void)micro_take_status(
        micro, driver_ask(&micro->driver, NO_PAYLOAD, STATUS_BYTES, "restore %u", saved->number));
}

static void forget(Machine *machine, Snapshot *snapshot) {
    Micro *micro = micro_of(machine);
    MicroSnapshot *saved = (MicroSnapshot *)snapshot;
    (void)succeeded(micro, driver_ask(&micro->driver, NO_PAYLOAD, 0, "forget %u", saved->number));
    buffer_free(&saved->input);
    free(saved);
}

static void close_micro(Machine *machine) {
    Micro *micro = micro_of(machine);
    driver_stop(&micro->driver);
    buffer_free(&micro->input);
    buffer_free(&micro->records);
}

const MachineKind BBC_MICRO = {
    .title = "the BBC Micro",
    .cpu = &MOS6502_CPU,
    .keyboard = &BBC_KEYBOARD,
    .frame_rate = FRAME_RATE,
    .usual_scale = 1,
    .quick_frames = 5,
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
    .close = close_micro,
};

// ---- Playing in a browser

const char *bbc_micro_serve(Machine *machine, Arena *arena) {
    Micro *micro = micro_of(machine);
    Buffer page = {0};
    Bytes html = embedded_find(BBC_SCRIPT_FILES, "page/page.html")->contents;
    Bytes script = embedded_find(BBC_SCRIPT_FILES, "page/page.js")->contents;
    buffer_format(&page, "%.*s<script>\n%.*s</script>\n", TEXT_ARGS(text_of_bytes(html)),
                  TEXT_ARGS(text_of_bytes(script)));
    Bytes reply = driver_ask(&micro->driver, buffer_bytes(&page), 1, "serve");
    buffer_free(&page);
    micro->is_served = succeeded(micro, reply);
    return micro->is_served ? arena_string(arena, text_of_bytes(reply)) : NULL;
}

bool bbc_micro_show(Machine *machine, const char *notice, KeySet *keys) {
    Micro *micro = micro_of(machine);
    Bytes reply = driver_ask(&micro->driver, bytes_of_text(text_of(notice)), 1 + MOST_KEYS, "show");
    *keys = (KeySet){0};
    for (unsigned key = 0; succeeded(micro, reply) && key < MOST_KEYS; key++) {
        key_set_put(keys, key, reply.data[1 + key]);
    }
    return reply.data && reply.data[0];
}
