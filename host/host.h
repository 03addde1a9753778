// Everything that adder asks of the operating system. A port replaces host.c and nothing else.
#ifndef ADDER_HOST_HOST_H
#define ADDER_HOST_HOST_H

#include <time.h>

#include "base/buffer.h"
#include "base/files.h"
#include "base/path.h"

// Call once, first.
void host_start(void);

// ---- Files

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

// Both failures fill in the problem, which does not repeat the path.
FileStatus host_read(const char *path, HostFile *file, Problem *problem);
void host_release(HostFile *file);

// Follows symbolic links.
HostStatus host_status(const char *path);

// What the symbolic link at `path` holds, or NULL if it is not one.
const char *host_link_target(Arena *arena, const char *path);

// Fills an empty list with the folder's names, without "." and "..", in byte order.
bool host_list_folder(Arena *arena, const char *path, StringList *names);

// Makes a folder and any missing parents.
bool host_make_folders(const char *path, Problem *problem);

// Creates `path`, which must not exist, with the permissions of `model` if that exists.
// A failure leaves no file.
bool host_write_new(const char *path, Bytes contents, const char *model, Problem *problem);

// Writes to a pipe or a device.
bool host_write_stream(const char *path, Bytes contents, Problem *problem);
bool host_rename(const char *from, const char *to, Problem *problem);

// Removes a file or an empty folder.
bool host_remove(const char *path);
const char *host_current_folder(Arena *arena);
bool host_change_folder(const char *path, Problem *problem);

// Takes a lock on a folder, which workers share. False only if it is taken and `block` is false:
// where there are no locks, all may go ahead.
bool host_lock_folder(const char *path, bool block, int *lock);
void host_unlock_folder(int lock);

// The running program's own file; HOST_MISSING where the system does not say.
HostStatus host_program_status(void);

// ---- Standard streams and the terminal

typedef enum HostStream { HOST_IN, HOST_OUT, HOST_ERROR } HostStream;

// Unbuffered. False if not all of it was written.
bool host_print(HostStream stream, Bytes bytes);
bool host_is_terminal(HostStream stream);
bool host_terminal_size(unsigned *columns, unsigned *rows);

// Delivers keys at once, without echo. Until host_terminal_end, any way of stopping the program
// that can be caught first prints `farewell` and restores the terminal.
bool host_terminal_begin(const char *farewell);
void host_terminal_end(void);

// Waits up to `milliseconds` for input. The count of bytes read, or -1 at the end of input.
long host_terminal_read(uint8_t *keys, size_t capacity, int milliseconds);

// ---- Time and the environment

// NULL if unset or empty.
const char *host_variable(const char *name);
void host_set_variable(const char *name, const char *value);

// Nanoseconds since 1970, and seconds on a clock that never jumps.
int64_t host_wall_time(void);
double host_seconds(void);
void host_sleep(double seconds);
struct tm host_calendar(int64_t seconds, bool local);

// ---- Processes

// While held, an interrupt waits, so that a set of outputs is replaced whole.
void host_hold_interrupts(bool hold);
long host_process_id(void);
unsigned host_processor_count(void);

// Starts a program found along PATH, with no shell. `arguments` ends with NULL.
bool host_start_program(const char *const *arguments, long *process, Problem *problem);

// Collects a finished child and returns it: 0 if it has not finished and `block` is false, or if
// there is none. Death by a signal gives a status of 128 plus its number.
long host_wait(long process, bool block, int *status);

// Asks a child to end, insists after a second, and collects it.
void host_stop(long process);

enum { WORKER_OUT, WORKER_ERRORS, WORKER_REPLY, WORKER_CHANNELS, HOST_MOST_WORKERS = 64 };

// A copy of this process that does one piece of work. What it prints is kept, not shown.
typedef struct HostWorker {
    long process; // 0 once it has finished
    int status;   // as host_wait gives it
    int pipes[WORKER_CHANNELS];
    Buffer received[WORKER_CHANNELS]; // the caller frees these
} HostWorker;

typedef void HostWork(void *context, Buffer *reply);

bool host_start_worker(HostWorker *worker, HostWork *work, void *context, Problem *problem);

// Waits up to `milliseconds` for news of any of them. Some may have finished afterwards.
void host_attend_workers(HostWorker *workers, size_t count, int milliseconds);

#endif
