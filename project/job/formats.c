// Which files a job makes, and which writer makes each.
#include "output/formats.h"
#include "disk/volume.h"

typedef struct Format {
    const char *extension;
    Syntax syntax;
    FormatWriter *write;
    bool needs_details;
} Format;

static const Format FORMATS[] = {
    {".ch8", SYNTAX_OCTO, format_binary, false},   {".html", SYNTAX_OCTO, format_page, false},
    {".htm", SYNTAX_OCTO, format_page, false},     {".8o", SYNTAX_OCTO, format_plain_octo, true},
    {".gif", SYNTAX_OCTO, format_cartridge, true},
};

static const Format VOLUME = {NULL, SYNTAX_BEEB, format_volume, false};

// NULL for any other name, which means the bytes alone.
static const Format *find_format(const char *path) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (path_has_extension(path, FORMATS[i].extension)) {
            return &FORMATS[i];
        }
    }
    VolumeFormat volume = VOLUME_SSD;
    return volume_format_of_path(path, &volume) ? &VOLUME : NULL;
}

bool job_can_make(const Job *job, const char *output) {
    const Format *format = find_format(output);
    return !format || format->syntax == job_syntax(job);
}

bool job_makes_volume(const Job *job) {
    for (size_t i = 0; i < job->outputs.count; i++) {
        if (find_format(job->outputs.items[i]) == &VOLUME) {
            return true;
        }
    }
    return job->disc_output != NULL;
}

bool job_needs_details(const Job *job) {
    for (size_t i = 0; i < job->outputs.count; i++) {
        const Format *format = find_format(job->outputs.items[i]);
        if (format && format->needs_details) {
            return true;
        }
    }
    return job->listing_file || job->map_file || job->source_map_file ||
           job->symbol_files.count > 0 || job->dump_all_labels;
}

const char *job_default_save_name(const Job *job, Arena *arena) {
    if (job->default_save_name || job->outputs.count == 0) {
        return job->default_save_name;
    }
    const char *output = job->outputs.items[0];
    return find_format(output) ? NULL : arena_string(arena, path_stem(output));
}

static void render_program(JobRun *run) {
    const Job *job = run->job;
    const Assembly *assembly = run->assembly;
    bool wants_files = run->options.has_disc || job->outputs.count == 0;
    if (assembly->syntax == SYNTAX_BEEB && wants_files && assembly->used_end > 0 &&
        !saves_memory(assembly)) {
        (void)diagnostics_add(&run->assembly->diagnostics, SEVERITY_WARNING, CODE_OUTPUT, NO_SPAN,
                              "the program has no SAVE, so its code goes nowhere");
    }
    if (assembly->syntax == SYNTAX_BEEB && job->outputs.count > 0 && assembly->used_end == 0 &&
        assembly->saved.count == 0) {
        (void)diagnostics_add(&run->assembly->diagnostics, SEVERITY_WARNING, CODE_OUTPUT, NO_SPAN,
                              "the program makes no bytes");
    }
    if (assembly->syntax == SYNTAX_BEEB && !job->disc_output && job->outputs.count == 0) {
        format_saved_files(run);
    }
    if (job->disc_output) {
        (void)format_volume(run, job->disc_output);
    }
    for (size_t i = 0; i < job->outputs.count && assembly->diagnostics.errors == 0; i++) {
        const Format *format = find_format(job->outputs.items[i]);
        (void)(format ? format->write : format_binary)(run, job->outputs.items[i]);
    }
}

static void render_report(JobRun *run, FormatWriter *write, const char *path) {
    if (path && run->assembly->diagnostics.errors == 0) {
        (void)write(run, path);
    }
}

bool job_render(JobRun *run) {
    const Job *job = run->job;
    render_program(run);
    format_label_dump(run);
    render_report(run, format_listing, job->listing_file);
    render_report(run, format_map, job->map_file);
    render_report(run, format_source_map, job->source_map_file);
    for (size_t i = 0; i < job->symbol_files.count; i++) {
        render_report(run, format_symbols, job->symbol_files.items[i]);
    }
    render_report(run, format_dependencies, job->dependency_file);
    for (size_t i = 0; i < run->outputs.list.count; i++) {
        run->outputs.list.items[i].make_folders |= job->make_folders;
    }
    return job_succeeding(run);
}
