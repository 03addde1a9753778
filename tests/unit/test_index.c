#include "tests/support/unit.h"

#include "asm/index/index.h"
#include "tests/support/memory_files.h"

static const char *const KINDS[] = {"undefined", "predefined", "label",    "constant",
                                    "alias",     "macro",      "function", "parameter",
                                    "variable",  "section",    "pool"};

typedef struct Subject {
    EmbeddedFile table[2];
    FileSystem files;
    const char *path;
    AssemblyOptions options;
    Assembly *assembly;
    Buffer text;
} Subject;

static void begin(Subject *subject, Syntax syntax, const char *source) {
    *subject = (Subject){.table = {{"main", bytes_of_text(text_of(source))}}, .path = "main"};
    subject->files = memory_files(subject->table);
    subject->options = (AssemblyOptions){.syntax = syntax,
                                         .files = &subject->files,
                                         .sources = {&subject->path, 1, 1},
                                         .keep_details = true};
    subject->assembly = assemble(&subject->options);
}

static void finish(Subject *subject) {
    assembly_free(subject->assembly);
    buffer_free(&subject->text);
}

static void append_place(Subject *subject, const char *before, Span span) {
    Location place = source_locate(&subject->assembly->sources, span.start);
    buffer_format(&subject->text, "%s%u:%u", before, place.line, place.column);
}

// Each error's code and line.
static void expect_errors(Subject *subject, const char *expected) {
    const Diagnostics *diagnostics = &subject->assembly->diagnostics;
    subject->text.length = 0;
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *error = diagnostics->list.items[i];
        buffer_format(&subject->text, "%s%s %u", i > 0 ? ", " : "",
                      diagnostic_code_name(error->code),
                      source_locate(&subject->assembly->sources, error->span.start).line);
    }
    assert_string_equal(buffer_terminated(&subject->text), expected);
}

// For each thing of this name: its kind, where its scope starts, its definitions (=) and its uses.
static void expect_name(Subject *subject, const char *name, const char *expected) {
    const Index *index = assembly_index(subject->assembly);
    subject->text.length = 0;
    for (size_t i = 0; i < index->entries.count; i++) {
        const IndexEntry *entry = index->entries.items[i];
        if (!text_is(entry->name, name)) {
            continue;
        }
        buffer_format(&subject->text, "%s%s", subject->text.length > 0 ? "; " : "",
                      KINDS[entry->kind]);
        if (entry->scope) {
            append_place(subject, " in ", entry->scope->span);
        }
        for (size_t j = 0; j < index->occurrences.count; j++) {
            const Occurrence *occurrence = &index->occurrences.items[j];
            if (occurrence->entry == entry) {
                assert_true(text_is(source_text(index->sources, occurrence->span), name));
                append_place(subject, occurrence->defines ? " =" : " ", occurrence->span);
            }
        }
    }
    assert_string_equal(buffer_terminated(&subject->text), expected);
}

TEST(three_errors_leave_the_definitions_and_uses) {
    Subject subject;
    begin(&subject, SYNTAX_BEEB,
          "ORG &1900\n"
          "lives = 3\n"
          "IF lives > 9\n"
          ".start LDA #lives\n"
          "{\n"
          ".loop LDX #(lives\n"
          "BNE loop\n"
          "}\n"
          "MACRO put n : EQUB n : ENDMACRO\n"
          "put strat\n"
          ".last JMP start\n");
    expect_errors(&subject, "unbalanced 3, syntax 6, undefined 10");
    expect_name(&subject, "lives", "constant =2:1 3:4 4:13 6:13");
    expect_name(&subject, "start", "label =4:2 11:11");
    expect_name(&subject, "loop", "label in 5:1 =6:2 7:5");
    expect_name(&subject, "put", "macro =9:7 10:1");
    expect_name(&subject, "n", "parameter in 9:1 =9:11 9:20");
    expect_name(&subject, "strat", "undefined 10:5");
    assert_int_equal(subject.assembly->symbols.count, 4);
    assert_true(subject.assembly->symbols.items[1].value.number == 0x1900);
    assert_int_equal(subject.assembly->memory[0x1901], 3);
    finish(&subject);
}

