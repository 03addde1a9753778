// A trial pins some choices and lets the others settle. It has found a layout if each pinned choice
// then wants the value that it was given.
//
// Conditions are tried both ways, those that were seen to flip first. Under each combination, each
// count or address is scanned in turn: first the value that it wanted, then where a line through
// the last two samples predicts agreement, then outward from the nearest miss. So in
//
//     .a SKIP 10 - (b - a) : .b
//
// 0 wants 10 and 10 wants 0, and the line through those gives 5. If the others do not settle during
// a scan, the one that keeps moving is scanned inside it.
//
// Each sweep pins more conditions than the last, or scans further once all are pinned, so a near
// answer costs little.
// It ends when nothing is left to widen, or at the limit on passes or work.
#include "asm/engine/search.h"

#include "asm/engine/choices.h"
#include "asm/engine/passes.h"

enum {
    CONDITIONS_PER_SWEEP = 2,
    NARROWEST_SCAN = 4,
    DEEPEST_SCAN = 4,
    THOROUGH_SCAN = 16,  // the sweep of this width also scans each pair of numbers together
    THOROUGH_VALUES = 8, // for this many values of the first
    LEAP = 16,           // the first; each next is four times as far
    MOST_LEAPS = 3,
    MOST_URGENT = 3,
};

typedef ARRAY(Choice *) ChoiceList;

typedef struct Pin {
    Choice *choice;
    int64_t value;
} Pin;

typedef struct Sample {
    int64_t value;
    int64_t miss; // what the choice wanted, less the value
} Sample;

typedef struct Scan {
    Choice *choice;
    struct Scan *outer;
    unsigned depth;
    ARRAY(int64_t) tried;
    Sample latest[2];
    Sample nearest;
    size_t sample_count;
    unsigned leaps;
    bool was_refused; // by some operand, in the last trial
    int64_t stride;   // from the nearest, of the next value outward: 0, 1, -1, 2...
} Scan;

typedef struct Search {
    Engine *engine;
    uint64_t last_step;
    ChoiceList pinned;
    ARRAY(Pin) best; // a stable layout, which may have errors of other kinds
    bool has_best;
    bool found; // one with no errors
    bool cut_short;

    // Of this sweep.
    size_t scan_width;
    bool left_conditions;
    bool scanned;
} Search;

static bool is_over(Search *search) {
    search->cut_short |= !search->found && !passes_can_try(search->engine, search->last_step);
    return search->found || search->cut_short;
}

static void pin(Search *search, Choice *choice) {
    choice->is_pinned = true;
    ARRAY_PUSH(search->pinned, choice);
}

static void unpin_last(Search *search) {
    search->pinned.items[--search->pinned.count]->is_pinned = false;
}

// Whether the choices that are not pinned have settled.
static bool run_trial(Search *search) {
    Engine *engine = search->engine;
    bool settled = passes_settle(engine, ATTEMPT_TRIAL) == OUTCOME_SETTLED;
    if (settled && choices_are_satisfied(engine)) {
        search->found = engine->assembly->diagnostics.errors == 0;
        if (search->found || !search->has_best) {
            search->has_best = true;
            search->best.count = 0;
            for (size_t i = 0; i < search->pinned.count; i++) {
                Choice *choice = search->pinned.items[i];
                ARRAY_PUSH(search->best, (Pin){choice, choice->pin});
            }
        }
    }
    return settled;
}

// What kept moving comes first; and an address usually moves only because some count does.
static int urgency(const Engine *engine, const Choice *choice) {
    return 2 * (choice->moved + 1 >= engine->pass.stamp) + (choice->range.kind == CHOICE_COUNT);
}

// The last pass's conditions or numbers that are not pinned, the most urgent first.
static ChoiceList free_choices(const Engine *engine, bool conditions) {
    ChoiceList list = {0};
    for (int wanted = MOST_URGENT; wanted >= 0; wanted--) {
        for (size_t i = 0; i < engine->pass.choices.count; i++) {
            Choice *choice = engine->pass.choices.items[i];
            if (!choice->is_pinned && (choice->range.kind == CHOICE_CONDITION) == conditions &&
                urgency(engine, choice) == wanted) {
                ARRAY_PUSH(list, choice);
            }
        }
    }
    return list;
}

static Choice *first_free_choice(const Engine *engine, bool conditions) {
    ChoiceList list = free_choices(engine, conditions);
    Choice *first = list.count > 0 ? list.items[0] : NULL;
    ARRAY_FREE(list);
    return first;
}

// ---- Numbers

// A pin's miss means something only while the pins inside it are satisfied.
static void take_samples(const Engine *engine, Scan *scan) {
    for (; scan && scan->choice->is_known && scan->choice->stamp == engine->pass.stamp;
         scan = scan->outer) {
        Sample sample = {scan->choice->pin, scan->choice->wanted - scan->choice->pin};
        if (scan->sample_count++ == 0 || llabs(sample.miss) < llabs(scan->nearest.miss)) {
            scan->nearest = sample;
            scan->stride = 0;
        }
        scan->latest[1] = scan->latest[0];
        scan->latest[0] = sample;
        if (sample.miss != 0) {
            return;
        }
    }
}

static bool take_value(Scan *scan, int64_t value) {
    for (size_t i = 0; i < scan->tried.count; i++) {
        if (scan->tried.items[i] == value) {
            return false;
        }
    }
    if (value < scan->choice->range.low || value > scan->choice->range.high) {
        return false;
    }
    ARRAY_PUSH(scan->tried, value);
    scan->choice->pin = value;
    return true;
}

