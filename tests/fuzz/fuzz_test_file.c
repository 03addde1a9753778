// A test file, run against one small program in each syntax.
#include "project/test/test.h"
#include "project/test/test_file.h"
#include "tests/support/memory_files.h"

enum { MOST_CYCLES = 2000, MOST_TESTS = 4 };

#define PROGRAM(text) \
    { (const uint8_t *)(text), sizeof(text) - 1 }

static const EmbeddedFile FILES[] = {
    {"a.asm", PROGRAM("score=&70:ORG &1900\n.add CLC:ADC score:STA score:RTS\n"
                      ".echo JSR &FFE0:JSR &FFF4:JMP &FFE3\n.spin JMP spin\nSAVE \"A\",add,P%\n")},
    {"a.8o", PROGRAM(":alias x v1 : dot 0x80 : add i := dot sprite x x 1 save x ;\n"
                     ": echo x := key ; : main add : spin jump spin\n")},
    {NULL, {NULL, 0}},
};

static void run_tests(const YamlReader *reader, const YamlNode *root, Syntax syntax) {
    FileSystem files = memory_files(FILES);
    const char *path = FILES[syntax].path;
    AssemblyOptions options = {
        .syntax = syntax, .files = &files, .sources = {&path, 1, 1}, .keep_details = true};
    Suite suite = {.reader = *reader,
                   .assembly = assemble(&options),
                   .setup = {.chip8_options = chip8_default_options()},
                   .cycle_ceiling = MOST_CYCLES};
    if (suite.assembly->diagnostics.errors > 0) {
        abort();
    }
    suite.setup.assembly = suite.assembly;
    suite.setup.rom = suite.assembly->rom;
    suite_begin(&suite);
    const YamlNode *tests = yaml_get(root, "tests");
    for (size_t i = 0; i < tests->count && i < MOST_TESTS; i++) {
        Buffer time = {0};
        if (suite_run_test(&suite, root, tests->items[i], &time) != (suite.report.length == 0)) {
            abort(); // a failure must say why, and a pass must say nothing
        }
        buffer_free(&time);
    }
    suite_end(&suite);
    assembly_free(suite.assembly);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    SourceMap sources = {0};
    Diagnostics diagnostics = {0};
    YamlReader reader = {&arena, &sources, &diagnostics, .holds_sums = true};
    Job job = {0};
    const YamlNode *root = yaml_read(&reader, "a.test.yaml", (Bytes){data, size});
    if (root && test_file_settings(&reader, root, text_of("tests/"), &job)) {
        run_tests(&reader, root, job_syntax(&job));
    }
    job_free(&job);
    diagnostics_free(&diagnostics);
    source_map_free(&sources);
    arena_free(&arena);
    return 0;
}
