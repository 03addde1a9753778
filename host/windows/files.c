#include "base/hash.h"
#include "base/limits.h"
#include "host/windows/windows.h"

enum { READ_STEP = 64 * 1024, SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

// An emulator, a virus scanner or an indexer may hold a file for a moment.
enum { RETRIES = 40, RETRY_MILLISECONDS = 25 };

static HANDLE open_path(const char *path, DWORD access, DWORD disposition) {
    Arena arena = {0};
    // Only with this flag can a folder be opened.
    DWORD flags = access == 0 ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL;
    HANDLE handle =
        CreateFileW(windows_path(&arena, path), access, SHARE_ALL, NULL, disposition, flags, NULL);
    DWORD error = GetLastError();
    arena_free(&arena);
    SetLastError(error);
    return handle;
}

static HANDLE open_patiently(const char *path, DWORD access) {
    HANDLE handle = open_path(path, access, OPEN_EXISTING);
    for (int tries = 0; handle == INVALID_HANDLE_VALUE &&
                        GetLastError() == ERROR_SHARING_VIOLATION && tries < RETRIES;
         tries++) {
        Sleep(RETRY_MILLISECONDS);
        handle = open_path(path, access, OPEN_EXISTING);
    }
    return handle;
}

static DWORD attributes_of(const char *path) {
    Arena arena = {0};
    DWORD attributes = GetFileAttributesW(windows_path(&arena, path));
    arena_free(&arena);
    return attributes == INVALID_FILE_ATTRIBUTES ? 0 : attributes;
}

// ---- Reading

static bool read_to_end(HANDLE handle, HostFile *file, Problem *problem) {
    LARGE_INTEGER size = {0};
    (void)GetFileSizeEx(handle, &size);
    if (size.QuadPart > LIMIT_FILE_BYTES) {
        return system_refuse_size(problem);
    }
    Buffer buffer = {0};
    DWORD error = 0;
    DWORD count = 1;
    for (DWORD step = size.LowPart + 1; count > 0 && buffer.length <= LIMIT_FILE_BYTES;) {
        if (!ReadFile(handle, buffer_extend(&buffer, step), step, &count, NULL)) {
            error = GetLastError();
            count = 0;
        }
        buffer.length -= step - count;
        step = buffer.length == size.LowPart ? 1 : READ_STEP;
    }
    if (count > 0 || (error != 0 && error != ERROR_BROKEN_PIPE && error != ERROR_HANDLE_EOF)) {
        buffer_free(&buffer);
        return count > 0 ? system_refuse_size(problem) : windows_fail(problem, error);
    }
    file->contents = buffer_bytes(&buffer);
    return true;
}

// It never maps a file, which would keep an editor from saving it.
FileStatus system_read(const char *path, bool may_map, HostFile *file, Problem *problem) {
    (void)may_map;
    HANDLE handle = open_patiently(path, GENERIC_READ);
    if (handle != INVALID_HANDLE_VALUE) {
        bool done = read_to_end(handle, file, problem);
        (void)CloseHandle(handle);
        return done ? FILE_READ : FILE_UNREADABLE;
    }
    DWORD error = GetLastError();
    if (attributes_of(path) & FILE_ATTRIBUTE_DIRECTORY) {
        problem_set(problem, "it is a folder, not a file");
        return FILE_UNREADABLE;
    }
    (void)windows_fail(problem, error);
    return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ||
                   error == ERROR_INVALID_NAME
               ? FILE_MISSING
               : FILE_UNREADABLE;
}

void system_release(HostFile *file) {
    free((void *)file->contents.data);
}

// ---- Asking

int64_t windows_nanoseconds(int64_t ticks) {
    const int64_t TICKS_BEFORE_1970 = 116444736000000000;
    return (int64_t)((uint64_t)(ticks - TICKS_BEFORE_1970) * 100);
}

// With slashes, and without the mark of a long path.
static const char *plain_path(Arena *arena, const wchar_t *wide) {
    char *path = windows_narrow(arena, wide, wcslen(wide));
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
    return text_starts_with(text_of(path), "//?/UNC/")
               ? arena_format(arena, "/%s", path + strlen("//?/UNC"))
           : text_starts_with(text_of(path), "//?/") ? path + strlen("//?/")
                                                     : path;
}

// Past all links and drive mappings. NULL if nothing is there.
static const char *final_path(Arena *arena, const char *path) {
    HANDLE handle = open_path(path, 0, OPEN_EXISTING);
    if (handle == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    DWORD room = GetFinalPathNameByHandleW(handle, NULL, 0, 0) + 1;
    wchar_t *wide = ARENA_ARRAY(arena, wchar_t, room);
    DWORD length = GetFinalPathNameByHandleW(handle, wide, room, 0);
    (void)CloseHandle(handle);
    return length > 0 && length < room ? plain_path(arena, wide) : NULL;
}

// The same for every spelling of one path.
static uint64_t path_hash(const char *path) {
    Arena arena = {0};
    const char *final = final_path(&arena, path);
    const wchar_t *wide = windows_path(&arena, final ? final : path);
    int length = (int)wcslen(wide);
    wchar_t *upper = ARENA_ARRAY(&arena, wchar_t, (size_t)length + 1);
    (void)LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, wide, length, upper, length);
    uint64_t hash = hash_bytes(0, upper, (size_t)length * sizeof *upper);
    arena_free(&arena);
    return hash;
}

// Opening a named pipe only to ask about it would use it up.
static bool is_device(const char *path) {
    Arena arena = {0};
    bool is = wcsncmp(windows_path(&arena, path), L"\\\\.\\", 4) == 0;
    arena_free(&arena);
    return is;
}

HostStatus system_status(const char *path) {
    if (is_device(path)) {
        return (HostStatus){.kind = HOST_STREAM};
    }
    HANDLE handle = open_path(path, 0, OPEN_EXISTING);
    if (handle == INVALID_HANDLE_VALUE) {
        return (HostStatus){.kind = HOST_MISSING};
    }
    BY_HANDLE_FILE_INFORMATION about = {0};
    FILE_BASIC_INFO times = {0};
    (void)GetFileInformationByHandle(handle, &about);
    (void)GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times);
    (void)CloseHandle(handle);
    int64_t modified = times.LastWriteTime.QuadPart;
    int64_t changed = times.ChangeTime.QuadPart; // FAT keeps none
    HostStatus status = {
        .kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? HOST_FOLDER : HOST_FILE,
        .size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow,
        .device = about.dwVolumeSerialNumber,
        .inode = (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow,
        .modified = windows_nanoseconds(modified),
        .changed = windows_nanoseconds(changed > 0 ? changed : modified),
    };
    // Some network drives number no files.
    if (status.inode == 0 || status.inode == UINT64_MAX) {
        status.inode = path_hash(path);
    }
    return status;
}

bool system_is_read_only(const char *path) {
    return (attributes_of(path) & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)) ==
           FILE_ATTRIBUTE_READONLY;
}

