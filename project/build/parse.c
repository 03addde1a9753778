// The outline of adder.yaml: its targets and variants, and whether they agree with each other.
#include "project/build/settings.h"

enum { LONGEST_NAME = 100 };

typedef struct Parser {
    Project *project;
    YamlReader reader;
    Settings settings;
    const YamlNode *variants; // the project's own; may be NULL
    size_t target_count;
} Parser;

static bool check_name(const Parser *parser, const YamlNode *key) {
    bool ok = key->text[0] != '\0' && key->text[0] != '-' && strlen(key->text) <= LONGEST_NAME;
    for (const char *at = key->text; ok && *at; at++) {
        ok = ascii_is_letter(*at) || ascii_is_digit(*at) || strchr("_-.+", *at);
    }
    return ok || yaml_fail(&parser->reader, key,
                           "a name is up to %d letters, digits and _ - . + and cannot start with -",
                           LONGEST_NAME);
}

static bool note_variant(const Parser *parser, const YamlNode *key) {
    StringList *names = &parser->project->variants;
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], key->text) == 0) {
            return true;
        }
    }
    ARRAY_PUSH(*names, key->text);
    return names->count <= LIMIT_VARIANTS ||
           yaml_fail(&parser->reader, key, "this passes the limit of %d variants", LIMIT_VARIANTS);
}

static bool check_variants(const Parser *parser, const YamlNode *variants, bool is_step) {
    bool ok = !variants || yaml_expect(&parser->reader, variants, YAML_MAP);
    for (size_t i = 0; ok && variants && i < variants->count; i++) {
        ok = check_name(parser, variants->keys[i]) && note_variant(parser, variants->keys[i]) &&
             (variants->items[i]->kind == YAML_EMPTY ||
              settings_check_keys(&parser->reader, variants->items[i], is_step, false));
    }
    return ok;
}

static Target *make_target(Parser *parser, const YamlNode *key, const YamlNode *body,
                           const char *variant) {
    Arena *arena = &parser->project->arena;
    Target *target = ARENA_NEW(arena, Target);
    target->name = key->text;
    target->variant = variant;
    target->label = variant ? arena_format(arena, "%s:%s", key->text, variant) : key->text;
    target->index = parser->project->targets.count;
    target->span = key->span;
    parser->target_count++;

    bool is_step = yaml_get(body, "run") != NULL;
    Settings settings = parser->settings;
    settings.target = target;
    settings.layers[LAYER_TARGET] = body;
    if (variant) {
        settings.layers[LAYER_PROJECT_VARIANT] = yaml_get(parser->variants, variant);
        settings.layers[LAYER_TARGET_VARIANT] = yaml_get(yaml_get(body, "variants"), variant);
    }
    if (is_step) {
        settings.layers[LAYER_COMMON] = settings.layers[LAYER_PROJECT_VARIANT] = NULL;
    }
    settings_apply(&settings, is_step);
    parser->settings.bytes = settings.bytes;
    return target;
}

static void add_target(Parser *parser, const YamlNode *key, const YamlNode *body) {
    bool is_step = yaml_get(body, "run") != NULL;
    const YamlNode *own = yaml_get(body, "variants");
    if (!check_name(parser, key) || !settings_check_keys(&parser->reader, body, is_step, true) ||
        !check_variants(parser, own, is_step)) {
        return;
    }
    Target *first = NULL;
    Target **link = &first;
    const YamlNode *maps[] = {parser->variants, own};
    for (size_t m = 0; m < COUNT_OF(maps); m++) {
        for (size_t i = 0; maps[m] && i < maps[m]->count; i++) {
            const char *variant = maps[m]->keys[i]->text;
            if (m == 0 || !yaml_get(parser->variants, variant)) {
                *link = make_target(parser, key, body, variant);
                link = &(*link)->next_variant;
            }
        }
    }
    first = first ? first : make_target(parser, key, body, NULL);
    ARRAY_PUSH(parser->project->targets, first);
    (void)name_table_set(&parser->project->by_name, first->name, first);
}

static const Target *find_mentioned(Project *project, Mention mention) {
    Problem problem;
    const Target *target = NULL;
    if (!project->diagnostics.truncated &&
        !(target = project_find_target(project, mention.text, NULL, &problem))) {
        (void)diagnostics_add(&project->diagnostics, SEVERITY_ERROR, CODE_SETTINGS, mention.span,
                              "%s", problem.text);
    }
    return target;
}

typedef struct Claim {
    const Target *target;
    Span span;
} Claim;

