/* A record: its source, header, items and findings. Places are offsets into the source. */
#ifndef RECORD_RECORD_H
#define RECORD_RECORD_H

#include "base/array.h"
#include "header/result.h"
#include "record/item.h"
#include "rules/game.h"

enum {
    RECORD_LIMIT = 16 << 20,
    HEADER_LIMIT = 1 << 20,
    HEADER_DEPTH_LIMIT = 64,
    KEY_LIMIT = 1000, /* YAML finds no key of more than 1024 characters */
    VARIATION_LIMIT = 256,
    FINDING_LIMIT = 10000
};

struct span {
    uint32_t at, size;
};

struct entry {
    const char *key, *value;             /* in standard form */
    const char *typed_key, *typed_value; /* as they came; NULL if the reader worked the entry out */
    struct span key_span, value_span;
    enum key known;
    bool nested; /* the value is JSON text */
};

struct finding {
    gk_diagnostic shown;
    enum code code;
    struct span span;
    uint32_t order;
    const char *position; /* before the move at fault, or NULL */
};

struct gk_record {
    gk_text file, source;
    struct arena strings;
    struct entry *entries;
    struct item *items;
    struct finding *findings;
    size_t entry_capacity, item_capacity, finding_capacity;

    /* record_reset() zeroes all from here on. */
    size_t entry_count, item_count, finding_count;
    uint32_t known[KEY_OTHER]; /* each known key's index plus one */
    const struct game *game;
    const char *format;
    uint64_t number;
    uint64_t line, column; /* of the source's first byte; the column counts from 0 */
    uint32_t begin;        /* where the record starts, after any skipped text */
    struct span skipped;   /* text above the record */
    struct span header;    /* a YAML header with both its rules */
    struct span charset;   /* a name in the source that no longer holds, now that it is UTF-8 */
    const char *closing;   /* the result after the moves, or NULL */
    const char *result;    /* the closing one, or else the header's or the board's */
    const char *ending;    /* how it was won on the board, or NULL */
    const char *unread;    /* what the source holds that a record cannot, or NULL */
    enum outcome outcome;
    uint32_t plies;
    uint32_t last; /* the link to the end of the main line */
    size_t errors;
    bool has_header, has_header_comments, has_comments_above, has_variations, has_commands;
    bool has_odd_comments; /* they came as escapes, so may hold what no text file does */
    bool started;          /* the header gave a position to play from */
    bool header_wrong;     /* or it has another error that no salvage mends */
    bool result_wrong;
    bool salvaged;
    bool runs_on; /* the next record starts on its last line */
    bool failed;  /* an allocation did */
};

void record_reset(gk_record *record);
/* Gives back the memory that a very large record took. */
void record_release_items(gk_record *record);
/* A copy that lasts as long as the record's contents; "" if memory ran out. */
const char *record_keep(gk_record *record, const char *data, size_t size);
const char *record_keep_text(gk_record *record, const gk_text *text);

static inline struct entry *record_entry(const gk_record *record, enum key key)
{
    return record->known[key] ? &record->entries[record->known[key] - 1] : NULL;
}

static inline const char *record_value(const gk_record *record, enum key key)
{
    return record->known[key] ? record->entries[record->known[key] - 1].value : NULL;
}

/* Fills in the value of every known key. */
void record_values(const gk_record *record, const char *values[KEY_OTHER]);
struct entry *record_find_entry(const gk_record *record, const char *key);
/* Inserts a copy, whose strings must already last. NULL if memory ran out. */
struct entry *record_insert_entry(gk_record *record, size_t index, const struct entry *entry);
void record_remove_entry(gk_record *record, const struct entry *entry);

/* The index after this item; for GK_ITEM_OPEN, after the whole variation. */
static inline size_t record_skip(const gk_record *record, size_t index)
{
    const struct item *item = &record->items[index];
    return (item->kind == GK_ITEM_OPEN ? item->close : index) + 1;
}

/* Whether a variation that follows is an alternative to this item. */
static inline bool item_is_step(const struct item *item)
{
    return item->kind == GK_ITEM_MOVE || item->flags & ITEM_NODE;
}

/* Adds a finding of the code's own severity. Past FINDING_LIMIT, an error is only counted. Every
 * function that takes a finding also takes the NULL that this then gives. */
struct finding *record_report(gk_record *record, enum code code, struct span span,
                              const char *format, ...) PRINTF_LIKE(4, 5);
struct finding *record_vreport(gk_record *record, enum code code, gk_severity severity,
                               struct span span, const char *format, va_list arguments)
    PRINTF_LIKE(5, 0);
struct finding *record_report_as(gk_record *record, enum code code, gk_severity severity,
                                 struct span span, const char *format, ...) PRINTF_LIKE(5, 6);
void finding_hint(gk_record *record, struct finding *finding, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Drops the findings from this index on. */
void record_forget_findings(gk_record *record, size_t from);
/* Sorts the findings by place, and works out their lines and columns. */
void record_locate(gk_record *record);

/* The arguments for a "%.*s" that quotes users' text, of which only so much is shown. */
#define QUOTED(text, size) (int)utf8_clip(text, size, 60), (text)
#define QUOTED_STRING(text) QUOTED(text, strlen(text))

#endif