// Files that a cloud drive keeps are reparse points too, but lead nowhere else.
const char *system_link_target(Arena *arena, const char *path) {
    if (!(attributes_of(path) & FILE_ATTRIBUTE_REPARSE_POINT)) {
        return NULL;
    }
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(windows_path(arena, path), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    (void)FindClose(search);
    return IsReparseTagNameSurrogate(entry.dwReserved0) ? final_path(arena, path) : NULL;
}

// Windows takes ".." off a path before it follows links, so they can stay. So does a mapped drive,
// which a .bat file can work in, as it cannot in a UNC path.
const char *system_real_path(Arena *arena, const char *path, Problem *problem) {
    const wchar_t *full = windows_path(arena, path);
    if (GetFileAttributesW(full) == INVALID_FILE_ATTRIBUTES) {
        (void)windows_fail(problem, GetLastError());
        return NULL;
    }
    // The letter case is the disc's own, so that one file has one name.
    const char *given = plain_path(arena, full);
    const char *final = final_path(arena, path);
    return final &&
                   CompareStringOrdinal(windows_wide(arena, text_of(given)), -1,
                                        windows_wide(arena, text_of(final)), -1, TRUE) == CSTR_EQUAL
               ? final
               : given;
}

bool system_list_folder(Arena *arena, const char *path, StringList *names) {
    WIN32_FIND_DATAW entry;
    HANDLE search =
        FindFirstFileW(windows_path(arena, path_join(arena, text_of(path), "*")), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_FILE_NOT_FOUND; // an empty drive has not even "."
    }
    do {
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0) {
            ARRAY_PUSH(*names, windows_narrow(arena, entry.cFileName, wcslen(entry.cFileName)));
        }
    } while (FindNextFileW(search, &entry));
    (void)FindClose(search);
    return true;
}

// ---- Writing

bool system_make_folder(const char *path, Problem *problem) {
    Arena arena = {0};
    DWORD error = CreateDirectoryW(windows_path(&arena, path), NULL) ? 0 : GetLastError();
    arena_free(&arena);
    return error == 0 || (error == ERROR_ALREADY_EXISTS ? FAIL(problem, "not a directory")
                                                        : windows_fail(problem, error));
}

