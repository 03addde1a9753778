// What the files of the debug adapter share.
#ifndef ADDER_EDITOR_DAP_ADAPTER_H
#define ADDER_EDITOR_DAP_ADAPTER_H

#include "editor/framing.h"
#include "machine/debug/breakpoints.h"

enum { THREAD_ID = 1 };

// Names of sets of breakpoints, and also the protocol's reasons for stopping at them.
#define FUNCTION_BREAKPOINTS "function breakpoint"
#define INSTRUCTION_BREAKPOINTS "instruction breakpoint"

typedef struct Adapter {
    const Host *host;
    MessageReader reader;
    ARRAY(json_t *) held; // requests that came while the game was going backwards
    json_int_t sequence;
    int first_line; // the number that the client gives it
    int first_column;
    Printed printed; // by the assembler and the build
    bool is_over;
    bool cannot_send;

    // Once a program has been launched:
    Debugger *debugger;
    const Host *program_host; // where the paths of its sources start
    bool is_configured;
    bool stops_on_entry;
    bool ignores_breakpoints;
    bool is_running;
    bool wants_pause;
    bool is_terminated;

    bool has_view; // the game runs at its real speed, and its screen and sound are sent
    double next_frame_due;
    uint64_t screen_hash; // of the last that was sent
    Buffer sound;
} Adapter;

typedef struct DapRequest {
    const json_t *message;
    const json_t *arguments; // may be NULL
    json_t *body;            // of the response; the handler may add to it
    Arena arena;
    Problem problem;
    bool is_answered;
} DapRequest;

// A handler need not answer: the response is sent for it, as its result says.
typedef bool Handler(Adapter *adapter, DapRequest *request);

// ---- messages.c

void dap_answer(Adapter *adapter, DapRequest *request, bool succeeded);

// Takes over the body, which may be NULL.
void dap_event(Adapter *adapter, const char *name, json_t *body);

// Sends the text as an output event, if there is any, and empties it.
void dap_output(Adapter *adapter, const char *category, Buffer *text);

// The next request, or NULL if none comes within `milliseconds`, which may be -1. The caller
// releases it. Anything else that comes is refused.
json_t *dap_receive(Adapter *adapter, int milliseconds);

// A member that is a string, or else NULL.
const char *dap_string(const json_t *object, const char *key);

// An optional whole number, left alone if it is absent.
bool dap_number(const json_t *object, const char *key, int64_t low, int64_t high, int64_t *number,
                Problem *problem);

// A reference to memory, plus the member "offset". It may lie outside memory.
bool dap_address(const json_t *object, const char *key, int64_t *address, Problem *problem);
json_t *dap_reference(uint32_t address);

// ---- server.c

// Answers requests until the client leaves.
void dap_converse(Adapter *adapter);

// For Debugger.should_pause: answers what has come, and keeps time for the view.
bool dap_attend(void *adapter);

// ---- launch.c, running.c, stopping.c, looking.c, sources.c and view.c

Handler dap_launch;
Handler dap_configuration_done, dap_continue, dap_next, dap_step_in, dap_step_out, dap_step_back,
    dap_reverse_continue, dap_next_frame, dap_pause, dap_terminate, dap_exception_info;
Handler dap_set_breakpoints, dap_set_function_breakpoints, dap_set_instruction_breakpoints,
    dap_data_breakpoint_info, dap_set_data_breakpoints;
Handler dap_stack_trace, dap_scopes, dap_variables, dap_set_variable, dap_evaluate,
    dap_set_expression, dap_read_memory, dap_write_memory, dap_disassemble, dap_source;
Handler dap_view, dap_screen, dap_keys;

void dap_send_log(Adapter *adapter);

// The protocol's Source for one of the program's own paths.
json_t *dap_source_of(const Adapter *adapter, const char *path);

// The program's own path for a Source, or NULL.
const char *dap_path_of(const Adapter *adapter, const json_t *source);

void dap_describe_machine(Adapter *adapter);
void dap_enable_view(Adapter *adapter, bool enabled);

// If there is a view, sends the sound so far, and the screen if it has changed.
void dap_update_view(Adapter *adapter);

#endif
