// Other programs. Each is put in a job, so that stopping it also stops whatever it has started.
// Unless it shares adder's streams, the system ends that job when adder ends.
#include "base/limits.h"
#include "host/windows/windows.h"

enum { STREAMS = 3, STOPPED_STATUS = 1 };

typedef struct SystemChild {
    HANDLE process;
    HANDLE job;
    HANDLE news;
    HANDLE input; // NULL if it has none
    PipeReader readers[2];
} SystemChild;

static void close_handle(HANDLE *handle) {
    if (*handle && *handle != INVALID_HANDLE_VALUE) {
        (void)CloseHandle(*handle);
    }
    *handle = NULL;
}

static void tie_to_adder(HANDLE job, bool tied) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags = tied ? JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE : 0;
    (void)SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

// ---- Starting

static Text name_of(const char *variable) {
    return (Text){variable, strcspn(variable, "=")};
}

static wchar_t *environment_with(Arena *arena, const char *variable) {
    const StringList *usual = windows_environment();
    Buffer block = {0};
    for (size_t i = 0; i < usual->count; i++) {
        if (!variable || !text_equal_nocase(name_of(usual->items[i]), name_of(variable))) {
            buffer_append(&block, usual->items[i], strlen(usual->items[i]) + 1);
        }
    }
    if (variable) {
        buffer_append(&block, variable, strlen(variable) + 1);
    }
    buffer_byte(&block, '\0');
    return windows_wide(arena, buffer_keep(&block, arena));
}

// Only the far ends can be inherited, and they are closed before another child starts.
static bool make_pipes(HostChild *child, HANDLE far_ends[STREAMS]) {
    SystemChild *own = child->system;
    bool made = true;
    for (HostStream stream = HOST_OUT; made && stream <= HOST_ERROR; stream++) {
        HANDLE near_end = NULL;
        made = CreatePipe(&near_end, &far_ends[stream], NULL, 0) &&
               pipe_reader_start(&own->readers[stream], near_end, own->news);
    }
    if (child->streams == CHILD_PIPED) {
        made = made && CreatePipe(&far_ends[HOST_IN], &own->input, NULL, 0);
    } else {
        far_ends[HOST_IN] = CreateFileW(L"NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                        NULL, OPEN_EXISTING, 0, NULL);
    }
    for (int i = 0; made && i < STREAMS; i++) {
        (void)SetHandleInformation(far_ends[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    }
    return made;
}

static DWORD create(HostChild *child, Arena *arena, const WindowsCommand *command,
                    const char *folder) {
    SystemChild *own = child->system;
    bool shares = child->streams == CHILD_SHARES;
    HANDLE far_ends[STREAMS] = {0};
    bool ready = shares || make_pipes(child, far_ends);
    STARTUPINFOW start = {
        .cb = sizeof start,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = shares ? GetStdHandle(STD_INPUT_HANDLE) : far_ends[HOST_IN],
        .hStdOutput = shares ? GetStdHandle(STD_OUTPUT_HANDLE) : far_ends[HOST_OUT],
        .hStdError = shares ? GetStdHandle(STD_ERROR_HANDLE) : far_ends[HOST_ERROR],
    };
    PROCESS_INFORMATION made;
    bool started =
        ready && CreateProcessW(windows_path(arena, command->program),
                                windows_wide(arena, text_of(command->line)), NULL, NULL, TRUE,
                                CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT,
                                environment_with(arena, child->variable),
                                folder ? windows_path(arena, folder) : NULL, &start, &made);
    DWORD error = started ? 0 : GetLastError();
    if (started) {
        own->process = made.hProcess;
        tie_to_adder(own->job, !shares);
        (void)AssignProcessToJobObject(own->job, own->process);
        (void)ResumeThread(made.hThread);
        close_handle(&made.hThread);
    }
    for (int i = 0; i < STREAMS; i++) {
        close_handle(&far_ends[i]);
    }
    return error;
}

static void release(HostChild *child) {
    SystemChild *own = child->system;
    for (HostStream stream = HOST_OUT; stream <= HOST_ERROR; stream++) {
        pipe_reader_stop(&own->readers[stream]);
        buffer_free(&own->readers[stream].bytes);
    }
    tie_to_adder(own->job, false); // to spare what a finished child left running on purpose
    close_handle(&own->job);
    close_handle(&own->process);
    close_handle(&own->input);
    close_handle(&own->news);
    free(own);
    child->system = NULL;
}

bool system_start_child(HostChild *child, const char *folder, Problem *problem) {
    Arena arena = {0};
    WindowsCommand command;
    bool started = windows_command(&arena, child->arguments, folder, &command, problem);
    if (started) {
        child->system = memory_zeroed(1, sizeof *child->system);
        child->system->job = CreateJobObjectW(NULL, NULL);
        child->system->news = CreateEventW(NULL, FALSE, FALSE, NULL);
        DWORD error = create(child, &arena, &command, folder);
        if (error != 0) {
            release(child);
            started = error == ERROR_BAD_EXE_FORMAT
                          ? FAIL(problem, "it is not a program; put its interpreter first")
                          : windows_fail(problem, error);
        }
    }
    arena_free(&arena);
    return started;
}

// ---- Attending

// True if there was anything.
static bool collect(HostChild *child) {
    bool any = false;
    for (HostStream stream = HOST_OUT; stream <= HOST_ERROR; stream++) {
        Buffer *buffer = &child->printed.streams[stream];
        size_t before = buffer->length;
        (void)pipe_reader_take(&child->system->readers[stream], buffer, SIZE_MAX);
        any |= buffer->length > before;
        if (buffer->length > LIMIT_PRINTED_BYTES) {
            buffer->length = before;
            child->overflowed = true;
        }
    }
    return any;
}

void system_attend_child(HostChild *child, int milliseconds) {
    SystemChild *own = child->system;
    double deadline = system_seconds() + milliseconds / 1000.0;
    HANDLE handles[] = {own->process, own->news};
    DWORD woken = WAIT_OBJECT_0 + 1;
    while (woken == WAIT_OBJECT_0 + 1 && !collect(child)) {
        double left = (deadline - system_seconds()) * 1000;
        DWORD wait = milliseconds < 0 ? INFINITE : left > 0 ? (DWORD)(left + 0.5) : 0;
        woken = WaitForMultipleObjects(COUNT_OF(handles), handles, FALSE, wait);
    }
    if (WaitForSingleObject(own->process, 0) != WAIT_TIMEOUT) {
        DWORD status = 0;
        (void)GetExitCodeProcess(own->process, &status);
        pipe_reader_stop(&own->readers[HOST_OUT]);
        pipe_reader_stop(&own->readers[HOST_ERROR]);
        (void)collect(child);
        child->status = (int)status;
        child->ended = true;
    }
}

bool system_send_to_child(HostChild *child, Bytes bytes) {
    return child->system->input && windows_write_all(child->system->input, bytes);
}

// There is no way to ask a program to end, other than by ending its input.
void system_stop_child(HostChild *child) {
    enum { GRACE_MILLISECONDS = 1000 };
    SystemChild *own = child->system;
    if (!child->ended) {
        DWORD grace = own->input ? GRACE_MILLISECONDS : 0;
        close_handle(&own->input);
        (void)WaitForSingleObject(own->process, grace);
        (void)TerminateJobObject(own->job, STOPPED_STATUS);
        (void)TerminateProcess(own->process, STOPPED_STATUS);
        while (!child->ended) {
            system_attend_child(child, GRACE_MILLISECONDS);
        }
    }
    release(child);
}
