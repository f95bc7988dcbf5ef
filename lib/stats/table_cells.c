/* A tournament as cells of text: its cross table, its standings, or an index of its players. */
#include "stats/tournament.h"

#include <stdlib.h>

enum { MOST_CELLS = 4000000, PLACES = 2 };

struct table_column {
    gk_column_kind kind;
    uint32_t index; /* of its opponent or its round */
};

struct gk_table {
    struct table_column *columns;
    size_t column_count, row_count;
    size_t *cells; /* where each starts in `text` */
    gk_text text;
};

struct table_maker {
    gk_table *table;
    const gk_tournament *tournament;
    struct tournament_ranking ranking;
    bool for_machines;
    unsigned kinds; /* a bit for each kind of column that add_columns() has added */
    size_t passed;  /* the encounters of this row that earlier columns took */
};

/* Adds a column of each kind from `first` to `last`, unless the table has one already. */
static void add_columns(struct table_maker *maker, gk_column_kind first, gk_column_kind last)
{
    for (gk_column_kind kind = first; kind <= last; kind++) {
        if (!(maker->kinds & 1U << kind))
            maker->table->columns[maker->table->column_count++] = (struct table_column){kind, 0};
        maker->kinds |= 1U << kind;
    }
}

static void add_tie_breaks(struct table_maker *maker)
{
    static const gk_column_kind kinds[] = {[TIE_SB] = GK_COLUMN_SONNEBORN_BERGER,
                                           [TIE_BUCHHOLZ] = GK_COLUMN_BUCHHOLZ,
                                           [TIE_BUCHHOLZ_CUT_1] = GK_COLUMN_BUCHHOLZ_CUT_1,
                                           [TIE_DIRECT] = GK_COLUMN_DIRECT,
                                           [TIE_WINS] = GK_COLUMN_WINS};
    const enum tie_break *const chosen = maker->tournament->tie_breaks;
    for (size_t i = 0; i < maker->tournament->tie_break_count; i++)
        add_columns(maker, kinds[chosen[i]], kinds[chosen[i]]);
}

static void choose_columns(struct table_maker *maker, gk_table_kind kind)
{
    const struct tournament_ranking *ranking = &maker->ranking;
    const bool is_cross = kind == GK_TABLE_CROSS, grid = ranking->is_round_robin;
    if (kind == GK_TABLE_PLAYERS) {
        add_columns(maker, GK_COLUMN_PLAYER, GK_COLUMN_PLAYER);
        add_columns(maker, GK_COLUMN_AS_WHITE, GK_COLUMN_AS_BLACK);
        return;
    }
    const bool has_numbers = is_cross && ranking->shares_ranks && !maker->for_machines;
    add_columns(maker, GK_COLUMN_RANK, has_numbers ? GK_COLUMN_NUMBER : GK_COLUMN_RANK);
    add_columns(maker, GK_COLUMN_PLAYER, GK_COLUMN_PLAYER);
    if (maker->for_machines) {
        add_columns(maker, GK_COLUMN_POINTS, GK_COLUMN_BUCHHOLZ);
        add_columns(maker, GK_COLUMN_GAMES, GK_COLUMN_LOSSES);
        add_columns(maker, GK_COLUMN_NUMBER, GK_COLUMN_NUMBER);
        add_tie_breaks(maker);
    }
    for (uint32_t i = 0; is_cross && i < (grid ? ranking->row_count : ranking->round_count); i++)
        maker->table->columns[maker->table->column_count++] =
            (struct table_column){grid ? GK_COLUMN_OPPONENT : GK_COLUMN_ROUND, i};
    add_columns(maker, is_cross ? GK_COLUMN_POINTS : GK_COLUMN_GAMES, GK_COLUMN_POINTS);
    add_tie_breaks(maker);
}

