// Messages on a host's standard streams.
#ifndef ADDER_BASE_SAY_H
#define ADDER_BASE_SAY_H

#include "base/diagnostics_render.h"
#include "base/host.h"

// Whether the stream is a terminal that takes escape codes; the second also heeds NO_COLOR.
bool say_has_escapes(const Host *host, HostStream stream);
bool say_has_colour(const Host *host, HostStream stream);

// Writes to standard output. If that fails, says so and gives false.
bool say_bytes(const Host *host, Bytes bytes);

// Shows the diagnostics on standard error, and empties the list. `sources` may be NULL if no
// diagnostic has a place.
void say_diagnostics(const Host *host, Diagnostics *diagnostics, const SourceMap *sources);

// One line on standard error, with control codes made harmless.
void say_line(const Host *host, Severity severity, const char *format, va_list arguments);
void say_warning(const Host *host, const char *format, ...) PRINTF_LIKE(2);
bool say_error(const Host *host, const char *format, ...) PRINTF_LIKE(2); // gives false

#endif
