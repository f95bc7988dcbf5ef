/* Collects who played whom in which round, and the results. The records of one game count once. */
#include "stats/tournament.h"

#include "base/chars.h"
#include "compare/collation.h"
#include "settings/option.h"

#include <stdlib.h>

/* In an archive, only this many plies of each sheet are kept for comparing with later sheets. */
enum { PLIES_KEPT_IN_ARCHIVE = 16 };

gk_tournament *gk_tournament_new(void)
{
    gk_tournament *tournament = malloc(sizeof *tournament);
    if (tournament)
        *tournament = (gk_tournament){
            .is_one_event = true, .tie_breaks = {TIE_SB, TIE_BUCHHOLZ}, .tie_break_count = 2};
    return tournament;
}

void gk_tournament_free(gk_tournament *tournament)
{
    if (!tournament)
        return;
    map_release(&tournament->player_keys);
    map_release(&tournament->folded);
    map_release(&tournament->rounds);
    map_release(&tournament->files);
    free(tournament->players);
    arena_release(&tournament->names);
    game_index_release(&tournament->games);
    free(tournament->pairings);
    game_index_release(&tournament->seats);
    text_release(&tournament->ply_hashes);
    main_line_release(&tournament->main_line);
    text_release(&tournament->text);
    free(tournament);
}

bool tournament_breaks_ties_by(const gk_tournament *tournament, enum tie_break tie_break)
{
    for (size_t i = 0; i < tournament->tie_break_count; i++)
        if (tournament->tie_breaks[i] == tie_break)
            return true;
    return false;
}

gk_status gk_tournament_set(gk_tournament *tournament, const char *option, const char *value,
                            gk_text *why)
{
    static const char *const names[] = {"sb", "buchholz", "buchholz-cut-1", "direct", "wins", NULL};
    const char *word;
    if (same(option, "every-record"))
        return option_switch(value, &tournament->counts_every_record, why);
    if (!same(option, "tie-breaks"))
        return option_unknown(option, why);
    tournament->tie_break_count = 0;
    for (size_t size; option_next_word(&value, &word, &size);) {
        const int found = find_word(names, word, size);
        if (found < 0)
            return text_fail(why, GK_ERROR_ARGUMENT,
                             "'%.*s' is not sb, buchholz, buchholz-cut-1, direct or wins",
                             QUOTED(word, size));
        if (tournament_breaks_ties_by(tournament, (enum tie_break)found))
            return text_fail(why, GK_ERROR_ARGUMENT, "%s is given twice", names[found]);
        tournament->tie_breaks[tournament->tie_break_count++] = (enum tie_break)found;
    }
    return GK_OK;
}

/* The number of a text in a map, where it is added if it is new. A failure is kept in the index. */
static uint32_t number_of(gk_tournament *tournament, struct map *map, const char *text, size_t size)
{
    const size_t number = map_add(map, text, size);
    tournament->games.failed |= number == MAP_NONE || tournament->text.failed;
    return (uint32_t)number;
}

/* Gives the number of the folded name in `text`, or of `name` if nothing is left of it. If an
 * earlier player has that folded name too, the new player is noted as being like that one. */
static uint32_t add_folded_name(gk_tournament *tournament, const char *name, struct player *player)
{
    struct map *folded = &tournament->folded;
    const size_t count = folded->count;
    if (!tournament->text.size)
        text_put(&tournament->text, name);
    const uint32_t number =
        number_of(tournament, folded, text_string(&tournament->text), tournament->text.size);
    if (number < count)
        player->first_alike = (uint32_t)folded->keys[number].value;
    else if (folded->count > count)
        folded->keys[number].value = player->first_alike;
    return number;
}

/* Gives the number of a side's player. If the name is new, an earlier player with a name like it is
 * noted as `similar`. */
static uint32_t add_player(gk_tournament *tournament, gk_side side)
{
    gk_text *text = &tournament->text;
    const gk_text *key = &tournament->games.keys[side];
    const size_t count = tournament->player_keys.count;
    const uint32_t number =
        number_of(tournament, &tournament->player_keys, text_string(key), key->size);
    if (number < count)
        return number;
    const char *const name = skip_blanks(tournament->games.names[side]);
    struct player player = {
        arena_copy(&tournament->names, name, (size_t)(trim_end(name, strchr(name, '\0')) - name)),
        .first_alike = number};
    text_cut(text, 0);
    player_put_likeness(text, name);
    add_folded_name(tournament, name, &player);
    text_cut(text, 0);
    collation_fold(text, name);
    player.folded = add_folded_name(tournament, name, &player);
    tournament->games.failed |=
        !player.name || !ARRAY_ROOM(tournament->players, tournament->player_capacity, count + 1);
    if (tournament->games.failed)
        return NO_PLAYER;
    tournament->players[count] = player;
    tournament->last.similar[side] = player.first_alike == number ? NO_PLAYER : player.first_alike;
    return number;
}

