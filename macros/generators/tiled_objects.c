// The objects of a Tiled map, as a grid with a row for each.
#include "base/number.h"
#include "base/numerals.h"
#include "macros/generators/families.h"
#include "macros/generators/tiled.h"

enum { MOST_TEMPLATES = 256 };

typedef struct Template {
    Text path;
    const Element *object;
} Template;

typedef struct Object {
    const Element *own;
    const Element *template; // supplies what `own` leaves out; may be NULL
    size_t kind;             // its place in type=
} Object;

typedef struct ObjectReader {
    BoundCall *call;
    const Element *map;
    ARRAY(Template) templates;
    ARRAY(Object) objects;
} ObjectReader;

static const Element *template_of(ObjectReader *reader, const Element *object) {
    BoundCall *call = reader->call;
    Text path = element_attribute(object, "template");
    if (!path.chars) {
        return NULL;
    }
    for (size_t i = 0; i < reader->templates.count; i++) {
        if (text_equal(reader->templates.items[i].path, path)) {
            return reader->templates.items[i].object;
        }
    }
    if (reader->templates.count == MOST_TEMPLATES) {
        element_fail(call, object, "the map passes the limit of %d templates", MOST_TEMPLATES);
    }
    const Element *root = tiled_read(call, call_file_beside(call, path, object->file->path));
    ARRAY_PUSH(reader->templates, (Template){path, element_child(root, "object")});
    return ARRAY_LAST(reader->templates).object;
}

static const Element *holder_of(const Object *object, const char *attribute) {
    bool inherits = object->template && !element_attribute(object->own, attribute).chars;
    return inherits ? object->template : object->own;
}

static Text text_in(const Object *object, const char *attribute) {
    return element_attribute(holder_of(object, attribute), attribute);
}

static double number_in(BoundCall *call, const Object *object, const char *attribute) {
    return element_number(call, holder_of(object, attribute), attribute, 0);
}

// Whether the option, with bars between its choices, is absent or has `text` among them.
static bool is_chosen(BoundCall *call, const char *option, Text text, size_t *place) {
    *place = 0;
    if (!call_given(call, option)) {
        return true;
    }
    for (Text rest = call_string(call, option);; ++*place) {
        const char *bar = memchr(rest.chars, '|', rest.length);
        Text choice = {rest.chars, bar ? (size_t)(bar - rest.chars) : rest.length};
        if (text_equal_nocase(text_trim(choice), text)) {
            return true;
        }
        if (!bar) {
            return false;
        }
        rest = text_from(rest, choice.length + 1);
    }
}

static void gather(ObjectReader *reader, const Element *layer) {
    BoundCall *call = reader->call;
    for (const Element *own = element_child(layer, "object"); own && !call->failed;
         own = element_next_same_name(own)) {
        Object object = {own, template_of(reader, own), 0};
        // Tiled 1.9 wrote "class" where earlier and later versions write "type".
        Text type = text_in(&object, "type");
        type = type.length > 0 ? type : text_in(&object, "class");
        size_t ignored = 0;
        if (is_chosen(call, "type", type, &object.kind) &&
            is_chosen(call, "name", text_in(&object, "name"), &ignored)) {
            ARRAY_PUSH(reader->objects, object);
        }
    }
}

// The top left corner. Tiled holds an object that shows a tile by its bottom left.
static double position_of(BoundCall *call, const Object *object, bool vertical) {
    double position = number_in(call, object, vertical ? "y" : "x");
    if (vertical && text_in(object, "gid").chars) {
        position -= number_in(call, object, "height");
    }
    for (const Element *layer = object->own->parent; layer->parent; layer = layer->parent) {
        position += element_number(call, layer, vertical ? "offsety" : "offsetx", 0);
    }
    return round(position);
}

static double cell_of(const ObjectReader *reader, const Object *object, bool vertical) {
    const char *name = vertical ? "tileheight" : "tilewidth";
    double size = element_number(reader->call, reader->map, name, 0);
    if (size < 1) {
        element_fail(reader->call, reader->map, "the map has no %s", name);
        return 0;
    }
    return floor(position_of(reader->call, object, vertical) / size);
}

static const Element *find_property(const Element *object, Text name) {
    const Element *property = element_child(element_child(object, "properties"), "property");
    while (property && !text_equal_nocase(element_attribute(property, "name"), name)) {
        property = element_next_same_name(property);
    }
    return property;
}

static double property_of(BoundCall *call, const Object *object, Text name) {
    const Element *property = find_property(object->own, name);
    property = property ? property : find_property(object->template, name);
    if (!property && call_given(call, "empty")) {
        return call_number(call, "empty");
    }
    if (!property) {
        element_fail(call, object->own, "the object has no property %s; empty=0 would give it one",
                     call_quote(call, name));
        return 0;
    }
    Text value = element_attribute(property, "value");
    value = value.chars ? value : property->text;
    double number = text_is(value, "true");
    if (!text_is(value, "true") && !text_is(value, "false") && !numeral_parse(value, &number)) {
        element_fail(call, object->own, "the property %s is %s, which is not a number",
                     call_quote(call, name), call_quote(call, value));
    }
    return number;
}

static double field_of(const ObjectReader *reader, const Object *object, Text field) {
    static const char *const plain[] = {"width", "height", "rotation", "id"};
    BoundCall *call = reader->call;
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        if (text_is(field, plain[i])) {
            return round(number_in(call, object, plain[i]));
        }
    }
    if (text_is(field, "x") || text_is(field, "y")) {
        return position_of(call, object, text_is(field, "y"));
    }
    if (text_is(field, "col") || text_is(field, "row")) {
        return cell_of(reader, object, text_is(field, "row"));
    }
    if (text_is(field, "tile")) {
        return number_wrap(number_in(call, object, "gid")) & TILED_NUMBER_MASK;
    }
    if (text_is(field, "type") && !call_given(call, "type")) {
        call_fail(call, "fields",
                  "the field 'type' needs the types listed, as in type=\"bat|rat\"");
    }
    return text_is(field, "type") ? (double)object->kind : property_of(call, object, field);
}

static Data *tabulate(const ObjectReader *reader) {
    BoundCall *call = reader->call;
    Text fields = call_string(call, "fields");
    size_t width = call_count_words(call, "fields");
    if (!call_has_room(call, (double)width * (double)reader->objects.count)) {
        return NULL;
    }
    Data *grid = data_new_grid(call->arena, width, reader->objects.count);
    grid->origin = (DataOrigin){.kind = ORIGIN_OBJECTS,
                                .path = reader->map->file->path,
                                .places = ARENA_ARRAY(call->arena, DataPlace, grid->count)};
    for (size_t row = 0, i = 0; row < reader->objects.count && !call->failed; row++) {
        const Object *object = &reader->objects.items[row];
        uint32_t id = (uint32_t)number_wrap(element_number(call, object->own, "id", 0));
        for (Text rest = fields, field; text_next_word(&rest, &field); i++) {
            grid->items[i] = field_of(reader, object, field);
            grid->origin.places[i] = (DataPlace){id, (uint32_t)(i - row * width) + 1};
        }
    }
    return grid;
}

Value generate_tiled_objects(BoundCall *call) {
    ObjectReader reader = {.call = call, .map = tiled_read_map(call)};
    if (!reader.map) {
        return UNKNOWN_VALUE;
    }
    for (const Element *layer = reader.map;
         (layer = tiled_next_layer(call, layer, "objectgroup"));) {
        gather(&reader, layer);
    }
    Data *grid = tabulate(&reader);
    ARRAY_FREE(reader.templates);
    ARRAY_FREE(reader.objects);
    return value_of_data(grid);
}
