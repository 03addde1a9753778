// The launch request. A project, a job and a test each own their parts only while a call lasts, so
// the rest of the conversation takes place within this one.
#include "editor/dap/adapter.h"
#include "project/job/options.h"
#include "project/run/choice.h"
#include "project/run/play.h"
#include "project/test/test_file.h"

typedef struct Launching {
    Adapter *adapter;
    DapRequest *request;
    Host host; // which starts from `cwd`, and keeps what is printed
} Launching;

static void send_printed(Adapter *adapter) {
    dap_output(adapter, "console", &adapter->printed.streams[HOST_OUT]);
    dap_output(adapter, "stderr", &adapter->printed.streams[HOST_ERROR]);
}

static bool debug(void *context, const DebugStart *start) {
    const Launching *launching = context;
    Adapter *adapter = launching->adapter;
    const json_t *arguments = launching->request->arguments;
    const json_t *on_entry = json_object_get(arguments, "stopOnEntry");
    Debugger debugger;
    debugger_begin(&debugger, start);
    debugger.should_pause = dap_attend;
    debugger.context = adapter;
    debugger.has_live_keys = true;
    adapter->debugger = &debugger;
    adapter->program_host = start->host;
    adapter->ignores_breakpoints = json_is_true(json_object_get(arguments, "noDebug"));
    adapter->stops_on_entry = json_is_true(on_entry) && !adapter->ignores_breakpoints;
    for (size_t i = 0; i < debugger.breakpoints.count; i++) {
        debugger.breakpoints.items[i]->is_disabled = adapter->ignores_breakpoints;
    }
    send_printed(adapter);
    dap_answer(adapter, launching->request, true);
    dap_describe_machine(adapter);
    dap_enable_view(adapter, json_is_true(json_object_get(arguments, "view")));
    dap_event(adapter, "initialized", NULL);
    dap_converse(adapter);
    dap_enable_view(adapter, false);
    adapter->debugger = NULL;
    debugger_free(&debugger);
    return true;
}

// The assembler's settings have the keys that they have in adder.yaml, where `define` is a list.
static bool take_settings(DapRequest *request, Job *job, Text folder) {
    static const struct {
        const char *argument;
        const char *key;
    } SETTINGS[] = {{"platform", "platform"},
                    {"syntax", "syntax"},
                    {"defines", "define"},
                    {"include", "include"},
                    {"options", "options"}};
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        const json_t *given = json_object_get(request->arguments, SETTINGS[i].argument);
        const JobOption *option = JOB_OPTIONS;
        while (!option->key || strcmp(option->key, SETTINGS[i].key) != 0) {
            option++;
        }
        size_t count = json_is_array(given) ? json_array_size(given) : given != NULL;
        for (size_t item = 0; item < count; item++) {
            const char *text =
                json_string_value(json_is_array(given) ? json_array_get(given, item) : given);
            if (!text) {
                return FAIL(&request->problem, "'%s' must be a string or a list of them",
                            SETTINGS[i].argument);
            }
            text = option->path == INPUT_PATH ? path_join(&request->arena, folder, text) : text;
            if (!job_set_option(job, option, text, &request->problem)) {
                return FAIL(&request->problem, "%s: %s", SETTINGS[i].argument,
                            request->problem.text);
            }
        }
    }
    return true;
}

static bool debug_job(Launching *launching, const RunChoice *choice) {
    DapRequest *request = launching->request;
    PlayOptions options = {.folder = choice->folder,
                           .keys_file = dap_string(request->arguments, "keysFile"),
                           .breakpoints = BREAKPOINTS_IGNORE,
                           .launch = {.machine = dap_string(request->arguments, "machine")}};
    if (!dap_number(request->arguments, "seed", 0, UINT32_MAX, &options.seed, &request->problem)) {
        return false;
    }
    if (dap_string(request->arguments, "keys")) {
        ARRAY_PUSH(options.keys, dap_string(request->arguments, "keys"));
    }
    Play play;
    bool done = play_begin(&play, choice->host, choice->job, &options) &&
                play_prepare(&play, &request->problem) &&
                debug(launching, &(DebugStart){.game = &play.launch.game, .host = choice->host});
    play_end(&play);
    play_options_free(&options);
    return done;
}

static bool debug_program(Launching *launching, const char *program, const char *target) {
    DapRequest *request = launching->request;
    Problem *problem = &request->problem;
    Job job = {0};
    RunChoice choice = {0};
    bool done = false;
    if (program) {
        ARRAY_PUSH(job.sources, program);
        done = take_settings(request, &job, text_of("")) &&
               choice_of_files(&choice, &launching->host, &job, problem);
    } else {
        done = choice_of_target(&choice, &launching->host, target && target[0] ? target : NULL,
                                problem) &&
               choice_build(&choice, &job, problem) &&
               (choice.job == &job || (take_settings(request, choice.job, choice.folder) &&
                                       job_check(choice.job, problem)));
    }
    done = done && debug_job(launching, &choice);
    choice_free(&choice);
    job_free(&job);
    return done;
}

static bool debug_test(Launching *launching, const char *path) {
    TestSession session = {.host = &launching->host,
                           .filter = dap_string(launching->request->arguments, "testName"),
                           .debug = {debug, launching}};
    test_file_run(&session, path);
    return launching->request->is_answered;
}

bool dap_launch(Adapter *adapter, DapRequest *request) {
    static const char *const STRINGS[] = {"program", "target",  "test", "testName",
                                          "cwd",     "machine", "keys", "keysFile"};
    const json_t *arguments = request->arguments;
    for (size_t i = 0; i < COUNT_OF(STRINGS); i++) {
        if (json_object_get(arguments, STRINGS[i]) && !dap_string(arguments, STRINGS[i])) {
            return FAIL(&request->problem, "'%s' must be a string", STRINGS[i]);
        }
    }
    const char *program = dap_string(arguments, "program");
    const char *target = dap_string(arguments, "target");
    const char *test = dap_string(arguments, "test");
    if (adapter->debugger) {
        return FAIL(&request->problem, "a program has been launched already");
    }
    if ((program != NULL) + (target != NULL) + (test != NULL) > 1) {
        return FAIL(&request->problem, "give only one of 'program', 'target' and 'test'");
    }
    Launching launching = {adapter, request, *adapter->host};
    launching.host.capture = &adapter->printed;
    if (dap_string(arguments, "cwd")) {
        launching.host.folder = host_real_path(adapter->host, &request->arena,
                                               dap_string(arguments, "cwd"), &request->problem);
        if (!launching.host.folder) {
            return FAIL(&request->problem, "cannot work in '%s': %s", dap_string(arguments, "cwd"),
                        request->problem.text);
        }
    }
    bool done = test ? debug_test(&launching, test) : debug_program(&launching, program, target);
    Text errors = buffer_as_text(&adapter->printed.streams[HOST_ERROR]);
    Text first = text_of("the program cannot be started");
    if (!done && (text_next_line(&errors, &first) || !request->problem.text[0])) {
        problem_set(&request->problem, "%.*s", TEXT_ARGS(first));
    }
    send_printed(adapter);
    return done;
}
