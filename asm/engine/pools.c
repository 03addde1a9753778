#include "asm/engine/pools.h"

#include "asm/engine/cascade.h"
#include "asm/engine/program_calls.h"
#include "asm/engine/report.h"
#include "asm/engine/scopes.h"
#include "asm/engine/scratch.h"
#include "asm/engine/sites.h"
#include "base/suggest.h"

enum { SHOWN_USERS = 5, STEPS_PER_CLAIM = 8 };

// Far enough past memory for any error, and low enough that sums do not wrap.
static const uint32_t NO_END = 1U << 30;

typedef struct PoolState {
    const Name *name;
    const Statement *statement; // NULL if the program has not declared it
    AddressRange *ranges;
    size_t range_count; // 0 if some bound is not known
    Claim **claims;
    size_t claim_count;
    uint32_t number; // its index in the Assembly
} PoolState;

static PoolState *pool_named(Engine *engine, const Name *name) {
    Pass *pass = &engine->pass;
    uint64_t hash = hash_mix(0, (uintptr_t)name);
    size_t cursor = 0;
    PoolState *pool = NULL;
    while ((pool = hash_table_next(&pass->pool_index, hash, &cursor))) {
        if (pool->name == name) {
            return pool;
        }
    }
    pool = ARENA_NEW(&pass->arena, PoolState);
    pool->name = name;
    hash_table_add(&pass->pool_index, hash, pool);
    ARRAY_PUSH(pass->pools, pool);
    engine->steps += STEPS_PER_CLAIM;
    return pool;
}

static const Name *name_operand(Engine *engine, Operand operand) {
    Text text;
    return operand_text(engine, &operand, &text) ? names_intern(&engine->program.names, text)
                                                 : NULL;
}

// ---- Declaring and claiming

static bool take_ranges(Engine *engine, const Term *cursor, AddressRange *ranges, size_t count) {
    bool known = true;
    for (size_t i = 0; i < count && take_steps(engine, i / 8); i++) {
        known &= evaluate_memory_range(engine, &cursor, &ranges[i].start, &ranges[i].end);
        for (size_t k = 0; known && k < i; k++) {
            if (ranges[i].start < ranges[k].end && ranges[k].start < ranges[i].end) {
                (void)report_error(engine, CODE_OVERLAP, cursor[-1].span,
                                   "this range overlaps the one from %s to %s",
                                   show_address(engine, ranges[k].start),
                                   show_address(engine, ranges[k].end));
                known = false;
            }
        }
    }
    return known;
}

void run_pool(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    const Name *name = name_operand(engine, evaluate(engine, &cursor));
    if (!name) {
        return;
    }
    PoolState *pool = pool_named(engine, name);
    if (pool->statement) {
        Diagnostic *error = report_error(engine, CODE_REDEFINED, statement->span,
                                         "the pool '%s' is already declared", name->text.chars);
        report_note(engine, error, pool->statement->span, "give all its ranges here");
        return;
    }
    pool->statement = statement;
    if (statement->count % 2 == 0) {
        (void)report_error(engine, CODE_ARGUMENTS, statement->call->spans[statement->count - 1],
                           "this range has a start but no end");
        return;
    }
    size_t count = statement->count / 2;
    pool->ranges = ARENA_ARRAY(&engine->pass.arena, AddressRange, count);
    pool->range_count = take_ranges(engine, cursor, pool->ranges, count) ? count : 0;
}

// Leaves *number alone if the argument at `index` is not given.
static bool number_argument(Engine *engine, const Term *term, const Value *arguments, size_t index,
                            int64_t low, const char *what, int64_t *number) {
    if (index >= term->count) {
        return true;
    }
    Term place = {.span = term->call->spans[index]};
    return operand_integer(engine, &(Operand){.value = arguments[index], .root = &place}, low,
                           MEMORY_SIZE, what, number);
}

static const Scope *scratch_block(Engine *engine, Span span) {
    const Scope *scope = engine->symbols.current;
    while (scope->parent && scope->opener->kind != STATEMENT_OPEN &&
           scope->opener->kind != STATEMENT_CALL) {
        scope = scope->parent;
    }
    if (engine->dialect->instruction_set != INSTRUCTIONS_MOS6502) {
        (void)report_error(engine, CODE_MISPLACED, span, "shared=1 is only for BeebAsm syntax");
    } else if (!scope->parent) {
        (void)report_error(engine, CODE_MISPLACED, span,
                           "a shared variable belongs to a routine, so it must be reserved inside "
                           "braces or a macro");
    }
    return scope->parent ? scope : NULL;
}

