// What adder and its driver say to each other. The driver is the JavaScript in scripts/, run by
// Node.
//
// A request is a line, `NAME LENGTH NUMBER...`, and then LENGTH bytes. scripts/6-driver.js has a
// function for each name. A reply is "ok" or "no", four bytes of length, and that many bytes, which
// after "no" are the reason. Numbers in replies are little-endian.
#ifndef ADDER_MACHINE_BBC_PROTOCOL_H
#define ADDER_MACHINE_BBC_PROTOCOL_H

// Whatever runs or changes the machine is answered with these 32-bit words. A run adds its records,
// then the characters that were printed, and then its sound.
typedef enum StatusWord {
    STATUS_STOP,
    STATUS_PC,
    STATUS_A, // and X, Y and S
    STATUS_FLAGS = STATUS_A + 4,
    STATUS_BANK,
    STATUS_CLOCK_LOW,
    STATUS_CLOCK_HIGH,
    STATUS_FRAME,
    STATUS_ACCESS_TRAP,
    STATUS_ACCESS_ADDRESS,
    STATUS_ACCESS_INSTRUCTION,
    STATUS_UNREAD,      // characters that were typed
    STATUS_ON_PARASITE, // the processor in view is the second
    STATUS_ENTRY_COST,  // of an interrupt that has been entered, and whose handler is next
    STATUS_RECORD_BYTES,
    STATUS_OUTPUT_BYTES,
    STATUS_WORDS
} StatusWord;

typedef enum Stop {
    STOP_LIMIT,  // or a trap
    STOP_PAUSED, // only to show that the driver is alive, or to hand over its records
    STOP_BRK,
    STOP_JAM,
    STOP_DATA,    // the next instruction is at an address with MARK_DATA
    STOP_STARTED, // booting is over
} Stop;

// An address's mark is its Trap bits, and this.
enum { MARK_DATA = 8 };

// The places in the record of one instruction.
enum {
    RECORD_ADDRESS = 0,
    RECORD_BYTES = 2,
    RECORD_REGISTERS = 5, // A, X, Y, S and the flags
    RECORD_BANK = 10,
    RECORD_ENTRY_COST = 11, // cycles that entering an interrupt took just before it
    RECORD_COST = 12,
    RECORD_WRITTEN_COUNT = 13,
    RECORD_WRITTEN = 14,
    RECORD_SIZE = 16,
};

enum { PICTURE_WIDTH = 704, PICTURE_HEIGHT = 560 };

#endif
