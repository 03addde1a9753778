// A picture as MODE 7 graphics.
//
// A cell has one colour on one background, and each change of either takes a cell of its own for
// the control code. That cell shows the background, or under Hold Graphics the last graphics
// character. So the best code for a cell depends on the cells after it. Each row is a shortest
// path: for each column, and each state that the chip can be in there, keep the least error that
// gets there.
#include "macros/generators/families.h"
#include "macros/generators/pictures.h"
#include "macros/generators/teletext.h"

enum {
    CELL_WIDTH = 2,
    CELL_HEIGHT = 3,
    PATTERNS = 64,
    COLOURS = 8,
    WHITE = 7,
    NO_GRAPHICS = 0, // as an ink: the white text with which a row starts
    STATES = COLOURS * COLOURS * 2 * PATTERNS,
    CONTROL_COST = 1, // so that a tie goes to the row with fewer control codes
    UNREACHED = INT32_MAX,
};

typedef struct ChipState {
    unsigned ink;
    unsigned background;
    bool holds;
    unsigned held; // the sixels of the last graphics character
} ChipState;

typedef struct Arrival {
    uint16_t from; // the state before the cell
    uint8_t code;
} Arrival;

typedef struct RowSearch {
    int32_t errors[COLOURS][COLOURS][PATTERNS]; // of this cell, by ink, background and sixels
    int32_t before[STATES];
    int32_t after[STATES];
    Arrival arrivals[TELETEXT_COLUMNS][STATES];
    size_t column;
} RowSearch;

static size_t index_of(ChipState state) {
    return ((state.ink * COLOURS + state.background) * 2 + state.holds) * PATTERNS + state.held;
}

// Outside the picture, and where it is transparent, black is wanted.
static void measure_cell(RowSearch *search, const Picture *picture, size_t x, size_t y) {
    int32_t distances[CELL_WIDTH * CELL_HEIGHT][COLOURS];
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        size_t across = x + i % CELL_WIDTH;
        size_t down = y + i / CELL_WIDTH;
        uint32_t pixel = across < picture->width && down < picture->height
                             ? picture->pixels[down * picture->width + across]
                             : 0;
        pixel = pixel_is_clear(pixel) ? 0 : pixel;
        double wanted[] = {channel_of(pixel, 0), channel_of(pixel, 1), channel_of(pixel, 2)};
        for (size_t colour = 0; colour < COLOURS; colour++) {
            distances[i][colour] = (int32_t)colour_distance(PALETTE_BBC.colours[colour], wanted);
        }
    }
    for (size_t ink = 0; ink < COLOURS; ink++) {
        for (size_t background = 0; background < COLOURS; background++) {
            int32_t *errors = search->errors[ink][background];
            errors[0] = 0;
            for (size_t i = 0; i < COUNT_OF(distances); i++) {
                for (size_t sixels = 0; sixels < 1U << i; sixels++) {
                    errors[sixels | 1U << i] = errors[sixels] + distances[i][ink];
                    errors[sixels] += distances[i][background];
                }
            }
        }
    }
}

static void arrive(RowSearch *search, size_t from, unsigned code, ChipState state, int32_t error) {
    size_t to = index_of(state);
    if (search->before[from] + error < search->after[to]) {
        search->after[to] = search->before[from] + error;
        search->arrivals[search->column][to] = (Arrival){(uint16_t)from, (uint8_t)code};
    }
}

// A new background and Hold act in their own cell; a new ink and Release act after it.
// A control code that is not held makes the chip forget the held character.
static void try_control(RowSearch *search, ChipState old, unsigned code, ChipState next) {
    next.held = old.holds || next.holds ? old.held : 0;
    arrive(search, index_of(old), code, next,
           search->errors[old.ink][next.background][next.held] + CONTROL_COST);
}

static void try_controls(RowSearch *search, ChipState old) {
    for (unsigned ink = 1; ink < COLOURS; ink++) {
        try_control(search, old, TELETEXT_GRAPHICS_COLOUR + ink,
                    (ChipState){ink, old.background, old.holds, 0});
    }
    unsigned colour = old.ink == NO_GRAPHICS ? WHITE : old.ink;
    try_control(search, old, TELETEXT_NEW_BACKGROUND, (ChipState){old.ink, colour, old.holds, 0});
    try_control(search, old, TELETEXT_BLACK_BACKGROUND, (ChipState){old.ink, 0, old.holds, 0});
    try_control(search, old, old.holds ? TELETEXT_RELEASE : TELETEXT_HOLD,
                (ChipState){old.ink, old.background, !old.holds, 0});
}

