#include "asm/index/words.h"

static char at(Text text, size_t offset) {
    return (char)(offset < text.length ? text.chars[offset] : '\n');
}

static bool is_one_of(char c, const char *set) {
    return c != '\0' && strchr(set, c);
}

static size_t name_end(Text text, size_t offset) {
    while (ascii_is_word(at(text, offset))) {
        offset++;
    }
    return offset;
}

static size_t line_end(Text text) {
    size_t end = 0;
    while (at(text, end) != '\n' && at(text, end) != '\r') {
        end++;
    }
    return end;
}

static size_t string_end(Text text, Syntax syntax) {
    size_t end = 1;
    for (; !is_one_of(at(text, end), "\r\n"); end++) {
        bool escapes = syntax == SYNTAX_OCTO ? at(text, end) == '\\' && at(text, end + 1) != '\n'
                                             : at(text, end) == '"' && at(text, end + 1) == '"';
        if (!escapes && at(text, end) == '"') {
            return end + 1;
        }
        end += escapes;
    }
    return end;
}

static Lexeme first(LexemeKind kind, Text text, size_t length) {
    return (Lexeme){kind, {text.chars, length}};
}

static Lexeme beeb_lexeme(Text text) {
    char c = text.chars[0];
    if (c == ';' || c == '\\') {
        return first(LEXEME_COMMENT, text, line_end(text));
    }
    if (c == '\'' && at(text, 2) == '\'') {
        return first(LEXEME_NUMBER, text, 3);
    }
    if (ascii_is_digit(c) || c == '&' || c == '$' || (c == '%' && is_one_of(at(text, 1), "01"))) {
        return first(LEXEME_NUMBER, text, name_end(text, 1));
    }
    if (ascii_is_word(c)) {
        size_t end = name_end(text, 1);
        return first(LEXEME_NAME, text, end + is_one_of(at(text, end), "%$"));
    }
    return first(LEXEME_SIGN, text, 1);
}

static Lexeme octo_lexeme(Text text, bool in_call) {
    const char *signs = in_call ? ",(){}" : "";
    if (text.chars[0] == '#') {
        return first(LEXEME_COMMENT, text, line_end(text));
    }
    if (is_one_of(text.chars[0], signs) || (in_call && text.chars[0] == '=')) {
        return first(LEXEME_SIGN, text, 1);
    }
    size_t end = 1;
    for (char c = at(text, end); !ascii_is_space(c) && c != '#' && c != '"' &&
                                 !(in_call && (c == '=' || is_one_of(c, signs)));) {
        c = at(text, ++end);
    }
    // Other words may start with a digit, as the name `8x8` does.
    size_t sign = is_one_of(text.chars[0], "+-");
    bool prefixed = at(text, sign) == '0' && is_one_of(at(text, sign + 1), "xXb");
    bool is_number = end > sign;
    for (size_t i = sign + (prefixed ? 2 : 0); i < end; i++) {
        is_number &= prefixed ? ascii_hex_value(text.chars[i]) >= 0 : ascii_is_digit(text.chars[i]);
    }
    return first(is_number ? LEXEME_NUMBER : LEXEME_NAME, text, end);
}

static bool is_followed_by_one_equals(Text rest) {
    size_t next = 0;
    while (is_one_of(at(rest, next), " \t")) {
        next++;
    }
    return at(rest, next) == '=' && at(rest, next + 1) != '=';
}

static void follow_calls(Words *words, Lexeme *lexeme) {
    bool opens = lexeme->kind == LEXEME_AT_NAME && at(words->rest, 0) == '(';
    if (lexeme->kind == LEXEME_NAME && words->starts_argument &&
        is_followed_by_one_equals(words->rest)) {
        lexeme->kind = LEXEME_KEY;
    }
    // The call starts at its name, so that in Octo too its bracket is a sign.
    words->call_depth += opens && words->call_depth == 0;
    if (words->call_depth > 0 && lexeme_is_sign(*lexeme, '(')) {
        words->call_depth++;
    } else if (words->call_depth > 0 && lexeme_is_sign(*lexeme, ')')) {
        words->call_depth = words->call_depth > 2 ? words->call_depth - 1 : 0;
    }
    words->starts_argument =
        words->call_depth > 0 && (lexeme_is_sign(*lexeme, '(') || lexeme_is_sign(*lexeme, ','));
}

bool words_next(Words *words, Lexeme *lexeme) {
    Text text = words->rest;
    while (text.length > 0 && ascii_is_space(text.chars[0])) {
        // A call that is left open must not swallow the file, so a line may go on only after , or
        // (.
        words->call_depth =
            text.chars[0] == '\n' && !words->starts_argument ? 0 : words->call_depth;
        text = text_from(text, 1);
    }
    if (text.length == 0) {
        return false;
    }
    size_t at_name = text.chars[0] == '@' && ascii_is_letter(at(text, 1)) ? name_end(text, 1) : 0;
    if (text.chars[0] == '"') {
        *lexeme = first(LEXEME_STRING, text, string_end(text, words->syntax));
    } else if (at_name > 0 && (words->syntax == SYNTAX_BEEB || at(text, at_name) == '(')) {
        *lexeme = first(LEXEME_AT_NAME, text, at_name);
    } else {
        *lexeme = words->syntax == SYNTAX_OCTO ? octo_lexeme(text, words->call_depth > 0)
                                               : beeb_lexeme(text);
    }
    words->rest = text_from(text, lexeme->text.length);
    if (lexeme->kind != LEXEME_COMMENT) {
        follow_calls(words, lexeme);
    }
    return true;
}
