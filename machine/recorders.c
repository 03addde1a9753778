#include "machine/recorders.h"

#include <gif_lib.h>

#include "base/wav.h"

// Browsers stretch a shorter delay to a tenth of a second, so some frames are left out instead.
enum { SHORTEST_DELAY = 2, LONGEST_DELAY = 60000, COLOUR_BITS = 4, COLOURS = 1 << COLOUR_BITS };

typedef struct Box {
    unsigned left;
    unsigned top;
    unsigned right; // these two are just outside it
    unsigned bottom;
} Box;

static int append_to_file(GifFileType *gif, const GifByteType *bytes, int count) {
    buffer_append(gif->UserData, bytes, (size_t)count);
    return count;
}

static bool is_alike(const Screen *a, const Screen *b) {
    return a->width == b->width && a->height == b->height &&
           memcmp(a->palette, b->palette, sizeof a->palette) == 0;
}

static void copy_screen(Screen *copy, Buffer *pixels, Screen screen) {
    pixels->length = 0;
    buffer_append(pixels, screen.pixels, (size_t)screen.width * screen.height);
    *copy = screen;
    copy->pixels = pixels->data;
}

// A picture must have a pixel, even if none has changed.
static Box changed_box(const Screen *old, const Screen *screen) {
    if (!is_alike(old, screen)) {
        return (Box){0, 0, screen->width, screen->height};
    }
    Box box = {screen->width, screen->height, 0, 0};
    for (unsigned y = 0; y < screen->height; y++) {
        for (unsigned x = 0; x < screen->width; x++) {
            if (old->pixels[y * screen->width + x] != screen->pixels[y * screen->width + x]) {
                box = (Box){x < box.left ? x : box.left, y < box.top ? y : box.top,
                            x < box.right ? box.right : x + 1, y + 1};
            }
        }
    }
    return box.right > 0 ? box : (Box){0, 0, 1, 1};
}

static bool put_pending(Video *video, int delay) {
    const Screen *screen = &video->pending;
    unsigned side = video->scale * screen->pixel_size;
    Box box = changed_box(&video->shown, screen);
    GifColorType colours[COLOURS];
    for (size_t i = 0; i < COLOURS; i++) {
        uint32_t colour = screen->palette[i];
        colours[i] = (GifColorType){colour >> 16 & 0xFF, colour >> 8 & 0xFF, colour & 0xFF};
    }
    ColorMapObject map = {.ColorCount = COLOURS, .BitsPerPixel = COLOUR_BITS, .Colors = colours};
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, delay, NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    unsigned width = (box.right - box.left) * side;
    bool done = EGifPutExtension(video->gif, GRAPHICS_EXT_FUNC_CODE,
                                 (int)EGifGCBToExtension(&control, extension), extension) &&
                EGifPutImageDesc(video->gif, (int)(box.left * side), (int)(box.top * side),
                                 (int)width, (int)((box.bottom - box.top) * side), false, &map);
    GifPixelType *line = memory_zeroed(width, 1);
    for (unsigned y = box.top * side; done && y < box.bottom * side; y++) {
        for (unsigned x = 0; x < width; x++) {
            line[x] = screen->pixels[y / side * screen->width + box.left + x / side];
        }
        done = EGifPutLine(video->gif, line, (int)width);
    }
    free(line);
    // Some versions of giflib leak each picture's colours when they are given the next.
    GifFreeMapObject(video->gif->Image.ColorMap);
    video->gif->Image.ColorMap = NULL;
    return done;
}

static uint64_t pending_time(const Video *video) {
    return (uint64_t)video->frames * 100 / video->machine->kind->frame_rate - video->pending_since;
}

static void write_pending(Video *video) {
    uint64_t delay = pending_time(video);
    video->has_failed |= !put_pending(video, delay < SHORTEST_DELAY ? SHORTEST_DELAY : (int)delay);
    video->pending_since += delay;
    copy_screen(&video->shown, &video->shown_pixels, video->pending);
}

static void take_picture(void *context) {
    Video *video = context;
    video->is_full |= video->file.length > LIMIT_RECORDING_BYTES;
    if (video->is_full || video->has_failed || video->machine->state == MACHINE_LOST) {
        return;
    }
    Screen screen = video->machine->kind->screen(video->machine);
    bool is_same = is_alike(&screen, &video->pending) &&
                   memcmp(screen.pixels, video->pending.pixels, video->pending_pixels.length) == 0;
    if (pending_time(video) >= (is_same ? LONGEST_DELAY : SHORTEST_DELAY)) {
        write_pending(video);
    }
    copy_screen(&video->pending, &video->pending_pixels, screen);
    video->frames++;
}

void video_begin(Video *video, Game *game, unsigned scale) {
    static const GifByteType FOR_EVER[] = {1, 0, 0};
    static const char LOOPS[] = "NETSCAPE2.0";
    Machine *machine = video->machine = game->machine;
    Screen screen = machine->kind->screen(machine);
    video->scale = scale > 0 ? scale : machine->kind->usual_scale;
    unsigned side = video->scale * screen.pixel_size;
    copy_screen(&video->pending, &video->pending_pixels, screen);
    GifFileType *gif = video->gif = EGifOpen(&video->file, append_to_file, NULL);
    if (gif) {
        EGifSetGifVersion(gif, true);
    }
    video->has_failed = !gif ||
                        !EGifPutScreenDesc(gif, (int)(screen.width * side),
                                           (int)(screen.height * side), 8, 0, NULL) ||
                        !EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) ||
                        !EGifPutExtensionBlock(gif, (int)strlen(LOOPS), LOOPS) ||
                        !EGifPutExtensionBlock(gif, sizeof FOR_EVER, FOR_EVER) ||
                        !EGifPutExtensionTrailer(gif);
    game_add_watcher(game, (Watcher){video, NULL, take_picture});
}

static void close_gif(Video *video) {
    video->has_failed |= video->gif && !EGifCloseFile(video->gif, NULL);
    video->gif = NULL;
}

bool video_finish(Video *video, Problem *problem) {
    if (machine_has_stopped(video->machine)) {
        take_picture(video); // of the frame that it stopped in
    }
    if (!video->has_failed) {
        write_pending(video);
    }
    close_gif(video);
    return !video->has_failed || FAIL(problem, "giflib could not write the video");
}

void video_free(Video *video) {
    close_gif(video);
    buffer_free(&video->file);
    buffer_free(&video->shown_pixels);
    buffer_free(&video->pending_pixels);
}

// ---- Sound

static void check_length(void *context) {
    Audio *audio = context;
    audio->is_full = audio->samples.length > LIMIT_RECORDING_BYTES;
    audio->machine->sound = audio->is_full ? NULL : &audio->samples;
}

void audio_begin(Audio *audio, Game *game) {
    audio->machine = game->machine;
    audio->machine->sound = &audio->samples;
    game_add_watcher(game, (Watcher){audio, NULL, check_length});
}

void audio_write(const Audio *audio, Buffer *out) {
    wav_write(buffer_bytes(&audio->samples), SOUND_RATE, out);
}
