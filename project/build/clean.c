#include "project/build/clean.h"

#include "base/unicode.h"

// The files that a target no longer writes are kept as the outputs of a record with this after its
// label. No target's name can hold it.
#define FORMER_SUFFIX " (former)"

typedef struct Cleaner {
    Project *project;
    const Host *host;
    BuildState *state;
    Arena arena;
    NameTable sources; // paths that must stay
    NameTable edited;  // what steps made of other targets' outputs, by path
    NameTable chosen;
    StringList to_remove;
    StringList to_explain; // outputs of the targets, whether or not they are removed
} Cleaner;

static const char *tidy(Cleaner *cleaner, const char *path) {
    return project_tidy_path(cleaner->project, &cleaner->arena, path);
}

static const char *former_label(Arena *arena, const char *label) {
    return arena_format(arena, "%s" FORMER_SUFFIX, label);
}

static void add_paths(Cleaner *cleaner, NameTable *table, FileRecords files) {
    for (size_t i = 0; i < files.count; i++) {
        (void)name_table_set(table, tidy(cleaner, files.items[i].path), &files.items[i]);
    }
}

static void add_mentions(NameTable *table, const MentionList *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        (void)name_table_set(table, paths->items[i].text, table);
    }
}

static TargetList all_targets(const Project *project) {
    TargetList targets = {0};
    for (size_t i = 0; i < project->targets.count; i++) {
        for (const Target *each = project->targets.items[i]; each; each = each->next_variant) {
            ARRAY_PUSH(targets, each);
        }
    }
    return targets;
}

// A file is a source if a target reads it and none now makes it, or if the target that makes it
// also reads it, as when a disc is updated in place.
static void find_sources(Cleaner *cleaner) {
    TargetList targets = all_targets(cleaner->project);
    NameTable made = PATH_TABLE;
    for (size_t i = 0; i < targets.count; i++) {
        const Record *record = name_table_get(&cleaner->state->by_label, targets.items[i]->label);
        add_mentions(&made, &targets.items[i]->outputs);
        add_paths(cleaner, &made, record ? record->outputs : (FileRecords){0});
    }
    for (size_t i = 0; i < targets.count; i++) {
        const Target *target = targets.items[i];
        const Record *record = name_table_get(&cleaner->state->by_label, target->label);
        size_t named = target->inputs.count;
        NameTable own = PATH_TABLE;
        add_mentions(&own, &target->outputs);
        for (size_t k = 0; k < named + (record ? record->inputs.count : 0); k++) {
            const char *path = k < named ? target->inputs.items[k].text
                                         : tidy(cleaner, record->inputs.items[k - named].path);
            if (!name_table_get(&made, path) || name_table_get(&own, path)) {
                (void)name_table_set(&cleaner->sources, path, cleaner);
            }
        }
        name_table_free(&own);
    }
    name_table_free(&made);
    ARRAY_FREE(targets);
}

static void begin(Cleaner *cleaner, Project *project, BuildState *state) {
    *cleaner = (Cleaner){project, &project->host, state, .arena = {0}};
    cleaner->sources = cleaner->edited = cleaner->chosen = PATH_TABLE;
    find_sources(cleaner);
    for (size_t i = 0; i < state->records.count; i++) {
        FileRecords files = state->records.items[i]->outputs;
        for (size_t k = 0; k < files.count; k++) {
            if (files.items[k].original != 0) {
                add_paths(cleaner, &cleaner->edited, (FileRecords){&files.items[k], 1});
            }
        }
    }
}

static void end(Cleaner *cleaner) {
    name_table_free(&cleaner->sources);
    name_table_free(&cleaner->edited);
    name_table_free(&cleaner->chosen);
    ARRAY_FREE(cleaner->to_remove);
    ARRAY_FREE(cleaner->to_explain);
    arena_free(&cleaner->arena);
}

