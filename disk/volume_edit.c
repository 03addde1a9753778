// Changes to the list of files. What differs between filing systems is in their Filing.
#include "base/unicode.h"
#include "disk/sectors.h"

// The file as this volume would list it, before it has a place.
static bool adapt(Volume *volume, const VolumeFile *given, VolumeFile *file, Problem *problem) {
    *file = (VolumeFile){
        .name = arena_string(&volume->arena, text_of(given->name)),
        .side = given->side,
        .family = given->family,
        .contents = given->contents,
        .load = given->load,
        .exec = given->exec,
        .access = given->access,
        .is_directory = given->is_directory,
        .title = given->title ? arena_string(&volume->arena, text_of(given->title)) : NULL,
    };
    if (file->family != FAMILY_TAPE) {
        file->name = volume_take_drive(file->name, &file->side);
    }
    if (!volume_filing(volume)->adapt(volume, file, problem)) {
        return false;
    }
    file->family = volume_family(volume);
    return strlen(file->name) <= VOLUME_LONGEST_PATH ||
           FAIL(problem, "the name '%.40s...' is longer than %d characters", file->name,
                VOLUME_LONGEST_PATH);
}

VolumeFile *volume_namesake(Volume *volume, const VolumeFile *file) {
    VolumeFile adapted;
    Problem ignored;
    return adapt(volume, file, &adapted, &ignored) ? volume_find(volume, adapted.side, adapted.name)
                                                   : NULL;
}

// A tape may hold a name many times.
static bool admit(Volume *volume, const VolumeFile *file, Problem *problem) {
    const Filing *filing = volume_filing(volume);
    const VolumeFile *namesake = volume_find(volume, file->side, file->name);
    if (namesake && filing->family != FAMILY_TAPE) {
        return FAIL(problem, "there is already a %s called '%s'%s",
                    namesake->is_directory ? "directory" : "file",
                    volume_label(&volume->arena, namesake),
                    strcmp(namesake->name, file->name) != 0 ? ", and letter case is ignored" : "");
    }
    if (filing->admit && !filing->admit(volume, file, problem)) {
        return false;
    }
    return volume->files.count < VOLUME_MOST_FILES ||
           FAIL(problem, "'%s' does not fit: the limit is %d files", file->name, VOLUME_MOST_FILES);
}

static void insert(Volume *volume, size_t index, VolumeFile file) {
    ARRAY_PUSH(volume->files, file);
    VolumeFile *place = &volume->files.items[index];
    memmove(place + 1, place, (volume->files.count - 1 - index) * sizeof file);
    *place = file;
}

// DFS needs its catalogue in the order of the sectors.
static size_t index_for(const Volume *volume, const VolumeFile *file) {
    if (volume_family(volume) != FAMILY_DFS || file->length == 0) {
        return volume->files.count;
    }
    size_t index = volume->files.count;
    for (size_t i = volume->files.count; i-- > 0;) {
        const VolumeFile *other = &volume->files.items[i];
        if (other->side == file->side && other->start <= file->start) {
            break;
        }
        index = other->side == file->side ? i : index;
    }
    return index;
}

// DFS takes the sectors after an entry for free, so an empty file must not lie inside another.
static void push_empty_files(Volume *volume, size_t index) {
    const VolumeFile *file = &volume->files.items[index];
    uint32_t end = file->start + sectors_for(file->length);
    for (size_t i = index + 1; i < volume->files.count; i++) {
        VolumeFile *other = &volume->files.items[i];
        if (other->side == file->side && other->length == 0 && other->start < end) {
            other->start = end;
        }
    }
}

static void keep_contents(Volume *volume, VolumeFile *file) {
    size_t length = file->is_directory ? ADFS_DIRECTORY_BYTES : file->contents.length;
    file->contents.data = file->is_directory
                              ? arena_zeroed(&volume->arena, length)
                              : arena_copy(&volume->arena, file->contents.data, length);
    file->contents.length = length;
    file->length = (uint32_t)length;
}

bool volume_add(Volume *volume, const VolumeFile *file, Problem *problem) {
    if (file->is_directory && volume_family(volume) != FAMILY_ADFS) {
        return true; // elsewhere a directory is only a part of its files' names
    }
    VolumeFile added;
    if (!adapt(volume, file, &added, problem)) {
        return false;
    }
    const VolumeFile *namesake = volume_find(volume, added.side, added.name);
    if (namesake && namesake->is_directory && added.is_directory) {
        return true;
    }
    if (!admit(volume, &added, problem)) {
        return false;
    }
    keep_contents(volume, &added);
    added.place = file->place;
    if (volume_is_disc(volume) && !sectors_place(volume, &added, problem)) {
        return false;
    }
    size_t index = index_for(volume, &added);
    insert(volume, index, added);
    push_empty_files(volume, index);
    return true;
}

static void take_out(Volume *volume, const VolumeFile *file, bool with_contents) {
    VolumeFile gone = *file;
    size_t kept = 0;
    for (size_t i = 0; i < volume->files.count; i++) {
        const VolumeFile *each = &volume->files.items[i];
        if (each != file && !(with_contents && volume_file_is_within(each, &gone))) {
            volume->files.items[kept++] = *each;
        }
    }
    volume->files.count = kept;
}

