/* Writes records to the file of -o, or to standard output. */
#include "output/records.h"

#include "input/inputs.h"

#include <gounki/archive.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { LARGEST_PART = 1 << 20 };

void records_open_output(struct record_output *records, struct cli *cli, const char *format,
                         struct output *output)
{
    *records = (struct record_output){cli, output, format, cli_writer(cli, format),
                                      .text = cli_need(gk_text_new())};
    cli_need_status(gk_writer_begin(records->writer, records->text));
    records->has_heading = gk_text_size(records->text) > 0;
    gk_text_clear(records->text);
}

void records_open(struct record_output *records, struct cli *cli, const char *format)
{
    records_open_output(records, cli, format, output_new(cli, cli_value(cli, "output")));
    if (!strcmp(format, "source"))
        output_declare(records->output, HOLDS_SOURCE);
    else if (gk_format_flags(format) & (GK_FORMAT_JOIN | GK_FORMAT_TIDY))
        output_declare(records->output, HOLDS_RECORDS);
}

const char *records_filter_format(struct cli *cli)
{
    const char *const wanted = cli_output_format(cli, NULL), *const common =
                                                                 inputs_common_format(cli);
    const bool copies = common && gk_format_flags(common) & GK_FORMAT_JOIN;
    if (copies && (!wanted || (!cli_has(cli, "to") && !strcasecmp(wanted, common))))
        return "source";
    return wanted ? wanted : "gkr";
}

bool records_copies(const struct record_output *records, const gk_record *record)
{
    const unsigned flags = gk_format_flags(records->format);
    return !strcmp(records->format, "source") ||
           (gk_record_errors(record) && !strcasecmp(records->format, gk_record_format(record)) &&
            (flags & GK_FORMAT_JOIN || !(flags & GK_FORMAT_MANY)));
}

bool records_render_with(const struct record_output *records, gk_writer *writer, gk_record *record,
                         gk_text *out)
{
    const bool wrong = gk_record_errors(record) > 0,
               copies = wrong && records_copies(records, record);
    if (wrong && !copies)
        cli_need_status(gk_record_salvage(record));
    if (wrong && copies)
        gk_writer_set(writer, "to", "source", NULL);
    const gk_status status = cli_need_status(gk_writer_write(writer, record, out));
    if (wrong && copies)
        gk_writer_set(writer, "to", records->format, NULL);
    return status == GK_OK && (copies || !wrong);
}

bool records_render(struct record_output *records, gk_record *record)
{
    gk_text_clear(records->cli->text);
    const bool is_whole = records_render_with(records, records->writer, record, records->cli->text);
    if (!is_whole)
        guard_lose_from_all(records->cli);
    return is_whole;
}

gk_status records_rewrite(gk_writer *writer, gk_record *record, gk_text *out)
{
    cli_need_status(gk_record_margin(record, false, out));
    const gk_status status = cli_need_status(gk_writer_write(writer, record, out));
    cli_need_status(gk_record_margin(record, true, out));
    return status;
}

void records_miss(struct record_output *records, const gk_record *record)
{
    cli_say(records->cli, EXIT_TROUBLE,
            "%s:%" PRIu64 ": this record cannot be written as %s, and is left out",
            gk_record_file(record), gk_record_line(record), records->format);
}

bool records_need_seam(const gk_record *record)
{
    const gk_seam seam = gk_record_seam(record);
    return memcmp(&seam, &(gk_seam){0}, sizeof seam) != 0;
}

static bool holds_one(const struct record_output *records)
{
    return strcmp(records->format, "source") != 0 &&
           !(gk_format_flags(records->format) & GK_FORMAT_MANY);
}

bool records_go_singly(const struct record_output *records)
{
    return output_is_numbered(records->output) || holds_one(records) || records->has_heading;
}

static void begin(struct record_output *records)
{
    if (!records->begun || output_is_numbered(records->output)) {
        cli_need_status(gk_writer_begin(records->writer, records->text));
        output_text(records->output, records->text);
    }
    records->begun = true;
}

void records_put(struct record_output *records, const char *text, size_t size, gk_seam seam)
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
    /* A large record goes through in parts, so that it is not held twice. */
    const size_t most = seam.comments || seam.moves ? size : LARGEST_PART;
    size_t done = 0;
    do {
        const size_t part = size - done < most ? size - done : most;
        cli_need_status(
            gk_writer_join(records->writer, seam, done > 0, text + done, part, records->text));
        output_text(records->output, records->text);
        done += part;
    } while (done < size);
}

void records_put_text(struct record_output *records, gk_text *text, gk_seam seam)
{
    records_put(records, gk_text_data(text), gk_text_size(text), seam);
    gk_text_clear(text);
}

void records_close(struct record_output *records)
{
    if (records->only)
        output_text(records->output, records->only);
    else if (!output_is_numbered(records->output) && records->cli->status != EXIT_TROUBLE)
        begin(records);
    output_finish(records->output);
    gk_writer_free(records->writer);
    gk_text_free(records->text);
    gk_text_free(records->only);
}
