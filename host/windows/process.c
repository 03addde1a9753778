// This process: its start, its environment, its clocks and its interrupts.
#include <stdatomic.h>

#include "host/windows/windows.h"

// Windows gives a process five seconds after its console is closed.
enum { CLOSING_MILLISECONDS = 4000, LONGEST_PATH = 32768 };

static Arena lasting;
static StringList environment;
static bool has_escapes;
static atomic_uint holds;
static atomic_bool interrupted;

// The C library's own splitting of the command line, which it offers only under this name.
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***environment, int expand_wildcards,
                   int *start_options);

static BOOL WINAPI note_interrupt(DWORD kind) {
    if (holds == 0) {
        windows_restore_console();
        return FALSE;
    }
    interrupted = true;
    // For these, the process ends when this returns.
    if (kind != CTRL_C_EVENT && kind != CTRL_BREAK_EVENT) {
        Sleep(CLOSING_MILLISECONDS);
    }
    return TRUE;
}

void native_start(int *count, char ***arguments) {
    wchar_t **wide = NULL;
    wchar_t **variables = NULL;
    int options = 0;
    (void)__wgetmainargs(count, &wide, &variables, 0, &options);
    *arguments = ARENA_ARRAY(&lasting, char *, (size_t)*count + 1);
    for (int i = 0; i < *count; i++) {
        (*arguments)[i] = windows_narrow(&lasting, wide[i], wcslen(wide[i]));
    }
    wchar_t *block = GetEnvironmentStringsW();
    for (const wchar_t *each = block; each && *each; each += wcslen(each) + 1) {
        ARRAY_PUSH(environment, windows_narrow(&lasting, each, wcslen(each)));
    }
    (void)FreeEnvironmentStringsW(block);
    // An empty drive must be an error, and not a dialogue box.
    (void)SetErrorMode(SEM_FAILCRITICALERRORS);
    (void)SetConsoleCtrlHandler(note_interrupt, TRUE);
    has_escapes = windows_console_takes_escapes();
    (void)atexit(windows_restore_console);
}

const StringList *windows_environment(void) {
    return &environment;
}

const char *system_variable(const char *name) {
    // A console sets neither of the variables by which a terminal says what it can do.
    if (strcmp(name, "TERM") == 0 && !has_escapes) {
        return "dumb";
    }
    for (size_t i = 0; i < environment.count; i++) {
        const char *each = environment.items[i];
        size_t length = strcspn(each, "=");
        if (each[length] && text_equal_nocase((Text){each, length}, text_of(name))) {
            return each + length + 1;
        }
    }
    return strcmp(name, "COLORTERM") == 0 && has_escapes ? "truecolor" : NULL;
}

// ---- Time

int64_t system_wall_time(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return windows_nanoseconds((int64_t)now.dwHighDateTime << 32 | now.dwLowDateTime);
}

double system_seconds(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    (void)QueryPerformanceCounter(&count);
    (void)QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

void system_sleep(double seconds) {
    Sleep((DWORD)(seconds * 1000 + 0.5));
}

struct tm system_calendar(int64_t seconds, bool local) {
    __time64_t time = seconds;
    struct tm calendar;
    bool known = (local ? _localtime64_s(&calendar, &time) : _gmtime64_s(&calendar, &time)) == 0;
    return known ? calendar : (struct tm){.tm_mday = 1};
}

// ---- The process

void system_hold_interrupts(bool hold) {
    holds = hold ? holds + 1 : holds - 1;
    if (holds == 0 && interrupted) {
        windows_restore_console();
        ExitProcess(STATUS_CONTROL_C_EXIT);
    }
}

bool system_was_interrupted(void) {
    return interrupted;
}

long system_process_id(void) {
    return (long)GetCurrentProcessId();
}

bool system_process_exists(long id) {
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
    if (!process) {
        return GetLastError() == ERROR_ACCESS_DENIED;
    }
    bool running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    (void)CloseHandle(process);
    return running;
}

unsigned system_processor_count(void) {
    SYSTEM_INFO about;
    GetSystemInfo(&about);
    return about.dwNumberOfProcessors;
}

const char *system_program_path(Arena *arena) {
    wchar_t *path = ARENA_ARRAY(arena, wchar_t, LONGEST_PATH);
    DWORD length = GetModuleFileNameW(NULL, path, LONGEST_PATH);
    Problem ignored;
    return length > 0 ? system_real_path(arena, windows_narrow(arena, path, length), &ignored)
                      : NULL;
}
