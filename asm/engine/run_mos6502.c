// 6502 instructions: from the form in which an operand was written, and its value, to bytes.
#include "asm/engine/cascade.h"
#include "asm/engine/choices.h"
#include "asm/engine/code_trace.h"
#include "asm/engine/image.h"
#include "asm/engine/paths.h"
#include "asm/engine/pools.h"
#include "asm/engine/report.h"
#include "asm/engine/run.h"
#include "asm/engine/sections.h"
#include "asm/engine/sites.h"
#include "asm/engine/slips.h"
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
    [FORM_BIT] = {MODE_BIT, MODE_BIT_RELATIVE, "with a bit's number"},
};

static inline bool has_mode(Mnemonic mnemonic, unsigned mode, Mos6502Cpu cpu) {
    return mos6502_opcode(mnemonic, (AddressMode)mode, cpu) != NULL;
}

static bool has_form(Mnemonic mnemonic, OperandForm form, Mos6502Cpu cpu) {
    return has_mode(mnemonic, FORMS[form].narrow, cpu) ||
           has_mode(mnemonic, FORMS[form].wide, cpu) ||
           (form == FORM_PLAIN && has_mode(mnemonic, MODE_RELATIVE, cpu));
}

// Tells the checks that only some programs have.
static NEVER_INLINE void inspect(Engine *engine, Mnemonic mnemonic, AddressMode mode,
                                 const Operand *written) {
    if (engine->options->warn_all) {
        slips_check_mos6502(engine, mnemonic, mode, written ? *written : (Operand){0});
    }
    if (engine->traces_code) {
        trace_instruction(engine, mnemonic, mode, written ? written->value : UNKNOWN_VALUE);
    }
    if (written && written->value.home != 0 && engine->sections.count > 0 &&
        mos6502_has_target(mnemonic, mode)) {
        sections_check_jump(engine, *written);
    } else if (written && engine->reserved_by && mode != MODE_IMMEDIATE) {
        pools_check_operand(engine, *written);
    }
}

// `bit` is 0 but for Rockwell's instructions.
static ALWAYS_INLINE void emit(Engine *engine, Mnemonic mnemonic, AddressMode mode, int64_t bit,
                               int64_t operand, const Operand *written) {
    Mos6502Cpu cpu = engine->pass.cpu;
    if (engine->options->warn_all || engine->traces_code || engine->sections.count > 0 ||
        engine->reserved_by) {
        inspect(engine, mnemonic, mode, written);
    }
    uint8_t bytes[] = {
        (uint8_t)(mos6502_opcode(mnemonic, mode, cpu)->code + (bit << MOS6502_BIT_SHIFT)),
        (uint8_t)operand, (uint8_t)((uint64_t)operand >> 8)};
    // BRA is no real branch: it always takes its extra cycle.
    engine->image.cycles += mos6502_instruction(mnemonic, mode, cpu).cycles + (mnemonic == M_BRA);
    verbose_instruction(engine, mnemonic, mode, bytes);
    image_emit(engine, PLACED_INSTRUCTION, bytes, mos6502_size(mode));
}

static void name_cpu_with_form(Engine *engine, Diagnostic *error, Mnemonic mnemonic,
                               OperandForm form) {
    if (has_form(mnemonic, form, CPU_65C02)) {
        report_note(engine, error, NO_SPAN, "the 65C02 has this; 'CPU 1' selects it");
    } else if (has_form(mnemonic, form, CPU_6502X)) {
        report_note(engine, error, NO_SPAN, "it is undocumented; @cpu(\"6502x\") allows it");
    } else if (has_form(mnemonic, form, CPU_R65C02)) {
        report_note(engine, error, NO_SPAN,
                    "Rockwell's 65C02 has this; @cpu(\"r65c02\") selects it");
    }
}

