// Whole builds on a host that is only memory.
#include "tests/support/unit.h"

#include "project/build/build.h"
#include "tests/support/memory_host.h"

static const char *build(const Host *host) {
    Project project = {0};
    printed_free(host->capture);
    assert_true(project_open(&project, host, "game/src"));
    assert_true(build_goals(&project, &(Goal){.index = 0}, 1, &(BuildOptions){0}));
    project_free(&project);
    return buffer_terminated(&host->capture->streams[HOST_OUT]);
}

TEST(paths_start_from_the_project_and_changes_are_followed) {
    const Host *host = memory_host_start();
    memory_host_write("game/adder.yaml", "targets:\n"
                                         "  main: {source: src/main.6502, output: out/main.bin}\n"
                                         "  part: {source: src/part.6502, output: out/part.bin}\n");
    memory_host_write("game/src/main.6502", "INCBIN \"out/part.bin\" : RTS : PRINT \"hello\"");
    memory_host_write("game/src/part.6502", "LDA #1");
    assert_contains(build(host), "hello\nmain  out/main.bin (3 bytes");
    assert_bytes_equal(memory_host_file("/work/game/out/main.bin"), BYTES("\xA9\x01\x60"));
    assert_contains(build(host), "up to date");
    memory_host_write("game/src/part.6502", "LDA #2");
    (void)build(host);
    assert_bytes_equal(memory_host_file("game/out/main.bin"), BYTES("\xA9\x02\x60"));
    memory_host_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_start_from_the_project_and_changes_are_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
