// From a job to a machine with its program loaded. `adder run`, `adder test` and the debugger all
// come here, so this is the one place that knows every kind of machine.
#ifndef ADDER_PROJECT_RUN_LAUNCH_H
#define ADDER_PROJECT_RUN_LAUNCH_H

#include "backends/chip8/options.h"
#include "machine/bbc/micro.h"
#include "machine/game.h"
#include "project/job/job.h"

// All that is needed to make a machine, any number of times.
typedef struct MachineSetup {
    const Assembly *assembly; // NULL for a ROM
    Bytes rom;
    Chip8Options chip8_options;
    bool forgives_overflow; // see Chip8
    uint32_t seed;
    bool is_bbc_micro; // otherwise a 6502 is bare
    BbcSetup bbc;
    const Host *host;
} MachineSetup;

// The names of --machine: a model of the BBC Micro, or "6502" for none of it, which gives no model.
bool machine_name_read(const char *name, const BbcModel **model, Problem *problem);

// For a run that has been assembled, or whose one source is a ROM.
bool machine_setup_read(JobRun *run, MachineSetup *setup, Problem *problem);

// NULL on failure.
Machine *machine_setup_start(const MachineSetup *setup, Problem *problem);

// Whether the job's source is to be loaded as it stands.
bool launch_is_rom(const Job *job);

// Whether it is for a 6502: BeebAsm source, a disc or a tape.
bool launch_is_for_6502(const Job *job);

// All zeros will do.
typedef struct LaunchOptions {
    uint32_t seed;
    const char *machine; // as machine_name_read takes it; NULL for the usual BBC Micro
    bool is_played;      // see BbcSetup
    Machine **previous;  // a BBC Micro to take over and restart, once the program has assembled
} LaunchOptions;

// It must not move once begun.
typedef struct Launch {
    JobRun run;
    AddressIndex *index; // NULL for a ROM
    Game game;
} Launch;

// Assembles or reads the program, and starts its machine. Prints its errors. Call launch_end
// either way.
bool launch_begin(Launch *launch, const Host *host, const Job *job, LaunchOptions options);
void launch_end(Launch *launch);

#endif
