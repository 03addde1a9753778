// Calls are followed by the depth of the stack, not by return instructions: a routine is over once
// its return address is gone, so tricks with the stack cannot put the count out for good.
#include "machine/profile.h"

enum {
    LONGEST_WAIT_LOOP = 8, // instructions
    MOST_PATHS = 200000,   // after that, new chains of calls start at the root
    MOST_FRAME_COSTS = 1000000,
    INTERRUPT_BYTES = 3,
};

// What is known of the instruction at one address.
typedef struct Site {
    uint8_t bytes[LONGEST_INSTRUCTION]; // what was there when it was decoded
    Decoded decoded;                    // its size is 0 until then
    bool waits;
    bool is_called; // by some instruction of the source
} Site;

// A routine that is running.
typedef struct Activation {
    CallPath *path; // NULL until its first instruction
    unsigned depth; // it is over when the stack is less deep than this
    bool in_interrupt;
} Activation;

typedef struct CallTracker {
    HashTable routines;
    HashTable paths;
    ARRAY(Activation) stack; // the root is always at the bottom
    bool is_waiting;         // outside interrupts
    bool has_reached_program;
    Site sites[ADDRESS_COUNT];
} CallTracker;

// ---- Waiting

static Decoded decode_at(const Game *game, const uint8_t *memory, unsigned address) {
    uint8_t bytes[LONGEST_INSTRUCTION];
    for (unsigned i = 0; i < LONGEST_INSTRUCTION; i++) {
        bytes[i] = memory[(address + i) % ADDRESS_COUNT];
    }
    return game_cpu(game)->decode(game->machine, (uint16_t)address, bytes);
}

static bool only_looks_up_to(const Game *game, const uint8_t *memory, unsigned from, unsigned to) {
    for (int count = 0; from < to && count < LONGEST_WAIT_LOOP; count++) {
        Decoded decoded = decode_at(game, memory, from);
        if (!decoded.only_looks) {
            return false;
        }
        from += decoded.size;
    }
    return from == to;
}

// The loop is found in the code, so that a frame ends even if it is late and the loop runs once.
static bool is_in_wait_loop(const Game *game, const Executed *executed) {
    const uint8_t *memory = game->machine->kind->memory(game->machine, executed->bank);
    unsigned address = executed->address;
    for (int count = 0; count < LONGEST_WAIT_LOOP; count++) {
        Decoded decoded = decode_at(game, memory, address);
        if (!decoded.only_looks) {
            return false;
        }
        if (decoded.jumps && only_looks_up_to(game, memory, decoded.target, executed->address)) {
            return true;
        }
        address += decoded.size;
    }
    return false;
}

static const Site *site_of(Profile *profile, const Executed *executed) {
    const Game *game = profile->game;
    Site *site = &profile->tracker->sites[executed->address];
    if (site->decoded.size == 0 || memcmp(site->bytes, executed->bytes, site->decoded.size) != 0) {
        memcpy(site->bytes, executed->bytes, sizeof site->bytes);
        site->decoded = game_cpu(game)->decode(game->machine, executed->address, executed->bytes);
        site->waits =
            site->decoded.waits || (site->decoded.only_looks && is_in_wait_loop(game, executed));
    }
    return site;
}

// ---- Frames

static void end_frame(Profile *profile, FrameKind kind) {
    FrameTally *tally = &profile->tallies[kind];
    if (tally->work > 0 && tally->costs.count < MOST_FRAME_COSTS) {
        ARRAY_PUSH(tally->costs, tally->work);
    }
    bool is_worst = tally->work > tally->worst;
    if (is_worst) {
        while (tally->in_worst.count > 0) {
            tally->in_worst.items[--tally->in_worst.count]->in_worst[kind] = 0;
        }
        tally->worst = tally->work;
        tally->worst_start = tally->start;
    }
    for (size_t i = 0; i < tally->touched.count; i++) {
        CallPath *path = tally->touched.items[i];
        if (is_worst) {
            path->in_worst[kind] = path->in_frame[kind];
            ARRAY_PUSH(tally->in_worst, path);
        }
        path->in_frame[kind] = 0;
    }
    tally->touched.count = 0;
    tally->work = 0;
}

