/* Prints a cross table as text, CSV, JSON or Markdown. */
#include "base/chars.h"
#include "base/escape.h"
#include "settings/option.h"
#include "stats/tournament.h"

#include <gounki/json.h>
#include <stdlib.h>

enum table_form { AS_TEXT, AS_CSV, AS_JSON, AS_MARKDOWN };

/* A cell that is wider than this pushes its row along, and does not widen the column. */
enum { WIDEST = 60, PLACES = 2 };

static void put_json_encounter(const struct tournament_ranking *ranking,
                               const struct encounter *encounter, gk_text *out)
{
    gk_json_open(out, NULL, '{');
    gk_json_string(out, "round",
                   encounter->pairing->round == NO_ROUND ? NULL
                                                         : ranking->rounds[encounter->column]);
    gk_json_string(out, "opponent",
                   encounter->opponent == NO_PLAYER ? NULL
                                                    : ranking->rows[encounter->opponent].name);
    gk_json_string(out, "color", side_word(encounter->side));
    if (encounter->pairing->outcome == OUTCOME_OPEN)
        gk_json_string(out, "score", NULL);
    else
        gk_json_decimal(out, "score", encounter_points(encounter), PLACES);
    gk_json_close(out, '}');
}

static void put_json_row(const gk_tournament *tournament, const struct tournament_ranking *ranking,
                         const struct standing *row, gk_text *out)
{
    gk_json_open(out, NULL, '{');
    gk_json_count(out, "rank", row->rank);
    gk_json_string(out, "player", row->name);
    gk_json_decimal(out, "points", row->points, PLACES);
    gk_json_decimal(out, "sonneborn_berger", row->tie_breaks[TIE_SB], PLACES);
    gk_json_decimal(out, "buchholz", row->tie_breaks[TIE_BUCHHOLZ], PLACES);
    if (tournament_breaks_ties_by(tournament, TIE_BUCHHOLZ_CUT_1))
        gk_json_decimal(out, "buchholz_cut_1", row->tie_breaks[TIE_BUCHHOLZ_CUT_1], PLACES);
    if (tournament_breaks_ties_by(tournament, TIE_DIRECT))
        gk_json_decimal(out, "direct", row->tie_breaks[TIE_DIRECT], PLACES);
    gk_json_count(out, "games", row->games);
    gk_json_count(out, "wins", row->wins);
    gk_json_count(out, "draws", row->draws);
    gk_json_count(out, "losses", row->losses);
    gk_json_open(out, "results", '[');
    for (size_t i = 0; i < row->encounter_count; i++)
        put_json_encounter(ranking, &row->encounters[i], out);
    text_put(out, "]}");
}

static gk_status put_json(const gk_tournament *tournament, gk_text *out)
{
    struct tournament_ranking ranking;
    const bool made = ranking_make(&ranking, tournament);
    if (made)
        ranking_sort_encounters(&ranking, encounters_by_round);
    gk_json_open(out, NULL, '{');
    gk_json_open(out, "crosstable", '[');
    for (size_t i = 0; made && i < ranking.row_count; i++)
        put_json_row(tournament, &ranking, &ranking.rows[i], out);
    gk_json_close(out, ']');
    gk_json_bool(out, "round_robin", ranking.is_round_robin);
    gk_json_end_line(out);
    ranking_release(&ranking);
    return made ? text_status(out) : GK_ERROR_MEMORY;
}

static void put_csv(const gk_table *table, gk_text *out)
{
    const size_t columns = gk_table_columns(table);
    for (size_t row = 0; row < gk_table_rows(table); row++)
        for (size_t column = 0; column < columns; column++) {
            escape_csv(out, gk_table_cell(table, row, column));
            text_char(out, column + 1 < columns ? ',' : '\n');
        }
}

/* Leaves a cell in `text` as it is printed, and gives its width. */
static size_t escape_cell(const char *cell, enum table_form form, gk_text *text)
{
    text_cut(text, 0);
    if (form == AS_MARKDOWN)
        escape_markdown(text, cell);
    else
        escape_line(text, cell, strlen(cell));
    return utf8_width(text_string(text), text->size);
}

static void put_rule(const gk_table *table, const size_t *widths, gk_text *out)
{
    for (size_t column = 0; column < gk_table_columns(table); column++) {
        const bool left = gk_table_column(table, column) == GK_COLUMN_PLAYER;
        text_put(out, left ? "|:" : "|-");
        text_repeat(out, '-', widths[column]);
        text_char(out, left ? '-' : ':');
    }
    text_put(out, "|\n");
}

static void put_aligned(const gk_table *table, enum table_form form, gk_text *out)
{
    const size_t rows = gk_table_rows(table), columns = gk_table_columns(table);
    size_t *const widths = calloc(columns, sizeof *widths);
    gk_text cell = {0};
    for (size_t i = 0; widths && i < rows * columns; i++) {
        const size_t width =
            escape_cell(gk_table_cell(table, i / columns, i % columns), form, &cell);
        if (width > widths[i % columns] && width <= WIDEST)
            widths[i % columns] = width;
    }
    for (size_t row = 0; widths && row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            const size_t width = escape_cell(gk_table_cell(table, row, column), form, &cell);
            const size_t gap = width < widths[column] ? widths[column] - width : 0;
            const bool left = gk_table_column(table, column) == GK_COLUMN_PLAYER;
            text_put(out, form == AS_MARKDOWN ? (column ? " | " : "| ") : (column ? "  " : ""));
            text_repeat(out, ' ', left ? 0 : gap);
            text_join(out, &cell);
            text_repeat(out, ' ', left ? gap : 0);
        }
        text_put(out, form == AS_MARKDOWN ? " |\n" : "\n");
        if (!row && form == AS_MARKDOWN)
            put_rule(table, widths, out);
    }
    out->failed |= !widths;
    text_release(&cell);
    free(widths);
}

gk_status gk_tournament_write(const gk_tournament *tournament, const char *to, gk_text *out,
                              gk_text *why)
{
    static const char *const forms[] = {"text", "csv", "json", "markdown", NULL};
    unsigned form = AS_TEXT;
    gk_table *table;
    if (option_choice(to, forms, &form, why) != GK_OK)
        return GK_ERROR_ARGUMENT;
    if (form == AS_JSON)
        return put_json(tournament, out);
    const gk_status status = table_make(tournament, GK_TABLE_CROSS, form == AS_CSV, &table, why);
    if (status != GK_OK)
        return status;
    if (form == AS_CSV)
        put_csv(table, out);
    else
        put_aligned(table, (enum table_form)form, out);
    gk_table_free(table);
    return text_status(out);
}
