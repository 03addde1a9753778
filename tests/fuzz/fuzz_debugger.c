// Any text as the debugger's commands, on one small program in each syntax.
#include "project/debug/prompt.h"
#include "project/run/launch.h"
#include "tests/support/memory_host.h"

enum { MOST_COMMANDS = 12, MOST_POLLS = 8 };

static int polls;

// Stands in for the user, who would not wait long.
static bool was_interrupted(void) {
    return ++polls > MOST_POLLS;
}

static void obey_all(const Host *host, const char *path, const char *machine, Text script) {
    Job job = {.sources = {&path, 1, 1}};
    Launch launch;
    Problem problem;
    if (!launch_begin(&launch, host, &job, (LaunchOptions){.machine = machine})) {
        abort();
    }
    Prompt prompt = {.host = host, .was_interrupted = was_interrupted};
    prompt_begin(&prompt, &(DebugStart){.game = &launch.game, .host = host});
    Text line;
    for (int count = 0; count < MOST_COMMANDS && text_next_line(&script, &line); count++) {
        Arena arena = {0};
        StringList words = {0};
        (void)prompt_complete(&prompt, line, &arena, &words);
        ARRAY_FREE(words);
        arena_free(&arena);
        polls = 0;
        (void)prompt_obey(&prompt, line, &problem);
    }
    prompt_finish(&prompt);
    launch_end(&launch);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Host *host = memory_host_start();
    Text script = text_of_bytes((Bytes){data, size});
    memory_host_write("a.6502", "cell=&70\nMACRO M\nINC cell\nINX\nENDMACRO\nORG &2000\n"
                                ".main JSR f\nM\nBNE main\nBRK\n.f {\n.inner M\nRTS\n}\n");
    memory_host_write("a.8o",
                      ":alias x v1\n:macro m { x += 1 save x }\n: cell 0 0\n"
                      ": f i := cell m ;\n: main loop f\nif x == 9 then v2 := key\nagain\n");
    obey_all(host, "a.6502", "6502", script);
    obey_all(host, "a.8o", NULL, script);
    memory_host_end();
    return 0;
}