Value pools_reserve(Engine *engine, const Term *term, const Value *arguments) {
    if (engine->evaluation.replay) {
        return read_hidden(engine, NULL);
    }
    if (engine->pass.rules.is_finished) {
        (void)report_error(engine, CODE_MISPLACED, term->span, "only the program can @reserve");
        return UNKNOWN_VALUE;
    }
    Claim *claim = site_record(engine, SITE_CLAIM, term, sizeof *claim);
    if (!claim->result) {
        claim->result = names_private(&engine->program.names, text_of("@reserve(...)"));
    }
    Term place = {.span = term->call->spans[0]};
    claim->pool = name_operand(engine, (Operand){.value = arguments[0], .root = &place});
    int64_t size = 0;
    int64_t alignment = 1;
    int64_t shared = 0;
    int64_t fallback = -1;
    const Call *call = term->call;
    claim->is_known = claim->pool != NULL;
    claim->is_known &= number_argument(engine, term, arguments, 1, 0, "the size", &size);
    claim->is_known &= number_argument(engine, term, arguments, call_find_option(call, "align"), 1,
                                       "the alignment", &alignment);
    claim->is_known &= number_argument(engine, term, arguments, call_find_option(call, "default"),
                                       0, "the default address", &fallback);
    claim->is_known &= number_argument(engine, term, arguments, call_find_option(call, "shared"),
                                       -1, "shared", &shared);
    claim->size = (uint32_t)size;
    claim->alignment = (uint32_t)alignment;
    claim->fallback = fallback < 0 ? UNKNOWN_VALUE : value_of_number((double)fallback);
    claim->block = shared ? scratch_block(engine, term->span) : NULL;
    claim->instruction = engine->pass.trace.instructions.count;
    claim->name = engine->evaluation.assigning;
    claim->span = term->span;
    claim->statement = engine->statement;
    claim->expansion = current_expansion(engine);
    ARRAY_PUSH(engine->pass.claims, claim);
    engine->steps += STEPS_PER_CLAIM;
    engine->pass.demanded_unknown = true;
    return read_hidden(engine, claim->result);
}

void pools_name_latest(Engine *engine, const Name *name) {
    Claim *claim = engine->pass.claims.count > 0 ? ARRAY_LAST(engine->pass.claims) : NULL;
    if (claim && claim->statement == engine->statement && !claim->name) {
        claim->name = name;
    }
}

// ---- Serving

static Gap *gaps_of(Engine *engine, const PoolState *pool) {
    Gap *gaps = ARENA_ARRAY(&engine->pass.arena, Gap, pool->range_count);
    for (size_t i = 0; i < pool->range_count; i++) {
        bool is_last = i + 1 == pool->range_count;
        gaps[i] = (Gap){pool->ranges[i].start, is_last ? NO_END : pool->ranges[i].end,
                        is_last ? NULL : &gaps[i + 1]};
    }
    return gaps;
}

// Gaps only shrink, so a claim can start looking where the last of its size and alignment stopped.
static void serve_first_fit(Engine *engine, Claim *claim, Gap *gaps, HashTable *stops) {
    uint64_t kind = (uint64_t)claim->size << 32 | claim->alignment;
    size_t cursor = 0;
    Gap **stop = hash_table_next(stops, hash_mix(0, kind), &cursor);
    if (!stop) {
        stop = arena_copy(&engine->pass.arena, &gaps, sizeof gaps);
        hash_table_add(stops, hash_mix(0, kind), stop);
    }
    Gap *gap = *stop;
    while (gap->next && align_up(gap->start, claim->alignment) + claim->size > gap->end) {
        gap = gap->next;
    }
    *stop = gap;
    claim->address = align_up(gap->start, claim->alignment);
    claim->is_served = true;
    Gap after = {claim->address + claim->size, gap->end, gap->next};
    if (claim->size == 0 || after.start > NO_END / 2) {
        return;
    }
    if (claim->address > gap->start) {
        gap->end = claim->address;
        gap->next = arena_copy(&engine->pass.arena, &after, sizeof after);
    } else {
        gap->start = after.start;
    }
}

// How far the claim passes the end of the pool's last range.
static uint32_t excess_of(const PoolState *pool, const Claim *claim) {
    uint32_t end = claim->address + claim->size;
    for (size_t i = 0; i < pool->range_count; i++) {
        if (claim->address >= pool->ranges[i].start && end <= pool->ranges[i].end) {
            return 0;
        }
    }
    uint32_t pool_end = pool->ranges[pool->range_count - 1].end;
    return claim->is_served && end > pool_end ? end - pool_end : 0;
}

