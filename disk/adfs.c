// Acorn ADFS with the old map, as on the BBC Micro, Master and Electron. Sectors 0 and 1 list the
// free space, and the root directory follows. Writing rebuilds the map and every directory.
#include "base/limits.h"
#include "disk/sectors.h"

enum {
    MAP_BYTES = 2 * SECTOR_BYTES,
    MAP_RUNS = 82,
    AT_RUN_LENGTHS = 0x100,
    AT_TOTAL_SECTORS = 0xFC,
    AT_CHECKSUM = 0xFF, // of each map sector
    AT_BOOT_OPTION = 0x1FD,
    AT_MAP_END = 0x1FE,

    ROOT_SECTOR = 2,
    FIRST_DATA_SECTOR = ROOT_SECTOR + ADFS_DIRECTORY_BYTES / SECTOR_BYTES,
    DIRECTORY_FILES = 47,
    AT_ENTRIES = 5,
    AT_OWN_NAME = 0x4CC,
    AT_PARENT = 0x4D6,
    AT_TITLE = 0x4D9,
    AT_TAIL = 0x4FA, // repeats the sequence number and signature that start the directory
    TITLE_LENGTH = 19,

    ENTRY_BYTES = 26,
    NAME_LENGTH = 10,
    AT_LOAD = 10,
    AT_EXEC = 14,
    AT_LENGTH = 18,
    AT_START = 22,
    DIRECTORY_CHARACTER = 3, // its top bit marks a directory
};

static const uint8_t SIGNATURE[4] = {'H', 'u', 'g', 'o'};

// The access bit that the top bit of each character of a name stands for.
static const uint8_t ACCESS_OF_CHARACTER[NAME_LENGTH] = {
    ACCESS_READ, ACCESS_WRITE, ACCESS_LOCKED, 0, ACCESS_EXECUTE, 0x10, 0x20, 0x40, 0x80, 0};

static uint8_t checksum(const uint8_t *sector) {
    unsigned sum = 0xFF;
    for (int i = AT_CHECKSUM - 1; i >= 0; i--) {
        sum = (sum & 0xFF) + (sum >> 8) + sector[i];
    }
    return (uint8_t)sum;
}

static bool sums_right(const uint8_t *sector) {
    return checksum(sector) == sector[AT_CHECKSUM];
}

// The signature alone could be the start of the first file on a DFS disc.
bool adfs_recognise(Bytes image) {
    return image.length > MAP_BYTES + sizeof SIGNATURE &&
           memcmp(image.data + MAP_BYTES + 1, SIGNATURE, sizeof SIGNATURE) == 0 &&
           ((sums_right(image.data) && sums_right(image.data + SECTOR_BYTES)) ||
            !dfs_recognise(image));
}

uint32_t adfs_claimed_sectors(Bytes image) {
    return little_endian(image.data + AT_TOTAL_SECTORS, 3);
}

bool adfs_same_name(Text a, Text b) {
    size_t same = 0;
    while (a.length == b.length && same < a.length &&
           adfs_fold(a.chars[same]) == adfs_fold(b.chars[same])) {
        same++;
    }
    return same == a.length && same == b.length;
}

// ---- Reading

// Text ends at a control code, or fills its field.
static char *read_text(Volume *volume, const uint8_t *field, size_t capacity) {
    char *text = arena_zeroed(&volume->arena, capacity + 1);
    for (size_t i = 0; i < capacity && (field[i] & 0x7F) >= ' '; i++) {
        text[i] = (char)(field[i] & 0x7F);
    }
    return text;
}

static VolumeFile read_entry(Volume *volume, const char *parent, const uint8_t *entry) {
    char *leaf = read_text(volume, entry, NAME_LENGTH);
    for (char *dot = strchr(leaf, '.'); dot; dot = strchr(dot, '.')) {
        *dot = '/'; // ADFS cannot reach such a name either
    }
    VolumeFile file = {
        .name = arena_format(&volume->arena, "%s.%s", parent, leaf[0] ? leaf : " "),
        .family = FAMILY_ADFS,
        .load = little_endian(entry + AT_LOAD, 4),
        .exec = little_endian(entry + AT_EXEC, 4),
        .length = little_endian(entry + AT_LENGTH, 4),
        .start = little_endian(entry + AT_START, 3),
        .is_directory = entry[DIRECTORY_CHARACTER] & 0x80,
        .record = arena_copy(&volume->arena, entry, ENTRY_BYTES),
    };
    for (size_t i = 0; i < NAME_LENGTH; i++) {
        file.access |= entry[i] & 0x80 ? ACCESS_OF_CHARACTER[i] : 0;
    }
    file.length = file.is_directory ? ADFS_DIRECTORY_BYTES : file.length;
    sectors_load_file(volume, &file);
    return file;
}

