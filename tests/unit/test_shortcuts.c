// Both scanners read the commonest statements by hand, for speed. Seeded random text must give the
// same result with those shortcuts as without.
#include "asm/beeb/beeb.h"
#include "asm/beeb/parser.h"
#include "tests/support/memory_files.h"
#include "tests/support/unit.h"

enum { TEXTS = 400, STATEMENTS_PER_TEXT = 50 };

#define PICK(seed, choices) (choices)[random_below(seed, COUNT_OF(choices))]

// Mostly what the shortcut takes, with everything that borders on it.
static void write_statement(uint32_t *seed, Buffer *text) {
    static const char *const words[] = {"LDA",  "sta",  "ASL",  "NOP",  "JMP",  "ldx", "PHX",
                                        "EQUB", "equw", "EQUS", "EQUD", "SKIP", "call"};
    static const char *const gaps[] = {" ", " ", " ", "", "\t", "   "};
    static const char *const prefixes[] = {"", "", "", "", "", "#", "#", "# ", "(", "-", "<"};
    static const char *const plain[] = {"x", "Y", "name", "_1", "0", "255", "&FF", "$1a", "A", "a"};
    static const char *const odd[] = {
        "A1",     "a%",        "s$",         "TIME$",      "TIME",     "P%",
        "1.5",    "1E2",       "1_0",        "12ab",       "&",        "&1_0",
        "&1EOR1", "&FFFFFFFF", "&100000000", "&000000001", "%10",      "'a'",
        "\"s\"",  "LO(x)",     "*",          "x.y",        "",         "12345678901234567890",
        "%",      "%12",       "%1_0",       "%111100001", "99999999", "4294967296"};
    static const char *const joints[] = {",", ", ", " ,", ",,", "+", " "};
    static const char *const suffixes[] = {"",   "",    "",    "",    "",    "",  ",X",
                                           ",y", ", X", " ,Y", ",XY", "),Y", ",", " "};
    static const char *const ends[] = {"\n", "\n", "\r\n", ":", " : ", " \\ x\n", ";\n", "{", "}"};
    buffer_string(text, PICK(seed, words));
    buffer_string(text, PICK(seed, gaps));
    buffer_string(text, PICK(seed, prefixes));
    for (uint32_t more = random_below(seed, 3) == 0 ? 1 + random_below(seed, 3) : 0;; more--) {
        buffer_string(text, random_below(seed, 4) > 0 ? PICK(seed, plain) : PICK(seed, odd));
        if (more == 0) {
            break;
        }
        buffer_string(text, PICK(seed, joints));
    }
    buffer_string(text, PICK(seed, suffixes));
    buffer_string(text, PICK(seed, ends));
}

static void describe_term(const Term *term, Buffer *out) {
    buffer_format(out, " [%d %d %u+%u ", term->op, term->flags, term->span.start,
                  term->span.length);
    if (term->op == OP_NUMBER) {
        buffer_format(out, "%a", term->number);
    } else if (term->op == OP_NAME) {
        buffer_string(out, term->name->text.chars);
    } else if (term->op == OP_FAULT) {
        buffer_string(out, term->fault->message);
    }
}

static void describe_statements(Text text, bool spaced, bool grammar_only, Buffer *out) {
    AssemblyOptions options = {.spaced_mnemonics = spaced};
    SourceMap sources = {0};
    Program program;
    program_init(&program, &options, BEEB_DIALECT.library_extension, &sources);
    const SourceFile *source = source_add(&sources, "case", text, NO_SPAN);
    BeebParser *parser = BEEB_DIALECT.open(&program);
    parser->grammar_only = grammar_only;
    Unit unit = BEEB_DIALECT.parse(parser, (Span){source->base, (uint32_t)text.length}, PARSE_FILE);
    assert_true(unit.count >= STATEMENTS_PER_TEXT);
    for (const Statement *at = unit.statements; at < unit.statements + unit.count; at++) {
        buffer_format(out, "\n%.*s: %d %d %d %d %u", TEXT_ARGS(source_text(&sources, at->span)),
                      at->kind, at->variant, at->word, at->may_be_a_macro, at->span.start);
        const Term *term = at->terms;
        for (uint32_t left = at->count; left > 0; left -= term++->flags & TERM_LAST) {
            describe_term(term, out);
        }
    }
    BEEB_DIALECT.close(parser);
    program_free(&program);
    source_map_free(&sources);
}

static void assert_same_lines(Text quick, Text slow) {
    for (Text left, right; text_next_line(&quick, &left) && text_next_line(&slow, &right);) {
        if (!text_equal(left, right)) {
            fail_msg("the shortcut gave\n%.*s\nand the grammar\n%.*s", TEXT_ARGS(left),
                     TEXT_ARGS(right));
        }
    }
    assert_int_equal(quick.length + slow.length, 0);
}

