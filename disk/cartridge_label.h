// The picture on a cartridge: a case with the game's title and a window on its screen.
#ifndef ADDER_DISK_CARTRIDGE_LABEL_H
#define ADDER_DISK_CARTRIDGE_LABEL_H

#include "base/buffer.h"

enum {
    CARTRIDGE_WIDTH = 160,
    CARTRIDGE_HEIGHT = 128,
    CARTRIDGE_COLOURS = 16,
    CARTRIDGE_WINDOW_WIDTH = 128,
    CARTRIDGE_WINDOW_HEIGHT = 64,
};

typedef struct CartridgeLabel {
    Text title;
    uint32_t palette[4]; // 0xRRGGBB
    uint8_t window[CARTRIDGE_WINDOW_HEIGHT][CARTRIDGE_WINDOW_WIDTH];
} CartridgeLabel;

typedef struct CartridgeArt {
    uint32_t palette[CARTRIDGE_COLOURS];
    uint8_t pixels[CARTRIDGE_HEIGHT][CARTRIDGE_WIDTH];
} CartridgeArt;

void cartridge_draw(const CartridgeLabel *label, CartridgeArt *art);

#endif
