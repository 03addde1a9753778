// Numbers and text from a JSON file, found by a path such as levels[2].name.
#include "macros/generators/json_file.h"

#include <math.h>

#include "base/buffer.h"
#include "base/data_join.h"
#include "base/json_limits.h"
#include "base/numerals.h"
#include "base/suggest.h"
#include "macros/generators/families.h"

// jansson limits the depth of a document, and so of the recursion here.

// A value of the document, copied to the arena so that it can serve later calls too.
typedef struct JsonNode {
    json_type type;
    uint32_t count;  // of a string's bytes, or of children
    const char *key; // in an object
    union {
        double number;
        const char *chars;
        struct JsonNode *children;
    };
} JsonNode;

typedef struct JsonSearch {
    BoundCall *call;
    const char *path; // of the file
    Buffer trail;     // the steps taken, for messages
} JsonSearch;

json_t *json_file_parse(BoundCall *call, const TextFile *file, size_t flags) {
    Problem problem;
    if (!json_within_limits(file->text, &problem)) {
        call_fail(call, NULL, "%s: %s", file->path, problem.text);
    }
    if (call->failed) {
        return NULL;
    }
    json_error_t error;
    Text text = file->text;
    json_t *document = json_loadb(text.chars, text.length, flags, &error);
    if (!document) {
        size_t after = (size_t)error.position < text.length ? (size_t)error.position : text.length;
        call_fail_in(call, file, text.chars + (after > 0 ? after - 1 : 0),
                     "this is not valid JSON: %s", error.text);
    }
    return document;
}

static JsonNode copy_node(Arena *arena, json_t *value) {
    JsonNode node = {.type = json_typeof(value)};
    if (json_is_string(value)) {
        node.count = (uint32_t)json_string_length(value);
        node.chars = arena_copy(arena, json_string_value(value), node.count);
    } else if (json_is_array(value) || json_is_object(value)) {
        node.children =
            ARENA_ARRAY(arena, JsonNode, json_array_size(value) + json_object_size(value));
        for (; node.count < json_array_size(value); node.count++) {
            node.children[node.count] = copy_node(arena, json_array_get(value, node.count));
        }
        const char *key = NULL;
        json_t *member = NULL;
        json_object_foreach(value, key, member) {
            node.children[node.count] = copy_node(arena, member);
            node.children[node.count++].key = arena_string(arena, text_of(key));
        }
    } else {
        node.number = json_is_true(value) ? 1 : json_number_value(value);
    }
    return node;
}

static const char *place_of(JsonSearch *search) {
    const char *trail = buffer_terminated(&search->trail);
    return *trail ? trail + (*trail == '.') : "the whole file";
}

static Value fail_here(JsonSearch *search, const char *reason) {
    return call_fail(search->call, "query", "%s: %s %s", search->path, place_of(search), reason);
}

static void warn_of_string(JsonSearch *search, const char *what) {
    if (!call_given(search->call, "strings")) {
        call_warn(
            search->call,
            "%s: %s %s; say strings=\"numbers\" to read numbers from strings, or strings=\"text\"",
            search->path, place_of(search), what);
    }
}

static const char *kind_of(const JsonNode *node) {
    static const char *const names[] = {[JSON_OBJECT] = "an object",
                                        [JSON_ARRAY] = "an array",
                                        [JSON_STRING] = "a string",
                                        [JSON_NULL] = "null"};
    return names[node->type] ? names[node->type] : "a number";
}

static Value follow(JsonSearch *search, const JsonNode *node, Text query);

static Value follow_child(JsonSearch *search, const JsonNode *node, size_t index, Text query) {
    size_t length = search->trail.length;
    if (node->type == JSON_OBJECT) {
        buffer_format(&search->trail, ".%s", node->children[index].key);
    } else {
        buffer_format(&search->trail, "[%zu]", index);
    }
    Value value = follow(search, &node->children[index], query);
    search->trail.length = length;
    return value;
}

