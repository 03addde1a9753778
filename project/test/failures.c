// How a failure is told: at its place in the test file, then at its place in the program.
#include "base/diagnostics_render.h"
#include "project/test/test.h"

enum { BYTES_SHOWN = 16, BYTES_BEFORE = 4, TEXT_SHOWN = 60, TEXT_BEFORE = 40, DEEPEST_CALL = 4 };

static void render(Suite *suite, Diagnostics *diagnostics, const SourceMap *sources) {
    diagnostics_render(diagnostics, sources, (DiagnosticStyle){.colour = suite->colour},
                       &suite->report);
    diagnostics_free(diagnostics);
}

void suite_flush(Suite *suite) {
    render(suite, suite->reader.diagnostics, suite->reader.sources);
}

bool test_fail(Test *test, const YamlNode *node, const Problem *problem) {
    return yaml_fail(&test->suite->reader, node, "%s", problem->text);
}

void test_note(Test *test, long address, const char *text) {
    Suite *suite = test->suite;
    suite_flush(suite);
    if (address < 0) {
        return;
    }
    const Placement *placement = game_placement_at(&test->game, (uint16_t)address);
    Diagnostics notes = {0};
    Diagnostic *note =
        diagnostics_add(&notes, SEVERITY_NOTE, CODE_CRASH, placement ? placement->span : NO_SPAN,
                        "%s at %s", text, test_hex(test, (unsigned)address, 4));
    const Expansion *call = placement ? placement->expansion : NULL;
    for (int depth = 0; call && depth < DEEPEST_CALL; call = call->caller, depth++) {
        diagnostics_note(&notes, note, call->call, "in this call of '%s'", call->macro);
    }
    render(suite, &notes, &suite->assembly->sources);
}

void test_note_last(Test *test, const char *text) {
    Machine *machine = test->game.machine;
    uint16_t recent[RECENT_COUNT];
    test_note(test, machine->kind->recent(machine, recent) > 0 ? recent[0] : -1, text);
}

const char *test_hex(const Test *test, unsigned value, int digits) {
    return arena_format(test->suite->reader.arena, "%s%0*X", test->suite->assembly->hex_prefix,
                        digits, value);
}

static bool is_mostly_text(Bytes bytes) {
    size_t letters = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        letters += bytes.data[i] >= ' ' && bytes.data[i] <= '~';
    }
    return bytes.length > 1 && letters * 4 >= bytes.length * 3;
}

// As a YAML string, so that it can be pasted into the test.
static void show_text(Buffer *out, Bytes bytes) {
    buffer_byte(out, '"');
    for (size_t i = 0; i < bytes.length; i++) {
        uint8_t byte = bytes.data[i];
        if (byte == '\n' || byte == '\r') {
            buffer_string(out, byte == '\n' ? "\\n" : "\\r");
        } else if (byte < ' ' || byte > '~') {
            buffer_format(out, "\\x%02X", byte);
        } else {
            buffer_format(out, byte == '"' || byte == '\\' ? "\\%c" : "%c", byte);
        }
    }
    buffer_byte(out, '"');
}

static void show_bytes(Test *test, const char *title, Bytes bytes, size_t from, bool as_text) {
    Buffer *out = &test->suite->report;
    size_t most = as_text ? TEXT_SHOWN : BYTES_SHOWN;
    Bytes shown = {bytes.data + from, bytes.length - from < most ? bytes.length - from : most};
    buffer_format(out, "  %-9s %s", title, from > 0 ? "... " : "");
    if (as_text) {
        show_text(out, shown);
    }
    for (size_t i = 0; !as_text && i < shown.length; i++) {
        buffer_format(out, "%s%02X", i > 0 ? " " : "", shown.data[i]);
    }
    buffer_string(out, !as_text && shown.length == 0 ? "nothing" : "");
    buffer_string(out, from + shown.length < bytes.length ? " ...\n" : "\n");
}

bool test_compare_bytes(Test *test, const YamlNode *node, const char *what, Bytes expected,
                        Bytes actual, size_t *difference) {
    size_t at = 0;
    while (at < expected.length && at < actual.length && expected.data[at] == actual.data[at]) {
        at++;
    }
    *difference = at;
    if (at == expected.length && at == actual.length) {
        return true;
    }
    const YamlReader *reader = &test->suite->reader;
    if (expected.length == actual.length) {
        (void)yaml_fail(reader, node, "%s differs at offset %zu", what, at);
    } else {
        (void)yaml_fail(reader, node, "%s differs at offset %zu, and its length is %zu, not %zu",
                        what, at, actual.length, expected.length);
    }
    suite_flush(test->suite);
    bool as_text = is_mostly_text(expected.length > 0 ? expected : actual);
    size_t before = as_text ? TEXT_BEFORE : BYTES_BEFORE;
    size_t from = at >= (as_text ? TEXT_SHOWN : BYTES_SHOWN) ? at - before : 0;
    show_bytes(test, "expected:", expected, from, as_text);
    show_bytes(test, "actual:", actual, from, as_text);
    return false;
}