static int by_size_then_place(const void *left, const void *right) {
    const Claim *a = *(Claim *const *)left;
    const Claim *b = *(Claim *const *)right;
    return a->size != b->size ? (a->size < b->size) - (a->size > b->size)
                              : (a->address > b->address) - (a->address < b->address);
}

static void check_room(Engine *engine, PoolState *pool) {
    const Claim *first = NULL;
    uint32_t excess = 0;
    for (size_t i = 0; i < pool->claim_count && take_steps(engine, pool->range_count / 8); i++) {
        uint32_t own = excess_of(pool, pool->claims[i]);
        first = !first && own > 0 ? pool->claims[i] : first;
        excess = own > excess ? own : excess;
    }
    if (!first) {
        return;
    }
    Diagnostic *error =
        report_error_in(engine, CODE_TOO_BIG, first->statement, first->expansion, first->span,
                        "the pool '%s' is full: it needs %u more byte%s", pool->name->text.chars,
                        excess, plural_s(excess));
    report_note(engine, error, pool->statement->span, "it is declared here");
    qsort(pool->claims, pool->claim_count, sizeof *pool->claims, by_size_then_place);
    for (size_t i = 0; i < pool->claim_count && i < SHOWN_USERS; i++) {
        const Claim *user = pool->claims[i];
        report_note(engine, error, user->span, "%s%s%s takes %u byte%s%s", user->name ? "'" : "",
                    user->name ? user->name->text.chars : "this", user->name ? "'" : "", user->size,
                    plural_s(user->size), i == 0 ? ", which is the most" : "");
    }
}

static void report_no_pool(Engine *engine, const Claim *claim) {
    const char *name = claim->pool->text.chars;
    Diagnostic *error = report_error_in(engine, CODE_UNDEFINED, claim->statement, claim->expansion,
                                        claim->span, "there is no pool '%s'", name);
    Suggestion suggestion = suggestion_for(claim->pool->text);
    for (size_t i = 0; error && i < engine->pass.pools.count; i++) {
        if (engine->pass.pools.items[i]->statement) {
            suggestion_consider(&suggestion, engine->pass.pools.items[i]->name->text);
        }
    }
    if (suggestion.best.chars) {
        report_note(engine, error, NO_SPAN, "did you mean '%s'?", suggestion.best.chars);
    } else {
        report_note(engine, error, NO_SPAN, "@pool(\"%s\", start, end) declares it", name);
    }
}

static void serve_defaults(Engine *engine, const PoolState *pool) {
    bool reported = false;
    for (size_t i = 0; i < pool->claim_count; i++) {
        Claim *claim = pool->claims[i];
        claim->is_served = claim->fallback.kind == VALUE_NUMBER;
        claim->address = claim->is_served ? (uint32_t)claim->fallback.number : 0;
        if (!claim->is_served && !reported) {
            report_no_pool(engine, claim);
            reported = true;
        }
    }
}

static void serve(Engine *engine, PoolState *pool) {
    Gap *gaps = gaps_of(engine, pool);
    HashTable stops = {0};
    for (size_t i = 0; i < pool->claim_count; i++) {
        if (!pool->claims[i]->block) {
            serve_first_fit(engine, pool->claims[i], gaps, &stops);
        }
    }
    hash_table_free(&stops);
    scratch_serve(engine, pool->claims, pool->claim_count, gaps);
    check_room(engine, pool);
}

static void group_claims(Engine *engine) {
    Pass *pass = &engine->pass;
    for (size_t i = 0; i < pass->claims.count; i++) {
        Claim *claim = pass->claims.items[i];
        claim->is_served = false;
        if (claim->is_known) {
            pool_named(engine, claim->pool)->claim_count++;
        }
    }
    for (size_t i = 0; i < pass->pools.count; i++) {
        PoolState *pool = pass->pools.items[i];
        pool->claims = ARENA_ARRAY(&pass->arena, Claim *, pool->claim_count);
        pool->claim_count = 0;
    }
    for (size_t i = 0; i < pass->claims.count; i++) {
        if (pass->claims.items[i]->is_known) {
            PoolState *pool = pool_named(engine, pass->claims.items[i]->pool);
            pool->claims[pool->claim_count++] = pass->claims.items[i];
        }
    }
}

// ---- Results

static void mark_reserved(Engine *engine, const Reservation *reservation, uint32_t mark) {
    for (uint32_t i = 0; i < reservation->size && reservation->address + i < MEMORY_SIZE; i++) {
        engine->reserved_by[reservation->address + i] = mark;
    }
    engine->steps += reservation->size / 16;
}

