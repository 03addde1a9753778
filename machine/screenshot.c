#include "machine/screenshot.h"

#include "base/picture.h"

void screenshot_png(const Chip8 *machine, unsigned scale, Buffer *out) {
    Chip8View view = chip8_view(&machine->screen, machine->options.quarter_turns);
    unsigned side = scale * CHIP8_MOST_COLUMNS / machine->screen.width;
    Picture picture = picture_new((size_t)view.width * side, (size_t)view.height * side);
    for (unsigned y = 0; y < picture.height; y++) {
        for (unsigned x = 0; x < picture.width; x++) {
            uint8_t value = chip8_view_pixel(&view, x / side, y / side);
            picture.pixels[y * picture.width + x] =
                PICTURE_OPAQUE | machine->options.palette[value];
        }
    }
    picture_encode_png(&picture, out);
    picture_free(&picture);
}

void screenshot_text(const Chip8 *machine, Buffer *out) {
    Chip8View view = chip8_view(&machine->screen, machine->options.quarter_turns);
    for (unsigned y = 0; y < view.height; y++) {
        for (unsigned x = 0; x < view.width; x++) {
            buffer_byte(out, (uint8_t) ".#+@"[chip8_view_pixel(&view, x, y)]);
        }
        buffer_byte(out, '\n');
    }
}
