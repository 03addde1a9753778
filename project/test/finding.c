#include "base/path.h"
#include "project/test/test_file.h"

bool is_test_file_name(const char *path) {
    return path_has_extension(path, ".test.yaml") || path_has_extension(path, ".test.yml");
}

// Links to folders are not followed, so the search ends.
void test_files_find(const Host *host, Arena *arena, const char *folder, StringList *paths,
                     StringList *unlisted) {
    StringList names = {0};
    if (!host_list_folder(host, arena, folder, &names)) {
        ARRAY_PUSH(*unlisted, folder);
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const char *path =
            strcmp(folder, ".") == 0 ? name : path_join(arena, text_of(folder), name);
        if (name[0] == '.' || strcmp(name, "node_modules") == 0) {
            continue;
        }
        if (host_status(host, path).kind != HOST_FOLDER) {
            if (is_test_file_name(name)) {
                ARRAY_PUSH(*paths, path);
            }
        } else if (!host_link_target(host, arena, path)) {
            test_files_find(host, arena, path, paths, unlisted);
        }
    }
    ARRAY_FREE(names);
}
