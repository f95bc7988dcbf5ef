/* Prints statistics. Each section is a list of rows, which text, CSV and JSON lay out in their
 * ways. */
#include "base/chars.h"
#include "base/escape.h"
#include "query/stats.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_BINS = 12, LONGEST_BAR = 30, NAME_WIDTH = 28, PLACES = 2 };

struct printer {
    const gk_stats *stats;
    gk_text *out;
    const char *section;
    size_t rows;
};

static void put_padded(gk_text *out, const char *text, size_t indent, size_t width)
{
    const size_t start = out->size;
    text_repeat(out, ' ', indent);
    escape_line(out, text, strlen(text));
    const size_t used = utf8_width(text_string(out) + start, out->size - start);
    text_repeat(out, ' ', used < width ? width - used : 0);
}

static void put_right(gk_text *out, double number, size_t width, const char *unit)
{
    gk_text text = {0};
    text_decimal(&text, number, 1);
    text_put(&text, *unit && !strchr(text_string(&text), '.') ? ".0" : "");
    text_format(out, " %*s%s", (int)width, text_string(&text), unit);
    out->failed |= text.failed;
    text_release(&text);
}

static void begin_section(struct printer *to, const char *name, const char *title,
                          const char *columns)
{
    to->section = name;
    to->rows = 0;
    if (to->stats->form == STATS_JSON) {
        text_format(to->out, ",\"%s\":", name);
    } else if (to->stats->form == STATS_TEXT) {
        text_char(to->out, '\n');
        put_padded(to->out, title, 0, *columns ? NAME_WIDTH : 0);
        text_format(to->out, "%s\n", columns);
    }
}

/* A row with one number. In JSON it is a member of an object. */
static void put_value(struct printer *to, const char *name, double value, double share_of)
{
    gk_text *out = to->out;
    if (to->stats->form == STATS_TEXT) {
        put_padded(out, name, 2, NAME_WIDTH);
        put_right(out, value, 8, "");
        if (share_of > 0)
            put_right(out, 100 * value / share_of, 6, "%");
    } else if (to->stats->form == STATS_JSON) {
        text_put(out, to->rows ? "," : "{");
        escape_json(out, name);
        text_char(out, ':');
        text_decimal(out, value, PLACES);
    } else {
        text_format(out, "%s,", to->section);
        escape_csv(out, name);
        text_char(out, ',');
        text_decimal(out, value, PLACES);
        text_put(out, ",,,,");
    }
    text_put(out, to->stats->form == STATS_JSON ? "" : "\n");
    to->rows++;
}

static void end_section(struct printer *to, const char *brackets)
{
    if (to->stats->form == STATS_JSON)
        text_put(to->out, brackets + (to->rows > 0));
}

static double points(const struct tally *tally)
{
    return (double)tally->outcomes[OUTCOME_WHITE] + (double)tally->outcomes[OUTCOME_DRAW] / 2;
}

/* A row of games, wins, draws, losses and a score, which is a percentage if `share`. In JSON it is
 * an element of a list. */
static void put_tally(struct printer *to, const char *name, size_t indent,
                      const struct tally *tally, bool share)
{
    const uint64_t *const n = tally->outcomes;
    const uint64_t wins = n[OUTCOME_WHITE], draws = n[OUTCOME_DRAW], losses = n[OUTCOME_BLACK],
                   decided = wins + draws + losses;
    const double score = !share    ? points(tally)
                         : decided ? 100 * points(tally) / (double)decided
                                   : 0;
    const bool has_score = !share || decided;
    gk_text *out = to->out;
    if (to->stats->form == STATS_TEXT) {
        put_padded(out, name, indent, NAME_WIDTH);
        text_format(out, " %8" PRIu64 " %7" PRIu64 " %7" PRIu64 " %7" PRIu64, tally->games, wins,
                    draws, losses);
        if (has_score)
            put_right(out, score, share ? 7 : 8, share ? "%" : "");
        text_char(out, '\n');
    } else if (to->stats->form == STATS_JSON) {
        text_format(out, "%s{\"%s\":", to->rows ? "," : "[", share ? "moves" : "player");
        escape_json(out, name);
        text_format(out,
                    ",\"games\":%" PRIu64 ",\"%s\":%" PRIu64 ",\"draws\":%" PRIu64
                    ",\"%s\":%" PRIu64 ",\"%s\":%s",
                    tally->games, share ? "white" : "wins", wins, draws, share ? "black" : "losses",
                    losses, share ? "score" : "points", has_score ? "" : "null");
    } else {
        text_format(out, "%s,", to->section);
        escape_csv(out, name);
        text_format(out, ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",", tally->games, wins,
                    draws, losses);
    }
    if (to->stats->form != STATS_TEXT && has_score)
        text_decimal(out, score, PLACES);
    text_put(out, to->stats->form == STATS_JSON ? "}" : to->stats->form == STATS_CSV ? "\n" : "");
    to->rows++;
}

