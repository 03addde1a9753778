#include "machine/key_script.h"

#include "base/unicode.h"

enum { TAP_FRAMES = 4, LONGEST_SHOWN = 40 };

static const struct {
    const char *name;
    int key;
} KEY_NAMES[] = {{"up", KEY_UP},
                 {"down", KEY_DOWN},
                 {"left", KEY_LEFT},
                 {"right", KEY_RIGHT},
                 {"space", KEY_SPACE}};

static bool take(Text *rest, char wanted) {
    bool found = rest->length > 0 && rest->chars[0] == wanted;
    *rest = text_from(*rest, found);
    return found;
}

// Takes everything before the first of the `stops`.
static Text take_until(Text *rest, const char *stops) {
    Text part = {rest->chars, 0};
    while (part.length < rest->length &&
           !(part.chars[part.length] && strchr(stops, part.chars[part.length]))) {
        part.length++;
    }
    *rest = text_from(*rest, part.length);
    return part;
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

static int find_key(Text name) {
    for (size_t i = 0; i < COUNT_OF(KEY_NAMES); i++) {
        if (text_equal_nocase(name, text_of(KEY_NAMES[i].name))) {
            return KEY_NAMES[i].key;
        }
    }
    return name.length == 1 ? ascii_hex_value(name.chars[0]) : -1;
}

static bool add_entry(KeyScript *script, Text rest, Problem *problem) {
    uint32_t start = 0;
    uint32_t origin = take(&rest, '+') ? script->end : 0;
    if (!take_count(&rest, &start) || !take(&rest, ':')) {
        return FAIL(problem, "must start with a frame and a colon, as in 60:5 or +10:5");
    }
    uint16_t keys = 0;
    do {
        int key = find_key(take_until(&rest, "+/"));
        if (key < 0) {
            return FAIL(problem, "has a key that is not 0 to F, up, down, left, right or space");
        }
        keys |= (uint16_t)(1U << key);
    } while (take(&rest, '+'));
    uint32_t length = TAP_FRAMES;
    if (take(&rest, '/') && (!take_count(&rest, &length) || length == 0 || rest.length > 0)) {
        return FAIL(problem, "must have a number of frames, from 1, after its '/'");
    }
    if (origin + start + length > MOST_FRAMES) {
        return FAIL(problem, "passes the limit of %d frames", MOST_FRAMES);
    }
    script->end = origin + start + length;
    ARRAY_PUSH(script->changes, (KeyChange){origin + start, keys, true});
    ARRAY_PUSH(script->changes, (KeyChange){script->end, keys, false});
    return true;
}

static bool add_line(KeyScript *script, Text line, Problem *problem) {
    Text rest = take_until(&line, "#");
    while (rest.length > 0) {
        Text entry = take_until(&rest, " \t,;");
        rest = text_from(rest, rest.length > 0);
        if (entry.length > 0 && !add_entry(script, entry, problem)) {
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

bool key_script_add(KeyScript *script, Text text, size_t *line, Problem *problem) {
    *line = 1;
    for (Text one_line; text_next_line(&text, &one_line); ++*line) {
        if (!add_line(script, one_line, problem)) {
            return false;
        }
    }
    if (script->changes.count > 0) {
        qsort(script->changes.items, script->changes.count, sizeof(KeyChange), compare_frames);
    }
    return true;
}

uint16_t key_script_play(KeyScript *script, uint32_t frame) {
    while (script->played < script->changes.count &&
           script->changes.items[script->played].frame <= frame) {
        KeyChange change = script->changes.items[script->played++];
        for (unsigned key = 0; key < 16; key++) {
            if (change.keys >> key & 1) {
                script->holders[key] = script->holders[key] + change.pressed - !change.pressed;
            }
        }
    }
    uint16_t keys = 0;
    for (unsigned key = 0; key < 16; key++) {
        keys |= (uint16_t)((script->holders[key] > 0) << key);
    }
    return keys;
}

void key_script_free(KeyScript *script) {
    ARRAY_FREE(script->changes);
}

void key_recording_note(KeyRecording *recording, uint32_t frame, uint16_t keys) {
    if (keys == recording->keys) {
        return;
    }
    if (recording->keys != 0 && frame > recording->since) {
        buffer_format(&recording->text, "%u", recording->since);
        char separator = ':';
        for (unsigned key = 0; key < 16; key++) {
            if (recording->keys >> key & 1) {
                buffer_format(&recording->text, "%c%X", separator, key);
                separator = '+';
            }
        }
        buffer_format(&recording->text, "/%u\n", frame - recording->since);
    }
    recording->keys = keys;
    recording->since = frame;
}
