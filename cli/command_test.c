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

enum { ONLY, VERBOSE, FLAGS };

static const Flag TEST_FLAGS[FLAGS] = {
    [ONLY] = {"--only", "TEXT", "run only the tests whose names hold TEXT"},
    [VERBOSE] = {"-v", NULL, "also list the tests that pass, with their cycles"},
};

// Links to folders are not followed, so the search ends.
static bool find_test_files(Arena *arena, const char *folder, StringList *paths) {
    StringList names = {0};
    bool ok = host_list_folder(&NATIVE_HOST, arena, folder, &names);
    if (!ok) {
        (void)console_error("cannot list the folder '%s'", folder);
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const char *path =
            strcmp(folder, ".") == 0 ? name : path_join(arena, text_of(folder), name);
        if (name[0] == '.' || strcmp(name, "node_modules") == 0) {
            continue;
        }
        if (host_status(&NATIVE_HOST, path).kind == HOST_FOLDER) {
            ok &=
                host_link_target(&NATIVE_HOST, arena, path) || find_test_files(arena, path, paths);
        } else if (path_has_extension(name, ".test.yaml") ||
                   path_has_extension(name, ".test.yml")) {
            ARRAY_PUSH(*paths, path);
        }
    }
    ARRAY_FREE(names);
    return ok;
}

static bool add_place(Arena *arena, const char *place, StringList *paths) {
    if (host_status(&NATIVE_HOST, place).kind != HOST_FOLDER) {
        ARRAY_PUSH(*paths, place);
        return true;
    }
    size_t before = paths->count;
    bool ok = find_test_files(arena, place, paths);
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
        return console_error("no test's name holds '%s'", session->filter);
    }
    ExitStatus status = console_print("%zu passed, %zu failed\n", session->passed, session->failed);
    return session->failed > 0 || session->cannot_print ? EXIT_FAILED : status;
}

ExitStatus command_test(int count, char **arguments) {
    CommandLine line = {.command = "test", HELP, TEST_FLAGS, FLAGS, HELP_END};
    ExitStatus status = EXIT_OK;
    if (command_line_read(&line, count, arguments, &status)) {
        TestSession session = {.host = &NATIVE_HOST,
                               .filter = line.values[ONLY],
                               .verbose = line.values[VERBOSE] != NULL};
        status = run_places(&session, &line.names);
    }
    command_line_free(&line);
    return status;
}
