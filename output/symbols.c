// Symbol files: octo-cli's CSV, three forms that BBC Micro emulators read, and JSON.
#include "base/hash.h"
#include "base/number.h"
#include "base/numerals.h"
#include "base/unicode.h"
#include "output/formats.h"
#include "output/report_common.h"

// The constants of inner scopes are mostly loop counters and macro arguments.
static bool is_listed(const Symbol *symbol) {
    return symbol->top_level || symbol->kind == SYMBOL_LABEL;
}

static const char *full_name(const Symbol *symbol) {
    bool has_path = !symbol->top_level && symbol->path;
    return has_path ? symbol->path + (symbol->path[0] == '.') : symbol->name;
}

// ---- CSV

static void write_csv_field(Buffer *out, const char *field) {
    bool quoted = strpbrk(field, "\n,\"") != NULL;
    buffer_fill(out, '"', quoted);
    for (; *field; field++) {
        buffer_fill(out, (uint8_t)*field, *field == '"' ? 2 : 1);
    }
    buffer_fill(out, '"', quoted);
}

static void start_csv_row(Buffer *out, const char *type, const char *name) {
    buffer_format(out, "%s,", type);
    write_csv_field(out, name);
    buffer_byte(out, ',');
}

// octo-cli shows a value that no int can hold as the lowest int.
static void write_csv_row(Buffer *out, const char *type, const char *name, double value) {
    int64_t whole = INT32_MIN;
    (void)number_in_range(value, INT32_MIN, INT32_MAX, &whole);
    start_csv_row(out, type, name);
    buffer_format(out, "%ld\n", (long)whole);
}

static void write_csv_aliases(const Assembly *assembly, Buffer *out) {
    static const char *const BUILT_IN[] = {"unpack-hi", "unpack-lo"};
    double registers[] = {0, 1};
    Buffer others = {0};
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        if (symbol->kind != SYMBOL_ALIAS) {
            continue;
        }
        bool is_low = strcmp(symbol->name, BUILT_IN[1]) == 0;
        if (is_low || strcmp(symbol->name, BUILT_IN[0]) == 0) {
            registers[is_low] = symbol->value.number;
        } else {
            write_csv_row(&others, "alias", symbol->name, symbol->value.number);
        }
    }
    for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++) {
        write_csv_row(out, "alias", BUILT_IN[i], registers[i]);
    }
    buffer_text(out, buffer_as_text(&others));
    buffer_free(&others);
}

// A monitor of a bare address is named by it in decimal. A second monitor of one name takes the
// place of the first.
static void write_csv_monitors(const Assembly *assembly, Buffer *out) {
    Arena arena = {0};
    HashTable by_name = {0};
    Monitor *kept = ARENA_ARRAY(&arena, Monitor, assembly->monitors.count);
    size_t count = 0;
    for (size_t i = 0; i < assembly->monitors.count; i++) {
        Monitor monitor = assembly->monitors.items[i];
        double number = 0;
        if (ascii_is_digit(monitor.name[0]) && numeral_parse_option(monitor.name, &number)) {
            monitor.name = arena_format(&arena, "%u", monitor.base);
        }
        uint64_t hash = hash_bytes(0, monitor.name, strlen(monitor.name));
        size_t cursor = 0;
        Monitor *slot = hash_table_next(&by_name, hash, &cursor);
        while (slot && strcmp(slot->name, monitor.name) != 0) {
            slot = hash_table_next(&by_name, hash, &cursor);
        }
        if (!slot) {
            slot = &kept[count++];
            hash_table_add(&by_name, hash, slot);
        }
        *slot = monitor;
    }
    for (const Monitor *monitor = kept; monitor < kept + count; monitor++) {
        start_csv_row(out, "monitor", monitor->name);
        write_csv_field(out, monitor->format ? monitor->format
                                             : arena_format(&arena, "%u", monitor->length));
        buffer_byte(out, '\n');
    }
    hash_table_free(&by_name);
    arena_free(&arena);
}

