/* Searches a record for a sequence of moves that the user typed. Where one typed move ends and the
 * next begins can depend on the position, so the text is not parsed in advance. It is read again at
 * each move of the record. */
#include "filter/move_sequence.h"

#include "base/chars.h"
#include "rules/point.h"

#include <stdlib.h>

/* One way to interpret the typed moves: in one spelling, and reflected or turned by one
 * symmetry. */
struct pattern_reading {
    unsigned symmetry;
    enum spelling spelling; /* used only in games whose moves are points */
    const char *text;
};

/* Skips blanks, move numbers and glyphs. */
static const char *skip_to_move(const char *at)
{
    for (;;) {
        uint32_t number;
        const char *const end = scan_number(at = skip_blanks(at), &number);
        if (*end != '.' && (end > at || !is_one_of(*at, "!?")))
            return at;
        at = end + strspn(end, ".!?");
    }
}

/* Reads moves of this game for as long as it can, and gives the place where it stopped. */
static const char *read_moves(const struct state *state, const char *at)
{
    const struct game *game = state->game;
    for (const char *end; *(at = skip_to_move(at)); at = end) {
        gk_move written;
        end = game->scan_blind ? game->scan_blind(at, &written) : game->scan(state, at, &written);
        if (!end)
            break;
    }
    return at;
}

/* Tries the text as moves of each game, and sets `*farthest` to the farthest place that was read.
 */
static gk_status read_in_any_game(const char *text, const char **farthest)
{
    static const char centre[TEXT_SLACK + 2] = "0";
    const char *const values[KEY_OTHER] = {0};
    struct line line = {0};
    bool fine = true;
    *farthest = text;
    for (size_t i = 0; fine && game_at(i); i++) {
        const struct game *game = game_at(i);
        gk_move move;
        fine = line_start(&line, game, values, &(enum key){0}, NULL) != CODE_MEMORY;
        const char *end = fine ? read_moves(line.state, text) : text;
        *farthest = end > *farthest ? end : *farthest;
        /* A game of Pente whose first move is written as 0, the centre, is in the traditional
         * spelling from then on. Play that move, to try the text in that spelling too. */
        if (fine && game->scan(line.state, centre, &move)) {
            fine = game->play(line.state, move, &move) != CODE_MEMORY;
            end = read_moves(line.state, text);
            *farthest = end > *farthest ? end : *farthest;
        }
    }
    line_release(&line);
    return fine ? GK_OK : GK_ERROR_MEMORY;
}

gk_status sequence_parse(struct sequence *sequence, const char *text, gk_text *why)
{
    gk_text *typed = &sequence->texts[0];
    const char *end;
    text_put(typed, text);
    if (!text_seal(typed) || read_in_any_game(typed->data, &end) != GK_OK)
        return GK_ERROR_MEMORY;
    if (!*skip_to_move(typed->data))
        return text_fail(why, GK_ERROR_ARGUMENT, "there is no move to look for");
    return *end ? text_fail(why, GK_ERROR_ARGUMENT, "cannot read '%.*s' as a move",
                            QUOTED(end, strcspn(end, " \n")))
                : GK_OK;
}

void sequence_release(struct sequence *sequence)
{
    for (size_t i = 0; i < SYMMETRIES; i++)
        text_release(&sequence->texts[i]);
    free(sequence->starts);
    free(sequence->reached);
}

/* Copies the text to `out`, with the name of each cell replaced by that of its image under the
 * symmetry. A name is a column's letter and one digit. Gives false if memory ran out. */
static bool reflect_cells(gk_text *out, const char *text, unsigned symmetry,
                          const struct state *state)
{
    gk_text_clear(out);
    for (const char *at = text; *at; at++) {
        int x = 0, y = at[1] - '1';
        while (x < state->columns && !same_slice(at, 1, state->game->column_name(x)))
            x++;
        if (x == state->columns || y < 0 || y >= state->rows) {
            text_char(out, *at);
            continue;
        }
        symmetry_move(symmetry, state->columns, state->rows, &x, &y);
        text_format(out, "%s%d", state->game->column_name(x), y + 1);
        at++;
    }
    return text_seal(out);
}

/* This function and match_action() compare the typed move at `at` with the move that was played.
 * They give the end of the typed move if the two are the same, and otherwise NULL. This one is for
 * games whose moves are points. */
static const char *match_point(const struct pattern_reading *reading, const struct state *state,
                               const char *at, gk_move played)
{
    char spelled[SPELLED_SIZE + 1];
    int x = point_x(played), y = point_y(played);
    if (is_one_of(*at, "BWbw") && at[1] == ':') {
        if (to_upper(*at) != *side_name(symmetry_side(reading->symmetry, move_side(played))))
            return NULL;
        at += 2;
    }
    if (played & POINT_PASS && starts_with(at, "--"))
        return at + 2;
    symmetry_move(reading->symmetry, state->columns, state->rows, &x, &y);
    played &= ~(gk_move)(POINT_PLACE | POINT_NAMES_SIDE | POINT_CAPTURES);
    *state->game->spell(played | point_move(x, y), reading->spelling, spelled) = '\0';
    if (!starts_with_word(at, spelled) || is_alnum(*(at += strlen(spelled))))
        return NULL;
    return at + (*at == '*');
}

