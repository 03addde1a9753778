// Finds the cheapest way to write some bytes as ZX02, as a shortest path from left to right.
//
// The cost of a match depends on the offset before it, so the cheapest path to a position is not
// always the one to go on from. Each offset (a "diagonal") therefore keeps its own best paths too.
// Visiting every diagonal at every position would be quadratic; instead a diagonal is visited only
// where a run of matching bytes begins or ends on it, and a path is dropped once it is far
// behind. Runs are found nearest first, within a budget
// that only near-random data of very few symbols uses up.
#include "macros/generators/zx02.h"

enum {
    OFFSET_GROUPS = 8,  // offsets whose gamma codes have one length
    SLACK_BITS = 64,    // what repeats of an offset may plausibly win back
    HOPELESS_BITS = 32, // more than any new offset costs
    RUNS_PER_BYTE = 640,
    RUNS_TO_START = 4 * 1024 * 1024,
    UNREACHED = 1 << 28,
    NOWHERE = -1,
    ROOT = 0,
};

// A match, and by way of `previous` the whole path that leads to it.
typedef struct Step {
    int32_t cost; // in bits
    int32_t previous;
    Zx02Match match;
} Step;

// The path that ends with `step` and then literals, if any, up to some position.
typedef struct Path {
    int32_t cost;
    int32_t step;
} Path;

typedef struct Kept {
    Path path;
    int32_t end;
} Kept;

typedef struct Diagonal {
    int32_t run_start; // of its latest run
    int32_t run_end;
    int32_t next_ending; // another diagonal whose run ends at the same place
    Path before_run;     // ends in literals at run_start, with this offset as the last
    Kept older;          // paths that end in a match on this diagonal
    Kept newer;
} Diagonal;

typedef struct Position {
    Step arriving;   // the cheapest match that ends here
    Path matched;    // the same, once it is settled
    Path best;       // or by literals, if that is cheaper
    int32_t same;    // the nearest earlier position with the same byte
    int32_t unlike;  // the nearest of those that follows a different byte than this one does
    int32_t endings; // the first diagonal whose run ends here; 0 if none
} Position;

// A match that could start at the current position.
typedef struct Offer {
    Path path;
    int32_t offset;
} Offer;

typedef struct Parser {
    const uint8_t *bytes;
    int32_t size;
    Position *positions;
    Diagonal *diagonals; // by offset
    int32_t diagonal_count;
    ARRAY(Step) steps;
    ARRAY(int32_t) spare_steps;
    size_t next_collection;
    int64_t budget;
    struct {
        int32_t end;
        int32_t offset;
    } reach[OFFSET_GROUPS];          // the run in each group that goes furthest
    Offer repeats[ZX02_LONGEST + 1]; // the cheapest for each greatest length
    int32_t longest_repeat;
    uint8_t log2[ZX02_LONGEST + 1];
} Parser;

static const Path NO_PATH = {UNREACHED, ROOT};

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t gamma_bits(const Parser *parser, int32_t value) {
    return 2 * parser->log2[value] + 1;
}

static int offset_group(const Parser *parser, int32_t offset) {
    return parser->log2[(offset - 1) / 128 + 1];
}

static int32_t offset_bits(const Parser *parser, int32_t offset) {
    return 2 * offset_group(parser, offset) + 1 + 7;
}

static Path with_literals(const Parser *parser, Path path, int32_t count) {
    if (count > ZX02_LONGEST) {
        return NO_PATH;
    }
    return (Path){path.cost + 1 + gamma_bits(parser, count) + 8 * count, path.step};
}

static Step with_match(const Parser *parser, Path path, int32_t start, int32_t length,
                       int32_t offset, bool repeats) {
    int32_t bits = repeats ? gamma_bits(parser, length)
                           : offset_bits(parser, offset) +
                                 gamma_bits(parser, length == 1 ? ZX02_LONGEST : length - 1);
    return (Step){path.cost + 1 + bits,
                  path.step,
                  {(uint32_t)start, (uint16_t)length, (uint16_t)offset, repeats}};
}

// ---- The store of steps

static Path store(Parser *parser, Step step) {
    if (parser->spare_steps.count == 0) {
        ARRAY_PUSH(parser->steps, step);
        return (Path){step.cost, (int32_t)parser->steps.count - 1};
    }
    int32_t index = parser->spare_steps.items[--parser->spare_steps.count];
    parser->steps.items[index] = step;
    return (Path){step.cost, index};
}

static void mark(const Parser *parser, bool *live, int32_t step) {
    for (; !live[step]; step = parser->steps.items[step].previous) {
        live[step] = true;
    }
}

