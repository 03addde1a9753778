#include "editor/lsp/workspace.h"

#include "editor/lsp/includers.h"
#include "editor/lsp/test_code.h"
#include "editor/lsp/uri.h"
#include "project/test/test_file.h"

static bool holds(const Analyses *list, const Analysis *analysis) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == analysis) {
            return true;
        }
    }
    return false;
}

void analyses_free(Analyses *list) {
    for (size_t i = 0; i < list->count; i++) {
        analysis_free(list->items[i]);
    }
    ARRAY_FREE(*list);
}

// ---- Folders

void workspace_add_folder(Workspace *workspace, const char *uri) {
    Arena *arena = &workspace->arena;
    const char *spelt = uri ? uri_to_path(arena, uri) : NULL;
    if (spelt) {
        const char *real = canonical_path(workspace->surroundings.host, arena, spelt);
        ARRAY_PUSH(workspace->folders, path_join(arena, text_of(real), ""));
        ARRAY_PUSH(workspace->spelt_folders, path_join(arena, text_of(spelt), ""));
    }
}

const char *workspace_uri(const Workspace *workspace, Arena *arena, const char *path) {
    const Document *document = documents_find_path(&workspace->surroundings.documents, path);
    for (size_t i = 0; !document && i < workspace->folders.count; i++) {
        if (text_starts_with(text_of(path), workspace->folders.items[i])) {
            const char *inside = path + strlen(workspace->folders.items[i]);
            return uri_of_path(
                arena, path_join(arena, text_of(workspace->spelt_folders.items[i]), inside));
        }
    }
    return document ? document->uri : uri_of_path(arena, path);
}

// ---- Projects

static void release_project(Project **project) {
    if (*project) {
        project_free(*project);
        free(*project);
        *project = NULL;
    }
}

static void list_programs(Workspace *workspace, KnownProject *known) {
    const Project *project = known->working;
    Text wanted = buffer_as_text(&workspace->target);
    const Target *first = project->defaults.count > 0 ? project->defaults.items[0] : NULL;
    wanted = wanted.length == 0 && first ? text_of(first->name) : wanted;
    enum { WANTED_TARGET, OTHER_TARGETS, OTHER_VARIANTS };
    for (int round = WANTED_TARGET; round <= OTHER_VARIANTS; round++) {
        known->chosen = known->programs.count;
        for (size_t i = 0; i < project->targets.count; i++) {
            const Target *target = project->targets.items[i];
            const Target *chosen =
                target_in_variant(target, buffer_terminated(&workspace->variant));
            for (; target; target = target->next_variant) {
                int rank = target != chosen                ? OTHER_VARIANTS
                           : text_is(wanted, target->name) ? WANTED_TARGET
                                                           : OTHER_TARGETS;
                if (rank == round && target->job.sources.count > 0) {
                    Analysis *program =
                        analysis_of_job(&workspace->surroundings, &target->job, &project->host);
                    program->target = target->label;
                    ARRAY_PUSH(known->programs, program);
                }
            }
        }
    }
}

static bool has_test_program(const KnownProject *known, const char *path) {
    for (size_t i = known->chosen; i < known->programs.count; i++) {
        if (strcmp(ARRAY_LAST(known->programs.items[i]->job->sources), path) == 0) {
            return true;
        }
    }
    return false;
}

static void add_test_program(Workspace *workspace, KnownProject *known, const char *name,
                             const char *path) {
    Project *project = known->working;
    Problem ignored;
    const Target *target = project_find_target(project, name, NULL, &ignored);
    if (!target || target->job.sources.count == 0) {
        return;
    }
    Job *job = arena_copy(&project->arena, &target->job, sizeof *job);
    size_t count = job->sources.count;
    const char **sources = ARENA_ARRAY(&project->arena, const char *, count + 1);
    memcpy(sources, job->sources.items, count * sizeof *sources);
    sources[count] = arena_string(&project->arena, text_of(path));
    job->sources = (StringList){sources, count + 1, count + 1};
    Analysis *program = analysis_of_job(&workspace->surroundings, job, &project->host);
    program->target = target->label;
    ARRAY_PUSH(known->programs, program);
}

