#include "editor/lsp/cursor.h"

// An Octo call may go on over several lines.
enum { LINES_LOOKED_BACK = 16 };

static void start_statement(Cursor *cursor) {
    cursor->before_count = cursor->call_count = 0;
    cursor->statement = (EnclosingCall){0};
}

static void follow_brackets(Cursor *cursor, Lexeme word) {
    EnclosingCall *open =
        cursor->call_count > 0 ? &cursor->calls[cursor->call_count - 1] : &cursor->statement;
    if ((lexeme_is_sign(word, '(') || lexeme_is_sign(word, '[')) &&
        cursor->call_count < MOST_OPEN_CALLS) {
        Lexeme last = cursor->before[0];
        bool is_named = cursor->before_count > 0 &&
                        last.text.chars + last.text.length == word.text.chars &&
                        (last.kind == LEXEME_AT_NAME || last.kind == LEXEME_NAME);
        cursor->calls[cursor->call_count++] =
            (EnclosingCall){.name = is_named ? last : (Lexeme){0}};
    } else if (lexeme_is_sign(word, ')') || lexeme_is_sign(word, ']')) {
        cursor->call_count -= cursor->call_count > 0;
    } else if (lexeme_is_sign(word, ',')) {
        *open = (EnclosingCall){.name = open->name, .argument = open->argument + 1};
    } else if (word.kind == LEXEME_KEY) {
        open->key = word.text;
    }
}

static void pass_word(Cursor *cursor, Syntax syntax, Lexeme word) {
    bool ends_label = cursor->before_count > 0 && word.kind == LEXEME_NAME &&
                      lexeme_is_sign(cursor->statement.name, '.');
    if (syntax == SYNTAX_BEEB &&
        (ends_label || (word.kind == LEXEME_SIGN && strchr(":{}", word.text.chars[0])))) {
        start_statement(cursor);
        return;
    }
    follow_brackets(cursor, word);
    if (cursor->before_count == 0) {
        cursor->statement.name = word;
    }
    memmove(cursor->before + 1, cursor->before, (REMEMBERED_WORDS - 1) * sizeof(Lexeme));
    cursor->before[0] = word;
    cursor->before_count += cursor->before_count < REMEMBERED_WORDS;
}

static bool is_closed_string(Lexeme word) {
    return word.kind == LEXEME_STRING && word.text.length > 1 &&
           word.text.chars[word.text.length - 1] == '"';
}

void cursor_read(Request *request, Cursor *cursor) {
    size_t offset = request->position - request->file->base;
    const char *at = request->file->text.chars + offset;
    uint32_t line = lines_position(request->lines, offset).line;
    Words words = {.syntax = request->index->syntax};
    uint32_t back = words.syntax == SYNTAX_BEEB ? 0
                    : line < LINES_LOOKED_BACK  ? line
                                                : LINES_LOOKED_BACK;
    *cursor = (Cursor){.word = {LEXEME_NAME, {at, 0}}, .typed = {at, 0}};
    for (uint32_t each = line - back; each <= line; each++) {
        if (!words.starts_argument) {
            start_statement(cursor);
            words.call_depth = 0;
        }
        words.rest = lines_text(request->lines, each);
        for (Lexeme word; words_next(&words, &word) && word.text.chars <= at;) {
            const char *end = word.text.chars + word.text.length;
            bool is_at_sign = lexeme_is_sign(word, '@');
            if (end > at || (end == at && (word.kind != LEXEME_SIGN || is_at_sign) &&
                             !is_closed_string(word))) {
                if (word.kind != LEXEME_SIGN || is_at_sign) {
                    cursor->word = word;
                    cursor->typed = (Text){word.text.chars, (size_t)(at - word.text.chars)};
                }
                return;
            }
            if (word.kind != LEXEME_COMMENT) {
                pass_word(cursor, words.syntax, word);
            }
        }
    }
}

const EnclosingCall *cursor_call(const Cursor *cursor) {
    for (size_t i = cursor->call_count; i-- > 0;) {
        if (cursor->calls[i].name.text.length > 0) {
            return &cursor->calls[i];
        }
    }
    return NULL;
}

bool signature_next_parameter(Text *rest, Text *parameter) {
    while (rest->length > 0 && strchr(", |[]", rest->chars[0])) {
        *rest = text_from(*rest, 1);
    }
    size_t length = 0;
    while (length < rest->length && !strchr(",|[]", rest->chars[length])) {
        length++;
    }
    *parameter = text_trim((Text){rest->chars, length});
    *rest = text_from(*rest, length);
    return length > 0;
}
