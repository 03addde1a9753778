// The functions of a HostSystem. posix/ and windows/ each define them all.
#ifndef ADDER_HOST_SYSTEM_H
#define ADDER_HOST_SYSTEM_H

#include "base/host_system.h"
#include "host/native.h"

FileStatus system_read(const char *path, bool may_map, HostFile *file, Problem *problem);
void system_release(HostFile *file);
HostStatus system_status(const char *path);
bool system_is_read_only(const char *path);
const char *system_link_target(Arena *arena, const char *path);
const char *system_real_path(Arena *arena, const char *path, Problem *problem);
bool system_list_folder(Arena *arena, const char *path, StringList *names);
bool system_make_folder(const char *path, Problem *problem);
bool system_write_new(const char *path, Bytes contents, const char *model, Problem *problem);
bool system_write_stream(const char *path, Bytes contents, Problem *problem);
bool system_rename(const char *from, const char *to, Problem *problem);
bool system_remove(const char *path);
bool system_lock(const char *path, bool wait, HostLock *lock);
void system_unlock(HostLock *lock);
bool system_print(HostStream stream, Bytes bytes);
long system_read_input(uint8_t *bytes, size_t capacity, int milliseconds);
bool system_is_terminal(HostStream stream);
bool system_terminal_size(unsigned *columns, unsigned *rows);
const char *system_variable(const char *name);
int64_t system_wall_time(void);
double system_seconds(void);
void system_sleep(double seconds);
struct tm system_calendar(int64_t seconds, bool local);
void system_hold_interrupts(bool hold);
bool system_was_interrupted(void);
long system_process_id(void);
bool system_process_exists(long id);
unsigned system_processor_count(void);
const char *system_program_path(Arena *arena);
bool system_start_child(HostChild *child, const char *folder, Problem *problem);
bool system_send_to_child(HostChild *child, Bytes bytes);
void system_attend_child(HostChild *child, int milliseconds);
void system_stop_child(HostChild *child);
bool system_start_thread(HostThread *thread, Problem *problem);
size_t system_join_any(HostThread *const *threads, size_t count, int milliseconds);

// For both halves: sets the problem and gives false.
bool system_refuse_size(Problem *problem);

#endif
