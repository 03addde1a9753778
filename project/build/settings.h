// Fills in one target from the maps of settings that apply to it.
#ifndef ADDER_PROJECT_BUILD_SETTINGS_H
#define ADDER_PROJECT_BUILD_SETTINGS_H

#include "project/build/axes.h"
#include "project/build/project.h"

// From the weakest to the strongest: after these two, the project's and the target's keys for the
// choice on each axis. So the even ones are shared between targets.
enum {
    LAYER_COMMON,
    LAYER_TARGET,
    LAYER_FIRST_AXIS,
    LAYER_COUNT = LAYER_FIRST_AXIS + 2 * LIMIT_AXES
};

typedef enum TargetKind { TARGET_PROGRAM, TARGET_STEP, TARGET_GENERATOR } TargetKind;

typedef struct Settings {
    Project *project;
    const YamlReader *reader;
    const YamlNode *layers[LAYER_COUNT]; // any may be NULL
    const Axes *axes;
    TargetKind kind;
    Target *target;
    size_t bytes; // counted toward LIMIT_PROJECT_BYTES, over all targets
} Settings;

TargetKind settings_kind_of(const YamlNode *target);

// Checks the keys of one layer of a target of that kind.
bool settings_check_keys(const YamlReader *reader, const YamlNode *map, TargetKind kind,
                         bool may_have_variants);

// What the layer gives the target under that key, or NULL.
const YamlNode *settings_in_layer(const Settings *settings, int layer, const char *key);

// The target must have its names already.
void settings_apply(Settings *settings);

#endif
