// adder SOURCE [OUTPUT...], and BeebAsm's own form with -i.
#include "cli/commands.h"
#include "cli/job_options.h"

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
    "Options:\n"
    "  -i FILE               the source, with errors placed as file:line:\n";

static const char USAGE_END[] = "  -h --help             show this\n"
                                "  --version             show the version\n";

static ExitStatus show_help(void) {
    Buffer help = {0};
    buffer_string(&help, USAGE);
    job_describe_options(&help);
    buffer_string(&help, USAGE_END);
    ExitStatus status = console_write(buffer_bytes(&help));
    buffer_free(&help);
    return status;
}

static bool is_one_of(const char *argument, const char *names) {
    Text rest = text_of(names);
    for (Text name; text_next_word(&rest, &name);) {
        if (text_is(name, argument)) {
            return true;
        }
    }
    return false;
}

static bool parse_arguments(Job *job, int count, char **arguments, Problem *problem) {
    StringList names = {0};
    bool valid = true;
    bool flags_ended = false;
    for (int index = 0; valid && index < count;) {
        const char *argument = arguments[index];
        if (flags_ended || argument[0] != '-' || argument[1] == '\0') {
            ARRAY_PUSH(names, arguments[index++]);
        } else if (strcmp(argument, "--") == 0) {
            flags_ended = true;
            index++;
        } else if (strcmp(argument, "-i") != 0) {
            valid = job_take_flag(job, count, arguments, &index, problem);
        } else if (index + 1 == count) {
            valid = FAIL(problem, "-i must be followed by FILE");
        } else {
            // As in BeebAsm, the last one counts.
            job->beebasm_call = true;
            job->sources.count = 0;
            ARRAY_PUSH(job->sources, arguments[index + 1]);
            index += 2;
        }
    }
    for (size_t i = 0; i < names.count; i++) {
        StringList *list = job->sources.count == 0 ? &job->sources : &job->outputs;
        ARRAY_PUSH(*list, names.items[i]);
    }
    ARRAY_FREE(names);
    return valid && job_check(job, problem);
}

ExitStatus command_assemble(int count, char **arguments) {
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (is_one_of(arguments[i], "-h -help --help")) {
            return show_help();
        }
        if (strcmp(arguments[i], "--version") == 0) {
            return console_print("adder %s\n", ADDER_VERSION);
        }
    }
    Job job = {0};
    Problem problem;
    ExitStatus status = EXIT_OK;
    if (parse_arguments(&job, count, arguments, &problem)) {
        JobRun run;
        if (job_syntax(&job) == SYNTAX_OCTO && job.outputs.count == 0 &&
            !host_is_terminal(HOST_OUT)) {
            ARRAY_PUSH(job.outputs, "-");
        }
        status = job_perform(&run, &job);
        job_end(&run);
    } else {
        status = console_wrong_call(NULL, "%s", problem.text);
    }
    job_free(&job);
    return status;
}
