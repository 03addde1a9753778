// The statement loop. Files and macro bodies are frames on an explicit stack, so the depth of a
// recursive macro costs no C stack.
#include "asm/engine/run.h"
#include "asm/engine/cascade.h"
#include "asm/engine/choices.h"
#include "asm/engine/indexing.h"
#include "asm/engine/pools.h"
#include "asm/engine/portable.h"
#include "asm/engine/report.h"
#include "asm/engine/sections.h"
#include "asm/engine/units.h"
#include "asm/engine/verbose.h"

// The macro call that a statement marked may_be_a_macro turns out to be, or else the statement.
static const Statement *statement_meant(Engine *engine, const Statement *statement) {
    // A macro may have the name of a 65C02 instruction, but it is not called on that CPU.
    if (!statement->may_be_a_macro ||
        (statement->kind == STATEMENT_MOS6502 && statement->word < FIRST_EXTRA_MNEMONIC &&
         mos6502_has_mnemonic(statement->word, engine->pass.cpu))) {
        return statement;
    }
    const Statement *call = statement_as_call(engine, statement);
    return call->name && macro_named(engine, call->name) ? call : statement;
}

static const Statement *matching_endif(const Statement *arm) {
    while (arm->partner != 0) {
        arm += arm->partner;
    }
    return arm;
}

static const Statement *skip_arm(Engine *engine, const Statement *arm) {
    if (engine->options->strict) {
        portable_check_skipped(engine, arm);
    }
    return arm + arm->partner;
}

// Takes the first arm whose condition holds. If one is unknown, no arm runs in this pass.
static void run_if(Engine *engine, const Statement *statement) {
    const Statement *arm = statement;
    while (arm->kind == STATEMENT_IF || arm->kind == STATEMENT_ELIF) {
        if (statement_meant(engine, arm) != arm) {
            arm = skip_arm(engine, arm);
            continue;
        }
        const Term *cursor = arm->terms;
        bool truth = false;
        engine->statement = arm;
        Operand condition = evaluate(engine, &cursor);
        demand(engine, &condition);
        bool known = operand_truth(engine, &condition, &truth);
        known = choose_condition(engine, &condition, known, &truth);
        if (!known) {
            const Statement *end = matching_endif(arm);
            ARRAY_PUSH(engine->pass.skipped, (Unit){arm, (size_t)(end - arm)});
            cascade_mark_address(engine, ADDRESS_INEXACT);
            ARRAY_LAST(engine->pass.frames).next = end + 1;
            return;
        }
        if (!truth) {
            arm = skip_arm(engine, arm);
        } else {
            break;
        }
    }
    if (index_is_listening(engine)) {
        index_arms(engine, statement, arm);
    }
    ARRAY_LAST(engine->pass.frames).next = arm + 1;
}

// Reached only by running off the end of the arm before.
static void run_later_arm(Engine *engine, const Statement *statement) {
    while (statement->partner != 0) {
        statement = skip_arm(engine, statement);
    }
    ARRAY_LAST(engine->pass.frames).next = statement + 1;
}

static void run_nothing(Engine *engine, const Statement *statement) {
    (void)engine;
    (void)statement;
}

static void run_asm(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    Operand operand = evaluate_demanded(engine, &cursor);
    Text text;
    if (operand_text(engine, &operand, &text)) {
        Unit unit = unit_of_text(engine, text, operand.root->span, PARSE_INSTRUCTION);
        if (unit.count > 0) {
            (unit.statements->kind == STATEMENT_MOS6502 ? run_mos6502 : run_fault)(engine,
                                                                                   unit.statements);
        }
    }
}

