// The files that a program saved, as a disc, a tape or a folder.
#include "base/numerals.h"
#include "base/suggest.h"
#include "base/unicode.h"
#include "disk/acorn_text.h"
#include "output/formats.h"

enum { BEEBASM_SECTORS = 800 };

// Returns false, so that an error can end a chain of steps.
static bool report(Rendering *rendering, Severity severity, Span span, const char *path,
                   const char *text) {
    (void)diagnostics_add(&rendering->assembly->diagnostics, severity, CODE_OUTPUT, span, "%s: %s",
                          path, text);
    return false;
}

// BeebAsm copies the bytes of a name or a title, whatever they are.
static void check_characters(Rendering *rendering, Span span, const char *path, const char *text) {
    Bytes bytes = bytes_of_text(text_of(text ? text : ""));
    if (acorn_text_encoding(bytes) != ENCODING_BYTES) {
        Arena *arena = &rendering->arena;
        uint32_t code = acorn_text_first_unicode(arena, bytes).code;
        (void)report(rendering, SEVERITY_WARNING, span, path,
                     arena_format(arena,
                                  "%s in '%s' is kept as UTF-8, which the BBC Micro will misread%s",
                                  unicode_describe(arena, code), text,
                                  code == UNICODE_POUND ? "; its pound sign is typed as `" : ""));
    }
}

static BootKind boot_kind(const OutputOptions *options) {
    return options->chain ? BOOT_CHAIN : BOOT_RUN;
}

static const char *boot_name(const OutputOptions *options) {
    return options->chain ? options->chain : options->boot;
}

static bool start_blank(const OutputOptions *options, Volume *volume, const char *path,
                        Problem *problem) {
    VolumeFormat format = VOLUME_SSD;
    (void)volume_format_of_path(path, &format);
    if (!volume_create(volume, format, (unsigned)options->tracks, problem) ||
        !volume_set_title(volume, 0, options->title ? options->title : "", problem)) {
        return false;
    }
    volume->sides[0].boot_option = (uint8_t)options->boot_option;
    volume->sides[0].cycle = (uint8_t)options->cycle;
    return !boot_name(options) ||
           volume_add_boot(volume, boot_kind(options), boot_name(options), problem);
}

static bool read_template(Rendering *rendering, Volume *template, Problem *problem) {
    const char *path = rendering->options->disc_template;
    if (!volume_read(template, rendering->context->disc_template, path, problem)) {
        return FAIL(problem, "cannot start from '%s': %s", path, problem->text);
    }
    for (size_t i = 0; i < template->files.count; i++) {
        const VolumeFile *file = &template->files.items[i];
        if (file->damage) {
            return FAIL(problem, "cannot start from '%s': '%s' is damaged: %s", path, file->name,
                        file->damage);
        }
    }
    for (size_t i = 0; i < template->notes.count; i++) {
        (void)report(rendering, SEVERITY_WARNING, NO_SPAN, path, template->notes.items[i]);
    }
    if (template->faults.count > 0) {
        (void)report(rendering, SEVERITY_WARNING, NO_SPAN, path, template->faults.items[0]);
    }
    return true;
}

static bool start_from_template(Rendering *rendering, Volume *volume, const char *path,
                                Problem *problem) {
    const OutputOptions *options = rendering->options;
    if (options->title || boot_name(options) || options->boot_option || options->cycle) {
        (void)report(rendering, SEVERITY_WARNING, NO_SPAN, options->disc_template,
                     "a template keeps its own settings, so -title, -boot, --chain, -opt and "
                     "-cycle do nothing");
    }
    Volume template = {0};
    bool started = read_template(rendering, &template, problem);
    VolumeFormat format = template.format;
    if (strcmp(path, options->disc_template) != 0) {
        (void)volume_format_of_path(path, &format);
    }
    if (started && template.format == format) {
        *volume = template;
        volume->compressed &= format == VOLUME_UEF || path_has_extension(path, ".gz");
        return true;
    }
    started = started && volume_create(volume, format, (unsigned)options->tracks, problem) &&
              volume_copy(volume, &template, ALL_SIDES, problem);
    volume_free(&template);
    return started;
}

bool output_read_place(const char *where, DiscPlace *place, Problem *problem) {
    size_t length = strspn(where, "abcdefghijklmnopqrstuvwxyz");
    const char *number = where + length + strspn(where + length, " ");
    bool is_track = text_is((Text){where, length}, "track");
    int64_t value = 0;
    if (is_track && number[0] == '\0') {
        *place = (DiscPlace){AT_NEXT_TRACK, 0};
        return true;
    }
    bool valid = (is_track || text_is((Text){where, length}, "sector")) &&
                 numeral_parse_whole(number, 0, UINT16_MAX, &value, problem);
    *place = (DiscPlace){is_track ? AT_TRACK : AT_SECTOR, (uint32_t)value};
    return valid || FAIL(problem, "'%s' is not 'track', 'track N' or 'sector N'", where);
}

