// UEF tapes: a list of chunks, of which some hold the bytes that the tape plays. Those bytes are
// joined and read as Acorn's cassette blocks, because tools differ in where they cut the chunks.
#include "base/limits.h"
#include "disk/filing.h"
#include "disk/padding.h"

enum {
    FILE_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 6,
    CHUNK_ORIGIN = 0x0000,
    CHUNK_TITLE = 0x0009,
    CHUNK_DATA = 0x0100,
    CHUNK_DATA_BITS = 0x0102,   // bit by bit, with whatever framing
    CHUNK_FRAMED_DATA = 0x0104, // three bytes of serial framing, then the data
    CHUNK_CARRIER = 0x0110,
    CHUNK_CARRIER_WITH_DUMMY = 0x0111,
    CHUNK_GAP = 0x0112,
    CHUNK_FRACTIONAL_GAP = 0x0116,
    LEADER_CYCLES = 4800, // two seconds
    BETWEEN_BLOCKS_CYCLES = 600,

    BLOCK_SYNC = 0x2A,
    BLOCK_BYTES = 256,
    NAME_LENGTH = 10,
    TITLE_LENGTH = 255,
    CRC_BYTES = 2,
    FLAG_LOCKED = 0x01,
    FLAG_EMPTY = 0x40,
    FLAG_LAST = 0x80,

    // Places in a block's header, counted from the end of its name.
    AT_LOAD = 0,
    AT_EXEC = 4,
    AT_NUMBER = 8,
    AT_LENGTH = 10,
    AT_FLAGS = 12,
    AT_HEADER_CRC = 17,

    LONGEST_PADDING = 8, // recordings often have a few meaningless bytes around their blocks
};

static const char SIGNATURE[] = "UEF File!";

bool uef_recognise(Bytes image) {
    return image.length >= FILE_HEADER_BYTES &&
           memcmp(image.data, SIGNATURE, sizeof SIGNATURE) == 0;
}

typedef struct Chunk {
    unsigned id;
    Bytes body;
    size_t end;
    bool cut_short;
} Chunk;

// False when there is no room for another.
static bool chunk_at(const Volume *volume, size_t offset, Chunk *chunk) {
    if (offset + CHUNK_HEADER_BYTES > volume->image.length) {
        return false;
    }
    const uint8_t *header = volume->image.data + offset;
    size_t room = volume->image.length - offset - CHUNK_HEADER_BYTES;
    size_t length = little_endian(header + 2, 4);
    *chunk = (Chunk){.id = little_endian(header, 2),
                     .body = {header + CHUNK_HEADER_BYTES, length < room ? length : room},
                     .cut_short = length > room};
    chunk->end = offset + CHUNK_HEADER_BYTES + chunk->body.length;
    return true;
}

// ---- Reading

// One chunk's share of the joined bytes.
typedef struct Piece {
    uint32_t end;         // in the joined bytes
    uint32_t image_start; // of the chunk, or of the tone and silence that lead up to it
    uint32_t image_end;
} Piece;

typedef struct Block {
    const char *name;
    const uint8_t *fields;
    Bytes data;
    size_t end; // in the joined bytes
    bool header_is_good;
    bool data_is_good;
    bool cut_short;
} Block;

typedef struct TapeReader {
    Volume *volume;
    Buffer played;
    ARRAY(Piece) pieces;
    bool in_file; // the last file in the volume has not had its last block
    Buffer contents;
    unsigned next_block;
    size_t stray_bytes;
} TapeReader;

static void add_stray(TapeReader *reader, size_t image_start, size_t image_end, size_t count) {
    ARRAY_PUSH(reader->volume->strays,
               (Extent){(uint32_t)image_start, (uint32_t)(image_end - image_start)});
    reader->stray_bytes += count;
}

static bool is_lead_in(unsigned id) {
    return id == CHUNK_CARRIER || id == CHUNK_CARRIER_WITH_DUMMY || id == CHUNK_GAP ||
           id == CHUNK_FRACTIONAL_GAP;
}

static const char *title_in(Volume *volume, Chunk chunk) {
    Text title = text_of_bytes(chunk.body);
    title.length = title.length < TITLE_LENGTH ? title.length : TITLE_LENGTH;
    return arena_string(&volume->arena, title);
}

