#include "machine/bbc/driver.h"

#include "base/bytes.h"
#include "base/limits.h"
#include "machine/bbc/install.h"

enum { REPLY_HEADER = 6, MILLISECONDS_BETWEEN_LOOKS = 100, SHOWN_ERROR_BYTES = 600 };

// No more is sent at once than a pipe holds, or a driver that had hung would block adder too.
enum { PART_BYTES = 60000 };

// Reads the scripts from standard input, since a command line may be too short for them.
static const char BOOTSTRAP[] =
    "const input = process.stdin; input.on('readable', function start() {"
    "const text = input.read(Number(process.argv[1])); if (!text) return;"
    "input.off('readable', start);"
    "new Function('nodeModule', 'importModule', String(text))(require, (url) => import(url)); });";

static Bytes lose(Driver *driver) {
    driver->is_lost = true;
    host_stop_child(driver->host, &driver->child);
    return (Bytes){NULL, 0};
}

static Bytes explain_end(Driver *driver) {
    Text said = text_trim(buffer_as_text(&driver->child.printed.streams[HOST_ERROR]));
    said.length = said.length < SHOWN_ERROR_BYTES ? said.length : SHOWN_ERROR_BYTES;
    problem_set(&driver->problem, "the BBC Micro's emulator ended with status %d%s%.*s",
                driver->child.status, said.length > 0 ? ": " : "", TEXT_ARGS(said));
    return lose(driver);
}

// Time is counted in looks, so that it does not pass while adder itself is suspended.
static Bytes await_reply(Driver *driver, size_t least) {
    const Buffer *reply = &driver->child.printed.streams[HOST_OUT];
    unsigned idle_looks = 0;
    while (reply->length < REPLY_HEADER ||
           reply->length - REPLY_HEADER < little_endian(reply->data + 2, 4)) {
        size_t before = reply->length;
        if (!host_attend_child(driver->host, &driver->child, MILLISECONDS_BETWEEN_LOOKS) &&
            reply->length == before) {
            return explain_end(driver);
        }
        idle_looks = reply->length > before ? 0 : idle_looks + 1;
        if (idle_looks * MILLISECONDS_BETWEEN_LOOKS > LIMIT_EMULATOR_SECONDS * 1000) {
            problem_set(&driver->problem,
                        "the BBC Micro's emulator has not answered for %d seconds",
                        LIMIT_EMULATOR_SECONDS);
            return lose(driver);
        }
        if (reply->length >= 2 && memcmp(reply->data, "ok", 2) != 0 &&
            memcmp(reply->data, "no", 2) != 0) {
            break;
        }
    }
    bool whole = reply->length >= REPLY_HEADER &&
                 reply->length - REPLY_HEADER == little_endian(reply->data + 2, 4);
    Bytes body = {reply->data + REPLY_HEADER, whole ? reply->length - REPLY_HEADER : 0};
    if (whole && reply->data[0] == 'o' && body.length >= least) {
        return body;
    }
    Text reason =
        whole && reply->data[0] == 'n' ? text_of_bytes(body) : text_of("its reply makes no sense");
    problem_set(&driver->problem, "the BBC Micro's emulator failed: %.*s", TEXT_ARGS(reason));
    return lose(driver);
}

// If the child no longer reads, waiting for its reply finds out why.
static Bytes exchange(Driver *driver, Buffer *message, size_t least) {
    driver->child.printed.streams[HOST_OUT].length = 0;
    (void)host_send_to_child(driver->host, &driver->child, buffer_bytes(message));
    buffer_free(message);
    return await_reply(driver, least);
}

Bytes driver_ask(Driver *driver, Bytes payload, size_t least, const char *format, ...) {
    while (payload.length > PART_BYTES) {
        (void)driver_ask(driver, (Bytes){payload.data, PART_BYTES}, 0, "part");
        payload = (Bytes){payload.data + PART_BYTES, payload.length - PART_BYTES};
    }
    if (driver->is_lost) {
        return (Bytes){NULL, 0};
    }
    size_t name_length = strcspn(format, " ");
    Buffer message = {0};
    buffer_format(&message, "%.*s %zu", (int)name_length, format, payload.length);
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&message, format + name_length, arguments);
    va_end(arguments);
    buffer_byte(&message, '\n');
    buffer_append(&message, payload.data, payload.length);
    return exchange(driver, &message, least);
}

static bool start_node(Driver *driver, Arena *arena) {
    Buffer scripts = {0};
    buffer_string(&scripts, "\"use strict\";\n");
    for (const EmbeddedFile *file = BBC_SCRIPT_FILES; file->path; file++) {
        if (path_has_extension(file->path, ".js") && ascii_is_digit(file->path[0])) {
            buffer_append(&scripts, file->contents.data, file->contents.length);
        }
    }
    const char *arguments[] = {"node", "-e", BOOTSTRAP, arena_format(arena, "%zu", scripts.length),
                               NULL};
    driver->child = (HostChild){.arguments = arguments, .streams = CHILD_PIPED};
    bool started = host_start_child(driver->host, &driver->child, &driver->problem);
    driver->child.arguments = NULL;
    if (!started) {
        buffer_free(&scripts);
        return install_explain_no_node("node", &driver->problem);
    }
    return exchange(driver, &scripts, 0).data;
}

bool driver_start(Driver *driver, const Host *host) {
    *driver = (Driver){.host = host};
    Arena arena = {0};
    const char *folder = install_find_jsbeeb(host, &arena, &driver->problem);
    bool started = folder && start_node(driver, &arena) &&
                   driver_ask(driver, bytes_of_text(text_of(folder)), 0, "load").data;
    driver->is_lost = !started;
    arena_free(&arena);
    return started;
}

void driver_stop(Driver *driver) {
    if (driver->host) {
        host_stop_child(driver->host, &driver->child);
    }
    printed_free(&driver->child.printed);
}
