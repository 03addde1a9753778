#include "asm/engine/image.h"

#include "asm/engine/evaluate.h"
#include "asm/engine/report.h"
#include "asm/engine/scopes.h"

// The address keeps counting past the end of memory, so that the error can say by how much.
enum { HIGHEST_ADDRESS = 1 << 24, BYTES_PER_STEP = 8, ENTRY_SIZE = 2 };

void image_init(Image *image) {
    *image = (Image){.bytes = memory_zeroed(MEMORY_SIZE, 1),
                     .flags = memory_zeroed(MEMORY_SIZE, 1),
                     .low = MEMORY_SIZE};
}

void image_free(Image *image) {
    free(image->bytes);
    free(image->flags);
    free(image->unpatched);
    free(image->final);
    ARRAY_FREE(image->observations);
    ARRAY_FREE(image->final_reads);
}

static void touch(Image *image, uint32_t start, uint32_t end) {
    image->low = start < image->low ? start : image->low;
    image->high = end > image->high ? end : image->high;
}

// Bytes left by earlier layouts must not show through the gaps in this one.
static void forget_unwritten(Engine *engine) {
    Image *image = &engine->image;
    uint8_t *restrict bytes = image->bytes;
    const uint8_t *restrict flags = image->flags;
    for (size_t at = image->low, end = image->high; at < end; at++) {
        bytes[at] &= flags[at] & BYTE_WRITTEN ? 0xFF : 0;
    }
    engine->steps += (image->high > image->low ? image->high - image->low : 0) / 64;
}

void image_begin_pass(Engine *engine) {
    Image *image = &engine->image;
    if (image->high > image->low) {
        memset(image->flags + image->low, 0, image->high - image->low);
        if (image->unpatched) {
            memset(image->unpatched + image->low, 0,
                   (image->high - image->low) * sizeof(Unpatched));
            engine->steps += (image->high - image->low) / BYTES_PER_STEP;
        }
    }
    image->address = image->end = image->segment = 0;
    image->entry_reserved = image->overlapped = false;
    image->exactness = ADDRESS_EXACT;
    image->observations.count = image->final_reads.count = 0;
}

// ---- Going where code must not

