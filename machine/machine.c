#include "machine/machine.h"

void machine_run(Machine *machine, RunLimits limits) {
    machine->access = (Access){0};
    if (!machine_has_stopped(machine)) {
        machine->kind->run(machine, limits);
    }
}

void machine_set_trap(Machine *machine, uint16_t address, Trap trap, bool on) {
    uint8_t old = machine->traps[address];
    machine->traps[address] = (uint8_t)(on ? old | trap : old & ~trap);
    machine->traps_version += machine->traps[address] != old;
}

void machine_free(Machine *machine) {
    if (!machine) {
        return;
    }
    if (machine->kind->close) {
        machine->kind->close(machine);
    }
    buffer_free(&machine->input);
    buffer_free(&machine->output);
    free(machine);
}
