// The items of a Motobug Studio level, numbered by its item sets (.mbitm).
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

// One argument, as a kind's <format> has it: the name of a parameter, or a constant.
typedef struct Slot {
    Text text;
    const Element *parameter; // NULL for a constant
} Slot;

typedef struct ItemKind {
    Text function; // the start of its <format>
    Text name;
    Slot *slots;
    size_t slot_count;
    const char *path; // of its item set
} ItemKind;

typedef struct ItemKinds {
    ItemKind *items;
    size_t count;
} ItemKinds;

// One line, such as spring(64,128,"red.png").
typedef struct Item {
    Text line;
    DataPlace place;
    const ItemKind *kind;
    Text texts[MOST_ARGUMENTS];
    Argument arguments[MOST_ARGUMENTS];
    size_t argument_count;
} Item;

typedef struct ItemReader {
    BoundCall *call;
    TextFile level;
    ItemKinds kinds;
    double unit;
    ARRAY(Argument) records;
} ItemReader;

static Text child_text(const Element *element, const char *name) {
    const Element *child = element_child(element, name);
    return child ? child->text : text_of("");
}

static Text before_bracket(Text text) {
    const char *bracket = memchr(text.chars, '(', text.length);
    return text_trim((Text){text.chars, bracket ? (size_t)(bracket - text.chars) : text.length});
}

// The arguments of NAME(A,B), as many as fit in `texts`. Gives how many there are; with empty
// brackets that is one, since an empty string is written as nothing. 0 if there are no brackets.
static size_t split_arguments(Text line, Text texts[MOST_ARGUMENTS]) {
    const char *start = memchr(line.chars, '(', line.length);
    if (!start || !text_ends_with_nocase(line, ")")) {
        return 0;
    }
    const char *end = line.chars + line.length - 1;
    size_t count = 0;
    bool quoted = false;
    bool escaped = false;
    for (const char *at = ++start; at <= end; at++) {
        quoted ^= *at == '"' && !escaped;
        escaped = *at == '\\';
        if (at == end || (*at == ',' && !quoted)) {
            if (count < MOST_ARGUMENTS) {
                texts[count] = text_trim((Text){start, (size_t)(at - start)});
            }
            count++;
            start = at + 1;
        }
    }
    return count;
}

// Motobug Studio writes an item by putting each parameter's value in place of its name in the
// format. If the format names none of them, the arguments are the parameters in order.
static void read_slots(BoundCall *call, const Element *element, ItemKind *kind) {
    Text texts[MOST_ARGUMENTS];
    size_t written = split_arguments(child_text(element, "format"), texts);
    const Element *parameters[MOST_ARGUMENTS];
    size_t count = 0;
    const Element *each = element_child(element_child(element, "parameters"), "pmr");
    for (; each && count < MOST_ARGUMENTS; each = element_next_same_name(each)) {
        parameters[count++] = each;
    }
    if (each || written > MOST_ARGUMENTS) {
        element_fail(call, element, "the item passes the limit of %d arguments", MOST_ARGUMENTS);
        return;
    }
    kind->slots = ARENA_ARRAY(call->arena, Slot, written > count ? written : count);
    bool names_any = false;
    for (size_t i = 0; i < written; i++) {
        kind->slots[i].text = texts[i];
        for (size_t p = 0; p < count && texts[i].length > 0; p++) {
            if (text_equal(child_text(parameters[p], "name"), texts[i])) {
                kind->slots[i].parameter = parameters[p];
                names_any = true;
            }
        }
    }
    kind->slot_count = names_any ? written : count;
    for (size_t i = 0; i < count && !names_any; i++) {
        kind->slots[i].parameter = parameters[i];
    }
}

static void read_item_set(BoundCall *call, GeneratorFile file, ItemKinds *kinds) {
    TextFile text = call_decode(call, file);
    const Element *set = call->failed ? NULL : element_read_xml(call, text);
    if (set && !element_child(set, "item") && strcmp(set->name, "itemset") != 0) {
        element_fail(call, set, "an item set starts with <itemset>");
    }
    for (const Element *item = element_child(set, "item"); item && !call->failed;
         item = element_next_same_name(item)) {
        if (kinds->count == MOST_KINDS) {
            element_fail(call, item, "the item sets pass the limit of %d items", MOST_KINDS);
            return;
        }
        ItemKind *kind = &kinds->items[kinds->count++];
        *kind = (ItemKind){.function = before_bracket(child_text(item, "format")),
                           .name = child_text(item, "name"),
                           .path = file.path};
        read_slots(call, item, kind);
    }
}

// The kinds of `itemset`, and then those of each set that follows from argument `first_more` on.
static ItemKinds read_item_sets(BoundCall *call, size_t first_more) {
    ItemKinds kinds = {ARENA_ARRAY(call->arena, ItemKind, MOST_KINDS), 0};
    read_item_set(call, call_file(call, "itemset"), &kinds);
    for (size_t i = first_more; i < call->positional_count && !call->failed; i++) {
        Value path = call->site->arguments[i].value;
        if (path.kind != VALUE_STRING) {
            call_fail(call, NULL, "an item set is named by a string, and this is %s",
                      value_kind_name(path));
        } else {
            read_item_set(call, call_file_beside(call, value_text(path), NULL), &kinds);
        }
        call->site->blamed_argument = call->failed ? (int)i : NO_ARGUMENT;
    }
    return kinds;
}

