#include "project/build/step.h"

enum { MILLISECONDS_BETWEEN_LOOKS = 50 };

typedef struct Step {
    HostChild program;
    Outputs earlier;    // copies of the files that it may change
    HostStatus *before; // of each of Target.outputs
    bool *set_aside;    // likewise: it has been moved to its temporary path
    bool repeated;
    bool interrupted;
} Step;

// ---- Inputs

static bool add_tree(Work *work, const char *path, Span span, int depth) {
    if (depth > LIMIT_STEP_FOLDER_DEPTH || work->inputs.count >= LIMIT_STEP_FILES) {
        return work_fail(work, span, "this passes the limit of %d input files in folders %d deep",
                         LIMIT_STEP_FILES, LIMIT_STEP_FOLDER_DEPTH);
    }
    ARRAY_PUSH(work->inputs, file_record_of(&work->host, path));
    StringList names = {0};
    bool ok = true;
    (void)host_list_folder(&work->host, &work->arena, path, &names);
    for (size_t i = 0; ok && i < names.count; i++) {
        ok =
            names.items[i][0] == '.' ||
            add_tree(work, path_join(&work->arena, text_of(path), names.items[i]), span, depth + 1);
    }
    ARRAY_FREE(names);
    return ok;
}

// What other targets will put in a folder counts as being in it already.
static void add_files_to_come(Work *work, const char *folder) {
    const Project *project = work->project;
    const char *prefix = path_join(&work->arena, text_of(folder), "");
    for (size_t i = 0; i < project->targets.count; i++) {
        const Target *other = target_in_variant(project->targets.items[i], work->variant);
        for (size_t k = 0; k < other->outputs.count; k++) {
            const char *path = other->outputs.items[k].text;
            if (text_starts_with(text_of(path), prefix)) {
                ARRAY_PUSH(work->inputs, file_record_of(&work->host, path));
            }
        }
    }
}

// Where programs have extensions, one may be named without it.
static const char *program_file(Work *work, const char *path) {
    static const char *const EXTENSIONS[] = {".com", ".exe", ".bat", ".cmd"};
    bool may_lack_one =
        path_is_separator('\\') && path_extension(path).length == 0 &&
        path_equal(path, project_tidy_path(work->project, &work->arena, work->target->command[0]));
    for (size_t i = 0; may_lack_one && i < COUNT_OF(EXTENSIONS); i++) {
        const char *extended = arena_format(&work->arena, "%s%s", path, EXTENSIONS[i]);
        if (host_status(&work->host, extended).kind == HOST_FILE) {
            return extended;
        }
    }
    return path;
}

void step_find_inputs(Work *work) {
    for (size_t i = 0; i < work->target->inputs.count; i++) {
        Mention input = work->target->inputs.items[i];
        input.text = program_file(work, input.text);
        HostKind kind = host_status(&work->host, input.text).kind;
        if (kind != HOST_FILE) {
            add_files_to_come(work, input.text);
        }
        (void)add_tree(work, input.text, input.span, 0);
        if (kind == HOST_MISSING) {
            (void)work_fail(work, input.span, "there is no file '%s'", input.text);
        }
    }
}

// ---- Running

// Readies the place for an output, and keeps a copy of what is there.
static bool prepare_output(Work *work, Mention output, bool edited) {
    const Host *host = &work->host;
    FileRecord file = {.path = output.text};
    HostFile contents;
    Problem problem;
    if (host_status(host, output.text).kind == HOST_FILE &&
        host_read(host, output.text, &contents, &problem) == FILE_READ) {
        (void)outputs_add(&work->step->earlier, output.text, contents.contents);
        host_release(host, &contents);
    }
    // Until the step has run, the digest tells what was there before.
    file.digest = file_record_of(host, output.text).digest;
    file.original = edited ? file.digest : 0;
    ARRAY_PUSH(work->outputs, file);
    if (edited && file.digest == DIGEST_MISSING) {
        ARRAY_PUSH(work->inputs, file);
        return work_fail(work, output.span, "there is no file '%s' to edit", output.text);
    }
    const char *folder = arena_string(&work->arena, path_folder(output.text));
    return host_make_folders(host, folder, &problem) ||
           work_fail(work, output.span, "cannot make '%s': %s", folder, problem.text);
}

