/* The server's life from "initialize" to "exit", and the table of the methods that it has. */
#include "lsp/server.h"

#include <stdio.h>
#include <string.h>

static const char *const encodings[] = {
    [GK_UNIT_BYTE] = "utf-8", [GK_UNIT_UTF16] = "utf-16", [GK_UNIT_CHARACTER] = "utf-32", NULL};

static struct client read_client(const json_t *capabilities)
{
    static const char *const markups[] = {"markdown", "plaintext", NULL};
    const json_t *text = json_object_get(capabilities, "textDocument");
    const int unit = first_known(MEMBER(capabilities, "general", "positionEncodings"), encodings);
    return (struct client){
        .unit = unit < 0 ? GK_UNIT_UTF16 : (gk_unit)unit,
        .shows_markdown = first_known(MEMBER(text, "hover", "contentFormat"), markups) == 0,
        .nests_symbols =
            json_is_true(MEMBER(text, "documentSymbol", "hierarchicalDocumentSymbolSupport")),
        .checks_versions =
            json_is_true(MEMBER(capabilities, "workspace", "workspaceEdit", "documentChanges")),
        .prefers_actions = json_is_true(MEMBER(text, "codeAction", "isPreferredSupport"))};
}

/* The value of the protocol's TextDocumentSyncKind by which a change gives only its own range. */
enum { SYNC_INCREMENTAL = 2 };

static void initialize(struct lsp_request *request)
{
    struct server *server = request->server;
    if (!json_is_object(request->params)) {
        request_fail(request, RPC_INVALID_PARAMS, "initialize needs its parameters");
        return;
    }
    server->client = read_client(json_object_get(request->params, "capabilities"));
    server->phase = PHASE_SERVING;
    gk_json_format(request->out,
                   "{'capabilities': {'positionEncoding': %s,"
                   "  'textDocumentSync': {'openClose': true, 'change': %d, 'save': {}},"
                   "  'completionProvider': {'triggerCharacters': ['-', '*', ',', '[']},"
                   "  'codeActionProvider': {'codeActionKinds': ['quickfix']},"
                   "  'hoverProvider': true, 'documentFormattingProvider': true,"
                   "  'documentRangeFormattingProvider': true, 'documentSymbolProvider': true,"
                   "  'foldingRangeProvider': true},"
                   " 'serverInfo': {'name': 'gounki-lsp', 'version': %s}}",
                   encodings[server->client.unit], SYNC_INCREMENTAL, gk_version());
}

static void shut_down(struct lsp_request *request)
{
    request->server->phase = PHASE_SHUT_DOWN;
}

/* What a method's parameters must name. A position and a range are in a document, which must be
 * open. */
enum method_needs { NEEDS_NOTHING, NEEDS_DOCUMENT, NEEDS_POSITION, NEEDS_RANGE };

struct method {
    const char *name;
    method_handler *handle;
    bool is_request;
    enum method_needs needs;
};

static const struct method methods[] = {
    {"initialize", initialize, true, NEEDS_NOTHING},
    {"shutdown", shut_down, true, NEEDS_NOTHING},
    {"$/cancelRequest", cancel_request, false, NEEDS_NOTHING},
    {"textDocument/didOpen", document_open, false, NEEDS_NOTHING},
    {"textDocument/didChange", document_change, false, NEEDS_DOCUMENT},
    {"textDocument/didSave", document_save, false, NEEDS_DOCUMENT},
    {"textDocument/didClose", document_close, false, NEEDS_DOCUMENT},
    {"textDocument/hover", answer_hover, true, NEEDS_POSITION},
    {"textDocument/completion", answer_completion, true, NEEDS_POSITION},
    {"textDocument/codeAction", answer_code_actions, true, NEEDS_RANGE},
    {"textDocument/formatting", answer_formatting, true, NEEDS_DOCUMENT},
    {"textDocument/rangeFormatting", answer_formatting, true, NEEDS_RANGE},
    {"textDocument/documentSymbol", answer_symbols, true, NEEDS_DOCUMENT},
    {"textDocument/foldingRange", answer_folding, true, NEEDS_DOCUMENT}};

static const struct method *find_method(const char *name, bool is_request)
{
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++)
        if (!strcmp(methods[i].name, name) && methods[i].is_request == is_request)
            return &methods[i];
    return NULL;
}

/* Sets the request's document and range, or gives what is wrong with its parameters. With no
 * position or range, the range is the whole document. */
