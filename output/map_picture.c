// The memory map as SVG: a bar of all memory, then each region to scale, a row for each page.
#include "base/plural.h"
#include "base/unicode.h"
#include "output/memory_map.h"
#include "output/report.h"

enum { LEFT = 64, ROW_WIDTH = 1024, PICTURE_WIDTH = LEFT + ROW_WIDTH + 16, ROW_HEIGHT = 20 };
enum { LINE_HEIGHT = 26, CHARACTER_WIDTH = 7, SHORTEST_CAPTION = 3 };
enum { PAGE = 256, MOST_PAGE_ROWS = 64 };

static const char STYLE[] =
    "<style>text{font:11px monospace;fill:#1b1f24;pointer-events:none}"
    ".heading{font-size:13px;font-weight:bold}.note{font-size:13px;fill:#59636e}"
    ".code{fill:#9ecbff}.data{fill:#ffd580}.space{fill:#b4e2b4}.copy{fill:#dcc2f5}"
    ".free{fill:#eceff2}.guard{fill:#d1242f}.block rect{stroke:#fff}"
    ".block:hover rect{stroke:#1b1f24}</style>\n"
    "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n";

typedef struct Picture {
    const MemoryMap *map;
    Buffer body;
    const char *hex;
    uint32_t row_bytes;
    size_t y; // of the next thing drawn
} Picture;

// At most `room` characters, the last an ellipsis if some are left out.
static void write_within(Buffer *out, Text text, size_t room) {
    bool cut = unicode_prefix(text, room).length < text.length;
    unicode_append_markup(out, cut ? unicode_prefix(text, room - 1) : text);
    buffer_string(out, cut ? "&#8230;" : "");
}

static void draw_box(Picture *picture, const char *style, double x, size_t y, double width) {
    buffer_format(&picture->body,
                  "<rect class=\"%s\" x=\"%.1f\" y=\"%zu\" width=\"%.1f\" height=\"%d\"/>", style,
                  LEFT + x, y, width, ROW_HEIGHT);
}

static void start_text(Picture *picture, const char *style, double x, size_t top) {
    buffer_format(&picture->body, "<text class=\"%s\" x=\"%.1f\" y=\"%zu\">", style, LEFT + x,
                  top + 14);
}

static void draw_address(Picture *picture, double x, size_t top, uint32_t address) {
    start_text(picture, "address", x, top);
    buffer_format(&picture->body, "%s%04X</text>\n", picture->hex, address);
}

static void draw_title(Picture *picture) {
    Buffer summary = {0};
    memory_map_summarise(picture->map, &summary);
    start_text(picture, "heading", 0, picture->y);
    unicode_append_markup(&picture->body, buffer_as_text(&summary));
    buffer_string(&picture->body, "</text>\n");
    buffer_free(&summary);
    for (int kind = PLACED_INSTRUCTION; kind <= PLACED_COPY; kind++) {
        const char *name = report_kind_name((PlacementKind)kind);
        double x = ROW_WIDTH - (PLACED_COPY + 1 - kind) * 56;
        draw_box(picture, name, x, picture->y, 56);
        start_text(picture, "key", x + 10, picture->y);
        buffer_format(&picture->body, "%s</text>\n", name);
    }
    picture->y += LINE_HEIGHT + 6;
}

// Nothing is drawn thinner than a pixel, so that a few bytes still show.
static void draw_overview(Picture *picture) {
    const MemoryMap *map = picture->map;
    uint32_t extent = 0x1000;
    while (extent < map->end) {
        extent *= 2;
    }
    double scale = (double)ROW_WIDTH / extent;
    draw_box(picture, "free", 0, picture->y, map->end * scale);
    for (size_t i = 0; i < map->areas.count && !report_is_full(&picture->body); i++) {
        const MapArea *area = &map->areas.items[i];
        for (size_t j = 0; j < area->block_count; j++) {
            const MapBlock *block = &area->blocks[j];
            if (block->size > 0) {
                draw_box(picture, report_kind_name(block->kind), block->start * scale, picture->y,
                         block->size * scale + 1);
            }
        }
        if (area->kind == AREA_GUARD) {
            draw_box(picture, "guard", area->start * scale, picture->y, area->size * scale + 1);
        }
    }
    for (uint32_t address = 0; address < extent; address += extent / 8) {
        draw_address(picture, address * scale, picture->y + ROW_HEIGHT, address);
    }
    picture->y += ROW_HEIGHT + LINE_HEIGHT;
}

