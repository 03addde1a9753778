#include "tests/support/memory_host.h"

#include "base/host_system.h"
#include "base/name_table.h"

static const int64_t SECOND = 1000000000;

typedef struct Entry {
    const char *path; // absolute, with no final '/'; the root is ""
    HostStatus status;
    Bytes contents;
} Entry;

static struct {
    Arena arena;
    ARRAY(Entry *) entries;
    NameTable by_path;
    Buffer input;
    size_t input_used;
    int64_t now;
    Printed printed;
} memory;

static const char *absolute(const char *path) {
    Buffer out = {0};
    buffer_string(&out, path[0] == '/' ? "" : "/work");
    while (*path) {
        Text part = {path, strcspn(path, "/")};
        if (text_is(part, "..")) {
            while (out.length > 0 && out.data[--out.length] != '/') {
            }
        } else if (part.length > 0 && !text_is(part, ".")) {
            buffer_format(&out, "/%.*s", TEXT_ARGS(part));
        }
        path += part.length + (path[part.length] == '/');
    }
    return buffer_keep(&out, &memory.arena).chars;
}

static Entry *entry_at(const char *path) {
    path = absolute(path);
    Entry *entry = name_table_get(&memory.by_path, path);
    if (!entry) {
        entry = ARENA_NEW(&memory.arena, Entry);
        entry->path = path;
        ARRAY_PUSH(memory.entries, entry);
        (void)name_table_set(&memory.by_path, path, entry);
    }
    return entry;
}

static void store(Entry *entry, HostKind kind, Bytes contents) {
    memory.now += SECOND;
    entry->contents = (Bytes){(const uint8_t *)arena_string(&memory.arena, text_of_bytes(contents)),
                              contents.length};
    entry->status =
        (HostStatus){kind, contents.length, 1, (uint64_t)memory.now, memory.now, memory.now};
}

// ---- Files

static HostStatus status(const char *path) {
    return entry_at(path)->status;
}

static bool refuse_missing(Problem *problem) {
    return FAIL(problem, "no such file or directory");
}

static FileStatus read_file(const char *path, bool may_map, HostFile *file, Problem *problem) {
    (void)may_map;
    const Entry *entry = entry_at(path);
    if (entry->status.kind == HOST_FOLDER) {
        problem_set(problem, "it is a folder, not a file");
        return FILE_UNREADABLE;
    }
    file->contents = entry->contents;
    return entry->status.kind == HOST_FILE || refuse_missing(problem) ? FILE_READ : FILE_MISSING;
}

static void release(HostFile *file) {
    (void)file;
}

static bool is_read_only(const char *path) {
    (void)path;
    return false;
}

static const char *link_target(Arena *arena, const char *path) {
    (void)arena;
    (void)path;
    return NULL;
}

static const char *real_path(Arena *arena, const char *path, Problem *problem) {
    const Entry *entry = entry_at(path);
    return entry->status.kind != HOST_MISSING || refuse_missing(problem)
               ? arena_string(arena, text_of(entry->path[0] ? entry->path : "/"))
               : NULL;
}

static bool list_folder(Arena *arena, const char *path, StringList *names) {
    const Entry *folder = entry_at(path);
    const char *prefix = arena_format(arena, "%s/", folder->path);
    for (size_t i = 0; i < memory.entries.count; i++) {
        const Entry *entry = memory.entries.items[i];
        if (entry->status.kind != HOST_MISSING && text_is(path_folder(entry->path), prefix)) {
            ARRAY_PUSH(*names, path_name(entry->path));
        }
    }
    return folder->status.kind == HOST_FOLDER;
}

static bool create(const char *path, HostKind kind, Bytes contents, Problem *problem) {
    Entry *entry = entry_at(path);
    if (entry->status.kind != HOST_MISSING) {
        return FAIL(problem, "file exists");
    }
    if (status(arena_string(&memory.arena, path_folder(entry->path))).kind != HOST_FOLDER) {
        return refuse_missing(problem);
    }
    store(entry, kind, contents);
    return true;
}

static bool make_folder(const char *path, Problem *problem) {
    return create(path, HOST_FOLDER, (Bytes){0}, problem);
}

static bool write_new(const char *path, Bytes contents, const char *model, Problem *problem) {
    (void)model;
    return create(path, HOST_FILE, contents, problem);
}