bool windows_write_all(HANDLE handle, Bytes bytes) {
    for (DWORD count = 0; bytes.length > 0;
         bytes = (Bytes){bytes.data + count, bytes.length - count}) {
        DWORD step = bytes.length < LIMIT_FILE_BYTES ? (DWORD)bytes.length : LIMIT_FILE_BYTES;
        if (!WriteFile(handle, bytes.data, step, &count, NULL)) {
            return false;
        }
    }
    return true;
}

static bool write_and_close(HANDLE handle, Bytes contents, Problem *problem) {
    if (handle == INVALID_HANDLE_VALUE) {
        return windows_fail(problem, GetLastError());
    }
    DWORD error = windows_write_all(handle, contents) ? 0 : GetLastError();
    (void)CloseHandle(handle);
    return error == 0 || windows_fail(problem, error);
}

// `model` is what the new file will replace. Finding now that it is held open keeps the other
// outputs of the run from being replaced without it.
bool system_write_new(const char *path, Bytes contents, const char *model, Problem *problem) {
    // A colon would hide the contents in another stream of a file, and Windows drops the last dot
    // or space of a name.
    if (strchr(path_name(model), ':') || path_has_extension(model, ".") ||
        path_has_extension(model, " ")) {
        return windows_fail(problem, ERROR_INVALID_NAME);
    }
    HANDLE old = open_patiently(model, DELETE);
    if (old != INVALID_HANDLE_VALUE) {
        (void)CloseHandle(old);
    } else if (GetLastError() == ERROR_SHARING_VIOLATION) {
        return windows_fail(problem, ERROR_SHARING_VIOLATION);
    }
    HANDLE handle = open_path(path, GENERIC_WRITE, CREATE_NEW);
    bool created = handle != INVALID_HANDLE_VALUE;
    bool written = write_and_close(handle, contents, problem);
    if (created && !written) {
        (void)system_remove(path);
    }
    return written;
}

bool system_write_stream(const char *path, Bytes contents, Problem *problem) {
    return write_and_close(open_path(path, GENERIC_WRITE, OPEN_EXISTING), contents, problem);
}

// A file that is open, however it is shared, refuses to be replaced with "access denied".
bool system_rename(const char *from, const char *to, Problem *problem) {
    Arena arena = {0};
    const wchar_t *wide_from = windows_path(&arena, from);
    const wchar_t *wide_to = windows_path(&arena, to);
    DWORD error = ERROR_SHARING_VIOLATION;
    for (int tries = 0; error == ERROR_SHARING_VIOLATION && tries < RETRIES; tries++) {
        if (tries > 0) {
            Sleep(RETRY_MILLISECONDS);
        }
        error = MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING) ? 0 : GetLastError();
        error = error == ERROR_ACCESS_DENIED ? ERROR_SHARING_VIOLATION : error;
    }
    arena_free(&arena);
    return error == 0 || windows_fail(problem, error);
}

bool system_remove(const char *path) {
    Arena arena = {0};
    const wchar_t *wide = windows_path(&arena, path);
    bool removed =
        attributes_of(path) & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW(wide) : DeleteFileW(wide);
    arena_free(&arena);
    return removed;
}

// The lock is an event named after the path, and is held by whoever created it. The system removes
// it when that process ends, and unlike a lock on the file it does not stop the file being
// replaced.
bool system_lock(const char *path, bool wait, HostLock *lock) {
    Arena arena = {0};
    const wchar_t *name = windows_wide(
        &arena,
        text_of(arena_format(&arena, "adder-lock-%llx", (unsigned long long)path_hash(path))));
    bool taken = true;
    for (DWORD tries = 0; taken && (tries == 0 || wait); tries++) {
        // Those who wait must not keep in step, or one would always hold the event open.
        Sleep(tries == 0 ? 0 : 1 + (GetCurrentProcessId() / 4 + tries) % RETRY_MILLISECONDS);
        SetLastError(0);
        HANDLE event = CreateEventW(NULL, FALSE, FALSE, name);
        taken = event && GetLastError() == ERROR_ALREADY_EXISTS;
        if (taken) {
            (void)CloseHandle(event);
        } else {
            *lock = (HostLock){event != NULL, (intptr_t)event};
        }
    }
    arena_free(&arena);
    return !taken;
}

void system_unlock(HostLock *lock) {
    (void)CloseHandle((HANDLE)lock->handle);
}
