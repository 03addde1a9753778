// Whether the options of a job agree with each other.
#include "project/job/options.h"

static bool check_beeb_name(const char *definition, Problem *problem) {
    size_t length = strcspn(definition, "=");
    size_t end = 0;
    while (ascii_is_letter(definition[end]) || definition[end] == '_' ||
           (end > 0 && ascii_is_digit(definition[end]))) {
        end++;
    }
    end += end > 0 && (definition[end] == '%' || definition[end] == '$');
    return end == length ||
           FAIL(problem, "'%.*s' cannot be a name in BeebAsm's syntax", (int)length, definition);
}

bool job_check(const Job *job, Problem *problem) {
    Syntax syntax = job_syntax(job);
    if (job->sources.count == 0) {
        return FAIL(problem, "no source file is named");
    }
    for (size_t i = 0; i < job->output.paths.count; i++) {
        if (!output_can_make(job->output.paths.items[i], syntax)) {
            return FAIL(problem, "'%s' can be made only from %s source, and '%s' is read as %s",
                        job->output.paths.items[i], syntax == SYNTAX_OCTO ? "BeebAsm" : "Octo",
                        job->sources.items[0],
                        syntax == SYNTAX_OCTO ? "Octo" : "BeebAsm; --syntax changes that");
        }
    }
    if (syntax == SYNTAX_OCTO) {
        return !(job->output.disc || job->output.disc_template || job->output.boot ||
                 job->output.chain) ||
               FAIL(problem, "an Octo program cannot go on a disc");
    }
    for (size_t i = 0; i < job->defines.count + job->string_defines.count; i++) {
        if (!check_beeb_name(i < job->defines.count
                                 ? job->defines.items[i]
                                 : job->string_defines.items[i - job->defines.count],
                             problem)) {
            return false;
        }
    }
    if (job->output.boot && job->output.chain) {
        return FAIL(problem, "a disc can boot in only one way: with -boot or with --chain");
    }
    if (job->platform) {
        return FAIL(problem, "a platform is only for an Octo program");
    }
    return !job->output.disc_template || output_makes_volume(&job->output) ||
           FAIL(problem, "a disc to start from needs a disc to write");
}
