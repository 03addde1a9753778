// Statements that emit data: numbers, strings, generator results and binary files.
#include "asm/engine/cascade.h"
#include "asm/engine/choices.h"
#include "asm/engine/image.h"
#include "asm/engine/portable.h"
#include "asm/engine/readings.h"
#include "asm/engine/report.h"
#include "asm/engine/run.h"
#include "asm/engine/slips.h"
#include "asm/engine/units.h"
#include "asm/engine/verbose.h"
#include "base/number.h"
#include "base/unicode.h"

static const char *const WIDTH_NAMES[] = {[1] = "a byte", [2] = "a word", [4] = "four bytes"};

void run_bytes(Engine *engine, const Statement *statement) {
    slips_check_chip8_address(engine);
    image_emit(engine, PLACED_DATA, statement->bytes, statement->count);
}

static inline void emit_number(Engine *engine, const Operand *operand, size_t width) {
    int32_t value = 0;
    // BeebAsm checks only the upper limit.
    if (operand_int32(engine, operand, &value) && width < 4 && value >= 1 << (8 * width)) {
        portable_check_misfit(engine, operand->root->span);
        if (!cascade_hides_value_error(engine)) {
            (void)report_error(engine, CODE_RANGE, operand->root->span,
                               "%d (%s) does not fit in %s", value, show_address(engine, value),
                               WIDTH_NAMES[width]);
        }
    }
    uint32_t bits = (uint32_t)value;
    uint8_t bytes[] = {(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                       (uint8_t)(bits >> 24)};
    verbose_item(engine, (Bytes){bytes, width});
    image_emit(engine, PLACED_DATA, bytes, width);
}

static void emit_string(Engine *engine, Operand operand) {
    Buffer *out = &engine->scratch;
    out->length = 0;
    for (Text rest = value_text(operand.value); rest.length > 0;) {
        size_t before = rest.length;
        uint32_t code = (uint8_t)rest.chars[0];
        if (operand.value.is_unicode) {
            code = unicode_next(&rest);
        } else {
            rest = text_from(rest, 1);
        }
        if (before - rest.length > 1 && code != UNICODE_POUND) {
            (void)report_error(engine, CODE_CHARACTER, operand.root->span,
                               "the BBC Micro has no character for %s",
                               unicode_describe(&engine->pass.arena, code));
            break;
        }
        code = before - rest.length > 1 ? BBC_POUND : code;
        uint32_t index = code - FIRST_MAPPED_CHARACTER;
        buffer_byte(out, index < MAPPED_CHARACTERS ? engine->pass.character_map[index] : code);
    }
    engine->steps += out->length / 4;
    verbose_string(engine, buffer_bytes(out));
    image_emit(engine, PLACED_DATA, buffer_bytes(out).data, out->length);
}

static void report_misfit(Engine *engine, const Operand *operand, size_t index, size_t width) {
    const Data *data = operand->value.data;
    (void)report_error(engine, CODE_RANGE, operand->root->span, "%s does not fit in %s: %s",
                       show_value(engine, value_of_number(data->items[index])), WIDTH_NAMES[width],
                       data_describe_item(&engine->pass.arena, data, index));
}

// Returns the index of the first item that does not fit, or else their count.
static ALWAYS_INLINE size_t encode_items(const double *items, size_t count, size_t width,
                                         bool big_endian, uint8_t *bytes) {
    int64_t range = (int64_t)1 << (8 * width);
    size_t misfit = count;
    for (size_t i = 0; i < count; i++) {
        int64_t value = 0;
        if (!number_in_range(items[i], -range / 2, range - 1, &value) && misfit == count) {
            misfit = i;
        }
        for (size_t k = 0; k < width; k++) {
            bytes[i * width + k] =
                (uint8_t)((uint64_t)value >> (8 * (big_endian ? width - 1 - k : k)));
        }
    }
    return misfit;
}

void encode_list(Engine *engine, Operand operand, size_t width, bool big_endian, Buffer *out) {
    const Data *data = operand.value.data;
    out->length = 0;
    uint8_t *bytes = buffer_extend(out, data->count * width);
    // Nearly all lists are of bytes, and with a constant width the inner loop disappears.
    size_t misfit = width == 1 ? encode_items(data->items, data->count, 1, false, bytes)
                               : encode_items(data->items, data->count, width, big_endian, bytes);
    if (misfit < data->count) {
        report_misfit(engine, &operand, misfit, width);
    }
    engine->steps += out->length / 8;
}

void emit_list(Engine *engine, Operand operand, size_t width, bool big_endian) {
    const Data *data = operand.value.data;
    encode_list(engine, operand, width, big_endian, &engine->scratch);
    const uint8_t *bytes = buffer_bytes(&engine->scratch).data;
    size_t done = 0;
    uint32_t start = engine->image.address;
    for (size_t i = 0; i <= data->label_count && take_steps(engine, 4); i++) {
        size_t end = (i < data->label_count ? data->labels[i].index : data->count) * width;
        if (end > done) {
            verbose_string(engine, (Bytes){bytes + done, end - done});
            image_emit(engine, PLACED_DATA, bytes + done, end - done);
            done = end;
        }
        if (i < data->label_count) {
            Name *name = names_intern(&engine->program.names, text_of(data->labels[i].name));
            define_label(engine, engine->symbols.current, name, engine->image.address);
        }
    }
    readings_note_stored(engine);
    choose_size(engine, operand, start, width);
}

// Emits in one piece the literal bytes that an EQUB starts with, and returns their count. Anything
// that follows each item by itself gets none.
static size_t emit_literal_bytes(Engine *engine, const Statement *statement) {
    uint8_t bytes[64];
    size_t count = 0;
    if (statement->variant != 1 || statement->count < 2 || engine->pass.rules.records_placements ||
        engine->options->strict || engine->reserved_by || engine->image.section ||
        verbose_is_on(engine)) {
        return 0;
    }
    for (const Term *term = statement->terms; count < statement->count && count < sizeof bytes;
         term++) {
        int64_t byte = 0;
        if (term->op != OP_NUMBER || !(term->flags & TERM_LAST) ||
            !number_in_range(term->number, INT8_MIN, UINT8_MAX, &byte)) {
            break;
        }
        bytes[count++] = (uint8_t)byte;
    }
    image_emit(engine, PLACED_DATA, bytes, count);
    engine->steps += count;
    return count;
}

void run_data(Engine *engine, const Statement *statement) {
    size_t literals = emit_literal_bytes(engine, statement);
    const Term *cursor = statement->terms + literals;
    size_t width = statement->variant;
    for (size_t i = literals; i < statement->count && take_steps(engine, 1); i++) {
        uint32_t start = engine->image.address;
        Operand operand = evaluate(engine, &cursor);
        if (operand.value.kind == VALUE_DATA) {
            emit_list(engine, operand, width, false);
        } else if (operand.value.kind == VALUE_STRING && width == 1) {
            emit_string(engine, operand);
        } else {
            emit_number(engine, &operand, width);
        }
        if (operand.value.kind == VALUE_UNKNOWN) {
            // It may have been meant for a string or a list.
            cascade_mark_address(engine, ADDRESS_INEXACT);
            choose_size(engine, operand, start, width);
        }
        // --strict compares the passes item by item, and an unknown one may become a string.
        if (operand.value.kind == VALUE_STRING || engine->options->strict) {
            note_decision(engine, operand.guessed, engine->image.address - start);
        }
    }
}

void run_incbin(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    Operand operand = evaluate_demanded(engine, &cursor);
    const char *path = operand_string(engine, &operand);
    LoadedFile file;
    if (path && load_file(engine, path, operand.root->span, &file)) {
        verbose_incbin(engine, file.contents, path);
        image_emit(engine, PLACED_DATA, file.contents.data, file.contents.length);
    } else {
        cascade_mark_address(engine, ADDRESS_INEXACT);
    }
}

// MAPCHAR character, code; or MAPCHAR first, last, code of the first.
void run_mapchar(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    int64_t highest = FIRST_MAPPED_CHARACTER + MAPPED_CHARACTERS - 1;
    int64_t first = FIRST_MAPPED_CHARACTER;
    int64_t code = 0;
    bool valid = demand_integer(engine, &cursor, first, highest, "a character's code", &first);
    int64_t last = first;
    if (statement->count == 3) {
        valid &=
            demand_integer(engine, &cursor, first, highest, "the last character's code", &last);
    }
    valid &= demand_integer(engine, &cursor, 0, UINT8_MAX, "the new code", &code);
    for (int64_t character = first; valid && character <= last; character++) {
        engine->pass.character_map[character - FIRST_MAPPED_CHARACTER] =
            (uint8_t)(code + character - first);
    }
}
