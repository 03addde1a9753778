// The standard streams, and the terminal that they may lead to.
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>

#include "host/posix/posix.h"

static const int FATAL_SIGNALS[] = {SIGINT,  SIGTERM, SIGHUP, SIGQUIT, SIGPIPE,
                                    SIGABRT, SIGSEGV, SIGBUS, SIGFPE};

// Static because a signal handler has no other way to reach it.
static struct {
    struct termios settings;
    Bytes farewell;
} saved_terminal;

static const int DESCRIPTORS[] = {
    [HOST_OUT] = STDOUT_FILENO, [HOST_ERROR] = STDERR_FILENO, [HOST_IN] = STDIN_FILENO};

bool system_print(HostStream stream, Bytes bytes) {
    return posix_write_all(DESCRIPTORS[stream], bytes);
}

bool system_is_terminal(HostStream stream) {
    return isatty(DESCRIPTORS[stream]) == 1;
}

bool system_terminal_size(unsigned *columns, unsigned *rows) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) {
        return false;
    }
    *columns = size.ws_col;
    *rows = size.ws_row;
    return true;
}

static void restore_terminal(void) {
    (void)posix_write_all(STDOUT_FILENO, saved_terminal.farewell);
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

bool native_terminal_begin(const char *farewell) {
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

void native_terminal_end(void) {
    restore_terminal();
    handle_fatal_signals(SIG_DFL);
}

long system_read_input(uint8_t *bytes, size_t capacity, int milliseconds) {
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) <= 0) {
        return 0;
    }
    ssize_t count = read(STDIN_FILENO, bytes, capacity);
    return count > 0 ? count : count < 0 && errno == EINTR ? 0 : -1;
}
