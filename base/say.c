#include "base/say.h"

bool say_has_escapes(const Host *host, HostStream stream) {
    const char *terminal = host_variable(host, "TERM");
    return !(terminal && strcmp(terminal, "dumb") == 0) && host_is_terminal(host, stream);
}

bool say_has_colour(const Host *host, HostStream stream) {
    return !host_variable(host, "NO_COLOR") && say_has_escapes(host, stream);
}

bool say_bytes(const Host *host, Bytes bytes) {
    return host_print(host, HOST_OUT, bytes) || say_error(host, "cannot write to standard output");
}

void say_diagnostics(const Host *host, Diagnostics *diagnostics, const SourceMap *sources) {
    Buffer text = {0};
    DiagnosticStyle style = {.colour =
                                 diagnostics->list.count > 0 && say_has_colour(host, HOST_ERROR)};
    diagnostics_render(diagnostics, sources, style, &text);
    (void)host_print(host, HOST_ERROR, buffer_bytes(&text));
    buffer_free(&text);
    diagnostics_free(diagnostics);
}

void say_line(const Host *host, Severity severity, const char *format, va_list arguments) {
    Diagnostics diagnostics = {0};
    (void)diagnostics_vadd(&diagnostics, severity, CODE_COMMAND, NO_SPAN, format, arguments);
    say_diagnostics(host, &diagnostics, NULL);
}

void say_warning(const Host *host, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_line(host, SEVERITY_WARNING, format, arguments);
    va_end(arguments);
}

bool say_error(const Host *host, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_line(host, SEVERITY_ERROR, format, arguments);
    va_end(arguments);
    return false;
}
