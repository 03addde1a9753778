#include "editor/lsp/includers.h"

#include "asm/index/words.h"
#include "base/unicode.h"

enum {
    MOST_ENTRIES = 20000,
    MOST_BYTES = 64 * 1024 * 1024,
    DEEPEST_FOLDER = 8,
    MOST_ROOTS = 8,
    FOLDERS_UP = 4
};

typedef struct Candidate {
    const char *path;
    StringList included;
    bool reached;
} Candidate;

typedef struct Search {
    const Surroundings *surroundings;
    Arena *arena;
    const Document *document;
    ARRAY(Candidate) candidates;
    size_t entries;
    size_t bytes;
} Search;

static bool is_keyword(Text word, const char *keyword) {
    return text_equal_nocase(word, text_of(keyword));
}

bool word_takes_a_source(Text word) {
    return is_keyword(word, "INCLUDE") || is_keyword(word, ":include");
}

bool word_takes_a_path(Text word) {
    return word_takes_a_source(word) || is_keyword(word, "INCBIN") || is_keyword(word, "PUTFILE") ||
           is_keyword(word, "PUTTEXT") || is_keyword(word, "PUTBASIC");
}

// Lists the paths that follow INCLUDE or :include, and if `of_data` the other directives' too.
static void list_paths(const Surroundings *surroundings, Arena *arena, const char *path,
                       Syntax syntax, bool of_data, StringList *paths) {
    const Document *document = documents_find_path(&surroundings->documents, path);
    HostFile file = {0};
    Problem ignored;
    if (!document && (host_status(surroundings->host, path).kind != HOST_FILE ||
                      host_read(surroundings->host, path, &file, &ignored) != FILE_READ)) {
        return;
    }
    Words words = {.syntax = syntax,
                   .rest = document ? buffer_as_text(&document->text)
                                    : unicode_decode(arena, file.contents)};
    Text before = text_of("");
    for (Lexeme word; words_next(&words, &word); before = word.text) {
        if (word.kind == LEXEME_STRING && word.text.length > 2 &&
            (of_data ? word_takes_a_path(before) : word_takes_a_source(before))) {
            char *named = arena_string(arena, (Text){word.text.chars + 1, word.text.length - 2});
            for (char *at = strchr(named, '\\'); at; at = strchr(at, '\\')) {
                *at = '/';
            }
            ARRAY_PUSH(*paths, named);
        }
    }
    if (!document) {
        host_release(surroundings->host, &file);
    }
}

static bool may_be_a_source(const Search *search, const char *name) {
    const char *own = strrchr(path_name(search->document->path), '.');
    bool is_usual = search->document->syntax == SYNTAX_OCTO
                        ? path_has_extension(name, ".8o")
                        : path_has_extension(name, ".asm") || path_has_extension(name, ".6502") ||
                              path_has_extension(name, ".s");
    return is_usual || (own && path_has_extension(name, own));
}

static void add_candidate(Search *search, const char *path) {
    Candidate candidate = {.path = path};
    list_paths(search->surroundings, search->arena, path, search->document->syntax, false,
               &candidate.included);
    if (candidate.included.count > 0) {
        ARRAY_PUSH(search->candidates, candidate);
    }
}

static void search_folder(Search *search, const char *folder, unsigned depth) {
    const Host *host = search->surroundings->host;
    StringList names = {0};
    (void)host_list_folder(host, search->arena, folder, &names);
    for (size_t i = 0; i < names.count && search->entries++ < MOST_ENTRIES; i++) {
        const char *name = names.items[i];
        const char *path = path_join(search->arena, text_of(folder), name);
        if (name[0] == '.' || strcmp(name, "node_modules") == 0 ||
            strcmp(path, search->document->path) == 0) {
            continue;
        }
        HostStatus status = host_status(host, path);
        if (status.kind == HOST_FOLDER && depth > 0) {
            search_folder(search, path, depth - 1);
        } else if (status.kind == HOST_FILE && may_be_a_source(search, name) &&
                   (search->bytes += status.size) < MOST_BYTES) {
            add_candidate(search, path);
        }
    }
    ARRAY_FREE(names);
}

static Text folder_above(Arena *arena, Text folder) {
    Text above = folder.length > 0
                     ? path_folder(arena_string(arena, (Text){folder.chars, folder.length - 1}))
                     : folder;
    return above.length > 0 ? above : folder;
}

static bool includes(const Candidate *candidate, const char *path) {
    for (size_t i = 0; i < candidate->included.count; i++) {
        if (text_equal_nocase(text_of(path_name(candidate->included.items[i])),
                              text_of(path_name(path)))) {
            return true;
        }
    }
    return false;
}

// Goes up the includes breadth first.
static void list_outermost(Search *search, StringList *roots) {
    StringList reached = {0};
    ARRAY_PUSH(reached, search->document->path);
    for (size_t i = 0; i < reached.count; i++) {
        bool leads_further = false;
        for (size_t j = 0; j < search->candidates.count; j++) {
            Candidate *candidate = &search->candidates.items[j];
            if (candidate->path != reached.items[i] && includes(candidate, reached.items[i])) {
                leads_further = true;
                if (!candidate->reached) {
                    candidate->reached = true;
                    ARRAY_PUSH(reached, candidate->path);
                }
            }
        }
        if (i > 0 && !leads_further && roots->count < MOST_ROOTS) {
            ARRAY_PUSH(*roots, reached.items[i]);
        }
    }
    // Files of one name in several folders can make the real root seem to be included.
    if (roots->count == 0 && reached.count > 1) {
        ARRAY_PUSH(*roots, ARRAY_LAST(reached));
    }
    ARRAY_FREE(reached);
}

void includers_find(const Surroundings *surroundings, const StringList *folders, Arena *arena,
                    const Document *document, StringList *roots) {
    Search search = {.surroundings = surroundings, .arena = arena, .document = document};
    const char *top = NULL;
    for (size_t i = 0; i < folders->count; i++) {
        top =
            text_starts_with(text_of(document->path), folders->items[i]) ? folders->items[i] : top;
    }
    if (top) {
        search_folder(&search, top, DEEPEST_FOLDER);
    } else {
        Text own = path_folder(document->path);
        search_folder(&search, arena_string(arena, own), 0);
        search_folder(&search, arena_string(arena, folder_above(arena, own)), 0);
    }
    list_outermost(&search, roots);
    for (size_t i = 0; i < search.candidates.count; i++) {
        ARRAY_FREE(search.candidates.items[i].included);
    }
    ARRAY_FREE(search.candidates);
}

Text includers_working_folder(const Surroundings *surroundings, Arena *arena, const char *source,
                              Syntax syntax) {
    StringList paths = {0};
    Text best = path_folder(source);
    size_t most_found = 0;
    if (syntax == SYNTAX_BEEB) {
        list_paths(surroundings, arena, source, syntax, true, &paths);
    }
    Text folder = best;
    for (int up = 0; up <= FOLDERS_UP && most_found < paths.count; up++) {
        size_t found = 0;
        for (size_t i = 0; i < paths.count; i++) {
            found +=
                host_status(surroundings->host, path_join(arena, folder, paths.items[i])).kind ==
                HOST_FILE;
        }
        best = found > most_found ? folder : best;
        most_found = found > most_found ? found : most_found;
        folder = folder_above(arena, folder);
    }
    ARRAY_FREE(paths);
    return best;
}
