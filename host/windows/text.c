// Text, paths and errors, between adder's form and the system's.
#include "host/windows/windows.h"

// Folders must leave room for a short name within MAX_PATH.
enum { LONGEST_PLAIN_PATH = MAX_PATH - 13 };

wchar_t *windows_wide(Arena *arena, Text text) {
    wchar_t *wide = ARENA_ARRAY(arena, wchar_t, text.length + 1);
    (void)MultiByteToWideChar(CP_UTF8, 0, text.chars, (int)text.length, wide, (int)text.length);
    return wide;
}

char *windows_narrow(Arena *arena, const wchar_t *text, size_t length) {
    enum { MOST_BYTES_PER_UNIT = 3 };
    size_t room = length * MOST_BYTES_PER_UNIT;
    char *narrow = arena_zeroed(arena, room + 1);
    (void)WideCharToMultiByte(CP_UTF8, 0, text, (int)length, narrow, (int)room, NULL, NULL);
    return narrow;
}

const wchar_t *windows_path(Arena *arena, const char *path) {
    const wchar_t *given = windows_wide(arena, text_of(path));
    DWORD room = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = ARENA_ARRAY(arena, wchar_t, room + 1);
    DWORD length = GetFullPathNameW(given, room, full, NULL);
    if (length == 0 || length >= room) {
        return given;
    }
    bool is_shared = wcsncmp(full, L"\\\\", 2) == 0;
    if (length <= LONGEST_PLAIN_PATH || (is_shared && wcschr(L"?.", full[2]))) {
        return full;
    }
    const char *plain = windows_narrow(arena, full, length);
    return windows_wide(arena, text_of(arena_format(arena, "\\\\?\\%s%s", is_shared ? "UNC" : "",
                                                    plain + is_shared)));
}

bool windows_fail(Problem *problem, DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return FAIL(problem, "no such file or directory");
    case ERROR_ACCESS_DENIED:
        return FAIL(problem, "permission denied");
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return FAIL(problem, "no space left on device");
    case ERROR_INVALID_NAME:
        return FAIL(problem, "Windows does not allow that name");
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return FAIL(problem, "another program, perhaps an emulator, has it open");
    default:
        break;
    }
    wchar_t wide[sizeof problem->text / 4];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, error, 0, wide, COUNT_OF(wide), NULL);
    while (length > 0 && wcschr(L". \r\n", wide[length - 1])) {
        length--;
    }
    if (length == 0) {
        return FAIL(problem, "Windows gave error %lu", error);
    }
    Arena arena = {0};
    problem_set(problem, "%s", windows_narrow(&arena, wide, length));
    problem->text[0] = ascii_lower(problem->text[0]);
    arena_free(&arena);
    return false;
}
