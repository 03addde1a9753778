// Each pixel hides a nybble in the low bits of its colour: one of red, two of green, one of blue.
// Row by row and frame by frame, the nybbles spell a 32-bit big-endian length and then that many
// bytes of JSON: {"program": SOURCE, "options": {...}}.
#include "disk/cartridge.h"

#include <float.h>
#include <gif_lib.h>
#include <jansson.h>

#include "base/json_limits.h"
#include "base/picture.h"
#include "base/unicode.h"

enum {
    LENGTH_BYTES = 4,
    FRAME_BYTES = CARTRIDGE_WIDTH * CARTRIDGE_HEIGHT / 2,
    MOST_FRAMES = 800,
};

static unsigned nybble_in(uint32_t colour) {
    return (colour >> 13 & 8) | (colour >> 7 & 6) | (colour & 1);
}

static GifColorType colour_hiding(uint32_t colour, unsigned nybble) {
    return (GifColorType){(GifByteType)((colour >> 16 & 0xFE) | nybble >> 3),
                          (GifByteType)((colour >> 8 & 0xFC) | (nybble >> 1 & 3)),
                          (GifByteType)((colour & 0xFE) | (nybble & 1))};
}

// A GIF optimiser leaves out of a frame whatever the frame before it already shows.
static void extract_bytes(const PictureFrames *frames, Buffer *hidden) {
    size_t count = 0;
    for (size_t f = 0; f < frames->count; f++) {
        Picture *frame = &frames->items[f];
        for (size_t i = 0; i < frame->width * frame->height; i++, count++) {
            if (f > 0 && !(frame->pixels[i] & PICTURE_OPAQUE)) {
                frame->pixels[i] = frames->items[f - 1].pixels[i];
            }
            if (count % 2 == 0) {
                buffer_byte(hidden, nybble_in(frame->pixels[i]) << 4);
            } else {
                hidden->data[count / 2] |= (uint8_t)nybble_in(frame->pixels[i]);
            }
        }
    }
}

static bool find_payload(Bytes hidden, Bytes *payload, Problem *problem) {
    if (hidden.length <= LENGTH_BYTES || hidden.data[0] != 0 || hidden.data[LENGTH_BYTES] != '{') {
        return FAIL(problem, "it is a GIF picture, but not an Octo cartridge; editing or resizing "
                             "a cartridge destroys the program in it");
    }
    size_t length = (size_t)hidden.data[1] << 16 | (size_t)hidden.data[2] << 8 | hidden.data[3];
    if (length > hidden.length - LENGTH_BYTES) {
        return FAIL(problem, "the cartridge is cut short: it holds %zu of its %zu bytes",
                    hidden.length - LENGTH_BYTES, length);
    }
    *payload = (Bytes){hidden.data + LENGTH_BYTES, length};
    // c-octo counts a final NUL.
    while (payload->length > 0 && payload->data[payload->length - 1] == '\0') {
        payload->length--;
    }
    return true;
}

static bool parse_payload(Arena *arena, Bytes payload, Text *program, Text *options_json,
                          Problem *problem) {
    // Octo stores Latin-1, and c-octo stores the bytes of the source file.
    Text json = unicode_decode(arena, payload);
    if (!json_within_limits(json, problem)) {
        return false;
    }
    json_error_t error;
    json_t *root = json_loadb(json.chars, json.length, JSON_ALLOW_NUL, &error);
    if (!root) {
        return FAIL(problem, "the cartridge is damaged at byte %d: %s", error.position, error.text);
    }
    const json_t *source = json_object_get(root, "program");
    bool found = json_is_string(source);
    if (found) {
        program->length = json_string_length(source);
        program->chars = arena_copy(arena, json_string_value(source), program->length + 1);
        const json_t *options = json_object_get(root, "options");
        char *dumped = json_is_object(options) ? json_dumps(options, JSON_COMPACT) : NULL;
        *options_json = text_of(arena_string(arena, text_of(dumped ? dumped : "{}")));
        free(dumped);
    }
    json_decref(root);
    return found || FAIL(problem, "the cartridge holds no program");
}

