// Diagnostics as text for people, or as JSON for editors.
#ifndef ADDER_BASE_DIAGNOSTICS_RENDER_H
#define ADDER_BASE_DIAGNOSTICS_RENDER_H

#include "base/buffer.h"
#include "base/diagnostics.h"

typedef enum DiagnosticFormat {
    DIAGNOSTICS_WITH_COLUMN, // file:line:column:
    DIAGNOSTICS_LINE_ONLY,   // file:line:
    DIAGNOSTICS_VISUAL_C,    // file(line):
    DIAGNOSTICS_JSON,        // one object on each line
} DiagnosticFormat;

typedef struct DiagnosticStyle {
    DiagnosticFormat format;
    bool colour;
} DiagnosticStyle;

// Control codes in paths, messages and source lines never reach `out`.
void diagnostics_render(const Diagnostics *diagnostics, const SourceMap *sources,
                        DiagnosticStyle style, Buffer *out);

#endif
