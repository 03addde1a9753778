#include "macros/generators/score.h"

#include <math.h>

#include "base/numerals.h"
#include "base/unicode.h"

enum { CONCERT_A = 69, CONCERT_PITCH = 440, FIRST_OCTAVE = 4, MOST_NOTES = 65536 };

typedef struct ScoreReader {
    BoundCall *call;
    Score score;
    int octave; // a note that names none stays in the last one
    int envelope;
} ScoreReader;

double score_frequency(double semitone) {
    return CONCERT_PITCH * exp2((semitone - CONCERT_A) / 12);
}

void score_fail(BoundCall *call, const Note *note, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *reason = arena_vformat(call->arena, format, arguments);
    va_end(arguments);
    if (note->source.path) {
        call_fail_in(call, &note->source, note->word.chars, "%s %s", call_quote(call, note->word),
                     reason);
    } else {
        call_fail(call, NULL, "%s %s", call_quote(call, note->word), reason);
    }
}

void score_refuse_sn76489_words(BoundCall *call, const Note *note) {
    if (note->is_noise || note->envelope != NO_ENVELOPE) {
        score_fail(call, note, "%s, which only chip=\"sn76489\" has",
                   note->is_noise ? "is noise" : "has an envelope");
    }
}

// Cuts `text` at the first `mark`, and gives what followed it. Its chars are NULL if there is none.
static Text split_at(Text *text, char mark) {
    const char *found = memchr(text->chars, mark, text->length);
    if (!found) {
        return (Text){0};
    }
    Text after = text_from(*text, (size_t)(found - text->chars) + 1);
    text->length -= after.length + 1;
    return after;
}

static bool parse_length(Text text, double *length) {
    Text below = split_at(&text, '/');
    double divisor = 1;
    if (!numeral_parse(text, length) || (below.chars && !numeral_parse(below, &divisor)) ||
        *length <= 0 || divisor <= 0) {
        return false;
    }
    *length /= divisor;
    return true;
}

static bool parse_name(ScoreReader *reader, Text name, Note *note) {
    static const int above_c[] = {9, 11, 0, 2, 4, 5, 7};
    enum { SHARP_SIGN = 0x266F, FLAT_SIGN = 0x266D };
    int letter = ascii_upper(name.chars[0]) - 'A';
    if (letter < 0 || letter >= (int)COUNT_OF(above_c)) {
        return false;
    }
    double semitone = above_c[letter];
    for (name = text_from(name, 1); name.length > 0;) {
        uint32_t sign = unicode_next(&name);
        if (sign == '#' || sign == SHARP_SIGN) {
            semitone++;
        } else if (sign == 'b' || sign == FLAT_SIGN) {
            semitone--;
        } else if (ascii_is_digit((int)sign) && name.length == 0) {
            reader->octave = (int)sign - '0';
        } else {
            return false;
        }
    }
    note->semitone = semitone + 12 * (reader->octave + 1);
    return true;
}

static bool parse_pitch(ScoreReader *reader, Text name, Note *note) {
    double hertz = 0;
    if (text_equal_nocase(name, text_of("r"))) {
        note->is_rest = true;
        return true;
    }
    if (name.length == 2 && ascii_upper(name.chars[0]) == 'N' && name.chars[1] >= '0' &&
        name.chars[1] <= '7') {
        note->is_noise = true;
        note->noise = (unsigned)(name.chars[1] - '0');
        return true;
    }
    if (!text_ends_with_nocase(name, "hz")) {
        return name.length > 0 && parse_name(reader, name, note);
    }
    if (!numeral_parse((Text){name.chars, name.length - 2}, &hertz) || hertz <= 0) {
        return false;
    }
    note->semitone = CONCERT_A + 12 * log2(hertz / CONCERT_PITCH);
    return true;
}

static void read_note(ScoreReader *reader, TextFile source, Text word) {
    Note note = {.envelope = reader->envelope, .length = 1, .word = word, .source = source};
    if (word.chars[0] == '@') {
        uint32_t number = 0;
        if (!numeral_parse_digits(text_from(word, 1), 10, &number) || number >= ENVELOPES) {
            score_fail(reader->call, &note, "is not an envelope; they are @0 to @%d",
                       ENVELOPES - 1);
        }
        reader->envelope = (int)(number % ENVELOPES);
        return;
    }
    Text length = split_at(&word, ':');
    if (!parse_pitch(reader, word, &note)) {
        score_fail(reader->call, &note, "is not a note; write C4, F#, Bb3, 440Hz, or R for a rest");
    } else if (length.chars && !parse_length(length, &note.length)) {
        score_fail(reader->call, &note, "needs a length above 0, such as :2, :1.5 or :1/3");
    } else if (reader->score.count == MOST_NOTES) {
        score_fail(reader->call, &note, "passes the limit of %d notes", MOST_NOTES);
    }
    ARRAY_PUSH(reader->score, note);
}

static void read_text(ScoreReader *reader, TextFile source) {
    Text rest = source.text;
    for (Text line; text_next_line(&rest, &line);) {
        for (Text word;
             !reader->call->failed && text_next_word(&line, &word) && *word.chars != '#';) {
            if (!text_is(word, "|")) {
                read_note(reader, source, word);
            }
        }
    }
}

static TextFile text_of_argument(BoundCall *call, Value value) {
    if (value.kind == VALUE_STRING) {
        return (TextFile){NULL, value_text(value)};
    }
    if (value.kind == VALUE_NUMBER) {
        return (TextFile){NULL, text_of(arena_format(call->arena, "%.10gHz", value.number))};
    }
    const DataOrigin *origin = &value.data->origin;
    bool from_start = origin->kind == ORIGIN_BYTES && origin->offset == 0;
    return call_decode(
        call, (GeneratorFile){from_start ? origin->path : NULL, call_bytes(call, value.data)});
}

Score score_read(BoundCall *call) {
    ScoreReader reader = {.call = call, .octave = FIRST_OCTAVE, .envelope = NO_ENVELOPE};
    double transpose = (double)call_integer(call, "transpose", -120, 120);
    for (size_t i = 0; i < call->positional_count && !call->failed; i++) {
        read_text(&reader, text_of_argument(call, call->site->arguments[i].value));
        call->site->blamed_argument = call->failed ? (int)i : NO_ARGUMENT;
    }
    if (reader.score.count == 0) {
        call_fail(call, NULL, "there are no notes");
    }
    for (size_t i = 0; i < reader.score.count; i++) {
        reader.score.items[i].semitone += transpose;
    }
    return reader.score;
}
