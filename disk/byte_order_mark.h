// Acorn text uses high bytes for its own ends, so it is taken for Unicode only if it says it is.
#ifndef ADDER_DISK_BYTE_ORDER_MARK_H
#define ADDER_DISK_BYTE_ORDER_MARK_H

#include "base/text.h"

static inline bool has_byte_order_mark(Text text) {
    return text_starts_with(text, "\xEF\xBB\xBF") || text_starts_with(text, "\xFF\xFE") ||
           text_starts_with(text, "\xFE\xFF");
}

#endif
