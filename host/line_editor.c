#include "host/line_editor.h"

#include <signal.h>
#include <stdio.h>

#ifdef ADDER_HAS_LIBEDIT
#include <errno.h>
#include <histedit.h>
#include <locale.h>
#endif

static volatile sig_atomic_t interrupted;
static const char *prompt_text;

// Some systems forget a handler once they have used it.
static void note_interrupt(int number) {
    interrupted = 1;
    (void)signal(number, note_interrupt);
}

bool line_editor_was_interrupted(void) {
    return interrupted;
}

#ifdef ADDER_HAS_LIBEDIT

enum { LINES_REMEMBERED = 1000, MOST_WORDS_SHOWN = 200 };

static EditLine *editor;
static History *lines;
static Completer *completer;
static void *completer_context;

static const char *give_prompt(EditLine *unused) {
    (void)unused;
    return prompt_text;
}

static size_t shared_length(const StringList *words) {
    size_t shared = strlen(words->items[0]);
    for (size_t i = 1; i < words->count; i++) {
        while (strncmp(words->items[0], words->items[i], shared) != 0) {
            shared--;
        }
    }
    return shared;
}

// Adds as much as all the words agree on, or else lists them.
static unsigned char complete_word(EditLine *self, int key) {
    (void)key;
    const LineInfo *info = el_line(self);
    Text line = {info->buffer, (size_t)(info->cursor - info->buffer)};
    Arena arena = {0};
    StringList words = {0};
    size_t typed = line.length - completer(completer_context, line, &arena, &words);
    size_t shared = words.count > 0 ? shared_length(&words) : 0;
    if (shared > typed) {
        (void)el_insertstr(self,
                           arena_string(&arena, (Text){words.items[0] + typed, shared - typed}));
    } else if (words.count > 1) {
        for (size_t i = 0; i < words.count && i < MOST_WORDS_SHOWN; i++) {
            (void)printf("%s%s", i == 0 ? "\n" : "  ", words.items[i]);
        }
        (void)puts(words.count > MOST_WORDS_SHOWN ? "  ..." : "");
    }
    unsigned char outcome = words.count == 0 ? CC_ERROR
                            : shared > typed ? CC_REFRESH
                                             : CC_REDISPLAY;
    ARRAY_FREE(words);
    arena_free(&arena);
    return outcome;
}

static void open_editor(Completer *complete, void *context) {
    HistEvent event;
    completer = complete;
    completer_context = context;
    (void)setlocale(LC_CTYPE, "");
    lines = history_init();
    (void)history(lines, &event, H_SETSIZE, LINES_REMEMBERED);
    (void)history(lines, &event, H_SETUNIQUE, 1);
    editor = el_init("adder", stdin, stdout, stderr);
    (void)el_set(editor, EL_EDITOR, "emacs");
    (void)el_set(editor, EL_SIGNAL, 1);
    (void)el_set(editor, EL_PROMPT, give_prompt);
    (void)el_set(editor, EL_HIST, history, lines);
    (void)el_set(editor, EL_ADDFN, "complete-word", "Complete a word", complete_word);
    (void)el_set(editor, EL_BIND, "^I", "complete-word", NULL);
    (void)el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    (void)el_source(editor, NULL);
}

// Ctrl+C drops the line, and starts another.
static bool read_line(Buffer *line) {
    int length = 0;
    const char *text = el_gets(editor, &length);
    while (!text && length < 0 && errno == EINTR) {
        (void)putchar('\n');
        text = el_gets(editor, &length);
    }
    if (text && text_trim(text_of(text)).length > 0) {
        HistEvent event;
        (void)history(lines, &event, H_ENTER, text);
    }
    buffer_string(line, text ? text : "");
    return text != NULL;
}

static void close_editor(void) {
    el_end(editor);
    history_end(lines);
}

#else

// A Windows console has editing and history of its own.
static void open_editor(Completer *complete, void *context) {
    (void)complete;
    (void)context;
}

static bool read_line(Buffer *line) {
    (void)fputs(prompt_text, stdout);
    (void)fflush(stdout);
    int c = getchar();
    for (; c != EOF && c != '\n'; c = getchar()) {
        buffer_byte(line, (unsigned)c);
    }
    return c != EOF;
}

static void close_editor(void) {
}

#endif

void line_editor_begin(const char *prompt, Completer *complete, void *context) {
    prompt_text = prompt;
    (void)signal(SIGINT, note_interrupt);
    open_editor(complete, context);
}

bool line_editor_read(Buffer *line) {
    line->length = 0;
    bool has_line = read_line(line);
    (void)fflush(stdout);
    interrupted = 0;
    return has_line;
}

void line_editor_end(void) {
    close_editor();
    (void)signal(SIGINT, SIG_DFL);
}
