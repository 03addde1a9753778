// The system that the program really runs on. Only cli/ includes this.
#ifndef ADDER_HOST_NATIVE_H
#define ADDER_HOST_NATIVE_H

#include "base/host.h"

extern const Host NATIVE_HOST;

// Call once, first, with main's arguments. Afterwards they are in UTF-8 on any system.
void native_start(int *count, char ***arguments);

// Has host_read_input deliver keys at once, without echo. Until native_terminal_end, any way of
// stopping the program that can be caught first prints `farewell` and restores the terminal.
bool native_terminal_begin(const char *farewell);
void native_terminal_end(void);

#endif
