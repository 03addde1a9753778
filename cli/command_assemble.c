// adder SOURCE [OUTPUT...], and BeebAsm's own form with -i.
#include "cli/commands.h"
#include "cli/job_flags.h"

static const char USAGE[] =
    "usage: adder SOURCE [OUTPUT...] [OPTION...]\n"
    "       adder -i SOURCE [-do DISC] [OPTION...]\n"
    "       adder COMMAND ...\n"
    "\n"
    "Assembles for the BBC Micro or for CHIP-8. A .8o source, a .gif cartridge, a .ch8 or the\n"
    "source of one is Octo; anything else is BeebAsm. Each output's extension picks its format:\n"
    "  BeebAsm   .ssd .dsd .adf .adl discs, .uef tape, FOLDER/ with .inf files\n"
    "  Octo      .ch8 ROM, .html page, .gif cartridge, .8o plain Octo\n"
    "Any other name gets the bytes alone, and '-' is standard output. With no output, SAVE writes\n"
    "files to the working folder, and an Octo ROM goes to standard output unless that is a "
    "terminal.\n"
    "\n"
    "Commands, each with its own --help:\n"
    "  build   build the targets of adder.yaml      init    start a project\n"
    "  run     play or measure a program            clean   remove what build made\n"
    "  test    run tests of a program's routines    gen     evaluate a generator call\n"
    "  debug   step through a program, forwards and backwards\n"
    "  disk    list, extract and edit discs and tapes\n"
    "  setup   install the BBC Micro's emulator\n"
    "  lsp     serve an editor, as a language server\n"
    "  dap     serve an editor, as a debug adapter\n"
    "  disassemble   turn a ROM or a BBC Micro program into source\n"
    "\n"
    "Options:\n";

static const char USAGE_END[] = "  -h --help             show this\n";

enum { VERSION, SOURCE, FLAGS };

static const Flag OWN_FLAGS[FLAGS] = {
    [VERSION] = {"--version", NULL, "show the version"},
    [SOURCE] = {"-i", "FILE", "the source, with errors placed as file:line:"},
};

static bool describe_job(Job *job, const CommandLine *line, Problem *problem) {
    for (size_t i = 0; i < line->given.count; i++) {
        const GivenFlag *flag = &line->given.items[i];
        const char *overruled = command_line_overruled(line, flag, &job->arena);
        if (flag->row == SOURCE && overruled) {
            ARRAY_PUSH(job->notices, overruled);
        }
    }
    if (line->values[SOURCE]) {
        job->beebasm_call = true;
        ARRAY_PUSH(job->sources, job_take_path(job, line->values[SOURCE], INPUT_PATH));
    }
    for (size_t i = 0; i < line->names.count; i++) {
        bool is_source = job->sources.count == 0;
        const char *path =
            job_take_path(job, line->names.items[i], is_source ? INPUT_PATH : OUTPUT_PATH);
        ARRAY_PUSH(*(is_source ? &job->sources : &job->output.paths), path);
    }
    return job_take_flags(job, line, text_of(""), problem) && job_check(job, problem);
}

static bool sends_report_to_standard_output(const CommandLine *line) {
    for (size_t i = 0; i < line->given.count; i++) {
        const JobOption *option = job_option_given(line, &line->given.items[i]);
        if (option && option->path == OUTPUT_PATH &&
            output_is_standard(&(Output){.path = line->given.items[i].value})) {
            return true;
        }
    }
    return false;
}

static ExitStatus assemble_as_called(const CommandLine *line) {
    Job job = {0};
    Problem problem;
    ExitStatus status = EXIT_OK;
    if (describe_job(&job, line, &problem)) {
        JobRun run;
        if (job_syntax(&job) == SYNTAX_OCTO && job.output.paths.count == 0 &&
            !sends_report_to_standard_output(line) && !host_is_terminal(&NATIVE_HOST, HOST_OUT)) {
            ARRAY_PUSH(job.output.paths, "-");
        }
        Host host = NATIVE_HOST;
        host.maps_files = true;
        status = job_perform(&run, &job, &host) ? EXIT_OK : EXIT_FAILED;
        job_end(&run);
    } else {
        status = command_line_refuse(line, &problem);
    }
    job_free(&job);
    return status;
}

ExitStatus command_assemble(int count, char **arguments) {
    Flag rows[MOST_FLAGS];
    CommandLine line = {
        .help = USAGE, OWN_FLAGS, FLAGS, USAGE_END, .may_repeat = {[SOURCE] = true}};
    job_add_flags(&line, rows, true);
    ExitStatus status = EXIT_OK;
    if (command_line_read(&line, count, arguments, &status)) {
        status = line.values[VERSION] ? console_print("adder %s\n", ADDER_VERSION)
                                      : assemble_as_called(&line);
    }
    command_line_free(&line);
    return status;
}
