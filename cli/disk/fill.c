// The actions that put files into an image: new, add and convert.
#include "base/plural.h"
#include "base/unicode.h"
#include "cli/disk/action.h"
#include "disk/acorn_text.h"
#include "disk/basic.h"

// --drive counts as DFS does: 0 and 2.
static unsigned side_given(const DiskCall *call) {
    return call->number[DISK_DRIVE] / 2;
}

static bool apply_settings(DiskCall *call, Volume *volume, unsigned side) {
    side = side < volume->side_count ? side : 0;
    if (call->given[DISK_OPT]) {
        volume->sides[side].boot_option = (uint8_t)call->number[DISK_OPT];
    }
    return !call->given[DISK_TITLE] ||
           volume_set_title(volume, side, call->given[DISK_TITLE], &call->problem);
}

// The format has been checked along with the other arguments.
static bool create(DiskCall *call, Volume *volume, const char *path) {
    VolumeFormat format = VOLUME_SSD;
    (void)volume_format_of_path(path, &format);
    return volume_create(volume, format, call->number[DISK_TRACKS], &call->problem);
}

bool disk_new(DiskCall *call) {
    const char *path = call->operands.items[0];
    if (host_status(&NATIVE_HOST, path).kind == HOST_FILE && !call->given[DISK_FORCE]) {
        return FAIL(&call->problem, "'%s' exists; --force replaces it", path);
    }
    return ((create(call, &call->volume, path) && apply_settings(call, &call->volume, 0)) ||
            disk_fail_in_image(call)) &&
           disk_save(call, &call->volume, path);
}

static bool tokenise(DiskCall *call, HostEntry *entry, Buffer *program) {
    VolumeFile *file = &entry->inf.file;
    Text source = basic_source_text(&call->inputs.arena, file->contents);
    size_t offset = 0;
    if (file->load == 0 && file->exec == 0) {
        file->load = BASIC_LOAD_ADDRESS;
        file->exec = BASIC_EXEC_ADDRESS;
    }
    if (basic_tokenise(source, program, &offset, &call->problem)) {
        return true;
    }
    size_t line = 0;
    source.length = offset + 1;
    for (Text ignored; text_next_line(&source, &ignored);) {
        line++;
    }
    return FAIL(&call->problem, "%s:%zu: %s", entry->path, line, call->problem.text);
}

static bool encode_text(DiskCall *call, const HostEntry *entry, Buffer *text) {
    Arena *arena = &call->inputs.arena;
    uint32_t refused = 0;
    size_t line = 0;
    return acorn_text_from_host(unicode_decode(arena, entry->inf.file.contents), text, &refused,
                                &line) ||
           FAIL(&call->problem, "%s:%zu: the BBC Micro has no character for %s", entry->path, line,
                unicode_describe(arena, refused));
}

// The command line has the last word over a sidecar.
static bool apply_file_options(DiskCall *call, HostEntry *entry) {
    VolumeFile *file = &entry->inf.file;
    if (call->given[DISK_BASIC] || call->given[DISK_TEXT]) {
        Buffer bytes = {0};
        bool good = call->given[DISK_BASIC] ? tokenise(call, entry, &bytes)
                                            : encode_text(call, entry, &bytes);
        file->contents =
            (Bytes){arena_copy(&call->inputs.arena, bytes.data, bytes.length), bytes.length};
        buffer_free(&bytes);
        if (!good) {
            return false;
        }
    }
    file->name = call->given[DISK_NAME] ? call->given[DISK_NAME] : file->name;
    file->load = call->given[DISK_LOAD] ? call->number[DISK_LOAD] : file->load;
    file->exec = call->given[DISK_EXEC] ? call->number[DISK_EXEC] : file->exec;
    if (call->given[DISK_LOAD] && file->exec == 0 && !call->given[DISK_EXEC]) {
        file->exec = file->load;
    }
    if (call->given[DISK_DRIVE]) {
        file->name = volume_take_drive(file->name, &file->side);
        file->side = side_given(call);
    }
    file->access |= call->given[DISK_LOCK] ? ACCESS_LOCKED : 0;
    return true;
}

static bool add_entry(DiskCall *call, Volume *volume, HostEntry *entry) {
    const VolumeFile *file = &entry->inf.file;
    if (!file->is_directory && !apply_file_options(call, entry)) {
        return false;
    }
    if (volume->format == VOLUME_UEF && file->access & ACCESS_LOCKED && !file->is_directory &&
        entry->inf.order == 0 && !call->given[DISK_LOCK]) {
        console_warning("%s is locked, and on a tape that allows only *RUN", entry->path);
    }
    VolumeFile *old = volume_namesake(volume, file);
    bool replaces = old && !old->is_directory && !file->is_directory;
    if (replaces && volume->format == VOLUME_UEF) {
        replaces = old->start > 0 && !old->altered; // the files being added may repeat a name
        if (replaces && !call->given[DISK_FORCE]) {
            console_warning("the tape now has another '%s'; --force replaces one instead",
                            old->name);
        }
    }
    bool added = replaces && call->given[DISK_FORCE]
                     ? volume_replace(volume, old, file, &call->problem)
                     : volume_add(volume, file, &call->problem);
    bool could_force =
        replaces && volume == &call->volume && volume_is_disc(volume) && !call->given[DISK_FORCE];
    return added || FAIL(&call->problem, "cannot add '%s': %s%s", entry->path, call->problem.text,
                         could_force ? "; --force replaces it" : "");
}