static bool remove_entry(const char *path) {
    StringList names = {0};
    (void)list_folder(&memory.arena, path, &names);
    bool removable = status(path).kind != HOST_MISSING && names.count == 0;
    ARRAY_FREE(names);
    if (removable) {
        *entry_at(path) = (Entry){.path = absolute(path)};
    }
    return removable;
}

static bool rename_file(const char *from, const char *to, Problem *problem) {
    if (status(from).kind != HOST_FILE) {
        return refuse_missing(problem);
    }
    store(entry_at(to), HOST_FILE, entry_at(from)->contents);
    return remove_entry(from);
}

static bool lock(const char *path, bool wait, HostLock *taken) {
    (void)path;
    (void)wait;
    (void)taken;
    return true;
}

// ---- The rest

static long read_input(uint8_t *bytes, size_t capacity, int milliseconds) {
    (void)milliseconds;
    size_t left = memory.input.length - memory.input_used;
    size_t count = left < capacity ? left : capacity;
    memcpy(bytes, buffer_bytes(&memory.input).data + memory.input_used, count);
    memory.input_used += count;
    return count > 0 ? (long)count : -1;
}

static bool is_terminal(HostStream stream) {
    (void)stream;
    return false;
}

static const char *variable(const char *name) {
    (void)name;
    return NULL;
}

static int64_t wall_time(void) {
    return memory.now;
}

static double seconds(void) {
    return (double)memory.now / (double)SECOND;
}

static void pass_time(double duration) {
    memory.now += (int64_t)(duration * (double)SECOND);
}

static struct tm calendar(int64_t time, bool local) {
    (void)local;
    return (struct tm){.tm_sec = (int)(time % 60), .tm_mday = 1, .tm_year = 70};
}

static void hold_interrupts(bool hold) {
    (void)hold;
}

static bool was_interrupted(void) {
    return false;
}

static long process_id(void) {
    return 1;
}

static bool process_exists(long id) {
    return id == process_id();
}

static unsigned processor_count(void) {
    return 2;
}

static const char *program_path(Arena *arena) {
    (void)arena;
    return NULL;
}

static bool start_child(HostChild *child, const char *folder, Problem *problem) {
    (void)child;
    (void)folder;
    return refuse_missing(problem);
}

static bool start_thread(HostThread *thread, Problem *problem) {
    (void)problem;
    thread->work(thread->context);
    return true;
}

static size_t join_any(HostThread *const *threads, size_t count, int milliseconds) {
    (void)threads;
    (void)count;
    (void)milliseconds;
    return 0;
}

// The calls that are left out are for streams, locks, terminals and children, of which it has none.
static const HostSystem SYSTEM = {
    .read = read_file,
    .release = release,
    .status = status,
    .is_read_only = is_read_only,
    .link_target = link_target,
    .real_path = real_path,
    .list_folder = list_folder,
    .make_folder = make_folder,
    .write_new = write_new,
    .rename = rename_file,
    .remove = remove_entry,
    .lock = lock,
    .read_input = read_input,
    .is_terminal = is_terminal,
    .variable = variable,
    .wall_time = wall_time,
    .seconds = seconds,
    .sleep = pass_time,
    .calendar = calendar,
    .hold_interrupts = hold_interrupts,
    .was_interrupted = was_interrupted,
    .process_id = process_id,
    .process_exists = process_exists,
    .processor_count = processor_count,
    .program_path = program_path,
    .start_child = start_child,
    .start_thread = start_thread,
    .join_any = join_any,
};

static const Host HOST = {.system = &SYSTEM, .capture = &memory.printed};

const Host *memory_host_start(void) {
    memory_host_end();
    store(entry_at("/"), HOST_FOLDER, (Bytes){0});
    store(entry_at("."), HOST_FOLDER, (Bytes){0});
    return &HOST;
}

void memory_host_end(void) {
    ARRAY_FREE(memory.entries);
    name_table_free(&memory.by_path);
    buffer_free(&memory.input);
    printed_free(&memory.printed);
    arena_free(&memory.arena);
    memory.input_used = 0;
}

void memory_host_write(const char *path, const char *text) {
    Problem ignored;
    (void)host_make_folders(&HOST, arena_string(&memory.arena, path_folder(path)), &ignored);
    store(entry_at(path), HOST_FILE, bytes_of_text(text_of(text)));
}

void memory_host_add_input(Bytes bytes) {
    buffer_append(&memory.input, bytes.data, bytes.length);
}

Bytes memory_host_file(const char *path) {
    return entry_at(path)->contents;
}
