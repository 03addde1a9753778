// Parsing the JSON files that generators read.
#ifndef ADDER_MACROS_GENERATORS_JSON_FILE_H
#define ADDER_MACROS_GENERATORS_JSON_FILE_H

#include <jansson.h>

#include "macros/generators/call.h"

// The flags are jansson's. NULL if the call has failed; otherwise the caller releases the result.
json_t *json_file_parse(BoundCall *call, const TextFile *file, size_t flags);

#endif
