// Switching a BBC Micro on: its model, what is in its drive, and how that is started.
#include "base/limits.h"
#include "disk/volume.h"
#include "machine/bbc/micro_state.h"

enum { FRAMES_PER_SECOND = 50, HOST_MEGAHERTZ = 2 };

static const BbcModel MODELS[] = {
    {"bbc-b", false, 0}, {"master", true, 0}, {"bbc-b-tube", false, 3}, {"master-tube", true, 4}};

const BbcModel *bbc_model_find(const char *name, Problem *problem) {
    for (size_t i = 0; i < COUNT_OF(MODELS); i++) {
        if (text_equal_nocase(text_of(name), text_of(MODELS[i].name))) {
            return &MODELS[i];
        }
    }
    problem_set(problem, "'%s' is not bbc-b, master, bbc-b-tube or master-tube", name);
    return NULL;
}

// jsbeeb's names. ADFS needs another disc controller in a Model B, and a setting in a Master.
static const char *jsbeeb_model(const BbcModel *model, bool adfs) {
    return model->is_master ? (adfs ? "MasterADFS" : "Master") : (adfs ? "B1770A" : "B-DFS1.2");
}

static bool is_boot_file(const VolumeFile *file) {
    return file->side == 0 && text_equal_nocase(text_of(file->name), text_of("$.!BOOT"));
}

static bool boots_itself(const Volume *volume) {
    for (size_t i = 0; volume->sides[0].boot_option != 0 && i < volume->files.count; i++) {
        if (volume_is_disc(volume) && is_boot_file(&volume->files.items[i])) {
            return true;
        }
    }
    return false;
}

// The one that was saved first.
static const VolumeFile *first_file(const Volume *volume) {
    const VolumeFile *first = NULL;
    for (size_t i = 0; i < volume->files.count; i++) {
        const VolumeFile *file = &volume->files.items[i];
        if (!file->is_directory &&
            (!first || (file->side == first->side && file->start < first->start))) {
            first = file;
        }
    }
    return first;
}

// What a user would type to start the file.
static const char *start_command(Volume *volume, const VolumeFile *file, const BbcModel *model) {
    Arena *arena = &volume->arena;
    bool is_basic = volume_file_is_basic(file);
    if (!volume_is_disc(volume)) {
        // Programs on tape expect the memory that a disc system would take.
        return arena_format(arena, "*TAPE\r%s%s\r", model->tube_megahertz ? "" : "PAGE=&E00\r",
                            is_basic ? "CHAIN \"\"" : "*RUN");
    }
    bool has_entry =
        (uint16_t)(file->exec - file->load) < file->length && (uint16_t)file->load != 0;
    const char *command = is_basic ? "CHAIN" : is_boot_file(file) && !has_entry ? "*EXEC" : "*RUN";
    return arena_format(arena, "%s \"%s\"\r", command, volume_label(arena, file));
}

static void insert(Driver *driver, const Volume *volume) {
    if (!volume_is_disc(volume)) {
        (void)driver_ask(driver, buffer_bytes(&volume->image), 0, "tape");
        return;
    }
    Buffer image = {0};
    VolumeFormat format = volume_usual_image(volume, &image);
    (void)driver_ask(driver, buffer_bytes(&image), 0, "disc %d", (int)format);
    buffer_free(&image);
}

void bbc_micro_release(Machine *machine) {
    machine->observer = (Observer){0};
    machine->sound = NULL;
    machine->input.length = machine->input_used = machine->output.length = 0;
    memset(machine->traps, 0, sizeof machine->traps);
    ((Micro *)machine)->marks_are_sent = false;
}

static void forget_last_program(Micro *micro, const BbcSetup *setup) {
    bbc_micro_release(&micro->machine);
    micro->machine.state = MACHINE_RUNNING;
    micro->keys = (KeySet){0};
    micro->input.length = 0;
    data_guard_init(&micro->guard, setup->assembly);
}

static bool switch_on(Micro *micro, const BbcSetup *setup, const BbcModel *model, Volume *volume,
                      Problem *problem) {
    Driver *driver = &micro->driver;
    const VolumeFile *first = volume ? first_file(volume) : NULL;
    bool starts = volume && !setup->stays_at_prompt;
    if (starts && !first) {
        return FAIL(problem, "'%s' has no file to run", setup->image_path);
    }
    forget_last_program(micro, setup);
    bool shift_break = starts && boots_itself(volume);
    const char *command = starts && !shift_break ? start_command(volume, first, model) : "";
    const char *name = jsbeeb_model(model, volume && volume_family(volume) == FAMILY_ADFS);
    (void)driver_ask(driver, bytes_of_text(text_of(name)), 0, "model %u %d", model->tube_megahertz,
                     !setup->is_played);
    if (volume) {
        insert(driver, volume);
    }
    (void)driver_ask(driver, bytes_of_text(text_of(command)), 0, "start %d", shift_break);
    unsigned seconds = volume && !volume_is_disc(volume) ? LIMIT_TAPE_SECONDS : LIMIT_BOOT_SECONDS;
    do {
        (void)micro_take_status(micro, driver_ask(driver, NO_PAYLOAD, STATUS_BYTES, "boot"));
        if (micro->machine.frame > seconds * FRAMES_PER_SECOND) {
            return FAIL(problem, "nothing has started after %u seconds of the BBC Micro's time",
                        seconds);
        }
    } while (micro->status[STATUS_STOP] == STOP_PAUSED);
    return !driver->is_lost || FAIL(problem, "%s", driver->problem.text);
}

bool bbc_micro_restart(Machine *machine, const BbcSetup *setup, Problem *problem) {
    Micro *micro = (Micro *)machine;
    bool needs_65c02 = setup->assembly && mos6502_base_cpu(setup->assembly->cpu) == CPU_65C02;
    const BbcModel *model = setup->model ? setup->model : &MODELS[needs_65c02];
    Volume volume = {0};
    bool has_image = setup->image_path != NULL;
    bool started = (!has_image || volume_read(&volume, setup->image, setup->image_path, problem) ||
                    FAIL(problem, "cannot read '%s': %s", setup->image_path, problem->text)) &&
                   switch_on(micro, setup, model, has_image ? &volume : NULL, problem);
    volume_free(&volume);
    if (!started) {
        data_guard_init(&micro->guard, NULL);
        return false;
    }
    bool on_parasite = micro->status[STATUS_ON_PARASITE];
    machine->frame_cost =
        (on_parasite ? model->tube_megahertz : HOST_MEGAHERTZ) * 1000000 / FRAMES_PER_SECOND;
    mos6502_decoder_init(&machine->decoder, on_parasite        ? CPU_R65C02
                                            : model->is_master ? CPU_65C02
                                                               : CPU_6502X);
    if (micro->status[STATUS_STOP] == STOP_STARTED && micro->guard.guarded[machine->pc]) {
        micro->status[STATUS_STOP] = STOP_DATA; // the exec address is a jump like any other
    }
    micro_note_crash(micro);
    return true;
}

Machine *bbc_micro_new(const Host *host, const BbcSetup *setup, Problem *problem) {
    Micro *micro = memory_zeroed(1, sizeof *micro);
    Machine *machine = &micro->machine;
    machine->kind = &BBC_MICRO;
    if ((driver_start(&micro->driver, host) || FAIL(problem, "%s", micro->driver.problem.text)) &&
        bbc_micro_restart(machine, setup, problem)) {
        return machine;
    }
    machine_free(machine);
    return NULL;
}
