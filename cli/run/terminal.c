#include "cli/run/terminal.h"

#include "base/unicode.h"
#include "cli/console.h"
#include "cli/run/terminal_keys.h"
#include "cli/run/terminal_picture.h"
#include "machine/game_report.h"

// The alternate screen, with no cursor and no wrapping at the right edge.
#define GREETING "\033[?1049h\033[?25l\033[?7l" TERMINAL_KEYS_BEGIN
#define FAREWELL TERMINAL_KEYS_END "\033[m\033[?7h\033[?25h\033[?1049l"

#define FRAME_SECONDS (1.0 / 60)
#define ESCAPE_SECONDS 0.1

enum { MOST_FRAMES_BEHIND = 4, MILLISECONDS = 1000 };

typedef struct Terminal {
    Game *game;
    Text title;
    TerminalKeys keys;
    TerminalColours colours;
    bool paused;
    bool finished;
    double last_input; // when, by host_seconds
    unsigned columns;
    unsigned rows;
    Buffer shown; // the lines on the terminal
} Terminal;

static TerminalColours find_colours(void) {
    const char *depth = host_variable(&NATIVE_HOST, "COLORTERM");
    if (!console_has_colour(HOST_OUT)) {
        return COLOURS_NONE;
    }
    bool deep = depth && (strcmp(depth, "truecolor") == 0 || strcmp(depth, "24bit") == 0);
    return deep ? COLOURS_24_BIT : COLOURS_256;
}

static void find_size(unsigned *columns, unsigned *rows) {
    if (!host_terminal_size(&NATIVE_HOST, columns, rows) || *rows == 0 || *columns == 0) {
        *columns = 80;
        *rows = 24;
    }
}

// A BBC Micro has more pixels than any terminal has dots, so some are left out.
void terminal_draw_screen(Machine *machine, Buffer *out) {
    Problem problem;
    unsigned columns = 0;
    unsigned rows = 0;
    if (machine->kind->cpu != &CHIP8_CPU && machine->kind->screen_text(machine, out, &problem)) {
        return;
    }
    find_size(&columns, &rows);
    Screen screen = machine->kind->screen(machine);
    unsigned step = 1;
    while (screen.width / step > 2 * columns || screen.height / step > 4 * rows) {
        step++;
    }
    Screen shown = screen;
    Buffer pixels = {0};
    shown.width /= step;
    shown.height /= step;
    for (unsigned i = 0; i < shown.width * shown.height; i++) {
        buffer_byte(&pixels,
                    screen.pixels[(i / shown.width * screen.width + i % shown.width) * step]);
    }
    shown.pixels = buffer_bytes(&pixels).data;
    terminal_picture(&shown, find_colours(), columns, rows, out);
    buffer_free(&pixels);
}

static size_t count_lines(const Buffer *text) {
    size_t count = 0;
    for (size_t i = 0; i < text->length; i++) {
        count += text->data[i] == '\n';
    }
    return count;
}

static void keep_lines(Buffer *text, size_t count) {
    Text rest = buffer_as_text(text);
    for (Text line; count > 0 && text_next_line(&rest, &line);) {
        count--;
    }
    text->length -= rest.length;
}

static void write_panel(const Terminal *terminal, Buffer *panel) {
    const Game *game = terminal->game;
    if (terminal->paused) {
        buffer_string(panel, "Paused: P continues, . runs a frame, N an instruction, Esc quits\n");
        game_report(game, (DiagnosticStyle){0}, panel);
        return;
    }
    unicode_append(panel,
                   game->machine->kind->get(game->machine, REGISTER_BUZZER) > 0 ? 0x266A : ' ');
    buffer_string(panel, " 1234 QWER ASDF ZXCV, arrows, space; P pauses, Esc quits | ");
    unicode_append_printable(panel, terminal->title);
    buffer_byte(panel, '\n');
    game_report_monitors(game, panel);
}

// The picture, with the panel below. Where both do not fit, a paused game shows the panel.
static void compose(const Terminal *terminal, Buffer *page) {
    Buffer panel = {0};
    write_panel(terminal, &panel);
    Screen screen = terminal->game->machine->kind->screen(terminal->game->machine);
    terminal_picture(&screen, terminal->colours, terminal->columns, terminal->rows - 1, page);
    if (terminal->paused) {
        size_t needed = count_lines(&panel);
        keep_lines(page, needed < terminal->rows ? terminal->rows - needed : 0);
    }
    buffer_text(page, buffer_as_text(&panel));
    buffer_free(&panel);
}