static bool pin_next_value(Scan *scan) {
    Sample a = scan->latest[0];
    Sample b = scan->latest[1];
    // A count that makes some operand impossible gives no sample, so leap to where it may give one.
    if (scan->sample_count == 0 && scan->was_refused && scan->leaps < MOST_LEAPS &&
        take_value(scan, LEAP << 2 * scan->leaps)) {
        scan->leaps++;
        return true;
    }
    // A jagged operand could be predicted for ever, so every other turn goes outward.
    bool predicts = scan->tried.count < NARROWEST_SCAN || scan->tried.count % 2 == 0;
    if (predicts && scan->sample_count > 1 && a.miss != b.miss &&
        take_value(scan, a.value - a.miss * (a.value - b.value) / (a.miss - b.miss))) {
        return true;
    }
    if (predicts && scan->sample_count > 0 && take_value(scan, a.value + a.miss)) {
        return true;
    }
    ChoiceRange range = scan->choice->range;
    while (llabs(scan->stride) <= (int64_t)range.high - range.low) {
        int64_t value = scan->nearest.value + scan->stride;
        scan->stride = scan->stride > 0 ? -scan->stride : 1 - scan->stride;
        if (take_value(scan, value)) {
            return true;
        }
    }
    return false;
}

static int64_t first_value(const Choice *choice) {
    int64_t value = choice->range.kind == CHOICE_ADDRESS ? choice->wanted : 0;
    return value < choice->range.low    ? choice->range.low
           : value > choice->range.high ? choice->range.high
                                        : value;
}

static void scan_numbers(Search *search, Scan *outer, size_t most);

// How many of the other numbers to scan inside a scan, after one of its trials.
static size_t inner_scans(const Search *search, const Scan *scan, bool settled) {
    const Engine *engine = search->engine;
    // While a condition keeps flipping they would all fail, and a later sweep pins it.
    const Choice *condition = first_free_choice(engine, true);
    if (scan->depth == DEEPEST_SCAN || !scan->choice->is_known ||
        (condition && urgency(engine, condition) > 0)) {
        return 0;
    }
    // A number that has settled may have had another stable value. That is rare and costly to try.
    if (!scan->outer && search->scan_width == THOROUGH_SCAN &&
        scan->tried.count <= THOROUGH_VALUES) {
        return SIZE_MAX;
    }
    return !settled || engine->pass.has_misfit;
}

static void scan_number(Search *search, Choice *choice, int64_t first, Scan *outer) {
    Engine *engine = search->engine;
    Scan scan = {.choice = choice, .outer = outer, .depth = outer ? outer->depth + 1 : 1};
    scan.nearest.value = first;
    search->scanned = true;
    pin(search, choice);
    size_t width = outer ? NARROWEST_SCAN + search->scan_width / 8 : search->scan_width;
    while (scan.tried.count < width + 2 * (size_t)scan.leaps && !is_over(search) &&
           pin_next_value(&scan)) {
        engine->steps += scan.tried.count / 4;
        bool settled = run_trial(search);
        scan.was_refused = choice->range.kind == CHOICE_COUNT &&
                           (!choice->is_known || (settled && engine->pass.has_misfit));
        if (settled && !engine->pass.has_misfit) {
            take_samples(engine, &scan);
        }
        scan_numbers(search, &scan, inner_scans(search, &scan, settled));
    }
    unpin_last(search);
    ARRAY_FREE(scan.tried);
}

static void scan_numbers(Search *search, Scan *outer, size_t most) {
    ChoiceList numbers = free_choices(search->engine, false);
    size_t count = numbers.count < most ? numbers.count : most;
    int64_t *firsts = memory_zeroed(count, sizeof *firsts);
    for (size_t i = 0; i < count; i++) {
        firsts[i] = first_value(numbers.items[i]);
    }
    for (size_t i = 0; i < count && !is_over(search); i++) {
        scan_number(search, numbers.items[i], firsts[i], outer);
    }
    free(firsts);
    ARRAY_FREE(numbers);
}

// ---- Conditions

static void sweep(Search *search, unsigned conditions_to_pin) {
    (void)run_trial(search);
    Choice *condition = first_free_choice(search->engine, true);
    if (!condition || conditions_to_pin == 0) {
        search->left_conditions |= condition != NULL;
        scan_numbers(search, NULL, SIZE_MAX);
        return;
    }
    pin(search, condition);
    for (condition->pin = 0; condition->pin <= 1 && !is_over(search); condition->pin++) {
        sweep(search, conditions_to_pin - 1);
    }
    unpin_last(search);
}

SearchResult search_for_layout(Engine *engine) {
    Search search = {
        .engine = engine, .last_step = passes_trial_budget(engine), .scan_width = NARROWEST_SCAN};
    for (unsigned conditions = 0; !is_over(&search); conditions += CONDITIONS_PER_SWEEP) {
        search.left_conditions = search.scanned = false;
        sweep(&search, conditions);
        if (search.left_conditions) {
            continue;
        }
        if (!search.scanned || search.scan_width >= LIMIT_SCANNED_VALUES) {
            break;
        }
        search.scan_width *= 2;
    }
    for (size_t i = 0; i < search.best.count; i++) {
        search.best.items[i].choice->is_pinned = true;
        search.best.items[i].choice->pin = search.best.items[i].value;
    }
    ARRAY_FREE(search.pinned);
    ARRAY_FREE(search.best);
    return search.has_best ? SEARCH_FOUND : search.cut_short ? SEARCH_CUT_SHORT : SEARCH_EXHAUSTED;
}
