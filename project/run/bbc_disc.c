#include "project/run/bbc_disc.h"

enum { DFS_NAME_LENGTH = 7 };

static const char PROGRAM_NAME[] = "Code";
static const uint32_t IO_PROCESSOR = 0xFFFF0000;

bool bbc_disc_is_image(const char *path) {
    VolumeFormat format = VOLUME_FOLDER;
    return (volume_format_of_path(path, &format) && format != VOLUME_FOLDER) ||
           path_has_extension(path, ".ssd.gz") || path_has_extension(path, ".dsd.gz") ||
           path_has_extension(path, ".uef.gz");
}

void bbc_disc_prepare(JobRun *run) {
    run->options.has_disc = true;
    if (!run->job->default_save_name) {
        run->options.default_save_name = PROGRAM_NAME;
    }
}

// From its lowest byte to its highest, leaving out space that is only reserved. It starts at its
// first instruction.
static void save_whole_program(Assembly *assembly) {
    uint32_t start = MEMORY_SIZE;
    uint32_t end = 0;
    const Placement *entry = NULL;
    for (size_t i = 0; i < assembly->placements.count; i++) {
        const Placement *placement = &assembly->placements.items[i];
        uint32_t past = placement->address + (uint32_t)placement->bytes.length;
        if (placement->kind != PLACED_SPACE) {
            start = placement->address < start ? placement->address : start;
            end = past > end ? past : end;
        }
        entry = !entry && placement->kind == PLACED_INSTRUCTION ? placement : entry;
    }
    if (entry) {
        ARRAY_PUSH(assembly->saved, (SavedFile){.name = PROGRAM_NAME,
                                                .contents = {assembly->memory + start, end - start},
                                                .load = IO_PROCESSOR | start,
                                                .exec = IO_PROCESSOR | entry->address});
    }
}

// A program that was not written for a disc may give SAVE a path on the host.
static void shorten_names(Assembly *assembly, Arena *arena) {
    for (size_t i = 0; i < assembly->saved.count; i++) {
        SavedFile *file = &assembly->saved.items[i];
        size_t length = strlen(file->name);
        if (length > DFS_NAME_LENGTH + (length > 2 && file->name[1] == '.' ? 2 : 0)) {
            Text stem = path_stem(file->name);
            stem.length = stem.length < DFS_NAME_LENGTH ? stem.length : DFS_NAME_LENGTH;
            file->name = arena_string(arena, stem);
        }
    }
}

static const char *image_path(const OutputOptions *output) {
    for (size_t i = 0; !output->disc && i < output->paths.count; i++) {
        if (bbc_disc_is_image(output->paths.items[i])) {
            return output->paths.items[i];
        }
    }
    return output->disc;
}

bool bbc_disc_make(JobRun *run, BbcSetup *setup) {
    const Job *original = run->job;
    const OutputOptions *wanted = &original->output;
    const char *path = image_path(wanted);
    if (!path) {
        path = "the disc to run";
        shorten_names(run->assembly, &run->arena);
    }
    if (run->assembly->saved.count == 0 && !wanted->disc_template) {
        save_whole_program(run->assembly);
    }
    Job job = *original;
    job.output = (OutputOptions){.disc = path,
                                 .disc_template = wanted->disc_template,
                                 .title = wanted->title,
                                 .boot = wanted->boot,
                                 .chain = wanted->chain,
                                 .boot_option = wanted->boot_option,
                                 .cycle = wanted->cycle,
                                 .tracks = wanted->tracks};
    run->job = &job;
    bool made = job_render(run);
    run->job = original;
    const Output *image = made ? outputs_find(&run->outputs, path) : NULL;
    if (image) {
        setup->image = image->contents;
        setup->image_path = path;
        setup->assembly = run->assembly;
    }
    run->outputs.list.count = 0;
    return image;
}
