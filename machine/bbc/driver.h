// The child process that holds jsbeeb.
#ifndef ADDER_MACHINE_BBC_DRIVER_H
#define ADDER_MACHINE_BBC_DRIVER_H

#include "base/embedded.h"
#include "base/host.h"

// The driver's scripts, and the page that a game is played on.
extern const EmbeddedFile BBC_SCRIPT_FILES[];

// All zeros may be stopped.
typedef struct Driver {
    const Host *host;
    HostChild child;
    bool is_lost; // it failed, as `problem` says, and takes no more requests
    Problem problem;
} Driver;

// `driver` must not move afterwards. Stop it even after a failure.
bool driver_start(Driver *driver, const Host *host);

// Sends a request, given as its name and numbers with spaces between. The reply is good until the
// next request. It has `least` bytes or more; after a failure its data is NULL.
Bytes driver_ask(Driver *driver, Bytes payload, size_t least, const char *format, ...)
    PRINTF_LIKE(4);
void driver_stop(Driver *driver);

#define NO_PAYLOAD ((Bytes){NULL, 0})

#endif
