/* libgounki: find the slips in a wrong record, and mend them. See gounki-repair(3). */
#ifndef GOUNKI_REPAIR_H
#define GOUNKI_REPAIR_H

#include <gounki/gounki.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    GK_REPAIR_VALID = 0,     /* the record had no error, and is untouched */
    GK_REPAIR_REPAIRED = 1,  /* it is mended, with a `repaired` warning for each change */
    GK_REPAIR_AMBIGUOUS = 2, /* it is as it was, with the error `ambiguous-repair` */
    GK_REPAIR_FAILED = 3     /* it is as it was, with the error `no-repair` */
} gk_repair_outcome;

/* Options: max-slips, budget (in positions) and pick (a repair's number, from 1). */
typedef struct gk_repair gk_repair;

gk_repair *gk_repair_new(void);
void gk_repair_free(gk_repair *repair);
gk_status gk_repair_set(gk_repair *repair, const char *option, const char *value, gk_text *why);
/* Mends the record's main line if one repair is clearly the likeliest. `other` is NULL, or the
 * other player's sheet of the same game, which may be wrong too. */
gk_status gk_repair_record(gk_repair *repair, gk_record *record, const gk_record *other,
                           gk_repair_outcome *outcome);
/* Appends a line of JSON with what the last gk_repair_record() found in this record. */
gk_status gk_repair_json(const gk_repair *repair, const gk_record *record, gk_text *out);
/* Adds a hint to the main line's error or false mark, if one changed character explains it. It
 * leaves a record alone that starts after the first MiB of its input. */
gk_status gk_repair_hint(gk_repair *repair, gk_record *record);

#ifdef __cplusplus
}
#endif

#endif
