// A finished program as source that Octo accepts. It is a disassembly of the final ROM in order of
// address, guided by what the assembler knows: where instructions start and what things are called.
// Since the bytes come from the ROM, no feature of the original source can make them differ.
#include "base/unicode.h"
#include "output/disassembler/disassemble.h"
#include "output/formats.h"
#include "output/octo_names.h"
#include "output/report_common.h"

enum { AFTER_MAIN_JUMP = CHIP8_PROGRAM_START + 2, BYTES_PER_LINE = 16 };
enum { COMMENT_COLUMN = 36, LONGEST_COMMENT = 100 };

typedef struct PlainName {
    const Symbol *symbol; // NULL for a label made up here
    const char *spelling;
    uint32_t value;
    struct PlainName *next; // label at the same address
} PlainName;

typedef struct Cell {
    PlainName *labels;
    const Placement *instruction; // that starts here
    bool is_written;
} Cell;

typedef struct Writer {
    const Assembly *assembly;
    Buffer *out;
    OctoNames spellings;
    ARRAY(PlainName) names;
    Cell *cells;
    const char **breakpoints;
    bool octo_adds_jump; // to main, at 0x200; otherwise main must be 0x200
    uint32_t here;       // where Octo would put the next byte
    bool after_skip;
    Span last_comment;
} Writer;

static uint8_t byte_at(const Writer *writer, uint32_t address) {
    Bytes rom = writer->assembly->rom;
    return address - CHIP8_PROGRAM_START < rom.length ? rom.data[address - CHIP8_PROGRAM_START] : 0;
}

static uint16_t word_at(const Writer *writer, uint32_t address) {
    return (uint16_t)(byte_at(writer, address) << 8 | byte_at(writer, address + 1));
}

// ---- Planning

static void mark_written_cells(Writer *writer) {
    const Assembly *assembly = writer->assembly;
    uint32_t first = writer->octo_adds_jump ? AFTER_MAIN_JUMP : CHIP8_PROGRAM_START;
    uint32_t end = CHIP8_PROGRAM_START + (uint32_t)assembly->rom.length;
    for (size_t i = 0; i < assembly->placements.count; i++) {
        const Placement *placement = &assembly->placements.items[i];
        if (placement->section > 0) {
            continue; // its bytes are in the ROM only as some other statement's data
        }
        size_t after = placement->address + placement->bytes.length;
        for (uint32_t at = placement->address; at < after && at < end; at++) {
            writer->cells[at].is_written = at >= first;
        }
        if (placement->kind == PLACED_INSTRUCTION && placement->address >= first && after <= end) {
            writer->cells[placement->address].instruction = placement;
        }
    }
    for (uint32_t at = first; at < end; at++) {
        writer->cells[at].is_written |= byte_at(writer, at) != 0 || at + 1 == end;
    }
}

// A section's labels are where its code runs, and not where the ROM holds it.
static bool is_label_in_rom(const PlainName *name) {
    return name->symbol->kind == SYMBOL_LABEL && name->symbol->section == 0;
}

static void add_label(Writer *writer, PlainName *name) {
    name->next = writer->cells[name->value].labels;
    writer->cells[name->value].labels = name;
}

static void invent_label(Writer *writer, const char *spelling, uint32_t address) {
    PlainName *name = ARENA_NEW(&writer->spellings.arena, PlainName);
    *name = (PlainName){.spelling = spelling, .value = address};
    add_label(writer, name);
}

// Only `main` may be called main, and only if that is where the program starts.
static PlainName *find_entry(Writer *writer) {
    for (size_t i = 0; i < writer->names.count; i++) {
        PlainName *name = &writer->names.items[i];
        if (strcmp(name->symbol->name, "main") == 0 && name->symbol->kind != SYMBOL_ALIAS) {
            writer->octo_adds_jump = name->value != CHIP8_PROGRAM_START && name->value <= 0xFFF &&
                                     writer->assembly->rom.length >= 2 &&
                                     word_at(writer, CHIP8_PROGRAM_START) == (0x1000 | name->value);
            return writer->octo_adds_jump || name->value == CHIP8_PROGRAM_START ? name : NULL;
        }
    }
    return NULL;
}

