// Finds the cheapest way to write some bytes as ZX02, as a shortest path from left to right.
//
// The cost of a match depends on the offset before it, so the cheapest path to a position is not
// always the one to go on from. Each offset therefore keeps a path of its own, its diagonal
// (zx02_diagonals.h). The reference compressor weighs the same paths, or fewer, so its result is
// never shorter. The time depends on the number of bytes, and hardly on what they are.
//
// The diagonals' histories are far too large to record. Each position notes only how its best match
// arrived, and the few chains of repeats that the winner uses are worked out again from their
// costs.
#include "macros/generators/zx02_diagonals.h"

enum {
    OFFSET_GROUPS = 8,    // of offsets that take the same number of bits
    LARGEST_BATCH = 2048, // diagonals to search for the one that was best
    CACHE_LINE = 64,
    UNREACHED = 1 << 28,
};

typedef enum MatchKind {
    MATCH_NEW,      // states its offset, and follows the best path to its start
    MATCH_DIAGONAL, // a repeat on its offset's diagonal
    MATCH_RESUMED,  // a repeat after literals that follow an earlier position's arrival
} MatchKind;

// The cheapest path that ends at a position with a match.
typedef struct Arrival {
    int32_t cost; // in bits
    MatchKind kind;
    int32_t length;
    int32_t offset;
    int32_t literals; // before a resumed match
} Arrival;

typedef struct Position {
    Arrival arrival;
    int32_t best;     // the cost of that, or of a path that ends in literals if it is cheaper
    int32_t literals; // at the end of the best path
} Position;

typedef struct Parser {
    const uint8_t *bytes;
    int32_t size;
    Position *positions;
    uint8_t *reversed; // the bytes, last first, so that offsets rise with addresses
    uint8_t *columns;  // holds the next two
    uint8_t *costs;    // of each diagonal, from offset 1 on
    uint8_t *runs;
    Zx02Byte byte;
    Zx02Loop loop;
    int32_t last_seen[UINT8_MAX + 1]; // the position after each value's latest use, or 0

    // Positions from which literals might be cheapest, oldest first; see settle.
    int32_t *starts;
    int32_t first_start;
    int32_t start_count;

    uint8_t log2[ZX02_LONGEST + 1];
} Parser;

// What the diagonals show after one byte, and the batch of them that showed it.
typedef struct Finding {
    uint8_t value;
    Zx02Diagonals batch;
} Finding;

typedef struct Findings {
    Finding longest[OFFSET_GROUPS]; // run in each group, less one
    Finding cheapest;               // repeat
} Findings;

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

// ---- Costs. Each includes the bit that says what kind of block follows.

static int32_t repeat_bits(const Parser *parser, int32_t length) {
    return 2 + 2 * parser->log2[length];
}

static int32_t literal_bits(const Parser *parser, int32_t count) {
    return repeat_bits(parser, count) + 8 * count;
}

static int group_of(const Parser *parser, int32_t offset) {
    return parser->log2[(offset - 1) / 128 + 1];
}

static int32_t last_offset_of(int group) {
    return (256 << group) - 128;
}

// The cost of the best path up to a match with a new offset, and of that match.
static int32_t cost_by_new_offset(const Parser *parser, int32_t end, int32_t length, int group) {
    return parser->positions[end - length].best + 8 + 2 * group +
           repeat_bits(parser, length == 1 ? ZX02_LONGEST : length - 1);
}

// ---- The shortest path

