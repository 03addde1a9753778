#include "output/outputs.h"

#include "base/path.h"
#include "disk/export.h"

Output *outputs_find(const Outputs *outputs, const char *path) {
    for (size_t i = 0; i < outputs->list.count; i++) {
        if (path_equal(outputs->list.items[i].path, path)) {
            return &outputs->list.items[i];
        }
    }
    return NULL;
}

Output *outputs_add(Outputs *outputs, const char *path, Bytes contents) {
    ARRAY_PUSH(outputs->list, (Output){0});
    Output *output = &ARRAY_LAST(outputs->list);
    *output = (Output){
        .path = arena_string(&outputs->arena, text_of(path)),
        .contents = {arena_copy(&outputs->arena, contents.data, contents.length), contents.length},
        .space_left = -1,
        .low_space_left = -1,
    };
    return output;
}

void outputs_add_folder(Outputs *outputs, const char *folder, Volume *volume, const bool *chosen) {
    Arena *arena = &outputs->arena;
    ExportList list = {0};
    export_volume(volume, chosen, &list);
    ARRAY_PUSH(outputs->folders, (Output){.path = arena_string(arena, text_of(folder))});
    for (size_t i = 0; i < list.count; i++) {
        Exported item = list.items[i];
        const char *name = arena_string(arena, text_of(item.path));
        const char *path = path_join(arena, text_of(folder), name);
        if (item.is_folder) {
            ARRAY_PUSH(outputs->folders, (Output){.path = path, .chosen_by_image = name});
        } else {
            Output *output = outputs_add(outputs, path, item.contents);
            output->make_folders = output->is_verbatim = true;
            output->chosen_by_image = name;
        }
    }
    ARRAY_FREE(list);
}

bool output_is_standard(const Output *output) {
    return strcmp(output->path, "-") == 0 || strcmp(output->path, "/dev/stdout") == 0;
}

void outputs_free(Outputs *outputs) {
    ARRAY_FREE(outputs->list);
    ARRAY_FREE(outputs->folders);
    arena_free(&outputs->arena);
}
