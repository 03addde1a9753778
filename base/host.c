// Applies a Host's folder and capture, and passes each call on to its system.
#include "base/host_system.h"

void printed_free(Printed *printed) {
    buffer_free(&printed->streams[HOST_OUT]);
    buffer_free(&printed->streams[HOST_ERROR]);
}

// ---- Files

// The path as the system must be given it. Free `scratch` afterwards.
static const char *resolve(const Host *host, Arena *scratch, const char *path) {
    return host->folder && path[0] ? path_join(scratch, text_of(host->folder), path) : path;
}

FileStatus host_read(const Host *host, const char *path, HostFile *file, Problem *problem) {
    Arena scratch = {0};
    *file = (HostFile){0};
    FileStatus result =
        host->system->read(resolve(host, &scratch, path), host->maps_files, file, problem);
    arena_free(&scratch);
    return result;
}

void host_release(const Host *host, HostFile *file) {
    host->system->release(file);
    *file = (HostFile){0};
}

HostStatus host_status(const Host *host, const char *path) {
    Arena scratch = {0};
    HostStatus result = host->system->status(resolve(host, &scratch, path));
    arena_free(&scratch);
    return result;
}

bool host_is_read_only(const Host *host, const char *path) {
    Arena scratch = {0};
    bool result = host->system->is_read_only(resolve(host, &scratch, path));
    arena_free(&scratch);
    return result;
}

const char *host_link_target(const Host *host, Arena *arena, const char *path) {
    return host->system->link_target(arena, resolve(host, arena, path));
}

const char *host_real_path(const Host *host, Arena *arena, const char *path, Problem *problem) {
    return host->system->real_path(arena, resolve(host, arena, path), problem);
}

const char *host_current_folder(const Host *host, Arena *arena) {
    Problem ignored;
    const char *folder = host_real_path(host, arena, ".", &ignored);
    return folder ? folder : ".";
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool host_list_folder(const Host *host, Arena *arena, const char *path, StringList *names) {
    if (!host->system->list_folder(arena, resolve(host, arena, path[0] ? path : "."), names)) {
        return false;
    }
    ARRAY_RESERVE(*names, 1);
    qsort((void *)names->items, names->count, sizeof *names->items, compare_names);
    return true;
}

bool host_make_folders(const Host *host, const char *path, Problem *problem) {
    if (path[0] == '\0' || host_status(host, path).kind == HOST_FOLDER) {
        return true;
    }
    Arena scratch = {0};
    bool made = true;
    for (size_t end = path_root_length(path) + 1; made && path[end - 1]; end++) {
        if (path[end] == '\0' || path_is_separator(path[end])) {
            const char *folder = resolve(host, &scratch, arena_string(&scratch, (Text){path, end}));
            made = host->system->make_folder(folder, problem) ||
                   host->system->status(folder).kind == HOST_FOLDER;
        }
    }
    arena_free(&scratch);
    return made;
}

bool host_write_new(const Host *host, const char *path, Bytes contents, const char *model,
                    Problem *problem) {
    Arena scratch = {0};
    bool result = host->system->write_new(resolve(host, &scratch, path), contents,
                                          resolve(host, &scratch, model), problem);
    arena_free(&scratch);
    return result;
}

bool host_write_stream(const Host *host, const char *path, Bytes contents, Problem *problem) {
    Arena scratch = {0};
    bool result = host->system->write_stream(resolve(host, &scratch, path), contents, problem);
    arena_free(&scratch);
    return result;
}

bool host_rename(const Host *host, const char *from, const char *to, Problem *problem) {
    Arena scratch = {0};
    bool result =
        host->system->rename(resolve(host, &scratch, from), resolve(host, &scratch, to), problem);
    arena_free(&scratch);
    return result;
}

bool host_remove(const Host *host, const char *path) {
    Arena scratch = {0};
    bool result = host->system->remove(resolve(host, &scratch, path));
    arena_free(&scratch);
    return result;
}

bool host_lock(const Host *host, const char *path, bool wait, HostLock *lock) {
    Arena scratch = {0};
    *lock = (HostLock){0};
    bool result = host->system->lock(resolve(host, &scratch, path), wait, lock);
    arena_free(&scratch);
    return result;
}

void host_unlock(const Host *host, HostLock *lock) {
    if (lock->held) {
        host->system->unlock(lock);
    }
    *lock = (HostLock){0};
}

// ---- Standard streams

bool host_print(const Host *host, HostStream stream, Bytes bytes) {
    if (host->capture) {
        buffer_append(&host->capture->streams[stream], bytes.data, bytes.length);
    }
    return host->capture || bytes.length == 0 || host->system->print(stream, bytes);
}

long host_read_input(const Host *host, uint8_t *bytes, size_t capacity, int milliseconds) {
    return host->system->read_input(bytes, capacity, milliseconds);
}

bool host_is_terminal(const Host *host, HostStream stream) {
    return host->system->is_terminal(stream);
}

bool host_terminal_size(const Host *host, unsigned *columns, unsigned *rows) {
    return host->system->terminal_size(columns, rows);
}

// ---- Time and the environment

const char *host_variable(const Host *host, const char *name) {
    const char *value = host->system->variable(name);
    return value && value[0] ? value : NULL;
}

int64_t host_wall_time(const Host *host) {
    return host->system->wall_time();
}

double host_seconds(const Host *host) {
    return host->system->seconds();
}

void host_sleep(const Host *host, double seconds) {
    if (seconds > 0) {
        host->system->sleep(seconds);
    }
}

struct tm host_calendar(const Host *host, int64_t seconds, bool local) {
    return host->system->calendar(seconds, local);
}

// ---- Processes and threads

void host_hold_interrupts(const Host *host, bool hold) {
    host->system->hold_interrupts(hold);
}

bool host_was_interrupted(const Host *host) {
    return host->system->was_interrupted();
}

long host_process_id(const Host *host) {
    return host->system->process_id();
}

bool host_process_exists(const Host *host, long id) {
    return host->system->process_exists(id);
}

unsigned host_processor_count(const Host *host) {
    return host->system->processor_count();
}

const char *host_program_path(const Host *host, Arena *arena) {
    return host->system->program_path(arena);
}

bool host_start_child(const Host *host, HostChild *child, Problem *problem) {
    return host->system->start_child(child, host->folder, problem);
}

bool host_send_to_child(const Host *host, HostChild *child, Bytes bytes) {
    return child->system && host->system->send_to_child(child, bytes);
}

bool host_attend_child(const Host *host, HostChild *child, int milliseconds) {
    if (child->system && !child->ended) {
        host->system->attend_child(child, milliseconds);
    }
    return child->system && !child->ended;
}

void host_stop_child(const Host *host, HostChild *child) {
    if (child->system) {
        host->system->stop_child(child);
    }
    child->system = NULL;
}

bool host_start_thread(const Host *host, HostThread *thread, Problem *problem) {
    return host->system->start_thread(thread, problem);
}

size_t host_join_any(const Host *host, HostThread *const *threads, size_t count, int milliseconds) {
    return host->system->join_any(threads, count, milliseconds);
}
