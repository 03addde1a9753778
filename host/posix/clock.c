#include "host/posix/posix.h"

static int64_t read_clock(clockid_t clock) {
    struct timespec now = {0};
    (void)clock_gettime(clock, &now);
    return posix_nanoseconds(now);
}

int64_t system_wall_time(void) {
    return read_clock(CLOCK_REALTIME);
}

double system_seconds(void) {
    return (double)read_clock(CLOCK_MONOTONIC) / NANOSECONDS;
}

void system_sleep(double seconds) {
    int64_t total = (int64_t)(seconds * NANOSECONDS);
    (void)nanosleep(&(struct timespec){total / NANOSECONDS, total % NANOSECONDS}, NULL);
}

struct tm system_calendar(int64_t seconds, bool local) {
    time_t time = (time_t)seconds;
    struct tm calendar = {.tm_mday = 1};
    (void)(local ? localtime_r(&time, &calendar) : gmtime_r(&time, &calendar));
    return calendar;
}