// The name goes in the widest of the block's rows.
static void draw_block(Picture *picture, const MapBlock *block, uint32_t first_row) {
    Buffer *out = &picture->body;
    Text name = text_of(block->name ? block->name : "(no label)");
    buffer_string(out, "<g class=\"block\"><title>");
    unicode_append_markup(out, name);
    buffer_format(out, ": %u byte%s at %s%04X</title>", block->size, plural_s(block->size),
                  picture->hex, block->start);
    double scale = (double)ROW_WIDTH / picture->row_bytes;
    struct {
        double x;
        size_t y;
        uint32_t size;
    } widest = {0};
    for (uint32_t at = block->start, end = block->start + block->size; at < end;) {
        uint32_t column = at % picture->row_bytes;
        uint32_t size =
            picture->row_bytes - column < end - at ? picture->row_bytes - column : end - at;
        size_t y = picture->y + (size_t)(at / picture->row_bytes - first_row) * ROW_HEIGHT;
        draw_box(picture, report_kind_name(block->kind), column * scale, y, size * scale);
        if (size > widest.size) {
            widest.x = column * scale;
            widest.y = y;
            widest.size = size;
        }
        at += size;
    }
    size_t room = (size_t)widest.size * ROW_WIDTH / picture->row_bytes / CHARACTER_WIDTH;
    if (block->name && room >= SHORTEST_CAPTION) {
        start_text(picture, "name", widest.x + 2, widest.y);
        write_within(out, name, room);
        buffer_string(out, "</text>");
    }
    buffer_string(out, "</g>\n");
}

static void draw_area(Picture *picture, const MapArea *area) {
    static const char *const KINDS[] = {"used", "free", "guarded"};
    uint32_t last = area->start + area->size - 1;
    start_text(picture, area->kind == AREA_USED ? "heading" : "note", 0, picture->y + 4);
    buffer_format(&picture->body, "%s%04X-%s%04X: %u byte%s %s%s</text>\n", picture->hex,
                  area->start, picture->hex, last, area->size, plural_s(area->size),
                  KINDS[area->kind], area->overlays ? ", as an overlay" : "");
    picture->y += LINE_HEIGHT;
    if (area->kind != AREA_USED) {
        return;
    }
    uint32_t first_row = area->start / picture->row_bytes;
    size_t rows = last / picture->row_bytes - first_row + 1;
    for (uint32_t row = 0; row < rows; row++) {
        size_t y = picture->y + (size_t)row * ROW_HEIGHT;
        draw_address(picture, 10 - LEFT, y, (first_row + row) * picture->row_bytes);
    }
    for (size_t i = 0; i < area->block_count && !report_is_full(&picture->body); i++) {
        if (area->blocks[i].size > 0) {
            draw_block(picture, &area->blocks[i], first_row);
        }
    }
    picture->y += rows * ROW_HEIGHT + 4;
}

void memory_map_draw(const MemoryMap *map, Buffer *svg) {
    Picture picture = {.map = map, .row_bytes = PAGE, .y = 12};
    picture.hex = map->syntax == SYNTAX_BEEB ? "&amp;" : "0x";
    while (map->used > picture.row_bytes * MOST_PAGE_ROWS) {
        picture.row_bytes *= 2;
    }
    draw_title(&picture);
    draw_overview(&picture);
    for (size_t i = 0; i < map->areas.count && !report_is_full(&picture.body); i++) {
        draw_area(&picture, &map->areas.items[i]);
    }
    size_t height = picture.y + 12;
    buffer_format(svg,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%zu\" "
                  "viewBox=\"0 0 %d %zu\">\n%s",
                  PICTURE_WIDTH, height, PICTURE_WIDTH, height, STYLE);
    buffer_text(svg, buffer_as_text(&picture.body));
    buffer_string(svg, "</svg>\n");
    buffer_free(&picture.body);
}
