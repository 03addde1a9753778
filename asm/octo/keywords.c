// Octo's keywords, registers and built-in constants.
#include "asm/octo/octo.h"
#include "asm/octo/parse.h"

// clang-format off
#define RESERVED(text, token, value)    {text, token, value, OCTO_OPERAND, true, OP_NUMBER, OP_NUMBER}
#define DEFINER(text, token, value)     {text, token, value, OCTO_NEW_NAME, true, OP_NUMBER, OP_NUMBER}
#define COMPARES(text, comparison, op)  {text, TOKEN_COMPARISON, comparison, OCTO_OPERAND, true, OP_NUMBER, op}
#define CALCULATES(text, unary, binary) {text, 0, 0, OCTO_OPERAND, false, unary, binary}

static const Keyword KEYWORDS[] = {
    DEFINER(":", TOKEN_LABEL, 0),
    DEFINER(":next", TOKEN_LABEL, 1),
    DEFINER(":const", TOKEN_CONST, 0),
    DEFINER(":calc", TOKEN_CALC, 0),
    DEFINER(":alias", TOKEN_ALIAS, 0),
    DEFINER(":macro", TOKEN_MACRO, 0),
    DEFINER(":stringmode", TOKEN_STRINGMODE, 0),
    {":assert", TOKEN_ASSERT, 0, OCTO_TEXT, true, OP_NUMBER, OP_NUMBER},
    {":breakpoint", TOKEN_BREAKPOINT, 0, OCTO_TEXT, true, OP_NUMBER, OP_NUMBER},
    RESERVED(":monitor", TOKEN_MONITOR, 0),
    RESERVED(":proto", TOKEN_PROTO, 0),
    RESERVED(":org", TOKEN_ORG, 0),
    RESERVED(":byte", TOKEN_BYTE, 0),
    RESERVED(":pointer", TOKEN_POINTER, 0),
    RESERVED(":call", TOKEN_CALL, 0),
    RESERVED(":unpack", TOKEN_UNPACK, 0),

    RESERVED("if", TOKEN_IF, 0),
    RESERVED("then", TOKEN_THEN, 0),
    RESERVED("begin", TOKEN_BEGIN, 0),
    RESERVED("else", TOKEN_ELSE, 0),
    RESERVED("end", TOKEN_END, 0),
    RESERVED("loop", TOKEN_LOOP, 0),
    RESERVED("while", TOKEN_WHILE, 0),
    RESERVED("again", TOKEN_AGAIN, 0),
    RESERVED("key", TOKEN_KEY, IS_KEY),
    RESERVED("-key", TOKEN_KEY, IS_NO_KEY),
    COMPARES("==", IS_EQUAL, OP_EQUAL),
    COMPARES("!=", IS_UNEQUAL, OP_UNEQUAL),
    COMPARES("<", IS_LESS, OP_LESS),
    COMPARES(">", IS_GREATER, OP_GREATER),
    COMPARES("<=", IS_AT_MOST, OP_LESS_EQUAL),
    COMPARES(">=", IS_AT_LEAST, OP_GREATER_EQUAL),

    RESERVED(";", TOKEN_BARE, C8_RETURN),
    RESERVED("return", TOKEN_BARE, C8_RETURN),
    RESERVED("clear", TOKEN_BARE, C8_CLEAR),
    RESERVED("scroll-left", TOKEN_BARE, C8_SCROLL_LEFT),
    RESERVED("scroll-right", TOKEN_BARE, C8_SCROLL_RIGHT),
    RESERVED("lores", TOKEN_BARE, C8_LORES),
    RESERVED("hires", TOKEN_BARE, C8_HIRES),
    RESERVED("audio", TOKEN_BARE, C8_AUDIO),
    {"exit", TOKEN_BARE, C8_EXIT, OCTO_OPERAND, false, OP_NUMBER, OP_NUMBER},
    RESERVED("jump", TOKEN_WITH_VALUE, C8_JUMP),
    RESERVED("jump0", TOKEN_WITH_VALUE, C8_JUMP0),
    RESERVED("native", TOKEN_WITH_VALUE, C8_NATIVE),
    RESERVED("scroll-down", TOKEN_WITH_VALUE, C8_SCROLL_DOWN),
    RESERVED("scroll-up", TOKEN_WITH_VALUE, C8_SCROLL_UP),
    RESERVED("plane", TOKEN_WITH_VALUE, C8_PLANE),
    RESERVED("bcd", TOKEN_WITH_REGISTER, C8_BCD),
    RESERVED("save", TOKEN_WITH_REGISTER, C8_SAVE),
    RESERVED("load", TOKEN_WITH_REGISTER, C8_LOAD),
    RESERVED("saveflags", TOKEN_WITH_REGISTER, C8_SAVE_FLAGS),
    RESERVED("loadflags", TOKEN_WITH_REGISTER, C8_LOAD_FLAGS),
    RESERVED("buzzer", TOKEN_SET_FROM_REGISTER, C8_SET_BUZZER),
    RESERVED("pitch", TOKEN_SET_FROM_REGISTER, C8_SET_PITCH),
    RESERVED("delay", TOKEN_DELAY, 0),
    RESERVED("sprite", TOKEN_SPRITE, 0),
    RESERVED("i", TOKEN_I, 0),
    RESERVED("hex", TOKEN_FONT, C8_HEX),
    RESERVED("bighex", TOKEN_FONT, C8_BIGHEX),
    RESERVED("random", TOKEN_RANDOM, 0),
    {"long", TOKEN_LONG, 0, OCTO_OPERAND, false, OP_NUMBER, OP_NUMBER},
    RESERVED(":=", TOKEN_ASSIGN, 0),
    RESERVED("+=", TOKEN_PLUS, 0),
    RESERVED("-=", TOKEN_MINUS, 0),
    RESERVED("=-", TOKEN_OPERATOR, C8_SUBTRACT_FROM),
    RESERVED("|=", TOKEN_OPERATOR, C8_OR),
    RESERVED("&=", TOKEN_OPERATOR, C8_AND),
    RESERVED("^=", TOKEN_OPERATOR, C8_XOR),
    RESERVED(">>=", TOKEN_OPERATOR, C8_SHIFT_RIGHT),
    RESERVED("<<=", TOKEN_OPERATOR, C8_SHIFT_LEFT),

    {"-", TOKEN_DASH, 0, OCTO_OPERAND, false, OP_NEGATE, OP_SUBTRACT},
    CALCULATES("~", OP_COMPLEMENT, OP_NUMBER),
    CALCULATES("!", OP_NOT, OP_NUMBER),
    CALCULATES("@", OP_PEEK, OP_NUMBER),
    CALCULATES("sin", OP_SIN, OP_NUMBER),
    CALCULATES("cos", OP_COS, OP_NUMBER),
    CALCULATES("tan", OP_TAN, OP_NUMBER),
    CALCULATES("exp", OP_EXP, OP_NUMBER),
    CALCULATES("log", OP_LN, OP_NUMBER),
    CALCULATES("abs", OP_ABS, OP_NUMBER),
    CALCULATES("sqrt", OP_SQRT, OP_NUMBER),
    CALCULATES("sign", OP_SIGN, OP_NUMBER),
    CALCULATES("ceil", OP_CEIL, OP_NUMBER),
    CALCULATES("floor", OP_FLOOR, OP_NUMBER),
    CALCULATES("strlen", OP_LENGTH, OP_NUMBER),
    CALCULATES("+", OP_NUMBER, OP_ADD),
    CALCULATES("*", OP_NUMBER, OP_MULTIPLY),
    CALCULATES("/", OP_NUMBER, OP_DIVIDE),
    CALCULATES("%", OP_NUMBER, OP_REMAINDER),
    CALCULATES("&", OP_NUMBER, OP_AND),
    CALCULATES("|", OP_NUMBER, OP_OR),
    CALCULATES("^", OP_NUMBER, OP_XOR),
    CALCULATES("<<", OP_NUMBER, OP_SHIFT_LEFT),
    CALCULATES(">>", OP_NUMBER, OP_SHIFT_RIGHT),
    CALCULATES("pow", OP_NUMBER, OP_POWER),
    CALCULATES("min", OP_NUMBER, OP_MIN),
    CALCULATES("max", OP_NUMBER, OP_MAX),
};
// clang-format on

