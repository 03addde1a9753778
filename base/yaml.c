// Builds the tree from libyaml's events. Its own loader would bound neither depth nor aliases.
#include "base/yaml.h"

#include <yaml.h>

#include "base/name_table.h"
#include "base/unicode.h"

typedef struct Anchor {
    const YamlNode *node;
    size_t size; // in nodes
    int height;
} Anchor;

typedef struct Loader {
    const YamlReader *reader;
    const SourceFile *file;
    yaml_parser_t parser;
    yaml_event_t event;
    size_t character; // libyaml counts characters; this many take up `offset` bytes
    size_t offset;
    size_t nodes;
    int deepest; // within the node being read
    NameTable anchors;
} Loader;

typedef ARRAY(const YamlNode *) NodeList;

typedef struct Entries {
    NodeList keys;
    NodeList values;
    NameTable by_name;
} Entries;

static uint32_t position_of(Loader *loader, yaml_mark_t mark) {
    Text text = loader->file->text;
    for (; loader->character > mark.index; loader->character--) {
        do {
            loader->offset--;
        } while (loader->offset > 0 && !unicode_starts_character(text.chars[loader->offset]));
    }
    for (; loader->character < mark.index && loader->offset < text.length; loader->character++) {
        Text rest = text_from(text, loader->offset);
        (void)unicode_next(&rest);
        loader->offset = text.length - rest.length;
    }
    return loader->file->base + (uint32_t)loader->offset;
}

// Names the first no-break space, curly quote or the like in `text`; NULL if there is none.
static const char *find_pasted(const Loader *loader, Text text) {
    while (text.length > 0) {
        uint32_t code = unicode_next(&text);
        if (code > 0x7F && unicode_is_pasted(code)) {
            return unicode_describe(loader->reader->arena, code);
        }
    }
    return NULL;
}

// The text from the start of the line above `offset` to the end of its own.
static Text lines_around(Text text, size_t offset) {
    size_t start = offset;
    for (int ends = 0; start > 0 && (ends += text.chars[start - 1] == '\n') < 2;) {
        start--;
    }
    return (Text){text.chars + start, offset - start + strcspn(text.chars + offset, "\r\n")};
}

static void report_syntax_error(Loader *loader) {
    const yaml_parser_t *parser = &loader->parser;
    Diagnostics *diagnostics = loader->reader->diagnostics;
    bool unreadable = parser->error == YAML_READER_ERROR;
    size_t offset = unreadable ? parser->problem_offset
                               : position_of(loader, parser->problem_mark) - loader->file->base;
    offset = offset < loader->file->text.length ? offset : loader->file->text.length;
    Diagnostic *error = diagnostics_add(
        diagnostics, SEVERITY_ERROR, (Span){loader->file->base + (uint32_t)offset, 1},
        "this is not YAML: %s", parser->problem ? parser->problem : "no memory");
    const char *culprit =
        offset < loader->file->text.length ? &loader->file->text.chars[offset] : "";
    const char *pasted = find_pasted(loader, lines_around(loader->file->text, offset));
    if (pasted) {
        diagnostics_note(diagnostics, error, NO_SPAN, "this line or the one above holds %s",
                         pasted);
    } else if (*culprit == '\t') {
        diagnostics_note(diagnostics, error, NO_SPAN, "indent with spaces, not tabs");
    } else if (*culprit && strchr("%@`", *culprit)) {
        diagnostics_note(diagnostics, error, NO_SPAN, "put quotes around text that starts with %c",
                         *culprit);
    } else if (parser->context && strstr(parser->context, "an anchor")) {
        diagnostics_note(diagnostics, error, NO_SPAN, "put quotes around a sum that starts with &");
    } else if (parser->context && parser->context_mark.line != parser->problem_mark.line) {
        diagnostics_note(diagnostics, error, (Span){position_of(loader, parser->context_mark), 1},
                         "%s that starts here", parser->context);
    }
}

static bool advance(Loader *loader) {
    yaml_event_delete(&loader->event);
    if (!yaml_parser_parse(&loader->parser, &loader->event)) {
        report_syntax_error(loader);
        return false;
    }
    return true;
}

static YamlNode *new_node(Loader *loader, const char *name) {
    YamlNode *node = ARENA_NEW(loader->reader->arena, YamlNode);
    node->span.start = position_of(loader, loader->event.start_mark);
    node->span.length = position_of(loader, loader->event.end_mark) - node->span.start;
    node->text = "";
    node->name = name;
    return node;
}

static bool count_nodes(Loader *loader, const YamlNode *node, size_t count, int depth) {
    loader->nodes += count;
    loader->deepest = depth > loader->deepest ? depth : loader->deepest;
    if (depth > LIMIT_YAML_DEPTH) {
        return yaml_fail(loader->reader, node, "this passes the YAML nesting limit of %d",
                         LIMIT_YAML_DEPTH);
    }
    return loader->nodes <= LIMIT_YAML_NODES ||
           yaml_fail(loader->reader, node, "this passes the YAML size limit of %d values",
                     LIMIT_YAML_NODES);
}

