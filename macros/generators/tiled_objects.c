// The objects of a Tiled map, as a grid with a row for each. As in Tiled, what an object leaves out
// comes from its template, then from the tile that it shows, then from its class.
#include "base/number.h"
#include "base/numerals.h"
#include "macros/generators/families.h"
#include "macros/generators/tiled.h"
#include "macros/generators/tiled_tilesets.h"

enum { MOST_TEMPLATES = 256 };

typedef struct Template {
    Text path;
    const Element *object;
} Template;

typedef struct Object {
    const Element *own;
    const Element *template; // may be NULL
    TiledTile tile;
    Text type;
    size_t kind; // its place in type=
} Object;

typedef struct ObjectReader {
    BoundCall *call;
    const Element *map;
    const Element *classes; // from classes=; may be NULL
    TiledTilesets tilesets;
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

static Text either(Text first, Text second) {
    return first.length > 0 ? first : second;
}

// Tiled 1.9 wrote "class" where earlier and later versions write "type".
static Text type_of(const Element *element) {
    return either(element_attribute(element, "class"), element_attribute(element, "type"));
}

static Object resolve(ObjectReader *reader, const Element *own) {
    Object object = {.own = own, .template = template_of(reader, own)};
    object.tile = tiled_tile_of(&reader->tilesets, own);
    if (object.tile.number == 0 && object.template) {
        object.tile = tiled_tile_of(&reader->tilesets, object.template);
    }
    object.type =
        either(type_of(own), either(type_of(object.template), type_of(object.tile.details)));
    return object;
}

// An object overrides its template's size only by giving both sides.
static double size_of(BoundCall *call, const Object *object, const char *side) {
    bool is_sized = element_number(call, object->own, "width", 0) > 0 &&
                    element_number(call, object->own, "height", 0) > 0;
    const Element *holder = is_sized || !object->template ? object->own : object->template;
    double size = element_number(call, holder, side, 0);
    return size != 0 ? size : tiled_tile_size(call, &object->tile, side);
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
        Object object = resolve(reader, own);
        Text name =
            either(element_attribute(own, "name"), element_attribute(object.template, "name"));
        size_t ignored = 0;
        if (is_chosen(call, "type", object.type, &object.kind) &&
            is_chosen(call, "name", name, &ignored)) {
            ARRAY_PUSH(reader->objects, object);
        }
    }
}

static bool is_isometric(const Element *map) {
    return text_is(element_attribute(map, "orientation"), "isometric");
}

// How far across or down an object, from 0 to 1, is the point that its x and y name.
static double anchor_of(const ObjectReader *reader, const Object *object, bool vertical) {
    if (object->tile.number == 0) {
        return 0;
    }
    Text name = element_attribute(object->tile.tileset, "objectalignment");
    if (name.length == 0 || text_is(name, "unspecified")) {
        name = text_of(is_isometric(reader->map) ? "bottom" : "bottomleft");
    }
    if (vertical) {
        return text_starts_with(name, "top") ? 0 : text_starts_with(name, "bottom") ? 1 : 0.5;
    }
    return text_ends_with_nocase(name, "left") ? 0 : text_ends_with_nocase(name, "right") ? 1 : 0.5;
}

// The top left corner.
static double position_of(const ObjectReader *reader, const Object *object, bool vertical) {
    BoundCall *call = reader->call;
    double position =
        element_number(call, object->own, vertical ? "y" : "x", 0) -
        anchor_of(reader, object, vertical) * size_of(call, object, vertical ? "height" : "width");
    for (const Element *layer = object->own->parent; layer->parent; layer = layer->parent) {
        position += element_number(call, layer, vertical ? "offsety" : "offsetx", 0);
    }
    return round(position);
}

// An isometric map measures both axes in tile heights.
static double cell_of(const ObjectReader *reader, const Object *object, bool vertical) {
    const char *name = vertical || is_isometric(reader->map) ? "tileheight" : "tilewidth";
    double size = element_number(reader->call, reader->map, name, 0);
    if (size < 1) {
        element_fail(reader->call, reader->map, "the map has no %s", name);
        return 0;
    }
    return floor(position_of(reader, object, vertical) / size);
}

static const Element *child_called(const Element *parent, const char *kind, Text name,
                                   bool any_case) {
    const Element *child = element_child(parent, kind);
    while (child &&
           !(any_case ? text_equal_nocase : text_equal)(element_attribute(child, "name"), name)) {
        child = element_next_same_name(child);
    }
    return child;
}

// Tiled tells names apart by letter case, so an exact match anywhere comes first.
static const Element *find_property(const ObjectReader *reader, const Object *object, Text name) {
    const Element *class = child_called(reader->classes, "objecttype", object->type, false);
    const Element *lists[] = {
        element_child(object->own, "properties"),
        element_child(object->template, "properties"),
        element_child(object->tile.details, "properties"),
        class,
        element_child(class, "properties"),
    };
    const Element *property = NULL;
    for (size_t i = 0; i < 2 * COUNT_OF(lists) && !property; i++) {
        property = child_called(lists[i % COUNT_OF(lists)], "property", name, i >= COUNT_OF(lists));
    }
    return property;
}

static double property_of(const ObjectReader *reader, const Object *object, Text name) {
    BoundCall *call = reader->call;
    const Element *property = find_property(reader, object, name);
    if (!property && call_given(call, "empty")) {
        return call_number(call, "empty");
    }
    if (!property) {
        element_fail(call, object->own,
                     "the object has no property %s; classes= reads the defaults of its class, and "
                     "empty=0 would give it one",
                     call_quote(call, name));
        return 0;
    }
    Text value = either(element_attribute(property, "value"),
                        either(element_attribute(property, "default"), property->text));
    double number = text_is(value, "true");
    if (!text_is(value, "true") && !text_is(value, "false") && !numeral_parse(value, &number)) {
        element_fail(call, object->own, "the property %s is %s, which is not a number",
                     call_quote(call, name), call_quote(call, value));
    }
    return number;
}

static double field_of(const ObjectReader *reader, const Object *object, Text field) {
    BoundCall *call = reader->call;
    if (text_is(field, "width") || text_is(field, "height")) {
        return round(size_of(call, object, text_is(field, "width") ? "width" : "height"));
    }
    if (text_is(field, "rotation")) {
        double inherited = element_number(call, object->template, "rotation", 0);
        return round(element_number(call, object->own, "rotation", inherited));
    }
    if (text_is(field, "id")) {
        return element_number(call, object->own, "id", 0);
    }
    if (text_is(field, "x") || text_is(field, "y")) {
        return position_of(reader, object, text_is(field, "y"));
    }
    if (text_is(field, "col") || text_is(field, "row")) {
        return cell_of(reader, object, text_is(field, "row"));
    }
    if (text_is(field, "tile")) {
        return object->tile.number;
    }
    if (text_is(field, "type") && !call_given(call, "type")) {
        call_fail(call, "fields",
                  "the field 'type' needs the types listed, as in type=\"bat|rat\"");
    }
    return text_is(field, "type") ? (double)object->kind : property_of(reader, object, field);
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
    if (call_given(call, "classes")) {
        reader.classes = tiled_read(call, call_file(call, "classes"));
    }
    reader.tilesets = tiled_tilesets_of(call, reader.map);
    for (const Element *layer = reader.map;
         (layer = tiled_next_layer(call, layer, "objectgroup"));) {
        gather(&reader, layer);
    }
    Data *grid = tabulate(&reader);
    tiled_tilesets_free(&reader.tilesets);
    ARRAY_FREE(reader.templates);
    ARRAY_FREE(reader.objects);
    return value_of_data(grid);
}
