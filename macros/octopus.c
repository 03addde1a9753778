#include "macros/octopus.h"

#include "base/limits.h"
#include "base/path.h"
#include "macros/octopus_image.h"

enum { LARGEST_BINARY = 0x10000, BYTES_PER_LINE = 16, PACKAGE_SEARCH_DEPTH = 16 };

typedef enum Directive {
    INCLUDE,
    IF,
    UNLESS,
    ELSE,
    END,
    SEGMENT,
    DUMP_OPTIONS,
    CONST,
    MACRO,
    NO_DIRECTIVE
} Directive;

static const char *const DIRECTIVE_NAMES[] = {
    ":include", ":if", ":unless", ":else", ":end", ":segment", ":dump-options", ":const", ":macro"};

typedef struct OctopusOption {
    Text name;
    bool on;
} OctopusOption;

typedef struct Condition {
    Span span;
    bool outer_is_live;
    bool has_else;
} Condition;

// One file being read.
typedef struct Reader {
    Octopus *octopus;
    const SourceFile *file;
    SpanList *segment;
    size_t kept; // the offset up to which text has been passed on or dropped
    bool live;
    size_t dead_from; // unless it is live: the offset at which it ceased to be
    ARRAY(Condition) conditions;
} Reader;

static void add_file(Octopus *octopus, const LoadedFile *loaded, Span origin);

// ---- Options

static OctopusOption *find_option(const Octopus *octopus, Text name) {
    uint64_t hash = hash_bytes(0, name.chars, name.length);
    size_t cursor = 0;
    OctopusOption *option = NULL;
    do {
        option = hash_table_next(&octopus->options_by_name, hash, &cursor);
    } while (option && !text_equal(option->name, name));
    return option;
}

void octopus_set_option(Octopus *octopus, Text name, bool on) {
    OctopusOption *option = find_option(octopus, name);
    if (!option) {
        option = ARENA_NEW(octopus->loader->arena, OctopusOption);
        option->name = name;
        hash_table_add(&octopus->options_by_name, hash_bytes(0, name.chars, name.length), option);
        ARRAY_PUSH(octopus->options, option);
    }
    option->on = on;
}

static bool is_zero(Text number) {
    number = text_from(number, number.chars[0] == '-' || number.chars[0] == '+');
    if (number.length > 2 && number.chars[0] == '0' && strchr("xXb", number.chars[1])) {
        number = text_from(number, 2);
    }
    size_t zeros = 0;
    while (zeros < number.length && number.chars[zeros] == '0') {
        zeros++;
    }
    return zeros > 0 && zeros == number.length;
}

static void note_constants(Octopus *octopus, Text rest) {
    Text name;
    Text value;
    Text next = text_of(":const");
    while (text_is(next, ":const") && text_next_word(&rest, &name) &&
           text_next_word(&rest, &value)) {
        const OctopusOption *source = find_option(octopus, value);
        octopus_set_option(octopus, name, source ? source->on : !is_zero(value));
        next = text_next_word(&rest, &next) ? next : text_of("");
    }
}

static void dump_options(Octopus *octopus) {
    buffer_string(&octopus->printed, "Options that are on:");
    for (size_t i = 0; i < octopus->options.count && octopus->printed.length < LIMIT_STRING_BYTES;
         i++) {
        if (octopus->options.items[i]->on) {
            buffer_format(&octopus->printed, " %.*s", TEXT_ARGS(octopus->options.items[i]->name));
        }
    }
    buffer_byte(&octopus->printed, '\n');
}

// ---- Includes

static void complain(Octopus *octopus, DiagnosticCode code, Span span, const char *message) {
    (void)diagnostics_add(&octopus->diagnostics, SEVERITY_ERROR, code, span, "%s", message);
    octopus->halted |= octopus->diagnostics.truncated;
    octopus->lost_text |= code == CODE_FILE;
}

static void warn(Octopus *octopus, DiagnosticCode code, Span span, const char *message) {
    (void)diagnostics_add(&octopus->diagnostics, SEVERITY_WARNING, code, span, "%s", message);
}

static void halt(Octopus *octopus, Span span, const char *message) {
    complain(octopus, CODE_LIMIT, span, message);
    octopus->halted = true;
}

