// A FileSystem over a table in memory.
#ifndef ADDER_TESTS_SUPPORT_MEMORY_FILES_H
#define ADDER_TESTS_SUPPORT_MEMORY_FILES_H

#include "base/embedded.h"
#include "base/files.h"

// The table ends with a NULL path, and must outlive the result.
FileSystem memory_files(const EmbeddedFile *table);

#endif
