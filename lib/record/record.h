/* A record: where it came from, what was written in it, and what the judge made of that. Places are
 * offsets into its source. */
#ifndef RECORD_RECORD_H
#define RECORD_RECORD_H

#include "base/array.h"
#include "header/result.h"
#include "record/item.h"
#include "rules/game.h"

#include <gounki/writer.h>

enum {
    RECORD_LIMIT = 16 << 20,
    HEADER_LIMIT = 1 << 20,
    HEADER_DEPTH_LIMIT = 64,
    KEY_LIMIT = 1000, /* YAML finds no key of more than 1024 characters */
    VARIATION_LIMIT = 256,
    FINDING_LIMIT = 10000,
    /* With these limits, reading a record takes at most 256 MiB. A game of stones has the lower
     * one, since it also keeps a journal of the changes to its board. */
    ITEM_LIMIT = 4000000,
    STONE_ITEM_LIMIT = 2000000
};

/* A record has this format unless its reader sets another. */
#define NATIVE_FORMAT "gkr"

struct entry {
    const char *key, *value;             /* in standard form */
    const char *typed_key, *typed_value; /* as typed, in formats with their own names; or NULL */
    struct span key_span, value_span;
    enum key known;
    bool nested; /* the value is JSON text */
    bool edited; /* a program set the value, so the source has another one or none */
};

/* Whether the source has the entry as a key and a value. An entry that a reader derived from other
 * text has the same span for both. */
static inline bool entry_is_in_source(const struct entry *entry)
{
    return !entry->edited && entry->key_span.size && entry->key_span.at != entry->value_span.at;
}

/* The stage that made a finding. Judging, proving or writing a record again removes the earlier
 * findings of that stage. */
enum stage { STAGE_READING, STAGE_JUDGING, STAGE_PROVING, STAGE_WRITING };

struct finding {
    gk_diagnostic shown;
    enum code code;
    enum stage stage;
    struct span span;
    uint32_t order;
    uint32_t item;        /* the index, plus one, of the move that it is about; or 0 */
    const char *position; /* the position string before the wrong move, or NULL */
};

/* A move number that is not the one that is due. Numbers that are all off by the same amount are
 * reported once, and one fix corrects them all. */
struct wrong_number {
    struct span span;
    uint32_t reported_at; /* the place of the number that has the finding */
    uint32_t due;
    bool is_second; /* the move after it is by the side that plays second */
};

/* Facts about a record's source that its header and items do not show. "It" is the record. */
enum typed_flag {
    TYPED_HEADER = 1,           /* It has a header, even if an empty or a wrong one. */
    TYPED_HEADER_COMMENTS = 2,  /* Its header has YAML's own # comments. */
    TYPED_COMMENTS_ABOVE = 4,   /* It has comments above its header or first move. */
    TYPED_MONTH_FIRST = 8,      /* Its dates have the month before the day. */
    TYPED_NEEDS_RESULT = 16,    /* Without a closing result, it may be cut short. */
    TYPED_CUT_SHORT = 32,       /* Its text ends inside a variation. */
    TYPED_OPEN_ENDED = 64,      /* Its text ends inside a comment or a header. */
    TYPED_RUNS_ON = 128,        /* The next record starts on its last line. */
    TYPED_HEADER_CHANGED = 256, /* Its header cannot be copied as it was typed. */
    TYPED_SETUP_TAG = 512,      /* The SetUp tag came before the FEN tag. */
    TYPED_BLACK_FIRST = 1024,   /* 1-0 is a win for Black, and A0 is a pass. */
    TYPED_IN_CELLS = 2048,      /* It is a table, whose cells need not be in the order of play. */
    TYPED_IN_WORKBOOK = 4096,   /* It is a workbook's tab, so columns count cells. */
    TYPED_WITH_NODES = 8192,    /* A [%node] comment is a step in any game. */
    TYPED_NOT_COPIED =
        16384, /* Its source might be read differently in another file, so it is written anew. */
    TYPED_NEEDS_END = 32768,   /* It is a whole game, so tidying adds a result. */
    TYPED_AFTER_ERROR = 65536, /* Its text helps to tell where a wrong record above it ends. */
    TYPED_STARTPOS = 131072    /* Its FEN tag said "startpos", and gave no header entry. */
};