static void add_computed(Reader *reader, Buffer *text, Span origin) {
    const Loader *loader = reader->octopus->loader;
    Text copy = buffer_keep(text, loader->arena);
    SourceFile *source = source_add(loader->sources, "", copy, origin);
    if (!source) {
        halt(reader->octopus, origin,
             arena_format(loader->arena, "the program passes the source size limit of %d MB",
                          LIMIT_SOURCE_BYTES >> 20));
        return;
    }
    source->computed = true;
    ARRAY_PUSH(*reader->segment, (Span){source->base, (uint32_t)copy.length});
}

static bool binary_source(Bytes bytes, Buffer *source, Problem *problem) {
    for (size_t i = 0; i < bytes.length && i < LARGEST_BINARY; i++) {
        buffer_string(source, "0x");
        buffer_hex(source, bytes.data[i], 2);
        buffer_byte(source, (i + 1) % BYTES_PER_LINE == 0 ? '\n' : ' ');
    }
    return bytes.length <= LARGEST_BINARY ||
           FAIL(problem, "this file of %zu bytes is larger than memory", bytes.length);
}

static void include_data(Reader *reader, const LoadedFile *file, Text modifiers, Span span) {
    Octopus *octopus = reader->octopus;
    Buffer source = {0};
    Buffer ignored = {0};
    Problem problem;
    bool converted =
        octopus_is_picture(file->path)
            ? octopus_image_source(file->path, file->contents, modifiers, octopus->version_2,
                                   &source, &octopus->printed, &ignored, &problem)
            : binary_source(file->contents, &source, &problem);
    for (Text rest = buffer_as_text(&ignored), line; text_next_line(&rest, &line);) {
        (void)diagnostics_add(&octopus->diagnostics, SEVERITY_WARNING, CODE_ARGUMENTS, span, "%.*s",
                              TEXT_ARGS(line));
    }
    buffer_free(&ignored);
    if (converted) {
        add_computed(reader, &source, span);
    } else {
        complain(octopus, CODE_FILE, span, problem.text);
    }
    buffer_free(&source);
}

static bool is_repeated_library_file(Octopus *octopus, const LoadedFile *file) {
    for (size_t i = 0; i < octopus->library_files.count; i++) {
        if (strcmp(octopus->library_files.items[i], file->path) == 0) {
            return true;
        }
    }
    if (file->in_library) {
        ARRAY_PUSH(octopus->library_files, file->path);
    }
    return false;
}

static Text without_comment(Text text) {
    const char *hash = text.length > 0 ? memchr(text.chars, '#', text.length) : NULL;
    return text_trim(hash ? (Text){text.chars, (size_t)(hash - text.chars)} : text);
}

// Octopus also takes files from npm packages, such as "@chipcode/fonts/dist/font-header.8o".
static bool find_in_packages(const Reader *reader, const char *path, LoadedFile *file) {
    const Loader *loader = reader->octopus->loader;
    const char *candidate = path_join(loader->arena, text_of("node_modules"), path);
    Problem ignored;
    for (int i = 0; i < PACKAGE_SEARCH_DEPTH && path[0] != '.' && !path_is_absolute(path); i++) {
        Text folder = path_folder(reader->file->path);
        if (loader_read(loader, path_join(loader->arena, folder, candidate), file, &ignored)) {
            return true;
        }
        candidate = path_join(loader->arena, text_of(".."), candidate);
    }
    return false;
}