// Nearly all steps are soon beaten, so those that no path leads through are used again.
static void collect(Parser *parser) {
    bool *live = memory_zeroed(parser->steps.count, sizeof *live);
    for (int32_t i = 0; i <= parser->size; i++) {
        mark(parser, live, parser->positions[i].arriving.previous);
        mark(parser, live, parser->positions[i].matched.step);
    }
    for (int32_t offset = 1; offset < parser->diagonal_count; offset++) {
        mark(parser, live, parser->diagonals[offset].before_run.step);
        mark(parser, live, parser->diagonals[offset].older.path.step);
        mark(parser, live, parser->diagonals[offset].newer.path.step);
    }
    for (size_t step = 0; step < parser->steps.count; step++) {
        if (!live[step]) {
            ARRAY_PUSH(parser->spare_steps, (int32_t)step);
        }
    }
    bool crowded = parser->spare_steps.count < parser->steps.count / 2;
    parser->next_collection = parser->steps.count * (crowded ? 2 : 1);
    free(live);
}

// ---- Runs

static int32_t run_end(const Parser *parser, int32_t at, int32_t offset) {
    const uint8_t *bytes = parser->bytes;
    while (at + 8 <= parser->size && memcmp(bytes + at, bytes + at - offset, 8) == 0) {
        at += 8;
    }
    while (at < parser->size && bytes[at] == bytes[at - offset]) {
        at++;
    }
    return at;
}

static void offer_repeat(Parser *parser, Path path, int32_t offset, int32_t length) {
    length = least(length, ZX02_LONGEST);
    for (; parser->longest_repeat < length; parser->longest_repeat++) {
        parser->repeats[parser->longest_repeat + 1].path = NO_PATH;
    }
    if (path.cost < parser->repeats[length].path.cost) {
        parser->repeats[length] = (Offer){path, offset};
    }
}

static void begin_run(Parser *parser, int32_t at, int32_t offset) {
    Diagonal *diagonal = &parser->diagonals[offset];
    int32_t end = run_end(parser, at, offset);
    int group = offset_group(parser, offset);
    if (end > parser->reach[group].end) {
        parser->reach[group].end = end;
        parser->reach[group].offset = offset;
    }
    Path older = with_literals(parser, diagonal->older.path, at - diagonal->older.end);
    Path newer = with_literals(parser, diagonal->newer.path, at - diagonal->newer.end);
    diagonal->before_run = older.cost < newer.cost ? older : newer;
    diagonal->run_start = at;
    diagonal->run_end = end;
    if (diagonal->before_run.cost < UNREACHED) {
        offer_repeat(parser, diagonal->before_run, offset, end - at);
    }
    diagonal->next_ending = parser->positions[end].endings;
    parser->positions[end].endings = offset;
}

static bool follow_one_byte(const Parser *parser, int32_t earlier, int32_t later) {
    return earlier > 0 && parser->bytes[earlier - 1] == parser->bytes[later - 1];
}

static void begin_runs(Parser *parser, int32_t at) {
    parser->budget += RUNS_PER_BYTE;
    int32_t from = parser->positions[at].same;
    while (from != NOWHERE && at - from <= ZX02_FARTHEST && parser->budget > 0) {
        if (follow_one_byte(parser, from, at)) {
            from = parser->positions[from].unlike;
        } else {
            begin_run(parser, at, at - from);
            parser->budget--;
            from = parser->positions[from].same;
        }
    }
}

// Of two paths on a diagonal, the older is worth having only if literals would leave it cheaper.
static void keep(Diagonal *diagonal, Kept kept) {
    const Kept *candidates[] = {&diagonal->newer, &diagonal->older};
    Kept rival = {NO_PATH, 0};
    int32_t rival_cost = kept.path.cost;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        int32_t gap = kept.end - candidates[i]->end;
        if (gap < ZX02_LONGEST && candidates[i]->path.cost + 8 * gap < rival_cost) {
            rival = *candidates[i];
            rival_cost = rival.path.cost + 8 * gap;
        }
    }
    diagonal->older = rival;
    diagonal->newer = kept;
}

static void end_runs(Parser *parser, int32_t at) {
    // For each length of run, the length of match that is the cheapest way to end here.
    int32_t choices[ZX02_LONGEST + 1] = {0, 1};
    int32_t known = 1;
    int32_t cheapest = UNREACHED;
    const Position *here = &parser->positions[at];
    for (int32_t offset = here->endings; offset; offset = parser->diagonals[offset].next_ending) {
        Diagonal *diagonal = &parser->diagonals[offset];
        int32_t run = at - diagonal->run_start;
        for (; known < least(run, ZX02_LONGEST); known++) {
            int32_t cost = here[-known - 1].best.cost + gamma_bits(parser, known);
            choices[known + 1] = cost < cheapest ? known + 1 : choices[known];
            cheapest = least(cost, cheapest);
        }
        int32_t length = choices[least(run, ZX02_LONGEST)];
        Step step = with_match(parser, here[-length].best, at - length, length, offset, false);
        if (run <= ZX02_LONGEST) {
            Step repeat = with_match(parser, diagonal->before_run, at - run, run, offset, true);
            step = repeat.cost < step.cost ? repeat : step;
        }
        if (step.cost < here->best.cost + SLACK_BITS) {
            keep(diagonal, (Kept){store(parser, step), at});
        }
    }
}

// ---- The shortest path

