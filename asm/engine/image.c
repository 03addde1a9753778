#include "asm/engine/image.h"

#include "asm/engine/cascade.h"
#include "asm/engine/pools.h"
#include "asm/engine/report.h"
#include "asm/engine/window.h"
#include "base/inlining.h"

// The address keeps counting past the end of memory, so that the error can say by how much.
enum { HIGHEST_ADDRESS = 1 << 24, BYTES_PER_STEP = 8, ENTRY_SIZE = 2 };

void image_init_main(Image *image) {
    *image = (Image){.low = MEMORY_SIZE};
    window_widen(image, 0, MEMORY_SIZE);
}

void image_free(Image *image) {
    window_release(image);
    ARRAY_FREE(image->homes);
    ARRAY_FREE(image->guards);
    ARRAY_FREE(image->observations);
    ARRAY_FREE(image->cleared);
}

// Bytes left by earlier layouts must not show through the gaps in this one.
static void blank_unwritten(uint8_t *restrict bytes, const uint8_t *restrict flags, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bytes[i] &= flags[i] & BYTE_WRITTEN ? 0xFF : 0;
    }
}

void image_begin_pass(Engine *engine, uint32_t origin) {
    Image *image = &engine->image;
    if (image->section && (origin != image->origin || image->capacity == 0)) {
        window_release(image);
    }
    if (image->high > image->low) {
        size_t count = image->high - image->low;
        memset(flags_at(image, image->low), 0, count);
        if (!engine->pass.rules.looks_down) {
            memset(byte_at(image, image->low), 0, count);
        }
        if (image->unpatched) {
            memset(image->unpatched + (image->low - image->base), 0, count * sizeof(Unpatched));
            engine->steps += count / BYTES_PER_STEP;
        }
    }
    image->origin = image->address = image->end = image->reach = origin;
    image->limit = NO_LIMIT;
    image->own_reservation = NO_RESERVATION;
    image->segment = image->last_traced = 0;
    image->entry_reserved = false;
    image->exactness = ADDRESS_EXACT;
    image->past_limit = (BadWrite){0};
    image->guards.count = image->observations.count = image->cleared.count = 0;
}

uint16_t image_home(Engine *engine) {
    Image *image = &engine->image;
    size_t clears = image->cleared.count;
    while (image->homes.count <= clears) {
        ARRAY_PUSH(image->homes, 0);
    }
    if (image->homes.items[clears] == 0 && engine->homes.count < UINT16_MAX) {
        ARRAY_PUSH(engine->homes, (Home){image->section, clears});
        image->homes.items[clears] = (uint16_t)engine->homes.count;
    }
    return image->homes.items[clears];
}

// ---- Going where code must not

static const Placement *owner_of(const Engine *engine, const BadWrite *write) {
    const Assembly *assembly = engine->assembly;
    for (size_t i = write->placements_before; i-- > 0;) {
        const Placement *placement = &assembly->placements.items[i];
        if (placement->section == image_section_number(engine) &&
            write->address - placement->address < placement->bytes.length) {
            return placement;
        }
    }
    return NULL;
}

static void report_overlap(Engine *engine, const BadWrite *overlap) {
    Diagnostic *error = report_error_in(
        engine, CODE_OVERLAP, overlap->statement, overlap->expansion, overlap->statement->span,
        "this overwrites what is already at %s: %u byte%s in all",
        show_address(engine, overlap->address), overlap->count, plural_s(overlap->count));
    const Placement *owner = error ? owner_of(engine, overlap) : NULL;
    if (owner) {
        report_note(engine, error, owner->span, "%s was first written here",
                    show_address(engine, overlap->address));
    } else if (engine->image.entry_reserved &&
               overlap->address < CHIP8_PROGRAM_START + ENTRY_SIZE) {
        report_note(engine, error, NO_SPAN,
                    "0x200 holds the jump to 'main', unless ': main' comes first there");
    }
}

void image_end_run(Engine *engine) {
    Image *image = &engine->image;
    if (image->overlap.statement) {
        report_overlap(engine, &image->overlap);
    }
    if (image->guard.statement) {
        uint32_t excess = image->address > image->guard.address
                              ? image->address - image->guard.address
                              : image->guard.count;
        (void)report_error_in(engine, CODE_GUARD, image->guard.statement, image->guard.expansion,
                              image->guard.statement->span,
                              "the code passes the guard at %s by %u byte%s",
                              show_address(engine, image->guard.address), excess, plural_s(excess));
    }
    if (image->overflow.statement) {
        (void)report_error_in(engine, CODE_TOO_BIG, image->overflow.statement,
                              image->overflow.expansion, image->overflow.statement->span,
                              "the code passes the end of memory by %u byte%s",
                              image->overflow.count, plural_s(image->overflow.count));
    }
    image->overlap = image->guard = image->overflow = (BadWrite){0};
    image->reach = higher(image->reach, higher(image->address, image->end));
}

