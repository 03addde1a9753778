// The BBC Micro as a Machine: jsbeeb, with Acorn's ROMs, in a child process.
#ifndef ADDER_MACHINE_BBC_MICRO_H
#define ADDER_MACHINE_BBC_MICRO_H

#include "asm/assemble.h"
#include "base/host.h"
#include "machine/machine.h"

typedef struct BbcModel {
    const char *name;
    bool is_master;
    unsigned tube_megahertz; // of its second processor, or 0
} BbcModel;

// NULL if there is no such model.
const BbcModel *bbc_model_find(const char *name, Problem *problem);

typedef struct BbcSetup {
    const BbcModel *model;    // NULL for a Model B, or a Master if the program uses a 65C02
    Bytes image;              // a disc or a tape
    const char *image_path;   // NULL if there is none
    const Assembly *assembly; // that made it, with its details; may be NULL
    bool stays_at_prompt;     // leave the disc in the drive, and start nothing
    bool is_played;           // errors that the ROMs raise are for the player to see, not crashes
} BbcSetup;

// Switches on, and runs until the program starts, which is frame 0. That is a disc's !BOOT, or else
// its first file. The machine may have crashed by then. NULL on failure.
Machine *bbc_micro_new(const Host *host, const BbcSetup *setup, Problem *problem);

// Starts afresh in the same process, and so on the same page.
bool bbc_micro_restart(Machine *machine, const BbcSetup *setup, Problem *problem);

// Drops all that its user has set: traps, observer, input and sound. The machine's state stays.
void bbc_micro_release(Machine *machine);

// ---- Playing in a browser

// Serves the page on loopback, and gives its address. NULL if the machine is lost.
const char *bbc_micro_serve(Machine *machine, Arena *arena);

// Sends the page the last frame, the sound since the last call and a notice to show, which may be
// empty. Gives the keys that the player holds; false if no page is open.
bool bbc_micro_show(Machine *machine, const char *notice, KeySet *keys);

#endif
