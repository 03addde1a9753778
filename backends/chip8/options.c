#include "backends/chip8/options.h"

#include "backends/chip8/css_colour.h"
#include "base/json_limits.h"
#include "base/number.h"
#include "base/suggest.h"
#include "base/unicode.h"

enum { FASTEST_TICKRATE = 1000000, LONGEST_NUMBER = 32, LONGEST_SHOWN = 60, HUNDREDTHS = 100 };

typedef enum SettingKind {
    SETTING_SWITCH,
    SETTING_COUNT,
    SETTING_FRACTION,
    SETTING_COLOUR,
    SETTING_CHOICE,
} SettingKind;

typedef struct Setting {
    const char *name;
    SettingKind kind;
    uint32_t highest; // of a count
    size_t field;
    const char *choices; // with spaces between; the field holds a position in this list
} Setting;

#define FIELD(name) offsetof(Chip8Options, name)

static const Setting SETTINGS[] = {
    {"tickrate", SETTING_COUNT, FASTEST_TICKRATE, FIELD(tickrate), NULL},
    {"backgroundColor", SETTING_COLOUR, 0, FIELD(palette[0]), NULL},
    {"fillColor", SETTING_COLOUR, 0, FIELD(palette[1]), NULL},
    {"fillColor2", SETTING_COLOUR, 0, FIELD(palette[2]), NULL},
    {"blendColor", SETTING_COLOUR, 0, FIELD(palette[3]), NULL},
    {"buzzColor", SETTING_COLOUR, 0, FIELD(buzz_colour), NULL},
    {"quietColor", SETTING_COLOUR, 0, FIELD(quiet_colour), NULL},
    {"shiftQuirks", SETTING_SWITCH, 0, FIELD(shift_quirk), NULL},
    {"loadStoreQuirks", SETTING_SWITCH, 0, FIELD(load_store_quirk), NULL},
    {"vfOrderQuirks", SETTING_SWITCH, 0, FIELD(flag_order_quirk), NULL},
    {"clipQuirks", SETTING_SWITCH, 0, FIELD(clip_quirk), NULL},
    {"vBlankQuirks", SETTING_SWITCH, 0, FIELD(vblank_quirk), NULL},
    {"jumpQuirks", SETTING_SWITCH, 0, FIELD(jump_quirk), NULL},
    {"logicQuirks", SETTING_SWITCH, 0, FIELD(logic_quirk), NULL},
    {"screenRotation", SETTING_CHOICE, 0, FIELD(quarter_turns), "0 90 180 270"},
    {"maxSize", SETTING_COUNT, 0x10000, FIELD(max_size), NULL},
    {"touchInputMode", SETTING_CHOICE, 0, FIELD(touch_mode),
     "none swipe seg16 seg16fill gamepad vip"},
    {"fontStyle", SETTING_CHOICE, 0, FIELD(font), "octo vip dream6800 eti660 schip fish"},
    // Last, because c-octo stops reading at a decimal point.
    {"audioVolume", SETTING_FRACTION, 0, FIELD(volume), NULL},
};

Chip8Options chip8_default_options(void) {
    return (Chip8Options){.platform = PLATFORM_XOCHIP,
                          .tickrate = 20,
                          .palette = {0x996600, 0xFFCC00, 0xFF6600, 0x662200},
                          .buzz_colour = 0xFFAA00,
                          .max_size = 3584,
                          .volume = 25};
}

void chip8_use_platform(Chip8Options *options, Chip8Platform platform) {
    options->platform = platform;
    options->max_size = (uint32_t)chip8_platform_capacity(platform);
    options->clip_quirk = platform != PLATFORM_XOCHIP;
    options->logic_quirk = options->vblank_quirk = platform == PLATFORM_CHIP8;
    options->shift_quirk = options->load_store_quirk = options->jump_quirk =
        platform == PLATFORM_SCHIP;
}

static bool parse_number(Text text, double *number) {
    char digits[LONGEST_NUMBER] = "";
    if (text.length == 0 || text.length >= sizeof digits) {
        return false;
    }
    memcpy(digits, text.chars, text.length);
    char *end = NULL;
    *number = strtod(digits, &end);
    return end == digits + text.length;
}

static bool find_choice(const char *choices, Text wanted, uint32_t *position) {
    Text rest = text_of(choices);
    uint32_t passed = 0;
    for (Text word; text_next_word(&rest, &word); passed++) {
        if (text_equal_nocase(word, wanted)) {
            *position = passed;
            return true;
        }
    }
    return false;
}