static const Placement *owner_of(const Engine *engine, const BadWrite *write) {
    const Assembly *assembly = engine->assembly;
    for (size_t i = write->placements_before; i-- > 0;) {
        const Placement *placement = &assembly->placements.items[i];
        if (write->address - placement->address < placement->bytes.length) {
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
    uint8_t flags = image->flags[address];
    if (flags & BYTE_GUARD) {
        note_bad_write(engine, &image->guard, address, 1);
    } else if (flags & BYTE_USED) {
        if (address >= engine->dialect->first_kept_address) {
            image->overlapped = true;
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
    Bytes bytes = {arena_copy(&engine->pass.arena, engine->image.bytes + address, count), count};
    Placement placement = {kind,  engine->pass.cpu,        address,
                           bytes, engine->statement->span, current_expansion(engine)};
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
    uint8_t *flags = engine->image.flags + start;
    uint8_t *target = engine->image.bytes + start;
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

void image_emit(Engine *engine, PlacementKind kind, const uint8_t *bytes, size_t count) {
    Image *image = &engine->image;
    uint32_t start = image->address;
    size_t fitting = image->exactness == ADDRESS_UNKNOWN ? 0 : clip_to_memory(engine, start, count);
    if (fitting > 0) {
        uint32_t end = start + (uint32_t)fitting;
        write_bytes(engine, start, bytes, fitting);
        touch(image, start, end);
        image->end = end > image->end ? end : image->end;
        record(engine, kind, start, fitting);
    }
    image->address = count < HIGHEST_ADDRESS - start ? start + (uint32_t)count : HIGHEST_ADDRESS;
    engine->steps += fitting / BYTES_PER_STEP;
}

void image_new_segment(Engine *engine) {
    engine->image.segment++;
    engine->pass.drift = 0;
}

void image_guard(Engine *engine, uint32_t address) {
    engine->image.flags[address] |= BYTE_GUARD;
    touch(&engine->image, address, address + 1);
    ARRAY_PUSH(engine->assembly->guards, address);
}

void image_clear(Engine *engine, uint32_t start, uint32_t end) {
    image_end_run(engine);
    memset(engine->image.bytes + start, 0, end - start);
    memset(engine->image.flags + start, BYTE_WRITTEN, end - start);
    touch(&engine->image, start, end);
    engine->steps += (end - start) / 64;
}

// ---- Reading

// A byte that this pass has not written shows what the last pass left there, as in BeebAsm.
static void observe(Engine *engine, uint32_t start, uint32_t end) {
    Image *image = &engine->image;
    engine->steps += (end - start) / BYTES_PER_STEP;
    const uint8_t *flags = image->flags;
    for (uint32_t at = start; at < end;) {
        while (at < end && (flags[at] & BYTE_WRITTEN)) {
            at++;
        }
        uint32_t gap = at;
        while (at < end && !(flags[at] & BYTE_WRITTEN)) {
            at++;
        }
        if (at > gap) {
            Bytes seen = {arena_copy(&engine->pass.arena, image->bytes + gap, at - gap), at - gap};
            ARRAY_PUSH(image->observations, (Observation){gap, seen, engine->statement->span});
            engine->steps += 4;
        }
    }
}

Bytes image_snapshot(Engine *engine, uint32_t start, uint32_t end) {
    observe(engine, start, end);
    size_t length = end - start;
    return (Bytes){arena_copy(&engine->pass.arena, engine->image.bytes + start, length), length};
}

void image_copy(Engine *engine, uint32_t start, uint32_t end, uint32_t target) {
    Image *image = &engine->image;
    uint32_t length = end - start;
    observe(engine, start, end);
    for (uint32_t step = 0; step < length; step++) {
        uint32_t i = target < start ? step : length - 1 - step;
        if (image->flags[target + i] & BYTE_GUARD) {
            (void)report_error(engine, CODE_GUARD, engine->statement->span,
                               "the copy covers the guard at %s", show_address(engine, target + i));
            return;
        }
        image->flags[target + i] |=
            (image->flags[start + i] & BYTE_USED) | BYTE_WRITTEN | BYTE_COPIED;
    }
    touch(image, target, target + length);
    image->end = target + length > image->end ? target + length : image->end;
    // BeebAsm's first pass copies the marks alone, which a SAVE above can show.
    if (!engine->pass.rules.looks_down) {
        engine->pass.unsettled = true;
        return;
    }
    memmove(image->bytes + target, image->bytes + start, length);
    record(engine, PLACED_COPY, target, length);
}

static void warn_of_placeholder(Engine *engine, const Observation *seen) {
    for (uint32_t i = 0, at = seen->address; i < seen->bytes.length; i++, at++) {
        if (seen->bytes.data[i] != engine->image.bytes[at] &&
            !(engine->image.flags[at] & BYTE_COPIED)) {
            (void)report_warning(engine, CODE_EARLY_READ, seen->span,
                                 "the byte at %s is not final until further down, so this takes a "
                                 "placeholder, as BeebAsm does; move it below that code",
                                 show_address(engine, at));
            return;
        }
    }
}

void image_end_pass(Engine *engine) {
    Image *image = &engine->image;
    image_end_run(engine);
    forget_unwritten(engine);
    for (size_t i = 0; i < image->observations.count; i++) {
        const Observation *seen = &image->observations.items[i];
        const uint8_t *now = image->bytes + seen->address;
        if (memcmp(seen->bytes.data, now, seen->bytes.length) == 0) {
            continue;
        }
        if (!engine->pass.rules.keeps_assignments) {
            engine->pass.unsettled = true;
            engine->pass.fingerprint =
                hash_bytes(engine->pass.fingerprint, now, seen->bytes.length);
            continue;
        }
        warn_of_placeholder(engine, seen);
    }
}

bool image_read_final(Engine *engine, uint32_t start, uint32_t end, Span span, Bytes *bytes) {
    Image *image = &engine->image;
    engine->evaluation.guessed = engine->pass.demanded_unknown = true;
    engine->steps += 4;
    ARRAY_PUSH(image->final_reads, (FinalRead){start, end, span});
    if (image->final) {
        *bytes = (Bytes){image->final + start, end - start};
    }
    return image->final != NULL;
}

bool image_confirm_final(Engine *engine, Span *stale) {
    Image *image = &engine->image;
    for (size_t i = 0; i < image->final_reads.count; i++) {
        FinalRead read = image->final_reads.items[i];
        if (!image->final || memcmp(image->final + read.start, image->bytes + read.start,
                                    read.end - read.start) != 0) {
            image->final = memory_resize(image->final, MEMORY_SIZE);
            memcpy(image->final, image->bytes, MEMORY_SIZE);
            image->final_hash = hash_bytes(0, image->final, MEMORY_SIZE);
            engine->steps += MEMORY_SIZE / BYTES_PER_STEP;
            *stale = read.span;
            return false;
        }
    }
    return true;
}

Value image_peek(Engine *engine, const Term *term, Value address) {
    Image *image = &engine->image;
    int32_t at = 0;
    Bytes final;
    if (!expect_int32(engine, address, term->span, &at)) {
        return UNKNOWN_VALUE;
    }
    if (at < 0 || at >= MEMORY_SIZE) {
        return value_of_number(0);
    }
    if (image->flags[at] & BYTE_USED) {
        Unpatched bits = image->unpatched ? image->unpatched[at] : (Unpatched){0};
        bool hidden = bits.until && !binding_above(engine, bits.until);
        return value_of_number(image->bytes[at] & (hidden ? ~bits.mask : 0xFF));
    }
    // Octo refuses an address that names a later label, so that case is free to mean what it says.
    if (engine->evaluation.guessed) {
        return image_read_final(engine, (uint32_t)at, (uint32_t)at + 1, term->span, &final)
                   ? value_of_number(final.data[0])
                   : UNKNOWN_VALUE;
    }
    image->flags[at] |= BYTE_PEEKED;
    touch(image, (uint32_t)at, (uint32_t)at + 1);
    return value_of_number(0);
}

void image_mark_unpatched(Engine *engine, uint32_t address, uint8_t mask, const Name *until) {
    Image *image = &engine->image;
    if (!image->unpatched) {
        image->unpatched = memory_zeroed(MEMORY_SIZE, sizeof(Unpatched));
    }
    if (address < MEMORY_SIZE && mask != 0) {
        image->unpatched[address] = (Unpatched){until, mask};
    }
}

// ---- Octo's entry jump

void image_reserve_entry(Engine *engine) {
    Image *image = &engine->image;
    memset(image->bytes + CHIP8_PROGRAM_START, 0, ENTRY_SIZE);
    memset(image->flags + CHIP8_PROGRAM_START, BYTE_USED | BYTE_WRITTEN, ENTRY_SIZE);
    image->address = image->end = CHIP8_PROGRAM_START + ENTRY_SIZE;
    image->entry_reserved = true;
    touch(image, CHIP8_PROGRAM_START, image->address);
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
