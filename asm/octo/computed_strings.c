// A string mode that is given a call or a variable. Only the engine can know the characters, so the
// parser writes a @for over them, with an arm for each of the mode's bodies:
//
//     :calc TEXT { @list(the call) }
//     @for(INDEX, @range(0, @len(TEXT)))
//         @if(0) @elif(@count("abc", CHAR)) the body for abc ... @else @error(...) @end
//     @end
#include "asm/octo/parser.h"

// In a pattern, $0 to $9 stand for these.
enum { SLOT_CALL, SLOT_TEXT, SLOT_INDEX, SLOT_CHAR, SLOT_STRING, SLOT_COUNT };

typedef struct Writer {
    OctoParser *parser;
    Token slots[SLOT_COUNT];
    uint32_t expansion;
} Writer;

// Its @ words are private Names, so that nothing in the program can take their place.
static Token token_of(const Writer *writer, Text word) {
    Names *names = &writer->parser->program->names;
    const Token *call = &writer->slots[SLOT_CALL];
    Token token = {.kind = LEXED_WORD, .span = call->span, .site = call->site};
    char first = word.chars[0];
    if (first == '$') {
        token = writer->slots[word.chars[1] - '0'];
    } else if (first == ',' || first == ')') {
        token.kind = first == ',' ? LEXED_COMMA : LEXED_CLOSE;
    } else if (ascii_is_digit(first)) {
        token.kind = LEXED_NUMBER;
        token.number = first - '0';
    } else if (first == '@') {
        bool is_call = word.chars[word.length - 1] == '(';
        Text name = is_call ? (Text){word.chars + 1, word.length - 2} : word;
        token.kind = is_call ? LEXED_GENERATOR : LEXED_WORD;
        token.name = names_private(names, names_intern(names, name)->text);
    } else {
        token.name = names_intern(names, word);
    }
    return token;
}

static MacroBody body_of(const Writer *writer, const char *pattern) {
    OctoParser *parser = writer->parser;
    Text word;
    parser->collected.count = 0;
    for (Text rest = text_of(pattern); text_next_word(&rest, &word);) {
        ARRAY_PUSH(parser->collected, token_of(writer, word));
    }
    // These take more memory than tokens that are only read again.
    parser->expander.expanded += 4 * parser->collected.count;
    return macro_body(&parser->program->arena, parser->collected.items, parser->collected.count,
                      NULL, 0);
}

static Token call_of(const Writer *writer, const char *pattern) {
    MacroBody body = body_of(writer, pattern);
    Token token = writer->slots[SLOT_CALL];
    token.kind = LEXED_WHOLE_CALL;
    token.call = arena_copy(&writer->parser->program->arena, &body, sizeof body);
    return token;
}

static Token name_of(const Writer *writer, TokenKind kind, Name *name) {
    Token token = writer->slots[SLOT_CALL];
    token.kind = (uint8_t)kind;
    token.quoted = kind == LEXED_STRING;
    token.name = name;
    return token;
}

// Each goes in front of what was written before it.
static bool put(const Writer *writer, const char *pattern) {
    return octo_expand_body(writer->parser, body_of(writer, pattern), NULL, writer->expansion);
}

static bool uses_calls(MacroBody body) {
    for (size_t i = 0; i < body.count; i++) {
        if (body.tokens[i].parameter == 1) {
            return true;
        }
    }
    return false;
}

bool octo_expand_computed_string(OctoParser *parser, const Meaning *mode, Token call,
                                 uint32_t expansion) {
    Program *program = parser->program;
    const char *name = mode->name->text.chars;
    for (const ModeBody *part = mode->kept.mode_bodies; part; part = part->earlier) {
        if (uses_calls(part->body)) {
            return octo_fail_as(parser, CODE_ARGUMENTS, call.span,
                                "the string mode '%s' uses CALLS, so it needs a written string",
                                name);
        }
    }
    Writer writer = {.parser = parser, .slots[SLOT_CALL] = call, .expansion = expansion};
    Name *text = names_private(&program->names, mode->name->text);
    octo_meaning(parser, text)->is_hidden = true;
    writer.slots[SLOT_TEXT] = name_of(&writer, LEXED_WORD, text);
    writer.slots[SLOT_INDEX] =
        name_of(&writer, LEXED_WORD, names_private(&program->names, text_of("INDEX")));
    writer.slots[SLOT_CHAR] = call_of(&writer, "@at( $1 , $2 )");
    const char *complaint =
        arena_format(&program->arena, "the string mode '%s' does not have character ", name);
    writer.slots[SLOT_STRING] =
        name_of(&writer, LEXED_STRING, names_private(&program->names, text_of(complaint)));

    bool written = put(&writer, "@else @error( $4 , $3 ) @end @end");
    for (const ModeBody *part = mode->kept.mode_bodies; part && written; part = part->earlier) {
        writer.slots[SLOT_STRING] = name_of(&writer, LEXED_STRING, part->alphabet);
        // As calls, they are bytes where they stand alone, just as numbers would be.
        Token arguments[] = {call, writer.slots[SLOT_CHAR], call_of(&writer, "@sum( $2 )"),
                             call_of(&writer, "@at( @find( @grid( 1 , $4 ) , $3 ) , 1 )")};
        written = octo_expand_body(parser, part->body, arguments, expansion) &&
                  put(&writer, "@elif( @count( $4 , $3 ) )");
    }
    return written && put(&writer, ":calc $1 { @list( $0 ) } "
                                   "@for( $2 , @range( 0 , @len( $1 ) ) ) @if( 0 )");
}
