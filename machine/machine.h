// A computer that runs a program. `adder run`, `adder test` and the debugger know no more of
// CHIP-8, the bare 6502 or the BBC Micro than this.
//
// A kind of machine may live in another process, so every operation is coarse: `run` goes on until
// a limit or a trap, and what happened on the way comes back in batches. A machine must repeat
// exactly: the same state and keys give the same future, wherever its runs are cut.
#ifndef ADDER_MACHINE_MACHINE_H
#define ADDER_MACHINE_MACHINE_H

#include "backends/mos6502/opcodes.h"
#include "machine/cpu.h"
#include "machine/keyboard.h"

enum {
    ADDRESS_COUNT = 0x10000,
    SIDEWAYS_START = 0x8000,
    SIDEWAYS_SIZE = 0x4000,
    SIDEWAYS_BANKS = 16,
    CURRENT_BANK = -1,
    SOUND_RATE = 48000,
    RECENT_COUNT = 8,
};

typedef enum MachineState {
    MACHINE_RUNNING,
    MACHINE_WAITING, // for a key: frames pass, but no instruction runs
    MACHINE_EXITED,
    MACHINE_CRASHED, // `pc` is at the instruction, and `problem` says what is wrong with it
    MACHINE_LOST,    // its process has failed, as `problem` says; every operation now does nothing
} MachineState;

// What stops a run at an address. These are bits.
typedef enum Trap {
    TRAP_EXECUTE = 1, // when the next instruction is there
    TRAP_READ = 2,    // after an instruction that read it, other than as part of itself
    TRAP_WRITE = 4,   // after an instruction that wrote it
} Trap;

typedef struct Access {
    Trap trap; // TRAP_READ or TRAP_WRITE; 0 if there was none
    uint16_t address;
    uint16_t instruction; // the address of the one that did it
} Access;

// A run takes at least one instruction, and ends at the first trap or the first of these.
typedef struct RunLimits {
    uint64_t clock; // the machine's clock is at least this; so 0 takes one instruction
    uint32_t frame; // this many frames have ended
    unsigned depth; // a return instruction has left the machine's depth below this; 0 for never
} RunLimits;

// An instruction that has run. All but the last three fields are as they were before it.
typedef struct Executed {
    uint64_t clock;
    uint16_t address;
    uint16_t depth;
    uint8_t bytes[LONGEST_INSTRUCTION]; // memory from `address` on
    uint8_t
        registers[RECORDED_REGISTERS]; // A, X, Y, S and the flags; or v0 to vF, and i high first
    uint8_t bank;
    bool starts_interrupt; // it is the first instruction of a handler
    uint16_t cost;         // on the clock
    uint16_t written;      // the first address that it stored to, pushes aside
    uint8_t written_count;
} Executed;

// Is told of every instruction, in order, by the end of the run that took it. It may ask for
// the machine's memory meanwhile.
typedef struct Observer {
    void (*see)(void *context, const Executed *batch, size_t count); // NULL for no observer
    void *context;
} Observer;

// A call or an interrupt that has not returned.
typedef struct Caller {
    uint16_t address; // of the call, or of the instruction that the interrupt came before
    unsigned depth;   // the machine's, just after it
    bool is_interrupt;
} Caller;

typedef ARRAY(Caller) Callers;

// The display. The pixels are the machine's, until it is next used.
typedef struct Screen {
    unsigned width;
    unsigned height;
    unsigned pixel_size;   // a pixel's side at the finest resolution, where the size never changes
    const uint8_t *pixels; // row by row, as indices into the palette
    uint32_t palette[16];  // 0xRRGGBB
} Screen;

// A kind's own record of a whole machine starts with this.
typedef struct Snapshot {
    size_t size; // the memory that it takes, in whichever process
} Snapshot;

typedef struct MachineKind {
    const char *title; // such as "the BBC Micro"
    const Cpu *cpu;
    const Keyboard *keyboard;
    unsigned frame_rate;  // in a second
    unsigned usual_scale; // of a screenshot
    unsigned
        quick_frames; // about how many it runs in 20 ms: the debugger's snapshots are so far apart

    // Call this one through machine_run.
    void (*run)(Machine *machine, RunLimits limits);

    // Acts as a return instruction would, in its time. For stubs.
    void (*return_at_once)(Machine *machine);

    // `index` is into the CPU's table of registers.
    unsigned (*get)(Machine *machine, size_t index);
    void (*set)(Machine *machine, size_t index, unsigned value);

    // All ADDRESS_COUNT bytes as the CPU would see them with that sideways bank, without disturbing
    // any device. They are good until the machine is next run, changed or asked for another bank.
    const uint8_t *(*memory)(Machine *machine, int bank);

    // The bytes do not pass the end of memory. No trap is sprung.
    void (*write)(Machine *machine, int bank, uint16_t address, Bytes bytes);

    // From now on exactly these are down.
    void (*hold_keys)(Machine *machine, KeySet keys);

    // Fills an empty list, innermost first.
    void (*callers)(Machine *machine, Callers *callers);

    // The addresses of the last instructions that ran, newest first. Gives how many are known.
    size_t (*recent)(Machine *machine, uint16_t addresses[RECENT_COUNT]);

    // Both are NULL for a machine with no display. The text has a line feed after each row.
    Screen (*screen)(Machine *machine);
    bool (*screen_text)(Machine *machine, Buffer *out, Problem *problem);

    // A snapshot holds the keys that are down, the display and `input_used`, but neither the traps
    // nor the output. It may be restored many times.
    Snapshot *(*save)(Machine *machine);
    void (*restore)(Machine *machine, const Snapshot *snapshot);
    void (*forget)(Machine *machine, Snapshot *snapshot);

    // Frees what the kind added, and not the Machine itself. May be NULL.
    void (*close)(Machine *machine);
} MachineKind;

// A kind's own struct starts with this, and is made by memory_zeroed.
struct Machine {
    const MachineKind *kind;
    Mos6502Decoder decoder; // for a 6502: its own instructions
    uint32_t frame_cost;    // how much of the clock one frame has room for

    // The kind keeps these up to date.
    MachineState state;
    Problem problem;
    uint16_t pc;
    unsigned depth; // of the stack: calls on CHIP-8, and 255 - S on a 6502
    uint64_t clock; // in the CPU's unit
    uint32_t frame; // how many have ended
    Access access;  // the first that sprang a trap in the last run
    struct {
        const char *text; // NULL until the program does what other machines would not allow
        const char *advice;
        uint16_t address;
    } warning;
    Buffer output; // what has been sent to OSWRCH
    size_t input_used;

    // The user of the machine sets these.
    Observer observer;
    Buffer *sound; // if not NULL, runs append 16-bit little-endian mono samples at SOUND_RATE
    Buffer input;  // characters for the operating system to read, or CHIP-8 keys for `vx := key`
    uint8_t traps[ADDRESS_COUNT]; // Trap bits; change them through machine_set_trap
    uint32_t traps_version;       // grows with each change, so that a kind can tell a stale copy
};

// Does nothing if the machine has stopped for good.
void machine_run(Machine *machine, RunLimits limits);
void machine_set_trap(Machine *machine, uint16_t address, Trap trap, bool on);

// Accepts NULL.
void machine_free(Machine *machine);

static inline bool machine_has_stopped(const Machine *machine) {
    return machine->state >= MACHINE_EXITED;
}

static inline const uint8_t *machine_memory(Machine *machine) {
    return machine->kind->memory(machine, CURRENT_BANK);
}

#endif
