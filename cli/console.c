#include "cli/console.h"

bool console_has_colour(HostStream stream) {
    return say_has_colour(&NATIVE_HOST, stream);
}

void console_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_line(&NATIVE_HOST, SEVERITY_WARNING, format, arguments);
    va_end(arguments);
}

ExitStatus console_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_line(&NATIVE_HOST, SEVERITY_ERROR, format, arguments);
    va_end(arguments);
    return EXIT_FAILED;
}

ExitStatus console_wrong_call(const char *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_line(&NATIVE_HOST, SEVERITY_ERROR, format, arguments);
    va_end(arguments);
    Buffer hint = {0};
    buffer_format(&hint, "Try 'adder %s%s--help'.\n", command ? command : "", command ? " " : "");
    (void)host_print(&NATIVE_HOST, HOST_ERROR, buffer_bytes(&hint));
    buffer_free(&hint);
    return EXIT_WRONG_CALL;
}

ExitStatus console_write(Bytes bytes) {
    return say_bytes(&NATIVE_HOST, bytes) ? EXIT_OK : EXIT_FAILED;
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
