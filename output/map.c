// The memory map as text.
#include "base/plural.h"
#include "base/unicode.h"
#include "output/formats.h"
#include "output/memory_map.h"
#include "output/report_common.h"

static void write_area(const MapArea *area, const char *hex, Buffer *out) {
    static const char *const KINDS[] = {"used", "free", "guard"};
    buffer_format(out, "%s%04X-%s%04X %6u  %s%s\n", hex, area->start, hex,
                  area->start + area->size - 1, area->size, KINDS[area->kind],
                  area->overlays ? ", as an overlay" : "");
    for (size_t i = 0; i < area->block_count && !report_is_full(out); i++) {
        const MapBlock *block = &area->blocks[i];
        buffer_format(out, "  %s%04X%*s %6u    %-6s ", hex, block->start, (int)strlen(hex) + 3, "",
                      block->size, block->kind);
        unicode_append_printable(out, text_of(block->name ? block->name : "(no label)"));
        buffer_byte(out, '\n');
    }
}

static void write_saved_files(const Assembly *assembly, Buffer *out) {
    if (assembly->saved.count > 0) {
        buffer_string(out, "\nload     exec      bytes  file\n");
    }
    for (size_t i = 0; i < assembly->saved.count && !report_is_full(out); i++) {
        const SavedFile *file = &assembly->saved.items[i];
        buffer_format(out, "&%06X  &%06X %7zu  ", file->load & 0xFFFFFF, file->exec & 0xFFFFFF,
                      file->contents.length);
        unicode_append_printable(out, text_of(file->name ? file->name : "(no name)"));
        buffer_byte(out, '\n');
    }
}

static void write_discs(const Rendering *rendering, Buffer *out) {
    for (size_t i = 0; i < rendering->program_outputs; i++) {
        const Output *output = &rendering->outputs->list.items[i];
        if (output->space_left >= 0 && rendering->assembly->saved.count > 0) {
            buffer_format(out, "\n%ld byte%s free on ", output->space_left,
                          plural_s((size_t)output->space_left));
            unicode_append_printable(out, text_of(output->path));
            buffer_byte(out, '\n');
        }
    }
}

static void write_map(const MemoryMap *map, Buffer *out) {
    for (size_t i = 0; i < map->parts.count && !report_is_full(out); i++) {
        const MapPart *part = &map->parts.items[i];
        buffer_fill(out, '\n', i > 0);
        memory_map_summarise(map, part, out);
        buffer_fill(out, '\n', part->areas.count > 0 ? 2 : 1);
        for (size_t j = 0; j < part->areas.count && !report_is_full(out); j++) {
            write_area(&part->areas.items[j], map->hex_prefix, out);
        }
    }
}

bool format_map(Rendering *rendering, const char *path) {
    MemoryMap map;
    Buffer text = {0};
    memory_map_build(&map, rendering->assembly, rendering->context);
    if (path_has_extension(path, ".svg")) {
        memory_map_draw(&map, &text);
    } else {
        write_map(&map, &text);
        write_saved_files(rendering->assembly, &text);
        write_discs(rendering, &text);
    }
    memory_map_free(&map);
    return report_finish(rendering, path, &text);
}
