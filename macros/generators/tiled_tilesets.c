#include "macros/generators/tiled_tilesets.h"

#include "base/number.h"
#include "base/path.h"
#include "macros/generators/tiled.h"

enum { MOST_TILESETS = 1024 };

static uint32_t whole_attribute(BoundCall *call, const Element *element, const char *name) {
    return (uint32_t)number_wrap(element_number(call, element, name, 0));
}

// With no "." or ".." left inside it, so that a map and a template spell one file alike.
static const char *plain_path(BoundCall *call, const Element *reference) {
    Text source = element_attribute(reference, "source");
    if (!source.chars) {
        return NULL;
    }
    const char *rest = path_join(call->arena, path_folder(reference->file->path), source.chars);
    char *plain = arena_alloc(call->arena, strlen(rest) + 1);
    size_t length = 0;
    size_t removable = 0; // folders at the end of `plain`
    for (Text part; *rest; rest += part.length) {
        part = (Text){rest, strcspn(rest, "/")};
        part.length += rest[part.length] == '/';
        if (text_is(part, "../") && removable > 0) {
            for (length--, removable--; length > 0 && plain[length - 1] != '/';) {
                length--;
            }
        } else if (!text_is(part, "./")) {
            memcpy(plain + length, part.chars, part.length);
            length += part.length;
            removable += !text_is(part, "../");
        }
    }
    plain[length] = 0;
    return plain;
}

static void add_tileset(TiledTilesets *tilesets, const Element *reference, uint32_t first) {
    if (tilesets->list.count == MOST_TILESETS) {
        element_fail(tilesets->call, reference, "the map passes the limit of %d tilesets",
                     MOST_TILESETS);
    }
    ARRAY_PUSH(tilesets->list, (TiledTileset){.reference = reference,
                                              .path = plain_path(tilesets->call, reference),
                                              .first = first});
}

TiledTilesets tiled_tilesets_of(BoundCall *call, const Element *map) {
    TiledTilesets tilesets = {.call = call, .map = map};
    for (const Element *each = element_child(map, "tileset"); each && !call->failed;
         each = element_next_same_name(each)) {
        add_tileset(&tilesets, each, whole_attribute(call, each, "firstgid"));
    }
    return tilesets;
}

void tiled_tilesets_free(TiledTilesets *tilesets) {
    for (size_t i = 0; i < tilesets->list.count; i++) {
        hash_table_free(&tilesets->list.items[i].tiles);
    }
    ARRAY_FREE(tilesets->list);
}

// Tiled opens a map whose tileset is missing, so that is no error here either.
static const Element *read_external(BoundCall *call, const Element *reference) {
    GeneratorFile file;
    Problem problem;
    if (!call->site->read(call->site->context, element_attribute(reference, "source").chars,
                          reference->file->path, &file, &problem)) {
        call_warn(call, "%s, so the objects of '%s' take no alignment, class or property from it",
                  problem.text, reference->file->path);
        return NULL;
    }
    return tiled_read(call, file);
}

static void read_tileset(BoundCall *call, TiledTileset *tileset) {
    if (tileset->was_read) {
        return;
    }
    tileset->was_read = true;
    tileset->definition =
        tileset->path ? read_external(call, tileset->reference) : tileset->reference;
    for (const Element *tile = element_child(tileset->definition, "tile"); tile;
         tile = element_next_same_name(tile)) {
        hash_table_add(&tileset->tiles, hash_mix(0, whole_attribute(call, tile, "id")),
                       (void *)tile);
    }
}

// The first tile number that no tileset of the map uses.
static uint32_t next_free_number(TiledTilesets *tilesets) {
    BoundCall *call = tilesets->call;
    if (tilesets->list.count == 0) {
        return 1;
    }
    TiledTileset *last = &ARRAY_LAST(tilesets->list);
    read_tileset(call, last);
    uint32_t count = whole_attribute(call, last->definition, "tilecount");
    for (const Element *tile = element_child(last->definition, "tile"); tile;
         tile = element_next_same_name(tile)) {
        uint32_t id = whole_attribute(call, tile, "id");
        count = id >= count ? id + 1 : count;
    }
    return last->first + count;
}

// A tileset that only a template uses follows the map's own, as in Tiled's exports.
static TiledTileset *tileset_like(TiledTilesets *tilesets, const Element *reference) {
    const char *path = plain_path(tilesets->call, reference);
    for (size_t i = 0; i < tilesets->list.count; i++) {
        TiledTileset *tileset = &tilesets->list.items[i];
        if (tileset->reference == reference ||
            (path && tileset->path && strcmp(path, tileset->path) == 0)) {
            return tileset;
        }
    }
    add_tileset(tilesets, reference, next_free_number(tilesets));
    return &ARRAY_LAST(tilesets->list);
}

static TiledTileset *tileset_holding(const TiledTilesets *tilesets, uint32_t number) {
    TiledTileset *found = NULL;
    for (size_t i = 0; i < tilesets->list.count; i++) {
        TiledTileset *tileset = &tilesets->list.items[i];
        if (tileset->first <= number && (!found || tileset->first > found->first)) {
            found = tileset;
        }
    }
    return found;
}

TiledTile tiled_tile_of(TiledTilesets *tilesets, const Element *object) {
    BoundCall *call = tilesets->call;
    uint32_t number = whole_attribute(call, object, "gid") & TILED_NUMBER_MASK;
    if (number == 0) {
        return (TiledTile){0};
    }
    bool in_template = object->file != tilesets->map->file;
    const Element *own = in_template ? element_child(object->parent, "tileset") : NULL;
    TiledTileset *tileset = own ? tileset_like(tilesets, own) : tileset_holding(tilesets, number);
    if (!tileset) {
        return (TiledTile){.number = number};
    }
    read_tileset(call, tileset);
    uint32_t id = number - (own ? whole_attribute(call, own, "firstgid") : tileset->first);
    size_t cursor = 0;
    return (TiledTile){tileset->first + id, tileset->definition,
                       hash_table_next(&tileset->tiles, hash_mix(0, id), &cursor)};
}

double tiled_tile_size(BoundCall *call, const TiledTile *tile, const char *side) {
    bool wide = strcmp(side, "width") == 0;
    // Each of these overrides the one before: the tileset's grid, the tile's own picture in JSON
    // and in XML, and the part of that picture that the tile shows.
    double size = element_number(call, tile->tileset, wide ? "tilewidth" : "tileheight", 0);
    size = element_number(call, tile->details, wide ? "imagewidth" : "imageheight", size);
    size = element_number(call, element_child(tile->details, "image"), side, size);
    return element_number(call, tile->details, side, size);
}
