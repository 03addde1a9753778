// Finds the cheapest way to write some bytes as ZX02, as a shortest path from left to right.
//
// The cost of a match depends on the offset before it, so the cheapest path to a position is not
// always the one to go on from. Each offset (a "diagonal") therefore keeps its own best paths too.
// Visiting every diagonal at every position would be quadratic; instead a diagonal is visited only
// where a run of matching bytes begins or ends on it. Runs are found nearest first, within a budget
// that only near-random data of very few symbols uses up.
//
// A diagonal's paths are far too many to record. Each remembers only where its chain of repeats
// began, and the few chains that the winner uses are worked out again at the end.
#include "macros/generators/zx02.h"

enum {
    OFFSET_GROUPS = 8,  // offsets whose gamma codes have one length
    HOPELESS_BITS = 32, // more than any new offset costs
    RUNS_PER_BYTE = 768,
    RUNS_TO_START = 4 * 1024 * 1024,
    UNREACHED = 1 << 28,
    NOWHERE = -1,
};

typedef struct Path {
    int32_t cost; // in bits
    // Where its last match ends, as that position's `arriving`. For a path kept on a diagonal, the
    // complement of where the chain's first match starts.
    int32_t from;
} Path;

typedef struct Step {
    Path path; // with the match's cost, and the `from` of what precedes it
    Zx02Match match;
} Step;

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
    int64_t budget;
    struct {
        int32_t end;
        int32_t offset;
    } reach[OFFSET_GROUPS];          // the run in each group that goes furthest
    Offer repeats[ZX02_LONGEST + 1]; // the cheapest for each greatest length
    int32_t longest_repeat;
    uint8_t log2[ZX02_LONGEST + 1];
} Parser;

static const Path NO_PATH = {UNREACHED, 0};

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
    return (Path){path.cost + 1 + gamma_bits(parser, count) + 8 * count, path.from};
}

static Step with_match(const Parser *parser, Path path, int32_t start, int32_t length,
                       int32_t offset, bool repeats) {
    int32_t bits = repeats ? gamma_bits(parser, length)
                           : offset_bits(parser, offset) +
                                 gamma_bits(parser, length == 1 ? ZX02_LONGEST : length - 1);
    return (Step){{path.cost + 1 + bits, path.from},
                  {(uint32_t)start, (uint16_t)length, (uint16_t)offset, repeats}};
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

// Of the earlier paths, the one that literals would leave cheapest stays beside the new one.
static void keep(Diagonal *diagonal, Kept kept) {
    int32_t older = diagonal->older.path.cost + 8 * (kept.end - diagonal->older.end);
    int32_t newer = diagonal->newer.path.cost + 8 * (kept.end - diagonal->newer.end);
    if (newer <= older || kept.end - diagonal->older.end >= ZX02_LONGEST) {
        diagonal->older = diagonal->newer;
    }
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
        Path path = with_match(parser, here[-length].best, at - length, length, offset, false).path;
        path.from = ~(at - length);
        if (run <= ZX02_LONGEST) {
            Path repeat =
                with_match(parser, diagonal->before_run, at - run, run, offset, true).path;
            path = repeat.cost < path.cost ? repeat : path;
        }
        keep(diagonal, (Kept){path, at});
    }
}

// ---- The shortest path

