// What the files of the POSIX half share.
#ifndef ADDER_HOST_POSIX_POSIX_H
#define ADDER_HOST_POSIX_POSIX_H

#include <errno.h>
#include <unistd.h>

#include "host/system.h"

enum { NANOSECONDS = 1000000000 };

static inline int64_t posix_nanoseconds(struct timespec time) {
    return (int64_t)time.tv_sec * NANOSECONDS + time.tv_nsec;
}

// Sets the problem from an errno value, and gives false.
bool posix_fail(Problem *problem, int error);
bool posix_write_all(int descriptor, Bytes bytes);

// These make the heap quicker to grow, where the system has a way.
void posix_prepare_heap(void);
void posix_expect_large_source(void);

#endif
