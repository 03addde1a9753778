// Tests on the BBC Micro itself. Switching one on takes a second, so the tests of a file share it
// and each starts from a snapshot.
#include "project/test/test.h"

enum { FIRST_SIDEWAYS_RAM = 4 };

// NULL if none of the steps runs the machine.
static const YamlNode *first_run(const YamlNode *steps) {
    for (size_t i = 0; i < yaml_item_count(steps); i++) {
        if (test_step_runs(yaml_item(steps, i))) {
            return yaml_item(steps, i);
        }
    }
    return NULL;
}

// As the assembler left it. What belongs in a sideways bank goes in one that is not paged in.
static void load_program(Machine *machine, const Assembly *assembly) {
    bool *loaded = memory_zeroed(MEMORY_SIZE + 1, sizeof *loaded);
    for (size_t i = 0; i < assembly->placements.count; i++) {
        const Placement *placement = &assembly->placements.items[i];
        if (placement->kind != PLACED_SPACE && placement->section == 0) {
            memset(loaded + placement->address, true, placement->bytes.length);
        }
    }
    for (uint32_t start = 0, end = 0; start < SIDEWAYS_START + SIDEWAYS_SIZE; start = end + 1) {
        for (end = start; loaded[end] && end < SIDEWAYS_START + SIDEWAYS_SIZE;) {
            end++;
        }
        if (end > start) {
            machine->kind->write(machine, FIRST_SIDEWAYS_RAM, (uint16_t)start,
                                 (Bytes){assembly->memory + start, end - start});
        }
    }
    free(loaded);
}

static bool switch_on(Suite *suite, SharedMicro *shared, bool boots, Problem *problem) {
    MachineSetup setup = suite->setup;
    setup.bbc.stays_at_prompt = !boots;
    shared->machine = machine_setup_start(&setup, &shared->failure);
    if (shared->machine && shared->machine->state == MACHINE_CRASHED) {
        problem_set(&shared->failure, "the program did not start: %s",
                    shared->machine->problem.text);
        machine_free(shared->machine);
        shared->machine = NULL;
    }
    if (!shared->machine) {
        return FAIL(problem, "%s", shared->failure.text);
    }
    if (!boots) {
        load_program(shared->machine, suite->assembly);
    }
    shared->start = shared->machine->kind->save(shared->machine);
    return true;
}

Machine *suite_borrow_micro(Suite *suite, const YamlNode *setup, const YamlNode *steps,
                            Problem *problem) {
    const YamlNode *step = first_run(setup) ? first_run(setup) : first_run(steps);
    bool boots = step && !yaml_get(step, "call");
    SharedMicro *shared = &suite->micros[boots];
    Machine *machine = shared->machine;
    if (shared->failure.text[0] || (machine && machine->state == MACHINE_LOST)) {
        *problem = machine ? machine->problem : shared->failure;
        return NULL;
    }
    if (!machine) {
        return switch_on(suite, shared, boots, problem) ? shared->machine : NULL;
    }
    bbc_micro_release(machine);
    machine->kind->restore(machine, shared->start);
    return machine;
}

void suite_free_micros(Suite *suite) {
    for (size_t i = 0; i < COUNT_OF(suite->micros); i++) {
        Machine *machine = suite->micros[i].machine;
        if (machine) {
            machine->kind->forget(machine, suite->micros[i].start);
            machine_free(machine);
        }
    }
}
