/* Where results go. */
#include "common/output.h"

#include "common/inputs.h"
#include "common/replace.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUFFER_SIZE = 1 << 16, WIDEST_NUMBER = 20 };

struct output {
    struct cli *cli;
    struct output *next; /* in cli->outputs */
    const char *pattern; /* NULL for standard output */
    const char *number;  /* its %d, or NULL */
    char *path;          /* of the file that is open */
    struct replacement file;
    uint64_t count;
    bool open, written, terminal;
    size_t held;
    char buffer[BUFFER_SIZE];
};

/* The end of a %d, %3d or %03d at `at`, or NULL. */
static const char *number_end(const char *at)
{
    const size_t digits = *at == '%' ? strspn(at + 1, "0123456789") : 0;
    return *at == '%' && digits <= 3 && at[1 + digits] == 'd' ? at + digits + 2 : NULL;
}

struct output *output_new_file(struct cli *cli, const char *path)
{
    struct output *output = cli_need(malloc(sizeof *output));
    memset(output, 0, offsetof(struct output, buffer));
    output->cli = cli;
    output->next = cli->outputs;
    cli->outputs = output;
    output->pattern = path && strcmp(path, "-") != 0 ? path : NULL;
    output->file.descriptor = STDOUT_FILENO;
    output->terminal = !output->pattern && isatty(STDOUT_FILENO);
    return output;
}

struct output *output_new(struct cli *cli, const char *path)
{
    struct output *output = output_new_file(cli, path);
    if (path && !*path)
        cli_misuse(cli, "-o needs the name of a file");
    if (path && strlen(path) > 3 && !strcmp(path + strlen(path) - 3, ".gz"))
        cli_misuse(cli, "-o: output is never packed, so '%s' would mislead; pipe it through gzip",
                   path);
    for (const char *at = output->pattern; at && *at; at += at[0] == '%' && at[1] == '%' ? 2 : 1) {
        if (number_end(at) && output->number)
            cli_misuse(cli, "-o: '%s' has more than one number in it", path);
        if (number_end(at))
            output->number = at;
    }
    return output;
}

struct output *output_new_report(struct cli *cli)
{
    struct output *output = output_new(cli, cli_value(cli, "output"));
    if (output->number)
        cli_misuse(cli, "-o: this tool writes one report, so the name cannot be numbered");
    return output;
}

static _Noreturn void fail(struct output *output)
{
    if (errno == EPIPE) /* the reader has gone, as if SIGPIPE were not ignored */
        cli_abandon();
    cli_misuse(output->cli, "%s: %s", output->path ? output->path : "standard output",
               strerror(errno));
}

static char *next_path(struct output *output)
{
    char *const path = cli_need(malloc(strlen(output->pattern) + WIDEST_NUMBER + 1)), *to = path;
    for (const char *at = output->pattern; *at;) {
        if (at == output->number) {
            const long width = strtol(at + 1, NULL, 10);
            to += snprintf(to, WIDEST_NUMBER + 1, at[1] == '0' ? "%0*" PRIu64 : "%*" PRIu64,
                           width < WIDEST_NUMBER ? (int)width : WIDEST_NUMBER, ++output->count);
            at = number_end(at);
        } else {
            at += output->number && at[0] == '%' && at[1] == '%';
            *to++ = *at++;
        }
    }
    *to = '\0';
    return path;
}

static void open_file(struct output *output)
{
    if (output->pattern && !output->open) {
        output->path = next_path(output);
        if (output->number && inputs_include(output->cli, output->path) &&
            output->cli->inputs->count > 1)
            cli_misuse(output->cli,
                       "%s is one of the inputs, and may not have been read yet; number the "
                       "outputs otherwise",
                       output->path);
        if (!replace_begin(&output->file, output->path))
            fail(output);
        output->terminal = !output->file.temporary && isatty(output->file.descriptor);
    }
    output->open = true;
}

static void write_all(struct output *output, const char *data, size_t size)
{
    while (size) {
        const ssize_t written = write(output->file.descriptor, data, size);
        if (written < 0 && errno != EINTR)
            fail(output);
        data += written < 0 ? 0 : written;
        size -= written < 0 ? 0 : (size_t)written;
    }
}

static void flush(struct output *output)
{
    write_all(output, output->buffer, output->held);
    output->held = 0;
}

void output_flush_all(struct cli *cli)
{
    for (struct output *output = cli->outputs; output; output = output->next)
        if (!output->file.temporary)
            flush(output);
}

static void write_visible(struct output *output, const char *data, size_t size)
{
    gk_text *visible = cli_need(gk_text_new());
    char *const copy = memcpy(cli_need(calloc(size + 1, 1)), data, size);
    for (size_t at = 0; at < size; at += strlen(copy + at) + 1) {
        cli_need_status(gk_text_append_visible(visible, copy + at));
        if (at + strlen(copy + at) < size)
            cli_need_status(gk_text_append_visible(visible, "␀"));
    }
    write_all(output, gk_text_data(visible), gk_text_size(visible));
    gk_text_free(visible);
    free(copy);
}

static void put(struct output *output, const char *data, size_t size, bool styled)
{
    if (!size)
        return;
    open_file(output);
    output->written = true;
    if (output->terminal) {
        cli_clear_progress(output->cli);
        (styled ? write_all : write_visible)(output, data, size);
        return;
    }
    if (size > BUFFER_SIZE - output->held)
        flush(output);
    if (size >= BUFFER_SIZE) {
        write_all(output, data, size);
    } else {
        memcpy(output->buffer + output->held, data, size);
        output->held += size;
    }
}

void output_write(struct output *output, const char *data, size_t size)
{
    put(output, data, size, false);
}

void output_text(struct output *output, gk_text *text)
{
    put(output, gk_text_data(text), gk_text_size(text), false);
    gk_text_clear(text);
}

void output_styled(struct output *output, gk_text *text)
{
    put(output, gk_text_data(text), gk_text_size(text), true);
    gk_text_clear(text);
}

bool output_is_numbered(const struct output *output)
{
    return output->number != NULL;
}

bool output_is_terminal(const struct output *output)
{
    return output->terminal;
}

bool output_is_fresh(const struct output *output)
{
    return !output->written;
}

bool output_is_unchanged(struct output *output)
{
    open_file(output);
    flush(output);
    return replace_is_unchanged(&output->file);
}

static void close_file(struct output *output, bool keep)
{
    if (keep || !output->pattern)
        flush(output);
    if (output->pattern && output->open && !keep)
        replace_cancel(&output->file);
    else if (output->pattern && output->open && !replace_commit(&output->file))
        fail(output);
    free(output->path);
    output->path = NULL;
    output->open = output->written = false;
}

void output_next(struct output *output)
{
    if (output->number) {
        open_file(output);
        close_file(output, true);
    }
}

void output_close(struct output *output, bool keep)
{
    if (keep && !output->number)
        open_file(output);
    close_file(output, keep);
    struct output **link = &output->cli->outputs;
    while (*link != output)
        link = &(*link)->next;
    *link = output->next;
    free(output);
}

void output_finish(struct output *output, bool whole)
{
    struct cli *cli = output->cli;
    const bool trouble = cli->status == EXIT_TROUBLE;
    const bool spared = (trouble || !whole || cli->misread) && inputs_include(cli, output->pattern);
    if (spared)
        cli_say(cli, EXIT_WRONG, "%s is an input and would lose something, so it is not replaced",
                output->pattern);
    output_close(output, !spared && (!trouble || output->written));
}
