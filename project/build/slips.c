#include "project/build/slips.h"

enum { LONGEST_EXTENSION = 5 };

void slips_warn(const YamlReader *reader, const YamlNode *node, const char *advice) {
    // Each variant and each target that shares the value would say it again.
    const Diagnostics *said = reader->diagnostics;
    for (size_t i = 0; i < said->list.count; i++) {
        if (said->list.items[i]->span.start == node->span.start) {
            return;
        }
    }
    (void)diagnostics_add(reader->diagnostics, SEVERITY_WARNING, CODE_SETTINGS, node->span,
                          "'%s' %s", node->text, advice);
}

static bool is_among(const char *text, const char *words) {
    for (Text rest = text_of(words), word; text_next_word(&rest, &word);) {
        if (text_equal_nocase(word, text_of(text))) {
            return true;
        }
    }
    return false;
}

// "a.ssd" does, and "v1.0" does not.
static bool ends_like_a_file(Text text) {
    size_t length = 0;
    while (length < text.length && length <= LONGEST_EXTENSION &&
           text.chars[text.length - 1 - length] != '.') {
        length++;
    }
    if (length < 2 || length > LONGEST_EXTENSION || length + 1 >= text.length) {
        return false;
    }
    Text extension = text_from(text, text.length - length);
    return text_is(extension, "6502") || ascii_is_letter(extension.chars[0]) ||
           ascii_is_letter(extension.chars[1]);
}

static bool is_several_paths(const char *text) {
    for (const char *gap = strpbrk(text, ",; "); gap; gap = strpbrk(gap + 1, ",; ")) {
        if (gap > text && gap[1] &&
            (gap[-1] == '/' || ends_like_a_file((Text){text, (size_t)(gap - text)}))) {
            return true;
        }
    }
    return false;
}

static bool names_a_variable(const char *text) {
    for (const char *at = strchr(text, '$'); at; at = strchr(at + 1, '$')) {
        if (at[1] == '{' || strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") >= strlen("PWD")) {
            return true;
        }
    }
    return false;
}

bool slips_check_path(const YamlReader *reader, const YamlNode *path) {
    const char *text = path->text;
    if (text[strcspn(text, "\a\b\t\n\v\f\r\033")] != '\0') {
        return yaml_fail(reader, path,
                         "this path holds a control code; within double quotes a backslash starts "
                         "one, so write '/' between folders");
    }
    if (text_starts_with(text_of(text), "~/")) {
        return yaml_fail(reader, path,
                         "only a shell takes '~' for the home folder; write the path in full, or "
                         "'./~' for a folder of that name");
    }
    if (path->quoted) {
        return true;
    }
    if (is_several_paths(text)) {
        slips_warn(reader, path, "is taken as one path; write several as a list: [a, b]");
    } else if (text[0] == '-' && text[1] != '\0') {
        slips_warn(reader, path,
                   "is taken as a path; an item of a list needs a space after its '-'");
    } else if (names_a_variable(text)) {
        slips_warn(reader, path, "is taken as it stands: variables are not filled in");
    } else if (strchr(text, '*')) {
        slips_warn(reader, path, "is taken as it stands: '*' does not match files here");
    }
    return true;
}

void slips_check_argument(const YamlReader *reader, const YamlNode *argument) {
    // These cannot be written without quotes.
    if (is_among(argument->text, "> >> 2> 2>&1 &&")) {
        slips_warn(reader, argument,
                   "is passed to the program, since no shell is involved; a step has 'stdout'");
    } else if (!argument->quoted && text_starts_with(text_of(argument->text), "~/")) {
        slips_warn(reader, argument,
                   "is passed as it stands: only a shell takes '~' for the home folder");
    }
}

void slips_check_definition(const YamlReader *reader, const YamlNode *value) {
    const char *text = value->text;
    if (value->quoted) {
        return;
    }
    if (is_among(text, "yes no on off")) {
        slips_warn(reader, value, "is taken as text; write true or false, or put quotes around it");
    } else if ((ascii_is_digit(text[0]) || text[0] == '&' || (text[0] == '$' && text[1] != '(')) &&
               (strpbrk(text, "+*/,_") || strstr(text, " - ") || !ascii_is_digit(text[0]))) {
        slips_warn(reader, value,
                   "is not a number, so it is taken as text; if that is meant, quote it");
    }
}

void slips_check_text(const YamlReader *reader, const YamlNode *text) {
    if (text->quoted || text->kind != YAML_SCALAR) {
        return;
    }
    // "GAME #2" ends at the '#'. A real comment has a space after it.
    Location end = source_locate(reader->sources, text->span.start + text->span.length);
    Text rest = text_from(end.line_text, end.offset);
    if (text_starts_with(rest, " #") && rest.length > 2 && ascii_is_digit(rest.chars[2])) {
        slips_warn(reader, text,
                   "ends at the '#', which starts a comment; put quotes around it all");
    }
}