static void end_display_frame(void *context) {
    Profile *profile = context;
    end_frame(profile, DISPLAY_FRAMES);
    if (profile->tracker->is_waiting) {
        end_frame(profile, OWN_FRAMES);
    }
}

static void add_work(Profile *profile, CallPath *path, unsigned cost) {
    path->work += cost;
    profile->work += cost;
    for (int kind = 0; kind < FRAME_KINDS && profile->tracker->has_reached_program; kind++) {
        FrameTally *tally = &profile->tallies[kind];
        if (path->in_frame[kind] == 0) {
            ARRAY_PUSH(tally->touched, path);
        }
        tally->start = tally->work == 0 ? profile->game->frames_begun - 1 : tally->start;
        tally->work += cost;
        path->in_frame[kind] += cost;
    }
}

// ---- Calls

static Routine *new_routine(Profile *profile, uint16_t address, const Placement *placement) {
    Routine *routine = ARENA_NEW(&profile->arena, Routine);
    *routine = (Routine){address, placement, profile->routines.count, 0, false};
    ARRAY_PUSH(profile->routines, routine);
    return routine;
}

static Routine *routine_at(Profile *profile, uint16_t address, const Placement *placement) {
    size_t cursor = 0;
    uint64_t hash = hash_mix(0, address);
    Routine *routine = NULL;
    do {
        routine = hash_table_next(&profile->tracker->routines, hash, &cursor);
    } while (routine && (routine->address != address || routine->placement != placement));
    if (!routine) {
        routine = new_routine(profile, address, placement);
        hash_table_add(&profile->tracker->routines, hash, routine);
    }
    return routine;
}

static CallPath *path_to(Profile *profile, CallPath *caller, Routine *routine) {
    size_t cursor = 0;
    uint64_t hash = hash_mix(hash_mix(0, (uintptr_t)caller), routine->number);
    CallPath *path = NULL;
    do {
        path = hash_table_next(&profile->tracker->paths, hash, &cursor);
    } while (path && (path->caller != caller || path->routine != routine));
    if (!path && profile->paths.count >= MOST_PATHS && caller != profile->paths.items[0]) {
        return path_to(profile, profile->paths.items[0], routine);
    }
    if (!path) {
        path = ARENA_NEW(&profile->arena, CallPath);
        *path = (CallPath){.caller = caller, .routine = routine};
        ARRAY_PUSH(profile->paths, path);
        hash_table_add(&profile->tracker->paths, hash, path);
    }
    return path;
}

static CallPath *enter(Profile *profile, CallPath *caller, uint16_t address,
                       const Placement *placement) {
    Routine *routine = routine_at(profile, address, placement);
    routine->calls++;
    return path_to(profile, caller, routine);
}

static void push(CallTracker *tracker, CallPath *path, unsigned depth) {
    Activation activation = {path, depth, ARRAY_LAST(tracker->stack).in_interrupt};
    ARRAY_PUSH(tracker->stack, activation);
}

static void leave_deeper_than(CallTracker *tracker, unsigned depth) {
    while (ARRAY_LAST(tracker->stack).depth > depth) {
        tracker->stack.count--;
    }
}

// A jump to a routine that is also called is a call that shares its caller's return. A jump back to
// a routine that shares it already is a loop.
static void follow_jump(CallTracker *tracker, uint16_t target) {
    unsigned depth = ARRAY_LAST(tracker->stack).depth;
    for (size_t i = tracker->stack.count; i-- > 1 && tracker->stack.items[i].depth == depth;) {
        if (tracker->stack.items[i].path->routine->address == target) {
            tracker->stack.count = i + 1;
            return;
        }
    }
    push(tracker, NULL, depth);
}

