// A statement that fails leaves every address below it wrong, and the errors that follow from those
// addresses are only its symptoms. Doubt spreads from the address to labels, and from them to
// whatever reads them; an error about a doubtful value is withheld. If no other error remains,
// passes.c runs the pass again and withholds nothing.
#ifndef ADDER_ASM_ENGINE_ADRIFT_H
#define ADDER_ASM_ENGINE_ADRIFT_H

#include "asm/engine/engine.h"

// Notes that the statement being run has left the address wrong.
static inline void adrift_note(Engine *engine, Bearing bearing) {
    // In the first pass, an unknown value is usually just a name from below.
    bool failed = engine->pass > 1 || engine->assembly->diagnostics.errors > 0;
    if (failed && !engine->trusting && bearing > engine->image.bearing) {
        engine->image.bearing = (uint8_t)bearing;
    }
}

// Notes that it has set the address outright.
static inline void adrift_anchor(Engine *engine) {
    engine->image.bearing = engine->doubtful ? BEARING_ADRIFT : BEARING_SURE;
}

// Whether to withhold an error about a value that the statement has read.
static inline bool adrift_excuses_value(Engine *engine) {
    bool excused = engine->doubtful && !engine->trusting;
    engine->withheld |= excused;
    return excused;
}

// The same, for an error about the current address.
static inline bool adrift_excuses_address(Engine *engine) {
    engine->doubtful |= engine->image.bearing != BEARING_SURE;
    return adrift_excuses_value(engine);
}

#endif
