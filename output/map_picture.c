// The memory map as SVG: for the main image, each section and each pool, a bar of all memory and
// then each region to scale.
#include <math.h>

#include "base/plural.h"
#include "base/unicode.h"
#include "output/memory_map.h"
#include "output/report_common.h"

enum { LEFT = 64, ROW_WIDTH = 1024, PICTURE_WIDTH = LEFT + ROW_WIDTH + 16, ROW_HEIGHT = 20 };
enum { LINE_HEIGHT = 26, CHARACTER_WIDTH = 7, SHORTEST_CAPTION = 3 };
enum { PAGE = 256, MOST_ROWS = 64, POOL_ROW = 16, MOST_POOL_ROWS = 16 };

static const char STYLE[] =
    "<style>text{font:11px monospace;fill:#1b1f24;pointer-events:none}"
    ".title{font-size:15px;font-weight:bold}.outside{fill:none;stroke:#d1d9e0}"
    ".heading{font-size:13px;font-weight:bold}.note{font-size:13px;fill:#59636e}"
    ".code{fill:#9ecbff}.data{fill:#ffd580}.space{fill:#b4e2b4}.copy{fill:#dcc2f5}.shared{fill:#"
    "8fd9d0}"
    ".free{fill:#dfe3e8}.guard{fill:#d1242f}.block rect{stroke:#fff}"
    ".block:hover rect{stroke:#1b1f24}</style>\n"
    "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n";

typedef struct Drawing {
    const MemoryMap *map;
    Buffer body;
    const char *hex;
    uint32_t extent; // of the bars, which share one scale but for a pool in zero page
    uint32_t row_bytes;
    size_t y; // of the next thing drawn
} Drawing;

// At most `room` characters, the last an ellipsis if some are left out.
static void write_within(Buffer *out, Text text, size_t room) {
    bool cut = unicode_prefix(text, room).length < text.length;
    unicode_append_markup(out, cut ? unicode_prefix(text, room - 1) : text);
    buffer_string(out, cut ? "&#8230;" : "");
}

static void draw_box(Drawing *drawing, const char *style, double x, size_t y, double width) {
    buffer_format(&drawing->body,
                  "<rect class=\"%s\" x=\"%.1f\" y=\"%zu\" width=\"%.1f\" height=\"%d\"/>", style,
                  LEFT + x, y, width, ROW_HEIGHT);
}

static void start_text(Drawing *drawing, const char *style, double x, size_t top) {
    buffer_format(&drawing->body, "<text class=\"%s\" x=\"%.1f\" y=\"%zu\">", style, LEFT + x,
                  top + 14);
}

static void draw_address(Drawing *drawing, double x, size_t top, uint32_t address) {
    start_text(drawing, "address", x, top);
    buffer_format(&drawing->body, "%s%04X</text>\n", drawing->hex, address);
}

static void draw_key(Drawing *drawing) {
    static const char *const KINDS[] = {"code", "data", "space", "copy", "shared"};
    enum { WIDTH = 56 };
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        size_t kinds_left = COUNT_OF(KINDS) - i;
        double x = ROW_WIDTH - (double)(WIDTH * kinds_left);
        draw_box(drawing, KINDS[i], x, drawing->y, WIDTH);
        start_text(drawing, "key", x + 8, drawing->y);
        buffer_format(&drawing->body, "%s</text>\n", KINDS[i]);
    }
    drawing->y += LINE_HEIGHT;
}

static void draw_title(Drawing *drawing, const MapPart *part) {
    Buffer summary = {0};
    memory_map_summarise(drawing->map, part, &summary);
    start_text(drawing, "title", 0, drawing->y);
    unicode_append_markup(&drawing->body, buffer_as_text(&summary));
    buffer_string(&drawing->body, "</text>\n");
    buffer_free(&summary);
    drawing->y += LINE_HEIGHT;
}

// Nothing is drawn thinner than a pixel, so that a few bytes still show.
static void draw_overview(Drawing *drawing, const MapPart *part) {
    uint32_t extent = part->kind >= PART_POOL && part->end <= PAGE ? PAGE : drawing->extent;
    double scale = (double)ROW_WIDTH / extent;
    draw_box(drawing, "outside", 0, drawing->y, ROW_WIDTH);
    for (size_t i = 0; i < part->areas.count && !report_is_full(&drawing->body); i++) {
        const MapArea *area = &part->areas.items[i];
        for (size_t j = 0; j < area->block_count; j++) {
            const MapBlock *block = &area->blocks[j];
            if (block->size > 0) {
                draw_box(drawing, block->kind, block->start * scale, drawing->y,
                         block->size * scale + 1);
            }
        }
        if (area->kind != AREA_USED) {
            draw_box(drawing, area->kind == AREA_FREE ? "free" : "guard", area->start * scale + 1,
                     drawing->y, fmax(1, area->size * scale - 1));
        }
    }
    for (uint32_t address = 0; address < extent; address += extent / 8) {
        draw_address(drawing, address * scale, drawing->y + ROW_HEIGHT, address);
    }
    drawing->y += ROW_HEIGHT + LINE_HEIGHT;
}

