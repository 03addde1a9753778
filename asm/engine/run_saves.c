// Statements that ask for a file on the disc or on the host.
#include "asm/engine/generate.h"
#include "asm/engine/image.h"
#include "asm/engine/report.h"
#include "asm/engine/run.h"
#include "asm/engine/units.h"
#include "asm/engine/verbose.h"
#include "macros/generators/text_file.h"

static const uint32_t BASIC_LOAD = 0xFFFF1900;
static const uint32_t BASIC_EXEC = 0xFFFF8023;

enum { HIGHEST_BEEBASM_ADDRESS = 0xFFFFFF, STEPS_PER_FILE = 64 };

static void add_file(Engine *engine, SavedFile file) {
    file.span = engine->statement->span;
    engine->steps += STEPS_PER_FILE;
    ARRAY_PUSH(engine->assembly->saved, file);
}

static void file_address(Engine *engine, Operand operand, uint32_t *address) {
    int64_t value = 0;
    if (operand_integer(engine, &operand, 0, UINT32_MAX, "a file's address", &value)) {
        *address = (uint32_t)value;
    }
    if (value > HIGHEST_BEEBASM_ADDRESS) {
        report_unportable(engine, operand.root->span, "takes no address above &FFFFFF");
    }
}

// SAVE's name is optional, so only the first operand's type tells which the others are.
static bool take_optional_name(Engine *engine, const Term **cursor, size_t *left,
                               const char **name) {
    const Term *after = *cursor;
    uint32_t random = engine->pass.random;
    Operand operand = evaluate(engine, &after);
    if (operand.value.kind == VALUE_STRING) {
        *name = operand_string(engine, &operand);
        *cursor = after;
        (*left)--;
    } else {
        engine->pass.random = random; // it will be evaluated again
    }
    return operand_is_known(engine, &operand);
}

// Evaluates operands for the sake of any errors in them.
static void evaluate_rest(Engine *engine, const Term *cursor, size_t count) {
    while (count-- > 0) {
        (void)evaluate_demanded(engine, &cursor);
    }
}

static const char *default_name(Engine *engine, Span span) {
    if (!engine->options->default_save_name) {
        (void)report_error(engine, CODE_ARGUMENTS, span,
                           "this SAVE has no file name; give one here or with -o");
    } else if (engine->pass.saved_unnamed) {
        (void)report_error(engine, CODE_ARGUMENTS, span,
                           "only one SAVE may leave out its file name");
    }
    engine->pass.saved_unnamed = true;
    return engine->options->default_save_name;
}

void run_save(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    size_t left = statement->count;
    SavedFile file = {0};
    if (!take_optional_name(engine, &cursor, &left, &file.name)) {
        evaluate_rest(engine, cursor, left);
        return;
    }
    if (left < 2 || left > 4) {
        (void)report_error(engine, CODE_ARGUMENTS, statement->span,
                           "this must be SAVE [name,] start, end [, exec [, load]]");
        return;
    }
    uint32_t start = 0;
    uint32_t end = 0;
    bool known = evaluate_memory_range(engine, &cursor, &start, &end);
    file.load = file.exec = start;
    if (left > 2) {
        file_address(engine, evaluate(engine, &cursor), &file.exec);
    }
    if (left > 3) {
        file_address(engine, evaluate_demanded(engine, &cursor), &file.load);
    }
    if (!file.name || file.name[0] == '\0') {
        file.name = default_name(engine, statement->span);
    }
    if (known && file.name) {
        verbose_saving(engine, file.name);
        file.contents = image_snapshot(engine, start, end);
        add_file(engine, file);
    }
}

// CR, LF and either pair of them each become one CR.
static Bytes with_acorn_line_ends(Engine *engine, Bytes text) {
    uint8_t *out = arena_alloc(&engine->pass.arena, text.length);
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        uint8_t byte = text.data[i];
        bool ends_line = byte == '\n' || byte == '\r';
        out[length++] = ends_line ? '\r' : byte;
        i += ends_line && i + 1 < text.length && text.data[i + 1] == ('\n' ^ '\r' ^ byte);
    }
    engine->steps += text.length / 8;
    return (Bytes){out, length};
}

static bool list_contents(Engine *engine, Operand operand, Bytes *contents) {
    if (!operand_is_known(engine, &operand)) {
        return false;
    }
    if (operand.value.kind == VALUE_NUMBER) {
        (void)report_error(engine, CODE_TYPE, operand.root->span,
                           "a file's contents must be a list or a string");
        return false;
    }
    *contents = bytes_of_text(value_text(operand.value));
    if (operand.value.kind == VALUE_STRING && operand.value.is_unicode) {
        *contents = text_file_of_string(&engine->pass.arena, value_text(operand.value));
    } else if (operand.value.kind == VALUE_DATA) {
        encode_list(engine, operand, 1, false, &engine->scratch);
        *contents = buffer_bytes(&engine->scratch);
        contents->data = arena_copy(&engine->pass.arena, contents->data, contents->length);
    }
    return true;
}

