#include "disk/acorn_text.h"

#include "base/unicode.h"

static bool is_line_end(uint32_t code) {
    return code == '\r' || code == '\n';
}

void acorn_text_to_host(Bytes acorn, Buffer *host) {
    for (size_t i = 0; i < acorn.length; i++) {
        unsigned code = acorn.data[i];
        if (!is_line_end(code)) {
            unicode_append(host, code == BBC_POUND ? UNICODE_POUND : code);
            continue;
        }
        // *SPOOL writes LF then CR, and other machines the reverse.
        i += i + 1 < acorn.length && is_line_end(acorn.data[i + 1]) && acorn.data[i + 1] != code;
        buffer_byte(host, '\n');
    }
}

bool acorn_text_from_host(Text host, Buffer *acorn, uint32_t *refused, size_t *line) {
    *line = 1;
    for (uint32_t previous = 0; host.length > 0; previous = *refused) {
        uint32_t code = *refused = unicode_next(&host);
        if (code > UINT8_MAX) {
            return false;
        }
        if (previous != '\r' || code != '\n') {
            buffer_byte(acorn, is_line_end(code) ? '\r' : code == UNICODE_POUND ? BBC_POUND : code);
            *line += is_line_end(code);
        }
    }
    return true;
}
