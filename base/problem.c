#include "base/problem.h"

#include <stdarg.h>
#include <stdio.h>

void problem_set(Problem *problem, const char *format, ...) {
    // Formatted aside, so that a caller may wrap the problem's earlier text in the new one.
    Problem fresh = {0};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    va_end(arguments);
    *problem = fresh;
}

void problem_correct(Problem *problem, Text wrong, Text right) {
    Correction *correction = &problem->correction;
    if (wrong.length < sizeof correction->wrong && right.length < sizeof correction->right) {
        (void)snprintf(correction->wrong, sizeof correction->wrong, "%.*s", TEXT_ARGS(wrong));
        (void)snprintf(correction->right, sizeof correction->right, "%.*s", TEXT_ARGS(right));
    }
}
