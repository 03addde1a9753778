#include "project/run/launch.h"

#include "machine/bare_6502.h"
#include "machine/chip8_machine.h"
#include "project/job/player_options.h"
#include "project/run/bbc_disc.h"

static bool is_for_chip8(const Assembly *assembly) {
    return !assembly || assembly->instruction_set == INSTRUCTIONS_CHIP8;
}

bool machine_name_read(const char *name, const BbcModel **model, Problem *problem) {
    *model = strcmp(name, "6502") == 0 ? NULL : bbc_model_find(name, problem);
    return *model || strcmp(name, "6502") == 0 || FAIL(problem, "%s, nor 6502", problem->text);
}

bool machine_setup_read(JobRun *run, MachineSetup *setup, Problem *problem) {
    *setup = (MachineSetup){
        .assembly = run->assembly, .forgives_overflow = !run->job->platform, .host = run->host};
    if (run->assembly) {
        setup->rom = run->assembly->rom;
    } else if (!inputs_read(&run->inputs, run->job->sources.items[0], &setup->rom, problem)) {
        return false;
    }
    return !is_for_chip8(run->assembly) || player_options(run, &setup->chip8_options, problem);
}

Machine *machine_setup_start(const MachineSetup *setup, Problem *problem) {
    if (setup->is_bbc_micro) {
        return bbc_micro_new(setup->host, &setup->bbc, problem);
    }
    if (!is_for_chip8(setup->assembly)) {
        return bare_6502_new((Mos6502Cpu)setup->assembly->cpu, setup->assembly->memory);
    }
    Chip8 *core = chip8_new(&setup->chip8_options, setup->rom, setup->seed);
    core->forgives_overflow = setup->forgives_overflow;
    return chip8_machine_new(core);
}

// The assembler would take a .ch8 as Octo, but a ROM has no source lines to show. The oldest ROMs
// have no extension at all.
bool launch_is_rom(const Job *job) {
    static const char *const EXTENSIONS[] = {".ch8", ".c8", ".sc8", ".xo8", ".rom", ".bin"};
    const char *path = job->sources.items[0];
    bool is_rom = !strchr(path_name(path), '.');
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        is_rom |= path_has_extension(path, EXTENSIONS[i]);
    }
    return (is_rom || bbc_disc_is_image(path)) && !job->syntax;
}

bool launch_is_for_6502(const Job *job) {
    return launch_is_rom(job) ? bbc_disc_is_image(job->sources.items[0]) : !job_is_for_chip8(job);
}

static bool check_fit(const MachineSetup *setup, const char *path, Problem *problem) {
    Chip8Platform platform = setup->chip8_options.platform;
    if (setup->is_bbc_micro || !is_for_chip8(setup->assembly)) {
        return true;
    }
    if (setup->rom.length == 0) {
        return FAIL(problem, "'%s' holds no program", path);
    }
    return setup->rom.length <= chip8_platform_capacity(platform) ||
           FAIL(problem, "'%s' is %zu bytes, but %s has room for %zu", path, setup->rom.length,
                chip8_platform_title(platform), chip8_platform_capacity(platform));
}

static bool choose_machine(const Job *job, LaunchOptions options, BbcSetup *bbc, bool *is_bbc_micro,
                           Problem *problem) {
    if (!launch_is_for_6502(job)) {
        return !options.machine ||
               FAIL(problem, "--machine is for a 6502's programs; CHIP-8 has --platform");
    }
    if (options.machine && !machine_name_read(options.machine, &bbc->model, problem)) {
        return false;
    }
    *is_bbc_micro = !options.machine || bbc->model;
    return *is_bbc_micro || !launch_is_rom(job) ||
           FAIL(problem, "the bare 6502 cannot load a disc or a tape");
}

static Machine *start_machine(const MachineSetup *setup, Machine **previous, Problem *problem) {
    if (!previous) {
        return machine_setup_start(setup, problem);
    }
    Machine *machine = *previous;
    if (!bbc_micro_restart(machine, &setup->bbc, problem)) {
        return NULL;
    }
    *previous = NULL;
    return machine;
}

// Where the bare 6502, which has nothing to boot, is to start.
static uint16_t entry_of(const Assembly *assembly) {
    for (size_t i = 0; i < assembly->saved.count; i++) {
        if (!assembly->saved.items[i].disc_only) {
            return (uint16_t)assembly->saved.items[i].exec;
        }
    }
    for (size_t i = 0; i < assembly->placements.count; i++) {
        if (assembly->placements.items[i].kind == PLACED_INSTRUCTION) {
            return (uint16_t)assembly->placements.items[i].address;
        }
    }
    return OUTSIDE_ADDRESS;
}

bool launch_begin(Launch *launch, const Host *host, const Job *job, LaunchOptions options) {
    *launch = (Launch){0};
    JobRun *run = &launch->run;
    BbcSetup bbc = {.is_played = options.is_played};
    bool is_bbc_micro = false;
    Problem problem;
    job_begin(run, job, host);
    if (!choose_machine(job, options, &bbc, &is_bbc_micro, &problem)) {
        return say_error(host, "%s", problem.text);
    }
    if (!launch_is_rom(job)) {
        run->options.keep_details = true;
        bbc_disc_prepare(run);
        (void)(job_assemble(run) && is_bbc_micro && bbc_disc_make(run, &bbc));
        if (!job_show_messages(run)) {
            return false;
        }
        launch->game.index = launch->index = address_index_new(run->assembly);
    }
    MachineSetup setup;
    if (!machine_setup_read(run, &setup, &problem)) {
        return say_error(host, "%s", problem.text);
    }
    if (launch_is_rom(job)) {
        bbc.image = setup.rom;
        bbc.image_path = job->sources.items[0];
    }
    setup.seed = options.seed;
    setup.is_bbc_micro = is_bbc_micro;
    setup.bbc = bbc;
    if (check_fit(&setup, job->sources.items[0], &problem)) {
        launch->game.machine = start_machine(&setup, options.previous, &problem);
    }
    Machine *machine = launch->game.machine;
    if (machine && machine->kind->cpu == &MOS6502_CPU && machine->pc == OUTSIDE_ADDRESS) {
        (void)MOS6502_CPU.call(machine, entry_of(run->assembly));
    }
    return machine || say_error(host, "%s", problem.text);
}

void launch_end(Launch *launch) {
    game_free(&launch->game);
    address_index_free(launch->index);
    job_end(&launch->run);
}