bool cartridge_read(Arena *arena, Bytes gif, Text *program, Text *options_json, Problem *problem) {
    if (!picture_is_gif(gif)) {
        return FAIL(problem, "it is not a GIF file, so it is not an Octo cartridge");
    }
    PictureFrames frames = {0};
    if (!picture_decode_gif(gif, MOST_FRAMES, &frames, problem)) {
        return false;
    }
    Buffer hidden = {0};
    extract_bytes(&frames, &hidden);
    picture_free_frames(&frames);
    Bytes payload;
    bool done = find_payload(buffer_bytes(&hidden), &payload, problem) &&
                parse_payload(arena, payload, program, options_json, problem);
    buffer_free(&hidden);
    return done;
}

// Characters past ASCII stay as UTF-8, because c-octo loses the text after a \u escape.
static bool make_payload(Text program, json_t *options, Buffer *payload, Problem *problem) {
    json_t *source = json_stringn(program.chars, program.length);
    if (!source) {
        return FAIL(problem, "the program is not UTF-8 text");
    }
    buffer_fill(payload, 0, LENGTH_BYTES);
    // Compact, because c-octo cannot read white space here.
    json_append(payload, json_pack("{sosO}", "program", source, "options", options),
                JSON_COMPACT | JSON_REAL_PRECISION(DBL_DIG));
    size_t length = payload->length - LENGTH_BYTES;
    for (size_t i = 0; i < LENGTH_BYTES; i++) {
        payload->data[i] = (uint8_t)(length >> 8 * (LENGTH_BYTES - 1 - i));
    }
    buffer_fill(payload, 0, (FRAME_BYTES - payload->length % FRAME_BYTES) % FRAME_BYTES);
    return payload->length <= MOST_FRAMES * FRAME_BYTES ||
           FAIL(problem, "the source is over the cartridge limit of %d bytes",
                MOST_FRAMES * FRAME_BYTES);
}

static int append_to_buffer(GifFileType *file, const GifByteType *bytes, int count) {
    buffer_append(file->UserData, bytes, (size_t)count);
    return count;
}

// Palette entry 16 * N + H is the art's colour N, hiding the nybble H.
static bool put_frames(GifFileType *file, const CartridgeArt *art, Bytes payload) {
    GifColorType colours[CARTRIDGE_COLOURS * 16];
    for (unsigned i = 0; i < COUNT_OF(colours); i++) {
        colours[i] = colour_hiding(art->palette[i / 16], i % 16);
    }
    ColorMapObject palette = {
        .ColorCount = COUNT_OF(colours), .BitsPerPixel = 8, .Colors = colours};
    EGifSetGifVersion(file, true);
    bool done = EGifPutScreenDesc(file, CARTRIDGE_WIDTH, CARTRIDGE_HEIGHT, 8, 0, &palette);
    for (size_t row = 0; done && row < payload.length * 2 / CARTRIDGE_WIDTH; row++) {
        size_t y = row % CARTRIDGE_HEIGHT;
        GifPixelType line[CARTRIDGE_WIDTH];
        for (size_t x = 0; x < CARTRIDGE_WIDTH; x++) {
            unsigned byte = payload.data[(row * CARTRIDGE_WIDTH + x) / 2];
            line[x] = (GifPixelType)(art->pixels[y][x] * 16U + (x % 2 ? byte & 0xF : byte >> 4));
        }
        done = (y > 0 ||
                EGifPutImageDesc(file, 0, 0, CARTRIDGE_WIDTH, CARTRIDGE_HEIGHT, false, NULL)) &&
               EGifPutLine(file, line, CARTRIDGE_WIDTH);
    }
    return done;
}

bool cartridge_write(Text program, json_t *options, const CartridgeLabel *label, Buffer *gif,
                     Problem *problem) {
    Buffer payload = {0};
    bool done = make_payload(program, options, &payload, problem);
    if (done) {
        CartridgeArt art;
        cartridge_draw(label, &art);
        GifFileType *file = EGifOpen(gif, append_to_buffer, NULL);
        done = file && put_frames(file, &art, buffer_bytes(&payload));
        done = (EGifCloseFile(file, NULL) && done) || FAIL(problem, "giflib ran out of memory");
    }
    buffer_free(&payload);
    return done;
}
