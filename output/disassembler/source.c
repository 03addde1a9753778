// Writing the source: names first, then a line for each instruction and each run of data.
#include "output/disassembler/disassembly.h"
#include "output/report_common.h"

enum { INDENT = 4, COMMENT_COLUMN = 36, SHORTEST_GAP = 32 };

static void choose_names(Disassembly *disassembly) {
    static const char *const STEMS[] = {
        [REFERENCE_DATA] = "data", [REFERENCE_SPRITE] = "sprite", [REFERENCE_JUMP] = "at",
        [REFERENCE_CALL] = "sub",  [REFERENCE_ENTRY] = "entry",
    };
    const Notation *notation = disassembly->notation;
    notation->take_fixed_names(disassembly);
    for (size_t i = 0; i < disassembly->binary->names.count; i++) {
        NamedAddress named = disassembly->binary->names.items[i];
        if (!disassembly->places[named.address].name) {
            disassembly->places[named.address].name = notation->take_name(disassembly, named.name);
        }
    }
    for (uint32_t at = 0; at < MEMORY_SIZE; at++) {
        AddressFacts *place = &disassembly->places[at];
        if (place->name || place->reference == REFERENCE_NONE) {
            continue;
        }
        const char *wanted =
            holds_address(disassembly, at)
                ? arena_format(&disassembly->arena, "%s%c%0*X", STEMS[place->reference],
                               notation->word_separator, notation->address_digits, at)
            : notation->usual_name ? notation->usual_name(at)
                                   : NULL;
        place->name = wanted ? notation->take_name(disassembly, wanted) : NULL;
    }
}

const char *use_name(Disassembly *disassembly, uint32_t address) {
    AddressFacts *place = &disassembly->places[address];
    place->name_is_used = place->name != NULL;
    return place->name;
}

void write_bytes(const Disassembly *disassembly, uint32_t address, uint32_t count, Buffer *out) {
    const Notation *notation = disassembly->notation;
    for (uint32_t i = 0; i < count; i++) {
        buffer_string(out, i == 0 ? notation->bytes_opener : notation->byte_separator);
        buffer_string(out, notation->hex_prefix);
        buffer_hex(out, disassembly->memory[address + i], 2);
    }
}

uint32_t count_zeros(const Disassembly *disassembly, uint32_t address, uint32_t end) {
    uint32_t count = 0;
    while (address + count < end && disassembly->memory[address + count] == 0) {
        count++;
    }
    return count >= SHORTEST_GAP ? count : 0;
}

static size_t start_line(Buffer *out) {
    buffer_fill(out, ' ', INDENT);
    return out->length - INDENT;
}

static void start_comment(const Disassembly *disassembly, size_t line, size_t column, Buffer *out) {
    report_pad(out, line, column);
    buffer_format(out, " %s ", disassembly->notation->comment);
}

static void write_label(Disassembly *disassembly, uint32_t address, unsigned offset, Buffer *out) {
    const AddressFacts *place = &disassembly->places[address + offset];
    if (place->name) {
        buffer_fill(out, '\n', offset == 0 && place->reference != REFERENCE_JUMP);
        disassembly->notation->write_label(place->name, offset, out);
    }
}

// Gives false, having written nothing, if a label within it means that it must be data.
static bool write_instruction(Disassembly *disassembly, uint32_t address, Buffer *out) {
    const Notation *notation = disassembly->notation;
    unsigned size = disassembly->places[address].size;
    for (unsigned offset = notation->deepest_label + 1; offset < size; offset++) {
        if (disassembly->places[address + offset].name) {
            return false;
        }
    }
    for (unsigned offset = 1; offset < size; offset++) {
        write_label(disassembly, address, offset, out);
    }
    Buffer text = {0};
    size_t line = start_line(out);
    bool has_words = notation->write_instruction(disassembly, address, &text);
    if (has_words) {
        buffer_text(out, buffer_as_text(&text));
    } else {
        write_bytes(disassembly, address, size, out);
    }
    start_comment(disassembly, line, COMMENT_COLUMN, out);
    buffer_hex(out, address, notation->address_digits);
    if (!has_words) {
        buffer_format(out, ": %.*s", TEXT_ARGS(buffer_as_text(&text)));
    }
    buffer_byte(out, '\n');
    buffer_free(&text);
    return true;
}

static uint32_t write_picture_row(const Disassembly *disassembly, uint32_t address, uint32_t count,
                                  Buffer *out) {
    size_t line = start_line(out);
    write_bytes(disassembly, address, count, out);
    start_comment(disassembly, line, 0, out);
    for (uint32_t bit = 0; bit < count * 8; bit++) {
        buffer_byte(out, disassembly->memory[address + bit / 8] << bit % 8 & 0x80 ? '#' : '.');
    }
    return count;
}

// Writes the data up to the next label, instruction or picture, and gives where that is.
static uint32_t write_data(Disassembly *disassembly, uint32_t address, Buffer *out) {
    const AddressFacts *first = &disassembly->places[address];
    uint32_t picture_end = address + first->picture_bytes;
    uint32_t end = address + 1;
    for (const AddressFacts *next = first + 1;
         end < disassembly->end && !next->name && !next->size && !next->picture_row; next++) {
        end++;
    }
    picture_end = picture_end < end ? picture_end : end;
    while (address < end) {
        if (address < picture_end) {
            uint32_t left = picture_end - address;
            address += write_picture_row(
                disassembly, address, first->picture_row < left ? first->picture_row : left, out);
        } else {
            (void)start_line(out);
            address += disassembly->notation->write_data(disassembly, address, end, out);
        }
        buffer_byte(out, '\n');
    }
    return end;
}

static void write_body(Disassembly *disassembly, Buffer *out) {
    for (uint32_t at = disassembly->notation->write_head(disassembly, out);
         at < disassembly->end;) {
        unsigned size = disassembly->places[at].size;
        write_label(disassembly, at, 0, out);
        at = size > 0 && write_instruction(disassembly, at, out) ? at + size
                                                                 : write_data(disassembly, at, out);
    }
    if (disassembly->notation->write_tail) {
        disassembly->notation->write_tail(disassembly, out);
    }
}

// The first line holds a check of the others, by which a later run can tell that they were edited.
static void write_heading(Text rest, Buffer *out) {
    buffer_format(out,
                  " A disassembly by adder. Until it is edited, adder may replace it (%08X).\n",
                  (uint32_t)hash_bytes(0, rest.chars, rest.length));
}

bool is_unedited_disassembly(Text source) {
    Text first;
    if (!text_next_line(&source, &first) || first.length == 0) {
        return false;
    }
    Buffer heading = {0};
    write_heading(source, &heading);
    bool is_unedited =
        text_equal(text_trim(text_from(first, 1)), text_trim(buffer_as_text(&heading)));
    buffer_free(&heading);
    return is_unedited;
}

void write_source(Disassembly *disassembly, Buffer *out) {
    Buffer body = {0};
    Buffer text = {0};
    choose_names(disassembly);
    write_body(disassembly, &body);
    for (uint32_t at = 0; at < MEMORY_SIZE; at++) {
        if (disassembly->places[at].name_is_used && !holds_address(disassembly, at)) {
            buffer_fill(&text, '\n', text.length == 0);
            disassembly->notation->write_constant(disassembly->places[at].name, at, &text);
        }
    }
    buffer_text(&text, buffer_as_text(&body));
    buffer_string(out, disassembly->notation->comment);
    write_heading(buffer_as_text(&text), out);
    buffer_text(out, buffer_as_text(&text));
    buffer_free(&body);
    buffer_free(&text);
}
