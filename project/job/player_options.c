#include "project/job/player_options.h"

#include "base/unicode.h"

static bool read_options_file(JobRun *run, Chip8Options *options, Problem *problem) {
    const char *path = run->job->options_file;
    Bytes contents;
    return inputs_read(&run->inputs, path, &contents, problem) &&
           (chip8_read_options(options, unicode_decode(&run->arena, contents), problem) ||
            FAIL(problem, "in '%s', %s", path, problem->text));
}

bool player_options(JobRun *run, Chip8Options *options, Problem *problem) {
    const Job *job = run->job;
    *options = chip8_default_options();
    if (job->platform) {
        chip8_use_platform(options, chip8_find_platform(text_of(job->platform)));
    }
    // Only a warning, since nobody can edit the options inside a cartridge.
    if (run->cartridge_options.length > 0 &&
        !chip8_read_options(options, run->cartridge_options, problem)) {
        say_warning(run->host, "one of the cartridge's options is ignored: %s", problem->text);
    }
    if (job->options_file && !read_options_file(run, options, problem)) {
        return false;
    }
    for (size_t i = 0; i < job->player_options.count; i++) {
        const char *pair = job->player_options.items[i];
        Text name = {pair, strcspn(pair, "=")};
        if (!chip8_set_option(options, name, text_of(pair + name.length + 1), problem)) {
            return false;
        }
    }
    return true;
}

Chip8Platform player_platform_by_size(JobRun *run) {
    Chip8Options options;
    Problem reported_later;
    Chip8Platform platform =
        player_options(run, &options, &reported_later) ? PLATFORM_CHIP8 : PLATFORM_XOCHIP;
    while (platform != PLATFORM_XOCHIP && options.max_size > chip8_platform_capacity(platform)) {
        platform++;
    }
    return platform;
}

Text player_title(JobRun *run, const char *path) {
    Text title = run->job->output.title ? text_of(run->job->output.title) : path_stem(path);
    return unicode_decode(&run->arena, bytes_of_text(title));
}
