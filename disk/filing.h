// What volume.c asks of each filing system, and what they share. Private to disk/.
#ifndef ADDER_DISK_FILING_H
#define ADDER_DISK_FILING_H

#include "base/bytes.h"
#include "disk/volume.h"

typedef struct Filing {
    Family family;
    size_t longest_title;
    bool (*create)(Volume *volume, unsigned tracks, Problem *problem);

    // Puts the name, which has lost its drive, and the attributes into this system's form.
    bool (*adapt)(Volume *volume, VolumeFile *file, Problem *problem);

    // Makes sure that the catalogue can take one more file under this name.
    bool (*admit)(Volume *volume, const VolumeFile *file, Problem *problem);
    bool (*write)(Volume *volume, Buffer *image, Problem *problem);
} Filing;

extern const Filing DFS_FILING;
extern const Filing ADFS_FILING;
extern const Filing TAPE_FILING;

// An empty volume with no image.
void volume_begin(Volume *volume, VolumeFormat format);
const Filing *volume_filing(const Volume *volume);

// Each of these works on volume->image.
bool dfs_recognise(Bytes image);
bool dfs_read(Volume *volume, const char *path, Problem *problem);
bool adfs_recognise(Bytes image);
uint32_t adfs_claimed_sectors(Bytes image);
bool adfs_read(Volume *volume, bool interleaved, Problem *problem);
bool adfs_read_best_layout(Volume *volume, const char *path, Problem *problem);
bool uef_recognise(Bytes image);
bool uef_read(Volume *volume, Problem *problem);

enum { ADFS_DIRECTORY_BYTES = 0x500 };
#define ADFS_RESERVED_CHARACTERS " \"#$&*:@^\x7F"

// ADFS folds case by clearing one bit, so that it also takes { for [ and | for a backslash.
static inline int adfs_fold(int c) {
    return c >= 0x60 ? c & 0x5F : c;
}

bool adfs_same_name(Text a, Text b);

void volume_fault(Volume *volume, const char *format, ...) PRINTF_LIKE(2);

// A fault that forbids every edit.
void volume_not_understood(Volume *volume, const char *format, ...) PRINTF_LIKE(2);

// A fault that spoils a file's contents. Only the first is kept for each file.
void volume_damage(Volume *volume, VolumeFile *file, const char *format, ...) PRINTF_LIKE(3);

// The file with this full name, in any letter case, or NULL.
VolumeFile *volume_find(const Volume *volume, unsigned side, const char *name);

#endif
