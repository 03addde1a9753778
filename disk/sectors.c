#include "disk/sectors.h"

#include "base/limits.h"
#include "base/plural.h"
#include "disk/padding.h"

static size_t offset_of(const Volume *volume, unsigned side, size_t sector) {
    if (!volume->interleaved) {
        return ((size_t)side * DFS_SURFACE_SECTORS + sector) * SECTOR_BYTES;
    }
    size_t per_track = DFS_TRACK_SECTORS;
    if (volume->format == VOLUME_ADL) {
        per_track = ADFS_TRACK_SECTORS;
        if (sector >= 2 * ADFS_SURFACE_SECTORS) {
            return sector * SECTOR_BYTES;
        }
        side = sector >= ADFS_SURFACE_SECTORS;
        sector %= ADFS_SURFACE_SECTORS;
    }
    return ((sector / per_track * 2 + side) * per_track + sector % per_track) * SECTOR_BYTES;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

size_t sectors_read(const Volume *volume, unsigned side, uint32_t start, size_t length,
                    uint8_t *into) {
    size_t done = 0;
    for (size_t sector = start; done < length && done % SECTOR_BYTES == 0; sector++) {
        size_t offset = offset_of(volume, side, sector);
        if (offset >= volume->image.length) {
            break;
        }
        size_t count = smaller(smaller(length - done, SECTOR_BYTES), volume->image.length - offset);
        memcpy(into + done, volume->image.data + offset, count);
        done += count;
    }
    memset(into + done, 0, length - done);
    return done;
}

void sectors_write(Volume *volume, unsigned side, uint32_t start, Bytes bytes) {
    for (size_t done = 0; done < bytes.length; done += SECTOR_BYTES) {
        size_t offset = offset_of(volume, side, start + done / SECTOR_BYTES);
        if (volume->image.length < offset + SECTOR_BYTES) {
            buffer_fill(&volume->image, 0, offset + SECTOR_BYTES - volume->image.length);
        }
        memset(volume->image.data + offset, 0, SECTOR_BYTES);
        memcpy(volume->image.data + offset, bytes.data + done,
               smaller(bytes.length - done, SECTOR_BYTES));
    }
}

size_t sectors_with_data(Bytes bytes) {
    size_t count = 0;
    for (size_t at = 0; at + SECTOR_BYTES <= bytes.length; at += SECTOR_BYTES) {
        count += !bytes_are_alike((Bytes){bytes.data + at, SECTOR_BYTES});
    }
    return count;
}

void sectors_load_file(Volume *volume, VolumeFile *file) {
    // Entries that overlap could otherwise claim the whole image thousands of times.
    if (volume->arena.reserved > 2 * LIMIT_FILE_BYTES) {
        file->contents = (Bytes){(const uint8_t *)"", 0};
        volume_damage(volume, file, "the files before it already fill %d MB",
                      2 * LIMIT_FILE_BYTES >> 20);
        return;
    }
    size_t length = smaller(file->length, volume->image.length);
    uint8_t *contents = arena_alloc(&volume->arena, length);
    length = sectors_read(volume, file->side, file->start, length, contents);
    file->contents = (Bytes){contents, length};
    if (length < file->length) {
        volume_damage(volume, file, "the image is cut short, and holds only %zu of its %u bytes",
                      length, file->length);
    }
}

// A run of sectors that is in use.
typedef struct Claim {
    uint32_t start;
    uint32_t end;
    VolumeFile *file; // NULL if the run is reserved
} Claim;

typedef ARRAY(Claim) Claims;

static int compare_claims(const void *left, const void *right) {
    const Claim *a = left;
    const Claim *b = right;
    if (a->start != b->start) {
        return a->start < b->start ? -1 : 1;
    }
    if (!a->file || !b->file) {
        return !b->file - !a->file;
    }
    return (a->file > b->file) - (a->file < b->file);
}

// Lowest first. Empty files claim nothing.
static Claims claims_on(const Volume *volume, unsigned side) {
    Claims claims = {0};
    ARRAY_RESERVE(claims, 1);
    const Extents *reserved = &volume->sides[side].reserved;
    for (size_t i = 0; i < reserved->count; i++) {
        Extent run = reserved->items[i];
        ARRAY_PUSH(claims, (Claim){run.start, run.start + run.count, NULL});
    }
    for (size_t i = 0; i < volume->files.count; i++) {
        VolumeFile *file = &volume->files.items[i];
        if (file->side == side && file->length > 0) {
            ARRAY_PUSH(claims, (Claim){file->start, file->start + sectors_for(file->length), file});
        }
    }
    qsort(claims.items, claims.count, sizeof(Claim), compare_claims);
    return claims;
}

static const char *owner(Volume *volume, Claim claim) {
    return claim.file
               ? arena_format(&volume->arena, "'%s'", volume_label(&volume->arena, claim.file))
               : "the catalogue";
}

static void check_side(Volume *volume, unsigned side) {
    Claims claims = claims_on(volume, side);
    Claim furthest = {0};
    for (size_t i = 0; i < claims.count; i++) {
        Claim claim = claims.items[i];
        if (claim.start < furthest.end) {
            volume_fault(volume, "%s overlaps %s at sector &%03X", owner(volume, claim),
                         owner(volume, furthest), claim.start);
        }
        if (claim.file && claim.end > volume->sides[side].sectors) {
            volume_fault(volume, "%s runs to sector &%03X, but the disc has only &%03X",
                         owner(volume, claim), claim.end - 1, volume->sides[side].sectors);
        }
        furthest = claim.end > furthest.end ? claim : furthest;
    }
    ARRAY_FREE(claims);
}

void sectors_check_files(Volume *volume) {
    for (unsigned side = 0; side < volume->side_count; side++) {
        check_side(volume, side);
    }
    for (size_t i = 0; i < volume->files.count; i++) {
        const VolumeFile *file = &volume->files.items[i];
        if (volume_find(volume, file->side, file->name) != file) {
            volume_fault(volume, "more than one file is called '%s'",
                         volume_label(&volume->arena, file));
        }
    }
}

Extents sectors_free_runs(const Volume *volume, unsigned side) {
    uint32_t total = volume->sides[side].sectors;
    Claims claims = claims_on(volume, side);
    ARRAY_PUSH(claims, (Claim){total, total, NULL});
    Extents runs = {0};
    uint32_t next = 0;
    for (size_t i = 0; i < claims.count; i++) {
        Claim claim = claims.items[i];
        uint32_t end = claim.start < total ? claim.start : total;
        if (end > next) {
            ARRAY_PUSH(runs, (Extent){next, end - next});
        }
        next = claim.end > next ? claim.end : next;
    }
    ARRAY_FREE(claims);
    return runs;
}

uint32_t sectors_end_of_use(const Volume *volume, unsigned side) {
    uint32_t end = 0;
    Claims claims = claims_on(volume, side);
    for (size_t i = 0; i < claims.count; i++) {
        end = claims.items[i].end > end ? claims.items[i].end : end;
    }
    for (size_t i = 0; volume_family(volume) == FAMILY_DFS && i < volume->files.count; i++) {
        const VolumeFile *file = &volume->files.items[i];
        bool on_side = file->side == side && file->start <= volume->sides[side].sectors;
        end = on_side && file->start > end ? file->start : end;
    }
    ARRAY_FREE(claims);
    return end;
}

static bool explain_no_room(Volume *volume, const VolumeFile *file, size_t largest,
                            Problem *problem) {
    const char *label = volume_label(&volume->arena, file);
    size_t free_bytes = (size_t)volume_free_bytes(volume, file->side);
    if (file->length <= free_bytes) {
        return FAIL(problem,
                    "'%s' does not fit, by %zu byte%s: the free space is in pieces, which "
                    "'adder disk compact' joins",
                    label, file->length - largest, plural_s(file->length - largest));
    }
    return FAIL(problem, "'%s' does not fit, by %zu byte%s: it takes %u, and the %s has %zu free",
                label, file->length - free_bytes, plural_s(file->length - free_bytes), file->length,
                volume->side_count > 1 ? "side" : "disc", free_bytes);
}

static bool place_as_asked(Volume *volume, VolumeFile *file, Problem *problem) {
    uint32_t per_track =
        volume_family(volume) == FAMILY_DFS ? DFS_TRACK_SECTORS : ADFS_TRACK_SECTORS;
    uint32_t next_track = (sectors_end_of_use(volume, file->side) + per_track - 1) / per_track;
    uint32_t track = file->place.kind == AT_NEXT_TRACK ? next_track : file->place.number;
    file->start = file->place.kind == AT_SECTOR ? file->place.number : track * per_track;
    uint32_t end = file->start + (file->length > 0 ? sectors_for(file->length) : 1);
    uint32_t total = volume->sides[file->side].sectors;
    bool fits = end <= total || FAIL(problem, "it needs %u more sector%s than the disc has",
                                     end - total, plural_s(end - total));
    Claims claims = claims_on(volume, file->side);
    for (size_t i = 0; fits && i < claims.count; i++) {
        Claim claim = claims.items[i];
        fits = claim.end <= file->start || claim.start >= end ||
               FAIL(problem, "it needs sectors %u to %u, and %s has %u to %u", file->start, end - 1,
                    owner(volume, claim), claim.start, claim.end - 1);
    }
    ARRAY_FREE(claims);
    if (fits) {
        sectors_write(volume, file->side, file->start, file->contents);
    }
    return fits || FAIL(problem, "'%s' cannot start at track %u, sector %u: %s",
                        volume_label(&volume->arena, file), file->start / per_track,
                        file->start % per_track, problem->text);
}

// After everything else if there is room, as BeebAsm does; failing that, in the first gap.
bool sectors_place(Volume *volume, VolumeFile *file, Problem *problem) {
    if (file->place.kind != AT_ANY_SECTOR) {
        return place_as_asked(volume, file, problem);
    }
    uint32_t needed = sectors_for(file->length);
    file->start = sectors_end_of_use(volume, file->side);
    bool found = needed == 0 || file->start + needed <= volume->sides[file->side].sectors;
    Extents runs = sectors_free_runs(volume, file->side);
    size_t largest = 0;
    for (size_t i = 0; i < runs.count && !found; i++) {
        file->start = runs.items[i].start;
        found = runs.items[i].count >= needed;
        largest = runs.items[i].count > largest ? runs.items[i].count : largest;
    }
    ARRAY_FREE(runs);
    if (found) {
        sectors_write(volume, file->side, file->start, file->contents);
    }
    return found || explain_no_room(volume, file, largest * SECTOR_BYTES, problem);
}

// Files keep their order, so none can land on one that has yet to move.
static void compact_side(Volume *volume, unsigned side) {
    Claims claims = claims_on(volume, side);
    uint32_t next = 0;
    for (size_t i = 0; i < claims.count; i++) {
        Claim claim = claims.items[i];
        if (claim.file) {
            claim.file->start = next;
            sectors_write(volume, side, next, claim.file->contents);
        }
        next = claim.file ? next + (claim.end - claim.start) : claim.end;
    }
    // DFS finds gaps by walking the catalogue, so an empty file must keep step with the others.
    for (size_t i = volume->files.count; i-- > 0;) {
        VolumeFile *file = &volume->files.items[i];
        if (file->side == side) {
            file->start = file->length == 0 ? next : file->start;
            next = file->start;
        }
    }
    ARRAY_FREE(claims);
}

void sectors_compact(Volume *volume) {
    for (unsigned side = 0; side < volume->side_count; side++) {
        compact_side(volume, side);
    }
}

VolumeFormat volume_usual_image(const Volume *volume, Buffer *image) {
    bool adfs = volume_family(volume) == FAMILY_ADFS;
    bool two_surfaces =
        adfs ? volume->sides[0].sectors > ADFS_SURFACE_SECTORS : volume->side_count > 1;
    size_t track_bytes = (size_t)(adfs ? ADFS_TRACK_SECTORS : DFS_TRACK_SECTORS) * SECTOR_BYTES;
    uint32_t surface = adfs ? ADFS_SURFACE_SECTORS : DFS_SURFACE_SECTORS;
    for (uint32_t sector = 0; sector < surface; sector += track_bytes / SECTOR_BYTES) {
        (void)sectors_read(volume, 0, sector, track_bytes, buffer_extend(image, track_bytes));
        if (two_surfaces) {
            (void)sectors_read(volume, !adfs, adfs ? surface + sector : sector, track_bytes,
                               buffer_extend(image, track_bytes));
        }
    }
    return adfs ? (two_surfaces ? VOLUME_ADL : VOLUME_ADF)
                : (two_surfaces ? VOLUME_DSD : VOLUME_SSD);
}
