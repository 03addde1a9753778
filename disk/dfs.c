// Acorn DFS. A catalogue is two sectors: names in the first, numbers in the second, each with an
// eight-byte header and then eight bytes a file, highest on the disc first.
#include "disk/padding.h"
#include "disk/sectors.h"

enum {
    CATALOGUE_BYTES = 2 * SECTOR_BYTES,
    ENTRY_BYTES = 8,
    CATALOGUE_FILES = 31,
    NAME_LENGTH = 7,
    TITLE_LENGTH = 12,
    LOCK_BIT = 0x80,
    WATFORD_MARK = 0xAA,
    ELEVENTH_COUNT_BIT = 0x04,
    MOST_SECTORS = 1023,

    // Places in the header. The title is split between the two sectors.
    AT_TITLE_END = 0x100,
    AT_CYCLE = 0x104,
    AT_ENTRY_BYTES = 0x105,
    AT_OPTIONS = 0x106, // the boot option, and the top of the sector count
    AT_SECTORS = 0x107,

    // Places in an entry.
    AT_DIRECTORY = 7,
    AT_LOAD = 0x100,
    AT_EXEC = 0x102,
    AT_LENGTH = 0x104,
    AT_TOP_BITS = 0x106, // two each, from the bottom: start, load, length, exec
    AT_START = 0x107,
};

uint32_t dfs_address(uint32_t address) {
    address &= 0x3FFFF;
    return address >> 16 == 3 ? address | 0xFFFF0000U : address;
}

static uint32_t sector_count(const uint8_t *catalogue) {
    return (catalogue[AT_OPTIONS] & 3U) << 8 | catalogue[AT_SECTORS];
}

static size_t entry_count(const uint8_t *catalogue) {
    return catalogue[AT_ENTRY_BYTES] / ENTRY_BYTES;
}

static VolumeFile decode_numbers(const uint8_t *entry) {
    uint32_t top = entry[AT_TOP_BITS];
    return (VolumeFile){
        .family = FAMILY_DFS,
        .start = (top & 3) << 8 | entry[AT_START],
        .load = dfs_address((top >> 2 & 3) << 16 | little_endian(entry + AT_LOAD, 2)),
        .length = (top >> 4 & 3) << 16 | little_endian(entry + AT_LENGTH, 2),
        .exec = dfs_address((top >> 6) << 16 | little_endian(entry + AT_EXEC, 2)),
        .access = entry[AT_DIRECTORY] & LOCK_BIT ? ACCESS_LOCKED : 0,
    };
}

// DFS has no signature, so either the header must be usual or every entry must make sense.
static bool is_catalogue(const uint8_t *catalogue) {
    if (catalogue[AT_ENTRY_BYTES] % ENTRY_BYTES != 0 || catalogue[AT_OPTIONS] & 0xC0) {
        return false;
    }
    size_t count = entry_count(catalogue);
    size_t sensible = 0;
    for (size_t i = 1; i <= count; i++) {
        VolumeFile file = decode_numbers(catalogue + i * ENTRY_BYTES);
        sensible += file.start >= 2 && file.start + sectors_for(file.length) <= MOST_SECTORS;
    }
    uint32_t sectors = sector_count(catalogue);
    bool usual = sectors > 0 && sectors % DFS_TRACK_SECTORS == 0 && !(catalogue[AT_OPTIONS] & 0x0C);
    return usual ? 2 * sensible >= count || sectors % (DFS_SURFACE_SECTORS / 2) == 0
                 : count > 0 && sensible == count;
}

bool dfs_recognise(Bytes image) {
    return image.length >= CATALOGUE_BYTES && is_catalogue(image.data);
}

static Text without_padding(const char *chars, size_t length) {
    const char *end = memchr(chars, '\0', length);
    Text text = {chars, end ? (size_t)(end - chars) : length};
    while (text.length > 0 && chars[text.length - 1] == ' ') {
        text.length--;
    }
    return text;
}

// A blank name keeps one space, because "D." alone would be read as a name in directory $.
static const char *full_name(Volume *volume, int directory, const char *name, size_t length) {
    Text text = without_padding(name, length);
    text = text.length > 0 ? text : text_of(" ");
    return arena_format(&volume->arena, "%c.%.*s", directory ? directory : ' ', TEXT_ARGS(text));
}

static const char *read_title(Volume *volume, const uint8_t *catalogue) {
    char title[TITLE_LENGTH];
    memcpy(title, catalogue, ENTRY_BYTES);
    memcpy(title + ENTRY_BYTES, catalogue + AT_TITLE_END, TITLE_LENGTH - ENTRY_BYTES);
    return arena_string(&volume->arena, without_padding(title, TITLE_LENGTH));
}

