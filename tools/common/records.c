/* Writes records to -o in a format. */
#include "common/records.h"

#include "common/inputs.h"
#include "common/seam.h"

#include <string.h>
#include <strings.h>

void records_open(struct record_output *records, struct cli *cli, const char *format)
{
    *records = (struct record_output){cli, output_new(cli, cli_value(cli, "output")), format,
                                      cli_writer(cli, format), .text = cli_need(gk_text_new())};
    if (!strcmp(format, "source"))
        output_allow_sources(records->output);
    else if (gk_format_flags(format) & GK_FORMAT_READ)
        output_allow_inputs(records->output);
}

const char *records_filter_format(struct cli *cli)
{
    const char *const wanted = cli_output_format(cli), *const common = inputs_common_format(cli);
    const bool copies = common && gk_format_flags(common) & GK_FORMAT_MANY;
    if (copies && (!wanted || (!cli_has(cli, "to") && !strcasecmp(wanted, common))))
        return "source";
    return wanted ? wanted : "gkr";
}

static bool is_copied(const struct record_output *records, const gk_record *record)
{
    return !strcmp(records->format, "source") ||
           (gk_record_errors(record) && !strcasecmp(records->format, gk_record_format(record)));
}

unsigned records_edges(const struct record_output *records, const gk_record *record)
{
    return is_copied(records, record) ? gk_record_edges(record) : 0;
}

bool records_render(const struct record_output *records, gk_writer *writer, gk_record *record,
                    bool follows, gk_text *out)
{
    const bool wrong = gk_record_errors(record) > 0, copies = is_copied(records, record);
    if (records_edges(records, record) & GK_EDGE_LEAD)
        gk_writer_set(writer, "follows",
                      follows && !output_is_numbered(records->output) ? "yes" : "no", NULL);
    if (wrong && !copies)
        cli_need_status(gk_record_salvage(record));
    if (wrong && copies)
        gk_writer_set(writer, "to", "source", NULL);
    const gk_status status = gk_writer_write(writer, record, out);
    if (wrong && copies)
        gk_writer_set(writer, "to", records->format, NULL);
    cli_need_status(status);
    return status == GK_OK && (copies || !wrong);
}

static bool holds_one(const struct record_output *records)
{
    return strcmp(records->format, "source") != 0 &&
           !(gk_format_flags(records->format) & GK_FORMAT_MANY);
}

bool records_go_singly(const struct record_output *records)
{
    return output_is_numbered(records->output) || holds_one(records) ||
           !strcasecmp(records->format, "csv");
}

static void begin(struct record_output *records)
{
    if (!records->begun || output_is_numbered(records->output)) {
        cli_need_status(gk_writer_begin(records->writer, records->text));
        output_text(records->output, records->text);
    }
    records->begun = true;
}

void records_put(struct record_output *records, const char *text, size_t size, unsigned edges)
{
    if (holds_one(records) && !output_is_numbered(records->output)) {
        if (records->only)
            cli_misuse(records->cli,
                       "%s holds one record, and there are more: pick one with --record, or write "
                       "a file for each with -o 'game-%%03d.txt'",
                       records->format);
        records->only = cli_need(gk_text_new());
        cli_need_status(gk_text_append(records->only, text, size));
        return;
    }
    begin(records);
    seam_close(records->output, records->edges, text);
    records->edges = edges;
    output_write(records->output, text, size);
}

void records_close(struct record_output *records, bool whole)
{
    if (records->only)
        output_text(records->output, records->only);
    else if (!output_is_numbered(records->output) && records->cli->status != EXIT_TROUBLE)
        begin(records);
    output_finish(records->output, whole);
    gk_writer_free(records->writer);
    gk_text_free(records->text);
    gk_text_free(records->only);
}
