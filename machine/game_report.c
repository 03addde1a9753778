#include "machine/game_report.h"

#include "base/unicode.h"
#include "machine/monitors.h"
#include "machine/places.h"

enum { MOST_EXPANSIONS_SHOWN = 8, MOST_CALLS_SHOWN = 16, LONGEST_LINE_SHOWN = 120, ROW_WIDTH = 66 };

void game_report_line(const Game *game, Span span, Buffer *out) {
    const SourceMap *sources = &game->index->assembly->sources;
    Location location = source_locate(sources, source_written_span(sources, span).start);
    unicode_append_printable(out, text_of(location.path));
    buffer_format(out, ":%u: ", location.line);
    unicode_append_printable(out,
                             unicode_prefix(text_trim(location.line_text), LONGEST_LINE_SHOWN));
}

static Span span_at(const Game *game, uint16_t address) {
    const Placement *placement = game_placement_at(game, address);
    return placement ? placement->span : NO_SPAN;
}

static void append_disassembly(const Game *game, uint16_t address, Buffer *out) {
    uint8_t bytes[LONGEST_INSTRUCTION];
    game_read_instruction(game, address, bytes);
    game_cpu(game)->disassemble(game->machine, address, bytes, NULL, out);
}

void game_report_instruction(const Game *game, uint16_t address, Buffer *out) {
    Span span = span_at(game, address);
    place_describe_address(game, address, out);
    buffer_string(out, ", ");
    if (span.start) {
        game_report_line(game, span, out);
    } else {
        append_disassembly(game, address, out);
    }
}

static void append_call(const Game *game, uint16_t address, Buffer *out) {
    const Placement *placement = game_placement_at(game, address);
    buffer_string(out, "  ");
    game_report_instruction(game, address, out);
    const Expansion *expansion = placement ? placement->expansion : NULL;
    for (int shown = 0; expansion && shown < MOST_EXPANSIONS_SHOWN; shown++) {
        buffer_string(out, "\n    in a macro used at ");
        game_report_line(game, expansion->call, out);
        expansion = expansion->caller;
    }
    buffer_byte(out, '\n');
}

static void append_call_stack(const Game *game, Buffer *out) {
    Machine *machine = game->machine;
    Callers callers = {0};
    machine->kind->callers(machine, &callers);
    buffer_string(out, "Call stack:\n");
    append_call(game, machine->pc, out);
    for (size_t i = 0; i < callers.count && i < MOST_CALLS_SHOWN; i++) {
        buffer_string(out, callers.items[i].is_interrupt ? "  an interrupt, before\n" : "");
        append_call(game, callers.items[i].address, out);
    }
    if (callers.count > MOST_CALLS_SHOWN) {
        buffer_format(out, "  and %zu more\n", callers.count - MOST_CALLS_SHOWN);
    }
    ARRAY_FREE(callers);
}

static void append_recent(const Game *game, Buffer *out) {
    uint16_t addresses[RECENT_COUNT];
    size_t count = game->machine->kind->recent(game->machine, addresses);
    buffer_string(out, count > 0 ? "Last instructions:\n" : "");
    while (count-- > 0) {
        buffer_string(out, "  ");
        place_describe_address(game, addresses[count], out);
        const Placement *placement = game_placement_at(game, addresses[count]);
        if (placement && placement->span.start) {
            SourceLine line = address_index_line(game->index, placement);
            buffer_string(out, ", ");
            unicode_append_printable(out, text_of(line.path));
            buffer_format(out, ":%u", line.line);
        }
        buffer_string(out, ", ");
        append_disassembly(game, addresses[count], out);
        buffer_byte(out, '\n');
    }
}

void game_report_registers(const Game *game, Buffer *out) {
    Machine *machine = game->machine;
    const Cpu *cpu = game_cpu(game);
    size_t row = out->length;
    for (size_t i = 0; i < cpu->general_count; i++) {
        const char *alias = place_alias_of(game, game_placement_at(game, machine->pc), i);
        buffer_format(out, "  %s %s%02X%s", cpu->registers[i].name, cpu->hex_prefix,
                      machine->kind->get(machine, i), alias ? " " : "");
        unicode_append_printable(out, text_of(alias ? alias : ""));
        if (out->length - row > ROW_WIDTH || i + 1 == cpu->general_count) {
            buffer_byte(out, '\n');
            row = out->length;
        }
    }
    for (size_t i = cpu->general_count; i < cpu->register_count; i++) {
        if (cpu->registers[i].highest <= UINT8_MAX) {
            buffer_format(out, "  %s %u", cpu->registers[i].name, machine->kind->get(machine, i));
        }
    }
    for (size_t i = cpu->general_count; i < cpu->register_count; i++) {
        if (cpu->registers[i].highest > UINT8_MAX && i != cpu->pc_index) {
            buffer_format(out, "  %s ", cpu->registers[i].name);
            place_describe_address(game, (uint16_t)machine->kind->get(machine, i), out);
        }
    }
    buffer_byte(out, '\n');
}

