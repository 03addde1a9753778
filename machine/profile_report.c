#include "machine/profile_report.h"

#include "base/json.h"
#include "base/plural.h"
#include "base/unicode.h"
#include "machine/places.h"

enum { WIDEST_NAME = 32 };

typedef struct Row {
    const Routine *routine;
    const char *name;
    uint64_t own;
    uint64_t inclusive;
    uint64_t waiting;
    uint64_t in_worst;       // inclusive
    const CallPath *counted; // the last path that was added, which recursion would add twice
} Row;

static const char *name_of(Profile *profile, const Routine *routine) {
    Buffer name = {0};
    if (routine->number == 0) {
        buffer_string(&name, "(top level)");
    } else if (routine->takes_interrupts && !routine->placement) {
        buffer_string(&name, "(interrupts)");
    } else if (!place_append_label(profile->game, routine->address, routine->placement, &name)) {
        buffer_format(&name, "%s%04X", game_cpu(profile->game)->hex_prefix, routine->address);
    }
    return buffer_keep(&name, &profile->arena).chars;
}

// A routine may start with a macro, whose own line would say nothing of it.
static SourceLine line_of(const Profile *profile, const Routine *routine) {
    return routine->placement ? address_index_line_of_span(profile->game->index,
                                                           outermost_span(routine->placement))
                              : (SourceLine){0};
}

// ---- Text

static int compare_rows(const void *one, const void *other) {
    const Row *a = one;
    const Row *b = other;
    if (a->own != b->own) {
        return a->own > b->own ? -1 : 1;
    }
    return a->routine->number < b->routine->number ? -1 : 1;
}

static Row *make_rows(Profile *profile, FrameKind kind) {
    Row *rows = ARENA_ARRAY(&profile->arena, Row, profile->routines.count);
    for (size_t i = 0; i < profile->routines.count; i++) {
        rows[i].routine = profile->routines.items[i];
        rows[i].name = name_of(profile, rows[i].routine);
    }
    for (size_t i = 0; i < profile->paths.count; i++) {
        const CallPath *path = profile->paths.items[i];
        rows[path->routine->number].own += path->work;
        rows[path->routine->number].waiting += path->waiting;
        for (const CallPath *caller = path; caller; caller = caller->caller) {
            Row *row = &rows[caller->routine->number];
            if (row->counted != path) {
                row->counted = path;
                row->inclusive += path->work;
                row->in_worst += path->in_worst[kind];
            }
        }
    }
    qsort(rows, profile->routines.count, sizeof *rows, compare_rows);
    return rows;
}

static int compare_costs(const void *one, const void *other) {
    uint64_t a = *(const uint64_t *)one;
    uint64_t b = *(const uint64_t *)other;
    return (a > b) - (a < b);
}

static void write_summary(const Profile *profile, FrameKind kind, Buffer *out) {
    const Machine *machine = profile->game->machine;
    const FrameTally *tally = &profile->tallies[kind];
    uint32_t frames = profile->game->frames_begun;
    buffer_format(out, "%u frame%s: ", frames, plural_s(frames));
    cpu_append_time(machine->kind->cpu, profile->work, out);
    buffer_format(out, " of work, and %llu of waiting\n", (unsigned long long)profile->waiting);
    if (tally->costs.count == 0) {
        return;
    }
    qsort(tally->costs.items, tally->costs.count, sizeof *tally->costs.items, compare_costs);
    buffer_string(out, "Worst frame: ");
    cpu_append_time(machine->kind->cpu, tally->worst, out);
    buffer_format(out, ", from frame %u; the median is %llu, and a frame has room for %u\n",
                  tally->worst_start,
                  (unsigned long long)tally->costs.items[(tally->costs.count - 1) / 2],
                  machine->frame_cost);
    if (kind == DISPLAY_FRAMES) {
        buffer_string(out, "The program never waited, so these are the display's frames\n");
    }
}

