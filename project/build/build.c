// The scheduler. What a target reads is known only once it has been assembled, so the order is
// found as the build goes:
//
// - A firm dependency is in the project file, or was met by a worker, which then stopped without
//   writing. It is always obeyed, and a cycle of them is an error.
// - A likely one is remembered from the last build, or is on a target above whose outputs are not
//   known. It is obeyed unless nothing else could start.
// - When all have finished, one that read a file before an unforeseen writer changed it sends the
//   build round again. Each lap makes another writer known, so the laps are few.
#include "project/build/build.h"

#include "project/build/progress.h"
#include "project/build/work.h"

enum { TICK_MILLISECONDS = 100 };

static const double SECONDS_BETWEEN_SAVES = 0.2;

typedef struct Build {
    Graph graph;
    Progress progress;
    const BuildOptions *options;
    size_t slots;
    size_t running;
    bool editing; // a step that edits files runs alone
    HostWorker workers[HOST_MOST_WORKERS];
    Node *working[HOST_MOST_WORKERS];
    const Node *starting;
    const Node *withheld; // is assembled to find what it needs, but never written
} Build;

// ---- One target

static bool is_awaited(const void *context, const char *path) {
    Build *build = (Build *)context;
    const Node *provider = graph_provider(&build->graph, build->starting, path);
    return provider && provider->stage != STAGE_DONE;
}

static void fail(Build *build, Node *node, const char *cause) {
    (void)diagnostics_add(&build->graph.project->diagnostics, SEVERITY_ERROR, CODE_BUILD,
                          node->target->span, "cannot build '%s': %s", node->target->label, cause);
    node->stage = STAGE_FAILED;
}

static void launch(Build *build, Node *node) {
    size_t slot = 0;
    while (build->working[slot]) {
        slot++;
    }
    Graph *graph = &build->graph;
    Work work = {graph->project,          node->target, graph->variant,
                 node == build->withheld, is_awaited,   build};
    Problem problem;
    build->starting = node;
    node->started = host_seconds();
    if (!host_start_worker(&build->workers[slot], work_perform, &work, &problem)) {
        fail(build, node, problem.text);
        return;
    }
    node->stage = STAGE_RUNNING;
    build->working[slot] = node;
    build->running++;
    build->editing = node->target->edits.count > 0;
}

static void succeed(Build *build, Node *node, const char *verdict) {
    node->attempt = node->record;
    node->stage = graph_claim_outputs(&build->graph, node) ? STAGE_DONE : STAGE_FAILED;
    if (node->stage == STAGE_DONE && verdict && !build->options->quiet) {
        progress_result(&build->progress, node, verdict);
    }
}

// A step must get the files that it edits as their writers make them. True if it has to wait.
static bool recall_writers(Build *build, const Node *editor) {
    bool recalled = false;
    for (size_t i = 0; i < editor->target->edits.count; i++) {
        const char *path = editor->target->edits.items[i].text;
        Node *writer = graph_writer(&build->graph, path);
        FileRecord *made = writer && writer->record && !writer->built && writer != editor
                               ? file_records_find(writer->record->outputs, path)
                               : NULL;
        if (made && !file_record_holds(made, &build->graph.state->dirty)) {
            writer->stage = STAGE_WAITING;
            writer->reason = arena_format(&build->graph.arena, "'%s' will edit '%s' afresh",
                                          editor->target->name, path);
            recalled = true;
        }
    }
    return recalled;
}

// Takes up a target that nothing holds back. False if it must wait for the workers all the same.
static bool begin(Build *build, Node *node) {
    const char *reason = node == build->withheld ? "" : node->reason;
    if (!reason && build->options->rebuild && !node->built) {
        reason = "--rebuild was given";
    }
    reason = reason ? reason : graph_staleness(&build->graph, node);
    if (!reason) {
        succeed(build, node, NULL);
        return true;
    }
    if (recall_writers(build, node)) {
        return true;
    }
    if (node->target->edits.count > 0 && build->running > 0) {
        return false;
    }
    if (build->options->explain && !node->awaited) {
        progress_explain(&build->progress, node, reason);
    }
    launch(build, node);
    return true;
}

static void postpone(Build *build, Node *node) {
    node->stage = STAGE_WAITING;
    node->awaited = ""; // if its provider has finished in the meantime
    build->starting = node;
    for (size_t i = node->attempt->inputs.count; i > 0; i--) {
        const char *path = node->attempt->inputs.items[i - 1].path;
        node->awaited = is_awaited(build, path) ? path : node->awaited;
    }
}

static void keep_record(Build *build, Node *node, Record *record) {
    // After a failure the earlier outputs are still there, and still this target's.
    Record kept = *record;
    if (record->outcome == OUTCOME_FAILED && node->record) {
        kept.outputs = node->record->outputs;
    }
    kept.tool = build->graph.tool;
    node->record = state_put(build->graph.state, &kept);
    build->graph.state->dirty = true;
    node->awaited = node->reason = NULL;
}