TEST(three_errors_in_octo) {
    Subject subject;
    begin(&subject, SYNTAX_OCTO,
          ":alias x v1\n"
          ":macro bump x { x += step }\n"
          ":if DEBUG\n"
          ": main bump x\n"
          "x := 300\n"
          "jump mian\n"
          ":const step 2\n");
    expect_errors(&subject, "unbalanced 3, range 5, undefined 6");
    expect_name(&subject, "x", "alias =1:8 4:13 5:1; parameter in 2:1 =2:13 2:17");
    expect_name(&subject, "step", "constant 2:22 =7:8");
    expect_name(&subject, "bump", "macro =2:8 4:8");
    finish(&subject);
}

TEST(a_name_in_a_macro_means_what_each_caller_sees) {
    Subject subject;
    begin(&subject, SYNTAX_BEEB,
          "MACRO go : JMP out : ENDMACRO\n"
          "{ go : .out }\n"
          "{ go : .out }\n"
          "FOR out, 0, 1 : EQUB out : NEXT\n");
    expect_name(&subject, "out",
                "label in 2:1 1:16 =2:9; label in 3:1 1:16 =3:9; variable in 4:1 =4:5 4:22");
    finish(&subject);
}

TEST(each_part_of_a_path_is_a_name) {
    Subject subject;
    begin(&subject, SYNTAX_BEEB,
          ".music { .init { .init RTS } }\n"
          "MACRO m : .init : ENDMACRO : .made m\n"
          "JSR music.init.init : JSR made.init\n"
          "IF 0 : JSR music.init : ENDIF\n"
          ".@ BNE @-\n");
    expect_errors(&subject, "");
    expect_name(&subject, "music", "label =1:2 3:5 4:12");
    expect_name(&subject, "init",
                "label in 1:8 =1:11 3:11 4:18; label in 1:16 =1:19 3:16; label in 2:1 =2:12 3:32");
    expect_name(&subject, "@-", "");
    finish(&subject);
}

TEST(arms_that_are_not_taken_are_indexed) {
    Subject subject;
    begin(&subject, SYNTAX_BEEB, "IF 0\nsize = 1 : EQUB size\nELSE\nsize = 2\nENDIF\nEQUB size\n");
    expect_name(&subject, "size", "constant =2:1 2:17 =4:1 6:6");
    const IndexEntry *size =
        index_find(subject.assembly->index, NULL, NAME_CONSTANT, text_of("size"));
    assert_int_equal(source_locate(&subject.assembly->sources, size->span.start).line, 4);
    assert_true(size->observed.first.number == 2);
    assert_int_equal(subject.assembly->not_taken.count, 1);
    Text arm = source_text(&subject.assembly->sources, subject.assembly->not_taken.items[0]);
    assert_true(text_is(text_trim(arm), "size = 1 : EQUB size"));
    finish(&subject);
}

TEST(a_missing_end_hides_no_error_and_adds_none) {
    static const char *const cases[][2] = {
        {"IF 0\n  junk here\n.a\nJMP a : JMP b\n", "unbalanced 1, undefined 4"},
        {"IF 1\nx = 1\nELSE\nx = 2\nEQUB y\n", "unbalanced 1, undefined 5"},
        {"IF 0\n  @for(i, 1)\nNOP\n", "unbalanced 1"},
        {"MACRO m n\nEQUB n\n\nm 1\nEQUB y\n", "unbalanced 1, undefined 5"},
        {"MACRO m n\n  EQUB n\nMACRO k\n  m 1\nENDMACRO\nk : LDA #256\n", "unbalanced 3, range 6"},
        {"x = 1\nELSE\nx = 2\nENDIF\nEQUB y\n", "unbalanced 2, unbalanced 4, undefined 5"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Subject subject;
        begin(&subject, SYNTAX_BEEB, cases[i][0]);
        expect_errors(&subject, cases[i][1]);
        finish(&subject);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_errors_leave_the_definitions_and_uses),
        cmocka_unit_test(three_errors_in_octo),
        cmocka_unit_test(a_name_in_a_macro_means_what_each_caller_sees),
        cmocka_unit_test(each_part_of_a_path_is_a_name),
        cmocka_unit_test(arms_that_are_not_taken_are_indexed),
        cmocka_unit_test(a_missing_end_hides_no_error_and_adds_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
