#include "asm/index/addresses.h"

#include "asm/index/locator.h"
#include "base/number.h"

// How many placements on each side are compared with memory, to tell whether one is loaded.
enum { NEIGHBOURS = 8, MOST_BYTES_COMPARED = 64 };

static const Placement *placements_of(const AddressIndex *index) {
    return index->assembly->placements.items;
}

static uint32_t end_of(const Placement *placement) {
    size_t end = placement->address + placement->bytes.length;
    return end < MEMORY_SIZE ? (uint32_t)end : MEMORY_SIZE;
}

// ---- Building

static void index_candidates(AddressIndex *index) {
    const Assembly *assembly = index->assembly;
    uint32_t *starts = index->starts = memory_zeroed(MEMORY_SIZE + 2, sizeof *starts);
    for (size_t i = 0; i < assembly->placements.count; i++) {
        const Placement *placement = &assembly->placements.items[i];
        for (uint32_t address = placement->address; address < end_of(placement); address++) {
            starts[address + 2]++;
        }
    }
    for (size_t i = 1; i < MEMORY_SIZE + 2; i++) {
        starts[i] += starts[i - 1];
    }
    // Filling moves each start up to its end, which is the next address's start.
    index->candidates = memory_zeroed(starts[MEMORY_SIZE + 1] + 1, sizeof *index->candidates);
    for (size_t i = 0; i < assembly->placements.count; i++) {
        const Placement *placement = &assembly->placements.items[i];
        for (uint32_t address = placement->address; address < end_of(placement); address++) {
            index->candidates[starts[address + 1]++] = (uint32_t)i;
        }
    }
}

static void index_stretches(AddressIndex *index) {
    const Placement *placements = placements_of(index);
    uint32_t count = (uint32_t)index->assembly->placements.count;
    index->stretches = memory_zeroed(count + 1, sizeof *index->stretches);
    for (uint32_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && placements[end].address == end_of(&placements[end - 1]) &&
               placements[end].section == placements[first].section) {
            end++;
        }
        for (uint32_t i = first; i < end; i++) {
            index->stretches[i] = (Stretch){first, end};
        }
    }
}

static SourceLine locate(Locator *locator, Span span) {
    span = source_written_span(locator->sources, span);
    if (span.start == 0) {
        return (SourceLine){0};
    }
    Location location = locator_find(locator, span.start);
    return (SourceLine){location.path, location.line};
}

SourceLine address_index_line_of_span(const AddressIndex *index, Span span) {
    return locate(&(Locator){.sources = &index->assembly->sources}, span);
}

static size_t count_dots(const char *name) {
    size_t count = 0;
    for (; *name; name++) {
        count += *name == '.';
    }
    return count;
}

// Labels are made in the order of the symbols, so their names' places in that list break ties.
typedef struct RankedLabel {
    Label label;
    size_t depth;
    size_t order;
} RankedLabel;

