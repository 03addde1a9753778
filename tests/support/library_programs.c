#include "tests/support/library_programs.h"

#include "tests/support/memory_files.h"
#include "tests/support/unit.h"

void build_library_program(Syntax syntax, const char *source, Bytes input, uint8_t *memory) {
    EmbeddedFile table[] = {{"input", input}, {"main", bytes_of_text(text_of(source))}, {0}};
    FileSystem files = memory_files(table);
    AssemblyOptions options = {.syntax = syntax, .files = &files};
    ARRAY_PUSH(options.sources, "main");
    Assembly *assembly = assemble(&options);
    if (assembly->diagnostics.list.count > 0) {
        fail_msg("%s", assembly->diagnostics.list.items[0]->message);
    }
    memcpy(memory, assembly->memory, MEMORY_SIZE);
    assembly_free(assembly);
    ARRAY_FREE(options.sources);
}