// Numbers make a list, and lists of one length make a grid. Otherwise each is a tile of one list.
static Value gather(BoundCall *call, const Value *values, size_t count) {
    bool all_numbers = true;
    bool all_rows = true;
    for (size_t i = 0; i < count; i++) {
        const Data *data = values[i].kind == VALUE_DATA ? values[i].data : NULL;
        all_numbers &= values[i].kind == VALUE_NUMBER;
        all_rows = all_rows && data && data->shape == DATA_LIST && data->tile_count == 0 &&
                   data->count > 0 && data->count == values[0].data->count;
    }
    if (!call_has_room(call, (double)data_join_size(values, count))) {
        return UNKNOWN_VALUE;
    }
    Data *joined =
        (all_numbers || all_rows ? data_join : data_join_as_tiles)(call->arena, values, count);
    if (all_rows && count > 0) {
        joined->shape = DATA_GRID;
        joined->width = values[0].data->count;
        joined->height = count;
    }
    return value_of_data(joined);
}

static Value follow_each(JsonSearch *search, const JsonNode *node, Text query) {
    enum { WORK_PER_CHILD = 200 };
    BoundCall *call = search->call;
    Value *values = memory_zeroed(node->count + 1, sizeof *values);
    for (size_t i = 0; i < node->count && call_spend(call, WORK_PER_CHILD); i++) {
        values[i] = follow_child(search, node, i, query);
        if (i > 0 && values[i].kind != values[0].kind && values[i].kind != VALUE_DATA &&
            values[0].kind != VALUE_DATA) {
            warn_of_string(search, "gives both strings and numbers");
        }
    }
    Value result = call->failed ? UNKNOWN_VALUE : gather(call, values, node->count);
    free(values);
    return result;
}

static Value missing(JsonSearch *search, const char *reason) {
    return call_given(search->call, "empty") ? call_value(search->call, "empty")
                                             : fail_here(search, reason);
}

// Exports often put quotes round numbers.
static Value value_of_string(JsonSearch *search, const JsonNode *node) {
    BoundCall *call = search->call;
    Text text = {node->chars, node->count};
    double number = 0;
    bool is_number = numeral_parse(text, &number);
    if (call_given(call, "strings") && call_choice(call, "strings", "text numbers") == 1) {
        return is_number
                   ? value_of_number(number)
                   : fail_here(search, arena_format(call->arena, "is %s, which is not a number",
                                                    call_quote(call, text)));
    }
    if (is_number) {
        warn_of_string(search,
                       arena_format(call->arena, "is the string %s", call_quote(call, text)));
    }
    if (text.length > LIMIT_STRING_BYTES) {
        return fail_here(search,
                         arena_format(call->arena, "passes the limit of %d bytes in a string",
                                      LIMIT_STRING_BYTES));
    }
    Value string = value_of_text(text);
    string.is_unicode = true;
    return string;
}

static Value value_of_node(JsonSearch *search, const JsonNode *node) {
    Arena *arena = search->call->arena;
    switch (node->type) {
    case JSON_ARRAY:
        return follow_each(search, node, text_of(""));
    case JSON_OBJECT:
        return fail_here(
            search,
            arena_format(
                arena, "is an object; name one of its members%s%s", node->count ? ", such as " : "",
                node->count ? call_quote(search->call, text_of(node->children->key)) : ""));
    case JSON_NULL:
        return missing(search, "is null; empty=0 would give it a number");
    case JSON_STRING:
        return value_of_string(search, node);
    default:
        return value_of_number(node->number);
    }
}

