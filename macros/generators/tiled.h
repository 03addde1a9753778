// Maps from the Tiled editor. Its JSON is turned into the elements of its XML, so that one
// reader serves both.
#ifndef ADDER_MACROS_GENERATORS_TILED_H
#define ADDER_MACROS_GENERATORS_TILED_H

#include "macros/generators/element.h"

// The top four bits of a tile's number say how it is flipped.
enum { TILED_FLIP_SHIFT = 28, TILED_NUMBER_MASK = (1 << TILED_FLIP_SHIFT) - 1 };

// A map, a tileset, an object template or a list of classes, in either format. NULL if the call has
// failed.
const Element *tiled_read(BoundCall *call, GeneratorFile file);

// The map that `path` names.
const Element *tiled_read_map(BoundCall *call);

// The first element called `kind` that layer= allows, after `after`. It is an error if there is
// none after the map itself.
const Element *tiled_next_layer(BoundCall *call, const Element *after, const char *kind);

#endif
