// A stopped game as text that is safe to show.
#ifndef ADDER_MACHINE_GAME_REPORT_H
#define ADDER_MACHINE_GAME_REPORT_H

#include "base/diagnostics_render.h"
#include "machine/game.h"

// Where and why it stopped, with the source line; then its registers, monitors and call stack.
void game_report(const Game *game, DiagnosticStyle style, Buffer *out);
void game_report_monitors(const Game *game, Buffer *out);

// A warning about the first call that a real machine would have had no room for.
void game_report_overflow(const Game *game, DiagnosticStyle style, Buffer *out);

#endif
