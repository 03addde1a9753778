#include "project/job/inputs.h"

Input *inputs_get(Inputs *inputs, const char *path) {
    uint64_t hash = hash_bytes(0, path, strlen(path));
    size_t cursor = 0;
    Input *input = NULL;
    while ((input = hash_table_next(&inputs->by_path, hash, &cursor))) {
        if (strcmp(input->path, path) == 0) {
            return input;
        }
    }
    Problem problem;
    input = ARENA_NEW(&inputs->arena, Input);
    input->path = arena_string(&inputs->arena, text_of(path));
    input->status = host_read(inputs->host, path, &input->file, &problem);
    if (input->status != FILE_READ) {
        input->failure = arena_string(&inputs->arena, text_of(problem.text));
    }
    hash_table_add(&inputs->by_path, hash, input);
    ARRAY_PUSH(inputs->list, input);
    return input;
}

void inputs_lock(Inputs *inputs, const char *path) {
    if (host_status(inputs->host, path).kind == HOST_FILE) {
        (void)host_lock(inputs->host, path, true, &inputs->lock);
    }
}

bool inputs_read(Inputs *inputs, const char *path, Bytes *contents, Problem *problem) {
    const Input *input = inputs_get(inputs, path);
    *contents = input->file.contents;
    return input->status == FILE_READ ||
           FAIL(problem, "cannot read '%s': %s", path, input->failure);
}

static FileStatus read_file(void *context, const char *path, Bytes *contents, Problem *problem) {
    const Input *input = inputs_get(context, path);
    *contents = input->file.contents;
    if (input->failure) {
        problem_set(problem, "%s", input->failure);
    }
    return input->status;
}

// Of several spellings, takes the first in byte order, so that the choice is repeatable.
static const char *match_in_folder(const Host *host, Arena *arena, const char *folder,
                                   Text wanted) {
    const char *exact = path_join(arena, text_of(folder), arena_string(arena, wanted));
    if (host_status(host, exact).kind != HOST_MISSING) {
        return exact;
    }
    StringList names = {0};
    const char *best = NULL;
    (void)host_list_folder(host, arena, folder, &names);
    for (size_t i = 0; !best && i < names.count; i++) {
        if (text_equal_nocase(text_of(names.items[i]), wanted)) {
            best = names.items[i];
        }
    }
    ARRAY_FREE(names);
    return best ? path_join(arena, text_of(folder), best) : NULL;
}

const char *find_in_any_case(const Host *host, Arena *arena, const char *path) {
    const char *found = arena_string(arena, (Text){path, path_root_length(path)});
    for (path += strlen(found); found && *path;) {
        size_t length = strcspn(path, "/");
        if (length > 0) {
            found = match_in_folder(host, arena, found, (Text){path, length});
        }
        path += length + (path[length] == '/');
    }
    return found;
}

static const char *match_case(void *context, const char *path) {
    Inputs *inputs = context;
    CaseSearch search = {arena_string(&inputs->arena, text_of(path)),
                         find_in_any_case(inputs->host, &inputs->arena, path)};
    ARRAY_PUSH(inputs->searches, search);
    return search.found;
}

void inputs_init(Inputs *inputs, const Host *host) {
    *inputs = (Inputs){host, .files = {inputs, read_file, match_case}};
}

void inputs_free(Inputs *inputs) {
    for (size_t i = 0; i < inputs->list.count; i++) {
        host_release(inputs->host, &inputs->list.items[i]->file);
    }
    ARRAY_FREE(inputs->list);
    ARRAY_FREE(inputs->searches);
    host_unlock(inputs->host, &inputs->lock);
    hash_table_free(&inputs->by_path);
    arena_free(&inputs->arena);
}
