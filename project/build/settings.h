// Fills in one target from the maps of settings that apply to it.
#ifndef ADDER_PROJECT_BUILD_SETTINGS_H
#define ADDER_PROJECT_BUILD_SETTINGS_H

#include "base/yaml.h"
#include "project/build/project.h"

// From the weakest to the strongest.
enum { LAYER_COMMON, LAYER_TARGET, LAYER_PROJECT_VARIANT, LAYER_TARGET_VARIANT, LAYER_COUNT };

typedef struct Settings {
    Project *project;
    const YamlReader *reader;
    const YamlNode *layers[LAYER_COUNT]; // any may be NULL
    Target *target;
    size_t bytes; // counted toward LIMIT_PROJECT_BYTES, over all targets
} Settings;

// Checks the keys of one layer. `is_step` is about the target that the layer belongs to.
bool settings_check_keys(const YamlReader *reader, const YamlNode *map, bool is_step,
                         bool may_have_variants);

// The target must have its names already.
void settings_apply(Settings *settings, bool is_step);

#endif
