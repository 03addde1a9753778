#include "project/build/record.h"

#include "base/bytes.h"
#include "project/job/inputs.h"

// How far a file's time may lag the clock: a scheduler tick, or on FAT two seconds.
static const int64_t FINE_TIME_SLACK = 30000000;
static const int64_t COARSE_TIME_SLACK = 2100000000;
static const int64_t HUNDREDTH = 10000000;

enum { WORD_BYTES = 8, SMALLEST_FILE_RECORD = 5 * WORD_BYTES + 1 };

// Clear of the special digests, and of 0.
static uint64_t ordinary(uint64_t hash) {
    return hash > DIGEST_UNKNOWN ? hash : ~hash;
}

static uint64_t stamp_of(HostStatus status) {
    uint64_t stamp = hash_mix(hash_mix(status.kind, status.size), status.inode);
    return ordinary(hash_mix(hash_mix(stamp, (uint64_t)status.modified), (uint64_t)status.changed));
}

static FileRecord describe(const char *path, HostStatus status, uint64_t digest, int64_t since) {
    int64_t slack = status.changed % HUNDREDTH == 0 ? COARSE_TIME_SLACK : FINE_TIME_SLACK;
    bool settled = status.changed < since - slack && digest > DIGEST_UNKNOWN;
    return (FileRecord){path, digest, settled ? stamp_of(status) : 0, 0, status.size, -1, -1};
}

static uint64_t digest_of_folder(const Host *host, const char *path) {
    Arena arena = {0};
    StringList names = {0};
    uint64_t digest = host_list_folder(host, &arena, path, &names);
    for (size_t i = 0; i < names.count; i++) {
        if (names.items[i][0] != '.') {
            digest += hash_bytes(0, names.items[i], strlen(names.items[i]));
        }
    }
    ARRAY_FREE(names);
    arena_free(&arena);
    return ordinary(digest);
}

static uint64_t digest_of(const Host *host, const char *path, HostStatus status) {
    if (status.kind != HOST_FILE) {
        return status.kind == HOST_FOLDER   ? digest_of_folder(host, path)
               : status.kind == HOST_STREAM ? DIGEST_STREAM
                                            : DIGEST_MISSING;
    }
    HostFile file;
    Problem ignored;
    if (host_read(host, path, &file, &ignored) != FILE_READ) {
        return stamp_of(status); // too big, or forbidden: the times are all there is to go on
    }
    uint64_t digest = ordinary(hash_bytes(0, file.contents.data, file.contents.length));
    host_release(host, &file);
    return digest;
}

FileRecord file_record_of(const Host *host, const char *path) {
    int64_t now = host_wall_time(host);
    HostStatus status = host_status(host, path);
    return describe(path, status, digest_of(host, path, status), now);
}

FileRecord file_record_of_contents(const Host *host, const char *path, Bytes contents,
                                   int64_t since) {
    HostStatus status = host_status(host, path);
    uint64_t digest = status.kind == HOST_STREAM
                          ? DIGEST_STREAM
                          : ordinary(hash_bytes(0, contents.data, contents.length));
    FileRecord file = describe(path, status, digest, since);
    file.size = contents.length;
    return file;
}

FileRecord file_record_of_search(const char *asked, const char *found) {
    uint64_t digest = found ? ordinary(hash_bytes(0, found, strlen(found))) : DIGEST_MISSING;
    return (FileRecord){asked, digest, .original = ORIGINAL_OF_SEARCH};
}

static bool search_holds(const Host *host, const FileRecord *search) {
    Arena arena = {0};
    const char *found = find_in_any_case(host, &arena, search->path);
    bool holds = file_record_of_search(search->path, found).digest == search->digest;
    arena_free(&arena);
    return holds;
}

bool file_record_holds(const Host *host, FileRecord *file, bool *restamped) {
    if (file->original == ORIGINAL_OF_SEARCH) {
        return search_holds(host, file);
    }
    if (file->stamp != 0 && file->stamp == stamp_of(host_status(host, file->path))) {
        return true;
    }
    FileRecord now = file_record_of(host, file->path);
    if (now.digest == file->digest && now.stamp != file->stamp) {
        file->stamp = now.stamp;
        *restamped = true;
    }
    return now.digest == file->digest;
}