static void note_bad_write(Engine *engine, BadWrite *kind, uint32_t address, uint32_t count) {
    if (!kind->statement) {
        *kind = (BadWrite){engine->statement, current_expansion(engine), address, 0,
                           engine->assembly->placements.count};
    }
    kind->count += count < HIGHEST_ADDRESS - kind->count ? count : 0;
}

static void check_byte(Engine *engine, uint32_t address, uint8_t byte) {
    Image *image = &engine->image;
    uint8_t flags = *flags_at(image, address);
    if (flags & BYTE_GUARD) {
        note_bad_write(engine, &image->guard, address, 1);
    } else if (flags & BYTE_USED) {
        if (image->section || address >= engine->dialect->first_kept_address) {
            engine->pass.wants_placements = true;
            note_bad_write(engine, &image->overlap, address, 1);
        }
    } else if (byte != 0) {
        (void)report_warning(engine, CODE_EARLY_READ, engine->statement->span,
                             "an @ above read %s as 0, before this wrote it; "
                             "@bytes reads the final image",
                             show_address(engine, address));
    }
}

// ---- Writing

static void record(Engine *engine, PlacementKind kind, uint32_t address, size_t count) {
    if (!engine->pass.rules.records_placements || engine->pass.unsettled || count == 0) {
        return;
    }
    const uint8_t *bytes = arena_copy(&engine->pass.arena, byte_at(&engine->image, address), count);
    Placement placement = {.kind = kind,
                           .cpu = engine->pass.cpu,
                           .address = address,
                           .section = image_section_number(engine),
                           .bytes = {bytes, count},
                           .span = engine->statement->span,
                           .expansion = current_expansion(engine)};
    ARRAY_PUSH(engine->assembly->placements, placement);
    engine->steps += 4;
}

static size_t clip_to_memory(Engine *engine, uint32_t address, size_t count) {
    size_t room = address < MEMORY_SIZE ? MEMORY_SIZE - address : 0;
    if (count > room) {
        size_t excess = count - room;
        note_bad_write(engine, &engine->image.overflow, address,
                       excess < HIGHEST_ADDRESS ? (uint32_t)excess : HIGHEST_ADDRESS - 1);
    }
    return count > room ? room : count;
}

static void write_bytes(Engine *engine, uint32_t start, const uint8_t *bytes, size_t count) {
    enum { NEEDS_CHECK = BYTE_USED | BYTE_GUARD | BYTE_PEEKED };
    const uint64_t each = 0x0101010101010101U;
    uint8_t *flags = flags_at(&engine->image, start);
    uint8_t *target = byte_at(&engine->image, start);
    size_t i = 0;
    // Eight at a time while none has a flag: data is most of what a big Octo game emits.
    for (uint64_t seen = 0; bytes && i + sizeof seen <= count; i += sizeof seen) {
        memcpy(&seen, flags + i, sizeof seen);
        if (seen & NEEDS_CHECK * each) {
            break;
        }
        memset(flags + i, BYTE_USED | BYTE_WRITTEN, sizeof seen);
        memcpy(target + i, bytes + i, sizeof seen);
    }
    for (; i < count; i++) {
        uint8_t byte = bytes ? bytes[i] : 0;
        if (flags[i] & NEEDS_CHECK) {
            check_byte(engine, start + (uint32_t)i, byte);
        }
        flags[i] |= BYTE_USED | BYTE_WRITTEN;
        target[i] = byte;
    }
}

static void check_section_bounds(Engine *engine, PlacementKind kind, uint32_t start, uint32_t end) {
    Image *image = &engine->image;
    if (end > image->limit) {
        note_bad_write(engine, &image->past_limit, start, 0);
    }
    // One warning is enough for a run of bytes.
    bool follows_another = start > image->base && (*flags_at(image, start - 1) & BYTE_USED);
    if (start < image->origin && kind != PLACED_SPACE && !follows_another &&
        !cascade_hides_address_error(engine)) {
        (void)report_warning(engine, CODE_SECTION, engine->statement->span,
                             "this is at %s, below the origin of the section '%s', so it is not "
                             "among that section's bytes",
                             show_address(engine, start), image->section->name->text.chars);
    }
}

