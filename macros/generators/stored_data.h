// A list, grid or sheet as bytes, for the cache. The form is this machine's own and may change.
#ifndef ADDER_MACROS_GENERATORS_STORED_DATA_H
#define ADDER_MACROS_GENERATORS_STORED_DATA_H

#include "base/buffer.h"
#include "base/data.h"

// Whether decoding would give all of it back: it is a list or a grid that points into no other
// value.
bool stored_data_is_whole(const Data *data);

// Writes everything that a generator could compute from, and the origin if that is whole.
void stored_data_encode(const Data *data, Buffer *out);

// Takes one value from the front of *rest. NULL if the bytes are not one.
const Data *stored_data_decode(Arena *arena, Bytes *rest);

// The pieces of that form. Taking past the end leaves rest->data NULL, and gives 0 or nothing.
void stored_put_number(Buffer *out, uint64_t number);
void stored_put_bytes(Buffer *out, Bytes bytes);
uint64_t stored_take_number(Bytes *rest);
Bytes stored_take_bytes(Bytes *rest);

#endif
