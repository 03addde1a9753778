// Finding a project, and finding things in it.
#include "project/build/project.h"

#include "base/suggest.h"

bool project_find(Project *project, const Host *host, const char *folder) {
    Arena *arena = &project->arena;
    Problem problem;
    project->host = *host;
    project->start_folder = path_join(arena, text_of(host_current_folder(host, arena)), "");
    const char *first =
        folder ? host_real_path(host, arena, folder, &problem) : project->start_folder;
    if (!first || host_status(host, first).kind != HOST_FOLDER) {
        return say_error(host, "cannot enter '%s': %s", folder ? folder : first,
                         first ? "not a directory" : problem.text);
    }
    first = path_join(arena, text_of(first), "");
    for (Text at = text_of(first); at.length > 0 && at.length >= path_root_length(first);
         at.length--) {
        if (at.chars[at.length - 1] == '/' &&
            host_status(host, path_join(arena, at, PROJECT_FILE)).kind != HOST_MISSING) {
            project->host.folder = project->folder = arena_string(arena, at);
            return true;
        }
    }
    bool misspelt =
        host_status(host, path_join(arena, text_of(first), "adder.yml")).kind == HOST_FILE;
    return say_error(host, "there is no " PROJECT_FILE " in '%s' or above it; %s", first,
                     misspelt ? "rename adder.yml" : "'adder init' makes one");
}

bool project_open(Project *project, const Host *host, const char *folder) {
    return project_find(project, host, folder) && project_load(project);
}

bool project_load(Project *project) {
    HostFile file;
    Problem problem;
    if (host_read(&project->host, PROJECT_FILE, &file, &problem) != FILE_READ) {
        return say_error(&project->host, "cannot read '" PROJECT_FILE "': %s", problem.text);
    }
    bool ok = project_parse(project, file.contents);
    host_release(&project->host, &file);
    project_report(project);
    return ok;
}

void project_report(Project *project) {
    say_diagnostics(&project->host, &project->diagnostics, &project->sources);
}

bool variant_next_choice(const char **rest, Text *choice) {
    if (!*rest) {
        return false;
    }
    *choice = (Text){*rest, strcspn(*rest, ",")};
    *rest = (*rest)[choice->length] ? *rest + choice->length + 1 : NULL;
    return true;
}

static bool has_choice(const Target *target, Text wanted) {
    Text choice;
    for (const char *rest = target->variant; variant_next_choice(&rest, &choice);) {
        if (text_equal(choice, wanted)) {
            return true;
        }
    }
    return false;
}

static bool offers_choice(const Project *project, const Target *target, Text choice) {
    const Target *each = project->targets.items[target->index];
    while (each && !has_choice(each, choice)) {
        each = each->next_variant;
    }
    return each != NULL;
}

const Target *target_in_variant(const Target *target, const char *variant) {
    const Target *best = target;
    size_t most = 0;
    for (const Target *each = target; variant && each; each = each->next_variant) {
        size_t shared = 0;
        Text choice;
        for (const char *rest = variant; variant_next_choice(&rest, &choice);) {
            shared += has_choice(each, choice);
        }
        best = shared > most ? each : best;
        most = shared > most ? shared : most;
    }
    return best;
}

bool target_suits(const Project *project, const Target *target, const char *variant) {
    Text choice;
    while (variant_next_choice(&variant, &choice)) {
        if (!has_choice(target, choice) && offers_choice(project, target, choice)) {
            return false;
        }
    }
    return true;
}

static const Target *main_target(const Project *project, Problem *problem) {
    if (project->defaults.count > 0) {
        return project->defaults.items[0];
    }
    const Target *found = NULL;
    Buffer names = {0};
    size_t count = 0;
    for (size_t i = 0; i < project->targets.count; i++) {
        if (project->targets.items[i]->job.sources.count > 0) {
            found = project->targets.items[i];
            buffer_format(&names, "%s%s", count++ > 0 ? ", " : "", found->name);
        }
    }
    if (count == 0) {
        problem_set(problem, "no target in " PROJECT_FILE " has a source");
    } else if (count > 1) {
        problem_set(problem, "name one of the targets: %s", buffer_terminated(&names));
    }
    buffer_free(&names);
    return count == 1 ? found : NULL;
}

static const Target *named_target(const Project *project, Text name, Problem *problem) {
    Buffer key = {0};
    buffer_text(&key, name);
    const Target *target = name_table_get(&project->by_name, buffer_terminated(&key));
    buffer_free(&key);
    Suggestion suggestion = suggestion_for(name);
    for (size_t i = 0; !target && i < project->targets.count; i++) {
        suggestion_consider(&suggestion, text_of(project->targets.items[i]->name));
    }
    return target || suggestion_refuse(suggestion, "there is no target", problem) ? target : NULL;
}

static void refuse_choice(const Target *target, Text wanted, Problem *problem) {
    Problem what;
    problem_set(&what, "'%s' has no variant", target->name);
    Suggestion suggestion = suggestion_for(wanted);
    for (const Target *each = target; each; each = each->next_variant) {
        Text choice;
        for (const char *rest = each->variant; variant_next_choice(&rest, &choice);) {
            suggestion_consider(&suggestion, choice);
        }
    }
    (void)suggestion_refuse(suggestion, what.text, problem);
}

const Target *project_find_target(const Project *project, const char *name, const char *variant,
                                  Problem *problem) {
    const char *colon = name ? strchr(name, ':') : NULL;
    const Target *target = name ? named_target(project, (Text){name, strcspn(name, ":")}, problem)
                                : main_target(project, problem);
    variant = colon ? colon + 1 : variant;
    if (!target || !variant) {
        return target;
    }
    target = project->targets.items[target->index];
    Text choice;
    for (const char *rest = variant; variant_next_choice(&rest, &choice);) {
        if (!offers_choice(project, target, choice)) {
            refuse_choice(target, choice, problem);
            return NULL;
        }
    }
    target = target_in_variant(target, variant);
    return target_suits(project, target, variant) ||
                   FAIL(problem, "no variant of '%s' combines %s", target->name, variant)
               ? target
               : NULL;
}

const char *project_tidy_path(const Project *project, Arena *arena, const char *path) {
    const char *tidy = path_tidy(arena, path);
    size_t inside = project->folder ? strlen(project->folder) : 0;
    if (project->folder && strlen(tidy) >= inside &&
        path_equal(arena_string(arena, (Text){tidy, inside}), project->folder)) {
        tidy += inside;
    }
    return tidy[0] ? tidy : "./";
}

void project_free(Project *project) {
    for (size_t i = 0; i < project->targets.count; i++) {
        for (Target *target = project->targets.items[i]; target; target = target->next_variant) {
            job_free(&target->job);
            ARRAY_FREE(target->inputs);
            ARRAY_FREE(target->outputs);
            ARRAY_FREE(target->edits);
            ARRAY_FREE(target->needs);
        }
    }
    ARRAY_FREE(project->targets);
    ARRAY_FREE(project->defaults);
    ARRAY_FREE(project->variants);
    name_table_free(&project->by_name);
    diagnostics_free(&project->diagnostics);
    source_map_free(&project->sources);
    arena_free(&project->arena);
}
