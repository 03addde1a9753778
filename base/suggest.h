// "Did you mean": the candidate nearest to a word that was not recognised.
#ifndef ADDER_BASE_SUGGEST_H
#define ADDER_BASE_SUGGEST_H

#include "base/problem.h"
#include "base/text.h"

typedef struct Suggestion {
    Text word;
    Text best; // chars is NULL until a candidate is near enough
    size_t distance;
} Suggestion;

static inline Suggestion suggestion_for(Text word) {
    return (Suggestion){.word = word};
}

// Letter case costs nothing; a slip is allowed for every three characters. The first best wins.
void suggestion_consider(Suggestion *suggestion, Text candidate);

// Sets the problem to "WHAT 'word'; did you mean 'best'?" and gives false.
bool suggestion_refuse(Suggestion suggestion, const char *what, Problem *problem);

#endif
