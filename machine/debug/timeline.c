#include "machine/debug/timeline.h"

enum {
    MOST_CLOCK_BETWEEN = 2000000, // for a CHIP-8 with very long frames
    // After a step back there is usually another, which is quick if a snapshot is this near.
    CLOCK_BEFORE_STOP = 4000,
};

static void drop(Timeline *timeline, size_t index) {
    Machine *machine = timeline->game->machine;
    Checkpoint *items = timeline->checkpoints.items;
    machine->kind->forget(machine, items[index].snapshot);
    memmove(&items[index], &items[index + 1],
            (--timeline->checkpoints.count - index) * sizeof *items);
}

static double time_of(const Checkpoint *checkpoint) {
    return (double)checkpoint->clock + checkpoint->frame;
}

// Drops the one that leaves the smallest gap for its age. The gaps then grow in proportion to age,
// and so going back costs a fraction of the distance. Only if all follow edits does the first go.
static void thin_out(Timeline *timeline) {
    const Checkpoint *items = timeline->checkpoints.items;
    double now = time_of(&ARRAY_LAST(timeline->checkpoints));
    size_t best = 0;
    double least = 0;
    for (size_t i = 1; i + 1 < timeline->checkpoints.count; i++) {
        double gap =
            (time_of(&items[i + 1]) - time_of(&items[i - 1])) / (now - time_of(&items[i]) + 1);
        if (!items[i].follows_edit && (best == 0 || gap < least)) {
            best = i;
            least = gap;
        }
    }
    drop(timeline, best);
}

static void add_checkpoint(Timeline *timeline, bool follows_edit) {
    const Game *game = timeline->game;
    Machine *machine = game->machine;
    ARRAY_PUSH(timeline->checkpoints,
               (Checkpoint){machine->kind->save(machine), machine->clock, machine->frame,
                            game->frames_begun, game->keys, follows_edit});
    while (timeline->checkpoints.count > MOST_CHECKPOINTS) {
        thin_out(timeline);
    }
}

void timeline_begin(Timeline *timeline, Game *game) {
    *timeline = (Timeline){.game = game};
    add_checkpoint(timeline, true);
}

void timeline_advance(Timeline *timeline, RunLimits limits) {
    const Machine *machine = timeline->game->machine;
    game_advance(timeline->game, limits);
    const Checkpoint *last = &ARRAY_LAST(timeline->checkpoints);
    if (!machine_has_stopped(machine) &&
        (machine->frame - last->frame >= machine->kind->quick_frames ||
         machine->clock - last->clock >= MOST_CLOCK_BETWEEN)) {
        add_checkpoint(timeline, false);
    }
}

void timeline_note_edit(Timeline *timeline) {
    while (timeline->checkpoints.count > 0 &&
           ARRAY_LAST(timeline->checkpoints).clock == timeline->game->machine->clock) {
        drop(timeline, timeline->checkpoints.count - 1);
    }
    add_checkpoint(timeline, true);
}

bool timeline_rewind(Timeline *timeline, uint64_t clock) {
    Game *game = timeline->game;
    if (timeline->checkpoints.items[0].clock >= clock || game->machine->state == MACHINE_LOST) {
        return false;
    }
    while (ARRAY_LAST(timeline->checkpoints).clock >= clock) {
        if (ARRAY_LAST(timeline->checkpoints).follows_edit) {
            ARRAY_PUSH(timeline->undone, ARRAY_LAST(timeline->checkpoints));
            timeline->checkpoints.count--;
        } else {
            drop(timeline, timeline->checkpoints.count - 1);
        }
    }
    const Checkpoint *checkpoint = &ARRAY_LAST(timeline->checkpoints);
    game->machine->kind->restore(game->machine, checkpoint->snapshot);
    game->machine->access = (Access){0};
    game->frames_begun = checkpoint->frames_begun;
    game->keys = checkpoint->keys;
    return true;
}

static void run_to(Timeline *timeline, uint64_t clock) {
    const Machine *machine = timeline->game->machine;
    while (!machine_has_stopped(machine) &&
           (machine->clock < clock || machine->state == MACHINE_WAITING)) {
        timeline_advance(timeline, (RunLimits){clock, UINT32_MAX, 0});
    }
}

void timeline_go(Timeline *timeline, uint64_t clock) {
    for (; timeline->undone.count > 0 && ARRAY_LAST(timeline->undone).clock <= clock;
         timeline->undone.count--) {
        ARRAY_PUSH(timeline->checkpoints, ARRAY_LAST(timeline->undone));
    }
    (void)timeline_rewind(timeline, clock + 1);
    if (clock > ARRAY_LAST(timeline->checkpoints).clock + 4 * CLOCK_BEFORE_STOP) {
        run_to(timeline, clock - CLOCK_BEFORE_STOP);
        add_checkpoint(timeline, false);
    }
    run_to(timeline, clock);
    timeline->game->machine->access = (Access){0};
}

void timeline_settle(Timeline *timeline) {
    Machine *machine = timeline->game->machine;
    for (size_t i = 0; i < timeline->undone.count; i++) {
        machine->kind->forget(machine, timeline->undone.items[i].snapshot);
    }
    ARRAY_FREE(timeline->undone);
}

size_t timeline_size(const Timeline *timeline) {
    size_t size = 0;
    for (size_t i = 0; i < timeline->checkpoints.count; i++) {
        size += timeline->checkpoints.items[i].snapshot->size;
    }
    return size;
}

void timeline_free(Timeline *timeline) {
    while (timeline->checkpoints.count > 0) {
        drop(timeline, timeline->checkpoints.count - 1);
    }
    ARRAY_FREE(timeline->checkpoints);
}
