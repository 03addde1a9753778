// The computer that adder runs on: files, standard streams, clocks, other programs and threads.
// Code outside cli/ is handed a Host. host/ supplies the real system, and tests one in memory.
#ifndef ADDER_BASE_HOST_H
#define ADDER_BASE_HOST_H

#include <time.h>

#include "base/buffer.h"
#include "base/files.h"
#include "base/path.h"

typedef enum HostStream { HOST_OUT, HOST_ERROR, HOST_IN } HostStream;

// Text for standard output and standard error, indexed by HostStream. All zeros is empty.
typedef struct Printed {
    Buffer streams[2];
} Printed;

void printed_free(Printed *printed);

// Copy one and change a field to work in another folder, or to keep what is printed.
typedef struct Host {
    const struct HostSystem *system; // see host_system.h
    const char *folder; // relative paths and programs start here; NULL for the working folder
    Printed *capture;   // takes the place of the standard streams; may be NULL
    // Big files may be mapped. That is faster, but ends the process if one is cut short meanwhile.
    bool maps_files;
} Host;

// ---- Files. A problem does not repeat the path.

typedef struct HostFile {
    Bytes contents;
    bool mapped;
} HostFile;

typedef enum HostKind { HOST_MISSING, HOST_FILE, HOST_FOLDER, HOST_STREAM } HostKind;

typedef struct HostStatus {
    HostKind kind;
    uint64_t size;
    uint64_t device;
    uint64_t inode;
    int64_t modified; // nanoseconds since 1970
    int64_t changed;  // the same, for any change to the file or its attributes
} HostStatus;

FileStatus host_read(const Host *host, const char *path, HostFile *file, Problem *problem);
void host_release(const Host *host, HostFile *file);

// Follows symbolic links.
HostStatus host_status(const Host *host, const char *path);

// Whether both exist and are one file, under whatever names.
static inline bool host_same_file(HostStatus a, HostStatus b) {
    return a.kind != HOST_MISSING && a.kind == b.kind && a.device == b.device && a.inode == b.inode;
}

// Whether the file exists and is protected against writing, even if this user could overrule that.
bool host_is_read_only(const Host *host, const char *path);

// What the symbolic link at `path` holds, or NULL if it is not one.
const char *host_link_target(const Host *host, Arena *arena, const char *path);

// The absolute path, with '/' between its parts and no symbolic links. NULL if nothing is there.
const char *host_real_path(const Host *host, Arena *arena, const char *path, Problem *problem);

// Where relative paths start, with no final '/' unless it is a root.
const char *host_current_folder(const Host *host, Arena *arena);

// Fills an empty list with the folder's names, without "." and "..", in byte order.
bool host_list_folder(const Host *host, Arena *arena, const char *path, StringList *names);

// Makes a folder and any missing parents.
bool host_make_folders(const Host *host, const char *path, Problem *problem);

// Creates `path`, which must not exist, with the permissions of `model` if that exists.
// A failure leaves no file. Commands write through project/job/outputs.h, which has the guards.
bool host_write_new(const Host *host, const char *path, Bytes contents, const char *model,
                    Problem *problem);

// Writes to a pipe or a device.
bool host_write_stream(const Host *host, const char *path, Bytes contents, Problem *problem);

// Replaces any file at `to` in one step.
bool host_rename(const Host *host, const char *from, const char *to, Problem *problem);

// Removes a file or an empty folder.
bool host_remove(const Host *host, const char *path);

// All zeros is no lock.
typedef struct HostLock {
    bool held;
    intptr_t handle;
} HostLock;

// Locks a file or a folder against other runs of adder. False only if another has the lock and
// `wait` is false: where there is nothing to lock, or there are no locks, all may go ahead.
bool host_lock(const Host *host, const char *path, bool wait, HostLock *lock);
void host_unlock(const Host *host, HostLock *lock);

// ---- Standard streams. Bytes pass unchanged.

// Unbuffered. False if not all of it was written.
bool host_print(const Host *host, HostStream stream, Bytes bytes);

// Waits up to `milliseconds`, or with -1 for ever. The count of bytes read from standard input,
// which is 0 if none came in time, or -1 at the end of input.
long host_read_input(const Host *host, uint8_t *bytes, size_t capacity, int milliseconds);

// For captured text too, these tell of the place where it will be shown.
bool host_is_terminal(const Host *host, HostStream stream);
bool host_terminal_size(const Host *host, unsigned *columns, unsigned *rows);

// ---- Time and the environment

// NULL if unset or empty.
const char *host_variable(const Host *host, const char *name);

// Nanoseconds since 1970, and seconds on a clock that never jumps.
int64_t host_wall_time(const Host *host);
double host_seconds(const Host *host);
void host_sleep(const Host *host, double seconds);
struct tm host_calendar(const Host *host, int64_t seconds, bool local);

// ---- This process

// While interrupts are held, one that comes is only noted, and ends the process when the last
// hold is let go. Holds nest. Only the first thread may take them.
void host_hold_interrupts(const Host *host, bool hold);
bool host_was_interrupted(const Host *host);

long host_process_id(const Host *host);
bool host_process_exists(const Host *host, long id);
unsigned host_processor_count(const Host *host);

// The running program's own file, or NULL if it cannot be found.
const char *host_program_path(const Host *host, Arena *arena);

// ---- Other programs

typedef enum ChildStreams {
    CHILD_SHARES,   // it uses adder's own standard streams
    CHILD_CAPTURED, // it has no input, and what it prints is kept
    CHILD_PIPED,    // the same, but host_send_to_child gives it input
} ChildStreams;

// The caller fills in the first three fields and zeros the rest. Unless it shares adder's streams,
// a child and all that it starts end when adder does, however that happens.
typedef struct HostChild {
    const char *const *arguments; // the program, found along PATH, comes first; ends with NULL
    ChildStreams streams;
    const char *variable; // NAME=VALUE, added to its environment; may be NULL

    Printed printed; // so far; the caller may take from it
    bool overflowed; // some was dropped, at LIMIT_PRINTED_BYTES
    bool ended;
    int status; // once it has ended; death by a signal is 128 plus the signal's number
    struct SystemChild *system;
} HostChild;

// No shell is involved. Only the first thread may start one.
bool host_start_child(const Host *host, HostChild *child, Problem *problem);

// False if it no longer reads its input.
bool host_send_to_child(const Host *host, HostChild *child, Bytes bytes);

// Waits up to `milliseconds` for it to print something or to end. False once it has ended and all
// that it printed has been collected.
bool host_attend_child(const Host *host, HostChild *child, int milliseconds);

// If it is still running, asks it to end and insists after a second. Then releases all but
// child->printed. Does nothing to one that was never started, or that was stopped before.
void host_stop_child(const Host *host, HostChild *child);

// ---- Threads

enum { HOST_MOST_THREADS = 64 };

// The caller fills in the first two fields. It must not move until it has been joined.
typedef struct HostThread {
    void (*work)(void *context);
    void *context;
    struct SystemThread *system;
} HostThread;

bool host_start_thread(const Host *host, HostThread *thread, Problem *problem);

// Waits up to `milliseconds` for one of the threads to finish, and gives its index, or else
// `count`.
size_t host_join_any(const Host *host, HostThread *const *threads, size_t count, int milliseconds);

#endif
