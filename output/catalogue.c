#include "output/catalogue.h"

#include "base/json.h"
#include "base/plural.h"
#include "base/unicode.h"

enum { JSON_VERSION = 1, NARROWEST_NAME = 10 };

typedef struct AccessText {
    char letters[10];
} AccessText;

static AccessText access_text(const VolumeFile *file) {
    static const struct {
        unsigned bit;
        char letter;
    } order[] = {{ACCESS_LOCKED, 'L'},  {ACCESS_WRITE, 'W'}, {ACCESS_READ, 'R'},
                 {ACCESS_EXECUTE, 'E'}, {0x80, 'l'},         {0x20, 'w'},
                 {0x10, 'r'},           {0x40, 'e'}};
    AccessText text = {{file->is_directory ? 'D' : '\0'}};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (file->access & order[i].bit) {
            text.letters[strlen(text.letters)] = order[i].letter;
        }
    }
    return text;
}

static const char *system_name(const Volume *volume, const VolumeSide *side) {
    if (!volume_is_disc(volume)) {
        return "tape";
    }
    return volume_family(volume) == FAMILY_ADFS ? "ADFS" : side->watford ? "Watford DFS" : "DFS";
}

// Acorn names are bytes, and the high ones are shown as Latin-1.
static Text as_unicode(Arena *arena, const char *acorn) {
    Buffer text = {0};
    for (; *acorn; acorn++) {
        unicode_append(&text, (unsigned char)*acorn);
    }
    return buffer_keep(&text, arena);
}

static void write_heading(Buffer *out, Volume *volume, unsigned number) {
    static const char *const boot_actions[] = {"off", "LOAD", "RUN", "EXEC"};
    const VolumeSide *side = &volume->sides[number];
    if (volume->side_count > 1) {
        buffer_format(out, "%sDrive %u: ", number > 0 ? "\n" : "", number * 2);
    }
    buffer_string(out, volume_is_disc(volume) ? system_name(volume, side) : "UEF tape");
    if (side->title[0]) {
        buffer_string(out, " \"");
        unicode_append_printable(out, as_unicode(&volume->arena, side->title));
        buffer_string(out, "\"");
    }
    if (volume_is_disc(volume)) {
        buffer_format(out, ", %uK, boot option %u (%s), cycle %02X", side->sectors / 4,
                      side->boot_option, boot_actions[side->boot_option], side->cycle);
    }
    buffer_byte(out, '\n');
}

static void write_row(Buffer *out, Volume *volume, const VolumeFile *file, size_t width) {
    const char *label = volume_label(&volume->arena, file);
    unicode_append_printable(out, as_unicode(&volume->arena, label));
    buffer_fill(out, ' ', width - strlen(label));
    buffer_format(out, "  %-6s  %08X  %08X  %6u", access_text(file).letters, file->load, file->exec,
                  file->length);
    if (volume_is_disc(volume)) {
        buffer_format(out, "     %03X", file->start);
    }
    buffer_string(out, file->damage ? "  damaged\n" : "\n");
}

static void write_table(Buffer *out, Volume *volume, unsigned side) {
    size_t width = NARROWEST_NAME;
    size_t files = 0;
    size_t bytes = 0;
    for (size_t i = 0; i < volume->files.count; i++) {
        const VolumeFile *file = &volume->files.items[i];
        size_t length = strlen(volume_label(&volume->arena, file));
        width = length > width ? length : width;
        files += file->side == side && !file->is_directory;
        bytes += file->side == side && !file->is_directory ? file->length : 0;
    }
    write_heading(out, volume, side);
    buffer_format(out, "%-*s  Access  Load      Exec      Length%s\n", (int)width, "Name",
                  volume_is_disc(volume) ? "  Sector" : "");
    for (size_t i = 0; i < volume->files.count; i++) {
        if (volume->files.items[i].side == side) {
            write_row(out, volume, &volume->files.items[i], width);
        }
    }
    buffer_format(out, "%zu file%s, %zu byte%s", files, plural_s(files), bytes, plural_s(bytes));
    if (volume_is_disc(volume)) {
        buffer_format(out, "; %ld bytes free", volume_free_bytes(volume, side));
    }
    buffer_byte(out, '\n');
}

static json_t *describe_text(Volume *volume, const char *text) {
    return json_of_text(as_unicode(&volume->arena, text));
}

static json_t *describe_side(Volume *volume, unsigned number) {
    const VolumeSide *side = &volume->sides[number];
    json_t *entry = json_object();
    json_put(entry, "drive", json_integer((json_int_t)number * 2));
    json_put(entry, "system", json_string(system_name(volume, side)));
    json_put(entry, "title", describe_text(volume, side->title));
    if (volume_is_disc(volume)) {
        json_put(entry, "opt", json_integer(side->boot_option));
        json_put(entry, "cycle", json_integer(side->cycle));
        json_put(entry, "size", json_integer((json_int_t)side->sectors * SECTOR_BYTES));
        json_put(entry, "free", json_integer(volume_free_bytes(volume, number)));
    }
    return entry;
}

static json_t *describe_file(Volume *volume, const VolumeFile *file) {
    json_t *entry = json_object();
    json_put(entry, "name", describe_text(volume, file->name));
    json_put(entry, "drive", json_integer((json_int_t)file->side * 2));
    json_put(entry, "load", json_integer(file->load));
    json_put(entry, "exec", json_integer(file->exec));
    json_put(entry, "length", json_integer(file->length));
    if (volume_is_disc(volume)) {
        json_put(entry, "sector", json_integer(file->start));
    }
    json_put(entry, "access", json_string(access_text(file).letters));
    json_put(entry, "locked", json_boolean(file->access & ACCESS_LOCKED));
    json_put(entry, "directory", json_boolean(file->is_directory));
    json_put(entry, "damaged", json_boolean(file->damage));
    return entry;
}

void catalogue_json(Volume *volume, Buffer *out) {
    JsonReport report =
        json_report_begin(out, json_pack("{siss}", "version", JSON_VERSION, "format",
                                         volume_format_name(volume->format)));
    json_report_list(&report, "sides");
    for (unsigned side = 0; side < volume->side_count; side++) {
        json_report_entry(&report, describe_side(volume, side));
    }
    json_report_list(&report, "files");
    for (size_t i = 0; i < volume->files.count; i++) {
        json_report_entry(&report, describe_file(volume, &volume->files.items[i]));
    }
    json_report_list(&report, "faults");
    for (size_t i = 0; i < volume->faults.count; i++) {
        json_report_entry(&report, describe_text(volume, volume->faults.items[i]));
    }
    json_report_end(&report);
}

void catalogue_table(Volume *volume, Buffer *out) {
    for (unsigned side = 0; side < volume->side_count; side++) {
        write_table(out, volume, side);
    }
}
