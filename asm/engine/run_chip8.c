// CHIP-8 instructions, the jump to `main`, and the marks left for a debugger.
#include "asm/engine/choices.h"
#include "asm/engine/image.h"
#include "asm/engine/report.h"
#include "asm/engine/run.h"
#include "asm/engine/sections.h"
#include "asm/engine/slips.h"
#include "asm/ir/fields.h"
#include "base/number.h"

enum { HIGHEST_SHORT_ADDRESS = 0xFFF, HIGHEST_REGISTER = 15 };

// The value of an operand, or 0 if it is unknown or does not fit.
static int32_t field_value(Engine *engine, Operand operand) {
    const Term *root = operand.root;
    const FieldRule *rule = field_rule(root->field);
    double number = 0;
    int64_t value = 0;
    if (!operand_number(engine, &operand, &number)) {
        return 0;
    }
    bool is_structure = root->field == FIELD_LOOP || root->field == FIELD_BRANCH;
    if (is_structure && number > HIGHEST_SHORT_ADDRESS) {
        (void)report_warning(
            engine, CODE_RANGE, engine->statement->span,
            "this needs a jump to %s, but a jump reaches only 0xFFF; it will go to %s",
            show_address(engine, number_wrap(number)),
            show_address(engine, number_wrap(number) & HIGHEST_SHORT_ADDRESS));
    }
    // NaN passes Octo's range checks, and becomes 0.
    if (is_structure || (root->flags & TERM_MASKED) || isnan(number)) {
        return number_wrap(number);
    }
    return operand_integer(engine, &operand, rule->low, rule->high, rule->what, &value)
               ? (int32_t)value
               : 0;
}

static void check_platform(Engine *engine, uint16_t instruction) {
    Chip8Platform needed = chip8_platform_needed(instruction);
    if (needed > engine->options->platform) {
        (void)report_error(engine, CODE_INSTRUCTION, engine->statement->span,
                           "this instruction needs %s, but the platform is %s",
                           chip8_platform_title(needed),
                           chip8_platform_title(engine->options->platform));
    }
}

// Octo leaves the field empty until it reaches the label. After `begin` or `else` it leaves the
// whole jump so.
static void mark_unpatched_field(Engine *engine, const Term *root, uint32_t field_address) {
    if (root->op == OP_NAME && (root->flags & TERM_FORWARD)) {
        uint16_t mask = root->field == FIELD_BRANCH ? UINT16_MAX : field_rule(root->field)->mask;
        image_mark_unpatched(engine, field_address, (uint8_t)(mask >> 8), root->name);
        image_mark_unpatched(engine, field_address + 1, (uint8_t)mask, root->name);
    }
}

void run_fields(Engine *engine, const Statement *statement) {
    FieldsForm form = statement->variant;
    uint32_t size = (uint32_t)fields_size(form);
    uint32_t bits =
        form == FIELDS_LONG_INSTRUCTION ? (uint32_t)statement->word << 16 : statement->word;
    const Term *cursor = statement->terms;
    slips_check_chip8_address(engine);
    for (size_t i = 0; i < statement->count; i++) {
        Operand operand = evaluate(engine, &cursor);
        if (operand.value.kind == VALUE_DATA && form <= FIELDS_POINTER) {
            emit_list(engine, operand, size, true);
            return;
        }
        if (operand.value.kind == VALUE_UNKNOWN && operand.root->op == OP_GENERATE &&
            form <= FIELDS_POINTER) {
            uint32_t start = engine->image.address;
            (void)operand_is_known(engine, &operand);
            image_emit(engine, PLACED_DATA, NULL, size);
            choose_size(engine, operand, start, size);
            return;
        }
        if (operand.root->field == FIELD_ADDRESS &&
            statement->word != chip8_opcode(C8_SET_I)->pattern) {
            sections_check_jump(engine, operand);
        }
        bits |= field_encode(operand.root->field, field_value(engine, operand));
        if (engine->program.peeks && form != FIELDS_BYTE) {
            mark_unpatched_field(engine, operand.root, engine->image.address + size - 2);
        }
    }
    uint8_t bytes[] = {(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8),
                       (uint8_t)bits};
    uint16_t first_word = form == FIELDS_INSTRUCTION ? (uint16_t)bits : statement->word;
    if (form >= FIELDS_INSTRUCTION && engine->options->check_platform) {
        check_platform(engine, first_word);
    }
    if (form >= FIELDS_INSTRUCTION && engine->options->warn_all) {
        slips_check_chip8(engine, first_word);
    }
    image_emit(engine, form >= FIELDS_INSTRUCTION ? PLACED_INSTRUCTION : PLACED_DATA,
               bytes + sizeof bytes - size, size);
}

void run_reserve_entry(Engine *engine, const Statement *statement) {
    (void)statement;
    image_reserve_entry(engine);
}

void run_fill_entry(Engine *engine, const Statement *statement) {
    if (engine->image.entry_reserved) {
        const Term *cursor = statement->terms;
        int32_t address = field_value(engine, evaluate(engine, &cursor));
        image_fill_entry(engine, statement->word | field_encode(FIELD_ADDRESS, address));
    }
}

void check_platform_capacity(Engine *engine) {
    Chip8Platform platform = engine->options->platform;
    size_t capacity = chip8_platform_capacity(platform);
    if (!engine->options->check_platform || engine->image.end <= CHIP8_PROGRAM_START + capacity) {
        return;
    }
    Span first_outside = NO_SPAN;
    for (size_t i = engine->assembly->placements.count; i-- > 0;) {
        const Placement *placement = &engine->assembly->placements.items[i];
        if (placement->section == 0 &&
            placement->address + placement->bytes.length > CHIP8_PROGRAM_START + capacity) {
            first_outside = placement->span;
        }
    }
    size_t excess = engine->image.end - CHIP8_PROGRAM_START - capacity;
    (void)report_error_in(engine, CODE_TOO_BIG, NULL, NULL, first_outside,
                          "the program is %zu byte%s too big for %s, which holds %zu", excess,
                          plural_s(excess), chip8_platform_title(platform), capacity);
}

void run_breakpoint(Engine *engine, const Statement *statement) {
    ARRAY_PUSH(engine->assembly->breakpoints,
               (Breakpoint){statement->name->text.chars, engine->image.address,
                            image_section_number(engine)});
}

void run_monitor(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    bool is_register = statement->variant;
    int64_t highest = is_register ? HIGHEST_REGISTER : UINT16_MAX;
    int64_t base = 0;
    int64_t length = 0;
    Operand start = evaluate(engine, &cursor);
    (void)operand_integer(engine, &start, 0, highest, "the address", &base);
    Operand extent = evaluate(engine, &cursor);
    const char *format = extent.value.kind == VALUE_STRING ? operand_string(engine, &extent) : NULL;
    if (!format) {
        (void)operand_integer(engine, &extent, 0, highest, "the length", &length);
    }
    ARRAY_PUSH(engine->assembly->monitors, (Monitor){statement->name->text.chars, is_register,
                                                     (uint32_t)base, (uint32_t)length, format});
}