// Adds those that are not listed yet.
static void list_test_programs(Workspace *workspace, KnownProject *known) {
    const Host *host = &known->working->host;
    Arena scratch = {0};
    StringList paths = {0};
    StringList unlisted = {0};
    test_files_find(host, &scratch, ".", &paths, &unlisted);
    for (size_t i = 0; i < paths.count; i++) {
        HostFile file;
        Problem ignored;
        if (!has_test_program(known, paths.items[i]) &&
            host_status(host, paths.items[i]).kind == HOST_FILE &&
            host_read(host, paths.items[i], &file, &ignored) == FILE_READ) {
            const char *target = test_code_of(&scratch, file.contents).target;
            host_release(host, &file);
            if (target) {
                add_test_program(workspace, known, target, paths.items[i]);
            }
        }
    }
    ARRAY_FREE(paths);
    ARRAY_FREE(unlisted);
    arena_free(&scratch);
}

static void load_project(Workspace *workspace, KnownProject *known) {
    Project *project = memory_zeroed(1, sizeof *project);
    const Document *document = documents_find_path(&workspace->surroundings.documents, known->path);
    HostFile file = {0};
    Problem problem;
    project->host = *workspace->surroundings.host;
    project->host.folder = project->folder = project->start_folder = known->folder;
    known->status = host_status(&project->host, known->path);
    known->is_current = true;
    bool is_read = !document && known->status.kind == HOST_FILE &&
                   host_read(&project->host, known->path, &file, &problem) == FILE_READ;
    Bytes contents = document  ? buffer_bytes(&document->text)
                     : is_read ? file.contents
                               : bytes_of_text(text_of(""));
    contents.data = arena_copy(&project->arena, contents.data, contents.length);
    if (is_read) {
        host_release(&project->host, &file);
    }
    release_project(&known->broken);
    if (!project_parse(project, contents)) {
        known->broken = project;
        return;
    }
    analyses_free(&known->programs);
    release_project(&known->working);
    known->working = project;
    list_programs(workspace, known);
    list_test_programs(workspace, known);
}

static KnownProject *project_in(Workspace *workspace, Text folder) {
    for (size_t i = 0; i < workspace->projects.count; i++) {
        if (text_is(folder, workspace->projects.items[i]->folder)) {
            return workspace->projects.items[i];
        }
    }
    KnownProject *known = memory_zeroed(1, sizeof *known);
    known->folder = arena_string(&known->arena, folder);
    known->path = path_join(&known->arena, folder, PROJECT_FILE);
    ARRAY_PUSH(workspace->projects, known);
    return known;
}

KnownProject *workspace_project_of(Workspace *workspace, const char *path) {
    Project probe = {0};
    Printed unwanted = {0};
    Host host = *workspace->surroundings.host;
    host.capture = &unwanted;
    bool found = project_find(&probe, &host, arena_string(&probe.arena, path_folder(path)));
    KnownProject *known = found ? project_in(workspace, text_of(probe.folder)) : NULL;
    if (known && !known->is_current) {
        load_project(workspace, known);
    }
    printed_free(&unwanted);
    project_free(&probe);
    return known;
}

// ---- Changes

static void each_program(Workspace *workspace, void (*visit)(Workspace *, Analysis *, const char *),
                         const char *path) {
    for (size_t i = 0; i <= workspace->projects.count; i++) {
        const Analyses *list = i < workspace->projects.count
                                   ? &workspace->projects.items[i]->programs
                                   : &workspace->guesses;
        for (size_t j = 0; j < list->count; j++) {
            visit(workspace, list->items[j], path);
        }
    }
}

static void note_edit(Workspace *workspace, Analysis *analysis, const char *path) {
    (void)workspace;
    analysis_note_edit(analysis, path);
}

void workspace_note_edit(Workspace *workspace, const char *path) {
    workspace->is_current = false;
    for (size_t i = 0; i < workspace->projects.count; i++) {
        workspace->projects.items[i]->is_current &=
            strcmp(workspace->projects.items[i]->path, path) != 0;
    }
    each_program(workspace, note_edit, path);
}