// Sends only the lines that have changed.
static void draw(Terminal *terminal) {
    unsigned columns = 0;
    unsigned rows = 0;
    find_size(&columns, &rows);
    Buffer out = {0};
    if (columns != terminal->columns || rows != terminal->rows) {
        terminal->columns = columns;
        terminal->rows = rows;
        terminal->shown.length = 0;
        buffer_string(&out, "\033[2J");
    }
    Buffer page = {0};
    compose(terminal, &page);
    Text wanted = buffer_as_text(&page);
    Text shown = buffer_as_text(&terminal->shown);
    for (unsigned row = 1; row <= rows; row++) {
        Text line;
        Text old;
        line = text_next_line(&wanted, &line) ? line : text_of("");
        old = text_next_line(&shown, &old) ? old : text_of("");
        if (!text_equal(line, old)) {
            // Erasing first: from the last column, erasing afterwards would take a character.
            buffer_format(&out, "\033[%uH\033[K%.*s", row, TEXT_ARGS(line));
        }
    }
    if (out.length > 0) {
        // Marked as one update, so that the terminal need not show the erasing.
        Buffer update = {0};
        buffer_format(&update, "\033[?2026h%s\033[?2026l", buffer_terminated(&out));
        terminal->finished |= !host_print(&NATIVE_HOST, HOST_OUT, buffer_bytes(&update));
        buffer_free(&update);
    }
    buffer_free(&out);
    buffer_free(&terminal->shown);
    terminal->shown = page;
}

static void advance(Terminal *terminal, void (*run)(Game *game)) {
    Game *game = terminal->game;
    if (game->frames_begun == game->machine->frame) {
        game->held = (KeySet){{terminal_keys_take(&terminal->keys)}};
    }
    run(game);
    terminal->paused |= game->hit != NULL;
    terminal->finished |= machine_has_stopped(game->machine);
}

static void obey(Terminal *terminal, PlayCommand command) {
    if (command == PLAY_QUIT) {
        terminal->finished = true;
    } else if (command == PLAY_PAUSE) {
        terminal->paused = !terminal->paused;
    } else if (command != PLAY_ON && terminal->paused) {
        advance(terminal, command == PLAY_ONE_FRAME ? game_run_frame : game_step);
    }
}

static void listen_until(Terminal *terminal, double deadline) {
    do {
        uint8_t bytes[256];
        double wait = (deadline - host_seconds(&NATIVE_HOST)) * MILLISECONDS;
        long count =
            host_read_input(&NATIVE_HOST, bytes, sizeof bytes, wait > 0 ? (int)wait + 1 : 0);
        for (long i = 0; i < count && !terminal->finished; i++) {
            obey(terminal, terminal_keys_feed(&terminal->keys, bytes[i]));
            terminal->last_input = host_seconds(&NATIVE_HOST);
        }
        terminal->finished |=
            count < 0 || (terminal_keys_at_escape(&terminal->keys) &&
                          host_seconds(&NATIVE_HOST) > terminal->last_input + ESCAPE_SECONDS);
    } while (!terminal->finished && host_seconds(&NATIVE_HOST) < deadline);
}

bool terminal_play(Game *game, Text title, bool paused, Problem *problem) {
    if (!native_terminal_begin(FAREWELL)) {
        return FAIL(problem, "cannot read single keys from this terminal");
    }
    Terminal terminal = {.game = game, .title = title, .colours = find_colours(), .paused = paused};
    terminal.finished = !host_print(&NATIVE_HOST, HOST_OUT, bytes_of_text(text_of(GREETING)));
    double due = host_seconds(&NATIVE_HOST);
    while (!terminal.finished) {
        // A slow terminal costs pictures, not speed; a slow host gives up the time it has lost.
        for (int frames = 0; !terminal.finished && due <= host_seconds(&NATIVE_HOST); frames++) {
            if (!terminal.paused) {
                advance(&terminal, game_run_frame);
            }
            due += FRAME_SECONDS;
            if (frames == MOST_FRAMES_BEHIND) {
                due = host_seconds(&NATIVE_HOST);
                break;
            }
        }
        draw(&terminal);
        listen_until(&terminal, due);
    }
    native_terminal_end();
    buffer_free(&terminal.shown);
    return true;
}
