// Stepping forwards and backwards at random must always find the state that a straight run gives.
#include "machine/bare_6502.h"
#include "machine/chip8_machine.h"
#include "machine/debug/motion.h"
#include "tests/support/memory_files.h"
#include "tests/support/unit.h"

enum { MOVES = 400 };

#define PROGRAM(text) \
    { (const uint8_t *)(text), sizeof(text) - 1 }

static const EmbeddedFile FILES[] = {
    {"a.6502", PROGRAM("MACRO MIX n\nEOR #n\nROL A\nENDMACRO\nORG &2000\n.start\nJSR stir\nMIX 7\n"
                       "STA &FE30\nINC &8000\nLDX #9\n.spin DEX : BNE spin\nJMP start\n"
                       ".stir\nPHA\nADC &8000\nMIX 3\nSTA &70,Y\nINY\nPLA\nADC &70\nRTS\n")},
    {"a.8o", PROGRAM(":macro mix { v1 := random 255\nv2 ^= v1 }\n: cell 0 0 0\n"
                     ": stir\nmix\ni := cell\nbcd v2\nsprite v1 v2 3\n;\n: main loop\nstir\nmix\n"
                     "if v3 key then v4 += 1\nif v1 == 7 then v5 := key\ndelay := v1\nagain\n")},
    {NULL, {NULL, 0}},
};

static Game new_game(const AddressIndex *index) {
    const Assembly *assembly = index->assembly;
    Chip8Options options = chip8_default_options();
    Game game = {.index = index};
    if (assembly->syntax == SYNTAX_BEEB) {
        game.machine = bare_6502_new(CPU_6502, assembly->memory);
        (void)MOS6502_CPU.call(game.machine, 0x2000);
        return game;
    }
    game.machine = chip8_machine_new(chip8_new(&options, assembly->rom, 5));
    for (int press = 0; press < 3000; press++) {
        uint8_t key = (uint8_t)(press % 3);
        ARRAY_PUSH(game.script.changes, (KeyChange){(uint32_t)press * 9, key, 1});
        ARRAY_PUSH(game.script.changes, (KeyChange){(uint32_t)press * 9 + 4, key, -1});
    }
    return game;
}

static void assert_same_state(Machine *machine, Machine *straight) {
    assert_int_equal(machine->clock, straight->clock);
    assert_int_equal(machine->frame, straight->frame);
    assert_int_equal(machine->depth, straight->depth);
    for (size_t i = 0; i < machine->kind->cpu->register_count; i++) {
        assert_int_equal(machine->kind->get(machine, i), straight->kind->get(straight, i));
    }
    assert_true(memcmp(machine_memory(machine), machine_memory(straight), ADDRESS_COUNT) == 0);
    if (machine->kind->screen) {
        Screen screen = machine->kind->screen(machine);
        assert_memory_equal(screen.pixels, straight->kind->screen(straight).pixels,
                            (size_t)screen.width * screen.height);
    }
}

static void check_against_straight_run(const Game *game) {
    Game straight = new_game(game->index);
    const Machine *machine = game->machine;
    while (straight.machine->clock < machine->clock || straight.machine->frame < machine->frame ||
           straight.machine->state != machine->state) {
        game_advance(&straight, (RunLimits){machine->clock, UINT32_MAX, 0});
    }
    assert_same_state(game->machine, straight.machine);
    game_free(&straight);
}

static void wander(Syntax syntax, int frames_at_first) {
    FileSystem files = memory_files(FILES);
    const char *path = FILES[syntax].path;
    AssemblyOptions options = {
        .syntax = syntax, .files = &files, .sources = {&path, 1, 1}, .keep_details = true};
    Assembly *assembly = assemble(&options);
    assert_int_equal(assembly->diagnostics.errors, 0);
    AddressIndex *index = address_index_new(assembly);
    Game game = new_game(index);
    Debugger debugger;
    Problem problem;
    debugger_begin(&debugger, &(DebugStart){.game = &game});
    while (frames_at_first-- > 0) {
        assert_true(motion_forward(&debugger, MOTION_FRAME, &problem));
    }
    uint64_t random = 1;
    int moves_back = 0;
    for (int move = 0; move < MOVES; move++) {
        random = hash_mix(random, 1);
        Motion motion = (Motion)(MOTION_INSTRUCTION + random % MOTION_FRAME);
        bool goes_back = random >> 20 & 1;
        uint64_t before = game.machine->clock;
        if ((goes_back ? motion_back : motion_forward)(&debugger, motion, &problem)) {
            assert_true(goes_back ? game.machine->clock <= before : game.machine->clock >= before);
            moves_back += game.machine->clock < before;
            check_against_straight_run(&game);
        }
    }
    assert_in_range(moves_back, MOVES / 4, MOVES);
    assert_in_range(debugger.timeline.checkpoints.count, 1, MOST_CHECKPOINTS);
    debugger_free(&debugger);
    game_free(&game);
    address_index_free(index);
    assembly_free(assembly);
}

TEST(a_6502_finds_the_same_states) {
    wander(SYNTAX_BEEB, 1);
}

TEST(a_chip8_finds_the_same_states_with_its_keys_and_random_numbers) {
    wander(SYNTAX_OCTO, 125);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_6502_finds_the_same_states),
        cmocka_unit_test(a_chip8_finds_the_same_states_with_its_keys_and_random_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