static bool is_whole_directory(const uint8_t *directory) {
    return memcmp(directory + 1, SIGNATURE, sizeof SIGNATURE) == 0 &&
           memcmp(directory, directory + AT_TAIL, 1 + sizeof SIGNATURE) == 0;
}

static bool is_listed_directory(const Volume *volume, uint32_t start) {
    for (size_t i = 0; i < volume->files.count; i++) {
        if (volume->files.items[i].is_directory && volume->files.items[i].start == start) {
            return true;
        }
    }
    return start == ROOT_SECTOR;
}

static void check_directory(Volume *volume, VolumeFile *file) {
    if (file->damage) {
        return;
    }
    if (!is_whole_directory(file->contents.data)) {
        volume_damage(volume, file, "sector &%03X does not hold a whole directory", file->start);
    } else if (is_listed_directory(volume, file->start)) {
        volume_damage(volume, file, "it leads back to another directory");
    } else if (strlen(file->name) > VOLUME_LONGEST_PATH) {
        volume_damage(volume, file, "its path is longer than %d characters", VOLUME_LONGEST_PATH);
    } else {
        file->title = read_text(volume, file->contents.data + AT_TITLE, TITLE_LENGTH);
    }
}

// The limit on a path bounds the depth.
static bool read_directory(Volume *volume, const char *name, const uint8_t *directory,
                           Problem *problem) {
    const uint8_t *entry = directory + AT_ENTRIES;
    for (size_t i = 0; i < DIRECTORY_FILES && entry[0] != 0; i++, entry += ENTRY_BYTES) {
        if (volume->files.count == VOLUME_MOST_FILES) {
            return FAIL(problem, "it holds more than %d files", VOLUME_MOST_FILES);
        }
        VolumeFile file = read_entry(volume, name, entry);
        if (file.is_directory) {
            check_directory(volume, &file);
        }
        ARRAY_PUSH(volume->files, file);
        if (file.is_directory && !file.damage &&
            !read_directory(volume, file.name, file.contents.data, problem)) {
            return false;
        }
    }
    return true;
}

static void check_free_run(Volume *volume, Extent run) {
    for (size_t i = 0; i < volume->files.count; i++) {
        const VolumeFile *file = &volume->files.items[i];
        if (file->length > 0 && file->start < run.start + run.count &&
            run.start < file->start + sectors_for(file->length)) {
            volume_fault(volume, "'%s' overlaps the free space that starts at sector &%03X",
                         file->name, run.start);
        }
    }
}

// Sectors that are neither free nor in a file may be hidden data or bad, and stay reserved.
static void read_map(Volume *volume, const uint8_t *map) {
    VolumeSide *side = &volume->sides[0];
    for (size_t sector = 0; sector < 2; sector++) {
        if (!sums_right(map + sector * SECTOR_BYTES)) {
            volume_fault(volume, "sector %zu of the free space map has a bad checksum", sector);
        }
    }
    for (size_t at = 0; at + 3 <= map[AT_MAP_END] && at < 3 * MAP_RUNS; at += 3) {
        Extent run = {little_endian(map + at, 3), little_endian(map + AT_RUN_LENGTHS + at, 3)};
        check_free_run(volume, run);
        ARRAY_PUSH(side->reserved, run);
    }
    Extents unowned = sectors_free_runs(volume, 0);
    ARRAY_PUSH(unowned, side->reserved.items[0]);
    ARRAY_FREE(side->reserved);
    side->reserved = unowned;
}

bool adfs_read(Volume *volume, bool interleaved, Problem *problem) {
    uint8_t map[MAP_BYTES + ADFS_DIRECTORY_BYTES];
    const uint8_t *root = map + MAP_BYTES;
    size_t present = sectors_read(volume, 0, 0, sizeof map, map);
    if (present < sizeof map) {
        return FAIL(problem, "it is an ADFS image that ends inside its root directory");
    }
    VolumeSide *side = &volume->sides[0];
    side->sectors = adfs_claimed_sectors(buffer_bytes(&volume->image));
    if (side->sectors > LIMIT_FILE_BYTES / SECTOR_BYTES) {
        return FAIL(problem, "it claims to be an ADFS disc of more than %d MB",
                    LIMIT_FILE_BYTES >> 20);
    }
    volume->interleaved = interleaved;
    volume->format =
        interleaved || side->sectors == 2 * ADFS_SURFACE_SECTORS ? VOLUME_ADL : VOLUME_ADF;
    side->boot_option = map[AT_BOOT_OPTION] & 3;
    side->cycle = root[0];
    side->title = read_text(volume, root + AT_TITLE, TITLE_LENGTH);
    side->title = strcmp(side->title, "$") == 0 ? "" : side->title;
    ARRAY_PUSH(side->reserved, (Extent){0, FIRST_DATA_SECTOR});
    if (!is_whole_directory(root)) {
        volume_fault(volume, "the two ends of the root directory do not match");
    }
    if (!read_directory(volume, "$", root, problem)) {
        return false;
    }
    sectors_check_files(volume);
    read_map(volume, map);
    return true;
}