static NEVER_INLINE void refuse_form(Engine *engine, const Statement *statement, OperandForm form) {
    Mnemonic mnemonic = statement->word;
    const char *name = mos6502_mnemonic_name(mnemonic);
    Diagnostic *error = NULL;
    if (!mos6502_has_mnemonic(mnemonic, engine->pass.cpu)) {
        error =
            report_error(engine, CODE_INSTRUCTION, statement->span, "the %s has no %s instruction",
                         mos6502_base_cpu(engine->pass.cpu) == CPU_6502 ? "6502" : "65C02", name);
    } else if (form == FORM_NONE) {
        error = report_error(
            engine, CODE_INSTRUCTION, statement->span, "%s needs an operand%s", name,
            has_mode(mnemonic, MODE_ACCUMULATOR, engine->pass.cpu) ? ", such as A" : "");
    } else if (has_mode(mnemonic, MODE_IMPLIED, engine->pass.cpu) &&
               !has_form(mnemonic, FORM_PLAIN, engine->pass.cpu)) {
        error =
            report_error(engine, CODE_INSTRUCTION, statement->span, "%s takes no operand", name);
    } else {
        error = report_error(engine, CODE_INSTRUCTION, statement->span, "%s cannot be used %s",
                             name, FORMS[form].description);
    }
    name_cpu_with_form(engine, error, mnemonic, form);
    if (form == FORM_INDIRECT) {
        report_note(engine, error, NO_SPAN,
                    "a leading '(' means indirection; group with [ ] instead");
    }
}

static int64_t branch_offset(Engine *engine, AddressMode mode, const Operand *operand) {
    int32_t target = 0;
    int64_t offset = -(int64_t)mos6502_size(mode);
    if (operand_int32(engine, operand, &target)) {
        offset = (int64_t)target - (engine->image.address + mos6502_size(mode));
    }
    if (offset < -BRANCH_BACK || offset > BRANCH_FORWARD) {
        int64_t excess = offset < 0 ? -offset - BRANCH_BACK : offset - BRANCH_FORWARD;
        Diagnostic *error = report_error(engine, CODE_BRANCH, operand->root->span,
                                         "this branch is out of range by %lld byte%s",
                                         (long long)excess, plural_s(excess));
        report_note(engine, error, NO_SPAN, "its target is %lld bytes %s, and a branch reaches %d",
                    (long long)(offset < 0 ? -offset : offset), offset < 0 ? "back" : "ahead",
                    offset < 0 ? BRANCH_BACK : BRANCH_FORWARD);
    }
    return offset;
}

static NEVER_INLINE void emit_bit_instruction(Engine *engine, const Statement *statement) {
    Mnemonic mnemonic = statement->word;
    bool branches = has_mode(mnemonic, MODE_BIT_RELATIVE, engine->pass.cpu);
    if (statement->count != 2U + branches) {
        (void)report_error(engine, CODE_ARGUMENTS, statement->span,
                           "this must be %s bit, address%s", mos6502_mnemonic_name(mnemonic),
                           branches ? ", target" : "");
        cascade_mark_address(engine, ADDRESS_INEXACT);
        return;
    }
    const Term *cursor = statement->terms;
    int64_t bit = 0;
    int64_t bytes = 0;
    Operand first = evaluate(engine, &cursor);
    (void)operand_integer(engine, &first, 0, MOS6502_BITS - 1, "the bit", &bit);
    Operand last = evaluate(engine, &cursor);
    (void)operand_integer(engine, &last, 0, UINT8_MAX, "this zero-page address", &bytes);
    if (branches) {
        last = evaluate(engine, &cursor);
        bytes += branch_offset(engine, MODE_BIT_RELATIVE, &last) * 256;
    }
    emit(engine, mnemonic, branches ? MODE_BIT_RELATIVE : MODE_BIT, bit, bytes, &last);
}

static void refuse_split_vector(Engine *engine, Span span, int64_t vector) {
    bool is_nmos = mos6502_base_cpu(engine->pass.cpu) == CPU_6502;
    if (is_nmos && !cascade_hides_value_error(engine)) {
        (void)report_error(engine, CODE_INSTRUCTION, span,
                           "the 6502 would take this vector's high byte from %s, not from %s",
                           show_address(engine, vector - 0xFF), show_address(engine, vector + 1));
    } else if (!is_nmos) {
        report_unportable(engine, span, "refuses a vector at the end of a page, even on the 65C02");
    }
}

