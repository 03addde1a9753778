// The actions of `adder disk`, and what they share.
#ifndef ADDER_PROJECT_DISK_JOB_H
#define ADDER_PROJECT_DISK_JOB_H

#include "base/say.h"
#include "project/disk/import.h"

typedef struct DiskNumber {
    bool given;
    uint32_t value; // 0 if not given
} DiskNumber;

// The flags of the same names, which docs/discs.md describes. Strings are NULL when not given.
typedef struct DiskSettings {
    bool json;
    bool text;
    bool basic;
    bool unicode;
    bool salvage;
    bool lock;
    bool force;
    const char *name;
    const char *title;
    DiskNumber load;
    DiskNumber exec;
    DiskNumber drive;
    DiskNumber tracks;
    DiskNumber boot_option;
} DiskSettings;

// One action on one image. The caller fills in the first three fields and zeros the rest.
typedef struct DiskJob {
    const Host *host;
    StringList operands; // borrowed; the first is the image, unless the action finds its own
    DiskSettings settings;

    Inputs inputs;
    Outputs outputs; // written together, and only if the action succeeds
    Buffer out;      // for standard output, whether or not the action succeeds
    Volume volume;
    Problem problem;
} DiskJob;

// A failure leaves its reason in job->problem.
typedef bool DiskAction(DiskJob *job);

DiskAction disk_list, disk_cat, disk_check, disk_extract;
DiskAction disk_new, disk_add, disk_convert;
DiskAction disk_remove, disk_rename, disk_lock, disk_unlock, disk_compact;

// Performs the action, writes its files, prints its messages, and frees what it used.
bool disk_perform(DiskJob *job, DiskAction *action);

// ---- For the actions

typedef enum OnFaults { FAULTS_IGNORE, FAULTS_WARN, FAULTS_REFUSE } OnFaults;

// Reads the first operand into job->volume.
bool disk_open(DiskJob *job, OnFaults on_faults);

// Adds the volume's image to the outputs. It may replace the one that was opened.
bool disk_save(DiskJob *job, Volume *volume, const char *path);

// Marks the files named by `count` operands from `first` on. NULL if one of them names nothing.
bool *disk_choose(DiskJob *job, size_t first, size_t count);

// The file that operand 1 names, or NULL if it names none or several.
VolumeFile *disk_choose_one(DiskJob *job);

// Fails if the file is damaged, unless --salvage was given.
bool disk_check_whole(DiskJob *job, const VolumeFile *file);

// Fails if the file is locked, unless --force was given.
bool disk_check_unlocked(DiskJob *job, const VolumeFile *file);

// Writes job->volume, or the chosen part of it, to a folder.
bool disk_export(DiskJob *job, const bool *chosen, const char *folder);

// Puts the first operand in front of the problem, and returns false.
bool disk_fail_in_image(DiskJob *job);

#endif
