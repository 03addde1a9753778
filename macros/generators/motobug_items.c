// The items of a Motobug Studio level, numbered by an item set (.mbitm).
#include <math.h>

#include "base/numerals.h"
#include "base/suggest.h"
#include "macros/generators/element.h"
#include "macros/generators/families.h"
#include "macros/generators/motobug.h"

enum { MOST_KINDS = 1024, MOST_ARGUMENTS = 64 };

typedef struct Argument {
    double number; // 0 for a string
    DataPlace place;
} Argument;

// One line, such as spring(64,128,"red.png").
typedef struct Item {
    Text line;
    DataPlace place;
    const Element *kind;
    size_t number; // the kind's place in the item set
    Argument arguments[MOST_ARGUMENTS];
    size_t argument_count;
} Item;

typedef struct ItemReader {
    BoundCall *call;
    TextFile level;
    const Element *set;
    double unit;
    ARRAY(Argument) records;
} ItemReader;

static Text child_text(const Element *element, const char *name) {
    const Element *child = element_child(element, name);
    return child ? child->text : text_of("");
}

static const Element *first_parameter(const Element *kind) {
    return element_child(element_child(kind, "parameters"), "pmr");
}

static size_t count_same_name(const Element *element) {
    size_t count = 0;
    for (; element; element = element_next_same_name(element)) {
        count++;
    }
    return count;
}

static const Element *read_item_set(BoundCall *call) {
    TextFile file = call_text_file(call, "itemset");
    const Element *set = call->failed ? NULL : element_read_xml(call, file);
    if (set && strcmp(set->name, "itemset") != 0) {
        element_fail(call, set, "an item set starts with <itemset>");
    } else if (set && count_same_name(element_child(set, "item")) > MOST_KINDS) {
        element_fail(call, set, "the item set passes the limit of %d items", MOST_KINDS);
    }
    return call->failed ? NULL : set;
}

Value generate_motobug_counts(BoundCall *call) {
    const Element *kind = element_child(read_item_set(call), "item");
    Data *counts = data_new_list(call->arena, count_same_name(kind));
    for (size_t i = 0; kind; kind = element_next_same_name(kind)) {
        counts->items[i++] = (double)count_same_name(first_parameter(kind));
    }
    return value_of_data(counts);
}

static Text before_bracket(Text text) {
    const char *bracket = memchr(text.chars, '(', text.length);
    return text_trim((Text){text.chars, bracket ? (size_t)(bracket - text.chars) : text.length});
}

// A level calls an item by the start of its <format>, or else by its <name>.
static void find_kind(ItemReader *reader, Item *item) {
    static const char *const spellings[] = {"format", "name"};
    BoundCall *call = reader->call;
    Text name = before_bracket(item->line);
    Suggestion suggestion = suggestion_for(name);
    for (size_t i = 0; i < COUNT_OF(spellings) && name.length > 0; i++) {
        item->number = 0;
        for (item->kind = element_child(reader->set, "item"); item->kind;
             item->kind = element_next_same_name(item->kind), item->number++) {
            Text spelling = before_bracket(child_text(item->kind, spellings[i]));
            if (text_equal_nocase(spelling, name)) {
                return;
            }
            suggestion_consider(&suggestion, spelling);
        }
    }
    bool near = suggestion.best.length > 0;
    call_fail_in(call, &reader->level, item->line.chars, "'%s' has no item %s%s%s%s",
                 reader->set->file->path, call_quote(call, name), near ? "; did you mean " : "",
                 near ? call_quote(call, suggestion.best) : "", near ? "?" : "");
}

static Text take_argument(Text *rest) {
    size_t length = 0;
    for (bool quoted = false; length < rest->length && (quoted || rest->chars[length] != ',');
         length++) {
        quoted ^= rest->chars[length] == '"' && (length == 0 || rest->chars[length - 1] != '\\');
    }
    Text argument = text_trim((Text){rest->chars, length});
    *rest = text_from(*rest, length < rest->length ? length + 1 : length);
    return argument;
}

