#include "base/problem.h"

#include <stdarg.h>
#include <stdio.h>

void problem_set(Problem *problem, const char *format, ...) {
    // Formatted aside, so that a caller may wrap the problem's earlier text in the new one.
    Problem fresh;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    va_end(arguments);
    *problem = fresh;
}
