// Acorn names: their forms, and finding files by them.
#include "disk/filing.h"

const char *volume_short_name(const char *name) {
    return name[0] == '$' && name[1] == '.' && name[2] != '\0' ? name + 2 : name;
}

const char *volume_take_drive(const char *name, unsigned *side) {
    if (name[0] == ':' && (name[1] == '0' || name[1] == '2') && name[2] == '.') {
        *side = name[1] == '2';
        return name + 3;
    }
    return name;
}

const char *volume_label(Arena *arena, const VolumeFile *file) {
    return file->side ? arena_format(arena, ":2.%s", file->name) : file->name;
}

VolumeFile *volume_find(const Volume *volume, unsigned side, const char *name) {
    bool (*same)(Text, Text) =
        volume_family(volume) == FAMILY_ADFS ? adfs_same_name : text_equal_nocase;
    Text wanted = text_of(name);
    for (size_t i = 0; i < volume->files.count; i++) {
        VolumeFile *file = &volume->files.items[i];
        if (file->side == side && same(text_of(file->name), wanted)) {
            return file;
        }
    }
    return NULL;
}

bool volume_file_is_within(const VolumeFile *file, const VolumeFile *directory) {
    Text prefix = text_of(directory->name);
    return directory->is_directory && strlen(file->name) > prefix.length &&
           file->name[prefix.length] == '.' &&
           adfs_same_name((Text){file->name, prefix.length}, prefix);
}

// Only the latest star is ever retried, which is enough and keeps the work quadratic.
static bool matches(Text pattern, const char *name, bool wild) {
    size_t at = 0;
    size_t after_star = 0;
    const char *retry = NULL;
    while (*name || at < pattern.length) {
        int wanted = at < pattern.length ? pattern.chars[at] : '\0';
        if (wild && wanted == '*') {
            after_star = ++at;
            retry = name;
        } else if (*name &&
                   (ascii_upper(wanted) == ascii_upper(*name) || (wild && wanted == '#'))) {
            at++;
            name++;
        } else if (retry && *retry) {
            at = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return true;
}

// With no drive in the pattern, only a leading star reaches the second side.
static bool names_file(const Volume *volume, Text pattern, const VolumeFile *file, bool wild) {
    unsigned side = wild && text_starts_with(pattern, "*") ? file->side : 0;
    if (volume->format != VOLUME_UEF && pattern.length >= 3) {
        const char *rest = volume_take_drive(pattern.chars, &side);
        pattern = text_from(pattern, (size_t)(rest - pattern.chars));
    }
    return file->side == side && (matches(pattern, file->name, wild) ||
                                  matches(pattern, volume_short_name(file->name), wild));
}

// `only` picks one of the matches, counting from 1; 0 picks them all.
static size_t choose(const Volume *volume, Text pattern, bool wild, unsigned long only,
                     bool *chosen) {
    size_t seen = 0;
    size_t count = 0;
    for (size_t i = 0; i < volume->files.count; i++) {
        if (names_file(volume, pattern, &volume->files.items[i], wild) &&
            (++seen == only || only == 0)) {
            chosen[i] = true;
            count++;
        }
    }
    return count;
}

size_t volume_select(const Volume *volume, const char *pattern, bool *chosen) {
    size_t count = choose(volume, text_of(pattern), false, 0, chosen);
    count = count > 0 ? count : choose(volume, text_of(pattern), true, 0, chosen);
    const char *tilde = strrchr(pattern, '~');
    if (count > 0 || !tilde || !ascii_is_digit(tilde[1])) {
        return count;
    }
    char *end = NULL;
    unsigned long only = strtoul(tilde + 1, &end, 10);
    Text name = {pattern, (size_t)(tilde - pattern)};
    if (*end != '\0' || only == 0) {
        return 0;
    }
    count = choose(volume, name, false, only, chosen);
    return count > 0 ? count : choose(volume, name, true, only, chosen);
}
