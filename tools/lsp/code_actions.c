/* Code actions, which are the fixes of the diagnostics in a range. A repair can take a second, so
 * each request that needs one gets a thread of its own, with a copy of the document. */
#include "lsp/server.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SECONDS_TO_FINISH = 1 };

/* A job has its own copy of a request, of its id and of its document. */
struct repair_job {
    struct lsp_request request;
    struct open_document document;
    gk_repair *repair;
    pthread_t thread;
    _Atomic(enum rpc_error) cancellation;
};

/* ---- The answer ---- */

/* An editor that is told the version refuses the edits if the text has changed since. */
static void put_workspace_edit(const struct lsp_request *request, const gk_fix *fix)
{
    const struct open_document *document = request->document;
    if (request->server->client.checks_versions) {
        gk_json_format(request->out,
                       "'edit': {'documentChanges': [{'textDocument': {'uri': %s, 'version': %d}",
                       document->uri, document->version);
        put_text_edits(request, "edits", fix->edits, fix->edit_count);
        gk_json_format(request->out, "}]}");
    } else {
        gk_json_format(request->out, "'edit': {'changes': {");
        put_text_edits(request, document->uri, fix->edits, fix->edit_count);
        gk_json_format(request->out, "}}");
    }
}

/* `repair` may be NULL. */
static void put_actions(struct lsp_request *request, gk_repair *repair)
{
    gk_text *out = request->out;
    const gk_diagnostic *diagnostics;
    size_t count;
    request_check(request, gk_buffer_fixes(request->document->buffer, request->range, repair,
                                           &diagnostics, &count));
    gk_json_open(out, NULL, '[');
    for (const gk_diagnostic *diagnostic = diagnostics; count--; diagnostic++)
        for (size_t i = 0; i < diagnostic->fix_count; i++) {
            gk_json_format(out, "{'title': %s, 'kind': 'quickfix', 'diagnostics': [",
                           diagnostic->fixes[i].summary);
            put_diagnostic(request, diagnostic);
            gk_json_close(out, ']');
            /* An editor may apply a preferred fix unseen, so none that is a choice is preferred. */
            if (request->server->client.prefers_actions && !i &&
                (diagnostic->fix_count == 1 || !strcmp(diagnostic->code, "false-mark")))
                gk_json_bool(out, "isPreferred", true);
            put_workspace_edit(request, &diagnostic->fixes[i]);
            gk_json_close(out, '}');
        }
    gk_json_close(out, ']');
}

/* ---- Jobs ---- */

static void *run_job(void *self)
{
    struct repair_job *job = self;
    put_actions(&job->request, job->repair);
    const enum rpc_error cancellation = job->cancellation;
    if (cancellation != RPC_OK)
        request_fail(&job->request, cancellation,
                     cancellation == RPC_CANCELLED ? "the request was cancelled"
                                                   : "the document has changed");
    request_finish(&job->request);
    return NULL;
}

static void free_job(struct repair_job *job)
{
    gk_buffer_free(job->document.buffer);
    gk_repair_free(job->repair);
    json_decref(job->request.id);
    free(job->document.uri);
    free(job);
}

static void cancel_job(struct repair_job *job, enum rpc_error reason)
{
    job->cancellation = reason;
    gk_repair_cancel(job->repair, true);
}

/* Takes a job whose thread has been joined out of the list. */
static void remove_job(struct server *server, size_t index)
{
    free_job(server->jobs[index]);
    for (server->job_count--; index < server->job_count; index++)
        server->jobs[index] = server->jobs[index + 1];
}

static void stop_oldest_job(struct server *server)
{
    cancel_job(server->jobs[0], RPC_CANCELLED);
    pthread_join(server->jobs[0]->thread, NULL);
    remove_job(server, 0);
}