// A side's sidecar names a disc that is blank; it does not rename one that is in use.
static void restore_settings(Volume *volume, const Import *import) {
    for (unsigned side = 0; side < volume->side_count; side++) {
        bool blank = !volume->sides[side].title[0] && volume->sides[side].boot_option == 0;
        for (size_t i = 0; i < volume->files.count; i++) {
            blank &= volume->files.items[i].side != side;
        }
        if (blank && import->sides[side].title) {
            volume_take_settings(volume, side, &import->sides[side]);
        }
    }
}

static bool add_paths(DiskCall *call, Volume *volume, const char *const *paths, size_t count) {
    Import import = {.inputs = &call->inputs};
    bool good = true;
    for (size_t i = 0; good && i < count; i++) {
        good = folder_import(&import, paths[i], &call->problem);
    }
    if (good && call->given[DISK_NAME] && import.entries.count != 1) {
        good =
            FAIL(&call->problem, "--name needs one file, and there are %zu", import.entries.count);
    }
    if (call->given[DISK_DRIVE] && side_given(call) == 1) {
        import.sides[1] = import.sides[0];
        import.sides[0].title = NULL;
    }
    if (good) {
        folder_restore_order(&import);
        restore_settings(volume, &import);
    }
    for (size_t i = 0; good && i < import.entries.count; i++) {
        good = add_entry(call, volume, &import.entries.items[i]);
    }
    folder_import_free(&import);
    return good;
}

bool disk_add(DiskCall *call) {
    Volume *volume = &call->volume;
    return disk_open(call, FAULTS_REFUSE) &&
           add_paths(call, volume, call->operands.items + 1, call->operands.count - 1) &&
           (apply_settings(call, volume, side_given(call)) || disk_fail_in_image(call)) &&
           disk_save(call, volume, call->operands.items[0]);
}

static void warn_of_losses(const Volume *from, const Volume *to, int side) {
    size_t locked = 0;
    size_t narrowed = 0;
    for (size_t i = 0; i < from->files.count; i++) {
        const VolumeFile *file = &from->files.items[i];
        if (!file->is_directory && (side == ALL_SIDES || file->side == (unsigned)side)) {
            locked += (file->access & ACCESS_LOCKED) != 0;
            narrowed +=
                dfs_address(file->load) != file->load || dfs_address(file->exec) != file->exec;
        }
    }
    if (locked > 0 && to->format == VOLUME_UEF && volume_is_disc(from)) {
        console_warning("%zu file%s no longer locked, because on a tape a lock allows only *RUN",
                        locked, locked == 1 ? " is" : "s are");
    }
    if (narrowed > 0 && volume_family(to) == FAMILY_DFS) {
        console_warning("DFS keeps 18 bits of an address, which changes those of %zu file%s",
                        narrowed, plural_s(narrowed));
    }
}

static bool copy_image(DiskCall *call, Volume *target) {
    Volume *source = &call->volume;
    int side = call->given[DISK_DRIVE] ? (int)side_given(call) : ALL_SIDES;
    if (!disk_open(call, FAULTS_WARN)) {
        return false;
    }
    if (side >= (int)source->side_count) {
        return FAIL(&call->problem, "'%s' has no drive 2", call->operands.items[0]);
    }
    for (size_t i = 0; i < source->files.count; i++) {
        VolumeFile *file = &source->files.items[i];
        if ((side == ALL_SIDES || file->side == (unsigned)side) && !disk_check_whole(call, file)) {
            return false;
        }
    }
    if (!volume_copy(target, source, side, &call->problem)) {
        return FAIL(&call->problem, "%s: %s", call->operands.items[1], call->problem.text);
    }
    warn_of_losses(source, target, side);
    return true;
}

bool disk_convert(DiskCall *call) {
    const char *to = call->operands.items[1];
    if (path_has_extension(to, "/")) {
        return disk_open(call, FAULTS_WARN) && disk_export(call, NULL, to);
    }
    Volume target = {0};
    bool from_folder = host_status(&NATIVE_HOST, call->operands.items[0]).kind == HOST_FOLDER;
    bool good = create(call, &target, to) &&
                (from_folder ? add_paths(call, &target, call->operands.items, 1)
                             : copy_image(call, &target)) &&
                apply_settings(call, &target, 0) && disk_save(call, &target, to);
    volume_free(&target);
    return good;
}
