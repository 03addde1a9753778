// The requests that show and change a game: its stack, variables, memory and code.
#include "base/base64.h"
#include "editor/dap/adapter.h"
#include "machine/debug/inspect.h"
#include "machine/debug/variables.h"
#include "machine/monitors.h"

// A scope's reference is its VariableGroup plus 1, and that of the time comes after them.
enum { TIME_REFERENCE = GROUP_COUNT + 1, MOST_INSTRUCTIONS = ADDRESS_COUNT };

static void put_place(const Adapter *adapter, json_t *object, const char *key, Span span) {
    const SourceMap *sources = &adapter->debugger->game->index->assembly->sources;
    Location location = source_locate(sources, source_written_span(sources, span).start);
    json_put(object, key, dap_source_of(adapter, location.path));
    json_put(object, "line", json_integer(location.line - 1 + adapter->first_line));
    json_put(object, "column", json_integer(location.column - 1 + adapter->first_column));
}

bool dap_stack_trace(Adapter *adapter, DapRequest *request) {
    int64_t first = 0;
    int64_t levels = 0;
    if (!dap_number(request->arguments, "startFrame", 0, INT32_MAX, &first, &request->problem) ||
        !dap_number(request->arguments, "levels", 0, INT32_MAX, &levels, &request->problem)) {
        return false;
    }
    StackFrames frames = {0};
    json_t *list = json_array();
    inspect_stack(adapter->debugger, &request->arena, &frames);
    for (int64_t i = first; i < (int64_t)frames.count && (levels == 0 || i < first + levels); i++) {
        const StackFrame *frame = &frames.items[i];
        json_t *item = json_pack("{si,so,si,si}", "id", (int)i + 1, "name",
                                 json_of_string(frame->name), "line", 0, "column", 0);
        if (frame->kind == STACK_INTERRUPT) {
            json_put(item, "presentationHint", json_string("label"));
        } else {
            json_put(item, "instructionPointerReference", dap_reference(frame->address));
        }
        if (frame->span.start) {
            put_place(adapter, item, "source", frame->span);
        }
        json_add(list, item);
    }
    json_put(request->body, "stackFrames", list);
    json_put(request->body, "totalFrames", json_integer((json_int_t)frames.count));
    ARRAY_FREE(frames);
    return true;
}

// ---- Variables

static json_t *scope(const char *name, int reference) {
    return json_pack("{ss,si,sb}", "name", name, "variablesReference", reference, "expensive",
                     false);
}

// The machine has one set of registers and one memory, so every frame has the same scopes.
bool dap_scopes(Adapter *adapter, DapRequest *request) {
    const Game *game = adapter->debugger->game;
    const char *names[GROUP_COUNT] = {"Registers",
                                      game_cpu(game) == &CHIP8_CPU ? "Timers and display" : "Flags",
                                      "Monitors", "Variables"};
    json_t *list = json_array();
    for (int group = 0; group < GROUP_COUNT; group++) {
        Variables variables = {0};
        inspect_variables(game, (VariableGroup)group, &request->arena, &variables);
        json_add(list, variables.count > 0 ? scope(names[group], group + 1) : NULL);
        ARRAY_FREE(variables);
    }
    json_put(json_array_get(list, 0), "presentationHint", json_string("registers"));
    json_add(list, scope("Time", TIME_REFERENCE));
    json_put(request->body, "scopes", list);
    return true;
}

static void put_value(const Game *game, const Variable *variable, json_t *object) {
    const Monitor *monitor = &variable->monitor;
    Buffer value = {0};
    monitor_value(game, monitor, &value);
    json_put(object, "value", json_of_text(buffer_as_text(&value)));
    json_put(object, "variablesReference", json_integer(0));
    if (!monitor->is_register) {
        json_put(object, "memoryReference", dap_reference(monitor->base));
    } else if (game_cpu(game)->registers[monitor->base].highest > UINT8_MAX) {
        json_put(object, "memoryReference",
                 dap_reference(game->machine->kind->get(game->machine, monitor->base)));
    }
    buffer_free(&value);
}

static json_t *count(const char *name, long long number) {
    return json_pack("{ss,so,si,s{s[s]}}", "name", name, "value", json_sprintf("%lld", number),
                     "variablesReference", 0, "presentationHint", "attributes", "readOnly");
}

