// A rename is tried before it is offered: each program is assembled again from the edited text, and
// must give the same bytes, no more errors, and the new name at exactly the places edited.
#include "asm/index/words.h"
#include "editor/lsp/namesakes.h"

typedef struct Rename {
    Request *request;
    Text old_name;
    Text new_name;
    Analyses programs;
    Namesakes places;
    Replacements texts;
    size_t place_count;
    size_t new_offset; // of the first place, once it is edited
} Rename;

static const Occurrence *renamable_occurrence(Request *request) {
    const Occurrence *start = index_occurrence_at(request->index, request->position);
    const IndexEntry *entry = start ? start->entry : NULL;
    const SourceFile *file = entry && entry->span.start
                                 ? source_file_at(request->index->sources, entry->span.start)
                                 : NULL;
    const char *reason = !entry                          ? NULL
                         : entry->kind == NAME_UNDEFINED ? "is not defined"
                         : entry->kind == NAME_PREDEFINED
                             ? "is built in, or comes from the target's defines"
                         : !file || file->computed ? "is made by a generator or from a picture"
                         : !analysis_path_of(request->program, file) ? "belongs to the library"
                                                                     : NULL;
    if (reason) {
        (void)request_fail(request, REPLY_FAILED, "'%.*s' %s", TEXT_ARGS(entry->name), reason);
    }
    return reason ? NULL : start;
}

json_t *answer_prepare_rename(Request *request) {
    const Occurrence *start = renamable_occurrence(request);
    return start ? json_pack("{so so}", "range", request_range(request, start->span), "placeholder",
                             json_of_text(start->entry->name))
                 : NULL;
}

static bool is_one_name(Syntax syntax, Text text) {
    Words words = {.syntax = syntax, .rest = text};
    Lexeme word;
    return words_next(&words, &word) && word.kind == LEXEME_NAME && word.text.length == text.length;
}

// Makes the new text of each file, and the editor's list of edits.
static json_t *edit_files(Rename *rename) {
    Request *request = rename->request;
    json_t *changes = json_object();
    for (size_t i = 0; i < rename->places.count;) {
        const Namesake *first = &rename->places.items[i];
        if (!first->path) {
            i++;
            continue;
        }
        const SourceFile *file =
            source_file_at(&first->program->assembly->sources, first->occurrence->span.start);
        json_t *edits = json_array();
        Buffer text = {0};
        size_t copied = 0;
        for (; i < rename->places.count && strcmp(rename->places.items[i].path, first->path) == 0;
             i++) {
            size_t offset = rename->places.items[i].offset;
            if (namesake_is_new_place(&rename->places, i)) {
                buffer_append(&text, file->text.chars + copied, offset - copied);
                rename->new_offset = rename->place_count++ == 0 ? text.length : rename->new_offset;
                buffer_text(&text, rename->new_name);
                copied = offset + rename->old_name.length;
                json_add(edits, json_pack("{so so}", "range",
                                          lines_json_range(analysis_lines(first->program, file),
                                                           offset, rename->old_name.length),
                                          "newText", json_of_text(rename->new_name)));
            }
        }
        buffer_text(&text, text_from(file->text, copied));
        ARRAY_PUSH(rename->texts, (Replacement){first->path, buffer_keep(&text, &request->arena)});
        (void)json_object_set_new_nocheck(changes, request_uri(request, first->program, file),
                                          edits);
    }
    return changes;
}

static uint64_t digest_of_bytes(const Assembly *assembly) {
    uint64_t digest = hash_bytes(0, assembly->memory, MEMORY_SIZE);
    for (size_t i = 0; i < assembly->placements.count; i++) {
        const Placement *placement = &assembly->placements.items[i];
        digest = hash_mix(hash_mix(digest, placement->address), placement->bytes.length);
        if (placement->kind != PLACED_SPACE) {
            digest = hash_bytes(digest, placement->bytes.data, placement->bytes.length);
        }
    }
    for (size_t i = 0; i < assembly->saved.count; i++) {
        const SavedFile *file = &assembly->saved.items[i];
        digest = hash_bytes(hash_mix(hash_mix(digest, file->load), file->exec), file->contents.data,
                            file->contents.length);
        digest = hash_bytes(digest, file->name, strlen(file->name));
    }
    return digest;
}

