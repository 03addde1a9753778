// YAML as a tree whose nodes know their places, with checks that report at those places.
#ifndef ADDER_BASE_YAML_H
#define ADDER_BASE_YAML_H

#include "base/diagnostics.h"
#include "base/limits.h"
#include "base/suggest.h"

typedef enum YamlKind { YAML_EMPTY, YAML_SCALAR, YAML_LIST, YAML_MAP } YamlKind;

// Aliases and `<<` keys are already resolved, and a map's keys are distinct scalars.
// A bare &1900, which to YAML is an anchor on nothing, is the scalar "&1900"; &70 + 1 keeps its &70
// too.
typedef struct YamlNode {
    YamlKind kind;
    Span span;
    const char *text; // of a scalar; "" for the other kinds
    bool quoted;      // the scalar is text, whatever it looks like
    const char *name; // the key that it stands under, for messages
    size_t count;
    const struct YamlNode **items; // a list's items, or a map's values
    const struct YamlNode **keys;  // of a map
} YamlNode;

// Where the nodes, the text and the errors go. These are the caller's.
typedef struct YamlReader {
    Arena *arena;
    SourceMap *sources;
    Diagnostics *diagnostics;
    bool holds_sums; // so any anchor that could be a BBC number is one, even &face
} YamlReader;

// Reads one document, in any encoding that unicode_decode knows, and keeps a copy of its text.
// NULL after an error.
const YamlNode *yaml_read(const YamlReader *reader, const char *path, Bytes contents);

// NULL if `map` is NULL, is not a map or lacks the key.
const YamlNode *yaml_get(const YamlNode *map, const char *key);

// A list as its items, nothing (or NULL) as none, and anything else as a list of one.
size_t yaml_item_count(const YamlNode *node);
const YamlNode *yaml_item(const YamlNode *node, size_t index);

// Each of these adds an error and returns false if the node is not as it should be.
bool yaml_expect(const YamlReader *reader, const YamlNode *node, YamlKind kind);
bool yaml_boolean(const YamlReader *reader, const YamlNode *node, bool *value);

// `known` ends with NULL. Also checks that `map` is a map.
bool yaml_check_keys(const YamlReader *reader, const YamlNode *map, const char *const *known);

// Whether the node is an unquoted true or false, and which.
bool yaml_is_boolean(const YamlNode *node, bool *value);

// These add an error and return false. The second says "there is no WHAT 'word'; did you mean".
bool yaml_fail(const YamlReader *reader, const YamlNode *node, const char *format, ...)
    PRINTF_LIKE(3);
bool yaml_fail_unknown(const YamlReader *reader, const YamlNode *node, const char *what,
                       Suggestion suggestion);

#endif
