#include "project/disk/import.h"

#include "disk/acorn_text.h"

// Each file may bring a sidecar. The cap also ends a loop of symbolic links.
enum { MOST_PATHS = 4 * VOLUME_MOST_FILES };

static bool import_path(Import *import, const char *path, const char *prefix, Problem *problem);

const char *import_sidecar_of(Import *import, const char *path) {
    Arena *arena = &import->inputs->arena;
    static const char *const endings[] = {".inf", ".INF"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *sidecar = arena_format(arena, "%s%s", path, endings[i]);
        if (host_status(import->inputs->host, sidecar).kind == HOST_FILE) {
            return sidecar;
        }
    }
    return NULL;
}

static bool read_sidecar(Import *import, const char *path, Inf *inf, Problem *problem) {
    Bytes text;
    return inputs_read(import->inputs, path, &text, problem) &&
           (inf_is_blank(&import->inputs->arena, text) ||
            inf_parse(&import->inputs->arena, text, inf, problem) ||
            FAIL(problem, "%s:1: %s", path, problem->text));
}

static bool starts_at_root(const char *name) {
    return name[0] == ':' || text_starts_with(text_of(name), "$.");
}

static const char *full_name(Arena *arena, const char *prefix, const VolumeFile *file) {
    if (file->family == FAMILY_ADFS) {
        return arena_format(arena, "%s%s%s", starts_at_root(prefix) ? "" : "$.", prefix,
                            file->name);
    }
    return starts_at_root(file->name) ? file->name
                                      : arena_format(arena, "%s%s", prefix, file->name);
}

static bool describes_side(const char *path, const Inf *inf) {
    return strcmp(path_name(path), "$") == 0 ||
           (inf->file.family != FAMILY_ADFS &&
            (strcmp(inf->file.name, "$") == 0 ||
             (inf->boot_option >= 0 && !inf->file.is_directory)));
}

static void take_side(Import *import, const Inf *inf) {
    import->sides[text_starts_with(text_of(inf->file.name), ":2")] = (VolumeSide){
        .title = inf->file.title ? inf->file.title : "",
        .boot_option = (uint8_t)(inf->boot_option > 0 ? inf->boot_option : 0),
        .cycle = inf->cycle,
    };
}

static bool import_contents(Import *import, const char *folder, const char *prefix,
                            Problem *problem) {
    Arena *arena = &import->inputs->arena;
    if (strlen(prefix) > VOLUME_LONGEST_PATH) {
        return FAIL(problem, "a path would be longer than %d characters in '%s'",
                    VOLUME_LONGEST_PATH, folder);
    }
    StringList names = {0};
    bool good = host_list_folder(import->inputs->host, arena, folder, &names) ||
                FAIL(problem, "cannot read the folder '%s'", folder);
    for (size_t i = 0; good && i < names.count; i++) {
        const char *path = path_join(arena, text_of(folder), names.items[i]);
        bool hidden = names.items[i][0] == '.' && !import_sidecar_of(import, path);
        good = hidden || import_path(import, path, prefix, problem);
    }
    ARRAY_FREE(names);
    return good;
}

// `prefix` is NULL for a path that the user named; such a folder is the root unless it has a
// sidecar. An empty directory may have lost its folder, as it does in Git.
static bool import_directory(Import *import, HostEntry entry, bool has_sidecar, const char *prefix,
                             Problem *problem) {
    Arena *arena = &import->inputs->arena;
    VolumeFile *file = &entry.inf.file;
    bool exists = host_status(import->inputs->host, entry.path).kind == HOST_FOLDER;
    const char *inner = "";
    if (describes_side(entry.path, &entry.inf)) {
        take_side(import, &entry.inf);
    } else if (!exists && !file->is_directory) {
        return FAIL(problem, "'%s' has a .inf file, but is not there itself", entry.path);
    } else if (has_sidecar || prefix) {
        file->name = full_name(arena, prefix ? prefix : "", file);
        file->is_directory = true;
        inner = arena_format(arena, "%s.", file->name);
        if (has_sidecar) {
            ARRAY_PUSH(import->entries, entry);
        }
    }
    return !exists || import_contents(import, entry.path, inner, problem);
}

