#include "asm/engine/sites.h"

enum { STEPS_PER_SITE = 8 };

typedef struct Turn {
    struct Turn *next;
    void *record;
} Turn;

typedef struct Site {
    const Scope *scope;
    const void *place;
    SitePurpose purpose;
    uint16_t stamp; // of the pass that last came here
    Turn first;
    Turn *latest; // in that pass
} Site;

static Site *find_site(Engine *engine, SitePurpose purpose, const void *place) {
    const Scope *scope = engine->symbols.current;
    uint64_t hash = hash_mix(hash_mix(purpose, (uintptr_t)scope), (uintptr_t)place);
    size_t cursor = 0;
    Site *site = NULL;
    while ((site = hash_table_next(&engine->sites, hash, &cursor))) {
        if (site->scope == scope && site->place == place && site->purpose == purpose) {
            return site;
        }
    }
    site = arena_alloc(&engine->records, sizeof *site);
    *site = (Site){.scope = scope, .place = place, .purpose = purpose};
    hash_table_add(&engine->sites, hash, site);
    return site;
}

void *site_record(Engine *engine, SitePurpose purpose, const void *place, size_t size) {
    Site *site = find_site(engine, purpose, place);
    if (site->stamp != engine->pass.stamp) {
        site->stamp = engine->pass.stamp;
        site->latest = &site->first;
    } else {
        if (!site->latest->next) {
            site->latest->next = ARENA_NEW(&engine->records, Turn);
        }
        site->latest = site->latest->next;
    }
    if (!site->latest->record) {
        site->latest->record = arena_zeroed(&engine->records, size);
        engine->steps += STEPS_PER_SITE + size / 8; // so that the step limit bounds this memory
    }
    return site->latest->record;
}

size_t site_largest_size(Engine *engine, const void *place, size_t size) {
    struct {
        uint32_t attempt;
        size_t size;
    } *largest = site_record(engine, SITE_SIZE, place, sizeof *largest);
    if (largest->attempt != engine->attempt || size > largest->size) {
        largest->attempt = engine->attempt;
        largest->size = size;
    }
    engine->pass.fingerprint = hash_mix(engine->pass.fingerprint, largest->size);
    return largest->size;
}
