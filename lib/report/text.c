/* A diagnostic as a compiler gives it: the place, the cause, the line, a mark under the token. */
#include "base/chars.h"
#include "base/escape.h"
#include "replay/board.h"
#include "report/report.h"

#include <inttypes.h>

/* Of a long line, only this many bytes on each side are shown. */
enum { BEFORE = 80, AFTER = 80, LONGEST_MARK = 60 };

static const char *style(const gk_report *report, const char *escape)
{
    return report->color ? escape : "";
}

static void put_excerpt(const gk_report *report, const gk_record *record,
                        const struct finding *finding, gk_text *out)
{
    const char *const source = text_string(&record->source), *const end =
                                                                 source + record->source.size;
    const char *const at = source + finding->span.at;
    const char *first = at, *last = at;
    while (first > source && first[-1] != '\n' && (at - first < BEFORE || (*first & 0xC0) == 0x80))
        first--;
    while (last < end && *last != '\n' && (last - at < AFTER || (*last & 0xC0) == 0x80))
        last++;
    if (first == last)
        return;
    const bool cut_before = first > source ? first[-1] != '\n' : record->column > 0;
    const size_t start = out->size;
    text_format(out, "%5" PRIu64 " ", finding->shown.line);
    const size_t margin = out->size - start;
    text_put(out, cut_before ? "| ..." : "| ");
    const size_t shown = out->size;
    escape_line(out, first, (size_t)(at - first));
    const size_t indent =
        utf8_width(text_string(out) + shown, out->size - shown) + (cut_before ? 3 : 0);
    escape_line(out, at, (size_t)(last - at));
    text_put(out, last < end && *last != '\n' ? "...\n" : "\n");

    const size_t marked = utf8_width(
        at, finding->span.size < (size_t)(last - at) ? finding->span.size : (size_t)(last - at));
    text_repeat(out, ' ', margin);
    text_put(out, "| ");
    text_repeat(out, ' ', indent);
    text_format(out, "%s^", style(report, "\033[1;32m"));
    text_repeat(out, '~', marked > LONGEST_MARK ? LONGEST_MARK : marked ? marked - 1 : 0);
    text_format(out, "%s\n", style(report, "\033[0m"));
}

static void put_board(const gk_report *report, const gk_record *record, const char *position,
                      gk_text *out)
{
    gk_board *board;
    const gk_status status = board_at(record->game, position, &board, NULL);
    if (status == GK_OK)
        gk_board_show(board, report->color ? GK_SHOW_COLOR : 0, out);
    text_format(out, "note: the position is %s\n", position);
    out->failed |= status == GK_ERROR_MEMORY;
    gk_board_free(board);
}

void report_text(const gk_report *report, const gk_record *record, const struct finding *finding,
                 gk_text *out)
{
    static const char *const colours[] = {"\033[1;36m", "\033[1;35m", "\033[1;31m"};
    const gk_diagnostic *shown = &finding->shown;
    const char *const plain = style(report, "\033[0m");
    text_put(out, style(report, "\033[1m"));
    escape_line(out, record->file.data, record->file.size);
    text_format(out, ":%" PRIu64 ":%" PRIu64 ": %s%s:%s ", shown->line, shown->column,
                style(report, colours[shown->severity]), severity_name(shown->severity), plain);
    escape_line(out, shown->message, strlen(shown->message));
    text_format(out, " [%s]\n", shown->code);
    if (finding->code != CODE_LOSSY || finding->span.at != record->begin)
        put_excerpt(report, record, finding, out);
    for (size_t i = 0; i < shown->hint_count; i++) {
        text_format(out, "%snote:%s ", style(report, colours[GK_NOTE]), plain);
        escape_line(out, shown->hints[i], strlen(shown->hints[i]));
        text_char(out, '\n');
    }
    if (report->board && finding->position)
        put_board(report, record, finding->position, out);
}
