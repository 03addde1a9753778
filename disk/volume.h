// A disc, a tape or a folder as a list of named files, whatever its format.
//
// A volume that was read from an image keeps that image, and an edit changes only what it must:
// files stay in their sectors, and sectors or tape chunks that no file owns are carried along.
#ifndef ADDER_DISK_VOLUME_H
#define ADDER_DISK_VOLUME_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/problem.h"

enum {
    VOLUME_MOST_FILES = 4096,
    VOLUME_LONGEST_PATH = 255,
    SECTOR_BYTES = 256,
};

typedef enum VolumeFormat {
    VOLUME_SSD,
    VOLUME_DSD,
    VOLUME_ADF,
    VOLUME_ADL,
    VOLUME_UEF,
    VOLUME_FOLDER,
} VolumeFormat;

typedef enum Family { FAMILY_HOST, FAMILY_DFS, FAMILY_ADFS, FAMILY_TAPE } Family;

// The access byte of OSFILE and of .inf files. The top four bits say the same of other users.
enum { ACCESS_READ = 1, ACCESS_WRITE = 2, ACCESS_EXECUTE = 4, ACCESS_LOCKED = 8 };

// Where a new file is to start on a disc. All zeros is wherever there is room.
typedef struct DiscPlace {
    enum { AT_ANY_SECTOR, AT_NEXT_TRACK, AT_TRACK, AT_SECTOR } kind;
    uint32_t number;
} DiscPlace;

typedef struct VolumeFile {
    const char *name; // in full, without the side: "$.NAME", "D.NAME", "$.Dir.NAME"; tapes "NAME"
    unsigned side;    // 0 or 1; the second side is drive 2
    Family family;    // a volume of this family takes the name and the access exactly as they are
    Bytes contents;
    uint32_t load;
    uint32_t exec;
    uint8_t access;
    bool is_directory;
    const char *title; // of a directory; may be NULL
    DiscPlace place;

    // The rest is the volume's to fill in.
    uint32_t length;       // as catalogued; more than the contents if the image is cut short
    uint32_t start;        // the first sector; on a tape, its recording's number from 1, or 0
    const uint8_t *record; // the catalogue entry as it was read; NULL if new or renamed
    bool altered;
    const char *damage; // why the contents cannot be trusted, or NULL
} VolumeFile;

typedef struct Extent {
    uint32_t start;
    uint32_t count;
} Extent;

typedef ARRAY(Extent) Extents;

// ADFS treats both surfaces of a disc as one side.
typedef struct VolumeSide {
    const char *title;
    uint8_t boot_option;
    uint8_t cycle;
    uint32_t sectors; // 0 on a tape, and on a side that holds something other than a catalogue
    bool watford;     // has a second catalogue, for 62 files in all
    Extents reserved; // in use, but by no file
} VolumeSide;

// All zeros may be freed.
typedef struct Volume {
    Arena arena;
    VolumeFormat format;
    VolumeSide sides[2];
    unsigned side_count;
    ARRAY(VolumeFile) files; // in the order of the medium; a directory comes before what it holds
    StringList faults;       // everything wrong with the image that was read
    StringList notes;        // what is unusual but no fault, such as data that is in no file
    const char *not_understood; // a fault that makes it unsafe to write the image back, or NULL

    Buffer image;
    bool interleaved;     // the image alternates between two surfaces, track by track
    bool compressed;      // with gzip
    bool trimmed;         // write a DFS image only as far as its last file
    size_t padded_length; // otherwise, write at least this many bytes of it
    Extents recordings;   // the bytes of a tape image that each file came from
    Extents strays;       // the chunks of a tape image that hold data in no standard block
} Volume;

// The format that a path asks for: by its extension, or a folder if it ends in '/'.
bool volume_format_of_path(const char *path, VolumeFormat *format);

// "ssd", "dsd" and so on.
const char *volume_format_name(VolumeFormat format);
Family volume_family(const Volume *volume);

