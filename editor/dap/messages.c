// Responses and events out, and requests and their arguments in.
#include "base/number.h"
#include "base/numerals.h"
#include "editor/dap/adapter.h"

enum { FARTHEST_OFFSET = 1 << 30 };

static void send(Adapter *adapter, const char *type, json_t *message) {
    Buffer out = {0};
    json_put(message, "seq", json_integer(++adapter->sequence));
    json_put(message, "type", json_string(type));
    message_write(&out, message);
    if (!adapter->cannot_send && !host_print(adapter->host, HOST_OUT, buffer_bytes(&out))) {
        adapter->cannot_send = adapter->is_over = true;
    }
    buffer_free(&out);
}

void dap_answer(Adapter *adapter, DapRequest *request, bool succeeded) {
    if (request->is_answered) {
        return;
    }
    const char *command = dap_string(request->message, "command");
    json_t *response = json_pack(
        "{sI,sb,so}", "request_seq", json_integer_value(json_object_get(request->message, "seq")),
        "success", succeeded, "command", json_of_string(command ? command : ""));
    if (!succeeded) {
        json_put(response, "message", json_of_string(request->problem.text));
    }
    json_put(response, "body", succeeded ? json_incref(request->body) : json_object());
    request->is_answered = true;
    send(adapter, "response", response);
}

void dap_event(Adapter *adapter, const char *name, json_t *body) {
    send(adapter, "event", json_pack("{ss,so*}", "event", name, "body", body));
}

void dap_output(Adapter *adapter, const char *category, Buffer *text) {
    if (text->length > 0) {
        dap_event(adapter, "output",
                  json_pack("{ss,so}", "category", category, "output",
                            json_of_text(buffer_as_text(text))));
        text->length = 0;
    }
}

static bool is_request(const json_t *message, Problem *problem) {
    const json_t *arguments = json_object_get(message, "arguments");
    if (!text_is(json_text(json_object_get(message, "type")), "request") ||
        !json_is_integer(json_object_get(message, "seq")) || !dap_string(message, "command")) {
        return FAIL(problem, "a request needs a type of \"request\", a seq and a command");
    }
    return !arguments || json_is_object(arguments) || json_is_null(arguments) ||
           FAIL(problem, "the arguments must be an object");
}

json_t *dap_receive(Adapter *adapter, int milliseconds) {
    uint8_t bytes[16384];
    while (!adapter->is_over) {
        json_t *message = NULL;
        DapRequest refusal = {0};
        MessageStatus status = message_read(&adapter->reader, &message, &refusal.problem);
        if (status == MESSAGE_READ && is_request(message, &refusal.problem)) {
            return message;
        }
        if (status != MESSAGE_INCOMPLETE) {
            refusal.message = message;
            dap_answer(adapter, &refusal, false);
            json_decref(message);
            continue;
        }
        long count = host_read_input(adapter->host, bytes, sizeof bytes, milliseconds);
        adapter->is_over |= count < 0;
        if (count <= 0) {
            break;
        }
        message_reader_feed(&adapter->reader, (Bytes){bytes, (size_t)count});
    }
    return NULL;
}

const char *dap_string(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

bool dap_number(const json_t *object, const char *key, int64_t low, int64_t high, int64_t *number,
                Problem *problem) {
    const json_t *value = json_object_get(object, key);
    return !value || json_is_null(value) ||
           (json_is_number(value) &&
            number_in_range(json_number_value(value), low, high, number)) ||
           FAIL(problem, "'%s' must be a number from %lld to %lld", key, (long long)low,
                (long long)high);
}

bool dap_address(const json_t *object, const char *key, int64_t *address, Problem *problem) {
    const char *reference = dap_string(object, key);
    int64_t offset = 0;
    bool done = (reference || FAIL(problem, "'%s' must be a string, such as \"0x1900\"", key)) &&
                numeral_parse_whole(reference, 0, FARTHEST_OFFSET, address, problem) &&
                dap_number(object, "offset", -FARTHEST_OFFSET, FARTHEST_OFFSET, &offset, problem);
    *address += offset;
    return done;
}

json_t *dap_reference(uint32_t address) {
    return json_sprintf("0x%04X", address);
}
