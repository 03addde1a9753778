// The outline of adder.yaml: its targets and variants, and whether they agree with each other.
#include "project/build/settings.h"

typedef struct Parser {
    Project *project;
    YamlReader reader;
    Settings settings;
    const YamlNode *root;
    size_t target_count;
} Parser;

static bool note_choice(const Parser *parser, const YamlNode *name) {
    StringList *names = &parser->project->variants;
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name->text) == 0) {
            return true;
        }
    }
    ARRAY_PUSH(*names, name->text);
    return names->count <= LIMIT_VARIANTS ||
           yaml_fail(&parser->reader, name, "this passes the limit of %d variants", LIMIT_VARIANTS);
}

// A map of names to keys, or a list of bare names.
static bool check_choices(const Parser *parser, const YamlNode *choices, TargetKind kind) {
    const YamlReader *reader = &parser->reader;
    bool ok = choices->kind == YAML_LIST || yaml_expect(reader, choices, YAML_MAP);
    for (size_t i = 0; ok && i < choices->count; i++) {
        const YamlNode *name = axis_choice_name(choices, i);
        ok = yaml_expect(reader, name, YAML_SCALAR) && axes_check_name(reader, name) &&
             note_choice(parser, name) &&
             (choices->kind == YAML_LIST || choices->items[i]->kind == YAML_EMPTY ||
              settings_check_keys(reader, choices->items[i], kind, false));
    }
    return ok;
}

// The `variants` and the `axes` of the project or of a target.
static bool check_variants(const Parser *parser, const YamlNode *owner, TargetKind kind) {
    const YamlNode *variants = yaml_get(owner, "variants");
    const YamlNode *axes = yaml_get(owner, "axes");
    bool ok = (!variants || check_choices(parser, variants, kind)) &&
              (!axes || yaml_expect(&parser->reader, axes, YAML_MAP));
    for (size_t i = 0; ok && axes && i < axes->count; i++) {
        ok = axes_check_name(&parser->reader, axes->keys[i]) &&
             check_choices(parser, axes->items[i], kind);
    }
    return ok;
}

static Target *make_target(Parser *parser, const YamlNode *key, const YamlNode *body,
                           const Axes *axes) {
    Arena *arena = &parser->project->arena;
    Target *target = ARENA_NEW(arena, Target);
    target->name = key->text;
    target->variant = axes_variant(axes, arena, ",");
    target->label =
        target->variant ? arena_format(arena, "%s:%s", key->text, target->variant) : key->text;
    target->index = parser->project->targets.count;
    target->span = key->span;
    parser->target_count++;

    Settings *settings = &parser->settings;
    settings->target = target;
    settings->kind = settings_kind_of(body);
    settings->axes = axes;
    settings->layers[LAYER_TARGET] = body;
    for (size_t i = 0; i < LIMIT_AXES; i++) {
        const YamlNode **layers = &settings->layers[LAYER_FIRST_AXIS + 2 * i];
        layers[0] = i < axes->count ? axis_keys(&axes->items[i], AXIS_OF_PROJECT) : NULL;
        layers[1] = i < axes->count ? axis_keys(&axes->items[i], AXIS_OF_TARGET) : NULL;
    }
    settings_apply(settings);
    return target;
}

static void add_target(Parser *parser, const YamlNode *key, const YamlNode *body) {
    const YamlReader *reader = &parser->reader;
    TargetKind kind = settings_kind_of(body);
    Axes axes;
    if (!axes_check_name(reader, key) || !settings_check_keys(reader, body, kind, true) ||
        !check_variants(parser, body, kind) || !axes_begin(&axes, reader, parser->root, body)) {
        return;
    }
    Target *first = NULL;
    Target **link = &first;
    do {
        if (!axes_are_excluded(&axes)) {
            *link = make_target(parser, key, body, &axes);
            link = &(*link)->next_variant;
        }
    } while (axes_advance(&axes));
    if (!first) {
        (void)yaml_fail(reader, key, "every variant of '%s' is excluded", key->text);
        return;
    }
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
    static const char *const keys[] = {"version", "default", "common",  "variants",
                                       "axes",    "exclude", "targets", NULL};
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
    parser->root = root;
    return (!common || settings_check_keys(reader, common, TARGET_PROGRAM, false)) &&
           check_variants(parser, root, TARGET_PROGRAM) && yaml_expect(reader, targets, YAML_MAP);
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
