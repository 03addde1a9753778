#include "machine/bare_6502.h"

#include "machine/bbc_keyboard.h"
#include "machine/bbc_os.h"
#include "machine/history.h"

enum { BRK_OPCODE = 0x00, RTI_OPCODE = 0x40, RTS_OPCODE = 0x60, RTS_CYCLES = 6 };
enum { FRAME_RATE = 50, FRAME_CYCLES = 2000000 / FRAME_RATE };

typedef struct State {
    Mos6502 cpu;
    uint8_t bank;
    KeySet keys;
    RecentAddresses recent;
    uint8_t memory[ADDRESS_COUNT]; // its sideways part is only a copy, made when it is asked for
    uint8_t banks[SIDEWAYS_BANKS][SIDEWAYS_SIZE];
} State;

typedef struct Bare {
    Machine machine;
    State state;
    Batch batch;
} Bare;

typedef struct BareSnapshot {
    Snapshot snapshot;
    State state;
    size_t input_used;
} BareSnapshot;

static State *state_of(Machine *machine) {
    return &((Bare *)machine)->state;
}

static void publish(Machine *machine) {
    const Mos6502 *cpu = &state_of(machine)->cpu;
    machine->pc = cpu->pc;
    machine->depth = 0xFFU - cpu->s;
    machine->clock = cpu->cycles;
    machine->frame = (uint32_t)(cpu->cycles / FRAME_CYCLES);
}

// ---- The bus

static uint8_t *byte_at(State *state, int bank, uint16_t address) {
    unsigned offset = (unsigned)address - SIDEWAYS_START;
    return offset < SIDEWAYS_SIZE ? &state->banks[bank][offset] : &state->memory[address];
}

static void store(State *state, int bank, uint16_t address, uint8_t byte) {
    *byte_at(state, bank, address) = byte;
    if (address == BANK_SELECT_ADDRESS) {
        state->bank = byte % SIDEWAYS_BANKS;
    }
}

// While an instruction runs, the machine's `pc` is its address.
static void spring_trap(Machine *machine, Trap trap, uint16_t address) {
    if ((machine->traps[address] & trap) && !machine->access.trap) {
        machine->access = (Access){trap, address, machine->pc};
    }
}

static uint8_t bus_fetch(void *machine, uint16_t address) {
    State *state = state_of(machine);
    return *byte_at(state, state->bank, address);
}

static uint8_t bus_read(void *machine, uint16_t address) {
    spring_trap(machine, TRAP_READ, address);
    return bus_fetch(machine, address);
}

static void bus_write(void *machine, uint16_t address, uint8_t byte) {
    State *state = state_of(machine);
    spring_trap(machine, TRAP_WRITE, address);
    store(state, state->bank, address, byte);
}

static const uint8_t *memory(Machine *machine, int bank) {
    State *state = state_of(machine);
    memcpy(state->memory + SIDEWAYS_START, state->banks[bank == CURRENT_BANK ? state->bank : bank],
           SIDEWAYS_SIZE);
    return state->memory;
}

static void write_bytes(Machine *machine, int bank, uint16_t address, Bytes bytes) {
    State *state = state_of(machine);
    for (size_t i = 0; i < bytes.length; i++) {
        store(state, bank == CURRENT_BANK ? state->bank : bank, (uint16_t)(address + i),
              bytes.data[i]);
    }
}

// ---- Running

static void return_at_once(Machine *machine) {
    Mos6502 *cpu = &state_of(machine)->cpu;
    mos6502_return(cpu);
    cpu->cycles += RTS_CYCLES;
    publish(machine);
}

static void begin_record(Machine *machine, Executed *record) {
    const State *state = state_of(machine);
    const Mos6502 *cpu = &state->cpu;
    *record = (Executed){.clock = cpu->cycles,
                         .address = cpu->pc,
                         .depth = (uint16_t)(0xFF - cpu->s),
                         .registers = {cpu->a, cpu->x, cpu->y, cpu->s, cpu->flags},
                         .bank = state->bank};
    for (unsigned i = 0; i < 3; i++) {
        record->bytes[i] = bus_fetch(machine, (uint16_t)(cpu->pc + i));
    }
}

// The instruction that ran, where an operating system call counts as an RTS; or -1 for a crash.
static int step(Machine *machine) {
    State *state = state_of(machine);
    Mos6502 *cpu = &state->cpu;
    uint8_t opcode = bus_fetch(machine, cpu->pc);
    if (opcode == BRK_OPCODE && bbc_os_call_name(cpu->pc)) {
        if (!bbc_os_call(machine, cpu, state->keys, &machine->problem)) {
            return -1;
        }
        cpu->stored_at = -1;
        return_at_once(machine);
        return RTS_OPCODE;
    }
    if (opcode == BRK_OPCODE && !state->memory[MOS6502_BREAK_VECTOR] &&
        !state->memory[MOS6502_BREAK_VECTOR + 1]) {
        mos6502_explain_break(machine_memory(machine), cpu->pc, &machine->problem);
        return -1;
    }
    if (!mos6502_step(cpu)) {
        problem_set(&machine->problem, "&%02X is no %s instruction", opcode,
                    mos6502_base_cpu(cpu->cpu) == CPU_6502 ? "6502" : "65C02");
        return -1;
    }
    recent_add(&state->recent, machine->pc);
    return opcode;
}