static void put_heading(const struct table_maker *maker, struct table_column column)
{
    static const char *const headings[][2] = {
        [GK_COLUMN_RANK] = {"Rank", "rank"},
        [GK_COLUMN_NUMBER] = {"No.", "number"},
        [GK_COLUMN_PLAYER] = {"Player", "player"},
        [GK_COLUMN_OPPONENT] = {"", "against_"},
        [GK_COLUMN_ROUND] = {"", "round_"},
        [GK_COLUMN_GAMES] = {"Games", "games"},
        [GK_COLUMN_WINS] = {"Wins", "wins"},
        [GK_COLUMN_DRAWS] = {"Draws", "draws"},
        [GK_COLUMN_LOSSES] = {"Losses", "losses"},
        [GK_COLUMN_POINTS] = {"Points", "points"},
        [GK_COLUMN_SONNEBORN_BERGER] = {"SB", "sonneborn_berger"},
        [GK_COLUMN_BUCHHOLZ] = {"Buchholz", "buchholz"},
        [GK_COLUMN_AS_WHITE] = {"With White", "as_white"},
        [GK_COLUMN_AS_BLACK] = {"With Black", "as_black"},
        [GK_COLUMN_BUCHHOLZ_CUT_1] = {"Cut-1", "buchholz_cut_1"},
        [GK_COLUMN_DIRECT] = {"Direct", "direct"}};
    gk_text *out = &maker->table->text;
    text_put(out, headings[column.kind][maker->for_machines]);
    if (column.kind == GK_COLUMN_ROUND && maker->ranking.rounds)
        text_put(out, maker->ranking.rounds[column.index]);
    else if (column.kind == GK_COLUMN_ROUND || column.kind == GK_COLUMN_OPPONENT)
        text_number(out, (uint64_t)column.index + 1);
}

static void put_score(const struct table_maker *maker, const struct encounter *encounter)
{
    const double points = encounter_points(encounter);
    text_put(&maker->table->text, encounter->pairing->outcome == OUTCOME_OPEN ? "*"
                                  : points == 1                               ? "1"
                                  : points == 0                               ? "0"
                                  : maker->for_machines                       ? "0.5"
                                                                              : "½");
}

static void put_encounters(struct table_maker *maker, const struct standing *row,
                           struct table_column column)
{
    gk_text *out = &maker->table->text;
    const bool by_round = column.kind == GK_COLUMN_ROUND;
    for (const size_t first = maker->passed; maker->passed < row->encounter_count;
         maker->passed++) {
        const struct encounter *encounter = &row->encounters[maker->passed];
        if ((by_round ? encounter->column : encounter->opponent) != column.index)
            break;
        text_put(out, maker->passed > first ? " " : "");
        if (by_round && encounter->opponent == NO_PLAYER)
            text_put(out, "bye ");
        else if (by_round)
            text_format(out, "%u%c", encounter->opponent + 1, *side_word(encounter->side));
        put_score(maker, encounter);
    }
}

static void put_game_numbers(gk_text *out, const struct standing *row, gk_side side)
{
    const size_t start = out->size;
    for (size_t i = 0; i < row->encounter_count; i++)
        if (row->encounters[i].side == side) {
            text_put(out, out->size > start ? ", " : "");
            text_number(out, row->encounters[i].pairing->number);
        }
}

static void put_cell(struct table_maker *maker, size_t index, struct table_column column)
{
    const struct standing *row = &maker->ranking.rows[index];
    const double numbers[] = {[GK_COLUMN_RANK] = row->rank,
                              [GK_COLUMN_NUMBER] = (double)index + 1,
                              [GK_COLUMN_GAMES] = (double)row->games,
                              [GK_COLUMN_WINS] = (double)row->wins,
                              [GK_COLUMN_DRAWS] = (double)row->draws,
                              [GK_COLUMN_LOSSES] = (double)row->losses,
                              [GK_COLUMN_POINTS] = row->points,
                              [GK_COLUMN_SONNEBORN_BERGER] = row->tie_breaks[TIE_SB],
                              [GK_COLUMN_BUCHHOLZ] = row->tie_breaks[TIE_BUCHHOLZ],
                              [GK_COLUMN_BUCHHOLZ_CUT_1] = row->tie_breaks[TIE_BUCHHOLZ_CUT_1],
                              [GK_COLUMN_DIRECT] = row->tie_breaks[TIE_DIRECT]};
    gk_text *out = &maker->table->text;
    if (column.kind == GK_COLUMN_PLAYER)
        text_put(out, row->name);
    else if (column.kind == GK_COLUMN_OPPONENT && column.index == index)
        text_put(out, maker->for_machines ? "" : "×");
    else if (column.kind == GK_COLUMN_OPPONENT || column.kind == GK_COLUMN_ROUND)
        put_encounters(maker, row, column);
    else if (column.kind == GK_COLUMN_AS_WHITE || column.kind == GK_COLUMN_AS_BLACK)
        put_game_numbers(out, row, column.kind == GK_COLUMN_AS_WHITE ? GK_WHITE : GK_BLACK);
    else
        text_decimal(out, numbers[column.kind], PLACES);
}

