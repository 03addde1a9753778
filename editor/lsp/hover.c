// What is under the pointer, as Markdown: a name, a call, or a statement and its bytes.
#include "base/base64.h"
#include "base/number.h"
#include "base/plural.h"
#include "editor/lsp/cursor.h"
#include "editor/lsp/describe.h"
#include "editor/lsp/placed.h"
#include "editor/lsp/reference.h"
#include "output/value_preview.h"

enum { MOST_ROWS = 24, BYTES_PER_ROW = 8, SHOWN_NUMBERS = 32, MOST_MEANINGS = 3 };

// VS Code cuts a hover off at 100,000 characters.
enum { PICTURE_SIDE = 256, LARGEST_PICTURE_BYTES = 64 * 1024 };

typedef struct Hover {
    Request *request;
    const Assembly *assembly;
    Arena *arena;
    Buffer text;
} Hover;

static void paragraph(Hover *hover, const char *format, ...) PRINTF_LIKE(2);
static void paragraph(Hover *hover, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&hover->text, format, arguments);
    va_end(arguments);
    buffer_string(&hover->text, "\n\n");
}

static void code(Hover *hover, const char *text) {
    paragraph(hover, "```%s\n%s\n```", hover->assembly->syntax == SYNTAX_OCTO ? "octo" : "beebasm",
              text);
}

static void prose(Hover *hover, const char *markdown) {
    if (markdown[0] != '\0') {
        paragraph(hover, "%s", markdown);
    }
}

// ---- Values

static bool show_picture(Hover *hover, const Data *data) {
    Buffer png = {0};
    Problem ignored;
    bool drawn = preview_draw_within(data, PICTURE_SIDE, &png, &ignored) &&
                 png.length <= LARGEST_PICTURE_BYTES;
    if (drawn) {
        buffer_string(&hover->text, "![preview](data:image/png;base64,");
        base64_append(&hover->text, buffer_bytes(&png));
        paragraph(hover, ")");
    }
    buffer_free(&png);
    return drawn;
}

static void show_data(Hover *hover, Value value) {
    if (value.kind != VALUE_DATA || value.data->count == 0 || show_picture(hover, value.data)) {
        return;
    }
    Buffer numbers = {0};
    for (size_t i = 0; i < value.data->count && i < SHOWN_NUMBERS; i++) {
        buffer_format(&numbers, "%s%.6g",
                      i == 0                         ? ""
                      : i % (2 * BYTES_PER_ROW) == 0 ? ",\n"
                                                     : ", ",
                      value.data->items[i]);
    }
    buffer_string(&numbers, value.data->count > SHOWN_NUMBERS ? ", ..." : "");
    code(hover, buffer_terminated(&numbers));
    buffer_free(&numbers);
}

static const char *times_note(Observed observed) {
    return observed.varies ? ", the first of several values" : "";
}

// ---- Bytes

typedef ARRAY(const Placement *) Placed;

// What the first run of the statement at the position made. With `as_call`, it is a macro's call.
static size_t find_placed(const Hover *hover, bool as_call, Placed *placed) {
    uint32_t position = hover->request->position;
    const void *first_call = NULL;
    size_t runs = 0;
    bool is_running = false;
    for (size_t i = 0; i < hover->assembly->placements.count; i++) {
        const Placement *placement = &hover->assembly->placements.items[i];
        const Expansion *call = placement->expansion;
        while (as_call && call && !span_holds(call->call, position)) {
            call = call->caller;
        }
        bool matches = placement->bytes.length > 0 &&
                       (as_call ? call != NULL : span_holds(placement->span, position));
        first_call = matches && runs == 0 ? call : first_call;
        runs += matches && (!is_running || call != first_call);
        is_running = matches;
        if (matches && runs == 1) {
            ARRAY_PUSH(*placed, placement);
        }
    }
    return runs;
}

static void append_row(Hover *hover, const Placement *placement, Buffer *rows) {
    enum { TEXT_COLUMN = 20, CYCLES_COLUMN = 36 };
    size_t start = rows->length;
    buffer_format(rows, "%s%04X  ", hover->assembly->hex_prefix, placement->address);
    for (size_t i = 0;
         placement->kind != PLACED_SPACE && i < placement->bytes.length && i < BYTES_PER_ROW; i++) {
        buffer_format(rows, "%02X ", placement->bytes.data[i]);
    }
    if (placement->kind == PLACED_INSTRUCTION) {
        buffer_fill(rows, ' ',
                    rows->length - start < TEXT_COLUMN ? TEXT_COLUMN - (rows->length - start) : 0);
        placed_append_instruction(hover->request, placement, rows);
    } else if (placement->bytes.length > BYTES_PER_ROW || placement->kind == PLACED_SPACE) {
        buffer_format(rows, "(%zu byte%s)", placement->bytes.length,
                      plural_s(placement->bytes.length));
    }
    Buffer cycles = {0};
    if (placed_append_cycles(hover->request, placement, &cycles)) {
        buffer_fill(rows, ' ',
                    rows->length - start < CYCLES_COLUMN ? CYCLES_COLUMN - (rows->length - start)
                                                         : 1);
        buffer_format(rows, "%s cycles", buffer_terminated(&cycles));
    }
    buffer_byte(rows, '\n');
    buffer_free(&cycles);
}

