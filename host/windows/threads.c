#include <process.h>

#include "host/windows/windows.h"

_Static_assert(HOST_MOST_THREADS <= MAXIMUM_WAIT_OBJECTS, "one call must wait for them all");

static unsigned __stdcall run_thread(void *argument) {
    HostThread *thread = argument;
    thread->work(thread->context);
    return 0;
}

// HostThread.system is the thread's handle. Its stack is the size that the linker gave the first.
bool system_start_thread(HostThread *thread, Problem *problem) {
    thread->system = (struct SystemThread *)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    return thread->system || windows_fail(problem, GetLastError());
}

size_t system_join_any(HostThread *const *threads, size_t count, int milliseconds) {
    HANDLE handles[HOST_MOST_THREADS] = {0};
    for (size_t i = 0; i < count; i++) {
        handles[i] = threads[i]->system;
    }
    size_t index =
        WaitForMultipleObjects((DWORD)count, handles, FALSE, (DWORD)milliseconds) - WAIT_OBJECT_0;
    if (index >= count) {
        return count;
    }
    (void)CloseHandle(handles[index]);
    threads[index]->system = NULL;
    return index;
}
