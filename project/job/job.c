// From a job's options to an assembly, and from that to the terminal.
#include "project/job/job.h"

#include "asm/syntax.h"
#include "base/numerals.h"
#include "base/unicode.h"
#include "project/job/advice.h"
#include "project/job/overwrite.h"
#include "project/job/packaged.h"
#include "project/job/player_options.h"

enum { NANOSECONDS = 1000000000 };

static bool asks_for_chip8(const Job *job) {
    bool asks = job->platform != NULL;
    for (size_t i = 0; i < job->output.paths.count; i++) {
        asks |= !output_can_make(job->output.paths.items[i], SYNTAX_BEEB);
    }
    return asks;
}

Syntax job_syntax(const Job *job) {
    if (job->gen.call) {
        return SYNTAX_BEEB;
    }
    if (job->syntax) {
        return strcmp(job->syntax, "octo") == 0 ? SYNTAX_OCTO : SYNTAX_BEEB;
    }
    const char *source = job->sources.count > 0 ? job->sources.items[0] : "";
    bool is_octo = path_has_extension_among(source, ".8o .o8") || job_is_packaged(source) ||
                   (asks_for_chip8(job) && !is_beebasm_source_name(source));
    return is_octo ? SYNTAX_OCTO : SYNTAX_BEEB;
}

bool job_is_for_chip8(const Job *job) {
    return syntax_instruction_set(job_syntax(job)) == INSTRUCTIONS_CHIP8;
}

DiagnosticFormat job_diagnostic_format(const Job *job) {
    if (job->diagnostics && strcmp(job->diagnostics, "json") == 0) {
        return DIAGNOSTICS_JSON;
    }
    return job->visual_c       ? DIAGNOSTICS_VISUAL_C
           : job->beebasm_call ? DIAGNOSTICS_LINE_ONLY
                               : DIAGNOSTICS_WITH_COLUMN;
}

void job_free(Job *job) {
    ARRAY_FREE(job->sources);
    ARRAY_FREE(job->notices);
    output_options_free(&job->output);
    ARRAY_FREE(job->include_paths);
    ARRAY_FREE(job->defines);
    ARRAY_FREE(job->string_defines);
    ARRAY_FREE(job->player_options);
    arena_free(&job->arena);
}

// ---- Beginning

static Definition parse_definition(JobRun *run, const char *text, bool is_string) {
    size_t length = strcspn(text, "=");
    Definition definition = {arena_string(&run->arena, (Text){text, length}),
                             value_of_number(syntax_truth(job_syntax(run->job)))};
    if (is_string) {
        definition.value = value_of_text(text_of(text + length + 1));
        definition.value.is_unicode = true;
    } else if (text[length] == '=') {
        (void)numeral_parse_option(text + length + 1, &definition.value.number);
    }
    return definition;
}

static void add_definitions(JobRun *run) {
    const Job *job = run->job;
    size_t count = job->defines.count + job->string_defines.count;
    Definition *definitions = ARENA_ARRAY(&run->arena, Definition, count);
    for (size_t i = 0; i < count; i++) {
        bool is_string = i >= job->defines.count;
        const char *text =
            is_string ? job->string_defines.items[i - job->defines.count] : job->defines.items[i];
        definitions[i] = parse_definition(run, text, is_string);
    }
    run->options.definitions = definitions;
    run->options.definition_count = count;
}

// SOURCE_DATE_EPOCH makes TIME$, and RND without RANDOMIZE, repeatable.
static void set_clock(const Host *host, AssemblyOptions *options) {
    const char *epoch = host_variable(host, "SOURCE_DATE_EPOCH");
    char *end = NULL;
    int64_t seconds = epoch ? strtoll(epoch, &end, 10) : 0;
    bool fixed = end && *end == '\0';
    seconds = fixed ? seconds : host_wall_time(host) / NANOSECONDS;
    options->now = host_calendar(host, seconds, !fixed);
    options->random_seed = (uint32_t)seconds;
}

static const char *default_save_name(const Job *job, Arena *arena) {
    if (job->default_save_name || job->output.paths.count == 0) {
        return job->default_save_name;
    }
    const char *first = job->output.paths.items[0];
    return output_is_binary(first) ? arena_string(arena, path_stem(first)) : NULL;
}

