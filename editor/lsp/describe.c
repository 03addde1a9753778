#include "editor/lsp/describe.h"

#include "asm/index/words.h"
#include "base/number.h"
#include "base/plural.h"
#include "base/unicode.h"

enum { LONGEST_STRING = 200, MOST_COMMENT_LINES = 40, SHORTEST_BANNER = 3 };

const KindDescription *describe_kind(NameKind kind) {
    enum { SYMBOL_MODULE = 2, SYMBOL_NAMESPACE = 3, SYMBOL_METHOD = 6, SYMBOL_FUNCTION = 12 };
    enum { SYMBOL_VARIABLE = 13, SYMBOL_FIXED = 14 };
    enum {
        ITEM_METHOD = 2,
        ITEM_FUNCTION = 3,
        ITEM_VARIABLE = 6,
        ITEM_MODULE = 9,
        ITEM_FIXED = 21
    };
    static const KindDescription kinds[] = {
        [NAME_UNDEFINED] = {"undefined name", SYMBOL_VARIABLE, ITEM_VARIABLE},
        [NAME_PREDEFINED] = {"predefined name", SYMBOL_FIXED, ITEM_FIXED},
        [NAME_LABEL] = {"label", SYMBOL_FUNCTION, ITEM_FUNCTION},
        [NAME_CONSTANT] = {"constant", SYMBOL_FIXED, ITEM_FIXED},
        [NAME_ALIAS] = {"alias", SYMBOL_VARIABLE, ITEM_VARIABLE},
        [NAME_MACRO] = {"macro", SYMBOL_METHOD, ITEM_METHOD},
        [NAME_FUNCTION] = {"function", SYMBOL_FUNCTION, ITEM_FUNCTION},
        [NAME_PARAMETER] = {"parameter", SYMBOL_VARIABLE, ITEM_VARIABLE},
        [NAME_LOOP_VARIABLE] = {"loop variable", SYMBOL_VARIABLE, ITEM_VARIABLE},
        [NAME_SECTION] = {"section", SYMBOL_MODULE, ITEM_MODULE},
        [NAME_POOL] = {"pool", SYMBOL_NAMESPACE, ITEM_MODULE},
    };
    return &kinds[kind];
}

bool name_matches(Text name, Text query) {
    size_t matched = 0;
    for (size_t i = 0; i < name.length && matched < query.length; i++) {
        matched += ascii_lower(name.chars[i]) == ascii_lower(query.chars[matched]);
    }
    return matched == query.length;
}

// ---- Values

const char *describe_address(Arena *arena, const Assembly *assembly, uint32_t address) {
    int digits = address <= UINT8_MAX                                ? 2
                 : assembly->instruction_set == INSTRUCTIONS_MOS6502 ? 4
                                                                     : 3;
    return arena_format(arena, "%s%0*X", assembly->hex_prefix, digits, address);
}

const char *describe_value(Arena *arena, const Assembly *assembly, Value value) {
    int64_t whole = 0;
    if (value.kind == VALUE_NUMBER) {
        bool is_whole =
            number_in_range(value.number, 0, UINT32_MAX, &whole) && (double)whole == value.number;
        return is_whole ? arena_format(arena, "%s (%lld)",
                                       describe_address(arena, assembly, (uint32_t)whole),
                                       (long long)whole)
                        : arena_format(arena, "%.10g", value.number);
    }
    if (value.kind == VALUE_STRING) {
        Buffer text = {0};
        Text shown = unicode_prefix(value_text(value), LONGEST_STRING);
        buffer_byte(&text, '"');
        unicode_append_printable(&text, shown);
        buffer_string(&text, shown.length < value.length ? "\"..." : "\"");
        return buffer_keep(&text, arena).chars;
    }
    if (value.kind != VALUE_DATA) {
        return "unknown";
    }
    const Data *data = value.data;
    size_t tiles = data_tile_count(data);
    return data->shape == DATA_GRID
               ? arena_format(arena, "a grid of %zu by %zu", data->width, data->height)
           : data->shape == DATA_SHEET
               ? arena_format(arena, "a sheet of %zu tile%s, each %zu by %zu", tiles,
                              plural_s(tiles), data->width, data->height)
               : arena_format(arena, "a list of %zu number%s", data->count, plural_s(data->count));
}

void describe_parameters(const Index *index, const IndexEntry *entry, TextList *names) {
    for (size_t i = index_first_occurrence(index, entry->span.start + entry->span.length + 1);
         entry->body && i < index->occurrences.count; i++) {
        const Occurrence *next = &index->occurrences.items[i];
        if (!next->defines || next->entry->kind != NAME_PARAMETER ||
            next->entry->scope != entry->body) {
            break;
        }
        ARRAY_PUSH(*names, next->entry->name);
    }
}

