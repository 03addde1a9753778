// 6502 instructions: from the form in which an operand was written, and its value, to bytes.
#include "asm/engine/cascade.h"
#include "asm/engine/choices.h"
#include "asm/engine/code_trace.h"
#include "asm/engine/image.h"
#include "asm/engine/pools.h"
#include "asm/engine/report.h"
#include "asm/engine/run.h"
#include "asm/engine/sections.h"
#include "asm/engine/sites.h"
#include "asm/engine/verbose.h"

enum { NO_MODE = MODE_COUNT, BRANCH_BACK = 128, BRANCH_FORWARD = 127 };

// The modes that each form may mean: one with a byte at most for its operand, one with a word.
static const struct {
    uint8_t narrow;
    uint8_t wide;
    const char *description;
} FORMS[] = {
    [FORM_NONE] = {MODE_IMPLIED, NO_MODE, "without an operand"},
    [FORM_LONE_A] = {MODE_ACCUMULATOR, NO_MODE, "on the accumulator"},
    [FORM_IMMEDIATE] = {MODE_IMMEDIATE, NO_MODE, "with #value"},
    [FORM_PLAIN] = {MODE_ZERO_PAGE, MODE_ABSOLUTE, "with an address"},
    [FORM_X] = {MODE_ZERO_PAGE_X, MODE_ABSOLUTE_X, "with address,X"},
    [FORM_Y] = {MODE_ZERO_PAGE_Y, MODE_ABSOLUTE_Y, "with address,Y"},
    [FORM_INDIRECT] = {MODE_INDIRECT, MODE_JUMP_INDIRECT, "with (address)"},
    [FORM_INDIRECT_X] = {MODE_INDIRECT_X, MODE_JUMP_INDIRECT_X, "with (address,X)"},
    [FORM_INDIRECT_Y] = {MODE_INDIRECT_Y, NO_MODE, "with (address),Y"},
};

static bool has_mode(Mnemonic mnemonic, unsigned mode, Mos6502Cpu cpu) {
    return mode != NO_MODE && mos6502_opcode(mnemonic, (AddressMode)mode, cpu);
}

static bool has_form(Mnemonic mnemonic, OperandForm form, Mos6502Cpu cpu) {
    return has_mode(mnemonic, FORMS[form].narrow, cpu) ||
           has_mode(mnemonic, FORMS[form].wide, cpu) ||
           (form == FORM_PLAIN && has_mode(mnemonic, MODE_RELATIVE, cpu));
}

static void emit(Engine *engine, Mnemonic mnemonic, AddressMode mode, int64_t operand,
                 const Operand *written) {
    if (engine->traces_code) {
        trace_instruction(engine, mnemonic, mode, written ? written->value : UNKNOWN_VALUE);
    }
    if (written && written->value.home != 0 && engine->sections.count > 0 &&
        mos6502_has_target(mnemonic, mode)) {
        sections_check_jump(engine, *written);
    } else if (written && engine->reserved_by && mode != MODE_IMMEDIATE) {
        pools_check_operand(engine, *written);
    }
    uint8_t bytes[] = {mos6502_opcode(mnemonic, mode, CPU_65C02)->code, (uint8_t)operand,
                       (uint8_t)((uint64_t)operand >> 8)};
    verbose_instruction(engine, mnemonic, mode, bytes);
    image_emit(engine, PLACED_INSTRUCTION, bytes, mos6502_size(mode));
}

static void refuse_form(Engine *engine, const Statement *statement, OperandForm form) {
    Mnemonic mnemonic = statement->word;
    const char *name = mos6502_mnemonic_name(mnemonic);
    bool is_newer = has_form(mnemonic, form, CPU_65C02);
    Diagnostic *error = NULL;
    if (!mos6502_has_mnemonic(mnemonic, engine->pass.cpu)) {
        error = report_error(engine, CODE_INSTRUCTION, statement->span,
                             "the 6502 has no %s instruction", name);
    } else if (form == FORM_NONE) {
        error = report_error(
            engine, CODE_INSTRUCTION, statement->span, "%s needs an operand%s", name,
            has_mode(mnemonic, MODE_ACCUMULATOR, engine->pass.cpu) ? ", such as A" : "");
    } else if (has_mode(mnemonic, MODE_IMPLIED, engine->pass.cpu)) {
        error =
            report_error(engine, CODE_INSTRUCTION, statement->span, "%s takes no operand", name);
    } else {
        error = report_error(engine, CODE_INSTRUCTION, statement->span, "%s cannot be used %s",
                             name, FORMS[form].description);
    }
    if (is_newer) {
        report_note(engine, error, NO_SPAN, "the 65C02 has this; 'CPU 1' selects it");
    }
    if (form == FORM_INDIRECT) {
        report_note(engine, error, NO_SPAN,
                    "a leading '(' means indirection; group with [ ] instead");
    }
}

