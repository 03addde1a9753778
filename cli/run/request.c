#include "cli/run/request.h"

#include "base/numerals.h"
#include "cli/job_flags.h"
#include "machine/screenshot.h"

enum { LARGEST_SCALE = 32 };

static const char HELP[] =
    "usage: adder run [SOURCE... | ROM.ch8 | CARTRIDGE.gif | DISC | TAPE | TARGET] [OPTION...]\n\n"
    "Plays a program or, with --frames, runs it unseen and repeatably. With no file, it takes\n"
    "a target of adder.yaml. CHIP-8, SUPER-CHIP and XO-CHIP play in the terminal. The BBC\n"
    "Micro needs 'adder setup bbc' and plays in a browser, unless the target has an emulator.\n\n";

static const char HELP_END[] =
    "\nThe assembler's options also apply, among them -D, -I and:\n"
    "  --platform NAME       chip8, schip or xochip: its quirks and its instructions\n"
    "  --options FILE        Octo's options, as JSON\n"
    "  --option NAME=VALUE   one of Octo's options, such as tickrate=200\n\n"
    "The keypad is 1234, QWER, ASDF and ZXCV; the arrows are 5 7 8 9, and space is 6.\n";

enum {
    FRAMES,
    MACHINE,
    SEED,
    KEYS,
    KEYS_FILE,
    RECORD,
    SCREENSHOT,
    VIDEO,
    AUDIO,
    SCALE,
    PROFILE,
    TRACE,
    SET,
    PRINT,
    STATE,
    BREAK,
    BREAK_READ,
    BREAK_WRITE,
    BREAKPOINTS,
    PAUSED,
    FLAGS
};
_Static_assert((int)FLAGS <= (int)MOST_OWN_FLAGS, "the assembler's flags must fit after these");

static const Flag RUN_FLAGS[FLAGS] = {
    [FRAMES] = {"--frames", "N",
                "run N frames at full speed, unseen; 60 make a second, or 50 on a BBC"},
    [MACHINE] = {"--machine", "NAME", "bbc-b, master, bbc-b-tube, master-tube or a bare 6502"},
    [SEED] = {"--seed", "N", "where the random numbers start; 0 by default with --frames"},
    [KEYS] = {"--keys", "SCRIPT", "press keys: FRAME:KEY[+KEY][/LENGTH], as in '60:5 +10:left/30'"},
    [KEYS_FILE] = {"--keys-file", "FILE", "press the keys in this script"},
    [RECORD] = {"--record", "FILE", "write the keys that were pressed, as a script"},
    [SCREENSHOT] = {"--screenshot", "FILE",
                    "write the last picture: a .png, or text for .txt or -"},
    [VIDEO] = {"--video", "FILE.gif", "write all the pictures"},
    [AUDIO] = {"--audio", "FILE.wav", "write the sound"},
    [SCALE] = {"--scale", "N", "enlarge the pictures; on CHIP-8 it is 4 by default"},
    [PROFILE] = {"--profile", "FILE", "write each routine's cost: text, or .json for speedscope"},
    [TRACE] = {"--trace", "FILE", "list the instructions that ran; - is standard output"},
    [SET] = {"--set", "WHERE=BYTES", "first set a register or memory, as in level=3 or v0=1,2"},
    [PRINT] = {"--print", "WHERE[:N]",
               "at the end print a register, or N bytes at a label or address"},
    [STATE] = {"--state", NULL, "at the end print the registers, monitors and call stack"},
    [BREAK] = {"--break", "WHERE", "add a breakpoint at a label, an address or FILE:LINE"},
    [BREAK_READ] = {"--break-read", "WHERE[:N]",
                    "stop after an instruction that reads any of these bytes"},
    [BREAK_WRITE] = {"--break-write", "WHERE[:N]", "the same, for one that writes"},
    [BREAKPOINTS] = {"--breakpoints", "WHAT", "stop, log or ignore"},
    [PAUSED] = {"--paused", NULL, "start paused in the terminal"},
};

static bool take_path(const char **path, const char *value, Problem *problem) {
    *path = value;
    return value[0] || FAIL(problem, "the path is empty");
}

static bool take_typed_path(const char **path, const char *value, const char *extension,
                            Problem *problem) {
    *path = value;
    return path_has_extension(value, extension) ||
           FAIL(problem, "'%s' must end in %s", value, extension);
}

static bool take_breakpoint_action(RunRequest *request, const char *value, Problem *problem) {
    static const char *const ACTIONS[] = {"stop", "log", "ignore"};
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        if (strcmp(value, ACTIONS[i]) == 0) {
            request->play.breakpoints = (BreakpointAction)i;
            return true;
        }
    }
    return FAIL(problem, "'%s' is not stop, log or ignore", value);
}