static void include(Reader *reader, Text rest, Span span) {
    Octopus *octopus = reader->octopus;
    Arena *arena = octopus->loader->arena;
    bool quoted = rest.length > 1 && (rest.chars[0] == '"' || rest.chars[0] == '\'');
    const char *close = quoted ? memchr(rest.chars + 1, rest.chars[0], rest.length - 1) : NULL;
    if (!close) {
        complain(octopus, CODE_SYNTAX, span, "this must be :include \"path\"");
        return;
    }
    if (octopus->depth > LIMIT_INCLUDE_DEPTH) {
        halt(octopus, span,
             arena_format(
                 arena, "this passes the include nesting limit of %d; does a file include itself?",
                 LIMIT_INCLUDE_DEPTH));
        return;
    }
    if (++octopus->inclusions > LIMIT_INCLUSIONS) {
        halt(octopus, span,
             arena_format(arena, "the program passes the limit of %d includes", LIMIT_INCLUSIONS));
        return;
    }
    const char *path =
        arena_string(arena, (Text){rest.chars + 1, (size_t)(close - rest.chars - 1)});
    Text modifiers = without_comment(text_from(rest, (size_t)(close - rest.chars + 1)));
    LoadedFile file;
    Problem problem;
    if (!loader_find(octopus->loader, path, reader->file->path, SEARCH_BESIDE_FIRST, &file,
                     &problem) &&
        !find_in_packages(reader, path, &file)) {
        complain(octopus, CODE_FILE, span, problem.text);
        return;
    }
    if (file.warning) {
        warn(octopus, CODE_FILE, span, file.warning);
    }
    if (modifiers.length > 0 && !octopus_is_picture(path)) {
        warn(octopus, CODE_SYNTAX, span,
             "the words after the path are ignored: only a picture takes any");
    }
    if (octopus_is_picture(path) || path_has_extension(path, ".bin") ||
        path_has_extension(path, ".ch8")) {
        include_data(reader, &file, modifiers, span);
    } else if (!is_repeated_library_file(octopus, &file)) {
        add_file(octopus, &file, span);
    }
}

// ---- Lines

static void open_condition(Reader *reader, Text name, bool wanted, Span span) {
    Text word;
    if (reader->live && (!text_next_word(&name, &word) || name.length > 0)) {
        complain(reader->octopus, CODE_SYNTAX, span,
                 "this must be followed by the name of one option");
        word = name;
    }
    ARRAY_PUSH(reader->conditions, (Condition){span, reader->live, false});
    if (reader->live) {
        const OctopusOption *option = find_option(reader->octopus, word);
        reader->live = (option && option->on) == wanted;
        if (reader->octopus->tests.count < MOST_NOTED_TESTS) {
            ARRAY_PUSH(reader->octopus->tests, (OctopusTest){word, span});
        }
    }
}

static void continue_condition(Reader *reader, Directive directive, Span span) {
    if (reader->conditions.count == 0) {
        // Octopus ignores a spare :end, but a spare :else makes it drop the rest of the file.
        if (directive == ELSE) {
            complain(reader->octopus, CODE_UNBALANCED, span, "this :else has no :if");
        } else {
            warn(reader->octopus, CODE_UNBALANCED, span, "this :end has no :if");
        }
        return;
    }
    Condition *condition = &ARRAY_LAST(reader->conditions);
    if (directive == ELSE && condition->has_else) {
        warn(reader->octopus, CODE_UNBALANCED, span,
             "this :if already has an :else, so this goes back to its first arm");
    }
    condition->has_else = true;
    reader->live = condition->outer_is_live && (directive == END || !reader->live);
    reader->conditions.count -= directive == END;
}

static void choose_segment(Reader *reader, Text name, Span span) {
    bool is_data = text_equal_nocase(name, text_of("data"));
    if (!is_data && !text_equal_nocase(name, text_of("code"))) {
        complain(reader->octopus, CODE_SYNTAX, span, "this must be :segment code or :segment data");
    }
    reader->segment = is_data ? &reader->octopus->data : &reader->octopus->code;
}

static Directive find_directive(const Octopus *octopus, Text word) {
    int directive = 0;
    while (directive < NO_DIRECTIVE &&
           !text_equal_nocase(word, text_of(DIRECTIVE_NAMES[directive]))) {
        directive++;
    }
    return octopus->redefined >> directive & 1 ? NO_DIRECTIVE : (Directive)directive;
}

static void keep_until(Reader *reader, size_t offset) {
    SpanList *list = reader->live ? reader->segment : &reader->octopus->skipped;
    if (offset > reader->kept) {
        ARRAY_PUSH(*list, (Span){reader->file->base + (uint32_t)reader->kept,
                                 (uint32_t)(offset - reader->kept)});
    }
}

