// What a disc or a tape holds, as `adder disk list` shows it.
#ifndef ADDER_OUTPUT_CATALOGUE_H
#define ADDER_OUTPUT_CATALOGUE_H

#include "disk/volume.h"

void catalogue_table(Volume *volume, Buffer *out);
void catalogue_json(Volume *volume, Buffer *out);

#endif
