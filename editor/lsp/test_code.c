#include "editor/lsp/test_code.h"

#include "base/buffer.h"
#include "base/yaml.h"

TestCode test_code_of(Arena *arena, Bytes test_file) {
    SourceMap sources = {0};
    Diagnostics ignored = {0};
    YamlReader reader = {arena, &sources, &ignored, .holds_sums = true};
    const YamlNode *root = yaml_read(&reader, "", test_file);
    const YamlNode *target = yaml_get(root, "target");
    const YamlNode *code = yaml_get(root, "code");
    Text block = code ? source_text(&sources, code->span) : text_of("");
    TestCode found = {.source = text_of("")};
    Text header;
    if (target && code && text_starts_with(block, "|") && text_next_line(&block, &header)) {
        Buffer source = {0};
        buffer_fill(&source, '\n', source_locate_line(&sources, code->span.start).line);
        buffer_text(&source, block);
        found = (TestCode){target->text, buffer_keep(&source, arena)};
    }
    diagnostics_free(&ignored);
    source_map_free(&sources);
    return found;
}
