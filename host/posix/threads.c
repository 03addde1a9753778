#include <pthread.h>

#include "host/posix/posix.h"

// As much as the first thread has. Some systems give others only a sixteenth of that.
enum { STACK_BYTES = 8 * 1024 * 1024 };

typedef struct SystemThread {
    pthread_t id;
    bool finished; // guarded by `mutex`
} SystemThread;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t one_finished = PTHREAD_COND_INITIALIZER;

static void *run_thread(void *argument) {
    HostThread *thread = argument;
    thread->work(thread->context);
    (void)pthread_mutex_lock(&mutex);
    thread->system->finished = true;
    (void)pthread_cond_broadcast(&one_finished);
    (void)pthread_mutex_unlock(&mutex);
    return NULL;
}

bool system_start_thread(HostThread *thread, Problem *problem) {
    pthread_attr_t attributes;
    (void)pthread_attr_init(&attributes);
    (void)pthread_attr_setstacksize(&attributes, STACK_BYTES);
    thread->system = memory_zeroed(1, sizeof *thread->system);
    int error = pthread_create(&thread->system->id, &attributes, run_thread, thread);
    (void)pthread_attr_destroy(&attributes);
    if (error != 0) {
        free(thread->system);
        thread->system = NULL;
    }
    return error == 0 || posix_fail(problem, error);
}

static size_t first_finished(HostThread *const *threads, size_t count) {
    size_t index = 0;
    while (index < count && !threads[index]->system->finished) {
        index++;
    }
    return index;
}

size_t system_join_any(HostThread *const *threads, size_t count, int milliseconds) {
    int64_t end = system_wall_time() + (int64_t)milliseconds * (NANOSECONDS / 1000);
    struct timespec deadline = {end / NANOSECONDS, end % NANOSECONDS};
    (void)pthread_mutex_lock(&mutex);
    size_t index = first_finished(threads, count);
    while (index == count && pthread_cond_timedwait(&one_finished, &mutex, &deadline) == 0) {
        index = first_finished(threads, count);
    }
    (void)pthread_mutex_unlock(&mutex);
    if (index < count) {
        (void)pthread_join(threads[index]->system->id, NULL);
        free(threads[index]->system);
        threads[index]->system = NULL;
    }
    return index;
}