static const char *read_place(struct lsp_request *request, enum method_needs needs)
{
    const char *const uri = json_string_value(MEMBER(request->params, "textDocument", "uri"));
    if (!uri)
        return "a textDocument with a uri is needed";
    if (!(request->document = documents_find(request->server, uri)))
        return "that document is not open";
    if (needs == NEEDS_POSITION &&
        !read_position(request, MEMBER(request->params, "position"), &request->range.offset))
        return "a position with a line and a character is needed";
    if (needs == NEEDS_RANGE &&
        !read_range(request, MEMBER(request->params, "range"), &request->range))
        return "a range with a start and an end is needed";
    if (needs == NEEDS_DOCUMENT)
        request->range.size = gk_text_size(gk_buffer_text(request->document->buffer));
    return NULL;
}

static void call_method(struct lsp_request *request, const char *name)
{
    const struct server *server = request->server;
    const struct method *method = find_method(name, request->id != NULL);
    const bool initializes = method && method->handle == initialize;
    const char *problem;
    if (server->phase == PHASE_STARTING && !initializes)
        request_fail(request, RPC_NOT_INITIALIZED, "the first request must be initialize");
    else if (server->phase == PHASE_SHUT_DOWN)
        request_fail(request, RPC_INVALID_REQUEST, "the server has been shut down");
    else if (server->phase == PHASE_SERVING && initializes)
        request_fail(request, RPC_INVALID_REQUEST, "the server is initialized already");
    else if (!method)
        request_fail(request, RPC_METHOD_NOT_FOUND, "the server has no such method");
    else if (method->needs != NEEDS_NOTHING &&
             (problem = read_place(request, method->needs)) != NULL)
        request_fail(request, RPC_INVALID_PARAMS, problem);
    else
        method->handle(request);
}

/* A notification has no response, so a wrong one is told of in the editor's log. */
static void log_problem(struct server *server, const char *method, const char *problem)
{
    char words[256];
    gk_text *message = message_new();
    snprintf(words, sizeof words, "%s: %s", method, problem);
    gk_json_format(message, "'method': 'window/logMessage', 'params': {'type': 1, 'message': %s}",
                   words);
    connection_send(&server->connection, message);
}

void request_finish(struct lsp_request *request)
{
    struct connection *connection = &request->server->connection;
    if (request->id && request->error != RPC_OK) {
        connection_refuse(connection, request->id, request->error, request->problem);
    } else if (request->id) {
        gk_text *response = response_new(request->id);
        cli_need_status(gk_text_status(request->out));
        gk_json_raw(response, "result",
                    gk_text_size(request->out) ? gk_text_data(request->out) : "null");
        connection_send(connection, response);
    }
    gk_text_free(request->out);
}

static void serve(struct server *server, const char *method, json_t *id, const json_t *params)
{
    struct lsp_request request = {server, id, params, .out = cli_need(gk_text_new())};
    call_method(&request, method);
    if (!id && (request.error == RPC_INVALID_PARAMS || request.error == RPC_INTERNAL_ERROR))
        log_problem(server, method, request.problem);
    if (!request.is_deferred)
        request_finish(&request);
}

/* Gives false for the notification "exit". */
static bool take_message(struct server *server, const json_t *message)
{
    json_t *id = json_object_get(message, "id");
    const json_t *name = json_object_get(message, "method");
    const char *const method = json_string_value(name);
    const char *const version = json_string_value(json_object_get(message, "jsonrpc"));
    const bool has_valid_id = json_is_integer(id) || json_is_string(id);
    if (!name && (json_object_get(message, "result") || json_object_get(message, "error")))
        return true; /* a response, though the server asks nothing */
    if (!method || strlen(method) != json_string_length(name) || !version ||
        strcmp(version, "2.0") != 0 || (id && !has_valid_id))
        connection_refuse(&server->connection, has_valid_id ? id : NULL, RPC_INVALID_REQUEST,
                          "this is no request of JSON-RPC 2.0");
    else if (!id && !strcmp(method, "exit"))
        return false;
    else
        serve(server, method, id, json_object_get(message, "params"));
    return true;
}

bool server_run(struct server *server)
{
    bool goes_on = true;
    for (json_t *message; goes_on && (message = connection_receive(&server->connection)) != NULL;) {
        goes_on = take_message(server, message);
        json_decref(message);
        documents_publish(server);
        jobs_collect(server);
    }
    jobs_finish(server);
    documents_release(server);
    return goes_on || server->phase == PHASE_SHUT_DOWN;
}