// Returns the name that stands for main, if there is one.
static const PlainName *plan_names(Writer *writer) {
    for (size_t i = 0; i < writer->assembly->symbols.count; i++) {
        PlainName name = {.symbol = &writer->assembly->symbols.items[i]};
        if (report_symbol_address(name.symbol, &name.value)) {
            ARRAY_PUSH(writer->names, name);
        }
    }
    (void)octo_names_take(&writer->spellings, "main");
    PlainName *entry = find_entry(writer);
    // Names that can stay are taken first, so that a changed one cannot displace them.
    for (size_t i = 0; i < writer->names.count; i++) {
        PlainName *name = &writer->names.items[i];
        if (octo_names_take(&writer->spellings, name->symbol->name) || name == entry) {
            name->spelling = name->symbol->name;
        }
    }
    for (size_t i = writer->names.count; i-- > 0;) {
        PlainName *name = &writer->names.items[i];
        if (!name->spelling) {
            name->spelling = octo_names_take_like(&writer->spellings, name->symbol->name);
        }
        if (is_label_in_rom(name) && name != entry) {
            add_label(writer, name);
        }
    }
    return entry;
}

// Loops and branches jump to places that have no name.
static void name_jump_targets(Writer *writer) {
    for (uint32_t at = CHIP8_PROGRAM_START; at < MEMORY_SIZE; at++) {
        uint32_t target = word_at(writer, at) & 0xFFF;
        if (writer->cells[at].instruction && chip8_decode(word_at(writer, at)) == C8_JUMP &&
            writer->cells[target].is_written && !writer->cells[target].labels) {
            const char *wanted = arena_format(&writer->spellings.arena, "at-%03X", target);
            invent_label(writer, octo_names_take_like(&writer->spellings, wanted), target);
        }
    }
}

// A label `main` at 0x202 would take the place of the jump, so there it has to be a constant.
static void plan_entry(Writer *writer, const PlainName *entry) {
    if (writer->octo_adds_jump && entry->value <= AFTER_MAIN_JUMP) {
        buffer_format(writer->out, ":const main 0x%03X\n", entry->value);
    } else {
        invent_label(writer, "main", writer->octo_adds_jump ? entry->value : CHIP8_PROGRAM_START);
    }
}

// ---- Writing

static void write_string(Buffer *out, const char *string) {
    static const char ESCAPED[] = "\t\n\r\v\\\"";
    buffer_byte(out, '"');
    for (; *string; string++) {
        const char *escaped = strchr(ESCAPED, *string);
        if (escaped) {
            buffer_byte(out, '\\');
        }
        buffer_byte(out, (uint8_t)(escaped ? "tnrv\\\""[escaped - ESCAPED] : *string));
    }
    buffer_byte(out, '"');
}

static void write_address(Writer *writer, uint32_t address) {
    if (writer->cells[address].labels) {
        buffer_string(writer->out, writer->cells[address].labels->spelling);
    } else {
        buffer_format(writer->out, "0x%03X", address);
    }
}

static void write_operand(Writer *writer, char code, uint32_t address) {
    unsigned word = word_at(writer, address);
    switch (code) {
    case 'x':
    case 'y':
        buffer_format(writer->out, "v%x", word >> (code == 'x' ? 8 : 4) & 0xF);
        break;
    case 'n':
    case 'p':
        buffer_format(writer->out, "%u", word >> (code == 'p' ? 8 : 0) & 0xF);
        break;
    case 'b':
        buffer_format(writer->out, "%u", word & 0xFF);
        break;
    default:
        write_address(writer, code == 'l' ? word_at(writer, address + 2) : word & 0xFFF);
    }
}

// The statement as it was written, where that says more than the instruction at `start`.
static void write_comment(Writer *writer, Span span, size_t line_start, size_t start) {
    if (span.start == 0 || span.start == writer->last_comment.start) {
        return;
    }
    writer->last_comment = span;
    Text rest = source_text(&writer->assembly->sources, span);
    Text written = rest;
    (void)text_next_line(&rest, &written);
    written = text_trim(written);
    if (written.length > 0 && written.length <= LONGEST_COMMENT && !text_is(written, ";") &&
        !text_equal_nocase(written, text_from(buffer_as_text(writer->out), start))) {
        report_pad(writer->out, line_start, COMMENT_COLUMN);
        buffer_string(writer->out, " # ");
        unicode_append_printable(writer->out, written);
    }
}

