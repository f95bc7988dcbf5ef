/* A draft is a record that is being read. A reader passes it everything that was written, right or
 * wrong, in this order: the header's entries, draft_start(), the moves, comments, glyphs and
 * brackets, the result, and draft_finish(). The draft judges each part as it arrives. A reader that
 * needs the position asks draft_position(), which gives NULL after an error. */
#ifndef BUILDER_DRAFT_H
#define BUILDER_DRAFT_H

#include "base/map.h"
#include "builder/body.h"
#include "judge/judge.h"

/* A key to set or, with a NULL value, to remove, before the header is judged. */
struct override {
    char *key, *value;
};

/* A zeroed struct is ready for use. */
struct draft {
    const struct game *default_game; /* for a record that names none; or NULL */
    struct override *overrides;
    size_t override_count, override_capacity;

    gk_record *record;
    const char *text;                /* the source, or a copy of a part of it */
    uint32_t text_place;             /* the offset in the source that `text` stands for */
    const struct game *implied_game; /* if the header names none; a reader may set it */

    /* Readers do not touch the remaining members. */
    struct map other_keys;
    uint32_t number; /* the move number written before the next move, or 0 */
    gk_side first_turn;
    size_t faults;
    size_t too_deep; /* how many open variations are past the limit */
    struct body body;
    struct judge judge;
};

void draft_begin(struct draft *draft, gk_record *record, const char *text);
void draft_release(struct draft *draft);

static inline struct span span_of(const struct draft *draft, const char *at, const char *end)
{
    return (struct span){(uint32_t)(at - draft->text) + draft->text_place, (uint32_t)(end - at)};
}

/* ---- The header: entries.c ---- */

/* Adds an entry, whose strings must last as long as the record. A repeated key is reported. */
void draft_entry(struct draft *draft, const struct entry *entry);
/* Adds a known key that the reader derived, unless the header has it. The value is copied. */
void draft_derive(struct draft *draft, enum key key, const char *value, struct span span);
bool draft_has_key(const struct draft *draft, enum key known, const char *key);
void draft_forget_header(struct draft *draft);
/* Sets an entry's `key` and `known` from its `typed_key`, which may be a PGN or SGF name. */
void draft_name_entry(struct draft *draft, enum alias_kind kind, struct entry *entry);
/* Sets an entry's `key` and `known` from a key in standard form, which is copied if need be. */
void draft_set_key(struct draft *draft, struct entry *entry, const char *key, size_t size);
/* Reports an error that makes the header unreadable. The moves are then not judged. */
struct finding *draft_bad_header(struct draft *draft, enum code code, struct span span,
                                 const char *format, ...) PRINTF_LIKE(4, 5);
/* Sets a key, which may be given by its PGN name, or removes it if `value` is NULL. The strings are
 * copied. `judge` is needed only for its schemas. */
void entries_set(struct judge *judge, gk_record *record, const char *key, const char *value);
/* Ends the header. The record's game is then known. */
void draft_start(struct draft *draft);

/* ---- The body: draft.c ---- */

/* The position that the line being read has reached, or NULL if an error has stopped it. */
static inline const struct state *draft_position(const struct draft *draft)
{
    return draft->judge.progress.stopped ? NULL : draft->judge.line.state;
}

/* The board, of which only the size can be relied on; NULL if the header gives no game to play. */
static inline const struct state *draft_board(const struct draft *draft)
{
    return draft->record->started ? draft->judge.line.state : NULL;
}

/* How many moves the line being read has so far. */
static inline uint32_t draft_ply(const struct draft *draft)
{
    return draft->judge.progress.ply;
}

/* The side to move. After an error this is a guess: the first player if a move number has just been
 * written, and otherwise whichever side the number of plies gives. */
static inline gk_side draft_turn(const struct draft *draft)
{
    return draft_position(draft) ? draft_position(draft)->turn
           : draft->number       ? draft->record->game->first
                                 : (gk_side)((draft->first_turn + draft_ply(draft)) % 2);
}

/* How many variations are open. */
static inline size_t draft_depth(const struct draft *draft)
{
    return draft->body.depth + draft->too_deep;
}

/* Reads the move at `at` in the record's game, and gives its end or NULL. */
const char *draft_scan(const struct draft *draft, const char *at, gk_move *written);
/* Reads and plays as many moves as the game's `take` can, and gives their end. */
const char *draft_take(struct draft *draft, const char *at);

static inline void draft_number(struct draft *draft, uint32_t number, bool ellipsis,
                                struct span span)
{
    const struct state *position = draft_position(draft);
    draft->number = number;
    if (position && UNLIKELY(number != position->number || ellipsis ||
                             draft->judge.progress.cause != CODE_NONE))
        judge_number(&draft->judge, number, ellipsis, span);
}

/* Adds a move. `flags` holds bits of enum item_flag. */
static inline void draft_move(struct draft *draft, gk_move written, struct span span,
                              unsigned flags)
{
    struct item *item = body_add(&draft->body, ITEM_WRITTEN, span, flags);
    if (UNLIKELY(!item))
        return;
    item->move = written;
    item->number = draft->number;
    draft->number = 0;
    if (LIKELY(draft_position(draft)))
        judge_move(&draft->judge, item, written);
    else
        judge_item(&draft->judge, item);
}

/* Adds text that stands for a move, but could not be read as one. `word` is copied; with NULL, it
 * is the text at `span`. */
void draft_word(struct draft *draft, const char *word, struct span span);
/* Adds `text` as a move or, if it is not exactly one move, as a word. TEXT_SLACK bytes must follow
 * it. `side` is the side that the source names for the move, at `side_span`, or GK_NOBODY. */
void draft_spelled(struct draft *draft, const char *text, struct span span, gk_side side,
                   struct span side_span);
/* The text is copied. */
void draft_comment(struct draft *draft, const char *text, size_t size, struct span span,
                   unsigned flags);
void draft_glyph(struct draft *draft, unsigned glyph, struct span span, unsigned flags);
/* Adds text that breaks the grammar. The message of `fault` is made from `format`. */
void draft_fault(struct draft *draft, struct fault fault, struct span span, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Opens a variation. Past VARIATION_LIMIT it gives false, and the reader may skip the variation,
 * but must still call draft_close(). */
bool draft_open(struct draft *draft, struct span span);
/* False if no variation is open. */
bool draft_close(struct draft *draft, struct span span);
/* Reports the variation that was opened last, if one is still open. */
void draft_report_open_variation(struct draft *draft);
void draft_result(struct draft *draft, const char *text, size_t size, enum outcome outcome,
                  struct span span);
/* Whether the main line ends in a position that has occurred three times. */
bool draft_ends_in_repetition(struct draft *draft);
/* `end` is where the moves stop. */
void draft_finish(struct draft *draft, const char *end);

#endif
