// Bytes with nothing around them: a ROM, or the files that SAVE writes when there is no disc.
#include "output/formats.h"

bool saves_memory(const Assembly *assembly) {
    for (size_t i = 0; i < assembly->saved.count; i++) {
        if (!assembly->saved.items[i].disc_only) {
            return true;
        }
    }
    return false;
}

void format_saved_files(JobRun *run) {
    for (size_t i = 0; i < run->assembly->saved.count; i++) {
        const SavedFile *file = &run->assembly->saved.items[i];
        if (!file->disc_only) {
            (void)outputs_add(&run->outputs, file->name, file->contents);
        }
    }
}

bool format_binary(JobRun *run, const char *path) {
    const Assembly *assembly = run->assembly;
    if (assembly->syntax == SYNTAX_OCTO) {
        Chip8Platform platform = run->options.platform;
        outputs_add(&run->outputs, path, assembly->rom)->space_left =
            (long)chip8_platform_capacity(platform) - (long)assembly->rom.length;
        return true;
    }
    const SavedFile *only = NULL;
    for (size_t i = 0; i < assembly->saved.count; i++) {
        const SavedFile *file = &assembly->saved.items[i];
        if (only && !file->disc_only) {
            return job_fail(
                run, file->span,
                "'%s' can hold only one SAVE; name a disc, a tape or a folder ending in '/'", path);
        }
        only = file->disc_only ? only : file;
    }
    Bytes used = {assembly->memory + assembly->used_start,
                  assembly->used_end - assembly->used_start};
    (void)outputs_add(&run->outputs, path, only ? only->contents : used);
    return true;
}