static Value follow_key(JsonSearch *search, const JsonNode *node, Text key, Text query) {
    enum { WORK_PER_KEY = 10 };
    BoundCall *call = search->call;
    if (node->type == JSON_ARRAY && text_is(key, "length") && query.length == 0) {
        return value_of_number(node->count);
    }
    if (node->type != JSON_OBJECT) {
        return fail_here(search, arena_format(call->arena, "is %s, and so has no member %s",
                                              kind_of(node), call_quote(call, key)));
    }
    (void)call_spend(call, WORK_PER_KEY * (double)node->count);
    for (size_t i = 0; i < node->count; i++) {
        if (text_is(key, node->children[i].key)) {
            return follow_child(search, node, i, query);
        }
    }
    Suggestion suggestion = suggestion_for(key);
    for (size_t i = 0; i < node->count && !call_given(call, "empty"); i++) {
        suggestion_consider(&suggestion, text_of(node->children[i].key));
    }
    const char *hint = suggestion.best.chars ? arena_format(call->arena, "; did you mean %s?",
                                                            call_quote(call, suggestion.best))
                                             : "";
    return missing(search,
                   arena_format(call->arena, "has no member %s%s", call_quote(call, key), hint));
}

static Value follow_index(JsonSearch *search, const JsonNode *node, Text inside, Text query) {
    BoundCall *call = search->call;
    double index = 0;
    if (inside.length >= 2 && strchr("'\"", inside.chars[0]) &&
        inside.chars[inside.length - 1] == inside.chars[0]) {
        return follow_key(search, node, (Text){inside.chars + 1, inside.length - 2}, query);
    }
    if (text_is(inside, "*") && (node->type == JSON_ARRAY || node->type == JSON_OBJECT)) {
        return follow_each(search, node, query);
    }
    if (node->type != JSON_ARRAY) {
        return fail_here(search, arena_format(call->arena, "is %s, not an array", kind_of(node)));
    }
    if (!numeral_parse(inside, &index) || index < 0 || index >= node->count ||
        index != floor(index)) {
        return fail_here(search,
                         arena_format(call->arena, "has no item %s; it has %u, counted from 0",
                                      call_quote(call, inside), (unsigned)node->count));
    }
    return follow_child(search, node, (size_t)index, query);
}

static Value follow(JsonSearch *search, const JsonNode *node, Text query) {
    if (query.length == 0) {
        return value_of_node(search, node);
    }
    if (query.chars[0] == '[') {
        const char *close = memchr(query.chars, ']', query.length);
        if (!close) {
            return call_fail(search->call, "query", "a '[' of the query has no ']'");
        }
        size_t length = (size_t)(close - query.chars);
        return follow_index(search, node, text_trim((Text){query.chars + 1, length - 1}),
                            text_from(query, length + 1));
    }
    query = text_from(query, query.chars[0] == '.');
    Text key = {query.chars, 0};
    while (key.length < query.length && query.chars[key.length] != '.' &&
           query.chars[key.length] != '[') {
        key.length++;
    }
    return follow_key(search, node, key, text_from(query, key.length));
}

static const JsonNode *read_document(BoundCall *call, GeneratorFile file) {
    void **parsed = call_parsed_file(call, "json", file.path);
    if (!*parsed) {
        TextFile text = call_decode(call, file);
        json_t *document = json_file_parse(call, &text,
                                           JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL |
                                               JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL);
        if (document) {
            JsonNode root = copy_node(call->arena, document);
            *parsed = arena_copy(call->arena, &root, sizeof root);
            json_decref(document);
        }
    }
    return call->failed ? NULL : *parsed;
}

Value generate_json(BoundCall *call) {
    GeneratorFile file = call_file(call, "path");
    Text query = text_trim(call_string(call, "query"));
    const JsonNode *root = read_document(call, file);
    if (!root) {
        return UNKNOWN_VALUE;
    }
    JsonSearch search = {.call = call, .path = file.path};
    Value value = follow(&search, root, query);
    buffer_free(&search.trail);
    if (value.kind == VALUE_DATA && !call->failed) {
        Data *traced = arena_copy(call->arena, value.data, sizeof *value.data);
        traced->origin = (DataOrigin){
            .kind = ORIGIN_JSON, .path = file.path, .query = arena_string(call->arena, query)};
        value.data = traced;
    }
    return value;
}
