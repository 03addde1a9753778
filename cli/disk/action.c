#include "cli/disk/action.h"

#include "base/suggest.h"

bool disk_fail_in_image(DiskCall *call) {
    return FAIL(&call->problem, "%s: %s", call->operands.items[0], call->problem.text);
}

bool disk_open(DiskCall *call, OnFaults on_faults) {
    const char *path = call->operands.items[0];
    const Volume *volume = &call->volume;
    Bytes image;
    if (!inputs_read(&call->inputs, path, &image, &call->problem)) {
        return false;
    }
    if (!volume_read(&call->volume, image, path, &call->problem)) {
        return FAIL(&call->problem, "cannot read '%s': %s", path, call->problem.text);
    }
    if (on_faults == FAULTS_REFUSE && volume->faults.count > 0) {
        return FAIL(&call->problem,
                    "%s: %s; remove what is damaged, or convert the image, before changing it",
                    path, volume->faults.items[0]);
    }
    for (size_t i = 0; on_faults == FAULTS_WARN && i < volume->faults.count; i++) {
        console_warning("%s: %s", path, volume->faults.items[i]);
    }
    if (on_faults == FAULTS_WARN && volume->stray_bytes > 0) {
        console_warning("%s: %zu bytes of the tape are in no standard block, and so in no file",
                        path, volume->stray_bytes);
    }
    return true;
}

bool disk_save(DiskCall *call, Volume *volume, const char *path) {
    Buffer image = {0};
    bool written = volume_write(volume, &image, &call->problem);
    if (written) {
        (void)outputs_add(&call->outputs, path, buffer_bytes(&image));
    }
    if (volume == &call->volume && call->inputs.list.count > 0) {
        call->inputs.list.items[0]->replaceable = true;
    }
    buffer_free(&image);
    return written || FAIL(&call->problem, "cannot write '%s': %s", path, call->problem.text);
}

static void explain_missing(DiskCall *call, const char *name) {
    Volume *volume = &call->volume;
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
    (void)suggestion_refuse(suggestion, "there is no file", &call->problem);
    (void)disk_fail_in_image(call);
}

bool *disk_choose(DiskCall *call, size_t first, size_t count) {
    bool *chosen = ARENA_ARRAY(&call->volume.arena, bool, call->volume.files.count);
    for (size_t i = first; i < first + count; i++) {
        if (volume_select(&call->volume, call->operands.items[i], chosen) == 0) {
            explain_missing(call, call->operands.items[i]);
            return NULL;
        }
    }
    return chosen;
}

VolumeFile *disk_choose_one(DiskCall *call) {
    const bool *chosen = disk_choose(call, 1, 1);
    const char *name = call->operands.items[1];
    VolumeFile *found = NULL;
    for (size_t i = 0; chosen && i < call->volume.files.count; i++) {
        if (chosen[i] && found) {
            problem_set(
                &call->problem,
                "%s: '%s' names more than one file; '%s~1' is the first and '%s~2' the second",
                call->operands.items[0], name, name, name);
            return NULL;
        }
        found = chosen[i] ? &call->volume.files.items[i] : found;
    }
    return found;
}

bool disk_check_whole(DiskCall *call, const VolumeFile *file) {
    return !file->damage || call->given[DISK_SALVAGE] ||
           FAIL(&call->problem, "%s: '%s' cannot be read whole; --salvage takes what is left of it",
                call->operands.items[0], volume_label(&call->volume.arena, file));
}

bool disk_check_unlocked(DiskCall *call, const VolumeFile *file) {
    return !(file->access & ACCESS_LOCKED) || call->given[DISK_FORCE] ||
           FAIL(&call->problem, "%s: '%s' is locked; unlock it, or use --force",
                call->operands.items[0], volume_label(&call->volume.arena, file));
}

bool disk_export(DiskCall *call, const bool *chosen, const char *folder) {
    for (size_t i = 0; i < call->volume.files.count; i++) {
        if ((!chosen || chosen[i]) && !disk_check_whole(call, &call->volume.files.items[i])) {
            return false;
        }
    }
    outputs_add_folder(&call->outputs, folder, &call->volume, chosen);
    return true;
}