static void emit_branch(Engine *engine, Mnemonic mnemonic, Operand operand) {
    int32_t target = 0;
    int64_t offset = -2;
    if (operand_int32(engine, operand, &target)) {
        offset = (int64_t)target - (engine->image.address + 2);
    }
    if (offset < -BRANCH_BACK || offset > BRANCH_FORWARD) {
        int64_t excess = offset < 0 ? -offset - BRANCH_BACK : offset - BRANCH_FORWARD;
        Diagnostic *error = report_error(engine, CODE_BRANCH, operand.root->span,
                                         "this branch is out of range by %lld byte%s",
                                         (long long)excess, plural_s(excess));
        report_note(engine, error, NO_SPAN, "its target is %lld bytes %s, and a branch reaches %d",
                    (long long)(offset < 0 ? -offset : offset), offset < 0 ? "back" : "ahead",
                    offset < 0 ? BRANCH_BACK : BRANCH_FORWARD);
    }
    emit(engine, mnemonic, MODE_RELATIVE, offset, &operand);
}

static void refuse_split_vector(Engine *engine, Span span, int64_t vector) {
    if (engine->pass.cpu == CPU_6502 && !cascade_hides_value_error(engine)) {
        (void)report_error(engine, CODE_INSTRUCTION, span,
                           "the 6502 would take this vector's high byte from %s, not from %s",
                           show_address(engine, vector - 0xFF), show_address(engine, vector + 1));
    } else if (engine->pass.cpu != CPU_6502) {
        report_unportable(engine, span, "refuses a vector at the end of a page, even on the 65C02");
    }
}

static void emit_addressed(Engine *engine, Mnemonic mnemonic, OperandForm form, Operand operand) {
    bool can_be_narrow = has_mode(mnemonic, FORMS[form].narrow, engine->pass.cpu);
    bool can_be_wide = has_mode(mnemonic, FORMS[form].wide, engine->pass.cpu);
    // BeebAsm's first guess at a plain operand is the current address, and at any other, 0.
    bool is_plain = form >= FORM_PLAIN && form <= FORM_Y;
    int64_t value = is_plain ? engine->image.address : 0;
    const char *what = form == FORM_IMMEDIATE ? "an immediate value"
                       : can_be_wide          ? "an address"
                                              : "this mode's zero-page address";
    bool known =
        operand_integer(engine, operand, 0, can_be_wide ? UINT16_MAX : UINT8_MAX, what, &value);
    if (!known && can_be_narrow && can_be_wide) {
        cascade_mark_address(engine, ADDRESS_INEXACT);
    } else if (!known && !can_be_wide && value > UINT8_MAX) {
        report_unportable(engine, operand.root->span,
                          "cannot take a zero-page address from further down here");
    }

    bool wide = can_be_wide && (!can_be_narrow || value > UINT8_MAX);
    if (can_be_narrow && can_be_wide) {
        // That ends any oscillation between the two sizes, and a wide operand is never wrong.
        if (engine->pass.rules.sizes_only_grow && operand.guessed) {
            wide = site_largest_size(engine, operand.root, wide);
        }
        note_decision(engine, operand.guessed, wide);
    }
    AddressMode mode = wide ? FORMS[form].wide : FORMS[form].narrow;
    if (mode == MODE_JUMP_INDIRECT && (value & 0xFF) == 0xFF) {
        refuse_split_vector(engine, operand.root->span, value);
    }
    emit(engine, mnemonic, mode, value, &operand);
}

void run_mos6502(Engine *engine, const Statement *statement) {
    Mnemonic mnemonic = statement->word;
    OperandForm form = statement->variant;
    if (form == FORM_LONE_A && !has_mode(mnemonic, MODE_ACCUMULATOR, engine->pass.cpu)) {
        form = FORM_PLAIN;
    }
    const Term *cursor = statement->terms;
    if (!has_form(mnemonic, form, engine->pass.cpu)) {
        refuse_form(engine, statement, form);
        cascade_mark_address(engine, ADDRESS_INEXACT);
    } else if (form <= FORM_LONE_A) {
        emit(engine, mnemonic, FORMS[form].narrow, 0, NULL);
    } else if (has_mode(mnemonic, MODE_RELATIVE, engine->pass.cpu)) {
        emit_branch(engine, mnemonic, evaluate(engine, &cursor));
    } else {
        emit_addressed(engine, mnemonic, form, evaluate(engine, &cursor));
    }
}

void run_cpu(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    int64_t cpu = CPU_65C02; // while it is unknown, so that nothing below is refused for it
    (void)operand_integer(engine, evaluate_demanded(engine, &cursor), CPU_6502, CPU_65C02,
                          "the CPU", &cpu);
    engine->pass.cpu = (uint8_t)cpu;
    engine->assembly->cpu =
        engine->pass.cpu > engine->assembly->cpu ? engine->pass.cpu : engine->assembly->cpu;
}
