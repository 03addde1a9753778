#include "project/job/packaged.h"

#include "disk/cartridge.h"

enum { BYTES_PER_LINE = 16 };

static bool is_cartridge(const char *path) {
    return path_has_extension(path, ".gif");
}

bool job_is_packaged(const char *path) {
    return is_cartridge(path) || path_has_extension(path, ".ch8");
}

static bool is_source(const Job *job, const char *path) {
    for (size_t i = 0; i < job->sources.count; i++) {
        if (strcmp(job->sources.items[i], path) == 0) {
            return true;
        }
    }
    return false;
}

static Text rom_as_source(Arena *arena, Bytes rom) {
    Buffer text = {0};
    buffer_string(&text, ": main");
    // One byte too many is enough for the assembler to refuse it.
    for (size_t i = 0; i < rom.length && i <= MEMORY_SIZE; i++) {
        buffer_string(&text, i % BYTES_PER_LINE == 0 ? "\n0x" : " 0x");
        buffer_hex(&text, rom.data[i], 2);
    }
    return buffer_keep(&text, arena);
}

static FileStatus read_unwrapped(void *context, const char *path, Bytes *contents,
                                 Problem *problem) {
    JobRun *run = context;
    FileStatus status = run->inputs.files.read(run->inputs.files.context, path, contents, problem);
    if (status != FILE_READ || !job_is_packaged(path) || !is_source(run->job, path)) {
        return status;
    }
    Text program;
    if (!is_cartridge(path)) {
        program = rom_as_source(&run->arena, *contents);
    } else if (!cartridge_read(&run->arena, *contents, &program, &run->cartridge_options,
                               problem)) {
        return FILE_UNREADABLE;
    }
    *contents = bytes_of_text(program);
    return FILE_READ;
}

static const char *match_case(void *context, const char *path) {
    const FileSystem *files = &((JobRun *)context)->inputs.files;
    return files->match_case(files->context, path);
}

FileSystem job_unwrapping_files(JobRun *run) {
    return (FileSystem){run, read_unwrapped, match_case};
}

// As with octo-cli, this gives back the source as its author wrote it, even if it has errors.
bool job_unpacks_a_cartridge(const Job *job) {
    return job->sources.count == 1 && job->output.paths.count == 1 &&
           is_cartridge(job->sources.items[0]) &&
           path_has_extension(job->output.paths.items[0], ".8o");
}

bool job_unpack_cartridge(JobRun *run) {
    const char *path = run->job->sources.items[0];
    Bytes source;
    Problem problem;
    run->options.sources.count = 0;
    (void)job_assemble(run);
    if (read_unwrapped(run, path, &source, &problem) != FILE_READ) {
        return job_fail(run, NO_SPAN, "cannot read '%s': %s", path, problem.text);
    }
    outputs_add(&run->outputs, run->job->output.paths.items[0], source)->make_folders =
        run->job->in_project;
    return true;
}
