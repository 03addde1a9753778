#include "project/job/overwrite.h"

#include "base/path.h"
#include "base/unicode.h"
#include "disk/cartridge.h"
#include "output/disassembler/disassemble.h"

// Lists of extensions, with spaces between.
static const char BEEBASM_SOURCES[] = ".6502 .asm .inc .s .a65 .beebasm";
static const char OTHER_SOURCES[] = ".8o .o8 .bas .yaml .yml .65s .c .h .py .js .sh .bat";
static const char TEXT_ASSETS[] = ".json .csv .tsv .tmx .tmj .tsx .tsj .tx .tj .mblvl .mbtiles "
                                  ".mbitm .mbitms .tti .keys";
static const char BINARY_ASSETS[] = ".png .gif .wav .vgm .vgz";
static const char PLAIN_TEXT[] = ".txt .md .mk";
static const char PROGRAM_FILES[] = ".ssd .dsd .adf .adl .uef .rom .ch8 .c8 .sc8 .xo8";

static const char PLAIN_OCTO_MARK[] = "# Written by adder";

// A mark is near the start of each kind of text that adder writes under a name of the user's
// choosing. Each row has the marks of one kind.
static const char *const MARKS[][3] = {
    {" Written by adder"},                                               // source
    {"[{'", "[{}]"},                                                     // labels
    {"type,name,value"},                                                 // symbols as CSV
    {"1, \"symbols\": [", "1, \"ranges\": [", "\"exporter\":\"adder\""}, // JSON reports
    {" bytes used, ", " byte used, "},                                   // a map
    {":1   "},                                                           // a listing
};

enum { MARK_REACH = 160, LIKE_OPENING_BYTES = 8, SIGNATURE_BYTES = 3, CONTROL_CODE_RARITY = 16 };
enum { SHORTEST_REPORT = 16 };

bool is_beebasm_source_name(const char *path) {
    return path_has_extension_among(path, BEEBASM_SOURCES);
}

static bool is_source_name(const char *path) {
    return is_beebasm_source_name(path) || path_has_extension_among(path, OTHER_SOURCES);
}

// Loose, so that a source with a few control codes in its strings still counts.
static bool could_be_typed(Text text) {
    size_t controls = 0;
    for (size_t i = 0; i < text.length; i++) {
        controls += (uint8_t)text.chars[i] < ' ' && !ascii_is_space(text.chars[i]);
    }
    return text.length > 0 && !memchr(text.chars, '\0', text.length) &&
           controls * CONTROL_CODE_RARITY <= text.length;
}

// Strict, so that a little machine code does not count.
static bool is_lines_of_ascii(Bytes bytes) {
    for (size_t i = 0; i < bytes.length; i++) {
        if (bytes.data[i] > '~' || (bytes.data[i] < ' ' && !ascii_is_space(bytes.data[i]))) {
            return false;
        }
    }
    return bytes.length > 1 && strchr("\r\n", bytes.data[bytes.length - 1]);
}

static bool starts_with_mark(Text text, const char *mark) {
    for (size_t i = 0; i < text.length && i < MARK_REACH; i++) {
        if (text_starts_with(text_from(text, i), mark)) {
            return true;
        }
    }
    return false;
}

// A bit for each row of MARKS.
static unsigned marks_of(Text text) {
    unsigned marks = 0;
    for (size_t kind = 0; kind < COUNT_OF(MARKS); kind++) {
        for (size_t i = 0; i < COUNT_OF(MARKS[kind]) && MARKS[kind][i]; i++) {
            marks |= starts_with_mark(text, MARKS[kind][i]) ? 1U << kind : 0;
        }
    }
    return marks;
}

static bool open_alike(Text a, Text b, size_t length) {
    return a.length >= length && b.length >= length && memcmp(a.chars, b.chars, length) == 0;
}

// Whether it is only labels and numbers, laid out as `adder gen` does.
static bool is_generated_table(Text text) {
    bool has_numbers = false;
    for (Text line, word; text_next_line(&text, &line);) {
        bool is_beeb = text_starts_with(line, "    EQUB &") || text_starts_with(line, "    EQUW &");
        bool is_numbers = is_beeb || text_starts_with(line, "  0x");
        if (!is_numbers && !text_starts_with(line, ".") && !text_starts_with(line, ": ")) {
            return false;
        }
        has_numbers |= is_numbers;
        // Past a directive or a label, only numbers may follow.
        line = text_from(line, is_beeb ? strlen("    EQUB") : is_numbers ? 0 : 1);
        for (bool is_label = !is_numbers; text_next_word(&line, &word); is_label = false) {
            if (!is_label && !(is_numbers && text_starts_with(word, is_beeb ? "&" : "0x"))) {
                return false;
            }
        }
    }
    return has_numbers;
}

