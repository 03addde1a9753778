#include "base/buffer.h"
#include "macros/generators/json_file.h"
#include "macros/generators/tiled.h"

// jansson limits the depth of a document, and so of the recursion here.

static void append_scalar(Buffer *text, const json_t *value) {
    if (json_is_string(value)) {
        buffer_string(text, json_string_value(value));
    } else if (json_is_integer(value)) {
        buffer_format(text, "%lld", (long long)json_integer_value(value));
    } else if (json_is_real(value)) {
        buffer_format(text, "%.17g", json_real_value(value));
    } else {
        buffer_string(text, json_is_true(value) ? "true" : json_is_false(value) ? "false" : "null");
    }
}

static Element *convert(BoundCall *call, Element *parent, const char *name, json_t *object);

static void convert_data(BoundCall *call, Element *layer, const json_t *cells) {
    Element *data = element_add(call, layer, "data");
    Buffer text = {0};
    if (json_is_array(cells)) {
        element_set(call, data, "encoding", text_of("csv"));
        for (size_t i = 0; i < json_array_size(cells); i++) {
            buffer_string(&text, i > 0 ? "," : "");
            append_scalar(&text, json_array_get(cells, i));
        }
    } else {
        data->attributes = layer->attributes;
        append_scalar(&text, cells);
    }
    data->text = buffer_keep(&text, call->arena);
}

static void convert_all(BoundCall *call, Element *parent, const char *name, const json_t *array) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        json_t *item = json_array_get(array, i);
        const char *type = json_string_value(json_object_get(item, "type"));
        bool own_type = !name && type && strcmp(type, "tilelayer") != 0;
        (void)convert(call, parent, name ? name : own_type ? type : "layer", item);
    }
}

// Before version 1.2, Tiled wrote properties as one object of names and values.
static void convert_properties(BoundCall *call, Element *owner, json_t *properties) {
    Element *list = element_add(call, owner, "properties");
    convert_all(call, list, "property", properties);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(properties, name, value) {
        Element *property = element_add(call, list, "property");
        Buffer text = {0};
        append_scalar(&text, value);
        element_set(call, property, "name", text_of(name));
        element_set(call, property, "value", buffer_as_text(&text));
        buffer_free(&text);
    }
}

static void convert_members(BoundCall *call, Element *element, json_t *object) {
    Buffer text = {0};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        if (!json_is_array(value) && !json_is_object(value) && strcmp(key, "data") != 0) {
            text.length = 0;
            append_scalar(&text, value);
            element_set(call, element, key, buffer_as_text(&text));
        }
    }
    buffer_free(&text);
    if (json_object_get(object, "data")) {
        convert_data(call, element, json_object_get(object, "data"));
    }
    static const char *const singles[] = {"object", "tileset"};
    for (size_t i = 0; i < COUNT_OF(singles); i++) {
        if (json_is_object(json_object_get(object, singles[i]))) {
            (void)convert(call, element, singles[i], json_object_get(object, singles[i]));
        }
    }
    if (json_object_get(object, "properties")) {
        convert_properties(call, element, json_object_get(object, "properties"));
    }
    convert_all(call, element, "property", json_object_get(object, "members"));
    convert_all(call, element, "objecttype", json_object_get(object, "propertyTypes"));
    convert_all(call, element, "tileset", json_object_get(object, "tilesets"));
    convert_all(call, element, "tile", json_object_get(object, "tiles"));
    convert_all(call, element, NULL, json_object_get(object, "layers"));
    convert_all(call, element, "object", json_object_get(object, "objects"));
}

static Element *convert(BoundCall *call, Element *parent, const char *name, json_t *object) {
    Element *element = element_add(call, parent, name);
    convert_members(call, element, object);
    return element;
}

static const Element *read_json(BoundCall *call, TextFile file) {
    json_t *document = json_file_parse(call, &file, 0);
    if (!document) {
        return NULL;
    }
    const char *type = json_string_value(json_object_get(document, "type"));
    Element *root = element_add(call, NULL, type ? type : "map");
    root->file = arena_copy(call->arena, &file, sizeof file);
    convert_members(call, root, document);
    convert_all(call, root, "objecttype", document); // exported classes are a bare array
    json_decref(document);
    return root;
}

const Element *tiled_read(BoundCall *call, GeneratorFile file) {
    TextFile text = call_decode(call, file);
    if (call->failed) {
        return NULL;
    }
    Text start = text_trim(text.text);
    bool is_json = text_starts_with(start, "{") || text_starts_with(start, "[");
    return is_json ? read_json(call, text) : element_read_xml(call, text);
}

const Element *tiled_read_map(BoundCall *call) {
    const Element *map = tiled_read(call, call_file(call, "path"));
    if (map && strcmp(map->name, "map") != 0) {
        call_fail(call, "path", "'%s' is not a Tiled map; it holds %s", map->file->path,
                  call_quote(call, text_of(map->name)));
    }
    return call->failed ? NULL : map;
}

// Not, for instance, the shapes that a tileset keeps for its tiles.
static bool is_layer(const Element *element, const char *kind) {
    return strcmp(element->name, kind) == 0 && element->parent &&
           (!element->parent->parent || strcmp(element->parent->name, "group") == 0);
}

static void fail_for_missing_layer(BoundCall *call, const Element *map, const char *kind) {
    enum { MOST_LISTED = 300 };
    const char *noun = strcmp(kind, "layer") == 0 ? "tile layer" : "object layer";
    Buffer names = {0};
    for (const Element *each = map; each && names.length < MOST_LISTED;
         each = element_following(each)) {
        Text name = element_attribute(each, "name");
        if (is_layer(each, kind) && name.chars) {
            buffer_format(&names, "%s%s", names.length ? ", " : "; it has ",
                          call_quote(call, name));
        }
    }
    if (call_given(call, "layer")) {
        call_fail(call, "layer", "'%s' has no %s called %s%s", map->file->path, noun,
                  call_quote(call, call_string(call, "layer")), buffer_terminated(&names));
    }
    call_fail(call, "path", "'%s' has no %s", map->file->path, noun);
    buffer_free(&names);
}

const Element *tiled_next_layer(BoundCall *call, const Element *after, const char *kind) {
    bool named = call_given(call, "layer");
    Text wanted = named ? call_string(call, "layer") : text_of("");
    for (const Element *each = element_following(after); each; each = element_following(each)) {
        if (is_layer(each, kind) &&
            (!named || text_equal_nocase(element_attribute(each, "name"), wanted))) {
            return each;
        }
    }
    if (!after->parent) {
        fail_for_missing_layer(call, after, kind);
    }
    return NULL;
}