// ---- Adding files

static bool create(Volume *volume, unsigned tracks, Problem *problem) {
    VolumeSide *side = &volume->sides[0];
    volume->interleaved = volume->format == VOLUME_ADL;
    if (volume->interleaved && tracks != 80) {
        return FAIL(problem, "an .adl disc always has 80 tracks; a 40-track ADFS disc is an .adf");
    }
    side->sectors = tracks * ADFS_TRACK_SECTORS * (volume->interleaved ? 2 : 1);
    ARRAY_PUSH(side->reserved, (Extent){0, FIRST_DATA_SECTOR});
    buffer_fill(&volume->image, 0, (size_t)side->sectors * SECTOR_BYTES);
    put_little_endian(volume->image.data + AT_TOTAL_SECTORS, side->sectors, 3);
    return true;
}

static bool check_part(const char *path, Text part, bool exact, Problem *problem) {
    if (part.length == 0) {
        return FAIL(problem, "'%s' is not an ADFS name: a part of it is empty", path);
    }
    if (part.length > NAME_LENGTH) {
        return FAIL(problem, "the name '%.*s' has %zu characters, and ADFS allows %d",
                    TEXT_ARGS(part), part.length, NAME_LENGTH);
    }
    for (size_t i = 0; i < part.length; i++) {
        unsigned char c = (unsigned char)part.chars[i];
        if (c < ' ' || c > 0x7F) {
            return FAIL(problem, "'%s' is not an ADFS name: it must be printable ASCII", path);
        }
        if (!exact && strchr(ADFS_RESERVED_CHARACTERS, c)) {
            return FAIL(problem, "'%s' is not an ADFS name: it cannot hold '%c'", path, c);
        }
    }
    return true;
}

static bool adapt(Volume *volume, VolumeFile *file, Problem *problem) {
    const char *path = volume_short_name(file->name);
    bool exact = file->family == FAMILY_ADFS;
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, ".");
        if (!check_part(file->name, (Text){part, length}, exact, problem)) {
            return false;
        }
        part += length;
        if (*part == '\0') {
            break;
        }
    }
    file->name = arena_format(&volume->arena, "$.%s", path);
    file->side = 0;
    if (!exact && !(file->access & (ACCESS_READ | ACCESS_WRITE | ACCESS_EXECUTE))) {
        file->access |= ACCESS_READ | (file->is_directory ? ACCESS_LOCKED : ACCESS_WRITE);
    }
    return true;
}

static const char *leaf_of(const VolumeFile *file) {
    return strrchr(file->name, '.') + 1;
}

static Text parent_of(const VolumeFile *file) {
    return (Text){file->name, (size_t)(leaf_of(file) - 1 - file->name)};
}

// Makes any directories that are missing on the way to the file.
static bool admit(Volume *volume, const VolumeFile *file, Problem *problem) {
    VolumeFile wanted = {.name = arena_string(&volume->arena, parent_of(file)),
                         .is_directory = true};
    const VolumeFile *parent = volume_find(volume, 0, wanted.name);
    if (parent && (!parent->is_directory || parent->damage)) {
        return FAIL(problem, "'%s' cannot be added, because '%s' is %s", file->name, parent->name,
                    parent->is_directory ? "damaged" : "a file and not a directory");
    }
    if (!parent && strcmp(wanted.name, "$") != 0) {
        return volume_add(volume, &wanted, problem);
    }
    size_t siblings = 0;
    for (size_t i = 0; i < volume->files.count; i++) {
        siblings += adfs_same_name(parent_of(&volume->files.items[i]), parent_of(file));
    }
    return siblings < DIRECTORY_FILES ||
           FAIL(problem,
                "'%s' does not fit: an ADFS directory is full at %d entries; a name such as "
                "'More.%s' puts it in another",
                file->name, DIRECTORY_FILES, leaf_of(file));
}

// ---- Writing

static void write_text(uint8_t *field, const char *text, size_t capacity) {
    size_t length = strlen(text);
    memset(field, '\r', capacity);
    memcpy(field, text, length < capacity ? length : capacity);
}

