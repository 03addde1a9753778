#include "macros/generators/text_file.h"

#include "base/unicode.h"
#include "disk/acorn_text.h"
#include "macros/generators/families.h"

const char *text_file_warning(Arena *arena, const char *path, Bytes contents) {
    if (acorn_text_encoding(contents) == ENCODING_BYTES) {
        return NULL;
    }
    TextFinding found = acorn_text_first_unicode(arena, contents);
    return arena_format(
        arena,
        "%s:%zu: %s goes onto the disc unconverted, as in BeebAsm, and the BBC "
        "Micro will misread it; @save(NAME, @textfile(\"%s\")) converts the text",
        path, found.line,
        unicode_is_wide(contents) ? "UTF-16 or UTF-32" : unicode_describe(arena, found.code), path);
}

Bytes text_file_of_string(Arena *arena, Text string) {
    return bytes_of_text(acorn_characters(arena, bytes_of_text(string)));
}

Value generate_textfile(BoundCall *call) {
    TextFile file = call_text_file(call, "path");
    Buffer text = {0};
    Problem problem;
    Data *list = NULL;
    if (!acorn_text_convert(call->arena, file.text, &text, &call->site->warning, &problem)) {
        call_fail(call, NULL, "%s:%s", file.path, problem.text);
    } else if (call_has_room(call, (double)text.length)) {
        list = data_of_bytes(call->arena, buffer_bytes(&text));
    }
    if (call->site->warning) {
        call->site->warning = arena_format(call->arena, "%s:%s", file.path, call->site->warning);
    }
    buffer_free(&text);
    return value_of_data(list);
}
