/* Messages and the exit status. */
#include "common/cli.h"

#include "output/guard.h"
#include "output/temporary.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

_Noreturn void cli_abandon(void)
{
    temporary_remove_all();
    _exit(EXIT_TROUBLE); /* other threads may be at work, so nothing is torn down */
}

void *cli_need(void *memory)
{
    if (!memory) {
        fputs("gounki: out of memory\n", stderr);
        cli_abandon();
    }
    return memory;
}

gk_status cli_need_status(gk_status status)
{
    if (status == GK_ERROR_MEMORY)
        cli_need(NULL);
    return status;
}

void *cli_grow(void *array, size_t count, size_t element_size)
{
    return count & (count - 1) ? array : cli_need(reallocarray(array, 2 * count + 1, element_size));
}

__attribute__((format(printf, 1, 0))) static char *new_string(const char *format, va_list arguments)
{
    char *string;
    return cli_need(vasprintf(&string, format, arguments) < 0 ? NULL : string);
}

char *cli_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *const string = new_string(format, arguments);
    va_end(arguments);
    return string;
}

void cli_put(gk_text *text, const char *string)
{
    cli_need_status(gk_text_append(text, string, strlen(string)));
}

void cli_append(gk_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *const string = new_string(format, arguments);
    va_end(arguments);
    cli_put(text, string);
    free(string);
}

void cli_clear_progress(struct cli *cli)
{
    if (cli->progress_shown)
        fputs("\r\033[K", stderr);
    cli->progress_shown = false;
}

void cli_raise(struct cli *cli, enum exit_status status)
{
    if (cli->status < status)
        cli->status = status;
}

void cli_say(struct cli *cli, enum exit_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *const message = new_string(format, arguments);
    va_end(arguments);
    gk_text *visible = cli_need(gk_text_new());
    cli_need_status(gk_text_append_visible(visible, message));
    cli_clear_progress(cli);
    fprintf(stderr, "%s: %s\n", cli->program->name, gk_text_data(visible));
    gk_text_free(visible);
    free(message);
    cli_raise(cli, status);
}

void cli_remark(struct cli *cli, const gk_record *record, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *const remark = new_string(format, arguments);
    va_end(arguments);
    if (!cli_has(cli, "quiet"))
        cli_say(cli, EXIT_WELL, "%s:%" PRIu64 ": %s", gk_record_file(record),
                gk_record_line(record), remark);
    free(remark);
}

void cli_misuse(struct cli *cli, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    cli_say(cli, EXIT_TROUBLE, "%s", new_string(format, arguments));
    va_end(arguments);
    cli_abandon();
}

bool cli_check(struct cli *cli, gk_status status, const char *subject)
{
    if (cli_need_status(status) != GK_OK)
        cli_say(cli, status == GK_ERROR_RECORD ? EXIT_WRONG : EXIT_TROUBLE, "%s%s%s",
                subject ? subject : "", subject && gk_text_size(cli->why) ? ": " : "",
                gk_text_data(cli->why));
    gk_text_clear(cli->why);
    return status == GK_OK;
}

bool cli_check_record(struct cli *cli, gk_status status, const gk_record *record)
{
    if (cli_need_status(status) != GK_OK)
        cli_say(cli, EXIT_TROUBLE, "%s: record %" PRIu64 ": %s", gk_record_file(record),
                gk_record_number(record), gk_text_data(cli->why));
    gk_text_clear(cli->why);
    return status == GK_OK;
}

void cli_require(struct cli *cli, gk_status status, const char *subject)
{
    if (!cli_check(cli, status, subject))
        cli_abandon();
}

void cli_require_option(struct cli *cli, gk_status status, const char *option)
{
    char subject[40];
    snprintf(subject, sizeof subject, "--%s", option);
    cli_require(cli, status, subject);
}

void cli_diagnose(struct cli *cli, const gk_record *record)
{
    if (!gk_record_diagnostic(record, 0))
        return;
    guard_note(cli, record);
    gk_text *text = cli_need(gk_text_new());
    cli_need_status(gk_report_add(cli->report, record, text));
    cli_clear_progress(cli);
    fwrite(gk_text_data(text), 1, gk_text_size(text), stderr);
    gk_text_free(text);
    cli_raise(cli, gk_report_count(cli->report, GK_ERROR) || gk_record_errors(record) ? EXIT_WRONG
                                                                                      : EXIT_WELL);
}

int cli_finish(struct cli *cli)
{
    inputs_free(cli->inputs);
    gk_spelling_free(cli->spelling);
    gk_spelling_free(cli->read_spelling);
    gk_schema_free(cli->schema);
    gk_report_free(cli->report);
    gk_text_free(cli->why);
    gk_text_free(cli->text);
    free(cli->settings);
    return (int)cli->status;
}
