#include "output/controls.h"

#include "base/unicode.h"

enum { KEYS = 16, LONGEST_LABEL = 24 };

static const char KEYBOARD[KEYS + 1] = "X123QWEASDZC4RFV";
static const char *const OTHER_NAMES[KEYS] = {[5] = "up", "space", "left", "down", "right"};

static bool names_key(Text name, unsigned key) {
    return (name.length == 1 && ascii_upper(name.chars[0]) == KEYBOARD[key]) ||
           (OTHER_NAMES[key] && text_equal_nocase(name, text_of(OTHER_NAMES[key]))) ||
           (name.length == 3 && text_starts_with(name, "0x") &&
            ascii_hex_value(name.chars[2]) == (int)key);
}

bool control_parse(const char *pair, Control *control, Problem *problem) {
    Text name = {pair, strcspn(pair, "=")};
    if (pair[name.length] != '=') {
        return FAIL(problem, "'%s' is not KEY=LABEL, such as W=Jump", pair);
    }
    *control = (Control){0, text_trim(text_of(pair + name.length + 1))};
    name = text_trim(name);
    while (control->key < KEYS && !names_key(name, control->key)) {
        control->key++;
    }
    int digit = name.length == 1 ? ascii_hex_value(name.chars[0]) : -1;
    if (control->key == KEYS && digit >= 0) {
        return FAIL(problem, "keys go by the keyboard; for the keypad's %X, write %c or 0x%X",
                    digit, KEYBOARD[digit], digit);
    }
    if (control->key == KEYS) {
        return FAIL(problem,
                    "'%.*s' is not one of the keys 1234 QWER ASDF ZXCV, up, down, left, right, "
                    "space or 0x0 to 0xF",
                    TEXT_ARGS(name));
    }
    return unicode_length(control->label) <= LONGEST_LABEL ||
           FAIL(problem, "the label of %.*s is over %d characters, and would not fit its button",
                TEXT_ARGS(name), LONGEST_LABEL);
}
