#include "project/build/work.h"

#include "project/build/state.h"

typedef struct Effort {
    const Work *work;
    Arena arena;
    ARRAY(FileRecord) inputs;
    ARRAY(FileRecord) outputs;
    bool too_early;
} Effort;

static const char *tidy(Effort *effort, const char *path) {
    return project_tidy_path(effort->work->project, &effort->arena, path);
}

static void add_input(Effort *effort, FileRecord file) {
    ARRAY_PUSH(effort->inputs, file);
    effort->too_early |= effort->work->is_awaited(effort->work->context, file.path);
}

// ---- Assembling

static FileRecord record_input(const Input *input, int64_t start) {
    if (input->status == FILE_MISSING) {
        return (FileRecord){.path = input->path, .digest = DIGEST_MISSING};
    }
    if (input->status != FILE_READ) {
        return file_record_of(input->path);
    }
    FileRecord file = file_record_of_contents(input->path, input->file.contents, start);
    // A mapping shows edits as they happen, so these may not be the bytes that were assembled.
    if (input->file.mapped && host_status(input->path).changed > start) {
        file.digest = DIGEST_UNKNOWN;
    }
    return file;
}

static bool assemble_target(Effort *effort, JobRun *run) {
    int64_t start = host_wall_time();
    job_begin(run, &effort->work->target->job);
    bool ok = job_assemble(run) && job_render(run);
    for (size_t i = 0; i < run->inputs.list.count; i++) {
        add_input(effort, record_input(run->inputs.list.items[i], start));
    }
    if (effort->too_early || effort->work->only_look) {
        return false;
    }
    ok = ok && job_write(run);
    for (size_t i = 0; ok && i < run->outputs.list.count; i++) {
        const Output *output = &run->outputs.list.items[i];
        FileRecord file = file_record_of_contents(output->path, output->contents, start);
        file.space_left = output->space_left;
        ARRAY_PUSH(effort->outputs, file);
    }
    return job_report(run) == EXIT_OK && ok;
}

// ---- Running a step

static bool refuse(const Effort *effort, Span span, const char *format, ...) PRINTF_LIKE(3);

static bool refuse(const Effort *effort, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)diagnostics_vadd(&effort->work->project->diagnostics, SEVERITY_ERROR, CODE_BUILD, span,
                           format, arguments);
    va_end(arguments);
    return false;
}

static bool add_tree(Effort *effort, const char *path, Span span, int depth) {
    if (depth > LIMIT_STEP_FOLDER_DEPTH || effort->inputs.count >= LIMIT_STEP_FILES) {
        return refuse(effort, span, "this passes the limit of %d input files in folders %d deep",
                      LIMIT_STEP_FILES, LIMIT_STEP_FOLDER_DEPTH);
    }
    add_input(effort, file_record_of(path));
    StringList names = {0};
    bool ok = true;
    (void)host_list_folder(&effort->arena, path, &names);
    for (size_t i = 0; ok && i < names.count; i++) {
        ok = names.items[i][0] == '.' ||
             add_tree(effort, path_join(&effort->arena, text_of(path), names.items[i]), span,
                      depth + 1);
    }
    ARRAY_FREE(names);
    return ok;
}

// What other targets will put in a folder counts as being in it already.
static void add_files_to_come(Effort *effort, const char *folder) {
    const Project *project = effort->work->project;
    const char *prefix = path_join(&effort->arena, text_of(folder), "");
    for (size_t i = 0; i < project->targets.count; i++) {
        const Target *other = target_in_variant(project->targets.items[i], effort->work->variant);
        for (size_t k = 0; k < other->outputs.count; k++) {
            const char *path = other->outputs.items[k].text;
            if (text_starts_with(text_of(path), prefix)) {
                add_input(effort, file_record_of(path));
            }
        }
    }
}

static bool gather_step_inputs(Effort *effort) {
    const Target *target = effort->work->target;
    bool ok = true;
    for (size_t i = 0; i < target->inputs.count; i++) {
        Mention input = target->inputs.items[i];
        HostKind kind = host_status(input.text).kind;
        if (kind != HOST_FILE) {
            add_files_to_come(effort, input.text);
        }
        ok &= add_tree(effort, input.text, input.span, 0);
        if (kind == HOST_MISSING) {
            ok = refuse(effort, input.span, "there is no file '%s'", input.text);
        }
    }
    return ok;
}

