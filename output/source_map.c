// Each run of bytes with the source line that made it, as JSON, for debuggers and profilers.
#include "output/report_common.h"

static json_t *describe_macro_calls(Locator *locator, const Expansion *innermost) {
    json_t *calls = json_array();
    for (const Expansion *call = innermost; call; call = call->caller) {
        json_t *entry = json_pack("{so}", "name", json_of_string(call->macro));
        report_json_place(locator, call->call, entry);
        (void)json_array_append_new(calls, entry);
    }
    return calls;
}

static json_t *describe_range(const Assembly *assembly, Locator *locator,
                              const Placement *placement) {
    json_t *range = json_object();
    json_put(range, "address", json_integer(placement->address));
    json_put(range, "length", json_integer((json_int_t)placement->bytes.length));
    json_put(range, "kind", json_string(report_kind_name(placement->kind)));
    report_json_section(assembly, placement->section, range);
    report_json_place(locator, placement->span, range);
    if (placement->expansion) {
        json_put(range, "macros", describe_macro_calls(locator, placement->expansion));
    }
    return range;
}

bool format_source_map(Rendering *rendering, const char *path) {
    const Assembly *assembly = rendering->assembly;
    Locator locator = {.sources = &assembly->sources};
    Buffer text = {0};
    JsonReport report = json_report_begin(&text, json_pack("{si}", "version", 1));
    json_report_list(&report, "ranges");
    for (size_t i = 0; i < assembly->placements.count && !report_is_full(&text); i++) {
        if (assembly->placements.items[i].bytes.length > 0) {
            json_report_entry(&report,
                              describe_range(assembly, &locator, &assembly->placements.items[i]));
        }
    }
    report_json_sections(assembly, &report);
    json_report_end(&report);
    return report_finish(rendering, path, &text);
}
