// Runs tests/cases/. Each line is `source => bytes` or `source => error: part of its message`,
// and " // " in the source stands for a line break. The bytes are all the memory in use. They are
// followed by `warning: part of its message` if, and only if, there is a warning.
#include "asm/assemble.h"
#include "host/native.h"
#include "tests/support/memory_files.h"
#include "tests/support/unit.h"

static const char *first_message(const Assembly *assembly, Severity severity) {
    for (size_t i = 0; i < assembly->diagnostics.list.count; i++) {
        if (assembly->diagnostics.list.items[i]->severity == severity) {
            return assembly->diagnostics.list.items[i]->message;
        }
    }
    return NULL;
}

static void describe_outcome(const Assembly *assembly, Buffer *outcome) {
    if (first_message(assembly, SEVERITY_ERROR)) {
        buffer_format(outcome, "error: %s", first_message(assembly, SEVERITY_ERROR));
        return;
    }
    Bytes used = {assembly->memory + assembly->used_start,
                  assembly->used_end - assembly->used_start};
    Bytes bytes = assembly->syntax == SYNTAX_OCTO ? assembly->rom : used;
    for (size_t i = 0; i < bytes.length; i++) {
        buffer_format(outcome, "%s%02X", i > 0 ? " " : "", bytes.data[i]);
    }
    if (first_message(assembly, SEVERITY_WARNING)) {
        buffer_format(outcome, " warning: %s", first_message(assembly, SEVERITY_WARNING));
    }
}

// All up to the first colon must be the same. What is expected after it may be part of the message.
static bool outcome_matches(const char *outcome, const char *expected) {
    const char *colon = strstr(expected, ": ");
    if (!colon) {
        return strcmp(outcome, expected) == 0;
    }
    size_t same = (size_t)(colon - expected) + 2;
    return strncmp(outcome, expected, same) == 0 && strstr(outcome + same, expected + same);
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
    bool passes = outcome_matches(outcome, expected);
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
    assert_int_equal(host_read(&NATIVE_HOST,
                               path_join(&arena, text_of(SOURCE_ROOT "/tests/cases"), name), &file,
                               &problem),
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
    host_release(&NATIVE_HOST, &file);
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
    run_cases("beebasm-instructions.txt", SYNTAX_BEEB, false);
}

TEST(octo_syntax_goes_further) {
    run_cases("octo-extended.txt", SYNTAX_OCTO, false);
}

TEST(both_syntaxes_have_lists_functions_and_blocks) {
    run_cases("beebasm-functions.txt", SYNTAX_BEEB, false);
    run_cases("octo-functions.txt", SYNTAX_OCTO, false);
}

TEST(both_syntaxes_have_sections_and_pools) {
    run_cases("beebasm-sections.txt", SYNTAX_BEEB, false);
    run_cases("octo-sections.txt", SYNTAX_OCTO, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(beebasm_programs_keep_their_bytes),
        cmocka_unit_test(octo_programs_keep_their_bytes),
        cmocka_unit_test(beebasm_syntax_goes_further),
        cmocka_unit_test(octo_syntax_goes_further),
        cmocka_unit_test(both_syntaxes_have_lists_functions_and_blocks),
        cmocka_unit_test(both_syntaxes_have_sections_and_pools),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
