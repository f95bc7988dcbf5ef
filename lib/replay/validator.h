/* The one validator. Every reader feeds it a record as a stream: header entries, the start, then
 * moves, comments, glyphs and brackets, a result, and the end. It judges each as it comes and
 * appends it to the record, whose arrays are reused, so a ply costs no allocation. */
#ifndef REPLAY_VALIDATOR_H
#define REPLAY_VALIDATOR_H

#include "base/map.h"
#include "header/schema.h"
#include "replay/line.h"

/* A key to set or, with a NULL value, to remove, before the header is judged. */
struct override {
    char *key, *value;
};

/* Where a line of play stands. */
struct progress {
    uint32_t step; /* the index, plus one, of the item that a variation would replace */
    uint32_t ply;
    uint32_t drift; /* how far the written move numbers are off, once that has been said */
};

/* A line that waits for its variation to close. */
struct fork {
    struct progress progress;
    uint32_t last, open;
};

struct validator {
    const struct game *default_game;
    const gk_schema *club;
    struct override *overrides;
    size_t override_count, override_capacity;

    gk_schema *builtin;
    struct matcher matcher;
    struct map other_keys;
    struct line line;
    gk_text message, hint;

    gk_record *record;
    const char *text; /* what the record's places count from */
    struct progress progress;
    uint32_t depth;
    /* After an error, the rest of the line is not judged. This is 1 plus its open brackets. */
    size_t dead;
    uint32_t unread; /* the index, plus one, of the item that will hold that rest */
    struct span closing_span;
    enum outcome closing_outcome;
    const struct game *implied_game; /* if the header names none; a reader may set it */
    bool unplayable;                 /* a fault in the header leaves no game to start */
    bool month_first;                /* the source fixes the order of dates */
    struct fork forks[VARIATION_LIMIT];
};

void validator_begin(struct validator *validator, gk_record *record, const char *text);
void validator_release(struct validator *validator);

static inline struct span span_of(const struct validator *validator, const char *at,
                                  const char *end)
{
    return (struct span){(uint32_t)(at - validator->text), (uint32_t)(end - at)};
}

/* ---- The header: header.c ---- */

/* Adds an entry, whose strings must last as long as the record. A repeated key is reported. */
void validator_entry(struct validator *validator, const struct entry *entry);
/* Adds a known key that the reader worked out, unless it is there. The value is copied. */
void validator_derive(struct validator *validator, enum key key, const char *value,
                      struct span span);
bool validator_has_key(const struct validator *validator, enum key known, const char *key);
void validator_forget_header(struct validator *validator);
/* Names the entry by the key that has this alias, or else by its own. */
void validator_name_entry(struct validator *validator, enum alias_kind kind, struct entry *entry);
/* Reports an error that leaves the header, and so all the moves, unreadable. */
struct finding *validator_bad_header(struct validator *validator, enum code code, struct span span,
                                     const char *format, ...) PRINTF_LIKE(4, 5);
/* Judges the header and sets up the game. */
void validator_start(struct validator *validator);

/* ---- The moves: validator.c ---- */

/* Reports an error among the moves, which ends the judging of this line. */
struct finding *validator_error(struct validator *validator, enum code code, struct span span,
                                const char *format, ...) PRINTF_LIKE(4, 5);
/* Reports text that is no move. */
void validator_unreadable(struct validator *validator, struct span span, const char *text,
                          size_t size);
/* Reads a move that is all of `text`, which has TEXT_SLACK after it. False after reporting. */
bool validator_scan(struct validator *validator, const char *text, struct span span,
                    gk_move *written);
/* Reports a move's code, and tells whether the move stands. */
bool validator_verdict(struct validator *validator, enum code code, gk_move written, gk_move played,
                       struct span span);
void validator_wrong_number(struct validator *validator, uint32_t number, bool ellipsis,
                            struct span span);

/* Appends an item; NULL if memory ran out. */
static inline struct item *validator_push(struct validator *validator, gk_item_kind kind,
                                          uint32_t at)
{
    gk_record *record = validator->record;
    if (UNLIKELY(!ARRAY_ROOM(record->items, record->item_capacity, record->item_count + 1))) {
        record->failed = true;
        validator->dead = 1;
        return NULL;
    }
    struct item *item = &record->items[record->item_count++];
    *item = (struct item){.at = at,
                          .link = validator->line.last,
                          .ply = validator->progress.ply,
                          .depth = (uint16_t)validator->depth,
                          .kind = (uint8_t)kind};
    return item;
}

/* Appends a move that the game has played. `number` is the one that was due before it. */
static inline void validator_played(struct validator *validator, gk_move played, uint32_t number,
                                    uint32_t at)
{
    validator->progress.ply++;
    struct item *item = validator_push(validator, GK_ITEM_MOVE, at);
    if (LIKELY(item)) {
        item->move = played;
        item->number = number;
        item->flags = ITEM_PLAYED;
        validator->line.last = validator->progress.step = (uint32_t)validator->record->item_count;
    }
}

/* These two must not be called on a dead line. The others do nothing there. */
static inline void validator_move(struct validator *validator, gk_move written, struct span span)
{
    struct state *state = validator->line.state;
    const uint32_t number = state->number;
    gk_move played;
    const enum code code = validator->line.game->play(state, written, &played);
    if (LIKELY(code == CODE_NONE) || validator_verdict(validator, code, written, played, span))
        validator_played(validator, played, number, span.at);
}

static inline void validator_number(struct validator *validator, uint32_t number, bool ellipsis,
                                    struct span span)
{
    if (UNLIKELY(number != validator->line.state->number || ellipsis))
        validator_wrong_number(validator, number, ellipsis, span);
}

/* Lets the game's shortcut, which it must have, read the moves that it can. Gives their end. */
const char *validator_take(struct validator *validator, const char *at);
/* The text is copied. `flags` are item_flag. */
void validator_comment(struct validator *validator, const char *text, size_t size, struct span span,
                       unsigned flags);
void validator_glyph(struct validator *validator, unsigned glyph, struct span span, unsigned flags);
void validator_open(struct validator *validator, struct span span);
/* False if no variation is open. */
bool validator_close(struct validator *validator, uint32_t at);

/* ---- The end: ending.c ---- */

void validator_result(struct validator *validator, const char *text, size_t size,
                      enum outcome outcome, struct span span);
/* How often the position that the main line has reached has stood, up to three. */
unsigned validator_repetitions(struct validator *validator);
/* `end` is where the moves stop. `expects_result` if the format closes them with one. */
void validator_finish(struct validator *validator, uint32_t end, bool expects_result);

#endif
