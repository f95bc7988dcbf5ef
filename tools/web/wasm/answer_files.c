/* The commands for whole files: check and convert, which do as the tools of those names do; split,
 * which gives each game a text of its own; and the list of formats. */
#include "request.h"

#include <gounki/article.h>
#include <string.h>

/* Makes the report, which writes diagnostics as lines of JSON. */
static gk_status make_report(struct request *request)
{
    request->report = gk_report_new();
    return request->report ? gk_report_set(request->report, "to", "json", NULL) : GK_ERROR_MEMORY;
}

/* ---- check ---- */

/* Gives GK_END if the input was an article and has been checked, and GK_OK if it is a record. */
static gk_status check_article(const struct request *request)
{
    gk_article *article = gk_article_new();
    gk_status status = article ? GK_OK : GK_ERROR_MEMORY;
    for (struct setting setting = {0};
         status == GK_OK && request_setting(request, "reader", &setting);)
        status = gk_article_set(article, setting.name, setting.value, request->why);
    if (status == GK_OK)
        status = gk_article_read_memory(article, request->input, request->size,
                                        request_string(request, "name"), request->why);
    if (status == GK_OK && !gk_article_is_record(article)) {
        for (size_t i = 0; status == GK_OK && gk_article_report(article, i); i++)
            status =
                gk_report_add(request->report, gk_article_report(article, i), request->scratch);
        status = status == GK_OK ? GK_END : status;
    }
    gk_article_free(article);
    return status;
}

gk_status answer_check(struct request *request)
{
    gk_record *record = request->record;
    gk_status status = (request->repair = gk_repair_new()) ? make_report(request) : GK_ERROR_MEMORY;
    if (status == GK_OK && request_flag(request, "mayBeArticle"))
        status = check_article(request);
    while (status == GK_OK &&
           (status = gk_reader_next(request->reader, record, request->why)) == GK_OK) {
        if (gk_record_diagnostic(record, 0))
            status = gk_repair_hint(request->repair, record);
        if (status == GK_OK)
            status = gk_record_find_fixes(record);
        if (status == GK_OK)
            status = gk_report_add(request->report, record, request->scratch);
    }
    request_put_scratch(request, NULL);
    return status == GK_END ? GK_OK : status;
}

/* ---- convert ---- */

struct conversion {
    gk_text *output, *diagnostics;
    size_t written, left_out;
};

/* A record that is wrong, or that the format cannot hold, is left out. Its diagnostics say why. */
static gk_status convert_record(const struct request *request, struct conversion *conversion,
                                gk_record *record)
{
    if (!gk_record_number(record) && !gk_record_errors(record))
        return GK_OK;
    gk_status status = request_flag(request, "keepValidPart") ? gk_record_salvage(record) : GK_OK;
    if (status == GK_OK)
        status = gk_writer_write(request->writer, record, request->scratch);
    if (status == GK_OK)
        status =
            gk_writer_join(request->writer, (gk_seam){0}, false, gk_text_data(request->scratch),
                           gk_text_size(request->scratch), conversion->output);
    gk_text_clear(request->scratch);
    conversion->written += status == GK_OK;
    conversion->left_out += status == GK_ERROR_RECORD;
    return status == GK_ERROR_RECORD ? GK_OK : status;
}

/* Gives GK_END if all the input was read. */
static gk_status convert_records(struct request *request, struct conversion *conversion)
{
    const size_t wanted = request_number(request, "record");
    gk_record *record = request->record;
    gk_status status = gk_writer_begin(request->writer, conversion->output);
    while (status == GK_OK &&
           (status = gk_reader_next(request->reader, record, request->why)) == GK_OK) {
        if (wanted && gk_record_number(record) != wanted)
            continue;
        status = convert_record(request, conversion, record);
        if (status == GK_OK)
            status = gk_report_add(request->report, record, conversion->diagnostics);
    }
    if (status == GK_END && wanted && !conversion->written && !conversion->left_out)
        return request_fail(request, GK_ERROR_ARGUMENT, "the input has no such record");
    return status;
}

gk_status answer_convert(struct request *request)
{
    struct conversion conversion = {.output = gk_text_new(), .diagnostics = gk_text_new()};
    gk_status status =
        conversion.output && conversion.diagnostics ? make_report(request) : GK_ERROR_MEMORY;
    if (status == GK_OK && (status = request_spelling(request)) == GK_OK &&
        (status = request_writer(request, NULL)) == GK_OK)
        status = convert_records(request, &conversion);
    if (status == GK_END) {
        gk_json_format(request->answer, "{'written': %zu, 'leftOut': %zu", conversion.written,
                       conversion.left_out);
        gk_json_text(request->answer, "output", conversion.output);
        gk_json_text(request->answer, "diagnostics", conversion.diagnostics);
        gk_json_close(request->answer, '}');
    }
    gk_text_free(conversion.output);
    gk_text_free(conversion.diagnostics);
    return status == GK_END ? GK_OK : status;
}