void game_report_monitors(const Game *game, Buffer *out) {
    for (size_t i = 0; game->index && i < game->index->assembly->monitors.count; i++) {
        buffer_string(out, i == 0 ? "Monitors:\n  " : "  ");
        monitor_describe(game, &game->index->assembly->monitors.items[i], out);
    }
}

static void render_and_free(const Game *game, Diagnostics *diagnostics, DiagnosticStyle style,
                            Buffer *out) {
    diagnostics_render(diagnostics, game->index ? &game->index->assembly->sources : NULL, style,
                       out);
    diagnostics_free(diagnostics);
}

// Outside the program's instructions, the fault lies with whatever led there.
void game_report_crash(const Game *game, DiagnosticStyle style, Buffer *out) {
    Machine *machine = game->machine;
    const char *hex = game_cpu(game)->hex_prefix;
    Diagnostics diagnostics = {0};
    Diagnostic *error = diagnostics_add(
        &diagnostics, SEVERITY_ERROR, CODE_CRASH, span_at(game, machine->pc),
        "crash at %s%04X in frame %u: %s", hex, machine->pc, machine->frame, machine->problem.text);
    const Placement *placement = game_placement_at(game, machine->pc);
    uint16_t recent[RECENT_COUNT];
    if ((!placement || placement->kind != PLACED_INSTRUCTION) &&
        machine->kind->recent(machine, recent) > 0) {
        diagnostics_note(&diagnostics, error, span_at(game, recent[0]),
                         "the instruction before it was at %s%04X", hex, recent[0]);
    }
    render_and_free(game, &diagnostics, style, out);
}

void game_report_warning(const Game *game, DiagnosticStyle style, Buffer *out) {
    const Machine *machine = game->machine;
    if (!machine->warning.text) {
        return;
    }
    Diagnostics diagnostics = {0};
    Diagnostic *warning = diagnostics_add(&diagnostics, SEVERITY_WARNING, CODE_CRASH,
                                          span_at(game, machine->warning.address),
                                          "the call at %s%04X %s", game_cpu(game)->hex_prefix,
                                          machine->warning.address, machine->warning.text);
    diagnostics_note(&diagnostics, warning, NO_SPAN, "%s", machine->warning.advice);
    render_and_free(game, &diagnostics, style, out);
}

void game_report_access(const Game *game, Buffer *out) {
    Access access = game->machine->access;
    place_describe_address(game, access.address, out);
    buffer_format(out, ", now %s%02X, was %s by\n", game_cpu(game)->hex_prefix,
                  machine_memory(game->machine)[access.address],
                  access.trap == TRAP_WRITE ? "written" : "read");
    append_call(game, access.instruction, out);
}

static void append_pause(const Game *game, Buffer *out) {
    const Machine *machine = game->machine;
    bool is_watchpoint = game->hit && !(game->hit->traps & TRAP_EXECUTE);
    if (game->hit) {
        buffer_string(out, is_watchpoint ? "Watchpoint '" : "Breakpoint '");
        unicode_append_printable(out, text_of(game->hit->name));
        buffer_byte(out, '\'');
    } else {
        buffer_string(out, machine->state == MACHINE_EXITED    ? "Exited"
                           : machine->state == MACHINE_WAITING ? "Waiting for a key"
                                                               : "Stopped");
    }
    buffer_format(out, " in frame %u, after ", machine->frame);
    cpu_append_time(game_cpu(game), machine->clock, out);
    buffer_byte(out, '\n');
    if (is_watchpoint) {
        game_report_access(game, out);
    }
}

void game_report(const Game *game, DiagnosticStyle style, Buffer *out) {
    bool crashed = game->machine->state == MACHINE_CRASHED;
    if (crashed) {
        game_report_crash(game, style, out);
        if (style.format == DIAGNOSTICS_JSON) {
            return;
        }
    } else {
        append_pause(game, out);
    }
    buffer_string(out, "Registers:\n");
    game_report_registers(game, out);
    game_report_monitors(game, out);
    if (crashed) {
        append_recent(game, out);
    }
    append_call_stack(game, out);
}
