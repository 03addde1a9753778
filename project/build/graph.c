#include "project/build/graph.h"

const char *graph_tidy(Graph *graph, const char *path) {
    bool plain = !path_is_absolute(path) && !strchr(path, '\\') && !strstr(path, "./") &&
                 !strstr(path, "//");
    return plain ? path : project_tidy_path(graph->project, &graph->arena, path);
}

static uint64_t tool_signature(Graph *graph) {
    const char *path = host_program_path(graph->host, &graph->arena);
    HostStatus program = path ? host_status(graph->host, path) : (HostStatus){0};
    const char *epoch = host_variable(graph->host, "SOURCE_DATE_EPOCH");
    uint64_t hash = hash_bytes(program.size, ADDER_VERSION, strlen(ADDER_VERSION));
    hash = hash_mix(hash, (uint64_t)program.modified);
    return epoch ? hash_bytes(hash, epoch, strlen(epoch)) : hash;
}

static void enter_paths(NameTable *table, const MentionList *paths, const void *owner) {
    for (size_t i = 0; i < paths->count; i++) {
        (void)name_table_set(table, paths->items[i].text, owner);
    }
}

void graph_init(Graph *graph, Project *project, BuildState *state, const char *variant) {
    *graph = (Graph){&project->host, project, state, variant, .count = project->targets.count};
    graph->writers = graph->editors = graph->declared = graph->made = PATH_TABLE;
    graph->tool = tool_signature(graph);
    graph->nodes = ARENA_ARRAY(&graph->arena, Node, graph->count);
    for (size_t i = 0; i < graph->count; i++) {
        Node *node = &graph->nodes[i];
        node->target = target_in_variant(project->targets.items[i], variant);
        node->record = name_table_get(&state->by_label, node->target->label);
        // Settings that have changed may no longer write what they did.
        bool same = node->record && node->record->signature == node->target->signature;
        for (size_t k = 0; same && !node->target->command && k < node->record->outputs.count; k++) {
            const char *path = graph_tidy(graph, node->record->outputs.items[k].path);
            (void)name_table_set(&graph->writers, path, node);
        }
    }
    Node *unknown_above = NULL;
    for (size_t i = 0; i < graph->count; i++) {
        Node *node = &graph->nodes[i];
        node->unknown_above = unknown_above;
        unknown_above = node_has_unknown_outputs(node) ? node : unknown_above;
        enter_paths(&graph->writers, &node->target->outputs, node);
        enter_paths(&graph->declared, &node->target->outputs, node->target);
        enter_paths(&graph->made, &node->target->outputs, node);
        enter_paths(&graph->editors, &node->target->edits, node);
        for (size_t k = 0; node->target->command && k < node->target->outputs.count; k++) {
            graph->steps_write_folders |= path_name(node->target->outputs.items[k].text)[0] == '\0';
        }
    }
}

void graph_free(Graph *graph) {
    for (size_t i = 0; i < graph->count; i++) {
        printed_free(&graph->nodes[i].printed);
    }
    name_table_free(&graph->writers);
    name_table_free(&graph->editors);
    name_table_free(&graph->declared);
    name_table_free(&graph->made);
    arena_free(&graph->arena);
}

void graph_want(Graph *graph, Node *node) {
    node->stage = STAGE_WAITING;
    node_set_add(node->awaited ? &graph->postponed : &graph->fresh, node->target->index);
}

void graph_settle(Graph *graph, Node *node, Stage stage) {
    node->stage = stage;
    for (; node->waiters; node->waiters = node->waiters->next) {
        if (node->waiters->node->stage == STAGE_WAITING) {
            graph_want(graph, node->waiters->node);
        }
    }
}

Waiter *graph_add_waiter(Graph *graph, Waiter *list, Node *node) {
    return arena_copy(&graph->arena, &(Waiter){node, list}, sizeof(Waiter));
}

Node *graph_writer(Graph *graph, const char *path) {
    path = graph_tidy(graph, path);
    Node *writer = name_table_get(&graph->writers, path);
    // A step that writes a folder writes everything in it.
    Buffer folder = {0};
    for (const char *end = path;
         graph->steps_write_folders && !writer && (end = strchr(end, '/'));) {
        folder.length = 0;
        buffer_append(&folder, path, (size_t)(++end - path));
        writer = name_table_get(&graph->writers, buffer_terminated(&folder));
        writer = writer && writer->target->command ? writer : NULL;
    }
    buffer_free(&folder);
    return writer;
}

