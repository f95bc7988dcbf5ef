/* Fixes that need no search. gk_record_find_fixes() adds them to a record's findings, and an
 * article uses these functions for the moves in its prose. Each accepts NULL for `finding`. */
#ifndef FIX_FIXES_H
#define FIX_FIXES_H

#include "fix/move_style.h"

/* Compares two values of gk_edit, for qsort(). */
int edits_by_offset(const void *left, const void *right);
/* Adds a fix that replaces a span of the record's source by a text. */
void fix_by_replacing(gk_record *record, struct finding *finding, struct span span,
                      const char *text);
/* Adds the fixes for a move that `state->game->play` did not accept as it was written: the same
 * move with its true marks, or the legal moves that the hint names. The finding's span is the move,
 * and `state` is the position before it. */
void fix_move(gk_record *record, struct finding *finding, struct state *state, gk_move written,
              const struct move_style *style);
/* Adds the fix that corrects these numbers, which are in the order of the source. */
void fix_numbers(gk_record *record, struct finding *finding, const struct wrong_number *numbers,
                 size_t count);

/* ---- value_fixes.c ---- */

/* Adds the fixes for a finding about the header, the result or a command, if it has any. */
void fix_value(gk_record *record, struct finding *finding);

#endif
