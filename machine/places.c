#include "machine/places.h"

#include "base/number.h"
#include "base/numerals.h"
#include "base/unicode.h"
#include "machine/bbc_os.h"

static const Symbol *find_symbol(const Game *game, const char *name) {
    return game->index ? name_table_get(&game->index->symbols, name) : NULL;
}

bool place_evaluate(const Game *game, const char *text, int64_t low, int64_t high, int64_t *whole,
                    Problem *problem) {
    Value value = value_of_number(0);
    if (find_symbol(game, text) || !numeral_parse_option(text, &value.number)) {
        if (!game->index) {
            return FAIL(problem, "'%s' is not a number, and with no source there are no labels",
                        text);
        }
        if (!assembly_evaluate(game->index->assembly, text_of(text), &value, problem)) {
            return false;
        }
    }
    return (value.kind == VALUE_NUMBER && number_in_range(value.number, low, high, whole)) ||
           FAIL(problem, "'%s' is not a number from %ld to %ld", text, (long)low, (long)high);
}

// ---- Registers

static int register_called(const Game *game, const char *name) {
    const Cpu *cpu = game_cpu(game);
    const Symbol *symbol = find_symbol(game, name);
    if (symbol && symbol->kind == SYMBOL_ALIAS) {
        return (int)((unsigned)number_wrap(symbol->value.number) % cpu->general_count);
    }
    for (size_t i = 0; i < cpu->register_count; i++) {
        if (text_equal_nocase(text_of(name), text_of(cpu->registers[i].name))) {
            return (int)i;
        }
    }
    return -1;
}

int place_find_register(const Game *game, const char *name) {
    const Symbol *symbol = find_symbol(game, name);
    return !symbol || symbol->kind == SYMBOL_ALIAS ? register_called(game, name) : -1;
}

// Octo programs give registers new aliases for each routine, so the nearest above is the best.
static const Symbol *nearest_alias(const Game *game, const Placement *placement, const char *name,
                                   int index) {
    uint32_t here = placement ? outermost_span(placement).start : UINT32_MAX;
    const Symbol *best = NULL;
    for (size_t i = 0; game->index && i < game->index->assembly->aliases.count; i++) {
        const Symbol *alias = &game->index->assembly->aliases.items[i];
        bool fits =
            name ? strcmp(alias->name, name) == 0 : number_wrap(alias->value.number) == index;
        best = fits && (!best || alias->span.start < here) ? alias : best;
    }
    return best;
}

const char *place_alias_of(const Game *game, const Placement *placement, size_t index) {
    const Symbol *alias = nearest_alias(game, placement, NULL, (int)index);
    const Symbol *meant = alias ? nearest_alias(game, placement, alias->name, 0) : NULL;
    return meant && number_wrap(meant->value.number) == (int)index ? alias->name : NULL;
}

int place_find_register_here(const Game *game, const char *name) {
    int index = place_find_register(game, name);
    const Symbol *alias =
        index >= 0 && find_symbol(game, name)
            ? nearest_alias(game, game_placement_at(game, game->machine->pc), name, 0)
            : NULL;
    return alias ? number_wrap(alias->value.number) : index;
}

// ---- Addresses

// Reads FILE:LINE, where FILE is one of the sources. Gives what follows it, or NULL.
static const char *read_line_place(const Game *game, Arena *arena, const char *text,
                                   SourceLine *line) {
    for (const char *colon = strchr(text, ':'); game->index && colon;
         colon = strchr(colon + 1, ':')) {
        Text digits = {colon + 1, strspn(colon + 1, "0123456789")};
        const char *path = arena_string(arena, (Text){text, (size_t)(colon - text)});
        line->path = find_symbol(game, path) ? NULL : address_index_find_path(game->index, path);
        if (line->path && digits.length > 0 && numeral_parse_digits(digits, 10, &line->line)) {
            return digits.chars + digits.length;
        }
    }
    return NULL;
}

static bool find_copies(const Game *game, Arena *arena, SourceLine line, bool code_only,
                        CodePlaces *places, Problem *problem) {
    PlacementList copies = {0};
    uint32_t found = address_index_find_line(game->index, line, code_only, &copies);
    *places =
        (CodePlaces){ARENA_ARRAY(arena, CodePlace, copies.count), copies.count, {line.path, found}};
    for (size_t i = 0; i < copies.count; i++) {
        places->items[i] = (CodePlace){(uint16_t)copies.items[i]->address, copies.items[i]};
    }
    ARRAY_FREE(copies);
    if (places->count == 0) {
        return FAIL(problem, "'%s' has no %s at or after line %u", line.path,
                    code_only ? "instruction" : "bytes", line.line);
    }
    return true;
}

