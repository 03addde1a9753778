// What an expression is worth. A value borrows its string or data from an arena.
#ifndef ADDER_BASE_VALUE_H
#define ADDER_BASE_VALUE_H

#include "base/data.h"

typedef enum ValueKind {
    VALUE_UNKNOWN, // not settled yet, or the result of an error; never taken for 0
    VALUE_NUMBER,
    VALUE_STRING,
    VALUE_DATA,
} ValueKind;

typedef struct Value {
    uint8_t kind; // a ValueKind
    union {
        bool is_unicode;  // a string whose high bytes are UTF-8 from the source, not raw bytes
        bool is_reserved; // a number that @reserve gave, or an offset from one
    };
    uint16_t home;   // of a label's address: where its bytes are, from 1. Arithmetic drops it
    uint32_t length; // of a string
    union {
        double number;
        const char *chars;
        const Data *data;
    };
} Value;

#define UNKNOWN_VALUE ((Value){.kind = VALUE_UNKNOWN})

static inline Value value_of_number(double number) {
    return (Value){.kind = VALUE_NUMBER, .number = number};
}

static inline Value value_of_text(Text text) {
    return (Value){.kind = VALUE_STRING, .length = (uint32_t)text.length, .chars = text.chars};
}

static inline Value value_of_data(const Data *data) {
    return (Value){.kind = VALUE_DATA, .data = data};
}

static inline Text value_text(Value value) {
    return (Text){value.chars, value.length};
}

// A list of one number is accepted as that number. Any other value is returned as it is.
static inline Value value_unwrapped(Value value) {
    return value.kind == VALUE_DATA && value.data->count == 1
               ? value_of_number(value.data->items[0])
               : value;
}

static inline bool values_are_known(const Value *values, size_t count) {
    while (count > 0 && values[count - 1].kind != VALUE_UNKNOWN) {
        count--;
    }
    return count == 0;
}

// Unknown equals unknown and NaN equals NaN. Data is equal only to itself, which memoising
// generators makes exact.
bool value_identical(Value a, Value b);
uint64_t value_hash(uint64_t seed, Value value);

// "a number", "a string", "a list", "a grid" or "a sheet".
const char *value_kind_name(Value value);

#endif
