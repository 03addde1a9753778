// From source text to finished things, with no host at all.
#include "tests/support/unit.h"

#include "machine/bare_6502.h"
#include "machine/chip8_machine.h"
#include "output/render.h"
#include "tests/support/memory_files.h"

typedef struct Made {
    EmbeddedFile table[2];
    FileSystem files;
    AssemblyOptions options;
    Assembly *assembly;
    Outputs outputs;
} Made;

static void make(Made *made, Syntax syntax, const char *source, const char *output) {
    const char *name = "game";
    *made = (Made){.table = {{name, bytes_of_text(text_of(source))}}};
    made->files = memory_files(made->table);
    made->options = (AssemblyOptions){.syntax = syntax,
                                      .files = &made->files,
                                      .sources = {&made->table[0].path, 1, 1},
                                      .keep_details = true};
    made->assembly = assemble(&made->options);
    OutputOptions wanted = {.paths = {&output, 1, 1}, .listing_file = "listing"};
    OutputContext context = {.title = text_of("Sums"), .player = chip8_default_options()};
    assert_true(output_render(made->assembly, &wanted, &context, &made->outputs));
}

static const char *text_named(Made *made, const char *path) {
    return arena_string(&made->outputs.arena,
                        text_of_bytes(outputs_find(&made->outputs, path)->contents));
}

static void finish(Made *made, Machine *machine) {
    machine_free(machine);
    outputs_free(&made->outputs);
    assembly_free(made->assembly);
}

TEST(a_bbc_program_becomes_a_disc_a_listing_and_a_run) {
    Made made;
    make(&made, SYNTAX_BEEB,
         "ORG &2000\n.start LDA #letter : JSR &FFEE : RTS\nletter = 65\n"
         "SAVE \"Game\", start, P%\n",
         "game.ssd");
    // DFS has its first name at byte 8, and its first file in sector 2.
    Bytes disc = outputs_find(&made.outputs, "game.ssd")->contents;
    assert_memory_equal(disc.data + 8, "Game   $", 8);
    assert_memory_equal(disc.data + 512, "\xA9\x41\x20\xEE\xFF\x60", 6);
    assert_contains(text_named(&made, "listing"), "2000  A9 41");

    Machine *machine = bare_6502_new(0, made.assembly->memory);
    OutsideCall call = machine->kind->cpu->call(machine, 0x2000);
    for (int steps = 0; !machine->kind->cpu->has_returned(machine, call); steps++) {
        assert_in_range(steps, 0, 100);
        machine_run(machine, (RunLimits){.frame = 1});
    }
    assert_bytes_equal(buffer_bytes(&machine->output), BYTES("A"));
    finish(&made, machine);
}

TEST(a_chip8_program_becomes_a_page_a_listing_and_a_run) {
    Made made;
    make(&made, SYNTAX_OCTO, ": main v0 := 40 v0 += 2 i := sum save v0 exit : sum 0", "game.html");
    assert_contains(text_named(&made, "game.html"), "<title>Sums</title>");
    assert_contains(text_named(&made, "listing"), "60 28");

    Chip8Options options = chip8_default_options();
    Machine *machine = chip8_machine_new(chip8_new(&options, made.assembly->rom, 1));
    machine_run(machine, (RunLimits){.clock = 100, .frame = 1});
    assert_int_equal(machine->state, MACHINE_EXITED);
    assert_int_equal(machine_memory(machine)[0x20A], 42);
    finish(&made, machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bbc_program_becomes_a_disc_a_listing_and_a_run),
        cmocka_unit_test(a_chip8_program_becomes_a_page_a_listing_and_a_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
