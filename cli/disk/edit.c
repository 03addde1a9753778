// The actions that change the files of an image: remove, rename, lock, unlock and compact.
#include "cli/disk/action.h"

static bool save_in_place(DiskCall *call) {
    return disk_save(call, &call->volume, call->operands.items[0]);
}

static bool check_removable(DiskCall *call, const bool *chosen, const VolumeFile *file) {
    const Volume *volume = &call->volume;
    for (size_t i = 0; !call->given[DISK_FORCE] && i < volume->files.count; i++) {
        if (!chosen[i] && volume_file_is_within(&volume->files.items[i], file)) {
            return FAIL(&call->problem, "%s: '%s' is not empty; --force removes all that it holds",
                        call->operands.items[0], file->name);
        }
    }
    return disk_check_unlocked(call, file);
}

// The one edit that a damaged image takes, since it is the way to mend one.
bool disk_remove(DiskCall *call) {
    Volume *volume = &call->volume;
    const bool *chosen =
        disk_open(call, FAULTS_IGNORE) ? disk_choose(call, 1, call->operands.count - 1) : NULL;
    if (!chosen) {
        return false;
    }
    for (size_t i = 0; i < volume->files.count; i++) {
        if (chosen[i] && !check_removable(call, chosen, &volume->files.items[i])) {
            return false;
        }
    }
    // From the end, so that the files still to go keep their places.
    for (size_t i = volume->files.count; i-- > 0;) {
        if (chosen[i]) {
            volume_remove(volume, &volume->files.items[i]);
        }
    }
    return save_in_place(call);
}

bool disk_rename(DiskCall *call) {
    VolumeFile *file = disk_open(call, FAULTS_REFUSE) ? disk_choose_one(call) : NULL;
    return file && disk_check_unlocked(call, file) &&
           (volume_rename(&call->volume, file, call->operands.items[2], &call->problem) ||
            disk_fail_in_image(call)) &&
           save_in_place(call);
}

static bool set_locks(DiskCall *call, bool locked) {
    const bool *chosen =
        disk_open(call, FAULTS_REFUSE) ? disk_choose(call, 1, call->operands.count - 1) : NULL;
    for (size_t i = 0; chosen && i < call->volume.files.count; i++) {
        if (chosen[i]) {
            volume_lock(&call->volume.files.items[i], locked);
        }
    }
    return chosen && save_in_place(call);
}

bool disk_lock(DiskCall *call) {
    return set_locks(call, true);
}

bool disk_unlock(DiskCall *call) {
    return set_locks(call, false);
}

bool disk_compact(DiskCall *call) {
    return disk_open(call, FAULTS_REFUSE) &&
           (volume_compact(&call->volume, &call->problem) || disk_fail_in_image(call)) &&
           save_in_place(call);
}
