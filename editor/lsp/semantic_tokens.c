// Colours for a whole file, so that an editor needs no grammar of its own.
#include "asm/index/words.h"
#include "backends/chip8/opcodes.h"
#include "editor/lsp/reference.h"
#include "editor/lsp/request.h"

typedef enum Colour {
    COLOUR_COMMENT,
    COLOUR_STRING,
    COLOUR_NUMBER,
    COLOUR_KEYWORD,
    COLOUR_FUNCTION,
    COLOUR_VARIABLE,
    COLOUR_PARAMETER,
    COLOUR_MACRO,
    COLOUR_PROPERTY,
    COLOUR_NAMESPACE,
    COLOUR_NONE,
} Colour;

enum { MARK_DEFINITION = 1, MARK_READ_ONLY = 2, MARK_BUILT_IN = 4 };

json_t *semantic_tokens_legend(void) {
    return json_pack("{s[ssssssssss] s[sss]}", "tokenTypes", "comment", "string", "number",
                     "keyword", "function", "variable", "parameter", "macro", "property",
                     "namespace", "tokenModifiers", "declaration", "readonly", "defaultLibrary");
}

typedef struct Painter {
    Request *request;
    json_t *data;
    Position last;
    size_t next_occurrence;
    uint32_t painted_to;
} Painter;

static void paint(Painter *painter, Text text, Colour colour, int marks) {
    Request *request = painter->request;
    Span span = request_span(request, text);
    if (colour == COLOUR_NONE || text.length == 0 || span.start < painter->painted_to) {
        return;
    }
    Position at = lines_position(request->lines, span.start - request->file->base);
    uint32_t numbers[] = {at.line - painter->last.line,
                          at.character -
                              (at.line == painter->last.line ? painter->last.character : 0),
                          (uint32_t)utf16_length(text), colour, (uint32_t)marks};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        json_add(painter->data, json_integer(numbers[i]));
    }
    painter->last = at;
    painter->painted_to = span.start + span.length;
}

// False if the index knows of no name in the word.
static bool paint_name(Painter *painter, Span word) {
    static const uint8_t styles[][2] = {
        [NAME_UNDEFINED] = {COLOUR_NONE, 0},
        [NAME_PREDEFINED] = {COLOUR_VARIABLE, MARK_READ_ONLY | MARK_BUILT_IN},
        [NAME_LABEL] = {COLOUR_FUNCTION, 0},
        [NAME_CONSTANT] = {COLOUR_VARIABLE, MARK_READ_ONLY},
        [NAME_ALIAS] = {COLOUR_VARIABLE, 0},
        [NAME_MACRO] = {COLOUR_MACRO, 0},
        [NAME_FUNCTION] = {COLOUR_FUNCTION, 0},
        [NAME_PARAMETER] = {COLOUR_PARAMETER, 0},
        [NAME_LOOP_VARIABLE] = {COLOUR_VARIABLE, 0},
        [NAME_SECTION] = {COLOUR_NAMESPACE, 0},
        [NAME_POOL] = {COLOUR_NAMESPACE, 0},
    };
    const Index *index = painter->request->index;
    for (; painter->next_occurrence < index->occurrences.count; painter->next_occurrence++) {
        const Occurrence *next = &index->occurrences.items[painter->next_occurrence];
        if (next->span.start >= word.start + word.length) {
            break;
        }
        if (next->span.start >= word.start &&
            next->span.start + next->span.length <= word.start + word.length) {
            const uint8_t *style = styles[next->entry->kind];
            paint(painter, source_text(index->sources, next->span), style[0],
                  style[1] | (next->defines ? MARK_DEFINITION : 0));
            return true;
        }
    }
    return false;
}

static void paint_word(Painter *painter, Syntax syntax, Lexeme word) {
    static const Colour colours[] = {
        [LEXEME_NAME] = COLOUR_NONE,     [LEXEME_NUMBER] = COLOUR_NUMBER,
        [LEXEME_STRING] = COLOUR_STRING, [LEXEME_COMMENT] = COLOUR_COMMENT,
        [LEXEME_AT_NAME] = COLOUR_NONE,  [LEXEME_KEY] = COLOUR_PROPERTY,
        [LEXEME_SIGN] = COLOUR_NONE};
    if (paint_name(painter, request_span(painter->request, word.text))) {
        return;
    }
    const WordHelp *help = word.kind == LEXEME_NAME ? reference_find(syntax, word.text) : NULL;
    if (help) {
        bool is_function = help->role == ROLE_OF_OPERAND;
        paint(painter, word.text, is_function ? COLOUR_FUNCTION : COLOUR_KEYWORD,
              is_function ? MARK_BUILT_IN : 0);
    } else if (syntax == SYNTAX_OCTO && chip8_find_register(word.text) >= 0) {
        paint(painter, word.text, COLOUR_VARIABLE, MARK_BUILT_IN);
    } else if (word.text.length > 1 && word.text.chars[0] == '@') {
        paint(painter, word.text, COLOUR_MACRO, MARK_BUILT_IN);
    } else {
        paint(painter, word.text, colours[word.kind], 0);
    }
}

// An editor that cannot fade text gets the arms that are not taken as comments. This marks each
// byte of those, or gives NULL.
static uint8_t *mark_dimmed_text(const Request *request) {
    const SourceFile *file = request->file;
    uint8_t *dimmed = NULL;
    for (size_t i = 0; !request->client->fades_text && i < request->assembly->not_taken.count;
         i++) {
        Span arm = request->assembly->not_taken.items[i];
        if (file_holds(file, arm.start) && file_holds(file, arm.start + arm.length)) {
            dimmed = dimmed ? dimmed : memory_zeroed(file->text.length, 1);
            memset(dimmed + (arm.start - file->base), true, arm.length);
        }
    }
    return dimmed;
}

json_t *answer_semantic_tokens(Request *request) {
    const SourceFile *file = request->file;
    Text first = lines_text(request->lines,
                            lines_position(request->lines, request->range.start - file->base).line);
    Words words = {.syntax = request->index->syntax,
                   .rest = text_from(file->text, (size_t)(first.chars - file->text.chars))};
    Painter painter = {.request = request,
                       .data = json_array(),
                       .next_occurrence = index_first_occurrence(
                           request->index, request_span(request, first).start)};
    uint8_t *dimmed = mark_dimmed_text(request);
    for (Lexeme word;
         words_next(&words, &word) &&
         request_span(request, word.text).start < request->range.start + request->range.length;) {
        if (dimmed && dimmed[word.text.chars - file->text.chars]) {
            paint(&painter, word.text, COLOUR_COMMENT, 0);
        } else {
            paint_word(&painter, words.syntax, word);
        }
    }
    free(dimmed);
    return json_pack("{so}", "data", painter.data);
}
