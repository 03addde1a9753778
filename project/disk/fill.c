// The actions that put files into an image: new, add and convert.
#include "base/plural.h"
#include "base/unicode.h"
#include "disk/acorn_text.h"
#include "disk/basic.h"
#include "project/disk/job.h"

// --drive counts as DFS does: 0 and 2.
static unsigned side_given(const DiskJob *job) {
    return job->settings.drive.value / 2;
}

static bool apply_settings(DiskJob *job, Volume *volume, unsigned side) {
    side = side < volume->side_count ? side : 0;
    if (job->settings.boot_option.given) {
        volume->sides[side].boot_option = (uint8_t)job->settings.boot_option.value;
    }
    return !job->settings.title ||
           volume_set_title(volume, side, acorn_name_from_host(&volume->arena, job->settings.title),
                            &job->problem);
}

// The format has been checked along with the other arguments.
static bool create(DiskJob *job, Volume *volume, const char *path) {
    VolumeFormat format = VOLUME_SSD;
    (void)volume_format_of_path(path, &format);
    return volume_create(volume, format, job->settings.tracks.value, &job->problem);
}

bool disk_new(DiskJob *job) {
    const char *path = job->operands.items[0];
    if (host_status(job->host, path).kind == HOST_FILE && !job->settings.force) {
        return FAIL(&job->problem, "'%s' exists; --force replaces it", path);
    }
    return ((create(job, &job->volume, path) && apply_settings(job, &job->volume, 0)) ||
            disk_fail_in_image(job)) &&
           disk_save(job, &job->volume, path);
}

static bool tokenise(DiskJob *job, HostEntry *entry, Buffer *program) {
    VolumeFile *file = &entry->inf.file;
    const char *warning = NULL;
    Text source = basic_source_text(&job->inputs.arena, file->contents,
                                    job->settings.unicode ? UNICODE_ALWAYS : UNICODE_IF_MARKED,
                                    "--unicode", &warning);
    if (warning) {
        say_warning(job->host, "%s:%s", entry->path, warning);
    }
    size_t offset = 0;
    if (file->load == 0 && file->exec == 0) {
        file->load = BASIC_LOAD_ADDRESS;
        file->exec = BASIC_EXEC_ADDRESS;
    }
    if (basic_tokenise(source, program, &offset, &job->problem)) {
        return true;
    }
    size_t line = 0;
    source.length = offset + 1;
    for (Text ignored; text_next_line(&source, &ignored);) {
        line++;
    }
    return FAIL(&job->problem, "%s:%zu: %s", entry->path, line, job->problem.text);
}

static bool encode_text(DiskJob *job, const HostEntry *entry, Buffer *text) {
    Arena *arena = &job->inputs.arena;
    const char *warning = NULL;
    if (!acorn_text_convert(arena, unicode_decode(arena, entry->inf.file.contents), text, &warning,
                            &job->problem)) {
        return FAIL(&job->problem, "%s:%s", entry->path, job->problem.text);
    }
    if (warning) {
        say_warning(job->host, "%s:%s", entry->path, warning);
    }
    return true;
}

// The command line has the last word over a sidecar.
static bool apply_file_options(DiskJob *job, HostEntry *entry) {
    VolumeFile *file = &entry->inf.file;
    if (job->settings.basic || job->settings.text) {
        Buffer bytes = {0};
        bool good =
            job->settings.basic ? tokenise(job, entry, &bytes) : encode_text(job, entry, &bytes);
        file->contents =
            (Bytes){arena_copy(&job->inputs.arena, bytes.data, bytes.length), bytes.length};
        buffer_free(&bytes);
        if (!good) {
            return false;
        }
    }
    file->name = job->settings.name ? acorn_name_from_host(&job->inputs.arena, job->settings.name)
                                    : file->name;
    file->load = job->settings.load.given ? job->settings.load.value : file->load;
    file->exec = job->settings.exec.given ? job->settings.exec.value : file->exec;
    if (job->settings.load.given && file->exec == 0 && !job->settings.exec.given) {
        file->exec = file->load;
    }
    if (job->settings.drive.given) {
        file->name = volume_take_drive(file->name, &file->side);
        file->side = side_given(job);
    }
    file->access |= job->settings.lock ? ACCESS_LOCKED : 0;
    return true;
}

