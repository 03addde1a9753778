#include "host/host.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "base/limits.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifndef MAP_POPULATE
#define MAP_POPULATE 0
#endif
#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

// From this size on, mapping a file beats reading it, which takes a page fault for each 4 KB.
enum { MAPPED_FILE_BYTES = 128 * 1024, READ_STEP = 64 * 1024, LONGEST_PATH = 4096 };
enum { NANOSECONDS = 1000000000 };

extern char **environ;

static bool fail_with(Problem *problem, int error) {
    problem_set(problem, "%s", strerror(error));
    problem->text[0] = ascii_lower(problem->text[0]);
    return false;
}

void host_start(void) {
    // Passing a file size limit must be an error that is reported, like a full disc.
    (void)signal(SIGXFSZ, SIG_IGN);
}

// ---- Files

static bool refuse_size(Problem *problem) {
    return FAIL(problem, "it is over the file size limit of %d MB", LIMIT_FILE_BYTES >> 20);
}

static bool read_to_end(int descriptor, size_t expected, HostFile *file, Problem *problem) {
    Buffer buffer = {0};
    for (size_t step = expected + 1;;) {
        ssize_t count = read(descriptor, buffer_extend(&buffer, step), step);
        buffer.length -= step - (count > 0 ? (size_t)count : 0);
        if (count == 0) {
            *file = (HostFile){buffer_bytes(&buffer), false};
            return true;
        }
        if ((count < 0 && errno != EINTR) || buffer.length > LIMIT_FILE_BYTES) {
            int error = errno;
            buffer_free(&buffer);
            return count < 0 ? fail_with(problem, error) : refuse_size(problem);
        }
        step = buffer.length == expected ? 1 : READ_STEP;
    }
}

// Assembling takes about as much heap as the source is long. Asking for those pages in one call
// costs half of what faulting them in one by one does.
static void prepare_heap(size_t size) {
#if defined(__GLIBC__) && defined(MADV_POPULATE_WRITE)
    enum { MOST = 4 * 1024 * 1024, PAGE = 4096 };
    size = size < MOST ? size : MOST;
    (void)mallopt(M_MMAP_THRESHOLD, 2 * MOST);
    (void)mallopt(M_TRIM_THRESHOLD, 2 * MOST);
    char *block = memory_resize(NULL, size);
    (void)madvise(block + (PAGE - (uintptr_t)block % PAGE), size - PAGE, MADV_POPULATE_WRITE);
    free(block);
#else
    (void)size;
#endif
}

static bool read_open_file(int descriptor, HostFile *file, Problem *problem) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return fail_with(problem, errno);
    }
    if (S_ISDIR(status.st_mode)) {
        return FAIL(problem, "it is a folder, not a file");
    }
    size_t size = S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    if (size > LIMIT_FILE_BYTES) {
        return refuse_size(problem);
    }
    if (size >= MAPPED_FILE_BYTES) {
        void *map = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
        if (map != MAP_FAILED) {
            prepare_heap(size);
            *file = (HostFile){{map, size}, true};
            return true;
        }
    }
    return read_to_end(descriptor, size, file, problem);
}

FileStatus host_read(const char *path, HostFile *file, Problem *problem) {
    *file = (HostFile){0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        int error = errno;
        (void)fail_with(problem, error);
        return error == ENOENT || error == ENOTDIR ? FILE_MISSING : FILE_UNREADABLE;
    }
    bool done = read_open_file(descriptor, file, problem);
    (void)close(descriptor);
    return done ? FILE_READ : FILE_UNREADABLE;
}

void host_release(HostFile *file) {
    if (file->mapped) {
        (void)munmap((void *)file->contents.data, file->contents.length);
    } else {
        free((void *)file->contents.data);
    }
    *file = (HostFile){0};
}

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)time.tv_sec * NANOSECONDS + time.tv_nsec;
}

HostStatus host_status(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (HostStatus){.kind = HOST_MISSING};
    }
    HostKind kind = S_ISREG(status.st_mode)   ? HOST_FILE
                    : S_ISDIR(status.st_mode) ? HOST_FOLDER
                                              : HOST_STREAM;
    return (HostStatus){kind,          (uint64_t)status.st_size,    status.st_dev,
                        status.st_ino, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)};
}