// The usual case: an instruction or a number on free bytes of the main image, with nothing to check
// or to record. False if it is not that.
static inline bool emit_quickly(Engine *engine, const uint8_t *bytes, size_t count) {
    Image *image = &engine->image;
    uint32_t start = image->address;
    uint32_t flags = 0;
    if (count - 1 >= sizeof flags || !bytes || start > MEMORY_SIZE - sizeof flags ||
        image->section || engine->reserved_by || image->exactness == ADDRESS_UNKNOWN ||
        engine->pass.rules.records_placements) {
        return false;
    }
    uint8_t *marks = image->flags + start;
    memcpy(&flags, marks, sizeof flags);
    if (flags & ~(BYTE_WRITTEN * 0x01010101U)) {
        return false;
    }
    // These four places cover any count from 1 to 4, with no branch on it.
    size_t places[] = {0, (count - 1) / 2, count / 2, count - 1};
    uint8_t *target = image->bytes + start;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        marks[places[i]] = BYTE_USED | BYTE_WRITTEN;
        target[places[i]] = bytes[places[i]];
    }
    image->address = start + (uint32_t)count;
    image->low = lower(start, image->low);
    image->high = higher(image->address, image->high);
    image->end = higher(image->address, image->end);
    return true;
}

static NEVER_INLINE void emit_with_checks(Engine *engine, PlacementKind kind, const uint8_t *bytes,
                                          size_t count) {
    Image *image = &engine->image;
    uint32_t start = image->address;
    size_t fitting = image->exactness == ADDRESS_UNKNOWN ? 0 : clip_to_memory(engine, start, count);
    if (fitting > 0) {
        uint32_t end = start + (uint32_t)fitting;
        window_touch(image, start, end);
        if (image->section) {
            check_section_bounds(engine, kind, start, end);
        }
        if (engine->reserved_by) {
            pools_check_write(engine, start, end);
        }
        write_bytes(engine, start, bytes, fitting);
        image->end = higher(end, image->end);
        record(engine, kind, start, fitting);
    }
    image->address = count < HIGHEST_ADDRESS - start ? start + (uint32_t)count : HIGHEST_ADDRESS;
    engine->steps += fitting / BYTES_PER_STEP;
}

void image_emit(Engine *engine, PlacementKind kind, const uint8_t *bytes, size_t count) {
    if (!emit_quickly(engine, bytes, count)) {
        emit_with_checks(engine, kind, bytes, count);
    }
}

void image_new_segment(Engine *engine) {
    engine->image.segment = ++engine->pass.segments;
    engine->pass.drift = 0;
}

void image_guard(Engine *engine, uint32_t address) {
    window_touch(&engine->image, address, address + 1);
    *flags_at(&engine->image, address) |= BYTE_GUARD;
    ARRAY_PUSH(engine->image.guards, address);
}

void image_clear(Engine *engine, uint32_t start, uint32_t end) {
    Image *image = &engine->image;
    image_end_run(engine);
    start = higher(start, image->base);
    end = higher(start, lower(end, image->base + image->capacity));
    Cleared cleared = {.address = image->address};
    size_t count = end - start;
    if (count > 0 && engine->has_readings) {
        uint8_t *bytes = arena_copy(&engine->pass.arena, byte_at(image, start), count);
        blank_unwritten(bytes, flags_at(image, start), count);
        cleared = (Cleared){start, end, image->address, bytes,
                            arena_copy(&engine->pass.arena, flags_at(image, start), count)};
        engine->steps += count / BYTES_PER_STEP;
    }
    ARRAY_PUSH(image->cleared, cleared);
    if (count > 0) {
        window_touch(image, start, end);
        memset(byte_at(image, start), 0, count);
        memset(flags_at(image, start), BYTE_WRITTEN, count);
    }
    engine->steps += 2 + count / 64;
}

// ---- Reading during a pass

// The loop has no exit, so that a compiler can turn it into vector code.
static bool are_written(const uint8_t *flags, size_t count) {
    uint8_t common = BYTE_WRITTEN;
    for (size_t i = 0; i < count; i++) {
        common &= flags[i];
    }
    return common != 0;
}

// A byte that this pass has not written shows what the last pass left there, as in BeebAsm.
static void observe(Engine *engine, uint32_t start, uint32_t end) {
    enum { STRIDE = 64 };
    Image *image = &engine->image;
    window_touch(image, start, end);
    engine->steps += (end - start) / BYTES_PER_STEP;
    const uint8_t *flags = flags_at(image, start);
    for (uint32_t i = 0, count = end - start; i < count;) {
        while (i + STRIDE <= count && are_written(flags + i, STRIDE)) {
            i += STRIDE;
        }
        while (i < count && (flags[i] & BYTE_WRITTEN)) {
            i++;
        }
        uint32_t gap = i;
        while (i < count && !(flags[i] & BYTE_WRITTEN)) {
            i++;
        }
        if (i > gap) {
            Bytes seen = {arena_copy(&engine->pass.arena, byte_at(image, start + gap), i - gap),
                          i - gap};
            ARRAY_PUSH(image->observations,
                       (Observation){start + gap, seen, engine->statement->span});
            engine->steps += 4;
        }
    }
}

