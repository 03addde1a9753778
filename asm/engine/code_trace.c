#include "asm/engine/code_trace.h"

#include "asm/engine/image.h"

// The user of a read that goes into the program's bytes, and not into a name.
enum { USED_AS_DATA = 0 };

// Tells a name's definition apart from others before its binding has been made.
static uint64_t definition_key(const Name *name, const Scope *scope, const Statement *statement) {
    return hash_mix(hash_mix(hash_mix(1, (uintptr_t)name), (uintptr_t)scope), (uintptr_t)statement);
}

void trace_instruction(Engine *engine, Mnemonic mnemonic, AddressMode mode, Value operand) {
    CodeTrace *trace = &engine->pass.trace;
    trace->reads.count = mode == MODE_IMMEDIATE ? trace->reads.count : trace->reads_kept;
    trace->reads_kept = trace->reads.count;

    bool is_indirect = mode == MODE_JUMP_INDIRECT || mode == MODE_JUMP_INDIRECT_X;
    bool has_target = mos6502_has_target(mnemonic, mode) && operand.kind == VALUE_NUMBER &&
                      operand.number >= 0 && operand.number < MEMORY_SIZE;
    bool stops = mnemonic == M_JMP || mnemonic == M_BRA || mnemonic == M_RTS || mnemonic == M_RTI ||
                 mnemonic == M_BRK;
    TracedInstruction instruction = {.scope = engine->symbols.current,
                                     .address = engine->image.address,
                                     .target = has_target ? (uint32_t)operand.number : 0,
                                     .home = image_home(engine),
                                     .target_home = has_target ? operand.home : 0,
                                     .size = (uint8_t)mos6502_size(mode),
                                     .runs_on = !stops,
                                     .has_target = has_target,
                                     .is_indirect = is_indirect};
    ARRAY_PUSH(trace->instructions, instruction);
    if (engine->image.last_traced != 0) {
        trace->instructions.items[engine->image.last_traced - 1].next =
            (uint32_t)trace->instructions.count;
    }
    engine->image.last_traced = (uint32_t)trace->instructions.count;
    engine->steps += 2;
}

static bool makes_data(StatementKind kind) {
    // A loop may put its variable in data.
    return kind == STATEMENT_DATA || kind == STATEMENT_SAVE_DATA || kind == STATEMENT_FOR ||
           kind == STATEMENT_FOR_EACH || kind == STATEMENT_ASM;
}

void trace_read(Engine *engine, const Binding *binding, Span span) {
    CodeTrace *trace = &engine->pass.trace;
    const Statement *statement = engine->statement;
    const Name *defining = engine->evaluation.defining;
    if (!statement || !binding->statement ||
        !(defining || statement->kind == STATEMENT_MOS6502 || makes_data(statement->kind))) {
        return;
    }
    // An argument is evaluated outside the scope in which it is bound.
    const Scope *scope =
        binding->statement->kind == STATEMENT_CALL ? binding->scope->parent : binding->scope;
    TracedRead read = {.user = defining
                                   ? definition_key(defining, engine->symbols.current, statement)
                                   : USED_AS_DATA,
                       .used = definition_key(binding->name, scope, binding->statement),
                       .label = binding->kind == BINDING_LABEL ? binding : NULL,
                       .span = span};
    ARRAY_PUSH(trace->reads, read);
    // Whether an instruction's operand is immediate is known only once it has been evaluated.
    if (statement->kind != STATEMENT_MOS6502) {
        trace->reads_kept = trace->reads.count;
    }
    engine->steps += 2;
}

void trace_forget_reads(Engine *engine, Span span) {
    CodeTrace *trace = &engine->pass.trace;
    while (trace->reads.count > 0 &&
           ARRAY_LAST(trace->reads).span.start - span.start < span.length) {
        trace->reads.count--;
    }
    trace->reads_kept =
        trace->reads_kept < trace->reads.count ? trace->reads_kept : trace->reads.count;
}

static int by_user(const void *left, const void *right) {
    uint64_t a = ((const TracedRead *)left)->user;
    uint64_t b = ((const TracedRead *)right)->user;
    return (a > b) - (a < b);
}

static size_t first_read_by(const CodeTrace *trace, uint64_t user) {
    size_t low = 0;
    for (size_t high = trace->reads.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (trace->reads.items[middle].user < user) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Binding **trace_taken_labels(Engine *engine, size_t *count) {
    CodeTrace *trace = &engine->pass.trace;
    size_t total = trace->reads.count;
    const Binding **labels = ARENA_ARRAY(&engine->pass.arena, const Binding *, total);
    bool *followed = ARENA_ARRAY(&engine->pass.arena, bool, total);
    ARRAY_RESERVE(trace->reads, 1);
    qsort(trace->reads.items, total, sizeof *trace->reads.items, by_user);
    *count = 0;
    ARRAY(uint64_t) users = {0};
    ARRAY_PUSH(users, USED_AS_DATA);
    while (users.count > 0) {
        uint64_t user = users.items[--users.count];
        for (size_t i = first_read_by(trace, user);
             i < total && trace->reads.items[i].user == user && !followed[i]; i++) {
            followed[i] = true;
            if (trace->reads.items[i].label) {
                labels[(*count)++] = trace->reads.items[i].label;
            } else {
                ARRAY_PUSH(users, trace->reads.items[i].used);
            }
        }
    }
    ARRAY_FREE(users);
    return labels;
}
