// Text maps, Tiled maps and Motobug Studio files. A form feed divides two files.
#include "tests/support/generator_fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const calls[] = {
        "textmap input legend=.#k+",
        "tiled first",
        "tiled first layer=Ground flips=1",
        "tiled_objects first type=bat|gem fields=speed empty=0",
        "tiled_objects first fields=row",
        "tiled_objects first fields=tile",
        "tiled_objects first fields=hp classes=second",
        "motobug first layer=1",
        "motobug_flags first",
        "motobug_tiles first",
        "motobug_items first second",
        "motobug_items first second fields=y unit=8",
        "motobug_counts second",
        NULL,
    };
    fuzz_calls(calls, (Bytes){data, size});
    return 0;
}
