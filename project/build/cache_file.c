#include "project/build/cache_file.h"

#include "project/job/commit.h"

#define CACHE_FOLDER ".adder/cache"

static const char *path_for(Arena *arena, const char *label) {
    return arena_format(arena, CACHE_FOLDER "/%016llx",
                        (unsigned long long)hash_bytes(0, label, strlen(label)));
}

// A link could lead a write or a removal out of the project.
static bool folder_is_ours(const Host *host, Arena *arena) {
    return !host_link_target(host, arena, ".adder") && !host_link_target(host, arena, CACHE_FOLDER);
}

void cache_file_load(const Host *project_host, const char *label, uint64_t maker,
                     GeneratorCache *cache) {
    Arena arena = {0};
    const char *path = path_for(&arena, label);
    HostFile file = {0};
    Problem ignored;
    if (host_status(project_host, path).kind == HOST_FILE &&
        host_read(project_host, path, &file, &ignored) == FILE_READ) {
        cache_decode(cache, maker, file.contents);
    }
    host_release(project_host, &file);
    arena_free(&arena);
}

void cache_file_save(const Host *project_host, const char *label, uint64_t maker,
                     const GeneratorCache *cache) {
    Arena arena = {0};
    if (folder_is_ours(project_host, &arena)) {
        const char *path = path_for(&arena, label);
        Buffer stored = {0};
        Outputs outputs = {0};
        Problem ignored;
        cache_encode(cache, maker, &stored);
        (void)host_remove(project_host, path);
        outputs_add(&outputs, path, buffer_bytes(&stored))->make_folders = true;
        (void)outputs_commit(project_host, &outputs, NULL, COMMIT_TOUCH, &ignored);
        outputs_free(&outputs);
        buffer_free(&stored);
    }
    arena_free(&arena);
}

void cache_files_erase(const Host *project_host) {
    Arena arena = {0};
    StringList names = {0};
    if (folder_is_ours(project_host, &arena) &&
        host_list_folder(project_host, &arena, CACHE_FOLDER, &names)) {
        for (size_t i = 0; i < names.count; i++) {
            (void)host_remove(project_host,
                              arena_format(&arena, CACHE_FOLDER "/%s", names.items[i]));
        }
        (void)host_remove(project_host, CACHE_FOLDER);
    }
    ARRAY_FREE(names);
    arena_free(&arena);
}
