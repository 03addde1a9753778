#include "machine/game_report.h"

#include "base/number.h"
#include "base/plural.h"
#include "base/unicode.h"
#include "machine/watch.h"

enum { MOST_EXPANSIONS_SHOWN = 8, MOST_CALLS_SHOWN = 16 };

static const Placement *find_placement(const Assembly *assembly, uint32_t address) {
    for (size_t i = 0; assembly && i < assembly->placements.count; i++) {
        const Placement *placement = &assembly->placements.items[i];
        if (address - placement->address < placement->bytes.length && placement->span.start) {
            return placement;
        }
    }
    return NULL;
}

// Such as "0x020A draw+4".
static void append_address(const Assembly *assembly, uint32_t address, Buffer *out) {
    const char *label = NULL;
    uint32_t nearest = UINT32_MAX;
    bool in_program = assembly && address - CHIP8_PROGRAM_START < assembly->rom.length;
    for (size_t i = 0; in_program && i < assembly->symbols.count; i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        if (symbol->kind == SYMBOL_LABEL) {
            uint32_t start = (uint32_t)number_wrap(symbol->value.number);
            if (start <= address && address - start <= nearest) {
                nearest = address - start;
                label = symbol->name;
            }
        }
    }
    buffer_format(out, "0x%04X", address);
    if (label) {
        buffer_byte(out, ' ');
        unicode_append_printable(out, text_of(label));
        if (nearest > 0) {
            buffer_format(out, "+%u", nearest);
        }
    }
}

static void append_source_line(const Assembly *assembly, Span span, Buffer *out) {
    const SourceMap *sources = &assembly->sources;
    Location location = source_locate(sources, source_written_span(sources, span).start);
    unicode_append_printable(out, text_of(location.path));
    buffer_format(out, ":%u: ", location.line);
    unicode_append_printable(out, text_trim(location.line_text));
}

static void append_call(const Game *game, uint16_t address, Buffer *out) {
    const Placement *placement = find_placement(game->assembly, address);
    buffer_string(out, "  ");
    append_address(game->assembly, address, out);
    buffer_string(out, ", ");
    if (!placement) {
        chip8_disassemble(chip8_word_at(game->machine, address),
                          chip8_word_at(game->machine, (uint16_t)(address + 2)), out);
        buffer_byte(out, '\n');
        return;
    }
    append_source_line(game->assembly, placement->span, out);
    const Expansion *expansion = placement->expansion;
    for (int shown = 0; expansion && shown < MOST_EXPANSIONS_SHOWN; shown++) {
        buffer_string(out, "\n    in a macro used at ");
        append_source_line(game->assembly, expansion->call, out);
        expansion = expansion->caller;
    }
    buffer_byte(out, '\n');
}

static void append_call_stack(const Game *game, Buffer *out) {
    const Chip8 *machine = game->machine;
    buffer_string(out, "Call stack:\n");
    append_call(game, machine->pc, out);
    for (unsigned depth = machine->depth; depth > 0; depth--) {
        if (machine->depth - depth == MOST_CALLS_SHOWN) {
            buffer_format(out, "  and %u more\n", depth);
            break;
        }
        append_call(game, (uint16_t)(machine->stack[depth - 1] - 2), out);
    }
}

static void append_registers(const Game *game, Buffer *out) {
    const Chip8 *machine = game->machine;
    buffer_string(out, "Registers:\n");
    for (unsigned x = 0; x < 16; x++) {
        buffer_format(out, "  v%X 0x%02X%s", x, machine->v[x], x % 8 == 7 ? "\n" : "");
    }
    buffer_format(out, "  delay %u  buzzer %u  plane %u  i ", machine->delay, machine->buzzer,
                  machine->planes);
    append_address(game->assembly, machine->i, out);
    buffer_byte(out, '\n');
}

void game_report_monitors(const Game *game, Buffer *out) {
    for (size_t i = 0; game->assembly && i < game->assembly->monitors.count; i++) {
        buffer_string(out, i == 0 ? "Monitors:\n  " : "  ");
        watch_describe(game->machine, &game->assembly->monitors.items[i], out);
    }
}

static Span span_at(const Game *game, uint16_t address) {
    const Placement *placement = find_placement(game->assembly, address);
    return placement ? placement->span : NO_SPAN;
}

// Outside the program's instructions, the fault lies with whatever led there.
static void add_crash(const Game *game, Diagnostics *diagnostics) {
    const Chip8 *machine = game->machine;
    Diagnostic *error = diagnostics_add(
        diagnostics, SEVERITY_ERROR, CODE_CRASH, span_at(game, machine->pc),
        "crash at 0x%04X in frame %u: %s", machine->pc, machine->frame, machine->crash.text);
    const Placement *placement = find_placement(game->assembly, machine->pc);
    if (machine->instructions > 0 && (!placement || placement->kind != PLACED_INSTRUCTION)) {
        diagnostics_note(diagnostics, error, span_at(game, machine->previous_pc),
                         "the instruction before it was at 0x%04X", machine->previous_pc);
    }
}

static void render_and_free(const Game *game, Diagnostics *diagnostics, DiagnosticStyle style,
                            Buffer *out) {
    diagnostics_render(diagnostics, game->assembly ? &game->assembly->sources : NULL, style, out);
    diagnostics_free(diagnostics);
}

void game_report_overflow(const Game *game, DiagnosticStyle style, Buffer *out) {
    uint16_t address = game->machine->first_overflow;
    Diagnostics diagnostics = {0};
    Diagnostic *warning =
        diagnostics_add(&diagnostics, SEVERITY_WARNING, CODE_CRASH, span_at(game, address),
                        "the call at 0x%04X would overflow a real machine's stack", address);
    diagnostics_note(&diagnostics, warning, NO_SPAN,
                     "with --platform, the run stops there and shows the calls");
    render_and_free(game, &diagnostics, style, out);
}

static void append_pause(const Game *game, Buffer *out) {
    const Chip8 *machine = game->machine;
    if (game->breakpoint) {
        buffer_string(out, "Breakpoint '");
        unicode_append_printable(out, text_of(game->breakpoint));
        buffer_byte(out, '\'');
    } else {
        buffer_string(out, machine->state == CHIP8_EXITED    ? "Exited"
                           : machine->state == CHIP8_WAITING ? "Waiting for a key"
                                                             : "Stopped");
    }
    buffer_format(out, " in frame %u, after %llu instruction%s\n", machine->frame,
                  (unsigned long long)machine->instructions, plural_s(machine->instructions));
}

void game_report(const Game *game, DiagnosticStyle style, Buffer *out) {
    if (game->machine->state == CHIP8_CRASHED) {
        Diagnostics diagnostics = {0};
        add_crash(game, &diagnostics);
        render_and_free(game, &diagnostics, style, out);
        if (style.format == DIAGNOSTICS_JSON) {
            return;
        }
    } else {
        append_pause(game, out);
    }
    append_registers(game, out);
    game_report_monitors(game, out);
    append_call_stack(game, out);
}