static void put_results(struct printer *to)
{
    static const char *const names[OUTCOMES] = {"open", "white", "black", "draw", "void"};
    static const char *const titles[OUTCOMES] = {"open", "White wins", "Black wins", "drawn",
                                                 "void"};
    const struct tally *all = &to->stats->all;
    begin_section(to, "results", "Results", "");
    for (size_t i = 1; i <= OUTCOMES; i++)
        put_value(to, (to->stats->form == STATS_TEXT ? titles : names)[i % OUTCOMES],
                  (double)all->outcomes[i % OUTCOMES], (double)all->games);
    end_section(to, "{}");
}

/* The length of the game at this place among all, from the shortest. */
static double length_at(const gk_stats *stats, uint64_t place)
{
    size_t plies = 0;
    for (uint64_t passed = 0; (passed += stats->lengths[plies]) <= place;)
        plies++;
    return (double)plies;
}

static void put_lengths(struct printer *to)
{
    const gk_stats *stats = to->stats;
    const uint64_t games = stats->all.games;
    begin_section(to, "lengths", "Lengths in plies", "");
    if (games) {
        put_value(to, "min", length_at(stats, 0), 0);
        put_value(to, "median",
                  (length_at(stats, (games - 1) / 2) + length_at(stats, games / 2)) / 2, 0);
        put_value(to, "mean", (double)stats->plies / (double)games, 0);
        put_value(to, "max", length_at(stats, games - 1), 0);
    }
    end_section(to, "{}");
}

static void put_histogram(struct printer *to)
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
    for (size_t bin = stats->all.games ? (size_t)length_at(stats, 0) / width : 0;
         bin * width < stats->length_count; bin++) {
        gk_text name = {0};
        text_format(&name, stats->form == STATS_CSV ? "%zu to %zu" : "%zu-%zu", bin * width,
                    (bin + 1) * width - 1);
        put_value(to, text_string(&name), (double)bins[bin], 0);
        to->out->failed |= name.failed;
        text_release(&name);
        if (stats->form == STATS_TEXT && bins[bin]) {
            text_cut(to->out, to->out->size - 1);
            text_put(to->out, "  ");
            text_repeat(to->out, '#', (size_t)((bins[bin] * LONGEST_BAR + tallest - 1) / tallest));
            text_char(to->out, '\n');
        }
    }
    end_section(to, "{}");
}

enum order { BY_GAMES, BY_POINTS, BY_PARENT };

struct sorting {
    const struct tallies *tallies;
    enum order order;
};

static uint32_t parent_of(const struct tallies *openings, size_t number)
{
    uint32_t parent;
    memcpy(&parent, openings->names.keys[number].text, sizeof parent);
    return parent;
}

static const char *name_of(const struct sorting *sorting, size_t number)
{
    return sorting->tallies->names.keys[number].text +
           (sorting->order == BY_PARENT ? offsetof(struct opening, move) : 0);
}

static int compare(const void *left, const void *right, void *context)
{
    const struct sorting *sorting = context;
    const size_t i = *(const uint32_t *)left, j = *(const uint32_t *)right;
    const struct tally *a = &sorting->tallies->at[i], *b = &sorting->tallies->at[j];
    if (sorting->order == BY_PARENT &&
        parent_of(sorting->tallies, i) != parent_of(sorting->tallies, j))
        return parent_of(sorting->tallies, i) < parent_of(sorting->tallies, j) ? -1 : 1;
    if (sorting->order == BY_POINTS && points(a) != points(b))
        return points(a) > points(b) ? -1 : 1;
    if (a->games != b->games)
        return (a->games > b->games) == (sorting->order != BY_POINTS) ? -1 : 1;
    return strcmp(name_of(sorting, i), name_of(sorting, j));
}

