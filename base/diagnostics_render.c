#include "base/diagnostics_render.h"

#include "base/json.h"
#include "base/limits.h"
#include "base/unicode.h"

// A longer source line is shown as a window around the place.
enum { EXCERPT_BYTES = 160, EXCERPT_LEAD = 60 };

static const char *const SEVERITY_NAMES[] = {"error", "warning", "note"};
static const char *const SEVERITY_COLOURS[] = {"\033[1;31m", "\033[1;35m", "\033[1;36m"};
static const char BOLD[] = "\033[1m";
static const char GREEN[] = "\033[1;32m";
static const char PLAIN[] = "\033[0m";

typedef struct Renderer {
    const SourceMap *sources;
    DiagnosticStyle style;
    Buffer *out;
} Renderer;

static void paint(const Renderer *renderer, const char *code) {
    if (renderer->style.colour) {
        buffer_string(renderer->out, code);
    }
}

static size_t character_start(Text text, size_t offset) {
    while (offset > 0 && offset < text.length && !unicode_starts_character(text.chars[offset])) {
        offset--;
    }
    return offset;
}

// The part of the span that is on its first line.
static Text marked_text(Location location, Span span) {
    Text rest = text_from(location.line_text, location.offset);
    return (Text){rest.chars, span.length < rest.length ? span.length : rest.length};
}

static void render_excerpt(const Renderer *renderer, Location location, Span span) {
    Buffer *out = renderer->out;
    Text line = location.line_text;
    size_t start = 0;
    if (line.length > EXCERPT_BYTES && location.offset > EXCERPT_LEAD) {
        start = character_start(line, location.offset - EXCERPT_LEAD);
    }
    bool cut = line.length - start > EXCERPT_BYTES;
    size_t end = cut ? character_start(line, start + EXCERPT_BYTES) : line.length;
    const char *lead = start > 0 ? "..." : "";

    size_t margin = out->length;
    buffer_format(out, "%5u", location.line);
    margin = out->length - margin;
    buffer_format(out, " | %s", lead);
    unicode_append_printable(out, (Text){line.chars + start, end - start});
    buffer_string(out, cut ? "...\n" : "\n");

    location.line_text.length = end;
    size_t width = unicode_length(marked_text(location, span));
    buffer_fill(out, ' ', margin);
    buffer_string(out, " | ");
    buffer_fill(out, ' ',
                strlen(lead) + unicode_length((Text){line.chars + start, location.offset - start}));
    paint(renderer, GREEN);
    buffer_byte(out, '^');
    buffer_fill(out, '~', width > 0 ? width - 1 : 0);
    paint(renderer, PLAIN);
    buffer_byte(out, '\n');
}

static void render_place(const Renderer *renderer, Location location) {
    unicode_append_printable(renderer->out, text_of(location.path));
    if (renderer->style.format == DIAGNOSTICS_VISUAL_C) {
        buffer_format(renderer->out, "(%u): ", location.line);
    } else if (renderer->style.format == DIAGNOSTICS_LINE_ONLY) {
        buffer_format(renderer->out, ":%u: ", location.line);
    } else {
        buffer_format(renderer->out, ":%u:%u: ", location.line, location.column);
    }
}

static void render_text(const Renderer *renderer, const Diagnostic *diagnostic) {
    Span span = source_written_span(renderer->sources, diagnostic->span);
    Location location = {0};
    paint(renderer, BOLD);
    if (span.start != 0) {
        location = source_locate(renderer->sources, span.start);
        render_place(renderer, location);
    } else {
        buffer_string(renderer->out,
                      diagnostic->severity == SEVERITY_NOTE ? "      = " : "adder: ");
    }
    paint(renderer, SEVERITY_COLOURS[diagnostic->severity]);
    buffer_format(renderer->out, "%s: ", SEVERITY_NAMES[diagnostic->severity]);
    paint(renderer, PLAIN);
    unicode_append_printable(renderer->out, text_of(diagnostic->message));
    buffer_byte(renderer->out, '\n');
    if (location.path) {
        render_excerpt(renderer, location, span);
    }
}

static void add_json_place(const Renderer *renderer, json_t *object, Span span) {
    if (span.start != 0) {
        Location location = source_locate(renderer->sources, span.start);
        (void)json_object_update_new(
            object, json_pack("{so si si si}", "file", json_of_string(location.path), "line",
                              (int)location.line, "column", (int)location.column, "length",
                              (int)unicode_length(marked_text(location, span))));
    }
}

static json_t *json_of_remark(const Renderer *renderer, const Diagnostic *diagnostic) {
    json_t *object = json_pack("{ss so}", "severity", SEVERITY_NAMES[diagnostic->severity],
                               "message", json_of_string(diagnostic->message));
    add_json_place(renderer, object, source_written_span(renderer->sources, diagnostic->span));
    return object;
}

static void render_json(const Renderer *renderer, const Diagnostic *diagnostic) {
    json_t *object = json_of_remark(renderer, diagnostic);
    json_t *notes = json_array();
    for (const Diagnostic *note = diagnostic->next_note; note; note = note->next_note) {
        (void)json_array_append_new(notes, json_of_remark(renderer, note));
    }
    (void)json_object_set_new(object, "notes", notes);
    (void)json_object_set_new(object, "code", json_string(diagnostic_code_name(diagnostic->code)));
    if (diagnostic_can_be_fixed(diagnostic, renderer->sources)) {
        json_t *fix = json_pack("{so}", "replacement", json_of_string(diagnostic->fix.replacement));
        add_json_place(renderer, fix, diagnostic->fix.span);
        (void)json_object_set_new(object, "fix", fix);
    }
    // Escaped, so that no character in a path or a message can act on a terminal.
    json_append(renderer->out, object, JSON_COMPACT | JSON_ENSURE_ASCII);
    buffer_byte(renderer->out, '\n');
}

static void render(const Renderer *renderer, const Diagnostic *diagnostic) {
    if (renderer->style.format == DIAGNOSTICS_JSON) {
        render_json(renderer, diagnostic);
        return;
    }
    for (; diagnostic; diagnostic = diagnostic->next_note) {
        render_text(renderer, diagnostic);
    }
}

void diagnostics_render(const Diagnostics *diagnostics, const SourceMap *sources,
                        DiagnosticStyle style, Buffer *out) {
    Renderer renderer = {sources, style, out};
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        render(&renderer, diagnostics->list.items[i]);
    }
    if (diagnostics->truncated) {
        Buffer message = {0};
        buffer_format(&message, "only the first %d errors and warnings are shown",
                      LIMIT_DIAGNOSTICS);
        render(&renderer, &(Diagnostic){.severity = SEVERITY_WARNING,
                                        .code = CODE_LIMIT,
                                        .message = buffer_terminated(&message)});
        buffer_free(&message);
    }
}