static void emit_addressed(Engine *engine, Mnemonic mnemonic, OperandForm form, const Term *cursor,
                           bool has_narrow, bool can_be_wide) {
    Operand operand = evaluate(engine, &cursor);
    bool can_be_narrow = has_narrow && !(can_be_wide && engine->evaluation.is_absolute);
    // BeebAsm's first guess at a plain operand is the current address, and at any other, 0.
    bool is_plain = form >= FORM_PLAIN && form <= FORM_Y;
    int64_t value = is_plain ? engine->image.address : 0;
    const char *what = form == FORM_IMMEDIATE ? "an immediate value"
                       : can_be_wide          ? "an address"
                                              : "this mode's zero-page address";
    bool known =
        operand_integer(engine, &operand, 0, can_be_wide ? UINT16_MAX : UINT8_MAX, what, &value);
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
    emit(engine, mnemonic, mode, 0, value, &operand);
}

static OperandMark mark_of(Engine *engine, const Statement *statement) {
    const Term *operand = statement->terms;
    const Binding *binding =
        engine->pass.has_marks && statement->count > 0 && (operand->flags & TERM_LAST)
            ? binding_of_lone_name(engine, operand)
            : NULL;
    return binding ? binding->mark : MARK_NONE;
}

void run_mos6502(Engine *engine, const Statement *statement) {
    Mnemonic mnemonic = statement->word;
    OperandForm form = statement->variant;
    if (form == FORM_LONE_A && !has_mode(mnemonic, MODE_ACCUMULATOR, engine->pass.cpu)) {
        form = FORM_PLAIN;
    }
    OperandMark mark = mark_of(engine, statement);
    form = form == FORM_PLAIN && mark == MARK_IMMEDIATE ? FORM_IMMEDIATE : form;
    engine->evaluation.is_absolute = mark == MARK_ABSOLUTE;
    const Term *cursor = statement->terms;
    bool has_narrow = has_mode(mnemonic, FORMS[form].narrow, engine->pass.cpu);
    bool has_wide = has_mode(mnemonic, FORMS[form].wide, engine->pass.cpu);
    if (!has_narrow && !has_wide) {
        if (form == FORM_PLAIN && has_mode(mnemonic, MODE_RELATIVE, engine->pass.cpu)) {
            Operand target = evaluate(engine, &cursor);
            emit(engine, mnemonic, MODE_RELATIVE, 0, branch_offset(engine, MODE_RELATIVE, &target),
                 &target);
        } else {
            refuse_form(engine, statement, form);
            cascade_mark_address(engine, ADDRESS_INEXACT);
        }
    } else if (form <= FORM_LONE_A) {
        emit(engine, mnemonic, FORMS[form].narrow, 0, 0, NULL);
    } else if (form == FORM_BIT) {
        emit_bit_instruction(engine, statement);
    } else {
        emit_addressed(engine, mnemonic, form, cursor, has_narrow, has_wide);
    }
    if (engine->evaluation.is_absolute && form > FORM_LONE_A && (form == FORM_BIT || !has_wide)) {
        (void)report_error(engine, CODE_INSTRUCTION, statement->span, "%s has no absolute form %s",
                           mos6502_mnemonic_name(mnemonic), FORMS[form].description);
    }
}

static void read_cpu_name(Engine *engine, Operand operand, int64_t *cpu) {
    Text name;
    if (!operand_text(engine, &operand, &name)) {
        return;
    }
    if (mos6502_find_cpu(name) != CPU_COUNT) {
        *cpu = mos6502_find_cpu(name);
        return;
    }
    (void)report_error(engine, CODE_RANGE, operand.root->span,
                       "the CPU must be \"6502\", \"6502x\", \"65c02\" or \"r65c02\"");
}

void run_cpu(Engine *engine, const Statement *statement) {
    // The whole program needs a CMOS chip if any part does, and then any extra instructions.
    static const uint8_t RANK[CPU_COUNT] = {[CPU_6502X] = 1, [CPU_65C02] = 2, [CPU_R65C02] = 3};
    const Term *cursor = statement->terms;
    Operand operand = evaluate_demanded(engine, &cursor);
    int64_t cpu = CPU_65C02; // while it is unknown, so that little below is refused for it
    if (statement->variant) {
        read_cpu_name(engine, operand, &cpu);
    } else {
        (void)operand_integer(engine, &operand, CPU_6502, CPU_65C02, "the CPU", &cpu);
    }
    engine->pass.cpu = (uint8_t)cpu;
    if (RANK[cpu] > RANK[engine->assembly->cpu]) {
        engine->assembly->cpu = engine->pass.cpu;
    }
}