/* The numbers in order, with room for as many more and one; NULL if memory ran out. */
static uint32_t *sorted(struct printer *to, struct sorting *sorting)
{
    const size_t count = sorting->tallies->names.count;
    uint32_t *numbers = calloc(2 * count + 1, sizeof *numbers);
    to->out->failed |= !numbers;
    for (size_t i = 0; numbers && i < count; i++)
        numbers[i] = (uint32_t)i;
    if (numbers)
        qsort_r(numbers, count, sizeof *numbers, compare, sorting);
    return numbers;
}

static void put_named(struct printer *to, const struct tallies *tallies, enum order order)
{
    struct sorting sorting = {tallies, order};
    uint32_t *numbers = sorted(to, &sorting);
    for (size_t i = 0; numbers && i < tallies->names.count; i++)
        if (order == BY_POINTS)
            put_tally(to, name_of(&sorting, numbers[i]), 2, &tallies->at[numbers[i]], false);
        else
            put_value(to, name_of(&sorting, numbers[i]), (double)tallies->at[numbers[i]].games,
                      (double)to->stats->all.games);
    end_section(to, order == BY_POINTS ? "[]" : "{}");
    free(numbers);
}

/* Walks the tree depth first. Sorted by parent, each node's children stand together. */
static void put_openings(struct printer *to)
{
    const struct tallies *tree = &to->stats->openings;
    const size_t count = tree->names.count;
    struct sorting sorting = {tree, BY_PARENT};
    uint32_t *const numbers = sorted(to, &sorting);
    uint32_t *const next_child = numbers ? numbers + count : NULL; /* by a node's number plus one */
    gk_text line = {0};
    for (size_t i = count; numbers && i-- > 0;)
        next_child[parent_of(tree, numbers[i])] = (uint32_t)i;
    for (size_t node = 0, depth = 0; numbers && !line.failed;) {
        const size_t at = next_child[node];
        if (at < count && parent_of(tree, numbers[at]) == node) {
            next_child[node]++;
            node = (size_t)numbers[at] + 1;
            text_format(&line, "%s%s", depth++ ? " " : "", name_of(&sorting, node - 1));
            put_tally(to,
                      to->stats->form == STATS_TEXT ? name_of(&sorting, node - 1)
                                                    : text_string(&line),
                      2 * depth, &tree->at[node - 1], true);
        } else if (node) {
            text_cut(&line, --depth ? line.size - strlen(name_of(&sorting, node - 1)) - 1 : 0);
            node = parent_of(tree, node - 1);
        } else {
            break;
        }
    }
    end_section(to, "[]");
    to->out->failed |= line.failed;
    text_release(&line);
    free(numbers);
}

void stats_write_summary(gk_stats *stats, gk_text *out)
{
    struct printer to = {stats, out, "total", 0};
    if (stats->form != STATS_JSON)
        text_put(out, stats->form == STATS_CSV ? "section,name,value,wins,draws,losses,score\n"
                                               : "Totals\n");
    put_value(&to, "games", (double)stats->all.games, 0);
    put_value(&to, "plies", (double)stats->plies, 0);
    if (stats->form != STATS_TEXT || stats->wrong)
        put_value(&to, stats->form == STATS_TEXT ? "wrong records, left out" : "invalid",
                  (double)stats->wrong, 0);
    put_results(&to);
    put_lengths(&to);
    put_histogram(&to);
    begin_section(&to, "terminations", "Terminations", "");
    put_named(&to, &stats->terminations, BY_GAMES);
    begin_section(&to, "standings", "Standings", "    games    wins   draws  losses   points");
    put_named(&to, &stats->players, BY_POINTS);
    if (stats->depth) {
        begin_section(&to, "openings", "Openings", "    games   White   draws   Black    score");
        put_openings(&to);
    }
    text_put(out, stats->form == STATS_JSON ? "}\n" : "");
}