static void write_entry(uint8_t *entry, const VolumeFile *file) {
    if (file->record) {
        memcpy(entry, file->record, ENTRY_BYTES);
    } else {
        write_text(entry, leaf_of(file), NAME_LENGTH);
    }
    for (size_t i = 0; i < NAME_LENGTH; i++) {
        bool set = i == DIRECTORY_CHARACTER ? file->is_directory
                                            : (file->access & ACCESS_OF_CHARACTER[i]) != 0;
        entry[i] = (uint8_t)((entry[i] & 0x7F) | (set ? 0x80 : 0));
    }
    put_little_endian(entry + AT_LOAD, file->load, 4);
    put_little_endian(entry + AT_EXEC, file->exec, 4);
    put_little_endian(entry + AT_LENGTH, file->length, 4);
    put_little_endian(entry + AT_START, file->start, 3);
}

// ADFS stops searching a directory at the first name that sorts after the one it wants.
static int compare_entries(const void *left, const void *right) {
    for (size_t i = 0; i < NAME_LENGTH; i++) {
        int a = adfs_fold(((const uint8_t *)left)[i] & 0x7F);
        int b = adfs_fold(((const uint8_t *)right)[i] & 0x7F);
        if (a != b || a < ' ') {
            return a - b;
        }
    }
    return 0;
}

// Writes the directory and all those below it.
static bool write_directory(Volume *volume, const VolumeFile *self, uint32_t parent,
                            uint8_t sequence, Problem *problem) {
    uint8_t directory[ADFS_DIRECTORY_BYTES] = {sequence};
    size_t count = 0;
    for (size_t i = 0; i < volume->files.count; i++) {
        const VolumeFile *file = &volume->files.items[i];
        if (!adfs_same_name(parent_of(file), text_of(self->name))) {
            continue;
        }
        if (count == DIRECTORY_FILES || volume_find(volume, 0, file->name) != file) {
            return FAIL(problem, "more than one file is called '%s'", file->name);
        }
        write_entry(directory + AT_ENTRIES + count++ * ENTRY_BYTES, file);
        if (file->is_directory && !file->damage &&
            !write_directory(volume, file, self->start, file->contents.data[0], problem)) {
            return false;
        }
    }
    qsort(directory + AT_ENTRIES, count, ENTRY_BYTES, compare_entries);
    const char *name = self->start == ROOT_SECTOR ? self->name : leaf_of(self);
    write_text(directory + AT_OWN_NAME, name, NAME_LENGTH);
    put_little_endian(directory + AT_PARENT, parent, 3);
    write_text(directory + AT_TITLE, self->title ? self->title : name, TITLE_LENGTH);
    memcpy(directory + 1, SIGNATURE, sizeof SIGNATURE);
    memcpy(directory + AT_TAIL, directory, 1 + sizeof SIGNATURE);
    sectors_write(volume, 0, self->start, (Bytes){directory, sizeof directory});
    return true;
}

static bool write_map(Volume *volume, Problem *problem) {
    uint8_t *map = volume->image.data;
    Extents runs = sectors_free_runs(volume, 0);
    size_t count = runs.count;
    memset(map, 0, 3 * MAP_RUNS);
    memset(map + AT_RUN_LENGTHS, 0, 3 * MAP_RUNS);
    for (size_t i = 0; i < count && i < MAP_RUNS; i++) {
        put_little_endian(map + 3 * i, runs.items[i].start, 3);
        put_little_endian(map + AT_RUN_LENGTHS + 3 * i, runs.items[i].count, 3);
    }
    ARRAY_FREE(runs);
    map[AT_MAP_END] = (uint8_t)(3 * count);
    map[AT_BOOT_OPTION] = volume->sides[0].boot_option;
    map[AT_CHECKSUM] = checksum(map);
    map[SECTOR_BYTES + AT_CHECKSUM] = checksum(map + SECTOR_BYTES);
    return count <= MAP_RUNS ||
           FAIL(problem,
                "the free space would be in %zu pieces, and ADFS can list %d; remove fewer "
                "files at a time, with 'adder disk compact' in between",
                count, MAP_RUNS);
}

static bool write_image(Volume *volume, Buffer *image, Problem *problem) {
    const VolumeSide *side = &volume->sides[0];
    VolumeFile root = {
        .name = "$", .start = ROOT_SECTOR, .title = side->title[0] ? side->title : NULL};
    if (!write_directory(volume, &root, ROOT_SECTOR, side->cycle, problem) ||
        !write_map(volume, problem)) {
        return false;
    }
    buffer_append(image, volume->image.data, volume->image.length);
    return true;
}

const Filing ADFS_FILING = {FAMILY_ADFS, TITLE_LENGTH, create, adapt, admit, write_image};
