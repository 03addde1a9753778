// adder gen: runs one generator call without a program round it.
#include "cli/command_line.h"
#include "cli/commands.h"
#include "macros/generators/generator.h"
#include "project/job/gen.h"

static const char HELP[] =
    "usage: adder gen                    list the generators\n"
    "       adder gen NAME               describe one\n"
    "       adder gen 'CALL' [OPTIONS]   run a call, written as in BeebAsm source\n"
    "\n";

static const char HELP_END[] =
    "\n"
    "The default FORM follows FILE: equb for .6502, .asm, .inc or no file, octo for .8o, png for\n"
    ".png, wav for .wav, and otherwise raw.\n"
    "\n"
    "example: adder gen '@bbc(@image(\"ship.png\", palette=\"bbc\"), mode=2)' -o ship.6502\n";

enum { OUTPUT, AS, LABEL, SCALE, FLAGS };

static const Flag GEN_FLAGS[FLAGS] = {
    [OUTPUT] = {"-o", "FILE", "write to FILE, not to standard output"},
    [AS] = {"--as", "FORM", "equb, equw, octo, raw, png or wav"},
    [LABEL] = {"--label", "NAME", "start the source with a label"},
    [SCALE] = {"--scale", "N", "draw each pixel of a png N times as large"},
};

static void describe(const Generator *generator, const char *indent, Buffer *out) {
    buffer_format(out, "%s@%s(%s)\n%s    %s\n", indent, generator->name, generator->signature,
                  indent, generator->help);
}

static ExitStatus list_generators(void) {
    Buffer text = {0};
    for (const GeneratorFamily *family = GENERATOR_FAMILIES; family->title; family++) {
        buffer_format(&text, "%s\n", family->title);
        for (const Generator *generator = family->members; generator->name; generator++) {
            describe(generator, "  ", &text);
        }
        buffer_byte(&text, '\n');
    }
    buffer_string(&text, "'adder gen --help' says how to run one.\n");
    return console_write_and_free(&text);
}

static ExitStatus describe_named(const char *name) {
    const Generator *generator = generator_find(text_of(name));
    if (!generator) {
        const char *nearest = generator_suggest(text_of(name));
        return nearest
                   ? console_wrong_call("gen", "there is no generator '@%s'; did you mean '@%s'?",
                                        name, nearest)
                   : console_wrong_call("gen", "there is no generator '@%s'", name);
    }
    Buffer text = {0};
    describe(generator, "", &text);
    return console_write_and_free(&text);
}

static bool describe_job(Job *job, const CommandLine *line, Problem *problem) {
    if (line->names.count != 1) {
        return line->names.count == 0
                   ? FAIL(problem, "there is no call to run")
                   : FAIL(problem, "give one call, in quotes so that the shell keeps it whole");
    }
    const char *output = line->values[OUTPUT];
    job->gen = (GenOptions){line->names.items[0], line->values[AS], line->values[LABEL],
                            line->values[SCALE]};
    if (output) {
        ARRAY_PUSH(job->output.paths, output);
    }
    return gen_check(job, problem) &&
           (output || gen_makes_text(job) || !host_is_terminal(&NATIVE_HOST, HOST_OUT) ||
            FAIL(problem, "that form is not text; name a file with -o"));
}

static ExitStatus run_job(const Job *job) {
    JobRun run;
    Problem problem;
    job_begin(&run, job, &NATIVE_HOST);
    if (!gen_perform(&run, &problem)) {
        (void)job_fail(&run, NO_SPAN, "%s", problem.text);
    }
    (void)(job_succeeding(&run) && job_write(&run));
    bool done = job_show_messages(&run);
    job_end(&run);
    return done ? EXIT_OK : EXIT_FAILED;
}

static ExitStatus answer(const CommandLine *line) {
    if (line->names.count == 0 && line->given.count == 0) {
        return list_generators();
    }
    Job job = {0};
    Problem problem;
    ExitStatus status = EXIT_OK;
    if (!describe_job(&job, line, &problem)) {
        status = command_line_refuse(line, &problem);
    } else if (line->given.count == 0 && !strchr(job.gen.call, '(')) {
        status = describe_named(job.gen.call + (job.gen.call[0] == '@'));
    } else {
        status = run_job(&job);
    }
    job_free(&job);
    return status;
}

ExitStatus command_gen(int count, char **arguments) {
    CommandLine line = {.command = "gen", HELP, GEN_FLAGS, FLAGS, HELP_END};
    ExitStatus status = EXIT_OK;
    if (command_line_read(&line, count, arguments, &status)) {
        status = answer(&line);
    }
    command_line_free(&line);
    return status;
}