static bool is_cartridge(Arena *arena, Bytes gif) {
    Text program;
    Text options;
    Problem ignored;
    return cartridge_read(arena, gif, &program, &options, &ignored);
}

static bool is_typed_lines(Text text) {
    return could_be_typed(text) &&
           (memchr(text.chars, '\n', text.length) || memchr(text.chars, '\r', text.length));
}

// As when a flag such as --trace is taken for a switch, and a program's name comes next.
static bool is_report_named_as_a_program(const Output *output) {
    return path_has_extension_among(output->path, PROGRAM_FILES) && !output->is_verbatim &&
           output->contents.length >= SHORTEST_REPORT &&
           is_typed_lines(text_of_bytes(output->contents));
}

static bool is_code_named_as_text(const Output *output) {
    return (path_has_extension_among(output->path, PLAIN_TEXT) ||
            text_equal_nocase(text_of(path_name(output->path)), text_of("Makefile"))) &&
           output->contents.length > 0 && !is_typed_lines(text_of_bytes(output->contents));
}

static bool is_named_as_an_input(const Output *output, const char *source) {
    const char *path = output->path;
    // Whatever the source's extension is, the user's other sources have it too.
    bool like_source = source && !is_lines_of_ascii(output->contents) &&
                       text_equal_nocase(path_extension(path), path_extension(source));
    return like_source || is_source_name(path) || path_has_extension_among(path, TEXT_ASSETS) ||
           path_has_extension_among(path, BINARY_ASSETS);
}

bool overwrite_needs_a_look(const Output *output, const char *source) {
    return is_named_as_an_input(output, source) || is_report_named_as_a_program(output) ||
           is_code_named_as_text(output);
}

static bool loses_text(const Output *output, Text old) {
    Text new = text_of_bytes(output->contents);
    // A program may write source or data for another, in a form that only it knows.
    bool is_saved_text = output->is_verbatim && is_lines_of_ascii(output->contents);
    bool is_disassembly = is_unedited_disassembly(new);
    if (is_unedited_disassembly(old) ? is_disassembly || starts_with_mark(new, PLAIN_OCTO_MARK)
                                     : is_disassembly && starts_with_mark(old, PLAIN_OCTO_MARK)) {
        return false;
    }
    unsigned marks = marks_of(new);
    bool is_same_kind =
        marks != 0 ? (marks & marks_of(old)) != 0
                   : !is_source_name(output->path) && open_alike(old, new, LIKE_OPENING_BYTES);
    return could_be_typed(old) && !is_saved_text && !is_same_kind &&
           !(is_generated_table(old) && is_generated_table(new));
}

static bool loses_binary_asset(Arena *arena, const Output *output, Bytes old) {
    if (open_alike(text_of_bytes(old), text_of_bytes(output->contents), SIGNATURE_BYTES)) {
        // A cartridge holds source, so it and a plain GIF may not take each other's place.
        return path_has_extension(output->path, ".gif") &&
               is_cartridge(arena, old) != is_cartridge(arena, output->contents);
    }
    static const char *const SIGNATURES[] = {"\x89PNG", "GIF8", "RIFF", "Vgm ", "\x1F\x8B"};
    bool is_asset = false;
    for (size_t i = 0; i < COUNT_OF(SIGNATURES); i++) {
        is_asset |= text_starts_with(text_of_bytes(old), SIGNATURES[i]);
    }
    return is_asset;
}

bool overwrite_loses_work(const Output *output, const char *source, Bytes old) {
    Arena arena = {0};
    bool loses = false;
    if (is_report_named_as_a_program(output)) {
        loses = old.length > 0 && !is_typed_lines(text_of_bytes(old));
    } else if (path_has_extension_among(output->path, BINARY_ASSETS)) {
        loses = loses_binary_asset(&arena, output, old);
    } else {
        Text text = unicode_decode(&arena, old);
        loses = (is_named_as_an_input(output, source) ||
                 (is_code_named_as_text(output) && is_typed_lines(text))) &&
                loses_text(output, text);
    }
    arena_free(&arena);
    return loses;
}