static void write_instruction(Writer *writer, uint32_t address) {
    Buffer *out = writer->out;
    Chip8Operation operation = chip8_decode(word_at(writer, address));
    const char *syntax = chip8_opcode(operation)->syntax;
    // A bare name is a call, but `exit` is an instruction even where it is also a label.
    const PlainName *target = writer->cells[word_at(writer, address) & 0xFFF].labels;
    if (operation == C8_CALL && target && strcmp(target->spelling, "exit") != 0) {
        syntax = "%a";
    }
    size_t line_start = out->length;
    buffer_fill(out, ' ', writer->after_skip ? 4 : 2);
    size_t start = out->length;
    writer->after_skip = text_starts_with(text_of(syntax), "if ");
    for (; *syntax; syntax++) {
        if (*syntax == '%') {
            write_operand(writer, *++syntax, address);
        } else {
            buffer_byte(out, (uint8_t)*syntax);
        }
    }
    write_comment(writer, writer->cells[address].instruction->span, line_start, start);
    buffer_byte(out, '\n');
}

static bool is_marked(const Writer *writer, uint32_t address) {
    return writer->cells[address].labels || writer->breakpoints[address];
}

// 0 if the bytes must be data: Octo has no words for them, or no way to mark a place within them.
static uint32_t instruction_size(const Writer *writer, uint32_t address) {
    const Placement *placement = writer->cells[address].instruction;
    if (!placement) {
        return 0;
    }
    Chip8Operation operation = chip8_decode(word_at(writer, address));
    uint32_t size = operation == C8_SET_I_LONG ? 4 : 2;
    if (operation == C8_INVALID || placement->bytes.length != size ||
        (operation == C8_PLANE && byte_at(writer, address) > 0xF3) ||
        writer->breakpoints[address + 1] ||
        (size == 4 && (is_marked(writer, address + 2) || is_marked(writer, address + 3)))) {
        return 0;
    }
    return size;
}

static uint32_t write_data(Writer *writer, uint32_t start) {
    uint32_t at = start;
    buffer_byte(writer->out, ' ');
    do {
        buffer_string(writer->out, " 0x");
        buffer_hex(writer->out, byte_at(writer, at++), 2);
    } while (at < MEMORY_SIZE && at - start < BYTES_PER_LINE && writer->cells[at].is_written &&
             !writer->cells[at].instruction && !is_marked(writer, at));
    buffer_byte(writer->out, '\n');
    writer->after_skip = false;
    return at - start;
}

static void write_labels(Writer *writer, uint32_t address, const char *directive) {
    for (const PlainName *name = writer->cells[address].labels; name; name = name->next) {
        buffer_format(writer->out, "%s %s\n", directive, name->spelling);
    }
}

// Writes what stands at `address`, and returns how far that moves on.
static uint32_t write_cell(Writer *writer, uint32_t address) {
    const Cell *cell = &writer->cells[address];
    bool starts_at_main = address == CHIP8_PROGRAM_START && !writer->octo_adds_jump;
    if (address != writer->here && !(starts_at_main && writer->here == AFTER_MAIN_JUMP)) {
        buffer_format(writer->out, "\n:org 0x%03X\n", address);
    } else if (cell->labels && (cell->labels->symbol || !strcmp(cell->labels->spelling, "main"))) {
        buffer_byte(writer->out, '\n');
    }
    write_labels(writer, address, ":");
    if (writer->breakpoints[address]) {
        buffer_string(writer->out, "  :breakpoint ");
        write_string(writer->out, writer->breakpoints[address]);
        buffer_byte(writer->out, '\n');
    }
    uint32_t size = instruction_size(writer, address);
    if (size > 0) {
        write_labels(writer, address + 1, "  :next");
        write_instruction(writer, address);
    } else if (cell->is_written) {
        size = write_data(writer, address);
    }
    writer->here = address + size;
    return size > 0 ? size : 1;
}

// Octo's debugger shows these beside the registers. Instructions do without them, because an alias
// may have meant different registers in different parts of the source.
static void write_aliases(Writer *writer) {
    for (size_t i = 0; i < writer->names.count; i++) {
        const PlainName *name = &writer->names.items[i];
        if (name->symbol->kind == SYMBOL_ALIAS) {
            buffer_format(writer->out, ":alias %s v%x\n", name->spelling, name->value & 0xF);
        }
    }
}