static void read_entries(Volume *volume, unsigned side, const uint8_t *catalogue) {
    for (size_t i = entry_count(catalogue); i > 0; i--) {
        const uint8_t *entry = catalogue + i * ENTRY_BYTES;
        VolumeFile file = decode_numbers(entry);
        file.side = side;
        file.record = arena_copy(&volume->arena, entry, ENTRY_BYTES);
        file.name =
            full_name(volume, entry[AT_DIRECTORY] & ~LOCK_BIT, (const char *)entry, NAME_LENGTH);
        sectors_load_file(volume, &file);
        ARRAY_PUSH(volume->files, file);
    }
}

// An ordinary file in sector 2 might happen to start with Watford's mark.
static bool is_watford(const uint8_t *first, const uint8_t *second) {
    for (size_t i = 1; i <= entry_count(first); i++) {
        if (decode_numbers(first + i * ENTRY_BYTES).start == 2) {
            return false;
        }
    }
    return second[0] == WATFORD_MARK && bytes_are_alike((Bytes){second, ENTRY_BYTES}) &&
           second[AT_ENTRY_BYTES] % ENTRY_BYTES == 0 &&
           (sector_count(second) == sector_count(first) || sector_count(second) == 0);
}

// DFS reads a disc whose count is 0, and some were sold so.
static uint32_t usable_sectors(const Volume *volume, const uint8_t *catalogue) {
    uint32_t count = sector_count(catalogue);
    bool meets_next_side = volume->side_count > 1 && !volume->interleaved;
    return count == 0 || (meets_next_side && count > DFS_SURFACE_SECTORS) ? DFS_SURFACE_SECTORS
                                                                          : count;
}

// Double-density systems give discs of over 1,023 sectors more bits, in places of their own.
static void check_extensions(Volume *volume, unsigned number, const uint8_t *catalogue) {
    size_t side_bytes = volume->image.length / volume->side_count;
    if (catalogue[AT_OPTIONS] & ELEVENTH_COUNT_BIT && side_bytes > MOST_SECTORS * SECTOR_BYTES) {
        volume_not_understood(volume, "drive %u has a double-density catalogue", number * 2);
    }
}

static void read_side(Volume *volume, unsigned number) {
    VolumeSide *side = &volume->sides[number];
    uint8_t first[2 * CATALOGUE_BYTES];
    const uint8_t *second = first + CATALOGUE_BYTES;
    (void)sectors_read(volume, number, 0, sizeof first, first);
    if (is_catalogue(first)) {
        side->title = read_title(volume, first);
        side->cycle = first[AT_CYCLE];
        side->boot_option = first[AT_OPTIONS] >> 4 & 3;
        side->sectors = usable_sectors(volume, first);
        side->watford = is_watford(first, second);
        read_entries(volume, number, first);
        check_extensions(volume, number, first);
    } else if (bytes_are_alike((Bytes){first, CATALOGUE_BYTES})) {
        side->sectors = volume->sides[0].sectors; // blank: formatted when first written to
    } else {
        ARRAY_PUSH(volume->notes, "drive 2 holds data but no catalogue, so it is in no file");
    }
    if (side->watford) {
        read_entries(volume, number, second);
    }
    ARRAY_PUSH(side->reserved, (Extent){0, side->watford ? 4 : 2});
}

static bool is_named(const char *path, const char *extension) {
    Text name = text_of(path);
    name.length -= text_ends_with_nocase(name, ".gz") ? strlen(".gz") : 0;
    return text_ends_with_nocase(name, extension);
}

static Bytes from_sector(Bytes image, size_t sector) {
    size_t offset = sector * SECTOR_BYTES < image.length ? sector * SECTOR_BYTES : image.length;
    return (Bytes){image.data + offset, image.length - offset};
}

static bool repeats_catalogue_at(Bytes image, size_t sector) {
    Bytes rest = from_sector(image, sector);
    return dfs_recognise(rest) && sector_count(rest.data) == sector_count(image.data);
}

