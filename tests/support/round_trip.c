#include "tests/support/round_trip.h"

#include "tests/support/memory_files.h"

static bool assembles_to(const Binary *binary, Bytes source, Problem *problem) {
    bool is_chip8 = binary->instruction_set == INSTRUCTIONS_CHIP8;
    const EmbeddedFile table[] = {{"source", source}, {0}};
    FileSystem files = memory_files(table);
    AssemblyOptions options = {.syntax = is_chip8 ? SYNTAX_OCTO : SYNTAX_BEEB,
                               .files = &files,
                               .sources = {(const char *[]){"source"}, 1, 1},
                               .strict = true};
    Assembly *assembly = assemble(&options);
    bool same = false;
    if (assembly->diagnostics.list.count > 0) {
        const Diagnostic *first = assembly->diagnostics.list.items[0];
        Text place = first->span.start ? source_text(&assembly->sources, first->span) : text_of("");
        problem_set(problem, "%s, at '%.*s'", first->message, TEXT_ARGS(place));
    } else {
        Bytes made = is_chip8 ? assembly->rom : assembly->saved.items[0].contents;
        same = text_equal(text_of_bytes(made), text_of_bytes(binary->bytes)) ||
               FAIL(problem, "the bytes differ");
    }
    assembly_free(assembly);
    return same;
}

bool round_trip(const Binary *binary, Problem *problem) {
    Buffer source = {0};
    bool same = disassemble(binary, &source, problem) &&
                assembles_to(binary, buffer_bytes(&source), problem);
    buffer_free(&source);
    return same;
}
