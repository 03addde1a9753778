#include "base/limits.h"
#include "host/system.h"

static const HostSystem SYSTEM = {
    .read = system_read,
    .release = system_release,
    .status = system_status,
    .is_read_only = system_is_read_only,
    .link_target = system_link_target,
    .real_path = system_real_path,
    .list_folder = system_list_folder,
    .make_folder = system_make_folder,
    .write_new = system_write_new,
    .write_stream = system_write_stream,
    .rename = system_rename,
    .remove = system_remove,
    .lock = system_lock,
    .unlock = system_unlock,
    .print = system_print,
    .read_input = system_read_input,
    .is_terminal = system_is_terminal,
    .terminal_size = system_terminal_size,
    .variable = system_variable,
    .wall_time = system_wall_time,
    .seconds = system_seconds,
    .sleep = system_sleep,
    .calendar = system_calendar,
    .hold_interrupts = system_hold_interrupts,
    .was_interrupted = system_was_interrupted,
    .process_id = system_process_id,
    .process_exists = system_process_exists,
    .processor_count = system_processor_count,
    .program_path = system_program_path,
    .start_child = system_start_child,
    .send_to_child = system_send_to_child,
    .attend_child = system_attend_child,
    .stop_child = system_stop_child,
    .start_thread = system_start_thread,
    .join_any = system_join_any,
};

const Host NATIVE_HOST = {.system = &SYSTEM};

bool system_refuse_size(Problem *problem) {
    return FAIL(problem, "it is over the file size limit of %d MB", LIMIT_FILE_BYTES >> 20);
}
