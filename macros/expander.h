// Token macros. A call puts the body, with arguments in place of parameters, in front of the
// tokens still to be read. Nothing is rescanned, and the count of tokens made is bounded.
#ifndef ADDER_MACROS_EXPANDER_H
#define ADDER_MACROS_EXPANDER_H

#include "base/token.h"

enum { MOST_MACRO_PARAMETERS = 1000 };

typedef struct MacroBody {
    const Token *tokens;
    size_t count;
} MacroBody;

// All zeros is an empty one.
typedef struct Expander {
    ARRAY(Token) waiting; // the next is last
    size_t expanded;
} Expander;

// Of two parameters with one name, the later wins.
MacroBody macro_body(Arena *arena, const Token *tokens, size_t count, const Token *parameters,
                     size_t parameter_count);

// False if that would pass LIMIT_EXPANDED_TOKENS.
bool expander_expand(Expander *expander, MacroBody body, const Token *arguments,
                     uint32_t expansion);

static inline void expander_put_back(Expander *expander, Token token) {
    ARRAY_PUSH(expander->waiting, token);
}

// False if no token is waiting.
static inline bool expander_take(Expander *expander, Token *token) {
    if (expander->waiting.count == 0) {
        return false;
    }
    *token = expander->waiting.items[--expander->waiting.count];
    return true;
}

#endif