// Whether NAME=WHERE is about this file. A name may hold '=', and WHERE cannot.
static bool is_place_of(Arena *arena, const char *pair, const char *saved_name) {
    unsigned sides[2] = {0};
    const char *name = arena_string(arena, (Text){pair, (size_t)(strrchr(pair, '=') - pair)});
    name = volume_short_name(volume_take_drive(name, &sides[0]));
    saved_name = volume_short_name(volume_take_drive(saved_name, &sides[1]));
    return sides[0] == sides[1] && text_equal_nocase(text_of(name), text_of(saved_name));
}

static DiscPlace place_of(Rendering *rendering, const SavedFile *saved) {
    const StringList *places = &rendering->options->places;
    DiscPlace place = {0};
    Problem ignored; // the option has been checked
    for (size_t i = 0; i < places->count; i++) {
        if (is_place_of(&rendering->arena, places->items[i], saved->name)) {
            (void)output_read_place(strrchr(places->items[i], '=') + 1, &place, &ignored);
        }
    }
    return place;
}

static bool check_places(Rendering *rendering, Problem *problem) {
    const Assembly *assembly = rendering->assembly;
    for (size_t i = 0; i < rendering->options->places.count; i++) {
        const char *pair = rendering->options->places.items[i];
        Suggestion suggestion = suggestion_for((Text){pair, (size_t)(strrchr(pair, '=') - pair)});
        bool found = false;
        for (size_t k = 0; k < assembly->saved.count; k++) {
            found |= is_place_of(&rendering->arena, pair, assembly->saved.items[k].name);
            suggestion_consider(&suggestion, text_of(assembly->saved.items[k].name));
        }
        if (!found) {
            return suggestion_refuse(suggestion, "a place is given, but the program saves no file",
                                     problem);
        }
    }
    return true;
}

static bool add_saved_files(Rendering *rendering, Volume *volume, const char *path) {
    // BeebAsm fills 80 tracks whatever size a template claims, and emulators read the result.
    uint32_t claimed = volume->sides[0].sectors;
    bool may_overrun =
        volume->format == VOLUME_SSD && !rendering->options->tracks && claimed < BEEBASM_SECTORS;
    volume->sides[0].sectors = may_overrun ? BEEBASM_SECTORS : claimed;
    for (size_t i = 0; i < rendering->assembly->saved.count; i++) {
        const SavedFile *saved = &rendering->assembly->saved.items[i];
        VolumeFile file = {
            .name = saved->name,
            .family = volume_family(volume) == FAMILY_DFS ? FAMILY_DFS : FAMILY_HOST,
            .contents = saved->contents,
            .load = saved->load,
            .exec = saved->exec,
            .access = saved->locked ? ACCESS_LOCKED : 0,
            .place = place_of(rendering, saved),
        };
        // BeebAsm takes only 24 bits, so its users write &FF1900 for the I/O processor.
        file.load |= file.load >> 16 == 0xFF ? 0xFF000000U : 0;
        file.exec |= file.exec >> 16 == 0xFF ? 0xFF000000U : 0;
        Problem problem;
        if (!volume_add(volume, &file, &problem)) {
            return report(rendering, SEVERITY_ERROR, saved->span, path, problem.text);
        }
        check_characters(rendering, saved->span, path, saved->name);
        const VolumeFile *added = may_overrun ? volume_namesake(volume, &file) : NULL;
        if (added && added->start * SECTOR_BYTES + added->length > claimed * SECTOR_BYTES) {
            (void)report(rendering, SEVERITY_WARNING, saved->span, path,
                         arena_format(&rendering->arena,
                                      "'%s' runs past the %u sectors of the template", added->name,
                                      claimed));
            may_overrun = false;
        }
    }
    volume->sides[0].sectors = claimed;
    return true;
}

static bool add_outputs(Rendering *rendering, Volume *volume, const char *path, Problem *problem) {
    if (volume->format == VOLUME_FOLDER) {
        outputs_add_folder(rendering->outputs, path, volume, NULL);
        return true;
    }
    Buffer image = {0};
    volume->trimmed = volume->format == VOLUME_SSD;
    bool written = volume_write(volume, &image, problem);
    if (written) {
        Output *output = outputs_add(rendering->outputs, path, buffer_bytes(&image));
        output->space_left = volume_free_bytes(volume, 0) +
                             (volume->side_count > 1 ? volume_free_bytes(volume, 1) : 0);
    }
    buffer_free(&image);
    return written;
}

bool format_volume(Rendering *rendering, const char *path) {
    Volume volume = {0};
    Problem problem;
    const OutputOptions *options = rendering->options;
    bool started = options->disc_template ? start_from_template(rendering, &volume, path, &problem)
                                          : start_blank(options, &volume, path, &problem);
    started = started && check_places(rendering, &problem);
    bool made = started ? add_saved_files(rendering, &volume, path)
                        : report(rendering, SEVERITY_ERROR, NO_SPAN, path, problem.text);
    if (made && !options->disc_template) {
        check_characters(rendering, NO_SPAN, path, options->title);
        if (boot_name(options) &&
            !volume_check_boot(&volume, boot_kind(options), boot_name(options), &problem)) {
            (void)report(rendering, SEVERITY_WARNING, NO_SPAN, path, problem.text);
        }
    }
    made = made && (add_outputs(rendering, &volume, path, &problem) ||
                    report(rendering, SEVERITY_ERROR, NO_SPAN, path, problem.text));
    volume_free(&volume);
    return made;
}
