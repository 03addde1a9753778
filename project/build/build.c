// The scheduler. What a target reads is known only once it has been assembled, so the order is
// found as the build goes:
//
// - A firm dependency is in the project file, or was met while assembling a target, which was
//   then not written. It is always obeyed, and a cycle of them is an error.
// - A likely one is remembered from the last build, or is on a target above whose outputs are not
//   known. It is obeyed unless nothing else could start.
// - When all have finished, one that read a file before an unforeseen writer changed it sends the
//   build round again. Each lap makes another writer known, so the laps are few.
//
// A target that cannot start waits on one other, and is looked at again only when that is settled.
#include "project/build/build.h"

#include "project/build/clean.h"
#include "project/build/progress.h"
#include "project/build/work.h"

enum { TICK_MILLISECONDS = 100 };

static const double SECONDS_BETWEEN_SAVES = 0.2;
static const double SECONDS_BETWEEN_STATUS_LINES = 0.05;

typedef struct Build {
    Graph graph;
    Progress progress;
    const BuildOptions *options;
    size_t slots;
    size_t running;
    bool editing;                     // a step that edits files runs alone
    Node *working[HOST_MOST_THREADS]; // the first `running` are in use
    Work *works[HOST_MOST_THREADS];
    size_t changes_before[HOST_MOST_THREADS]; // Graph.changes when each began
    NodeSet likely_blocked;                   // waiting only for a likely dependency
    NodeSet editors;                          // free to go once nothing else is running
    NameTable failed_readers; // by path: a Waiter list of the failed targets that looked for it
    bool revived;             // a failed target has been given another turn in this lap
    double last_save;
    double last_status;
    const Node *withheld; // is assembled to find what it needs, but never written
} Build;

// ---- One target

static void fail(Build *build, Node *node, const char *cause) {
    (void)diagnostics_add(&build->graph.project->diagnostics, SEVERITY_ERROR, CODE_BUILD,
                          node->target->span, "cannot build '%s': %s", node->target->label, cause);
    graph_settle(&build->graph, node, STAGE_FAILED);
}