static bool read_alias(Loader *loader, YamlNode *node, int depth) {
    const char *name = (const char *)loader->event.data.alias.anchor;
    const Anchor *anchor = name_table_get(&loader->anchors, name);
    if (!anchor) {
        return yaml_fail(
            loader->reader, node,
            "there is no anchor '&%s' above; put quotes around text that starts with *", name);
    }
    YamlNode place = *node;
    *node = *anchor->node;
    node->span = place.span;
    node->name = place.name;
    return count_nodes(loader, node, anchor->size, depth + anchor->height);
}

// Whether an anchor was meant as a BBC number. One that anchors nothing can hardly be anything
// else.
static bool is_hexadecimal(const Loader *loader, const char *anchor, bool alone) {
    bool could_be = anchor[strspn(anchor, "0123456789ABCDEFabcdef")] == '\0';
    return (could_be && loader->reader->holds_sums) || ascii_is_digit(anchor[0]) ||
           (alone && ascii_hex_value(anchor[0]) >= 0) ||
           (anchor[1] != '\0' && anchor[strspn(anchor, "0123456789ABCDEF")] == '\0');
}

static bool read_scalar(Loader *loader, YamlNode *node, const char *anchor) {
    Text text = {(const char *)loader->event.data.scalar.value, loader->event.data.scalar.length};
    if (memchr(text.chars, '\0', text.length)) {
        return yaml_fail(loader->reader, node, "this text holds a NUL byte");
    }
    node->quoted = loader->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    // Within a title it may be meant, but not at the start of a value or after a colon.
    const char *colon = memchr(text.chars, ':', text.length);
    Text head = unicode_prefix(text_from(text, colon ? (size_t)(colon - text.chars) + 1 : 0), 1);
    const char *pasted = node->quoted ? NULL : find_pasted(loader, head);
    if (pasted) {
        return yaml_fail(loader->reader, node,
                         "this holds %s; retype it, or put plain quotes around it", pasted);
    }
    if (!node->quoted && anchor && is_hexadecimal(loader, anchor, text.length == 0)) {
        text =
            text_trim(text_of(arena_format(loader->reader->arena, "&%s %s", anchor, text.chars)));
    }
    if (node->quoted || !(text.length == 0 || text_is(text, "~") || text_is(text, "null"))) {
        node->kind = YAML_SCALAR;
        node->text = arena_string(loader->reader->arena, text);
    }
    return true;
}

static const YamlNode *read_node(Loader *loader, const char *name, int depth);

static const YamlNode **keep(const Loader *loader, const NodeList *list) {
    size_t size = list->count * sizeof *list->items;
    return size > 0 ? arena_copy(loader->reader->arena, (const void *)list->items, size) : NULL;
}

static bool read_list(Loader *loader, YamlNode *node, int depth) {
    NodeList items = {0};
    bool ok = advance(loader);
    while (ok && loader->event.type != YAML_SEQUENCE_END_EVENT) {
        const YamlNode *item = read_node(loader, node->name, depth + 1);
        ARRAY_PUSH(items, item);
        ok = item && advance(loader);
    }
    node->kind = YAML_LIST;
    node->count = items.count;
    node->items = keep(loader, &items);
    ARRAY_FREE(items);
    return ok;
}

// Gives the earlier key of that name, if there is one, and then adds nothing.
static const YamlNode *add_entry(Entries *entries, const YamlNode *key, const YamlNode *value) {
    const YamlNode *earlier = name_table_get(&entries->by_name, key->text);
    if (!earlier) {
        (void)name_table_set(&entries->by_name, key->text, key);
        ARRAY_PUSH(entries->keys, key);
        ARRAY_PUSH(entries->values, value);
    }
    return earlier;
}

static bool read_entry(Loader *loader, Entries *entries, const YamlNode **merged, int depth) {
    const YamlNode *key = read_node(loader, "a key", depth);
    if (key && key->kind != YAML_SCALAR) {
        return yaml_fail(loader->reader, key,
                         "a key must be a name; put quotes around text that holds { or [");
    }
    const YamlNode *value = key && advance(loader) ? read_node(loader, key->text, depth) : NULL;
    if (!value) {
        return false;
    }
    if (!key->quoted && strcmp(key->text, "<<") == 0) {
        bool first = !*merged;
        *merged = value;
        return first || yaml_fail(loader->reader, key, "'<<' is given twice; give it one list");
    }
    const YamlNode *earlier = add_entry(entries, key, value);
    if (earlier) {
        Diagnostics *diagnostics = loader->reader->diagnostics;
        diagnostics_note(diagnostics,
                         diagnostics_add(diagnostics, SEVERITY_ERROR, key->span,
                                         "'%s' is given twice", key->text),
                         earlier->span, "the first is here");
    }
    return !earlier;
}

