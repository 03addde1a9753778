// adder disassemble
#include "asm/assemble.h"
#include "base/numerals.h"
#include "cli/command_line.h"
#include "cli/commands.h"
#include "project/disassembly/job.h"

static const char HELP[] =
    "usage: adder disassemble FILE [OUTPUT] [OPTION...]\n"
    "\n"
    "Turns machine code into source that assembles to the same bytes. FILE is a CHIP-8 ROM, a\n"
    "sideways ROM, a file with a .inf, a binary with --org, or IMAGE:NAME for a file on a disc or\n"
    "a tape. With no OUTPUT, the source goes to standard output.\n"
    "\n";

enum { ORG, ENTRY, SYMBOLS, CPU, FILE_NAME, FLAGS };

static const Flag DISASSEMBLE_FLAGS[FLAGS] = {
    [ORG] = {"--org", "ADDRESS", "where the first byte of 6502 code runs, such as 0x1900"},
    [ENTRY] = {"--entry", "WHERE", "an address or a symbol where code starts; may be repeated"},
    [SYMBOLS] = {"-s --symbols", "FILE", "take names from this symbol file; may be repeated"},
    [CPU] = {"--cpu", "NAME", "6502, 65c02, 6502x, r65c02 or chip8"},
    [FILE_NAME] = {"--file", "NAME", "the file on the disc or tape, in place of IMAGE:NAME"},
};

static bool take_flag(DisassemblyJob *job, const GivenFlag *flag, Problem *problem) {
    int64_t origin = 0;
    switch (flag->row) {
    case ORG:
        job->has_origin = numeral_parse_whole(flag->value, 0, MEMORY_SIZE - 1, &origin, problem);
        job->origin = (uint32_t)origin;
        return job->has_origin ||
               FAIL(problem, "'%s' is not an address from 0 to 0xFFFF", flag->value);
    case CPU:
        job->has_cpu = true;
        job->is_chip8 = text_equal_nocase(text_of(flag->value), text_of("chip8"));
        job->cpu = job->is_chip8 ? CPU_6502 : mos6502_find_cpu(text_of(flag->value));
        return job->cpu != CPU_COUNT ||
               FAIL(problem, "'%s' is not %s", flag->value, DISASSEMBLE_FLAGS[CPU].help);
    case FILE_NAME:
        job->file_name = flag->value;
        return true;
    default:
        ARRAY_PUSH(*(flag->row == ENTRY ? &job->entries : &job->symbol_files), flag->value);
        return true;
    }
}

static bool describe_job(DisassemblyJob *job, const CommandLine *line, Problem *problem) {
    if (line->names.count == 0 || line->names.count > 2) {
        return FAIL(problem, "name one file, and at most one output");
    }
    job->path = line->names.items[0];
    job->output = line->names.count > 1 ? line->names.items[1] : "-";
    for (size_t i = 0; i < line->given.count; i++) {
        if (!take_flag(job, &line->given.items[i], problem)) {
            return command_line_blame(&line->given.items[i], problem);
        }
    }
    return true;
}

ExitStatus command_disassemble(int count, char **arguments) {
    CommandLine line = {.command = "disassemble",
                        HELP,
                        DISASSEMBLE_FLAGS,
                        FLAGS,
                        .may_repeat = {[ENTRY] = true, [SYMBOLS] = true}};
    DisassemblyJob job = {0};
    Problem problem;
    ExitStatus status = EXIT_OK;
    if (command_line_read(&line, count, arguments, &status)) {
        status = !describe_job(&job, &line, &problem)      ? command_line_refuse(&line, &problem)
                 : disassembly_perform(&job, &NATIVE_HOST) ? EXIT_OK
                                                           : EXIT_FAILED;
    }
    ARRAY_FREE(job.entries);
    ARRAY_FREE(job.symbol_files);
    command_line_free(&line);
    return status;
}
