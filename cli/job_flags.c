#include "cli/job_flags.h"

void job_add_flags(CommandLine *line, Flag rows[MOST_FLAGS], bool in_help) {
    memcpy(rows, line->flags, line->flag_count * sizeof *rows);
    line->flags = rows;
    for (size_t i = 0; i < JOB_OPTION_COUNT; i++) {
        const JobOption *option = &JOB_OPTIONS[i];
        line->may_repeat[line->flag_count] = true; // job_take_flags makes a diagnostic of it
        rows[line->flag_count++] =
            (Flag){option->flags, option->argument, in_help ? option->help : NULL};
    }
}

const JobOption *job_option_given(const CommandLine *line, const GivenFlag *flag) {
    size_t first = line->flag_count - JOB_OPTION_COUNT;
    return flag->row >= first ? &JOB_OPTIONS[flag->row - first] : NULL;
}

const char *job_take_path(Job *job, const char *path, OptionPath role) {
    const char *spelt = job_respell_path(&NATIVE_HOST, &job->arena, path,
                                         role == INPUT_PATH ? PATH_TO_READ : PATH_TO_WRITE);
    if (strcmp(spelt, path) != 0 && !path_is_separator('\\')) {
        ARRAY_PUSH(job->notices, arena_format(&job->arena, "taking '%s' as '%s'", path, spelt));
    }
    return spelt;
}

bool job_take_flags(Job *job, const CommandLine *line, Text folder, Problem *problem) {
    for (size_t i = 0; i < line->given.count; i++) {
        const GivenFlag *flag = &line->given.items[i];
        const JobOption *option = job_option_given(line, flag);
        if (!option) {
            continue;
        }
        const char *value = option->argument ? flag->value : "true";
        if (option->path != NOT_A_PATH && value[0]) {
            value = path_join(&job->arena, folder, job_take_path(job, value, option->path));
        }
        const char *overruled = command_line_overruled(line, flag, &job->arena);
        if (overruled && option->kind != OPTION_LIST && option->kind != OPTION_PAIRS) {
            ARRAY_PUSH(job->notices, overruled);
        }
        if (!job_set_option(job, option, value, problem)) {
            return command_line_blame(flag, problem);
        }
    }
    return true;
}
