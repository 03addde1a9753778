// Characters defined with VDU 23: in the text of a BASIC program, or as the bytes that it sends.
#ifndef ADDER_MACROS_GENERATORS_VDU23_H
#define ADDER_MACROS_GENERATORS_VDU23_H

#include "macros/generators/call.h"

enum { VDU_CODES = 256, VDU_GLYPH_ROWS = 8 };

typedef struct VduFont {
    bool defined[VDU_CODES];
    uint8_t rows[VDU_CODES * VDU_GLYPH_ROWS];
} VduFont;

bool vdu23_is_in(BoundCall *call, GeneratorFile file);

// `font` must be all zeros. A later definition replaces an earlier one, as it would on the machine.
void vdu23_read(BoundCall *call, GeneratorFile file, VduFont *font);

#endif
