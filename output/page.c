// The web page: output/player/page.html, with each {{name}} filled in.
#include <float.h>

#include "backends/chip8/fonts.h"
#include "base/embedded.h"
#include "base/json.h"
#include "base/unicode.h"
#include "output/controls.h"
#include "output/formats.h"

extern const EmbeddedFile PLAYER_FILES[];

static json_t *json_of_hex(Bytes bytes) {
    Buffer hex = {0};
    for (size_t i = 0; i < bytes.length; i++) {
        buffer_hex(&hex, bytes.data[i], 2);
    }
    json_t *string = json_of_text(buffer_as_text(&hex));
    buffer_free(&hex);
    return string;
}

// A key that is named twice keeps its first place and its last label.
static json_t *describe_controls(const StringList *pairs) {
    enum { KEYS = 16 };
    Text labels[KEYS] = {0};
    ARRAY(unsigned) order = {0};
    for (size_t i = 0; i < pairs->count; i++) {
        Control control;
        Problem ignored;
        if (control_parse(pairs->items[i], &control, &ignored)) {
            if (!labels[control.key].chars) {
                ARRAY_PUSH(order, control.key);
            }
            labels[control.key] = control.label;
        }
    }
    json_t *controls = json_array();
    for (size_t i = 0; i < order.count; i++) {
        Text label = labels[order.items[i]];
        if (label.length > 0) {
            (void)json_array_append_new(controls, json_pack("{siso}", "key", (int)order.items[i],
                                                            "label", json_of_text(label)));
        }
    }
    ARRAY_FREE(order);
    return controls;
}

// The Game of machine.js.
static json_t *describe_game(const Rendering *rendering) {
    const Chip8Options *player = &rendering->context->player;
    json_t *opcodes = json_array();
    for (int operation = 0; operation < C8_INVALID; operation++) {
        const Chip8Opcode *opcode = chip8_opcode((Chip8Operation)operation);
        (void)json_array_append_new(opcodes, json_pack("[ii]", opcode->pattern, opcode->mask));
    }
    uint8_t font[CHIP8_FONT_END];
    chip8_load_font((Chip8Font)player->font, font);
    json_t *game = json_object();
    json_put(game, "options", chip8_options_as_json(player, rendering->assembly->rom.length));
    json_put(game, "opcodes", opcodes);
    json_put(game, "font", json_of_hex((Bytes){font, sizeof font}));
    json_put(game, "rom", json_of_hex(rendering->assembly->rom));
    json_put(game, "controls", describe_controls(&rendering->options->controls));
    json_put(game, "hasTitle", json_boolean(rendering->options->title));
    return game;
}

// A '<' could end the script element, and can only be in a string, where it has an escape.
static void append_game(const Rendering *rendering, Buffer *out) {
    Buffer json = {0};
    json_append(&json, describe_game(rendering), JSON_COMPACT | JSON_REAL_PRECISION(DBL_DIG));
    for (size_t i = 0; i < json.length; i++) {
        if (json.data[i] == '<') {
            buffer_string(out, "\\u003C");
        } else {
            buffer_byte(out, json.data[i]);
        }
    }
    buffer_free(&json);
}

static void append_instructions(Rendering *rendering, Buffer *out) {
    const char *given = rendering->options->instructions;
    Text rest =
        text_trim(unicode_decode(&rendering->arena, bytes_of_text(text_of(given ? given : ""))));
    for (Text line; text_next_line(&rest, &line);) {
        unicode_append_markup(out, line);
        buffer_fill(out, '\n', rest.length > 0);
    }
}

static const char *asset_text(Arena *arena, Text name) {
    const EmbeddedFile *file = embedded_find(PLAYER_FILES, arena_string(arena, name));
    return arena_string(arena, text_of_bytes(file->contents));
}

static void fill_template(Rendering *rendering, Buffer *out) {
    Arena *arena = &rendering->arena;
    const char *rest = asset_text(arena, text_of("page.html"));
    for (const char *gap = strstr(rest, "{{"); gap; gap = strstr(rest, "{{")) {
        buffer_append(out, rest, (size_t)(gap - rest));
        Text name = {gap + 2, strcspn(gap + 2, "}")};
        if (text_is(name, "title")) {
            unicode_append_markup(out, rendering->context->title);
        } else if (text_is(name, "game")) {
            append_game(rendering, out);
        } else if (text_is(name, "instructions")) {
            append_instructions(rendering, out);
        } else {
            buffer_string(out, asset_text(arena, name));
        }
        rest = name.chars + name.length + 2;
    }
    buffer_string(out, rest);
}

bool format_page(Rendering *rendering, const char *path) {
    Buffer html = {0};
    fill_template(rendering, &html);
    (void)outputs_add(rendering->outputs, path, buffer_bytes(&html));
    buffer_free(&html);
    return true;
}
