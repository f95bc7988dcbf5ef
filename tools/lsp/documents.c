/* The documents that the editor has open: their text, and the diagnostics that follow each change.
 */
#include "common/line_input.h"
#include "input/inputs.h"
#include "lsp/server.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SLOW_MILLISECONDS = 50 };

static gk_status load_records(void *cli, const char *name, gk_reader **reader,
                              void (*take)(void *taker, gk_record *record), void *taker,
                              gk_text *why)
{
    return inputs_read_file(cli, name, reader, take, taker, why);
}

gk_buffer *documents_new_buffer(struct server *server)
{
    struct cli *cli = &server->cli;
    gk_buffer *buffer = cli_need(gk_buffer_new());
    gk_buffer_use(buffer, cli->read_spelling, cli->spelling, cli->schema);
    gk_buffer_use_loader(buffer, load_records, cli);
    CLI_PASS(cli, gk_buffer_set, buffer, "game ascii width layout all-formats");
    return buffer;
}

struct open_document *documents_find(const struct server *server, const char *uri)
{
    struct open_document *document = server->documents;
    while (document && strcmp(document->uri, uri) != 0)
        document = document->next;
    return document;
}

/* ---- From a URI to a name ---- */

/* Gives the path of a file on this machine, or NULL if the URI names anything else. */
static const char *local_path(const char *uri)
{
    static const char *const starts[] = {"file:///", "file://localhost/"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (!strncasecmp(uri, starts[i], strlen(starts[i])))
            return strstr(uri, "%00") ? NULL : uri + strlen(starts[i]) - 1;
    return !strncasecmp(uri, "file:/", strlen("file:/")) && uri[strlen("file:/")] != '/' &&
                   !strstr(uri, "%00")
               ? uri + strlen("file:")
               : NULL;
}

static void put_decoded(gk_text *out, const char *at)
{
    for (; *at && *at != '?' && *at != '#'; at++) {
        char byte = *at;
        if (byte == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            byte = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        gk_text_append(out, &byte, byte != '\0');
    }
}

/* The library goes by a name's extension. Where that says nothing, the editor's language does,
 * and Markdown is an article by any name. */
static const char *extension_to_add(const char *name, const char *language)
{
    static const char *const extensions[][2] = {{"gounki", ".gkr"},  {"pgn", ".pgn"},
                                                {"sgf", ".sgf"},     {"csv", ".csv"},
                                                {"markdown", ".md"}, {"quarto", ".md"}};
    const bool has_extension = gk_format_of_path(name) || strcasestr(name, ".txt");
    for (size_t i = 0; language && i < sizeof extensions / sizeof *extensions; i++)
        if (!strcmp(language, extensions[i][0]) &&
            (!has_extension || !strcmp(extensions[i][1], ".md")))
            return extensions[i][1];
    return "";
}

static void name_buffer(gk_buffer *buffer, const char *uri, const char *language)
{
    const char *const path = local_path(uri);
    gk_text *name = cli_need(gk_text_new());
    put_decoded(name, path ? path : uri);
    cli_put(name, extension_to_add(gk_text_data(name), language));
    cli_need_status(gk_text_status(name));
    cli_need_status(gk_buffer_set(buffer, "name", gk_text_data(name), NULL));
    cli_need_status(gk_buffer_set(buffer, "files", path ? "yes" : "no", NULL));
    gk_text_free(name);
}

/* ---- Diagnostics ---- */

static void send_diagnostics(struct server *server, struct open_document *document,
                             const gk_diagnostic *diagnostics, size_t count)
{
    const struct lsp_request notification = {server, .document = document, .out = message_new()};
    gk_json_format(notification.out,
                   "'method': 'textDocument/publishDiagnostics', "
                   "'params': {'uri': %s, 'version': %d, 'diagnostics': [",
                   document->uri, document->version);
    for (size_t i = 0; i < count; i++)
        put_diagnostic(&notification, &diagnostics[i]);
    gk_json_format(notification.out, "]}");
    connection_send(&server->connection, notification.out);
}

void documents_publish(struct server *server)
{
    for (struct open_document *document = server->documents; document; document = document->next) {
        /* For a slow document, the changes that are waiting are taken first. */
        if (!document->needs_diagnostics ||
            (document->is_slow && connection_has_input(&server->connection)))
            continue;
        const int64_t start = clock_ms();
        const gk_diagnostic *diagnostics;
        size_t count;
        const gk_status status = gk_buffer_diagnostics(document->buffer, &diagnostics, &count);
        const gk_diagnostic no_memory = {
            "limit", GK_ERROR, .message = "there is too little memory to check this text"};
        document->is_slow = clock_ms() - start > SLOW_MILLISECONDS;
        document->needs_diagnostics = false;
        send_diagnostics(server, document, status == GK_OK ? diagnostics : &no_memory,
                         status == GK_OK ? count : 1);
    }
}

/* ---- Notifications ---- */

static void remove_document(struct server *server, struct open_document *document)
{
    struct open_document **link = &server->documents;
    while (*link != document)
        link = &(*link)->next;
    *link = document->next;
    gk_buffer_free(document->buffer);
    free(document->uri);
    free(document);
}

/* Replaces the range of a change, or the whole text if it has none. */
static void apply_change(struct lsp_request *request, const json_t *change)
{
    gk_buffer *buffer = request->document->buffer;
    const json_t *text = json_object_get(change, "text"), *place = json_object_get(change, "range");
    gk_range range = {0, gk_text_size(gk_buffer_text(buffer))};
    if (!json_is_string(text) ||
        (place && !json_is_null(place) && !read_range(request, place, &range)))
        request_fail(request, RPC_INVALID_PARAMS, "a change needs a text, and may have a range");
    else
        request_check(request, gk_buffer_replace(buffer, range, json_string_value(text),
                                                 json_string_length(text)));
}

static void note_change(struct lsp_request *request)
{
    const json_t *version = MEMBER(request->params, "textDocument", "version");
    if (json_is_integer(version) && json_integer_value(version) == (int)json_integer_value(version))
        request->document->version = (int)json_integer_value(version);
    request->document->needs_diagnostics = true;
    jobs_cancel_document(request->server, request->document->uri);
}

void document_open(struct lsp_request *request)
{
    struct server *server = request->server;
    const json_t *item = json_object_get(request->params, "textDocument");
    const char *const uri = json_string_value(json_object_get(item, "uri"));
    if (!uri || !json_is_string(json_object_get(item, "text"))) {
        request_fail(request, RPC_INVALID_PARAMS, "a textDocument needs a uri and a text");
        return;
    }
    if (documents_find(server, uri))
        remove_document(server, documents_find(server, uri));
    struct open_document *document = cli_need(malloc(sizeof *document));
    *document = (struct open_document){
        cli_need(strdup(uri)), .buffer = documents_new_buffer(server), .next = server->documents};
    server->documents = request->document = document;
    name_buffer(document->buffer, uri, json_string_value(json_object_get(item, "languageId")));
    note_change(request);
    apply_change(request, item);
}

void document_change(struct lsp_request *request)
{
    const json_t *changes = json_object_get(request->params, "contentChanges");
    if (json_is_array(changes))
        note_change(request);
    else
        request_fail(request, RPC_INVALID_PARAMS, "a list of contentChanges is needed");
    for (size_t i = 0; i < json_array_size(changes) && request->error == RPC_OK; i++)
        apply_change(request, json_array_get(changes, i));
}

/* An article may use the file that was saved. A change of nothing has it checked again. */
void document_save(struct lsp_request *request)
{
    for (struct open_document *other = request->server->documents; other; other = other->next)
        if (other != request->document)
            other->needs_diagnostics |=
                gk_buffer_replace(other->buffer, (gk_range){0, 0}, "", 0) == GK_OK;
}

void document_close(struct lsp_request *request)
{
    send_diagnostics(request->server, request->document, NULL, 0);
    remove_document(request->server, request->document);
}

void documents_release(struct server *server)
{
    while (server->documents)
        remove_document(server, server->documents);
}
