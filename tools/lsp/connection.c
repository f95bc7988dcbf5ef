/* Reads and writes the messages of the base protocol. */
#include "lsp/connection.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { READ_SIZE = 64 << 10, LONGEST_HEADER_LINE = 4096, LARGEST_MESSAGE = 256 << 20 };

/* ---- Sending ---- */

static void write_all(struct connection *connection, const char *data, size_t size)
{
    while (size && !connection->write_error) {
        const ssize_t written = write(STDOUT_FILENO, data, size);
        if (written >= 0) {
            data += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, -1);
        } else if (errno != EINTR) {
            connection->write_error = errno;
        }
    }
}

gk_text *message_new(void)
{
    gk_text *message = cli_need(gk_text_new());
    gk_json_format(message, "{'jsonrpc': '2.0'");
    return message;
}

void connection_send(struct connection *connection, gk_text *message)
{
    char header[48];
    gk_json_close(message, '}');
    cli_need_status(gk_text_status(message));
    snprintf(header, sizeof header, "Content-Length: %zu\r\n\r\n", gk_text_size(message));
    pthread_mutex_lock(&connection->sending);
    write_all(connection, header, strlen(header));
    write_all(connection, gk_text_data(message), gk_text_size(message));
    pthread_mutex_unlock(&connection->sending);
    gk_text_free(message);
}

gk_text *response_new(const json_t *id)
{
    gk_text *response = message_new();
    char *text = cli_need(json_dumps(id ? id : json_null(), JSON_ENCODE_ANY | JSON_COMPACT));
    gk_json_raw(response, "id", text);
    free(text);
    return response;
}

void connection_refuse(struct connection *connection, const json_t *id, enum rpc_error error,
                       const char *message)
{
    gk_text *response = response_new(id);
    gk_json_format(response, "'error': {'code': %d, 'message': %s}", error, message);
    connection_send(connection, response);
}

/* ---- Receiving ---- */

/* Reads more input. False at its end. */
static bool read_more(struct connection *connection)
{
    const size_t kept = connection->end - connection->start;
    if (connection->start)
        memmove(connection->data, connection->data + connection->start, kept);
    connection->start = 0;
    connection->end = kept;
    /* The memory follows the size of the message in both directions. */
    if (connection->capacity < kept + READ_SIZE || connection->capacity > 4 * (kept + READ_SIZE)) {
        connection->capacity = 2 * (kept + READ_SIZE);
        connection->data = cli_need(realloc(connection->data, connection->capacity));
    }
    for (;;) {
        const ssize_t size =
            read(STDIN_FILENO, connection->data + kept, connection->capacity - kept);
        if (size >= 0 || (errno != EINTR && errno != EAGAIN)) {
            connection->end += size > 0 ? (size_t)size : 0;
            return size > 0;
        }
        poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, -1);
    }
}

bool connection_has_input(const struct connection *connection)
{
    return connection->end > connection->start ||
           poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) > 0;
}

/* Gives the next line as a string, without its line end, or NULL at the end of the input. Of a very
 * long line it gives only the end. */
static const char *read_line(struct connection *connection)
{
    for (;;) {
        const size_t size = connection->end - connection->start;
        char *line = size ? connection->data + connection->start : NULL;
        char *end = size ? memchr(line, '\n', size) : NULL;
        if (end) {
            connection->start += (size_t)(end - line) + 1;
            end -= end > line && end[-1] == '\r';
            char *const nul = memrchr(line, '\0', (size_t)(end - line));
            *end = '\0';
            return nul && nul + 1 < end ? nul + 1 : line;
        }
        if (size > LONGEST_HEADER_LINE)
            connection->start = connection->end - LONGEST_HEADER_LINE;
        if (!read_more(connection))
            return NULL;
    }
}

struct message_header {
    size_t length; /* SIZE_MAX unless the header gives one that can be used */
    bool is_utf8;
};

/* A field is looked for anywhere in its line. After a message whose length was wrong, the rest of
 * that message stands before it. */