bool dap_variables(Adapter *adapter, DapRequest *request) {
    const Debugger *debugger = adapter->debugger;
    const Machine *machine = debugger->game->machine;
    int64_t reference = 0;
    if (!dap_number(request->arguments, "variablesReference", 1, TIME_REFERENCE, &reference,
                    &request->problem)) {
        return false;
    }
    json_t *list = json_array();
    Variables variables = {0};
    if (reference == TIME_REFERENCE) {
        const char *unit = machine->kind->cpu->clock_unit;
        json_add(list, count("frame", machine->frame));
        json_add(list, count(unit, (long long)machine->clock));
        json_add(list, count(arena_format(&request->arena, "%s since the last stop", unit),
                             (long long)machine->clock - (long long)debugger->previous_clock));
    } else if (reference > 0) {
        inspect_variables(debugger->game, (VariableGroup)(reference - 1), &request->arena,
                          &variables);
    }
    for (size_t i = 0; i < variables.count; i++) {
        json_t *item = json_pack("{so}", "name", json_of_string(variables.items[i].name));
        put_value(debugger->game, &variables.items[i], item);
        json_add(list, item);
    }
    json_put(request->body, "variables", list);
    ARRAY_FREE(variables);
    return reference > 0 || FAIL(&request->problem, "'variablesReference' is missing");
}

static Text text_argument(const DapRequest *request, const char *key) {
    const char *string = dap_string(request->arguments, key);
    return text_of(string ? string : "");
}

// Bytes are shown with spaces between, so they are taken that way too.
static Text with_commas(DapRequest *request, const Cpu *cpu, Text value) {
    Buffer list = {0};
    Text rest = value;
    for (Text word; text_next_word(&rest, &word);) {
        if (!text_starts_with(word, cpu->hex_prefix) ||
            word.length != strlen(cpu->hex_prefix) + 2) {
            buffer_free(&list);
            return value;
        }
        buffer_format(&list, "%s%.*s", list.length > 0 ? "," : "", TEXT_ARGS(word));
    }
    return buffer_keep(&list, &request->arena);
}

bool dap_set_variable(Adapter *adapter, DapRequest *request) {
    const Game *game = adapter->debugger->game;
    int64_t reference = 1;
    Variable variable;
    bool done =
        dap_number(request->arguments, "variablesReference", 1, GROUP_COUNT, &reference,
                   &request->problem) &&
        inspect_find_variable(game, (VariableGroup)(reference - 1), text_argument(request, "name"),
                              &request->arena, &variable, &request->problem) &&
        debugger_assign(adapter->debugger, text_of(variable.place),
                        with_commas(request, game_cpu(game), text_argument(request, "value")),
                        &request->problem);
    if (done) {
        put_value(game, &variable, request->body);
    }
    return done;
}

static bool put_result(Adapter *adapter, DapRequest *request, const char *key) {
    Buffer text = {0};
    long address = -1;
    bool done = inspect_evaluate(adapter->debugger, text_argument(request, "expression"), &text,
                                 &address, &request->problem);
    json_put(request->body, key, json_of_text(buffer_as_text(&text)));
    json_put(request->body, "variablesReference", json_integer(0));
    if (address >= 0) {
        json_put(request->body, "memoryReference", dap_reference((uint32_t)address));
    }
    buffer_free(&text);
    return done;
}

bool dap_evaluate(Adapter *adapter, DapRequest *request) {
    return put_result(adapter, request, "result");
}

bool dap_set_expression(Adapter *adapter, DapRequest *request) {
    return debugger_assign(adapter->debugger, text_argument(request, "expression"),
                           text_argument(request, "value"), &request->problem) &&
           put_result(adapter, request, "value");
}

// ---- Memory and code

bool dap_read_memory(Adapter *adapter, DapRequest *request) {
    int64_t address = 0;
    int64_t wanted = 0;
    if (!dap_address(request->arguments, "memoryReference", &address, &request->problem) ||
        !dap_number(request->arguments, "count", 0, INT32_MAX, &wanted, &request->problem)) {
        return false;
    }
    int64_t start = address < 0 ? 0 : address;
    int64_t end = address + wanted < ADDRESS_COUNT ? address + wanted : ADDRESS_COUNT;
    Buffer data = {0};
    if (start < end) {
        base64_append(&data, (Bytes){machine_memory(adapter->debugger->game->machine) + start,
                                     (size_t)(end - start)});
    }
    json_put(request->body, "address", dap_reference((uint32_t)start));
    json_put(request->body, "data", json_of_text(buffer_as_text(&data)));
    if (address + wanted > ADDRESS_COUNT) {
        json_put(request->body, "unreadableBytes",
                 json_integer(address + wanted - (start < end ? end : start)));
    }
    buffer_free(&data);
    return true;
}

