// adder test: finds the test files, runs them and counts the results.
#include "cli/command_line.h"
#include "cli/commands.h"
#include "project/test/test_file.h"

static const char HELP[] =
    "usage: adder test [OPTION...] [FILE or FOLDER...]\n"
    "\n"
    "Runs tests of a program's routines on a simulated 6502 or CHIP-8.\n"
    "A folder stands for every *.test.yaml in or below it; the default is this folder.\n"
    "\n";

static const char HELP_END[] = "\n"
                               "A test file:\n"
                               "  source: game.asm\n"
                               "  tests:\n"
                               "    adds to the score:\n"
                               "      set: {A: 10, word score: 250}\n"
                               "      call: add_score\n"
                               "      expect: {word score: 260}\n"
                               "      cycles: 40\n";

enum { ONLY, NAMED, LIST, JSON, VERBOSE, COVERAGE, FLAGS };

static const Flag TEST_FLAGS[FLAGS] = {
    [ONLY] = {"--only", "TEXT", "run only the tests whose names hold TEXT"},
    [NAMED] = {"--named", "NAME", "run only the test with exactly this name"},
    [LIST] = {"--list", NULL, "name the tests, and run none"},
    [JSON] = {"--json", NULL, "print one JSON object for each test, and no totals"},
    [VERBOSE] = {"-v", NULL, "also list the tests that pass, with their cycles"},
    [COVERAGE] = {"--coverage", "FILE", "write which lines ran, in lcov's format"},
};

static bool add_place(Arena *arena, const char *place, StringList *paths) {
    if (host_status(&NATIVE_HOST, place).kind != HOST_FOLDER) {
        ARRAY_PUSH(*paths, place);
        return true;
    }
    size_t before = paths->count;
    StringList unlisted = {0};
    test_files_find(&NATIVE_HOST, arena, place, paths, &unlisted);
    bool ok = unlisted.count == 0;
    for (size_t i = 0; i < unlisted.count; i++) {
        (void)console_error("cannot list the folder '%s'", unlisted.items[i]);
    }
    ARRAY_FREE(unlisted);
    if (ok && paths->count == before) {
        (void)console_error("there is no *.test.yaml in or below '%s'", place);
    }
    return ok && paths->count > before;
}

static ExitStatus run_places(TestSession *session, const StringList *places) {
    Arena arena = {0};
    StringList paths = {0};
    bool found = places->count > 0 || add_place(&arena, ".", &paths);
    for (size_t i = 0; i < places->count; i++) {
        found &= add_place(&arena, places->items[i], &paths);
    }
    for (size_t i = 0; found && i < paths.count && !session->cannot_print; i++) {
        test_file_run(session, paths.items[i]);
    }
    ARRAY_FREE(paths);
    arena_free(&arena);
    if (!found) {
        return EXIT_FAILED;
    }
    if (session->passed + session->failed == 0) {
        return session->name ? console_error("no test is named '%s'", session->name)
                             : console_error("no test's name holds '%s'", session->filter);
    }
    ExitStatus status =
        session->lists || session->as_json
            ? EXIT_OK
            : console_print("%zu passed, %zu failed\n", session->passed, session->failed);
    return session->failed > 0 || session->cannot_print ? EXIT_FAILED : status;
}

// Whoever takes --coverage for a switch names a test file next.
static bool may_replace(const char *path) {
    HostStatus status = host_status(&NATIVE_HOST, path);
    HostFile file;
    Problem problem;
    if (status.kind != HOST_FILE || host_read(&NATIVE_HOST, path, &file, &problem) != FILE_READ) {
        return status.kind != HOST_FOLDER;
    }
    Text text = text_of_bytes(file.contents);
    bool is_lcov =
        text.length == 0 || text_starts_with(text, "TN:") || text_starts_with(text, "SF:");
    host_release(&NATIVE_HOST, &file);
    return is_lcov;
}

static bool write_coverage(Coverage *coverage, const char *path) {
    Buffer text = {0};
    Outputs outputs = {0};
    Problem problem;
    coverage_write(coverage, &text);
    (void)outputs_add(&outputs, path, buffer_bytes(&text));
    bool ok = outputs_commit(&NATIVE_HOST, &outputs, NULL, false, &problem) ||
              say_error(&NATIVE_HOST, "%s", problem.text);
    outputs_free(&outputs);
    buffer_free(&text);
    return ok;
}

ExitStatus command_test(int count, char **arguments) {
    CommandLine line = {.command = "test", HELP, TEST_FLAGS, FLAGS, HELP_END};
    ExitStatus status = EXIT_OK;
    if (command_line_read(&line, count, arguments, &status)) {
        const char *path = line.values[COVERAGE];
        Coverage coverage = {0};
        TestSession session = {.host = &NATIVE_HOST,
                               .coverage = path ? &coverage : NULL,
                               .filter = line.values[ONLY],
                               .name = line.values[NAMED],
                               .lists = line.values[LIST] != NULL,
                               .as_json = line.values[JSON] != NULL,
                               .verbose = line.values[VERBOSE] != NULL};
        if (path && session.lists) {
            console_warning("--coverage does nothing: --list runs no test");
        }
        status = path && !may_replace(path)
                     ? console_wrong_call(
                           "test", "--coverage would replace '%s', which is not an lcov file", path)
                     : run_places(&session, &line.names);
        if (path && !session.lists && session.passed + session.failed > 0 &&
            !write_coverage(&coverage, path)) {
            status = EXIT_FAILED;
        }
        coverage_free(&coverage);
    }
    command_line_free(&line);
    return status;
}
