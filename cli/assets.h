// The files of cli/assets/: the project templates.
#ifndef ADDER_CLI_ASSETS_H
#define ADDER_CLI_ASSETS_H

#include "base/embedded.h"

extern const EmbeddedFile ASSET_FILES[];

#endif
