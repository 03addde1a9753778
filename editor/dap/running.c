// The requests that run the game, and the events that say why it stopped.
#include "editor/dap/adapter.h"
#include "machine/debug/inspect.h"
#include "machine/debug/motion.h"
#include "machine/game_report.h"

void dap_send_log(Adapter *adapter) {
    Buffer text = {0};
    debugger_take_log(adapter->debugger, &text);
    dap_output(adapter, "console", &text);
    buffer_free(&text);
}

static const char *reason_name(const Debugger *debugger) {
    static const char *const NAMES[] = {[STOPPED_AT_ENTRY] = "entry",
                                        [STOPPED_AFTER_STEP] = "step",
                                        [STOPPED_AT_WATCHPOINT] = "data breakpoint",
                                        [STOPPED_BY_PAUSE] = "pause",
                                        [STOPPED_FOR_KEY] = "pause",
                                        [STOPPED_AT_START] = "entry",
                                        [STOPPED_AT_END] = "step",
                                        [STOPPED_BY_CRASH] = "exception"};
    if (debugger->reason != STOPPED_AT_BREAKPOINT) {
        return NAMES[debugger->reason];
    }
    const char *set = debugger->hit->request.set;
    return strcmp(set, FUNCTION_BREAKPOINTS) == 0 || strcmp(set, INSTRUCTION_BREAKPOINTS) == 0
               ? set
               : "breakpoint";
}

static void send_end(Adapter *adapter, int status) {
    dap_event(adapter, "exited", json_pack("{si}", "exitCode", status));
    dap_event(adapter, "terminated", NULL);
}

// The end of a failing test is a stop, since that is the time to look and to go back.
static void send_stop(Adapter *adapter) {
    Debugger *debugger = adapter->debugger;
    const Machine *machine = debugger->game->machine;
    bool has_hit =
        debugger->reason == STOPPED_AT_BREAKPOINT || debugger->reason == STOPPED_AT_WATCHPOINT;
    Buffer text = {0};
    dap_send_log(adapter);
    dap_update_view(adapter);
    if (machine->state == MACHINE_CRASHED) {
        game_report_crash(debugger->game, (DiagnosticStyle){0}, &text);
        dap_output(adapter, "stderr", &text);
    }
    inspect_reason(debugger, &text);
    if (machine->state == MACHINE_LOST ||
        (debugger->reason == STOPPED_AT_END && !debugger->is_failing_test)) {
        buffer_byte(&text, '\n');
        dap_output(adapter, machine->state == MACHINE_LOST ? "stderr" : "console", &text);
        send_end(adapter, machine->state == MACHINE_LOST);
    } else {
        json_t *body = json_pack("{ss,si,sb}", "reason", reason_name(debugger), "threadId",
                                 THREAD_ID, "allThreadsStopped", true);
        if (text.length > 0) {
            json_put(body, "text", json_of_text(buffer_as_text(&text)));
        }
        if (has_hit && debugger->hit) {
            json_put(body, "hitBreakpointIds", json_pack("[i]", (int)debugger->hit->id));
        }
        dap_event(adapter, "stopped", body);
    }
    buffer_free(&text);
}

// The response goes before the motion, which may last for ever.
static bool move(Adapter *adapter, DapRequest *request, Motion motion, bool is_backward) {
    Debugger *debugger = adapter->debugger;
    if (!is_backward && debugger->reason == STOPPED_AT_END && debugger_has_ended(debugger)) {
        dap_answer(adapter, request, true);
        send_end(adapter, debugger->is_failing_test);
        return true;
    }
    if (!motion_is_possible(debugger, motion, is_backward, &request->problem)) {
        return false;
    }
    dap_answer(adapter, request, true);
    adapter->is_configured = adapter->is_running = true;
    (void)(is_backward ? motion_back : motion_forward)(debugger, motion, &request->problem);
    adapter->is_running = adapter->wants_pause = false;
    adapter->sound.length = is_backward ? 0 : adapter->sound.length;
    if (!adapter->is_over && !adapter->is_terminated) {
        send_stop(adapter);
    }
    return true;
}

bool dap_configuration_done(Adapter *adapter, DapRequest *request) {
    Debugger *debugger = adapter->debugger;
    if (adapter->is_configured) {
        return true;
    }
    adapter->is_configured = true;
    if (!adapter->stops_on_entry && !debugger_has_ended(debugger)) {
        return move(adapter, request, MOTION_CONTINUE, false);
    }
    dap_answer(adapter, request, true);
    debugger->has_not_moved = false;
    send_stop(adapter);
    return true;
}

static bool by_instruction(const DapRequest *request) {
    return text_is(json_text(json_object_get(request->arguments, "granularity")), "instruction");
}

bool dap_continue(Adapter *adapter, DapRequest *request) {
    json_put(request->body, "allThreadsContinued", json_true());
    return move(adapter, request, MOTION_CONTINUE, false);
}

bool dap_next(Adapter *adapter, DapRequest *request) {
    return move(adapter, request,
                by_instruction(request) ? MOTION_INSTRUCTION_OVER : MOTION_LINE_OVER, false);
}

bool dap_step_in(Adapter *adapter, DapRequest *request) {
    return move(adapter, request, by_instruction(request) ? MOTION_INSTRUCTION : MOTION_LINE,
                false);
}

bool dap_step_out(Adapter *adapter, DapRequest *request) {
    return move(adapter, request, MOTION_OUT, false);
}

bool dap_step_back(Adapter *adapter, DapRequest *request) {
    return move(adapter, request, by_instruction(request) ? MOTION_INSTRUCTION : MOTION_LINE_OVER,
                true);
}

bool dap_reverse_continue(Adapter *adapter, DapRequest *request) {
    return move(adapter, request, MOTION_CONTINUE, true);
}

bool dap_next_frame(Adapter *adapter, DapRequest *request) {
    return move(adapter, request, MOTION_FRAME, false);
}

bool dap_pause(Adapter *adapter, DapRequest *request) {
    (void)request;
    adapter->wants_pause = adapter->is_running;
    return true;
}

bool dap_terminate(Adapter *adapter, DapRequest *request) {
    adapter->wants_pause = adapter->is_running;
    adapter->is_terminated = true;
    dap_answer(adapter, request, true);
    dap_event(adapter, "terminated", NULL);
    return true;
}

bool dap_exception_info(Adapter *adapter, DapRequest *request) {
    const Machine *machine = adapter->debugger->game->machine;
    if (machine->state != MACHINE_CRASHED) {
        return FAIL(&request->problem, "the program has not crashed");
    }
    json_put(request->body, "exceptionId", json_string("crash"));
    json_put(request->body, "description", json_of_string(machine->problem.text));
    json_put(request->body, "breakMode", json_string("always"));
    return true;
}
