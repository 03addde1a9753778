// Bytes with nothing around them: a ROM, or the files that SAVE writes when there is no disc.
#include "output/formats.h"
#include "output/memory_map.h"

bool saves_memory(const Assembly *assembly) {
    for (size_t i = 0; i < assembly->saved.count; i++) {
        if (!assembly->saved.items[i].disc_only) {
            return true;
        }
    }
    return false;
}

void format_saved_files(Rendering *rendering) {
    for (size_t i = 0; i < rendering->assembly->saved.count; i++) {
        const SavedFile *file = &rendering->assembly->saved.items[i];
        if (file->disc_only) {
            continue;
        }
        // As in BeebAsm, the later of two SAVEs counts.
        Output *earlier = outputs_find(rendering->outputs, file->name);
        if (!earlier) {
            outputs_add(rendering->outputs, file->name, file->contents)->is_verbatim = true;
        } else if (!text_equal(text_of_bytes(earlier->contents), text_of_bytes(file->contents))) {
            Bytes later = file->contents;
            earlier->contents = (Bytes){
                arena_copy(&rendering->outputs->arena, later.data, later.length), later.length};
            (void)diagnostics_add(&rendering->assembly->diagnostics, SEVERITY_WARNING, CODE_OUTPUT,
                                  file->span, "this replaces an earlier SAVE of '%s'", file->name);
        }
    }
}

bool format_binary(Rendering *rendering, const char *path) {
    const Assembly *assembly = rendering->assembly;
    if (assembly->instruction_set == INSTRUCTIONS_CHIP8) {
        Output *output = outputs_add(rendering->outputs, path, assembly->rom);
        if (rendering->context->wants_space_left) {
            MemoryMap map;
            memory_map_build(&map, assembly, rendering->context);
            const MapPart *rom = &map.parts.items[0];
            output->space_left = rom->free;
            output->low_space_left = rom->has_low_limit && rom->low_room >= 0 ? rom->low_room : -1;
            memory_map_free(&map);
        }
        return true;
    }
    const SavedFile *only = NULL;
    for (size_t i = 0; i < assembly->saved.count; i++) {
        const SavedFile *file = &assembly->saved.items[i];
        if (only && !file->disc_only) {
            return rendering_fail(
                rendering, file->span,
                "'%s' can hold only one SAVE; name a disc, a tape or a folder ending in '/'", path);
        }
        only = file->disc_only ? only : file;
    }
    Bytes used = {assembly->memory + assembly->used_start,
                  assembly->used_end - assembly->used_start};
    (void)outputs_add(rendering->outputs, path, only ? only->contents : used);
    return true;
}
