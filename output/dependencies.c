// A dependency file, in the part of Make's syntax that Ninja and CMake also read.
#include "output/formats.h"

static bool append_path(Buffer *out, const char *path) {
    for (const char *at = path; *at; at++) {
        if (*at == ' ' || *at == '#') {
            // Backslashes just before an escape must be doubled.
            for (const char *before = at; before > path && before[-1] == '\\'; before--) {
                buffer_byte(out, '\\');
            }
        }
        buffer_string(out, *at == '$' ? "$" : strchr(" #:", *at) ? "\\" : "");
        buffer_byte(out, (uint8_t)*at);
    }
    return !strpbrk(path, "\n\r\t");
}

bool format_dependencies(Rendering *rendering, const char *path) {
    Buffer rule = {0};
    Buffer empty_rules = {0}; // so that Make survives the removal of an include
    const char *unwritable = NULL;
    // A tool that names the file by an absolute path may read it from another folder.
    Text folder = path[0] == '/' ? rendering->context->absolute_folder : text_of("");
    for (size_t i = 0; i < rendering->outputs->list.count; i++) {
        const char *output = rendering->outputs->list.items[i].path;
        if (strcmp(output, "-") != 0) {
            buffer_string(&rule, rule.length > 0 ? " " : "");
            unwritable = append_path(&rule, output) ? unwritable : output;
        }
    }
    if (rule.length == 0 && !append_path(&rule, path)) {
        unwritable = path;
    }
    buffer_byte(&rule, ':');
    for (size_t i = 0; i < rendering->context->inputs.count; i++) {
        const char *input = rendering->context->inputs.items[i];
        if (!outputs_find(rendering->outputs, input)) {
            buffer_string(&rule, " \\\n  ");
            size_t start = rule.length;
            const char *name = path_join(&rendering->arena, folder, input);
            unwritable = append_path(&rule, name) ? unwritable : name;
            buffer_byte(&empty_rules, '\n');
            buffer_text(&empty_rules, text_from(buffer_as_text(&rule), start));
            buffer_string(&empty_rules, ":\n");
        }
    }
    buffer_byte(&rule, '\n');
    buffer_text(&rule, buffer_as_text(&empty_rules));
    if (!unwritable) {
        (void)outputs_add(rendering->outputs, path, buffer_bytes(&rule));
    }
    buffer_free(&rule);
    buffer_free(&empty_rules);
    return !unwritable ||
           rendering_fail(rendering, NO_SPAN,
                          "a dependency file cannot name '%s', which holds a tab or a line end",
                          unwritable);
}