Node *graph_provider(Graph *graph, const Node *reader, const char *path) {
    Node *writer = graph_writer(graph, path);
    if (writer == reader) {
        return NULL;
    }
    Node *editor = name_table_get(&graph->editors, graph_tidy(graph, path));
    return editor && editor != reader ? editor : writer;
}

// ---- Dependencies

static bool is_pending(Graph *graph, Node *node) {
    if (node && node->stage == STAGE_UNWANTED) {
        graph_want(graph, node);
    }
    return node && node->stage < STAGE_DONE;
}

// Of those that are pending, the last in the project is likely to be done last, so waiting for it
// saves looking again after each of the others.
static void consider(Graph *graph, Dependency *best, Dependency candidate) {
    const Node *node = candidate.node;
    if (is_pending(graph, candidate.node)
            ? !best->node || (best->node->stage < STAGE_DONE && best->node < node)
            : node && node->stage != STAGE_DONE) {
        *best = candidate;
    }
}

static Span span_of_output(const Node *node, const char *path) {
    for (size_t i = 0; i < node->target->outputs.count; i++) {
        if (strcmp(node->target->outputs.items[i].text, path) == 0) {
            return node->target->outputs.items[i].span;
        }
    }
    return node->target->span;
}

Dependency graph_firm_dependency(Graph *graph, const Node *node) {
    const Target *target = node->target;
    Dependency best = {0};
    for (size_t i = 0; i < target->needs.count; i++) {
        Mention need = target->needs.items[i];
        const Target *other = name_table_get(&graph->project->by_name, need.text);
        consider(graph, &best, (Dependency){&graph->nodes[other->index], NULL, need.span});
    }
    const MentionList *lists[] = {&target->inputs, &target->edits};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            Mention file = lists[list]->items[i];
            consider(graph, &best,
                     (Dependency){graph_provider(graph, node, file.text), file.text, file.span});
        }
    }
    if (node->awaited) {
        consider(
            graph, &best,
            (Dependency){graph_provider(graph, node, node->awaited), node->awaited, target->span});
    }
    return best;
}

Node *graph_likely_dependency(Graph *graph, const Node *node) {
    const Record *record = node->attempt ? node->attempt : node->record;
    Node *last = NULL;
    for (size_t i = 0; record && i < record->inputs.count; i++) {
        Node *provider = graph_provider(graph, node, record->inputs.items[i].path);
        last = is_pending(graph, provider) && (!last || last < provider) ? provider : last;
    }
    return last;
}

bool node_has_unknown_outputs(const Node *node) {
    const Job *job = &node->target->job;
    bool named = job->output.paths.count > 0 || job->output.disc;
    for (size_t i = 0; i < job->output.paths.count; i++) {
        named &= path_name(job->output.paths.items[i])[0] != '\0';
    }
    const Record *record = node->record;
    return !node->target->command && !named &&
           !(record && record->signature == node->target->signature &&
             (record->outcome == OUTCOME_BUILT || record->outputs.count > 0));
}

// A target with no firm dependency counts as a cycle of one, so that a walk always ends.
static Dependency next_link(Graph *graph, Node *node) {
    Dependency link = graph_firm_dependency(graph, node);
    return link.node ? link : (Dependency){node, NULL, node->target->span};
}

void graph_report_cycle(Graph *graph, Node *node) {
    // However long the way in, this many steps end on the cycle.
    for (size_t i = 0; i < graph->count; i++) {
        node = next_link(graph, node).node;
    }
    ARRAY(Dependency) cycle = {0};
    Buffer names = {0};
    Node *at = node;
    do {
        buffer_format(&names, "%s -> ", at->target->name);
        ARRAY_PUSH(cycle, next_link(graph, at));
        at = ARRAY_LAST(cycle).node;
    } while (at != node);
    Diagnostics *diagnostics = &graph->project->diagnostics;
    Diagnostic *error = diagnostics_add(diagnostics, SEVERITY_ERROR, CODE_CYCLE,
                                        cycle.items[0].span, "the targets form a cycle: %s%s",
                                        buffer_terminated(&names), node->target->name);
    for (size_t i = 0; i < cycle.count; i++) {
        Dependency link = cycle.items[i];
        diagnostics_note(diagnostics, error, i == 0 ? NO_SPAN : link.span, "'%s' needs '%s'%s%s",
                         at->target->name, link.node->target->name, link.path ? " for " : "",
                         link.path ? link.path : "");
        graph_settle(graph, link.node, STAGE_FAILED);
        at = link.node;
    }
    diagnostics_note(diagnostics, error, NO_SPAN,
                     "to break it, move what they share into a target of its own");
    buffer_free(&names);
    ARRAY_FREE(cycle);
}

