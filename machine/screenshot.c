#include "machine/screenshot.h"

#include "base/path.h"
#include "base/picture.h"

bool screenshot_check_path(const char *path, Problem *problem) {
    return strcmp(path, "-") == 0 || path_has_extension(path, ".png") ||
           path_has_extension(path, ".txt") || FAIL(problem, "'%s' must end in .png or .txt", path);
}

void screenshot_png(Machine *machine, unsigned scale, Buffer *out) {
    Screen screen = machine->kind->screen(machine);
    unsigned side = (scale > 0 ? scale : machine->kind->usual_scale) * screen.pixel_size;
    Picture picture = picture_new((size_t)screen.width * side, (size_t)screen.height * side);
    for (size_t y = 0; y < picture.height; y++) {
        for (size_t x = 0; x < picture.width; x++) {
            uint8_t value = screen.pixels[y / side * screen.width + x / side];
            picture.pixels[y * picture.width + x] = PICTURE_OPAQUE | screen.palette[value];
        }
    }
    picture_encode_png(&picture, out);
    picture_free(&picture);
}

bool screenshot_take(Machine *machine, const char *path, unsigned scale, Buffer *out,
                     Problem *problem) {
    if (!machine->kind->screen) {
        return FAIL(problem, "%s has no screen", machine->kind->title);
    }
    if (!path_has_extension(path, ".png")) {
        return machine->kind->screen_text(machine, out, problem);
    }
    screenshot_png(machine, scale, out);
    return true;
}