static double argument_value(ItemReader *reader, Text text, const Element *parameter) {
    Text type = child_text(parameter, "type");
    // The editor puts quotes round a negative number too.
    bool quoted = text.length >= 2 && text.chars[0] == '"' && text.chars[text.length - 1] == '"';
    double number = 0;
    if (!numeral_parse(quoted ? (Text){text.chars + 1, text.length - 2} : text, &number)) {
        if (!quoted) {
            call_fail_in(reader->call, &reader->level, text.chars, "%s is not a number or a string",
                         call_quote(reader->call, text));
        }
        return 0;
    }
    bool is_distance = text_starts_with(type, "position") || text_starts_with(type, "size");
    return is_distance ? floor(number / reader->unit) : number;
}

static void read_arguments(ItemReader *reader, Item *item) {
    Text line = item->line;
    const char *open = memchr(line.chars, '(', line.length);
    if (!open || line.chars[line.length - 1] != ')') {
        call_fail_in(reader->call, &reader->level, line.chars, "an item's line is NAME(ARGUMENTS)");
        return;
    }
    Text rest = text_trim((Text){open + 1, line.length - (size_t)(open - line.chars) - 2});
    const Element *parameter = first_parameter(item->kind);
    for (; rest.length > 0 && parameter && item->argument_count < MOST_ARGUMENTS;
         parameter = element_next_same_name(parameter)) {
        Text text = take_argument(&rest);
        DataPlace place = {item->place.line,
                           item->place.column + (uint32_t)(text.chars - line.chars)};
        item->arguments[item->argument_count++] =
            (Argument){argument_value(reader, text, parameter), place};
    }
    if (item->argument_count == MOST_ARGUMENTS && parameter) {
        call_fail_in(reader->call, &reader->level, line.chars,
                     "the item passes the limit of %d arguments", MOST_ARGUMENTS);
    } else if (rest.length > 0 || parameter) {
        call_fail_in(reader->call, &reader->level, line.chars, "'%s' gives this item %zu arguments",
                     reader->set->file->path, count_same_name(first_parameter(item->kind)));
    }
}

static Argument field_of(ItemReader *reader, const Item *item, Text field) {
    BoundCall *call = reader->call;
    const Element *parameter = first_parameter(item->kind);
    for (size_t i = 0; i < item->argument_count;
         i++, parameter = element_next_same_name(parameter)) {
        if (text_equal_nocase(child_text(parameter, "name"), field)) {
            return item->arguments[i];
        }
    }
    if (!call_given(call, "empty")) {
        call_fail_in(call, &reader->level, item->line.chars,
                     "the item has no argument %s; empty=0 would give it one",
                     call_quote(call, field));
    }
    return (Argument){call_number(call, "empty"), item->place};
}

static void add_record(ItemReader *reader, const Item *item) {
    ARRAY_PUSH(reader->records, (Argument){(double)item->number, item->place});
    if (!call_given(reader->call, "fields")) {
        for (size_t i = 0; i < item->argument_count; i++) {
            ARRAY_PUSH(reader->records, item->arguments[i]);
        }
        return;
    }
    for (Text rest = call_string(reader->call, "fields"), field; text_next_word(&rest, &field);) {
        ARRAY_PUSH(reader->records, field_of(reader, item, field));
    }
}

Value generate_motobug_items(BoundCall *call) {
    ItemReader reader = {.call = call, .level = call_text_file(call, "path")};
    reader.set = read_item_set(call);
    reader.unit = (double)call_size(call, "unit", 1, UINT16_MAX);
    size_t width = call_given(call, "fields") ? 1 + call_count_words(call, "fields") : 0;
    MotobugSection section = motobug_section(&reader.level, "ITEMS");
    Item item = {0};
    while (call_has_room(call, (double)reader.records.count) &&
           motobug_next_line(&section, &item.line, &item.place)) {
        item.argument_count = 0;
        find_kind(&reader, &item);
        read_arguments(&reader, &item);
        add_record(&reader, &item);
    }
    size_t count = call->failed ? 0 : reader.records.count;
    Data *data = width > 0 ? data_new_grid(call->arena, width, count / width)
                           : data_new_list(call->arena, count);
    data->origin = (DataOrigin){.kind = ORIGIN_TEXT,
                                .path = reader.level.path,
                                .places = ARENA_ARRAY(call->arena, DataPlace, count)};
    for (size_t i = 0; i < count; i++) {
        data->items[i] = reader.records.items[i].number;
        data->origin.places[i] = reader.records.items[i].place;
    }
    ARRAY_FREE(reader.records);
    return value_of_data(data);
}
