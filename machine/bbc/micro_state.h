// What the two halves of the BBC Micro share: micro.c runs it, and start.c switches it on.
#ifndef ADDER_MACHINE_BBC_MICRO_STATE_H
#define ADDER_MACHINE_BBC_MICRO_STATE_H

#include "machine/bbc/data_guard.h"
#include "machine/bbc/driver.h"
#include "machine/bbc/micro.h"
#include "machine/bbc/protocol.h"

typedef struct Micro {
    Machine machine;
    Driver driver;
    uint32_t status[STATUS_WORDS];
    bool is_served;
    uint32_t snapshots_made;
    DataGuard guard;

    // What the driver was last given, so that nothing is sent twice.
    bool marks_are_sent;
    uint32_t traps_version;
    KeySet keys;
    Buffer input;

    // What it last gave.
    Buffer records;
    bool memory_is_fresh;
    int memory_bank;
    uint8_t memory[ADDRESS_COUNT];
    uint8_t pixels[PICTURE_WIDTH * PICTURE_HEIGHT];
} Micro;

extern const MachineKind BBC_MICRO;

// Takes the status at the front of a reply, and gives the rest. A failed reply loses the machine.
Bytes micro_take_status(Micro *micro, Bytes reply);

// Marks the machine as crashed if that is why it stopped.
void micro_note_crash(Micro *micro);

enum { STATUS_BYTES = 4 * STATUS_WORDS };

#endif
