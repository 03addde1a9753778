#include "backends/chip8/screen.h"

void chip8_screen_set_mode(Chip8Screen *screen, bool hires) {
    screen->width = hires ? CHIP8_MOST_COLUMNS : CHIP8_MOST_COLUMNS / 2;
    screen->height = screen->width / 2;
    memset(screen->pixels, 0, sizeof screen->pixels);
}

void chip8_screen_clear(Chip8Screen *screen, unsigned planes) {
    for (unsigned y = 0; y < screen->height; y++) {
        for (unsigned x = 0; x < CHIP8_MOST_COLUMNS; x++) {
            screen->pixels[y][x] &= (uint8_t)~planes;
        }
    }
}

void chip8_screen_scroll(Chip8Screen *screen, unsigned planes, int right, int down) {
    const Chip8Screen before = *screen;
    for (unsigned y = 0; y < screen->height; y++) {
        for (unsigned x = 0; x < screen->width; x++) {
            unsigned from_x = x - (unsigned)right;
            unsigned from_y = y - (unsigned)down;
            bool inside = from_x < screen->width && from_y < screen->height;
            unsigned moved = inside ? before.pixels[from_y][from_x] & planes : 0;
            screen->pixels[y][x] = (uint8_t)((before.pixels[y][x] & ~planes) | moved);
        }
    }
}

bool chip8_screen_flip_row(Chip8Screen *screen, unsigned plane, unsigned x, unsigned y,
                           uint16_t bits, bool clip) {
    if (clip && y >= screen->height) {
        return false;
    }
    uint8_t *row = screen->pixels[y & (screen->height - 1)];
    bool erased = false;
    for (; bits != 0 && !(clip && x >= screen->width); bits = (uint16_t)(bits << 1), x++) {
        if (bits & 0x8000) {
            uint8_t *pixel = &row[x & (screen->width - 1)];
            erased = erased || (*pixel & plane);
            *pixel ^= (uint8_t)plane;
        }
    }
    return erased;
}

Chip8View chip8_view(const Chip8Screen *screen, unsigned quarter_turns) {
    bool upright = quarter_turns % 2 == 0;
    return (Chip8View){screen, quarter_turns, upright ? screen->width : screen->height,
                       upright ? screen->height : screen->width};
}

uint8_t chip8_view_pixel(const Chip8View *view, unsigned x, unsigned y) {
    unsigned from_right = view->width - 1 - x;
    unsigned from_bottom = view->height - 1 - y;
    switch (view->quarter_turns) {
    case 1:
        return view->screen->pixels[from_right][y];
    case 2:
        return view->screen->pixels[from_bottom][from_right];
    case 3:
        return view->screen->pixels[x][from_bottom];
    default:
        return view->screen->pixels[y][x];
    }
}
