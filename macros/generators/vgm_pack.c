// Packs a tune so that a 6502 can play it in place, with no buffers.
//
// Each of the chip's registers has a stream of events, and music repeats itself, so a run of events
// that has been written before becomes a call to the earlier bytes. The first byte says which:
//
//     0ddd vvvv         write v, and take d + 1 frames; a tone has its top six bits in a second
//     byte 100w wwww         wait w + 1 frames 101c cccc  b      play c + 2 events from b bytes
//     before this one 11bb bbbb  b  c   play c events from b bytes before this one
//
// A call may reach other calls, another register's stream, or itself, which makes a loop. Calls
// nest only so deep, and only so many come in a row, which bounds the player's stack and its time.
//
// A header comes first, for the part before the loop point and then for the part that repeats. Each
// has its length in frames and the offsets of its eight streams, all as words.
#include "base/hash.h"
#include "macros/generators/vgm.h"

enum {
    PARTS = 2,
    STREAMS = PARTS * VGM_REGISTERS,
    HEADER_BYTES = PARTS * 2 * (1 + VGM_REGISTERS),

    LONGEST_WRITE = 8,
    WAIT = 0x80,
    LONGEST_WAIT = 32,
    NEAR_CALL = 0xA0,
    NEAR_DISTANCE = 255,
    NEAR_EVENTS = 33,
    FAR_CALL = 0xC0,
    FAR_DISTANCE = 0x3FFF,
    FAR_EVENTS = 255,

    DEEPEST = 4, // as in macros/lib/vgm.6502
    MOST_IN_A_ROW = 2,

    HAS_SECOND_BYTE = 1 << 16,
    BUCKETS = 1 << 14,
    MOST_CANDIDATES = 256,
    NONE = -1,
};

typedef struct Event {
    uint32_t bytes;   // the first is lowest
    uint32_t address; // if it was written, or a call that starts with it was
    int32_t similar;  // the last earlier one of those in the same bucket
    uint8_t depth;    // how many calls are open when it plays
    uint8_t calls;    // how many of them begin with it
} Event;

typedef struct Repeat {
    size_t source;
    size_t count;
    int saving; // in bytes
} Repeat;

typedef struct Packer {
    ARRAY(Event) events; // of all streams, end to end
    size_t starts[STREAMS + 1];
    int32_t latest[BUCKETS];
    Buffer out;
    double work;
} Packer;

static void add_events(Packer *packer, const VgmFrame *frames, size_t count, size_t index) {
    for (size_t at = 0, run = 0; at < count; at += run) {
        uint32_t value = frames[at].registers[index];
        run = 1;
        while (at + run < count && frames[at + run].registers[index] == value &&
               !(index == VGM_NOISE && frames[at + run].restarts_noise)) {
            run++;
        }
        size_t step = run < LONGEST_WRITE ? run : LONGEST_WRITE;
        uint32_t second = vgm_is_tone(index) ? HAS_SECOND_BYTE | value >> 4 << 8 : 0;
        ARRAY_PUSH(packer->events,
                   (Event){.bytes = second | (uint32_t)(step - 1) << 4 | (value & 15)});
        for (size_t left = run - step; left > 0; left -= step) {
            step = left < LONGEST_WAIT ? left : LONGEST_WAIT;
            ARRAY_PUSH(packer->events, (Event){.bytes = WAIT | (uint32_t)(step - 1)});
        }
    }
}

static int size_of(const Event *event) {
    return event->bytes & HAS_SECOND_BYTE ? 2 : 1;
}

static int32_t *bucket_of(Packer *packer, size_t at) {
    const Event *events = packer->events.items;
    uint32_t next = at + 1 < packer->events.count ? events[at + 1].bytes : 0;
    return &packer->latest[hash_mix(hash_mix(0, events[at].bytes), next) % BUCKETS];
}

static bool is_near(size_t distance, size_t count) {
    return distance <= NEAR_DISTANCE && count <= NEAR_EVENTS;
}

// The call that saves most for the events from `at` up to `end`, if it were written at `address`.
static Repeat find_repeat(Packer *packer, size_t at, size_t end, size_t address) {
    enum { WORK_PER_CANDIDATE = 10, WORK_PER_EVENT = 2 };
    const Event *events = packer->events.items;
    Repeat best = {0};
    int32_t from = at < end ? *bucket_of(packer, at) : NONE;
    for (int tried = 0; from != NONE && tried < MOST_CANDIDATES;
         from = events[from].similar, tried++) {
        const Event *source = &events[from];
        size_t distance = address - source->address;
        if (distance > FAR_DISTANCE) {
            break;
        }
        size_t count = 0;
        int size = 0;
        // Past `at`, the call has reached itself, and goes no deeper.
        while (source->calls < MOST_IN_A_ROW && count < FAR_EVENTS && at + count < end &&
               source[count].bytes == events[at + count].bytes &&
               ((size_t)from + count >= at || source[count].depth < DEEPEST)) {
            size += size_of(&source[count++]);
        }
        packer->work += WORK_PER_CANDIDATE + WORK_PER_EVENT * (double)count;
        int saving = size - (is_near(distance, count) ? 2 : 3);
        best = saving > best.saving ? (Repeat){(size_t)from, count, saving} : best;
    }
    return best;
}

