// Builds the tree from libyaml's events. Its own builder would bound neither depth nor aliases.
#include "base/yaml.h"

#include <yaml.h>

#include "base/name_table.h"
#include "base/unicode.h"

typedef struct Anchor {
    const YamlNode *node;
    size_t size; // in nodes
    int height;
} Anchor;

typedef struct TreeBuilder {
    const YamlReader *reader;
    const SourceFile *file;
    yaml_parser_t parser;
    yaml_event_t event;
    size_t character; // libyaml counts characters; this many take up `offset` bytes
    size_t offset;
    size_t nodes;
    int deepest; // within the node being read
    NameTable anchors;
} TreeBuilder;

typedef ARRAY(const YamlNode *) NodeList;

typedef struct Entries {
    NodeList keys;
    NodeList values;
    NameTable by_name;
} Entries;

static uint32_t position_of(TreeBuilder *builder, yaml_mark_t mark) {
    Text text = builder->file->text;
    for (; builder->character > mark.index; builder->character--) {
        do {
            builder->offset--;
        } while (builder->offset > 0 && !unicode_starts_character(text.chars[builder->offset]));
    }
    for (; builder->character < mark.index && builder->offset < text.length; builder->character++) {
        Text rest = text_from(text, builder->offset);
        (void)unicode_next(&rest);
        builder->offset = text.length - rest.length;
    }
    return builder->file->base + (uint32_t)builder->offset;
}