// An interrupt is not charged to what it interrupts. The routines within a ROM are charged to the
// way into it, and the program's code that a ROM jumps to counts as called.
static CallPath *find_path(Profile *profile, const Executed *executed, const Placement *placement) {
    CallTracker *tracker = profile->tracker;
    const AddressIndex *index = profile->game->index;
    if (executed->starts_interrupt && executed->depth >= INTERRUPT_BYTES) {
        leave_deeper_than(tracker, executed->depth - INTERRUPT_BYTES);
        push(tracker, enter(profile, profile->paths.items[0], executed->address, placement),
             executed->depth - INTERRUPT_BYTES + 1U);
        ARRAY_LAST(tracker->stack).in_interrupt = true;
        ARRAY_LAST(tracker->stack).path->routine->takes_interrupts = true;
    }
    leave_deeper_than(tracker, executed->depth);
    Activation *top = &ARRAY_LAST(tracker->stack);
    if (!top->path) {
        CallPath *caller = top[-1].path;
        bool is_within_rom = index && !placement && !caller->routine->placement;
        top->path = is_within_rom ? caller : enter(profile, caller, executed->address, placement);
    }
    const Label *label = placement && !top->path->routine->placement
                             ? address_index_label(index, executed->address, placement)
                             : NULL;
    if (label) {
        const Placement *start = address_index_near(index, placement, label->address);
        CallPath *caller = top->in_interrupt ? top->path : profile->paths.items[0];
        push(tracker, enter(profile, caller, label->address, start ? start : placement),
             executed->depth);
    }
    return ARRAY_LAST(tracker->stack).path;
}

static void see(void *context, const Executed *batch, size_t count) {
    Profile *profile = context;
    CallTracker *tracker = profile->tracker;
    const Placement *placement = NULL;
    for (const Executed *executed = batch; executed < batch + count; executed++) {
        const Site *site = site_of(profile, executed);
        placement = game_follow(profile->game, placement, executed);
        tracker->has_reached_program |= placement != NULL;
        CallPath *path = find_path(profile, executed, placement);
        if (!ARRAY_LAST(tracker->stack).in_interrupt) {
            if (site->waits && !tracker->is_waiting) {
                end_frame(profile, OWN_FRAMES);
            }
            tracker->is_waiting = site->waits;
        }
        if (site->waits) {
            path->waiting += executed->cost;
            profile->waiting += executed->cost;
        } else {
            add_work(profile, path, executed->cost);
        }
        if (site->decoded.calls) {
            push(tracker, NULL, executed->depth + 1U);
        } else if (site->decoded.always_jumps && tracker->sites[site->decoded.target].is_called) {
            follow_jump(tracker, site->decoded.target);
        }
    }
}

static void mark_called_sites(Profile *profile) {
    const Game *game = profile->game;
    const Assembly *assembly = game->index->assembly;
    for (size_t i = 0; i < assembly->placements.count; i++) {
        Decoded decoded = game_decode_placement(game, &assembly->placements.items[i]);
        profile->tracker->sites[decoded.target].is_called |= decoded.calls;
    }
}

Profile *profile_new(Game *game) {
    Profile *profile = memory_zeroed(1, sizeof *profile);
    profile->game = game;
    profile->tracker = memory_zeroed(1, sizeof *profile->tracker);
    profile->tracker->has_reached_program = !game->index;
    CallPath *root = path_to(profile, NULL, new_routine(profile, 0, NULL));
    ARRAY_PUSH(profile->tracker->stack, (Activation){root, 0, false});
    if (game->index) {
        mark_called_sites(profile);
    }
    game_add_watcher(game, (Watcher){profile, see, end_display_frame});
    return profile;
}

FrameKind profile_finish(Profile *profile) {
    end_frame(profile, OWN_FRAMES);
    end_frame(profile, DISPLAY_FRAMES);
    return profile->waiting > 0 ? OWN_FRAMES : DISPLAY_FRAMES;
}

void profile_free(Profile *profile) {
    if (!profile) {
        return;
    }
    for (int kind = 0; kind < FRAME_KINDS; kind++) {
        ARRAY_FREE(profile->tallies[kind].touched);
        ARRAY_FREE(profile->tallies[kind].in_worst);
        ARRAY_FREE(profile->tallies[kind].costs);
    }
    hash_table_free(&profile->tracker->routines);
    hash_table_free(&profile->tracker->paths);
    ARRAY_FREE(profile->tracker->stack);
    free(profile->tracker);
    ARRAY_FREE(profile->routines);
    ARRAY_FREE(profile->paths);
    arena_free(&profile->arena);
    free(profile);
}