static void check_files(Workspace *workspace, Analysis *analysis, const char *path) {
    (void)path;
    bool was_current = analysis->is_current;
    analysis_check_files(analysis);
    workspace->is_current &= analysis->is_current == was_current;
}

void workspace_check_files(Workspace *workspace) {
    for (size_t i = 0; i < workspace->projects.count; i++) {
        KnownProject *known = workspace->projects.items[i];
        if (known->is_current &&
            !host_is_unchanged(known->status,
                               host_status(workspace->surroundings.host, known->path))) {
            workspace->is_current = known->is_current = false;
        }
    }
    each_program(workspace, check_files, NULL);
}

void workspace_forget_guesses(Workspace *workspace) {
    const Documents *documents = &workspace->surroundings.documents;
    for (size_t i = 0; i < documents->count; i++) {
        const Analysis *guess = documents->items[i]->guess;
        if (guess && guess->assembly && guess->assembly->diagnostics.errors > 0) {
            documents->items[i]->guess = NULL;
            workspace->is_current = false;
        }
    }
}

void workspace_choose(Workspace *workspace, Text target, Text variant) {
    workspace->target.length = workspace->variant.length = 0;
    buffer_text(&workspace->target, target);
    buffer_text(&workspace->variant, variant);
    for (size_t i = 0; i < workspace->projects.count; i++) {
        workspace->projects.items[i]->is_current = false;
    }
    workspace->is_current = false;
}

// ---- Finding each file's program

// A program that is out of date is assembled to find out. That may be interrupted.
static bool turns_out_to_read(Workspace *workspace, Analysis *analysis, const char *path) {
    if (!analysis->is_current && workspace->is_current) {
        workspace->is_current = analysis_update(analysis);
    }
    bool reads = analysis->is_current && analysis_reads(analysis, path);
    if (!reads && !holds(&workspace->active, analysis)) {
        analysis_release(analysis);
    }
    return reads;
}

static Analysis *target_reading(Workspace *workspace, const KnownProject *known, const char *path) {
    // Those that read it last time come first, so that an edit does not assemble the others.
    for (size_t i = 0; i < known->chosen; i++) {
        Analysis *program = known->programs.items[i];
        if (analysis_reads(program, path) && turns_out_to_read(workspace, program, path)) {
            return program;
        }
    }
    for (size_t i = 0; i < known->programs.count; i++) {
        if (turns_out_to_read(workspace, known->programs.items[i], path)) {
            return known->programs.items[i];
        }
    }
    return NULL;
}

static Analysis *program_from(Workspace *workspace, const char *source, Syntax syntax) {
    Arena scratch = {0};
    Text folder = includers_working_folder(&workspace->surroundings, &scratch, source, syntax);
    Analysis *fresh = analysis_of_source(&workspace->surroundings, source, syntax, folder);
    arena_free(&scratch);
    for (size_t i = 0; i < workspace->guesses.count; i++) {
        Analysis *known = workspace->guesses.items[i];
        if (strcmp(known->host.folder, fresh->host.folder) == 0 &&
            known->job->syntax == fresh->job->syntax &&
            strcmp(known->job->sources.items[0], fresh->job->sources.items[0]) == 0) {
            analysis_free(fresh);
            return known;
        }
    }
    ARRAY_PUSH(workspace->guesses, fresh);
    return fresh;
}

static bool starts_from(const Analysis *analysis, const char *path) {
    const AskedFile *first = analysis->asked.count > 0 ? analysis->asked.items[0] : NULL;
    return first && strcmp(first->path, path) == 0;
}

