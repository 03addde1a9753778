// Sources and INCLUDE. A file of the library runs once in each scope, however many ask for it.
#include "asm/engine/cascade.h"
#include "asm/engine/report.h"
#include "asm/engine/run.h"
#include "asm/engine/units.h"
#include "asm/engine/verbose.h"

static const LibraryUse *use_in_this_scope(Engine *engine, const FileUnit *file) {
    for (size_t i = engine->pass.library_uses.count; i-- > 0; engine->steps++) {
        const LibraryUse *use = &engine->pass.library_uses.items[i];
        if (use->path == file->path && use->scope == engine->symbols.current) {
            return use;
        }
    }
    return NULL;
}

static void warn_of_cleared_code(Engine *engine, const LibraryUse *use) {
    Diagnostic *warning = report_warning(engine, CODE_OVERLAP, engine->statement->span,
                                         "this adds no code: the file is already included in this "
                                         "scope, but CLEAR removed its code");
    report_note(engine, warning, use->cleared_by->span, "it was removed here");
    report_note(engine, warning, NO_SPAN,
                "for a copy of its own, put this overlay and its INCLUDE between '{' and '}'");
}

void include_begin(Engine *engine, const char *path, const Statement *include) {
    Pass *pass = &engine->pass;
    FileUnit *file = unit_of_file(engine, path, include ? include->span : NO_SPAN);
    if (!file) {
        pass->lost_text = true;
        cascade_mark_address(engine, ADDRESS_INEXACT);
        return;
    }
    const LibraryUse *earlier = file->in_library ? use_in_this_scope(engine, file) : NULL;
    if (earlier) {
        if (earlier->cleared_by) {
            warn_of_cleared_code(engine, earlier);
        }
        return;
    }
    if (file->in_library) {
        ARRAY_PUSH(pass->library_uses, (LibraryUse){.path = file->path,
                                                    .scope = engine->symbols.current,
                                                    .start = engine->image.address});
    }
    if (include) {
        verbose_progress(engine, "Including file ", path, "");
    }
    file->inclusions = file->pass == pass->stamp ? file->inclusions + 1 : 0;
    file->was_in_a_scope = (file->inclusions > 0 && file->was_in_a_scope) || pass->blocks.count > 0;
    file->pass = pass->stamp;
    pass->open_files++;
    const Statement *first = file->unit.statements;
    ARRAY_PUSH(pass->frames,
               (Frame){.next = first,
                       .end = first + file->unit.count,
                       .call = include,
                       .path = file->path,
                       .first_block = pass->blocks.count,
                       .occurrence = file->inclusions,
                       .library_use = file->in_library ? (uint32_t)pass->library_uses.count : 0,
                       .may_repeat_macros = file->was_in_a_scope});
}

void include_end(Engine *engine, const Frame *frame) {
    engine->pass.open_files--;
    if (frame->library_use) {
        engine->pass.library_uses.items[frame->library_use - 1].end = engine->image.address;
    }
    verbose_progress(engine, "Processed file '", frame->path, "' ok");
}

void include_note_clear(Engine *engine, uint32_t start, uint32_t end) {
    for (size_t i = 0; i < engine->pass.library_uses.count; i++, engine->steps++) {
        LibraryUse *use = &engine->pass.library_uses.items[i];
        if (use->start < use->end && use->start < end && start < use->end) {
            use->cleared_by = engine->statement;
        }
    }
}

void run_include(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    const char *path = demand_string(engine, &cursor);
    if (engine->pass.blocks.count > 0) {
        report_unportable(engine, statement->span,
                          "takes no INCLUDE inside braces, a loop or a macro");
    }
    if (engine->pass.open_files > LIMIT_INCLUDE_DEPTH) {
        report_fatal(engine, CODE_LIMIT, statement->span,
                     "this passes the include nesting limit of %d; does a file include itself?",
                     LIMIT_INCLUDE_DEPTH);
    } else if (path) {
        include_begin(engine, path, statement);
    }
}