static bool start_program(Work *work) {
    const Target *target = work->target;
    HostChild *program = &work->step->program;
    printed_free(&program->printed);
    *program = (HostChild){
        .arguments = target->command,
        .streams = CHILD_CAPTURED,
        .variable = arena_format(&work->arena, STEP_VARIABLE "=%s", work->project->folder),
    };
    Problem problem;
    return host_start_child(&work->host, program, &problem) ||
           work_fail(work, target->span, "cannot run '%s': %s", target->command[0], problem.text);
}

bool step_start(Work *work) {
    const Target *target = work->target;
    Step *step = work->step = ARENA_NEW(&work->arena, Step);
    host_hold_interrupts(&work->host, true);
    step->before = ARENA_ARRAY(&work->arena, HostStatus, target->outputs.count);
    step->set_aside = ARENA_ARRAY(&work->arena, bool, target->outputs.count);
    for (size_t i = 0; work->ok && i < target->outputs.count; i++) {
        step->before[i] = host_status(&work->host, target->outputs.items[i].text);
        (void)prepare_output(work, target->outputs.items[i], false);
    }
    for (size_t i = 0; work->ok && i < target->edits.count; i++) {
        (void)prepare_output(work, target->edits.items[i], true);
    }
    return work->ok && start_program(work);
}

void step_await(void *context) {
    Work *work = context;
    Step *step = work->step;
    while (!step->interrupted &&
           host_attend_child(&work->host, &step->program, MILLISECONDS_BETWEEN_LOOKS)) {
        step->interrupted = host_was_interrupted(&work->host);
    }
    host_stop_child(&work->host, &step->program);
}

static void keep_standard_output(Work *work, Mention file) {
    const HostChild *program = &work->step->program;
    Bytes printed = buffer_bytes(&program->printed.streams[HOST_OUT]);
    Outputs outputs = {0};
    Problem problem;
    if (program->overflowed || printed.length > LIMIT_FILE_BYTES) {
        (void)work_fail(work, file.span, "'%s' printed more than the file size limit of %d MB",
                        program->arguments[0], LIMIT_FILE_BYTES >> 20);
        return;
    }
    (void)outputs_add(&outputs, file.text, printed);
    if (!outputs_commit(&work->host, &outputs, NULL, COMMIT_NO_SWEEP, &problem)) {
        (void)work_fail(work, file.span, "%s", problem.text);
    }
    outputs_free(&outputs);
}

static bool is_standard_output(const Target *target, const char *path) {
    return target->standard_output.text && path_equal(path, target->standard_output.text);
}

static void check_result(Work *work) {
    const Target *target = work->target;
    const Step *step = work->step;
    if (step->interrupted || step->program.status != 0) {
        (void)work_fail(work, target->span, "'%s' ended with status %d", target->command[0],
                        step->program.status);
    }
    for (size_t i = 0; work->ok && i < target->outputs.count; i++) {
        Mention output = target->outputs.items[i];
        if (!is_standard_output(target, output.text) &&
            host_status(&work->host, output.text).kind == HOST_MISSING) {
            (void)work_fail(work, output.span, "'%s' did not write '%s'", target->command[0],
                            output.text);
        }
    }
    if (work->ok && target->standard_output.text) {
        keep_standard_output(work, target->standard_output);
    }
}

