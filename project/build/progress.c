#include "project/build/progress.h"

#include "base/plural.h"
#include "base/unicode.h"

enum { OUTPUTS_SHOWN = 3, WIDEST_NAME = 24, USUAL_COLUMNS = 80 };

static const double SECONDS_BEFORE_STATUS = 0.3;
static const char ERASE_LINE[] = "\r\033[K";

static void begin_line(Progress *progress, const Node *node) {
    const Graph *graph = progress->graph;
    if (progress->name_width == 0) {
        for (size_t i = 0; i < graph->count; i++) {
            int width = (int)strlen(graph->nodes[i].target->label);
            if (width > progress->name_width) {
                progress->name_width = width < WIDEST_NAME ? width : WIDEST_NAME;
            }
        }
    }
    buffer_format(&progress->lines, "%-*s  ", progress->name_width, node->target->label);
}

void progress_result(Progress *progress, const Node *node, const char *verdict) {
    Buffer *line = &progress->lines;
    FileRecords outputs = node->stage == STAGE_DONE ? node->record->outputs : (FileRecords){0};
    begin_line(progress, node);
    for (size_t i = 0; i < outputs.count && i < OUTPUTS_SHOWN; i++) {
        const FileRecord *file = &outputs.items[i];
        buffer_string(line, i > 0 ? ", " : "");
        unicode_append_printable(line, text_of(file->path));
        if (path_name(file->path)[0] == '\0') {
            continue; // a folder has no size to speak of
        }
        buffer_format(line, " (%llu byte%s", (unsigned long long)file->size, plural_s(file->size));
        if (file->space_left >= 0) {
            buffer_format(line, ", %lld free", (long long)file->space_left);
        }
        if (file->low_space_left >= 0) {
            buffer_format(line, ", %lld for code below 0x1000", (long long)file->low_space_left);
        }
        buffer_byte(line, ')');
    }
    if (outputs.count > OUTPUTS_SHOWN) {
        buffer_format(line, " and %zu more", outputs.count - OUTPUTS_SHOWN);
    }
    buffer_format(line, "%s%s\n", outputs.count > 0 ? "  " : "", verdict);
}

void progress_explain(Progress *progress, const Node *node, const char *reason) {
    begin_line(progress, node);
    buffer_string(&progress->lines, "building because ");
    unicode_append_printable(&progress->lines, text_of(reason));
    buffer_byte(&progress->lines, '\n');
}

static void print(Progress *progress, Bytes bytes) {
    progress->broken = progress->broken || !say_bytes(progress->graph->host, bytes);
}

void progress_flush(Progress *progress) {
    if (progress->status_line) {
        print(progress, bytes_of_text(text_of(ERASE_LINE)));
        progress->status_line = false;
    }
    print(progress, buffer_bytes(&progress->lines));
    buffer_free(&progress->lines);
}

void progress_relay(Progress *progress, const Printed *printed) {
    if (printed->streams[HOST_OUT].length + printed->streams[HOST_ERROR].length > 0) {
        progress_flush(progress);
        print(progress, buffer_bytes(&printed->streams[HOST_OUT]));
        (void)host_print(progress->graph->host, HOST_ERROR,
                         buffer_bytes(&printed->streams[HOST_ERROR]));
    }
}

void progress_show_status(Progress *progress) {
    if (progress->lines.length > 0 || progress->status_line) {
        progress_flush(progress);
    }
    if (!say_has_escapes(progress->graph->host, HOST_OUT)) {
        return;
    }
    Buffer running = {0};
    size_t wanted = 0;
    size_t finished = 0;
    double now = host_seconds(progress->graph->host);
    for (size_t i = 0; i < progress->graph->count; i++) {
        const Node *node = &progress->graph->nodes[i];
        wanted += node->stage != STAGE_UNWANTED;
        finished += node->stage >= STAGE_DONE;
        if (node->stage == STAGE_RUNNING && now - node->started > SECONDS_BEFORE_STATUS) {
            buffer_format(&running, "%s%s %.1f s", running.length > 0 ? ", " : "",
                          node->target->label, now - node->started);
        }
    }
    if (running.length > 0) {
        unsigned columns = USUAL_COLUMNS;
        unsigned rows = 0;
        (void)host_terminal_size(progress->graph->host, &columns, &rows);
        Buffer line = {0};
        buffer_format(&line, "[%zu/%zu] %s", finished, wanted, buffer_terminated(&running));
        line.length = line.length < columns ? line.length : columns - 1; // a wrapped one would stay
        print(progress, buffer_bytes(&line));
        progress->status_line = true;
        buffer_free(&line);
    }
    buffer_free(&running);
}