// Names the first no-break space, curly quote or the like in `text`; NULL if there is none.
static const char *find_pasted(const TreeBuilder *builder, Text text) {
    while (text.length > 0) {
        uint32_t code = unicode_next(&text);
        if (code > 0x7F && unicode_is_pasted(code)) {
            return unicode_describe(builder->reader->arena, code);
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

static void report_syntax_error(TreeBuilder *builder) {
    const yaml_parser_t *parser = &builder->parser;
    Diagnostics *diagnostics = builder->reader->diagnostics;
    bool unreadable = parser->error == YAML_READER_ERROR;
    size_t offset = unreadable ? parser->problem_offset
                               : position_of(builder, parser->problem_mark) - builder->file->base;
    offset = offset < builder->file->text.length ? offset : builder->file->text.length;
    Diagnostic *error =
        diagnostics_add(diagnostics, SEVERITY_ERROR, CODE_SETTINGS,
                        (Span){builder->file->base + (uint32_t)offset, 1}, "this is not YAML: %s",
                        parser->problem ? parser->problem : "no memory");
    const char *culprit =
        offset < builder->file->text.length ? &builder->file->text.chars[offset] : "";
    const char *pasted = find_pasted(builder, lines_around(builder->file->text, offset));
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
        diagnostics_note(diagnostics, error, (Span){position_of(builder, parser->context_mark), 1},
                         "%s that starts here", parser->context);
    }
}

static bool advance(TreeBuilder *builder) {
    yaml_event_delete(&builder->event);
    if (!yaml_parser_parse(&builder->parser, &builder->event)) {
        report_syntax_error(builder);
        return false;
    }
    return true;
}

static YamlNode *new_node(TreeBuilder *builder, const char *name) {
    YamlNode *node = ARENA_NEW(builder->reader->arena, YamlNode);
    node->span.start = position_of(builder, builder->event.start_mark);
    node->span.length = position_of(builder, builder->event.end_mark) - node->span.start;
    node->text = "";
    node->name = name;
    return node;
}

static bool count_nodes(TreeBuilder *builder, const YamlNode *node, size_t count, int depth) {
    builder->nodes += count;
    builder->deepest = depth > builder->deepest ? depth : builder->deepest;
    if (depth > LIMIT_YAML_DEPTH) {
        return yaml_fail(builder->reader, node, "this passes the YAML nesting limit of %d",
                         LIMIT_YAML_DEPTH);
    }
    return builder->nodes <= LIMIT_YAML_NODES ||
           yaml_fail(builder->reader, node, "this passes the YAML size limit of %d values",
                     LIMIT_YAML_NODES);
}

static bool read_alias(TreeBuilder *builder, YamlNode *node, int depth) {
    const char *name = (const char *)builder->event.data.alias.anchor;
    const Anchor *anchor = name_table_get(&builder->anchors, name);
    if (!anchor) {
        return yaml_fail(
            builder->reader, node,
            "there is no anchor '&%s' above; put quotes around text that starts with *", name);
    }
    YamlNode place = *node;
    *node = *anchor->node;
    node->span = place.span;
    node->name = place.name;
    return count_nodes(builder, node, anchor->size, depth + anchor->height);
}

// Whether an anchor was meant as a BBC number. One that anchors nothing can hardly be anything
// else.
static bool is_hexadecimal(const TreeBuilder *builder, const char *anchor, bool alone) {
    bool could_be = anchor[strspn(anchor, "0123456789ABCDEFabcdef")] == '\0';
    return (could_be && builder->reader->holds_sums) || ascii_is_digit(anchor[0]) ||
           (alone && ascii_hex_value(anchor[0]) >= 0) ||
           (anchor[1] != '\0' && anchor[strspn(anchor, "0123456789ABCDEF")] == '\0');
}

static bool read_scalar(TreeBuilder *builder, YamlNode *node, const char *anchor) {
    Text text = {(const char *)builder->event.data.scalar.value, builder->event.data.scalar.length};
    if (memchr(text.chars, '\0', text.length)) {
        return yaml_fail(builder->reader, node, "this text holds a NUL byte");
    }
    node->quoted = builder->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    // Within a title it may be meant, but not at the start of a value or after a colon.
    const char *colon = memchr(text.chars, ':', text.length);
    Text head = unicode_prefix(text_from(text, colon ? (size_t)(colon - text.chars) + 1 : 0), 1);
    const char *pasted = node->quoted ? NULL : find_pasted(builder, head);
    if (pasted) {
        return yaml_fail(builder->reader, node,
                         "this holds %s; retype it, or put plain quotes around it", pasted);
    }
    if (!node->quoted && anchor && is_hexadecimal(builder, anchor, text.length == 0)) {
        text =
            text_trim(text_of(arena_format(builder->reader->arena, "&%s %s", anchor, text.chars)));
    }
    if (node->quoted || !(text.length == 0 || text_is(text, "~") || text_is(text, "null"))) {
        node->kind = YAML_SCALAR;
        node->text = arena_string(builder->reader->arena, text);
    }
    return true;
}

static const YamlNode *read_node(TreeBuilder *builder, const char *name, int depth);

static const YamlNode **keep(const TreeBuilder *builder, const NodeList *list) {
    size_t size = list->count * sizeof *list->items;
    return size > 0 ? arena_copy(builder->reader->arena, (const void *)list->items, size) : NULL;
}

static bool read_list(TreeBuilder *builder, YamlNode *node, int depth) {
    NodeList items = {0};
    bool ok = advance(builder);
    while (ok && builder->event.type != YAML_SEQUENCE_END_EVENT) {
        const YamlNode *item = read_node(builder, node->name, depth + 1);
        ARRAY_PUSH(items, item);
        ok = item && advance(builder);
    }
    node->kind = YAML_LIST;
    node->count = items.count;
    node->items = keep(builder, &items);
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

static bool read_entry(TreeBuilder *builder, Entries *entries, const YamlNode **merged, int depth) {
    const YamlNode *key = read_node(builder, "a key", depth);
    if (key && key->kind != YAML_SCALAR) {
        return yaml_fail(builder->reader, key,
                         "a key must be a name; put quotes around text that holds { or [");
    }
    const YamlNode *value = key && advance(builder) ? read_node(builder, key->text, depth) : NULL;
    if (!value) {
        return false;
    }
    if (!key->quoted && strcmp(key->text, "<<") == 0) {
        bool first = !*merged;
        *merged = value;
        return first || yaml_fail(builder->reader, key, "'<<' is given twice; give it one list");
    }
    const YamlNode *earlier = add_entry(entries, key, value);
    if (earlier) {
        Diagnostics *diagnostics = builder->reader->diagnostics;
        diagnostics_note(diagnostics,
                         diagnostics_add(diagnostics, SEVERITY_ERROR, CODE_SETTINGS, key->span,
                                         "'%s' is given twice", key->text),
                         earlier->span, "the first is here");
    }
    return !earlier;
}

static bool read_map(TreeBuilder *builder, YamlNode *node, int depth) {
    Entries entries = {0};
    const YamlNode *merged = NULL;
    bool ok = advance(builder);
    while (ok && builder->event.type != YAML_MAPPING_END_EVENT) {
        ok = read_entry(builder, &entries, &merged, depth + 1) && advance(builder);
    }
    for (size_t i = 0; ok && i < yaml_item_count(merged); i++) {
        const YamlNode *other = yaml_item(merged, i);
        ok = yaml_expect(builder->reader, other, YAML_MAP);
        for (size_t k = 0; ok && k < other->count; k++) {
            (void)add_entry(&entries, other->keys[k], other->items[k]);
        }
    }
    node->kind = YAML_MAP;
    node->count = entries.keys.count;
    node->keys = keep(builder, &entries.keys);
    node->items = keep(builder, &entries.values);
    ARRAY_FREE(entries.keys);
    ARRAY_FREE(entries.values);
    name_table_free(&entries.by_name);
    return ok;
}

// Reads the node that starts at the current event, and stops on its last event.
static const YamlNode *read_node(TreeBuilder *builder, const char *name, int depth) {
    YamlNode *node = new_node(builder, name);
    const yaml_event_t *event = &builder->event;
    if (event->type == YAML_ALIAS_EVENT) {
        return read_alias(builder, node, depth) ? node : NULL;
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
        (void)yaml_fail(builder->reader, node, "put quotes around text that starts with !");
        return NULL;
    }
    const char *anchor =
        label ? arena_string(builder->reader->arena, text_of((const char *)label)) : NULL;
    size_t nodes_before = builder->nodes;
    int deepest_before = builder->deepest;
    builder->deepest = 0;
    if (!count_nodes(builder, node, 1, depth) || !(is_scalar ? read_scalar(builder, node, anchor)
                                                   : is_list ? read_list(builder, node, depth)
                                                             : read_map(builder, node, depth))) {
        return NULL;
    }
    if (anchor) {
        Anchor *entry = ARENA_NEW(builder->reader->arena, Anchor);
        *entry = (Anchor){node, builder->nodes - nodes_before, builder->deepest - depth};
        (void)name_table_set(&builder->anchors, anchor, entry);
    }
    builder->deepest = deepest_before > builder->deepest ? deepest_before : builder->deepest;
    return node;
}

static bool advance_twice(TreeBuilder *builder) {
    bool ok = advance(builder);
    return ok && advance(builder);
}

static const YamlNode *read_document(TreeBuilder *builder, const char *name) {
    if (!advance_twice(builder)) {
        return NULL;
    }
    if (builder->event.type == YAML_STREAM_END_EVENT) {
        return new_node(builder, name);
    }
    const YamlNode *root = advance(builder) ? read_node(builder, name, 0) : NULL;
    if (!root || !advance_twice(builder)) {
        return NULL;
    }
    if (builder->event.type != YAML_STREAM_END_EVENT) {
        (void)yaml_fail(builder->reader, new_node(builder, name),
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
    TreeBuilder builder = {.reader = reader,
                           .file = source_add(reader->sources, path, text, NO_SPAN)};
    if (!builder.file || !yaml_parser_initialize(&builder.parser)) {
        (void)diagnostics_add(reader->diagnostics, SEVERITY_ERROR, CODE_LIMIT, NO_SPAN,
                              "'%s' passes the source size limit of %d MB", path,
                              LIMIT_SOURCE_BYTES >> 20);
        return NULL;
    }
    yaml_parser_set_input_string(&builder.parser, (const unsigned char *)text.chars, text.length);
    yaml_parser_set_encoding(&builder.parser, YAML_UTF8_ENCODING);
    const YamlNode *root = read_document(&builder, builder.file->path);
    yaml_event_delete(&builder.event);
    yaml_parser_delete(&builder.parser);
    name_table_free(&builder.anchors);
    return root;
}
