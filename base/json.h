// Conveniences on top of jansson.
#ifndef ADDER_BASE_JSON_H
#define ADDER_BASE_JSON_H

#include <jansson.h>

#include "base/buffer.h"

// A string, whatever the bytes: one that is not part of UTF-8 is taken as Latin-1.
json_t *json_of_text(Text text);
json_t *json_of_string(const char *string);

// An integer if the number is whole, and null if it is not finite.
json_t *json_of_number(double number);

// Sets a member, and takes over the value.
void json_put(json_t *object, const char *key, json_t *value);

// Adds an item to a list, and takes it over. Does nothing if it is NULL.
void json_add(json_t *list, json_t *item);

// The member that a path such as "range.start.line" leads to, or NULL.
json_t *json_at(const json_t *object, const char *path);

// Empty unless the value is a string.
Text json_text(const json_t *value);

// Appends the value and releases it. The flags are jansson's.
void json_append(Buffer *out, json_t *value, size_t flags);

// An object whose lists are written entry by entry, so that a large report is never held as a tree.
// Each entry has its own line, which suits grep and diff.
typedef struct JsonReport {
    Buffer *out;
    bool in_list;
    bool has_entry;
} JsonReport;

// `head` holds the first members, of which there must be some. These take over their values.
JsonReport json_report_begin(Buffer *out, json_t *head);
void json_report_list(JsonReport *report, const char *key);
void json_report_entry(JsonReport *report, json_t *entry);
void json_report_end(JsonReport *report);

#endif