// Also offers each path that ends in literals the chance to repeat its offset, even in mid-run.
static void settle(Parser *parser, int32_t at) {
    Position *here = &parser->positions[at];
    here->matched = here->arriving.cost < UNREACHED ? store(parser, here->arriving) : NO_PATH;
    here->best = here->matched;
    parser->longest_repeat = 0;
    for (int32_t count = 1; count <= least(at, ZX02_LONGEST); count++) {
        Path path = with_literals(parser, here[-count].matched, count);
        here->best = path.cost < here->best.cost ? path : here->best;
        int32_t offset = here[-count].arriving.match.offset;
        if (at < parser->size && path.cost < here->best.cost + HOPELESS_BITS &&
            parser->bytes[at] == parser->bytes[at - offset]) {
            int32_t end = parser->diagonals[offset].run_end;
            offer_repeat(parser, path, offset, (end > at ? end : run_end(parser, at, offset)) - at);
        }
    }
}

static void arrive(Parser *parser, Step step) {
    Step *arriving = &parser->positions[step.match.start + step.match.length].arriving;
    if (step.cost < arriving->cost) {
        *arriving = step;
    }
}

static void start_matches(Parser *parser, int32_t at) {
    Offer offer = {NO_PATH, 0};
    for (int32_t length = parser->longest_repeat; length > 0; length--) {
        offer =
            parser->repeats[length].path.cost < offer.path.cost ? parser->repeats[length] : offer;
        arrive(parser, with_match(parser, offer.path, at, length, offer.offset, true));
    }
    const Position *here = &parser->positions[at];
    // This costs more than a literal, but may be the only way to break up a long run of them.
    if (here->same != NOWHERE && at - here->same <= ZX02_FARTHEST) {
        arrive(parser, with_match(parser, here->best, at, 1, at - here->same, false));
    }
    int32_t length = 2;
    for (int group = 0; group < OFFSET_GROUPS; group++) {
        for (; length <= least(parser->reach[group].end - at, ZX02_LONGEST); length++) {
            arrive(parser,
                   with_match(parser, here->best, at, length, parser->reach[group].offset, false));
        }
    }
}

static void link_positions(Parser *parser) {
    int32_t latest[256];
    for (size_t i = 0; i < COUNT_OF(latest); i++) {
        latest[i] = NOWHERE;
    }
    for (int32_t at = 0; at < parser->size; at++) {
        int32_t same = latest[parser->bytes[at]];
        bool alike = same != NOWHERE && follow_one_byte(parser, same, at);
        parser->positions[at].same = same;
        parser->positions[at].unlike = alike ? parser->positions[same].unlike : same;
        latest[parser->bytes[at]] = at;
    }
}

static void start_parser(Parser *parser, Bytes input) {
    *parser = (Parser){.bytes = input.data,
                       .size = (int32_t)input.length,
                       .diagonal_count = least((int32_t)input.length, ZX02_FARTHEST) + 1,
                       .next_collection = 4 * input.length,
                       .budget = RUNS_TO_START};
    parser->positions = memory_zeroed(input.length + 1, sizeof *parser->positions);
    parser->diagonals = memory_zeroed((size_t)parser->diagonal_count, sizeof *parser->diagonals);
    for (size_t value = 2; value <= ZX02_LONGEST; value++) {
        parser->log2[value] = parser->log2[value / 2] + 1;
    }
    for (int32_t at = 1; at <= parser->size; at++) {
        parser->positions[at].arriving.cost = UNREACHED;
    }
    for (int32_t offset = 1; offset < parser->diagonal_count; offset++) {
        parser->diagonals[offset].older.path = parser->diagonals[offset].newer.path = NO_PATH;
    }
    link_positions(parser);
    // A decoder starts as if it had just copied from an offset of 1.
    Position *first = &parser->positions[0];
    first->arriving.match.offset = 1;
    first->matched = first->best = parser->diagonals[1].newer.path = store(parser, first->arriving);
}

static Zx02Matches trace_back(const Parser *parser) {
    int32_t last = parser->positions[parser->size].best.step;
    Zx02Matches matches = {0};
    for (int32_t step = last; step != ROOT; step = parser->steps.items[step].previous) {
        matches.count++;
    }
    ARRAY_RESERVE(matches, matches.count);
    size_t index = matches.count;
    for (int32_t step = last; step != ROOT; step = parser->steps.items[step].previous) {
        matches.items[--index] = parser->steps.items[step].match;
    }
    return matches;
}

Zx02Matches zx02_parse(Bytes input) {
    Parser parser;
    start_parser(&parser, input);
    for (int32_t at = 1; at < parser.size; at++) {
        settle(&parser, at);
        end_runs(&parser, at);
        begin_runs(&parser, at);
        start_matches(&parser, at);
        if (parser.spare_steps.count == 0 && parser.steps.count > parser.next_collection) {
            collect(&parser);
        }
    }
    settle(&parser, parser.size);
    Zx02Matches matches = trace_back(&parser);
    free(parser.positions);
    free(parser.diagonals);
    ARRAY_FREE(parser.steps);
    ARRAY_FREE(parser.spare_steps);
    return matches;
}