static Runner *const RUNNERS[STATEMENT_KIND_COUNT] = {
    [STATEMENT_FAULT] = run_fault,
    [STATEMENT_LABEL] = run_label,
    [STATEMENT_ASSIGN] = run_assign,
    [STATEMENT_FUNCTION] = run_function,
    [STATEMENT_MOS6502] = run_mos6502,
    [STATEMENT_FIELDS] = run_fields,
    [STATEMENT_BYTES] = run_bytes,
    [STATEMENT_DATA] = run_data,
    [STATEMENT_INCBIN] = run_incbin,
    [STATEMENT_ORG] = run_org,
    [STATEMENT_SKIP] = run_skip,
    [STATEMENT_SKIPTO] = run_skipto,
    [STATEMENT_ALIGN] = run_align,
    [STATEMENT_GUARD] = run_guard,
    [STATEMENT_CLEAR] = run_clear,
    [STATEMENT_COPYBLOCK] = run_copyblock,
    [STATEMENT_RESERVE_ENTRY] = run_reserve_entry,
    [STATEMENT_FILL_ENTRY] = run_fill_entry,
    [STATEMENT_SECTION] = run_section,
    [STATEMENT_SECTION_END] = run_section_end,
    [STATEMENT_POOL] = run_pool,
    [STATEMENT_CPU] = run_cpu,
    [STATEMENT_MAPCHAR] = run_mapchar,
    [STATEMENT_RANDOMIZE] = run_randomize,
    [STATEMENT_SOURCELINE] = run_sourceline,
    [STATEMENT_PRINT] = run_print,
    [STATEMENT_ERROR] = run_error,
    [STATEMENT_ASSERT] = run_assert,
    [STATEMENT_BREAKPOINT] = run_breakpoint,
    [STATEMENT_MONITOR] = run_monitor,
    [STATEMENT_SAVE] = run_save,
    [STATEMENT_PUTFILE] = run_put,
    [STATEMENT_PUTTEXT] = run_put,
    [STATEMENT_PUTBASIC] = run_put,
    [STATEMENT_SAVE_DATA] = run_save_data,
    [STATEMENT_LOCK] = run_lock,
    [STATEMENT_IF] = run_if,
    [STATEMENT_ELIF] = run_later_arm,
    [STATEMENT_ELSE] = run_later_arm,
    [STATEMENT_ENDIF] = run_nothing,
    [STATEMENT_FOR] = run_for,
    [STATEMENT_NEXT] = run_next,
    [STATEMENT_FOR_EACH] = run_for_each,
    [STATEMENT_END_FOR] = run_end_for,
    [STATEMENT_OPEN] = run_open,
    [STATEMENT_CLOSE] = run_close,
    [STATEMENT_MACRO] = run_macro,
    [STATEMENT_ENDMACRO] = run_nothing,
    [STATEMENT_CALL] = run_call,
    [STATEMENT_INCLUDE] = run_include,
    [STATEMENT_ASM] = run_asm,
};

static void leave_frame(Engine *engine) {
    Frame frame = ARRAY_LAST(engine->pass.frames);
    blocks_close_frame(engine, &frame);
    engine->pass.frames.count--;
    if (!frame.path) {
        verbose_macro(engine, "End macro ", frame.call->name, "");
    } else if (frame.path[0] != '\0') {
        include_end(engine, &frame);
    }
}

static void run_frames(Engine *engine) {
    while (engine->pass.frames.count > 0 && !engine->halted) {
        Frame *frame = &ARRAY_LAST(engine->pass.frames);
        if (frame->next >= frame->end) {
            leave_frame(engine);
            continue;
        }
        const Statement *statement = frame->next++;
        if (statement->may_be_a_macro) {
            statement = statement_meant(engine, statement);
        }
        engine->statement = statement;
        engine->inexact = false;
        RUNNERS[statement->kind](engine, statement);
        if (!take_steps(engine, 1)) {
            (void)take_steps_or_halt(engine, 0, statement->span);
        }
    }
}

void run_program(Engine *engine) {
    facts_free(&engine->facts);
    if (engine->dialect->parser_expands) {
        const Statement *first = engine->main.statements;
        ARRAY_PUSH(engine->pass.frames,
                   (Frame){.next = first, .end = first + engine->main.count, .path = ""});
        run_frames(engine);
        return;
    }
    for (size_t i = 0; i < engine->options->sources.count && !engine->halted; i++) {
        engine->statement = NULL;
        include_begin(engine, engine->options->sources.items[i], NULL);
        run_frames(engine);
    }
}