static bool changes_vf(const Placement *placement) {
    Chip8Operation operation =
        placement->bytes.length < 2
            ? C8_INVALID
            : chip8_decode((uint16_t)(placement->bytes.data[0] << 8 | placement->bytes.data[1]));
    return operation == C8_SPRITE || (operation >= C8_ADD && operation <= C8_SHIFT_LEFT);
}

static void show_instruction(Hover *hover, const Placement *placement) {
    if (hover->assembly->instruction_set != INSTRUCTIONS_MOS6502) {
        prose(hover, changes_vf(placement) ? "Changes vF." : "");
        return;
    }
    Mos6502Instruction instruction = placed_mos6502(hover->request, placement);
    if (instruction.cycles > 0 && instruction.page_penalty) {
        bool branches = instruction.mode == MODE_RELATIVE || instruction.mode == MODE_BIT_RELATIVE;
        prose(hover, branches ? "The cycles are for when it is not taken, and when it is."
                              : "A + is one more cycle when the index crosses a page.");
    }
}

static void show_bytes(Hover *hover, bool as_call) {
    Placed placed = {0};
    size_t runs = find_placed(hover, as_call, &placed);
    Buffer rows = {0};
    size_t size = 0;
    for (size_t i = 0; i < placed.count; i++) {
        size += placed.items[i]->bytes.length;
        if (i < MOST_ROWS) {
            append_row(hover, placed.items[i], &rows);
        }
    }
    if (placed.count > 0) {
        paragraph(hover, "```text\n%s%s```", buffer_terminated(&rows),
                  placed.count > MOST_ROWS ? "...\n" : "");
        paragraph(hover, "%zu byte%s%s", size, plural_s(size),
                  runs > 1 ? ", the first time that it is assembled" : "");
    }
    if (placed.count > 0 && !as_call && placed.items[0]->kind == PLACED_INSTRUCTION) {
        show_instruction(hover, placed.items[0]);
    }
    buffer_free(&rows);
    ARRAY_FREE(placed);
}

// ---- Names

static const char *describe_place(Hover *hover, const IndexEntry *entry) {
    const Assembly *assembly = hover->assembly;
    const Symbol *label = entry->kind == NAME_LABEL ? placed_symbol(assembly, entry) : NULL;
    if (label) {
        size_t size = placed_size(assembly, entry, label);
        bool in_section = label->section > 0 && label->section <= assembly->sections.count;
        return arena_format(
            hover->arena, "%s%s",
            in_section ? arena_format(hover->arena, " in the section `%s`",
                                      assembly->sections.items[label->section - 1].name)
                       : "",
            size > 0 ? arena_format(hover->arena, ", %zu byte%s", size, plural_s(size)) : "");
    }
    for (size_t i = 0; i < assembly->reservations.count; i++) {
        const Reservation *place = &assembly->reservations.items[i];
        if (entry->kind == NAME_CONSTANT && place->name && text_is(entry->name, place->name) &&
            entry->observed.first.kind == VALUE_NUMBER &&
            entry->observed.first.number == place->address) {
            return arena_format(hover->arena, ", %u byte%s from the pool `%s`", place->size,
                                plural_s(place->size), assembly->pools.items[place->pool].name);
        }
    }
    for (size_t i = 0; entry->kind == NAME_SECTION && i < assembly->sections.count; i++) {
        const Section *section = &assembly->sections.items[i];
        if (text_is(entry->name, section->name)) {
            return arena_format(hover->arena, " at %s, %u byte%s",
                                describe_address(hover->arena, assembly, section->origin),
                                section->size, plural_s(section->size));
        }
    }
    return "";
}

static void show_pool(Hover *hover, const IndexEntry *entry) {
    const Assembly *assembly = hover->assembly;
    Buffer rows = {0};
    size_t count = 0;
    for (size_t i = 0; i < assembly->reservations.count && count < MOST_ROWS; i++) {
        const Reservation *place = &assembly->reservations.items[i];
        if (text_is(entry->name, assembly->pools.items[place->pool].name)) {
            buffer_format(&rows, "%s %5u  %s\n%s",
                          describe_address(hover->arena, assembly, place->address), place->size,
                          place->name ? place->name : "", ++count == MOST_ROWS ? "...\n" : "");
        }
    }
    if (count > 0) {
        paragraph(hover, "```text\n%s```", buffer_terminated(&rows));
    }
    buffer_free(&rows);
}

