// Making, reading and writing volumes. volume_edit.c changes them.
#include "base/limits.h"
#include "base/path.h"
#include "base/plural.h"
#include "disk/gzip.h"
#include "disk/sectors.h"

// A folder takes any name, and gives it a directory as DFS would.
static bool adapt_to_folder(Volume *volume, VolumeFile *file, Problem *problem) {
    (void)problem;
    if (strlen(file->name) <= 2 || file->name[1] != '.') {
        file->name = arena_format(&volume->arena, "$.%s", file->name);
    }
    return true;
}

static const Filing FOLDER_FILING = {
    .family = FAMILY_HOST, .longest_title = VOLUME_LONGEST_PATH, .adapt = adapt_to_folder};

static const struct {
    const char *name;
    const Filing *filing;
} FORMATS[] = {
    [VOLUME_SSD] = {"ssd", &DFS_FILING},  [VOLUME_DSD] = {"dsd", &DFS_FILING},
    [VOLUME_ADF] = {"adf", &ADFS_FILING}, [VOLUME_ADL] = {"adl", &ADFS_FILING},
    [VOLUME_UEF] = {"uef", &TAPE_FILING}, [VOLUME_FOLDER] = {"folder", &FOLDER_FILING},
};

const Filing *volume_filing(const Volume *volume) {
    return FORMATS[volume->format].filing;
}

Family volume_family(const Volume *volume) {
    return volume_filing(volume)->family;
}

const char *volume_format_name(VolumeFormat format) {
    return FORMATS[format].name;
}

bool volume_format_of_path(const char *path, VolumeFormat *format) {
    if (path_has_extension(path, "/")) {
        *format = VOLUME_FOLDER;
        return true;
    }
    const char *dot = strrchr(path_name(path), '.');
    for (VolumeFormat each = VOLUME_SSD; dot && each < VOLUME_FOLDER; each++) {
        if (text_equal_nocase(text_of(dot + 1), text_of(FORMATS[each].name))) {
            *format = each;
            return true;
        }
    }
    return false;
}

void volume_begin(Volume *volume, VolumeFormat format) {
    *volume = (Volume){.format = format, .side_count = 1, .sides = {{.title = ""}, {.title = ""}}};
}

bool volume_create(Volume *volume, VolumeFormat format, unsigned tracks, Problem *problem) {
    volume_begin(volume, format);
    if (format == VOLUME_FOLDER) {
        volume->side_count = 2;
        return true;
    }
    return volume_filing(volume)->create(volume, tracks ? tracks : 80, problem);
}

static bool explain_unknown(Bytes image, Problem *problem) {
    static const struct {
        size_t offset;
        const char *mark;
        const char *what;
    } known[] = {
        {0, "PK\3\4", "a zip archive; unpack it first"},
        {0, "HXC", "an HFE track image, and adder reads sector images"},
        {0, "Compressed Square Wave", "a CSW recording, and adder reads UEF tapes"},
        {0x401, "Hugo", "an Archimedes disc, and adder reads ADFS sizes S, M and L"},
        {0x401, "Nick", "an Archimedes disc, and adder reads ADFS sizes S, M and L"},
        {0x801, "Nick", "an Archimedes disc, and adder reads ADFS sizes S, M and L"},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (image.length > known[i].offset &&
            text_starts_with(text_from(text_of_bytes(image), known[i].offset), known[i].mark)) {
            return FAIL(problem, "it is %s", known[i].what);
        }
    }
    if (image.length < 2 * SECTOR_BYTES) {
        return FAIL(problem, "it is not a tape image, and at %zu byte%s is too short for a disc",
                    image.length, plural_s(image.length));
    }
    return FAIL(problem, "it is not a DFS, ADFS or UEF image");
}

static bool read_plain(Volume *volume, const char *path, Problem *problem) {
    Bytes image = buffer_bytes(&volume->image);
    if (uef_recognise(image)) {
        return uef_read(volume, problem);
    }
    if (adfs_recognise(image)) {
        return adfs_read_best_layout(volume, path, problem);
    }
    if (!dfs_recognise(image)) {
        return explain_unknown(image, problem);
    }
    return dfs_read(volume, path, problem);
}

bool volume_read(Volume *volume, Bytes image, const char *path, Problem *problem) {
    volume_begin(volume, VOLUME_SSD);
    Problem unpacking;
    bool packed = gzip_recognise(image);
    bool whole = packed && gzip_unpack(image, &volume->image, &unpacking);
    // A DFS title may start with the same two bytes as gzip.
    if (!packed || (!whole && dfs_recognise(image) && volume->image.length < image.length)) {
        volume->image.length = 0;
        buffer_append(&volume->image, image.data, image.length);
        return read_plain(volume, path, problem);
    }
    if (!read_plain(volume, path, problem)) {
        *problem = whole ? *problem : unpacking;
        return false;
    }
    if (!whole) {
        volume_not_understood(volume, "%s", unpacking.text);
    }
    volume->compressed = true;
    return true;
}

bool volume_write(Volume *volume, Buffer *image, Problem *problem) {
    if (volume->not_understood) {
        return FAIL(problem,
                    "%s, so an edit could lose what adder has not read; 'adder disk convert' "
                    "copies the rest to a new image",
                    volume->not_understood);
    }
    if (!volume->compressed) {
        return volume_filing(volume)->write(volume, image, problem);
    }
    Buffer plain = {0};
    bool written = volume_filing(volume)->write(volume, &plain, problem) &&
                   gzip_pack(buffer_bytes(&plain), image, problem);
    buffer_free(&plain);
    return written;
}

void volume_free(Volume *volume) {
    ARRAY_FREE(volume->sides[0].reserved);
    ARRAY_FREE(volume->sides[1].reserved);
    ARRAY_FREE(volume->files);
    ARRAY_FREE(volume->faults);
    ARRAY_FREE(volume->notes);
    ARRAY_FREE(volume->recordings);
    ARRAY_FREE(volume->strays);
    buffer_free(&volume->image);
    arena_free(&volume->arena);
}

void volume_fault(Volume *volume, const char *format, ...) {
    if (volume->faults.count < LIMIT_DIAGNOSTICS) {
        va_list arguments;
        va_start(arguments, format);
        ARRAY_PUSH(volume->faults, arena_vformat(&volume->arena, format, arguments));
        va_end(arguments);
    }
}

void volume_not_understood(Volume *volume, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    volume->not_understood = arena_vformat(&volume->arena, format, arguments);
    va_end(arguments);
    volume_fault(volume, "%s", volume->not_understood);
}

void volume_damage(Volume *volume, VolumeFile *file, const char *format, ...) {
    if (!file->damage) {
        va_list arguments;
        va_start(arguments, format);
        file->damage = arena_vformat(&volume->arena, format, arguments);
        va_end(arguments);
        volume_fault(volume, "'%s' is damaged: %s", volume_label(&volume->arena, file),
                     file->damage);
    }
}

long volume_free_bytes(const Volume *volume, unsigned side) {
    if (!volume_is_disc(volume)) {
        return -1;
    }
    long total = 0;
    Extents runs = sectors_free_runs(volume, side);
    for (size_t i = 0; i < runs.count; i++) {
        total += (long)runs.items[i].count * SECTOR_BYTES;
    }
    ARRAY_FREE(runs);
    return total;
}
