// What the files of the Windows half share. adder's text is UTF-8, and the system's is UTF-16.
#ifndef ADDER_HOST_WINDOWS_WINDOWS_H
#define ADDER_HOST_WINDOWS_WINDOWS_H

#include <windows.h>

#include "host/system.h"

wchar_t *windows_wide(Arena *arena, Text text);
char *windows_narrow(Arena *arena, const wchar_t *text, size_t length);

// The full path, in the form that has no limit on its length if it needs that.
const wchar_t *windows_path(Arena *arena, const char *path);

// Sets the problem from a GetLastError value, and gives false.
bool windows_fail(Problem *problem, DWORD error);
bool windows_write_all(HANDLE handle, Bytes bytes);

// Nanoseconds since 1970, from the system's tenths of a microsecond since 1601.
int64_t windows_nanoseconds(int64_t ticks);

// For host_variable and for children: NAME=VALUE, as they were at the start.
const StringList *windows_environment(void);

// Puts the console back as adder found it.
void windows_restore_console(void);
bool windows_console_takes_escapes(void);

// Reads a pipe on a thread of its own, since there is no waiting for one with a time limit.
typedef struct PipeReader {
    HANDLE pipe;
    HANDLE thread;
    HANDLE news; // an event, set when bytes have come or the pipe has ended
    SRWLOCK lock;
    Buffer bytes; // these two are guarded by `lock`
    bool ended;
} PipeReader;

// The reader must not move afterwards.
bool pipe_reader_start(PipeReader *reader, HANDLE pipe, HANDLE news);

// Moves up to `most` bytes to `out`. False if the pipe has ended and nothing is left.
bool pipe_reader_take(PipeReader *reader, Buffer *out, size_t most);

// Stops as soon as the pipe is empty, and closes it. What has been read can still be taken.
void pipe_reader_stop(PipeReader *reader);

// How to start a program.
typedef struct WindowsCommand {
    const char *program; // its full path
    const char *line;    // the arguments, as the program will split them again
} WindowsCommand;

bool windows_command(Arena *arena, const char *const *arguments, const char *folder,
                     WindowsCommand *command, Problem *problem);

#endif
