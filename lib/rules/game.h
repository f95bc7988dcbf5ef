/* What a game must provide. Shared code knows a game only through this table. */
#ifndef RULES_GAME_H
#define RULES_GAME_H

#include "base/codes.h"
#include "base/text.h"
#include "header/keys.h"

/* A gk_move is either "written" or "played". A written move holds what the text said, and may be
 * illegal. A played move is legal, has true marks, and holds enough to spell or undo it. It can be
 * used wherever a written move can. In every game, bit 0 is set, and bit 1 means Black. */
enum { MOVE_VALID = 1, MOVE_BY_BLACK = 2 };

/* The judge sets this bit in a move that is written in a variation. There, a side may skip its turn
 * to show a threat, even in a game that has no pass. The only played move that keeps the bit is
 * such a skipped turn. */
#define MOVE_IN_VARIATION ((gk_move)1 << 63)

static inline gk_side move_side(gk_move move)
{
    return move & MOVE_BY_BLACK ? GK_BLACK : GK_WHITE;
}

static inline gk_side other_side(gk_side side)
{
    return (gk_side)(side ^ 1);
}

static inline const char *side_name(gk_side side)
{
    return side == GK_WHITE ? "White" : "Black";
}

static inline const char *side_word(gk_side side)
{
    return side == GK_WHITE ? "white" : "black";
}

/* A game that lacks a spelling writes the standard one. */
enum spelling {
    SPELLING_STANDARD,
    SPELLING_LOOSE,
    SPELLING_LONG,
    SPELLING_FIGURINE,
    SPELLING_PARIS,
    SPELLING_TRADITIONAL
};

enum { SPELLED_SIZE = 48, MOST_LINES = 52, MOST_STEPS = MOST_LINES * MOST_LINES + 1 };

/* The first member of every game's state. */
struct state {
    const struct game *game;
    int columns, rows;
    gk_side turn, winner;
    uint32_t number;      /* of the move that is due */
    uint32_t pieces[2];   /* on the board */
    uint32_t captures[2]; /* taken by that side */
    const char *ending;   /* how the winner won, as a value of `termination` */
};

struct cell_view {
    gk_side owner;
    int count[3];   /* by gk_shape */
    unsigned flags; /* gk_cell_flag */
};

struct score {
    double territory, area; /* Black minus White, with komi */
    double by_rules;        /* whichever of the two the rules count */
    bool from_territory_marks;
    bool settled; /* play has ended, and dead stones or territory are marked */
};

enum { MOST_TAKEN = 128, MOST_SUGGESTED = 4, MOST_LEGAL_MOVES = MOST_STEPS };

struct engine_rules;
struct item;
struct search_rules;

struct game {
    const char *name, *title;
    const char *example; /* examples of moves, for the hint of a syntax error */
    gk_side first;
    bool point_moves;     /* its moves are those of rules/point.h, on the crossings of lines */
    bool free_turns;      /* a move may name its side, and numbers may count plies */
    bool judges_handicap; /* `start` refuses a handicap that it does not have */
    int sgf_number;       /* its GM property in SGF, or 0 */
    size_t state_size, most_moves; /* `most_moves` is at most MOST_LEGAL_MOVES */

    /* Sets up the starting position from the header's values, which are NULL where absent. The
     * state's `game` is set, and the rest is zeroed or holds an earlier game. With any code but
     * CODE_NONE, it sets `key` to the key at fault and writes a message. Only CODE_BAD_VALUE,
     * CODE_BAD_POSITION and CODE_MEMORY mean that the game has not started. */
    enum code (*start)(struct state *state, const char *const *values, enum key *key, gk_text *why);
    /* These two are needed only if the state owns memory. `detach` is given a copy of a state's
     * bytes, and gives that copy memory of its own. If it fails, the copy can still be released. */
    void (*release)(struct state *state);
    bool (*detach)(struct state *copy);

