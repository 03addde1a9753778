// Other programs. One whose output is kept runs in a process group of its own, so that stopping it
// also stops whatever it has started. The group's leader is a guard: a shell that waits on a pipe
// from adder, and kills the group if the pipe closes, as it does even when adder is killed
// outright.
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>

#include "base/limits.h"
#include "host/posix/posix.h"

enum { READ_STEP = 64 * 1024, MOST_READS = 16, STREAMS = 3, READ_END = 0, WRITE_END = 1 };

// How often to ask whether a child has ended, when no pipe will tell.
enum { LOOK_MILLISECONDS = 20 };
static const double FIRST_PAUSE_SECONDS = 0.0001;
static const double GRACE_SECONDS = 1;

extern char **environ; // NOLINT(readability-redundant-declaration): only some systems declare it

typedef struct SystemChild {
    pid_t id;
    pid_t group;        // 0 if it is in adder's
    pid_t guard;        // 0 if there is none
    int guard_pipe;     // -1 stands for a pipe that is not open
    int pipes[STREAMS]; // adder's ends, by HostStream
    bool wants_terminal;
} SystemChild;

static void close_pipe(int *end) {
    if (*end >= 0) {
        (void)close(*end);
    }
    *end = -1;
}

static int make_pipe(int *read_end, int *write_end) {
    int ends[2];
    if (pipe(ends) != 0) {
        return errno;
    }
    *read_end = ends[READ_END];
    *write_end = ends[WRITE_END];
    (void)fcntl(*read_end, F_SETFD, FD_CLOEXEC);
    (void)fcntl(*write_end, F_SETFD, FD_CLOEXEC);
    return 0;
}

// ---- Starting

static char **environment_with(const char *variable) {
    ARRAY(char *) list = {0};
    size_t name_length = variable ? strcspn(variable, "=") + 1 : 0;
    for (char **each = environ; *each; each++) {
        if (!variable || strncmp(*each, variable, name_length) != 0) {
            ARRAY_PUSH(list, *each);
        }
    }
    ARRAY_PUSH(list, (char *)variable);
    ARRAY_PUSH(list, NULL);
    return list.items;
}

// With `streams`, the program gets those, or /dev/null for -1, and joins `group`, or for 0 a new
// one.
static int spawn(const HostChild *child, const char *folder, const int *streams, pid_t group,
                 pid_t *id) {
    static const int TARGETS[STREAMS] = {
        [HOST_OUT] = STDOUT_FILENO, [HOST_ERROR] = STDERR_FILENO, [HOST_IN] = STDIN_FILENO};
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    (void)posix_spawn_file_actions_init(&actions);
    (void)posix_spawnattr_init(&attributes);
    for (int i = 0; streams && i < STREAMS; i++) {
        if (streams[i] >= 0) {
            (void)posix_spawn_file_actions_adddup2(&actions, streams[i], TARGETS[i]);
        } else {
            (void)posix_spawn_file_actions_addopen(&actions, TARGETS[i], "/dev/null", O_RDWR, 0);
        }
    }
    if (streams) {
        (void)posix_spawnattr_setpgroup(&attributes, group);
        (void)posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    }
    if (folder) {
        (void)posix_spawn_file_actions_addchdir_np(&actions, folder);
    }
    char **environment = environment_with(child->variable);
    int error = posix_spawnp(id, child->arguments[0], &actions, &attributes,
                             (char *const *)child->arguments, environment);
    free((void *)environment);
    (void)posix_spawnattr_destroy(&attributes);
    (void)posix_spawn_file_actions_destroy(&actions);
    return error;
}

// Where there is no shell, the child goes unguarded.
static void start_guard(SystemChild *own) {
    static const char *const COMMAND[] = {"/bin/sh", "-c",
                                          "trap '' INT TERM HUP; read line; kill -s KILL 0", NULL};
    int streams[STREAMS] = {-1, -1, -1};
    if (make_pipe(&streams[HOST_IN], &own->guard_pipe) != 0 ||
        spawn(&(HostChild){.arguments = COMMAND}, NULL, streams, 0, &own->guard) != 0) {
        own->guard = 0;
    }
    close_pipe(&streams[HOST_IN]);
}

