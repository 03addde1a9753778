#include "project/test/test_file.h"

#include "base/json.h"
#include "base/unicode.h"
#include "project/build/build.h"
#include "project/job/options.h"
#include "project/run/bbc_disc.h"
#include "project/test/test.h"

typedef struct TestFile {
    TestSession *session;
    const char *path;
    const char *full_path; // as seen from the project's folder, if it has a project
    YamlReader reader;
    const YamlNode *root;

    // The host's files, but with the `code` key as the text of the test file itself.
    FileSystem files;
    const FileSystem *host_files;
    Buffer code;
    bool is_assembled; // from then on, paths come from the tests and start at their folder
} TestFile;

// ---- The program

static FileStatus read_file(void *context, const char *path, Bytes *contents, Problem *problem) {
    TestFile *file = context;
    if (file->is_assembled) {
        path = path_join(file->reader.arena, path_folder(file->full_path), path);
    } else if (strcmp(path, file->full_path) == 0) {
        *contents = buffer_bytes(&file->code);
        return FILE_READ;
    }
    return file->host_files->read(file->host_files->context, path, contents, problem);
}

static const char *match_case(void *context, const char *path) {
    const TestFile *file = context;
    const FileSystem *host = file->host_files;
    return file->is_assembled || !host->match_case ? NULL : host->match_case(host->context, path);
}

// Blank lines stand for what is above it, so that its errors have the test file's line numbers.
static void extract_code(TestFile *file, const YamlNode *code) {
    Location place = source_locate(file->reader.sources, code->span.start);
    bool starts_below = text_starts_with(text_from(place.line_text, place.offset), "|");
    buffer_fill(&file->code, '\n', place.line - !starts_below);
    buffer_string(&file->code, code->text);
}

static void print(TestSession *session, Buffer *text) {
    session->cannot_print |= !host_print(session->host, HOST_OUT, buffer_bytes(text));
    buffer_free(text);
}

static bool is_chosen(const TestSession *session, const YamlNode *key) {
    return (!session->filter || strstr(key->text, session->filter)) &&
           (!session->name || strcmp(key->text, session->name) == 0);
}

// Takes `outcome`, an object with any further members.
static void print_json(TestFile *file, const YamlNode *key, json_t *outcome) {
    Buffer text = {0};
    json_t *object = json_pack("{so so si}", "file", json_of_string(file->path), "name",
                               json_of_string(key->text), "line",
                               (int)source_locate(file->reader.sources, key->span.start).line);
    (void)json_object_update_new(object, outcome);
    json_append(&text, object, JSON_COMPACT | JSON_ENSURE_ASCII);
    buffer_byte(&text, '\n');
    print(file->session, &text);
}

static bool list_tests(TestFile *file) {
    const YamlNode *tests = yaml_get(file->root, "tests");
    for (size_t i = 0; i < tests->count; i++) {
        if (!is_chosen(file->session, tests->keys[i])) {
            continue;
        }
        file->session->passed++;
        if (file->session->as_json) {
            print_json(file, tests->keys[i], json_object());
            continue;
        }
        Buffer text = {0};
        unicode_append_printable(&text, text_of(arena_format(file->reader.arena, "%s: %s",
                                                             file->path, tests->keys[i]->text)));
        buffer_byte(&text, '\n');
        print(file->session, &text);
    }
    return true;
}

static void run_test(TestFile *file, Suite *suite, const YamlNode *key, const YamlNode *steps) {
    TestSession *session = file->session;
    Buffer spent = {0};
    bool passed = suite_run_test(suite, file->root, steps, &spent);
    const char *time = buffer_keep(&spent, file->reader.arena).chars;
    session->passed += passed;
    session->failed += !passed;
    if (session->as_json) {
        print_json(file, key,
                   json_pack("{sb so}", "passed", passed, "report",
                             json_of_string(passed ? "" : buffer_terminated(&suite->report))));
        return;
    }
    if (passed && !session->verbose) {
        return;
    }
    Buffer text = {0};
    buffer_format(&text, "%s%s%s ",
                  !suite->colour ? ""
                  : passed       ? "\033[32m"
                                 : "\033[1;31m",
                  passed ? "pass" : "FAIL", suite->colour ? "\033[0m" : "");
    unicode_append_printable(
        &text, text_of(arena_format(file->reader.arena, "%s: %s", file->path, key->text)));
    if (passed) {
        buffer_format(&text, " (%s)", time);
    } else {
        buffer_format(&text, "\n%s", buffer_terminated(&suite->report));
    }
    buffer_byte(&text, '\n');
    print(session, &text);
}

typedef struct Folders {
    const Host *of_program;
    const Host *of_session;
} Folders;

// As seen from where the session started. The library's files are nowhere, and are left out.
static const char *coverage_path(void *context, Arena *arena, const char *path) {
    const Folders *folders = context;
    Problem problem;
    const char *real = host_real_path(folders->of_program, arena, path, &problem);
    const char *start = host_real_path(folders->of_session, arena, ".", &problem);
    bool is_below =
        real && start && text_starts_with(text_of(real), start) && real[strlen(start)] == '/';
    return is_below ? real + strlen(start) + 1 : real;
}

