/* The facts that identify a record's game, and the rules for when a listed result and a score sheet
 * are the same game. */
#include "base/chars.h"
#include "base/map.h"
#include "compare/collation.h"
#include "compare/game_index.h"
#include "header/date.h"

const char *termination_of(const gk_record *record)
{
    static const char *const letters[][2] = {{"R", "resignation"}, {"T", "time"}, {"F", "forfeit"}};
    const char *const stated = record_value(record, KEY_TERMINATION);
    if ((stated && *stated) || record->ending || !result_is_detailed(record->result))
        return stated && *stated ? stated : record->ending;
    for (size_t i = 0; i < COUNT_OF(letters); i++)
        if (starts_with_word(record->result + 2, letters[i][0]))
            return letters[i][1];
    return is_digit(record->result[2]) ? "count" : NULL;
}

static void set_fact(struct game_facts *facts, enum fact fact, const char *text, size_t size)
{
    facts->values[fact] = (uint32_t)hash_bytes(text, size, 0);
    facts->given |= 1U << fact;
}

void game_facts_set_play(struct game_facts *facts, uint64_t hash)
{
    facts->values[FACT_PLAY] = (uint32_t)hash;
    facts->values[FACT_MORE_PLAY] = (uint32_t)(hash >> 32);
    facts->given |= HAS_PLAY;
}

struct game_facts game_facts_swapped(const struct game_facts *facts)
{
    struct game_facts swapped = *facts;
    swapped.values[FACT_WHITE] = facts->values[FACT_BLACK];
    swapped.values[FACT_BLACK] = facts->values[FACT_WHITE];
    return swapped;
}

static bool is_sheet(const gk_record *record)
{
    bool has_moves = record->plies > 0;
    for (size_t i = 0; i < record->item_count && !has_moves; i++)
        has_moves = item_is_move(&record->items[i]);
    return has_moves || record->known[KEY_POSITION] || record->holds & HOLDS_COMMANDS;
}

static void set_players(struct game_facts *facts, const gk_record *record, struct game_index *index)
{
    const char **const names = index->names;
    names[GK_WHITE] = player_name(record, GK_WHITE);
    names[GK_BLACK] = player_name(record, GK_BLACK);
    /* A listed result with one player is a bye, and its other side is a player with no name. */
    const bool is_bye = facts->given & HAS_LISTING && !names[GK_WHITE] != !names[GK_BLACK];
    for (gk_side side = GK_WHITE; side != GK_NOBODY; side++) {
        gk_text *text = &index->keys[side];
        text_cut(text, 0);
        if (names[side])
            player_put_key(text, names[side]);
        index->failed |= text->failed;
        if (names[side] || is_bye)
            set_fact(facts, side == GK_WHITE ? FACT_WHITE : FACT_BLACK, text_string(text),
                     text->size);
    }
    facts->given |= is_bye ? WAS_UNPLAYED : 0;
}

static void set_date(struct game_facts *facts, const char *text)
{
    struct date date = {0};
    set_fact(facts, FACT_DATE, text, strlen(text));
    if (date_parse(text, true, &date) > DATE_LONGER)
        return;
    const uint32_t day = (uint32_t)date.day, month = (uint32_t)date.month;
    facts->values[FACT_YEAR] = (uint32_t)date.year;
    facts->values[FACT_DAY] = day < month ? day * 32 + month : month * 32 + day;
    facts->given |= HAS_YEAR | (day ? HAS_DAY : 0);
}