static int start_with_pipes(HostChild *child, const char *folder) {
    SystemChild *own = child->system;
    int far_ends[STREAMS] = {-1, -1, -1};
    int error = make_pipe(&own->pipes[HOST_OUT], &far_ends[HOST_OUT]);
    error = error ? error : make_pipe(&own->pipes[HOST_ERROR], &far_ends[HOST_ERROR]);
    if (error == 0 && child->streams == CHILD_PIPED) {
        error = make_pipe(&far_ends[HOST_IN], &own->pipes[HOST_IN]);
    }
    if (error == 0) {
        start_guard(own);
        error = spawn(child, folder, far_ends, own->guard, &own->id);
    }
    own->group = error != 0 ? 0 : own->guard != 0 ? own->guard : own->id;
    for (int i = 0; i < STREAMS; i++) {
        close_pipe(&far_ends[i]);
        if (own->pipes[i] >= 0) {
            (void)fcntl(own->pipes[i], F_SETFL, O_NONBLOCK);
        }
    }
    return error;
}

static void release(HostChild *child) {
    SystemChild *own = child->system;
    // The guard goes before its pipe does, to spare what a finished child left running on purpose.
    if (own->guard != 0) {
        (void)kill(own->guard, SIGKILL);
        (void)waitpid(own->guard, NULL, 0);
    }
    close_pipe(&own->guard_pipe);
    for (int i = 0; i < STREAMS; i++) {
        close_pipe(&own->pipes[i]);
    }
    free(own);
    child->system = NULL;
}

bool system_start_child(HostChild *child, const char *folder, Problem *problem) {
    // If it is inherited as ignored, children vanish without a status.
    (void)signal(SIGCHLD, SIG_DFL);
    child->system = memory_zeroed(1, sizeof *child->system);
    *child->system = (SystemChild){.guard_pipe = -1, .pipes = {-1, -1, -1}};
    int error = child->streams == CHILD_SHARES ? spawn(child, folder, NULL, 0, &child->system->id)
                                               : start_with_pipes(child, folder);
    if (error != 0) {
        release(child);
    }
    return error == 0 || posix_fail(problem, error);
}

// ---- Attending

// Takes what is waiting, up to a pipe's largest size. True if there was anything.
static bool drain(HostChild *child, HostStream stream) {
    int *end = &child->system->pipes[stream];
    Buffer *buffer = &child->printed.streams[stream];
    int reads = 0;
    for (; *end >= 0 && reads < MOST_READS; reads++) {
        ssize_t count = read(*end, buffer_extend(buffer, READ_STEP), READ_STEP);
        bool keep = count > 0 && buffer->length <= LIMIT_PRINTED_BYTES;
        child->overflowed |= count > 0 && !keep;
        buffer->length -= READ_STEP - (keep ? (size_t)count : 0);
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
            close_pipe(end);
        }
        if (count <= 0) {
            break;
        }
    }
    return reads > 0;
}

static bool drain_both(HostChild *child) {
    bool out = drain(child, HOST_OUT);
    return drain(child, HOST_ERROR) || out;
}

static void await_pipes(const SystemChild *own, bool sending, int milliseconds) {
    struct pollfd watched[STREAMS] = {{own->pipes[HOST_OUT], POLLIN, 0},
                                      {own->pipes[HOST_ERROR], POLLIN, 0},
                                      {sending ? own->pipes[HOST_IN] : -1, POLLOUT, 0}};
    (void)poll(watched, STREAMS, milliseconds);
}

