#include "disk/cartridge.h"
#include "backends/chip8/simulator.h"
#include "output/formats.h"

enum { LABEL_FRAMES = 180, LABEL_INSTRUCTIONS = 2000000 };

static size_t count_edges(const Chip8Screen *screen) {
    size_t edges = 0;
    for (unsigned y = 0; y < screen->height; y++) {
        for (unsigned x = 1; x < screen->width; x++) {
            edges += screen->pixels[y][x] != screen->pixels[y][x - 1];
        }
    }
    return edges;
}

// Takes the busiest picture of the game's first seconds, since any one frame may be half drawn.
static void photograph(const Chip8Options *options, Bytes rom, CartridgeLabel *label) {
    Chip8 *machine = chip8_new(options, rom, 0);
    Chip8Screen best = machine->screen;
    for (int frame = 0; frame < LABEL_FRAMES && machine->instructions < LABEL_INSTRUCTIONS;
         frame++) {
        chip8_run_frame(machine);
        if (count_edges(&machine->screen) >= count_edges(&best)) {
            best = machine->screen;
        }
    }
    free(machine);
    unsigned side = CARTRIDGE_WINDOW_WIDTH / best.width;
    for (unsigned y = 0; y < CARTRIDGE_WINDOW_HEIGHT; y++) {
        for (unsigned x = 0; x < CARTRIDGE_WINDOW_WIDTH; x++) {
            label->window[y][x] = best.pixels[y / side][x / side];
        }
    }
    memcpy(label->palette, options->palette, sizeof label->palette);
}

bool format_cartridge(Rendering *rendering, const char *path) {
    const Chip8Options *player = &rendering->context->player;
    CartridgeLabel label = {.title = rendering->context->title};
    photograph(player, rendering->assembly->rom, &label);
    Problem problem;
    Buffer source = {0};
    Buffer gif = {0};
    plain_octo_source(rendering, &source);
    json_t *options = chip8_options_as_json(player, rendering->assembly->rom.length);
    bool done = cartridge_write(buffer_as_text(&source), options, &label, &gif, &problem);
    if (done) {
        (void)outputs_add(rendering->outputs, path, buffer_bytes(&gif));
    }
    buffer_free(&source);
    json_decref(options);
    buffer_free(&gif);
    return done || rendering_fail(rendering, NO_SPAN, "cannot make '%s': %s", path, problem.text);
}
