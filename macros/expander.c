#include "macros/expander.h"

#include "base/limits.h"

static bool same_word(const Token *a, const Token *b) {
    return a->kind == b->kind && (a->kind == LEXED_WORD     ? a->name == b->name
                                  : a->kind == LEXED_NUMBER ? a->number == b->number
                                                            : false);
}

MacroBody macro_body(Arena *arena, const Token *tokens, size_t count, const Token *parameters,
                     size_t parameter_count) {
    Token *body = arena_copy(arena, tokens, count * sizeof *tokens);
    for (size_t i = 0; i < count; i++) {
        size_t parameter = parameter_count;
        while (parameter > 0 && !same_word(&body[i], &parameters[parameter - 1])) {
            parameter--;
        }
        body[i].parameter = (uint16_t)parameter;
    }
    return (MacroBody){body, count};
}

bool expander_expand(Expander *expander, MacroBody body, const Token *arguments,
                     uint32_t expansion) {
    expander->expanded += body.count + 1;
    if (expander->expanded > LIMIT_EXPANDED_TOKENS) {
        return false;
    }
    ARRAY_RESERVE(expander->waiting, expander->waiting.count + body.count);
    for (size_t i = body.count; i-- > 0;) {
        const Token *written = &body.tokens[i];
        Token token = written->parameter ? arguments[written->parameter - 1] : *written;
        token.span = token.span.start ? token.span : written->span;
        token.site = written->site;
        token.starts_line = written->starts_line || i == 0;
        token.expansion = expansion;
        expander->waiting.items[expander->waiting.count++] = token;
    }
    return true;
}
