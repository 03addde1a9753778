// The assembler as a library: options and a file system in, an Assembly out.
#ifndef ADDER_ASM_ASSEMBLE_H
#define ADDER_ASM_ASSEMBLE_H

#include <time.h>

#include "backends/chip8/opcodes.h"
#include "base/buffer.h"
#include "base/diagnostics.h"
#include "base/files.h"
#include "base/value.h"

enum { MEMORY_SIZE = 0x10000 };

typedef enum Syntax { SYNTAX_BEEB, SYNTAX_OCTO } Syntax;

typedef enum InstructionSet { INSTRUCTIONS_MOS6502, INSTRUCTIONS_CHIP8 } InstructionSet;

typedef enum Verbosity {
    VERBOSITY_FROM_SOURCE, // the symbol VERBOSE decides
    VERBOSITY_QUIET,
    VERBOSITY_LISTING,
} Verbosity;

typedef struct Definition {
    const char *name;
    Value value;
} Definition;

typedef struct AssemblyOptions {
    Syntax syntax;
    const FileSystem *files;
    StringList sources; // read in order, as one program
    StringList include_paths;
    const Definition *definitions;
    size_t definition_count;
    Verbosity verbosity;
    bool strict;                   // refuse what BeebAsm or Octo would
    bool warn_all;                 // about legal code that is usually a slip
    bool warn_unused;              // about labels
    bool spaced_mnemonics;         // BeebAsm's -w
    bool visual_c_places;          // BeebAsm's -vc, for FILELINE$ and CALLSTACK$
    bool has_disc;                 // PUTBASIC has somewhere to put its file
    bool octopus_2;                // name image tiles as Octopus 2 does
    bool keep_details;             // fill in placements, inner symbols and the index
    const char *default_save_name; // for a SAVE that gives none; may be NULL
    bool check_platform;
    Chip8Platform platform;
    struct tm now;          // for TIME$
    uint32_t random_seed;   // for RND before any RANDOMIZE
    uint32_t step_limit;    // for a caller that must answer sooner than LIMIT_STEPS allows; or 0
    bool omits_label_paths; // under keep_details: Symbol.path is not needed, and loops make it slow

    // An earlier assembly, made with keep_details and no lender of its own, whose generators'
    // results may be used again. It must outlive the result. May be NULL.
    const struct Assembly *lender;

    // Asked now and then during a long run, which ends with an error if it says so. May be NULL.
    bool (*interrupted)(void *context);
    void *interrupt_context;
    struct GeneratorCache *cache; // results from earlier runs, which this adds to; may be NULL
    const struct Host *threads;   // to pack on several processors; may be NULL
} AssemblyOptions;

// One call of a macro or a function, on the way to a statement or a term.
typedef struct Expansion {
    const struct Expansion *caller;
    const char *macro;
    Span call;
    bool is_function;
} Expansion;

// What SAVE, PUTFILE, PUTTEXT, PUTBASIC or @save asked for.
typedef struct SavedFile {
    const char *name;
    Bytes contents;
    uint32_t load;
    uint32_t exec;
    bool locked;
    bool disc_only; // from a PUT directive, so never written back to the host
    Span span;
} SavedFile;

typedef enum SymbolKind { SYMBOL_LABEL, SYMBOL_CONSTANT, SYMBOL_ALIAS } SymbolKind;

typedef struct Symbol {
    const char *name;
    const char *path; // of a label, as BeebAsm's -dd gives it: ".outer.inner"; needs keep_details
    SymbolKind kind;
    bool top_level;
    Value value;
    Span span;             // NO_SPAN for one from the command line
    uint32_t section;      // of a label
    size_t next_placement; // how many placements came before it
} Symbol;

typedef enum PlacementKind {
    PLACED_INSTRUCTION, // exactly one
    PLACED_DATA,
    PLACED_SPACE, // SKIP, SKIPTO and ALIGN
    PLACED_COPY,  // the target of COPYBLOCK
} PlacementKind;

