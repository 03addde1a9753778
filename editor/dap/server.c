// There is one thread. While the game runs, requests are answered between its frames.
#include "editor/dap/server.h"

#include "editor/dap/adapter.h"

enum { MOST_HELD = 1000, MOST_FRAMES_BEHIND = 5 };

static bool initialize(Adapter *adapter, DapRequest *request) {
    static const char *const CAPABILITIES[] = {"supportsConfigurationDoneRequest",
                                               "supportsFunctionBreakpoints",
                                               "supportsConditionalBreakpoints",
                                               "supportsHitConditionalBreakpoints",
                                               "supportsLogPoints",
                                               "supportsInstructionBreakpoints",
                                               "supportsDataBreakpoints",
                                               "supportsDataBreakpointBytes",
                                               "supportsStepBack",
                                               "supportsSteppingGranularity",
                                               "supportsEvaluateForHovers",
                                               "supportsSetVariable",
                                               "supportsSetExpression",
                                               "supportsReadMemoryRequest",
                                               "supportsWriteMemoryRequest",
                                               "supportsDisassembleRequest",
                                               "supportsExceptionInfoRequest",
                                               "supportsTerminateRequest",
                                               "supportsDelayedStackTraceLoading"};
    const char *format = dap_string(request->arguments, "pathFormat");
    adapter->first_line = !json_is_false(json_object_get(request->arguments, "linesStartAt1"));
    adapter->first_column = !json_is_false(json_object_get(request->arguments, "columnsStartAt1"));
    for (size_t i = 0; i < COUNT_OF(CAPABILITIES); i++) {
        json_put(request->body, CAPABILITIES[i], json_true());
    }
    return !format || strcmp(format, "uri") != 0 ||
           FAIL(&request->problem, "sources must be given by paths, not by URIs");
}

static bool disconnect(Adapter *adapter, DapRequest *request) {
    dap_answer(adapter, request, true);
    adapter->is_over = true;
    return true;
}

static bool threads(Adapter *adapter, DapRequest *request) {
    const char *name = adapter->debugger ? adapter->debugger->game->machine->kind->title : "adder";
    json_put(request->body, "threads", json_pack("[{si,ss}]", "id", THREAD_ID, "name", name));
    return true;
}

// A crash always stops the program, so there are no filters to choose from.
static bool set_exception_breakpoints(Adapter *adapter, DapRequest *request) {
    (void)adapter;
    return json_array_size(json_object_get(request->arguments, "filters")) == 0 ||
           FAIL(&request->problem, "there are no filters");
}

typedef enum Need { NEEDS_NOTHING, NEEDS_PROGRAM, NEEDS_STOP } Need;

static const struct {
    const char *command;
    Handler *handle;
    Need need;
} HANDLERS[] = {
    {"initialize", initialize, NEEDS_NOTHING},
    {"launch", dap_launch, NEEDS_NOTHING},
    {"disconnect", disconnect, NEEDS_NOTHING},
    {"terminate", dap_terminate, NEEDS_NOTHING},
    {"threads", threads, NEEDS_NOTHING},
    {"setExceptionBreakpoints", set_exception_breakpoints, NEEDS_NOTHING},
    {"configurationDone", dap_configuration_done, NEEDS_PROGRAM},
    {"setBreakpoints", dap_set_breakpoints, NEEDS_PROGRAM},
    {"setFunctionBreakpoints", dap_set_function_breakpoints, NEEDS_PROGRAM},
    {"setInstructionBreakpoints", dap_set_instruction_breakpoints, NEEDS_PROGRAM},
    {"dataBreakpointInfo", dap_data_breakpoint_info, NEEDS_PROGRAM},
    {"setDataBreakpoints", dap_set_data_breakpoints, NEEDS_PROGRAM},
    {"continue", dap_continue, NEEDS_STOP},
    {"next", dap_next, NEEDS_STOP},
    {"stepIn", dap_step_in, NEEDS_STOP},
    {"stepOut", dap_step_out, NEEDS_STOP},
    {"stepBack", dap_step_back, NEEDS_STOP},
    {"reverseContinue", dap_reverse_continue, NEEDS_STOP},
    {"pause", dap_pause, NEEDS_PROGRAM},
    {"exceptionInfo", dap_exception_info, NEEDS_STOP},
    {"stackTrace", dap_stack_trace, NEEDS_STOP},
    {"scopes", dap_scopes, NEEDS_PROGRAM},
    {"variables", dap_variables, NEEDS_PROGRAM},
    {"setVariable", dap_set_variable, NEEDS_PROGRAM},
    {"evaluate", dap_evaluate, NEEDS_PROGRAM},
    {"setExpression", dap_set_expression, NEEDS_PROGRAM},
    {"readMemory", dap_read_memory, NEEDS_PROGRAM},
    {"writeMemory", dap_write_memory, NEEDS_PROGRAM},
    {"disassemble", dap_disassemble, NEEDS_PROGRAM},
    {"source", dap_source, NEEDS_PROGRAM},
    {"adder/nextFrame", dap_next_frame, NEEDS_STOP},
    {"adder/view", dap_view, NEEDS_PROGRAM},
    {"adder/screen", dap_screen, NEEDS_PROGRAM},
    {"adder/keys", dap_keys, NEEDS_PROGRAM},
};

