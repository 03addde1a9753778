// Bytes as text, for JSON and for data: URIs.
#ifndef ADDER_BASE_BASE64_H
#define ADDER_BASE_BASE64_H

#include "base/buffer.h"

// As RFC 4648 has it, with padding and no line breaks.
void base64_append(Buffer *out, Bytes bytes);

#endif
