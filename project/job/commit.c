#include "project/job/commit.h"

#include "project/job/overwrite.h"

enum { MOST_LINKS = 40, LONGEST_NAME_KEPT = 200, MOST_ID_DIGITS = 9 };

static const char TEMPORARY_PREFIX[] = ".adder-";
static const char TEMPORARY_SUFFIX[] = ".tmp";

typedef enum Action { ACTION_NONE, ACTION_STREAM, ACTION_REPLACE } Action;

// How one output will be written.
typedef struct Plan {
    const Output *output;
    Action action;
    HostStatus identity;   // of the file that is there or, failing that, of the temporary one
    const char *target;    // past any symbolic links
    const char *temporary; // NULL if nothing was staged
} Plan;

typedef struct Commit {
    const Host *host;
    Arena *arena;
    const Inputs *inputs;
    unsigned flags;
    Plan *plans;
    Problem *problem;
} Commit;

// ---- Temporary files

// It holds the file's own name, so two paths that the system takes for one, through letter case or
// links, meet at the same temporary file.
const char *temporary_path(const Host *host, Arena *arena, const char *path) {
    const char *name = path_name(path);
    if (strlen(name) > LONGEST_NAME_KEPT) {
        name = arena_format(arena, "%llx", (unsigned long long)hash_bytes(0, name, strlen(name)));
    }
    return arena_format(arena, "%.*s%s%ld-%s%s", TEXT_ARGS(path_folder(path)), TEMPORARY_PREFIX,
                        host_process_id(host), name, TEMPORARY_SUFFIX);
}

static bool was_left_behind(const Host *host, const char *name) {
    if (!text_starts_with(text_of(name), TEMPORARY_PREFIX) ||
        !path_has_extension(name, TEMPORARY_SUFFIX)) {
        return false;
    }
    const char *id = name + strlen(TEMPORARY_PREFIX);
    size_t digits = strspn(id, "0123456789");
    return digits > 0 && digits <= MOST_ID_DIGITS && id[digits] == '-' &&
           !host_process_exists(host, strtol(id, NULL, 10));
}

void sweep_temporary_files(const Host *host, const char *path, NameTable *swept) {
    const char *folder = arena_string(&swept->arena, path_folder(path));
    if (name_table_set(swept, folder, folder)) {
        return;
    }
    Arena arena = {0};
    StringList names = {0};
    (void)host_list_folder(host, &arena, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        if (was_left_behind(host, names.items[i])) {
            (void)host_remove(host, path_join(&arena, text_of(folder), names.items[i]));
        }
    }
    ARRAY_FREE(names);
    arena_free(&arena);
}

// ---- Checking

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

static bool stays_in_its_folder(const Host *host, Arena *arena, const Output *output,
                                Problem *problem) {
    const char *path = output->path;
    size_t length = strlen(path);
    size_t chosen = output->chosen_by_image ? strlen(output->chosen_by_image) : 0;
    for (size_t end = length - chosen + 1; end <= length; end++) {
        if ((path_is_separator(path[end]) || path[end] == '\0') &&
            host_link_target(host, arena, arena_string(arena, (Text){path, end}))) {
            return FAIL(problem, "'%.*s' is a symbolic link, which could lead out of the folder",
                        (int)end, path);
        }
    }
    return true;
}

static bool is_an_input(const Inputs *inputs, HostStatus file) {
    for (size_t i = 0; i < inputs->list.count; i++) {
        const Input *input = inputs->list.items[i];
        if (input->status == FILE_READ && !input->replaceable &&
            input->file.contents.length == file.size &&
            host_same_file(host_status(inputs->host, input->path), file)) {
            return true;
        }
    }
    return false;
}

static bool same_bytes(Bytes a, Bytes b) {
    return text_equal(text_of_bytes(a), text_of_bytes(b));
}

// An earlier output that goes to the same place, or NULL.
static const Plan *find_same_place(const Commit *commit, const Plan *plan) {
    for (const Plan *earlier = commit->plans; earlier < plan; earlier++) {
        if (host_same_file(earlier->identity, plan->identity) ||
            (output_is_standard(earlier->output) && output_is_standard(plan->output))) {
            return earlier;
        }
    }
    return NULL;
}

// One file may be asked for twice, but it cannot hold two things.
static bool yield_to_earlier(const Commit *commit, Plan *plan, const Plan *earlier) {
    const char *other = earlier->output->path;
    plan->action = ACTION_NONE;
    if (same_bytes(earlier->output->contents, plan->output->contents)) {
        return true;
    }
    return strcmp(other, plan->output->path) == 0
               ? FAIL(commit->problem, "this run has two different outputs of that name")
               : FAIL(commit->problem, "it is the same file as '%s', another output of this run",
                      other);
}

static bool check_replacement(const Commit *commit, Plan *plan) {
    const Output *output = plan->output;
    const Inputs *inputs = commit->inputs;
    const char *source = inputs && inputs->list.count > 0 ? inputs->list.items[0]->path : NULL;
    // Through a symbolic link, it is the name of the file at the far end that tells what is there.
    Output at_target = *output;
    const char *target = follow_links(commit->host, commit->arena, output->path);
    at_target.path = target ? target : output->path;
    const Output *named = overwrite_needs_a_look(&at_target, source) ? &at_target : output;
    bool suspect = inputs && overwrite_needs_a_look(named, source);
    HostFile old = {0};
    Problem ignored;
    bool was_read = (suspect || plan->identity.size == output->contents.length) &&
                    host_read(commit->host, output->path, &old, &ignored) == FILE_READ;
    bool same = was_read && same_bytes(old.contents, output->contents);
    bool loses_work =
        was_read && suspect && !same && overwrite_loses_work(named, source, old.contents);
    host_release(commit->host, &old);
    if (same && !(commit->flags & COMMIT_TOUCH)) {
        plan->action = ACTION_NONE;
        return true;
    }
    if (inputs && is_an_input(inputs, plan->identity)) {
        return FAIL(commit->problem, "it is one of this program's own inputs");
    }
    if (loses_work) {
        return FAIL(commit->problem, "it looks like a source or an asset, not an earlier output; "
                                     "choose another name, or remove it first");
    }
    return !host_is_read_only(commit->host, output->path) ||
           FAIL(commit->problem, "it is read-only");
}

