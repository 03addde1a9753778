// The files that a program saved, as a disc, a tape or a folder.
#include "cli/disk/folder.h"
#include "output/formats.h"

enum { BEEBASM_SECTORS = 800 };

// Returns false, so that an error can end a chain of steps.
static bool report(JobRun *run, Severity severity, Span span, const char *path, const char *text) {
    (void)diagnostics_add(&run->assembly->diagnostics, severity, CODE_OUTPUT, span, "%s: %s", path,
                          text);
    return false;
}

static bool start_blank(const Job *job, Volume *volume, const char *path, Problem *problem) {
    VolumeFormat format = VOLUME_SSD;
    (void)volume_format_of_path(path, &format);
    if (!volume_create(volume, format, (unsigned)job->tracks, problem) ||
        !volume_set_title(volume, 0, job->title ? job->title : "", problem)) {
        return false;
    }
    volume->sides[0].boot_option = (uint8_t)job->boot_option;
    volume->sides[0].cycle = (uint8_t)job->cycle;
    return !job->boot || volume_add_boot(volume, job->boot, problem);
}

static bool read_template(JobRun *run, Volume *template, Problem *problem) {
    const char *path = run->job->disc_template;
    Bytes image;
    if (!inputs_read(&run->inputs, path, &image, problem)) {
        return false;
    }
    inputs_get(&run->inputs, path)->replaceable = true;
    if (!volume_read(template, image, path, problem)) {
        return FAIL(problem, "cannot start from '%s': %s", path, problem->text);
    }
    for (size_t i = 0; i < template->files.count; i++) {
        const VolumeFile *file = &template->files.items[i];
        if (file->damage) {
            return FAIL(problem, "cannot start from '%s': '%s' is damaged: %s", path, file->name,
                        file->damage);
        }
    }
    if (template->faults.count > 0) {
        (void)report(run, SEVERITY_WARNING, NO_SPAN, path, template->faults.items[0]);
    }
    return true;
}

static bool start_from_template(JobRun *run, Volume *volume, const char *path, Problem *problem) {
    const Job *job = run->job;
    if (job->title || job->boot || job->boot_option || job->cycle) {
        (void)report(
            run, SEVERITY_WARNING, NO_SPAN, job->disc_template,
            "a template keeps its own settings, so -title, -boot, -opt and -cycle do nothing");
    }
    Volume template = {0};
    bool started = read_template(run, &template, problem);
    VolumeFormat format = template.format;
    if (strcmp(path, job->disc_template) != 0) {
        (void)volume_format_of_path(path, &format);
    }
    if (started && template.format == format) {
        *volume = template;
        volume->compressed &= format == VOLUME_UEF || path_has_extension(path, ".gz");
        return true;
    }
    started = started && volume_create(volume, format, (unsigned)job->tracks, problem) &&
              volume_copy(volume, &template, ALL_SIDES, problem);
    volume_free(&template);
    return started;
}

static bool add_saved_files(JobRun *run, Volume *volume, const char *path) {
    // BeebAsm fills 80 tracks whatever size a template claims, and emulators read the result.
    uint32_t claimed = volume->sides[0].sectors;
    bool may_overrun =
        volume->format == VOLUME_SSD && !run->job->tracks && claimed < BEEBASM_SECTORS;
    volume->sides[0].sectors = may_overrun ? BEEBASM_SECTORS : claimed;
    for (size_t i = 0; i < run->assembly->saved.count; i++) {
        const SavedFile *saved = &run->assembly->saved.items[i];
        VolumeFile file = {
            .name = saved->name,
            .family = volume_family(volume) == FAMILY_DFS ? FAMILY_DFS : FAMILY_HOST,
            .contents = saved->contents,
            .load = saved->load,
            .exec = saved->exec,
            .access = saved->locked ? ACCESS_LOCKED : 0,
        };
        // BeebAsm takes only 24 bits, so its users write &FF1900 for the I/O processor.
        file.load |= file.load >> 16 == 0xFF ? 0xFF000000U : 0;
        file.exec |= file.exec >> 16 == 0xFF ? 0xFF000000U : 0;
        Problem problem;
        if (!volume_add(volume, &file, &problem)) {
            return report(run, SEVERITY_ERROR, saved->span, path, problem.text);
        }
        const VolumeFile *added = may_overrun ? volume_namesake(volume, &file) : NULL;
        if (added && added->start * SECTOR_BYTES + added->length > claimed * SECTOR_BYTES) {
            (void)report(run, SEVERITY_WARNING, saved->span, path,
                         arena_format(&run->arena, "'%s' runs past the %u sectors of the template",
                                      added->name, claimed));
            may_overrun = false;
        }
    }
    volume->sides[0].sectors = claimed;
    return true;
}

static bool add_outputs(JobRun *run, Volume *volume, const char *path, Problem *problem) {
    if (volume->format == VOLUME_FOLDER) {
        return folder_export(volume, NULL, path, &run->outputs, NULL, problem);
    }
    Buffer image = {0};
    volume->trimmed = volume->format == VOLUME_SSD;
    bool written = volume_write(volume, &image, problem);
    if (written) {
        Output *output = outputs_add(&run->outputs, path, buffer_bytes(&image));
        output->space_left = volume_free_bytes(volume, 0) +
                             (volume->side_count > 1 ? volume_free_bytes(volume, 1) : 0);
    }
    buffer_free(&image);
    return written;
}

bool format_volume(JobRun *run, const char *path) {
    Volume volume = {0};
    Problem problem;
    bool started = run->job->disc_template ? start_from_template(run, &volume, path, &problem)
                                           : start_blank(run->job, &volume, path, &problem);
    bool made = started ? add_saved_files(run, &volume, path)
                        : report(run, SEVERITY_ERROR, NO_SPAN, path, problem.text);
    made = made && (add_outputs(run, &volume, path, &problem) ||
                    report(run, SEVERITY_ERROR, NO_SPAN, path, problem.text));
    volume_free(&volume);
    return made;
}
