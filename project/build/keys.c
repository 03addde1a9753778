// Which keys each kind of target takes.
#include "project/build/settings.h"
#include "project/job/options.h"

static const struct {
    const char *mark;   // the key that makes a target of this kind
    const char *own;    // with spaces between; a program also has the assembler's options
    const char *shared; // those that it also takes from `common` and the project's variants
} KINDS[] = {
    [TARGET_PROGRAM] = {"source", "needs emulator", NULL},
    [TARGET_STEP] = {"run", "run inputs outputs edits stdout needs", ""},
    [TARGET_GENERATOR] =
        {"gen", "gen output as label scale define strings include warnings-are-errors needs",
         "define strings include warnings-are-errors"},
};

static bool is_among(const char *key, const char *keys) {
    for (Text rest = text_of(keys), each; text_next_word(&rest, &each);) {
        if (text_is(each, key)) {
            return true;
        }
    }
    return false;
}

static bool takes(TargetKind kind, const char *key) {
    return is_among(key, KINDS[kind].own) ||
           (kind == TARGET_PROGRAM && job_find_option(text_of(key)));
}

TargetKind settings_kind_of(const YamlNode *target) {
    return yaml_get(target, "run")   ? TARGET_STEP
           : yaml_get(target, "gen") ? TARGET_GENERATOR
                                     : TARGET_PROGRAM;
}

// Explains a key that is right for another kind of target. `output` and `outputs` get a suggestion.
static void explain_misplaced(const YamlReader *reader, const YamlNode *key, TargetKind kind) {
    if (takes(kind, key->text) || is_among(key->text, "output outputs")) {
        return;
    }
    if (takes(TARGET_PROGRAM, key->text)) {
        (void)yaml_fail(reader, key, "'%s' is for the assembler, and this target has '%s'",
                        key->text, KINDS[kind].mark);
    }
    for (TargetKind other = TARGET_STEP; other <= TARGET_GENERATOR; other++) {
        if (takes(other, key->text)) {
            (void)yaml_fail(reader, key, "'%s' is only for a target that has '%s'", key->text,
                            KINDS[other].mark);
        }
    }
}

bool settings_check_keys(const YamlReader *reader, const YamlNode *map, TargetKind kind,
                         bool may_have_variants) {
    Arena arena = {0};
    StringList known = {0};
    for (size_t i = 0; kind == TARGET_PROGRAM && i < JOB_OPTION_COUNT; i++) {
        ARRAY_PUSH(known, JOB_OPTIONS[i].key);
    }
    const char *others = arena_format(&arena, "%s %s", KINDS[kind].own,
                                      may_have_variants ? "variants axes exclude" : "");
    for (Text rest = text_of(others), key; text_next_word(&rest, &key);) {
        ARRAY_PUSH(known, arena_string(&arena, key));
    }
    ARRAY_PUSH(known, NULL);
    for (size_t i = 0; map->kind == YAML_MAP && i < map->count; i++) {
        explain_misplaced(reader, map->keys[i], kind);
    }
    bool ok = yaml_check_keys(reader, map, known.items);
    ARRAY_FREE(known);
    arena_free(&arena);
    return ok;
}

const YamlNode *settings_in_layer(const Settings *settings, int layer, const char *key) {
    const YamlNode *node = yaml_get(settings->layers[layer], key);
    const char *shared = KINDS[settings->kind].shared;
    return node && layer % 2 == 0 && shared && !is_among(key, shared) ? NULL : node;
}