static void read_chunks(TapeReader *reader) {
    Volume *volume = reader->volume;
    size_t lead_in = FILE_HEADER_BYTES;
    Chunk chunk;
    size_t offset = lead_in;
    for (; chunk_at(volume, offset, &chunk); offset = chunk.end) {
        size_t framing = chunk.id == CHUNK_FRAMED_DATA ? 3 : 0;
        if ((chunk.id == CHUNK_DATA || framing > 0) && chunk.body.length > framing) {
            buffer_append(&reader->played, chunk.body.data + framing, chunk.body.length - framing);
            ARRAY_PUSH(reader->pieces, (Piece){(uint32_t)reader->played.length, (uint32_t)lead_in,
                                               (uint32_t)chunk.end});
        }
        if (chunk.id == CHUNK_TITLE && !volume->sides[0].title[0]) {
            volume->sides[0].title = title_in(volume, chunk);
        }
        if (chunk.id == CHUNK_DATA_BITS) {
            add_stray(reader, offset, chunk.end, chunk.body.length);
        }
        if (chunk.cut_short && (chunk.id == CHUNK_DATA || framing > 0)) {
            volume_fault(volume, "the tape is cut short, in the chunk at byte %zu", offset);
        } else if (chunk.cut_short) {
            volume_not_understood(
                volume, "the tape is cut short or damaged, in the chunk at byte %zu", offset);
        }
        lead_in = is_lead_in(chunk.id) ? lead_in : chunk.end;
    }
    if (!bytes_are_padding((Bytes){volume->image.data + offset, volume->image.length - offset})) {
        volume_not_understood(volume, "the tape is cut short, in the chunk at byte %zu", offset);
    }
}

// False if the bytes do not have the shape of a block.
static bool block_at(Bytes played, size_t offset, Block *block) {
    const uint8_t *name = played.data + offset + 1;
    size_t room = played.length - offset - 1;
    const uint8_t *name_end = memchr(name, 0, room < NAME_LENGTH + 1 ? room : NAME_LENGTH + 1);
    size_t header = name_end ? (size_t)(name_end - name) + 1 + AT_HEADER_CRC + CRC_BYTES : 0;
    if (played.data[offset] != BLOCK_SYNC || !name_end || header > room) {
        return false;
    }
    size_t length = little_endian(name_end + 1 + AT_LENGTH, 2);
    size_t body = length > 0 ? length + CRC_BYTES : 0;
    room -= header;
    *block = (Block){.name = (const char *)name,
                     .fields = name_end + 1,
                     .data = {name + header, length < room ? length : room},
                     .end = offset + 1 + header + (body < room ? body : room),
                     .header_is_good = crc16(name, header) == 0,
                     .cut_short = body > room};
    block->data_is_good =
        block->header_is_good && !block->cut_short && crc16(block->data.data, body) == 0;
    return block->header_is_good || length <= BLOCK_BYTES;
}

static void end_file(TapeReader *reader, bool complete) {
    if (!reader->in_file) {
        return;
    }
    VolumeFile *file = &ARRAY_LAST(reader->volume->files);
    Bytes contents = buffer_bytes(&reader->contents);
    file->contents = (Bytes){arena_copy(&reader->volume->arena, contents.data, contents.length),
                             contents.length};
    file->length = (uint32_t)contents.length;
    if (!complete) {
        volume_damage(reader->volume, file, "block &%02X is missing", reader->next_block);
    }
    reader->in_file = false;
}

static void begin_file(TapeReader *reader, const Block *block, Piece piece) {
    Volume *volume = reader->volume;
    ARRAY_PUSH(volume->recordings, (Extent){piece.image_start, 0});
    VolumeFile file = {.name = arena_string(&volume->arena, text_of(block->name)),
                       .family = FAMILY_TAPE,
                       .load = little_endian(block->fields + AT_LOAD, 4),
                       .exec = little_endian(block->fields + AT_EXEC, 4),
                       .start = (uint32_t)volume->recordings.count};
    ARRAY_PUSH(volume->files, file);
    reader->in_file = true;
    reader->contents.length = 0;
    reader->next_block = 0;
}

static void take_block(TapeReader *reader, const Block *block, Piece first, Piece last) {
    Volume *volume = reader->volume;
    unsigned number = little_endian(block->fields + AT_NUMBER, 2);
    unsigned flags = block->fields[AT_FLAGS];
    if (!reader->in_file || number == 0 ||
        strcmp(block->name, ARRAY_LAST(volume->files).name) != 0) {
        end_file(reader, false);
        begin_file(reader, block, first);
    }
    VolumeFile *file = &ARRAY_LAST(volume->files);
    ARRAY_LAST(volume->recordings).count = last.image_end - ARRAY_LAST(volume->recordings).start;
    if (number < reader->next_block) {
        return; // recorded twice, for safety
    }
    if (number > reader->next_block) {
        volume_damage(volume, file, "block &%02X is missing", reader->next_block);
    } else if (!block->data_is_good) {
        volume_damage(volume, file, "block &%02X %s", number,
                      block->cut_short ? "is cut short" : "has a bad data CRC");
    }
    file->access |= flags & FLAG_LOCKED ? ACCESS_LOCKED : 0;
    buffer_append(&reader->contents, block->data.data, block->data.length);
    reader->next_block = number + 1;
    if (flags & FLAG_LAST) {
        end_file(reader, true);
    }
}