bool dap_write_memory(Adapter *adapter, DapRequest *request) {
    int64_t address = 0;
    Buffer bytes = {0};
    Text data = text_argument(request, "data");
    bool done = dap_address(request->arguments, "memoryReference", &address, &request->problem) &&
                (base64_decode(data, &bytes) == data.length ||
                 FAIL(&request->problem, "'data' is not base64"));
    int64_t room = address >= 0 && address < ADDRESS_COUNT ? ADDRESS_COUNT - address : 0;
    if (done && (int64_t)bytes.length > room) {
        done = json_is_true(json_object_get(request->arguments, "allowPartial")) ||
               FAIL(&request->problem, "the bytes do not lie within memory");
        bytes.length = (size_t)room;
    }
    if (done && bytes.length > 0) {
        debugger_write(adapter->debugger, (uint16_t)address, buffer_bytes(&bytes));
    }
    json_put(request->body, "bytesWritten", json_integer((json_int_t)bytes.length));
    buffer_free(&bytes);
    return done;
}

static json_t *disassemble_one(const Adapter *adapter, uint16_t address, uint8_t size) {
    const Game *game = adapter->debugger->game;
    const Placement *placement = game_placement_at(game, address);
    const Label *label = address_index_label(game->index, address, placement);
    uint8_t bytes[LONGEST_INSTRUCTION];
    Buffer text = {0};
    game_read_instruction(game, address, bytes);
    inspect_disassemble(game, address, &text);
    json_t *item = json_pack("{so,so}", "address", dap_reference(address), "instruction",
                             json_of_text(buffer_as_text(&text)));
    text.length = 0;
    for (size_t i = 0; i < size; i++) {
        buffer_format(&text, "%s%02X", i > 0 ? " " : "", bytes[i]);
    }
    json_put(item, "instructionBytes", json_of_text(buffer_as_text(&text)));
    if (label && label->address == address) {
        json_put(item, "symbol", json_of_string(label->name));
    }
    if (placement && placement->span.start) {
        put_place(adapter, item, "location", placement->span);
    }
    buffer_free(&text);
    return item;
}

static bool is_in_memory(int64_t address) {
    return address >= 0 && address < ADDRESS_COUNT;
}

// The count is exact, so what lies outside memory is made up of one-byte fillers.
bool dap_disassemble(Adapter *adapter, DapRequest *request) {
    const Game *game = adapter->debugger->game;
    int64_t address = 0;
    int64_t skipped = 0;
    int64_t wanted = 0;
    if (!dap_address(request->arguments, "memoryReference", &address, &request->problem) ||
        !dap_number(request->arguments, "instructionOffset", -MOST_INSTRUCTIONS, MOST_INSTRUCTIONS,
                    &skipped, &request->problem) ||
        !dap_number(request->arguments, "instructionCount", 0, MOST_INSTRUCTIONS, &wanted,
                    &request->problem)) {
        return false;
    }
    ARRAY(int64_t) earlier = {0}; // walking forward again might fall out of step with these
    for (; skipped < 0; skipped++) {
        ARRAY_PUSH(earlier, address);
        address -= is_in_memory(address - 1)
                       ? (uint16_t)(address - inspect_previous_instruction(game, (uint16_t)address))
                       : 1;
    }
    json_t *list = json_array();
    for (int64_t i = -skipped; i < wanted; i++) {
        int64_t size =
            is_in_memory(address) ? inspect_instruction_size(game, (uint16_t)address) : 1;
        size = earlier.count > 0 ? earlier.items[--earlier.count] - address : size;
        if (i >= 0) {
            json_add(list, is_in_memory(address)
                               ? disassemble_one(adapter, (uint16_t)address, (uint8_t)size)
                               : json_pack("{so,ss,ss}", "address",
                                           json_sprintf("%lld", (long long)address), "instruction",
                                           "", "presentationHint", "invalid"));
        }
        address += size;
    }
    ARRAY_FREE(earlier);
    json_put(request->body, "instructions", list);
    return true;
}