static int by_game(const void *left, const void *right)
{
    const struct encounter *a = left, *b = right;
    return (a->pairing->number > b->pairing->number) - (a->pairing->number < b->pairing->number);
}

static int by_opponent(const void *left, const void *right)
{
    const struct encounter *a = left, *b = right;
    if (a->opponent != b->opponent)
        return a->opponent < b->opponent ? -1 : 1;
    return a->column != b->column ? (a->column < b->column ? -1 : 1) : by_game(left, right);
}

/* Puts the rows, and each one's encounters, in the order in which the table shows them. */
static void arrange(struct tournament_ranking *ranking, gk_table_kind kind)
{
    if (kind == GK_TABLE_PLAYERS) {
        qsort(ranking->rows, ranking->row_count, sizeof *ranking->rows, standings_by_name);
        ranking_sort_encounters(ranking, by_game);
    } else {
        ranking_sort_encounters(ranking,
                                ranking->is_round_robin ? by_opponent : encounters_by_round);
    }
}

static gk_status fill(struct table_maker *maker, gk_table_kind kind, gk_text *why)
{
    gk_table *table = maker->table;
    table->row_count = maker->ranking.row_count + 1;
    table->columns = calloc(table->row_count + maker->ranking.round_count + GK_COLUMN_DIRECT,
                            sizeof *table->columns);
    if (!table->columns)
        return GK_ERROR_MEMORY;
    choose_columns(maker, kind);
    if (table->column_count > MOST_CELLS / table->row_count)
        return text_fail(why, GK_ERROR_RECORD,
                         "a table of %zu players and %zu columns has more than %d cells",
                         table->row_count - 1, table->column_count, MOST_CELLS);
    if (!(table->cells = calloc(table->row_count * table->column_count, sizeof *table->cells)))
        return GK_ERROR_MEMORY;
    arrange(&maker->ranking, kind);
    for (size_t row = 0, cell = 0; row < table->row_count; row++, maker->passed = 0)
        for (size_t column = 0; column < table->column_count; column++) {
            table->cells[cell++] = table->text.size;
            if (row)
                put_cell(maker, row - 1, table->columns[column]);
            else
                put_heading(maker, table->columns[column]);
            text_char(&table->text, '\0');
        }
    return text_status(&table->text);
}

gk_status table_make(const gk_tournament *tournament, gk_table_kind kind, bool for_machines,
                     gk_table **table, gk_text *why)
{
    struct table_maker maker = {calloc(1, sizeof(gk_table)), tournament,
                                .for_machines = for_machines};
    const gk_status status = ranking_make(&maker.ranking, tournament) && maker.table
                                 ? fill(&maker, kind, why)
                                 : GK_ERROR_MEMORY;
    ranking_release(&maker.ranking);
    if (status != GK_OK)
        gk_table_free(maker.table);
    *table = status == GK_OK ? maker.table : NULL;
    return status;
}

gk_status gk_table_new(const gk_tournament *tournament, gk_table_kind kind, gk_table **table,
                       gk_text *why)
{
    *table = NULL;
    return kind > GK_TABLE_PLAYERS ? text_fail(why, GK_ERROR_ARGUMENT, "there is no such table")
                                   : table_make(tournament, kind, false, table, why);
}

void gk_table_free(gk_table *table)
{
    if (!table)
        return;
    free(table->columns);
    free(table->cells);
    text_release(&table->text);
    free(table);
}

size_t gk_table_rows(const gk_table *table)
{
    return table->row_count;
}

size_t gk_table_columns(const gk_table *table)
{
    return table->column_count;
}

gk_column_kind gk_table_column(const gk_table *table, size_t column)
{
    return column < table->column_count ? table->columns[column].kind : GK_COLUMN_PLAYER;
}

const char *gk_table_cell(const gk_table *table, size_t row, size_t column)
{
    return row < table->row_count && column < table->column_count
               ? table->text.data + table->cells[row * table->column_count + column]
               : NULL;
}