static void write_csv(const Assembly *assembly, Buffer *out) {
    buffer_string(out,
                  assembly->sections.count > 0 ? "type,name,value,section\n" : "type,name,value\n");
    const char **breakpoints = report_breakpoints_by_address(assembly);
    for (uint32_t address = 0; address < MEMORY_SIZE; address++) {
        if (breakpoints[address]) {
            write_csv_row(out, "breakpoint", breakpoints[address], address);
        }
    }
    free((void *)breakpoints);
    for (size_t i = 0; i < assembly->symbols.count && !report_is_full(out); i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        if (is_listed(symbol) && symbol->kind != SYMBOL_ALIAS &&
            symbol->value.kind == VALUE_NUMBER) {
            write_csv_row(out, "constant", full_name(symbol), symbol->value.number);
            if (symbol->section > 0) {
                out->data[out->length - 1] = ',';
                write_csv_field(out, report_section_name(assembly, symbol->section));
                buffer_byte(out, '\n');
            }
        }
    }
    if (assembly->syntax == SYNTAX_OCTO) {
        write_csv_aliases(assembly, out);
        write_csv_monitors(assembly, out);
    }
}

// ---- Emulators

typedef enum EmulatorForm { FORM_DICTIONARY, FORM_ASSIGNMENTS, FORM_VICE } EmulatorForm;

// A longer name overruns a buffer in b-em or in BeebEm.
static const size_t LONGEST_NAMES[] = {
    [FORM_DICTIONARY] = 79, [FORM_ASSIGNMENTS] = 122, [FORM_VICE] = 63};

// A comment above the labels of each section. b-em passes over a line that has no '='.
static void note_section(const Assembly *assembly, uint32_t *current, const Symbol *symbol,
                         Buffer *out) {
    if (symbol->kind != SYMBOL_LABEL || symbol->section == *current) {
        return;
    }
    *current = symbol->section;
    const char *name = report_section_name(assembly, symbol->section);
    buffer_string(out, name ? "\\ section " : "\\ outside sections");
    unicode_append_printable(out, name ? (Text){name, strcspn(name, "=")} : text_of(""));
    buffer_byte(out, '\n');
}

static void write_for_emulator(Assembly *assembly, EmulatorForm form, Buffer *out) {
    const char *separator = "";
    uint32_t section = 0;
    buffer_string(out, form == FORM_DICTIONARY ? "[{" : "");
    for (size_t i = 0; i < assembly->symbols.count && !report_is_full(out); i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        uint32_t address = 0;
        if (!is_listed(symbol) || !report_symbol_address(symbol, &address)) {
            continue;
        }
        if (strlen(full_name(symbol)) > LONGEST_NAMES[form]) {
            (void)diagnostics_add(
                &assembly->diagnostics, SEVERITY_WARNING, CODE_OUTPUT, symbol->span,
                "the symbol file leaves this name out: emulators take at most %zu characters",
                LONGEST_NAMES[form]);
        } else if (form == FORM_DICTIONARY) {
            buffer_format(out, "%s'%s':%uL", separator, full_name(symbol), address);
            separator = ",";
        } else if (form == FORM_ASSIGNMENTS) {
            note_section(assembly, &section, symbol, out);
            // b-em drops the character before the '=', whatever it is.
            buffer_format(out, "%s = &%04X\n", full_name(symbol), address);
        } else {
            buffer_format(out, "al %04X .%s\n", address, full_name(symbol));
        }
    }
    buffer_string(out, form == FORM_DICTIONARY ? "}]\n" : "");
}

// ---- JSON

static json_t *named_entry(const char *name) {
    return json_pack("{so}", "name", json_of_string(name));
}

static json_t *describe_symbol(const Assembly *assembly, Locator *locator, const Symbol *symbol) {
    static const char *const KINDS[] = {"label", "constant", "alias"};
    Value value = symbol->value;
    json_t *entry = named_entry(full_name(symbol));
    json_put(entry, "kind", json_string(KINDS[symbol->kind]));
    json_put(entry, "value",
             value.kind == VALUE_STRING ? json_of_text(value_text(value))
                                        : json_of_number(value.number));
    report_json_section(assembly, symbol->section, entry);
    report_json_place(locator, symbol->span, entry);
    return entry;
}

