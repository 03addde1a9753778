#include "machine/game.h"

void game_add_breakpoint(Game *game, uint16_t address, const char *name) {
    if (!game->breakpoints) {
        game->breakpoints = memory_zeroed(CHIP8_MEMORY_SIZE, sizeof *game->breakpoints);
    }
    game->breakpoints[address] = name;
}

void game_step(Game *game, uint16_t held) {
    Chip8 *machine = game->machine;
    if (game->frames_begun == machine->frame) {
        game->frames_begun++;
        chip8_set_keys(machine, held | key_script_play(&game->script, machine->frame));
        key_recording_note(&game->recording, machine->frame, machine->keys);
    }
    bool may_stop = game->breakpoints && !game->breakpoint && machine->state == CHIP8_RUNNING;
    game->breakpoint = may_stop ? game->breakpoints[machine->pc] : NULL;
    if (!game->breakpoint) {
        chip8_step(machine);
    }
}

void game_run_frame(Game *game, uint16_t held) {
    uint32_t frame = game->machine->frame;
    do {
        game_step(game, held);
    } while (game->machine->frame == frame && !game->breakpoint &&
             !chip8_has_stopped(game->machine));
}

void game_free(Game *game) {
    free(game->machine);
    free((void *)game->breakpoints);
    key_script_free(&game->script);
    buffer_free(&game->recording.text);
}
