#include "disk/basic_keywords.h"

#include "base/memory.h"

enum {
    WORD = KEYWORD_WHOLE_WORD,
    COMMAND = KEYWORD_OPERANDS,
    PREFIX = KEYWORD_STATEMENT,
    LINES = KEYWORD_LINE_NUMBERS,
    VARIABLE = KEYWORD_PSEUDO_VARIABLE | COMMAND | WORD,
};

// In the order that the BASIC ROM searches, which decides what an abbreviation means.
static const BasicKeyword KEYWORDS[] = {
    {"AND", 0x80, 0},
    {"ABS", 0x94, 0},
    {"ACS", 0x95, 0},
    {"ADVAL", 0x96, 0},
    {"ASC", 0x97, 0},
    {"ASN", 0x98, 0},
    {"ATN", 0x99, 0},
    {"AUTO", 0xC6, LINES},
    {"BGET", 0x9A, WORD},
    {"BPUT", 0xD5, COMMAND | WORD},
    {"COLOUR", 0xFB, COMMAND},
    {"CALL", 0xD6, COMMAND},
    {"CHAIN", 0xD7, COMMAND},
    {"CHR$", 0xBD, 0},
    {"CLEAR", 0xD8, WORD},
    {"CLOSE", 0xD9, COMMAND | WORD},
    {"CLG", 0xDA, WORD},
    {"CLS", 0xDB, WORD},
    {"COS", 0x9B, 0},
    {"COUNT", 0x9C, WORD},
    {"DATA", 0xDC, KEYWORD_REST_OF_LINE},
    {"DEG", 0x9D, 0},
    {"DEF", 0xDD, 0},
    {"DELETE", 0xC7, LINES},
    {"DIV", 0x81, 0},
    {"DIM", 0xDE, COMMAND},
    {"DRAW", 0xDF, COMMAND},
    {"ENDPROC", 0xE1, WORD},
    {"END", 0xE0, WORD},
    {"ENVELOPE", 0xE2, COMMAND},
    {"ELSE", 0x8B, PREFIX | LINES},
    {"EVAL", 0xA0, 0},
    {"ERL", 0x9E, WORD},
    {"ERROR", 0x85, PREFIX},
    {"EOF", 0xC5, WORD},
    {"EOR", 0x82, 0},
    {"ERR", 0x9F, WORD},
    {"EXP", 0xA1, 0},
    {"EXT", 0xA2, WORD},
    {"FOR", 0xE3, COMMAND},
    {"FALSE", 0xA3, WORD},
    {"FN", 0xA4, KEYWORD_NAME},
    {"GOTO", 0xE5, COMMAND | LINES},
    {"GET$", 0xBE, 0},
    {"GET", 0xA5, 0},
    {"GOSUB", 0xE4, COMMAND | LINES},
    {"GCOL", 0xE6, COMMAND},
    {"HIMEM", 0x93, VARIABLE},
    {"INPUT", 0xE8, COMMAND},
    {"IF", 0xE7, COMMAND},
    {"INKEY$", 0xBF, 0},
    {"INKEY", 0xA6, 0},
    {"INT", 0xA8, 0},
    {"INSTR(", 0xA7, 0},
    {"LIST", 0xC9, LINES},
    {"LINE", 0x86, 0},
    {"LOAD", 0xC8, COMMAND},
    {"LOMEM", 0x92, VARIABLE},
    {"LOCAL", 0xEA, COMMAND},
    {"LEFT$(", 0xC0, 0},
    {"LEN", 0xA9, 0},
    {"LET", 0xE9, PREFIX},
    {"LOG", 0xAB, 0},
    {"LN", 0xAA, 0},
    {"MID$(", 0xC1, 0},
    {"MODE", 0xEB, COMMAND},
    {"MOD", 0x83, 0},
    {"MOVE", 0xEC, COMMAND},
    {"NEXT", 0xED, COMMAND},
    {"NEW", 0xCA, WORD},
    {"NOT", 0xAC, 0},
    {"OLD", 0xCB, WORD},
    {"ON", 0xEE, COMMAND},
    {"OFF", 0x87, 0},
    {"OR", 0x84, 0},
    {"OPENIN", 0x8E, 0},
    {"OPENOUT", 0xAE, 0},
    {"OPENUP", 0xAD, 0},
    {"OSCLI", 0xFF, COMMAND},
    {"PRINT", 0xF1, COMMAND},
    {"PAGE", 0x90, VARIABLE},
    {"PTR", 0x8F, VARIABLE},
    {"PI", 0xAF, WORD},
    {"PLOT", 0xF0, COMMAND},
    {"POINT(", 0xB0, 0},
    {"PROC", 0xF2, COMMAND | KEYWORD_NAME},
    {"POS", 0xB1, WORD},
    {"RETURN", 0xF8, WORD},
    {"REPEAT", 0xF5, 0},
    {"REPORT", 0xF6, WORD},
    {"READ", 0xF3, COMMAND},
    {"REM", 0xF4, KEYWORD_REST_OF_LINE},
    {"RUN", 0xF9, WORD},
    {"RAD", 0xB2, 0},
    {"RESTORE", 0xF7, COMMAND | LINES},
    {"RIGHT$(", 0xC2, 0},
    {"RND", 0xB3, WORD},
    {"RENUMBER", 0xCC, LINES},
    {"STEP", 0x88, 0},
    {"SAVE", 0xCD, COMMAND},
    {"SGN", 0xB4, 0},
    {"SIN", 0xB5, 0},
    {"SQR", 0xB6, 0},
    {"SPC", 0x89, 0},
    {"STR$", 0xC3, 0},
    {"STRING$(", 0xC4, 0},
    {"SOUND", 0xD4, COMMAND},
    {"STOP", 0xFA, WORD},
    {"TAN", 0xB7, 0},
    {"THEN", 0x8C, PREFIX | LINES},
    {"TO", 0xB8, 0},
    {"TAB(", 0x8A, 0},
    {"TRACE", 0xFC, COMMAND | LINES},
    {"TIME", 0x91, VARIABLE},
    {"TRUE", 0xB9, WORD},
    {"UNTIL", 0xFD, COMMAND},
    {"USR", 0xBA, 0},
    {"VDU", 0xEF, COMMAND},
    {"VAL", 0xBB, 0},
    {"VPOS", 0xBC, WORD},
    {"WIDTH", 0xFE, COMMAND},
};

const BasicKeyword *basic_match_keyword(Text text, size_t *length) {
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        const char *name = KEYWORDS[i].name;
        size_t same = 0;
        while (same < text.length && name[same] && name[same] == text.chars[same]) {
            same++;
        }
        bool whole = name[same] == '\0';
        if (whole || (same > 0 && same < text.length && text.chars[same] == '.')) {
            *length = same + !whole;
            return &KEYWORDS[i];
        }
    }
    return NULL;
}

const BasicKeyword *basic_keyword_of_token(unsigned token) {
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        const BasicKeyword *keyword = &KEYWORDS[i];
        bool assignable = keyword->traits & KEYWORD_PSEUDO_VARIABLE;
        if (token == keyword->token || (assignable && token - BASIC_ASSIGNED == keyword->token)) {
            return keyword;
        }
    }
    return NULL;
}
