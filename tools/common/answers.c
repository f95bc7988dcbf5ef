/* Writes the line that stands in for the result of a record that has no result. */
#include "common/answers.h"

#include <gounki/json.h>

const gk_diagnostic *first_error(const gk_record *record)
{
    const gk_diagnostic *found;
    for (size_t i = 0; (found = gk_record_diagnostic(record, i)) != NULL; i++)
        if (found->severity == GK_ERROR)
            break;
    return found;
}

void answer_begin(gk_text *out, const char *file, uint64_t record)
{
    gk_json_open(out, NULL, '{');
    gk_json_string(out, "file", file);
    gk_json_ordinal(out, "record", record);
}

void answer_add_error(gk_text *out, const gk_record *record)
{
    const gk_diagnostic *const error = first_error(record);
    if (error) {
        gk_json_string(out, "error", error->message);
        gk_json_string(out, "code", error->code);
    }
}

static void answer_failure(gk_text *out, const gk_record *record, const char *cause)
{
    answer_begin(out, gk_record_file(record), gk_record_number(record));
    answer_add_error(out, record);
    if (!first_error(record))
        gk_json_string(out, "error", cause);
    gk_json_end_line(out);
    cli_need_status(gk_text_status(out));
}

void answer_none(const struct cli *cli, bool is_json, gk_text *out, const gk_record *record,
                 const char *cause)
{
    if (is_json)
        answer_failure(out, record, cause);
    else if (cli_has(cli, "line-buffered"))
        cli_put(out, "\n");
}

void answer_missing_ply(gk_text *out, const gk_record *record, const char *name)
{
    gk_text *cause = cli_need(gk_text_new());
    gk_record_find_item(record, name, &(size_t){0}, cause);
    answer_failure(out, record, gk_text_data(cause));
    gk_text_free(cause);
}
