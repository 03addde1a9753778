// Cascading errors. A statement that fails leaves every address below it wrong, and errors about
// those addresses would only distract from the first. So the address is marked inexact, and so is
// each label and value that is worked out from it; an error about an inexact value is withheld. If
// no other error remains, passes.c runs the pass again and withholds nothing.
#ifndef ADDER_ASM_ENGINE_CASCADE_H
#define ADDER_ASM_ENGINE_CASCADE_H

#include "asm/engine/engine.h"

// Notes that the statement being run has left the address wrong.
static inline void cascade_mark_address(Engine *engine, Exactness exactness) {
    // Until the names further down have values, an unknown one is no sign of an error.
    bool failed = engine->pass.rules.looks_down || engine->assembly->diagnostics.errors > 0;
    if (failed && !engine->pass.rules.reports_cascades && exactness > engine->image.exactness) {
        engine->image.exactness = (uint8_t)exactness;
    }
}

// Notes that it has set the address outright.
static inline void cascade_reset_address(Engine *engine) {
    engine->image.exactness = engine->inexact ? ADDRESS_INEXACT : ADDRESS_EXACT;
}

// Whether to withhold an error about a value that the statement has read.
static inline bool cascade_hides_value_error(Engine *engine) {
    bool hidden = engine->inexact && !engine->pass.rules.reports_cascades;
    engine->pass.withheld_error |= hidden;
    return hidden;
}

// The same, for an error about the current address.
static inline bool cascade_hides_address_error(Engine *engine) {
    engine->inexact |= engine->image.exactness != ADDRESS_EXACT;
    return cascade_hides_value_error(engine);
}

#endif