// The problem says what the value should have been.
static bool store(Chip8Options *options, const Setting *setting, Text value, Problem *problem) {
    void *field = (char *)options + setting->field;
    double number = 0;
    int64_t whole = 0;
    uint32_t position = 0;
    switch (setting->kind) {
    case SETTING_SWITCH:
        if (!find_choice("false true 0 1 no yes off on", value, &position)) {
            return FAIL(problem, "true or false");
        }
        *(bool *)field = position % 2;
        return true;
    case SETTING_COUNT:
        if (!parse_number(value, &number) ||
            !number_in_range(number, 1, setting->highest, &whole) || number != (double)whole) {
            return FAIL(problem, "a whole number from 1 to %u", setting->highest);
        }
        *(uint32_t *)field = (uint32_t)whole;
        return true;
    case SETTING_FRACTION:
        if (!parse_number(value, &number) || !(number >= 0 && number <= 1)) {
            return FAIL(problem, "a number from 0 to 1");
        }
        *(uint32_t *)field = (uint32_t)number_wrap(round(number * HUNDREDTHS));
        return true;
    case SETTING_COLOUR:
        return css_colour(value, field) || FAIL(problem, "a colour such as #FFCC00 or navy");
    default:
        return find_choice(setting->choices, value, field) ||
               FAIL(problem, "one of: %s", setting->choices);
    }
}

static const Setting *find_setting(Suggestion *name) {
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        if (text_equal_nocase(name->word, text_of(SETTINGS[i].name))) {
            return &SETTINGS[i];
        }
        suggestion_consider(name, text_of(SETTINGS[i].name));
    }
    return NULL;
}

bool chip8_set_option(Chip8Options *options, Text name, Text value, Problem *problem) {
    Suggestion suggestion = suggestion_for(name);
    const Setting *setting = find_setting(&suggestion);
    if (!setting) {
        return suggestion_refuse(suggestion, "Octo has no option", problem);
    }
    options->max_size_given |= setting->field == FIELD(max_size);
    Text shown = unicode_prefix(value, LONGEST_SHOWN);
    return store(options, setting, text_trim(value), problem) ||
           FAIL(problem, "%s is '%.*s', but must be %s", setting->name, TEXT_ARGS(shown),
                problem->text);
}

// Octo has saved numbers as strings and switches as numbers, so every value goes by its text.
static bool read_member(Chip8Options *options, const char *name, json_t *value, Problem *problem) {
    if (strcmp(name, "enableXO") == 0 && json_is_true(value)) {
        options->max_size = (uint32_t)chip8_platform_capacity(PLATFORM_XOCHIP);
    }
    Suggestion suggestion = suggestion_for(text_of(name));
    if (json_is_null(value) || (!find_setting(&suggestion) && !suggestion.best.chars)) {
        return true;
    }
    char *dumped = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(9));
    const char *text = json_is_string(value) ? json_string_value(value) : dumped;
    bool done = chip8_set_option(options, text_of(name), text_of(text ? text : ""), problem);
    free(dumped);
    return done;
}

bool chip8_read_options(Chip8Options *options, Text json, Problem *problem) {
    if (!json_within_limits(json, problem)) {
        return false;
    }
    json_error_t error;
    json_t *root = json_loadb(json.chars, json.length, JSON_DECODE_ANY, &error);
    if (!root) {
        return FAIL(problem, "line %d, column %d is not JSON: %s", error.line, error.column,
                    error.text);
    }
    json_t *inner = json_object_get(root, "options");
    json_t *members = inner ? inner : root;
    bool done = json_is_object(members) ||
                FAIL(problem, "the options must be a JSON object, such as {\"tickrate\": 200}");
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(members, name, value) {
        Problem later;
        done = read_member(options, name, value, done ? problem : &later) && done;
    }
    json_decref(root);
    return done;
}

static json_t *choice_as_json(const char *choices, uint32_t position) {
    Text rest = text_of(choices);
    Text word = rest;
    for (uint32_t i = 0; i <= position; i++) {
        (void)text_next_word(&rest, &word);
    }
    double number = 0;
    return parse_number(word, &number) ? json_of_number(number) : json_of_text(word);
}

static json_t *setting_as_json(const Chip8Options *options, const Setting *setting) {
    const void *field = (const char *)options + setting->field;
    switch (setting->kind) {
    case SETTING_SWITCH:
        return json_boolean(*(const bool *)field);
    case SETTING_COUNT:
        return json_integer(*(const uint32_t *)field);
    case SETTING_FRACTION:
        return json_of_number((double)*(const uint32_t *)field / HUNDREDTHS);
    case SETTING_COLOUR:
        return json_sprintf("#%06X", *(const uint32_t *)field);
    default:
        return choice_as_json(setting->choices, *(const uint32_t *)field);
    }
}

json_t *chip8_options_as_json(const Chip8Options *options, size_t rom_size) {
    Chip8Options stored = *options;
    if (rom_size > stored.max_size) {
        stored.max_size = (uint32_t)chip8_platform_capacity(PLATFORM_XOCHIP);
    }
    json_t *object = json_object();
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        json_put(object, SETTINGS[i].name, setting_as_json(&stored, &SETTINGS[i]));
    }
    return object;
}