static bool run_tests(TestFile *file, JobRun *run, BbcSetup bbc) {
    Suite suite = {.reader = file->reader,
                   .assembly = run->assembly,
                   .cycle_ceiling = LIMIT_TEST_CYCLES,
                   .colour = !file->session->as_json && say_has_colour(run->host, HOST_OUT),
                   .measures_coverage = file->session->coverage != NULL};
    Problem problem;
    if (!machine_setup_read(run, &suite.setup, &problem)) {
        (void)say_error(run->host, "%s: %s", file->path, problem.text);
        return false;
    }
    suite.setup.is_bbc_micro = bbc.model;
    suite.setup.bbc = bbc;
    file->is_assembled = true;
    suite_begin(&suite);
    if (file->session->debug.run) {
        bool done = suite_debug(&suite, file->root, file->session->filter, file->session->debug);
        suite_end(&suite);
        return done;
    }
    const YamlNode *tests = yaml_get(file->root, "tests");
    for (size_t i = 0; i < tests->count; i++) {
        if (is_chosen(file->session, tests->keys[i])) {
            run_test(file, &suite, tests->keys[i], tests->items[i]);
        }
    }
    (void)host_print(run->host, HOST_ERROR, buffer_bytes(&suite.warning));
    if (suite.counts.counts) {
        Folders folders = {run->host, file->session->host};
        coverage_add(file->session->coverage, suite.index, suite.counts.counts, coverage_path,
                     &folders);
    }
    suite_end(&suite);
    return true;
}

static bool test_job(TestFile *file, const Job *original, const Host *host) {
    Job job = *original;
    job.sources = (StringList){0};
    for (size_t i = 0; i < original->sources.count; i++) {
        ARRAY_PUSH(job.sources, original->sources.items[i]);
    }
    if (yaml_get(file->root, "code")) {
        extract_code(file, yaml_get(file->root, "code"));
        ARRAY_PUSH(job.sources, file->full_path);
    }
    JobRun run;
    job_begin(&run, &job, host);
    file->host_files = run.options.files;
    file->files = (FileSystem){file, read_file, match_case};
    run.options.files = &file->files;
    run.options.keep_details = true;
    bbc_disc_prepare(&run);
    run.options.verbosity = VERBOSITY_QUIET;
    BbcSetup bbc = {0};
    Problem ignored; // the name has been checked
    const YamlNode *machine = yaml_get(file->root, "machine");
    (void)(machine && machine_name_read(machine->text, &bbc.model, &ignored));
    bool fits = !machine || !job_is_for_chip8(&job) ||
                yaml_fail(&file->reader, machine,
                          "'machine' is for a 6502's programs; CHIP-8 has 'platform'");
    bool ok = job_assemble(&run) && fits && (!bbc.model || bbc_disc_make(&run, &bbc));
    if (!ok) {
        (void)job_show_messages(&run);
    }
    ok = ok && run_tests(file, &run, bbc);
    job_end(&run);
    ARRAY_FREE(job.sources);
    return ok;
}

static bool test_target(TestFile *file, const YamlNode *name) {
    Arena *arena = file->reader.arena;
    Text folder = path_folder(file->path);
    Project project = {0};
    Problem problem;
    bool ok = project_open(&project, file->session->host,
                           folder.length > 0 ? arena_string(arena, folder) : NULL);
    const Target *target =
        ok ? project_find_target(&project, name ? name->text : NULL, NULL, &problem) : NULL;
    if (target && !target->command) {
        const char *absolute = path_join(arena, text_of(project.start_folder), file->path);
        file->full_path = project_tidy_path(&project, arena, absolute);
        ok = build_prerequisites(&project, target) && test_job(file, &target->job, &project.host);
    } else if (ok) {
        ok = yaml_fail(&file->reader, name ? name : file->root, "%s",
                       target ? "this target is a step, not a program" : problem.text);
    } else if (!name) {
        (void)yaml_fail(&file->reader, file->root,
                        "with no 'source' or 'code', this file tests its project's main target");
    }
    project_free(&project);
    return ok;
}

static bool read_and_run(TestFile *file) {
    HostFile contents;
    Problem problem;
    if (host_read(file->session->host, file->path, &contents, &problem) != FILE_READ) {
        (void)say_error(file->session->host, "cannot read '%s': %s", file->path, problem.text);
        return false;
    }
    file->root = yaml_read(&file->reader, file->path, contents.contents);
    host_release(file->session->host, &contents);
    Job job = {0};
    bool ok =
        file->root && test_file_settings(&file->reader, file->root, path_folder(file->path), &job);
    const YamlNode *target = yaml_get(file->root, "target");
    bool has_own_program = !target && (job.sources.count > 0 || yaml_get(file->root, "code"));
    ok = ok && (file->session->lists ? list_tests(file)
                : has_own_program    ? test_job(file, &job, file->session->host)
                                     : test_target(file, target));
    job_free(&job);
    return ok;
}

void test_file_run(TestSession *session, const char *path) {
    Arena arena = {0};
    SourceMap sources = {0};
    Diagnostics diagnostics = {0};
    TestFile file = {.session = session,
                     .path = path,
                     .full_path = path,
                     .reader = {&arena, &sources, &diagnostics, .holds_sums = true}};
    session->failed += !read_and_run(&file);
    say_diagnostics(session->host, &diagnostics, &sources);
    buffer_free(&file.code);
    source_map_free(&sources);
    arena_free(&arena);
}
