#include "tests/support/volume_checks.h"

#include <stdio.h>

#include "disk/export.h"
#include "disk/filing.h"

static bool same_file(const VolumeFile *a, const VolumeFile *b) {
    return a->side == b->side && adfs_same_name(text_of(a->name), text_of(b->name)) &&
           a->load == b->load && a->exec == b->exec && a->access == b->access &&
           a->is_directory == b->is_directory &&
           (a->is_directory || text_equal(text_of_bytes(a->contents), text_of_bytes(b->contents)));
}

static const char *difference(Volume *volume, const Volume *copy) {
    if (copy->faults.count > 0) {
        return arena_string(&volume->arena, text_of(copy->faults.items[0]));
    }
    if (copy->files.count != volume->files.count) {
        return "the number of files changed";
    }
    for (size_t i = 0; i < volume->files.count; i++) {
        const VolumeFile *file = &volume->files.items[i];
        bool found = same_file(file, &copy->files.items[i]);
        for (size_t j = 0; !found && volume_is_disc(volume) && j < copy->files.count; j++) {
            found = same_file(file, &copy->files.items[j]);
        }
        if (!found) {
            return arena_format(&volume->arena, "'%s' changed", file->name);
        }
    }
    return NULL;
}

const char *volume_rereading_failure(Volume *volume) {
    Buffer image = {0};
    Volume copy = {0};
    Problem problem;
    const char *failure = NULL;
    if (volume_write(volume, &image, &problem)) {
        const char *path = arena_format(&volume->arena, "a.%s", volume_format_name(volume->format));
        failure = volume_read(&copy, buffer_bytes(&image), path, &problem)
                      ? difference(volume, &copy)
                      : arena_string(&volume->arena, text_of(problem.text));
    }
    volume_free(&copy);
    buffer_free(&image);
    return failure;
}

static void insist(const char *failure) {
    if (failure) {
        (void)fprintf(stderr, "%s\n", failure);
        abort();
    }
}

static void check_export(Volume *volume) {
    ExportList list = {0};
    export_volume(volume, NULL, &list);
    for (size_t i = 0; i < list.count; i++) {
        const char *path = list.items[i].path;
        bool escapes = strchr("./", path[0]) || strstr(path, "/.") || strpbrk(path, "\\:");
        insist(escapes ? path : NULL);
        for (size_t j = 0; j < i; j++) {
            insist(text_equal_nocase(text_of(path), text_of(list.items[j].path)) ? path : NULL);
        }
    }
    ARRAY_FREE(list);
}

static void check_conversion(const Volume *volume, VolumeFormat format) {
    Volume copy;
    Problem problem;
    if (volume_create(&copy, format, 0, &problem) &&
        volume_copy(&copy, volume, ALL_SIDES, &problem)) {
        insist(volume_rereading_failure(&copy));
    }
    volume_free(&copy);
}

static void check_edits(Volume *volume) {
    Problem problem;
    bool sound = volume->faults.count == 0;
    if (volume->files.count > 0) {
        volume_remove(volume, &volume->files.items[0]);
    }
    VolumeFile added = {.name = "D.New", .contents = bytes_of_text(text_of("contents"))};
    if (!sound) {
        (void)volume_rereading_failure(volume); // may keep its faults, but must not crash
    } else if (volume_add(volume, &added, &problem) &&
               volume_rename(volume, &volume->files.items[0], "E.Other", &problem)) {
        (void)volume_compact(volume, &problem);
        insist(volume_rereading_failure(volume));
    }
}

void volume_exercise(Bytes image, const char *path) {
    Volume volume;
    Problem problem;
    if (volume_read(&volume, image, path, &problem)) {
        check_export(&volume);
        check_conversion(&volume, (VolumeFormat)(image.length % VOLUME_FOLDER));
        check_edits(&volume);
    }
    volume_free(&volume);
}
