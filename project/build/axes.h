// The variants of one target, as the combinations of a choice on each of its axes. The key
// `variants` is one axis, and `axes` gives more.
#ifndef ADDER_PROJECT_BUILD_AXES_H
#define ADDER_PROJECT_BUILD_AXES_H

#include "base/yaml.h"

typedef enum AxisOwner { AXIS_OF_PROJECT, AXIS_OF_TARGET } AxisOwner;

typedef struct Axis {
    const char *name;
    const YamlNode *given[2]; // its choices, by AxisOwner; either may be NULL
    const char *choices[LIMIT_VARIANTS];
    size_t count;
    size_t current;
} Axis;

// Rules out the combinations that have all of these.
typedef struct Exclusion {
    Text choices[LIMIT_AXES]; // by axis; empty for any
    const struct Exclusion *next;
} Exclusion;

typedef struct Axes {
    Axis items[LIMIT_AXES];
    size_t count;
    const Exclusion *exclusions;
} Axes;

// For the name of a target, an axis or a choice.
bool axes_check_name(const YamlReader *reader, const YamlNode *key);

// `choices` is a map or a list.
const YamlNode *axis_choice_name(const YamlNode *choices, size_t index);

// Starts at the first combination. The choices must have been checked, and so be no more than
// LIMIT_VARIANTS. False after an error.
bool axes_begin(Axes *axes, const YamlReader *reader, const YamlNode *root, const YamlNode *target);

// Moves to the next, changing the last axis fastest. False if there is none.
bool axes_advance(Axes *axes);

// These are about the current combination. The last two may give NULL.
bool axes_are_excluded(const Axes *axes);
const char *axes_variant(const Axes *axes, Arena *arena, const char *separator);
const YamlNode *axis_keys(const Axis *axis, AxisOwner owner);

#endif
