// The web page: cli/assets/player/page.html, with each {{name}} filled in.
#include "backends/chip8/fonts.h"
#include "base/unicode.h"
#include "cli/assets.h"
#include "output/formats.h"
#include "project/job/player_options.h"

typedef struct Page {
    Text title;
    Chip8Options options;
    Bytes rom;
} Page;

static void append_hex_member(Buffer *out, const char *name, Bytes bytes) {
    buffer_format(out, ",\n\"%s\":\"", name);
    for (size_t i = 0; i < bytes.length; i++) {
        buffer_hex(out, bytes.data[i], 2);
    }
    buffer_byte(out, '"');
}

// The Game of machine.js. It holds no text of the user's.
static void append_game(Buffer *out, const Page *page) {
    buffer_string(out, "{\"options\":");
    chip8_write_options(&page->options, out);
    buffer_string(out, ",\n\"opcodes\":");
    for (int operation = 0; operation < C8_INVALID; operation++) {
        const Chip8Opcode *opcode = chip8_opcode((Chip8Operation)operation);
        buffer_format(out, "%c[%u,%u]", operation == 0 ? '[' : ',', opcode->pattern, opcode->mask);
    }
    buffer_byte(out, ']');
    uint8_t font[CHIP8_FONT_END];
    chip8_load_font((Chip8Font)page->options.font, font);
    append_hex_member(out, "font", (Bytes){font, sizeof font});
    append_hex_member(out, "rom", page->rom);
    buffer_byte(out, '}');
}

static const char *asset_text(Arena *arena, Text name) {
    const char *path = arena_format(arena, "player/%.*s", TEXT_ARGS(name));
    return arena_string(arena, text_of_bytes(embedded_find(ASSET_FILES, path)->contents));
}

static void fill_template(Arena *arena, const Page *page, Buffer *out) {
    const char *rest = asset_text(arena, text_of("page.html"));
    for (const char *gap = strstr(rest, "{{"); gap; gap = strstr(rest, "{{")) {
        buffer_append(out, rest, (size_t)(gap - rest));
        Text name = {gap + 2, strcspn(gap + 2, "}")};
        if (text_is(name, "title")) {
            unicode_append_markup(out, page->title);
        } else if (text_is(name, "game")) {
            append_game(out, page);
        } else {
            buffer_string(out, asset_text(arena, name));
        }
        rest = name.chars + name.length + 2;
    }
    buffer_string(out, rest);
}

bool format_page(JobRun *run, const char *path) {
    Page page = {.title = player_title(run, run->job->sources.items[0]), .rom = run->assembly->rom};
    Problem problem;
    if (!player_options(run, &page.options, &problem)) {
        return job_fail(run, NO_SPAN, "%s", problem.text);
    }
    Buffer html = {0};
    fill_template(&run->arena, &page, &html);
    (void)outputs_add(&run->outputs, path, buffer_bytes(&html));
    buffer_free(&html);
    return true;
}