static enum outcome outcome_of(const char *result)
{
    enum outcome outcome;
    return result && result_parse(result, true, &outcome) ? outcome : OUTCOME_OPEN;
}

/* The result of a record that has an error is the one that it states, if it states just one. If it
 * does not, this gives the reason, and otherwise NULL. */
static const char *declared_outcome(const gk_record *record, enum outcome *outcome)
{
    const enum outcome stated = outcome_of(record_value(record, KEY_RESULT));
    const enum outcome closing = outcome_of(record->closing);
    *outcome = stated != OUTCOME_OPEN ? stated : closing;
    if (*outcome == OUTCOME_OPEN)
        return "it has an error, and declares no result";
    if (closing == OUTCOME_OPEN || closing == *outcome)
        return NULL;
    *outcome = OUTCOME_OPEN;
    return "it declares two results";
}

static size_t plies_kept(const gk_tournament *tournament, size_t plies)
{
    return tournament->is_one_event || plies < PLIES_KEPT_IN_ARCHIVE ? plies
                                                                     : PLIES_KEPT_IN_ARCHIVE;
}

/* Whether a sheet that is no copy of the game's has other moves, and not just fewer or more. */
static bool has_other_moves(const gk_tournament *tournament, const struct pairing *pairing,
                            const gk_record *record)
{
    const struct main_line *line = &tournament->main_line;
    const size_t shared = plies_kept(
        tournament, line->prefix_count < pairing->plies ? line->prefix_count : pairing->plies);
    for (size_t i = 0; i < shared; i++)
        if (tournament->ply_hashes.data[pairing->first_hash + i] != (char)line->prefixes[i])
            return true;
    return pairing->has_right_sheet && !record->errors && pairing->plies &&
           record->plies == pairing->plies;
}

/* Finds the game that has an earlier sheet with the same moves. */
static size_t find_copy(struct game_index *games, const struct game_facts *facts)
{
    enum { UNDATED = COPIES_SHARE & ~HAS_DATE, PLAYED = HAS_PLAY | HAS_SHEET };
    static const struct game_query rules[] = {
        {COPIES_SHARE, PLAYED, 0},
        /* With the same players and round, the sheets may give different days. */
        {UNDATED, PLAYED | HAS_PLAYERS | HAS_ROUND, 0},
        /* With the same players, they may write the day in different ways. */
        {UNDATED | HAS_DAY, PLAYED | HAS_PLAYERS | HAS_DAY, 0}};
    /* Every rule is stricter than this search, which most often settles the matter alone. */
    const size_t earliest = game_index_find(games, facts, (struct game_query){UNDATED, PLAYED, 0});
    if (earliest == NO_GAME || game_index_suits(games, earliest, facts, rules[0]))
        return earliest;
    size_t found = NO_GAME;
    for (size_t i = 0; i < COUNT_OF(rules) && found == NO_GAME; i++)
        found = game_index_find(games, facts, rules[i]);
    return found;
}

/* Gives the game that a record belongs to, or NO_GAME. `is_copy` is set if an earlier record of
 * that game has the same moves. */
static size_t find_game(gk_tournament *tournament, struct game_facts *facts, bool *is_copy)
{
    struct game_index *games = &tournament->games;
    size_t found = find_copy(games, facts);
    *is_copy = found != NO_GAME;
    if (found == NO_GAME)
        found = game_index_find_pairing(games, facts, 0);
    if (found == NO_GAME)
        found = game_index_find_other_half(games, facts, 0);
    if (found != NO_GAME || !(facts->given & HAS_ROUND))
        return found;
    /* Only a shared round shows that a game with the colours swapped is not the return game. */
    const struct game_facts swapped = game_facts_swapped(facts);
    found = game_index_find_other_half(games, &swapped, 0);
    if (found == NO_GAME || !(games->games[found].given & HAS_ROUND))
        return NO_GAME;
    tournament->last.clash = CLASH_COLOURS;
    return found;
}

/* Gives the game the result of the added record, if that has stronger evidence than the game's own.
 * If both are equally strong and disagree, the game has no result. */
static void merge_result(struct admission *last, struct pairing *pairing,
                         const struct pairing *added)
{
    const bool differ = added->outcome != OUTCOME_OPEN && pairing->outcome != OUTCOME_OPEN &&
                        added->outcome != pairing->outcome;
    if (differ && last->clash != CLASH_COLOURS)
        last->clash = CLASH_RESULTS;
    if (added->evidence > pairing->evidence || (last->clash == CLASH_COLOURS && last->is_sheet)) {
        pairing->outcome = added->outcome;
        pairing->evidence = added->evidence;
        pairing->place = added->place;
    } else if (differ && added->evidence == pairing->evidence) {
        pairing->outcome = OUTCOME_OPEN;
    }
}