// A block starts a chunk or follows another block. Anything else is skipped to the chunk's end.
static void read_blocks(TapeReader *reader) {
    Volume *volume = reader->volume;
    Bytes played = buffer_bytes(&reader->played);
    const Piece *piece = reader->pieces.items;
    for (size_t offset = 0; offset < played.length && volume->files.count <= VOLUME_MOST_FILES;) {
        while (piece->end <= offset) {
            piece++;
        }
        Block block;
        bool shaped = block_at(played, offset, &block);
        if (shaped && block.header_is_good) {
            const Piece *first = piece;
            while (piece->end < block.end) {
                piece++;
            }
            take_block(reader, &block, *first, *piece);
            offset = block.end;
            continue;
        }
        if (shaped && block.data.data <= played.data + piece->end) {
            volume_fault(volume, "block &%02X of '%s' has a bad header CRC",
                         little_endian(block.fields + AT_NUMBER, 2), block.name);
        } else if (piece->end - offset > LONGEST_PADDING) {
            add_stray(reader, piece->image_start, piece->image_end, piece->end - offset);
        }
        offset = piece->end;
    }
    end_file(reader, false);
}

bool uef_read(Volume *volume, Problem *problem) {
    TapeReader reader = {.volume = volume};
    volume->format = VOLUME_UEF;
    read_chunks(&reader);
    read_blocks(&reader);
    if (reader.stray_bytes > 0) {
        ARRAY_PUSH(volume->notes,
                   arena_format(&volume->arena,
                                "%zu bytes of the tape are in no standard block, and so in no file",
                                reader.stray_bytes));
    }
    buffer_free(&reader.played);
    buffer_free(&reader.contents);
    ARRAY_FREE(reader.pieces);
    return volume->files.count <= VOLUME_MOST_FILES ||
           FAIL(problem, "it holds more than %d files", VOLUME_MOST_FILES);
}

// ---- Writing

static void put_chunk(Buffer *image, unsigned id, const void *body, size_t length) {
    buffer_little_endian(image, id, 2);
    buffer_little_endian(image, (uint32_t)length, 4);
    buffer_append(image, body, length);
}

static void put_carrier(Buffer *image, unsigned cycles) {
    uint8_t body[2];
    put_little_endian(body, cycles, sizeof body);
    put_chunk(image, CHUNK_CARRIER, body, sizeof body);
}

static void put_crc(Buffer *block, size_t from) {
    unsigned crc = crc16(block->data + from, block->length - from);
    buffer_byte(block, crc >> 8);
    buffer_byte(block, crc & 0xFF);
}

static void put_file(Buffer *image, const VolumeFile *file) {
    Buffer block = {0};
    for (size_t done = 0; done == 0 || done < file->contents.length; done += BLOCK_BYTES) {
        bool last = file->contents.length - done <= BLOCK_BYTES;
        size_t length = last ? file->contents.length - done : BLOCK_BYTES;
        block.length = 0;
        buffer_byte(&block, BLOCK_SYNC);
        buffer_append(&block, file->name, strlen(file->name) + 1);
        buffer_little_endian(&block, file->load, 4);
        buffer_little_endian(&block, file->exec, 4);
        buffer_little_endian(&block, (uint32_t)(done / BLOCK_BYTES), 2);
        buffer_little_endian(&block, (uint32_t)length, 2);
        buffer_byte(&block, (last ? FLAG_LAST : 0) | (length == 0 ? FLAG_EMPTY : 0) |
                                (file->access & ACCESS_LOCKED ? FLAG_LOCKED : 0));
        buffer_little_endian(&block, 0, 4);
        put_crc(&block, 1);
        if (length > 0) {
            buffer_append(&block, file->contents.data + done, length);
            put_crc(&block, block.length - length);
        }
        put_carrier(image, done == 0 ? LEADER_CYCLES : BETWEEN_BLOCKS_CYCLES);
        put_chunk(image, CHUNK_DATA, block.data, block.length);
    }
    buffer_free(&block);
}