static const char *match_action(struct state *state, const char *at, gk_move played)
{
    const struct game *game = state->game;
    char spelled[SPELLED_SIZE + 1];
    gk_move move;
    const char *const end = game->scan(state, at, &move);
    const enum code code = end ? game->play(state, move, &move) : CODE_SYNTAX;
    if (code != CODE_NONE && code_severity(code) == GK_ERROR)
        return NULL;
    game->undo(state, move);
    /* In the paris spelling, one text can stand for several winning deployments. In that case the
     * played move is spelt in that way, and the texts are compared. */
    if (code != CODE_AMBIGUOUS_EXIT)
        return move == played ? end : NULL;
    *game->spell(played, SPELLING_PARIS, spelled) = '\0';
    return same_slice(at, (size_t)(end - at), spelled) ? end : NULL;
}

/* Takes the partial matches that reach the position before this item, and keeps those whose next
 * typed move is the item's move. It also tries a new match that starts with that move. Gives GK_OK
 * if a match is complete, and GK_END if none is. */
static gk_status extend_matches(struct sequence *sequence, const struct pattern_reading *reading,
                                struct state *state, const struct item *item)
{
    const uint32_t first = sequence->starts[item->link], end = sequence->starts[item->link + 1];
    const bool is_move = item->kind == GK_ITEM_MOVE;
    for (uint32_t i = first; i < end + is_move; i++) {
        const char *at =
            i < end ? reading->text + sequence->reached[i] : skip_to_move(reading->text);
        if (is_move)
            at = state->game->point_moves ? match_point(reading, state, at, item->move)
                                          : match_action(state, at, item->move);
        if (!at)
            continue;
        if (!*(at = skip_to_move(at)))
            return GK_OK;
        if (sequence->reached_count == UINT32_MAX ||
            !ARRAY_ADD(sequence->reached, sequence->reached_count, sequence->reached_capacity,
                       (uint32_t)(at - reading->text)))
            return GK_ERROR_MEMORY;
    }
    return GK_END;
}

/* Searches the whole record for the typed moves in one interpretation. Gives GK_OK if they are
 * found, and GK_END if not. */
static gk_status find_reading(struct sequence *sequence, const struct pattern_reading *reading,
                              const gk_record *record, struct line *line, bool in_variations)
{
    gk_status status = GK_END;
    sequence->reached_count = sequence->starts[0] = sequence->starts[1] = 0;
    for (size_t i = 0; i < record->item_count && status == GK_END; i++) {
        const struct item *item = &record->items[i];
        if (item->flags & ITEM_PLAYED && (in_variations || !item->depth))
            status = record->game->point_moves || line_go(line, record, item->link)
                         ? extend_matches(sequence, reading, line->state, item)
                         : GK_ERROR_MEMORY;
        sequence->starts[i + 2] = (uint32_t)sequence->reached_count;
    }
    return status;
}

gk_status sequence_find(struct sequence *sequence, const gk_record *record, struct line *line,
                        bool symmetric, bool in_variations)
{
    const struct game *game = record->game;
    const struct state *state = line->state;
    if (!ARRAY_ROOM(sequence->starts, sequence->start_capacity, record->item_count + 2))
        return GK_ERROR_MEMORY;
    /* In a game whose pieces move, the text is reflected once for each symmetry, and those texts
     * are kept for later records. In a game of points, match_point() reflects the played move
     * instead. */
    for (unsigned i = 1;
         symmetric && !game->point_moves && sequence->game != game && i < SYMMETRIES; i++)
        if (!reflect_cells(&sequence->texts[i], sequence->texts[0].data, i, state))
            return GK_ERROR_MEMORY;
    if (symmetric && !game->point_moves)
        sequence->game = game;
    gk_status status = GK_END;
    for (unsigned i = 0; i < (symmetric ? SYMMETRIES : 1) && status == GK_END; i++) {
        struct pattern_reading reading = {i, SPELLING_STANDARD,
                                          sequence->texts[game->point_moves ? 0 : i].data};
        if (!symmetry_keeps_sense(i, game) || (i & TRANSPOSES && state->columns != state->rows))
            continue;
        status = find_reading(sequence, &reading, record, line, in_variations);
        reading.spelling = SPELLING_TRADITIONAL;
        if (status == GK_END && game->opens_spelling)
            status = find_reading(sequence, &reading, record, line, in_variations);
    }
    return status;
}
