// Between the program's own paths and the client's. A source that is no text file, such as the
// library's or a cartridge's, is sent by number.
#include "editor/dap/adapter.h"

static const SourceMap *sources_of(const Adapter *adapter) {
    const AddressIndex *index = adapter->debugger->game->index;
    return index ? &index->assembly->sources : NULL;
}

static const char *real_path(const Adapter *adapter, Arena *arena, const char *path) {
    Problem problem;
    return path_has_extension(path, ".gif")
               ? NULL
               : host_real_path(adapter->program_host, arena, path, &problem);
}

json_t *dap_source_of(const Adapter *adapter, const char *path) {
    const SourceMap *sources = sources_of(adapter);
    Arena arena = {0};
    const char *real = real_path(adapter, &arena, path);
    json_t *source = json_pack("{so}", "name", json_of_string(path_name(path)));
    if (real) {
        json_put(source, "path", json_of_string(real));
    }
    for (size_t i = sources->files.count; !real && i-- > 0;) {
        if (!sources->files.items[i]->computed &&
            strcmp(sources->files.items[i]->path, path) == 0) {
            json_put(source, "sourceReference", json_integer((json_int_t)i + 1));
        }
    }
    arena_free(&arena);
    return source;
}

static const SourceFile *file_numbered(const Adapter *adapter, const json_t *object) {
    const SourceMap *sources = sources_of(adapter);
    json_int_t number = json_integer_value(json_object_get(object, "sourceReference"));
    return sources && number > 0 && (size_t)number <= sources->files.count
               ? sources->files.items[number - 1]
               : NULL;
}

// The client sends the breakpoints of every file that has any, so a like name is not enough.
const char *dap_path_of(const Adapter *adapter, const json_t *source) {
    const SourceMap *sources = sources_of(adapter);
    const SourceFile *numbered = file_numbered(adapter, source);
    const char *path = dap_string(source, "path");
    if (numbered || !sources || !path) {
        return numbered ? numbered->path : NULL;
    }
    HostStatus wanted = host_status(adapter->program_host, path);
    for (size_t i = 0; i < sources->files.count; i++) {
        const SourceFile *file = sources->files.items[i];
        for (size_t mark = 0; !file->computed && mark <= file->marks.count; mark++) {
            const char *own = mark == 0 ? file->path : file->marks.items[mark - 1].path;
            if (host_same_file(wanted, host_status(adapter->program_host, own))) {
                return own;
            }
        }
    }
    return NULL;
}

bool dap_source(Adapter *adapter, DapRequest *request) {
    const SourceFile *file = file_numbered(adapter, json_object_get(request->arguments, "source"));
    file = file ? file : file_numbered(adapter, request->arguments);
    if (file) {
        json_put(request->body, "content", json_of_text(file->text));
    }
    return file || FAIL(&request->problem, "there is no such source");
}
