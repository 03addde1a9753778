#include "asm/engine/program_calls.h"

#include "asm/engine/image.h"
#include "asm/engine/memo.h"
#include "asm/engine/report.h"
#include "base/number.h"

static Value answer_bytes(Engine *engine, const Term *term, const Value *arguments) {
    int64_t start = 0;
    int64_t end = 0;
    Bytes bytes;
    if (arguments[0].kind != VALUE_NUMBER || arguments[1].kind != VALUE_NUMBER) {
        (void)report_error(engine, CODE_ARGUMENTS, term->span,
                           "@bytes takes a start address and an end address");
        return UNKNOWN_VALUE;
    }
    if (!number_in_range(arguments[0].number, 0, MEMORY_SIZE, &start) ||
        !number_in_range(arguments[1].number, start, MEMORY_SIZE, &end)) {
        (void)report_error(engine, CODE_RANGE, term->span, "%s to %s is not a range of memory",
                           show_value(engine, arguments[0]), show_value(engine, arguments[1]));
        return UNKNOWN_VALUE;
    }
    return image_read_final(engine, (uint32_t)start, (uint32_t)end, term->span, &bytes)
               ? memo_of_bytes(engine, bytes)
               : UNKNOWN_VALUE;
}

// With a name for its argument, it is a term of its own and never comes here.
static Value answer_defined(Engine *engine, const Term *term, const Value *arguments) {
    (void)arguments;
    (void)report_error(engine, CODE_ARGUMENTS, term->span, "@defined takes one name");
    return UNKNOWN_VALUE;
}

// Each has its signature and its help in macros/generators/table.c.
static const struct {
    const char *name;
    Value (*answer)(Engine *engine, const Term *term, const Value *arguments);
    bool takes_unknowns; // otherwise an unknown argument gives an unknown result
} PROGRAM_CALLS[] = {
    {"bytes", answer_bytes, false},
    {"defined", answer_defined, true},
};

Value program_call(Engine *engine, const Term *term, const Value *arguments) {
    engine->evaluation.impure = true;
    for (size_t i = 0; i < COUNT_OF(PROGRAM_CALLS); i++) {
        if (strcmp(PROGRAM_CALLS[i].name, term->call->name) == 0 &&
            (PROGRAM_CALLS[i].takes_unknowns || values_are_known(arguments, term->count))) {
            return PROGRAM_CALLS[i].answer(engine, term, arguments);
        }
    }
    return UNKNOWN_VALUE;
}