void octo_mark_keywords(OctoParser *parser) {
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        names_intern(&parser->program->names, text_of(KEYWORDS[i].text))->keyword =
            (uint8_t)(i + 1);
    }
}

static const Keyword NO_KEYWORD = {.text = "", .next = OCTO_OPERAND};

const Keyword *octo_keyword(const Name *name) {
    return name->keyword ? &KEYWORDS[name->keyword - 1] : &NO_KEYWORD;
}

const Keyword *octo_keyword_of(const Token *token) {
    return token->kind == LEXED_WORD ? octo_keyword(token->name) : &NO_KEYWORD;
}

bool octo_is_keyword(Text word) {
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        if (KEYWORDS[i].token != 0 && text_is(word, KEYWORDS[i].text)) {
            return true;
        }
    }
    return false;
}

bool octo_built_in_constant(const Name *name, double *value) {
    static const char prefix[] = "OCTO_KEY_";
    static const char keys[16] = {'X', '1', '2', '3', 'Q', 'W', 'E', 'A',
                                  'S', 'D', 'Z', 'C', '4', 'R', 'F', 'V'};
    const char *key = name->text.length == sizeof prefix && text_starts_with(name->text, prefix)
                          ? memchr(keys, name->text.chars[sizeof prefix - 1], sizeof keys)
                          : NULL;
    *value = key ? (double)(key - keys) : 0;
    return key != NULL;
}

const char *octo_nearest_keyword(Text word) {
    Suggestion suggestion = suggestion_for(word);
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        if (KEYWORDS[i].token != 0) {
            suggestion_consider(&suggestion, text_of(KEYWORDS[i].text));
        }
    }
    return suggestion.best.chars;
}