static bool read_map(Loader *loader, YamlNode *node, int depth) {
    Entries entries = {0};
    const YamlNode *merged = NULL;
    bool ok = advance(loader);
    while (ok && loader->event.type != YAML_MAPPING_END_EVENT) {
        ok = read_entry(loader, &entries, &merged, depth + 1) && advance(loader);
    }
    for (size_t i = 0; ok && i < yaml_item_count(merged); i++) {
        const YamlNode *other = yaml_item(merged, i);
        ok = yaml_expect(loader->reader, other, YAML_MAP);
        for (size_t k = 0; ok && k < other->count; k++) {
            (void)add_entry(&entries, other->keys[k], other->items[k]);
        }
    }
    node->kind = YAML_MAP;
    node->count = entries.keys.count;
    node->keys = keep(loader, &entries.keys);
    node->items = keep(loader, &entries.values);
    ARRAY_FREE(entries.keys);
    ARRAY_FREE(entries.values);
    name_table_free(&entries.by_name);
    return ok;
}

// Reads the node that starts at the current event, and stops on its last event.
static const YamlNode *read_node(Loader *loader, const char *name, int depth) {
    YamlNode *node = new_node(loader, name);
    const yaml_event_t *event = &loader->event;
    if (event->type == YAML_ALIAS_EVENT) {
        return read_alias(loader, node, depth) ? node : NULL;
    }
    bool is_scalar = event->type == YAML_SCALAR_EVENT;
    bool is_list = event->type == YAML_SEQUENCE_START_EVENT;
    const yaml_char_t *tag = is_scalar ? event->data.scalar.tag
                             : is_list ? event->data.sequence_start.tag
                                       : event->data.mapping_start.tag;
    const yaml_char_t *label = is_scalar ? event->data.scalar.anchor
                               : is_list ? event->data.sequence_start.anchor
                                         : event->data.mapping_start.anchor;
    if (tag) {
        (void)yaml_fail(loader->reader, node, "put quotes around text that starts with !");
        return NULL;
    }
    const char *anchor =
        label ? arena_string(loader->reader->arena, text_of((const char *)label)) : NULL;
    size_t nodes_before = loader->nodes;
    int deepest_before = loader->deepest;
    loader->deepest = 0;
    if (!count_nodes(loader, node, 1, depth) || !(is_scalar ? read_scalar(loader, node, anchor)
                                                  : is_list ? read_list(loader, node, depth)
                                                            : read_map(loader, node, depth))) {
        return NULL;
    }
    if (anchor) {
        Anchor *entry = ARENA_NEW(loader->reader->arena, Anchor);
        *entry = (Anchor){node, loader->nodes - nodes_before, loader->deepest - depth};
        (void)name_table_set(&loader->anchors, anchor, entry);
    }
    loader->deepest = deepest_before > loader->deepest ? deepest_before : loader->deepest;
    return node;
}

static bool advance_twice(Loader *loader) {
    bool ok = advance(loader);
    return ok && advance(loader);
}

static const YamlNode *read_document(Loader *loader, const char *name) {
    if (!advance_twice(loader)) {
        return NULL;
    }
    if (loader->event.type == YAML_STREAM_END_EVENT) {
        return new_node(loader, name);
    }
    const YamlNode *root = advance(loader) ? read_node(loader, name, 0) : NULL;
    if (!root || !advance_twice(loader)) {
        return NULL;
    }
    if (loader->event.type != YAML_STREAM_END_EVENT) {
        (void)yaml_fail(loader->reader, new_node(loader, name),
                        "a second YAML document starts here; only one is read");
        return NULL;
    }
    return root;
}

const YamlNode *yaml_read(const YamlReader *reader, const char *path, Bytes contents) {
    Text text = unicode_decode(reader->arena, contents);
    // libyaml would skip a further byte order mark without counting it.
    while (text_starts_with(text, "\xEF\xBB\xBF")) {
        text = text_from(text, 3);
    }
    text.chars = arena_string(reader->arena, text);
    Loader loader = {.reader = reader, .file = source_add(reader->sources, path, text, NO_SPAN)};
    if (!loader.file || !yaml_parser_initialize(&loader.parser)) {
        (void)diagnostics_add(reader->diagnostics, SEVERITY_ERROR, NO_SPAN,
                              "'%s' passes the source size limit of %d MB", path,
                              LIMIT_SOURCE_BYTES >> 20);
        return NULL;
    }
    yaml_parser_set_input_string(&loader.parser, (const unsigned char *)text.chars, text.length);
    yaml_parser_set_encoding(&loader.parser, YAML_UTF8_ENCODING);
    const YamlNode *root = read_document(&loader, loader.file->path);
    yaml_event_delete(&loader.event);
    yaml_parser_delete(&loader.parser);
    name_table_free(&loader.anchors);
    return root;
}
