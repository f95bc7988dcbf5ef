/* Prints statistics as text, CSV or JSON. Each section is a list of rows. */
#include "base/chars.h"
#include "base/escape.h"
#include "stats/stats.h"

#include <gounki/json.h>
#include <inttypes.h>
#include <stdlib.h>

enum { MOST_BINS = 12, LONGEST_BAR = 30, NAME_WIDTH = 28, PLACES = 2 };

struct summary {
    gk_stats *stats;
    gk_text *out;
    const char *section;
    const struct result_counts *all;
    const char *closing; /* the bracket that ends the section in JSON */
};

static void put_padded(gk_text *out, const char *text, size_t indent, size_t width)
{
    const size_t start = out->size;
    text_repeat(out, ' ', indent);
    escape_line(out, text, strlen(text));
    const size_t used = utf8_width(text_string(out) + start, out->size - start);
    text_repeat(out, ' ', used < width ? width - used : 0);
}

/* Appends a space, and a number at the right of `width` columns. With a unit it has one decimal. */
static void put_right(gk_text *out, double number, size_t width, const char *unit)
{
    const size_t start = out->size;
    text_decimal(out, number, 1);
    if (*unit && !strchr(text_string(out) + start, '.'))
        text_put(out, ".0");
    const size_t size = out->size - start, gap = size < width ? width - size + 1 : 1;
    text_repeat(out, ' ', gap);
    if (!out->failed) {
        memmove(out->data + start + gap, out->data + start, size);
        memset(out->data + start, ' ', gap);
    }
    text_put(out, unit);
}

/* Ends a section and begins the next. A section with `columns` is a table, which in JSON is a list
 * of objects. */
static void begin_section(struct summary *to, const char *name, const char *title,
                          const char *columns)
{
    to->section = name;
    if (to->stats->form == STATS_JSON) {
        text_put(to->out, to->closing);
        gk_json_open(to->out, name, *columns ? '[' : '{');
        to->closing = *columns ? "]" : "}";
    } else if (to->stats->form == STATS_TEXT) {
        text_char(to->out, '\n');
        put_padded(to->out, title, 0, *columns ? NAME_WIDTH : 0);
        text_format(to->out, "%s\n", columns);
    }
}

static void begin_csv_row(struct summary *to, const char *name)
{
    text_format(to->out, "%s,", to->section);
    escape_csv(to->out, name);
    text_char(to->out, ',');
}

/* A row with one number. Text also gives it as a percentage of `total`, unless that is 0. */
static void put_value(struct summary *to, const char *name, double value, double total)
{
    gk_text *out = to->out;
    if (to->stats->form == STATS_TEXT) {
        put_padded(out, name, 2, NAME_WIDTH);
        put_right(out, value, 8, "");
        if (total > 0)
            put_right(out, 100 * value / total, 6, "%");
        text_char(out, '\n');
    } else if (to->stats->form == STATS_JSON) {
        gk_json_decimal(out, name, value, PLACES);
    } else {
        begin_csv_row(to, name);
        text_decimal(out, value, PLACES);
        text_put(out, ",,,,\n");
    }
}

/* A row of games, wins, draws and losses. A player's ends in points, and an opening's in a
 * percentage. */