Bytes image_snapshot(Engine *engine, uint32_t start, uint32_t end) {
    Image *image = &engine->image;
    size_t length = end - start;
    uint8_t *copy = arena_alloc(&engine->pass.arena, length);
    if (length > 0) {
        observe(engine, start, end);
        memcpy(copy, byte_at(image, start), length);
    }
    if (image->section) {
        image->section->taken = engine->pass.stamp;
    }
    return (Bytes){copy, length};
}

void image_copy(Engine *engine, uint32_t start, uint32_t end, uint32_t target) {
    Image *image = &engine->image;
    uint32_t length = end - start;
    // BeebAsm's first pass copies the marks alone, which a SAVE above can show.
    engine->pass.unsettled |= !engine->pass.rules.looks_down;
    if (length == 0) {
        return;
    }
    observe(engine, start, end);
    window_touch(image, target, target + length);
    const uint8_t *from = flags_at(image, start);
    uint8_t *to = flags_at(image, target);
    for (uint32_t step = 0; step < length; step++) {
        uint32_t i = target < start ? step : length - 1 - step;
        if (to[i] & BYTE_GUARD) {
            (void)report_error(engine, CODE_GUARD, engine->statement->span,
                               "the copy covers the guard at %s", show_address(engine, target + i));
            return;
        }
        to[i] |= (from[i] & BYTE_USED) | BYTE_WRITTEN | BYTE_COPIED;
    }
    image->end = higher(target + length, image->end);
    if (engine->pass.rules.looks_down) {
        memmove(byte_at(image, target), byte_at(image, start), length);
        record(engine, PLACED_COPY, target, length);
    }
}

static void warn_of_placeholder(Engine *engine, const Image *image, const Observation *seen) {
    for (uint32_t i = 0, at = seen->address; i < seen->bytes.length; i++, at++) {
        if (seen->bytes.data[i] != *byte_at(image, at) && !(*flags_at(image, at) & BYTE_COPIED)) {
            (void)report_warning(engine, CODE_EARLY_READ, seen->span,
                                 "the byte at %s is not final until further down, so this takes a "
                                 "placeholder, as BeebAsm does; move it below that code",
                                 show_address(engine, at));
            return;
        }
    }
}

void image_end_pass(Engine *engine, Image *image) {
    Pass *pass = &engine->pass;
    if (image->high > image->low) {
        blank_unwritten(byte_at(image, image->low), flags_at(image, image->low),
                        image->high - image->low);
        engine->steps += (image->high - image->low) / 64;
    }
    for (size_t i = 0; i < image->observations.count; i++) {
        const Observation *seen = &image->observations.items[i];
        const uint8_t *now = byte_at(image, seen->address);
        if (memcmp(seen->bytes.data, now, seen->bytes.length) == 0) {
            continue;
        }
        if (pass->rules.keeps_assignments) {
            warn_of_placeholder(engine, image, seen);
            continue;
        }
        pass->unsettled = true;
        pass->fingerprint = hash_bytes(pass->fingerprint, now, seen->bytes.length);
        pass->stale_observation =
            pass->stale_observation.start ? pass->stale_observation : seen->span;
    }
}

// ---- Octo's entry jump

void image_reserve_entry(Engine *engine) {
    Image *image = &engine->image;
    memset(image->bytes + CHIP8_PROGRAM_START, 0, ENTRY_SIZE);
    memset(image->flags + CHIP8_PROGRAM_START, BYTE_USED | BYTE_WRITTEN, ENTRY_SIZE);
    image->address = image->end = CHIP8_PROGRAM_START + ENTRY_SIZE;
    image->entry_reserved = true;
    window_touch(image, CHIP8_PROGRAM_START, image->address);
}

void image_release_entry(Engine *engine) {
    Image *image = &engine->image;
    image_end_run(engine);
    memset(image->flags + CHIP8_PROGRAM_START, 0, ENTRY_SIZE);
    image->end = image->end == CHIP8_PROGRAM_START + ENTRY_SIZE ? CHIP8_PROGRAM_START : image->end;
    image->address = CHIP8_PROGRAM_START;
    image->entry_reserved = false;
}

void image_fill_entry(Engine *engine, uint16_t instruction) {
    engine->image.bytes[CHIP8_PROGRAM_START] = (uint8_t)(instruction >> 8);
    engine->image.bytes[CHIP8_PROGRAM_START + 1] = (uint8_t)instruction;
    record(engine, PLACED_INSTRUCTION, CHIP8_PROGRAM_START, ENTRY_SIZE);
}
