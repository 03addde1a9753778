#include "project/job/advice.h"

enum { BOOT_OPTION_EXEC = 3 };

static const struct {
    const char *extensions;
    const char *medium;
} OTHER_MEDIA[] = {
    {".hfe .scp .fdi .fsd .ipf .imd .td0 .dfi", "an image of a disc's surface"},
    {".sdd .ddd .adm .ads .add .dsk .img", "another kind of disc image"},
    {".mmb", "a collection of disc images"},
    {".wav .csw .mp3 .flac .ogg .tzx .cas .tap .t2", "a recording of a tape"},
    {".zip .gz .7z .tar", "an archive"},
    {".hex .ihx .srec .s19", "a text file for a ROM programmer"},
    {".c8b", "a CHIP-8 container"},
    {".png .jpg .jpeg", "a picture"},
};

// Lists of the options' keys, with spaces between.
static const char OCTO_KEYS[] = "options options-file controls instructions octopus2";
static const char DISC_KEYS[] = "opt cycle tracks place";
static const char SOURCE_KEYS[] = "include define strings strict warn-all warn-unused octopus2 "
                                  "spaced-mnemonics save-name boot chain disc-template";

static void warn(JobRun *run, const char *format, ...) PRINTF_LIKE(2);

static void warn(JobRun *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)diagnostics_vadd(&run->assembly->diagnostics, SEVERITY_WARNING, CODE_COMMAND, NO_SPAN,
                           format, arguments);
    va_end(arguments);
}

static void check_medium(JobRun *run, const char *path, const char *instead) {
    for (size_t i = 0; output_is_binary(path) && i < COUNT_OF(OTHER_MEDIA); i++) {
        if (path_has_extension_among(path, OTHER_MEDIA[i].extensions)) {
            warn(run, "'%s' is named like %s, which adder does not write; it will hold %s", path,
                 OTHER_MEDIA[i].medium, instead);
        }
    }
}

// `keys` has spaces between.
static void warn_if_given(JobRun *run, const char *keys, const char *reason) {
    for (Text rest = text_of(keys), key; text_next_word(&rest, &key);) {
        const JobOption *option = job_find_option(key);
        if (!(run->job->own_options & job_option_bit(option))) {
            continue;
        }
        if (run->job->in_project) {
            warn(run, "'%s' does nothing: %s", option->key, reason);
        } else {
            warn(run, "%.*s does nothing: %s", (int)strcspn(option->flags, " "), option->flags,
                 reason);
        }
    }
}

static bool saves_under(const Assembly *assembly, const char *name) {
    for (size_t i = 0; i < assembly->saved.count; i++) {
        if (strcmp(assembly->saved.items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool makes_disc(const OutputOptions *options, bool or_folder) {
    bool makes = options->disc != NULL;
    for (size_t i = 0; i < options->paths.count; i++) {
        VolumeFormat format = VOLUME_SSD;
        makes |= volume_format_of_path(options->paths.items[i], &format) && format != VOLUME_UEF &&
                 (or_folder || format != VOLUME_FOLDER);
    }
    return makes;
}

static void advise_for_beeb(JobRun *run) {
    const Job *job = run->job;
    const OutputOptions *options = &job->output;
    warn_if_given(run, OCTO_KEYS, "it is for an Octo program");
    if (!output_makes_volume(options)) {
        warn_if_given(run, "boot chain title", "no disc or tape is written");
    } else if (!makes_disc(options, true)) {
        warn_if_given(run, "boot chain", "a tape has no !Boot");
    }
    if (!makes_disc(options, false)) {
        warn_if_given(run, DISC_KEYS, "no disc is written");
    } else if ((options->boot || options->chain) && !options->disc_template &&
               options->boot_option != BOOT_OPTION_EXEC) {
        warn_if_given(run, "opt", "a disc that boots a program has option 3");
    }
    if (job->default_save_name && !saves_under(run->assembly, job->default_save_name)) {
        warn_if_given(run, "save-name",
                      "it names a SAVE that has no name, and there is none; an output is named "
                      "after the source");
    }
    if (options->disc) {
        check_medium(run, options->disc, "a DFS disc, as a .ssd does");
    }
}

static void advise_for_octo(JobRun *run) {
    const Job *job = run->job;
    warn_if_given(run, DISC_KEYS, "it is for a BeebAsm program");
    warn_if_given(run, "spaced-mnemonics", "it is for a BeebAsm program");
    warn_if_given(run, "save-name",
                  "it is for BeebAsm's SAVE; an output is named after the source");
    // `adder run` takes these from a target, and a map shows the room under maxSize.
    if (!job->in_project && !output_needs_player(&job->output)) {
        warn_if_given(run, job->output.map_file ? "title" : "title options options-file",
                      "only a page or a cartridge can hold it");
        warn_if_given(run, "controls instructions", "no page is written");
    }
}

void advise_on_outputs(JobRun *run) {
    const OutputOptions *options = &run->job->output;
    (job_syntax(run->job) == SYNTAX_OCTO ? advise_for_octo : advise_for_beeb)(run);
    for (size_t i = 0; i < options->paths.count; i++) {
        check_medium(run, options->paths.items[i], "the program's bytes alone");
    }
    if (!options->dependency_file) {
        warn_if_given(run, "depfile-target", "no dependency file is written");
    }
}

void advise_on_raw_output(JobRun *run, const char *path) {
    VolumeFormat format = VOLUME_SSD;
    if (volume_format_of_path(path, &format) && format != VOLUME_FOLDER) {
        warn(run, "'%s' is named like a disc or a tape, but it will hold the bytes alone", path);
    } else {
        check_medium(run, path, "the bytes alone");
    }
}

static bool is_among(const JobOption *option, const char *keys) {
    for (Text rest = text_of(keys), key; text_next_word(&rest, &key);) {
        if (job_find_option(key) == option) {
            return true;
        }
    }
    return false;
}

const char *why_a_run_ignores(const JobOption *option, bool is_for_6502, bool is_rom) {
    if (is_rom && (is_among(option, SOURCE_KEYS) || is_among(option, DISC_KEYS))) {
        return "the program is already assembled";
    }
    if (is_for_6502) {
        return is_among(option, OCTO_KEYS) || is_among(option, "platform")
                   ? "it is for an Octo program"
                   : NULL;
    }
    return is_among(option, DISC_KEYS)                 ? "it is for a BeebAsm program"
           : is_among(option, "controls instructions") ? "no page is written"
                                                       : NULL;
}

static bool defines_main_as_octo_does(Text source) {
    bool after_colon = false;
    for (Text word; text_next_word(&source, &word); after_colon = text_is(word, ":")) {
        if (after_colon && text_is(word, "main")) {
            return true;
        }
    }
    return false;
}

void advise_on_syntax(JobRun *run) {
    const Job *job = run->job;
    Diagnostics *diagnostics = &run->assembly->diagnostics;
    if (job->syntax || job_syntax(job) == SYNTAX_OCTO || run->inputs.list.count == 0 ||
        diagnostics->list.count == 0) {
        return;
    }
    const Input *source = run->inputs.list.items[0];
    if (defines_main_as_octo_does(text_of_bytes(source->file.contents))) {
        diagnostics_note(diagnostics, ARRAY_LAST(diagnostics->list), NO_SPAN,
                         "'%s' looks like Octo, but by its name it is BeebAsm; use --syntax octo",
                         source->path);
    }
}