// Takes on all the states that differ only in the held character. A code that replaces or forgets
// that character need follow only the best of them.
static void try_cell(RowSearch *search, ChipState state) {
    size_t best = index_of(state);
    for (state.held = 0; state.held < PATTERNS; state.held++) {
        size_t from = index_of(state);
        if (search->before[from] != UNREACHED) {
            best = search->before[from] < search->before[best] ? from : best;
            if (state.holds) {
                try_controls(search, state);
            } else {
                try_control(search, state, TELETEXT_HOLD,
                            (ChipState){state.ink, state.background, true, 0});
            }
        }
    }
    if (!state.holds && search->before[best] != UNREACHED) {
        try_controls(search, (ChipState){state.ink, state.background, false, best % PATTERNS});
    }
    unsigned patterns = search->before[best] == UNREACHED ? 0
                        : state.ink == NO_GRAPHICS        ? 1
                                                          : PATTERNS;
    for (state.held = 0; state.held < patterns; state.held++) {
        arrive(search, best, teletext_code_of_sixels(state.held), state,
               search->errors[state.ink][state.background][state.held]);
    }
}

static void convert_row(RowSearch *search, const Picture *picture, size_t margin, Data *grid,
                        size_t y) {
    for (size_t i = 0; i < STATES; i++) {
        search->after[i] = i == 0 ? 0 : UNREACHED;
    }
    for (search->column = 0; search->column < grid->width; search->column++) {
        for (size_t i = 0; i < STATES; i++) {
            search->before[i] = search->after[i];
            search->after[i] = UNREACHED;
        }
        size_t x =
            search->column < margin ? picture->width : (search->column - margin) * CELL_WIDTH;
        measure_cell(search, picture, x, y * CELL_HEIGHT);
        for (unsigned i = 0; i < STATES / PATTERNS; i++) {
            try_cell(search, (ChipState){i / 2 / COLOURS, i / 2 % COLOURS, i % 2, 0});
        }
    }
    size_t state = 0;
    for (size_t i = 0; i < STATES; i++) {
        state = search->after[i] < search->after[state] ? i : state;
    }
    for (size_t x = grid->width; x-- > 0; state = search->arrivals[x][state].from) {
        grid->items[y * grid->width + x] = search->arrivals[x][state].code;
    }
}

// A grid with no palette holds BBC colours.
static Picture picture_of_grid(BoundCall *call, const Data *grid) {
    Picture picture = picture_new(grid->width, grid->height);
    const Palette *palette = grid->palette ? grid->palette : &PALETTE_BBC;
    for (size_t i = 0; i < grid->count; i++) {
        uint32_t number =
            call_item(call, grid, i, palette->numbers[palette->count - 1], "its palette");
        picture.pixels[i] =
            PICTURE_OPAQUE | PALETTE_BBC.colours[palette_bbc_colour(palette, number) % COLOURS];
    }
    return picture;
}

static Data *convert(BoundCall *call, const Picture *picture) {
    enum { WORK_PER_CELL = 300 * 1000, MOST_ROWS = 256 };
    size_t columns = call_size(call, "columns", 1, TELETEXT_COLUMNS);
    size_t across = (picture->width + CELL_WIDTH - 1) / CELL_WIDTH;
    size_t rows = (picture->height + CELL_HEIGHT - 1) / CELL_HEIGHT;
    size_t margin =
        call_given(call, "margin") ? call_size(call, "margin", 0, columns - 1) : across < columns;
    if (margin + across > columns || rows > MOST_ROWS) {
        call_fail(call, NULL,
                  "the picture is %zu by %zu, and there is room for %zu by %d; width=78, height=75 "
                  "fills the screen",
                  picture->width, picture->height, (columns - margin) * CELL_WIDTH,
                  MOST_ROWS * CELL_HEIGHT);
    } else if (rows > TELETEXT_ROWS && !call_given(call, "height")) {
        call_warn(call, "the picture is %zu high, and the screen is %d; height= resizes it",
                  picture->height, TELETEXT_ROWS * CELL_HEIGHT);
    }
    if (!call_spend(call, WORK_PER_CELL * (double)(columns * rows))) {
        return NULL;
    }
    Data *grid = teletext_new_grid(call, columns, rows);
    RowSearch *search = memory_zeroed(1, sizeof *search);
    for (size_t y = 0; y < rows; y++) {
        convert_row(search, picture, margin, grid, y);
    }
    free(search);
    return grid;
}

Value generate_sixels(BoundCall *call) {
    Picture picture = {0};
    if (call_value(call, "pixels").kind != VALUE_STRING) {
        picture = picture_of_grid(call, pictures_sample(call, call_grid(call, "pixels")));
    } else if (pictures_decode(call, call_file(call, "pixels"), &picture)) {
        pictures_resize(call, &picture);
    }
    Data *grid = convert(call, &picture);
    picture_free(&picture);
    return grid ? teletext_finish(call, grid) : UNKNOWN_VALUE;
}
