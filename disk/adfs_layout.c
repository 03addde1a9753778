// An ADFS image may hold two surfaces track by track, or its sectors simply in order, and nothing
// in it says which. Emulators go by the size in its map or by its extension. That is the first
// guess here too, and the other layout is taken if the contents make clearly more sense that way.
#include "base/path.h"
#include "disk/basic.h"
#include "disk/sectors.h"

enum { LARGE_SECTORS = 2 * ADFS_SURFACE_SECTORS, CLEAR_RATIO = 4, CHANCE_MATCHES = 32 };

typedef struct Evidence {
    size_t directories; // that are whole
    size_t programs;    // in BASIC, whose lines lead to their end
    size_t continuity;  // how much each track's end resembles the start of the next
    size_t unowned;     // sectors that hold data and are in no file
    bool is_cut_short;
} Evidence;

static bool has_triple(const uint8_t *bytes, size_t count, const uint8_t *triple) {
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] == triple[0] && bytes[i + 1] == triple[1] && bytes[i + 2] == triple[2]) {
            return true;
        }
    }
    return false;
}

// Counts the different runs of three bytes that the sectors on both sides of a track's end have.
// On real discs, the right layout has half as many again as the wrong one, or more.
static size_t measure_continuity(const Volume *volume) {
    size_t matches = 0;
    for (uint32_t next = ADFS_TRACK_SECTORS; next < LARGE_SECTORS; next += ADFS_TRACK_SECTORS) {
        uint8_t before[2 * SECTOR_BYTES];
        const uint8_t *after = before + SECTOR_BYTES;
        (void)sectors_read(volume, 0, next - 1, sizeof before, before);
        bool both_hold_data = sectors_with_data((Bytes){before, sizeof before}) == 2;
        for (size_t i = 0; both_hold_data && i + 2 < SECTOR_BYTES; i++) {
            matches +=
                has_triple(before, SECTOR_BYTES - 2, after + i) && !has_triple(after, i, after + i);
        }
    }
    return matches;
}

static Evidence gather(const Volume *volume) {
    Evidence evidence = {.continuity = measure_continuity(volume)};
    uint8_t head[2 * SECTOR_BYTES + ADFS_DIRECTORY_BYTES];
    (void)sectors_read(volume, 0, 0, sizeof head, head);
    size_t owned = sectors_with_data((Bytes){head, sizeof head});
    for (size_t i = 0; i < volume->files.count; i++) {
        const VolumeFile *file = &volume->files.items[i];
        evidence.directories += file->is_directory && !file->damage;
        evidence.programs += basic_program_length(file->contents) > 0;
        evidence.is_cut_short |= file->contents.length < file->length;
        uint32_t count = sectors_for(file->contents.length);
        for (uint32_t sector = 0; sector < count; sector++) {
            (void)sectors_read(volume, 0, file->start + sector, SECTOR_BYTES, head);
            owned += sectors_with_data((Bytes){head, SECTOR_BYTES});
        }
    }
    size_t all = sectors_with_data(buffer_bytes(&volume->image));
    evidence.unowned = all > owned ? all - owned : 0;
    return evidence;
}

// Deleted files leave data behind, so a small difference in unowned sectors shows nothing.
static bool is_clearly_better(Evidence other, Evidence guess) {
    if (other.directories != guess.directories) {
        return other.directories > guess.directories;
    }
    if (other.programs != guess.programs) {
        return other.programs > guess.programs;
    }
    size_t margin = (other.continuity + guess.continuity) / 8 + CHANCE_MATCHES;
    if (other.continuity > guess.continuity + margin ||
        guess.continuity > other.continuity + margin) {
        return other.continuity > guess.continuity;
    }
    return !other.is_cut_short && other.unowned * CLEAR_RATIO < guess.unowned;
}

// Sizes S and M have one surface. Any other small map may share a large disc with a file server.
static bool guess_interleaved(Bytes image, const char *path) {
    uint32_t claimed = adfs_claimed_sectors(image);
    if (claimed == ADFS_SURFACE_SECTORS || claimed == ADFS_SURFACE_SECTORS / 2) {
        return false;
    }
    return claimed == LARGE_SECTORS || image.length == (size_t)LARGE_SECTORS * SECTOR_BYTES ||
           path_has_extension(path, ".adl");
}

bool adfs_read_best_layout(Volume *volume, const char *path, Problem *problem) {
    Bytes image = buffer_bytes(&volume->image);
    if (adfs_claimed_sectors(image) > LARGE_SECTORS) {
        return adfs_read(volume, false, problem); // a hard disc
    }
    if (!adfs_read(volume, guess_interleaved(image, path), problem)) {
        return false;
    }
    Volume other;
    volume_begin(&other, VOLUME_ADL);
    buffer_append(&other.image, image.data, image.length);
    if (adfs_read(&other, !volume->interleaved, problem) &&
        is_clearly_better(gather(&other), gather(volume))) {
        Volume guess = *volume;
        *volume = other;
        other = guess;
        ARRAY_PUSH(volume->notes,
                   volume->interleaved
                       ? "its surfaces are interleaved, which emulators do not expect of its size; "
                         "'adder disk convert' makes a usual image"
                       : "its surfaces are one after the other, and emulators expect them "
                         "interleaved; 'adder disk convert' makes a usual image");
    }
    volume_free(&other);
    return true;
}