bool place_find_line(const Game *game, Arena *arena, SourceLine line, CodePlaces *places,
                     Problem *problem) {
    const char *path = game->index ? address_index_find_path(game->index, line.path) : NULL;
    if (!path) {
        return FAIL(problem, "'%s' is not a source of this program", line.path);
    }
    line.path = path;
    return find_copies(game, arena, line, true, places, problem);
}

// LABEL or LABEL+NUMBER, as reports write them. Neither need be an expression in the program's
// syntax: "draw.loop" is an inner label, and to Octo "draw+4" is one word.
static bool find_label(const Game *game, const char *text, CodePlace *place) {
    const Label *label = game->index ? address_index_find_label(game->index, text_of(text)) : NULL;
    const char *plus = strrchr(text, '+');
    double offset = 0;
    int64_t address = 0;
    if (game->index && !label && plus && !find_symbol(game, text) &&
        numeral_parse_option(plus + 1, &offset)) {
        label =
            address_index_find_label(game->index, text_trim((Text){text, (size_t)(plus - text)}));
    }
    if (!label || !number_in_range(label->address + offset, 0, ADDRESS_COUNT - 1, &address)) {
        return false;
    }
    *place = (CodePlace){(uint16_t)address,
                         address_index_near(game->index, label->placement, (uint16_t)address)};
    return true;
}

static bool find_addresses(const Game *game, Arena *arena, const char *text, bool code_only,
                           CodePlaces *places, Problem *problem) {
    SourceLine line;
    const char *rest = read_line_place(game, arena, text, &line);
    bool has_column = rest && rest[0] == ':' && !rest[1 + strspn(rest + 1, "0123456789")];
    if (rest && (!rest[0] || has_column)) {
        return find_copies(game, arena, line, code_only, places, problem);
    }
    *places = (CodePlaces){.items = ARENA_NEW(arena, CodePlace), .count = 1};
    if (find_label(game, text, places->items)) {
        return true;
    }
    bool may_be_os_call = game_cpu(game) == &MOS6502_CPU && !find_symbol(game, text);
    int64_t address = may_be_os_call ? bbc_os_find_call(text_of(text)) : -1;
    const char *colon = strrchr(text, ':');
    if (address < 0 && !place_evaluate(game, text, 0, ADDRESS_COUNT - 1, &address, problem)) {
        return colon && colon > text && ascii_is_digit(colon[1]) &&
               FAIL(problem, "'%.*s' is not a source of this program", (int)(colon - text), text);
    }
    places->items[0].address = (uint16_t)address;
    return true;
}

bool place_find_code(const Game *game, Arena *arena, const char *text, CodePlaces *places,
                     Problem *problem) {
    return find_addresses(game, arena, text, true, places, problem);
}

CodePlace place_of_breakpoint(const Game *game, const Breakpoint *breakpoint) {
    uint16_t address = (uint16_t)breakpoint->address;
    return (CodePlace){address,
                       address_index_in_section(game->index, address, breakpoint->section, 0)};
}

void place_break_at(Game *game, CodePlaces places, const char *name, uint32_t group) {
    for (size_t i = 0; i < places.count; i++) {
        CodePlace place = places.items[i];
        game_add_breakpoint(
            game, (GameBreakpoint){name, TRAP_EXECUTE, place.address, 1, place.placement, group});
    }
}

// What follows `word` and a space, unless that is an operator and so `word` is a name.
static const char *after_word(const char *text, const char *word) {
    size_t length = strlen(word);
    if (strncmp(text, word, length) != 0 || text[length] != ' ') {
        return NULL;
    }
    const char *rest = text + length + strspn(text + length, " ");
    return *rest && !strchr("+-*/", *rest) ? rest : NULL;
}

bool place_find(const Game *game, Arena *arena, const char *text, Place *place, Problem *problem) {
    const Register *registers = game_cpu(game)->registers;
    const char *as_register = after_word(text, "register");
    const char *as_byte = after_word(text, "byte");
    const char *as_word = after_word(text, "word");
    int index = as_register ? register_called(game, as_register) : place_find_register(game, text);
    *place = (Place){.name = text, .width = as_word ? 2 : 1};
    if (index >= 0) {
        place->in_register = &registers[index];
        place->index = (size_t)index;
        return true;
    }
    if (as_register) {
        return FAIL(problem, "there is no register '%s'", as_register);
    }
    int hidden = register_called(game, text);
    if (hidden >= 0 && !registers[hidden].yields) {
        return FAIL(problem,
                    "'%s' is a register and also a name in the program; write 'register %s' or "
                    "'byte %s'",
                    text, text, text);
    }
    const char *address = as_word ? as_word : as_byte ? as_byte : text;
    CodePlaces found;
    if (!find_addresses(game, arena, address, false, &found, problem)) {
        return false;
    }
    place->address = found.items[0].address;
    return true;
}