void job_begin(JobRun *run, const Job *job, const Host *host) {
    *run = (JobRun){.job = job, .host = host, .files = job_unwrapping_files(run)};
    inputs_init(&run->inputs, host);
    run->options = (AssemblyOptions){
        .syntax = job_syntax(job),
        .files = &run->files,
        .threads = host,
        .sources = job->sources,
        .include_paths = job->include_paths,
        .verbosity = job->quiet     ? VERBOSITY_QUIET
                     : job->verbose ? VERBOSITY_LISTING
                                    : VERBOSITY_FROM_SOURCE,
        .strict = job->strict,
        .warn_all = job->warn_all,
        .warn_unused = job->warn_unused,
        .spaced_mnemonics = job->spaced_mnemonics,
        .visual_c_places = job->visual_c,
        .has_disc = output_makes_volume(&job->output),
        .octopus_2 = job->octopus_2,
        .keep_details =
            output_needs_details(&job->output) || (job->in_project && job_is_for_chip8(job)),
        .default_save_name = default_save_name(job, &run->arena),
        .check_platform = job->platform && job_is_for_chip8(job),
        .platform = job->platform ? chip8_find_platform(text_of(job->platform)) : PLATFORM_XOCHIP,
    };
    if (job->warn_all && !job->platform && job_is_for_chip8(job)) {
        run->options.platform = player_platform_by_size(run);
    }
    add_definitions(run);
    if (run->options.syntax == SYNTAX_BEEB) {
        set_clock(host, &run->options);
    }
}

// ---- Running

bool job_succeeding(JobRun *run) {
    if (run->job->warnings_are_errors) {
        diagnostics_promote_warnings(&run->assembly->diagnostics);
    }
    return run->assembly->diagnostics.errors == 0;
}

bool job_fail(JobRun *run, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)diagnostics_vadd(&run->assembly->diagnostics, SEVERITY_ERROR, CODE_OUTPUT, span, format,
                           arguments);
    va_end(arguments);
    return false;
}

bool job_assemble(JobRun *run) {
    run->assembly = assemble(&run->options);
    Diagnostics *diagnostics = &run->assembly->diagnostics;
    if (diagnostics->errors > 0) {
        advise_on_syntax(run);
    }
    for (size_t i = 0; i < run->job->notices.count; i++) {
        (void)diagnostics_add(diagnostics, SEVERITY_WARNING, CODE_COMMAND, NO_SPAN, "%s",
                              run->job->notices.items[i]);
    }
    return job_succeeding(run);
}

bool job_write(JobRun *run) {
    Problem problem;
    // Make compares times, so with a dependency file even an unchanged output must be fresh.
    unsigned flags = (run->job->output.dependency_file ? COMMIT_TOUCH : 0) |
                     (run->job->in_project ? COMMIT_NO_SWEEP : 0);
    return outputs_commit(run->host, &run->outputs, &run->inputs, flags, &problem) ||
           job_fail(run, NO_SPAN, "%s", problem.text);
}

static bool writes_to_standard_output(const JobRun *run) {
    for (size_t i = 0; i < run->outputs.list.count; i++) {
        if (output_is_standard(&run->outputs.list.items[i])) {
            return true;
        }
    }
    return false;
}

// PRINT may hold any bytes. A pipe gets them as they are, and a terminal only what is harmless.
static bool print_text(const Host *host, HostStream stream, const Buffer *text) {
    if (text->length == 0 || !host_is_terminal(host, stream)) {
        return host_print(host, stream, buffer_bytes(text));
    }
    Buffer safe = {0};
    Text line;
    for (Text rest = buffer_as_text(text); text_next_line(&rest, &line);) {
        unicode_append_printable(&safe, line);
        buffer_byte(&safe, '\n');
    }
    bool printed = host_print(host, stream, buffer_bytes(&safe));
    buffer_free(&safe);
    return printed;
}

bool job_show_messages(JobRun *run) {
    const Host *host = run->host;
    const Job *job = run->job;
    Assembly *assembly = run->assembly;
    HostStream out = writes_to_standard_output(run) ? HOST_ERROR : HOST_OUT;
    if (!print_text(host, out, &assembly->printed)) {
        (void)job_fail(run, NO_SPAN, "cannot write to standard output");
    }
    DiagnosticStyle style = {
        .format = job_diagnostic_format(job),
        .colour = assembly->diagnostics.list.count > 0 && say_has_colour(host, HOST_ERROR),
    };
    if (style.format != DIAGNOSTICS_JSON) {
        (void)print_text(host, HOST_ERROR, &assembly->progress);
    }
    Buffer errors = {0};
    diagnostics_render(&assembly->diagnostics, &assembly->sources, style, &errors);
    (void)host_print(host, HOST_ERROR, buffer_bytes(&errors));
    buffer_free(&errors);
    return assembly->diagnostics.errors == 0;
}

bool job_perform(JobRun *run, const Job *job, const Host *host) {
    job_begin(run, job, host);
    bool rendered = job_unpacks_a_cartridge(job) ? job_unpack_cartridge(run)
                                                 : job_assemble(run) && job_render(run);
    if (rendered) {
        (void)job_write(run);
    } else {
        job_write_map_of_misfit(run);
    }
    return job_show_messages(run);
}

void job_end(JobRun *run) {
    assembly_free(run->assembly);
    outputs_free(&run->outputs);
    inputs_free(&run->inputs);
    arena_free(&run->arena);
}