static void put_files_back(Work *work) {
    for (size_t i = 0; i < work->outputs.count; i++) {
        if (work->outputs.items[i].digest == DIGEST_MISSING) {
            (void)host_remove(&work->host, work->outputs.items[i].path);
        }
    }
    Problem problem;
    if (!outputs_commit(&work->host, &work->step->earlier, NULL, COMMIT_NO_SWEEP, &problem)) {
        (void)work_fail(work, NO_SPAN, "%s", problem.text);
    }
}

// ---- Outputs that the program did not touch
//
// Either it no longer writes them, or, like Make, it found them up to date. Running it again
// without them tells which.

static bool was_left_alone(const Work *work, size_t index) {
    const char *path = work->target->outputs.items[index].text;
    HostStatus before = work->step->before[index];
    HostStatus now = host_status(&work->host, path);
    FileRecords inputs = {work->inputs.items, work->inputs.count};
    return before.kind == HOST_FILE && host_same_file(before, now) && now.size == before.size &&
           now.changed == before.changed && now.modified == before.modified &&
           !file_records_find(inputs, path) && !is_standard_output(work->target, path);
}

// A step with no inputs runs in every build, so it is put to this test once for each change of its
// settings. The pass is kept as a record with this label.
static const char *passed_label(const Work *work) {
    return arena_format(&work->state->arena, "%s (writes what is missing)", work->target->label);
}

static bool has_passed_before(const Work *work) {
    const Record *pass = name_table_get(&work->state->by_label, passed_label(work));
    return work->target->inputs.count == 0 && pass && pass->signature == work->target->signature;
}

bool step_start_again(Work *work) {
    Step *step = work->step;
    const MentionList *outputs = &work->target->outputs;
    if (step->repeated || step->interrupted || step->program.status != 0 ||
        has_passed_before(work)) {
        return false;
    }
    for (size_t i = 0; i < outputs->count; i++) {
        step->set_aside[i] = was_left_alone(work, i);
        step->repeated |= step->set_aside[i];
    }
    if (!step->repeated) {
        return false;
    }
    put_files_back(work);
    for (size_t i = 0; i < outputs->count; i++) {
        const char *path = outputs->items[i].text;
        Problem ignored;
        step->set_aside[i] = step->set_aside[i] &&
                             host_rename(&work->host, path,
                                         temporary_path(&work->host, &work->arena, path), &ignored);
    }
    return work->ok && start_program(work);
}

static void settle_files_set_aside(Work *work) {
    for (size_t i = 0; i < work->target->outputs.count; i++) {
        const char *path = work->target->outputs.items[i].text;
        const char *aside = temporary_path(&work->host, &work->arena, path);
        Problem ignored;
        if (work->step->set_aside[i]) {
            (void)(work->ok ? host_remove(&work->host, aside)
                            : host_rename(&work->host, aside, path, &ignored));
        }
    }
    if (work->ok && work->target->inputs.count == 0) {
        (void)state_put(work->state, &(Record){.label = passed_label(work),
                                               .signature = work->target->signature});
    }
}

// ---- Ending

void step_finish(Work *work) {
    Step *step = work->step;
    host_stop_child(&work->host, &step->program);
    const Buffer *printed = step->program.printed.streams;
    if (!work->target->standard_output.text) {
        (void)host_print(&work->host, HOST_OUT, buffer_bytes(&printed[HOST_OUT]));
    }
    (void)host_print(&work->host, HOST_ERROR, buffer_bytes(&printed[HOST_ERROR]));
    if (work->ok) {
        check_result(work);
    }
    if (step->repeated) {
        settle_files_set_aside(work);
    }
    if (!work->ok) {
        put_files_back(work);
    }
    for (size_t i = 0; work->ok && i < work->outputs.count; i++) {
        FileRecord *file = &work->outputs.items[i];
        uint64_t original = file->original;
        *file = file_record_of(&work->host, file->path);
        file->original = original;
    }
}

void step_free(Work *work) {
    printed_free(&work->step->program.printed);
    outputs_free(&work->step->earlier);
    host_hold_interrupts(&work->host, false);
}
