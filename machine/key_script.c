#include "machine/key_script.h"

#include "base/unicode.h"

enum { TAP_FRAMES = 4, LONGEST_SHOWN = 40 };

static bool take(Text *rest, char wanted) {
    bool found = rest->length > 0 && rest->chars[0] == wanted;
    *rest = text_from(*rest, found);
    return found;
}

// A count that is too large comes out as just over the limit.
static bool take_count(Text *rest, uint32_t *count) {
    size_t before = rest->length;
    for (*count = 0; rest->length > 0 && ascii_is_digit(rest->chars[0]);) {
        *count = *count * 10 + (uint32_t)(rest->chars[0] - '0');
        *count = *count > MOST_FRAMES ? MOST_FRAMES + 1 : *count;
        *rest = text_from(*rest, 1);
    }
    return rest->length < before;
}

static bool add_entry(KeyScript *script, const Keyboard *keyboard, Text rest, Problem *problem) {
    uint32_t start = 0;
    uint32_t origin = take(&rest, '+') ? script->end : 0;
    if (!take_count(&rest, &start) || !take(&rest, ':')) {
        return FAIL(problem, "must start with a frame and a colon, as in 60:5 or +10:5");
    }
    KeySet keys = {0};
    do {
        int key = keyboard_find(keyboard, text_take_until(&rest, "+/"));
        if (key < 0) {
            return FAIL(problem, "has a key that is not %s", keyboard->summary);
        }
        key_set_put(&keys, (unsigned)key, true);
    } while (take(&rest, '+'));
    uint32_t length = TAP_FRAMES;
    if (take(&rest, '/') && (!take_count(&rest, &length) || length == 0 || rest.length > 0)) {
        return FAIL(problem, "must have a number of frames, from 1, after its '/'");
    }
    if (origin + start + length > MOST_FRAMES) {
        return FAIL(problem, "passes the limit of %d frames", MOST_FRAMES);
    }
    script->end = origin + start + length;
    for (unsigned key = 0; key < MOST_KEYS; key++) {
        if (key_set_has(keys, key)) {
            ARRAY_PUSH(script->changes, (KeyChange){origin + start, (uint8_t)key, 1});
            ARRAY_PUSH(script->changes, (KeyChange){script->end, (uint8_t)key, -1});
        }
    }
    return true;
}

static bool add_line(KeyScript *script, const Keyboard *keyboard, Text line, Problem *problem) {
    Text rest = text_take_until(&line, "#");
    while (rest.length > 0) {
        Text entry = text_take_until(&rest, " \t,;");
        rest = text_from(rest, rest.length > 0);
        if (entry.length > 0 && !add_entry(script, keyboard, entry, problem)) {
            entry = unicode_prefix(entry, LONGEST_SHOWN);
            return FAIL(problem, "the key press '%.*s' %s", TEXT_ARGS(entry), problem->text);
        }
    }
    return true;
}

static int compare_frames(const void *one, const void *other) {
    uint32_t a = ((const KeyChange *)one)->frame;
    uint32_t b = ((const KeyChange *)other)->frame;
    return (a > b) - (a < b);
}

bool key_script_add(KeyScript *script, const Keyboard *keyboard, Text text, size_t *line,
                    Problem *problem) {
    bool ok = true;
    *line = 0;
    for (Text one_line; ok && text_next_line(&text, &one_line); ++*line) {
        ok = add_line(script, keyboard, one_line, problem);
    }
    if (script->changes.count > 0) {
        qsort(script->changes.items, script->changes.count, sizeof(KeyChange), compare_frames);
    }
    script->played = 0;
    script->keys = (KeySet){0};
    memset(script->holders, 0, sizeof script->holders);
    return ok;
}

static void count_holder(KeyScript *script, uint8_t key, int change) {
    script->holders[key] += change;
    key_set_put(&script->keys, key, script->holders[key] > 0);
}

// Plays or undoes changes until just those before `frame` have been played.
static void seek(KeyScript *script, uint32_t frame) {
    const KeyChange *changes = script->changes.items;
    for (; script->played > 0 && changes[script->played - 1].frame >= frame; script->played--) {
        count_holder(script, changes[script->played - 1].key, -changes[script->played - 1].change);
    }
    for (; script->played < script->changes.count && changes[script->played].frame < frame;
         script->played++) {
        count_holder(script, changes[script->played].key, changes[script->played].change);
    }
}

KeySet key_script_play(KeyScript *script, uint32_t frame) {
    seek(script, frame + 1);
    return script->keys;
}

void key_script_replace_from(KeyScript *script, uint32_t frame, KeySet keys) {
    seek(script, frame);
    script->changes.count = script->played;
    for (unsigned key = 0; key < MOST_KEYS; key++) {
        int32_t change = key_set_has(keys, key) - script->holders[key];
        if (change != 0) {
            ARRAY_PUSH(script->changes, (KeyChange){frame, (uint8_t)key, change});
        }
    }
}

void key_script_free(KeyScript *script) {
    ARRAY_FREE(script->changes);
}

void key_recording_note(KeyRecording *recording, const Keyboard *keyboard, uint32_t frame,
                        KeySet keys) {
    if (key_set_equal(keys, recording->keys)) {
        return;
    }
    if (!key_set_equal(recording->keys, (KeySet){0}) && frame > recording->since) {
        buffer_format(&recording->text, "%u", recording->since);
        char separator = ':';
        for (unsigned key = 0; key < MOST_KEYS; key++) {
            if (key_set_has(recording->keys, key) && keyboard_name(keyboard, key)) {
                buffer_format(&recording->text, "%c%s", separator, keyboard_name(keyboard, key));
                separator = '+';
            }
        }
        buffer_format(&recording->text, "/%u\n", frame - recording->since);
    }
    recording->keys = keys;
    recording->since = frame;
}
