/* Changes to a record's header. */
#ifndef BUILDER_ENTRIES_H
#define BUILDER_ENTRIES_H

#include "judge/judge.h"

/* Sets a key, which may be given by its PGN name, or with a NULL value removes it. Both are copied.
 * The judge lends its schemas. */
void entries_set(struct judge *judge, gk_record *record, const char *key, const char *value);

#endif
