// PNG and GIF files, through the generators and through Octopus's :include.
#include <zlib.h>

#include "base/picture.h"
#include "macros/octopus_image.h"
#include "tests/support/generator_fuzzing.h"

enum { SIGNATURE_SIZE = 8, CHUNK_OVERHEAD = 12, MOST_PIXELS = 128 * 128, MODIFIER_BYTES = 40 };

// Without this, libpng would refuse nearly every mutation at once.
static void mend_checksums(Buffer *png) {
    for (size_t at = SIGNATURE_SIZE; at + CHUNK_OVERHEAD <= png->length;) {
        uint8_t *chunk = png->data + at;
        size_t length = (size_t)chunk[2] << 8 | chunk[3];
        if (at + CHUNK_OVERHEAD + length > png->length) {
            return;
        }
        uLong crc = crc32(0, chunk + 4, (uInt)length + 4);
        for (size_t i = 0; i < 4; i++) {
            chunk[8 + length + i] = (uint8_t)(crc >> (24 - 8 * i));
        }
        at += CHUNK_OVERHEAD + length;
    }
}

static void convert(Bytes file) {
    static const char *const calls[] = {
        "image input",
        "image input palette=indexed",
        "image input palette=bbc",
        "image input palette=F00,00F dither=1",
        "image input palette=auto width=5 height=3 dither=ordered",
        "image input palette=indexed width=9",
        "sixels input width=4 height=3 columns=3",
        "channels input",
        "mask input key=000",
        "font input width=4 height=2",
        NULL,
    };
    fuzz_calls(calls, file);
    // Decoders ignore what follows the picture, so the file's tail can hold the modifiers.
    Text modifiers = text_of_bytes(file);
    modifiers =
        text_from(modifiers, file.length > MODIFIER_BYTES ? file.length - MODIFIER_BYTES : 0);
    Buffer source = {0};
    Problem problem;
    (void)octopus_image_source("a.png", file, modifiers, file.length % 2, &source, &source, &source,
                               &problem);
    buffer_free(&source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer file = {0};
    buffer_append(&file, data, size);
    if (picture_is_png(buffer_bytes(&file))) {
        mend_checksums(&file);
    }
    Picture picture;
    Problem problem;
    if (picture_decode(buffer_bytes(&file), &picture, &problem) &&
        picture.width * picture.height <= MOST_PIXELS) {
        convert(buffer_bytes(&file));
    }
    picture_free(&picture);
    buffer_free(&file);
    return 0;
}