/* What the reader could not read, apart from the items of kind ITEM_FAULT. */
enum damage {
    DAMAGE_NONE,
    DAMAGE_TEXT,  /* Some text is lost, so it cannot be salvaged. The moves are still judged. */
    DAMAGE_HEADER /* The header cannot be read, so the moves are not judged. */
};

enum holding {
    HOLDS_COMMENTS = 1,
    HOLDS_VARIATIONS = 2,
    HOLDS_COMMANDS = 4 /* commands in comments that change the position */
};

struct gk_record {
    /* The memory, which is kept from one record to the next. */
    gk_text file, source;
    struct arena strings;
    struct entry *entries;
    struct item *items;
    struct finding *findings;
    struct wrong_number *wrong_numbers;
    size_t entry_capacity, item_capacity, finding_capacity, wrong_number_capacity;

    /* What it holds. record_reset() zeroes all from here on. */
    size_t entry_count, item_count, finding_count;
    uint32_t known[KEY_OTHER]; /* each known key's index plus one */
    size_t errors;             /* found by reading and judging, listed or not */
    bool failed;               /* an allocation failed */
    const char *excess;        /* the limit that it is past, or NULL; `failed` is then set too */
    bool is_built;             /* a builder made it; any source is that of the original record */

    /* Where it came from, and how it was written. A builder copies these from its origin. */
    const char *format;
    uint64_t number;
    uint64_t line, column; /* of the source's first byte; the column counts from 0 */
    uint64_t offset;       /* of that byte in its input, as UTF-8 */
    uint32_t begin;        /* where the record starts, after any skipped text */
    uint32_t moves_end;
    struct span header;  /* a YAML header, with the lines that open and close it */
    struct span charset; /* where the source names the character set that it was decoded from */
    const char *unread;  /* what the source holds that a record cannot, or NULL */
    unsigned typed;      /* enum typed_flag */
    enum damage damage;
    struct span closing_span;
    enum outcome closing_outcome;
    const char *closing; /* the result after the moves, or NULL */

    /* What the judge decided. record_forget_verdict() zeroes all from here on. */
    const struct game *game;
    const char *result; /* the closing result, or else the header's or the board's */
    const char *ending; /* how it was won on the board, or NULL */
    enum outcome outcome;
    uint32_t plies;         /* of the main line, as far as it is legal */
    uint32_t last;          /* the link to the last item that was played on the main line */
    unsigned holds;         /* enum holding */
    const uint32_t *judged; /* the items that gk_record_items() lists; NULL if that is all */
    size_t judged_count, wrong_number_count;
    bool started;      /* the header gave a position to play from */
    bool result_wrong; /* the record states a result that its moves contradict */
    bool is_written;   /* the last write succeeded, and `seam` is that of its text */
    gk_seam seam;
    bool salvaged; /* its wrong moves have become comments, so it can be written */
};

/* ---- record.c ---- */

void record_reset(gk_record *record);
/* Removes the judge's verdict and the findings of judging and writing. The items keep their flags.
 */
void record_forget_verdict(gk_record *record);
/* Gives an empty record another's source, header, closing result and findings from reading. */
void record_copy_all_but_items(gk_record *record, const gk_record *from);
/* Frees the array of items, which is otherwise kept for the next record. */
void record_release_items(gk_record *record);
/* These make copies that last as long as the record's contents. If memory runs out, they set
 * `failed` and give an empty string or fault. */
const char *record_keep(gk_record *record, const char *data, size_t size);
const char *record_keep_text(gk_record *record, const gk_text *text);
const char *record_keep_format(gk_record *record, const char *format, va_list arguments)
    PRINTF_LIKE(2, 0);
const struct fault *record_keep_fault(gk_record *record, const struct fault *fault);

/* Appends a value to an array that lasts as long as the record's contents, or sets `failed`. */
#define RECORD_ADD(record, array, count, ...)                                                      \
    ((record)->failed |= !ARENA_ADD(&(record)->strings, array, count, __VA_ARGS__))

/* Stops the reading of a record that is past a limit. `what` names the limit, for the reader's
 * message. */