static void publish(Engine *engine, const Claim *claim, uint64_t *hash) {
    Assembly *assembly = engine->assembly;
    const PoolState *pool = claim->is_served ? pool_named(engine, claim->pool) : NULL;
    Value value = pool ? value_of_number(claim->address) : UNKNOWN_VALUE;
    value.is_reserved = pool != NULL;
    engine->statement = claim->statement;
    engine->inexact = pool && pool->statement && excess_of(pool, claim) > 0;
    (void)bind_hidden(engine, claim->result, value);
    if (pool) {
        ARRAY_PUSH(assembly->reservations,
                   (Reservation){.pool = pool->number,
                                 .name = claim->name ? claim->name->text.chars : NULL,
                                 .address = claim->address,
                                 .size = claim->size,
                                 .shared = claim->block != NULL,
                                 .span = claim->span});
        if (!engine->inexact) {
            mark_reserved(engine, &ARRAY_LAST(assembly->reservations),
                          (uint32_t)assembly->reservations.count);
        }
        *hash = hash_mix(hash_mix(*hash, claim->address), claim->size);
        engine->traces_code |= claim->block != NULL;
    }
}

void pools_end_pass(Engine *engine) {
    Assembly *assembly = engine->assembly;
    Pass *pass = &engine->pass;
    if (!engine->reserved_by && pass->claims.count > 0) {
        engine->reserved_by = memory_zeroed(MEMORY_SIZE, sizeof *engine->reserved_by);
    }
    for (size_t i = 0; i < assembly->reservations.count; i++) {
        mark_reserved(engine, &assembly->reservations.items[i], 0);
    }
    assembly->reservations.count = assembly->pools.count = 0;
    group_claims(engine);
    for (size_t i = 0; i < pass->pools.count && !engine->halted; i++) {
        PoolState *pool = pass->pools.items[i];
        if (!pool->statement) {
            serve_defaults(engine, pool);
        } else if (pool->range_count > 0) {
            serve(engine, pool);
        }
        pool->number = (uint32_t)i;
        ARRAY_PUSH(assembly->pools, (Pool){pool->name->text.chars, pool->ranges, pool->range_count,
                                           pool->statement ? pool->statement->span : NO_SPAN});
    }
    uint64_t hash = 0;
    for (size_t i = 0; i < pass->claims.count && !engine->halted; i++) {
        publish(engine, pass->claims.items[i], &hash);
    }
    engine->statement = NULL;
    // This pass checked for clashes with the last one's reservations.
    pass->unsettled |= hash != engine->reservations_hash;
    engine->reservations_hash = hash;
}

// ---- Clashes

// The reservation is then unmarked, so that it gets one warning.
static void warn_of_clash(Engine *engine, Span span, uint32_t address, const char *verb) {
    const Reservation *reservation =
        &engine->assembly->reservations.items[engine->reserved_by[address] - 1];
    const Pool *pool = &engine->assembly->pools.items[reservation->pool];
    const char *name = reservation->name;
    Diagnostic *warning = report_warning(
        engine, CODE_RESERVED, span, "this %s %s, which is reserved%s%s%s", verb,
        show_address(engine, address), name ? " for '" : "", name ? name : "", name ? "'" : "");
    report_note(engine, warning, reservation->span, "%u byte%s from %s %s reserved here",
                reservation->size, plural_s(reservation->size),
                show_address(engine, reservation->address), reservation->size == 1 ? "is" : "are");
    if (pool->span.start == 0) {
        report_note(engine, warning, NO_SPAN,
                    "that is its default; @pool(\"%s\", start, end) gives it another place",
                    pool->name);
    }
    mark_reserved(engine, reservation, 0);
}

void pools_check_write(Engine *engine, uint32_t start, uint32_t end) {
    uint32_t inside = engine->image.own_reservation;
    uint32_t own = inside < MEMORY_SIZE ? engine->reserved_by[inside] : 0;
    for (uint32_t at = start; at < end; at++) {
        uint32_t owner = engine->reserved_by[at];
        if (owner != 0 && owner != own && !cascade_hides_address_error(engine)) {
            warn_of_clash(engine, engine->statement->span, at, "lands on");
        }
    }
}

// A program with a pool has said what is free. One without may have its own variables there.
void pools_check_operand(Engine *engine, Operand address) {
    Value value = address.value;
    if (value.kind != VALUE_NUMBER || value.is_reserved ||
        !(value.number >= 0 && value.number < MEMORY_SIZE)) {
        return;
    }
    const Assembly *assembly = engine->assembly;
    uint32_t owner = engine->reserved_by[(uint32_t)value.number];
    if (owner != 0 &&
        assembly->pools.items[assembly->reservations.items[owner - 1].pool].span.start == 0) {
        warn_of_clash(engine, address.root->span, (uint32_t)value.number, "uses");
    }
}
