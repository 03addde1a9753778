#include "base/limits.h"
#include "host/windows/windows.h"

enum { READ_STEP = 16 * 1024, PAUSE_MILLISECONDS = 5 };

static DWORD WINAPI read_pipe(void *context) {
    PipeReader *reader = context;
    uint8_t bytes[READ_STEP];
    for (bool ended = false; !ended;) {
        DWORD count = 0;
        // An empty write to a pipe is not its end, but an empty read from a file is.
        ended = !ReadFile(reader->pipe, bytes, sizeof bytes, &count, NULL) ||
                (count == 0 && GetFileType(reader->pipe) != FILE_TYPE_PIPE);
        AcquireSRWLockExclusive(&reader->lock);
        buffer_append(&reader->bytes, bytes, count);
        ended |= reader->bytes.length > LIMIT_PRINTED_BYTES;
        reader->ended = ended;
        ReleaseSRWLockExclusive(&reader->lock);
        (void)SetEvent(reader->news);
    }
    return 0;
}

bool pipe_reader_start(PipeReader *reader, HANDLE pipe, HANDLE news) {
    *reader = (PipeReader){.pipe = pipe, .news = news, .lock = SRWLOCK_INIT};
    reader->thread = CreateThread(NULL, 0, read_pipe, reader, 0, NULL);
    return reader->thread != NULL;
}

bool pipe_reader_take(PipeReader *reader, Buffer *out, size_t most) {
    AcquireSRWLockExclusive(&reader->lock);
    Buffer *bytes = &reader->bytes;
    size_t count = bytes->length < most ? bytes->length : most;
    if (count > 0) {
        buffer_append(out, bytes->data, count);
        bytes->length -= count;
        memmove(bytes->data, bytes->data + count, bytes->length);
    }
    bool open = count > 0 || !reader->ended;
    ReleaseSRWLockExclusive(&reader->lock);
    return open;
}

// Only a read that is waiting can be cancelled, so nothing that is already in the pipe is lost.
void pipe_reader_stop(PipeReader *reader) {
    if (reader->thread) {
        while (WaitForSingleObject(reader->thread, PAUSE_MILLISECONDS) == WAIT_TIMEOUT) {
            (void)CancelIoEx(reader->pipe, NULL);
        }
        (void)CloseHandle(reader->thread);
    }
    if (reader->pipe) {
        (void)CloseHandle(reader->pipe);
    }
    reader->thread = reader->pipe = NULL;
}
