// The kinds of diagnostic. Tools match on these names, so none is ever renamed or given another
// meaning; a message's wording may change. docs/assembling.md lists them for users.
#ifndef ADDER_BASE_DIAGNOSTIC_CODES_H
#define ADDER_BASE_DIAGNOSTIC_CODES_H

// clang-format off
#define DIAGNOSTIC_CODES(X) \
    X(SYNTAX, "syntax") \
    X(UNBALANCED, "unbalanced") \
    X(MISPLACED, "misplaced") \
    X(UNDEFINED, "undefined") \
    X(REDEFINED, "redefined") \
    X(AMBIGUOUS, "ambiguous") \
    X(UNUSED, "unused") \
    X(ARGUMENTS, "arguments") \
    X(TYPE, "type") \
    X(RANGE, "range") \
    X(ARITHMETIC, "arithmetic") \
    X(CHARACTER, "character") \
    X(INSTRUCTION, "instruction") \
    X(BRANCH, "branch") \
    X(OVERLAP, "overlap") \
    X(GUARD, "guard") \
    X(TOO_BIG, "too-big") \
    X(SECTION, "section") \
    X(RESERVED, "reserved") \
    X(CYCLE, "cycle") \
    X(UNSETTLED, "unsettled") \
    X(EARLY_READ, "early-read") \
    X(SLIP, "slip") \
    X(GENERATOR, "generator") \
    X(FILE, "file") \
    X(ASSERTION, "assertion") \
    X(USER, "user") \
    X(STRICT, "strict") \
    X(LIMIT, "limit") \
    X(OUTPUT, "output") \
    X(SETTINGS, "settings") \
    X(BUILD, "build") \
    X(CRASH, "crash") \
    X(COMMAND, "command")
// clang-format on

typedef enum DiagnosticCode {
#define X(constant, name) CODE_##constant,
    DIAGNOSTIC_CODES(X)
#undef X
} DiagnosticCode;

#endif
