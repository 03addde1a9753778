// A dependency file, in the part of Make's syntax that Ninja and CMake also read.
//
// Some characters have no spelling that all three take. They are written as '?', which Make matches
// against the folder; Ninja finds no such file, and so builds every time.
#include "output/formats.h"

static bool is_special_to_make(const char *path, const char *at) {
    bool ends_name = at[1] == '\0';
    return strchr("%=[\\", *at) || (ends_name && strchr(")&", *at)) || (at == path && *at == '~');
}

static bool has_no_spelling(const char *at) {
    return strchr(";|\t\n\r", *at) || (at[1] == '\0' && strchr("\\: ", *at));
}

static void append_path(Buffer *out, const char *path, bool read_by_make) {
    for (const char *at = path; *at; at++) {
        if (has_no_spelling(at) || (read_by_make && is_special_to_make(path, at))) {
            buffer_byte(out, '?');
            continue;
        }
        if (*at == ' ' || *at == '#') {
            // Backslashes just before an escape must be doubled.
            for (const char *before = at; !read_by_make && before > path && before[-1] == '\\';
                 before--) {
                buffer_byte(out, '\\');
            }
        }
        buffer_string(out, *at == '$' ? "$" : strchr(" #:", *at) ? "\\" : "");
        buffer_byte(out, (uint8_t)*at);
    }
}

// Ninja refuses a target that its build statement lacks, and reports are seldom declared there.
static void choose_targets(const Rendering *rendering, const char *path, StringList *targets) {
    const StringList *named = &rendering->options->dependency_targets;
    const Outputs *outputs = rendering->outputs;
    for (size_t i = 0; i < named->count; i++) {
        ARRAY_PUSH(*targets, named->items[i]);
    }
    for (size_t i = 0; named->count == 0 && i < outputs->list.count; i++) {
        const Output *output = &outputs->list.items[i];
        if (!output_is_standard(output) &&
            (i < rendering->program_outputs || targets->count == 0)) {
            ARRAY_PUSH(*targets, output->path);
        }
    }
    if (targets->count == 0) {
        ARRAY_PUSH(*targets, path);
    }
}

bool format_dependencies(Rendering *rendering, const char *path) {
    const OutputContext *context = rendering->context;
    // CMake names the file by an absolute path, and reads it itself, from another folder.
    bool is_absolute = path_is_absolute(path);
    bool read_by_make = context->run_by_make && !is_absolute;
    Buffer rule = {0};
    Buffer empty_rules = {0}; // so that Make survives the removal of an include
    StringList targets = {0};
    choose_targets(rendering, path, &targets);
    for (size_t i = 0; i < targets.count; i++) {
        buffer_string(&rule, i > 0 ? " " : "");
        append_path(&rule, targets.items[i], read_by_make);
    }
    buffer_byte(&rule, ':');
    for (size_t i = 0; i < context->inputs.count; i++) {
        const char *input = context->inputs.items[i];
        if (!outputs_find(rendering->outputs, input)) {
            buffer_string(&rule, " \\\n  ");
            size_t start = rule.length;
            input =
                is_absolute ? path_join(&rendering->arena, context->absolute_folder, input) : input;
            append_path(&rule, input, read_by_make);
            buffer_byte(&empty_rules, '\n');
            buffer_text(&empty_rules, text_from(buffer_as_text(&rule), start));
            buffer_string(&empty_rules, ":\n");
        }
    }
    buffer_byte(&rule, '\n');
    buffer_text(&rule, buffer_as_text(&empty_rules));
    (void)outputs_add(rendering->outputs, path, buffer_bytes(&rule));
    ARRAY_FREE(targets);
    buffer_free(&rule);
    buffer_free(&empty_rules);
    return true;
}