static void start_job(struct lsp_request *request)
{
    struct server *server = request->server;
    const struct open_document *document = request->document;
    struct repair_job *job = cli_need(calloc(1, sizeof *job));
    if (server->job_count == MOST_REPAIR_JOBS)
        stop_oldest_job(server);
    job->request =
        (struct lsp_request){server,         json_incref(request->id), NULL,
                             &job->document, request->range,           .out = request->out};
    job->document =
        (struct open_document){cli_need(strdup(document->uri)), .version = document->version};
    job->repair = cli_need(gk_repair_new());
    request->is_deferred = gk_buffer_copy(document->buffer, &job->document.buffer) == GK_OK &&
                           pthread_create(&job->thread, NULL, run_job, job) == 0;
    if (request->is_deferred) {
        server->jobs[server->job_count++] = job;
    } else {
        free_job(job);
        request_check(request, GK_ERROR_MEMORY);
    }
}

void cancel_request(struct lsp_request *request)
{
    const struct server *server = request->server;
    for (size_t i = 0; i < server->job_count; i++)
        if (json_equal(server->jobs[i]->request.id, json_object_get(request->params, "id")))
            cancel_job(server->jobs[i], RPC_CANCELLED);
}

void jobs_cancel_document(struct server *server, const char *uri)
{
    for (size_t i = 0; i < server->job_count; i++)
        if (!strcmp(server->jobs[i]->document.uri, uri) && server->jobs[i]->cancellation == RPC_OK)
            cancel_job(server->jobs[i], RPC_CONTENT_MODIFIED);
}

void jobs_collect(struct server *server)
{
    for (size_t i = server->job_count; i-- > 0;)
        if (pthread_tryjoin_np(server->jobs[i]->thread, NULL) == 0)
            remove_job(server, i);
}

void jobs_finish(struct server *server)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += SECONDS_TO_FINISH;
    while (server->job_count)
        if (pthread_timedjoin_np(server->jobs[0]->thread, NULL, &deadline) == 0)
            remove_job(server, 0);
        else
            stop_oldest_job(server);
}

/* ---- The request ---- */

static bool wants_quick_fixes(const json_t *params)
{
    static const char *const ours[] = {"", "quickfix", NULL};
    const json_t *kinds = MEMBER(params, "context", "only");
    return !json_array_size(kinds) || first_known(kinds, ours) >= 0;
}

/* Gives the worst severity among the diagnostics that touch a range, or -1 if none does. */
static int worst_in_range(const gk_diagnostic *diagnostics, size_t count, gk_range range)
{
    int worst = -1;
    for (const gk_diagnostic *diagnostic = diagnostics; count--; diagnostic++)
        if (diagnostic->range.offset <= range.offset + range.size &&
            range.offset <= diagnostic->range.offset + diagnostic->range.size &&
            (int)diagnostic->severity > worst)
            worst = (int)diagnostic->severity;
    return worst;
}

static gk_range whole_lines(gk_buffer *buffer, gk_range range)
{
    const size_t first = gk_buffer_cursor(buffer, range.offset, GK_UNIT_BYTE).line;
    const size_t last = gk_buffer_cursor(buffer, range.offset + range.size, GK_UNIT_BYTE).line;
    const size_t start = gk_buffer_offset(buffer, (gk_cursor){first, 0}, GK_UNIT_BYTE);
    return (gk_range){start,
                      gk_buffer_offset(buffer, (gk_cursor){last, SIZE_MAX}, GK_UNIT_BYTE) - start};
}

void answer_code_actions(struct lsp_request *request)
{
    gk_buffer *buffer = request->document->buffer;
    const gk_diagnostic *diagnostics;
    size_t count;
    request_check(request, gk_buffer_diagnostics(buffer, &diagnostics, &count));
    /* With the cursor beside a diagnostic and not on it, those of its line are meant. */
    if (worst_in_range(diagnostics, count, request->range) < 0)
        request->range = whole_lines(buffer, request->range);
    const int worst = worst_in_range(diagnostics, count, request->range);
    if (worst < 0 || !wants_quick_fixes(request->params))
        gk_json_raw(request->out, NULL, "[]");
    else if (worst == GK_ERROR)
        start_job(request);
    else
        put_actions(request, NULL);
}