static void show_entry(Hover *hover, const IndexEntry *entry) {
    const char *name = arena_string(hover->arena, entry->name);
    const char *brief = describe_briefly(hover->arena, hover->assembly, entry);
    Value value = entry->observed.first;
    bool has_value =
        entry->kind != NAME_MACRO && entry->kind != NAME_FUNCTION && value.kind != VALUE_UNKNOWN;
    if (has_value) {
        code(hover, arena_format(hover->arena, "%s = %s", name,
                                 entry->kind == NAME_ALIAS && brief[0]
                                     ? brief
                                     : describe_value(hover->arena, hover->assembly, value)));
    } else {
        code(hover, arena_format(hover->arena, entry->kind == NAME_FUNCTION ? "@%s(%s)" : "%s %s",
                                 name, brief));
    }
    bool should_have_run = entry->kind == NAME_LABEL || entry->kind == NAME_CONSTANT;
    paragraph(hover, "%s%s%s%s", describe_kind(entry->kind)->noun, describe_place(hover, entry),
              has_value ? times_note(entry->observed) : "",
              should_have_run && entry->observed.times == 0 ? ", not assembled" : "");
    if (has_value) {
        show_data(hover, value);
    } else if (entry->kind == NAME_POOL) {
        show_pool(hover, entry);
    }
    prose(hover, describe_comment(hover->arena, hover->request->program, entry));
}

static void show_result(Hover *hover) {
    const Fact *result = index_result_at(hover->request->index, hover->request->position);
    if (result && result->observed.first.kind != VALUE_UNKNOWN) {
        Value value = result->observed.first;
        paragraph(hover, "Gives `%s`%s", describe_value(hover->arena, hover->assembly, value),
                  times_note(result->observed));
        show_data(hover, value);
    }
}

static void show_name(Hover *hover, const Occurrence *first) {
    const Index *index = hover->request->index;
    const Occurrence *end = index->occurrences.items + index->occurrences.count;
    for (const Occurrence *each = first;
         each < end && each < first + MOST_MEANINGS && each->span.start == first->span.start;
         each++) {
        show_entry(hover, each->entry);
    }
    if (!first->defines && first->entry->kind == NAME_MACRO) {
        show_bytes(hover, true);
    } else if (!first->defines && first->entry->kind == NAME_FUNCTION) {
        show_result(hover);
    }
}

// ---- Other words

static void show_word(Hover *hover, const Cursor *cursor) {
    Syntax syntax = hover->assembly->syntax;
    Lexeme word = cursor->word;
    const WordHelp *help = word.kind == LEXEME_NAME ? reference_find(syntax, word.text) : NULL;
    const Fact *result = index_result_at(hover->request->index, hover->request->position);
    CallHelp call;
    if (word.text.length > 0 && word.text.chars[0] == '@' &&
        reference_find_call(syntax, text_from(word.text, 1), !result, &call)) {
        code(hover, arena_format(hover->arena, call.signature ? "@%s(%s)" : "@%s", call.name,
                                 call.signature));
        show_result(hover);
        prose(hover, call.summary);
    } else if (result) {
        show_result(hover);
    } else {
        if (help) {
            paragraph(hover, "`%s`: %s.", reference_usage(hover->arena, syntax, help),
                      help->summary);
        }
        if (help && help->flags) {
            paragraph(hover, "Flags changed: %s", help->flags[0] ? help->flags : "none");
        }
        show_bytes(hover, false);
    }
}

json_t *answer_hover(Request *request) {
    Hover hover = {request, request->assembly, &request->arena, {0}};
    const Occurrence *name = index_occurrence_at(request->index, request->position);
    Cursor cursor;
    cursor_read(request, &cursor);
    Span span = name ? name->span : request_span(request, cursor.word.text);
    if (name && name->entry->kind != NAME_UNDEFINED) {
        show_name(&hover, name);
    } else if (!name && cursor.word.kind != LEXEME_COMMENT) {
        show_word(&hover, &cursor);
    }
    json_t *reply = NULL;
    if (hover.text.length > 0) {
        reply =
            json_pack("{so}", "contents", json_of_markdown(text_trim(buffer_as_text(&hover.text))));
    }
    if (reply && span.length > 0) {
        json_put(reply, "range", request_range(request, span));
    }
    buffer_free(&hover.text);
    return reply;
}