static void succeed(Build *build, Node *node, const char *verdict) {
    node->attempt = node->record;
    graph_settle(&build->graph, node,
                 graph_claim_outputs(&build->graph, node) ? STAGE_DONE : STAGE_FAILED);
    if (node->stage == STAGE_DONE && verdict && !build->options->quiet) {
        progress_result(&build->progress, node, verdict);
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

// A file that the target has read too early, or NULL: its provider is not done, or has written it
// since the count of changes was `changes_before`.
static const char *find_early_read(Graph *graph, const Node *node, size_t changes_before) {
    const char *found = NULL;
    for (size_t i = 0; i < node->attempt->inputs.count; i++) {
        const char *path = node->attempt->inputs.items[i].path;
        const Node *provider = graph_provider(graph, node, path);
        if (provider && provider->stage != STAGE_DONE) {
            return path;
        }
        found = provider && provider->files_changed > changes_before ? path : found;
    }
    return found;
}

// Notes what the target has read. False if it is to go no further for now.
static bool accept_inputs(Build *build, Node *node, Work *work, size_t changes_before) {
    Graph *graph = &build->graph;
    node->attempt = work_record(work, &graph->state->arena);
    const char *early = find_early_read(graph, node, changes_before);
    if (early) {
        node->awaited = early;
        graph_want(graph, node);
    } else if (node == build->withheld) {
        graph_settle(graph, node, STAGE_DONE);
    }
    return node->stage == STAGE_RUNNING;
}

// It may only have lacked a file that is yet to be written, so its errors wait until the end.
static void set_aside_failure(Build *build, Node *node, Work *work) {
    Graph *graph = &build->graph;
    node->printed = work->printed;
    work->printed = (Printed){0};
    for (size_t i = 0; i < node->attempt->inputs.count; i++) {
        const char *path = graph_tidy(graph, node->attempt->inputs.items[i].path);
        Waiter *others = name_table_get(&build->failed_readers, path);
        (void)name_table_set(&build->failed_readers, path, graph_add_waiter(graph, others, node));
    }
    graph_settle(graph, node, STAGE_FAILED);
}

static void revive_readers(Build *build, const Node *writer) {
    Graph *graph = &build->graph;
    for (size_t i = 0; i < writer->record->outputs.count; i++) {
        const char *path = graph_tidy(graph, writer->record->outputs.items[i].path);
        for (Waiter *each = name_table_get(&build->failed_readers, path); each; each = each->next) {
            if (each->node->stage == STAGE_FAILED && graph_was_overtaken(graph, each->node)) {
                printed_free(&each->node->printed);
                graph_want(graph, each->node);
                build->revived = true;
            }
        }
    }
}

static void finish(Build *build, Node *node, Work *work) {
    Graph *graph = &build->graph;
    Arena *arena = &graph->state->arena;
    for (size_t i = 0; i < work->run.outputs.list.count; i++) {
        if (!graph_may_write(graph, node, work->run.outputs.list.items[i].path)) {
            graph_settle(graph, node, STAGE_FAILED);
            return;
        }
    }
    FileRecords earlier = node->record ? node->record->outputs : (FileRecords){0};
    work_finish(work);
    node->attempt = work_record(work, arena);
    keep_record(build, node, node->attempt);
    clean_after_build(graph->project, graph->state, node->target, earlier, node->record->outputs);
    if (node->attempt->outcome == OUTCOME_FAILED) {
        set_aside_failure(build, node, work);
        return;
    }
    double seconds = host_seconds(graph->host) - node->started;
    node->built = true;
    node->files_changed = ++graph->changes;
    progress_relay(&build->progress, &work->printed);
    succeed(build, node,
            seconds < 1 ? arena_format(arena, "%.0f ms", seconds * 1000)
                        : arena_format(arena, "%.1f s", seconds));
    revive_readers(build, node);
}

static void launch(Build *build, Node *node) {
    Graph *graph = &build->graph;
    node->started = host_seconds(build->graph.host);
    node->stage = STAGE_RUNNING;
    Work *work = work_new(graph, node->target);
    // A step's inputs are known before it runs, and a program's only once it has been assembled.
    if (!node->target->command || accept_inputs(build, node, work, graph->changes)) {
        if (work_start(work)) {
            build->working[build->running] = node;
            build->works[build->running] = work;
            build->changes_before[build->running++] = graph->changes;
            build->editing = node->target->edits.count > 0;
            return;
        }
        finish(build, node, work);
    }
    work_free(work);
}

static void collect(Build *build, size_t slot) {
    Node *node = build->working[slot];
    Work *work = build->works[slot];
    if (work_start_again(work)) {
        return;
    }
    if (node->target->command || accept_inputs(build, node, work, build->changes_before[slot])) {
        finish(build, node, work);
    }
    if (host_was_interrupted(build->graph.host)) {
        state_save(build->graph.state);
    }
    work_free(work);
    build->running--;
    build->working[slot] = build->working[build->running];
    build->works[slot] = build->works[build->running];
    build->changes_before[slot] = build->changes_before[build->running];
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
        if (made && !file_record_holds(build->graph.host, made, &build->graph.state->dirty)) {
            graph_want(&build->graph, writer);
            writer->reason = arena_format(&build->graph.arena, "'%s' will edit '%s' afresh",
                                          editor->target->name, path);
            recalled = true;
        }
    }
    return recalled;
}

// Takes up a target that nothing holds back.
static void begin(Build *build, Node *node) {
    const char *reason = node == build->withheld ? "" : node->reason;
    if (!reason && build->options->rebuild && !node->built) {
        reason = "--rebuild was given";
    }
    reason = reason ? reason : graph_staleness(&build->graph, node);
    if (!reason) {
        succeed(build, node, NULL);
        return;
    }
    if (recall_writers(build, node)) {
        graph_want(&build->graph, node);
        return;
    }
    if (node->target->edits.count > 0 && build->running > 0) {
        node_set_add(&build->editors, node->target->index);
        return;
    }
    if (build->options->explain && !node->awaited) {
        progress_explain(&build->progress, node, reason);
    }
    launch(build, node);
}

// ---- All of them

static bool has_room(const Build *build) {
    return build->running < build->slots && !(build->editing && build->running > 0) &&
           !host_was_interrupted(build->graph.host);
}

static Node *pending_unknown_above(const Node *node) {
    Node *above = node->unknown_above;
    return above && above->stage < STAGE_DONE && node_has_unknown_outputs(above) ? above : NULL;
}

static void look_at(Build *build, Node *node) {
    Graph *graph = &build->graph;
    Node *firm = graph_firm_dependency(graph, node).node;
    if (firm && firm->stage > STAGE_DONE) {
        graph_settle(graph, node, STAGE_SKIPPED);
        return;
    }
    Node *likely = graph_likely_dependency(graph, node);
    Node *obstacle = firm ? firm : likely ? likely : pending_unknown_above(node);
    if (!obstacle) {
        begin(build, node);
        return;
    }
    obstacle->waiters = graph_add_waiter(graph, obstacle->waiters, node);
    if (!firm) {
        node_set_add(&build->likely_blocked, node->target->index);
    }
}

// Targets that have once read a file before it was made go last. False if there was none to look
// at.
static bool look_at_next(Build *build) {
    Graph *graph = &build->graph;
    size_t index = 0;
    bool found = (build->running == 0 && node_set_take(&build->editors, &index)) ||
                 node_set_take(&graph->fresh, &index) || node_set_take(&graph->postponed, &index);
    if (found && graph->nodes[index].stage == STAGE_WAITING) {
        look_at(build, &graph->nodes[index]);
    }
    return found;
}

// With nothing running and nothing to look at. False if nothing is waiting either.
static bool break_deadlock(Build *build) {
    Graph *graph = &build->graph;
    for (size_t index = 0; node_set_take(&build->likely_blocked, &index);) {
        Node *node = &graph->nodes[index];
        if (node->stage == STAGE_WAITING && !graph_firm_dependency(graph, node).node) {
            begin(build, node);
            return true;
        }
    }
    Node *stuck = NULL;
    for (Node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        const Node *firm =
            node->stage == STAGE_WAITING ? graph_firm_dependency(graph, node).node : NULL;
        if (node->stage == STAGE_WAITING && (!firm || firm->stage > STAGE_DONE)) {
            graph_want(graph, node);
            return true;
        }
        stuck = !stuck && firm ? node : stuck;
    }
    if (stuck) {
        graph_report_cycle(graph, stuck);
    }
    return stuck != NULL;
}

static void attend(Build *build) {
    double now = host_seconds(build->graph.host);
    if (now - build->last_status > SECONDS_BETWEEN_STATUS_LINES) {
        progress_show_status(&build->progress);
        build->last_status = now;
    }
    if (now - build->last_save > SECONDS_BETWEEN_SAVES) {
        state_save(build->graph.state);
        build->last_save = host_seconds(build->graph.host);
    }
    HostThread *threads[HOST_MOST_THREADS];
    for (size_t slot = 0; slot < build->running; slot++) {
        threads[slot] = &build->works[slot]->thread;
    }
    size_t slot = host_join_any(build->graph.host, threads, build->running, TICK_MILLISECONDS);
    if (slot < build->running) {
        collect(build, slot);
    }
}

static void run_lap(Build *build) {
    build->last_save = host_seconds(build->graph.host);
    for (;;) {
        if (has_room(build) && look_at_next(build)) {
            continue;
        }
        if (build->running > 0) {
            attend(build);
        } else if (!break_deadlock(build)) {
            return;
        }
    }
}

// Sets up another lap, if one is called for.
static bool go_round_again(Build *build) {
    Graph *graph = &build->graph;
    bool overtaken = build->revived;
    build->revived = false;
    for (size_t i = 0; i < graph->count; i++) {
        Node *node = &graph->nodes[i];
        if (node->attempt && node->stage != STAGE_SKIPPED && graph_was_overtaken(graph, node)) {
            overtaken = true;
            graph_want(graph, node);
            printed_free(&node->printed);
        }
    }
    for (size_t i = 0; overtaken && i < graph->count; i++) {
        Node *node = &graph->nodes[i];
        if (node->stage == STAGE_DONE || node->stage == STAGE_SKIPPED) {
            graph_want(graph, node);
        }
    }
    return overtaken;
}

static void watch_inputs(Graph *graph, const Node *node, WatchList *watch) {
    size_t count = node->attempt ? node->attempt->inputs.count : node->target->inputs.count;
    for (size_t i = 0; i < count; i++) {
        FileRecord file = node->attempt
                              ? node->attempt->inputs.items[i]
                              : file_record_of(graph->host, node->target->inputs.items[i].text);
        if (!graph_writer(graph, file.path) && !graph_provider(graph, node, file.path)) {
            file.path = arena_string(&watch->arena, text_of(file.path));
            ARRAY_PUSH(watch->files, file);
        }
    }
}

static void sweep_output_folders(Graph *graph) {
    NameTable swept = {0};
    for (size_t i = 0; i < graph->count; i++) {
        const Node *node = &graph->nodes[i];
        for (size_t k = 0;
             node->stage == STAGE_DONE && node->record && k < node->record->outputs.count; k++) {
            sweep_temporary_files(graph->host, node->record->outputs.items[k].path, &swept);
        }
    }
    name_table_free(&swept);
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
        progress_relay(&build->progress, &node->printed);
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
    size_t slots = options->jobs > 0 ? options->jobs : host_processor_count(&project->host);
    Build build = {.options = options,
                   .failed_readers = PATH_TABLE,
                   .slots = slots < HOST_MOST_THREADS ? slots : HOST_MOST_THREADS};
    Graph *graph = &build.graph;
    graph_init(graph, project, state, goals->variant);
    build.progress.graph = graph;
    for (size_t i = 0; i < count; i++) {
        if (same_variant(goals[i].variant, goals->variant)) {
            graph_want(graph, &graph->nodes[goals[i].index]);
            build.withheld = goals[i].only_prerequisites ? &graph->nodes[goals[i].index] : NULL;
        }
    }
    // One whose outputs are not known may be the maker of any file that a goal reads.
    for (size_t i = 0; i < graph->count; i++) {
        if (node_has_unknown_outputs(&graph->nodes[i])) {
            graph_want(graph, &graph->nodes[i]);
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
    sweep_output_folders(graph);
    bool ok = conclude(&build);
    name_table_free(&build.failed_readers);
    graph_free(graph);
    return ok;
}

bool build_goals(Project *project, const Goal *goals, size_t count, const BuildOptions *options) {
    BuildState state;
    if (!state_open(&state, &project->host)) {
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
    const char *runner = host_variable(&project->host, STEP_VARIABLE);
    bool is_step = runner && strcmp(runner, project->folder) == 0; // then its `needs` are built
    Goal goal = {target->index, target->variant, true};
    return project->targets.count == 1 || is_step ||
           build_goals(project, &goal, 1, &(BuildOptions){.quiet = true});
}