// The bytes that one statement made. A later CLEAR may let another take the same addresses.
typedef struct Placement {
    PlacementKind kind;
    uint8_t cpu; // a Mos6502Cpu, for the 6502
    uint32_t address;
    uint32_t section;
    Bytes bytes;
    Span span;
    const Expansion *expansion; // innermost first; NULL outside macros
} Placement;

typedef struct Breakpoint {
    const char *name;
    uint32_t address;
    uint32_t section;
} Breakpoint;

typedef struct Monitor {
    const char *name;
    bool is_register;
    uint32_t base;      // an address, or a register's number
    uint32_t length;    // unless it has a format
    const char *format; // such as "x=%i", or NULL
} Monitor;

typedef struct AddressRange {
    uint32_t start;
    uint32_t end; // one past the last
} AddressRange;

// Code and data with an address of its own. Other records name one by its index in the Assembly
// plus 1; 0 stands for the main image, outside every section.
typedef struct Section {
    const char *name;
    uint32_t origin;
    uint32_t size;
    uint32_t limit; // MEMORY_SIZE unless it has one
    bool has_limit;
    Bytes bytes; // as @bytes gives them
    const uint32_t *guards;
    size_t guard_count;
    Span span; // of the @section that has its options
} Section;

// One that the program does not declare has no ranges and NO_SPAN: it stands for the reservations
// that took their default addresses, such as the library's zero page.
typedef struct Pool {
    const char *name;
    const AddressRange *ranges;
    size_t range_count;
    Span span;
} Pool;

typedef struct Reservation {
    uint32_t pool;    // its index in the Assembly
    const char *name; // of the symbol or the section that it was made for, or NULL
    uint32_t address; // past the pool's end if that is full
    uint32_t size;
    bool shared; // a scratch variable, which may overlap others
    Span span;
} Reservation;

// Owns all that it points to, but for the source texts, which stay the file system's.
typedef struct Assembly {
    Syntax syntax;
    InstructionSet instruction_set;
    const char *hex_prefix; // as the syntax writes it
    SourceMap sources;
    Diagnostics diagnostics; // if it holds errors, the rest is as much as could be worked out
    Buffer printed;          // PRINT and the -v listing
    Buffer progress;         // the lines of BeebAsm's -v that go to standard error
    unsigned passes;
    bool was_interrupted;
    bool ran_generators;  // rather than borrowing all their results
    bool lender_is_stale; // a file that its generators read has changed

    const uint8_t *memory; // the main image: MEMORY_SIZE bytes, as they stand at the end
    Bytes rom;             // Octo: from 0x200 to the last byte emitted
    uint32_t used_start;   // the lowest address in use, and one past the highest
    uint32_t used_end;
    uint8_t cpu;         // the newest Mos6502Cpu that it selected
    bool has_entry_jump; // the ROM starts with a jump to `main`, which is the last placement

    ARRAY(SavedFile) saved; // these lists are all in the order that the statements ran
    ARRAY(Symbol) symbols;
    ARRAY(Placement) placements;
    ARRAY(uint32_t) guards; // of the main image
    ARRAY(Section) sections;
    ARRAY(Pool) pools;
    ARRAY(Reservation) reservations;
    ARRAY(Breakpoint) breakpoints;
    ARRAY(Monitor) monitors;
    ARRAY(Symbol) aliases; // each meaning that an alias has had; needs keep_details
    ARRAY(Span) not_taken; // the insides of arms that never ran; needs keep_details

    struct Engine *engine;
    struct Index *index; // see assembly_index
} Assembly;

// Never NULL: failure is told by the diagnostics. The options must outlive the result.
Assembly *assemble(const AssemblyOptions *options);

// Evaluates one expression after the last statement, with the program's top-level names in view.
// It is in the program's syntax; in Octo's it is what may stand between { and }. Paths start from
// the working folder. With no sources, this is a calculator. Failure is told in `problem`;
// warnings are added to the diagnostics.
bool assembly_evaluate(Assembly *assembly, Text expression, Value *value, Problem *problem);

// The definitions and uses of its names (asm/index/index.h), worked out when first asked for.
// Without keep_details it lacks what only running the program can tell.
const struct Index *assembly_index(Assembly *assembly);

void assembly_free(Assembly *assembly);

#endif