static void run(Machine *machine, RunLimits limits) {
    Batch *batch = &((Bare *)machine)->batch;
    const Mos6502 *cpu = &state_of(machine)->cpu;
    uint64_t frame_end = (uint64_t)limits.frame * FRAME_CYCLES;
    uint64_t end = limits.clock < frame_end ? limits.clock : frame_end;
    for (bool goes_on = true; goes_on;) {
        machine->pc = cpu->pc;
        if (cpu->pc == OUTSIDE_ADDRESS) {
            machine->state = MACHINE_EXITED;
            problem_set(&machine->problem, "no routine is running; start one with 'call'");
            break;
        }
        Executed *record = &batch->items[batch->count];
        if (machine->observer.see) {
            begin_record(machine, record);
        }
        int opcode = step(machine);
        if (opcode < 0) {
            machine->state = MACHINE_CRASHED;
            break;
        }
        if (machine->observer.see) {
            record->bytes[0] = (uint8_t)opcode;
            record->cost = (uint16_t)(cpu->cycles - record->clock);
            record->written = (uint16_t)cpu->stored_at;
            record->written_count = cpu->stored_at >= 0;
            batch_keep(batch, machine->observer);
        }
        bool has_returned =
            (opcode == RTS_OPCODE || opcode == RTI_OPCODE) && 0xFFU - cpu->s < limits.depth;
        goes_on = cpu->cycles < end && !has_returned && !machine->access.trap &&
                  !(machine->traps[cpu->pc] & TRAP_EXECUTE);
    }
    publish(machine);
    batch_flush(batch, machine->observer);
}

// ---- State

static uint8_t *byte_register(State *state, size_t index) {
    Mos6502 *cpu = &state->cpu;
    uint8_t *const registers[] = {&cpu->a, &cpu->x, &cpu->y, &cpu->s};
    return index == REGISTER_BANK ? &state->bank : registers[index];
}

static bool is_flag(size_t index) {
    return index >= REGISTER_CARRY && index <= REGISTER_NEGATIVE;
}

static unsigned get(Machine *machine, size_t index) {
    State *state = state_of(machine);
    if (is_flag(index)) {
        return (state->cpu.flags & mos6502_flag_of(index)) != 0;
    }
    return index == REGISTER_6502_PC ? state->cpu.pc : *byte_register(state, index);
}

static void set(Machine *machine, size_t index, unsigned value) {
    State *state = state_of(machine);
    if (is_flag(index)) {
        mos6502_set_flag(&state->cpu, mos6502_flag_of(index), value);
    } else if (index == REGISTER_6502_PC) {
        state->cpu.pc = (uint16_t)value;
        machine->state = MACHINE_RUNNING;
    } else {
        *byte_register(state, index) = (uint8_t)value;
    }
    if (index == REGISTER_BANK) {
        state->memory[BANK_COPY_ADDRESS] = (uint8_t)value;
    }
    publish(machine);
}

static void hold_keys(Machine *machine, KeySet keys) {
    state_of(machine)->keys = keys;
}

static void find_callers(Machine *machine, Callers *callers) {
    mos6502_find_callers(machine, NULL, callers);
}

static size_t recent(Machine *machine, uint16_t addresses[RECENT_COUNT]) {
    return recent_list(&state_of(machine)->recent, addresses);
}

static Snapshot *save(Machine *machine) {
    BareSnapshot *saved = memory_resize(NULL, sizeof *saved);
    saved->snapshot.size = sizeof *saved;
    saved->state = *state_of(machine);
    saved->input_used = machine->input_used;
    return &saved->snapshot;
}

static void restore(Machine *machine, const Snapshot *snapshot) {
    const BareSnapshot *saved = (const BareSnapshot *)snapshot;
    *state_of(machine) = saved->state;
    machine->input_used = saved->input_used;
    machine->state = MACHINE_RUNNING;
    publish(machine);
}

static void forget(Machine *machine, Snapshot *snapshot) {
    (void)machine;
    free(snapshot);
}

static const MachineKind BARE_6502 = {
    .title = "the bare 6502",
    .cpu = &MOS6502_CPU,
    .keyboard = &BBC_KEYBOARD,
    .frame_rate = FRAME_RATE,
    .quick_frames = 50,
    .run = run,
    .return_at_once = return_at_once,
    .get = get,
    .set = set,
    .memory = memory,
    .write = write_bytes,
    .hold_keys = hold_keys,
    .callers = find_callers,
    .recent = recent,
    .save = save,
    .restore = restore,
    .forget = forget,
};

Machine *bare_6502_new(Mos6502Cpu cpu, const uint8_t *initial) {
    Bare *bare = memory_zeroed(1, sizeof *bare);
    Machine *machine = &bare->machine;
    machine->kind = &BARE_6502;
    machine->frame_cost = FRAME_CYCLES;
    mos6502_init(&bare->state.cpu, cpu, (Mos6502Bus){machine, bus_fetch, bus_read, bus_write});
    machine->decoder = bare->state.cpu.decoder;
    bare->state.cpu.pc = OUTSIDE_ADDRESS;
    memcpy(bare->state.memory, initial, ADDRESS_COUNT);
    bbc_os_set_variables(bare->state.memory, cpu);
    for (int bank = 0; bank < SIDEWAYS_BANKS; bank++) {
        memcpy(bare->state.banks[bank], initial + SIDEWAYS_START, SIDEWAYS_SIZE);
    }
    publish(machine);
    return machine;
}
