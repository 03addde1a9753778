// unit_tests NAME: runs one file of this folder. CMake lists them in UNITS, and renames each main.
#include <stdio.h>
#include <string.h>

#define X(name) int main_of_##name(void);
UNITS
#undef X

#define X(name) {#name, main_of_##name},
static const struct {
    const char *name;
    int (*run)(void);
} ALL[] = {UNITS};
#undef X

int main(int count, char **arguments) {
    for (size_t i = 0; count == 2 && i < sizeof ALL / sizeof ALL[0]; i++) {
        if (strcmp(arguments[1], ALL[i].name) == 0) {
            return ALL[i].run();
        }
    }
    (void)fputs("usage: unit_tests NAME, such as test_cases\n", stderr);
    return 2;
}
