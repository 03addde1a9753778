// The standard streams. A console is given and asked for text; anything else gets bytes unchanged.
#include "base/unicode.h"
#include "host/windows/windows.h"

enum { LONGEST_CONSOLE_WRITE = 8192, LONGEST_LINE = 4096, MOST_EVENTS = 128 };
enum { END_OF_TYPING = 0x1A }; // Ctrl+Z

static const DWORD STANDARD[] = {
    [HOST_OUT] = STD_OUTPUT_HANDLE, [HOST_ERROR] = STD_ERROR_HANDLE, [HOST_IN] = STD_INPUT_HANDLE};

// Static because the handler of Ctrl+C has no other way to reach it.
static struct {
    bool changed[COUNT_OF(STANDARD)];
    DWORD modes[COUNT_OF(STANDARD)]; // as they were found
    const char *farewell;            // not NULL while keys are delivered at once
} console;

static Buffer typed; // read from the console, and not yet delivered
static PipeReader piped_input;

static HANDLE handle_of(HostStream stream) {
    return GetStdHandle(STANDARD[stream]);
}

bool system_is_terminal(HostStream stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode);
}

static bool change_mode(HostStream stream, DWORD on, DWORD off) {
    DWORD mode = 0;
    if (!GetConsoleMode(handle_of(stream), &mode) ||
        !SetConsoleMode(handle_of(stream), (mode | on) & ~off)) {
        return false;
    }
    console.modes[stream] = console.changed[stream] ? console.modes[stream] : mode;
    console.changed[stream] = true;
    return true;
}

static void restore_mode(HostStream stream) {
    if (console.changed[stream]) {
        (void)SetConsoleMode(handle_of(stream), console.modes[stream]);
    }
    console.changed[stream] = false;
}

bool windows_console_takes_escapes(void) {
    bool takes = true;
    for (HostStream stream = HOST_OUT; stream <= HOST_ERROR; stream++) {
        takes &=
            !system_is_terminal(stream) ||
            change_mode(stream, ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING, 0);
    }
    return takes;
}

// The two output streams may be one console, so they go back in the opposite order.
void windows_restore_console(void) {
    native_terminal_end();
    restore_mode(HOST_ERROR);
    restore_mode(HOST_OUT);
}

bool system_print(HostStream stream, Bytes bytes) {
    if (!system_is_terminal(stream)) {
        return windows_write_all(handle_of(stream), bytes);
    }
    Arena arena = {0};
    bool written = true;
    for (Text rest = text_of_bytes(bytes); written && rest.length > 0;) {
        Text part = unicode_prefix(rest, LONGEST_CONSOLE_WRITE);
        const wchar_t *wide = windows_wide(&arena, part);
        int length = MultiByteToWideChar(CP_UTF8, 0, part.chars, (int)part.length, NULL, 0);
        DWORD count = 0;
        written = WriteConsoleW(handle_of(stream), wide, (DWORD)length, &count, NULL);
        rest = text_from(rest, part.length);
    }
    arena_free(&arena);
    return written;
}

bool system_terminal_size(unsigned *columns, unsigned *rows) {
    CONSOLE_SCREEN_BUFFER_INFO about;
    if (!GetConsoleScreenBufferInfo(handle_of(HOST_OUT), &about)) {
        return false;
    }
    *columns = (unsigned)(about.srWindow.Right - about.srWindow.Left + 1);
    *rows = (unsigned)(about.srWindow.Bottom - about.srWindow.Top + 1);
    return true;
}

bool native_terminal_begin(const char *farewell) {
    DWORD cooking = ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT;
    if (!change_mode(HOST_IN, ENABLE_VIRTUAL_TERMINAL_INPUT, cooking) &&
        !change_mode(HOST_IN, 0, cooking)) {
        return false;
    }
    console.farewell = farewell;
    return true;
}