// Octo wants at least one field such as %i or %2x, and no other use of %.
static bool is_valid_format(const char *format) {
    const char *field = strchr(format, '%');
    bool valid = field != NULL;
    for (; field && valid; field = strchr(field + 1, '%')) {
        size_t digits = strspn(field + 1, "0123456789");
        valid = field[1 + digits] && strchr("cibx", field[1 + digits]) &&
                !(digits == 1 && field[1] == '0');
    }
    return valid;
}

// The name that the monitor was given, if it still has the value that it had then.
static PlainName *monitored_name(const HashTable *by_name, const Monitor *monitor) {
    uint64_t hash = hash_bytes(0, monitor->name, strlen(monitor->name));
    size_t cursor = 0;
    PlainName *name = hash_table_next(by_name, hash, &cursor);
    while (name &&
           (name->value != monitor->base || strcmp(name->symbol->name, monitor->name) != 0 ||
            (name->symbol->kind == SYMBOL_ALIAS) != monitor->is_register)) {
        name = hash_table_next(by_name, hash, &cursor);
    }
    return name;
}

static void write_monitor(Buffer *out, const Monitor *monitor, const PlainName *name) {
    if (monitor->format && !is_valid_format(monitor->format)) {
        buffer_string(out, "# Octo would refuse the format of ");
    }
    if (name) {
        buffer_format(out, ":monitor %s ", name->spelling);
    } else {
        buffer_format(out, monitor->is_register ? ":monitor v%x " : ":monitor 0x%03X ",
                      monitor->base);
    }
    if (monitor->format) {
        write_string(out, monitor->format);
    } else {
        buffer_format(out, "%u", monitor->length);
    }
    buffer_byte(out, '\n');
}

// They come last, because a monitor cannot name a label further down.
static void write_monitors(Writer *writer, const PlainName *entry) {
    HashTable by_name = {0};
    bool *declared = memory_zeroed(writer->names.count + 1, sizeof *declared);
    for (size_t i = 0; i < writer->names.count; i++) {
        const char *name = writer->names.items[i].symbol->name;
        hash_table_add(&by_name, hash_bytes(0, name, strlen(name)), &writer->names.items[i]);
    }
    buffer_fill(writer->out, '\n', writer->assembly->monitors.count > 0);
    for (size_t i = 0; i < writer->assembly->monitors.count; i++) {
        const Monitor *monitor = &writer->assembly->monitors.items[i];
        const PlainName *name = monitored_name(&by_name, monitor);
        if (name && name != entry && name->symbol->kind != SYMBOL_ALIAS && !is_label_in_rom(name) &&
            !declared[name - writer->names.items]) {
            declared[name - writer->names.items] = true;
            buffer_format(writer->out, ":const %s 0x%03X\n", name->spelling, name->value);
        }
        write_monitor(writer->out, monitor, name);
    }
    free(declared);
    hash_table_free(&by_name);
}

static void write_program(const Assembly *assembly, Buffer *out) {
    Writer writer = {.assembly = assembly, .out = out, .here = AFTER_MAIN_JUMP};
    writer.cells = memory_zeroed(MEMORY_SIZE, sizeof *writer.cells);
    writer.breakpoints = report_breakpoints_by_address(assembly);
    buffer_string(out, "# Written by adder as plain Octo: macros, includes and generators are "
                       "expanded.\n");
    const PlainName *entry = plan_names(&writer);
    plan_entry(&writer, entry);
    mark_written_cells(&writer);
    name_jump_targets(&writer);
    write_aliases(&writer);
    for (uint32_t at = 0; at < MEMORY_SIZE;) {
        at += writer.cells[at].is_written || is_marked(&writer, at) ? write_cell(&writer, at) : 1;
    }
    write_monitors(&writer, entry);
    free(writer.cells);
    free((void *)writer.breakpoints);
    ARRAY_FREE(writer.names);
    octo_names_free(&writer.spellings);
}

void plain_octo_source(const Rendering *rendering, Buffer *out) {
    if (!rendering->context->source_is_rom) {
        write_program(rendering->assembly, out);
        return;
    }
    Binary rom = {INSTRUCTIONS_CHIP8, rendering->assembly->rom, .origin = CHIP8_PROGRAM_START};
    Problem impossible; // it has been assembled, so it fits
    (void)disassemble(&rom, out, &impossible);
}

bool format_plain_octo(Rendering *rendering, const char *path) {
    Buffer text = {0};
    plain_octo_source(rendering, &text);
    return report_finish(rendering, path, &text);
}
