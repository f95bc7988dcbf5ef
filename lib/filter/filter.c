/* The tests by which gounki-grep chooses records. */
#include "base/chars.h"
#include "edit/branch_headers.h"
#include "filter/board_pattern.h"
#include "filter/move_sequence.h"
#include "header/date.h"
#include "record/comment.h"
#include "settings/option.h"
#include "settings/pattern.h"

#include <gounki/archive.h>
#include <stdlib.h>

/* Tests are run in this order, which puts the cheapest first. */
enum test_kind {
    VALID,
    MIN_PLIES,
    MAX_PLIES,
    AFTER,
    BEFORE,
    PLAYER,
    META,
    COMMENT,
    MOVES,
    LINE,
    POSITION,
    PATTERN
};

static const char *const test_names[] = {"valid",    "min-plies", "max-plies", "after", "before",
                                         "player",   "meta",      "comment",   "moves", "line",
                                         "position", "pattern",   NULL};

struct test {
    enum test_kind kind;
    uint32_t number; /* a number of plies, a date as YYYYMMDD, or 1 for valid records */
    char *key;
    pcre2_code *pattern;
    struct board_pattern board; /* for POSITION and PATTERN */
    struct sequence sequence;   /* for LINE */
};

struct gk_filter {
    struct test *tests;
    size_t count, capacity;
    bool ignore_case, symmetric, in_variations;
    struct matcher matcher;
    struct line line;
    gk_text moves;
    gk_move *path; /* a line of play, from its end */
    size_t path_capacity;
    /* These two are made when a record's branches are separate games. */
    gk_builder *builder;
    gk_record *branch;
};

gk_filter *gk_filter_new(void)
{
    return calloc(1, sizeof(gk_filter));
}

static void release_test(struct test *test)
{
    free(test->key);
    board_pattern_release(&test->board);
    sequence_release(&test->sequence);
    pcre2_code_free(test->pattern);
}

void gk_filter_free(gk_filter *filter)
{
    if (!filter)
        return;
    for (size_t i = 0; i < filter->count; i++)
        release_test(&filter->tests[i]);
    free(filter->tests);
    matcher_release(&filter->matcher);
    line_release(&filter->line);
    text_release(&filter->moves);
    free(filter->path);
    gk_builder_free(filter->builder);
    gk_record_free(filter->branch);
    free(filter);
}

/* Gives a date as YYYYMMDD. `month` and `day` stand in for the parts that the date lacks. */
static uint32_t day_number(const struct date *date, int month, int day)
{
    return (uint32_t)(date->year * 10000 + (date->month ? date->month : month) * 100 +
                      (date->day ? date->day : day));
}

static gk_status parse_date(struct test *test, const char *value, gk_text *why)
{
    struct date date;
    if (date_parse(value, false, &date) != DATE_EXACT)
        return text_fail(why, GK_ERROR_ARGUMENT,
                         "'%s' is not a date such as 2003-04-12, 2003-04 or 2003", value);
    test->number = test->kind == AFTER ? day_number(&date, 12, 31) : day_number(&date, 1, 1);
    return GK_OK;
}

static gk_status parse_pattern(const gk_filter *filter, struct test *test, const char *value,
                               gk_text *why)
{
    if (test->kind == META) {
        const char *const equals = strchr(value, '=');
        if (!equals || equals == value)
            return text_fail(why, GK_ERROR_ARGUMENT, "'%s' is not KEY=PATTERN", value);
        if (!(test->key = strdup(value)))
            return GK_ERROR_MEMORY;
        test->key[equals - value] = '\0';
        value = equals + 1;
    }
    const gk_status status = pattern_compile(
        value, PCRE2_UCP | (filter->ignore_case ? PCRE2_CASELESS : 0), &test->pattern, why);
    if (status == GK_OK)
        pattern_speed_up(test->pattern);
    return status;
}

static gk_status parse_test(const gk_filter *filter, struct test *test, const char *value,
                            gk_text *why)
{
    bool valid = true;
    gk_status status;
    switch (test->kind) {
    case VALID:
        status = option_switch(value, &valid, why);
        test->number = valid;
        return status;
    case MIN_PLIES:
    case MAX_PLIES:
        return option_number(value, 0, UINT32_MAX, &test->number, why);
    case AFTER:
    case BEFORE:
        return parse_date(test, value, why);
    case LINE:
        return sequence_parse(&test->sequence, value, why);
    case POSITION:
    case PATTERN:
        return board_pattern_parse(&test->board, value, test->kind == POSITION, why);
    default:
        return parse_pattern(filter, test, value, why);
    }
}

