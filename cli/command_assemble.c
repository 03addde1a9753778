// adder SOURCE [OUTPUT...], and BeebAsm's own form with -i.
#include "cli/commands.h"
#include "project/job/options.h"

static const char USAGE[] =
    "usage: adder SOURCE [OUTPUT...] [OPTION...]\n"
    "       adder -i SOURCE [-do DISC] [OPTION...]\n"
    "       adder COMMAND ...\n"
    "\n"
    "Assembles for the BBC Micro or for CHIP-8. A .8o source, a .gif cartridge or a .ch8 is Octo;\n"
    "anything else is BeebAsm. Each output's extension picks its format:\n"
    "  BeebAsm   .ssd .dsd .adf .adl discs, .uef tape, FOLDER/ with .inf files\n"
    "  Octo      .ch8 ROM, .html page, .gif cartridge, .8o plain Octo\n"
    "Any other name gets the bytes alone, and '-' is standard output. With no output, SAVE writes\n"
    "files to the working folder, and an Octo ROM goes to standard output unless that is a "
    "terminal.\n"
    "\n"
    "Commands, each with its own --help:\n"
    "  build   build the targets of adder.yaml      init    start a project\n"
    "  run     play a CHIP-8 program                clean   remove what build made\n"
    "  test    run tests of a program's routines    gen     evaluate a generator call\n"
    "  disk    list, extract and edit discs and tapes\n"
    "\n"
    "Options:\n";

static const char USAGE_END[] = "  -h --help             show this\n";

enum { VERSION, SOURCE, FLAGS };

static const Flag OWN_FLAGS[FLAGS] = {
    [VERSION] = {"--version", NULL, "show the version"},
    [SOURCE] = {"-i", "FILE", "the source, with errors placed as file:line:"},
};

static bool describe_job(Job *job, const Call *call, Problem *problem) {
    if (call->values[SOURCE]) {
        job->beebasm_call = true;
        ARRAY_PUSH(job->sources, call->values[SOURCE]);
    }
    for (size_t i = 0; i < call->names.count; i++) {
        StringList *list = job->sources.count == 0 ? &job->sources : &job->output.paths;
        ARRAY_PUSH(*list, call->names.items[i]);
    }
    return job_take_flags(job, call, text_of(""), problem) && job_check(job, problem);
}

static ExitStatus assemble_as_called(const Call *call) {
    Job job = {0};
    Problem problem;
    ExitStatus status = EXIT_OK;
    if (describe_job(&job, call, &problem)) {
        JobRun run;
        if (job_syntax(&job) == SYNTAX_OCTO && job.output.paths.count == 0 &&
            !host_is_terminal(HOST_OUT)) {
            ARRAY_PUSH(job.output.paths, "-");
        }
        status = job_perform(&run, &job);
        job_end(&run);
    } else {
        status = call_refuse(call, &problem);
    }
    job_free(&job);
    return status;
}

ExitStatus command_assemble(int count, char **arguments) {
    Flag rows[MOST_FLAGS];
    Call call = {.help = USAGE, OWN_FLAGS, FLAGS, USAGE_END};
    job_add_flags(&call, rows, true);
    ExitStatus status = EXIT_OK;
    if (call_read(&call, count, arguments, &status)) {
        status = call.values[VERSION] ? console_print("adder %s\n", ADDER_VERSION)
                                      : assemble_as_called(&call);
    }
    call_free(&call);
    return status;
}
