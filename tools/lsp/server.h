/* The parts of gounki-lsp. All that it knows of games comes from a gk_buffer for each document, so
 * these files only translate between that and the Language Server Protocol 3.17. */
#ifndef LSP_SERVER_H
#define LSP_SERVER_H

#include "lsp/connection.h"

#include <gounki/buffer.h>

enum { MOST_REPAIR_JOBS = 16 };

/* What the editor said that it can do. */
struct client {
    gk_unit unit;
    bool shows_markdown, nests_symbols, checks_versions, prefers_actions;
};

struct open_document {
    char *uri;
    int version;
    gk_buffer *buffer;
    bool needs_diagnostics;
    bool is_slow; /* its last diagnostics took so long that a few keys could be typed meanwhile */
    struct open_document *next;
};

enum server_phase { PHASE_STARTING, PHASE_SERVING, PHASE_SHUT_DOWN };

struct server {
    struct cli cli;
    struct connection connection;
    enum server_phase phase;
    struct client client;
    struct open_document *documents;
    struct repair_job *jobs[MOST_REPAIR_JOBS]; /* the oldest first */
    size_t job_count;
};

/* A request or a notification that is being handled. */
struct lsp_request {
    struct server *server;
    json_t *id; /* NULL for a notification */
    const json_t *params;
    /* What the parameters name, for the methods that need it. A position is a range of no size. */
    struct open_document *document;
    gk_range range;
    gk_text *out; /* the result; if this is left empty, the result is null */
    enum rpc_error error;
    const char *problem; /* the message that goes with an error */
    bool is_deferred;    /* another thread has a copy of it, and will finish that */
};

typedef void method_handler(struct lsp_request *request);

static inline void request_fail(struct lsp_request *request, enum rpc_error error,
                                const char *problem)
{
    request->error = error;
    request->problem = problem;
}

static inline void request_check(struct lsp_request *request, gk_status status)
{
    if (status == GK_ERROR_MEMORY)
        request_fail(request, RPC_INTERNAL_ERROR, "memory ran out");
}

/* ---- dispatch.c ---- */

/* Serves until the editor says "exit" or closes the input. False if it said "exit" without asking
 * for a shutdown first. */
bool server_run(struct server *server);
/* Sends the result or the error, unless this is a notification, and frees the result. */
void request_finish(struct lsp_request *request);

/* ---- documents.c ---- */

method_handler document_open, document_change, document_save, document_close;
/* A buffer with the options of the command line. A wrong option ends the program. */
gk_buffer *documents_new_buffer(struct server *server);
struct open_document *documents_find(const struct server *server, const char *uri);
/* Sends the diagnostics that are due. */
void documents_publish(struct server *server);
void documents_release(struct server *server);

/* ---- protocol_types.c ---- */

/* Follows a list of keys that ends in NULL. Gives NULL if one is missing. */
const json_t *find_member(const json_t *value, const char *const *keys);
#define MEMBER(value, ...) find_member(value, (const char *const[]){__VA_ARGS__, NULL})
/* The index among `words` of the first string in a list that is one of them, or -1. */
int first_known(const json_t *list, const char *const *words);

/* These read the protocol's Position and Range in the request's document, and give false if the
 * value is none. */
bool read_position(const struct lsp_request *request, const json_t *position, size_t *offset);
bool read_range(const struct lsp_request *request, const json_t *value, gk_range *range);

/* These append the protocol's types to the request's result, for places in its document. */
void put_range(const struct lsp_request *request, const char *key, gk_range range);
void put_text_edit(const struct lsp_request *request, const char *key, gk_range range,
                   const char *text);
void put_text_edits(const struct lsp_request *request, const char *key, const gk_edit *edits,
                    size_t count);
void put_diagnostic(const struct lsp_request *request, const gk_diagnostic *diagnostic);

/* ---- features.c ---- */

method_handler answer_hover, answer_completion, answer_formatting, answer_symbols, answer_folding;

/* ---- code_actions.c ---- */

method_handler answer_code_actions, cancel_request;
/* Stops the repairs of a document that has changed, since their edits would no longer fit. */
void jobs_cancel_document(struct server *server, const char *uri);
/* Frees the jobs that have ended. */
void jobs_collect(struct server *server);
/* Gives the running jobs a moment to answer, and then stops them. */
void jobs_finish(struct server *server);

#endif