// Readies the place for an output, and keeps a copy of what is there.
static bool prepare_output(Effort *effort, Mention output, bool edited, Outputs *earlier) {
    FileRecord file = {.path = output.text};
    HostFile contents;
    Problem problem;
    if (host_status(output.text).kind == HOST_FILE &&
        host_read(output.text, &contents, &problem) == FILE_READ) {
        (void)outputs_add(earlier, output.text, contents.contents);
        host_release(&contents);
    }
    // Until the step has run, the digest tells what was there before.
    file.digest = file_record_of(output.text).digest;
    file.original = edited ? file.digest : 0;
    ARRAY_PUSH(effort->outputs, file);
    if (edited && file.digest == DIGEST_MISSING) {
        ARRAY_PUSH(effort->inputs, file);
        return refuse(effort, output.span, "there is no file '%s' to edit", output.text);
    }
    const char *folder = arena_string(&effort->arena, path_folder(output.text));
    return host_make_folders(folder, &problem) ||
           refuse(effort, output.span, "cannot make '%s': %s", folder, problem.text);
}

static bool run_program(Effort *effort) {
    const Target *target = effort->work->target;
    long process = 0;
    int status = 0;
    Problem problem;
    host_set_variable(STEP_VARIABLE, effort->work->project->folder);
    if (!host_start_program(target->command, &process, &problem)) {
        return refuse(effort, target->span, "cannot run '%s': %s", target->command[0],
                      problem.text);
    }
    if (!host_wait(process, true, &status) || status != 0) {
        return refuse(effort, target->span, "'%s' ended with status %d", target->command[0],
                      status);
    }
    for (size_t i = 0; i < target->outputs.count; i++) {
        Mention output = target->outputs.items[i];
        if (host_status(output.text).kind == HOST_MISSING) {
            return refuse(effort, output.span, "'%s' did not write '%s'", target->command[0],
                          output.text);
        }
    }
    return true;
}

static void undo_step(Effort *effort, Outputs *earlier) {
    for (size_t i = 0; i < effort->outputs.count; i++) {
        if (effort->outputs.items[i].digest == DIGEST_MISSING) {
            (void)host_remove(effort->outputs.items[i].path);
        }
    }
    Problem problem;
    if (!outputs_commit(earlier, NULL, false, &problem)) {
        (void)refuse(effort, NO_SPAN, "%s", problem.text);
    }
}

static bool run_step(Effort *effort) {
    const Target *target = effort->work->target;
    const MentionList *lists[] = {&target->outputs, &target->edits};
    bool ok = gather_step_inputs(effort) && !effort->too_early && !effort->work->only_look;
    Outputs earlier = {0};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; ok && i < lists[list]->count; i++) {
            ok = prepare_output(effort, lists[list]->items[i], list == 1, &earlier);
        }
    }
    // An interrupt stops the program, and this process only once the files are put back.
    host_hold_interrupts(true);
    if (ok && !(ok = run_program(effort))) {
        undo_step(effort, &earlier);
    }
    host_hold_interrupts(false);
    for (size_t i = 0; ok && i < effort->outputs.count; i++) {
        FileRecord *file = &effort->outputs.items[i];
        uint64_t original = file->original;
        *file = file_record_of(file->path);
        file->original = original;
    }
    outputs_free(&earlier);
    project_report(effort->work->project);
    return ok;
}

// A disc that is updated in place would otherwise always seem to have changed.
static void forget_inputs_that_were_written(Effort *effort) {
    NameTable written = {0};
    for (size_t i = 0; i < effort->outputs.count; i++) {
        (void)name_table_set(&written, tidy(effort, effort->outputs.items[i].path), effort);
    }
    size_t kept = 0;
    for (size_t i = 0; i < effort->inputs.count; i++) {
        if (!name_table_get(&written, tidy(effort, effort->inputs.items[i].path))) {
            effort->inputs.items[kept++] = effort->inputs.items[i];
        }
    }
    effort->inputs.count = kept;
    name_table_free(&written);
}

void work_perform(void *context, Buffer *reply) {
    // The worker ends straight after this, so nothing is freed.
    Effort effort = {.work = context};
    JobRun run;
    const Target *target = effort.work->target;
    diagnostics_free(&effort.work->project->diagnostics);
    bool ok = target->command ? run_step(&effort) : assemble_target(&effort, &run);
    if (ok) {
        forget_inputs_that_were_written(&effort);
    }
    Record record = {
        .label = target->label,
        .outcome = ok                 ? OUTCOME_BUILT
                   : effort.too_early ? OUTCOME_TOO_EARLY
                                      : OUTCOME_FAILED,
        .signature = target->signature,
        .inputs = {effort.inputs.items, effort.inputs.count},
        .outputs = {effort.outputs.items, ok ? effort.outputs.count : 0},
    };
    record_encode(&record, reply);
}
