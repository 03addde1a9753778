// Acorn text files end lines with CR, and have the pound sign where ASCII has the grave accent.
#ifndef ADDER_DISK_ACORN_TEXT_H
#define ADDER_DISK_ACORN_TEXT_H

#include "base/buffer.h"

// Gives UTF-8 with LF line ends. High bytes are taken for Latin-1, so that none is lost.
void acorn_text_to_host(Bytes acorn, Buffer *host);

// Takes UTF-8. Fails at a character beyond Latin-1, and gives it and its line.
bool acorn_text_from_host(Text host, Buffer *acorn, uint32_t *refused, size_t *line);

#endif