    /* Reads a written move and gives its end, or NULL. Says nothing of legality. */
    const char *(*scan)(const struct state *state, const char *at, gk_move *written);
    /* Plays a written move, unless the code that it gives is an error. It formats no text, and
     * allocates only to keep what `undo` and the rules need to know of earlier moves. */
    enum code (*play)(struct state *state, gk_move written, gk_move *played);
    /* Takes back the last move or, if `played` is 0, the last call of `command`. */
    void (*undo)(struct state *state, gk_move played);
    /* Writes the message for a code from `play`, in the position before the move. A hint is
     * optional. */
    void (*explain)(struct state *state, gk_move written, enum code code, gk_text *message,
                    gk_text *hint);
    /* Fills `moves` with every legal move as played. SIZE_MAX if memory ran out. */
    size_t (*list)(struct state *state, gk_move *moves);
    /* Writes at most SPELLED_SIZE bytes, with no NUL, and gives their end. */
    char *(*spell)(gk_move played, enum spelling spelling, char *out);

    /* Appends the ranks, the side to move and the move number. */
    void (*position)(const struct state *state, gk_text *out);
    /* Appends the conditions of the position string, each after a space. They say whatever decides
     * the legal moves or the winner and does not show on the board. If `has_rules` is set, the
     * rules and the handicap are left out, because the header names them already. */
    void (*conditions)(const struct state *state, bool has_rules, gk_text *out);
    /* A hash of whatever decides the legal moves and the winner, except the earlier positions. */
    uint64_t (*key)(const struct state *state);
    struct cell_view (*view)(const struct state *state, int x, int y);
    const char *(*column_name)(int x);
    /* Fills at most MOST_STEPS steps of a legal move. SIZE_MAX if memory ran out. */
    size_t (*trace)(struct state *state, gk_move played, gk_step *steps);

    /* Each member from here on may be NULL. */

    /* Gives the move with left and right swapped, in a game whose pieces move. */
    gk_move (*mirror)(gk_move played);
    /* Reads a move without a position, in a game whose `scan` looks at the pieces. */
    const char *(*scan_blind)(const char *at, gk_move *written);
    /* A faster way to `scan` and `play` a series of moves. It advances `*at` past correct move
     * numbers, and past moves that would give no code and have one blank after them. It may stop at
     * any move, and gives the number played, at most MOST_TAKEN. For each, it fills in an item's
     * move, number and place in `text`. */
    size_t (*take)(struct state *state, const char *text, const char **at, struct item *items);
    /* A faster `explain` for CODE_FALSE_MARK, which needs no position. */
    void (*explain_mark)(gk_move written, gk_move played, gk_text *message, gk_text *hint);
    /* Gives the legal moves that `explain` suggests for an illegal one, the nearest first. There
     * are at most MOST_SUGGESTED. */
    size_t (*suggest)(const struct state *state, gk_move written, gk_move *moves);
    /* Sets up a position for a figure, even one that no game could reach. If this is NULL, `start`
     * is used. */
    bool (*arrange)(struct state *state, const char *position, gk_text *why);
    /* Whether a record that opens with this move can be written in that spelling. */
    bool (*opens_spelling)(gk_move played, enum spelling spelling);
    /* Applies the commands of a comment as one step, or changes nothing and gives an error. `why`
     * is NULL or empty. If it gets a message and no error is given, that message is a warning. */
    enum code (*command)(struct state *state, const char *comment, gk_text *why);
    void (*count)(const struct state *state, struct score *score);
    /* For a game whose winner is found by counting, and so is not kept in the state. */
    gk_side (*winner)(const struct state *state);
    /* What the solver needs. A game without this cannot be solved. */
    const struct search_rules *search;
    /* What the engine needs of a game, which must have `search` too. */
    const struct engine_rules *engine;
    /* Whether a random player should avoid this move, so that its games come to an end. */
    bool (*pointless)(const struct state *state, gk_move played);
};

/* Appends a position string that reads back with the same legal moves and the same winner. */
static inline void state_put_position(const struct state *state, gk_text *out)
{
    state->game->position(state, out);
    state->game->conditions(state, false, out);
}

/* Gives a game from the table in games/games.c, or NULL for an index past its end. */
const struct game *game_at(size_t index);
/* The game of a record that names none. */
const struct game *game_default(void);
/* Finds a game by its name, ignoring case, spaces and hyphens. Gives NULL if there is none. */
const struct game *game_find(const char *name);
/* Appends "gounki, go, ... or gobang". */
void game_names(gk_text *out);

#endif
