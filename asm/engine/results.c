#include "asm/engine/results.h"

#include "asm/engine/report.h"
#include "asm/engine/scopes.h"
#include "asm/engine/sections.h"
#include "asm/engine/units.h"

static void collect_image(Engine *engine) {
    Assembly *assembly = engine->assembly;
    const Image *image = &engine->image;
    uint32_t start = image->low;
    uint32_t end = image->high;
    while (start < end && !(image->flags[start] & BYTE_USED)) {
        start++;
    }
    while (start < end && !(image->flags[end - 1] & BYTE_USED)) {
        end--;
    }
    for (size_t i = 0; i < image->guards.count; i++) {
        ARRAY_PUSH(assembly->guards, image->guards.items[i]);
    }
    assembly->has_entry_jump = image->entry_reserved;
    assembly->used_start = start < end ? start : 0;
    assembly->used_end = start < end ? end : 0;
    if (assembly->instruction_set == INSTRUCTIONS_CHIP8 && image->end > CHIP8_PROGRAM_START) {
        assembly->rom =
            (Bytes){image->bytes + CHIP8_PROGRAM_START, image->end - CHIP8_PROGRAM_START};
    }
}

static void collect_symbols(Engine *engine) {
    ARRAY_RESERVE(engine->assembly->symbols, engine->pass.listed.count);
    for (size_t i = 0; i < engine->pass.listed.count; i++) {
        const Binding *binding = engine->pass.listed.items[i].binding;
        SymbolKind kind = binding->kind == BINDING_LABEL   ? SYMBOL_LABEL
                          : binding->kind == BINDING_ALIAS ? SYMBOL_ALIAS
                                                           : SYMBOL_CONSTANT;
        Symbol symbol = {.name = binding->name->text.chars,
                         .path = engine->pass.listed.items[i].path,
                         .kind = kind,
                         .top_level = !binding->scope->parent,
                         .value = binding->value,
                         .span = binding->statement->span,
                         .section =
                             kind == SYMBOL_LABEL ? section_number_of(engine, binding->value) : 0,
                         .next_placement = engine->pass.listed.items[i].placements_before};
        ARRAY_PUSH(engine->assembly->symbols, symbol);
    }
}

static bool is_written_label(const Engine *engine, const Binding *binding) {
    return binding->kind == BINDING_LABEL && binding_is_made(engine, binding) &&
           binding->statement->kind == STATEMENT_LABEL && binding->statement->variant < LABEL_ENTRY;
}

// A label in a macro or a loop is used if any of its copies is.
static void warn_of_unused_labels(Engine *engine) {
    HashTable used = {0};
    for (size_t i = 0; i < engine->symbols.bindings.count; i++) {
        Binding *binding = engine->symbols.bindings.items[i];
        size_t cursor = 0;
        uint64_t key =
            is_written_label(engine, binding) ? hash_mix(0, binding->statement->span.start) : 0;
        if (key && binding->read_pass == engine->pass.stamp &&
            !hash_table_next(&used, key, &cursor)) {
            hash_table_add(&used, key, binding);
        }
    }
    for (size_t i = 0; i < engine->symbols.bindings.count; i++) {
        const Binding *binding = engine->symbols.bindings.items[i];
        size_t cursor = 0;
        if (is_written_label(engine, binding) &&
            !hash_table_next(&used, hash_mix(0, binding->statement->span.start), &cursor) &&
            !loader_is_library_path(
                source_path_holding(&engine->assembly->sources, binding->statement->span))) {
            (void)report_warning(engine, CODE_UNUSED, binding->statement->span,
                                 "nothing uses the label '%s' [-Wunused]",
                                 binding->name->text.chars);
        }
    }
    hash_table_free(&used);
}

void results_collect(Engine *engine) {
    engine->assembly->memory = engine->image.bytes;
    collect_image(engine);
    collect_symbols(engine);
    if (engine->options->warn_unused && engine->assembly->diagnostics.errors == 0) {
        warn_of_unused_labels(engine);
    }
}
