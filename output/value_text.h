// A generator's result as source text or as bytes.
#ifndef ADDER_OUTPUT_VALUE_TEXT_H
#define ADDER_OUTPUT_VALUE_TEXT_H

#include "base/buffer.h"
#include "base/data.h"
#include "base/problem.h"

typedef enum GenForm { FORM_EQUB, FORM_EQUW, FORM_OCTO, FORM_RAW, FORM_PNG, FORM_WAV } GenForm;

// Any form but the previews, FORM_PNG and FORM_WAV. `label`, which may be NULL, goes before the
// first number.
bool gen_render(const Data *data, GenForm form, const char *label, Buffer *out, Problem *problem);

#endif