static void collect(Build *build, Node *node, HostWorker *worker) {
    Arena *arena = &build->graph.state->arena;
    Bytes reply = buffer_bytes(&worker->received[WORKER_REPLY]);
    Record *record = node->attempt = worker->status == 0 ? record_decode(arena, &reply) : NULL;
    if (!record) {
        progress_relay(&build->progress, worker->received);
        fail(build, node, arena_format(arena, "its process ended with status %d", worker->status));
    } else if (record->outcome == OUTCOME_TOO_EARLY) {
        postpone(build, node);
    } else if (node == build->withheld) {
        node->stage = STAGE_DONE;
    } else if (record->outcome == OUTCOME_FAILED) {
        // It may only have lacked a file that is yet to be written, so its errors wait too.
        keep_record(build, node, record);
        node->stage = STAGE_FAILED;
        for (int channel = WORKER_OUT; channel <= WORKER_ERRORS; channel++) {
            node->printed[channel] = worker->received[channel];
            worker->received[channel] = (Buffer){0};
        }
    } else {
        double seconds = host_seconds() - node->started;
        keep_record(build, node, record);
        node->built = true;
        progress_relay(&build->progress, worker->received);
        succeed(build, node,
                seconds < 1 ? arena_format(arena, "%.0f ms", seconds * 1000)
                            : arena_format(arena, "%.1f s", seconds));
    }
    for (int channel = 0; channel < WORKER_CHANNELS; channel++) {
        buffer_free(&worker->received[channel]);
    }
}

// ---- All of them

static bool has_room(const Build *build) {
    return build->running < build->slots && !(build->editing && build->running > 0);
}

static size_t count_wanted(const Graph *graph) {
    size_t count = 0;
    for (size_t i = 0; i < graph->count; i++) {
        count += graph->nodes[i].stage != STAGE_UNWANTED;
    }
    return count;
}

// Takes up every waiting target that is free to go, among those that have been too early before
// or among those that have not. True if that changed anything.
static bool sweep(Build *build, bool postponed) {
    Graph *graph = &build->graph;
    size_t wanted = count_wanted(graph);
    bool changed = false;
    bool unknown_above = false;
    for (size_t i = 0; i < graph->count && has_room(build); i++) {
        Node *node = &graph->nodes[i];
        if (node->stage == STAGE_WAITING && (node->awaited != NULL) == postponed) {
            const Node *firm = graph_firm_dependency(graph, node).node;
            if (firm && firm->stage > STAGE_DONE) {
                node->stage = STAGE_SKIPPED;
                changed = true;
            } else if (!graph_has_likely_dependency(graph, node) && !firm && !unknown_above) {
                changed |= begin(build, node);
            }
        }
        unknown_above |= (node->stage == STAGE_WAITING || node->stage == STAGE_RUNNING) &&
                         node_has_unknown_outputs(node);
    }
    return changed || count_wanted(graph) != wanted;
}

// With nothing running and nothing free to go. False if nothing is waiting either.
static bool break_deadlock(Build *build) {
    Graph *graph = &build->graph;
    Node *stuck = NULL;
    for (size_t i = 0; i < graph->count; i++) {
        Node *node = &graph->nodes[i];
        if (node->stage == STAGE_WAITING && !graph_firm_dependency(graph, node).node) {
            return begin(build, node);
        }
        stuck = !stuck && node->stage == STAGE_WAITING ? node : stuck;
    }
    if (stuck) {
        graph_report_cycle(graph, stuck);
    }
    return stuck != NULL;
}

static void attend(Build *build, double *last_save) {
    progress_show_status(&build->progress);
    if (host_seconds() - *last_save > SECONDS_BETWEEN_SAVES) {
        state_save(build->graph.state);
        *last_save = host_seconds();
    }
    host_attend_workers(build->workers, build->slots, TICK_MILLISECONDS);
    for (size_t slot = 0; slot < build->slots; slot++) {
        if (build->working[slot] && build->workers[slot].process == 0) {
            collect(build, build->working[slot], &build->workers[slot]);
            build->working[slot] = NULL;
            build->running--;
        }
    }
}

static void run_lap(Build *build) {
    double last_save = host_seconds();
    for (;;) {
        if (sweep(build, false) || sweep(build, true)) {
            continue;
        }
        if (build->running > 0) {
            attend(build, &last_save);
        } else if (!break_deadlock(build)) {
            return;
        }
    }
}