// Gives the terminal to the group `to`, if the group `from` has it.
static bool pass_terminal(pid_t from, pid_t to) {
    sigset_t stop;
    sigset_t usual;
    (void)sigemptyset(&stop);
    (void)sigaddset(&stop, SIGTTOU);
    (void)pthread_sigmask(SIG_BLOCK, &stop, &usual);
    int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
    bool passed = terminal >= 0 && tcgetpgrp(terminal) == from && tcsetpgrp(terminal, to) == 0;
    close_pipe(&terminal);
    (void)pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return passed;
}

// A group of its own is stopped when it asks for a password, say, until it is lent the terminal.
static void look_at(HostChild *child, bool block) {
    SystemChild *own = child->system;
    int raw = 0;
    pid_t found = waitpid(own->id, &raw, block ? 0 : WNOHANG | WUNTRACED);
    if (found > 0 && WIFSTOPPED(raw)) {
        own->wants_terminal |= own->group && (WSTOPSIG(raw) == SIGTTIN || WSTOPSIG(raw) == SIGTTOU);
    } else if (found > 0 || (found < 0 && errno != EINTR)) {
        child->ended = true;
        child->status = WIFSIGNALED(raw) ? 128 + WTERMSIG(raw) : WEXITSTATUS(raw);
        (void)drain_both(child);
    }
    if (own->wants_terminal && child->ended) {
        (void)pass_terminal(own->group, getpgrp());
    } else if (own->wants_terminal && pass_terminal(getpgrp(), own->group)) {
        (void)kill(-own->group, SIGCONT);
    }
}

// The pipes alone cannot tell of the end: a program left in the background may hold them open.
void system_attend_child(HostChild *child, int milliseconds) {
    const SystemChild *own = child->system;
    double deadline = system_seconds() + milliseconds / 1000.0;
    double pause = FIRST_PAUSE_SECONDS;
    while (!drain_both(child)) {
        look_at(child, false);
        int left = milliseconds < 0 ? LOOK_MILLISECONDS
                                    : (int)((deadline - system_seconds()) * 1000 + 0.5);
        if (child->ended || left <= 0) {
            return;
        }
        if (own->pipes[HOST_OUT] >= 0 || own->pipes[HOST_ERROR] >= 0) {
            await_pipes(own, false, left < LOOK_MILLISECONDS ? left : LOOK_MILLISECONDS);
        } else {
            system_sleep(pause);
            pause *= pause * 2000 < LOOK_MILLISECONDS ? 2 : 1;
        }
    }
    look_at(child, false);
}

// Its output is collected meanwhile, or each might wait for the other to read.
bool system_send_to_child(HostChild *child, Bytes bytes) {
    SystemChild *own = child->system;
    struct sigaction usual;
    (void)sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, &usual);
    while (bytes.length > 0 && own->pipes[HOST_IN] >= 0) {
        ssize_t count = write(own->pipes[HOST_IN], bytes.data, bytes.length);
        if (count >= 0) {
            bytes = (Bytes){bytes.data + count, bytes.length - (size_t)count};
        } else if (errno == EAGAIN || errno == EINTR) {
            await_pipes(own, true, -1);
            (void)drain_both(child);
        } else {
            close_pipe(&own->pipes[HOST_IN]);
        }
    }
    (void)sigaction(SIGPIPE, &usual, NULL);
    return bytes.length == 0;
}

void system_stop_child(HostChild *child) {
    SystemChild *own = child->system;
    if (!child->ended) {
        pid_t all = own->group != 0 ? -own->group : own->id;
        close_pipe(&own->pipes[HOST_IN]);
        (void)kill(all, SIGTERM);
        for (double start = system_seconds();
             !child->ended && system_seconds() < start + GRACE_SECONDS;) {
            system_attend_child(child, LOOK_MILLISECONDS);
        }
        if (!child->ended || own->guard != 0) {
            (void)kill(all, SIGKILL);
        }
        if (!child->ended) {
            (void)kill(own->id, SIGKILL); // it may have left the group
        }
        while (!child->ended) {
            look_at(child, true);
        }
    }
    release(child);
}