void native_terminal_end(void) {
    const char *farewell = console.farewell;
    console.farewell = NULL;
    if (farewell) {
        (void)system_print(HOST_OUT, bytes_of_text(text_of(farewell)));
        (void)FlushConsoleInputBuffer(handle_of(HOST_IN));
        restore_mode(HOST_IN);
    }
}

// ---- Input

static void add_typed(const wchar_t *text, size_t length) {
    Arena arena = {0};
    buffer_string(&typed, windows_narrow(&arena, text, length));
    arena_free(&arena);
}

// Most consoles give the arrows as a terminal's codes already.
static void add_key(const KEY_EVENT_RECORD *key) {
    WORD code = key->wVirtualKeyCode;
    if (key->uChar.UnicodeChar != 0) {
        add_typed(&key->uChar.UnicodeChar, 1);
    } else if (code == VK_ESCAPE) {
        buffer_byte(&typed, '\033');
    } else if (code >= VK_LEFT && code <= VK_DOWN) {
        buffer_format(&typed, "\033[%c", "DACB"[code - VK_LEFT]);
    }
}

// Once a line has been begun, this waits for its end. False at the end of input.
static bool read_line(void) {
    wchar_t line[LONGEST_LINE];
    DWORD count = 0;
    SetLastError(0);
    if (!ReadConsoleW(handle_of(HOST_IN), line, COUNT_OF(line), &count, NULL) || count == 0) {
        return GetLastError() == ERROR_OPERATION_ABORTED; // by Ctrl+C
    }
    if (count >= 2 && line[count - 2] == L'\r') {
        line[--count - 1] = L'\n';
    }
    if (line[0] != END_OF_TYPING) {
        add_typed(line, count);
    }
    return line[0] != END_OF_TYPING;
}

static bool read_console(DWORD milliseconds) {
    HANDLE input = handle_of(HOST_IN);
    INPUT_RECORD events[MOST_EVENTS];
    DWORD count = 0;
    if (!console.farewell && milliseconds == INFINITE) {
        return read_line();
    }
    if (WaitForSingleObject(input, milliseconds) == WAIT_TIMEOUT) {
        return true;
    }
    if (!PeekConsoleInputW(input, events, COUNT_OF(events), &count)) {
        return false;
    }
    for (DWORD i = 0; i < count; i++) {
        const KEY_EVENT_RECORD *key = &events[i].Event.KeyEvent;
        if (events[i].EventType != KEY_EVENT || !key->bKeyDown) {
            continue;
        }
        if (console.farewell) {
            add_key(key);
        } else if (key->uChar.UnicodeChar != 0) {
            return read_line();
        }
    }
    return count == 0 || ReadConsoleInputW(input, events, count, &count);
}

static bool read_pipe(size_t most, DWORD milliseconds) {
    if (!piped_input.thread && !pipe_reader_start(&piped_input, handle_of(HOST_IN),
                                                  CreateEventW(NULL, FALSE, FALSE, NULL))) {
        return false;
    }
    bool open = pipe_reader_take(&piped_input, &typed, most);
    if (open && typed.length == 0) {
        (void)WaitForSingleObject(piped_input.news, milliseconds);
        open = pipe_reader_take(&piped_input, &typed, most);
    }
    return open;
}

long system_read_input(uint8_t *bytes, size_t capacity, int milliseconds) {
    double deadline = system_seconds() + milliseconds / 1000.0;
    for (bool first = true; typed.length == 0; first = false) {
        double left = (deadline - system_seconds()) * 1000;
        if (milliseconds >= 0 && left < 1 && !first) {
            return 0;
        }
        DWORD wait = milliseconds < 0 ? INFINITE : left > 0 ? (DWORD)(left + 0.5) : 0;
        if (!(system_is_terminal(HOST_IN) ? read_console(wait) : read_pipe(capacity, wait))) {
            return -1;
        }
    }
    size_t count = typed.length < capacity ? typed.length : capacity;
    memcpy(bytes, typed.data, count);
    typed.length -= count;
    memmove(typed.data, typed.data + count, typed.length);
    return (long)count;
}
