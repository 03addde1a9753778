#include "output/report.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/unicode.h"

bool report_is_full(const Buffer *text) {
    return text->length > LIMIT_PRINTED_BYTES;
}

bool report_finish(JobRun *run, const char *path, Buffer *text) {
    bool fits = !report_is_full(text);
    if (fits) {
        outputs_add(&run->outputs, path, buffer_bytes(text));
    }
    buffer_free(text);
    return fits || job_fail(run, NO_SPAN, "'%s' would pass the limit of %d MB for a report", path,
                            LIMIT_PRINTED_BYTES >> 20);
}

void report_pad(Buffer *text, size_t start, size_t width) {
    if (text->length < start + width) {
        buffer_fill(text, ' ', start + width - text->length);
    }
}

const char *report_hex_prefix(Syntax syntax) {
    return syntax == SYNTAX_BEEB ? "&" : "0x";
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

static bool ends_with_main_jump(const Assembly *assembly) {
    if (assembly->syntax != SYNTAX_OCTO || assembly->placements.count == 0 ||
        ARRAY_LAST(assembly->placements).address != CHIP8_PROGRAM_START) {
        return false;
    }
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        if (symbol->kind == SYMBOL_LABEL && strcmp(symbol->name, "main") == 0) {
            return symbol->value.number != CHIP8_PROGRAM_START;
        }
    }
    return true;
}

Assembly report_with_main_jump_first(const Assembly *assembly) {
    Assembly copy = *assembly;
    size_t count = assembly->placements.count;
    bool has_jump = ends_with_main_jump(assembly);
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
    Span span = placement->span;
    for (const Expansion *call = placement->expansion; call; call = call->caller) {
        span = call->call;
    }
    return source_written_span(&assembly->sources, span);
}

void report_json_place(Locator *locator, Span span, Buffer *out) {
    span = source_written_span(locator->sources, span);
    if (span.start != 0) {
        Location location = locator_find(locator, span.start);
        buffer_string(out, ", \"file\": ");
        unicode_append_json(out, text_of(location.path));
        buffer_format(out, ", \"line\": %u, \"column\": %u", location.line, location.column);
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
