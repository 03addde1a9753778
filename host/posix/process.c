// This process: its start, its environment and its interrupts.
#include <signal.h>
#include <stdatomic.h>

#include "host/posix/posix.h"

static const int INTERRUPTS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static const char *program_name;
static unsigned holds;
static struct sigaction usual_actions[COUNT_OF(INTERRUPTS)];
static atomic_int held_interrupt;

// NOLINTNEXTLINE(readability-non-const-parameter): the Windows half changes them
void native_start(int *count, char ***arguments) {
    posix_prepare_heap();
    program_name = *count > 0 ? (*arguments)[0] : NULL;
    // Passing a file size limit must be an error that is reported, like a full disc.
    (void)signal(SIGXFSZ, SIG_IGN);
}

const char *system_variable(const char *name) {
    return getenv(name);
}

static void note_interrupt(int number) {
    held_interrupt = number;
}

void system_hold_interrupts(bool hold) {
    holds = hold ? holds + 1 : holds - 1;
    if (holds != (hold ? 1 : 0)) {
        return;
    }
    struct sigaction noting = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(INTERRUPTS); i++) {
        if (hold) {
            (void)sigaction(INTERRUPTS[i], NULL, &usual_actions[i]);
        }
        // One that is ignored, as under nohup, stays so.
        if (usual_actions[i].sa_handler != SIG_IGN) {
            (void)sigaction(INTERRUPTS[i], hold ? &noting : &usual_actions[i], NULL);
        }
    }
    if (!hold && held_interrupt != 0) {
        (void)raise(held_interrupt);
    }
}

bool system_was_interrupted(void) {
    return held_interrupt != 0;
}

long system_process_id(void) {
    return getpid();
}

bool system_process_exists(long id) {
    return id > 0 && (kill((pid_t)id, 0) == 0 || errno != ESRCH);
}

unsigned system_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

// POSIX has no call for this, so the program is found again as the shell found it.
const char *system_program_path(Arena *arena) {
    Problem ignored;
    if (program_name && strchr(program_name, '/')) {
        return system_real_path(arena, program_name, &ignored);
    }
    for (const char *rest = program_name ? getenv("PATH") : NULL; rest;) {
        Text folder = {rest, strcspn(rest, ":")};
        const char *path = path_join(arena, folder, program_name);
        if (access(path, X_OK) == 0 && system_status(path).kind == HOST_FILE) {
            return system_real_path(arena, path, &ignored);
        }
        rest = rest[folder.length] ? rest + folder.length + 1 : NULL;
    }
    return NULL;
}