static inline bool volume_is_disc(const Volume *volume) {
    return volume->format != VOLUME_UEF && volume->format != VOLUME_FOLDER;
}

// An empty volume. `tracks` is 40, 80 or 0 for the usual. Free it even after a failure.
bool volume_create(Volume *volume, VolumeFormat format, unsigned tracks, Problem *problem);

// Tells the format from the contents, helped by `path`'s extension. Damage that leaves a catalogue
// to read is no failure, but goes into `faults`. Free the volume even after a failure.
bool volume_read(Volume *volume, Bytes image, const char *path, Problem *problem);

// Refuses a volume whose image was not understood whole.
bool volume_write(Volume *volume, Buffer *image, Problem *problem);
void volume_free(Volume *volume);

// ---- Edits. After a failure the volume is fit only to be freed. Adding or removing a file
// moves the others in `files`.

// Copies the file. Its name may leave out "$.", and may start with a drive, as in ":2.NAME".
bool volume_add(Volume *volume, const VolumeFile *file, Problem *problem);

// The file that adding `file` would clash with, or NULL.
VolumeFile *volume_namesake(Volume *volume, const VolumeFile *file);

// Puts `file` in place of `old`; on a tape, at the same point.
bool volume_replace(Volume *volume, VolumeFile *old, const VolumeFile *file, Problem *problem);

// These two take a directory's contents with it.
void volume_remove(Volume *volume, VolumeFile *file);
bool volume_rename(Volume *volume, VolumeFile *file, const char *name, Problem *problem);
void volume_lock(VolumeFile *file, bool locked);
bool volume_set_title(Volume *volume, unsigned side, const char *title, Problem *problem);

// Copies a title, cut to fit, with the boot option and the cycle number.
void volume_take_settings(Volume *volume, unsigned number, const VolumeSide *from);

// Slides files towards the start of the disc, so that the free space is in one piece.
bool volume_compact(Volume *volume, Problem *problem);

typedef enum BootKind { BOOT_RUN, BOOT_CHAIN } BootKind;

// Adds the !Boot file that starts `name` on SHIFT+BREAK. A tape has no use for one.
bool volume_add_boot(Volume *volume, BootKind kind, const char *name, Problem *problem);

// Fails if that !Boot could not start the file, among those that the volume now has.
bool volume_check_boot(Volume *volume, BootKind kind, const char *name, Problem *problem);

// Whether the file is a BASIC program, with no machine code at its exec address.
bool volume_file_is_basic(const VolumeFile *file);

enum { ALL_SIDES = -1 };

// Adds the titles, boot options and files of `from`; one side alone goes onto the first side.
// Titles are cut to fit. Locks are not carried from a disc to a tape, where they forbid loading.
bool volume_copy(Volume *volume, const Volume *from, int side, Problem *problem);

// ---- Questions

// The first 80 tracks of a disc, laid out as every emulator expects of the format that it gives.
VolumeFormat volume_usual_image(const Volume *volume, Buffer *image);

// Bytes free on a side, or -1 if the volume has no fixed size.
long volume_free_bytes(const Volume *volume, unsigned side);

// An address as DFS keeps it, in 18 bits. The top two both set mean the I/O processor: &FFFFxxxx.
uint32_t dfs_address(uint32_t address);

// "$.NAME" gives "NAME".
const char *volume_short_name(const char *name);

// Takes ":0." or ":2." off the front of a name, if it is there.
const char *volume_take_drive(const char *name, unsigned *side);

// The name with its drive, if it is on the second side.
const char *volume_label(Arena *arena, const VolumeFile *file);
bool volume_file_is_within(const VolumeFile *file, const VolumeFile *directory);

// Sets chosen[i] for each file that `pattern` names, and returns how many it names. Case is
// ignored. If no file has that very name, * and # are wildcards and NAME~2 is the second NAME.
size_t volume_select(const Volume *volume, const char *pattern, bool *chosen);

#endif
