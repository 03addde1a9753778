#include "asm/engine/readings.h"

#include "asm/engine/cascade.h"
#include "asm/engine/image.h"
#include "asm/engine/memo.h"
#include "asm/engine/report.h"
#include "asm/engine/sites.h"
#include "base/number.h"

typedef struct Reading {
    // What this pass asks for.
    enum { WANTS_NOTHING, WANTS_SECTION, WANTS_LABELLED, WANTS_FINAL } wants;
    Home home;
    size_t end_clears; // of the label at the end, if it is one in the same section
    uint32_t start;
    uint32_t end;
    Span span;
    const Statement *statement;
    SectionState *holder;      // the section that stores a whole section's bytes, if any
    struct Reading *next_held; // by the same holder

    // What the last round found.
    Value bytes;
    bool was_cleared;
    uint32_t attempt;
} Reading;

static Reading *begin_reading(Engine *engine, const Term *term) {
    Reading *reading = site_record(engine, SITE_READING, term, sizeof *reading);
    bool is_current = reading->attempt == engine->attempt;
    *reading = (Reading){.span = term->span,
                         .statement = engine->statement,
                         .bytes = is_current ? reading->bytes : UNKNOWN_VALUE,
                         .was_cleared = is_current && reading->was_cleared,
                         .attempt = engine->attempt};
    // Until now, what CLEAR removed has not been kept.
    engine->pass.unsettled |= !engine->has_readings && !engine->pass.rules.is_finished;
    engine->evaluation.guessed = engine->pass.demanded_unknown = engine->has_readings = true;
    engine->pass.fingerprint = value_hash(engine->pass.fingerprint, reading->bytes);
    engine->steps += 4;
    ARRAY_PUSH(engine->pass.readings, reading);
    return reading;
}

static void fill(Engine *engine, Reading *reading, Value *bytes, bool *was_cleared) {
    const SectionState *section = reading->home.section;
    *bytes = UNKNOWN_VALUE;
    *was_cleared = false;
    if (reading->wants == WANTS_NOTHING || (section && section->stamp != engine->pass.stamp)) {
        return;
    }
    const Image *image = section ? &section->image : &engine->image;
    if (section && reading->wants == WANTS_SECTION) {
        reading->start = image->origin;
        reading->end = image->reach < MEMORY_SIZE ? image->reach : MEMORY_SIZE;
    }
    Buffer *out = &engine->scratch;
    out->length = 0;
    size_t length = reading->end - reading->start;
    uint8_t *copy = buffer_extend(out, length);
    image_read(engine, image, reading->start, reading->end, copy);
    if (reading->wants == WANTS_LABELLED) {
        image_undo_clears(engine, image, (AddressRange){reading->start, reading->end},
                          reading->home.clears, reading->end_clears, copy);
    }
    *bytes = memo_of_bytes(engine, buffer_bytes(out));
    *was_cleared =
        reading->wants == WANTS_FINAL && image_was_cleared(image, reading->start, reading->end);
}

static Value result_of(Engine *engine, Reading *reading) {
    StatementKind kind = engine->statement ? engine->statement->kind : STATEMENT_PRINT;
    if (reading->home.section && kind != STATEMENT_PRINT && kind != STATEMENT_ASSERT) {
        reading->home.section->taken = engine->pass.stamp;
    }
    // After the last pass there is nothing to wait for.
    if (engine->pass.rules.is_finished) {
        fill(engine, reading, &reading->bytes, &reading->was_cleared);
    }
    if (reading->was_cleared) {
        (void)report_warning(engine, CODE_EARLY_READ, reading->span,
                             "a CLEAR has removed bytes that were in this range, and this gives "
                             "what is there at the end; start it at a label to get that label's");
    }
    return reading->bytes;
}

