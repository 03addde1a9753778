// Formatted by hand: printf would cost more than the assembly.
#include "asm/engine/verbose.h"

#include "asm/engine/report.h"
#include "asm/engine/scopes.h"
#include "backends/mos6502/disassemble.h"

enum { BYTES_COLUMN_WIDTH = 11, SHOWN_BYTES = 3 };

bool verbose_has_room(Engine *engine) {
    if (engine->assembly->printed.length > LIMIT_PRINTED_BYTES) {
        report_fatal(engine, CODE_LIMIT, engine->statement->span,
                     "PRINT and the listing pass the output limit of %d MB",
                     LIMIT_PRINTED_BYTES >> 20);
    }
    return !engine->halted;
}

static bool is_asked_for(Engine *engine) {
    if (engine->pass.unsettled || engine->options->verbosity == VERBOSITY_QUIET ||
        !engine->dialect->has_verbose_listing) {
        return false;
    }
    if (engine->options->verbosity == VERBOSITY_FROM_SOURCE) {
        const Binding *verbose = binding_anywhere(engine, engine->verbose_name);
        if (!verbose || verbose->value.kind != VALUE_NUMBER || verbose->value.number == 0) {
            return false;
        }
    }
    return verbose_has_room(engine);
}

// Nearly always there is no -v, and no symbol VERBOSE. That one might yet be defined is noted.
bool verbose_is_on(Engine *engine) {
    if (engine->options->verbosity == VERBOSITY_FROM_SOURCE && engine->verbose_name &&
        !engine->verbose_name->binding) {
        engine->verbose_name->sought = engine->symbols.clock;
        return false;
    }
    return is_asked_for(engine);
}

static void line(Buffer *out, const char *before, Text middle, const char *after) {
    buffer_string(out, before);
    buffer_text(out, middle);
    buffer_string(out, after);
    buffer_byte(out, '\n');
}

void verbose_label(Engine *engine, const Name *name) {
    if (verbose_is_on(engine)) {
        line(&engine->assembly->printed, ".", name->text, "");
    }
}

void verbose_macro(Engine *engine, const char *before, const Name *name, const char *after) {
    if (verbose_is_on(engine)) {
        line(&engine->assembly->printed, before, name->text, after);
    }
}

void verbose_saving(Engine *engine, const char *name) {
    if (verbose_is_on(engine)) {
        line(&engine->assembly->printed, "Saving file '", text_of(name), "'");
    }
}

void verbose_progress(Engine *engine, const char *before, const char *path, const char *after) {
    if (verbose_is_on(engine)) {
        line(&engine->assembly->progress, before, text_of(path), after);
    }
}

static Buffer *begin_line(Engine *engine) {
    Buffer *out = &engine->assembly->printed;
    buffer_string(out, "     ");
    buffer_hex(out, engine->image.address, 4);
    return out;
}

// Up to four bytes, each followed by a space, and more spaces up to `width`.
static inline void append_bytes(Buffer *out, const uint8_t *bytes, size_t count, size_t width) {
    enum { GAP = 3, CELL = 3, WIDEST = GAP + 4 * CELL };
    uint8_t *column = memset(buffer_extend(out, WIDEST), ' ', WIDEST);
    for (size_t i = 0; i < count; i++) {
        put_hex(column + GAP + i * CELL, bytes[i], 2);
    }
    out->length -= WIDEST - GAP - (count * CELL > width ? count * CELL : width);
}

void verbose_instruction(Engine *engine, Mnemonic mnemonic, AddressMode mode,
                         const uint8_t *bytes) {
    if (!verbose_is_on(engine)) {
        return;
    }
    unsigned size = mos6502_size(mode);
    Buffer *out = begin_line(engine);
    append_bytes(out, bytes, size, BYTES_COLUMN_WIDTH);
    mos6502_disassemble(mos6502_instruction(mnemonic, mode, engine->pass.cpu),
                        (uint16_t)engine->image.address, bytes, NULL, out);
    buffer_byte(out, '\n');
}

void verbose_item(Engine *engine, Bytes bytes) {
    if (verbose_is_on(engine)) {
        Buffer *out = begin_line(engine);
        append_bytes(out, bytes.data, bytes.length, 0);
        out->data[out->length - 1] = '\n';
    }
}

void verbose_string(Engine *engine, Bytes bytes) {
    if (verbose_is_on(engine)) {
        bool cut = bytes.length > SHOWN_BYTES;
        Buffer *out = begin_line(engine);
        append_bytes(out, bytes.data, cut ? SHOWN_BYTES : bytes.length, 0);
        buffer_string(out, cut ? "...\n" : "\n");
    }
}

void verbose_incbin(Engine *engine, Bytes bytes, const char *path) {
    if (verbose_is_on(engine)) {
        bool cut = bytes.length > SHOWN_BYTES;
        Buffer *out = begin_line(engine);
        append_bytes(out, bytes.data, cut ? SHOWN_BYTES : bytes.length,
                     cut ? 0 : BYTES_COLUMN_WIDTH);
        buffer_string(out, cut ? "... " : "");
        line(out, "INCBIN \"", text_of(path), "\"");
    }
}

void verbose_space(Engine *engine) {
    if (verbose_is_on(engine)) {
        buffer_byte(begin_line(engine), '\n');
    }
}