static Findings advance_diagonals(Parser *parser, int32_t at) {
    Findings findings = {.cheapest.value = ZX02_HOPELESS};
    int32_t count = least(at, ZX02_FARTHEST);
    // The newest diagonal has no byte before its first, and must not seem to have matched there.
    parser->reversed[parser->size] = (uint8_t)~parser->byte.previous;
    for (int32_t first = 0, batch = 0; first < count; first += batch) {
        int group = group_of(parser, first + 1);
        batch = least(least(count, last_offset_of(group)) - first, LARGEST_BATCH);
        batch &= batch > parser->loop.stride ? -parser->loop.stride : -1;
        Zx02Diagonals diagonals = {(size_t)batch, parser->costs + first, parser->runs + first,
                                   parser->reversed + parser->size - at + first,
                                   (uint8_t)(2 * (OFFSET_GROUPS - 1 - group))};
        Zx02Best best = parser->loop.advance(diagonals, &parser->byte);
        if (best.run > findings.longest[group].value) {
            findings.longest[group] = (Finding){best.run, diagonals};
        }
        if (best.cost < findings.cheapest.value) {
            findings.cheapest = (Finding){best.cost, diagonals};
        }
    }
    return findings;
}

// The nearest offset that matches this byte, and has the value that was found in `column`.
static int32_t offset_of(const Parser *parser, const Finding *finding, const uint8_t *column) {
    const Zx02Diagonals *batch = &finding->batch;
    size_t i = 0;
    while (column[i] != finding->value || batch->earlier[i] != parser->byte.value) {
        i = (size_t)((const uint8_t *)memchr(column + i + 1, finding->value, batch->count - i - 1) -
                     column);
    }
    return (int32_t)(batch->costs + i - parser->costs) + 1;
}

// A tie goes to the longer match, and then to a repeat, which is quicker to unpack.
static void arrive(Position *position, Arrival arrival) {
    const Arrival *old = &position->arrival;
    if (arrival.cost < old->cost ||
        (arrival.cost == old->cost && arrival.length + (arrival.kind != MATCH_NEW) > old->length)) {
        position->arrival = arrival;
    }
}

// Tries the matches with a new offset that end at `end`. For each length up to the longest, which
// it returns, `entries` gets the cheapest that is no longer, in the farthest group.
static int32_t arrive_by_new_offset(Parser *parser, int32_t end, const Findings *findings,
                                    int32_t *entries) {
    Position *here = &parser->positions[end];
    int32_t cheapest = entries[0] = cost_by_new_offset(parser, end, 1, OFFSET_GROUPS - 1);
    int32_t length = 1;
    int32_t nearest = end - parser->last_seen[parser->byte.value];
    // A match of one byte costs more than a literal, but may be the only way to break up a long
    // run.
    if (nearest < end && nearest <= ZX02_FARTHEST) {
        arrive(here, (Arrival){cost_by_new_offset(parser, end, 1, group_of(parser, nearest)),
                               MATCH_NEW, 1, nearest, 0});
    }
    int32_t known = 1;
    for (int group = 0; group < OFFSET_GROUPS; group++) {
        const Finding *longest = &findings->longest[group];
        if (longest->value < known) {
            continue;
        }
        for (; known <= longest->value; known++) {
            int32_t cost = cost_by_new_offset(parser, end, known + 1, OFFSET_GROUPS - 1);
            length = cost <= cheapest ? known + 1 : length;
            entries[known] = cheapest = least(cost, cheapest);
        }
        int32_t cost = cost_by_new_offset(parser, end, length, group);
        if (cost <= here->arrival.cost) {
            arrive(here, (Arrival){cost, MATCH_NEW, length,
                                   offset_of(parser, longest, longest->batch.runs), 0});
        }
    }
    return known;
}

static void arrive_by_diagonal(Parser *parser, int32_t end, const Finding *cheapest) {
    Position *here = &parser->positions[end];
    int32_t cost = here[-1].best + cheapest->value;
    if (cheapest->value != ZX02_HOPELESS && cost <= here->arrival.cost) {
        int32_t offset = offset_of(parser, cheapest, cheapest->batch.costs);
        arrive(here, (Arrival){cost, MATCH_DIAGONAL, parser->runs[offset - 1] + 1, offset, 0});
    }
}

