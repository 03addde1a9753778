// The actions of `adder disk`, and what they share.
#ifndef ADDER_CLI_DISK_ACTION_H
#define ADDER_CLI_DISK_ACTION_H

#include "cli/console.h"
#include "cli/disk/folder.h"

typedef enum DiskOption {
    DISK_JSON,
    DISK_TEXT,
    DISK_BASIC,
    DISK_SALVAGE,
    DISK_NAME,
    DISK_LOAD,
    DISK_EXEC,
    DISK_LOCK,
    DISK_DRIVE,
    DISK_TRACKS,
    DISK_TITLE,
    DISK_OPT,
    DISK_FORCE,
    DISK_OPTION_COUNT,
} DiskOption;

// One call of the command. It must not move once `inputs` is set up.
typedef struct DiskCall {
    StringList operands;                  // borrowed; the first is the image
    const char *given[DISK_OPTION_COUNT]; // the value, "" for a switch, or NULL
    uint32_t number[DISK_OPTION_COUNT];   // the value of a numeric option; 0 if not given
    Inputs inputs;
    Outputs outputs; // written together, and only if the action succeeds
    Buffer out;      // for standard output, whether or not the action succeeds
    Volume volume;
    Problem problem;
} DiskCall;

// A failure leaves its reason in call->problem.
typedef bool DiskAction(DiskCall *call);

DiskAction disk_list, disk_cat, disk_check, disk_extract;
DiskAction disk_new, disk_add, disk_convert;
DiskAction disk_remove, disk_rename, disk_lock, disk_unlock, disk_compact;

typedef enum OnFaults { FAULTS_IGNORE, FAULTS_WARN, FAULTS_REFUSE } OnFaults;

// Reads the first operand into call->volume.
bool disk_open(DiskCall *call, OnFaults on_faults);

// Adds the volume's image to the outputs. It may replace the one that was opened.
bool disk_save(DiskCall *call, Volume *volume, const char *path);

// Marks the files named by `count` operands from `first` on. NULL if one of them names nothing.
bool *disk_choose(DiskCall *call, size_t first, size_t count);

// The file that operand 1 names, or NULL if it names none or several.
VolumeFile *disk_choose_one(DiskCall *call);

// Fails if the file is damaged, unless --salvage was given.
bool disk_check_whole(DiskCall *call, const VolumeFile *file);

// Fails if the file is locked, unless --force was given.
bool disk_check_unlocked(DiskCall *call, const VolumeFile *file);

// Writes call->volume, or the chosen part of it, to a folder.
bool disk_export(DiskCall *call, const bool *chosen, const char *folder);

// Puts the first operand in front of the problem, and returns false.
bool disk_fail_in_image(DiskCall *call);

#endif
