/* Keeps the text of records in a temporary file until all are read, so that memory holds only
 * where each one is. A failure of that file is reported and exits 2. */
#ifndef OUTPUT_SPOOL_H
#define OUTPUT_SPOOL_H

#include "output/records.h"

struct spool;

#define SPOOL_NONE UINT64_MAX

struct spooled {
    uint64_t link; /* for the caller's use, such as the place of another entry */
    size_t size, extra_size;
    gk_seam seam;
    uint64_t is_rest;         /* it continues the text of the entry before it */
    const char *text, *extra; /* what is to be written, and what else the caller keeps with it */
};

struct spool *spool_new(struct cli *cli);
void spool_free(struct spool *spool);
/* Gives the entry's place, which is greater than that of every earlier entry. */
uint64_t spool_put(struct spool *spool, const struct spooled *entry);
/* Like run_copy_rest(), but adds to the entry that was put last. */
void spool_put_rest(struct spool *spool);
/* Reads an entry back. Its pointers are valid until the next call. */
struct spooled spool_get(struct spool *spool, uint64_t place);
/* Writes an entry's text, and whatever spool_put_rest() added to it, as the next record. */
void spool_write(struct spool *spool, uint64_t place, struct record_output *records);

/* ---- Records that are to be written in the order of their keys ---- */

/* Keeps a record's text under a key. No key may be a prefix of a different key. */
void spool_put_keyed(struct spool *spool, const gk_text *key, const gk_record *record,
                     const gk_text *text);
/* Sorts those records by the bytes of their keys, and gives their number. Records with equal keys
 * stay in order. */
size_t spool_sort(struct spool *spool);
/* These give the key and the place of the record that has this index after the sort. */
const char *spool_key(const struct spool *spool, size_t index);
uint64_t spool_place(const struct spool *spool, size_t index);

#endif