// Whether the file holds what its target made of it, or what a step then made of that.
static bool may_remove(Cleaner *cleaner, FileRecord *file) {
    const char *path = tidy(cleaner, file->path);
    FileRecord *edited = name_table_get(&cleaner->edited, path);
    bool ignored = false;
    return file->original == 0 && !name_table_get(&cleaner->sources, path) &&
           host_status(cleaner->host, path).kind == HOST_FILE &&
           !host_is_read_only(cleaner->host, path) &&
           (file_record_holds(cleaner->host, file, &ignored) ||
            (edited && edited->original == file->digest &&
             file_record_holds(cleaner->host, edited, &ignored)));
}

// Folders that this leaves empty go too, within the project.
static bool remove_file(Cleaner *cleaner, const char *path) {
    bool removed = host_remove(cleaner->host, path);
    bool inside = removed && !path_is_absolute(path) && !text_starts_with(text_of(path), "../");
    for (Text folder = path_folder(path); inside && folder.length > 1; folder = path_folder(path)) {
        path = arena_string(&cleaner->arena, (Text){folder.chars, folder.length - 1});
        inside = !host_link_target(cleaner->host, &cleaner->arena, path) &&
                 host_remove(cleaner->host, path);
    }
    return removed;
}

// ---- adder clean

static void choose_recorded(Cleaner *cleaner, const Record *record) {
    for (size_t i = 0; record && i < record->outputs.count; i++) {
        const char *path = tidy(cleaner, record->outputs.items[i].path);
        if (may_remove(cleaner, &record->outputs.items[i]) &&
            !name_table_set(&cleaner->chosen, path, cleaner)) {
            ARRAY_PUSH(cleaner->to_remove, path);
        }
    }
}

static void choose_target(Cleaner *cleaner, const Target *target) {
    const NameTable *records = &cleaner->state->by_label;
    choose_recorded(cleaner, name_table_get(records, target->label));
    choose_recorded(cleaner, name_table_get(records, former_label(&cleaner->arena, target->label)));
    for (size_t i = 0; i < target->outputs.count; i++) {
        ARRAY_PUSH(cleaner->to_explain, target->outputs.items[i].text);
    }
}

static void add_line(Buffer *said, const char *verb, const char *path, const char *reason) {
    buffer_format(said, "%s ", verb);
    unicode_append_printable(said, text_of(path));
    buffer_format(said, "%s\n", reason);
}

static bool remove_chosen(Cleaner *cleaner, bool dry_run) {
    const Host *host = cleaner->host;
    Buffer said = {0};
    NameTable swept = {0};
    bool ok = true;
    for (size_t i = 0; i < cleaner->to_explain.count; i++) {
        const char *path = cleaner->to_explain.items[i];
        if (!dry_run) {
            sweep_temporary_files(host, path, &swept);
        }
        if (!name_table_set(&cleaner->chosen, path, cleaner) &&
            host_status(host, path).kind == HOST_FILE) {
            add_line(&said, "kept", path,
                     name_table_get(&cleaner->sources, path) ? ", which is also an input"
                     : host_is_read_only(host, path)         ? ", which is read-only"
                                                     : ", which no build is known to have left so");
        }
    }
    for (size_t i = 0; i < cleaner->to_remove.count; i++) {
        const char *path = cleaner->to_remove.items[i];
        if (dry_run || remove_file(cleaner, path)) {
            add_line(&said, dry_run ? "would remove" : "removed", path, "");
        } else {
            ok = say_error(host, "cannot remove '%s'", path);
        }
    }
    buffer_string(&said, cleaner->to_remove.count == 0 ? "nothing to remove\n" : "");
    ok &= say_bytes(host, buffer_bytes(&said));
    name_table_free(&swept);
    buffer_free(&said);
    return ok;
}

