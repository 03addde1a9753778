#include "project/build/axes.h"

#include "project/build/project.h"

enum { LONGEST_NAME = 100 };

bool axes_check_name(const YamlReader *reader, const YamlNode *key) {
    bool ok = key->text[0] != '\0' && key->text[0] != '-' && strlen(key->text) <= LONGEST_NAME;
    for (const char *at = key->text; ok && *at; at++) {
        ok = ascii_is_letter(*at) || ascii_is_digit(*at) || strchr("_-.+", *at);
    }
    return ok || yaml_fail(reader, key,
                           "a name is up to %d letters, digits and _ - . + and cannot start with -",
                           LONGEST_NAME);
}

const YamlNode *axis_choice_name(const YamlNode *choices, size_t index) {
    return choices->kind == YAML_MAP ? choices->keys[index] : choices->items[index];
}

const YamlNode *axis_keys(const Axis *axis, AxisOwner owner) {
    return yaml_get(axis->given[owner], axis->choices[axis->current]);
}

// The axis that has this choice, or NULL.
static const Axis *axis_offering(const Axes *axes, Text choice) {
    for (const Axis *axis = axes->items; axis < axes->items + axes->count; axis++) {
        for (size_t i = 0; i < axis->count; i++) {
            if (text_is(choice, axis->choices[i])) {
                return axis;
            }
        }
    }
    return NULL;
}

static bool add_choices(Axes *axes, const YamlReader *reader, const char *name,
                        const YamlNode *choices, AxisOwner owner) {
    if (!choices || choices->count == 0) {
        return true;
    }
    Axis *axis = axes->items;
    while (axis < axes->items + axes->count && strcmp(axis->name, name) != 0) {
        axis++;
    }
    if (axis == axes->items + LIMIT_AXES) {
        return yaml_fail(reader, choices, "this passes the limit of %d axes", LIMIT_AXES);
    }
    axes->count += axis == axes->items + axes->count;
    axis->name = name;
    axis->given[owner] = choices;
    for (size_t i = 0; i < choices->count; i++) {
        const YamlNode *choice = axis_choice_name(choices, i);
        const Axis *holder = axis_offering(axes, text_of(choice->text));
        if (!holder) {
            axis->choices[axis->count++] = choice->text;
        } else if (holder != axis) {
            return yaml_fail(reader, choice, "'%s' is also a choice of %s; give each its own name",
                             choice->text, holder->name);
        }
    }
    return true;
}

static bool add_axes(Axes *axes, const YamlReader *reader, const YamlNode *map, AxisOwner owner) {
    static const char *const TAKEN[] = {"target", "variant", "output"};
    for (size_t i = 0; map && i < map->count; i++) {
        const YamlNode *name = map->keys[i];
        for (size_t k = 0; k < COUNT_OF(TAKEN); k++) {
            if (strcmp(name->text, TAKEN[k]) == 0) {
                return yaml_fail(reader, name, "$(%s) has another meaning; rename this axis",
                                 TAKEN[k]);
            }
        }
        if (map->items[i]->count == 0) {
            return yaml_fail(reader, name, "an axis needs some choices");
        }
        if (!add_choices(axes, reader, name->text, map->items[i], owner)) {
            return false;
        }
    }
    return true;
}

// Each item names choices on different axes, as "a,b" or as [a, b].
static bool add_exclusion(Axes *axes, const YamlReader *reader, const YamlNode *item) {
    Exclusion *exclusion = ARENA_NEW(reader->arena, Exclusion);
    for (size_t i = 0; i < yaml_item_count(item); i++) {
        const YamlNode *part = yaml_item(item, i);
        Text choice;
        if (!yaml_expect(reader, part, YAML_SCALAR)) {
            return false;
        }
        for (const char *rest = part->text; variant_next_choice(&rest, &choice);) {
            const Axis *axis = axis_offering(axes, text_trim(choice));
            if (!axis || exclusion->choices[axis - axes->items].length > 0) {
                return yaml_fail(reader, part,
                                 axis ? "'%.*s' is a second choice on the same axis"
                                      : "there is no variant '%.*s' to exclude",
                                 TEXT_ARGS(text_trim(choice)));
            }
            exclusion->choices[axis - axes->items] = text_trim(choice);
        }
    }
    size_t named = 0;
    for (size_t i = 0; i < axes->count; i++) {
        named += exclusion->choices[i].length > 0;
    }
    exclusion->next = axes->exclusions;
    axes->exclusions = exclusion;
    // YAML reads [a,b] as two items, which would exclude far more than was meant.
    return named > 1 ||
           yaml_fail(reader, item, "exclude a combination of choices, as in 'exclude: [[a, b]]'");
}

bool axes_begin(Axes *axes, const YamlReader *reader, const YamlNode *root,
                const YamlNode *target) {
    const YamlNode *owners[] = {[AXIS_OF_PROJECT] = root, [AXIS_OF_TARGET] = target};
    bool ok = true;
    *axes = (Axes){0};
    for (AxisOwner owner = AXIS_OF_PROJECT; ok && owner <= AXIS_OF_TARGET; owner++) {
        ok = add_choices(axes, reader, "variants", yaml_get(owners[owner], "variants"), owner) &&
             add_axes(axes, reader, yaml_get(owners[owner], "axes"), owner);
        const YamlNode *exclude = yaml_get(owners[owner], "exclude");
        size_t count = yaml_item_count(exclude);
        for (size_t i = 0; ok && i < count; i++) {
            ok = count <= LIMIT_COMBINATIONS
                     ? add_exclusion(axes, reader, yaml_item(exclude, i))
                     : yaml_fail(reader, exclude, "this passes the limit of %d exclusions",
                                 LIMIT_COMBINATIONS);
        }
    }
    uint64_t combinations = 1;
    for (size_t i = 0; i < axes->count; i++) {
        combinations *= axes->items[i].count;
    }
    return ok && (combinations <= LIMIT_COMBINATIONS ||
                  yaml_fail(reader, target, "its axes pass the limit of %d combinations",
                            LIMIT_COMBINATIONS));
}

bool axes_advance(Axes *axes) {
    for (size_t i = axes->count; i-- > 0;) {
        Axis *axis = &axes->items[i];
        axis->current = (axis->current + 1) % axis->count;
        if (axis->current > 0) {
            return true;
        }
    }
    return false;
}

bool axes_are_excluded(const Axes *axes) {
    bool excluded = false;
    for (const Exclusion *each = axes->exclusions; each && !excluded; each = each->next) {
        excluded = true;
        for (size_t i = 0; excluded && i < axes->count; i++) {
            const Axis *axis = &axes->items[i];
            excluded = each->choices[i].length == 0 ||
                       text_is(each->choices[i], axis->choices[axis->current]);
        }
    }
    return excluded;
}

const char *axes_variant(const Axes *axes, Arena *arena, const char *separator) {
    Buffer name = {0};
    for (const Axis *axis = axes->items; axis < axes->items + axes->count; axis++) {
        buffer_format(&name, "%s%s", name.length > 0 ? separator : "",
                      axis->choices[axis->current]);
    }
    return axes->count > 0 ? buffer_keep(&name, arena).chars : NULL;
}