const char *describe_briefly(Arena *arena, const Assembly *assembly, const IndexEntry *entry) {
    Value value = entry->observed.first;
    if (entry->kind == NAME_MACRO || entry->kind == NAME_FUNCTION) {
        TextList names = {0};
        Buffer text = {0};
        const char *between =
            assembly->syntax == SYNTAX_OCTO && entry->kind == NAME_MACRO ? " " : ", ";
        describe_parameters(assembly->index, entry, &names);
        for (size_t i = 0; i < names.count; i++) {
            buffer_format(&text, "%s%.*s", i > 0 ? between : "", TEXT_ARGS(names.items[i]));
        }
        ARRAY_FREE(names);
        return buffer_keep(&text, arena).chars;
    }
    if (value.kind == VALUE_UNKNOWN || entry->observed.varies) {
        return "";
    }
    if (value.kind == VALUE_NUMBER && (entry->kind == NAME_ALIAS || entry->kind == NAME_LABEL)) {
        uint32_t number = (uint32_t)number_wrap(value.number);
        return entry->kind == NAME_ALIAS ? arena_format(arena, "v%X", number)
                                         : describe_address(arena, assembly, number);
    }
    return describe_value(arena, assembly, value);
}

// ---- Comments

typedef struct CommentLine {
    Text text;     // without its mark; chars is NULL if the line has no comment
    size_t column; // of the mark
    bool is_alone;
} CommentLine;

static CommentLine comment_on(Lines *lines, Syntax syntax, uint32_t number) {
    Text line = lines_text(lines, number);
    Words words = {.syntax = syntax, .rest = line};
    bool is_first = true;
    for (Lexeme word; words_next(&words, &word); is_first = false) {
        if (word.kind == LEXEME_COMMENT) {
            Text text = word.text;
            while (text.length > 0 && text.chars[0] == word.text.chars[0]) {
                text = text_from(text, 1);
            }
            return (CommentLine){text_trim(text), (size_t)(word.text.chars - line.chars), is_first};
        }
    }
    return (CommentLine){0};
}

// A line with no letter or digit is a rule or a gap, and parts two paragraphs.
static void append_comment(Buffer *out, Text text) {
    bool has_words = false;
    for (size_t i = 0; i < text.length; i++) {
        has_words |=
            ascii_is_letter(text.chars[i]) || ascii_is_digit(text.chars[i]) || text.chars[i] & 0x80;
    }
    for (size_t i = 0; has_words && i < text.length; i++) {
        if (text.chars[i] != '\0' && strchr("\\`*_[]<>#&|~", text.chars[i])) {
            buffer_byte(out, '\\');
        }
        buffer_byte(out, text.chars[i] ? (uint8_t)text.chars[i] : ' ');
    }
    buffer_string(out, has_words ? "  \n" : out->length > 0 ? "\n" : "");
}

static uint32_t count_comments_above(Lines *lines, Syntax syntax, uint32_t line) {
    uint32_t count = 0;
    while (count < line && count < 10 * MOST_COMMENT_LINES &&
           comment_on(lines, syntax, line - count - 1).is_alone) {
        count++;
    }
    return count;
}

const char *describe_comment(Arena *arena, Analysis *program, const IndexEntry *entry) {
    const Assembly *assembly = program->assembly;
    Span span =
        source_written_span(&assembly->sources, entry->span.start ? entry->span : entry->statement);
    if (span.start == 0 || entry->kind == NAME_PARAMETER) {
        return "";
    }
    const SourceFile *file = source_file_at(&assembly->sources, span.start);
    Lines *lines = analysis_lines(program, file);
    uint32_t line = lines_position(lines, span.start - file->base).line;
    Buffer out = {0};
    uint32_t above = count_comments_above(lines, assembly->syntax, line);
    uint32_t end = line;
    // A routine's banner often has an empty line under it.
    if (above == 0 && line > 0 && entry->kind != NAME_CONSTANT &&
        text_trim(lines_text(lines, line - 1)).length == 0) {
        above = count_comments_above(lines, assembly->syntax, --end);
        above = above >= SHORTEST_BANNER ? above : 0;
    }
    // Lines that go on from a comment beside an earlier statement belong to that.
    CommentLine earlier =
        above < end ? comment_on(lines, assembly->syntax, end - above - 1) : (CommentLine){0};
    while (above > 0 && earlier.text.chars &&
           comment_on(lines, assembly->syntax, end - above).column == earlier.column) {
        above--;
    }
    for (uint32_t i = 0; i < above && i < MOST_COMMENT_LINES; i++) {
        append_comment(&out, comment_on(lines, assembly->syntax, end - above + i).text);
    }
    CommentLine beside = comment_on(lines, assembly->syntax, line);
    CommentLine next = beside;
    for (uint32_t i = 1; next.text.chars && next.column == beside.column &&
                         (i == 1 || next.is_alone) && i < MOST_COMMENT_LINES;
         i++) {
        append_comment(&out, next.text);
        next = comment_on(lines, assembly->syntax, line + i);
    }
    return arena_string(arena, text_trim(buffer_keep(&out, arena)));
}