static const char *new_error(const Diagnostics *before, const Diagnostics *after) {
    for (size_t i = 0; after->errors > before->errors && i < after->list.count; i++) {
        const Diagnostic *error = after->list.items[i];
        if (error->severity == SEVERITY_ERROR &&
            (i >= before->list.count ||
             strcmp(before->list.items[i]->message, error->message) != 0)) {
            return error->message;
        }
    }
    return NULL;
}

static bool keeps_bytes(Rename *rename, const Analysis *before, Analysis *after) {
    Request *request = rename->request;
    if (!analysis_update(after)) {
        return request_fail(request, REPLY_CONTENT_MODIFIED, "a newer edit has come");
    }
    const char *error = new_error(&before->assembly->diagnostics, &after->assembly->diagnostics);
    if (error) {
        return request_fail(request, REPLY_FAILED,
                            "renaming '%.*s' to '%.*s' would cause an error: %s",
                            TEXT_ARGS(rename->old_name), TEXT_ARGS(rename->new_name), error);
    }
    return digest_of_bytes(before->assembly) == digest_of_bytes(after->assembly) ||
           request_fail(request, REPLY_FAILED,
                        "renaming '%.*s' to '%.*s' would change the program's bytes",
                        TEXT_ARGS(rename->old_name), TEXT_ARGS(rename->new_name));
}

// Two names could trade uses and still give the same bytes: today's values may be equal, or the
// uses may be in an arm that is not taken.
static bool keeps_meanings(Rename *rename, const Analyses *edited) {
    Namesakes found = {0};
    size_t count = 0;
    namesakes_find(edited, rename->new_name, rename->texts.items[0].path, rename->new_offset,
                   &found);
    for (size_t i = 0; i < found.count; i++) {
        count += found.items[i].path && namesake_is_new_place(&found, i);
    }
    ARRAY_FREE(found);
    return count == rename->place_count ||
           request_fail(rename->request, REPLY_FAILED,
                        "'%.*s' already means something else where '%.*s' is used",
                        TEXT_ARGS(rename->new_name), TEXT_ARGS(rename->old_name));
}

static bool is_safe(Rename *rename) {
    Analyses edited = {0};
    bool safe = true;
    for (size_t i = 0; safe && i < rename->programs.count; i++) {
        const Analysis *before = rename->programs.items[i];
        bool is_concerned = false;
        for (size_t j = 0; j < rename->texts.count; j++) {
            is_concerned |= analysis_reads(before, rename->texts.items[j].path);
        }
        if (is_concerned) {
            Analysis *after = analysis_of_job(before->surroundings, before->job, &before->host);
            after->replacements = &rename->texts;
            after->original = before;
            ARRAY_PUSH(edited, after);
            safe = keeps_bytes(rename, before, after);
        }
    }
    safe = safe && keeps_meanings(rename, &edited);
    analyses_free(&edited);
    return safe;
}

json_t *answer_rename(Request *request) {
    Rename rename = {.request = request,
                     .new_name = json_text(json_at(request->params, "newName"))};
    const Occurrence *start = renamable_occurrence(request);
    if (!start) {
        return request->error ? NULL : request_fail(request, REPLY_FAILED, "there is no name here");
    }
    // Sections and pools are named by strings, which may hold what an Octo name may.
    bool is_string = start->entry->kind == NAME_SECTION || start->entry->kind == NAME_POOL;
    if (!is_one_name(is_string ? SYNTAX_OCTO : request->index->syntax, rename.new_name)) {
        return request_fail(request, REPLY_FAILED, "'%.*s' is not a name",
                            TEXT_ARGS(rename.new_name));
    }
    json_t *edit = NULL;
    rename.old_name = start->entry->name;
    if (request_programs(request, true, &rename.programs)) {
        namesakes_find(&rename.programs, rename.old_name, request->document->path,
                       start->span.start - request->file->base, &rename.places);
        edit = json_pack("{so}", "changes", edit_files(&rename));
    }
    if (edit && !is_safe(&rename)) {
        json_decref(edit);
        edit = NULL;
    }
    ARRAY_FREE(rename.programs);
    ARRAY_FREE(rename.places);
    ARRAY_FREE(rename.texts);
    return edit;
}
