// Runs tests/cases/. Each line is `source => bytes`, `source => error` or `source => error: text`,
// and " // " in the source stands for a line break. The bytes are all the memory in use.
#include "asm/assemble.h"
#include "host/host.h"
#include "tests/support/memory_files.h"
#include "tests/support/unit.h"

static void describe_outcome(const Assembly *assembly, Buffer *outcome) {
    for (size_t i = 0; i < assembly->diagnostics.list.count; i++) {
        if (assembly->diagnostics.list.items[i]->severity == SEVERITY_ERROR) {
            buffer_format(outcome, "error: %s", assembly->diagnostics.list.items[i]->message);
            return;
        }
    }
    Bytes used = {assembly->memory + assembly->used_start,
                  assembly->used_end - assembly->used_start};
    Bytes bytes = assembly->syntax == SYNTAX_OCTO ? assembly->rom : used;
    for (size_t i = 0; i < bytes.length; i++) {
        buffer_format(outcome, "%s%02X", i > 0 ? " " : "", bytes.data[i]);
    }
}

static bool case_passes(Syntax syntax, bool strict, char *source, const char *expected) {
    for (char *at = strstr(source, " // "); at; at = strstr(at, " // ")) {
        at[1] = ' ';
        at[2] = '\n';
    }
    const EmbeddedFile table[] = {{"case", bytes_of_text(text_of(source))}, {0}};
    const char *path = table[0].path;
    FileSystem files = memory_files(table);
    AssemblyOptions options = {
        .syntax = syntax, .files = &files, .sources = {&path, 1, 1}, .strict = strict};
    Assembly *assembly = assemble(&options);
    Buffer buffer = {0};
    describe_outcome(assembly, &buffer);
    const char *outcome = buffer_terminated(&buffer);
    bool passes = strcmp(outcome, expected) == 0;
    if (text_starts_with(text_of(expected), "error") && assembly->diagnostics.errors > 0) {
        passes = strstr(outcome, expected + strspn(expected, "error") +
                                     (strchr(expected, ':') ? 2 : 0)) != NULL;
    }
    if (!passes) {
        print_error("%s\n  gave %s\n  not  %s\n", source, outcome, expected);
    }
    buffer_free(&buffer);
    assembly_free(assembly);
    return passes;
}

static void run_cases(const char *name, Syntax syntax, bool strict) {
    Arena arena = {0};
    HostFile file;
    Problem problem;
    size_t passed = 0;
    size_t failed = 0;
    assert_int_equal(
        host_read(path_join(&arena, text_of(SOURCE_ROOT "/tests/cases"), name), &file, &problem),
        FILE_READ);
    Text line;
    for (Text rest = text_of_bytes(file.contents); text_next_line(&rest, &line);) {
        if (line.length > 0 && line.chars[0] != '#') {
            char *source = arena_string(&arena, line);
            char *arrow = strstr(source, " => ");
            assert_non_null(arrow);
            *arrow = '\0';
            ++*(case_passes(syntax, strict, source, arrow + strlen(" => ")) ? &passed : &failed);
        }
    }
    host_release(&file);
    arena_free(&arena);
    assert_int_equal(failed, 0);
    assert_true(passed > 0);
}

TEST(beebasm_programs_keep_their_bytes) {
    run_cases("beebasm.txt", SYNTAX_BEEB, true);
}

TEST(octo_programs_keep_their_bytes) {
    run_cases("octo.txt", SYNTAX_OCTO, true);
    run_cases("octo.txt", SYNTAX_OCTO, false);
}

TEST(beebasm_syntax_goes_further) {
    run_cases("beebasm-extended.txt", SYNTAX_BEEB, false);
}

TEST(octo_syntax_goes_further) {
    run_cases("octo-extended.txt", SYNTAX_OCTO, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(beebasm_programs_keep_their_bytes),
        cmocka_unit_test(octo_programs_keep_their_bytes),
        cmocka_unit_test(beebasm_syntax_goes_further),
        cmocka_unit_test(octo_syntax_goes_further),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
