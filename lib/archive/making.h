/* Makes a record from others with a builder. The first failure sticks, and is checked at the end.
 */
#ifndef ARCHIVE_MAKING_H
#define ARCHIVE_MAKING_H

#include "record/record.h"

#include <gounki/archive.h>

struct making {
    gk_builder *builder;
    const gk_record *origin; /* or NULL */
    gk_status status;
};

static inline void making_check(struct making *making, gk_status status)
{
    if (making->status == GK_OK)
        making->status = status;
}

struct making making_begin(gk_builder *builder, const gk_record *origin);
/* A NULL value removes the key. */
void making_key(struct making *making, enum key key, const char *value);
/* A comment or a glyph; or, with no text, a bracket. */
void making_add(struct making *making, gk_item_kind kind, const char *text);
/* Adds the comment in a text, and inherits the text's failure. */
void making_comment(struct making *making, const gk_text *text);
/* Adds the origin's items from `first` up to `end`. */
void making_copy(struct making *making, size_t first, size_t end);
/* Gives a record with no diagnostics, or GK_ERROR_RECORD with the first error's message. */
gk_status making_finish(struct making *making, gk_record *record, gk_text *why);

/* GK_ERROR_RECORD if the record has an error that has not been salvaged. */
gk_status need_right_record(const gk_record *record, gk_text *why);

#endif