static gk_status set_option(gk_filter *filter, const char *name, const char *value, gk_text *why)
{
    struct test *last = filter->count ? &filter->tests[filter->count - 1] : NULL;
    if (same(name, "ignore-case"))
        return option_switch(value, &filter->ignore_case, why);
    if (same(name, "variations"))
        return option_switch(value, &filter->in_variations, why);
    if (same(name, "at"))
        return last && last->kind == PATTERN
                   ? board_pattern_anchor(&last->board, value, why)
                   : text_fail(why, GK_ERROR_ARGUMENT, "there is no pattern to put there");
    if (!same(name, "symmetric"))
        return option_unknown(name, why);
    for (size_t i = 0; i < filter->count; i++)
        filter->tests[i].board.game = NULL; /* it must be prepared again */
    return option_switch(value, &filter->symmetric, why);
}

gk_status gk_filter_add(gk_filter *filter, const char *name, const char *value, gk_text *why)
{
    const int kind = find_word(test_names, name, strlen(name));
    if (kind < 0)
        return set_option(filter, name, value, why);
    struct test test = {.kind = (enum test_kind)kind};
    const gk_status status = ARRAY_ROOM(filter->tests, filter->capacity, filter->count + 1)
                                 ? parse_test(filter, &test, value, why)
                                 : GK_ERROR_MEMORY;
    if (status != GK_OK) {
        release_test(&test);
        return status;
    }
    size_t at = filter->count++;
    for (; at > 0 && filter->tests[at - 1].kind > test.kind; at--)
        filter->tests[at] = filter->tests[at - 1];
    filter->tests[at] = test;
    return GK_OK;
}

static enum match match_text(gk_filter *filter, const struct test *test, const char *text)
{
    return text ? pattern_match(test->pattern, &filter->matcher, text, strlen(text)) : MATCH_NO;
}

static enum match match_meta(gk_filter *filter, const struct test *test, const gk_record *record)
{
    const char *value = gk_record_meta(record, test->key);
    /* The game and the result are known even if the header lacks them. */
    if (same_word(test->key, "game"))
        value = record->game->name;
    else if (same_word(test->key, "result") && (!value || same(value, outcome_text(OUTCOME_OPEN))))
        value = record->result;
    return match_text(filter, test, value);
}

static enum match match_comments(gk_filter *filter, const struct test *test,
                                 const gk_record *record)
{
    enum match match = MATCH_NO;
    for (size_t i = 0; i < record->item_count && match == MATCH_NO; i++)
        if (record->items[i].kind == GK_ITEM_COMMENT &&
            !same(record->items[i].comment, NODE_COMMAND) &&
            !starts_with(record->items[i].comment, "[%sgf ")) /* an SGF property */
            match = match_text(filter, test, record->items[i].comment);
    return match;
}

/* Matches the moves that lead to this link, in standard spelling. */
static enum match match_moves_to(gk_filter *filter, const struct test *test,
                                 const gk_record *record, uint32_t link)
{
    gk_text *text = &filter->moves;
    size_t count = 0;
    for (; link; link = record->items[link - 1].link) {
        if (!ARRAY_ROOM(filter->path, filter->path_capacity, count + 1))
            return MATCH_NO_MEMORY;
        if (record->items[link - 1].kind == GK_ITEM_MOVE)
            filter->path[count++] = record->items[link - 1].move;
    }
    gk_text_clear(text);
    while (count && text_reserve(text, SPELLED_SIZE + 1)) {
        char *const start = text->data + text->size;
        *start = ' ';
        text_commit(text, (size_t)(record->game->spell(filter->path[--count], SPELLING_STANDARD,
                                                       start + (text->size > 0)) -
                                   start));
    }
    return text->failed ? MATCH_NO_MEMORY
                        : pattern_match(test->pattern, &filter->matcher, text->data, text->size);
}

static enum match match_moves(gk_filter *filter, const struct test *test, const gk_record *record)
{
    enum match match = match_moves_to(filter, test, record, record->last);
    for (size_t i = 0; filter->in_variations && i < record->item_count && match == MATCH_NO; i++) {
        if (record->items[i].kind != GK_ITEM_OPEN)
            continue;
        uint32_t last = 0;
        for (size_t j = i + 1; j < record->items[i].close; j = record_skip(record, j))
            last = record->items[j].kind == GK_ITEM_MOVE ? (uint32_t)j + 1 : last;
        match = last ? match_moves_to(filter, test, record, last) : MATCH_NO;
    }
    return match;
}

