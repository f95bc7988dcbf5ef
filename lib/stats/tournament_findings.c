/* The diagnostics for records of a tournament that contradict each other, or lack a score sheet. */
#include "base/chars.h"
#include "stats/tournament.h"

static struct span span_of_key(const gk_record *record, enum key key)
{
    const struct entry *entry = record_entry(record, key);
    if (entry)
        return entry->value_span;
    if (key == KEY_RESULT && record->closing)
        return record->closing_span;
    /* A result that is not written comes from the last move. */
    return key == KEY_RESULT && record->last ? item_span(&record->items[record->last - 1])
                                             : (struct span){record->begin, 0};
}

static const char *name_of(const gk_tournament *tournament, uint32_t player)
{
    return player == NO_PLAYER ? "nobody" : tournament->players[player].name;
}

/* The arguments for "%.*s against %.*s", and for "%s:%u". */
#define PLAYERS_OF(pairing)                                                                        \
    QUOTED_STRING(name_of(tournament, (pairing)->players[GK_WHITE])),                              \
        QUOTED_STRING(name_of(tournament, (pairing)->players[GK_BLACK]))
#define PLACE_OF(pairing)                                                                          \
    tournament->files.keys[(pairing)->place.file].text, (unsigned)(pairing)->place.line

static void report_clash(const gk_tournament *tournament, gk_record *record)
{
    static const char *const reasons[] = {
        [FROM_LIST] = "the list", [FROM_SHEET] = "the sheet", [FROM_BOARD] = "the board"};
    const struct admission *last = &tournament->last;
    const struct pairing *earlier = &last->earlier, *pairing = &tournament->pairings[last->game];
    struct finding *finding;
    if (last->clash == CLASH_MOVES)
        finding = record_report(record, CODE_PAIRED_TWICE, span_of_key(record, KEY_ROUND),
                                "%.*s against %.*s has other moves in the same round at %s:%u",
                                PLAYERS_OF(earlier), PLACE_OF(earlier));
    else if (last->clash == CLASH_COLOURS)
        finding = record_report(
            record, CODE_RESULT_CLASH, span_of_key(record, KEY_WHITE),
            "this game is %.*s against %.*s at %s:%u, with the colours the other way round",
            PLAYERS_OF(earlier), PLACE_OF(earlier));
    else
        finding = record_report(record, CODE_RESULT_CLASH, span_of_key(record, KEY_RESULT),
                                "%.*s against %.*s is %s here, but %s at %s:%u",
                                PLAYERS_OF(earlier), outcome_text(last->outcome),
                                outcome_text((enum outcome)earlier->outcome), PLACE_OF(earlier));
    if (pairing->outcome == OUTCOME_OPEN)
        finding_hint(record, finding, "the game counts once, with no result");
    else
        finding_hint(record, finding, "the game counts once, as %s by %s",
                     outcome_text((enum outcome)pairing->outcome), reasons[pairing->evidence]);
}

static void report_player(const gk_tournament *tournament, gk_record *record, gk_side side)
{
    const struct admission *last = &tournament->last;
    const struct pairing *pairing = &tournament->pairings[last->game];
    const enum key key = side == GK_WHITE ? KEY_WHITE : KEY_BLACK;
    if (last->similar[side] != NO_PLAYER)
        finding_hint(record,
                     record_report(record, CODE_SIMILAR_NAMES, span_of_key(record, key),
                                   "'%.*s' and '%.*s' are counted as two players",
                                   QUOTED_STRING(record_value(record, key)),
                                   QUOTED_STRING(name_of(tournament, last->similar[side]))),
                     "if they are one, gounki-fmt --names gives them one spelling");
    if (last->rivals[side] == NO_GAME ||
        (side == GK_BLACK && last->rivals[GK_WHITE] == last->rivals[side]))
        return;
    const struct pairing *rival = &tournament->pairings[last->rivals[side]];
    record_report(record, CODE_PAIRED_TWICE, span_of_key(record, key),
                  "%.*s has another game in round %.*s: %.*s against %.*s, at %s:%u",
                  QUOTED_STRING(name_of(tournament, pairing->players[side])),
                  QUOTED_STRING(tournament->rounds.keys[pairing->round].text), PLAYERS_OF(rival),
                  PLACE_OF(rival));
}

static gk_status finish(gk_record *record)
{
    record_locate(record);
    return record->failed ? GK_ERROR_MEMORY : GK_OK;
}

gk_status tournament_warn(const gk_tournament *tournament, gk_record *record)
{
    const struct admission *last = &tournament->last;
    if (last->game == NO_GAME)
        return GK_OK;
    if (record->errors && last->outcome != OUTCOME_OPEN &&
        last->outcome == tournament->pairings[last->game].outcome)
        record_report(record, CODE_DECLARED_RESULT, span_of_key(record, KEY_RESULT),
                      "this record has an error, but its result %s is counted",
                      outcome_text(last->outcome));
    if (last->clash != CLASH_NONE)
        report_clash(tournament, record);
    report_player(tournament, record, GK_WHITE);
    report_player(tournament, record, GK_BLACK);
    return finish(record);
}

static bool lacks_sheet(const gk_tournament *tournament, size_t game)
{
    return game < tournament->count && tournament->pairings[game].is_played &&
           tournament->pairings[game].evidence != FROM_NOTHING &&
           !(tournament->games.games[game].given & HAS_SHEET);
}