// Sets up another lap, if one is called for.
static bool go_round_again(Build *build) {
    Graph *graph = &build->graph;
    bool overtaken = false;
    for (size_t i = 0; i < graph->count; i++) {
        Node *node = &graph->nodes[i];
        if (node->attempt && node->stage != STAGE_SKIPPED && graph_was_overtaken(graph, node)) {
            overtaken = true;
            node->stage = STAGE_WAITING;
            buffer_free(&node->printed[WORKER_OUT]);
            buffer_free(&node->printed[WORKER_ERRORS]);
        }
    }
    for (size_t i = 0; overtaken && i < graph->count; i++) {
        Node *node = &graph->nodes[i];
        if (node->stage == STAGE_DONE || node->stage == STAGE_SKIPPED) {
            node->stage = STAGE_WAITING;
        }
    }
    return overtaken;
}

static void watch_inputs(Graph *graph, const Node *node, WatchList *watch) {
    size_t count = node->attempt ? node->attempt->inputs.count : node->target->inputs.count;
    for (size_t i = 0; i < count; i++) {
        FileRecord file = node->attempt ? node->attempt->inputs.items[i]
                                        : file_record_of(node->target->inputs.items[i].text);
        if (!graph_writer(graph, file.path) && !graph_provider(graph, node, file.path)) {
            file.path = arena_string(&watch->arena, text_of(file.path));
            ARRAY_PUSH(watch->files, file);
        }
    }
}

// Failures come last, where they are seen.
static bool conclude(Build *build) {
    Graph *graph = &build->graph;
    bool ok = true;
    for (size_t i = 0; i < graph->count; i++) {
        const Node *node = &graph->nodes[i];
        if (node->stage == STAGE_DONE && !node->built && !build->options->quiet) {
            progress_result(&build->progress, node, "up to date");
        }
        if (node->stage != STAGE_UNWANTED && build->options->watch) {
            watch_inputs(graph, node, build->options->watch);
        }
    }
    if (graph->project->diagnostics.errors > 0) {
        progress_flush(&build->progress);
        project_report(graph->project);
    }
    for (size_t i = 0; i < graph->count; i++) {
        const Node *node = &graph->nodes[i];
        progress_relay(&build->progress, node->printed);
        if (node->stage > STAGE_DONE) {
            const Node *cause =
                node->stage == STAGE_SKIPPED ? graph_firm_dependency(graph, node).node : NULL;
            progress_result(
                &build->progress, node,
                cause ? arena_format(&graph->arena, "skipped: it needs '%s'", cause->target->label)
                      : "FAILED");
            ok = false;
        }
    }
    progress_flush(&build->progress);
    return ok && !build->progress.broken;
}

static bool same_variant(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

// Builds the goals that have the first one's variant.
static bool build_variant(Project *project, BuildState *state, const Goal *goals, size_t count,
                          const BuildOptions *options) {
    size_t slots = options->jobs > 0 ? options->jobs : host_processor_count();
    Build build = {.options = options,
                   .slots = slots < HOST_MOST_WORKERS ? slots : HOST_MOST_WORKERS};
    Graph *graph = &build.graph;
    graph_init(graph, project, state, goals->variant);
    build.progress.graph = graph;
    for (size_t i = 0; i < count; i++) {
        if (same_variant(goals[i].variant, goals->variant)) {
            graph->nodes[goals[i].index].stage = STAGE_WAITING;
            build.withheld = goals[i].only_prerequisites ? &graph->nodes[goals[i].index] : NULL;
        }
    }
    // One whose outputs are not known may be the maker of any file that a goal reads.
    for (size_t i = 0; i < graph->count; i++) {
        if (node_has_unknown_outputs(&graph->nodes[i])) {
            graph->nodes[i].stage = STAGE_WAITING;
        }
    }
    size_t laps = 0;
    do {
        run_lap(&build);
    } while (go_round_again(&build) && laps++ <= graph->count);
    for (size_t i = 0; i < graph->count; i++) {
        if (graph->nodes[i].stage == STAGE_WAITING) {
            fail(&build, &graph->nodes[i], "other targets keep changing the files that it reads");
        }
    }
    bool ok = conclude(&build);
    graph_free(graph);
    return ok;
}

bool build_goals(Project *project, const Goal *goals, size_t count, const BuildOptions *options) {
    BuildState state;
    if (!state_open(&state, project->folder)) {
        return false;
    }
    StringList done = {0};
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        size_t seen = 0;
        while (seen < done.count && !same_variant(done.items[seen], goals[i].variant)) {
            seen++;
        }
        if (seen == done.count) {
            ARRAY_PUSH(done, goals[i].variant);
            ok &= build_variant(project, &state, goals + i, count - i, options);
        }
    }
    ARRAY_FREE(done);
    state_close(&state);
    return ok;
}

bool build_prerequisites(Project *project, const Target *target) {
    const char *runner = host_variable(STEP_VARIABLE);
    bool is_step = runner && strcmp(runner, project->folder) == 0; // its `needs` have seen to it
    Goal goal = {target->index, target->variant, true};
    return project->targets.count == 1 || is_step ||
           build_goals(project, &goal, 1, &(BuildOptions){.quiet = true});
}