// `line` starts at a ':' that is the first thing on it.
static void read_line(Reader *reader, Text line) {
    Octopus *octopus = reader->octopus;
    Text rest = without_comment(line);
    Text word = rest;
    (void)text_next_word(&rest, &word);
    Directive directive = find_directive(octopus, word);
    if (directive == CONST && reader->live) {
        note_constants(octopus, rest);
    } else if (directive == MACRO && reader->live && text_next_word(&rest, &word)) {
        // Plain Octo lets a macro be called `:if`.
        octopus->redefined |= 1U << find_directive(octopus, word);
    }
    if (directive >= CONST) {
        return;
    }
    size_t offset = (size_t)(line.chars - reader->file->text.chars);
    Span span = {reader->file->base + (uint32_t)offset, (uint32_t)without_comment(line).length};
    keep_until(reader, offset);
    reader->kept = offset + line.length;
    reader->dead_from = reader->live ? reader->kept : reader->dead_from;
    rest = text_trim(rest);
    if (directive == IF || directive == UNLESS) {
        open_condition(reader, rest, directive == IF, span);
    } else if (directive == ELSE || directive == END) {
        continue_condition(reader, directive, span);
    } else if (reader->live && directive == INCLUDE) {
        include(reader, text_trim(text_from(line, word.length)), span);
    } else if (reader->live && directive == SEGMENT) {
        choose_segment(reader, rest, span);
    } else if (reader->live) {
        dump_options(octopus);
    }
    if ((directive == ELSE || directive == END) && rest.length > 0) {
        complain(octopus, CODE_SYNTAX, span, "a directive must be alone on its line");
    }
}

static bool starts_line(Text text, const char *at) {
    while (at > text.chars && (at[-1] == ' ' || at[-1] == '\t')) {
        at--;
    }
    return at == text.chars || at[-1] == '\n' || at[-1] == '\r';
}

static void read_lines(Reader *reader) {
    Octopus *octopus = reader->octopus;
    const SourceFile *file = reader->file;
    Text rest = text_from(file->text, reader->kept);
    const char *colon = NULL;
    while (!octopus->halted && rest.length > 0 && (colon = memchr(rest.chars, ':', rest.length))) {
        Text line;
        rest = text_from(rest, (size_t)(colon - rest.chars));
        if (rest.length > 1 && ascii_is_letter(colon[1]) && starts_line(file->text, colon) &&
            text_next_line(&rest, &line)) {
            read_line(reader, line);
        } else {
            rest = text_from(rest, 1);
        }
    }
}

static void add_file(Octopus *octopus, const LoadedFile *loaded, Span origin) {
    Problem problem;
    const SourceFile *file = loader_add_source(octopus->loader, loaded, origin, &problem);
    if (!file) {
        halt(octopus, origin, problem.text);
        return;
    }
    Reader reader = {.octopus = octopus, .file = file, .segment = &octopus->code, .live = true};
    octopus->depth++;
    read_lines(&reader);
    while (reader.conditions.count > 0 && !octopus->halted) {
        complain(octopus, CODE_UNBALANCED, ARRAY_LAST(reader.conditions).span, "this has no :end");
        reader.conditions.count = 0;
        // What the open condition left out is read after all, so that its errors are not hidden.
        if (!reader.live) {
            SpanList *skipped = &octopus->skipped;
            while (skipped->count > 0 &&
                   ARRAY_LAST(*skipped).start >= file->base + reader.dead_from &&
                   ARRAY_LAST(*skipped).start <= file->base + file->text.length) {
                skipped->count--;
            }
            reader.kept = reader.dead_from;
            reader.live = true;
            read_lines(&reader);
        }
    }
    keep_until(&reader, file->text.length);
    octopus->depth--;
    ARRAY_FREE(reader.conditions);
}

void octopus_add_source(Octopus *octopus, const char *path) {
    LoadedFile file;
    Problem problem;
    if (loader_read(octopus->loader, path, &file, &problem)) {
        add_file(octopus, &file, NO_SPAN);
    } else {
        complain(octopus, CODE_FILE, NO_SPAN, problem.text);
    }
}

void octopus_free(Octopus *octopus) {
    ARRAY_FREE(octopus->code);
    ARRAY_FREE(octopus->data);
    ARRAY_FREE(octopus->tests);
    ARRAY_FREE(octopus->skipped);
    ARRAY_FREE(octopus->options);
    ARRAY_FREE(octopus->library_files);
    hash_table_free(&octopus->options_by_name);
    diagnostics_free(&octopus->diagnostics);
    buffer_free(&octopus->printed);
}