TEST(the_beebasm_shortcut_makes_the_statements_that_the_grammar_does) {
    uint32_t seed = 1;
    for (int i = 0; i < TEXTS; i++) {
        Buffer text = {0};
        Buffer quick = {0};
        Buffer slow = {0};
        for (int j = 0; j < STATEMENTS_PER_TEXT; j++) {
            write_statement(&seed, &text);
        }
        describe_statements(buffer_as_text(&text), i % 2, false, &quick);
        describe_statements(buffer_as_text(&text), i % 2, true, &slow);
        assert_same_lines(buffer_as_text(&quick), buffer_as_text(&slow));
        buffer_free(&text);
        buffer_free(&quick);
        buffer_free(&slow);
    }
}

// Those with bit 7 set, and 0x1C and 0x2A, share their low four bits with the ones that matter.
TEST(comments_end_in_the_same_places_with_and_without_vector_instructions) {
    static const char common[] = "\\;\n\n\r\t       ";
    static const char rare[] = "x:\0\1\v\f\x1C\x2A\x8A\xA0\xDC";
    uint32_t seed = 1;
    size_t far_skips = 0;
    for (int i = 0; i < TEXTS; i++) {
        char text[300];
        for (size_t at = 0; at < sizeof text; at++) {
            const char *choices = random_below(&seed, 2 + (uint32_t)i % 30) == 0 ? rare : common;
            text[at] = choices[random_below(&seed, sizeof rare - 1)];
        }
        BeebParser quick = {.feed.text = {text, sizeof text}};
        for (size_t at = 0; at <= sizeof text; at++) {
            size_t end = at;
            for (bool in_comment = false; end < sizeof text; end++) {
                char c = text[end];
                in_comment = c != '\n' && c != '\r' && (in_comment || c == ';' || c == '\\');
                if (!in_comment && c != ' ' && c != '\t' && c != '\n' && c != '\r') {
                    break;
                }
            }
            quick.grammar_only = at % 2;
            quick.feed.next_return = 0;
            assert_int_equal(beeb_skip_to_statement(&quick, at), end);
            far_skips += end - at > 64;
        }
    }
    assert_true(far_skips > TEXTS);
}

// Replaces the text with its ROM, and with the place in the source of each run of bytes.
static void assemble_octo(Buffer *text) {
    const EmbeddedFile table[] = {{"case", bytes_of_text(buffer_as_text(text))}, {0}};
    const char *path = table[0].path;
    FileSystem files = memory_files(table);
    AssemblyOptions options = {
        .syntax = SYNTAX_OCTO, .files = &files, .sources = {&path, 1, 1}, .keep_details = true};
    Assembly *assembly = assemble(&options);
    assert_true(assembly->rom.length >= STATEMENTS_PER_TEXT);
    text->length = 0;
    buffer_append(text, assembly->rom.data, assembly->rom.length);
    assert_true(assembly->placements.count > 1);
    for (size_t i = 0; i < assembly->placements.count; i++) {
        const Placement *placement = &assembly->placements.items[i];
        buffer_format(text, " %u:%u+%u", placement->address, placement->span.start,
                      placement->span.length);
    }
    assembly_free(assembly);
}

// The shortcut knows only "0x", so "0X" sends the same program through flex.
TEST(the_octo_shortcut_reads_the_bytes_that_flex_does) {
    static const char *const digits[] = {"00", "7f", "FF", "a5", "1", "0FF", "10"};
    static const char *const gaps[] = {" ",  " ",   " ",        "\n",      "\r\n",  "\t",
                                       "  ", "#\n", " # x\r\t", " v0 := ", "\n\n ", " \v\n"};
    uint32_t seed = 1;
    for (int i = 0; i < TEXTS / 10; i++) {
        Buffer texts[2] = {{0}, {0}};
        for (int j = 0; j < STATEMENTS_PER_TEXT; j++) {
            const char *gap = j == 0 ? ": main " : PICK(&seed, gaps);
            const char *number = PICK(&seed, digits);
            buffer_format(&texts[0], "%s0x%s", gap, number);
            buffer_format(&texts[1], "%s0X%s", gap, number);
        }
        assemble_octo(&texts[0]);
        assemble_octo(&texts[1]);
        assert_true(text_equal(buffer_as_text(&texts[0]), buffer_as_text(&texts[1])));
        buffer_free(&texts[0]);
        buffer_free(&texts[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_beebasm_shortcut_makes_the_statements_that_the_grammar_does),
        cmocka_unit_test(comments_end_in_the_same_places_with_and_without_vector_instructions),
        cmocka_unit_test(the_octo_shortcut_reads_the_bytes_that_flex_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
