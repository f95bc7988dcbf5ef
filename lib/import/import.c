/* Where the importer takes over from a strict reader. */
#include "import/typed.h"

#include <stdlib.h>

bool import_prepare(struct importer *importer)
{
    struct reading *reading = importer->reading;
    const struct game *game =
        reading->draft.default_game ? reading->draft.default_game : game_default();
    memset(&importer->seen, 0, sizeof importer->seen);
    importer->seen.side = KEY_OTHER;
    importer->seen.far_from_game = reading->text;
    reading->row.failed |= reading->usual_start.game != game && !reading_usual_start(reading, game);
    return !reading->row.failed;
}

/* Sets aside the lines from `at` up to `end`. */
static void set_lines_aside(struct importer *importer, const char *at, const char *end,
                            bool is_below)
{
    for (struct typed_line line; (line = line_next(importer, at, OUTSIDE_GAME)).at < end;
         at = line.end)
        if (line.kind == LINE_ENVELOPE)
            aside_note(importer, line.at, line.end);
        else if (line.kind != LINE_MARKUP)
            aside_loose(importer, line.at, line.end, is_below);
}

/* The first line from `at` on that starts another table of ours or holds a table's row. */
static const char *find_next_table(struct reading *reading, const char *at)
{
    for (; (at = skip_blanks(at)) < reading->end; at = line_end(at, reading->end))
        if (format_starts(reading->format, at, reading->end) || reading->format->heading ||
            memchr(at, '|', (size_t)(line_end(at, reading->end) - at)))
            break;
    reading_look_at(reading, at);
    return at;
}

/* Only a header shows that moves are in the native notation, unless the format was declared. */
bool import_leaves_record(struct importer *importer)
{
    struct reading *reading = importer->reading;
    if (!importer->choice.is_strict || importer->sheet.game)
        return false;
    if (importer->choice.is_declared || !reading->format->has_movetext)
        return true;
    const char *const first = comments_skip(reading, reading->start);
    return header_rule_end(first) || tag_starts(first);
}

const char *import_margins(struct importer *importer, const char *end)
{
    struct reading *reading = importer->reading;
    const char *const next = skip_blanks(end);
    const bool is_followed_by_header =
        reading->format->has_movetext && (header_rule_end(next) || tag_starts(next));
    if (is_followed_by_header || !import_prepare(importer))
        return end;
    if (reading->start > reading->text)
        set_lines_aside(importer, reading->text, reading->start, false);
    if (next >= reading->end || reading->no_record)
        return end;
    if (reading->format->read_row) {
        const char *const table = find_next_table(reading, next);
        if (table == next ||
            (table < reading->end && !format_starts(reading->format, table, reading->end)))
            return end;
        set_lines_aside(importer, end, table, true);
        return table;
    }
    if (!reading->format->has_movetext ||
        (reading->line_buffered && count_lines(end, (size_t)(next - end)) > 1))
        return end;
    /* Comments that the strict reader has left stand above the next record's tags. */
    const struct typed_line line = line_next(importer, end, OUTSIDE_GAME);
    const bool starts_record =
        line.kind == LINE_MOVES ? line_starts_game(importer, next) : line.kind == LINE_COMMENT;
    return line.at == next && starts_record ? end : NULL;
}

const char *import_read(struct importer *importer)
{
    struct reading *reading = importer->reading;
    if (!import_prepare(importer))
        return reading->end;
    reading->start = reading->text;
    reading->record->begin = (uint32_t)(skip_blanks(reading->text) - reading->text);
    return reading->format->read_row ? sheet_import(importer) : typed_game_read(importer);
}

bool import_commit(struct importer *importer)
{
    importer->choice.start = 0;
    memcpy(importer->round, importer->next_round, sizeof importer->round);
    *importer->next_round = '\0';
    return sheet_commit(&importer->sheet);
}

void import_release(struct importer *importer)
{
    words_release(&importer->words);
    typed_sheet_release(&importer->sheet);
    free(importer->pending);
}
