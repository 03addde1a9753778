#include "project/disk/job.h"

#include "base/suggest.h"
#include "disk/acorn_text.h"

bool disk_perform(DiskJob *job, DiskAction *action) {
    inputs_init(&job->inputs, job->host);
    if (job->operands.count > 0 && action != disk_list && action != disk_cat &&
        action != disk_check && action != disk_extract) {
        inputs_lock(&job->inputs, job->operands.items[action == disk_convert ? 1 : 0]);
    }
    bool done =
        action(job) && outputs_commit(job->host, &job->outputs, &job->inputs, 0, &job->problem);
    bool printed = say_bytes(job->host, buffer_bytes(&job->out));
    if (!done) {
        (void)say_error(job->host, "%s", job->problem.text);
    }
    volume_free(&job->volume);
    buffer_free(&job->out);
    outputs_free(&job->outputs);
    inputs_free(&job->inputs);
    return done && printed;
}

bool disk_fail_in_image(DiskJob *job) {
    return FAIL(&job->problem, "%s: %s", job->operands.items[0], job->problem.text);
}

bool disk_open(DiskJob *job, OnFaults on_faults) {
    const char *path = job->operands.items[0];
    const Volume *volume = &job->volume;
    Bytes image;
    if (!inputs_read(&job->inputs, path, &image, &job->problem)) {
        return false;
    }
    if (!volume_read(&job->volume, image, path, &job->problem)) {
        return FAIL(&job->problem, "cannot read '%s': %s", path, job->problem.text);
    }
    if (on_faults == FAULTS_REFUSE && volume->faults.count > 0 && !volume->not_understood) {
        return FAIL(&job->problem,
                    "%s: %s; remove what is damaged, or convert the image, before changing it",
                    path, volume->faults.items[0]);
    }
    for (size_t i = 0; on_faults == FAULTS_WARN && i < volume->faults.count; i++) {
        say_warning(job->host, "%s: %s", path, volume->faults.items[i]);
    }
    for (size_t i = 0; on_faults == FAULTS_WARN && i < volume->notes.count; i++) {
        say_warning(job->host, "%s: %s", path, volume->notes.items[i]);
    }
    return true;
}

bool disk_save(DiskJob *job, Volume *volume, const char *path) {
    Buffer image = {0};
    bool written = volume_write(volume, &image, &job->problem);
    if (written) {
        (void)outputs_add(&job->outputs, path, buffer_bytes(&image));
    }
    if (volume == &job->volume && job->inputs.list.count > 0) {
        job->inputs.list.items[0]->replaceable = true;
    }
    buffer_free(&image);
    return written || FAIL(&job->problem, "cannot write '%s': %s", path, job->problem.text);
}

static void explain_missing(DiskJob *job, const char *name) {
    Volume *volume = &job->volume;
    Suggestion suggestion = suggestion_for(text_of(name));
    for (size_t i = 0; i < volume->files.count; i++) {
        const VolumeFile *file = &volume->files.items[i];
        const char *label = volume_label(&volume->arena, file);
        const char *dot = strrchr(label, '.');
        if (dot && text_equal_nocase(text_of(dot + 1), text_of(name))) {
            suggestion.best = text_of(label); // the same name, in another directory
            break;
        }
        suggestion_consider(&suggestion, text_of(volume_short_name(label)));
    }
    (void)suggestion_refuse(suggestion, "there is no file", &job->problem);
    (void)disk_fail_in_image(job);
}

bool *disk_choose(DiskJob *job, size_t first, size_t count) {
    bool *chosen = ARENA_ARRAY(&job->volume.arena, bool, job->volume.files.count);
    for (size_t i = first; i < first + count; i++) {
        const char *name = job->operands.items[i];
        if (volume_select(&job->volume, name, chosen) == 0 &&
            volume_select(&job->volume, acorn_name_from_host(&job->volume.arena, name), chosen) ==
                0) {
            explain_missing(job, name);
            return NULL;
        }
    }
    return chosen;
}

VolumeFile *disk_choose_one(DiskJob *job) {
    const bool *chosen = disk_choose(job, 1, 1);
    const char *name = job->operands.items[1];
    VolumeFile *found = NULL;
    for (size_t i = 0; chosen && i < job->volume.files.count; i++) {
        if (chosen[i] && found) {
            problem_set(
                &job->problem,
                "%s: '%s' names more than one file; '%s~1' is the first and '%s~2' the second",
                job->operands.items[0], name, name, name);
            return NULL;
        }
        found = chosen[i] ? &job->volume.files.items[i] : found;
    }
    return found;
}

bool disk_check_whole(DiskJob *job, const VolumeFile *file) {
    return !file->damage || job->settings.salvage ||
           FAIL(&job->problem, "%s: '%s' cannot be read whole; --salvage takes what is left of it",
                job->operands.items[0], volume_label(&job->volume.arena, file));
}

bool disk_check_unlocked(DiskJob *job, const VolumeFile *file) {
    return !(file->access & ACCESS_LOCKED) || job->settings.force ||
           FAIL(&job->problem, "%s: '%s' is locked; unlock it, or use --force",
                job->operands.items[0], volume_label(&job->volume.arena, file));
}

bool disk_export(DiskJob *job, const bool *chosen, const char *folder) {
    for (size_t i = 0; i < job->volume.files.count; i++) {
        if ((!chosen || chosen[i]) && !disk_check_whole(job, &job->volume.files.items[i])) {
            return false;
        }
    }
    outputs_add_folder(&job->outputs, folder, &job->volume, chosen);
    return true;
}
