// A stopped game as text that is safe to show.
#ifndef ADDER_MACHINE_GAME_REPORT_H
#define ADDER_MACHINE_GAME_REPORT_H

#include "base/diagnostics_render.h"
#include "machine/game.h"

// Where and why it stopped, with the source line; then its registers, monitors and call stack.
void game_report(const Game *game, DiagnosticStyle style, Buffer *out);

// The parts of that.
void game_report_crash(const Game *game, DiagnosticStyle style, Buffer *out);
void game_report_access(const Game *game, Buffer *out);
void game_report_registers(const Game *game, Buffer *out);
void game_report_monitors(const Game *game, Buffer *out);

// Such as "0x020A draw+4, game.8o:9: clear". With no source, the instruction is disassembled.
void game_report_instruction(const Game *game, uint16_t address, Buffer *out);

// Such as "game.8o:9: clear".
void game_report_line(const Game *game, Span span, Buffer *out);

// The machine's warning, if it has one.
void game_report_warning(const Game *game, DiagnosticStyle style, Buffer *out);

#endif
