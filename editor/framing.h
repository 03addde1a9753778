// JSON messages behind a Content-Length header, as the Language Server Protocol and the Debug
// Adapter Protocol both send them.
#ifndef ADDER_EDITOR_FRAMING_H
#define ADDER_EDITOR_FRAMING_H

#include "base/json.h"
#include "base/problem.h"

// All zeros is a reader at the start of a stream.
typedef struct MessageReader {
    Buffer received;
    size_t taken;      // how much of `received` has been dealt with
    uint64_t unwanted; // bytes of an oversized message that have yet to come
    bool lost;         // after a bad header: all is dropped up to the next Content-Length
} MessageReader;

typedef enum MessageStatus {
    MESSAGE_INCOMPLETE, // more bytes are needed
    MESSAGE_READ,
    MESSAGE_REFUSED, // it was malformed or too large; reading goes on after it
} MessageStatus;

// The stream may be cut into pieces anywhere.
void message_reader_feed(MessageReader *reader, Bytes bytes);

// On MESSAGE_READ, *message is a JSON object that the caller must release.
MessageStatus message_read(MessageReader *reader, json_t **message, Problem *problem);
void message_reader_free(MessageReader *reader);

// Appends the message with its header, and releases it.
void message_write(Buffer *out, json_t *message);

#endif