// A diagonal has literals only where bytes differ. It can pay to have them where bytes match too:
// one literal and a repeat cost less than stating a far offset again, every 256 bytes of a long
// run.
static void resume(Parser *parser, int32_t at, int32_t literals, int32_t cost) {
    int32_t offset = parser->positions[at - literals].arrival.offset;
    bool beats_new_offset = cost < parser->positions[at].best + 8 + 2 * group_of(parser, offset);
    int32_t longest = least(parser->size - at, beats_new_offset ? ZX02_LONGEST : 1);
    for (int32_t end = at + 1;
         end <= at + longest && parser->bytes[end - 1] == parser->bytes[end - 1 - offset]; end++) {
        arrive(&parser->positions[end], (Arrival){cost + repeat_bits(parser, end - at),
                                                  MATCH_RESUMED, end - at, offset, literals});
    }
}

// Finds the best path to `end`. Once eight bits a byte are allowed for, a start for literals that
// is no cheaper than a later one can never win, so those that are kept rise in cost. Only the first
// few can make up for that with a shorter count.
static void settle(Parser *parser, int32_t end) {
    enum { LONGEST_COUNT_BITS = 16 };
    Position *positions = parser->positions;
    Position *here = &positions[end];
    here->best = here->arrival.cost;
    parser->first_start += end - parser->starts[parser->first_start] > ZX02_LONGEST;
    for (int32_t i = parser->first_start; i < parser->start_count; i++) {
        int32_t count = end - parser->starts[i];
        int32_t cost = here[-count].arrival.cost + literal_bits(parser, count);
        if (cost > here->best + 2 * LONGEST_COUNT_BITS) {
            break;
        }
        if (cost < here->best + (here->literals > 0)) {
            here->best = cost;
            here->literals = count;
        }
        resume(parser, end, count, cost);
    }
    if (here->arrival.cost == UNREACHED) {
        return;
    }
    for (; parser->start_count > parser->first_start; parser->start_count--) {
        int32_t start = parser->starts[parser->start_count - 1];
        if (positions[start].arrival.cost + 8 * (end - start) < here->arrival.cost) {
            break;
        }
    }
    parser->starts[parser->start_count++] = end;
}

static uint8_t to_cost_byte(int32_t bits) {
    return (uint8_t)(bits < 0 ? 0 : least(bits, ZX02_HOPELESS));
}

static void take_byte(Parser *parser, int32_t at) {
    Zx02Byte *byte = &parser->byte;
    Position *after = &parser->positions[at + 1];
    byte->previous = byte->value;
    byte->value = parser->bytes[at];
    Findings findings = advance_diagonals(parser, at);
    int32_t entries[ZX02_LONGEST];
    int32_t longest = arrive_by_new_offset(parser, at + 1, &findings, entries);
    arrive_by_diagonal(parser, at + 1, &findings.cheapest);
    settle(parser, at + 1);
    parser->last_seen[byte->value] = at + 1;

    // The next byte counts its costs from the new best. Just after a forced break in literals, that
    // may be less than the old.
    int32_t rise = after->best - after[-1].best;
    byte->rise = to_cost_byte(rise);
    for (int32_t i = 0; rise < 0 && i < least(at, ZX02_FARTHEST); i++) {
        parser->costs[i] = to_cost_byte(parser->costs[i] - rise);
    }
    byte->longest = (uint8_t)(longest - 1);
    for (int32_t i = 0; i < longest; i++) {
        byte->entries[i] = to_cost_byte(entries[i] - after->best);
    }
}