static Analysis *guess_program(Workspace *workspace, Document *document) {
    // Another open file may have come to include this one.
    bool is_alone = !document->guess || starts_from(document->guess, document->path);
    for (size_t i = 0; is_alone && i < workspace->guesses.count; i++) {
        Analysis *other = workspace->guesses.items[i];
        if (!other->is_current && workspace->is_current && other != document->guess) {
            workspace->is_current = analysis_update(other);
        }
        if (!starts_from(other, document->path) && analysis_reads(other, document->path)) {
            document->guess = other;
        }
    }
    if (document->guess && turns_out_to_read(workspace, document->guess, document->path)) {
        return document->guess;
    }
    Arena scratch = {0};
    StringList roots = {0};
    includers_find(&workspace->surroundings, &workspace->folders, &scratch, document, &roots);
    ARRAY_PUSH(roots, document->path);
    for (size_t i = 0; i < roots.count; i++) {
        document->guess = program_from(workspace, roots.items[i], document->syntax);
        if (turns_out_to_read(workspace, document->guess, document->path) ||
            !workspace->is_current) {
            break;
        }
    }
    ARRAY_FREE(roots);
    arena_free(&scratch);
    return document->guess;
}

static void activate(Workspace *workspace, Analysis *program) {
    if (program && workspace->is_current && !holds(&workspace->active, program)) {
        ARRAY_PUSH(workspace->active, program);
        workspace->is_current = analysis_update(program);
    }
}

static void release_if_idle(Workspace *workspace, Analysis *analysis, const char *path) {
    (void)path;
    if (!holds(&workspace->active, analysis)) {
        analysis_release(analysis);
    }
}

static void drop_idle_guesses(Workspace *workspace) {
    const Documents *documents = &workspace->surroundings.documents;
    for (size_t i = 0; i < documents->count; i++) {
        Document *document = documents->items[i];
        document->guess = document->guess == document->program ? document->guess : NULL;
    }
    size_t kept = 0;
    for (size_t i = 0; i < workspace->guesses.count; i++) {
        Analysis *guess = workspace->guesses.items[i];
        if (holds(&workspace->active, guess)) {
            workspace->guesses.items[kept++] = guess;
        } else {
            analysis_free(guess);
        }
    }
    workspace->guesses.count = kept;
}

bool workspace_update(Workspace *workspace) {
    if (workspace->is_current) {
        return true;
    }
    const Documents *documents = &workspace->surroundings.documents;
    workspace->is_current = true; // until something is interrupted
    workspace->active.count = 0;
    for (size_t i = 0; i < documents->count && workspace->is_current; i++) {
        Document *document = documents->items[i];
        KnownProject *known = workspace_project_of(workspace, document->path);
        document->program = known ? target_reading(workspace, known, document->path) : NULL;
        // Before the first guess at a file's program, see whether a new test file includes it.
        if (!document->program && !document->guess && known && known->working &&
            !path_has_extension(document->path, ".yaml")) {
            list_test_programs(workspace, known);
            document->program = target_reading(workspace, known, document->path);
        }
        if (!document->program && workspace->is_current &&
            !path_has_extension(document->path, ".yaml")) {
            document->program = guess_program(workspace, document);
        }
        activate(workspace, document->program);
    }
    if (workspace->is_current) {
        drop_idle_guesses(workspace);
        each_program(workspace, release_if_idle, NULL);
    }
    return workspace->is_current;
}

void workspace_activate_folders(Workspace *workspace) {
    for (size_t i = 0; i < workspace->folders.count; i++) {
        const KnownProject *known = workspace_project_of(workspace, workspace->folders.items[i]);
        for (size_t j = 0; known && j < known->chosen; j++) {
            activate(workspace, known->programs.items[j]);
        }
    }
}

void workspace_free(Workspace *workspace) {
    for (size_t i = 0; i < workspace->projects.count; i++) {
        KnownProject *known = workspace->projects.items[i];
        analyses_free(&known->programs);
        release_project(&known->working);
        release_project(&known->broken);
        arena_free(&known->arena);
        free(known);
    }
    Documents *documents = &workspace->surroundings.documents;
    while (documents->count > 0) {
        documents_close(documents, documents->items[0]);
    }
    analyses_free(&workspace->guesses);
    ARRAY_FREE(*documents);
    ARRAY_FREE(workspace->projects);
    ARRAY_FREE(workspace->active);
    ARRAY_FREE(workspace->folders);
    ARRAY_FREE(workspace->spelt_folders);
    buffer_free(&workspace->target);
    buffer_free(&workspace->variant);
    arena_free(&workspace->arena);
}
