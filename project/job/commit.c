#include "project/job/commit.h"

enum { MOST_LINKS = 40 };

// How one output will be written.
typedef struct Plan {
    const char *target;    // past any symbolic links
    const char *temporary; // NULL if nothing was staged
} Plan;

static const char *follow_links(const Host *host, Arena *arena, const char *path) {
    for (int links = 0; links < MOST_LINKS; links++) {
        const char *target = host_link_target(host, arena, path);
        if (!target) {
            return path;
        }
        path = path_join(arena, path_folder(path), target);
    }
    return NULL;
}

static bool replaces_an_input(HostStatus output, const Inputs *inputs) {
    for (size_t i = 0; inputs && i < inputs->list.count; i++) {
        const Input *input = inputs->list.items[i];
        if (input->status == FILE_READ && !input->replaceable &&
            input->file.contents.length == output.size) {
            HostStatus status = host_status(inputs->host, input->path);
            if (status.device == output.device && status.inode == output.inode) {
                return true;
            }
        }
    }
    return false;
}

static bool holds(const Host *host, const char *path, Bytes contents) {
    HostFile file;
    Problem ignored;
    bool same = host_read(host, path, &file, &ignored) == FILE_READ &&
                text_equal(text_of_bytes(file.contents), text_of_bytes(contents));
    host_release(host, &file);
    return same;
}

static bool stage(const Host *host, Outputs *outputs, size_t index, const Inputs *inputs,
                  bool touch, Plan *plan, Problem *problem) {
    const Output *output = &outputs->list.items[index];
    HostStatus status = host_status(host, output->path);
    if (output_is_standard(output) || status.kind == HOST_STREAM) {
        return true;
    }
    if (status.kind == HOST_FOLDER) {
        return FAIL(problem, "it is a folder");
    }
    if (status.kind == HOST_FILE && status.size == output->contents.length && !touch &&
        holds(host, output->path, output->contents)) {
        return true;
    }
    if (status.kind == HOST_FILE && replaces_an_input(status, inputs)) {
        return FAIL(problem, "it is one of this program's own inputs");
    }
    plan->target = follow_links(host, &outputs->arena, output->path);
    if (!plan->target) {
        return FAIL(problem, "its symbolic links form a loop");
    }
    Text folder = path_folder(plan->target);
    if (output->make_folders &&
        !host_make_folders(host, arena_string(&outputs->arena, folder), problem)) {
        return false;
    }
    const char *temporary = arena_format(&outputs->arena, "%.*s.adder-%ld-%zu.tmp",
                                         TEXT_ARGS(folder), host_process_id(host), index);
    // A run that was killed outright may have left one under the same process number.
    if (!host_write_new(host, temporary, output->contents, plan->target, problem) &&
        !(host_remove(host, temporary) &&
          host_write_new(host, temporary, output->contents, plan->target, problem))) {
        return false;
    }
    plan->temporary = temporary;
    return true;
}

static bool write_stream(const Host *host, const Output *output, Problem *problem) {
    if (output_is_standard(output)) {
        return host_print(host, HOST_OUT, output->contents) ||
               FAIL(problem, "it is closed or full");
    }
    return host_write_stream(host, output->path, output->contents, problem);
}

static bool write_files(const Host *host, Outputs *outputs, const Inputs *inputs, bool touch,
                        Problem *problem) {
    size_t count = outputs->list.count;
    Plan *plans = ARENA_ARRAY(&outputs->arena, Plan, count);
    const Output *failed = NULL;

    // Streams go first: they may wait for a reader, so no interrupt is held and nothing is staged.
    for (size_t i = 0; i < count && !failed; i++) {
        const Output *output = &outputs->list.items[i];
        if ((output_is_standard(output) || host_status(host, output->path).kind == HOST_STREAM) &&
            !write_stream(host, output, problem)) {
            failed = output;
        }
    }
    host_hold_interrupts(host, true);
    for (size_t i = 0; i < count && !failed; i++) {
        if (!stage(host, outputs, i, inputs, touch, &plans[i], problem)) {
            failed = &outputs->list.items[i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (plans[i].temporary && !failed &&
            !host_rename(host, plans[i].temporary, plans[i].target, problem)) {
            failed = &outputs->list.items[i];
        }
        if (plans[i].temporary && failed) {
            (void)host_remove(host, plans[i].temporary);
        }
    }
    host_hold_interrupts(host, false);
    return !failed || FAIL(problem, "cannot write '%s': %s", failed->path, problem->text);
}

static bool stays_in_its_folder(const Host *host, Arena *arena, const Output *output,
                                Problem *problem) {
    const char *path = output->path;
    size_t length = strlen(path);
    size_t chosen = output->chosen_by_image ? strlen(output->chosen_by_image) : 0;
    for (size_t end = length - chosen + 1; end <= length; end++) {
        if ((path[end] == '/' || path[end] == '\0') &&
            host_link_target(host, arena, arena_string(arena, (Text){path, end}))) {
            return FAIL(problem, "'%.*s' is a symbolic link, which could lead out of the folder",
                        (int)end, path);
        }
    }
    return true;
}

bool outputs_commit(const Host *host, Outputs *outputs, const Inputs *inputs, bool touch,
                    Problem *problem) {
    bool done = true;
    for (size_t i = 0; done && i < outputs->folders.count; i++) {
        done = stays_in_its_folder(host, &outputs->arena, &outputs->folders.items[i], problem);
    }
    for (size_t i = 0; done && i < outputs->list.count; i++) {
        done = stays_in_its_folder(host, &outputs->arena, &outputs->list.items[i], problem);
    }
    done = done && write_files(host, outputs, inputs, touch, problem);
    for (size_t i = 0; done && i < outputs->folders.count; i++) {
        const char *folder = outputs->folders.items[i].path;
        done = host_make_folders(host, folder, problem) ||
               FAIL(problem, "cannot make '%s': %s", folder, problem->text);
    }
    return done;
}
