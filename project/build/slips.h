// Valid YAML that was surely meant otherwise. Where the value is valid without quotes,
// they show that it was meant, and silence the warning.
#ifndef ADDER_PROJECT_BUILD_SLIPS_H
#define ADDER_PROJECT_BUILD_SLIPS_H

#include "base/yaml.h"

// Adds "'TEXT' advice" as a warning, once for each place.
void slips_warn(const YamlReader *reader, const YamlNode *node, const char *advice);

// False after an error.
bool slips_check_path(const YamlReader *reader, const YamlNode *path);

// An argument of a program.
void slips_check_argument(const YamlReader *reader, const YamlNode *argument);

// A value under `define` that is about to be taken as text.
void slips_check_definition(const YamlReader *reader, const YamlNode *value);

// Text that the user will see, such as a title.
void slips_check_text(const YamlReader *reader, const YamlNode *text);

#endif
