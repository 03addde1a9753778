// The file is a heading with the version, the records, and a hash of all that.
#include "project/build/state.h"

#include "base/say.h"
#include "project/build/cache_file.h"
#include "project/job/commit.h"

static const char STATE_FOLDER[] = ".adder";
static const char STATE_FILE[] = ".adder/state";
static const char IGNORE_FILE[] = ".adder/.gitignore";
static const char HEADING[] = "adder build state 1\n";

Record *state_put(BuildState *state, const Record *record) {
    Record *stored = name_table_get(&state->by_label, record->label);
    if (!stored) {
        stored = ARENA_NEW(&state->arena, Record);
        ARRAY_PUSH(state->records, stored);
        (void)name_table_set(&state->by_label, record->label, stored);
    }
    *stored = *record;
    return stored;
}

void state_encode(const BuildState *state, Buffer *out) {
    buffer_string(out, HEADING);
    for (size_t i = 0; i < state->records.count; i++) {
        record_encode(state->records.items[i], out);
    }
    uint64_t check = hash_bytes(0, out->data, out->length);
    buffer_append(out, &check, sizeof check);
}

bool state_decode(BuildState *state, Bytes stored) {
    uint64_t check = 0;
    size_t heading = strlen(HEADING);
    if (stored.length < heading + sizeof check ||
        !text_starts_with(text_of_bytes(stored), HEADING)) {
        return false;
    }
    stored.length -= sizeof check;
    memcpy(&check, stored.data + stored.length, sizeof check);
    bool whole = check == hash_bytes(0, stored.data, stored.length);
    for (Bytes rest = {stored.data + heading, stored.length - heading}; whole && rest.length > 0;) {
        const Record *record = record_decode(&state->arena, &rest);
        whole = record && state_put(state, record);
    }
    if (!whole) {
        state_free(state);
    }
    return whole;
}

bool state_open(BuildState *state, const Host *project_host) {
    *state = (BuildState){.host = project_host};
    if (!host_lock(state->host, ".", false, &state->lock)) {
        const char *runner = host_variable(state->host, STEP_VARIABLE);
        if (runner && strcmp(runner, project_host->folder) == 0) {
            return say_error(state->host,
                             "a step cannot build or clean the project that runs it; use 'needs'");
        }
        (void)host_print(state->host, HOST_ERROR,
                         bytes_of_text(text_of("adder: waiting for another build to finish\n")));
        (void)host_lock(state->host, ".", true, &state->lock);
    }
    HostKind kind = host_status(state->host, STATE_FILE).kind;
    HostFile file = {0};
    Problem ignored;
    state->damaged =
        kind != HOST_MISSING &&
        !(kind == HOST_FILE && host_read(state->host, STATE_FILE, &file, &ignored) == FILE_READ &&
          state_decode(state, file.contents));
    host_release(state->host, &file);
    return true;
}

// Whatever else has taken the file's place goes, so that nothing is written through it.
static void clear_place(BuildState *state, const char *path) {
    if (host_link_target(state->host, &state->arena, path) ||
        host_status(state->host, path).kind != HOST_FILE) {
        (void)host_remove(state->host, path);
    }
}

bool state_make_folder(BuildState *state) {
    if (host_status(state->host, STATE_FOLDER).kind == HOST_FOLDER) {
        return true;
    }
    Outputs outputs = {0};
    Problem ignored;
    (void)host_remove(state->host, STATE_FOLDER);
    outputs_add(&outputs, IGNORE_FILE, bytes_of_text(text_of("*\n")))->make_folders = true;
    bool made = outputs_commit(state->host, &outputs, NULL, COMMIT_TOUCH, &ignored);
    outputs_free(&outputs);
    return made;
}

void state_save(BuildState *state) {
    if (!state->dirty || state->unwritable) {
        return;
    }
    Buffer stored = {0};
    Outputs outputs = {0};
    Problem problem;
    state_encode(state, &stored);
    (void)state_make_folder(state);
    clear_place(state, STATE_FILE);
    outputs_add(&outputs, STATE_FILE, buffer_bytes(&stored))->make_folders = true;
    if (!outputs_commit(state->host, &outputs, NULL, COMMIT_TOUCH, &problem)) {
        say_warning(state->host, "%s; the next build will start afresh", problem.text);
        state->unwritable = true;
    }
    state->dirty = false;
    outputs_free(&outputs);
    buffer_free(&stored);
}

void state_erase(BuildState *state) {
    NameTable swept = {0};
    sweep_temporary_files(state->host, STATE_FILE, &swept);
    name_table_free(&swept);
    cache_files_erase(state->host);
    (void)host_remove(state->host, STATE_FILE);
    (void)host_remove(state->host, IGNORE_FILE);
    (void)host_remove(state->host, STATE_FOLDER);
    state->dirty = false;
}

void state_free(BuildState *state) {
    ARRAY_FREE(state->records);
    name_table_free(&state->by_label);
    arena_free(&state->arena);
}

void state_close(BuildState *state) {
    state_save(state);
    host_unlock(state->host, &state->lock);
    state_free(state);
}
