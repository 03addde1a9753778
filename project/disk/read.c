// The actions that take files out of an image: list, cat, check and extract.
#include "base/plural.h"
#include "base/unicode.h"
#include "disk/acorn_text.h"
#include "disk/basic.h"
#include "output/catalogue.h"
#include "project/disk/job.h"

bool disk_list(DiskJob *job) {
    if (!disk_open(job, FAULTS_WARN)) {
        return false;
    }
    (job->settings.json ? catalogue_json : catalogue_table)(&job->volume, &job->out);
    return true;
}

static bool list_program(DiskJob *job, const VolumeFile *file, Buffer *text) {
    const char *label = volume_label(&job->volume.arena, file);
    BasicLosses losses;
    if (!basic_list(file->contents, text, &losses, &job->problem)) {
        return FAIL(&job->problem, "cannot list '%s': %s", label, job->problem.text);
    }
    if (losses.lines > 0) {
        say_warning(job->host,
                    "%s: %zu line%s would not tokenise back to the same bytes, from line %u on",
                    label, losses.lines, plural_s(losses.lines), losses.first_line);
    }
    if (losses.trailing > 0) {
        say_warning(job->host, "%s: the program is followed by %zu more byte%s, not listed", label,
                    losses.trailing, plural_s(losses.trailing));
    }
    return true;
}

static void show(DiskJob *job, Text text) {
    Buffer *out = &job->out;
    if (!host_is_terminal(job->host, HOST_OUT)) {
        buffer_text(out, text);
        return;
    }
    for (Text line; text_next_line(&text, &line);) {
        unicode_append_printable(out, line);
        buffer_byte(out, '\n');
    }
}

bool disk_cat(DiskJob *job) {
    const VolumeFile *file = disk_open(job, FAULTS_WARN) ? disk_choose_one(job) : NULL;
    if (!file || !disk_check_whole(job, file)) {
        return false;
    }
    if (file->is_directory) {
        return FAIL(&job->problem, "'%s' is a directory", file->name);
    }
    Buffer text = {0};
    bool whole = true;
    if (job->settings.basic) {
        whole = list_program(job, file, &text);
    } else if (job->settings.text) {
        acorn_text_to_host(file->contents, &text);
    } else {
        buffer_append(&text, file->contents.data, file->contents.length);
    }
    show(job, buffer_as_text(&text));
    buffer_free(&text);
    return whole;
}

bool disk_check(DiskJob *job) {
    if (!disk_open(job, FAULTS_IGNORE)) {
        return false;
    }
    const StringList *faults = &job->volume.faults;
    const char *path = job->operands.items[0];
    for (size_t i = 0; i < job->volume.notes.count; i++) {
        say_warning(job->host, "%s: %s", path, job->volume.notes.items[i]);
    }
    for (size_t i = 0; i + 1 < faults->count; i++) {
        (void)say_error(job->host, "%s: %s", path, faults->items[i]);
    }
    if (faults->count > 0) {
        return FAIL(&job->problem, "%s: %s", path, ARRAY_LAST(*faults));
    }
    unicode_append_printable(&job->out, text_of(path));
    buffer_string(&job->out, ": no faults\n");
    return true;
}

// A directory brings what it holds, and a file brings the sidecars of the directories above it.
static void choose_relatives(Volume *volume, bool *chosen) {
    const VolumeFile *files = volume->files.items;
    const bool *named = arena_copy(&volume->arena, chosen, volume->files.count * sizeof *chosen);
    for (size_t outer = 0; outer < volume->files.count; outer++) {
        for (size_t i = outer + 1; files[outer].is_directory && i < volume->files.count; i++) {
            if (volume_file_is_within(&files[i], &files[outer])) {
                chosen[i] |= named[outer];
                chosen[outer] |= named[i];
            }
        }
    }
}

bool disk_extract(DiskJob *job) {
    if (!disk_open(job, FAULTS_WARN)) {
        return false;
    }
    bool *chosen = NULL;
    if (job->operands.count > 2) {
        chosen = disk_choose(job, 2, job->operands.count - 2);
        if (!chosen) {
            return false;
        }
        choose_relatives(&job->volume, chosen);
    }
    return disk_export(job, chosen, job->operands.items[1]);
}
