#include "disk/export.h"

#include "base/hash.h"
#include "disk/filing.h"
#include "disk/inf.h"

static const char *const SIDE_FOLDERS[] = {"", "drive2/"};

enum { LONGEST_HOST_NAME = 64 };

typedef struct TakenPath {
    const char *folded; // in lower case, since many hosts ignore case
    unsigned uses;
} TakenPath;

typedef struct Exporter {
    Volume *volume;
    Arena *arena;
    HashTable taken;
    const char **paths; // of each file so far
    ExportList *list;
} Exporter;

// Windows takes these for devices, whatever follows a dot.
static bool is_device_name(const char *name) {
    Text stem = {name, strcspn(name, ". ")};
    bool numbered = stem.length == 4 && ascii_is_digit(name[3]);
    stem.length -= numbered;
    Text devices = text_of(numbered ? "COM LPT" : "CON PRN AUX NUL CONIN$ CONOUT$");
    for (Text device; text_next_word(&devices, &device);) {
        if (text_equal_nocase(stem, device)) {
            return true;
        }
    }
    return false;
}

// One path component that is harmless on any host, and cannot be taken for a sidecar.
static const char *host_name(Arena *arena, const char *acorn) {
    char *name = arena_format(arena, "%s%.*s", is_device_name(acorn) || !acorn[0] ? "_" : "",
                              LONGEST_HOST_NAME, acorn);
    size_t length = strlen(name);
    bool like_sidecar = text_ends_with_nocase(text_of(name), ".inf");
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)name[i];
        bool at_edge = i == 0 || i == length - 1;
        if (c < ' ' || c > '~' || strchr("/\\:*?\"<>|", c) || (at_edge && strchr(". ", c)) ||
            (i == 0 && c == '-') || (like_sidecar && i == length - strlen(".inf"))) {
            name[i] = '_';
        }
    }
    return name;
}

// How many times this path has now been asked for.
static unsigned count_use(Exporter *exporter, const char *path) {
    char *folded = arena_string(exporter->arena, text_of(path));
    for (char *c = folded; *c; c++) {
        *c = ascii_lower(*c);
    }
    uint64_t hash = hash_bytes(0, folded, strlen(folded));
    size_t cursor = 0;
    for (TakenPath *taken; (taken = hash_table_next(&exporter->taken, hash, &cursor));) {
        if (strcmp(taken->folded, folded) == 0) {
            return ++taken->uses;
        }
    }
    TakenPath *taken = ARENA_NEW(exporter->arena, TakenPath);
    *taken = (TakenPath){folded, 1};
    hash_table_add(&exporter->taken, hash, taken);
    return 1;
}

static const char *unique_path(Exporter *exporter, const char *folder, const char *name) {
    const char *wanted = arena_format(exporter->arena, "%s%s", folder, name);
    if (strcmp(name, "$") == 0) {
        (void)count_use(exporter, wanted); // its sidecar would be the side's
    }
    for (;;) {
        unsigned uses = count_use(exporter, wanted);
        if (uses == 1) {
            return wanted;
        }
        const char *numbered = arena_format(exporter->arena, "%s~%u", wanted, uses);
        if (count_use(exporter, numbered) == 1) {
            return numbered;
        }
    }
}

// The folder for a file: that of the nearest directory before it that holds it.
static const char *folder_for(const Exporter *exporter, size_t index) {
    const VolumeFile *files = exporter->volume->files.items;
    for (size_t i = index; files[index].family == FAMILY_ADFS && i-- > 0;) {
        if (volume_file_is_within(&files[index], &files[i])) {
            return arena_format(exporter->arena, "%s/", exporter->paths[i]);
        }
    }
    return SIDE_FOLDERS[files[index].side];
}

// Whether the name or the access would be tidied on the way back in, were the family not known.
static bool needs_family(const VolumeFile *file) {
    switch (file->family) {
    case FAMILY_DFS:
        return strchr(file->name + 2, '.');
    case FAMILY_ADFS:
        return !(file->access & (ACCESS_READ | ACCESS_WRITE | ACCESS_EXECUTE)) ||
               strpbrk(file->name + 2, ADFS_RESERVED_CHARACTERS);
    case FAMILY_TAPE:
        return file->name[0] == '$' || file->name[0] == ':';
    default:
        return false;
    }
}

static void add_sidecar(Exporter *exporter, const char *path, const Inf *inf) {
    Buffer line = {0};
    inf_write(&line, inf);
    Bytes contents = {arena_copy(exporter->arena, line.data, line.length), line.length};
    ARRAY_PUSH(*exporter->list, (Exported){path, contents, false});
    buffer_free(&line);
}

static void export_file(Exporter *exporter, size_t index, bool chosen) {
    const VolumeFile *file = &exporter->volume->files.items[index];
    Inf inf = {.file = *file, .boot_option = -1};
    const char *name = file->name;
    if (file->family == FAMILY_ADFS) {
        name = inf.file.name = strrchr(name, '.') + 1;
    } else if (file->family == FAMILY_TAPE) {
        inf.order = (uint32_t)index + 1;
    } else {
        name = volume_short_name(name);
        inf.file.name = volume_label(exporter->arena, file);
    }
    const char *path =
        unique_path(exporter, folder_for(exporter, index), host_name(exporter->arena, name));
    exporter->paths[index] = path;
    if (chosen) {
        inf.file.family = needs_family(file) ? file->family : FAMILY_HOST;
        inf.file.length = file->is_directory ? 0 : (uint32_t)file->contents.length;
        inf.file.title = file->is_directory && !file->title ? name : file->title;
        ARRAY_PUSH(*exporter->list, (Exported){path, file->contents, file->is_directory});
        add_sidecar(exporter, arena_format(exporter->arena, "%s.inf", path), &inf);
    }
}

static void export_side(Exporter *exporter, unsigned number) {
    const VolumeSide *side = &exporter->volume->sides[number];
    if (side->title[0] || side->boot_option || side->cycle) {
        Inf inf = {.file = {.name = number ? ":2.$" : "$", .title = side->title},
                   .boot_option = side->boot_option,
                   .cycle = side->cycle};
        const char *path = arena_format(exporter->arena, "%s$.inf", SIDE_FOLDERS[number > 0]);
        add_sidecar(exporter, path, &inf);
    }
}

void export_volume(Volume *volume, const bool *chosen, ExportList *list) {
    Exporter exporter = {.volume = volume, .arena = &volume->arena, .list = list};
    exporter.paths = ARENA_ARRAY(exporter.arena, const char *, volume->files.count);
    if (volume->side_count > 1) {
        Text folder = text_of(SIDE_FOLDERS[1]);
        (void)count_use(&exporter,
                        arena_string(exporter.arena, (Text){folder.chars, folder.length - 1}));
    }
    for (unsigned side = 0; !chosen && side < volume->side_count; side++) {
        export_side(&exporter, side);
    }
    for (size_t i = 0; i < volume->files.count; i++) {
        export_file(&exporter, i, !chosen || chosen[i]);
    }
    hash_table_free(&exporter.taken);
}
