#include "project/job/gen.h"

#include "base/numerals.h"
#include "base/unicode.h"
#include "output/sound_preview.h"
#include "output/value_preview.h"
#include "output/value_text.h"
#include "project/job/advice.h"

static const char *const FORM_NAMES[] = {
    [FORM_EQUB] = "equb", [FORM_EQUW] = "equw", [FORM_OCTO] = "octo",
    [FORM_RAW] = "raw",   [FORM_PNG] = "png",   [FORM_WAV] = "wav"};

static size_t output_count(const Job *job) {
    return job->output.paths.count > 0 ? job->output.paths.count : 1;
}

static const char *output_path(const Job *job, size_t index) {
    return job->output.paths.count > 0 ? job->output.paths.items[index] : "-";
}

static bool find_form(const char *name, GenForm *form) {
    for (size_t i = 0; i < COUNT_OF(FORM_NAMES); i++) {
        if (text_equal_nocase(text_of(name), text_of(FORM_NAMES[i]))) {
            *form = (GenForm)i;
            return true;
        }
    }
    return false;
}

static GenForm form_for(const Job *job, const char *path) {
    GenForm form = FORM_EQUB;
    if ((job->gen.form && find_form(job->gen.form, &form)) || strcmp(path, "-") == 0 ||
        path_has_extension_among(path, ".6502 .asm .inc")) {
        return form;
    }
    return path_has_extension(path, ".8o")    ? FORM_OCTO
           : path_has_extension(path, ".png") ? FORM_PNG
           : path_has_extension(path, ".wav") ? FORM_WAV
                                              : FORM_RAW;
}

static bool is_text(GenForm form) {
    return form < FORM_RAW;
}

bool gen_makes_text(const Job *job) {
    return is_text(form_for(job, "-"));
}

// 0 if none is given, and -1 if it is not one that may be.
static int64_t scale_of(const GenOptions *gen) {
    int64_t scale = 0;
    Problem ignored;
    return !gen->scale ||
                   numeral_parse_whole(gen->scale, 1, PREVIEW_LARGEST_SCALE, &scale, &ignored)
               ? scale
               : -1;
}

bool gen_check(const Job *job, Problem *problem) {
    const GenOptions *gen = &job->gen;
    const char *dashes = job->in_project ? "" : "--";
    GenForm form = FORM_EQUB;
    if (gen->form && !find_form(gen->form, &form)) {
        return FAIL(problem, "%sas takes equb, equw, octo, raw, png or wav, not '%s'", dashes,
                    gen->form);
    }
    bool has_text = false;
    bool has_picture = false;
    for (size_t i = 0; i < output_count(job); i++) {
        form = form_for(job, output_path(job, i));
        has_text |= is_text(form);
        has_picture |= form == FORM_PNG;
    }
    if (gen->label && !has_text) {
        return FAIL(problem, "%slabel needs a form that is source text", dashes);
    }
    return !gen->scale || (has_picture && scale_of(gen) > 0) ||
           FAIL(problem, "%sscale is for a png, and takes 1 to %d", dashes, PREVIEW_LARGEST_SCALE);
}

static bool render(const Job *job, const char *path, Value value, Buffer *out, Problem *problem) {
    const GenOptions *gen = &job->gen;
    Data single = {.count = 1, .items = &value.number};
    bool plain = !gen->form && job->output.paths.count == 0 && !gen->label;
    if (plain && value.kind == VALUE_NUMBER) {
        buffer_format(out, "%.15g\n", value.number);
        return true;
    }
    if (plain && value.kind == VALUE_STRING) {
        unicode_append_printable(out, value_text(value));
        buffer_byte(out, '\n');
        return true;
    }
    if (value.kind == VALUE_STRING) {
        return FAIL(problem, "the result is a string; @text(...) would make bytes of it");
    }
    const Data *data = value.kind == VALUE_DATA ? value.data : &single;
    GenForm form = form_for(job, path);
    return form == FORM_PNG   ? preview_draw(data, (size_t)scale_of(gen), out, problem)
           : form == FORM_WAV ? preview_play(data, out, problem)
                              : gen_render(data, form, gen->label, out, problem);
}

bool gen_perform(JobRun *run, Problem *problem) {
    const Job *job = run->job;
    Value value;
    (void)job_assemble(run);
    bool done = assembly_evaluate(run->assembly, text_of(job->gen.call), &value, problem);
    // The call is in no file, so there is no place to show.
    for (size_t i = 0; i < run->assembly->diagnostics.list.count; i++) {
        run->assembly->diagnostics.list.items[i]->span = NO_SPAN;
    }
    for (size_t i = 0; done && i < output_count(job); i++) {
        if (!job->gen.form && form_for(job, output_path(job, i)) == FORM_RAW) {
            advise_on_raw_output(run, output_path(job, i));
        }
        Buffer result = {0};
        done = render(job, output_path(job, i), value, &result, problem);
        outputs_add(&run->outputs, output_path(job, i), buffer_bytes(&result))->make_folders =
            job->in_project;
        buffer_free(&result);
    }
    return done;
}
