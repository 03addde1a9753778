// adder's own messages, for an editor that shows the game and takes its keys.
#include <zlib.h>

#include "base/base64.h"
#include "base/hash.h"
#include "editor/dap/adapter.h"

static json_t *json_of_base64(Bytes bytes) {
    Buffer text = {0};
    base64_append(&text, bytes);
    json_t *string = json_of_text(buffer_as_text(&text));
    buffer_free(&text);
    return string;
}

static void put_screen(const Machine *machine, const Screen *screen, json_t *body) {
    uLong size = (uLong)screen->width * screen->height;
    uLongf length = compressBound(size);
    uint8_t *packed = memory_resize(NULL, length);
    (void)compress2(packed, &length, screen->pixels, size, Z_BEST_SPEED);
    json_t *palette = json_array();
    for (size_t i = 0; i < COUNT_OF(screen->palette); i++) {
        json_add(palette, json_sprintf("#%06X", screen->palette[i]));
    }
    json_put(body, "frame", json_integer(machine->frame));
    json_put(body, "width", json_integer(screen->width));
    json_put(body, "height", json_integer(screen->height));
    json_put(body, "palette", palette);
    json_put(body, "pixels", json_of_base64((Bytes){packed, length}));
    free(packed);
}

void dap_describe_machine(Adapter *adapter) {
    const MachineKind *kind = adapter->debugger->game->machine->kind;
    json_t *keys = json_array();
    for (const KeyName *key = kind->keyboard->names; key->name; key++) {
        json_add(keys, json_string(key->name));
    }
    dap_event(adapter, "adder/machine",
              json_pack("{ss,si,sb,so}", "title", kind->title, "frameRate", (int)kind->frame_rate,
                        "hasScreen", kind->screen != NULL, "keys", keys));
}

void dap_enable_view(Adapter *adapter, bool enabled) {
    Machine *machine = adapter->debugger->game->machine;
    adapter->has_view = enabled && machine->kind->screen;
    adapter->screen_hash = 0;
    adapter->sound.length = 0;
    machine->sound = adapter->has_view ? &adapter->sound : NULL;
}

static bool is_silent(Bytes samples) {
    return samples.length < 2 || memcmp(samples.data, samples.data + 2, samples.length - 2) == 0;
}

void dap_update_view(Adapter *adapter) {
    Machine *machine = adapter->debugger->game->machine;
    if (!adapter->has_view || machine->state == MACHINE_LOST) {
        return;
    }
    if (!is_silent(buffer_bytes(&adapter->sound))) {
        dap_event(adapter, "adder/sound",
                  json_pack("{si,so}", "rate", SOUND_RATE, "samples",
                            json_of_base64(buffer_bytes(&adapter->sound))));
    }
    adapter->sound.length = 0;
    Screen screen = machine->kind->screen(machine);
    uint64_t hash = hash_bytes(screen.width, screen.pixels, (size_t)screen.width * screen.height);
    if (hash != adapter->screen_hash) {
        json_t *body = json_object();
        adapter->screen_hash = hash;
        put_screen(machine, &screen, body);
        dap_event(adapter, "adder/screen", body);
    }
}

bool dap_view(Adapter *adapter, DapRequest *request) {
    dap_enable_view(adapter, !json_is_false(json_object_get(request->arguments, "enabled")));
    dap_answer(adapter, request, true);
    dap_update_view(adapter);
    return true;
}

bool dap_screen(Adapter *adapter, DapRequest *request) {
    Machine *machine = adapter->debugger->game->machine;
    if (!machine->kind->screen) {
        return FAIL(&request->problem, "%s has no screen", machine->kind->title);
    }
    Screen screen = machine->kind->screen(machine);
    put_screen(machine, &screen, request->body);
    return true;
}

bool dap_keys(Adapter *adapter, DapRequest *request) {
    const json_t *names = json_object_get(request->arguments, "keys");
    KeySet keys = {0};
    bool done = json_is_array(names) || FAIL(&request->problem, "'keys' must be a list of names");
    for (size_t i = 0; done && i < json_array_size(names); i++) {
        done = keyboard_add(adapter->debugger->game->machine->kind->keyboard,
                            json_text(json_array_get(names, i)), &keys, &request->problem);
    }
    if (done) {
        debugger_hold_keys(adapter->debugger, keys);
    }
    return done;
}
