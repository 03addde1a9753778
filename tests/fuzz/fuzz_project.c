// adder.yaml, from its bytes to its targets or its error messages.
#include "base/diagnostics_render.h"
#include "project/build/project.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Project project = {.folder = "/project/"};
    Buffer messages = {0};
    Problem problem;
    if (project_parse(&project, (Bytes){data, size})) {
        (void)project_find_target(&project, NULL, "debug", &problem);
    } else if (project.diagnostics.errors == 0) {
        abort();
    }
    diagnostics_render(&project.diagnostics, &project.sources, (DiagnosticStyle){0}, &messages);
    buffer_free(&messages);
    project_free(&project);
    return 0;
}