const char *host_link_target(Arena *arena, const char *path) {
    char target[LONGEST_PATH];
    ssize_t length = readlink(path, target, sizeof target);
    return length < 0 ? NULL : arena_string(arena, (Text){target, (size_t)length});
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool host_list_folder(Arena *arena, const char *path, StringList *names) {
    DIR *folder = opendir(path[0] ? path : ".");
    if (!folder) {
        return false;
    }
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            ARRAY_PUSH(*names, arena_string(arena, text_of(entry->d_name)));
        }
    }
    (void)closedir(folder);
    ARRAY_RESERVE(*names, 1);
    qsort((void *)names->items, names->count, sizeof *names->items, compare_names);
    return true;
}

bool host_make_folders(const char *path, Problem *problem) {
    Buffer prefix = {0};
    int error = 0;
    for (const char *at = path; *at && error == 0; at++) {
        buffer_byte(&prefix, (uint8_t)*at);
        const char *folder = buffer_terminated(&prefix);
        if ((at[1] == '/' || at[1] == '\0') && mkdir(folder, 0777) != 0) {
            error = errno == EEXIST ? ENOTDIR : errno;
            error = host_status(folder).kind == HOST_FOLDER ? 0 : error;
        }
    }
    buffer_free(&prefix);
    return error == 0 || fail_with(problem, error);
}

static bool write_all(int descriptor, Bytes bytes) {
    while (bytes.length > 0) {
        ssize_t count = write(descriptor, bytes.data, bytes.length);
        if (count < 0 && errno == EAGAIN) {
            (void)poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (count < 0 && errno != EINTR) {
            return false;
        } else if (count > 0) {
            bytes = (Bytes){bytes.data + count, bytes.length - (size_t)count};
        }
    }
    return true;
}

static bool write_and_close(int descriptor, Bytes contents, Problem *problem) {
    int error = write_all(descriptor, contents) ? 0 : errno;
    if (close(descriptor) != 0 && error == 0) {
        error = errno;
    }
    return error == 0 || fail_with(problem, error);
}

bool host_write_new(const char *path, Bytes contents, const char *model, Problem *problem) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return fail_with(problem, errno);
    }
    struct stat status;
    if (model && stat(model, &status) == 0) {
        (void)fchmod(descriptor, status.st_mode & 0777);
    }
    if (!write_and_close(descriptor, contents, problem)) {
        (void)unlink(path);
        return false;
    }
    return true;
}

bool host_write_stream(const char *path, Bytes contents, Problem *problem) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    return descriptor < 0 ? fail_with(problem, errno)
                          : write_and_close(descriptor, contents, problem);
}

bool host_rename(const char *from, const char *to, Problem *problem) {
    return rename(from, to) == 0 || fail_with(problem, errno);
}

bool host_remove(const char *path) {
    return remove(path) == 0;
}

const char *host_current_folder(Arena *arena) {
    char path[LONGEST_PATH];
    return getcwd(path, sizeof path) ? arena_string(arena, text_of(path)) : ".";
}

bool host_change_folder(const char *path, Problem *problem) {
    return chdir(path) == 0 || fail_with(problem, errno);
}

bool host_lock_folder(const char *path, bool block, int *lock) {
    *lock = open(path, O_RDONLY | O_CLOEXEC);
    if (*lock >= 0 && flock(*lock, LOCK_EX | (block ? 0 : LOCK_NB)) != 0 && errno == EWOULDBLOCK) {
        (void)close(*lock);
        return false;
    }
    return true;
}

void host_unlock_folder(int lock) {
    if (lock >= 0) {
        (void)close(lock);
    }
}

HostStatus host_program_status(void) {
    return host_status("/proc/self/exe");
}

// ---- Standard streams and the terminal

static const int FATAL_SIGNALS[] = {SIGINT,  SIGTERM, SIGHUP, SIGQUIT, SIGPIPE,
                                    SIGABRT, SIGSEGV, SIGBUS, SIGFPE};

// Static because a signal handler has no other way to reach it.
static struct {
    struct termios settings;
    Bytes farewell;
} saved_terminal;

// In a worker: the stream is a pipe, and what goes down it will be shown on a terminal.
static bool leads_to_terminal[HOST_ERROR + 1];

bool host_print(HostStream stream, Bytes bytes) {
    return write_all((int)stream, bytes);
}