// A sidecar stands for its file, so that a shell's * names each file once.
static bool is_new(Import *import, const char *path) {
    uint64_t hash = hash_bytes(0, path, strlen(path));
    size_t cursor = 0;
    for (const char *seen; (seen = hash_table_next(&import->seen, hash, &cursor));) {
        if (strcmp(seen, path) == 0) {
            return false;
        }
    }
    hash_table_add(&import->seen, hash, arena_string(&import->inputs->arena, text_of(path)));
    return true;
}

static bool import_path(Import *import, const char *path, const char *prefix, Problem *problem) {
    Arena *arena = &import->inputs->arena;
    const char *sidecar = import_sidecar_of(import, path);
    if (!sidecar && path_has_extension(path, ".inf") &&
        host_status(import->inputs->host, path).kind == HOST_FILE) {
        sidecar = path;
        path = arena_string(arena, (Text){path, strlen(path) - strlen(".inf")});
    }
    if (!is_new(import, path)) {
        return true;
    }
    if (import->seen.count > MOST_PATHS) {
        return FAIL(problem, "there are more than %d files and folders to add", MOST_PATHS);
    }
    HostEntry entry = {
        path, {.file = {.name = acorn_name_from_host(arena, path_name(path))}, .boot_option = -1}};
    if (sidecar && !read_sidecar(import, sidecar, &entry.inf, problem)) {
        return false;
    }
    HostKind kind = host_status(import->inputs->host, path).kind;
    if (kind == HOST_FOLDER || (kind == HOST_MISSING && sidecar)) {
        return import_directory(import, entry, sidecar, prefix, problem);
    }
    if (kind == HOST_STREAM && prefix) {
        return FAIL(problem, "'%s' is not an ordinary file", path);
    }
    VolumeFile *file = &entry.inf.file;
    if (!inputs_read(import->inputs, path, &file->contents, problem)) {
        return false;
    }
    file->name = full_name(arena, prefix ? prefix : "", file);
    file->is_directory = false;
    if (entry.inf.boot_option >= 0 && !import->sides[0].title) {
        take_side(import, &entry.inf); // some tools keep the boot option with !BOOT
    }
    ARRAY_PUSH(import->entries, entry);
    return true;
}

bool import_add(Import *import, const char *path, Problem *problem) {
    Text bare = text_of(path);
    while (bare.length > 1 && bare.chars[bare.length - 1] == '/') {
        bare.length--;
    }
    return import_path(import, arena_string(&import->inputs->arena, bare), NULL, problem);
}

static HostEntry *follower_of(const Import *import, const HostEntry *entry) {
    for (size_t i = 0; entry->inf.next && i < import->entries.count; i++) {
        HostEntry *other = &import->entries.items[i];
        if (other != entry && strcmp(other->inf.file.name, entry->inf.next) == 0) {
            return other;
        }
    }
    return NULL;
}

// Numbers each chain of NEXT fields, starting from the files that follow no other.
static void number_chains(Import *import) {
    HostEntry *entries = import->entries.items;
    bool *follows = ARENA_ARRAY(&import->inputs->arena, bool, import->entries.count);
    for (size_t i = 0; i < import->entries.count; i++) {
        const HostEntry *follower = follower_of(import, &entries[i]);
        if (follower) {
            follows[follower - entries] = true;
        }
    }
    uint32_t order = 0;
    for (size_t i = 0; i < import->entries.count; i++) {
        HostEntry *entry = entries[i].inf.next && !follows[i] ? &entries[i] : NULL;
        for (; entry && entry->inf.order == 0; entry = follower_of(import, entry)) {
            entry->inf.order = ++order;
        }
    }
}

// An insertion sort, which is stable. Files with no number go last.
void import_restore_order(Import *import) {
    number_chains(import);
    HostEntry *entries = import->entries.items;
    for (size_t i = 1; i < import->entries.count; i++) {
        HostEntry entry = entries[i];
        size_t place = i;
        for (; place > 0 && entries[place - 1].inf.order - 1 > entry.inf.order - 1; place--) {
            entries[place] = entries[place - 1];
        }
        entries[place] = entry;
    }
}

void import_free(Import *import) {
    ARRAY_FREE(import->entries);
    hash_table_free(&import->seen);
}