static json_t *describe_monitor(const Monitor *monitor) {
    json_t *entry = named_entry(monitor->name);
    json_put(entry, monitor->is_register ? "register" : "address", json_integer(monitor->base));
    if (monitor->format) {
        json_put(entry, "format", json_of_string(monitor->format));
    } else {
        json_put(entry, "length", json_integer(monitor->length));
    }
    return entry;
}

static void write_json_pools(const Assembly *assembly, Locator *locator, JsonReport *report) {
    if (assembly->pools.count == 0) {
        return;
    }
    json_report_list(report, "pools");
    for (size_t i = 0; i < assembly->pools.count; i++) {
        const Pool *pool = &assembly->pools.items[i];
        json_t *ranges = json_array();
        for (size_t j = 0; j < pool->range_count; j++) {
            (void)json_array_append_new(
                ranges, json_pack("[ii]", (int)pool->ranges[j].start, (int)pool->ranges[j].end));
        }
        json_t *entry = named_entry(pool->name);
        json_put(entry, "ranges", ranges);
        json_report_entry(report, entry);
    }
    json_report_list(report, "reservations");
    for (size_t i = 0; i < assembly->reservations.count && !report_is_full(report->out); i++) {
        const Reservation *reserved = &assembly->reservations.items[i];
        json_t *entry = reserved->name ? named_entry(reserved->name) : json_object();
        json_put(entry, "pool", json_of_string(assembly->pools.items[reserved->pool].name));
        json_put(entry, "address", json_integer(reserved->address));
        json_put(entry, "size", json_integer(reserved->size));
        json_put(entry, "shared", json_boolean(reserved->shared));
        report_json_place(locator, reserved->span, entry);
        json_report_entry(report, entry);
    }
}

static void write_json(const Assembly *assembly, Buffer *out) {
    Locator locator = {.sources = &assembly->sources};
    JsonReport report = json_report_begin(out, json_pack("{si}", "version", 1));
    json_report_list(&report, "symbols");
    for (size_t i = 0; i < assembly->symbols.count && !report_is_full(out); i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        if (is_listed(symbol) &&
            (symbol->value.kind == VALUE_NUMBER || symbol->value.kind == VALUE_STRING)) {
            json_report_entry(&report, describe_symbol(assembly, &locator, symbol));
        }
    }
    json_report_list(&report, "breakpoints");
    for (size_t i = 0; i < assembly->breakpoints.count && !report_is_full(out); i++) {
        json_t *entry = named_entry(assembly->breakpoints.items[i].name);
        json_put(entry, "address", json_integer(assembly->breakpoints.items[i].address));
        report_json_section(assembly, assembly->breakpoints.items[i].section, entry);
        json_report_entry(&report, entry);
    }
    json_report_list(&report, "monitors");
    for (size_t i = 0; i < assembly->monitors.count && !report_is_full(out); i++) {
        json_report_entry(&report, describe_monitor(&assembly->monitors.items[i]));
    }
    report_json_sections(assembly, &report);
    write_json_pools(assembly, &locator, &report);
    json_report_end(&report);
}

bool format_symbols(Rendering *rendering, const char *path) {
    Buffer text = {0};
    if (path_has_extension(path, ".json")) {
        write_json(rendering->assembly, &text);
    } else if (rendering->assembly->syntax == SYNTAX_OCTO || path_has_extension(path, ".csv")) {
        write_csv(rendering->assembly, &text);
    } else if (path_has_extension(path, ".sym")) {
        write_for_emulator(rendering->assembly, FORM_ASSIGNMENTS, &text);
    } else if (path_has_extension(path, ".lbl") || path_has_extension(path, ".vs")) {
        write_for_emulator(rendering->assembly, FORM_VICE, &text);
    } else {
        write_for_emulator(rendering->assembly, FORM_DICTIONARY, &text);
    }
    return report_finish(rendering, path, &text);
}
