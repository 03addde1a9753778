// Gathers from the host what the writers in output/ need, and runs them.
#include "project/job/advice.h"
#include "project/job/player_options.h"

// The names are compared first, since another run may replace the file between two looks at it.
static bool is_template(const JobRun *run, const char *path) {
    const char *template = run->job->output.disc_template;
    return path_equal(path, template) ||
           host_same_file(host_status(run->host, path), host_status(run->host, template));
}

static bool updates_template(const JobRun *run) {
    const OutputOptions *options = &run->job->output;
    bool updates = options->disc && is_template(run, options->disc);
    for (size_t i = 0; i < options->paths.count; i++) {
        updates |= is_template(run, options->paths.items[i]);
    }
    return updates;
}

static bool read_disc_template(JobRun *run, OutputContext *context, Problem *problem) {
    const char *path = run->job->output.disc_template;
    if (!path) {
        return true;
    }
    if (updates_template(run)) {
        inputs_lock(&run->inputs, path);
        inputs_get(&run->inputs, path)->replaceable = true;
    }
    return inputs_read(&run->inputs, path, &context->disc_template, problem);
}

static bool read_player(JobRun *run, OutputContext *context, Problem *problem) {
    const Job *job = run->job;
    context->title = player_title(run, job->sources.items[0]);
    context->source_is_rom =
        job->sources.count == 1 && path_has_extension(job->sources.items[0], ".ch8");
    context->platform_given = job->platform != NULL;
    return player_options(run, &context->player, problem) || !output_needs_player(&job->output);
}

static void list_inputs(JobRun *run, OutputContext *context) {
    for (size_t i = 0; i < run->inputs.list.count; i++) {
        if (run->inputs.list.items[i]->status == FILE_READ) {
            ARRAY_PUSH(context->inputs, run->inputs.list.items[i]->path);
        }
    }
    context->run_by_make = host_variable(run->host, "MAKELEVEL") != NULL;
    context->absolute_folder = text_of(host_current_folder(run->host, &run->arena));
}

bool job_render(JobRun *run) {
    const Job *job = run->job;
    OutputContext context = {.wants_space_left = job->in_project};
    Problem problem;
    bool is_chip8 = run->assembly->instruction_set == INSTRUCTIONS_CHIP8;
    if (!(is_chip8 ? read_player : read_disc_template)(run, &context, &problem)) {
        return job_fail(run, NO_SPAN, "%s", problem.text);
    }
    if (job->output.dependency_file) {
        list_inputs(run, &context);
    }
    advise_on_outputs(run);
    (void)output_render(run->assembly, &job->output, &context, &run->outputs);
    ARRAY_FREE(context.inputs);
    for (size_t i = 0; i < run->outputs.list.count; i++) {
        run->outputs.list.items[i].make_folders |= job->in_project;
    }
    return job_succeeding(run);
}

void job_write_map_of_misfit(JobRun *run) {
    OutputContext context = {0};
    Problem ignored;
    if (!run->job->output.map_file) {
        return;
    }
    if (run->assembly->instruction_set == INSTRUCTIONS_CHIP8) {
        (void)read_player(run, &context, &ignored);
    }
    outputs_free(&run->outputs);
    run->outputs = (Outputs){0};
    output_render_misfit(run->assembly, &run->job->output, &context, &run->outputs);
    for (size_t i = 0; i < run->outputs.list.count; i++) {
        run->outputs.list.items[i].make_folders = run->job->in_project;
    }
    (void)job_write(run);
}