FileRecord *file_records_find(FileRecords files, const char *path) {
    for (size_t i = 0; i < files.count; i++) {
        if (path_equal(files.items[i].path, path)) {
            return &files.items[i];
        }
    }
    return NULL;
}

// ---- The stored form: strings that end with NUL, and little-endian words of 64 bits

static void put_word(Buffer *out, uint64_t word) {
    buffer_little_endian(out, (uint32_t)word, 4);
    buffer_little_endian(out, (uint32_t)(word >> 32), 4);
}

static void put_files(Buffer *out, FileRecords files) {
    put_word(out, files.count);
    for (size_t i = 0; i < files.count; i++) {
        const FileRecord *file = &files.items[i];
        buffer_append(out, file->path, strlen(file->path) + 1);
        put_word(out, file->digest);
        put_word(out, file->stamp);
        put_word(out, file->original);
        put_word(out, file->size);
        buffer_little_endian(out, (uint32_t)(file->space_left + 1), 4);
        buffer_little_endian(out, (uint32_t)(file->low_space_left + 1), 4);
    }
}

void record_encode(const Record *record, Buffer *out) {
    buffer_append(out, record->label, strlen(record->label) + 1);
    put_word(out, record->outcome);
    put_word(out, record->signature);
    put_word(out, record->tool);
    put_files(out, record->inputs);
    put_files(out, record->outputs);
}

typedef struct Decoder {
    Arena *arena;
    Bytes rest;
    bool damaged;
} Decoder;

static void skip(Decoder *decoder, size_t count) {
    decoder->rest = (Bytes){decoder->rest.data + count, decoder->rest.length - count};
}

static uint64_t take_word(Decoder *decoder, uint64_t largest) {
    uint64_t word = 0;
    decoder->damaged |= decoder->rest.length < WORD_BYTES;
    if (!decoder->damaged) {
        word = (uint64_t)little_endian(decoder->rest.data + 4, 4) << 32 |
               little_endian(decoder->rest.data, 4);
        skip(decoder, WORD_BYTES);
    }
    decoder->damaged |= word > largest;
    return decoder->damaged ? 0 : word;
}

static const char *take_string(Decoder *decoder) {
    Text text = text_of_bytes(decoder->rest);
    const char *end = memchr(text.chars, '\0', text.length);
    if (!end) {
        decoder->damaged = true;
        return "";
    }
    text.length = (size_t)(end - text.chars);
    skip(decoder, text.length + 1);
    return arena_string(decoder->arena, text);
}

static FileRecords take_files(Decoder *decoder) {
    size_t count = take_word(decoder, decoder->rest.length / SMALLEST_FILE_RECORD);
    FileRecords files = {ARENA_ARRAY(decoder->arena, FileRecord, count), count};
    for (size_t i = 0; i < count && !decoder->damaged; i++) {
        FileRecord *file = &files.items[i];
        file->path = take_string(decoder);
        file->digest = take_word(decoder, UINT64_MAX);
        file->stamp = take_word(decoder, UINT64_MAX);
        file->original = take_word(decoder, UINT64_MAX);
        file->size = take_word(decoder, UINT64_MAX);
        uint64_t spaces = take_word(decoder, INT64_MAX);
        file->space_left = (int64_t)(spaces & UINT32_MAX) - 1;
        file->low_space_left = (int64_t)(spaces >> 32) - 1;
    }
    return files;
}

Record *record_decode(Arena *arena, Bytes *rest) {
    Decoder decoder = {arena, *rest, false};
    Record *record = ARENA_NEW(arena, Record);
    record->label = take_string(&decoder);
    record->outcome = (BuildOutcome)take_word(&decoder, OUTCOME_FAILED);
    record->signature = take_word(&decoder, UINT64_MAX);
    record->tool = take_word(&decoder, UINT64_MAX);
    record->inputs = take_files(&decoder);
    record->outputs = take_files(&decoder);
    *rest = decoder.rest;
    return decoder.damaged ? NULL : record;
}
