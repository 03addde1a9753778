#include "project/run/launch.h"

#include "machine/bare_6502.h"
#include "machine/chip8_machine.h"
#include "project/job/player_options.h"

static bool is_for_chip8(const Assembly *assembly) {
    return !assembly || assembly->instruction_set == INSTRUCTIONS_CHIP8;
}

bool machine_setup_read(JobRun *run, MachineSetup *setup, Problem *problem) {
    *setup = (MachineSetup){.assembly = run->assembly, .forgives_overflow = !run->job->platform};
    if (run->assembly) {
        setup->rom = run->assembly->rom;
    } else if (!inputs_read(&run->inputs, run->job->sources.items[0], &setup->rom, problem)) {
        return false;
    }
    return !is_for_chip8(run->assembly) || player_options(run, &setup->chip8_options, problem);
}

Machine *machine_setup_start(const MachineSetup *setup, Problem *problem) {
    (void)problem;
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
    return is_rom && !job->syntax;
}

static bool check_fit(const MachineSetup *setup, const char *path, Problem *problem) {
    Chip8Platform platform = setup->chip8_options.platform;
    if (!is_for_chip8(setup->assembly)) {
        return true;
    }
    if (setup->rom.length == 0) {
        return FAIL(problem, "'%s' holds no program", path);
    }
    return setup->rom.length <= chip8_platform_capacity(platform) ||
           FAIL(problem, "'%s' is %zu bytes, but %s has room for %zu", path, setup->rom.length,
                chip8_platform_title(platform), chip8_platform_capacity(platform));
}

bool launch_begin(Launch *launch, const Host *host, const Job *job, uint32_t seed) {
    *launch = (Launch){0};
    JobRun *run = &launch->run;
    job_begin(run, job, host);
    if (!launch_is_rom(job)) {
        run->options.keep_details = true;
        (void)job_assemble(run);
        if (!job_show_messages(run)) {
            return false;
        }
        launch->game.index = launch->index = address_index_new(run->assembly);
    }
    MachineSetup setup;
    Problem problem;
    if (machine_setup_read(run, &setup, &problem) &&
        check_fit(&setup, job->sources.items[0], &problem)) {
        setup.seed = seed;
        launch->game.machine = machine_setup_start(&setup, &problem);
    }
    return launch->game.machine || say_error(host, "%s", problem.text);
}

void launch_end(Launch *launch) {
    game_free(&launch->game);
    address_index_free(launch->index);
    job_end(&launch->run);
}
