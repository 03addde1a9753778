#include "output/octo_names.h"

#include "asm/octo/octo.h"

// c-octo copies some names into small buffers.
enum { LONGEST_NAME = 120, LONGEST_STEM = 100 };

// The braces, and the names that every JavaScript object has, which Octo takes as defined.
static const char UNUSABLE[] =
    "{ } "
    "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf "
    "__defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__ __proto__";

static bool is_name_character(char c) {
    return (uint8_t)c > ' ' && c != '#' && c != '"' && c != 0x7F;
}

// c-octo takes whatever strtod accepts, and anything that starts like a binary or hex number.
static bool looks_like_number(const char *name) {
    char *end = NULL;
    (void)strtod(name, &end);
    Text digits = text_of(name + (name[0] == '-' || name[0] == '+'));
    return *end == '\0' || text_starts_with(digits, "0x") || text_starts_with(digits, "0b");
}

static bool is_portable(const char *name) {
    Text text = text_of(name);
    bool is_register = chip8_find_register(text) >= 0;
    if (text.length > LONGEST_NAME || is_register || looks_like_number(name) || name[0] == ':' ||
        name[0] == '@' || text_starts_with(text, "OCTO_") ||
        (octo_is_keyword(text) && !text_is(text, "exit"))) {
        return false;
    }
    for (size_t i = 0; i < text.length; i++) {
        if (!is_name_character(name[i])) {
            return false;
        }
    }
    Text word;
    for (Text rest = text_of(UNUSABLE); text_next_word(&rest, &word);) {
        if (text_equal(word, text)) {
            return false;
        }
    }
    return true;
}

bool octo_names_take(OctoNames *names, const char *name) {
    uint64_t hash = hash_bytes(0, name, strlen(name));
    size_t cursor = 0;
    for (const char *other; (other = hash_table_next(&names->taken, hash, &cursor));) {
        if (strcmp(other, name) == 0) {
            return false;
        }
    }
    if (!is_portable(name)) {
        return false;
    }
    hash_table_add(&names->taken, hash, (void *)name);
    return true;
}

const char *octo_names_take_like(OctoNames *names, const char *wanted) {
    char *stem = arena_format(&names->arena, "%.*s", LONGEST_STEM, wanted);
    if (strlen(wanted) <= LONGEST_STEM && octo_names_take(names, stem)) {
        return stem;
    }
    for (char *c = stem; *c; c++) {
        if (!is_name_character(*c) || (uint8_t)*c >= 0x80) {
            *c = '_';
        }
    }
    const char *name = arena_format(&names->arena, "_%s", stem);
    while (!octo_names_take(names, name)) {
        name = arena_format(&names->arena, "_%s-%zu", stem, ++names->renamed);
    }
    return name;
}

void octo_names_free(OctoNames *names) {
    hash_table_free(&names->taken);
    arena_free(&names->arena);
}