static void put_results_row(struct summary *to, const char *name, size_t indent,
                            const struct result_counts *results, bool is_opening)
{
    static const char *const keys[][6] = {{"games", "wins", "draws", "losses", "player", "points"},
                                          {"games", "white", "draws", "black", "moves", "score"}};
    const uint64_t counts[] = {results->games, results->outcomes[OUTCOME_WHITE],
                               results->outcomes[OUTCOME_DRAW], results->outcomes[OUTCOME_BLACK]};
    double score =
        (double)results->outcomes[OUTCOME_WHITE] + (double)results->outcomes[OUTCOME_DRAW] / 2;
    const bool has_score = !is_opening || white_score(results, &score);
    gk_text *out = to->out;
    if (to->stats->form == STATS_TEXT) {
        put_padded(out, name, indent, NAME_WIDTH);
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            put_right(out, (double)counts[i], i ? 7 : 8, "");
        if (has_score)
            put_right(out, score, is_opening ? 7 : 8, is_opening ? "%" : "");
    } else if (to->stats->form == STATS_JSON) {
        gk_json_open(out, NULL, '{');
        gk_json_string(out, keys[is_opening][4], name);
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            gk_json_count(out, keys[is_opening][i], counts[i]);
        if (has_score)
            gk_json_decimal(out, keys[is_opening][5], score, PLACES);
        else
            gk_json_string(out, keys[is_opening][5], NULL);
    } else {
        begin_csv_row(to, name);
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            text_format(out, "%" PRIu64 ",", counts[i]);
        if (has_score)
            text_decimal(out, score, PLACES);
    }
    text_char(out, to->stats->form == STATS_JSON ? '}' : '\n');
}

static void put_results(struct summary *to)
{
    static const char *const names[OUTCOMES] = {"open", "white", "black", "draw", "void"};
    static const char *const titles[OUTCOMES] = {"open", "White wins", "Black wins", "drawn",
                                                 "void"};
    const struct result_counts *all = to->all;
    begin_section(to, "results", "Results", "");
    for (size_t i = 1; i <= OUTCOMES; i++)
        put_value(to, (to->stats->form == STATS_TEXT ? titles : names)[i % OUTCOMES],
                  (double)all->outcomes[i % OUTCOMES], (double)all->games);
}

/* Returns the length of the game at index `place` when all games are sorted by length. */
static double length_at(const gk_stats *stats, uint64_t place)
{
    size_t plies = 0;
    for (uint64_t passed = 0; (passed += stats->lengths[plies]) <= place;)
        plies++;
    return (double)plies;
}

static void put_lengths(struct summary *to)
{
    const gk_stats *stats = to->stats;
    const uint64_t games = stats->measured;
    begin_section(to, "lengths", "Lengths in plies", "");
    if (games) {
        put_value(to, "min", length_at(stats, 0), 0);
        put_value(to, "median",
                  (length_at(stats, (games - 1) / 2) + length_at(stats, games / 2)) / 2, 0);
        put_value(to, "mean", (double)stats->plies / (double)games, 0);
        put_value(to, "max", length_at(stats, games - 1), 0);
    }
}

static void put_histogram(struct summary *to)
{
    const gk_stats *stats = to->stats;
    uint64_t bins[MOST_BINS] = {0}, tallest = 1;
    size_t width = 10;
    for (int step = 0; width * MOST_BINS < stats->length_count; step++)
        width = step % 3 == 1 ? width / 2 * 5 : width * 2;
    for (size_t plies = 0; plies < stats->length_count; plies++)
        if ((bins[plies / width] += stats->lengths[plies]) > tallest)
            tallest = bins[plies / width];
    begin_section(to, "histogram", "Games by length", "");
    for (size_t bin = stats->measured ? (size_t)length_at(stats, 0) / width : 0;
         bin * width < stats->length_count; bin++) {
        gk_text name = {0};
        text_format(&name, stats->form == STATS_CSV ? "%zu to %zu" : "%zu-%zu", bin * width,
                    (bin + 1) * width - 1);
        put_value(to, text_string(&name), (double)bins[bin], 0);
        to->out->failed |= text_release(&name);
        if (stats->form == STATS_TEXT && bins[bin]) {
            text_cut(to->out, to->out->size - 1);
            text_put(to->out, "  ");
            text_repeat(to->out, '#', (size_t)((bins[bin] * LONGEST_BAR + tallest - 1) / tallest));
            text_char(to->out, '\n');
        }
    }
}

