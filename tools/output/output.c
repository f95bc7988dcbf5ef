/* Writes results to standard output, to a file or to numbered files. */
#include "output/output.h"

#include "output/replace.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUFFER_SIZE = 1 << 16, WIDEST_NUMBER = 20 };

/* One file of an output. */
struct target {
    char *path;
    struct replacement file;
    struct stat seen; /* the old file, before anything was read */
    bool is_input;
};

struct output {
    struct cli *cli;
    struct output *next; /* in cli->outputs */
    const char *pattern; /* NULL for standard output */
    const char *number;  /* the %d in `pattern`, or NULL */
    enum output_content holding;
    struct input *in_place; /* the input that it rewrites, or NULL */
    struct target target;
    struct target postponed; /* a numbered file that is the input, and waits until all is read */
    uint64_t count;
    bool open, written, terminal, failed, replaces_after_trouble;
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
    output->target.file = (struct replacement){.descriptor = STDOUT_FILENO, .old = -1};
    if (output->pattern && cli->inputs->current && !cli->inputs->current->standard &&
        !strcmp(path, cli->inputs->current->path)) {
        output->in_place = cli->inputs->current;
        output->holding = HOLDS_SOURCE;
        output->target.seen = output->in_place->seen;
    } else if (output->pattern) {
        stat(path, &output->target.seen);
    }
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

void output_declare(struct output *output, enum output_content holding)
{
    output->holding = holding;
}

void output_allow_trouble(struct output *output)
{
    output->replaces_after_trouble = true;
}

void output_admit_all(struct cli *cli)
{
    for (const struct output *output = cli->outputs; output; output = output->next)
        if (!output->number)
            guard_admit(cli, output->pattern, output->holding);
}

static void fail(struct output *output, const char *path)
{
    if (errno == EPIPE) /* the pipe was closed, so exit silently, as SIGPIPE would */
        cli_abandon();
    cli_say(output->cli, EXIT_TROUBLE, "%s: %s", path ? path : "standard output", strerror(errno));
    if (!output->in_place)
        cli_abandon();
    output->failed = true;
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
    struct cli *cli = output->cli;
    struct target *target = &output->target;
    if (output->open)
        return;
    output->open = true;
    if (output->pattern)
        target->path = next_path(output);
    guard_admit(cli, target->path, output->holding);
    if (!output->pattern)
        return;
    if (output->number && stat(target->path, &target->seen) != 0)
        target->seen = (struct stat){0};
    const struct input *input = cli->inputs->listed ? inputs_find(cli, &target->seen) : NULL;
    if (input)
        target->seen = input->seen;
    target->is_input = input && target->seen.st_size;
    if (output->number && target->is_input && (cli->inputs->count > 1 || output->postponed.path))
        cli_misuse(cli,
                   "%s is one of the inputs, and may not have been read yet; number the "
                   "outputs otherwise",
                   target->path);
    if (!replace_begin(&target->file, target->path, output->in_place != NULL))
        fail(output, target->path);
    output->terminal = !target->file.target && isatty(target->file.descriptor);
}

static void write_all(struct output *output, const char *data, size_t size)
{
    if (!output->failed && !replace_write(&output->target.file, data, size))
        fail(output, output->target.path);
}

static void flush(struct output *output)
{
    write_all(output, output->buffer, output->held);
    output->held = 0;
}

void output_flush_all(struct cli *cli)
{
    for (struct output *output = cli->outputs; output; output = output->next)
        if (!output->target.file.target)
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

/* Whether the new file may take the old one's place. If not, this prints the reason. */
static bool may_replace(struct output *output, struct target *target)
{
    struct cli *cli = output->cli;
    const char *objection = NULL;
    if (target->is_input)
        objection = guard_objection(output->in_place ? output->in_place->losses
                                                     : guard_losses_at(cli, target->path),
                                    output->holding);
    if (!objection && cli->status == EXIT_TROUBLE && target->file.existed && target->file.target &&
        !output->in_place && !output->replaces_after_trouble &&
        (!output->number || target->is_input))
        objection = "there was trouble";
    if (!objection && !replace_prepare(&target->file)) {
        fail(output, target->path);
        return false;
    }
    if (replace_is_overtaken(&target->file, &target->seen))
        objection = "another program has changed it meanwhile";
    if (objection)
        cli_say(cli, EXIT_TROUBLE, "%s is not replaced: %s", target->path, objection);
    return !objection;
}

static void commit_or_cancel(struct output *output, struct target *target, bool keep)
{
    if (!keep || output->failed || replace_is_unchanged(&target->file) ||
        !may_replace(output, target))
        replace_cancel(&target->file);
    else if (!replace_commit(&target->file))
        fail(output, target->path);
    free(target->path);
    target->path = NULL;
}

void output_next(struct output *output)
{
    if (!output->number)
        return;
    open_file(output);
    flush(output);
    if (output->target.is_input) {
        output->postponed = output->target;
        output->target = (struct target){.file = {.descriptor = -1, .old = -1}};
    } else {
        commit_or_cancel(output, &output->target, true);
    }
    output->open = output->written = false;
}

void output_close(struct output *output, bool keep)
{
    if (keep && !output->number)
        open_file(output);
    if (keep || !output->pattern)
        flush(output);
    if (output->target.path)
        commit_or_cancel(output, &output->target, keep);
    if (output->postponed.path)
        commit_or_cancel(output, &output->postponed, keep);
    struct output **link = &output->cli->outputs;
    while (*link != output)
        link = &(*link)->next;
    *link = output->next;
    free(output);
}

void output_finish(struct output *output)
{
    output_close(output, output->cli->status != EXIT_TROUBLE || output->written ||
                             output->in_place || output->postponed.path);
}
