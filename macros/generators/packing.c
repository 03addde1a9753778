// Numbers and text in fewer bits, or in more.
#include "base/bytes.h"
#include "base/plural.h"
#include "base/unicode.h"
#include "macros/generators/families.h"
#include "macros/generators/marks.h"

Value generate_pack(BoundCall *call) {
    size_t bits = call_size(call, "bits", 1, 32);
    const Data *values = call_list(call, "values");
    bool high_first = call_choice(call, "order", "lsb msb") == 1;
    size_t size = (values->count * bits + 7) / 8;
    if (!call_has_room(call, (double)size)) {
        return UNKNOWN_VALUE;
    }
    const char *what = arena_format(call->arena, "%zu bit%s", bits, plural_s(bits));
    uint8_t *bytes = arena_zeroed(call->arena, size);
    for (size_t i = 0, at = 0; i < values->count; i++) {
        uint32_t field = call_item(call, values, i, UINT32_MAX >> (32 - bits), what);
        for (size_t step = 0; step < bits; step++, at++) {
            unsigned bit = field >> (high_first ? bits - 1 - step : step) & 1;
            bytes[at / 8] |= (uint8_t)(bit << (high_first ? 7 - at % 8 : at % 8));
        }
    }
    Data *list = data_of_bytes(call->arena, (Bytes){bytes, size});
    marks_rescale(call, list, values, bits, 8);
    return value_of_data(list);
}

Value generate_words(BoundCall *call) {
    const Data *values = call_list(call, "bytes");
    Bytes bytes = call_bytes(call, values);
    if (bytes.length % 2 != 0) {
        return call_fail(call, NULL, "@words needs an even number of bytes, and there are %zu",
                         bytes.length);
    }
    Data *words = data_new_list(call->arena, bytes.length / 2);
    data_rearrange(call->arena, words, values);
    for (size_t i = 0; i < words->count; i++) {
        words->items[i] = little_endian(bytes.data + 2 * i, 2);
        words->origin.from[i] = (uint32_t)(2 * i);
    }
    marks_rescale(call, words, values, 1, 2);
    return value_of_data(words);
}

static Data *padded_text(BoundCall *call, const Data *codes) {
    size_t halves_before = call_choice(call, "align", "left centre right");
    size_t width = codes->count;
    if (call_given(call, "width")) {
        width = call_size(call, "width", 0, LIMIT_STRING_BYTES);
    }
    if (width < codes->count) {
        call_fail(call, "string", "the text has %zu characters, and the width is %zu", codes->count,
                  width);
        return data_new_list(call->arena, 0);
    }
    Data *padded = data_new_list(call->arena, width);
    size_t start = (width - codes->count) * halves_before / 2;
    data_rearrange(call->arena, padded, codes);
    for (size_t i = 0; i < width; i++) {
        padded->items[i] = ' ';
    }
    for (size_t i = 0; i < codes->count; i++) {
        data_take(padded, start + i, i);
    }
    return padded;
}

static const char *describe_character(BoundCall *call, double code) {
    return unicode_describe(call->arena, (uint32_t)code);
}

static void spell_in_alphabet(BoundCall *call, Data *text) {
    (void)call_string(call, "alphabet");
    const Data *alphabet = call_list(call, "alphabet");
    (void)call_spend(call, (double)text->count * (double)alphabet->count);
    for (size_t i = 0; i < text->count && !call->failed; i++) {
        size_t place = 0;
        while (place < alphabet->count && alphabet->items[place] != text->items[i]) {
            place++;
        }
        if (place == alphabet->count) {
            call_fail(call, "string", "%s, character %zu of the text, is not in the alphabet",
                      describe_character(call, text->items[i]), i + 1);
        }
        text->items[i] = (double)place;
    }
}

Value generate_text(BoundCall *call) {
    (void)call_string(call, "string");
    Data *text = padded_text(call, call_list(call, "string"));
    double base = (double)call_integer(call, "base", INT16_MIN, UINT16_MAX);
    uint32_t last = (uint32_t)call_size(call, "last", 0, UINT16_MAX);
    bool lettered = call_given(call, "alphabet");
    if (lettered) {
        spell_in_alphabet(call, text);
    }
    for (size_t i = 0; i < text->count && !call->failed; i++) {
        double code = text->items[i];
        if (code < base || ((uint32_t)(code - base) & last) != 0) {
            return call_fail(call, "string", "%s, character %zu of the text, %s",
                             lettered ? "the letter" : describe_character(call, code), i + 1,
                             code < base ? "has a code below the base"
                                         : "already has the bit that marks the last one");
        }
        text->items[i] = code - base + (i + 1 == text->count ? last : 0);
    }
    if (last != 0 && text->count == 0) {
        return call_fail(call, "string", "an empty text has no last character to mark");
    }
    return value_of_data(text);
}
