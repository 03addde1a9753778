#include "macros/generators/element.h"

#include <expat.h>

#include "base/buffer.h"
#include "base/numerals.h"

enum { MOST_ELEMENTS = 1024 * 1024, DEEPEST = 100 };

typedef struct XmlReader {
    BoundCall *call;
    XML_Parser parser;
    const TextFile *file;
    Element *root;
    Element *open;
    size_t count;
    size_t depth;
    Buffer text;
} XmlReader;

static Text copy_of(BoundCall *call, Text text) {
    return (Text){arena_string(call->arena, text), text.length};
}

Element *element_add(BoundCall *call, Element *parent, const char *name) {
    Element *element = ARENA_NEW(call->arena, Element);
    element->name = arena_string(call->arena, text_of(name));
    element->text = text_of("");
    element->parent = parent;
    if (parent) {
        element->file = parent->file;
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
        parent->last_child = element;
    }
    return element;
}

void element_set(BoundCall *call, Element *element, const char *name, Text value) {
    Attribute attribute = {arena_string(call->arena, text_of(name)), copy_of(call, value),
                           element->attributes};
    element->attributes = arena_copy(call->arena, &attribute, sizeof attribute);
}

static const char *position_of(const XmlReader *reader) {
    XML_Index index = XML_GetCurrentByteIndex(reader->parser);
    Text text = reader->file->text;
    return text.chars + (index >= 0 && (size_t)index <= text.length ? (size_t)index : text.length);
}

static void stop(XmlReader *reader, const char *reason) {
    call_fail_in(reader->call, reader->file, position_of(reader), "%s", reason);
    (void)XML_StopParser(reader->parser, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **attributes) {
    XmlReader *reader = context;
    if (++reader->count > MOST_ELEMENTS || ++reader->depth > DEEPEST) {
        stop(reader, arena_format(reader->call->arena,
                                  "the XML passes the limit of %d elements, nested %d deep",
                                  MOST_ELEMENTS, DEEPEST));
    }
    reader->open = element_add(reader->call, reader->open, name);
    reader->open->file = reader->file;
    reader->open->at = position_of(reader);
    reader->root = reader->root ? reader->root : reader->open;
    reader->text.length = 0;
    for (; *attributes; attributes += 2) {
        element_set(reader->call, reader->open, attributes[0], text_of(attributes[1]));
    }
}

static void on_end(void *context, const char *name) {
    XmlReader *reader = context;
    (void)name;
    if (!reader->open->first_child) {
        reader->open->text = copy_of(reader->call, text_trim(buffer_as_text(&reader->text)));
    }
    reader->open = reader->open->parent;
    reader->depth--;
}

static void on_text(void *context, const char *text, int length) {
    buffer_append(&((XmlReader *)context)->text, text, (size_t)length);
}

// Entities could make a small file expand without bound, and no map editor writes them.
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_declarations) {
        stop(context, "declarations inside a DOCTYPE are not read");
    }
}

Element *element_read_xml(BoundCall *call, TextFile file) {
    // The text is UTF-8 by now, whatever its first line claims.
    XmlReader reader = {.call = call,
                        .parser = XML_ParserCreate("UTF-8"),
                        .file = arena_copy(call->arena, &file, sizeof file)};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    if (XML_Parse(reader.parser, file.text.chars, (int)file.text.length, XML_TRUE) !=
        XML_STATUS_OK) {
        call_fail_in(call, &file, position_of(&reader), "this is not valid XML: %s",
                     XML_ErrorString(XML_GetErrorCode(reader.parser)));
    }
    XML_ParserFree(reader.parser);
    buffer_free(&reader.text);
    return call->failed ? NULL : reader.root;
}

static const Element *first_named(const Element *element, const char *name) {
    while (element && strcmp(element->name, name) != 0) {
        element = element->next;
    }
    return element;
}

const Element *element_child(const Element *element, const char *name) {
    return element ? first_named(element->first_child, name) : NULL;
}

const Element *element_next_same_name(const Element *element) {
    return first_named(element->next, element->name);
}

const Element *element_following(const Element *element) {
    if (element->first_child) {
        return element->first_child;
    }
    while (element && !element->next) {
        element = element->parent;
    }
    return element ? element->next : NULL;
}

Text element_attribute(const Element *element, const char *name) {
    for (const Attribute *each = element ? element->attributes : NULL; each; each = each->next) {
        if (strcmp(each->name, name) == 0) {
            return each->value;
        }
    }
    return (Text){0};
}

double element_number(BoundCall *call, const Element *element, const char *name, double otherwise) {
    Text text = element_attribute(element, name);
    double number = otherwise;
    if (text.chars && !numeral_parse(text, &number)) {
        element_fail(call, element, "'%s' should be a number, and is %s", name,
                     call_quote(call, text));
        return otherwise;
    }
    return number;
}

void element_fail(BoundCall *call, const Element *element, const char *format, ...) {
    if (call->failed) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *reason = arena_vformat(call->arena, format, arguments);
    va_end(arguments);
    if (element->at) {
        call_fail_in(call, element->file, element->at, "%s", reason);
        return;
    }
    Text id = element_attribute(element, "id");
    call_fail(call, NULL, "%s, %s%s%.*s: %s", element->file->path, element->name,
              id.chars ? " " : "", (int)id.length, id.chars ? id.chars : "", reason);
}
