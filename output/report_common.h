// What the reports about an assembly have in common.
#ifndef ADDER_OUTPUT_REPORT_COMMON_H
#define ADDER_OUTPUT_REPORT_COMMON_H

#include "asm/index/locator.h"
#include "base/json.h"
#include "output/formats.h"

// Deep macros and long lines can make a report far larger than its source, so writers stop here.
bool report_is_full(const Buffer *text);

// Makes `text` the output at `path`, or fails if it is full. Frees `text` either way.
bool report_finish(Rendering *rendering, const char *path, Buffer *text);

// Adds spaces until the text from `start` on is `width` bytes long.
void report_pad(Buffer *text, size_t start, size_t width);

// "code", "data", "space" or "copy".
const char *report_kind_name(PlacementKind kind);

// False unless the symbol's value is a whole number from 0 to 65535.
bool report_symbol_address(const Symbol *symbol, uint32_t *address);

// The assembly with its own array of placements, which the caller frees. Octo's jump to main is
// made last; here it comes first, as in memory, and has no span since no statement made it.
Assembly report_with_main_jump_first(const Assembly *assembly);

// The statement outside all macros that led to the placement, in a real file. May be NO_SPAN.
Span report_outermost_span(const Assembly *assembly, const Placement *placement);

// Adds "file", "line" and "column" to the object, unless the span is NO_SPAN.
void report_json_place(Locator *locator, Span span, json_t *object);

// NULL for the main image.
const char *report_section_name(const Assembly *assembly, uint32_t section);

// Adds "section" to the object, unless that is the main image.
void report_json_section(const Assembly *assembly, uint32_t section, json_t *object);

// Adds the list of "sections", if there are any.
void report_json_sections(const Assembly *assembly, JsonReport *report);

// The name that the last breakpoint at each address gives it, or NULL. Release with free().
const char **report_breakpoints_by_address(const Assembly *assembly);

#endif
