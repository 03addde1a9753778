// What a machine in this process keeps of the instructions that it runs.
#ifndef ADDER_MACHINE_HISTORY_H
#define ADDER_MACHINE_HISTORY_H

#include "machine/machine.h"

enum { BATCH_SIZE = 256 };

// All zeros is a machine that has run nothing.
typedef struct RecentAddresses {
    uint16_t ring[RECENT_COUNT];
    uint64_t count;
} RecentAddresses;

static inline void recent_add(RecentAddresses *recent, uint16_t address) {
    recent->ring[recent->count++ % RECENT_COUNT] = address;
}

static inline size_t recent_list(const RecentAddresses *recent, uint16_t *addresses) {
    size_t count = recent->count < RECENT_COUNT ? (size_t)recent->count : RECENT_COUNT;
    for (size_t i = 0; i < count; i++) {
        addresses[i] = recent->ring[(recent->count - 1 - i) % RECENT_COUNT];
    }
    return count;
}

// The instructions that the observer has not been told of yet.
typedef struct Batch {
    Executed items[BATCH_SIZE];
    size_t count;
} Batch;

static inline void batch_flush(Batch *batch, Observer observer) {
    if (batch->count > 0 && observer.see) {
        observer.see(observer.context, batch->items, batch->count);
        batch->count = 0;
    }
}

// Keeps `items[count]`, which the caller has filled in.
static inline void batch_keep(Batch *batch, Observer observer) {
    if (++batch->count == BATCH_SIZE) {
        batch_flush(batch, observer);
    }
}

#endif
