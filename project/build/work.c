#include "project/build/work.h"

#include "project/build/cache_file.h"
#include "project/build/step.h"
#include "project/job/gen.h"

bool work_fail(Work *work, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)diagnostics_vadd(&work->diagnostics, SEVERITY_ERROR, CODE_BUILD, span, format, arguments);
    va_end(arguments);
    work->ok = false;
    return false;
}

// ---- Assembling

static FileRecord record_input(const Work *work, const Input *input) {
    if (input->status == FILE_MISSING) {
        return (FileRecord){.path = input->path, .digest = DIGEST_MISSING};
    }
    return input->status == FILE_READ
               ? file_record_of_contents(&work->host, input->path, input->file.contents,
                                         work->start_time)
               : file_record_of(&work->host, input->path);
}

static FileStatus read_file(void *context, const char *path, Bytes *contents, Problem *problem) {
    Work *work = context;
    FileStatus status = work->run.files.read(work->run.files.context, path, contents, problem);
    const Target *maker = status == FILE_MISSING ? name_table_get(work->declared, path) : NULL;
    work->is_too_early |= maker && maker != work->target;
    return status;
}

// A search lists folders. For each target of a long chain, that would take quadratic time.
static const char *match_case(void *context, const char *path) {
    const Work *work = context;
    return work->is_too_early ? NULL : work->run.files.match_case(work->run.files.context, path);
}

static void assemble_target(void *context) {
    Work *work = context;
    JobRun *run = &work->run;
    job_begin(run, &work->target->job, &work->host);
    work->files = (FileSystem){work, read_file, match_case};
    run->options.files = &work->files;
    run->options.cache = &work->cache;
    cache_file_load(&work->host, work->target->label, work->maker, &work->cache);
    Problem problem;
    if (!run->job->gen.call) {
        work->ok = job_assemble(run) && job_render(run);
    } else {
        work->ok = (gen_perform(run, &problem) ||
                    work_fail(work, work->target->call_span, "%s", problem.text)) &&
                   job_succeeding(run);
    }
    for (size_t i = 0; i < run->inputs.list.count; i++) {
        ARRAY_PUSH(work->inputs, record_input(work, run->inputs.list.items[i]));
    }
    for (size_t i = 0; i < run->inputs.searches.count; i++) {
        CaseSearch search = run->inputs.searches.items[i];
        ARRAY_PUSH(work->inputs, file_record_of_search(search.asked, search.found));
    }
}

static void write_outputs(Work *work) {
    JobRun *run = &work->run;
    if (!work->ok) {
        job_write_map_of_misfit(run);
    }
    work->ok = work->ok && job_write(run);
    for (size_t i = 0; work->ok && i < run->outputs.list.count; i++) {
        const Output *output = &run->outputs.list.items[i];
        FileRecord file =
            file_record_of_contents(&work->host, output->path, output->contents, work->start_time);
        file.space_left = output->space_left;
        file.low_space_left = output->low_space_left;
        ARRAY_PUSH(work->outputs, file);
    }
    work->ok &= job_show_messages(run);
    if (work->cache.has_gained && state_make_folder(work->state)) {
        cache_file_save(&work->host, work->target->label, work->maker, &work->cache);
    }
}

// ---- Either kind

Work *work_new(const Graph *graph, const Target *target) {
    Work *work = memory_zeroed(1, sizeof *work);
    *work = (Work){graph->project,   target,       graph->variant, graph->state,
                   &graph->declared, *graph->host, .ok = true};
    work->maker = graph->tool;
    work->host.capture = &work->printed;
    work->start_time = host_wall_time(&work->host);
    if (target->command) {
        step_find_inputs(work);
    }
    return work;
}

static bool start_thread(Work *work) {
    Problem problem;
    work->thread = (HostThread){.work = work->step ? step_await : assemble_target, .context = work};
    return host_start_thread(&work->host, &work->thread, &problem) ||
           work_fail(work, work->target->span, "cannot build '%s': %s", work->target->label,
                     problem.text);
}

bool work_start(Work *work) {
    return work->ok && (!work->target->command || step_start(work)) && start_thread(work);
}

bool work_start_again(Work *work) {
    return work->step && step_start_again(work) && start_thread(work);
}

static const char *tidy(Work *work, const char *path) {
    return project_tidy_path(work->project, &work->arena, path);
}

// A disc that is updated in place would otherwise always seem to have changed.
static void forget_inputs_that_were_written(Work *work) {
    NameTable written = PATH_TABLE;
    for (size_t i = 0; i < work->outputs.count; i++) {
        (void)name_table_set(&written, tidy(work, work->outputs.items[i].path), work);
    }
    size_t kept = 0;
    for (size_t i = 0; i < work->inputs.count; i++) {
        if (!name_table_get(&written, tidy(work, work->inputs.items[i].path))) {
            work->inputs.items[kept++] = work->inputs.items[i];
        }
    }
    work->inputs.count = kept;
    name_table_free(&written);
}

void work_finish(Work *work) {
    if (work->step) {
        step_finish(work);
    } else if (work->run.job) {
        write_outputs(work);
    }
    if (work->ok) {
        forget_inputs_that_were_written(work);
    }
    say_diagnostics(&work->host, &work->diagnostics, &work->project->sources);
}

static FileRecords copy_files(Arena *arena, const FileRecord *files, size_t count) {
    FileRecords copy = {arena_copy(arena, files, count * sizeof *files), count};
    for (size_t i = 0; i < count; i++) {
        copy.items[i].path = arena_string(arena, text_of(files[i].path));
    }
    return copy;
}

Record *work_record(const Work *work, Arena *arena) {
    Record *record = ARENA_NEW(arena, Record);
    *record = (Record){
        .label = work->target->label,
        .outcome = work->ok ? OUTCOME_BUILT : OUTCOME_FAILED,
        .signature = work->target->signature,
        .inputs = copy_files(arena, work->inputs.items, work->inputs.count),
        .outputs = copy_files(arena, work->outputs.items, work->ok ? work->outputs.count : 0),
    };
    return record;
}

void work_free(Work *work) {
    if (work->step) {
        step_free(work);
    } else if (work->run.job) {
        job_end(&work->run);
    }
    cache_free(&work->cache);
    ARRAY_FREE(work->inputs);
    ARRAY_FREE(work->outputs);
    diagnostics_free(&work->diagnostics);
    printed_free(&work->printed);
    arena_free(&work->arena);
    free(work);
}