static bool check(const Commit *commit, Plan *plan) {
    const Output *output = plan->output;
    HostStatus status = output_is_standard(output) ? (HostStatus){.kind = HOST_STREAM}
                                                   : host_status(commit->host, output->path);
    if (status.kind == HOST_FOLDER) {
        return FAIL(commit->problem, "it is a folder");
    }
    plan->action = status.kind == HOST_STREAM ? ACTION_STREAM : ACTION_REPLACE;
    plan->identity = status.kind == HOST_FILE ? status : (HostStatus){0};
    const Plan *earlier = find_same_place(commit, plan);
    if (earlier) {
        return yield_to_earlier(commit, plan, earlier);
    }
    return status.kind != HOST_FILE || check_replacement(commit, plan);
}

// ---- Writing

static bool write_stream(const Commit *commit, Plan *plan) {
    const Output *output = plan->output;
    if (plan->action != ACTION_STREAM) {
        return true;
    }
    if (output_is_standard(output)) {
        return host_print(commit->host, HOST_OUT, output->contents) ||
               FAIL(commit->problem, "it is closed or full");
    }
    return host_write_stream(commit->host, output->path, output->contents, commit->problem);
}

static bool stage(const Commit *commit, Plan *plan) {
    const Host *host = commit->host;
    const Output *output = plan->output;
    if (plan->action != ACTION_REPLACE) {
        return true;
    }
    plan->target = follow_links(host, commit->arena, output->path);
    if (!plan->target) {
        return FAIL(commit->problem, "its symbolic links form a loop");
    }
    const char *folder = arena_string(commit->arena, path_folder(plan->target));
    if (output->make_folders && !host_make_folders(host, folder, commit->problem)) {
        return false;
    }
    const char *temporary = temporary_path(host, commit->arena, plan->target);
    if (!host_write_new(host, temporary, output->contents, plan->target, commit->problem)) {
        plan->identity = host_status(host, temporary);
        const Plan *earlier = find_same_place(commit, plan);
        if (earlier) {
            return yield_to_earlier(commit, plan, earlier);
        }
        // A run that was killed outright may have had the same process number.
        if (!host_remove(host, temporary) ||
            !host_write_new(host, temporary, output->contents, plan->target, commit->problem)) {
            return false;
        }
    }
    plan->temporary = temporary;
    plan->identity = host_status(host, temporary);
    return true;
}

static bool put_in_place(const Commit *commit, Plan *plan) {
    if (plan->temporary &&
        !host_rename(commit->host, plan->temporary, plan->target, commit->problem)) {
        return false;
    }
    plan->temporary = NULL;
    return true;
}

static bool for_each(const Commit *commit, size_t count, bool (*step)(const Commit *, Plan *)) {
    for (size_t i = 0; i < count; i++) {
        if (!step(commit, &commit->plans[i])) {
            return FAIL(commit->problem, "cannot write '%s': %s", commit->plans[i].output->path,
                        commit->problem->text);
        }
    }
    return true;
}

static bool write_files(const Commit *commit, size_t count) {
    // Streams go first: they may wait for a reader, so no interrupt is held and nothing is staged.
    if (!for_each(commit, count, check) || !for_each(commit, count, write_stream)) {
        return false;
    }
    host_hold_interrupts(commit->host, true);
    bool done = for_each(commit, count, stage) && for_each(commit, count, put_in_place);
    NameTable swept = {0};
    for (const Plan *plan = commit->plans; plan < commit->plans + count; plan++) {
        if (plan->temporary) {
            (void)host_remove(commit->host, plan->temporary);
        }
        if (plan->action != ACTION_STREAM && !(commit->flags & COMMIT_NO_SWEEP)) {
            sweep_temporary_files(commit->host, plan->target ? plan->target : plan->output->path,
                                  &swept);
        }
    }
    name_table_free(&swept);
    host_hold_interrupts(commit->host, false);
    return done;
}

bool outputs_commit(const Host *host, Outputs *outputs, const Inputs *inputs, unsigned flags,
                    Problem *problem) {
    Arena *arena = &outputs->arena;
    Commit commit = {host,   arena, inputs, flags, ARENA_ARRAY(arena, Plan, outputs->list.count),
                     problem};
    bool done = true;
    for (size_t i = 0; done && i < outputs->folders.count; i++) {
        done = stays_in_its_folder(host, arena, &outputs->folders.items[i], problem);
    }
    for (size_t i = 0; done && i < outputs->list.count; i++) {
        commit.plans[i].output = &outputs->list.items[i];
        done = stays_in_its_folder(host, arena, &outputs->list.items[i], problem);
    }
    done = done && write_files(&commit, outputs->list.count);
    for (size_t i = 0; done && i < outputs->folders.count; i++) {
        const char *folder = outputs->folders.items[i].path;
        done = host_make_folders(host, folder, problem) ||
               FAIL(problem, "cannot make '%s': %s", folder, problem->text);
    }
    return done;
}