// The origin comes first because some emulators skip the first chunk.
static bool create(Volume *volume, unsigned tracks, Problem *problem) {
    static const char origin[] = "adder";
    (void)tracks;
    (void)problem;
    buffer_append(&volume->image, SIGNATURE, sizeof SIGNATURE);
    buffer_little_endian(&volume->image, 10, 2); // version 0.10
    put_chunk(&volume->image, CHUNK_ORIGIN, origin, sizeof origin);
    return true;
}

static bool adapt(Volume *volume, VolumeFile *file, Problem *problem) {
    (void)volume;
    file->name = file->family == FAMILY_TAPE ? file->name : volume_short_name(file->name);
    file->side = 0;
    file->access &= ACCESS_LOCKED;
    return strlen(file->name) <= NAME_LENGTH ||
           FAIL(problem, "the name '%s' has %zu characters, and a tape allows %d", file->name,
                strlen(file->name), NAME_LENGTH);
}

// The cap keeps block numbers within 16 bits, and the image within what can be read back.
static bool admit(Volume *volume, const VolumeFile *file, Problem *problem) {
    size_t total = file->contents.length;
    for (size_t i = 0; i < volume->files.count; i++) {
        total += volume->files.items[i].contents.length;
    }
    size_t most = LIMIT_INFLATED_BYTES / 2;
    return total <= most ||
           FAIL(problem, "'%s' does not fit, by %zu bytes: a tape is limited to %zu MB", file->name,
                total - most, most >> 20);
}

// Copies the chunks that belong to no file, leaving out a title that has been changed.
static void copy_chunks(Volume *volume, size_t from, size_t to, Buffer *image, bool *has_title) {
    Chunk chunk;
    for (size_t offset = from; offset < to && chunk_at(volume, offset, &chunk);
         offset = chunk.end) {
        bool is_title = chunk.id == CHUNK_TITLE;
        if (is_title && !*has_title &&
            strcmp(title_in(volume, chunk), volume->sides[0].title) != 0) {
            continue;
        }
        *has_title |= is_title;
        put_chunk(image, chunk.id, chunk.body.data, chunk.body.length);
    }
}

static bool holds_stray_data(const Volume *volume, Extent recording) {
    for (size_t i = 0; i < volume->strays.count; i++) {
        Extent stray = volume->strays.items[i];
        if (stray.start < recording.start + recording.count &&
            recording.start < stray.start + stray.count) {
            return true;
        }
    }
    return false;
}

static bool write_image(Volume *volume, Buffer *image, Problem *problem) {
    const VolumeFile *files = volume->files.items;
    const char *title = volume->sides[0].title;
    bool has_title = false;
    size_t next_file = 0;
    size_t offset = FILE_HEADER_BYTES;
    buffer_append(image, volume->image.data, FILE_HEADER_BYTES);
    for (size_t i = 0; i < volume->recordings.count; i++) {
        Extent recording = volume->recordings.items[i];
        if (recording.start < offset) {
            return FAIL(problem, "its files share chunks; 'adder disk convert' makes a tape that "
                                 "can be edited");
        }
        copy_chunks(volume, offset, recording.start, image, &has_title);
        offset = recording.start + recording.count;
        bool kept = next_file < volume->files.count && files[next_file].start == i + 1;
        if ((!kept || files[next_file].altered) && holds_stray_data(volume, recording)) {
            return FAIL(problem,
                        "file %zu is recorded together with data that is in no standard "
                        "block, which the edit would lose",
                        i + 1);
        }
        if (kept && files[next_file].altered) {
            put_file(image, &files[next_file]);
        } else if (kept) {
            buffer_append(image, volume->image.data + recording.start, recording.count);
        }
        next_file += kept;
    }
    copy_chunks(volume, offset, volume->image.length, image, &has_title);
    if (!has_title && title[0]) {
        put_chunk(image, CHUNK_TITLE, title, strlen(title) + 1);
        // jsbeeb does not know the title chunk, and skips the one after it too.
        put_carrier(image, BETWEEN_BLOCKS_CYCLES);
    }
    for (size_t i = next_file; i < volume->files.count; i++) {
        put_file(image, &files[i]);
    }
    if (next_file < volume->files.count) {
        put_carrier(image, BETWEEN_BLOCKS_CYCLES);
    }
    return true;
}

const Filing TAPE_FILING = {FAMILY_TAPE, TITLE_LENGTH, create, adapt, admit, write_image};
