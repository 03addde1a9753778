#include "cli/disk/folder.h"
#include "disk/export.h"

bool folder_export(Volume *volume, const bool *chosen, const char *folder, Outputs *outputs,
                   StringList *folders, Problem *problem) {
    Arena *arena = &volume->arena;
    ExportList list = {0};
    export_volume(volume, chosen, &list);
    const char *link = NULL;
    for (size_t i = 0; i < list.count && !link; i++) {
        Exported item = list.items[i];
        const char *path = path_join(arena, text_of(folder), item.path);
        size_t length = strlen(path);
        for (size_t end = length - strlen(item.path) + 1; end <= length && !link; end++) {
            if (path[end] == '/' || path[end] == '\0') {
                const char *step = arena_string(arena, (Text){path, end});
                link = host_link_target(arena, step) ? step : NULL;
            }
        }
        if (!item.is_folder) {
            outputs_add(outputs, path, item.contents)->make_folders = true;
        } else if (folders) {
            ARRAY_PUSH(*folders, path);
        }
    }
    ARRAY_FREE(list);
    return !link ||
           FAIL(problem, "'%s' is a symbolic link, which could lead out of the folder", link);
}