// Also offers each path that ends in literals the chance to repeat its offset, even in mid-run.
static void settle(Parser *parser, int32_t at) {
    Position *here = &parser->positions[at];
    here->best = (Path){here->arriving.path.cost, at};
    parser->longest_repeat = 0;
    for (int32_t count = 1; count <= least(at, ZX02_LONGEST); count++) {
        Path path =
            with_literals(parser, (Path){here[-count].arriving.path.cost, at - count}, count);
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
    if (step.path.cost < arriving->path.cost) {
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
                       .budget = RUNS_TO_START};
    parser->positions = memory_zeroed(input.length + 1, sizeof *parser->positions);
    parser->diagonals = memory_zeroed((size_t)parser->diagonal_count, sizeof *parser->diagonals);
    for (size_t value = 2; value <= ZX02_LONGEST; value++) {
        parser->log2[value] = parser->log2[value / 2] + 1;
    }
    for (int32_t at = 1; at <= parser->size; at++) {
        parser->positions[at].arriving.path = NO_PATH;
    }
    for (int32_t offset = 1; offset < parser->diagonal_count; offset++) {
        parser->diagonals[offset].older.path = parser->diagonals[offset].newer.path = NO_PATH;
    }
    link_positions(parser);
    // A decoder starts as if it had just copied from an offset of 1.
    parser->positions[0].arriving.match.offset = 1;
    parser->diagonals[1].newer.path = (Path){0, ~0};
}

// Adds, last first, the cheapest chain of matches from `origin` that `last` can repeat.
static void trace_chain(const Parser *parser, int32_t origin, Zx02Match last,
                        Zx02Matches *matches) {
    int32_t offset = last.offset;
    int32_t end = origin == 0 ? 0 : run_end(parser, origin, offset);
    ARRAY(Step) links = {0}; // here, `from` is an index into these
    ARRAY_PUSH(links, (Step){{0, NOWHERE},
                             {(uint32_t)origin, (uint16_t)(end - origin), last.offset, false}});
    for (int32_t at = end + 1; at <= (int32_t)last.start; at = end + 1) {
        end = run_end(parser, at, offset);
        if (end == at || (end - at > ZX02_LONGEST && at < (int32_t)last.start)) {
            continue;
        }
        Path best = NO_PATH;
        for (int32_t i = (int32_t)links.count - 1; i >= 0; i--) {
            Step link = links.items[i];
            int32_t gap = at - (int32_t)link.match.start - link.match.length;
            if (gap > ZX02_LONGEST) {
                break;
            }
            Path path = with_literals(parser, (Path){link.path.cost, i}, gap);
            best = path.cost < best.cost ? path : best;
        }
        ARRAY_PUSH(links,
                   with_match(parser, best, at, least(end - at, ZX02_LONGEST), offset, true));
    }
    for (int32_t i = ARRAY_LAST(links).path.from; i != NOWHERE; i = links.items[i].path.from) {
        if (links.items[i].match.length > 0) {
            ARRAY_PUSH(*matches, links.items[i].match);
        }
    }
    ARRAY_FREE(links);
}

static Zx02Matches trace_back(const Parser *parser) {
    Zx02Matches matches = {0};
    for (int32_t end = parser->positions[parser->size].best.from; end > 0;) {
        Step step = parser->positions[end].arriving;
        ARRAY_PUSH(matches, step.match);
        end = step.path.from;
        if (end < 0) {
            trace_chain(parser, ~end, step.match, &matches);
            end = parser->positions[~end].best.from;
        }
    }
    for (size_t i = 0; i < matches.count / 2; i++) {
        Zx02Match later = matches.items[i];
        matches.items[i] = matches.items[matches.count - 1 - i];
        matches.items[matches.count - 1 - i] = later;
    }
    return matches;
}

double zx02_parse(Bytes input, Zx02Matches *matches) {
    enum { WORK_PER_BYTE = 1000, WORK_PER_RUN = 15 };
    Parser parser;
    start_parser(&parser, input);
    for (int32_t at = 1; at < parser.size; at++) {
        settle(&parser, at);
        end_runs(&parser, at);
        begin_runs(&parser, at);
        start_matches(&parser, at);
    }
    settle(&parser, parser.size);
    *matches = trace_back(&parser);
    free(parser.positions);
    free(parser.diagonals);
    int64_t runs = RUNS_TO_START + (int64_t)RUNS_PER_BYTE * parser.size - parser.budget;
    return WORK_PER_BYTE * (double)parser.size + WORK_PER_RUN * (double)runs;
}
