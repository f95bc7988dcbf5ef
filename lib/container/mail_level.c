/* A level that is one saved mail, or an mbox file of many. One message at a time is in memory. */
#include "base/chars.h"
#include "container/mail.h"

#include <signal.h>
#include <stdlib.h>

enum {
    LARGEST_MESSAGE = 60 * MIB,
    MOST_PARTS = 10000,
    MOST_FIELDS = 200000,
    LOOKAHEAD = 4096,   /* enough to tell whether a line starts a message */
    MESSAGE_COST = 4096 /* what parsing a message is counted as, in unpacked bytes */
};

struct mail_level {
    gk_text bytes; /* those from `at` on have been read, and are in no message yet */
    size_t at;
    bool has_read_all;
    bool ends_lines_in_cr; /* and not in LF, as on old Macintoshes */
    bool is_mid_line;      /* `at` is within a very long line */
    size_t count;          /* of the messages so far */
};

/* One message on its way to the parser, which needs memory for each part and each header field. */
struct raw_message {
    GMimeStream *stream;
    size_t size, boundaries, fields;
};

static void free_mail_level(void *self)
{
    struct mail_level *mail = self;
    text_release(&mail->bytes);
    free(mail);
}

/* Why the message is not parsed, or NULL. */
static const char *excess_of(const struct raw_message *message)
{
    if (message->size > LARGEST_MESSAGE)
        return "this message is past a limit: it has more than 60 MiB";
    if (message->boundaries > MOST_PARTS)
        return "this message is past a limit: it has more than 10,000 parts";
    if (message->fields > MOST_FIELDS)
        return "this message is past a limit: it has more than 200,000 header lines";
    return NULL;
}

static gk_status read_ahead(struct level *level, gk_text *why)
{
    struct mail_level *mail = level->state;
    while (!mail->has_read_all && mail->bytes.size - mail->at < LOOKAHEAD) {
        if (mail->at)
            memmove(mail->bytes.data, mail->bytes.data + mail->at, mail->bytes.size - mail->at);
        mail->bytes.size -= mail->at;
        mail->at = 0;
        const size_t start = mail->bytes.size;
        const gk_status status = level_read_block(level, &mail->bytes, why);
        for (size_t i = start; i < mail->bytes.size && mail->ends_lines_in_cr; i++)
            if (mail->bytes.data[i] == '\r')
                mail->bytes.data[i] = '\n';
        mail->has_read_all = status != GK_OK;
        if (status != GK_OK && status != GK_END) {
            mail->at = mail->bytes.size;
            return status;
        }
    }
    return GK_OK;
}

static void add_line(struct raw_message *message, const char *line, const char *end, bool is_mbox)
{
    /* In an mbox file, a ">" is put before each line that could be taken for a message's start. */
    if (is_mbox && *line == '>' && starts_with(line + strspn(line, ">"), "From "))
        line++;
    message->boundaries += starts_with(line, "--") && line[2 + strspn(line + 2, "- \r")] != '\n';
    message->fields += signature_field_name(line, end) > 0;
    message->size += (size_t)(end - line);
    if (!excess_of(message))
        g_mime_stream_write(message->stream, line, (size_t)(end - line));
}

/* Reads up to the end of the input or the start of the next message. */
static gk_status read_message(struct level *level, struct raw_message *message, gk_text *why)
{
    struct mail_level *mail = level->state;
    const bool is_mbox = level->source.container == CONTAINER_MBOX;
    for (bool is_first = true;; is_first = false) {
        const gk_status status = read_ahead(level, why);
        if (status != GK_OK || mail->at == mail->bytes.size)
            return status == GK_OK && is_first ? GK_END : status;
        if (is_first)
            mail->at += signature_padding(mail->bytes.data + mail->at, mail->bytes.size - mail->at);
        const char *const line = mail->bytes.data + mail->at;
        const size_t left = mail->bytes.size - mail->at;
        const char *const end = next_line(line, line + left);
        const bool starts_message = is_mbox && !mail->is_mid_line && starts_with(line, "From ") &&
                                    signature_find(line, MIN(left, LOOKAHEAD)) == CONTAINER_MBOX;
        if (starts_message && !is_first)
            return GK_OK;
        if (!starts_message)
            add_line(message, line, end, is_mbox && !mail->is_mid_line);
        mail->is_mid_line = end > line && end[-1] != '\n';
        mail->at += (size_t)(end - line);
    }
}

static gk_status next_message(struct level *level, gk_member *member, gk_text *why)
{
    struct mail_level *mail = level->state;
    struct raw_message message = {.stream = g_mime_stream_mem_new()};
    (void)member;
    gk_status status = read_message(level, &message, why);
    if (status == GK_OK)
        status = budget_spend(level->budget, MESSAGE_COST, why);
    char *const name =
        level->source.container == CONTAINER_MBOX
            ? g_strdup_printf("%s(message %zu)", text_string(&level->name), ++mail->count)
            : g_strdup(text_string(&level->name));
    g_mime_stream_reset(message.stream);
    if (status == GK_OK && excess_of(&message))
        level_hold_failure(level, name, NULL, excess_of(&message));
    else if (status == GK_OK)
        mail_hold_parts(level, name, message.stream);
    g_free(name);
    g_object_unref(message.stream);
    return status;
}

gk_status mail_level_open(struct level *level)
{
    /* GMime starts GPGME, which makes the process ignore SIGPIPE. */
    struct sigaction on_broken_pipe;
    sigaction(SIGPIPE, NULL, &on_broken_pipe);
    g_mime_init();
    sigaction(SIGPIPE, &on_broken_pipe, NULL);
    level->next = next_message;
    level->free_state = free_mail_level;
    struct mail_level *mail = level->state = calloc(1, sizeof *mail);
    if (!mail)
        return GK_ERROR_MEMORY;
    const gk_text *start = &level->source.plain.bytes;
    mail->ends_lines_in_cr = !memchr(start->data, '\n', start->size);
    return GK_OK;
}
