/* The base protocol: messages of JSON-RPC with a header, on standard input and output. */
#ifndef LSP_CONNECTION_H
#define LSP_CONNECTION_H

#include "common/cli.h"

#include <jansson.h>
#include <pthread.h>

enum rpc_error {
    RPC_OK = 0,
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_INTERNAL_ERROR = -32603,
    RPC_NOT_INITIALIZED = -32002,
    RPC_CANCELLED = -32800,
    RPC_CONTENT_MODIFIED = -32801
};

/* One thread receives, and any may send. Initialise `sending`, and zero the rest. */
struct connection {
    char *data;
    size_t start, end, capacity; /* the bytes from `start` to `end` are read but not taken */
    pthread_mutex_t sending;
    int write_error; /* the errno of the first write that failed */
};

/* Waits for the next message, and gives NULL at the end of the input. What is not a message of
 * JSON is answered with an error here, and passed over. */
json_t *connection_receive(struct connection *connection);
/* Whether more input has come already. */
bool connection_has_input(const struct connection *connection);
void connection_release(struct connection *connection);

/* These start a message, whose object is still open. A NULL `id` is written as null. */
gk_text *message_new(void);
gk_text *response_new(const json_t *id);
/* Closes the message's object, sends it and frees it. */
void connection_send(struct connection *connection, gk_text *message);
void connection_refuse(struct connection *connection, const json_t *id, enum rpc_error error,
                       const char *message);

#endif
