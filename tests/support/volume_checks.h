// What must hold of every volume, for the fuzzers and the property tests.
#ifndef ADDER_TESTS_SUPPORT_VOLUME_CHECKS_H
#define ADDER_TESTS_SUPPORT_VOLUME_CHECKS_H

#include "disk/volume.h"

// Writes the volume and reads it back. NULL if the copy has no faults and the same files, or if
// the volume says that it cannot be written; otherwise what went wrong.
const char *volume_rereading_failure(Volume *volume);

// Reads any bytes as an image, then exports, converts and edits it. Aborts if a check fails.
void volume_exercise(Bytes image, const char *path);

#endif