bool host_is_terminal(HostStream stream) {
    return leads_to_terminal[stream] || isatty((int)stream) == 1;
}

bool host_terminal_size(unsigned *columns, unsigned *rows) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) {
        return false;
    }
    *columns = size.ws_col;
    *rows = size.ws_row;
    return true;
}

static void restore_terminal(void) {
    (void)write_all(STDOUT_FILENO, saved_terminal.farewell);
    (void)tcsetattr(STDIN_FILENO, TCSAFLUSH, &saved_terminal.settings);
}

static void restore_terminal_and_die(int number) {
    restore_terminal();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static void handle_fatal_signals(void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler};
    for (size_t i = 0; i < COUNT_OF(FATAL_SIGNALS); i++) {
        (void)sigaction(FATAL_SIGNALS[i], &action, NULL);
    }
}

bool host_terminal_begin(const char *farewell) {
    if (tcgetattr(STDIN_FILENO, &saved_terminal.settings) != 0) {
        return false;
    }
    saved_terminal.farewell = bytes_of_text(text_of(farewell));
    handle_fatal_signals(restore_terminal_and_die);
    struct termios raw = saved_terminal.settings;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_iflag &= ~(tcflag_t)IXON;
    raw.c_cc[VSUSP] = _POSIX_VDISABLE; // a suspended program could not restore the terminal
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    return tcsetattr(STDIN_FILENO, TCSANOW, &raw) == 0;
}

void host_terminal_end(void) {
    restore_terminal();
    handle_fatal_signals(SIG_DFL);
}

long host_terminal_read(uint8_t *keys, size_t capacity, int milliseconds) {
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) <= 0) {
        return 0;
    }
    ssize_t count = read(STDIN_FILENO, keys, capacity);
    return count > 0 ? count : count < 0 && errno == EINTR ? 0 : -1;
}

// ---- Time and the environment

const char *host_variable(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

void host_set_variable(const char *name, const char *value) {
    (void)setenv(name, value, 1);
}

static int64_t read_clock(clockid_t clock) {
    struct timespec now = {0};
    (void)clock_gettime(clock, &now);
    return nanoseconds(now);
}

int64_t host_wall_time(void) {
    return read_clock(CLOCK_REALTIME);
}

double host_seconds(void) {
    return (double)read_clock(CLOCK_MONOTONIC) / NANOSECONDS;
}

void host_sleep(double seconds) {
    if (seconds > 0) {
        int64_t total = (int64_t)(seconds * NANOSECONDS);
        (void)nanosleep(&(struct timespec){total / NANOSECONDS, total % NANOSECONDS}, NULL);
    }
}

struct tm host_calendar(int64_t seconds, bool local) {
    time_t time = (time_t)seconds;
    struct tm calendar = {.tm_mday = 1};
    (void)(local ? localtime_r(&time, &calendar) : gmtime_r(&time, &calendar));
    return calendar;
}

// ---- Processes

void host_hold_interrupts(bool hold) {
    sigset_t signals;
    (void)sigemptyset(&signals);
    (void)sigaddset(&signals, SIGINT);
    (void)sigaddset(&signals, SIGTERM);
    (void)sigaddset(&signals, SIGHUP);
    (void)sigaddset(&signals, SIGQUIT);
    (void)sigprocmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &signals, NULL);
}

long host_process_id(void) {
    return getpid();
}

unsigned host_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

bool host_start_program(const char *const *arguments, long *process, Problem *problem) {
    // It must not inherit held interrupts.
    posix_spawnattr_t attributes;
    sigset_t none;
    (void)sigemptyset(&none);
    (void)posix_spawnattr_init(&attributes);
    (void)posix_spawnattr_setsigmask(&attributes, &none);
    (void)posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child = 0;
    int error =
        posix_spawnp(&child, arguments[0], NULL, &attributes, (char *const *)arguments, environ);
    (void)posix_spawnattr_destroy(&attributes);
    *process = error == 0 ? child : 0;
    return error == 0 || fail_with(problem, error);
}

long host_wait(long process, bool block, int *status) {
    int raw = 0;
    pid_t child = 0;
    do {
        child = waitpid((pid_t)process, &raw, block ? 0 : WNOHANG);
    } while (child < 0 && errno == EINTR);
    *status = WIFSIGNALED(raw) ? 128 + WTERMSIG(raw) : WEXITSTATUS(raw);
    return child > 0 ? child : 0;
}