static bool dispatch(Adapter *adapter, DapRequest *request) {
    const char *command = dap_string(request->message, "command");
    size_t row = 0;
    while (row < COUNT_OF(HANDLERS) && strcmp(HANDLERS[row].command, command) != 0) {
        row++;
    }
    if (row == COUNT_OF(HANDLERS)) {
        return FAIL(&request->problem, "adder does not answer '%.60s'", command);
    }
    if (HANDLERS[row].need != NEEDS_NOTHING && !adapter->debugger) {
        return FAIL(&request->problem, "no program has been launched");
    }
    if (HANDLERS[row].need == NEEDS_STOP && adapter->is_running) {
        return FAIL(&request->problem, "the program is running");
    }
    return HANDLERS[row].handle(adapter, request);
}

static void handle(Adapter *adapter, json_t *message) {
    DapRequest request = {.message = message,
                          .arguments = json_object_get(message, "arguments"),
                          .body = json_object()};
    dap_answer(adapter, &request, dispatch(adapter, &request));
    json_decref(request.body);
    arena_free(&request.arena);
    json_decref(message);
}

static json_t *next_request(Adapter *adapter, int milliseconds) {
    if (adapter->held.count == 0) {
        return dap_receive(adapter, milliseconds);
    }
    json_t *first = adapter->held.items[0];
    memmove((void *)adapter->held.items, (void *)(adapter->held.items + 1),
            --adapter->held.count * sizeof(json_t *));
    return first;
}

void dap_converse(Adapter *adapter) {
    while (!adapter->is_over) {
        json_t *message = next_request(adapter, -1);
        if (message) {
            handle(adapter, message);
        }
    }
}

// The past is being replayed, so there is nothing true to say about the machine until that ends.
static void attend_while_reversing(Adapter *adapter) {
    for (json_t *message; adapter->held.count < MOST_HELD && (message = dap_receive(adapter, 0));) {
        Text command = text_of(dap_string(message, "command"));
        if (text_is(command, "pause") || text_is(command, "disconnect") ||
            text_is(command, "threads")) {
            handle(adapter, message);
        } else {
            ARRAY_PUSH(adapter->held, message);
        }
    }
}

// A game that waits for a key keeps real time even unseen, so as not to spin.
static int time_to_wait(Adapter *adapter) {
    const Machine *machine = adapter->debugger->game->machine;
    if (adapter->wants_pause || !(adapter->has_view || machine->state == MACHINE_WAITING)) {
        return 0;
    }
    double seconds = adapter->next_frame_due - host_seconds(adapter->host);
    return seconds > 0 ? (int)(seconds * 1000) + 1 : 0;
}

bool dap_attend(void *context) {
    Adapter *adapter = context;
    if (adapter->debugger->is_reversing) {
        attend_while_reversing(adapter);
        return adapter->wants_pause || adapter->is_over;
    }
    double frame = 1.0 / adapter->debugger->game->machine->kind->frame_rate;
    double now = host_seconds(adapter->host);
    double due = adapter->next_frame_due + frame;
    adapter->next_frame_due =
        due < now - MOST_FRAMES_BEHIND * frame || due > now + 2 * frame ? now : due;
    dap_send_log(adapter);
    dap_update_view(adapter);
    // What follows a pause is about the stopped program, so it is left until then.
    for (json_t *message;
         !adapter->wants_pause && (message = next_request(adapter, time_to_wait(adapter)));) {
        handle(adapter, message);
    }
    return adapter->wants_pause || adapter->is_over;
}

bool dap_serve(const Host *host) {
    Adapter adapter = {.host = host, .first_line = 1, .first_column = 1};
    dap_converse(&adapter);
    for (size_t i = 0; i < adapter.held.count; i++) {
        json_decref(adapter.held.items[i]);
    }
    ARRAY_FREE(adapter.held);
    message_reader_free(&adapter.reader);
    printed_free(&adapter.printed);
    buffer_free(&adapter.sound);
    return !adapter.cannot_send;
}