static int compare_labels(const void *one, const void *other) {
    const RankedLabel *a = one;
    const RankedLabel *b = other;
    if (a->label.address != b->label.address) {
        return a->label.address - b->label.address;
    }
    if (a->depth != b->depth) {
        return a->depth > b->depth ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static void index_labels(AddressIndex *index) {
    const Assembly *assembly = index->assembly;
    ARRAY(RankedLabel) ranked = {0};
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        int64_t address = 0;
        if (symbol->top_level) {
            (void)name_table_set(&index->symbols, symbol->name, symbol);
        }
        if (symbol->kind == SYMBOL_LABEL && symbol->value.kind == VALUE_NUMBER &&
            number_in_range(symbol->value.number, 0, MEMORY_SIZE - 1, &address)) {
            bool is_inner = !symbol->top_level && symbol->path;
            Label label = {is_inner ? symbol->path + 1 : symbol->name, (uint16_t)address,
                           symbol->section,
                           address_index_in_section(index, (uint16_t)address, symbol->section,
                                                    symbol->next_placement)};
            ARRAY_PUSH(ranked, (RankedLabel){label, is_inner ? count_dots(label.name) : 0, i});
        }
    }
    if (ranked.count > 0) {
        qsort(ranked.items, ranked.count, sizeof *ranked.items, compare_labels);
    }
    for (size_t i = 0; i < ranked.count; i++) {
        ARRAY_PUSH(index->labels, ranked.items[i].label);
    }
    ARRAY_FREE(ranked);
}

AddressIndex *address_index_new(Assembly *assembly) {
    AddressIndex *index = memory_zeroed(1, sizeof *index);
    index->assembly = assembly;
    index_candidates(index);
    index_stretches(index);
    index_labels(index);
    Locator locator = {.sources = &assembly->sources};
    index->lines = memory_zeroed(assembly->placements.count + 1, sizeof *index->lines);
    for (size_t i = 0; i < assembly->placements.count; i++) {
        index->lines[i] = locate(&locator, assembly->placements.items[i].span);
    }
    return index;
}

void address_index_free(AddressIndex *index) {
    if (index) {
        free(index->starts);
        free(index->candidates);
        free(index->stretches);
        free(index->lines);
        ARRAY_FREE(index->labels);
        name_table_free(&index->symbols);
        free(index);
    }
}

// ---- From an address

typedef struct Likeness {
    uint64_t same;
    uint64_t compared;
} Likeness;

static Likeness compare_with_memory(const AddressIndex *index, Stretch part, bool opcodes_only,
                                    const uint8_t *memory) {
    Likeness likeness = {0};
    for (uint32_t i = part.first; i < part.end; i++) {
        const Placement *placement = &placements_of(index)[i];
        size_t length = end_of(placement) - placement->address;
        length = length < MOST_BYTES_COMPARED ? length : MOST_BYTES_COMPARED;
        if (opcodes_only || placement->kind == PLACED_SPACE) {
            length = placement->kind == PLACED_INSTRUCTION;
        }
        for (size_t at = 0; at < length; at++) {
            likeness.same += placement->bytes.data[at] == memory[placement->address + at];
        }
        likeness.compared += length;
    }
    return likeness;
}

static Stretch neighbours_of(const AddressIndex *index, uint32_t placement) {
    Stretch whole = index->stretches[placement];
    return (Stretch){placement - whole.first > NEIGHBOURS ? placement - NEIGHBOURS : whole.first,
                     whole.end - placement > NEIGHBOURS ? placement + NEIGHBOURS : whole.end};
}

// Positive if `a` is the likelier, by the share of its bytes that are in memory.
static int compare_parts(const AddressIndex *index, Stretch a, Stretch b, const uint8_t *memory) {
    Likeness of_a = compare_with_memory(index, a, false, memory);
    Likeness of_b = compare_with_memory(index, b, false, memory);
    uint64_t for_a = of_a.same * (of_b.compared + !of_b.compared);
    uint64_t for_b = of_b.same * (of_a.compared + !of_a.compared);
    return (for_a > for_b) - (for_a < for_b);
}

// Programs change their own operands and data, so no single byte decides. Overlays may begin
// alike, so the whole of each breaks a tie.
static bool is_likelier(const AddressIndex *index, uint32_t a, uint32_t b, const uint8_t *memory) {
    bool a_is_space = placements_of(index)[a].kind == PLACED_SPACE;
    if (a_is_space != (placements_of(index)[b].kind == PLACED_SPACE)) {
        return !a_is_space;
    }
    int nearby = compare_parts(index, neighbours_of(index, a), neighbours_of(index, b), memory);
    return nearby != 0
               ? nearby > 0
               : compare_parts(index, index->stretches[a], index->stretches[b], memory) >= 0;
}

static bool could_be_loaded(const AddressIndex *index, uint32_t placement, const uint8_t *memory) {
    if (placements_of(index)[placement].kind != PLACED_INSTRUCTION) {
        return true;
    }
    Likeness likeness = compare_with_memory(index, neighbours_of(index, placement), true, memory);
    return 2 * likeness.same >= likeness.compared;
}

const Placement *address_index_find(const AddressIndex *index, uint16_t address,
                                    const uint8_t *memory) {
    if (!index) {
        return NULL;
    }
    const uint32_t *best = NULL;
    for (uint32_t i = index->starts[address]; i < index->starts[address + 1]; i++) {
        const uint32_t *candidate = &index->candidates[i];
        if (could_be_loaded(index, *candidate, memory) &&
            (!best || is_likelier(index, *candidate, *best, memory))) {
            best = candidate;
        }
    }
    return best ? &placements_of(index)[*best] : NULL;
}

const Placement *address_index_near(const AddressIndex *index, const Placement *other,
                                    uint16_t address) {
    if (!index || !other) {
        return NULL;
    }
    Stretch stretch = index->stretches[other - placements_of(index)];
    for (uint32_t i = index->starts[address]; i < index->starts[address + 1]; i++) {
        uint32_t candidate = index->candidates[i];
        const Placement *placement = &placements_of(index)[candidate];
        if (candidate >= stretch.first && candidate < stretch.end &&
            placement->address == address) {
            return placement;
        }
    }
    return NULL;
}

const Placement *address_index_in_section(const AddressIndex *index, uint16_t address,
                                          uint32_t section, size_t first) {
    for (uint32_t i = index->starts[address]; i < index->starts[address + 1]; i++) {
        const Placement *placement = &placements_of(index)[index->candidates[i]];
        if (index->candidates[i] >= first && placement->address == address &&
            placement->section == section) {
            return placement;
        }
    }
    return NULL;
}

// CLEAR makes overlays within one section, which only their stretches tell apart.
static bool belongs_with(const AddressIndex *index, const Label *label,
                         const Placement *placement) {
    Stretch stretch = index->stretches[placement - placements_of(index)];
    const Placement *first = &placements_of(index)[stretch.first];
    return label->section == placement->section &&
           (label->address < first->address || !label->placement ||
            (label->placement >= first && label->placement < &placements_of(index)[stretch.end]));
}

const Label *address_index_label(const AddressIndex *index, uint16_t address,
                                 const Placement *placement) {
    if (!index) {
        return NULL;
    }
    size_t low = 0;
    for (size_t high = index->labels.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (index->labels.items[middle].address <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    while (low-- > 0 && (placement || index->labels.items[low].address == address)) {
        const Label *label = &index->labels.items[low];
        bool is_of_code = label->placement && label->placement->kind == PLACED_INSTRUCTION;
        if (placement ? belongs_with(index, label, placement) : !is_of_code) {
            return label;
        }
    }
    return NULL;
}

// ---- To an address

const Label *address_index_find_label(const AddressIndex *index, Text name) {
    for (size_t i = 0; i < index->labels.count; i++) {
        if (text_is(name, index->labels.items[i].name)) {
            return &index->labels.items[i];
        }
    }
    return NULL;
}

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

// The length of the shorter path if the longer ends with it, and otherwise 0.
static size_t shared_ending(const char *one, const char *other) {
    while (one[0] == '.' && (is_separator(one[1]) || (one[1] == '.' && is_separator(one[2])))) {
        one += one[1] == '.' ? 3 : 2;
    }
    size_t a = strlen(one);
    size_t b = strlen(other);
    size_t shared = 0;
    for (; a > 0 && b > 0; a--, b--, shared++) {
        if (one[a - 1] != other[b - 1] &&
            !(is_separator(one[a - 1]) && is_separator(other[b - 1]))) {
            return 0;
        }
    }
    return (a == 0 || is_separator(one[a - 1])) && (b == 0 || is_separator(other[b - 1])) ? shared
                                                                                          : 0;
}

static void consider_path(const char *own, const char *wanted, const char **best, size_t *score) {
    size_t shared = strcmp(own, wanted) == 0 ? SIZE_MAX : shared_ending(own, wanted);
    if (shared > *score) {
        *score = shared;
        *best = own;
    }
}

const char *address_index_find_path(const AddressIndex *index, const char *path) {
    const SourceMap *sources = &index->assembly->sources;
    const char *best = NULL;
    size_t score = 0;
    for (size_t i = 0; i < sources->files.count; i++) {
        const SourceFile *file = sources->files.items[i];
        if (!file->computed) {
            consider_path(file->path, path, &best, &score);
        }
        for (size_t mark = 0; mark < file->marks.count; mark++) {
            consider_path(file->marks.items[mark].path, path, &best, &score);
        }
    }
    return best;
}

static Chip8Operation operation_of(const Placement *placement) {
    return chip8_decode((uint16_t)(placement->bytes.data[0] << 8 | placement->bytes.data[1]));
}

// A loop may also run one statement twice in a row, but that makes the same kind of instruction.
bool address_index_goes_on(const AddressIndex *index, const Placement *before,
                           const Placement *placement) {
    return index->assembly->instruction_set == INSTRUCTIONS_CHIP8 && before &&
           before->kind == PLACED_INSTRUCTION && placement->kind == PLACED_INSTRUCTION &&
           before->span.start == placement->span.start &&
           before->expansion == placement->expansion &&
           (before->bytes.data[0] != placement->bytes.data[0] ||
            operation_of(before) != operation_of(placement));
}

// Where a placement touches a line: at its own statement, or at a macro call on the way to it.
typedef struct Touch {
    uint32_t line; // 0 if it does not
    Span span;
    const Expansion *call;   // NULL for its own statement
    const Expansion *within; // the macro call that the line is being run for
} Touch;

// Of the lines from `from` on in its file, the first that the placement touches.
static Touch first_touch(const AddressIndex *index, Locator *locator, const Placement *placement,
                         SourceLine from) {
    Touch best = {0};
    Touch touch = {.span = placement->span, .within = placement->expansion};
    for (SourceLine line = address_index_line(index, placement);;) {
        if (line.path && line.line >= from.line && (best.line == 0 || line.line < best.line) &&
            strcmp(line.path, from.path) == 0) {
            best = touch;
            best.line = line.line;
        }
        if (!touch.within) {
            return best;
        }
        touch = (Touch){0, touch.within->call, touch.within, touch.within->caller};
        line = locate(locator, touch.span);
    }
}

static bool starts_copy(Touch before, Touch touch) {
    if (before.line != touch.line || before.within != touch.within) {
        return true;
    }
    bool is_same_call = touch.call && touch.call == before.call;
    return !is_same_call && touch.span.start <= before.span.start;
}

uint32_t address_index_find_line(const AddressIndex *index, SourceLine line, bool code_only,
                                 PlacementList *copies) {
    Locator locator = {.sources = &index->assembly->sources};
    size_t others = copies->count;
    uint32_t found = 0;
    Touch before = {0};
    for (size_t i = 0; i < index->assembly->placements.count; i++) {
        const Placement *placement = &placements_of(index)[i];
        if (code_only && placement->kind != PLACED_INSTRUCTION) {
            continue;
        }
        Touch touch = first_touch(index, &locator, placement, line);
        if (touch.line != 0 && (found == 0 || touch.line < found)) {
            found = touch.line;
            copies->count = others;
        }
        if (touch.line != 0 && touch.line == found && starts_copy(before, touch) &&
            !address_index_goes_on(index, i > 0 ? placement - 1 : NULL, placement)) {
            ARRAY_PUSH(*copies, placement);
        }
        before = touch;
    }
    return found;
}
