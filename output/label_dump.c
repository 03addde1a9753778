// BeebAsm's -d and -dd, which emulators read.
#include "output/formats.h"

static int by_address_then_name(const void *left, const void *right) {
    const Symbol *a = *(const Symbol *const *)left;
    const Symbol *b = *(const Symbol *const *)right;
    return a->value.number != b->value.number ? (a->value.number < b->value.number ? -1 : 1)
                                              : strcmp(a->name, b->name);
}

static void append_labels(const Assembly *assembly, bool by_path, Buffer *out) {
    ARRAY(const Symbol *) labels = {0};
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        if (symbol->kind == SYMBOL_LABEL && (by_path || symbol->top_level)) {
            ARRAY_PUSH(labels, symbol);
        }
    }
    if (!by_path && labels.count > 1) {
        qsort((void *)labels.items, labels.count, sizeof *labels.items, by_address_then_name);
    }
    for (size_t i = 0; i < labels.count; i++) {
        const Symbol *label = labels.items[i];
        buffer_format(out, "%s'%s':%.0fL", out->data[out->length - 1] == '{' ? "" : ",",
                      by_path ? label->path : label->name, label->value.number);
    }
    ARRAY_FREE(labels);
}

void format_label_dump(Rendering *rendering) {
    const OutputOptions *options = rendering->options;
    if (!options->dump_labels && !options->dump_all_labels && !options->labels_file) {
        return;
    }
    Buffer dump = {0};
    buffer_string(&dump, "[{");
    if (options->dump_labels || !options->dump_all_labels) {
        append_labels(rendering->assembly, false, &dump);
    }
    if (options->dump_all_labels) {
        append_labels(rendering->assembly, true, &dump);
    }
    buffer_string(&dump, "}]\n");
    if (options->labels_file) {
        (void)outputs_add(rendering->outputs, options->labels_file, buffer_bytes(&dump));
    } else {
        buffer_text(&rendering->assembly->printed, buffer_as_text(&dump));
    }
    buffer_free(&dump);
}
