#include "output/report_common.h"

#include "asm/index/addresses.h"
#include "base/limits.h"
#include "base/number.h"

bool report_is_full(const Buffer *text) {
    return text->length > LIMIT_PRINTED_BYTES;
}

bool report_finish(Rendering *rendering, const char *path, Buffer *text) {
    bool fits = !report_is_full(text);
    if (fits) {
        outputs_add(rendering->outputs, path, buffer_bytes(text));
    }
    buffer_free(text);
    return fits ||
           rendering_fail(rendering, NO_SPAN, "'%s' would pass the limit of %d MB for a report",
                          path, LIMIT_PRINTED_BYTES >> 20);
}

void report_pad(Buffer *text, size_t start, size_t width) {
    if (text->length < start + width) {
        buffer_fill(text, ' ', start + width - text->length);
    }
}

const char *report_kind_name(PlacementKind kind) {
    static const char *const NAMES[] = {"code", "data", "space", "copy"};
    return NAMES[kind];
}

bool report_symbol_address(const Symbol *symbol, uint32_t *address) {
    int64_t whole = 0;
    bool fits = symbol->value.kind == VALUE_NUMBER &&
                number_in_range(symbol->value.number, 0, MEMORY_SIZE - 1, &whole) &&
                (double)whole == symbol->value.number;
    *address = (uint32_t)whole;
    return fits;
}

Assembly report_with_main_jump_first(const Assembly *assembly) {
    Assembly copy = *assembly;
    size_t count = assembly->placements.count;
    bool has_jump = assembly->has_entry_jump && count > 0;
    copy.placements.items = memory_zeroed(count + 1, sizeof(Placement));
    for (size_t i = 0; i < count; i++) {
        copy.placements.items[(i + has_jump) % count] = assembly->placements.items[i];
    }
    if (has_jump) {
        copy.placements.items[0].span = NO_SPAN;
    }
    return copy;
}

Span report_outermost_span(const Assembly *assembly, const Placement *placement) {
    return source_written_span(&assembly->sources, outermost_span(placement));
}

void report_json_place(Locator *locator, Span span, json_t *object) {
    span = source_written_span(locator->sources, span);
    if (span.start != 0) {
        Location location = locator_find(locator, span.start);
        json_put(object, "file", json_of_string(location.path));
        json_put(object, "line", json_integer(location.line));
        json_put(object, "column", json_integer(location.column));
    }
}

const char *report_section_name(const Assembly *assembly, uint32_t section) {
    return section > 0 ? assembly->sections.items[section - 1].name : NULL;
}

void report_json_section(const Assembly *assembly, uint32_t section, json_t *object) {
    if (section > 0) {
        json_put(object, "section", json_of_string(report_section_name(assembly, section)));
    }
}

void report_json_sections(const Assembly *assembly, JsonReport *report) {
    if (assembly->sections.count > 0) {
        json_report_list(report, "sections");
    }
    for (size_t i = 0; i < assembly->sections.count; i++) {
        const Section *section = &assembly->sections.items[i];
        json_t *entry = json_pack("{so}", "name", json_of_string(section->name));
        json_put(entry, "origin", json_integer(section->origin));
        json_put(entry, "size", json_integer(section->size));
        if (section->has_limit) {
            json_put(entry, "limit", json_integer(section->limit));
        }
        json_report_entry(report, entry);
    }
}

const char **report_breakpoints_by_address(const Assembly *assembly) {
    const char **names = memory_zeroed(MEMORY_SIZE, sizeof *names);
    for (size_t i = 0; i < assembly->breakpoints.count; i++) {
        Breakpoint breakpoint = assembly->breakpoints.items[i];
        if (breakpoint.address < MEMORY_SIZE) {
            names[breakpoint.address] = breakpoint.name;
        }
    }
    return names;
}