struct game_facts game_facts_of(struct game_index *index, const gk_record *record,
                                enum outcome outcome)
{
    const char *const date = record_value(record, KEY_DATE);
    const char *const event = record_value(record, KEY_EVENT);
    const struct round_name round = index->round = round_name_of(record_value(record, KEY_ROUND));
    struct game_facts facts = {{[FACT_OUTCOME] = outcome},
                               is_sheet(record) ? HAS_SHEET : HAS_LISTING};
    const char *const termination = facts.given & HAS_LISTING ? termination_of(record) : NULL;
    if (facts.given & HAS_LISTING &&
        (outcome == OUTCOME_VOID || (termination && same_word(termination, "forfeit"))))
        facts.given |= WAS_UNPLAYED;
    facts.given |= outcome == OUTCOME_OPEN ? 0 : HAS_OUTCOME;
    set_players(&facts, record, index);
    if (round.round_size)
        set_fact(&facts, FACT_ROUND, round.round, round.round_size);
    if (round.board_size)
        set_fact(&facts, FACT_BOARD, round.board, round.board_size);
    if (value_is_given(date))
        set_date(&facts, date);
    if (value_is_given(event)) {
        text_cut(&index->event, 0);
        collation_fold(&index->event, event);
        set_fact(&facts, FACT_EVENT, text_string(&index->event), index->event.size);
    }
    index->failed |= index->event.failed;
    return facts;
}

enum { PAIRING = HAS_PLAYERS | HAS_ROUND | HAS_BOARD, OCCASION = HAS_DATE | HAS_YEAR | HAS_EVENT };

size_t game_index_find_pairing(struct game_index *index, const struct game_facts *facts,
                               unsigned also)
{
    const struct game_query query = {PAIRING | OCCASION | also, HAS_PLAYERS | HAS_ROUND, 0};
    return game_index_find(index, facts, query);
}

/* If two players have met only once with these colours, a sheet and a listed result are of that one
 * game, even if one of them gives no round and their results differ. */
static size_t find_only_meeting(struct game_index *index, const struct game_facts *facts,
                                struct game_query meetings, unsigned also)
{
    const struct game_query halves = {meetings.compared | also, meetings.required,
                                      WAS_UNPLAYED | (facts->given & (HAS_SHEET | HAS_LISTING))};
    if (facts->given & WAS_UNPLAYED)
        return NO_GAME;
    const size_t found = game_index_find(index, facts, halves);
    return found != NO_GAME && game_index_find_other(index, facts, meetings, found) == NO_GAME
               ? found
               : NO_GAME;
}

size_t game_index_find_other_half(struct game_index *index, const struct game_facts *facts,
                                  unsigned also)
{
    /* Both records must have what a rule requires, and neither what it forbids. */
    static const struct game_query rules[] = {
        {PAIRING | OCCASION, HAS_ROUND, 0},
        /* The list and the sheet may name the event in different words. */
        {PAIRING | HAS_DATE | HAS_YEAR, HAS_ROUND, WAS_UNPLAYED},
        /* They may also write the day in different ways, as 2026-01-02 and 02/01/2026. */
        {PAIRING | HAS_DAY | HAS_YEAR, HAS_ROUND | HAS_DAY, WAS_UNPLAYED},
        /* The game may have been put off to another day. */
        {PAIRING | HAS_YEAR | HAS_EVENT, HAS_ROUND | HAS_YEAR, WAS_UNPLAYED},
        /* Without a round, two players may have met often, so the results must agree. */
        {PAIRING | OCCASION | HAS_OUTCOME, HAS_OUTCOME, WAS_UNPLAYED},
        {PAIRING | HAS_DAY | HAS_YEAR | HAS_OUTCOME, HAS_OUTCOME | HAS_DAY, WAS_UNPLAYED}};
    static const struct game_query meetings[] = {
        {PAIRING | OCCASION, HAS_PLAYERS, 0},
        {PAIRING | HAS_DAY | HAS_YEAR, HAS_PLAYERS | HAS_DAY, 0}};
    const unsigned own = facts->given & (HAS_SHEET | HAS_LISTING);
    if (!(index->ever_given & (HAS_SHEET | HAS_LISTING) & ~own))
        return NO_GAME;
    size_t found = NO_GAME;
    for (size_t i = 0; i < COUNT_OF(rules) && found == NO_GAME; i++)
        if (!(rules[i].forbidden & facts->given))
            found = game_index_find(index, facts,
                                    (struct game_query){rules[i].compared | also,
                                                        rules[i].required | HAS_PLAYERS,
                                                        rules[i].forbidden | own});
    for (size_t i = 0; i < COUNT_OF(meetings) && found == NO_GAME; i++)
        found = find_only_meeting(index, facts, meetings[i], also);
    return found;
}