static bool add_entry(DiskJob *job, Volume *volume, HostEntry *entry) {
    const VolumeFile *file = &entry->inf.file;
    if (!file->is_directory && !apply_file_options(job, entry)) {
        return false;
    }
    if (volume->format == VOLUME_UEF && file->access & ACCESS_LOCKED && !file->is_directory &&
        entry->inf.order == 0 && !job->settings.lock) {
        say_warning(job->host, "%s is locked, and on a tape that allows only *RUN", entry->path);
    }
    VolumeFile *old = volume_namesake(volume, file);
    bool replaces = old && !old->is_directory && !file->is_directory;
    if (replaces && volume->format == VOLUME_UEF) {
        replaces = old->start > 0 && !old->altered; // the files being added may repeat a name
        if (replaces && !job->settings.force) {
            say_warning(job->host, "the tape now has another '%s'; --force replaces one instead",
                        old->name);
        }
    }
    bool added = replaces && job->settings.force ? volume_replace(volume, old, file, &job->problem)
                                                 : volume_add(volume, file, &job->problem);
    bool could_force =
        replaces && volume == &job->volume && volume_is_disc(volume) && !job->settings.force;
    return added || FAIL(&job->problem, "cannot add '%s': %s%s", entry->path, job->problem.text,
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

static bool add_paths(DiskJob *job, Volume *volume, const char *const *paths, size_t count) {
    Import import = {.inputs = &job->inputs};
    bool good = true;
    for (size_t i = 0; good && i < count; i++) {
        good = import_add(&import, paths[i], &job->problem);
    }
    if (good && job->settings.name && import.entries.count != 1) {
        good =
            FAIL(&job->problem, "--name needs one file, and there are %zu", import.entries.count);
    }
    if (job->settings.drive.given && side_given(job) == 1) {
        import.sides[1] = import.sides[0];
        import.sides[0].title = NULL;
    }
    if (good) {
        import_restore_order(&import);
        restore_settings(volume, &import);
    }
    for (size_t i = 0; good && i < import.entries.count; i++) {
        good = add_entry(job, volume, &import.entries.items[i]);
    }
    import_free(&import);
    return good;
}

bool disk_add(DiskJob *job) {
    Volume *volume = &job->volume;
    return disk_open(job, FAULTS_REFUSE) &&
           add_paths(job, volume, job->operands.items + 1, job->operands.count - 1) &&
           (apply_settings(job, volume, side_given(job)) || disk_fail_in_image(job)) &&
           disk_save(job, volume, job->operands.items[0]);
}

static void warn_of_losses(const DiskJob *job, const Volume *from, const Volume *to, int side) {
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
        say_warning(job->host,
                    "%zu file%s no longer locked, because on a tape a lock allows only *RUN",
                    locked, locked == 1 ? " is" : "s are");
    }
    if (narrowed > 0 && volume_family(to) == FAMILY_DFS) {
        say_warning(job->host, "DFS keeps 18 bits of an address, which changes those of %zu file%s",
                    narrowed, plural_s(narrowed));
    }
}

static bool copy_image(DiskJob *job, Volume *target) {
    Volume *source = &job->volume;
    int side = job->settings.drive.given ? (int)side_given(job) : ALL_SIDES;
    if (!disk_open(job, FAULTS_WARN)) {
        return false;
    }
    if (side >= (int)source->side_count) {
        return FAIL(&job->problem, "'%s' has no drive 2", job->operands.items[0]);
    }
    for (size_t i = 0; i < source->files.count; i++) {
        VolumeFile *file = &source->files.items[i];
        if ((side == ALL_SIDES || file->side == (unsigned)side) && !disk_check_whole(job, file)) {
            return false;
        }
    }
    if (!volume_copy(target, source, side, &job->problem)) {
        return FAIL(&job->problem, "%s: %s", job->operands.items[1], job->problem.text);
    }
    warn_of_losses(job, source, target, side);
    return true;
}

bool disk_convert(DiskJob *job) {
    const char *to = job->operands.items[1];
    if (path_has_extension(to, "/")) {
        return disk_open(job, FAULTS_WARN) && disk_export(job, NULL, to);
    }
    Volume target = {0};
    bool from_folder = host_status(job->host, job->operands.items[0]).kind == HOST_FOLDER;
    bool good = create(job, &target, to) &&
                (from_folder ? add_paths(job, &target, job->operands.items, 1)
                             : copy_image(job, &target)) &&
                apply_settings(job, &target, 0) && disk_save(job, &target, to);
    volume_free(&target);
    return good;
}