bool graph_may_write(Graph *graph, const Node *node, const char *path) {
    path = graph_tidy(graph, path);
    const Node *other = name_table_get(&graph->made, path);
    if (!other || other == node || path_name(path)[0] == '\0' || strcmp(path, "-") == 0 ||
        host_status(graph->host, path).kind == HOST_STREAM) {
        return true;
    }
    Diagnostics *diagnostics = &graph->project->diagnostics;
    Diagnostic *error = diagnostics_add(diagnostics, SEVERITY_ERROR, CODE_SETTINGS,
                                        span_of_output(node, path), "'%s' and '%s' both write '%s'",
                                        other->target->name, node->target->name, path);
    diagnostics_note(diagnostics, error, span_of_output(other, path),
                     "give each a path of its own");
    return false;
}

bool graph_claim_outputs(Graph *graph, const Node *node) {
    for (size_t i = 0; i < node->record->outputs.count; i++) {
        const FileRecord *file = &node->record->outputs.items[i];
        const char *path = graph_tidy(graph, file->path);
        if (file->original != 0 || file->digest == DIGEST_STREAM || strcmp(path, "-") == 0) {
            continue;
        }
        if (!graph_may_write(graph, node, path)) {
            return false;
        }
        (void)name_table_set(&graph->writers, path, node);
        (void)name_table_set(&graph->made, path, node);
    }
    return true;
}

// ---- Staleness

static bool holds(Graph *graph, FileRecord *file) {
    return file->digest != DIGEST_STREAM &&
           file_record_holds(graph->host, file, &graph->state->dirty);
}

// Whether the file is just what a step made of this very output.
static bool holds_once_edited(Graph *graph, const FileRecord *output) {
    const char *path = graph_tidy(graph, output->path);
    const Node *editor = name_table_get(&graph->editors, path);
    FileRecord *edited =
        editor && editor->record ? file_records_find(editor->record->outputs, path) : NULL;
    return edited && edited->original == output->digest && holds(graph, edited);
}

static const char *describe_change(Graph *graph, const char *role, const FileRecord *file) {
    if (file->original == ORIGINAL_OF_SEARCH) {
        return arena_format(&graph->arena, "'%s' now means another file", file->path);
    }
    const char *change = file->digest == DIGEST_STREAM ? "is a pipe or a device"
                         : host_status(graph->host, file->path).kind == HOST_MISSING ? "is missing"
                         : file->digest == DIGEST_MISSING ? "has appeared"
                                                          : "has changed";
    return arena_format(&graph->arena, "%s'%s' %s", role, file->path, change);
}

const char *graph_staleness(Graph *graph, Node *node) {
    const Record *record = node->record;
    const Target *target = node->target;
    if (!record) {
        return graph->state->damaged ? "the record of the last build is damaged"
                                     : "it has not been built before";
    }
    if (record->outcome != OUTCOME_BUILT) {
        return "its last build failed";
    }
    if (record->signature != target->signature) {
        return "its settings in " PROJECT_FILE " have changed";
    }
    if (record->tool != graph->tool) {
        return "adder or SOURCE_DATE_EPOCH has changed";
    }
    if (target->command && target->inputs.count + target->edits.count == 0 && !node->built) {
        return "it lists no inputs";
    }
    for (size_t i = 0; i < record->inputs.count; i++) {
        FileRecord *file = &record->inputs.items[i];
        const Node *provider = graph_provider(graph, node, file->path);
        if (provider && provider->stage != STAGE_DONE) {
            return arena_format(&graph->arena, "'%s' is not ready", file->path);
        }
        if (!holds(graph, file)) {
            return describe_change(graph, "", file);
        }
    }
    for (size_t i = 0; i < record->outputs.count; i++) {
        FileRecord *file = &record->outputs.items[i];
        if (!holds(graph, file) && (file->original != 0 || !holds_once_edited(graph, file))) {
            return describe_change(graph, "its output ", file);
        }
    }
    return NULL;
}

bool graph_was_overtaken(Graph *graph, const Node *node) {
    const FileRecords lists[] = {node->attempt->inputs, node->attempt->outputs};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            FileRecord *file = &lists[list].items[i];
            const Node *provider = graph_provider(graph, node, file->path);
            if (provider && provider->built && provider->stage == STAGE_DONE &&
                !file_record_holds(graph->host, file, &graph->state->dirty)) {
                return true;
            }
        }
    }
    return false;
}