static void put_basic(Engine *engine, const Statement *statement, Operand path, SavedFile file) {
    // Like BeebAsm, read the program only if there is a disc to put it on.
    if (engine->options->has_disc) {
        Term call = {
            .op = OP_GENERATE, .count = 1, .span = path.root->span, .call = statement->call};
        Operand program = {generate(engine, &call, &path.value), path.root, false};
        file.load = BASIC_LOAD;
        file.exec = BASIC_EXEC;
        if (list_contents(engine, program, &file.contents)) {
            add_file(engine, file);
        }
    }
}

// PUTFILE and PUTTEXT path [, name], load [, exec]; PUTBASIC path [, name].
void run_put(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    size_t left = statement->count - 1;
    Operand path = evaluate_demanded(engine, &cursor);
    const char *host_path = operand_string(engine, &path);
    SavedFile file = {.name = host_path, .disc_only = true};
    if (statement->kind == STATEMENT_PUTBASIC) {
        file.name = left > 0 ? demand_string(engine, &cursor) : file.name;
        if (host_path && file.name) {
            put_basic(engine, statement, path, file);
        }
        return;
    }
    if (!take_optional_name(engine, &cursor, &left, &file.name) || !host_path) {
        return;
    }
    if (left < 1 || left > 2) {
        (void)report_error(engine, CODE_ARGUMENTS, statement->span,
                           "this must be %s path, [name,] load [, exec]",
                           statement->kind == STATEMENT_PUTFILE ? "PUTFILE" : "PUTTEXT");
        return;
    }
    file_address(engine, evaluate(engine, &cursor), &file.load);
    file.exec = file.load;
    if (left > 1) {
        file_address(engine, evaluate(engine, &cursor), &file.exec);
    }
    LoadedFile loaded;
    if (load_file(engine, host_path, path.root->span, &loaded)) {
        bool is_text = statement->kind == STATEMENT_PUTTEXT;
        const char *warning =
            is_text ? text_file_warning(&engine->pass.arena, host_path, loaded.contents) : NULL;
        if (warning) {
            (void)report_warning(engine, CODE_CHARACTER, path.root->span, "%s", warning);
        }
        file.contents = is_text ? with_acorn_line_ends(engine, loaded.contents) : loaded.contents;
        add_file(engine, file);
    }
}

// @save(name, contents, load=, exec=, locked=). The parser has checked the keys.
void run_save_data(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    Operand name = evaluate(engine, &cursor);
    SavedFile file = {.name = operand_string(engine, &name)};
    bool known = list_contents(engine, evaluate(engine, &cursor), &file.contents);
    bool has_exec = false;
    for (size_t i = 2; i < statement->count; i++) {
        Text key = statement->call->keys[i]->text;
        Operand operand = evaluate(engine, &cursor);
        int32_t locked = 0;
        if (text_is(key, "locked")) {
            file.locked = operand_int32(engine, &operand, &locked) && locked != 0;
        } else {
            has_exec |= text_is(key, "exec");
            file_address(engine, operand, text_is(key, "exec") ? &file.exec : &file.load);
        }
    }
    file.exec = has_exec ? file.exec : file.load;
    if (known && file.name) {
        verbose_saving(engine, file.name);
        add_file(engine, file);
    }
}

void run_lock(Engine *engine, const Statement *statement) {
    const Term *cursor = statement->terms;
    for (size_t i = 0; i < statement->count; i++) {
        Operand operand = evaluate(engine, &cursor);
        const char *name = operand_string(engine, &operand);
        if (name) {
            ARRAY_PUSH(engine->pass.locks, (Lock){name, operand.root->span});
            engine->steps += STEPS_PER_FILE;
        }
    }
}

static Text without_default_directory(const char *name) {
    return text_of(text_starts_with(text_of(name), "$.") ? name + 2 : name);
}

void apply_locks(Engine *engine) {
    for (size_t i = 0;
         i < engine->pass.locks.count && take_steps(engine, engine->assembly->saved.count); i++) {
        Lock lock = engine->pass.locks.items[i];
        bool found = false;
        for (size_t k = 0; k < engine->assembly->saved.count; k++) {
            SavedFile *file = &engine->assembly->saved.items[k];
            if (text_equal_nocase(without_default_directory(file->name),
                                  without_default_directory(lock.name))) {
                file->locked = found = true;
            }
        }
        if (!found && engine->options->has_disc && engine->pass.first_unknown.start == 0) {
            (void)report_error_in(engine, CODE_UNDEFINED, NULL, NULL, lock.span,
                                  "the program saves no file called '%s'", lock.name);
        }
    }
}