// The name goes in the widest of the block's rows.
static void draw_block(Drawing *drawing, const MapBlock *block, uint32_t first_row,
                       bool is_covered) {
    Buffer *out = &drawing->body;
    Text name = text_of(block->name ? block->name : "(no label)");
    buffer_string(out, "<g class=\"block\"><title>");
    unicode_append_markup(out, name);
    buffer_format(out, ": %u byte%s at %s%04X</title>", block->size, plural_s(block->size),
                  drawing->hex, block->start);
    double scale = (double)ROW_WIDTH / drawing->row_bytes;
    struct {
        double x;
        size_t y;
        uint32_t size;
    } widest = {0};
    for (uint32_t at = block->start, end = block->start + block->size; at < end;) {
        uint32_t column = at % drawing->row_bytes;
        uint32_t size =
            drawing->row_bytes - column < end - at ? drawing->row_bytes - column : end - at;
        size_t y = drawing->y + (size_t)(at / drawing->row_bytes - first_row) * ROW_HEIGHT;
        draw_box(drawing, block->kind, column * scale, y, size * scale);
        if (size > widest.size) {
            widest.x = column * scale;
            widest.y = y;
            widest.size = size;
        }
        at += size;
    }
    size_t room = (size_t)widest.size * ROW_WIDTH / drawing->row_bytes / CHARACTER_WIDTH;
    if (block->name && !is_covered && room >= SHORTEST_CAPTION) {
        start_text(drawing, "name", widest.x + 2, widest.y);
        write_within(out, name, room);
        buffer_string(out, "</text>");
    }
    buffer_string(out, "</g>\n");
}

static void draw_area(Drawing *drawing, const MapArea *area) {
    static const char *const KINDS[] = {"used", "free", "guarded"};
    uint32_t last = area->start + area->size - 1;
    start_text(drawing, area->kind == AREA_USED ? "heading" : "note", 0, drawing->y + 4);
    buffer_format(&drawing->body, "%s%04X-%s%04X: %u byte%s %s%s</text>\n", drawing->hex,
                  area->start, drawing->hex, last, area->size, plural_s(area->size),
                  KINDS[area->kind], area->overlays ? ", as an overlay" : "");
    drawing->y += LINE_HEIGHT;
    if (area->kind != AREA_USED) {
        return;
    }
    uint32_t first_row = area->start / drawing->row_bytes;
    size_t rows = last / drawing->row_bytes - first_row + 1;
    for (uint32_t row = 0; row < rows; row++) {
        size_t y = drawing->y + (size_t)row * ROW_HEIGHT;
        draw_address(drawing, 10 - LEFT, y, (first_row + row) * drawing->row_bytes);
    }
    for (size_t i = 0; i < area->block_count && !report_is_full(&drawing->body); i++) {
        const MapBlock *block = &area->blocks[i];
        // Scratch variables overlap, and only the one on top can show its name.
        bool is_covered = i + 1 < area->block_count && block[1].start < block->start + block->size;
        if (block->size > 0) {
            draw_block(drawing, block, first_row, is_covered);
        }
    }
    drawing->y += rows * ROW_HEIGHT + 4;
}

static void draw_part(Drawing *drawing, const MapPart *part) {
    bool is_pool = part->kind >= PART_POOL;
    drawing->row_bytes = is_pool ? POOL_ROW : PAGE;
    while (part->used > drawing->row_bytes * (is_pool ? MOST_POOL_ROWS : MOST_ROWS)) {
        drawing->row_bytes *= 2;
    }
    draw_title(drawing, part);
    draw_overview(drawing, part);
    for (size_t i = 0; i < part->areas.count && !report_is_full(&drawing->body); i++) {
        draw_area(drawing, &part->areas.items[i]);
    }
    drawing->y += LINE_HEIGHT;
}

void memory_map_draw(const MemoryMap *map, Buffer *svg) {
    Drawing drawing = {.map = map, .extent = 0x1000, .y = 12};
    drawing.hex = strcmp(map->hex_prefix, "&") == 0 ? "&amp;" : map->hex_prefix;
    for (size_t i = 0; i < map->parts.count; i++) {
        while (drawing.extent < map->parts.items[i].end && drawing.extent < MEMORY_SIZE) {
            drawing.extent *= 2;
        }
    }
    draw_key(&drawing);
    for (size_t i = 0; i < map->parts.count; i++) {
        draw_part(&drawing, &map->parts.items[i]);
    }
    size_t height = drawing.y + 12;
    buffer_format(svg,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%zu\" "
                  "viewBox=\"0 0 %d %zu\">\n%s",
                  PICTURE_WIDTH, height, PICTURE_WIDTH, height, STYLE);
    buffer_text(svg, buffer_as_text(&drawing.body));
    buffer_string(svg, "</svg>\n");
    buffer_free(&drawing.body);
}