// A .dsd alternates its sides track by track. To BeebEm and b-em, an .ssd that goes on past 200K
// holds its second side after its first. Images that are misnamed show it by their catalogues.
static void find_sides(Volume *volume, const char *path) {
    Bytes image = buffer_bytes(&volume->image);
    Bytes beyond = from_sector(image, DFS_SURFACE_SECTORS);
    bool could_be_one_side = image.length <= (MOST_SECTORS + 1) * SECTOR_BYTES;
    bool sequential = !is_named(path, ".dsd") && dfs_recognise(beyond);
    volume->interleaved =
        is_named(path, ".dsd") || (!sequential && !(is_named(path, ".ssd") && could_be_one_side) &&
                                   repeats_catalogue_at(image, DFS_TRACK_SECTORS));
    sequential |= !volume->interleaved && sectors_with_data(beyond) > 0 &&
                  sector_count(image.data) <= DFS_SURFACE_SECTORS &&
                  !(image.data[AT_OPTIONS] & ELEVENTH_COUNT_BIT);
    volume->format = volume->interleaved ? VOLUME_DSD : VOLUME_SSD;
    volume->side_count = volume->interleaved || sequential ? 2 : 1;
}

bool dfs_read(Volume *volume, const char *path, Problem *problem) {
    if (is_named(path, ".ddd")) {
        return FAIL(problem, "it is a double-density DFS disc, and adder reads single density");
    }
    find_sides(volume, path);
    for (unsigned side = 0; side < volume->side_count; side++) {
        read_side(volume, side);
    }
    sectors_check_files(volume);
    uint32_t sectors = volume->sides[0].sectors;
    if (volume->side_count == 1 && repeats_catalogue_at(buffer_bytes(&volume->image), sectors)) {
        ARRAY_PUSH(volume->notes,
                   arena_format(&volume->arena,
                                "another catalogue follows the disc's %u sectors, where emulators "
                                "look for none, and its files are not read",
                                sectors));
    }
    return true;
}

static void set_sector_count(uint8_t *catalogue, uint32_t sectors) {
    catalogue[AT_OPTIONS] |= (uint8_t)(sectors >> 8);
    catalogue[AT_SECTORS] = (uint8_t)sectors;
}

static void format_catalogue(uint8_t *catalogue, uint32_t sectors) {
    memset(catalogue, 0, CATALOGUE_BYTES);
    set_sector_count(catalogue, sectors);
}

static bool create(Volume *volume, unsigned tracks, Problem *problem) {
    (void)problem;
    uint32_t sectors = tracks * DFS_TRACK_SECTORS;
    volume->interleaved = volume->format == VOLUME_DSD;
    volume->side_count = volume->interleaved ? 2 : 1;
    volume->padded_length = (size_t)volume->side_count * sectors * SECTOR_BYTES;
    uint8_t catalogue[CATALOGUE_BYTES];
    format_catalogue(catalogue, sectors);
    for (unsigned side = 0; side < volume->side_count; side++) {
        volume->sides[side].sectors = sectors;
        ARRAY_PUSH(volume->sides[side].reserved, (Extent){0, 2});
        sectors_write(volume, side, 0, (Bytes){catalogue, sizeof catalogue});
    }
    return true;
}

static bool has_directory(const char *name) {
    return strlen(name) > 2 && name[1] == '.';
}

// Any character is let through, as in BeebAsm: odd names are how people decorate a catalogue.
static bool adapt(Volume *volume, VolumeFile *file, Problem *problem) {
    const char *name = file->name;
    if (file->family != FAMILY_DFS && has_directory(volume_short_name(name))) {
        name = volume_short_name(name);
    }
    const char *leaf = has_directory(name) ? name + 2 : name;
    if (strlen(leaf) > NAME_LENGTH) {
        return FAIL(problem, "the name '%s' has %zu characters, and DFS allows %d%s", leaf,
                    strlen(leaf), NAME_LENGTH,
                    strchr(leaf, '.') ? " after a directory of one letter" : "");
    }
    file->name = full_name(volume, leaf == name ? '$' : name[0], leaf, strlen(leaf));
    file->load = dfs_address(file->load);
    file->exec = dfs_address(file->exec);
    file->access &= ACCESS_LOCKED;
    return file->side < volume->side_count ||
           FAIL(problem, "'%s' belongs on a second side, which only a .dsd has",
                volume_label(&volume->arena, file));
}

static size_t files_on(const Volume *volume, unsigned side) {
    size_t count = 0;
    for (size_t i = 0; i < volume->files.count; i++) {
        count += volume->files.items[i].side == side;
    }
    return count;
}

static bool admit(Volume *volume, const VolumeFile *file, Problem *problem) {
    const VolumeSide *side = &volume->sides[file->side];
    const char *label = volume_label(&volume->arena, file);
    size_t most = side->watford ? 2 * CATALOGUE_FILES : CATALOGUE_FILES;
    if (side->sectors == 0) {
        return FAIL(problem, "'%s' cannot be added: that side holds data but no catalogue", label);
    }
    return files_on(volume, file->side) < most ||
           FAIL(problem,
                "'%s' does not fit: a DFS catalogue is full at %zu files; the second side of a "
                ".dsd, or an ADFS disc (.adf), holds more",
                label, most);
}

