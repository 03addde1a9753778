#include "machine/debug/variables.h"

#include "base/number.h"
#include "machine/monitors.h"
#include "machine/places.h"

enum { MOST_BYTES_SHOWN = 16 };

static void add_registers(const Game *game, bool flags, Arena *arena, Variables *variables) {
    const Cpu *cpu = game_cpu(game);
    const Placement *here = game_placement_at(game, game->machine->pc);
    for (uint32_t i = 0; i < cpu->register_count; i++) {
        const Register *row = &cpu->registers[i];
        bool is_word = row->highest > UINT8_MAX;
        if ((i >= cpu->general_count && !is_word) != flags) {
            continue;
        }
        const char *alias = i < cpu->general_count ? place_alias_of(game, here, i) : NULL;
        const char *name = alias ? arena_format(arena, "%s (%s)", row->name, alias) : row->name;
        const char *format = is_word ? arena_format(arena, "%s%%2x", cpu->hex_prefix) : NULL;
        ARRAY_PUSH(*variables, (Variable){name,
                                          arena_format(arena, "register %s", row->name),
                                          {name, true, i, 1, flags ? "%i" : format},
                                          1});
    }
}

static void add_memory(const Game *game, Monitor monitor, Arena *arena, Variables *variables) {
    const Cpu *cpu = game_cpu(game);
    const char *place = monitor.is_register
                            ? arena_format(arena, "register %s", cpu->registers[monitor.base].name)
                            : arena_format(arena, "%s%04X", cpu->hex_prefix, monitor.base);
    ARRAY_PUSH(*variables,
               (Variable){monitor.name, place, monitor, monitor.length > 0 ? monitor.length : 1});
}

// Up to the next label or instruction. 0 if the label is not one of data.
static uint32_t length_of_data(const Game *game, uint16_t address) {
    const Placement *placements = game->index->assembly->placements.items;
    const Placement *placement = game_placement_at(game, address);
    uint32_t end = address;
    if (!placement) {
        return 0;
    }
    const Placement *last = &placements[game->index->stretches[placement - placements].end];
    for (; placement < last && placement->kind != PLACED_INSTRUCTION && end < ADDRESS_COUNT;
         placement++) {
        if (end > address && address_index_label(game->index, (uint16_t)end, NULL)) {
            break;
        }
        end = placement->address + (uint32_t)placement->bytes.length;
    }
    return end - address;
}

// BeebAsm programs name their variables with constants, as in `lives = &70`.
static void add_variables(const Game *game, Arena *arena, Variables *variables) {
    const Assembly *assembly = game->index->assembly;
    NameTable reserved = {0};
    for (size_t i = 0; i < assembly->reservations.count; i++) {
        const Reservation *room = &assembly->reservations.items[i];
        if (room->name) {
            (void)name_table_set(&reserved, room->name, room);
            add_memory(game, (Monitor){room->name, false, room->address, room->size, NULL}, arena,
                       variables);
        }
    }
    uint8_t *widths = memory_zeroed(ADDRESS_COUNT, 1);
    for (size_t i = 0; i < assembly->placements.count; i++) {
        Decoded decoded = game_decode_placement(game, &assembly->placements.items[i]);
        if (decoded.operand_width > widths[decoded.target]) {
            widths[decoded.target] = decoded.operand_width;
        }
    }
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        const Symbol *symbol = &assembly->symbols.items[i];
        int64_t address = 0;
        if (!symbol->top_level || symbol->kind == SYMBOL_ALIAS ||
            symbol->value.kind != VALUE_NUMBER ||
            !number_in_range(symbol->value.number, 0, ADDRESS_COUNT - 1, &address)) {
            continue;
        }
        uint32_t length = symbol->kind == SYMBOL_LABEL ? length_of_data(game, (uint16_t)address)
                                                       : widths[address];
        if (length > 0 && !name_table_get(&reserved, symbol->name)) {
            add_memory(game, (Monitor){symbol->name, false, (uint32_t)address, length, NULL}, arena,
                       variables);
        }
    }
    for (size_t i = 0; i < variables->count; i++) {
        Monitor *monitor = &variables->items[i].monitor;
        monitor->length = monitor->length < MOST_BYTES_SHOWN ? monitor->length : MOST_BYTES_SHOWN;
    }
    free(widths);
    name_table_free(&reserved);
}

void inspect_variables(const Game *game, VariableGroup group, Arena *arena, Variables *variables) {
    if (group == GROUP_REGISTERS || group == GROUP_FLAGS) {
        add_registers(game, group == GROUP_FLAGS, arena, variables);
    } else if (game->index && group == GROUP_VARIABLES) {
        add_variables(game, arena, variables);
    }
    for (size_t i = 0;
         game->index && group == GROUP_MONITORS && i < game->index->assembly->monitors.count; i++) {
        add_memory(game, game->index->assembly->monitors.items[i], arena, variables);
    }
}

bool inspect_find_variable(const Game *game, VariableGroup group, Text name, Arena *arena,
                           Variable *variable, Problem *problem) {
    Variables variables = {0};
    bool found = false;
    inspect_variables(game, group, arena, &variables);
    for (size_t i = 0; !found && i < variables.count; i++) {
        *variable = variables.items[i];
        found = text_is(name, variable->name);
    }
    ARRAY_FREE(variables);
    return found || FAIL(problem, "there is no variable '%.*s'", TEXT_ARGS(name));
}

bool inspect_evaluate(Debugger *debugger, Text text, Buffer *out, long *address, Problem *problem) {
    const Game *game = debugger->game;
    Arena arena = {0};
    Monitor monitor;
    Variable variable;
    Value value = UNKNOWN_VALUE;
    Problem other;
    int64_t whole = -1;
    text = text_trim(text);
    bool done = calculator_evaluate(&debugger->calculator, text, &value, problem);
    if (done) {
        calculator_describe(&debugger->calculator, value, out);
        if (value.kind == VALUE_NUMBER &&
            number_in_range(value.number, 0, ADDRESS_COUNT - 1, &whole) &&
            inspect_find_variable(game, GROUP_VARIABLES, text, &arena, &variable, &other)) {
            buffer_string(out, ", which holds ");
            monitor_value(game, &variable.monitor, out);
        }
    } else if (monitor_parse(game, &arena, arena_string(&arena, text), &monitor, &other)) {
        monitor_value(game, &monitor, out);
        whole = monitor.is_register ? -1 : (int64_t)monitor.base;
        done = true;
    }
    *address = (long)whole;
    arena_free(&arena);
    return done;
}
