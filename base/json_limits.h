// Checks a JSON text's size before jansson reads it. jansson has no such limit of its own, and
// takes up to a hundred times the text's size in memory.
#ifndef ADDER_BASE_JSON_LIMITS_H
#define ADDER_BASE_JSON_LIMITS_H

#include "base/problem.h"
#include "base/text.h"

bool json_within_limits(Text json, Problem *problem);

#endif