// Variants of one target may share a file, since they are never built at the same time.
static void claim_files(Project *project, NameTable *claims, const Target *target,
                        const MentionList *files, const char *verb) {
    for (size_t i = 0; i < files->count; i++) {
        Mention file = files->items[i];
        Claim *claim = ARENA_NEW(&claims->arena, Claim);
        *claim = (Claim){target, file.span};
        const Claim *earlier = name_table_set(claims, file.text, claim);
        if (!earlier || path_name(file.text)[0] == '\0' || strcmp(file.text, "-") == 0 ||
            (earlier->target != target && earlier->target->index == target->index)) {
            continue;
        }
        Diagnostics *diagnostics = &project->diagnostics;
        Diagnostic *error =
            earlier->target == target
                ? diagnostics_add(diagnostics, SEVERITY_ERROR, CODE_SETTINGS, file.span,
                                  "'%s' would %s '%s' twice", target->name, verb, file.text)
                : diagnostics_add(diagnostics, SEVERITY_ERROR, CODE_SETTINGS, file.span,
                                  "'%s' and '%s' both %s '%s'", earlier->target->name, target->name,
                                  verb, file.text);
        diagnostics_note(diagnostics, error, earlier->span, "give each a path of its own");
    }
}

static void check_targets_together(Project *project) {
    NameTable written = PATH_TABLE;
    NameTable edited = PATH_TABLE;
    for (size_t i = 0; i < project->targets.count; i++) {
        for (const Target *target = project->targets.items[i]; target;
             target = target->next_variant) {
            claim_files(project, &written, target, &target->outputs, "write");
            claim_files(project, &edited, target, &target->edits, "edit");
            for (size_t k = 0; k < target->needs.count; k++) {
                Mention need = target->needs.items[k];
                if (find_mentioned(project, need) && strchr(need.text, ':')) {
                    (void)diagnostics_add(
                        &project->diagnostics, SEVERITY_ERROR, CODE_SETTINGS, need.span,
                        "'needs' takes no variant: both targets get the same one");
                }
            }
        }
    }
    name_table_free(&written);
    name_table_free(&edited);
}

static void read_defaults(const Parser *parser, const YamlNode *defaults) {
    for (size_t i = 0; i < yaml_item_count(defaults); i++) {
        const YamlNode *item = yaml_item(defaults, i);
        const Target *target = NULL;
        if (yaml_expect(&parser->reader, item, YAML_SCALAR) &&
            (target = find_mentioned(parser->project, (Mention){item->text, item->span}))) {
            ARRAY_PUSH(parser->project->defaults, target);
        }
    }
}

// The version comes first: a later format may have keys that this one lacks.
static bool check_outline(Parser *parser, const YamlNode *root) {
    static const char *const keys[] = {"version", "default", "common", "variants", "targets", NULL};
    const YamlReader *reader = &parser->reader;
    const YamlNode *version = yaml_get(root, "version");
    if (version && !(version->text[0] == '0' + PROJECT_FORMAT_VERSION && !version->text[1])) {
        return yaml_fail(reader, version, "this adder reads only version %d of the project format",
                         PROJECT_FORMAT_VERSION);
    }
    if (root->kind != YAML_EMPTY && !yaml_check_keys(reader, root, keys)) {
        return false;
    }
    const YamlNode *targets = yaml_get(root, "targets");
    if (!targets || (targets->kind == YAML_MAP && targets->count == 0)) {
        return yaml_fail(reader, targets ? targets : root, "a project needs some 'targets'");
    }
    const YamlNode *common = parser->settings.layers[LAYER_COMMON] = yaml_get(root, "common");
    parser->variants = yaml_get(root, "variants");
    return (!common || settings_check_keys(reader, common, false, false)) &&
           check_variants(parser, parser->variants, false) &&
           yaml_expect(reader, targets, YAML_MAP);
}

bool project_parse(Project *project, Bytes contents) {
    Parser parser = {.project = project,
                     .reader = {&project->arena, &project->sources, &project->diagnostics, false}};
    parser.settings = (Settings){.project = project, .reader = &parser.reader};
    const YamlNode *root = yaml_read(&parser.reader, PROJECT_FILE, contents);
    if (!root || !check_outline(&parser, root)) {
        return false;
    }
    const YamlNode *targets = yaml_get(root, "targets");
    for (size_t i = 0; i < targets->count && !project->diagnostics.truncated &&
                       parser.settings.bytes <= LIMIT_PROJECT_BYTES;
         i++) {
        add_target(&parser, targets->keys[i], targets->items[i]);
        if (parser.target_count > LIMIT_TARGETS) {
            return yaml_fail(&parser.reader, targets->keys[i],
                             "this passes the limit of %d targets", LIMIT_TARGETS);
        }
    }
    if (project->diagnostics.errors == 0) {
        check_targets_together(project);
        read_defaults(&parser, yaml_get(root, "default"));
    }
    return project->diagnostics.errors == 0;
}
