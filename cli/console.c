#include "cli/console.h"

bool console_has_colour(HostStream stream) {
    const char *terminal = host_variable("TERM");
    return !host_variable("NO_COLOR") && !(terminal && strcmp(terminal, "dumb") == 0) &&
           host_is_terminal(stream);
}

void console_report(Diagnostics *diagnostics, const SourceMap *sources) {
    Buffer text = {0};
    diagnostics_render(diagnostics, sources,
                       (DiagnosticStyle){.colour = console_has_colour(HOST_ERROR)}, &text);
    (void)host_print(HOST_ERROR, buffer_bytes(&text));
    buffer_free(&text);
    diagnostics_free(diagnostics);
}

static void say(Severity severity, const char *format, va_list arguments) {
    Diagnostics diagnostics = {0};
    (void)diagnostics_vadd(&diagnostics, severity, CODE_COMMAND, NO_SPAN, format, arguments);
    console_report(&diagnostics, NULL);
}

void console_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(SEVERITY_WARNING, format, arguments);
    va_end(arguments);
}

ExitStatus console_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(SEVERITY_ERROR, format, arguments);
    va_end(arguments);
    return EXIT_FAILED;
}

ExitStatus console_wrong_call(const char *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(SEVERITY_ERROR, format, arguments);
    va_end(arguments);
    Buffer hint = {0};
    buffer_format(&hint, "Try 'adder %s%s--help'.\n", command ? command : "", command ? " " : "");
    (void)host_print(HOST_ERROR, buffer_bytes(&hint));
    buffer_free(&hint);
    return EXIT_WRONG_CALL;
}

ExitStatus console_write(Bytes bytes) {
    return host_print(HOST_OUT, bytes) ? EXIT_OK : console_error("cannot write to standard output");
}

ExitStatus console_write_and_free(Buffer *text) {
    ExitStatus status = console_write(buffer_bytes(text));
    buffer_free(text);
    return status;
}

ExitStatus console_print(const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    return console_write_and_free(&text);
}