static void keep_sheet(gk_tournament *tournament, struct pairing *pairing, const gk_record *record)
{
    const struct main_line *line = &tournament->main_line;
    const size_t count = pairing->round == NO_ROUND ? 0 : line->prefix_count;
    pairing->number = tournament->added;
    pairing->plies = (uint32_t)count;
    pairing->first_hash = (uint32_t)tournament->ply_hashes.size;
    pairing->has_right_sheet = tournament->last.is_fullest_sheet = !record->errors;
    gk_text *hashes = &tournament->ply_hashes;
    const size_t kept = plies_kept(tournament, count);
    if (!text_reserve(hashes, kept))
        return;
    for (size_t i = 0; i < kept; i++)
        hashes->data[pairing->first_hash + i] = (char)line->prefixes[i];
    text_commit(hashes, kept);
}

/* Adds what a record says to a game that is known already. */
static void join_game(gk_tournament *tournament, struct pairing *pairing,
                      const struct pairing *added, const gk_record *record, bool is_copy)
{
    struct admission *last = &tournament->last;
    last->earlier = *pairing;
    if (last->is_sheet && !is_copy && has_other_moves(tournament, pairing, record))
        last->clash = CLASH_MOVES;
    const bool is_fuller =
        !record->errors && last->clash != CLASH_MOVES && !is_copy && record->plies > pairing->plies;
    if (last->clash != CLASH_COLOURS || last->is_sheet)
        merge_result(last, pairing, added);
    for (int side = 0; side < 2; side++)
        if (pairing->players[side] == NO_PLAYER || (last->clash == CLASH_COLOURS && last->is_sheet))
            pairing->players[side] = added->players[side];
    pairing->round = pairing->round == NO_ROUND ? added->round : pairing->round;
    pairing->is_played |= last->is_sheet;
    if (last->is_sheet && (!pairing->has_right_sheet || is_fuller))
        keep_sheet(tournament, pairing, record);
}

/* A seat is a pair of numbers in one round: a player and NO_PLAYER, or two players. Returns the
 * game that already has this seat in the round of `game`. If there is none, `game` takes the seat
 * and the result is NO_GAME. */
static size_t take_seat(gk_tournament *tournament, size_t game, uint32_t first, uint32_t second)
{
    struct game_facts seat = tournament->games.games[game];
    seat.given = (seat.given & (HAS_ROUND | HAS_EVENT | HAS_YEAR)) | HAS_PLAYERS;
    seat.values[FACT_PLAY] = (uint32_t)game;
    seat.values[FACT_WHITE] = first;
    seat.values[FACT_BLACK] = second;
    const size_t taken =
        game_index_find(&tournament->seats, &seat, (struct game_query){.compared = seat.given});
    if (taken != NO_GAME)
        return tournament->seats.games[taken].values[FACT_PLAY];
    game_index_add(&tournament->seats, NO_GAME, &seat);
    return NO_GAME;
}

/* Seats the players of a game in its round, and notes any other game that they have there. */
static void take_seats(gk_tournament *tournament, size_t game)
{
    const struct game_facts *facts = &tournament->games.games[game];
    const uint32_t *const players = tournament->pairings[game].players;
    size_t *const rivals = tournament->last.rivals;
    for (gk_side side = GK_WHITE; side != GK_NOBODY; side++)
        if (players[side] != NO_PLAYER)
            rivals[side] = take_seat(tournament, game, players[side], NO_PLAYER);
    /* If both names are like those of another game in the round, it is that game typed again. */
    if (players[GK_WHITE] != NO_PLAYER && players[GK_BLACK] != NO_PLAYER) {
        const uint32_t a = tournament->players[players[GK_WHITE]].first_alike;
        const uint32_t b = tournament->players[players[GK_BLACK]].first_alike;
        const size_t alike = take_seat(tournament, game, a < b ? a : b, a < b ? b : a);
        if (rivals[GK_WHITE] == NO_GAME && rivals[GK_BLACK] == NO_GAME)
            rivals[GK_WHITE] = alike;
    }
    /* Two players who meet in rounds 3.1 and 3.2 are playing a match. */
    const size_t rival = rivals[GK_WHITE];
    if (rival != NO_GAME && rival == rivals[GK_BLACK] &&
        facts->given & tournament->games.games[rival].given & HAS_BOARD &&
        facts->values[FACT_BOARD] != tournament->games.games[rival].values[FACT_BOARD])
        rivals[GK_WHITE] = rivals[GK_BLACK] = NO_GAME;
}

/* Returns the line to cite for a game. For a listed result that is the line of the result, since
 * the first record of a list also holds the column headings. */