void volume_remove(Volume *volume, VolumeFile *file) {
    take_out(volume, file, true);
}

bool volume_replace(Volume *volume, VolumeFile *old, const VolumeFile *file, Problem *problem) {
    size_t index = (size_t)(old - volume->files.items);
    uint32_t start = old->start;
    volume_remove(volume, old);
    if (!volume_add(volume, file, problem)) {
        return false;
    }
    if (volume->format == VOLUME_UEF) {
        VolumeFile added = volume->files.items[--volume->files.count];
        added.start = start;
        added.altered = true;
        insert(volume, index, added);
    }
    return true;
}

// Each goes to the end of the list, and so stays behind the directory that holds it.
static bool move_contents(Volume *volume, const VolumeFile *from, const char *to,
                          Problem *problem) {
    for (size_t i = 0, left = volume->files.count; left > 0; left--) {
        VolumeFile file = volume->files.items[i];
        if (!volume_file_is_within(&file, from)) {
            i++;
            continue;
        }
        file.name = arena_format(&volume->arena, "%s%s", to, file.name + strlen(from->name));
        if (strlen(file.name) > VOLUME_LONGEST_PATH) {
            return FAIL(problem, "a path would be longer than %d characters", VOLUME_LONGEST_PATH);
        }
        take_out(volume, &volume->files.items[i], false);
        ARRAY_PUSH(volume->files, file);
    }
    return true;
}

bool volume_rename(Volume *volume, VolumeFile *file, const char *name, Problem *problem) {
    size_t index = (size_t)(file - volume->files.items);
    VolumeFile old = *file;
    VolumeFile named;
    if (!adapt(volume, &(VolumeFile){.name = name, .side = old.side}, &named, problem)) {
        return false;
    }
    if (volume_file_is_within(&named, &old)) {
        return FAIL(problem, "'%s' cannot be moved into itself", old.name);
    }
    VolumeFile renamed = old;
    renamed.name = named.name;
    renamed.side = named.side;
    renamed.record = NULL;
    renamed.altered = true;
    take_out(volume, file, false);
    if (renamed.side != old.side) {
        return volume_add(volume, &renamed, problem);
    }
    // Its sectors must not go to a directory that is made on the way to its new name.
    Extents *reserved = &volume->sides[old.side].reserved;
    ARRAY_PUSH(*reserved, (Extent){old.start, sectors_for(old.length)});
    bool admitted = admit(volume, &renamed, problem);
    reserved->count--;
    if (admitted) {
        insert(volume, volume_family(volume) == FAMILY_ADFS ? volume->files.count : index, renamed);
    }
    return admitted && move_contents(volume, &old, renamed.name, problem);
}

void volume_lock(VolumeFile *file, bool locked) {
    if (locked != ((file->access & ACCESS_LOCKED) != 0)) {
        file->access ^= ACCESS_LOCKED;
        file->altered = true;
    }
}

bool volume_set_title(Volume *volume, unsigned side, const char *title, Problem *problem) {
    size_t longest = volume_filing(volume)->longest_title;
    if (strlen(title) > longest) {
        bool is_plain = unicode_length(text_of(title)) == strlen(title);
        return FAIL(problem, "the title '%s' has %zu %s, and this format allows %zu", title,
                    strlen(title), is_plain ? "characters" : "bytes as UTF-8", longest);
    }
    volume->sides[side].title = arena_string(&volume->arena, text_of(title));
    return true;
}

void volume_take_settings(Volume *volume, unsigned number, const VolumeSide *from) {
    VolumeSide *side = &volume->sides[number];
    Text title = text_of(from->title);
    size_t longest = volume_filing(volume)->longest_title;
    title.length = title.length < longest ? title.length : longest;
    side->title = arena_string(&volume->arena, title);
    side->boot_option = from->boot_option;
    side->cycle = from->cycle;
}

bool volume_compact(Volume *volume, Problem *problem) {
    if (!volume_is_disc(volume)) {
        return FAIL(problem, "a tape has no gaps to close");
    }
    sectors_compact(volume);
    return true;
}

bool volume_copy(Volume *volume, const Volume *from, int side, Problem *problem) {
    for (unsigned i = 0; i < volume->side_count && i < from->side_count; i++) {
        if (side == ALL_SIDES || i == 0) {
            volume_take_settings(volume, i, &from->sides[side == ALL_SIDES ? i : (unsigned)side]);
        }
    }
    for (size_t i = 0; i < from->files.count; i++) {
        VolumeFile file = from->files.items[i];
        if (side != ALL_SIDES && file.side != (unsigned)side) {
            continue;
        }
        file.side = side == ALL_SIDES ? file.side : 0;
        if (volume->format == VOLUME_UEF && volume_is_disc(from)) {
            volume_lock(&file, false);
        }
        if (!volume_add(volume, &file, problem)) {
            return false;
        }
    }
    return true;
}
