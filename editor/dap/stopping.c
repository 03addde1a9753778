// The requests that set breakpoints. Each replaces a whole set: those of one file, or of one kind.
#include "editor/dap/adapter.h"
#include "machine/debug/variables.h"
#include "machine/places.h"

// Fills in where one breakpoint is, from its item of the request.
typedef bool PlaceReader(Adapter *adapter, DapRequest *request, const json_t *item,
                         BreakpointRequest *breakpoint);

static json_t *describe(const Adapter *adapter, const UserBreakpoint *breakpoint) {
    SourceLine line = breakpoint->request.line;
    json_t *described = json_pack("{si,sb}", "id", (int)breakpoint->id, "verified", true);
    if (breakpoint->request.traps == TRAP_EXECUTE) {
        json_put(described, "instructionReference", dap_reference(breakpoint->address));
    }
    if (line.path) {
        json_put(described, "source", dap_source_of(adapter, line.path));
        json_put(described, "line", json_integer(line.line - 1 + adapter->first_line));
    }
    return described;
}

static bool replace_set(Adapter *adapter, DapRequest *request, const char *set,
                        PlaceReader *read_place) {
    Debugger *debugger = adapter->debugger;
    const json_t *items = json_object_get(request->arguments, "breakpoints");
    if (items && !json_is_array(items)) {
        return FAIL(&request->problem, "'breakpoints' must be a list");
    }
    for (size_t i = debugger->breakpoints.count; i-- > 0;) {
        const UserBreakpoint *old = debugger->breakpoints.items[i];
        if (strcmp(old->request.set, set) == 0) {
            breakpoint_remove(debugger, old);
        }
    }
    json_t *results = json_array();
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        BreakpointRequest wanted = {.traps = TRAP_EXECUTE,
                                    .condition = dap_string(item, "condition"),
                                    .count = dap_string(item, "hitCondition"),
                                    .message = dap_string(item, "logMessage"),
                                    .set = set};
        UserBreakpoint *breakpoint = read_place(adapter, request, item, &wanted)
                                         ? breakpoint_add(debugger, wanted, &request->problem)
                                         : NULL;
        if (breakpoint) {
            breakpoint->is_disabled = adapter->ignores_breakpoints;
        }
        json_add(results, breakpoint
                              ? describe(adapter, breakpoint)
                              : json_pack("{sb,ss,so}", "verified", false, "reason", "failed",
                                          "message", json_of_string(request->problem.text)));
    }
    json_put(request->body, "breakpoints", results);
    return true;
}

static bool read_line(Adapter *adapter, DapRequest *request, const json_t *item,
                      BreakpointRequest *breakpoint) {
    int64_t line = -1;
    breakpoint->line.path = dap_path_of(adapter, json_object_get(request->arguments, "source"));
    if (!dap_number(item, "line", adapter->first_line, INT32_MAX, &line, &request->problem)) {
        return false;
    }
    breakpoint->line.line = (uint32_t)(line + 1 - adapter->first_line);
    return (line >= 0 || FAIL(&request->problem, "it has no line")) &&
           (breakpoint->line.path ||
            FAIL(&request->problem, "this file is not a source of the program"));
}

bool dap_set_breakpoints(Adapter *adapter, DapRequest *request) {
    const json_t *source = json_object_get(request->arguments, "source");
    const char *path = dap_path_of(adapter, source);
    return (json_is_object(source) || FAIL(&request->problem, "'source' must be an object")) &&
           replace_set(adapter, request, arena_format(&request->arena, "file %s", path ? path : ""),
                       read_line);
}

static bool read_name(Adapter *adapter, DapRequest *request, const json_t *item,
                      BreakpointRequest *breakpoint) {
    (void)adapter;
    breakpoint->where = dap_string(item, "name");
    return breakpoint->where || FAIL(&request->problem, "it has no name");
}

bool dap_set_function_breakpoints(Adapter *adapter, DapRequest *request) {
    return replace_set(adapter, request, FUNCTION_BREAKPOINTS, read_name);
}

static bool read_address(Adapter *adapter, DapRequest *request, const json_t *item,
                         BreakpointRequest *breakpoint) {
    (void)adapter;
    int64_t address = 0;
    bool done = dap_address(item, "instructionReference", &address, &request->problem) &&
                ((address >= 0 && address < ADDRESS_COUNT) ||
                 FAIL(&request->problem, "it is outside memory"));
    breakpoint->where = arena_format(&request->arena, "0x%04X", (unsigned)address);
    return done;
}

bool dap_set_instruction_breakpoints(Adapter *adapter, DapRequest *request) {
    return replace_set(adapter, request, INSTRUCTION_BREAKPOINTS, read_address);
}

// ---- Data. An id is a range as the prompt's `watch` takes it.

static bool find_range(Adapter *adapter, DapRequest *request, const char *name,
                       GameBreakpoint *range) {
    const Game *game = adapter->debugger->game;
    Variable variable;
    Problem problem;
    int64_t group = GROUP_VARIABLES + 1;
    if (!dap_number(request->arguments, "variablesReference", 0, GROUP_COUNT, &group,
                    &request->problem)) {
        return false;
    }
    group = group > 0 ? group - 1 : GROUP_VARIABLES;
    if (!inspect_find_variable(game, (VariableGroup)group, text_of(name), &request->arena,
                               &variable, &problem)) {
        return place_find_range(game, &request->arena, name, range, &request->problem);
    }
    range->address = (uint16_t)variable.monitor.base;
    range->length = variable.size;
    return !variable.monitor.is_register || FAIL(&request->problem, "only memory can be watched");
}

bool dap_data_breakpoint_info(Adapter *adapter, DapRequest *request) {
    const char *name = dap_string(request->arguments, "name");
    GameBreakpoint range = {0};
    if (!name) {
        return FAIL(&request->problem, "'name' must be a string");
    }
    bool found = find_range(adapter, request, name, &range);
    int64_t length = range.length;
    found = found && dap_number(request->arguments, "bytes", 1, ADDRESS_COUNT - range.address,
                                &length, &request->problem);
    json_put(request->body, "dataId",
             found ? json_sprintf("0x%04X:%d", range.address, (int)length) : json_null());
    json_put(request->body, "description", json_of_string(found ? name : request->problem.text));
    if (found) {
        json_put(request->body, "accessTypes", json_pack("[sss]", "read", "write", "readWrite"));
    }
    return true;
}

static bool read_data(Adapter *adapter, DapRequest *request, const json_t *item,
                      BreakpointRequest *breakpoint) {
    (void)adapter;
    Text access = json_text(json_object_get(item, "accessType"));
    breakpoint->traps = text_is(access, "read")        ? TRAP_READ
                        : text_is(access, "readWrite") ? TRAP_READ | TRAP_WRITE
                                                       : TRAP_WRITE;
    breakpoint->where = dap_string(item, "dataId");
    return breakpoint->where || FAIL(&request->problem, "it has no dataId");
}

bool dap_set_data_breakpoints(Adapter *adapter, DapRequest *request) {
    return replace_set(adapter, request, "data", read_data);
}
