// A document as a tree of named elements, read from XML or made from JSON.
#ifndef ADDER_MACROS_GENERATORS_ELEMENT_H
#define ADDER_MACROS_GENERATORS_ELEMENT_H

#include "macros/generators/call.h"

typedef struct Attribute {
    const char *name;
    Text value;
    struct Attribute *next;
} Attribute;

typedef struct Element {
    const char *name;
    Attribute *attributes;
    Text text; // of an element that has no children
    struct Element *parent;
    struct Element *first_child;
    struct Element *last_child;
    struct Element *next;
    const TextFile *file;
    const char *at; // in the file's text; NULL if that is not known
} Element;

// The root, or NULL if the call has failed. All of it lives in the call's arena.
Element *element_read_xml(BoundCall *call, TextFile file);

// `parent` is NULL for the root.
Element *element_add(BoundCall *call, Element *parent, const char *name);
void element_set(BoundCall *call, Element *element, const char *name, Text value);

// The first child of that name, or the next sibling of the same name; or NULL.
const Element *element_child(const Element *element, const char *name);
const Element *element_next_same_name(const Element *element);

// The next element of the whole document, parents before their children; or NULL.
const Element *element_following(const Element *element);

// Its chars are NULL if there is no such attribute.
Text element_attribute(const Element *element, const char *name);
double element_number(BoundCall *call, const Element *element, const char *name, double otherwise);

// The message follows the element's place.
void element_fail(BoundCall *call, const Element *element, const char *format, ...) PRINTF_LIKE(3);

#endif
