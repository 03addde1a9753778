// Symbol files: octo-cli's CSV, three forms that BBC Micro emulators read, and JSON.
#include "base/hash.h"
#include "base/number.h"
#include "base/numerals.h"
#include "base/unicode.h"
#include "output/formats.h"
#include "output/report.h"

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
    buffer_string(out, "type,name,value\n");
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
        }
    }
    if (assembly->syntax == SYNTAX_OCTO) {
        write_csv_aliases(assembly, out);
        write_csv_monitors(assembly, out);
    }
}

// ---- Emulators

typedef enum EmulatorForm { FORM_DICTIONARY, FORM_ASSIGNMENTS, FORM_VICE } EmulatorForm;

static void write_for_emulator(const Assembly *assembly, EmulatorForm form, Buffer *out) {
    const char *separator = "";
    buffer_string(out, form == FORM_DICTIONARY ? "[{" : "");
    for (size_t i = 0; i < assembly->symbols.count && !report_is_full(out); i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        uint32_t address = 0;
        if (!is_listed(symbol) || !report_symbol_address(symbol, &address)) {
            continue;
        }
        if (form == FORM_DICTIONARY) {
            buffer_format(out, "%s'%s':%uL", separator, full_name(symbol), address);
            separator = ",";
        } else if (form == FORM_ASSIGNMENTS) {
            buffer_format(out, "%s=&%04X\n", full_name(symbol), address);
        } else {
            buffer_format(out, "al %04X .%s\n", address, full_name(symbol));
        }
    }
    buffer_string(out, form == FORM_DICTIONARY ? "}]\n" : "");
}

// ---- JSON

// One entry to a line, so that grep and diff work on the file.
static void start_json_entry(Buffer *out, const char *name) {
    buffer_string(out, out->data[out->length - 1] == '[' ? "\n  {\"name\": " : ",\n  {\"name\": ");
    unicode_append_json(out, text_of(name));
}

static void write_json_value(Buffer *out, Value value) {
    if (value.kind == VALUE_STRING) {
        unicode_append_json(out, value_text(value));
    } else if (isfinite(value.number)) {
        buffer_format(out, "%.17g", value.number);
    } else {
        buffer_string(out, "null");
    }
}

static void write_json_symbol(Locator *locator, const Symbol *symbol, Buffer *out) {
    static const char *const KINDS[] = {"label", "constant", "alias"};
    start_json_entry(out, full_name(symbol));
    buffer_format(out, ", \"kind\": \"%s\", \"value\": ", KINDS[symbol->kind]);
    write_json_value(out, symbol->value);
    report_json_place(locator, symbol->span, out);
    buffer_byte(out, '}');
}

static void write_json_monitor(const Monitor *monitor, Buffer *out) {
    start_json_entry(out, monitor->name);
    buffer_format(out, ", \"%s\": %u", monitor->is_register ? "register" : "address",
                  monitor->base);
    if (monitor->format) {
        buffer_string(out, ", \"format\": ");
        unicode_append_json(out, text_of(monitor->format));
    } else {
        buffer_format(out, ", \"length\": %u", monitor->length);
    }
    buffer_byte(out, '}');
}

static void write_json(const Assembly *assembly, Buffer *out) {
    Locator locator = {.sources = &assembly->sources};
    buffer_string(out, "{\"version\": 1, \"symbols\": [");
    for (size_t i = 0; i < assembly->symbols.count && !report_is_full(out); i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        if (is_listed(symbol) &&
            (symbol->value.kind == VALUE_NUMBER || symbol->value.kind == VALUE_STRING)) {
            write_json_symbol(&locator, symbol, out);
        }
    }
    buffer_string(out, "\n], \"breakpoints\": [");
    for (size_t i = 0; i < assembly->breakpoints.count && !report_is_full(out); i++) {
        start_json_entry(out, assembly->breakpoints.items[i].name);
        buffer_format(out, ", \"address\": %u}", assembly->breakpoints.items[i].address);
    }
    buffer_string(out, "\n], \"monitors\": [");
    for (size_t i = 0; i < assembly->monitors.count && !report_is_full(out); i++) {
        write_json_monitor(&assembly->monitors.items[i], out);
    }
    buffer_string(out, "\n]}\n");
}

bool format_symbols(JobRun *run, const char *path) {
    Buffer text = {0};
    if (path_has_extension(path, ".json")) {
        write_json(run->assembly, &text);
    } else if (run->assembly->syntax == SYNTAX_OCTO || path_has_extension(path, ".csv")) {
        write_csv(run->assembly, &text);
    } else if (path_has_extension(path, ".sym")) {
        write_for_emulator(run->assembly, FORM_ASSIGNMENTS, &text);
    } else if (path_has_extension(path, ".lbl") || path_has_extension(path, ".vs")) {
        write_for_emulator(run->assembly, FORM_VICE, &text);
    } else {
        write_for_emulator(run->assembly, FORM_DICTIONARY, &text);
    }
    return report_finish(run, path, &text);
}
