/* Ways from one move of a record to another. A place is a move's item, or NOWHERE. */
#ifndef REPLAY_CURSOR_H
#define REPLAY_CURSOR_H

#include <gounki/gounki.h>

#define NOWHERE SIZE_MAX /* also the start, before the first move */

/* The move that leads to the position at an item, or at GK_START. */
size_t cursor_at(const gk_record *record, size_t item);
size_t cursor_next(const gk_record *record, size_t move);
/* From a variation's first move, this leads to the move before the one that it replaces. */
size_t cursor_previous(const gk_record *record, size_t move);
/* The last item that belongs to this move, its variations aside; NOWHERE if there is none. */
size_t cursor_last_note(const gk_record *record, size_t move);
/* The move that this move's variation replaces; NOWHERE on the main line. */
size_t cursor_replaced(const gk_record *record, size_t move);
/* The first move of the next variation in place of this move, or of the one that it replaces. */
size_t cursor_alternative(const gk_record *record, size_t move);

#endif
