// Which files to make, and which writer makes each.
#include "base/plural.h"
#include "output/formats.h"

typedef struct Format {
    const char *extension;
    FormatWriter *write;
    Syntax syntax;
    bool needs_details;
    bool needs_player;
} Format;

static const Format FORMATS[] = {
    {".ch8", format_binary, SYNTAX_OCTO, .needs_details = false},
    {".html", format_page, SYNTAX_OCTO, .needs_player = true},
    {".htm", format_page, SYNTAX_OCTO, .needs_player = true},
    {".8o", format_plain_octo, SYNTAX_OCTO, .needs_details = true},
    {".gif", format_cartridge, SYNTAX_OCTO, .needs_details = true, .needs_player = true},
};

static const Format VOLUME = {.write = format_volume, .syntax = SYNTAX_BEEB};
static const Format BINARY = {.write = format_binary};

static const Format *find_format(const char *path) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (path_has_extension(path, FORMATS[i].extension)) {
            return &FORMATS[i];
        }
    }
    VolumeFormat volume = VOLUME_SSD;
    return volume_format_of_path(path, &volume) ? &VOLUME : &BINARY;
}

bool output_is_binary(const char *path) {
    return find_format(path) == &BINARY;
}

bool output_can_make(const char *path, Syntax syntax) {
    return output_is_binary(path) || find_format(path)->syntax == syntax;
}

bool output_makes_volume(const OutputOptions *options) {
    bool makes = options->disc != NULL;
    for (size_t i = 0; i < options->paths.count; i++) {
        makes |= find_format(options->paths.items[i]) == &VOLUME;
    }
    return makes;
}

bool output_needs_details(const OutputOptions *options) {
    bool needs = options->listing_file || options->map_file || options->source_map_file ||
                 options->symbol_files.count > 0 || options->dump_all_labels;
    for (size_t i = 0; i < options->paths.count; i++) {
        needs |= find_format(options->paths.items[i])->needs_details;
    }
    return needs;
}

bool output_needs_player(const OutputOptions *options) {
    bool needs = false;
    for (size_t i = 0; i < options->paths.count; i++) {
        needs |= find_format(options->paths.items[i])->needs_player;
    }
    return needs;
}

void output_options_free(OutputOptions *options) {
    ARRAY_FREE(options->paths);
    ARRAY_FREE(options->places);
    ARRAY_FREE(options->controls);
    ARRAY_FREE(options->symbol_files);
    ARRAY_FREE(options->dependency_targets);
}

bool rendering_fail(Rendering *rendering, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)diagnostics_vadd(&rendering->assembly->diagnostics, SEVERITY_ERROR, CODE_OUTPUT, span,
                           format, arguments);
    va_end(arguments);
    return false;
}

static void render(Rendering *rendering, FormatWriter *write, const char *path) {
    if (path && rendering->assembly->diagnostics.errors == 0) {
        (void)write(rendering, path);
    }
}

static void warn_of_nothing_saved(Assembly *assembly, const OutputOptions *options) {
    bool wants_files = output_makes_volume(options) || options->paths.count == 0;
    if (wants_files && assembly->used_end > 0 && !saves_memory(assembly)) {
        (void)diagnostics_add(&assembly->diagnostics, SEVERITY_WARNING, CODE_OUTPUT, NO_SPAN,
                              "the program has no SAVE, so its code goes nowhere");
    }
    if (options->paths.count > 0 && assembly->used_end == 0 && assembly->saved.count == 0) {
        (void)diagnostics_add(&assembly->diagnostics, SEVERITY_WARNING, CODE_OUTPUT, NO_SPAN,
                              "the program makes no bytes");
    }
}

static void render_program(Rendering *rendering) {
    const OutputOptions *options = rendering->options;
    if (rendering->assembly->syntax == SYNTAX_BEEB) {
        warn_of_nothing_saved(rendering->assembly, options);
        if (!options->disc && options->paths.count == 0) {
            format_saved_files(rendering);
        }
    }
    const Chip8Options *player = &rendering->context->player;
    size_t size = rendering->assembly->rom.length;
    if (player->max_size_given && size > player->max_size) {
        (void)diagnostics_add(&rendering->assembly->diagnostics, SEVERITY_WARNING, CODE_TOO_BIG,
                              NO_SPAN, "the program is %zu byte%s over its maxSize of %u",
                              size - player->max_size, plural_s(size - player->max_size),
                              player->max_size);
    }
    render(rendering, format_volume, options->disc);
    for (size_t i = 0; i < options->paths.count; i++) {
        render(rendering, find_format(options->paths.items[i])->write, options->paths.items[i]);
    }
}

bool output_render(Assembly *assembly, const OutputOptions *options, const OutputContext *context,
                   Outputs *outputs) {
    Rendering rendering = {assembly, options, context, outputs, .arena = {0}};
    render_program(&rendering);
    rendering.program_outputs = outputs->list.count;
    format_label_dump(&rendering);
    render(&rendering, format_listing, options->listing_file);
    render(&rendering, format_map, options->map_file);
    render(&rendering, format_source_map, options->source_map_file);
    for (size_t i = 0; i < options->symbol_files.count; i++) {
        render(&rendering, format_symbols, options->symbol_files.items[i]);
    }
    render(&rendering, format_dependencies, options->dependency_file);
    arena_free(&rendering.arena);
    return assembly->diagnostics.errors == 0;
}

static bool means_no_room(const Assembly *assembly, const Diagnostic *error) {
    switch (error->code) {
    case CODE_GUARD:
    case CODE_TOO_BIG:
    case CODE_OVERLAP:
    case CODE_ASSERTION: // as in ASSERT P% <= &3000
        return true;
    case CODE_OUTPUT: // a SAVE that the disc cannot take
        return error->span.start != 0;
    case CODE_RANGE:
        return CHIP8_PROGRAM_START + assembly->rom.length > CHIP8_SHORT_ADDRESS_END;
    default:
        return false;
    }
}

void output_render_misfit(Assembly *assembly, const OutputOptions *options,
                          const OutputContext *context, Outputs *outputs) {
    bool no_room = false;
    bool layout_is_sound = true;
    for (size_t i = 0; i < assembly->diagnostics.list.count; i++) {
        const Diagnostic *error = assembly->diagnostics.list.items[i];
        if (error->severity == SEVERITY_ERROR) {
            bool is_cause = means_no_room(assembly, error);
            no_room |= is_cause;
            layout_is_sound &= is_cause || error->code == CODE_RANGE || error->code == CODE_BRANCH;
        }
    }
    if (options->map_file && no_room && layout_is_sound) {
        Rendering rendering = {assembly, options, context, outputs, .arena = {0}};
        (void)format_map(&rendering, options->map_file);
        arena_free(&rendering.arena);
    }
}