static void write_entry(uint8_t *entry, const VolumeFile *file) {
    if (file->record) {
        memcpy(entry, file->record, ENTRY_BYTES);
    } else {
        memset(entry, ' ', NAME_LENGTH);
        memcpy(entry, file->name + 2, strlen(file->name + 2));
        entry[AT_DIRECTORY] = (uint8_t)file->name[0];
    }
    entry[AT_DIRECTORY] &= ~LOCK_BIT;
    entry[AT_DIRECTORY] |= file->access & ACCESS_LOCKED ? LOCK_BIT : 0;
    put_little_endian(entry + AT_LOAD, file->load, 2);
    put_little_endian(entry + AT_EXEC, file->exec, 2);
    put_little_endian(entry + AT_LENGTH, file->length, 2);
    entry[AT_START] = (uint8_t)file->start;
    entry[AT_TOP_BITS] = (uint8_t)((file->exec >> 16 & 3) << 6 | (file->length >> 16 & 3) << 4 |
                                   (file->load >> 16 & 3) << 2 | (file->start >> 8 & 3));
}

// The first 31 files of the side go in the first catalogue, and any others in Watford's.
static void write_entries(const Volume *volume, unsigned side, uint8_t *catalogues) {
    size_t total = files_on(volume, side);
    size_t counts[2] = {total < CATALOGUE_FILES ? total : CATALOGUE_FILES, 0};
    counts[1] = total - counts[0];
    catalogues[AT_ENTRY_BYTES] = (uint8_t)(counts[0] * ENTRY_BYTES);
    catalogues[CATALOGUE_BYTES + AT_ENTRY_BYTES] = (uint8_t)(counts[1] * ENTRY_BYTES);
    for (size_t i = 0; i < volume->files.count; i++) {
        if (volume->files.items[i].side == side) {
            size_t which = counts[0] == 0;
            write_entry(catalogues + which * CATALOGUE_BYTES + counts[which]-- * ENTRY_BYTES,
                        &volume->files.items[i]);
        }
    }
}

static void write_side(Volume *volume, unsigned number) {
    const VolumeSide *side = &volume->sides[number];
    uint8_t catalogue[2 * CATALOGUE_BYTES];
    (void)sectors_read(volume, number, 0, sizeof catalogue, catalogue);
    if (!is_catalogue(catalogue)) {
        bool wanted = files_on(volume, number) > 0 || side->title[0] || side->boot_option;
        if (side->sectors == 0 || !wanted) {
            return;
        }
        format_catalogue(catalogue, side->sectors);
    }
    if (strcmp(read_title(volume, catalogue), side->title) != 0) {
        char title[TITLE_LENGTH + 1] = "";
        memcpy(title, side->title, strlen(side->title) + 1);
        memcpy(catalogue, title, ENTRY_BYTES);
        memcpy(catalogue + AT_TITLE_END, title + ENTRY_BYTES, TITLE_LENGTH - ENTRY_BYTES);
    }
    if (sector_count(catalogue) == 0 && files_on(volume, number) == 0) {
        set_sector_count(catalogue, side->sectors); // or nothing would show that it is a disc
    }
    catalogue[AT_CYCLE] = side->cycle;
    catalogue[AT_OPTIONS] = (uint8_t)((catalogue[AT_OPTIONS] & ~0x30) | side->boot_option << 4);
    write_entries(volume, number, catalogue);
    sectors_write(volume, number, 0,
                  (Bytes){catalogue, side->watford ? sizeof catalogue : CATALOGUE_BYTES});
}

static bool write_image(Volume *volume, Buffer *image, Problem *problem) {
    (void)problem;
    for (unsigned side = 0; side < volume->side_count; side++) {
        write_side(volume, side);
    }
    if (volume->trimmed && volume->side_count == 1) {
        size_t length = (size_t)sectors_end_of_use(volume, 0) * SECTOR_BYTES;
        (void)sectors_read(volume, 0, 0, length, buffer_extend(image, length));
    } else {
        size_t length = volume->image.length;
        buffer_append(image, volume->image.data, length);
        buffer_fill(image, 0, volume->padded_length > length ? volume->padded_length - length : 0);
    }
    return true;
}

const Filing DFS_FILING = {FAMILY_DFS, TITLE_LENGTH, create, adapt, admit, write_image};