Value generate_motobug_counts(BoundCall *call) {
    ItemKinds kinds = read_item_sets(call, 1);
    Data *counts = data_new_list(call->arena, kinds.count);
    for (size_t i = 0; i < kinds.count; i++) {
        counts->items[i] = (double)kinds.items[i].slot_count;
    }
    return value_of_data(counts);
}

static bool has_arguments_of(const Item *item, const ItemKind *kind) {
    bool has_none = item->argument_count == 1 && item->texts[0].length == 0;
    return item->argument_count == kind->slot_count || (has_none && kind->slot_count == 0);
}

// How well the line fits a kind; 0 if not at all. A line calls its item by the start of a <format>,
// or else by a <name>. Several kinds may share that, and differ in their arguments or constants.
static int fit_of(const Item *item, const ItemKind *kind) {
    Text name = before_bracket(item->line);
    int fit = text_equal(kind->function, name)          ? 3
              : text_equal_nocase(kind->function, name) ? 2
                                                        : text_equal_nocase(kind->name, name);
    if (fit == 0 || name.length == 0) {
        return 0;
    }
    bool agrees = has_arguments_of(item, kind);
    for (size_t i = 0; i < kind->slot_count && agrees; i++) {
        agrees = kind->slots[i].parameter || text_equal(kind->slots[i].text, item->texts[i]);
    }
    return 2 * fit + agrees;
}

static void find_kind(ItemReader *reader, Item *item) {
    enum { WORK_PER_KIND = 20 };
    BoundCall *call = reader->call;
    const ItemKinds *kinds = &reader->kinds;
    int best = 0;
    (void)call_spend(call, WORK_PER_KIND * (double)kinds->count);
    for (size_t i = 0; i < kinds->count; i++) {
        int fit = fit_of(item, &kinds->items[i]);
        item->kind = fit > best ? &kinds->items[i] : item->kind;
        best = fit > best ? fit : best;
    }
    if (item->kind) {
        return;
    }
    Text name = before_bracket(item->line);
    Suggestion suggestion = suggestion_for(name);
    for (size_t i = 0; i < kinds->count; i++) {
        suggestion_consider(&suggestion, kinds->items[i].function);
        suggestion_consider(&suggestion, kinds->items[i].name);
    }
    call_fail_in(call, &reader->level, item->line.chars, "no item set given has the item %s; %s",
                 call_quote(call, name),
                 suggestion.best.length > 0 ? arena_format(call->arena, "did you mean %s?",
                                                           call_quote(call, suggestion.best))
                                            : "list every .mbitm file that the level uses");
}

// The editor puts quotes round whatever is not all digits and points, so round a negative number,
// and not round an empty string.
static double argument_value(ItemReader *reader, Text text, const Element *parameter) {
    Text type = child_text(parameter, "type");
    bool is_distance = text_starts_with(type, "position") || text_starts_with(type, "size");
    bool is_number =
        is_distance || text_starts_with(type, "float") || text_starts_with(type, "int");
    bool quoted = text.length >= 2 && text.chars[0] == '"' && text.chars[text.length - 1] == '"';
    double number = 0;
    if (numeral_parse(quoted ? (Text){text.chars + 1, text.length - 2} : text, &number)) {
        return is_distance ? floor(number / reader->unit) : number;
    }
    bool is_bare_string =
        strspn(arena_string(reader->call->arena, text), "0123456789.") == text.length;
    if (is_number || (parameter && !quoted && !is_bare_string)) {
        call_fail_in(reader->call, &reader->level, text.chars, "%s is not a number%s",
                     call_quote(reader->call, text), is_number ? "" : " or a string");
    }
    return text_is(text, "true");
}

static bool read_item(ItemReader *reader, Item *item) {
    BoundCall *call = reader->call;
    item->kind = NULL;
    item->argument_count = split_arguments(item->line, item->texts);
    if (item->argument_count == 0) {
        call_fail_in(call, &reader->level, item->line.chars, "an item's line is NAME(ARGUMENTS)");
    }
    find_kind(reader, item);
    if (call->failed || !item->kind) {
        return false;
    }
    if (!has_arguments_of(item, item->kind)) {
        call_fail_in(call, &reader->level, item->line.chars, "'%s' gives this item %zu arguments",
                     item->kind->path, item->kind->slot_count);
        return false;
    }
    item->argument_count = item->kind->slot_count;
    for (size_t i = 0; i < item->argument_count; i++) {
        Text text = item->texts[i];
        DataPlace place = {item->place.line,
                           item->place.column + (uint32_t)(text.chars - item->line.chars)};
        item->arguments[i] =
            (Argument){argument_value(reader, text, item->kind->slots[i].parameter), place};
    }
    return !call->failed;
}

static Argument field_of(ItemReader *reader, const Item *item, Text field) {
    BoundCall *call = reader->call;
    for (size_t i = 0; i < item->argument_count; i++) {
        if (text_equal_nocase(child_text(item->kind->slots[i].parameter, "name"), field)) {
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
    ARRAY_PUSH(reader->records,
               (Argument){(double)(item->kind - reader->kinds.items), item->place});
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
    reader.kinds = read_item_sets(call, 2);
    reader.unit = (double)call_size(call, "unit", 1, UINT16_MAX);
    size_t width = call_given(call, "fields") ? 1 + call_count_words(call, "fields") : 0;
    MotobugSection section = motobug_section(&reader.level, "ITEMS");
    Item item = {0};
    while (call_has_room(call, (double)reader.records.count) &&
           motobug_next_line(&section, &item.line, &item.place) && read_item(&reader, &item)) {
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
