#include "macros/generators/vdu23.h"

#include "base/number.h"
#include "base/numerals.h"
#include "disk/basic.h"

enum { DEFINE_CHARACTER = 23, FIRST_PRINTABLE = 32, COMMAND_SIZE = 2 + VDU_GLYPH_ROWS };

typedef struct VduReader {
    BoundCall *call;
    TextFile file;
    bool listed; // the text is a listing, so its places are not the file's
    VduFont *font;
} VduReader;

static bool is_byte_stream(Bytes bytes) {
    for (size_t at = 0; at < bytes.length; at += COMMAND_SIZE) {
        if (bytes.data[at] != DEFINE_CHARACTER) {
            return false;
        }
    }
    return bytes.length > 0 && bytes.length % COMMAND_SIZE == 0;
}

// Codes below 32 set the cursor and the video chip.
static void define(VduFont *font, const uint8_t *command) {
    if (command[1] >= FIRST_PRINTABLE) {
        font->defined[command[1]] = true;
        memcpy(font->rows + (size_t)command[1] * VDU_GLYPH_ROWS, command + 2, VDU_GLYPH_ROWS);
    }
}

static VduReader reader_for(BoundCall *call, GeneratorFile file) {
    VduReader reader = {.call = call, .file = call_decode(call, file)};
    Buffer listing = {0};
    BasicLosses losses = {0};
    Problem ignored;
    if (text_starts_with(text_of_bytes(file.contents), "\r") &&
        basic_list(file.contents, &listing, &losses, &ignored)) {
        reader.file.text = buffer_keep(&listing, call->arena);
        reader.listed = true;
    }
    buffer_free(&listing);
    return reader;
}

static bool takes_word(Text *line, const char *word) {
    Text start = {line->chars, strlen(word)};
    if (start.length > line->length || !text_equal_nocase(start, text_of(word))) {
        return false;
    }
    *line = text_trim(text_from(*line, start.length));
    return true;
}

// Moves past the next VDU keyword that 23 follows, outside strings and remarks.
static bool find_command(Text *line) {
    bool quoted = false;
    while (line->length > 0 && (quoted || !text_starts_with(*line, "REM"))) {
        if (!quoted && (takes_word(line, "VDU") || takes_word(line, "V."))) {
            Text rest = *line;
            if ((takes_word(&rest, "23") || takes_word(&rest, "&17")) && takes_word(&rest, ",")) {
                return true;
            }
            continue;
        }
        quoted ^= line->chars[0] == '"';
        *line = text_from(*line, 1);
    }
    return false;
}

bool vdu23_is_in(BoundCall *call, GeneratorFile file) {
    Text rest = reader_for(call, file).file.text;
    for (Text line; text_next_line(&rest, &line);) {
        if (find_command(&line)) {
            return true;
        }
    }
    return is_byte_stream(file.contents);
}

static void fail_at(const VduReader *reader, Text line, Text place, const char *reason) {
    BoundCall *call = reader->call;
    if (reader->listed) {
        call_fail(call, NULL, "%s, in %s: %s", reader->file.path, call_quote(call, text_trim(line)),
                  reason);
    } else {
        call_fail_in(call, &reader->file, place.chars, "%s", reason);
    }
}

static bool parse_operand(Text text, int64_t *value) {
    double number = 0;
    if (takes_word(&text, "ASC")) {
        const char *quote = memchr(text.chars, '"', text.length);
        size_t left = quote ? text.length - (size_t)(quote - text.chars) : 0;
        *value = left >= 3 ? (uint8_t)quote[1] : 0;
        return left >= 3 && quote[2] == '"';
    }
    return numeral_parse(text, &number) && number_in_range(number, INT16_MIN, UINT16_MAX, value);
}

// Takes one operand and the mark after it, which is 0 at the end of the statement.
static Text take_operand(Text *rest, char *mark) {
    Text operand = {rest->chars, 0};
    for (bool quoted = false; operand.length < rest->length; operand.length++) {
        char c = operand.chars[operand.length];
        quoted ^= c == '"';
        if (!quoted && c != 0 && strchr(",;|:\\", c)) {
            break;
        }
    }
    *rest = text_from(*rest, operand.length);
    *mark = 0;
    if (takes_word(rest, ",") || takes_word(rest, ";") || takes_word(rest, "|")) {
        *mark = operand.chars[operand.length];
    }
    return text_trim(operand);
}

// Reads commands for as long as each starts with 23. A semicolon sends two bytes, and a bar
// pads with zeros.
static void read_statement(const VduReader *reader, Text line, Text *rest) {
    uint8_t command[COMMAND_SIZE + 1] = {0};
    size_t count = 0;
    for (char mark = ','; mark != 0;) {
        Text operand = take_operand(rest, &mark);
        int64_t value = 0;
        bool known = parse_operand(operand, &value);
        if ((count == 0 && value != DEFINE_CHARACTER) ||
            (count > 1 && command[1] < FIRST_PRINTABLE)) {
            return;
        }
        if (operand.length == 0 && mark == 0) {
            break;
        }
        if (!known || (mark != ';' && (value < INT8_MIN || value > UINT8_MAX))) {
            fail_at(reader, line, operand,
                    arena_format(reader->call->arena, "%s is not %s",
                                 call_quote(reader->call, operand),
                                 known ? "a byte" : "a plain number"));
            return;
        }
        command[count++] = (uint8_t)value;
        if (mark == ';') {
            command[count++] = (uint8_t)((uint64_t)value >> 8);
        }
        if (count >= COMMAND_SIZE || mark == '|') {
            define(reader->font, command);
            memset(command, 0, sizeof command);
            count = 0;
        }
    }
    if (count > 0 && (count == 1 || command[1] >= FIRST_PRINTABLE)) {
        fail_at(reader, line, *rest, "VDU 23 needs a character's code and then eight rows");
    }
}

void vdu23_read(BoundCall *call, GeneratorFile file, VduFont *font) {
    if (is_byte_stream(file.contents)) {
        for (size_t at = 0; at < file.contents.length; at += COMMAND_SIZE) {
            define(font, file.contents.data + at);
        }
        return;
    }
    VduReader reader = reader_for(call, file);
    reader.font = font;
    Text lines = reader.file.text;
    for (Text line; text_next_line(&lines, &line);) {
        for (Text rest = line; !call->failed && find_command(&rest);) {
            read_statement(&reader, line, &rest);
        }
    }
}