static gk_status find_board(gk_filter *filter, struct board_pattern *board, const gk_record *record)
{
    struct line *line = &filter->line;
    board_pattern_prepare(board, line->state, filter->symmetric);
    for (uint32_t link = 0; board->image_count && link <= record->item_count; link++) {
        const struct item *item = link ? &record->items[link - 1] : NULL;
        if (item && (!(item->flags & ITEM_PLAYED) || (item->depth && !filter->in_variations)))
            continue;
        if (!line_go(line, record, link))
            return GK_ERROR_MEMORY;
        if (board_pattern_fits(board, line->state))
            return GK_OK;
    }
    return GK_END;
}

static enum match match_play(gk_filter *filter, struct test *test, const gk_record *record)
{
    gk_status status = line_start_record(&filter->line, record);
    if (status == GK_OK)
        status = test->kind != LINE ? find_board(filter, &test->board, record)
                                    : sequence_find(&test->sequence, record, &filter->line,
                                                    filter->symmetric, filter->in_variations);
    return status == GK_OK ? MATCH_YES : status == GK_ERROR_MEMORY ? MATCH_NO_MEMORY : MATCH_NO;
}

static bool match_date(const struct test *test, const gk_record *record)
{
    struct date date = {0};
    const char *const text = record_value(record, KEY_DATE);
    if (text)
        date_parse(text, false, &date);
    const uint32_t day = day_number(&date, 1, 1);
    return date.year && (test->kind == AFTER ? day > test->number : day < test->number);
}

static enum match run_test(gk_filter *filter, struct test *test, const gk_record *record)
{
    enum match match;
    switch (test->kind) {
    case VALID:
        return (record->errors == 0) == test->number ? MATCH_YES : MATCH_NO;
    case MIN_PLIES:
        return record->plies >= test->number ? MATCH_YES : MATCH_NO;
    case MAX_PLIES:
        return record->plies <= test->number ? MATCH_YES : MATCH_NO;
    case AFTER:
    case BEFORE:
        return match_date(test, record) ? MATCH_YES : MATCH_NO;
    case PLAYER:
        match = match_text(filter, test, record_value(record, KEY_WHITE));
        return match == MATCH_NO ? match_text(filter, test, record_value(record, KEY_BLACK))
                                 : match;
    case META:
        return match_meta(filter, test, record);
    case COMMENT:
        return match_comments(filter, test, record);
    case MOVES:
        return match_moves(filter, test, record);
    default:
        return match_play(filter, test, record);
    }
}

static enum match run_tests(gk_filter *filter, const gk_record *record)
{
    enum match found = MATCH_YES;
    for (size_t i = 0; i < filter->count && found == MATCH_YES; i++)
        found = run_test(filter, &filter->tests[i], record);
    return found;
}

/* Tests one line of play as a game of its own, with the header that its branch gives it. */
static enum match run_on_branch(gk_filter *filter, const gk_record *record, size_t item)
{
    filter->builder = filter->builder ? filter->builder : gk_builder_new();
    filter->branch = filter->branch ? filter->branch : gk_record_new();
    const gk_status status =
        filter->builder && filter->branch
            ? gk_record_extract(record, item, filter->builder, filter->branch, NULL)
            : GK_ERROR_MEMORY;
    return status == GK_OK             ? run_tests(filter, filter->branch)
           : status == GK_ERROR_MEMORY ? MATCH_NO_MEMORY
                                       : MATCH_NO;
}

gk_status gk_filter_match(gk_filter *filter, const gk_record *record, bool *match, gk_text *why)
{
    enum match found = run_tests(filter, record);
    if (found == MATCH_NO && has_branch_headers(record)) {
        found = run_on_branch(filter, record, GK_START);
        for (size_t i = 0; filter->in_variations && i < record->item_count && found == MATCH_NO;
             i++)
            if (record->items[i].kind == GK_ITEM_OPEN)
                found = run_on_branch(filter, record, i);
    }
    *match = found == MATCH_YES;
    if (found == MATCH_GAVE_UP)
        matcher_explain(&filter->matcher, why);
    return found == MATCH_GAVE_UP     ? GK_ERROR_ARGUMENT
           : found == MATCH_NO_MEMORY ? GK_ERROR_MEMORY
                                      : GK_OK;
}

gk_status gk_filter_suits(gk_filter *filter, const gk_record *record, gk_text *why)
{
    const gk_status status = line_start_record(&filter->line, record);
    if (status != GK_OK)
        return status == GK_ERROR_RECORD ? GK_END : status;
    for (size_t i = 0; i < filter->count; i++)
        if (filter->tests[i].kind >= POSITION &&
            !board_pattern_suits(&filter->tests[i].board, filter->line.state, filter->symmetric,
                                 why))
            return GK_ERROR_RECORD;
    return GK_OK;
}
