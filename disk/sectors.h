// Discs as numbered sectors, where each file takes one unbroken run. Private to disk/.
#ifndef ADDER_DISK_SECTORS_H
#define ADDER_DISK_SECTORS_H

#include "disk/filing.h"

enum {
    DFS_TRACK_SECTORS = 10,
    DFS_SURFACE_SECTORS = 800,
    ADFS_TRACK_SECTORS = 16,
    ADFS_SURFACE_SECTORS = 1280,
};

static inline uint32_t sectors_for(uint64_t bytes) {
    return (uint32_t)((bytes + SECTOR_BYTES - 1) / SECTOR_BYTES);
}

// Copies `length` bytes, with zeros for any that the image lacks, and returns how many it had
// before the first that it lacked.
size_t sectors_read(const Volume *volume, unsigned side, uint32_t start, size_t length,
                    uint8_t *into);

// Pads the last sector with zeros, and lengthens the image if need be.
void sectors_write(Volume *volume, unsigned side, uint32_t start, Bytes bytes);

// How many of the whole sectors in `bytes` hold more than one value.
size_t sectors_with_data(Bytes bytes);

// Fills in the contents of a file whose place and length are known.
void sectors_load_file(Volume *volume, VolumeFile *file);

// Records a fault for files that overlap, leave the disc or share a name.
void sectors_check_files(Volume *volume);

// The runs that are neither reserved nor in a file, lowest first. The caller frees them.
Extents sectors_free_runs(const Volume *volume, unsigned side);

// The sector after the last one in use. On DFS even an empty file marks a place.
uint32_t sectors_end_of_use(const Volume *volume, unsigned side);

// Finds room for a file that is not yet listed, sets its start and writes its contents.
bool sectors_place(Volume *volume, VolumeFile *file, Problem *problem);
void sectors_compact(Volume *volume);

#endif