void host_stop(long process) {
    int status = 0;
    (void)kill((pid_t)process, SIGTERM);
    for (double start = host_seconds(); host_seconds() < start + 1; host_sleep(0.005)) {
        if (host_wait(process, false, &status)) {
            return;
        }
    }
    (void)kill((pid_t)process, SIGKILL);
    (void)host_wait(process, true, &status);
}

// ---- Workers

static void close_pipes(int *pipes) {
    for (int i = 0; i < WORKER_CHANNELS; i++) {
        if (pipes[i] >= 0) {
            (void)close(pipes[i]);
        }
        pipes[i] = -1;
    }
}

static void be_worker(const int *pipes, HostWork *work, void *context) {
    leads_to_terminal[HOST_OUT] = host_is_terminal(HOST_OUT);
    leads_to_terminal[HOST_ERROR] = host_is_terminal(HOST_ERROR);
    (void)dup2(pipes[WORKER_OUT], STDOUT_FILENO);
    (void)dup2(pipes[WORKER_ERRORS], STDERR_FILENO);
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (nothing >= 0) {
        (void)dup2(nothing, STDIN_FILENO);
    }
    Buffer reply = {0};
    work(context, &reply);
    _exit(write_all(pipes[WORKER_REPLY], buffer_bytes(&reply)) ? 0 : 1);
}

bool host_start_worker(HostWorker *worker, HostWork *work, void *context, Problem *problem) {
    *worker = (HostWorker){.pipes = {-1, -1, -1}};
    int far_ends[WORKER_CHANNELS] = {-1, -1, -1};
    int made = 0;
    for (int ends[2]; made < WORKER_CHANNELS && pipe(ends) == 0; made++) {
        worker->pipes[made] = ends[0];
        far_ends[made] = ends[1];
        (void)fcntl(ends[0], F_SETFL, O_NONBLOCK);
        (void)fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        (void)fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    }
    // If it is inherited as ignored, children vanish without a status.
    (void)signal(SIGCHLD, SIG_DFL);
    pid_t child = made == WORKER_CHANNELS ? fork() : -1;
    int error = errno;
    if (child <= 0) {
        close_pipes(worker->pipes);
    }
    if (child == 0) {
        be_worker(far_ends, work, context);
    }
    close_pipes(far_ends);
    worker->process = child > 0 ? child : 0;
    return child > 0 || fail_with(problem, error);
}

// Takes what is waiting, up to a pipe's largest size. False at the end of the channel.
static bool drain(HostWorker *worker, int channel) {
    Buffer *buffer = &worker->received[channel];
    ssize_t count = 1;
    for (int steps = 0; steps < 16 && count > 0; steps++) {
        count = read(worker->pipes[channel], buffer_extend(buffer, READ_STEP), READ_STEP);
        bool keep = count > 0 && buffer->length <= LIMIT_PRINTED_BYTES;
        buffer->length -= READ_STEP - (keep ? (size_t)count : 0);
    }
    return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

void host_attend_workers(HostWorker *workers, size_t count, int milliseconds) {
    struct pollfd watched[HOST_MOST_WORKERS * WORKER_CHANNELS];
    size_t total = count * WORKER_CHANNELS;
    for (size_t i = 0; i < total; i++) {
        const HostWorker *worker = &workers[i / WORKER_CHANNELS];
        int descriptor = worker->process ? worker->pipes[i % WORKER_CHANNELS] : -1;
        watched[i] = (struct pollfd){.fd = descriptor, .events = POLLIN};
    }
    (void)poll(watched, total, milliseconds);
    for (size_t i = 0; i < total; i++) {
        HostWorker *worker = &workers[i / WORKER_CHANNELS];
        int channel = (int)(i % WORKER_CHANNELS);
        if (watched[i].revents == 0 || drain(worker, channel)) {
            continue;
        }
        (void)close(worker->pipes[channel]);
        worker->pipes[channel] = -1;
        // The reply marks the end: a program left in the background may hold the other two open.
        if (channel == WORKER_REPLY) {
            (void)host_wait(worker->process, true, &worker->status);
            (void)drain(worker, WORKER_OUT);
            (void)drain(worker, WORKER_ERRORS);
            close_pipes(worker->pipes);
            worker->process = 0;
        }
    }
}