void profile_write_text(Profile *profile, Buffer *out) {
    FrameKind kind = profile_finish(profile);
    const Row *rows = make_rows(profile, kind);
    uint64_t worst = profile->tallies[kind].worst;
    int width = (int)strlen("routine");
    for (size_t i = 0; i < profile->routines.count; i++) {
        size_t length = strlen(rows[i].name);
        width = length > (size_t)width && length <= WIDEST_NAME ? (int)length : width;
    }
    write_summary(profile, kind, out);
    buffer_format(out, "\n%-*s %9s %11s %11s %11s %12s\n", width, "routine", "calls", "own",
                  "inclusive", "waiting", "worst frame");
    for (const Row *row = rows; row < rows + profile->routines.count; row++) {
        SourceLine line = line_of(profile, row->routine);
        if (row->own + row->waiting == 0) {
            continue;
        }
        buffer_format(out, "%-*s %9llu %11llu %11llu %11llu %11.1f%%", width, row->name,
                      (unsigned long long)row->routine->calls, (unsigned long long)row->own,
                      (unsigned long long)row->inclusive, (unsigned long long)row->waiting,
                      worst > 0 ? 100.0 * (double)row->in_worst / (double)worst : 0.0);
        if (line.path) {
            buffer_string(out, "  ");
            unicode_append_printable(out, text_of(line.path));
            buffer_format(out, ":%u", line.line);
        }
        buffer_byte(out, '\n');
    }
}

// ---- speedscope: each chain of calls is one sample, weighted by its cost

typedef struct Samples {
    json_t *stacks;
    json_t *weights;
    uint64_t total;
} Samples;

static json_t *add_sample(Samples *samples, const CallPath *path, uint64_t weight) {
    json_t *stack = json_array();
    for (const CallPath *step = path; step && (step->caller || step == path); step = step->caller) {
        (void)json_array_insert_new(stack, 0, json_integer((json_int_t)step->routine->number));
    }
    (void)json_array_append_new(samples->stacks, stack);
    (void)json_array_append_new(samples->weights, json_integer((json_int_t)weight));
    samples->total += weight;
    return stack;
}

static json_t *sampled_profile(const Profile *profile, const char *name, Samples samples) {
    return json_pack("{ss,so,ss,si,sI,so,so}", "type", "sampled", "name",
                     json_sprintf("%s, in %s", name, game_cpu(profile->game)->clock_unit), "unit",
                     "none", "startValue", 0, "endValue", (json_int_t)samples.total, "samples",
                     samples.stacks, "weights", samples.weights);
}

void profile_write_speedscope(Profile *profile, Buffer *out) {
    FrameKind kind = profile_finish(profile);
    json_t *frames = json_array();
    for (size_t i = 0; i < profile->routines.count; i++) {
        const Routine *routine = profile->routines.items[i];
        SourceLine line = line_of(profile, routine);
        json_t *frame = json_pack("{so}", "name", json_of_string(name_of(profile, routine)));
        if (line.path) {
            json_put(frame, "file", json_of_string(line.path));
            json_put(frame, "line", json_integer(line.line));
        }
        (void)json_array_append_new(frames, frame);
    }
    (void)json_array_append_new(frames, json_pack("{ss}", "name", "(waiting)"));
    Samples whole = {json_array(), json_array(), 0};
    Samples worst = {json_array(), json_array(), 0};
    for (size_t i = 0; i < profile->paths.count; i++) {
        const CallPath *path = profile->paths.items[i];
        if (path->work > 0) {
            (void)add_sample(&whole, path, path->work);
        }
        if (path->waiting > 0) {
            (void)json_array_append_new(add_sample(&whole, path, path->waiting),
                                        json_integer((json_int_t)profile->routines.count));
        }
        if (path->in_worst[kind] > 0) {
            (void)add_sample(&worst, path, path->in_worst[kind]);
        }
    }
    json_append(out,
                json_pack("{ss,ss,s{so},s[oo]}", "$schema",
                          "https://www.speedscope.app/file-format-schema.json", "exporter", "adder",
                          "shared", "frames", frames, "profiles",
                          sampled_profile(profile, "The whole run", whole),
                          sampled_profile(profile, "The worst frame", worst)),
                JSON_COMPACT);
    buffer_byte(out, '\n');
}