gk_status answer_formats(struct request *request)
{
    gk_json_open(request->answer, NULL, '[');
    for (size_t i = 0; gk_format_name(i); i++) {
        const unsigned flags = gk_format_flags(gk_format_name(i));
        gk_json_format(request->answer, "{'name': %s", gk_format_name(i));
        gk_json_bool(request->answer, "reads", flags & GK_FORMAT_READ);
        gk_json_bool(request->answer, "writes", flags & GK_FORMAT_WRITE);
        gk_json_bool(request->answer, "holdsMany", flags & GK_FORMAT_MANY);
        gk_json_close(request->answer, '}');
    }
    gk_json_close(request->answer, ']');
    return GK_OK;
}

/* ---- split ---- */

static void append_comment(gk_text *out, const char *comment)
{
    text_append_string(out, "{");
    for (; *comment; comment++) {
        text_append_string(out, *comment == '}' || *comment == '\\' ? "\\" : "");
        gk_text_append(out, comment, 1);
    }
    text_append_string(out, "}");
}

/* No writer takes a wrong record, so this gives it as gkr with each move as it was typed. */
static gk_status write_as_typed(const gk_record *record, gk_text *out)
{
    gk_text *item = gk_text_new();
    gk_status status = item ? GK_OK : GK_ERROR_MEMORY;
    text_append_string(out, "---");
    for (size_t i = 0; gk_record_key(record, i); i++) {
        /* A string of JSON is one of YAML too. */
        text_append_string(out, "\n");
        gk_json_string(out, NULL, gk_record_key(record, i));
        text_append_string(out, ": ");
        gk_json_string(out, NULL, gk_record_meta(record, gk_record_key(record, i)));
    }
    text_append_string(out, "\n---\n");
    for (size_t i = 0; status == GK_OK && i < gk_record_written(record); i++) {
        const gk_item_kind kind = gk_written_type(record, i);
        gk_text_clear(item);
        if (kind == GK_ITEM_OPEN || kind == GK_ITEM_CLOSE)
            text_append_string(item, kind == GK_ITEM_OPEN ? "(" : ")");
        else
            status = gk_written_text(record, i, item);
        if (kind == GK_ITEM_COMMENT)
            append_comment(out, gk_text_data(item));
        else
            text_append_string(out, gk_text_data(item));
        const bool ends_pair = kind == GK_ITEM_MOVE && gk_written_ply(record, i) % 2 == 0;
        text_append_string(out, ends_pair ? "\n" : " ");
    }
    text_append_string(out, gk_record_result(record));
    text_append_string(out, "\n");
    gk_text_free(item);
    return status;
}

/* The source of a game in a table is only some rows, which cannot be read without the first. */
static gk_status write_on_its_own(struct request *request, gk_record *record)
{
    gk_text *out = request->scratch;
    if (gk_format_flags(gk_record_format(record)) & GK_FORMAT_JOIN)
        return gk_record_source(record, out);
    return gk_record_errors(record) ? write_as_typed(record, out) : write_as_gkr(request, record);
}

static gk_status put_summary(struct request *request, gk_record *record)
{
    static const char *const keys[] = {"white", "black", "title", "event", "date"};
    gk_text *out = request->answer;
    gk_json_format(out, "{'game': %s", gk_record_game(record));
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        gk_json_string(out, keys[i], gk_record_value(record, keys[i]));
    gk_json_format(out, "'result': %s, 'plies': %zu, 'errors': %zu", gk_record_result(record),
                   gk_record_plies(record), gk_record_errors(record));
    const gk_status status = write_on_its_own(request, record);
    request_put_scratch(request, "text");
    gk_json_close(out, '}');
    return status;
}

gk_status answer_split(struct request *request)
{
    gk_status status = GK_OK;
    gk_json_open(request->answer, NULL, '[');
    while (status == GK_OK &&
           (status = gk_reader_next(request->reader, request->record, request->why)) == GK_OK)
        if (gk_record_number(request->record))
            status = put_summary(request, request->record);
    gk_json_close(request->answer, ']');
    return status == GK_END ? GK_OK : status;
}
