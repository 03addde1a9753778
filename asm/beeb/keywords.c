#include "asm/beeb/keywords.h"

#include "backends/mos6502/opcodes.h"
#include "base/suggest.h"

// The first prefix wins, so SKIPTO comes before SKIP. The commonest come first.
static const Directive DIRECTIVES[] = {
    {"EQUB", STATEMENT_DATA, 1, 1, ANY_NUMBER, "value, ..."},
    {"EQUW", STATEMENT_DATA, 2, 1, ANY_NUMBER, "value, ..."},
    {"EQUS", STATEMENT_DATA, 1, 1, ANY_NUMBER, "value, ..."},
    {"EQUD", STATEMENT_DATA, 4, 1, ANY_NUMBER, "value, ..."},
    {"SKIPTO", STATEMENT_SKIPTO, 0, 1, 1, "address"},
    {"SKIP", STATEMENT_SKIP, 0, 1, 1, "count"},
    {"IF", STATEMENT_IF, 0, 1, 1, "condition"},
    {"ELIF", STATEMENT_ELIF, 0, 1, 1, "condition"},
    {"ELSE", STATEMENT_ELSE, 0, 0, 0, ""},
    {"ENDIF", STATEMENT_ENDIF, 0, 0, 0, ""},
    {"FOR", STATEMENT_FOR, 0, 2, 3, "variable, first, last [, step]"},
    {"NEXT", STATEMENT_NEXT, 0, 0, 0, ""},
    {"MACRO", STATEMENT_MACRO, 0, 0, ANY_NUMBER, "name [parameter, ...]"},
    {"ENDMACRO", STATEMENT_ENDMACRO, 0, 0, 0, ""},
    {"PRINT", STATEMENT_PRINT, 0, 0, ANY_NUMBER, "value, ..."},
    {"ORG", STATEMENT_ORG, 0, 1, 1, "address"},
    {"ALIGN", STATEMENT_ALIGN, 0, 1, 1, "boundary"},
    {"GUARD", STATEMENT_GUARD, 0, 1, 1, "address"},
    {"CLEAR", STATEMENT_CLEAR, 0, 2, 2, "start, end"},
    {"COPYBLOCK", STATEMENT_COPYBLOCK, 0, 3, 3, "start, end, target"},
    {"INCLUDE", STATEMENT_INCLUDE, 0, 1, 1, "path"},
    {"INCBIN", STATEMENT_INCBIN, 0, 1, 1, "path"},
    {"ASSERT", STATEMENT_ASSERT, 0, 1, ANY_NUMBER, "condition, ..."},
    {"ERROR", STATEMENT_ERROR, 0, 1, 1, "message"},
    {"SAVE", STATEMENT_SAVE, 0, 2, 5, "[name,] start, end [, exec [, load]]"},
    {"PUTFILE", STATEMENT_PUTFILE, 0, 2, 4, "path, [name,] load [, exec]"},
    {"PUTTEXT", STATEMENT_PUTTEXT, 0, 2, 4, "path, [name,] load [, exec]"},
    {"PUTBASIC", STATEMENT_PUTBASIC, 0, 1, 2, "path [, name]"},
    {"CPU", STATEMENT_CPU, 0, 1, 1, "number"},
    {"MAPCHAR", STATEMENT_MAPCHAR, 0, 2, 3, "first, [last,] code"},
    {"RANDOMIZE", STATEMENT_RANDOMIZE, 0, 1, 1, "seed"},
    {"ASM", STATEMENT_ASM, 0, 1, 1, "text"},
    {"SOURCELINE", STATEMENT_SOURCELINE, 0, 1, 2, "line [, path]"},
};

static const Function FUNCTIONS[] = {
    {"LO", OP_LOW},         {"HI", OP_HIGH},
    {"SIN", OP_SIN},        {"COS", OP_COS},
    {"TAN", OP_TAN},        {"ASN", OP_ASIN},
    {"ACS", OP_ACOS},       {"ATN", OP_ATAN},
    {"SQR", OP_SQRT},       {"RAD", OP_RADIANS},
    {"DEG", OP_DEGREES},    {"INT", OP_INTEGER},
    {"ABS", OP_ABS},        {"SGN", OP_SIGN},
    {"RND", OP_RANDOM},     {"NOT", OP_COMPLEMENT},
    {"LOG", OP_LOG10},      {"LN", OP_LN},
    {"EXP", OP_EXP},        {"TIME$", OP_FORMAT_TIME},
    {"STR$", OP_DECIMAL},   {"STR$~", OP_HEXADECIMAL},
    {"VAL", OP_VAL},        {"EVAL", OP_EVAL},
    {"LEN", OP_LENGTH},     {"CHR$", OP_CHARACTER},
    {"ASC", OP_CODE},       {"MID$", OP_MID},
    {"LEFT$", OP_LEFT},     {"RIGHT$", OP_RIGHT},
    {"STRING$", OP_REPEAT}, {"UPPER$", OP_UPPER},
    {"LOWER$", OP_LOWER},
};

// The length of `keyword` if `word` begins with it, or else 0.
static size_t prefix_length(Text word, const char *keyword) {
    size_t length = 0;
    while (keyword[length] && length < word.length &&
           ascii_upper(word.chars[length]) == keyword[length]) {
        length++;
    }
    return keyword[length] ? 0 : length;
}

const Directive *beeb_find_directive(Text word) {
    int initial = word.length > 0 ? ascii_upper(word.chars[0]) : 0;
    for (size_t i = 0; i < COUNT_OF(DIRECTIVES); i++) {
        if (DIRECTIVES[i].name[0] == initial && prefix_length(word, DIRECTIVES[i].name) > 0) {
            return &DIRECTIVES[i];
        }
    }
    return NULL;
}

const Function *beeb_find_function(Text word) {
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        if (prefix_length(word, FUNCTIONS[i].name) == word.length) {
            return &FUNCTIONS[i];
        }
    }
    return NULL;
}

const char *beeb_nearest_keyword(Text word, bool starts_statement) {
    Suggestion suggestion = suggestion_for(word);
    for (size_t i = 0; starts_statement && i < COUNT_OF(DIRECTIVES); i++) {
        suggestion_consider(&suggestion, text_of(DIRECTIVES[i].name));
    }
    for (int i = 0; starts_statement && i < FIRST_EXTRA_MNEMONIC; i++) {
        const char *mnemonic = mos6502_mnemonic_name((Mnemonic)i);
        // Most mnemonics are one slip from several others, so prefer one that starts alike.
        if (word.length >= 2 && text_equal_nocase((Text){word.chars, 2}, (Text){mnemonic, 2})) {
            suggestion_consider(&suggestion, text_of(mnemonic));
        }
    }
    for (size_t i = 0; !starts_statement && word.length > 3 && i < COUNT_OF(FUNCTIONS); i++) {
        suggestion_consider(&suggestion, text_of(FUNCTIONS[i].name));
    }
    return suggestion.best.chars;
}
