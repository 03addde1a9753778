// Looking at a tree that has been read, and checking its shape.
#include "base/yaml.h"

const YamlNode *yaml_get(const YamlNode *map, const char *key) {
    for (size_t i = 0; map && map->kind == YAML_MAP && i < map->count; i++) {
        if (strcmp(map->keys[i]->text, key) == 0) {
            return map->items[i];
        }
    }
    return NULL;
}

size_t yaml_item_count(const YamlNode *node) {
    return !node || node->kind == YAML_EMPTY ? 0 : node->kind == YAML_LIST ? node->count : 1;
}

const YamlNode *yaml_item(const YamlNode *node, size_t index) {
    return node->kind == YAML_LIST ? node->items[index] : node;
}

bool yaml_fail(const YamlReader *reader, const YamlNode *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)diagnostics_vadd(reader->diagnostics, SEVERITY_ERROR, CODE_SETTINGS, node->span, format,
                           arguments);
    va_end(arguments);
    return false;
}

bool yaml_fail_unknown(const YamlReader *reader, const YamlNode *node, const char *what,
                       Suggestion suggestion) {
    Problem problem;
    (void)suggestion_refuse(suggestion, what, &problem);
    return yaml_fail(reader, node, "there is no %s", problem.text);
}

bool yaml_expect(const YamlReader *reader, const YamlNode *node, YamlKind kind) {
    static const char *const names[] = {"nothing", "a single value", "a list such as [a, b]",
                                        "a map of key: value"};
    static const char *const short_names[] = {"nothing", "a single value", "a list", "a map"};
    if (node->kind == kind) {
        return true;
    }
    if (node->kind != YAML_EMPTY) {
        return yaml_fail(reader, node, "'%s' takes %s, not %s", node->name, names[kind],
                         short_names[node->kind]);
    }
    Text after = text_trim(source_text(reader->sources, (Span){node->span.start, 4}));
    bool commented = kind == YAML_SCALAR && text_starts_with(after, "#");
    return yaml_fail(reader, node, "'%s' is empty, and takes %s%s", node->name, names[kind],
                     commented ? "; put quotes around text that starts with #" : "");
}

bool yaml_is_boolean(const YamlNode *node, bool *value) {
    *value = text_equal_nocase(text_of(node->text), text_of("true"));
    return !node->quoted && (*value || text_equal_nocase(text_of(node->text), text_of("false")));
}

bool yaml_boolean(const YamlReader *reader, const YamlNode *node, bool *value) {
    return yaml_is_boolean(node, value) ||
           yaml_fail(reader, node, "'%s' takes true or false", node->name);
}

bool yaml_check_keys(const YamlReader *reader, const YamlNode *map, const char *const *known) {
    bool ok = yaml_expect(reader, map, YAML_MAP);
    for (size_t i = 0; map->kind == YAML_MAP && i < map->count; i++) {
        Suggestion suggestion = suggestion_for(text_of(map->keys[i]->text));
        const char *const *name = known;
        while (*name && strcmp(*name, map->keys[i]->text) != 0) {
            name++;
        }
        for (const char *const *other = known; !*name && *other; other++) {
            suggestion_consider(&suggestion, text_of(*other));
        }
        if (!*name) {
            ok = yaml_fail_unknown(reader, map->keys[i], "key", suggestion);
        }
    }
    return ok;
}