const char *place_cut_suffix(const Game *game, Arena *arena, const char *text,
                             const char **suffix) {
    SourceLine line;
    const char *after_line = read_line_place(game, arena, text, &line);
    const char *colon = strchr(after_line ? after_line : text + (text[0] != '\0'), ':');
    *suffix = colon ? colon + 1 : NULL;
    return colon ? arena_string(arena, (Text){text, (size_t)(colon - text)}) : text;
}

bool place_find_range(const Game *game, Arena *arena, const char *text, GameBreakpoint *range,
                      Problem *problem) {
    const char *suffix = NULL;
    Place place;
    int64_t count = 1;
    if (!place_find(game, arena, place_cut_suffix(game, arena, text, &suffix), &place, problem)) {
        return false;
    }
    if (place.in_register) {
        return FAIL(problem, "'%s' is a register, and only memory can be watched", place.name);
    }
    int64_t room = (ADDRESS_COUNT - place.address) / place.width;
    if (suffix && !place_evaluate(game, suffix, 1, room, &count, problem)) {
        return false;
    }
    range->name = text;
    range->address = place.address;
    range->length = (uint32_t)(count * place.width);
    return true;
}

// ---- Changing

// Moves on to the next register, or past the number in memory.
static bool assign_number(Game *game, Place *place, const char *text, Problem *problem) {
    int64_t highest = place->width == 2 ? UINT16_MAX : UINT8_MAX;
    highest = place->in_register ? place->in_register->highest : highest;
    int64_t number = 0;
    if (!place_evaluate(game, text, highest >= UINT8_MAX ? -(highest + 1) / 2 : 0, highest, &number,
                        problem)) {
        return false;
    }
    Buffer bytes = {0};
    cpu_append_number(game_cpu(game), (unsigned)number, place->width, &bytes);
    game_edit(game, (Edit){*place, (unsigned)(number & highest), buffer_bytes(&bytes)});
    buffer_free(&bytes);
    place->in_register = place->in_register ? place->in_register + 1 : NULL;
    place->index++;
    place->address = (uint16_t)(place->address + place->width);
    return true;
}

bool place_assign(Game *game, Arena *arena, const char *text, Problem *problem) {
    const Cpu *cpu = game_cpu(game);
    const char *separator = strrchr(text, '=');
    Place place;
    if (!separator) {
        return FAIL(problem, "it is not WHERE=BYTES");
    }
    const char *where = arena_string(arena, text_trim((Text){text, (size_t)(separator - text)}));
    if (!place_find(game, arena, where, &place, problem)) {
        return false;
    }
    size_t last = place.index < cpu->general_count ? cpu->general_count - 1 : place.index;
    size_t room = place.in_register ? last + 1 - place.index
                                    : (size_t)((ADDRESS_COUNT - place.address) / place.width);
    for (size_t i = 0; *separator; i++) {
        Text item = {separator + 1, strcspn(separator + 1, ",")};
        if (i == room) {
            return FAIL(problem, "the bytes go past %s",
                        place.in_register ? cpu->registers[last].name : "the end of memory");
        }
        if (!assign_number(game, &place, arena_string(arena, text_trim(item)), problem)) {
            return false;
        }
        separator = item.chars + item.length;
    }
    return true;
}

// ---- Describing

static void append_name(const char *name, uint32_t offset, Buffer *out) {
    unicode_append_printable(out, text_of(name));
    if (offset > 0) {
        buffer_format(out, "+%u", offset);
    }
}

bool place_append_label(const Game *game, uint16_t address, const Placement *placement,
                        Buffer *out) {
    const Label *label = address_index_label(game->index, address, placement);
    const char *os_call = game_cpu(game) == &MOS6502_CPU ? bbc_os_call_name(address) : NULL;
    if (label) {
        append_name(label->name, (uint32_t)(address - label->address), out);
    } else if (os_call) {
        buffer_string(out, os_call);
    }
    return label || os_call;
}

static bool append_reservation(const Game *game, uint16_t address, Buffer *out) {
    for (size_t i = 0; game->index && i < game->index->assembly->reservations.count; i++) {
        const Reservation *reserved = &game->index->assembly->reservations.items[i];
        uint32_t offset = address - reserved->address;
        if (offset < reserved->size && reserved->name && find_symbol(game, reserved->name)) {
            append_name(reserved->name, offset, out);
            return true;
        }
    }
    return false;
}

void place_describe_address(const Game *game, uint16_t address, Buffer *out) {
    buffer_format(out, "%s%04X ", game_cpu(game)->hex_prefix, address);
    out->length -= !place_append_label(game, address, game_placement_at(game, address), out) &&
                   !append_reservation(game, address, out);
}
