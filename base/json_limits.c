#include "base/json_limits.h"

#include "base/limits.h"

bool json_within_limits(Text json, Problem *problem) {
    size_t elements = 0;
    size_t commas = 0;
    bool in_string = false;
    for (size_t i = 0; i < json.length; i++) {
        char c = json.chars[i];
        if (in_string) {
            i += c == '\\';
            in_string = c != '"';
        } else {
            in_string = c == '"';
            elements += c == '{' || c == '[' || c == '"';
            commas += c == ',';
        }
    }
    if (elements > LIMIT_JSON_ELEMENTS) {
        return FAIL(problem, "the JSON passes the limit of %d objects, arrays and strings",
                    LIMIT_JSON_ELEMENTS);
    }
    return commas < LIMIT_JSON_VALUES ||
           FAIL(problem, "the JSON passes the limit of %d values", LIMIT_JSON_VALUES);
}
