// adder gen: runs one generator call without a program round it.
#include "asm/assemble.h"
#include "base/numerals.h"
#include "base/unicode.h"
#include "cli/command_line.h"
#include "cli/commands.h"
#include "macros/generators/generator.h"
#include "output/value_preview.h"
#include "output/value_text.h"
#include "project/job/commit.h"

static const char HELP[] =
    "usage: adder gen                    list the generators\n"
    "       adder gen NAME               describe one\n"
    "       adder gen 'CALL' [OPTIONS]   run a call, written as in BeebAsm source\n"
    "\n";

static const char HELP_END[] =
    "\n"
    "The default FORM follows FILE: equb for .6502, .asm, .inc or no file, octo for .8o, png for\n"
    ".png, and otherwise raw.\n"
    "\n"
    "example: adder gen '@bbc(@image(\"ship.png\", palette=\"bbc\"), mode=2)' -o ship.6502\n";

enum { OUTPUT, AS, LABEL, SCALE, FLAGS };

static const Flag GEN_FLAGS[FLAGS] = {
    [OUTPUT] = {"-o", "FILE", "write to FILE, not to standard output"},
    [AS] = {"--as", "FORM", "equb, equw, octo, raw or png"},
    [LABEL] = {"--label", "NAME", "start the source with a label"},
    [SCALE] = {"--scale", "N", "draw each pixel of a png N times as large"},
};

static const char *const FORM_NAMES[] = {"equb", "equw", "octo", "raw", "png"};

typedef struct Request {
    const char *call;
    const char *output;
    const char *form_name;
    const char *label;
    GenForm form;
    size_t scale;
} Request;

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

static GenForm form_for_file(const char *path) {
    if (!path || strcmp(path, "-") == 0 || path_has_extension(path, ".6502") ||
        path_has_extension(path, ".asm") || path_has_extension(path, ".inc")) {
        return FORM_EQUB;
    }
    return path_has_extension(path, ".8o")    ? FORM_OCTO
           : path_has_extension(path, ".png") ? FORM_PNG
                                              : FORM_RAW;
}

static bool choose_form(Request *request, Problem *problem) {
    request->form = form_for_file(request->output);
    for (size_t i = 0; request->form_name; i++) {
        if (i == COUNT_OF(FORM_NAMES)) {
            return FAIL(problem, "--as takes equb, equw, octo, raw or png, not '%s'",
                        request->form_name);
        }
        if (text_equal_nocase(text_of(request->form_name), text_of(FORM_NAMES[i]))) {
            request->form = (GenForm)i;
            break;
        }
    }
    bool binary = request->form == FORM_RAW || request->form == FORM_PNG;
    if (binary && request->label) {
        return FAIL(problem, "--label needs a form that is source text");
    }
    if (binary && !request->output && host_is_terminal(&NATIVE_HOST, HOST_OUT)) {
        return FAIL(problem, "that form is not text; name a file with -o");
    }
    return true;
}

static bool read_request(Request *request, const CommandLine *line, Problem *problem) {
    if (line->names.count != 1) {
        return line->names.count == 0
                   ? FAIL(problem, "there is no call to run")
                   : FAIL(problem, "give one call, in quotes so that the shell keeps it whole");
    }
    *request = (Request){.call = line->names.items[0],
                         .output = line->values[OUTPUT],
                         .form_name = line->values[AS],
                         .label = line->values[LABEL]};
    if (!choose_form(request, problem)) {
        return false;
    }
    int64_t scale = 0;
    if (line->values[SCALE] &&
        (request->form != FORM_PNG ||
         !numeral_parse_whole(line->values[SCALE], 1, PREVIEW_LARGEST_SCALE, &scale, problem))) {
        return FAIL(problem, "--scale is for a png, and takes 1 to %d", PREVIEW_LARGEST_SCALE);
    }
    request->scale = (size_t)scale;
    return true;
}

static bool render(const Request *request, Value value, Buffer *out, Problem *problem) {
    Data single = {.count = 1, .items = &value.number};
    bool plain = !request->form_name && !request->output && !request->label;
    if (plain && value.kind == VALUE_NUMBER) {
        buffer_format(out, "%.15g\n", value.number);
        return true;
    }
    if (plain && value.kind == VALUE_STRING) {
        unicode_append_printable(out, value_text(value));
        buffer_byte(out, '\n');
        return true;
    }
    if (value.kind == VALUE_STRING) {
        return FAIL(problem, "the result is a string; @text(...) would make bytes of it");
    }
    const Data *data = value.kind == VALUE_DATA ? value.data : &single;
    return request->form == FORM_PNG
               ? preview_draw(data, request->scale, out, problem)
               : gen_render(data, request->form, request->label, out, problem);
}

static ExitStatus run(const Request *request) {
    Inputs inputs;
    inputs_init(&inputs, &NATIVE_HOST);
    AssemblyOptions options = {.syntax = SYNTAX_BEEB, .files = &inputs.files};
    Assembly *assembly = assemble(&options);
    Buffer result = {0};
    Outputs outputs = {0};
    Problem problem;
    Value value;
    bool done = assembly_evaluate(assembly, text_of(request->call), &value, &problem) &&
                render(request, value, &result, &problem);
    for (size_t i = 0; i < assembly->diagnostics.list.count; i++) {
        const Diagnostic *diagnostic = assembly->diagnostics.list.items[i];
        if (diagnostic->severity == SEVERITY_WARNING) {
            console_warning("%s", diagnostic->message);
        }
    }
    if (done) {
        (void)outputs_add(&outputs, request->output ? request->output : "-", buffer_bytes(&result));
        done = outputs_commit(&NATIVE_HOST, &outputs, &inputs, 0, &problem);
    }
    outputs_free(&outputs);
    buffer_free(&result);
    assembly_free(assembly);
    inputs_free(&inputs);
    return done ? EXIT_OK : console_error("%s", problem.text);
}

static ExitStatus answer(const CommandLine *line) {
    if (line->names.count == 0 && line->given.count == 0) {
        return list_generators();
    }
    Request request;
    Problem problem;
    if (!read_request(&request, line, &problem)) {
        return command_line_refuse(line, &problem);
    }
    if (line->given.count == 0 && !strchr(request.call, '(')) {
        return describe_named(request.call + (request.call[0] == '@'));
    }
    return run(&request);
}

ExitStatus command_gen(int count, char **arguments) {
    CommandLine line = {.command = "gen", HELP, GEN_FLAGS, FLAGS, HELP_END};
    ExitStatus status = EXIT_OK;
    if (command_line_read(&line, count, arguments, &status)) {
        command_line_warn_of_repeats(&line);
        status = answer(&line);
    }
    command_line_free(&line);
    return status;
}
