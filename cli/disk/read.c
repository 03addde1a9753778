// The actions that take files out of an image: cat, check and extract.
#include "base/plural.h"
#include "base/unicode.h"
#include "cli/disk/action.h"
#include "disk/acorn_text.h"
#include "disk/basic.h"

static bool list_program(DiskCall *call, const VolumeFile *file, Buffer *text) {
    const char *label = volume_label(&call->volume.arena, file);
    BasicLosses losses;
    if (!basic_list(file->contents, text, &losses, &call->problem)) {
        return FAIL(&call->problem, "cannot list '%s': %s", label, call->problem.text);
    }
    if (losses.lines > 0) {
        console_warning("%s: %zu line%s would not tokenise back to the same bytes, from line %u on",
                        label, losses.lines, plural_s(losses.lines), losses.first_line);
    }
    if (losses.trailing > 0) {
        console_warning("%s: the program is followed by %zu more byte%s, not listed", label,
                        losses.trailing, plural_s(losses.trailing));
    }
    return true;
}

static void show(Buffer *out, Text text) {
    if (!host_is_terminal(&NATIVE_HOST, HOST_OUT)) {
        buffer_text(out, text);
        return;
    }
    for (Text line; text_next_line(&text, &line);) {
        unicode_append_printable(out, line);
        buffer_byte(out, '\n');
    }
}

bool disk_cat(DiskCall *call) {
    const VolumeFile *file = disk_open(call, FAULTS_WARN) ? disk_choose_one(call) : NULL;
    if (!file || !disk_check_whole(call, file)) {
        return false;
    }
    if (file->is_directory) {
        return FAIL(&call->problem, "'%s' is a directory", file->name);
    }
    Buffer text = {0};
    bool whole = true;
    if (call->given[DISK_BASIC]) {
        whole = list_program(call, file, &text);
    } else if (call->given[DISK_TEXT]) {
        acorn_text_to_host(file->contents, &text);
    } else {
        buffer_append(&text, file->contents.data, file->contents.length);
    }
    show(&call->out, buffer_as_text(&text));
    buffer_free(&text);
    return whole;
}

bool disk_check(DiskCall *call) {
    if (!disk_open(call, FAULTS_IGNORE)) {
        return false;
    }
    const StringList *faults = &call->volume.faults;
    const char *path = call->operands.items[0];
    for (size_t i = 0; i + 1 < faults->count; i++) {
        (void)console_error("%s: %s", path, faults->items[i]);
    }
    if (faults->count > 0) {
        return FAIL(&call->problem, "%s: %s", path, ARRAY_LAST(*faults));
    }
    unicode_append_printable(&call->out, text_of(path));
    buffer_string(&call->out, ": no faults\n");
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

bool disk_extract(DiskCall *call) {
    if (!disk_open(call, FAULTS_WARN)) {
        return false;
    }
    bool *chosen = NULL;
    if (call->operands.count > 2) {
        chosen = disk_choose(call, 2, call->operands.count - 2);
        if (!chosen) {
            return false;
        }
        choose_relatives(&call->volume, chosen);
    }
    return disk_export(call, chosen, call->operands.items[1]);
}
