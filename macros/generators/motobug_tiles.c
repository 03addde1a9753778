// The pictures and collision flags of a Motobug Studio tileset (.mbtiles).
#include "macros/generators/families.h"
#include "macros/generators/marks.h"
#include "macros/generators/motobug.h"
#include "macros/generators/pictures.h"

enum { ALL_SIDES = 15, USES_MASK = 16, MOST_TILES = 4096, DEEPEST_TILESET = 3 };

typedef struct TileEntry {
    Text flags;
    Text mask; // the picture itself if the line names none
    Text picture;
} TileEntry;

typedef struct Tileset {
    TextFile file;
    ARRAY(TileEntry) entries;
} Tileset;

// On Windows the editor writes paths with backslashes.
static Text with_slashes(BoundCall *call, Text path) {
    char *copy = arena_string(call->arena, path);
    for (char *at = strchr(copy, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
    return (Text){copy, path.length};
}

// `path` names a tileset, or a level that names one.
static TextFile tileset_file(BoundCall *call) {
    TextFile file = call_text_file(call, "path");
    MotobugSection section = motobug_section(&file, "TILESET");
    Text name;
    DataPlace place;
    if (!motobug_next_line(&section, &name, &place)) {
        return file;
    }
    return call_decode(call, call_file_beside(call, with_slashes(call, name), file.path));
}

static TileEntry parse_entry(BoundCall *call, const TextFile *file, Text line) {
    const char *arrow = memchr(line.chars, '>', line.length);
    if (!arrow) {
        call_fail_in(call, file, line.chars,
                     "a tile's line is FLAGS>picture or FLAGS>mask||picture");
        return (TileEntry){0};
    }
    Text flags = {line.chars, (size_t)(arrow - line.chars)};
    Text paths = text_from(line, flags.length + 1);
    for (size_t i = 0; i < paths.length; i++) {
        if (text_starts_with(text_from(paths, i), "||")) {
            return (TileEntry){text_trim(flags), text_trim((Text){paths.chars, i}),
                               text_trim(text_from(paths, i + 2))};
        }
    }
    return (TileEntry){text_trim(flags), text_trim(paths), text_trim(paths)};
}

static Tileset read_tileset(BoundCall *call) {
    Tileset tileset = {.file = tileset_file(call)};
    MotobugSection rest = {tileset.file.text, {1, 1}};
    Text line;
    DataPlace place;
    while (!call->failed && motobug_next_line(&rest, &line, &place)) {
        if (tileset.entries.count == MOST_TILES) {
            call_fail_in(call, &tileset.file, line.chars,
                         "the tileset passes the limit of %d tiles", MOST_TILES);
        }
        ARRAY_PUSH(tileset.entries, parse_entry(call, &tileset.file, line));
    }
    if (tileset.entries.count == 0) {
        call_fail(call, "path", "'%s' lists no tiles", tileset.file.path);
    }
    return tileset;
}

static bool parse_flags(Text flags, unsigned *bits) {
    static const char sides[] = "nesw";
    *bits = text_is(flags, "s") ? ALL_SIDES : text_is(flags, "m") ? USES_MASK : 0;
    if (!text_starts_with(flags, "#")) {
        return *bits != 0 || text_is(flags, "n");
    }
    for (size_t i = 1; i < flags.length; i++) {
        const char *side = memchr(sides, flags.chars[i], sizeof sides - 1);
        if (!side) {
            return false;
        }
        *bits |= 1U << (side - sides);
    }
    return true;
}

Value generate_motobug_flags(BoundCall *call) {
    Tileset tileset = read_tileset(call);
    Data *list = data_new_list(call->arena, tileset.entries.count);
    for (size_t i = 0; i < tileset.entries.count && !call->failed; i++) {
        Text flags = tileset.entries.items[i].flags;
        unsigned bits = 0;
        if (!parse_flags(flags, &bits)) {
            call_fail_in(call, &tileset.file, flags.chars,
                         "the flags %s should be s, n, m, or # and some of nesw",
                         call_quote(call, flags));
        }
        list->items[i] = bits;
    }
    ARRAY_FREE(tileset.entries);
    return value_of_data(list);
}

// The way up from a tileset to its project's folder, which holds project.mbproj; or NULL.
static const char *find_project(BoundCall *call, const TextFile *tileset) {
    GeneratorCall *site = call->site;
    const char *folder = "";
    for (int depth = 0; depth <= DEEPEST_TILESET; depth++) {
        GeneratorFile file;
        Problem ignored;
        if (site->read(site->context, arena_format(call->arena, "%sproject.mbproj", folder),
                       tileset->path, &file, &ignored)) {
            return folder;
        }
        folder = arena_format(call->arena, "../%s", folder);
    }
    return NULL;
}

// Motobug Studio names pictures from its project's folder. Failing that, they are looked for beside
// the tileset and in each folder above.
static GeneratorFile find_picture(BoundCall *call, const TextFile *tileset, const char *project,
                                  Text name) {
    GeneratorCall *site = call->site;
    const char *path = with_slashes(call, name).chars;
    GeneratorFile file;
    Problem first = {0};
    Problem later;
    if (project && site->read(site->context, arena_format(call->arena, "%s%s", project, path),
                              tileset->path, &file, &later)) {
        return file;
    }
    for (int depth = 0; depth <= DEEPEST_TILESET; depth++) {
        if (site->read(site->context, path, tileset->path, &file, depth == 0 ? &first : &later)) {
            return file;
        }
        path = arena_format(call->arena, "../%s", path);
    }
    call_fail_in(call, tileset, name.chars, "%s", first.text);
    return (GeneratorFile){0};
}

static Data *join_pictures(BoundCall *call, const DataPart *parts, size_t count) {
    const Data *first = parts[0].data;
    Data *sheet = data_new_sheet(call->arena, first->width, first->height, count);
    sheet->origin = (DataOrigin){.kind = ORIGIN_PARTS, .parts = parts, .part_count = count};
    sheet->palette = first->palette;
    for (size_t tile = 0; tile < count; tile++) {
        const Data *picture = parts[tile].data;
        memcpy(sheet->items + tile * first->count, picture->items, first->count * sizeof(double));
        marks_label_tile(call, sheet, tile,
                         (TileFacts){.number = tile, .path = picture->origin.path});
    }
    return sheet;
}

Value generate_motobug_tiles(BoundCall *call) {
    Colouring colouring = pictures_colouring(call);
    colouring.may_be_clear = true;
    if (colouring.colours_to_choose > 0) {
        call_fail(call, "palette", "palette=\"auto\" is for one picture; list the tiles' colours");
    }
    bool masks = call_switch(call, "masks");
    Tileset tileset = read_tileset(call);
    size_t count = tileset.entries.count;
    const char *project = call->failed ? NULL : find_project(call, &tileset.file);
    DataPart *parts = ARENA_ARRAY(call->arena, DataPart, count);
    for (size_t i = 0; i < count && !call->failed; i++) {
        Text name = masks ? tileset.entries.items[i].mask : tileset.entries.items[i].picture;
        const Data *picture =
            pictures_read(call, find_picture(call, &tileset.file, project, name), &colouring);
        if (!picture || !call_has_room(call, (double)picture->count * (double)count)) {
            break;
        }
        parts[i] = (DataPart){picture, picture->count};
        const Data *first = parts[0].data;
        if (picture->width != first->width || picture->height != first->height) {
            call_fail_in(call, &tileset.file, name.chars,
                         "this picture is %zu by %zu, and the first tile is %zu by %zu",
                         picture->width, picture->height, first->width, first->height);
        }
    }
    ARRAY_FREE(tileset.entries);
    return call->failed ? UNKNOWN_VALUE : value_of_data(join_pictures(call, parts, count));
}
