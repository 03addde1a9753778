#include "base/value.h"

#include "base/hash.h"

static uint64_t number_bits(double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

bool value_identical(Value a, Value b) {
    if (a.kind != b.kind) {
        return false;
    }
    switch (a.kind) {
    case VALUE_NUMBER:
        return number_bits(a.number) == number_bits(b.number);
    case VALUE_STRING:
        return text_equal(value_text(a), value_text(b));
    case VALUE_DATA:
        return a.data == b.data;
    default:
        return true;
    }
}

uint64_t value_hash(uint64_t seed, Value value) {
    switch (value.kind) {
    case VALUE_NUMBER:
        return hash_mix(seed, number_bits(value.number));
    case VALUE_STRING:
        return hash_bytes(seed, value.chars, value.length);
    case VALUE_DATA:
        return hash_mix(seed, (uintptr_t)value.data);
    default:
        return hash_mix(seed, UINT64_MAX);
    }
}

const char *value_kind_name(Value value) {
    static const char *const shapes[] = {"a list", "a grid", "a sheet"};
    if (value.kind == VALUE_DATA) {
        return shapes[value.data->shape];
    }
    return value.kind == VALUE_STRING ? "a string" : "a number";
}
