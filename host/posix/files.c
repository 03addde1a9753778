#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "base/limits.h"
#include "host/posix/posix.h"

#ifndef MAP_POPULATE
#define MAP_POPULATE 0
#endif
#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

// From this size on, mapping a file beats reading it, which takes a page fault for each 4 KB.
enum { MAPPED_FILE_BYTES = 128 * 1024, READ_STEP = 64 * 1024, LONGEST_PATH = 4096 };

bool posix_fail(Problem *problem, int error) {
    problem_set(problem, "%s", strerror(error));
    problem->text[0] = ascii_lower(problem->text[0]);
    return false;
}

static bool read_to_end(int descriptor, size_t expected, HostFile *file, Problem *problem) {
    Buffer buffer = {0};
    for (size_t step = expected + 1;;) {
        ssize_t count = read(descriptor, buffer_extend(&buffer, step), step);
        buffer.length -= step - (count > 0 ? (size_t)count : 0);
        if (count == 0) {
            *file = (HostFile){buffer_bytes(&buffer), false};
            return true;
        }
        if ((count < 0 && errno != EINTR) || buffer.length > LIMIT_FILE_BYTES) {
            int error = errno;
            buffer_free(&buffer);
            return count < 0 ? posix_fail(problem, error) : system_refuse_size(problem);
        }
        step = buffer.length == expected ? 1 : READ_STEP;
    }
}

static bool read_open_file(int descriptor, bool may_map, HostFile *file, Problem *problem) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return posix_fail(problem, errno);
    }
    if (S_ISDIR(status.st_mode)) {
        return FAIL(problem, "it is a folder, not a file");
    }
    size_t size = S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    if (size > LIMIT_FILE_BYTES) {
        return system_refuse_size(problem);
    }
    if (may_map && size >= MAPPED_FILE_BYTES) {
        void *map = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
        if (map != MAP_FAILED) {
            posix_expect_large_source();
            *file = (HostFile){{map, size}, true};
            return true;
        }
    }
    return read_to_end(descriptor, size, file, problem);
}

FileStatus system_read(const char *path, bool may_map, HostFile *file, Problem *problem) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        int error = errno;
        (void)posix_fail(problem, error);
        return error == ENOENT || error == ENOTDIR ? FILE_MISSING : FILE_UNREADABLE;
    }
    bool done = read_open_file(descriptor, may_map, file, problem);
    (void)close(descriptor);
    return done ? FILE_READ : FILE_UNREADABLE;
}

void system_release(HostFile *file) {
    if (file->mapped) {
        (void)munmap((void *)file->contents.data, file->contents.length);
    } else {
        free((void *)file->contents.data);
    }
}

HostStatus system_status(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (HostStatus){.kind = HOST_MISSING};
    }
    HostKind kind = S_ISREG(status.st_mode)   ? HOST_FILE
                    : S_ISDIR(status.st_mode) ? HOST_FOLDER
                                              : HOST_STREAM;
    return (HostStatus){
        kind,          (uint64_t)status.st_size,          status.st_dev,
        status.st_ino, posix_nanoseconds(status.st_mtim), posix_nanoseconds(status.st_ctim)};
}

bool system_is_read_only(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 &&
           ((status.st_mode & 0222) == 0 || (access(path, W_OK) != 0 && errno == EACCES));
}

const char *system_link_target(Arena *arena, const char *path) {
    char target[LONGEST_PATH];
    ssize_t length = readlink(path, target, sizeof target);
    return length < 0 ? NULL : arena_string(arena, (Text){target, (size_t)length});
}

const char *system_real_path(Arena *arena, const char *path, Problem *problem) {
    char *real = realpath(path, NULL);
    if (!real) {
        (void)posix_fail(problem, errno);
        return NULL;
    }
    const char *kept = arena_string(arena, text_of(real));
    free(real);
    return kept;
}

bool system_list_folder(Arena *arena, const char *path, StringList *names) {
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            ARRAY_PUSH(*names, arena_string(arena, text_of(entry->d_name)));
        }
    }
    (void)closedir(folder);
    return true;
}

bool system_make_folder(const char *path, Problem *problem) {
    return mkdir(path, 0777) == 0 || posix_fail(problem, errno == EEXIST ? ENOTDIR : errno);
}

bool posix_write_all(int descriptor, Bytes bytes) {
    while (bytes.length > 0) {
        ssize_t count = write(descriptor, bytes.data, bytes.length);
        if (count < 0 && errno == EAGAIN) {
            (void)poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (count < 0 && errno != EINTR) {
            return false;
        } else if (count > 0) {
            bytes = (Bytes){bytes.data + count, bytes.length - (size_t)count};
        }
    }
    return true;
}

static bool write_and_close(int descriptor, Bytes contents, Problem *problem) {
    int error = posix_write_all(descriptor, contents) ? 0 : errno;
    if (close(descriptor) != 0 && error == 0) {
        error = errno;
    }
    return error == 0 || posix_fail(problem, error);
}

bool system_write_new(const char *path, Bytes contents, const char *model, Problem *problem) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return posix_fail(problem, errno);
    }
    struct stat status;
    if (stat(model, &status) == 0) {
        (void)fchmod(descriptor, status.st_mode & 0777);
    }
    if (!write_and_close(descriptor, contents, problem)) {
        (void)unlink(path);
        return false;
    }
    return true;
}

bool system_write_stream(const char *path, Bytes contents, Problem *problem) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    return descriptor < 0 ? posix_fail(problem, errno)
                          : write_and_close(descriptor, contents, problem);
}

bool system_rename(const char *from, const char *to, Problem *problem) {
    return rename(from, to) == 0 || posix_fail(problem, errno);
}

bool system_remove(const char *path) {
    return remove(path) == 0;
}

// A lock belongs to the file and not to its name. If the last holder replaced the file, the one
// that now has the name must be locked instead.
bool system_lock(const char *path, bool wait, HostLock *lock) {
    for (;;) {
        int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        if (descriptor < 0) {
            return true;
        }
        int error = flock(descriptor, LOCK_EX | (wait ? 0 : LOCK_NB)) == 0 ? 0 : errno;
        struct stat locked;
        struct stat named;
        if (error == 0 && (fstat(descriptor, &locked) != 0 || stat(path, &named) != 0 ||
                           locked.st_ino == named.st_ino)) {
            *lock = (HostLock){true, descriptor};
            return true;
        }
        (void)close(descriptor);
        if (error != 0 && error != EINTR) {
            return error != EWOULDBLOCK;
        }
    }
}

void system_unlock(HostLock *lock) {
    (void)close((int)lock->handle);
}