static bool take_flag(RunRequest *request, size_t row, const char *value, Problem *problem) {
    switch (row) {
    case FRAMES:
        return numeral_parse_whole(value, 0, MOST_FRAMES, &request->play.frames, problem);
    case MACHINE:
        request->play.launch.machine = value;
        return machine_name_read(value, &(const BbcModel *){NULL}, problem);
    case SEED:
        return numeral_parse_whole(value, 0, UINT32_MAX, &request->play.seed, problem);
    case SCALE:
        return numeral_parse_whole(value, 1, LARGEST_SCALE, &request->play.scale, problem);
    case KEYS_FILE:
        return take_path(&request->play.keys_file, value, problem);
    case RECORD:
        return take_path(&request->play.record_file, value, problem);
    case SCREENSHOT:
        return take_path(&request->play.screenshot, value, problem) &&
               screenshot_check_path(value, problem);
    case VIDEO:
        return take_typed_path(&request->play.video, value, ".gif", problem);
    case AUDIO:
        return take_typed_path(&request->play.audio, value, ".wav", problem);
    case PROFILE:
        return take_path(&request->play.profile, value, problem);
    case TRACE:
        return take_path(&request->play.trace, value, problem);
    case BREAKPOINTS:
        return take_breakpoint_action(request, value, problem);
    case KEYS:
        ARRAY_PUSH(request->play.keys, value);
        break;
    case SET:
        ARRAY_PUSH(request->play.assignments, value);
        break;
    case PRINT:
        ARRAY_PUSH(request->play.prints, value);
        break;
    case BREAK:
        ARRAY_PUSH(request->play.breaks, value);
        break;
    case BREAK_READ:
        ARRAY_PUSH(request->play.read_breaks, value);
        break;
    case BREAK_WRITE:
        ARRAY_PUSH(request->play.write_breaks, value);
        break;
    case STATE:
        request->play.state = true;
        break;
    case PAUSED:
        request->paused = true;
        break;
    default:
        break; // the assembler's
    }
    return true;
}

static bool take_flags(RunRequest *request, Problem *problem) {
    const CommandLine *call = &request->call;
    for (size_t i = 0; i < call->given.count; i++) {
        const GivenFlag *flag = &call->given.items[i];
        const JobOption *option = job_option_given(call, flag);
        if (option && option->path == OUTPUT_PATH) {
            return FAIL(problem, "%.*s is for assembling to files, not for adder run",
                        TEXT_ARGS(flag->name));
        }
        if (!take_flag(request, flag->row, flag->value, problem)) {
            return command_line_blame(flag, problem);
        }
    }
    return job_take_flags(&request->job, call, text_of(""), problem);
}

static bool check(const RunRequest *request, Problem *problem) {
    const PlayOptions *play = &request->play;
    const char *paths[] = {play->record_file, play->screenshot, play->profile,
                           play->trace,       play->video,      play->audio};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        for (size_t j = 0; paths[i] && strcmp(paths[i], "-") != 0 && j < i; j++) {
            if (paths[j] && strcmp(paths[i], paths[j]) == 0) {
                return FAIL(problem, "'%s' is given for two different outputs", paths[i]);
            }
        }
    }
    if (request->play.frames == NOT_GIVEN && request->play.breakpoints == BREAKPOINTS_LOG) {
        return FAIL(problem, "--breakpoints log needs --frames");
    }
    return request->play.frames == NOT_GIVEN || !request->paused ||
           FAIL(problem, "--paused is for the terminal, which --frames does not use");
}

bool request_read(RunRequest *request, int count, char **arguments, ExitStatus *status) {
    *request =
        (RunRequest){.call = {.command = "run",
                              HELP,
                              RUN_FLAGS,
                              FLAGS,
                              HELP_END,
                              .may_repeat = {[KEYS] = true,
                                             [SET] = true,
                                             [PRINT] = true,
                                             [BREAK] = true,
                                             [BREAK_READ] = true,
                                             [BREAK_WRITE] = true}},
                     .play = {.folder = text_of(""), .frames = NOT_GIVEN, .seed = NOT_GIVEN}};
    CommandLine *call = &request->call;
    job_add_flags(call, request->flags, false);
    if (!command_line_read(call, count, arguments, status)) {
        return false;
    }
    for (size_t i = 0; i < call->names.count; i++) {
        ARRAY_PUSH(request->job.sources, call->names.items[i]);
    }
    Problem problem;
    if (!take_flags(request, &problem) || !check(request, &problem)) {
        *status = command_line_refuse(call, &problem);
        return false;
    }
    if (call->values[SCALE] && !request->play.screenshot && !request->play.video) {
        console_warning("--scale does nothing: it is for --screenshot and --video");
    }
    return true;
}

void request_free(RunRequest *request) {
    command_line_free(&request->call);
    job_free(&request->job);
    play_options_free(&request->play);
}
