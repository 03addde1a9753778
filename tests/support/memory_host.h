// A Host whose files are in memory. It starts no programs, runs a thread's work at once, and has a
// clock that moves only when something is written or sleeps. There is one at a time.
#ifndef ADDER_TESTS_SUPPORT_MEMORY_HOST_H
#define ADDER_TESTS_SUPPORT_MEMORY_HOST_H

#include "base/host.h"

// Empties it. Its working folder is /work, and host->capture holds what is printed.
const Host *memory_host_start(void);
void memory_host_end(void);

// These copy their arguments. Missing folders are made.
void memory_host_write(const char *path, const char *text);
void memory_host_add_input(Bytes bytes);

// With a NUL after it. data is NULL if there is no such file.
Bytes memory_host_file(const char *path);

#endif