Value reading_of_range(Engine *engine, const Term *term, Value start, Value end) {
    Reading *reading = begin_reading(engine, term);
    int64_t low = 0;
    int64_t high = 0;
    if (start.kind == VALUE_UNKNOWN || end.kind == VALUE_UNKNOWN) {
        return UNKNOWN_VALUE;
    }
    if (!number_in_range(start.number, 0, MEMORY_SIZE, &low) ||
        !number_in_range(end.number, low, MEMORY_SIZE, &high)) {
        if (!cascade_hides_value_error(engine)) {
            (void)report_error(engine, CODE_RANGE, term->span, "%s to %s is not a range of memory",
                               show_value(engine, start), show_value(engine, end));
        }
        return reading->bytes;
    }
    uint16_t home = start.home ? start.home : end.home;
    reading->wants = start.home ? WANTS_LABELLED : WANTS_FINAL;
    reading->home = home ? engine->homes.items[home - 1] : (Home){engine->image.section, 0};
    if (end.home && engine->homes.items[end.home - 1].section == reading->home.section) {
        reading->end_clears = engine->homes.items[end.home - 1].clears;
    }
    reading->start = (uint32_t)low;
    reading->end = (uint32_t)high;
    return result_of(engine, reading);
}

Value reading_of_section(Engine *engine, const Term *term, SectionState *section) {
    Reading *reading = begin_reading(engine, term);
    reading->wants = WANTS_SECTION;
    reading->home.section = section;
    return result_of(engine, reading);
}

// ---- A section that holds itself

void readings_note_stored(Engine *engine) {
    SectionState *holder = engine->image.section;
    for (size_t i = engine->pass.readings.count; holder && i-- > 0;) {
        Reading *reading = engine->pass.readings.items[i];
        if (reading->statement != engine->statement || reading->holder) {
            return;
        }
        reading->holder = holder;
        if (reading->wants == WANTS_SECTION) {
            reading->next_held = holder->held;
            holder->held = reading;
        }
    }
}

typedef ARRAY(Reading *) Path;

// Each reading in the path is held by the section that the one before it reads.
static void report_holding_cycle(Engine *engine, const Path *path) {
    const Reading *last = ARRAY_LAST(*path);
    size_t first = path->count - 1;
    while (path->items[first]->holder != last->home.section) {
        first--;
    }
    report_fatal(engine, CODE_CYCLE, last->span, "the section '%s' would hold its own bytes",
                 last->holder->name->text.chars);
    Diagnostic *error = engine->assembly->diagnostics.list.items[0];
    for (size_t i = first; i + 1 < path->count && i < first + LIMIT_DIAGNOSTICS; i++) {
        const Reading *step = path->items[i];
        report_note(engine, error, step->span, "'%s' holds '%s' here",
                    step->holder->name->text.chars, step->home.section->name->text.chars);
    }
}

// A depth-first search, which uses up each section's list of what it holds.
static void check_holding(Engine *engine, SectionState *section) {
    Path path = {0};
    while (!engine->halted) {
        section->held = section->stamp == engine->pass.stamp ? section->held : NULL;
        section->is_on_path = section->held != NULL;
        if (!section->held && path.count == 0) {
            break;
        }
        if (!section->held) {
            section = path.items[--path.count]->holder;
            continue;
        }
        Reading *reading = section->held;
        section->held = reading->next_held;
        ARRAY_PUSH(path, reading);
        section = reading->home.section;
        if (section->is_on_path) {
            report_holding_cycle(engine, &path);
        }
    }
    ARRAY_FREE(path);
}

Span readings_refresh(Engine *engine) {
    Pass *pass = &engine->pass;
    for (size_t i = 0; i < pass->sections.count; i++) {
        check_holding(engine, pass->sections.items[i]);
    }
    Span stale = NO_SPAN;
    for (size_t i = 0; i < pass->readings.count && take_steps(engine, 1); i++) {
        Reading *reading = pass->readings.items[i];
        Reading before = *reading;
        fill(engine, reading, &reading->bytes, &reading->was_cleared);
        if (stale.start == 0 && (!value_identical(before.bytes, reading->bytes) ||
                                 before.was_cleared != reading->was_cleared)) {
            stale = reading->span;
        }
        pass->fingerprint = value_hash(pass->fingerprint, reading->bytes);
    }
    return stale;
}
