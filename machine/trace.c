#include "machine/trace.h"

#include "base/unicode.h"
#include "machine/game_report.h"
#include "machine/places.h"

enum { INSTRUCTION_COLUMN = 44, REGISTER_COLUMN = 64 };

typedef struct TracedInstruction {
    Executed executed;
    const Placement *placement;
    uint32_t frame;
    uint32_t unlisted; // how many more ran in ROM after it
} TracedInstruction;

// A program with a source is listed without the insides of the operating system, where a BBC Micro
// spends most of its time.
static bool is_in_rom(const Trace *trace, const TracedInstruction *traced) {
    return trace->game->index && game_cpu(trace->game) == &MOS6502_CPU && !traced->placement &&
           traced->executed.address >= SIDEWAYS_START;
}

static void see(void *context, const Executed *batch, size_t count) {
    Trace *trace = context;
    const Placement *placement = NULL;
    for (size_t i = 0; i < count; i++) {
        placement = game_follow(trace->game, placement, &batch[i]);
        TracedInstruction traced = {batch[i], placement, trace->game->frames_begun - 1, 0};
        size_t last = (trace->count + LIMIT_TRACED_INSTRUCTIONS - 1) % LIMIT_TRACED_INSTRUCTIONS;
        if (trace->count > 0 && is_in_rom(trace, &trace->instructions.items[last]) &&
            is_in_rom(trace, &traced)) {
            trace->instructions.items[last].unlisted++;
            continue;
        }
        if (trace->count < LIMIT_TRACED_INSTRUCTIONS) {
            ARRAY_PUSH(trace->instructions, traced);
        } else {
            trace->instructions.items[trace->count % LIMIT_TRACED_INSTRUCTIONS] = traced;
        }
        trace->count++;
    }
}

void trace_begin(Trace *trace, Game *game) {
    trace->game = game;
    game_add_watcher(game, (Watcher){trace, see, NULL});
}

// The aliases at each placement, found when first needed; the last row is for no placement.
typedef struct AliasCache {
    Arena arena;
    const char ***rows;
} AliasCache;

static const char **aliases_at(const Game *game, AliasCache *cache, const Placement *placement) {
    const Assembly *assembly = game->index ? game->index->assembly : NULL;
    size_t count = assembly ? assembly->placements.count : 0;
    size_t row = assembly && placement ? (size_t)(placement - assembly->placements.items) : count;
    if (!cache->rows) {
        cache->rows = ARENA_ARRAY(&cache->arena, const char **, count + 1);
    }
    if (!cache->rows[row]) {
        cache->rows[row] = ARENA_ARRAY(&cache->arena, const char *, game_cpu(game)->general_count);
        for (size_t i = 0; i < game_cpu(game)->general_count; i++) {
            cache->rows[row][i] = place_alias_of(game, placement, i);
        }
    }
    return cache->rows[row];
}

static void write_line(const Game *game, const TracedInstruction *traced, const char **aliases,
                       Buffer *out) {
    const Cpu *cpu = game_cpu(game);
    const Executed *executed = &traced->executed;
    size_t start = out->length;
    buffer_format(out, "%6u %10llu  %s%04X ", traced->frame, (unsigned long long)executed->clock,
                  cpu->hex_prefix, executed->address);
    (void)place_append_label(game, executed->address, traced->placement, out);
    buffer_pad(out, start + INSTRUCTION_COLUMN);
    cpu->disassemble(game->machine, executed->address, executed->bytes, NULL, out);
    buffer_pad(out, start + REGISTER_COLUMN);
    for (size_t i = 0; i < cpu->general_count; i++) {
        const char *alias = aliases[i];
        buffer_string(out, cpu->registers[i].name);
        if (alias) {
            buffer_byte(out, '/');
            unicode_append_printable(out, text_of(alias));
        }
        buffer_byte(out, '=');
        buffer_hex(out, executed->registers[i], 2);
        buffer_byte(out, ' ');
    }
    cpu->describe_recorded(executed->registers + cpu->general_count, out);
    if (traced->placement && traced->placement->span.start) {
        buffer_string(out, "  ");
        game_report_line(game, traced->placement->span, out);
    }
    buffer_byte(out, '\n');
}

void trace_write(const Trace *trace, Buffer *out) {
    AliasCache cache = {0};
    uint64_t first = trace->count - trace->instructions.count;
    if (first > 0) {
        buffer_format(out, "# only the last %d of %llu instructions are listed\n",
                      LIMIT_TRACED_INSTRUCTIONS, (unsigned long long)trace->count);
    }
    for (uint64_t i = first; i < trace->count; i++) {
        const TracedInstruction *traced = &trace->instructions.items[i % LIMIT_TRACED_INSTRUCTIONS];
        buffer_string(out, traced->executed.starts_interrupt ? "# interrupt\n" : "");
        write_line(trace->game, traced, aliases_at(trace->game, &cache, traced->placement), out);
        if (traced->unlisted > 0) {
            buffer_format(out, "# and %u more in ROM\n", traced->unlisted);
        }
    }
    arena_free(&cache.arena);
}

void trace_free(Trace *trace) {
    ARRAY_FREE(trace->instructions);
}