/* Whether the game has only a sheet, and that gives no round. */
static bool is_unplaced(const gk_tournament *tournament, size_t game)
{
    return game < tournament->count &&
           !(tournament->games.games[game].given & (HAS_LISTING | HAS_ROUND));
}

gk_status gk_tournament_check(gk_tournament *tournament, gk_record *record, size_t *awaited)
{
    const struct admission *last = &tournament->last;
    gk_text why = {0};
    const bool is_right = record->number && !record->errors;
    gk_status status = gk_tournament_add(tournament, record, &why);
    if (status == GK_ERROR_RECORD && is_right) {
        record_report(record, CODE_MISSING_KEY, span_of_key(record, KEY_WHITE),
                      "this game is not counted: %s", text_string(&why));
        status = finish(record);
    }
    text_release(&why);
    const bool awaits_sheet = (last->is_new || last->earlier.evidence == FROM_NOTHING) &&
                              lacks_sheet(tournament, last->game);
    const bool awaits_listing = last->is_new && is_unplaced(tournament, last->game);
    *awaited = awaits_sheet || awaits_listing ? last->game : GK_NO_GAME;
    return status == GK_ERROR_MEMORY ? status : GK_OK;
}

/* Finds a game that suits the query and has the players of this game, in either colours. */
static size_t find_meeting(gk_tournament *tournament, size_t game, struct game_query query)
{
    const struct game_facts *facts = &tournament->games.games[game];
    const struct game_facts swapped = game_facts_swapped(facts);
    const size_t found = game_index_find(&tournament->games, facts, query);
    return found != NO_GAME ? found : game_index_find(&tournament->games, &swapped, query);
}

#define UNPLACED_MESSAGE                                                                           \
    "this sheet has no round and is in no list, so it counts as another game beside %.*s against " \
    "%.*s at %s:%u"

/* A sheet with no round, of players who have a listed game, may be that game with a mistake. This
 * gives the listed game, or NO_GAME. In an archive, the two must not differ in event or date. */
static size_t find_listed_meeting(gk_tournament *tournament, size_t game)
{
    const struct game_query query = {HAS_PLAYERS | HAS_YEAR |
                                         (tournament->is_one_event ? 0U : HAS_EVENT | HAS_DATE),
                                     HAS_PLAYERS | HAS_LISTING, 0};
    return is_unplaced(tournament, game) ? find_meeting(tournament, game, query) : NO_GAME;
}

gk_status gk_tournament_next_error(gk_tournament *tournament, size_t *next, gk_text *why)
{
    while (!tournament->counts_every_record && *next < tournament->count) {
        const size_t game = (*next)++;
        const size_t listed = find_listed_meeting(tournament, game);
        if (listed != NO_GAME)
            return text_fail(
                why, GK_ERROR_RECORD, "%s:%u: error: " UNPLACED_MESSAGE " [paired-twice]",
                PLACE_OF(&tournament->pairings[game]), PLAYERS_OF(&tournament->pairings[listed]),
                PLACE_OF(&tournament->pairings[listed]));
    }
    return tournament->games.failed ? GK_ERROR_MEMORY : GK_OK;
}

static gk_status check_unplaced(gk_tournament *tournament, gk_record *record, size_t game)
{
    const size_t listed = find_listed_meeting(tournament, game);
    if (listed != NO_GAME)
        finding_hint(record,
                     record_report(record, CODE_PAIRED_TWICE, span_of_key(record, KEY_WHITE),
                                   UNPLACED_MESSAGE, PLAYERS_OF(&tournament->pairings[listed]),
                                   PLACE_OF(&tournament->pairings[listed])),
                     "give it its round, and compare its colours and moves");
    return tournament->games.failed ? GK_ERROR_MEMORY : finish(record);
}

gk_status gk_tournament_check_sheet(gk_tournament *tournament, gk_record *record, size_t awaited)
{
    static const struct game_query sheets = {HAS_PLAYERS, HAS_PLAYERS | HAS_SHEET, HAS_LISTING};
    if (is_unplaced(tournament, awaited))
        return check_unplaced(tournament, record, awaited);
    if (!lacks_sheet(tournament, awaited))
        return GK_OK;
    const struct pairing *pairing = &tournament->pairings[awaited];
    const char *const round =
        pairing->round == NO_ROUND ? "" : tournament->rounds.keys[pairing->round].text;
    struct finding *finding =
        record_report(record, CODE_MISSING_SHEET, span_of_key(record, KEY_RESULT),
                      "no record has the moves of %.*s against %.*s%s%.*s", PLAYERS_OF(pairing),
                      *round ? " in round " : "", QUOTED_STRING(round));
    const size_t unlisted = find_meeting(tournament, awaited, sheets);
    if (unlisted != NO_GAME)
        finding_hint(record, finding,
                     "the sheet of %.*s against %.*s at %s:%u is in no list, and counts as another "
                     "game: compare its round, colours, date and event",
                     PLAYERS_OF(&tournament->pairings[unlisted]),
                     PLACE_OF(&tournament->pairings[unlisted]));
    return tournament->games.failed ? GK_ERROR_MEMORY : finish(record);
}
