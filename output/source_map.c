// Each run of bytes with the source line that made it, as JSON, for debuggers and profilers.
#include "base/unicode.h"
#include "output/formats.h"
#include "output/report.h"

static void write_macro_calls(Locator *locator, const Expansion *innermost, Buffer *out) {
    buffer_string(out, ", \"macros\": [");
    for (const Expansion *call = innermost; call; call = call->caller) {
        buffer_string(out, call == innermost ? "{\"name\": " : ", {\"name\": ");
        unicode_append_json(out, text_of(call->macro));
        report_json_place(locator, call->call, out);
        buffer_byte(out, '}');
    }
    buffer_byte(out, ']');
}

bool format_source_map(JobRun *run, const char *path) {
    const Assembly *assembly = run->assembly;
    Locator locator = {.sources = &assembly->sources};
    Buffer text = {0};
    buffer_string(&text, "{\"version\": 1, \"ranges\": [");
    const char *separator = "";
    for (size_t i = 0; i < assembly->placements.count && !report_is_full(&text); i++) {
        const Placement *placement = &assembly->placements.items[i];
        if (placement->bytes.length == 0) {
            continue;
        }
        buffer_format(&text, "%s\n  {\"address\": %u, \"length\": %zu, \"kind\": \"%s\"", separator,
                      placement->address, placement->bytes.length,
                      report_kind_name(placement->kind));
        separator = ",";
        report_json_place(&locator, placement->span, &text);
        if (placement->expansion) {
            write_macro_calls(&locator, placement->expansion, &text);
        }
        buffer_byte(&text, '}');
    }
    buffer_string(&text, "\n]}\n");
    return report_finish(run, path, &text);
}
