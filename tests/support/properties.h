/* What must hold for any input at all. The fuzzers and the unit tests share these. */
#ifndef SUPPORT_PROPERTIES_H
#define SUPPORT_PROPERTIES_H

#include <gounki/gounki.h>

/* Each gives NULL, or the property that was broken. */

/* Whatever is accepted is written and read back equal, formats the same twice, and can be shown.
 * `from` may be NULL. */
const char *broken_by_records(const char *data, size_t size, const char *from);
/* A position that is accepted reads back equal, and its moves are undone exactly. */
const char *broken_by_position(const char *text);
/* A spelling or schema file that is accepted can be used on a game. */
const char *broken_by_spelling(const char *data, size_t size);
const char *broken_by_schema(const char *data, size_t size);
/* An article that is accepted has parts that pair, and only legal moves. */
const char *broken_by_article(const char *data, size_t size);

#endif
