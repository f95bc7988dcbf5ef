/* The parts of gkr and pgn, which differ only in their headers. See gounki-record(5). */
#ifndef FORMATS_NATIVE_H
#define FORMATS_NATIVE_H

#include "base/chars.h"
#include "formats/looks.h"

/* ---- formats.c ---- */

/* Whether lines such as "White: A" above a record of this format, at `at`, are its header. */
bool key_lines_belong(const struct format *format, const char *at);

/* ---- write.c ---- */

void gkr_write(struct writing *writing);
void pgn_write(struct writing *writing);

/* ---- yaml_read.c ---- */

line_test gkr_starts;
/* The start of the next line if `at` is a `---` that ends its line, or else NULL. */
const char *header_rule_end(const char *at);
/* Reads the header whose opening rule is at `at`, and gives its end. `closed` is false if the next
 * record or the end of the text came first. */
const char *header_read(struct reading *reading, const char *at, bool *closed);
/* Whether YAML reads this value, unquoted after "key: ", as just this text. */
bool header_value_is_plain(const char *value, size_t size);

/* ---- yaml_write.c ---- */

void header_write(struct writing *writing);
void header_write_as_typed(struct writing *writing);

/* ---- yaml_parse.c ---- */

/* Reads the lines between the rules with libyaml. */
void header_parse(struct reading *reading, const char *at, const char *end);
/* The colon of a line that starts with a key, or NULL. Only names and quoted strings are keys if
 * `strict`. */
const char *header_key_end(const char *at, bool strict);

/* ---- yaml_merge.c ---- */

/* Adds the keys that the header lacks from the value of its key <<. */
void header_merge(struct reading *reading, const struct entry *merge);

/* ---- tags.c ---- */

line_test pgn_resumes, pgn_splits;
bool tag_starts(const char *at);
/* The end of the tag at `at`, or NULL if it is not closed. */
const char *tag_end(const char *at, const char *end);
/* Reads tags and passes the comments between them. Gives the end of the last tag. */
const char *tags_read(struct reading *reading, const char *at);
void tags_write(struct writing *writing);

/* ---- pente_org.c ---- */

/* Gives tags from that site the meaning that they have there. */
void pente_org_follow(struct draft *draft);
/* The same result with the sides in the other order. */
enum outcome outcome_swapped(enum outcome outcome);

/* ---- read.c ---- */

const char *native_read(struct reading *reading);
/* Whether the game ends before the text at `at`. `last` is the end of its last word. */
bool sign_off_starts(struct reading *reading, const char *last, const char *at);

/* ---- moves_read.c and words_read.c ---- */

/* Reads moves up to a result, the next record or the end, and gives where they stop. `side` is the
 * one that a word for resigning speaks of, or GK_NOBODY for the one to move. */
const char *moves_read(struct reading *reading, const char *at, gk_side side);
/* Reads a number, a glyph or a move, and gives its end; or NULL if the word is none of them. */
const char *word_read(struct reading *reading, const char *at);
/* Adds the word as a move that could not be read. */
const char *word_refuse(struct reading *reading, const char *at);

/* ---- closing.c ---- */

struct closing {
    const char *at, *end; /* of the result */
    enum outcome outcome;
    const char *words, *words_end; /* a player's word for it, or NULL */
    bool resigns;
    bool is_sure; /* the words say who won */
};

/* Each gives the end of the closing at `at`, or NULL. `turn` is the side that would resign. */
const char *closing_scan(const struct reading *reading, const char *at, struct closing *closing);
const char *closing_scan_words(struct reading *reading, const char *at, gk_side turn,
                               struct closing *closing);
void closing_take(struct reading *reading, const struct closing *closing);

/* ---- comments_read.c ---- */

/* PGN passes over a line that starts with a percent sign. */
static inline bool comment_starts(const struct reading *reading, const char *at)
{
    return *at == '{' || *at == ';' || (*at == '%' && (at == reading->text || at[-1] == '\n'));
}

/* The end of the comment at `at`. An unclosed one ends where `resumes` sees the next record. */
const char *comment_end(const char *at, const char *end, line_test *resumes, bool *closed);
/* Skips blanks, wrapping and closed comments. */
const char *skip_comments(struct reading *reading, const char *at);
/* `flags` are item_flag. */
const char *comment_read(struct reading *reading, const char *at, unsigned flags, bool *closed);

/* ---- moves_write.c ---- */

/* Writes the moves, the result and the blank line after them. `bare` if no header comes before. */
void moves_write(struct writing *writing, bool bare);
/* Writes the comments that were typed above the header. */
void moves_write_above(struct writing *writing);

#endif
