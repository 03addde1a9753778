#include "asm/engine/slips.h"

#include "asm/engine/image.h"
#include "asm/engine/paths.h"
#include "asm/engine/report.h"
#include "asm/engine/sections.h"

// ---- 6502

static void check_missing_hash(Engine *engine, Mnemonic mnemonic, Operand operand) {
    const Term *root = operand.root;
    if ((root->op != OP_LOW && root->op != OP_HIGH) ||
        !mos6502_opcode(mnemonic, MODE_IMMEDIATE, engine->pass.cpu)) {
        return;
    }
    // LO() of a zero-page name is how BeebAsm is told that a name further down is one.
    const Binding *whole = root->op == OP_LOW ? binding_of_lone_name(engine, root - 1) : NULL;
    if (whole && whole->value.kind == VALUE_NUMBER && whole->value.number <= UINT8_MAX) {
        return;
    }
    Diagnostic *warning =
        report_warning(engine, CODE_SLIP, root->span,
                       "this reads address %s; for the byte itself, put '#' before it [-Wall]",
                       show_address(engine, (int64_t)operand.value.number));
    report_fix(engine, warning, (Fix){{root->span.start, 0}, "#"});
}

// Whether an instruction could be part of a loop that does nothing but take time.
static bool only_counts(Mnemonic mnemonic, AddressMode mode) {
    return mnemonic == M_DEX || mnemonic == M_DEY || mnemonic == M_INX || mnemonic == M_INY ||
           mnemonic == M_NOP || mnemonic == M_DEA || mnemonic == M_INA || mnemonic == M_SEC ||
           mode == MODE_RELATIVE ||
           ((mnemonic == M_DEC || mnemonic == M_INC) && mode == MODE_ACCUMULATOR) ||
           ((mnemonic == M_SBC || mnemonic == M_LDX || mnemonic == M_LDY || mnemonic == M_CPX ||
             mnemonic == M_CPY) &&
            mode == MODE_IMMEDIATE);
}

static void warn_of_crossing(Engine *engine, const Crossing *crossing, const char *code) {
    Diagnostic *warning = report_warning(
        engine, CODE_SLIP, crossing->span,
        "this branch in %s crosses a page, so it takes a cycle more when taken [-Wall]", code);
    report_note(engine, warning, NO_SPAN, "KEEP_IN_PAGE in \"adder/pages\" moves such code");
}

static void check_branch(Engine *engine, Mnemonic mnemonic, AddressMode mode, Operand operand) {
    Slips *slips = &engine->pass.slips;
    int64_t next = engine->image.address + mos6502_size(mode);
    double target = operand.value.number;
    if (target < 0 || target >= MEMORY_SIZE || (int64_t)target >> 8 == next >> 8) {
        return;
    }
    Crossing crossing = {engine->statement->span, image_section_number(engine),
                         engine->image.cycles};
    bool is_delay = target >= slips->counting_from && target < engine->image.address &&
                    (mnemonic == M_BNE || mnemonic == M_BPL || mnemonic == M_BCS);
    if (is_delay) {
        warn_of_crossing(engine, &crossing, "a delay loop");
    } else {
        ARRAY_PUSH(slips->crossings, crossing);
    }
}

void slips_check_mos6502(Engine *engine, Mnemonic mnemonic, AddressMode mode, Operand operand) {
    Slips *slips = &engine->pass.slips;
    uint32_t address = engine->image.address;
    slips->counting_from = address == slips->next_address ? slips->counting_from : address;
    slips->next_address = address + mos6502_size(mode);
    slips->counting_from = only_counts(mnemonic, mode) ? slips->counting_from : slips->next_address;
    if (operand.value.kind == VALUE_NUMBER && mode == MODE_ZERO_PAGE) {
        check_missing_hash(engine, mnemonic, operand);
    } else if (operand.value.kind == VALUE_NUMBER &&
               (mode == MODE_RELATIVE || mode == MODE_BIT_RELATIVE)) {
        check_branch(engine, mnemonic, mode, operand);
    }
}

void slips_end_pass(Engine *engine) {
    const Pass *pass = &engine->pass;
    for (size_t i = 0; i < pass->slips.crossings.count && !pass->unsettled; i++) {
        const Crossing *crossing = &pass->slips.crossings.items[i];
        for (size_t j = 0; j < pass->timed_ranges.count && take_steps(engine, 1); j++) {
            const TimedRange *range = &pass->timed_ranges.items[j];
            if (section_number_of(engine, range->start->value) == crossing->section &&
                crossing->cycles - range->start->cycles < (uint32_t)range->answer) {
                warn_of_crossing(engine, crossing, "code that @cycles times");
                break;
            }
        }
    }
}

// ---- CHIP-8

static bool lacks_xochip(const Engine *engine) {
    return engine->options->platform != PLATFORM_XOCHIP;
}

void slips_check_chip8_address(Engine *engine) {
    if (engine->options->warn_all && lacks_xochip(engine) &&
        engine->image.address < CHIP8_PROGRAM_START && engine->image.exactness == ADDRESS_EXACT &&
        !engine->pass.slips.warned_of_low_bytes) {
        engine->pass.slips.warned_of_low_bytes = true;
        (void)report_warning(engine, CODE_SLIP, engine->statement->span,
                             "this is placed below 0x200, where %s keeps its interpreter [-Wall]",
                             chip8_platform_title(engine->options->platform));
    }
}

// Follows i through straight code, from `i := address` to a write.
void slips_check_chip8(Engine *engine, uint16_t instruction) {
    Slips *slips = &engine->pass.slips;
    const char *platform = chip8_platform_title(engine->options->platform);
    uint32_t address = engine->image.address;
    const Binding *label = engine->pass.last_label;
    // Other code may jump to a label, or write a different address into the instruction there.
    bool is_labelled = label && label->value.number >= address && label->value.number < address + 2;
    uint16_t low_i = address == slips->next_address && !is_labelled ? slips->low_i : 0;
    slips->next_address = address + 2;
    slips->low_i = 0;
    if (!lacks_xochip(engine)) {
        return;
    }
    if (!engine->options->check_platform && chip8_platform_needed(instruction) == PLATFORM_XOCHIP) {
        (void)report_warning(engine, CODE_SLIP, engine->statement->span,
                             "this instruction needs XO-CHIP, but maxSize is that of %s [-Wall]",
                             platform);
    }
    Chip8Operation operation = chip8_decode(instruction);
    if (operation == C8_SET_I && !is_labelled && (instruction & 0xFFF) < CHIP8_PROGRAM_START) {
        slips->low_i = (uint16_t)((instruction & 0xFFF) + 1);
    } else if ((operation == C8_SAVE || operation == C8_BCD) && low_i != 0) {
        (void)report_warning(engine, CODE_SLIP, engine->statement->span,
                             "this writes to %s, where %s keeps its interpreter [-Wall]",
                             show_address(engine, low_i - 1), platform);
    } else if (instruction >> 12 >= 6 && instruction >> 12 <= 8) {
        slips->low_i = low_i; // arithmetic on registers leaves i alone
    }
}
