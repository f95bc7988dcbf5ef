/* What the solver puts into records. */
#ifndef SOLVE_COMPOSE_H
#define SOLVE_COMPOSE_H

#include "solve/solver.h"

struct composer {
    gk_solver *solver;
    gk_builder *builder;
    const struct language *language;
    gk_text text; /* of the next comment or header value */
    gk_status status;
};

/* `origin` may be NULL; it gives the language, and with `edits` the header too. */
void compose_begin(struct composer *composer, gk_solver *solver, const gk_record *origin,
                   bool edits);
/* Keeps the first failure. */
void compose_mind(struct composer *composer, gk_status status);
/* Moves what was composed into `record`, unless something has failed. */
gk_status compose_end(struct composer *composer, gk_record *record, gk_text *why);

/* These two take the text, and empty it. */
void compose_key(struct composer *composer, const char *key);
void compose_comment(struct composer *composer);
/* A glyph or, with no text, a bracket. */
void compose_sign(struct composer *composer, gk_item_kind kind, const char *text);
void compose_moves(struct composer *composer, const gk_move *moves, size_t count);
void compose_copy(struct composer *composer, const gk_record *from, size_t first, size_t end);

/* ---- solution.c ---- */

/* A board that is set up from this one's position string, under the rules of its record. It differs
 * if that string leaves something out, such as Pente's captures. */
gk_status board_set_up_like(const gk_board *board, gk_board **alike);
/* The header of a record that starts at this board, under the rules of `origin`, or of none. */
void compose_setting(struct composer *composer, const gk_board *board, const gk_record *origin);
/* The title and the stipulation of the solver's solution. */
void compose_claim(struct composer *composer);
/* Its moves. A variation is given for each defence that needs a new answer; with `in_full`, also
 * for every defence to the key. */
void compose_solution(struct composer *composer, bool in_full);

#endif