bool clean_targets(Project *project, const TargetList *targets, bool dry_run) {
    BuildState state;
    Cleaner cleaner;
    if (!state_open(&state, &project->host)) {
        return false;
    }
    begin(&cleaner, project, &state);
    bool everything = targets->count == 0;
    TargetList all = all_targets(project);
    for (size_t i = 0; i < (everything ? all.count : targets->count); i++) {
        choose_target(&cleaner, everything ? all.items[i] : targets->items[i]);
    }
    // A target that is no longer in the project file may still have outputs to remove.
    for (size_t i = 0; everything && i < state.records.count; i++) {
        choose_recorded(&cleaner, state.records.items[i]);
    }
    bool ok = remove_chosen(&cleaner, dry_run);
    if (ok && everything && !dry_run) {
        state_erase(&state);
    }
    ARRAY_FREE(all);
    end(&cleaner);
    state_close(&state);
    return ok;
}

// ---- After a build

static bool is_in_output_folder(const Target *target, const char *path) {
    for (size_t i = 0; i < target->outputs.count; i++) {
        const char *folder = target->outputs.items[i].text;
        if (path_name(folder)[0] == '\0' &&
            (strcmp(folder, "./") == 0 || text_starts_with(text_of(path), folder))) {
            return true;
        }
    }
    return false;
}

// Whether the file has become the output of another target.
static bool has_new_writer(const Cleaner *cleaner, const char *path) {
    for (size_t i = 0; i < cleaner->state->records.count; i++) {
        const Record *record = cleaner->state->records.items[i];
        if (!strstr(record->label, FORMER_SUFFIX) && file_records_find(record->outputs, path)) {
            return true;
        }
    }
    return false;
}

// Where letter case is ignored, a file that is renamed from "Game" to "GAME" is still in use.
static bool is_among(const Host *host, const char *path, FileRecords files) {
    HostStatus status = host_status(host, path);
    for (size_t i = 0; i < files.count; i++) {
        if (files.items[i].size == status.size &&
            host_same_file(status, host_status(host, files.items[i].path))) {
            return true;
        }
    }
    return false;
}

void clean_after_build(Project *project, BuildState *state, const Target *target,
                       FileRecords earlier, FileRecords now) {
    ARRAY(FileRecord) dropped = {0};
    for (size_t i = 0; i < earlier.count; i++) {
        const char *path = earlier.items[i].path;
        bool in_place = i < now.count && strcmp(now.items[i].path, path) == 0;
        if (!in_place && !file_records_find(now, path) && !is_among(&project->host, path, now)) {
            ARRAY_PUSH(dropped, earlier.items[i]);
        }
    }
    if (dropped.count == 0) {
        return;
    }
    const char *label = former_label(&state->arena, target->label);
    const Record *former = name_table_get(&state->by_label, label);
    size_t newly_dropped = dropped.count;
    for (size_t i = 0; former && i < former->outputs.count; i++) {
        if (!file_records_find(earlier, former->outputs.items[i].path)) {
            ARRAY_PUSH(dropped, former->outputs.items[i]);
        }
    }
    Cleaner cleaner = {.host = &project->host};
    size_t kept = 0;
    for (size_t i = 0; i < dropped.count; i++) {
        FileRecord file = dropped.items[i];
        const char *path = project_tidy_path(project, &state->arena, file.path);
        if (i < newly_dropped && is_in_output_folder(target, path)) {
            if (!cleaner.project) {
                begin(&cleaner, project, state);
            }
            (void)(!has_new_writer(&cleaner, file.path) && may_remove(&cleaner, &file) &&
                   host_remove(cleaner.host, path));
        }
        if (host_status(cleaner.host, path).kind == HOST_FILE) {
            dropped.items[kept++] = file;
        }
    }
    FileRecords files = {arena_copy(&state->arena, dropped.items, kept * sizeof(FileRecord)), kept};
    (void)state_put(state, &(Record){.label = label, .outputs = files});
    end(&cleaner);
    ARRAY_FREE(dropped);
}