static inline void record_exceed(gk_record *record, const char *what)
{
    record->excess = what;
    record->failed = true;
}

static inline void record_damage(gk_record *record, enum damage damage)
{
    if (record->damage < damage)
        record->damage = damage;
}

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
/* Inserts a copy of the entry, but not of its strings, which must last as long as the record does.
 * Gives NULL if memory ran out. */
struct entry *record_insert_entry(gk_record *record, size_t index, const struct entry *entry);
void record_remove_entry(gk_record *record, const struct entry *entry);

/* ---- items.c and written.c ---- */

/* The index after this item; for GK_ITEM_OPEN, after the whole variation. */
static inline size_t record_skip(const gk_record *record, size_t index)
{
    const struct item *item = &record->items[index];
    return (item->kind == GK_ITEM_OPEN ? item->close : index) + 1;
}

/* The first move of this item's line from here on, or the index where that line ends. */
static inline size_t record_next_move(const gk_record *record, size_t index)
{
    while (index < record->item_count && record->items[index].kind != GK_ITEM_MOVE &&
           record->items[index].kind != GK_ITEM_CLOSE)
        index = record_skip(record, index);
    return index;
}

/* Gives the item at an index. For an index past the end, it gives an empty comment. */
const struct item *record_item(const gk_record *record, size_t index);
/* The index of the bracket that closes this item's line, or the number of items. */
size_t record_line_end(const gk_record *record, size_t index);
/* The source from this item to the end of its line of play. */
struct span record_rest_of_line(const gk_record *record, size_t index);
/* Appends a move, a comment's text or a glyph. */
void record_put_item(const gk_record *record, const struct item *item, const gk_spelling *spelling,
                     gk_text *out);
/* Fills in `judged`, for a record in which an error has stopped a line of play. */
void record_list_judged(gk_record *record);
/* These convert between an item's index and its number in the public list of judged items. */
size_t record_index_of_judged(const gk_record *record, size_t item);
size_t record_judged_of_index(const gk_record *record, size_t index);
/* Works out the lines and columns of a span. `place` must be zeroed, or hold another place of this
 * record to count from. */
void record_place(const gk_record *record, struct span span, gk_place *place);

/* ---- findings.c ---- */

/* Adds a finding of the code's own severity. Past FINDING_LIMIT, it only counts an error and
 * gives NULL, which every function that takes a finding accepts. */
struct finding *record_report(gk_record *record, enum code code, struct span span,
                              const char *format, ...) PRINTF_LIKE(4, 5);
struct finding *record_vreport(gk_record *record, enum code code, gk_severity severity,
                               struct span span, const char *format, va_list arguments)
    PRINTF_LIKE(5, 0);
struct finding *record_report_as(gk_record *record, enum code code, gk_severity severity,
                                 struct span span, const char *format, ...) PRINTF_LIKE(5, 6);
void finding_hint(gk_record *record, struct finding *finding, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Adds a copy of a fix at the index `rank`, or last if the finding has fewer fixes than that. A fix
 * with no edits, or with the same edits as another, is left out. Its edits need no lines or columns
 * yet, since record_locate() works them out. */
void finding_add_fix(gk_record *record, struct finding *finding, size_t rank, const gk_fix *fix);
bool fixes_are_same(const gk_fix *a, const gk_fix *b); /* whether they have the same edits */
/* Sets the lines and columns of a fix's edits. `place` is as for record_place(). */
void fix_locate(const gk_record *record, const gk_fix *fix, gk_place place);
/* Drops the findings from this index on. */
void record_forget_findings(gk_record *record, size_t from);
/* Drops the findings of this stage and the later ones. */
void record_forget_stages(gk_record *record, enum stage first);
/* Adds a copy of a finding, without its fixes. */
struct finding *record_copy_finding(gk_record *record, const struct finding *finding);
/* Sorts the findings by place, and works out the lines and columns of them and of their fixes. */
void record_locate(gk_record *record);

/* The arguments for a "%.*s" that quotes at most 60 bytes of a user's text. */
#define QUOTED(text, size) (int)utf8_clip(text, size, 60), (text)
#define QUOTED_STRING(text) QUOTED(text, strlen(text))

#endif
