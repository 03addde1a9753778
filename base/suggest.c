#include "base/suggest.h"

enum { LONGEST_WORD = 64, MOST_SLIPS = 3 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Insertions, deletions, replacements and swaps of neighbours each count one.
// Gives up with more than `allowed` as soon as the answer must be.
static size_t edit_distance(Text a, Text b, size_t allowed) {
    size_t rows[3][LONGEST_WORD + 1];
    for (size_t j = 0; j <= b.length; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a.length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        size_t least = row[0] = i;
        for (size_t j = 1; j <= b.length; j++) {
            bool same = ascii_upper(a.chars[i - 1]) == ascii_upper(b.chars[j - 1]);
            row[j] = smaller(above[j - 1] + !same, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a.chars[i - 1] == b.chars[j - 2] &&
                a.chars[i - 2] == b.chars[j - 1]) {
                row[j] = smaller(row[j], rows[(i - 2) % 3][j - 2] + 1);
            }
            least = smaller(least, row[j]);
        }
        if (least > allowed) {
            return least;
        }
    }
    return rows[a.length % 3][b.length];
}

void suggestion_consider(Suggestion *suggestion, Text candidate) {
    Text word = suggestion->word;
    size_t allowed = smaller(word.length / 3, MOST_SLIPS);
    if (word.length > LONGEST_WORD || candidate.length > LONGEST_WORD ||
        candidate.length > word.length + allowed || word.length > candidate.length + allowed ||
        text_equal(word, candidate)) {
        return;
    }
    size_t distance = edit_distance(word, candidate, allowed);
    if (distance <= allowed && (!suggestion->best.chars || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

bool suggestion_refuse(Suggestion suggestion, const char *what, Problem *problem) {
    problem_set(problem, "%s '%.*s'", what, TEXT_ARGS(suggestion.word));
    if (suggestion.best.chars) {
        problem_set(problem, "%s; did you mean '%.*s'?", problem->text, TEXT_ARGS(suggestion.best));
        problem_correct(problem, suggestion.word, suggestion.best);
    }
    return false;
}
