// What an operating system must supply for a Host. Each function is the host_ function of the same
// name, less what host.c does for all systems: paths here start from the process's working folder.
#ifndef ADDER_BASE_HOST_SYSTEM_H
#define ADDER_BASE_HOST_SYSTEM_H

#include "base/host.h"

typedef struct HostSystem {
    FileStatus (*read)(const char *path, bool may_map, HostFile *file, Problem *problem);
    void (*release)(HostFile *file);
    HostStatus (*status)(const char *path);
    bool (*is_read_only)(const char *path);
    const char *(*link_target)(Arena *arena, const char *path);
    const char *(*real_path)(Arena *arena, const char *path, Problem *problem);
    bool (*list_folder)(Arena *arena, const char *path, StringList *names); // in any order
    bool (*make_folder)(const char *path, Problem *problem);                // its parent exists
    bool (*write_new)(const char *path, Bytes contents, const char *model, Problem *problem);
    bool (*write_stream)(const char *path, Bytes contents, Problem *problem);
    bool (*rename)(const char *from, const char *to, Problem *problem);
    bool (*remove)(const char *path);
    bool (*lock)(const char *path, bool wait, HostLock *lock);
    void (*unlock)(HostLock *lock);

    bool (*print)(HostStream stream, Bytes bytes);
    long (*read_input)(uint8_t *bytes, size_t capacity, int milliseconds);
    bool (*is_terminal)(HostStream stream);
    bool (*terminal_size)(unsigned *columns, unsigned *rows);

    const char *(*variable)(const char *name);
    int64_t (*wall_time)(void);
    double (*seconds)(void);
    void (*sleep)(double seconds);
    struct tm (*calendar)(int64_t seconds, bool local);

    void (*hold_interrupts)(bool hold);
    bool (*was_interrupted)(void);
    long (*process_id)(void);
    bool (*process_exists)(long id);
    unsigned (*processor_count)(void);
    const char *(*program_path)(Arena *arena);

    bool (*start_child)(HostChild *child, const char *folder, Problem *problem); // may be NULL
    bool (*send_to_child)(HostChild *child, Bytes bytes);
    void (*attend_child)(HostChild *child, int milliseconds);
    void (*stop_child)(HostChild *child);

    bool (*start_thread)(HostThread *thread, Problem *problem);
    size_t (*join_any)(HostThread *const *threads, size_t count, int milliseconds);
} HostSystem;

#endif