static int commonest_first(const void *left, const void *right)
{
    const struct map_key *a = left, *b = right;
    return a->value == b->value ? strcmp(a->text, b->text)
                                : (a->value < b->value) - (a->value > b->value);
}

static void put_terminations(struct summary *to)
{
    const struct map *terminations = &to->stats->terminations;
    struct map_key *sorted = terminations->keys;
    to->out->failed |= !ARRAY_DETACH(sorted, terminations->count);
    if (sorted)
        qsort(sorted, terminations->count, sizeof *sorted, commonest_first);
    begin_section(to, "terminations", "Terminations", "");
    for (size_t i = 0; sorted && i < terminations->count && sorted[i].value; i++)
        put_value(to, sorted[i].text, (double)sorted[i].value, (double)to->all->games);
    free(sorted);
}

static void put_standings(struct summary *to)
{
    struct tournament_ranking ranking;
    const bool made = ranking_make(&ranking, to->stats->tournament);
    begin_section(to, "standings", "Standings", "    games    wins   draws  losses   points");
    for (size_t i = 0; made && i < ranking.row_count; i++) {
        const struct standing *row = &ranking.rows[i];
        const struct result_counts results = {row->games,
                                              {[OUTCOME_WHITE] = row->wins,
                                               [OUTCOME_DRAW] = row->draws,
                                               [OUTCOME_BLACK] = row->losses}};
        put_results_row(to, row->name, 2, &results, false);
    }
    to->out->failed |= !made;
    ranking_release(&ranking);
}

/* Walks the tree depth first. Text gives each move indented under the one before it. CSV and JSON
 * give the whole line of play in each row. */
static void put_openings(struct summary *to)
{
    struct opening_tree *tree = &to->stats->openings;
    gk_text line = {.failed = !opening_tree_sort(tree, true)};
    begin_section(to, "openings", "Openings", "    games   White   draws   Black    score");
    for (size_t index = gk_tree_node(tree->moves, 0)->child; index != GK_NONE && !line.failed;) {
        const gk_node *node = gk_tree_node(tree->moves, index);
        char move[SPELLED_SIZE + 1];
        opening_tree_spell(tree, index, move);
        text_format(&line, " %s", move);
        if (tree->openings[index].results.games && !line.failed)
            put_results_row(to, to->stats->form == STATS_TEXT ? move : line.data + 1, 2 * node->ply,
                            &tree->openings[index].results, true);
        for (index = node->child; index == GK_NONE && node->move && !line.failed;
             node = gk_tree_node(tree->moves, node->parent)) {
            text_cut(&line, (size_t)(strrchr(line.data, ' ') - line.data));
            index = node->sibling;
        }
    }
    to->out->failed |= text_release(&line);
}

void stats_write_summary(gk_stats *stats, gk_text *out)
{
    struct summary to = {stats, out, "total", &stats->openings.openings[0].results, ""};
    if (stats->form == STATS_JSON)
        gk_json_open(out, NULL, '{');
    else
        text_put(out, stats->form == STATS_CSV ? "section,name,value,wins,draws,losses,score\n"
                                               : "Totals\n");
    put_value(&to, "games", (double)to.all->games, 0);
    put_value(&to, "plies", (double)stats->plies, 0);
    if (stats->form != STATS_TEXT || stats->wrong)
        put_value(&to, stats->form == STATS_TEXT ? "wrong records, left out" : "invalid",
                  (double)stats->wrong, 0);
    if (stats->repeats)
        put_value(&to, stats->form == STATS_TEXT ? "repeats, counted once" : "repeats",
                  (double)stats->repeats, 0);
    if (stats->byes)
        put_value(&to, "byes", (double)stats->byes, 0);
    put_results(&to);
    put_lengths(&to);
    put_histogram(&to);
    put_terminations(&to);
    put_standings(&to);
    if (stats->depth)
        put_openings(&to);
    if (stats->form == STATS_JSON)
        text_format(out, "%s}\n", to.closing);
}