static void write_call(Packer *packer, size_t at, Repeat repeat) {
    Event *events = packer->events.items;
    unsigned distance = (unsigned)packer->out.length - events[repeat.source].address;
    if (is_near(distance, repeat.count)) {
        buffer_byte(&packer->out, NEAR_CALL | (unsigned)(repeat.count - 2));
        buffer_byte(&packer->out, distance);
    } else {
        buffer_byte(&packer->out, FAR_CALL | distance >> 8);
        buffer_byte(&packer->out, distance & 0xFF);
        buffer_byte(&packer->out, (unsigned)repeat.count);
    }
    for (size_t i = 0; i < repeat.count; i++) {
        const Event *source = &events[repeat.source + i];
        events[at + i].depth = (uint8_t)(source->depth + (repeat.source + i < at));
        events[at + i].calls = (uint8_t)(source->calls + (i == 0));
    }
}

// A later call cannot start inside an earlier one, so a call that saves little may cost more than
// it gains. Those that save less than `least_saving` are passed over.
static void write_stream(Packer *packer, size_t at, size_t end, int least_saving) {
    while (at < end) {
        Event *event = &packer->events.items[at];
        size_t address = packer->out.length;
        Repeat repeat = find_repeat(packer, at, end, address);
        event->address = (uint32_t)address;
        event->depth = event->calls = 0;
        event->similar = *bucket_of(packer, at);
        *bucket_of(packer, at) = (int32_t)at;
        if (repeat.saving >= least_saving &&
            find_repeat(packer, at + 1, end, address + (size_t)size_of(event)).saving <=
                repeat.saving) {
            write_call(packer, at, repeat);
            at += repeat.count;
        } else {
            buffer_little_endian(&packer->out, event->bytes, size_of(event));
            at++;
        }
    }
}

static void set_word(Buffer *out, size_t index, size_t value) {
    out->data[2 * index] = (uint8_t)value;
    out->data[2 * index + 1] = (uint8_t)(value >> 8);
}

// Streams of one kind stand together, since they are the likeliest to repeat each other.
static size_t register_of(size_t stream) {
    return stream / PARTS % 4 * 2 + stream / PARTS / 4;
}

static void write_tune(Packer *packer, const VgmTune *tune, int least_saving) {
    for (size_t i = 0; i < BUCKETS; i++) {
        packer->latest[i] = NONE;
    }
    packer->out.length = 0;
    buffer_fill(&packer->out, 0, HEADER_BYTES);
    set_word(&packer->out, 0, tune->loop);
    set_word(&packer->out, 1 + VGM_REGISTERS, tune->frames.count - tune->loop);
    for (size_t i = 0; i < STREAMS && packer->out.length <= UINT16_MAX; i++) {
        set_word(&packer->out, i % PARTS * (1 + VGM_REGISTERS) + 1 + register_of(i),
                 packer->out.length);
        write_stream(packer, packer->starts[i], packer->starts[i + 1], least_saving);
    }
}

double vgm_pack(const VgmTune *tune, Buffer *out) {
    enum { THRESHOLDS_TRIED = 4 };
    Packer *packer = memory_zeroed(1, sizeof *packer);
    for (size_t i = 0; i < STREAMS; i++) {
        size_t first = i % PARTS == 0 ? 0 : tune->loop;
        size_t end = i % PARTS == 0 ? tune->loop : tune->frames.count;
        add_events(packer, tune->frames.items + first, end - first, register_of(i));
        packer->starts[i + 1] = packer->events.count;
    }
    size_t start = out->length;
    for (int least_saving = 1; least_saving <= THRESHOLDS_TRIED; least_saving++) {
        write_tune(packer, tune, least_saving);
        if (least_saving == 1 || packer->out.length < out->length - start) {
            out->length = start;
            buffer_append(out, packer->out.data, packer->out.length);
        }
    }
    double work = packer->work;
    buffer_free(&packer->out);
    ARRAY_FREE(packer->events);
    free(packer);
    return work;
}