static void read_field(const char *line, struct message_header *header)
{
    const char *const charset = strncasecmp(line, "Content-Type:", strlen("Content-Type:"))
                                    ? NULL
                                    : strcasestr(line, "charset=");
    if (charset)
        header->is_utf8 = strcasestr(charset, "utf-8") || strcasestr(charset, "utf8");
    while ((line = strcasestr(line, "Content-Length:")) != NULL) {
        line += strlen("Content-Length:");
        line += strspn(line, " \t");
        char *end;
        const unsigned long long length = strtoull(line, &end, 10);
        const bool is_valid =
            isdigit((unsigned char)*line) && !end[strspn(end, " \t")] && length <= LARGEST_MESSAGE;
        header->length = is_valid ? (size_t)length : SIZE_MAX;
    }
}

/* False at the end of the input. Blank lines before the header are passed over. */
static bool read_header(struct connection *connection, struct message_header *header)
{
    *header = (struct message_header){SIZE_MAX, true};
    const char *line = read_line(connection);
    while (line && !*line)
        line = read_line(connection);
    for (; line && *line; line = read_line(connection))
        read_field(line, header);
    return line != NULL;
}

static bool is_surrogate(const char *at, const char *end, const char *second_digits)
{
    return end - at >= 6 && at[0] == '\\' && at[1] == 'u' && (at[2] | 0x20) == 'd' && at[3] &&
           strchr(second_digits, at[3]);
}

/* Turns each escape of half a character into that of U+FFFD, which is as long. */
static void replace_lone_surrogates(char *at, const char *end)
{
    static const char high[] = "89abAB", low[] = "cdefCDEF", replacement[4] = "FFFD";
    while (at < end)
        if (is_surrogate(at, end, high) && is_surrogate(at + 6, end, low)) {
            at += 12;
        } else if (is_surrogate(at, end, high) || is_surrogate(at, end, low)) {
            memcpy(at + 2, replacement, sizeof replacement);
        } else {
            at += *at == '\\' && at + 1 < end ? 2 : 1;
        }
}

/* An editor sends whatever its text holds: half a character while one is being typed, or bytes that
 * are not UTF-8. jansson refuses both, and to drop the message would leave the server with another
 * text than the editor's. So they become U+FFFD. */
static json_t *parse(char *body, size_t size, json_error_t *error)
{
    const size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL;
    json_t *message = json_loadb(body, size, flags, error);
    if (message || memchr(body, '\0', size))
        return message;
    replace_lone_surrogates(body, body + size);
    if ((message = json_loadb(body, size, flags, error)) != NULL ||
        json_error_code(error) != json_error_invalid_utf8)
        return message;
    char *const copy = cli_need(strndup(body, size));
    gk_text *text = cli_need(gk_text_new());
    cli_need_status(gk_text_append_visible(text, copy));
    message = json_loadb(gk_text_data(text), gk_text_size(text), flags, error);
    gk_text_free(text);
    free(copy);
    return message;
}

json_t *connection_receive(struct connection *connection)
{
    for (struct message_header header; read_header(connection, &header);) {
        if (header.length == SIZE_MAX) {
            connection_refuse(connection, NULL, RPC_PARSE_ERROR,
                              "a message needs a Content-Length, of at most 256 MiB");
            continue;
        }
        while (connection->end - connection->start < header.length)
            if (!read_more(connection))
                return NULL;
        json_error_t error;
        json_t *message = parse(connection->data + connection->start, header.length, &error);
        connection->start += header.length;
        if (message && header.is_utf8)
            return message;
        if (message)
            connection_refuse(connection, json_object_get(message, "id"), RPC_INVALID_REQUEST,
                              "a message must be in UTF-8");
        else
            connection_refuse(connection, NULL, RPC_PARSE_ERROR, error.text);
        json_decref(message);
    }
    return NULL;
}

void connection_release(struct connection *connection)
{
    free(connection->data);
    pthread_mutex_destroy(&connection->sending);
}