static Parser *new_parser(Bytes input) {
    Parser *parser = memory_zeroed(1, sizeof *parser);
    parser->loop = zx02_usable_loops().items[0];
    parser->bytes = input.data;
    parser->size = (int32_t)input.length;
    parser->positions = memory_zeroed(input.length + 1, sizeof *parser->positions);
    parser->starts = memory_zeroed(input.length + 1, sizeof *parser->starts);
    parser->reversed = memory_zeroed(input.length + 1, 1);
    // A vector that straddles two lines of the cache takes twice as long to load or to store.
    size_t column = (input.length / CACHE_LINE + 1) * CACHE_LINE;
    parser->columns = memory_zeroed(2 * column + CACHE_LINE, 1);
    parser->runs = parser->columns + (CACHE_LINE - (uintptr_t)parser->columns % CACHE_LINE);
    parser->costs = memset(parser->runs + column, ZX02_HOPELESS, input.length);
    for (size_t i = 0; i < input.length; i++) {
        parser->reversed[i] = input.data[input.length - 1 - i];
        parser->positions[i + 1].arrival.cost = UNREACHED;
    }
    for (size_t value = 2; value <= ZX02_LONGEST; value++) {
        parser->log2[value] = parser->log2[value / 2] + 1;
    }
    // A stream starts with a literal, and a decoder as if it had just copied from an offset of 1.
    parser->positions[0].arrival.offset = 1;
    parser->start_count = 1;
    settle(parser, 1);
    parser->costs[0] = 0;
    parser->byte.value = input.data[0];
    parser->last_seen[input.data[0]] = 1;
    return parser;
}

// ---- Tracing the path back

// The start of the run of matching bytes, or of other bytes, that ends at `end`.
static int32_t run_start(const Parser *parser, int32_t end, int32_t offset, bool matching) {
    while (end > 0 && (end > offset && parser->bytes[end - 1] == parser->bytes[end - 1 - offset]) ==
                          matching) {
        end--;
    }
    return end;
}

static void add_match(Zx02Matches *matches, int32_t start, int32_t end, int32_t offset,
                      bool repeats) {
    ARRAY_PUSH(*matches,
               (Zx02Match){(uint32_t)start, (uint16_t)(end - start), (uint16_t)offset, repeats});
}

// Adds, last first, the repeats that arrive at `end` and the match that first stated their offset.
// Returns where that starts.
static int32_t trace_diagonal(const Parser *parser, int32_t end, Zx02Matches *matches) {
    int32_t offset = parser->positions[end].arrival.offset;
    int32_t cost = parser->positions[end].arrival.cost;
    while (end > 0) {
        int32_t start = run_start(parser, end, offset, true);
        add_match(matches, start, end, offset, true);
        cost -= repeat_bits(parser, end - start);
        end = run_start(parser, start, offset, false);
        cost -= literal_bits(parser, start - end);
        for (int32_t length = least(end - run_start(parser, end, offset, true), ZX02_LONGEST);
             length > 0; length--) {
            if (cost_by_new_offset(parser, end, length, group_of(parser, offset)) <= cost) {
                add_match(matches, end - length, end, offset, false);
                return end - length;
            }
        }
    }
    return 0;
}

static Zx02Matches trace_back(const Parser *parser) {
    Zx02Matches matches = {0};
    for (int32_t end = parser->size - parser->positions[parser->size].literals; end > 0;) {
        Arrival arrival = parser->positions[end].arrival;
        if (arrival.kind == MATCH_DIAGONAL) {
            end = trace_diagonal(parser, end, &matches);
        } else {
            add_match(&matches, end - arrival.length, end, arrival.offset,
                      arrival.kind == MATCH_RESUMED);
            end -= arrival.length;
        }
        end -= arrival.kind == MATCH_RESUMED ? arrival.literals : parser->positions[end].literals;
    }
    for (size_t i = 0; i < matches.count / 2; i++) {
        Zx02Match later = matches.items[i];
        matches.items[i] = matches.items[matches.count - 1 - i];
        matches.items[matches.count - 1 - i] = later;
    }
    return matches;
}

double zx02_parse(Bytes input, Zx02Matches *matches) {
    enum { WORK_PER_BYTE = 500, DIAGONALS_PER_UNIT = 8 };
    Parser *parser = new_parser(input);
    double work = 0;
    for (int32_t at = 1; at < parser->size; at++) {
        take_byte(parser, at);
        work += WORK_PER_BYTE + least(at, ZX02_FARTHEST) / (double)DIAGONALS_PER_UNIT;
    }
    *matches = trace_back(parser);
    free(parser->positions);
    free(parser->starts);
    free(parser->reversed);
    free(parser->columns);
    free(parser);
    return work;
}