static uint32_t line_of_game(const gk_record *record, bool is_sheet)
{
    const struct entry *result = is_sheet ? NULL : record_entry(record, KEY_RESULT);
    return (uint32_t)(result && !result->edited
                          ? record->line +
                                count_lines(text_string(&record->source), result->value_span.at)
                          : gk_record_line(record));
}

/* The game that a record would be if it were the only one. */
static struct pairing pairing_of(gk_tournament *tournament, const gk_record *record,
                                 const struct game_facts *facts)
{
    struct admission *last = &tournament->last;
    const struct round_name round = tournament->games.round;
    struct pairing pairing = {
        tournament->added,
        {NO_PLAYER, NO_PLAYER},
        NO_ROUND,
        {number_of(tournament, &tournament->files, text_string(&record->file), record->file.size),
         line_of_game(record, last->is_sheet)},
        .outcome = (uint8_t)last->outcome,
        .is_played = !(facts->given & WAS_UNPLAYED)};
    pairing.evidence = last->outcome == OUTCOME_OPEN       ? FROM_NOTHING
                       : !last->is_sheet                   ? FROM_LIST
                       : record->ending && !record->errors ? FROM_BOARD
                                                           : FROM_SHEET;
    if (round.round_size)
        pairing.round = number_of(tournament, &tournament->rounds, round.round, round.round_size);
    for (gk_side side = GK_WHITE; side != GK_NOBODY; side++)
        if (tournament->games.names[side])
            pairing.players[side] = add_player(tournament, side);
    last->is_bye = !last->is_sheet && (pairing.players[GK_WHITE] == NO_PLAYER ||
                                       pairing.players[GK_BLACK] == NO_PLAYER);
    return pairing;
}

static bool count_record(gk_tournament *tournament, const gk_record *record,
                         struct game_facts *facts)
{
    struct admission *last = &tournament->last;
    const struct pairing added = pairing_of(tournament, record, facts);
    bool is_copy = false;
    tournament->main_line.prefix_count = 0;
    if (last->is_sheet && record->started && !tournament->counts_every_record) {
        tournament->games.failed |= !main_line_hash(&tournament->main_line, record);
        /* The moves after an error are not hashed, but their number tells most games apart. */
        game_facts_set_play(facts,
                            tournament->main_line.hash + (record->errors ? record->item_count : 0));
    }
    const size_t found =
        tournament->counts_every_record ? NO_GAME : find_game(tournament, facts, &is_copy);
    if (!ARRAY_ROOM(tournament->pairings, tournament->capacity, tournament->count + 1) ||
        (last->game = game_index_add(&tournament->games, found, facts)) == NO_GAME)
        return false;
    struct pairing *pairing = &tournament->pairings[last->game];
    last->is_new = found == NO_GAME;
    if (last->is_new)
        tournament->pairings[tournament->count++] = added;
    else
        join_game(tournament, pairing, &added, record, is_copy);
    if (last->is_new && last->is_sheet)
        keep_sheet(tournament, pairing, record);
    if (tournament->is_one_event && !tournament->counts_every_record && added.round != NO_ROUND &&
        (last->is_new || last->earlier.round == NO_ROUND))
        take_seats(tournament, last->game);
    return !tournament->games.failed && !tournament->seats.failed && !tournament->ply_hashes.failed;
}

gk_status tournament_enter(gk_tournament *tournament, const gk_record *record, gk_text *why)
{
    struct admission *last = &tournament->last;
    *last = (struct admission){NO_GAME, .is_new = true, .outcome = record->outcome,
                               .rivals = {NO_GAME, NO_GAME}, .similar = {NO_PLAYER, NO_PLAYER}};
    tournament->added += record->number != 0;
    const char *const fault = record->errors ? declared_outcome(record, &last->outcome) : NULL;
    struct game_facts facts = game_facts_of(&tournament->games, record, last->outcome);
    last->is_sheet = facts.given & HAS_SHEET;
    if (tournament->games.failed)
        return GK_ERROR_MEMORY;
    if (!tournament->games.names[GK_WHITE] && !tournament->games.names[GK_BLACK])
        return text_fail(why, GK_ERROR_RECORD, "it names no player");
    if ((facts.given & HAS_PLAYERS) == HAS_PLAYERS &&
        facts.values[FACT_WHITE] == facts.values[FACT_BLACK])
        return text_fail(why, GK_ERROR_RECORD, "%s",
                         fault ? fault : "it names one player for both sides");
    if (!count_record(tournament, record, &facts))
        return GK_ERROR_MEMORY;
    return fault ? text_fail(why, GK_ERROR_RECORD, "%s", fault) : GK_OK;
}

gk_status gk_tournament_add(gk_tournament *tournament, gk_record *record, gk_text *why)
{
    const gk_status status = tournament_enter(tournament, record, why);
    return status == GK_ERROR_MEMORY || tournament_warn(tournament, record) != GK_OK
               ? GK_ERROR_MEMORY
               : status;
}
