// The actions that change the files of an image: remove, rename, lock, unlock and compact.
#include "disk/acorn_text.h"
#include "project/disk/job.h"

static bool save_in_place(DiskJob *job) {
    return disk_save(job, &job->volume, job->operands.items[0]);
}

static bool check_removable(DiskJob *job, const bool *chosen, const VolumeFile *file) {
    const Volume *volume = &job->volume;
    for (size_t i = 0; !job->settings.force && i < volume->files.count; i++) {
        if (!chosen[i] && volume_file_is_within(&volume->files.items[i], file)) {
            return FAIL(&job->problem, "%s: '%s' is not empty; --force removes all that it holds",
                        job->operands.items[0], file->name);
        }
    }
    return disk_check_unlocked(job, file);
}

// The one edit that a damaged image takes, since it is the way to mend one.
bool disk_remove(DiskJob *job) {
    Volume *volume = &job->volume;
    const bool *chosen =
        disk_open(job, FAULTS_IGNORE) ? disk_choose(job, 1, job->operands.count - 1) : NULL;
    if (!chosen) {
        return false;
    }
    for (size_t i = 0; i < volume->files.count; i++) {
        if (chosen[i] && !check_removable(job, chosen, &volume->files.items[i])) {
            return false;
        }
    }
    // From the end, so that the files still to go keep their places.
    for (size_t i = volume->files.count; i-- > 0;) {
        if (chosen[i]) {
            volume_remove(volume, &volume->files.items[i]);
        }
    }
    return save_in_place(job);
}

bool disk_rename(DiskJob *job) {
    VolumeFile *file = disk_open(job, FAULTS_REFUSE) ? disk_choose_one(job) : NULL;
    const char *name = acorn_name_from_host(&job->inputs.arena, job->operands.items[2]);
    return file && disk_check_unlocked(job, file) &&
           (volume_rename(&job->volume, file, name, &job->problem) || disk_fail_in_image(job)) &&
           save_in_place(job);
}

static bool set_locks(DiskJob *job, bool locked) {
    const bool *chosen =
        disk_open(job, FAULTS_REFUSE) ? disk_choose(job, 1, job->operands.count - 1) : NULL;
    for (size_t i = 0; chosen && i < job->volume.files.count; i++) {
        if (chosen[i]) {
            volume_lock(&job->volume.files.items[i], locked);
        }
    }
    return chosen && save_in_place(job);
}

bool disk_lock(DiskJob *job) {
    return set_locks(job, true);
}

bool disk_unlock(DiskJob *job) {
    return set_locks(job, false);
}

bool disk_compact(DiskJob *job) {
    return disk_open(job, FAULTS_REFUSE) &&
           (volume_compact(&job->volume, &job->problem) || disk_fail_in_image(job)) &&
           save_in_place(job);
}
