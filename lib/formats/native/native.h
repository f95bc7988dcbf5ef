/* The parts of gkr and pgn, which differ only in their headers. See gounki-record(5). */
#ifndef FORMATS_NATIVE_H
#define FORMATS_NATIVE_H

#include "base/chars.h"
#include "formats/format.h"

/* ---- native.c ---- */

/* Reads the YAML header or the tags at `at`, and gives their end; or `at` if there are none. */
const char *native_read_header(struct reading *reading, const char *at, bool *closed);
/* Ends a record whose moves and comments go up to `moves_end`, and whose source goes up to `end`.
 */
void native_finish(struct reading *reading, const char *moves_end, const char *end);
void gkr_write(struct writing *writing);

/* ---- paris.c, which is beside this folder ---- */

bool paris_holds_lines(const char *at, const char *end);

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

/* Reinterprets the tags if they were exported by pente.org. */
void pente_org_follow(struct draft *draft);
/* The same result with the sides in the other order. */
enum outcome outcome_swapped(enum outcome outcome);

/* ---- moves_read.c ---- */

enum token {
    TOKEN_READ,
    TOKEN_LAST,   /* it was the result, or a comment that is never closed */
    TOKEN_HEADER, /* the next record's header or the end of the text stands here */
    TOKEN_UNKNOWN /* the word is not in the grammar */
};

const char *skip_dots(const char *at);
/* The end of a move number such as "12." or "12...", or NULL. */
const char *move_number_end(const char *at, uint32_t *number);
/* Like move_number_end(), but also accepts "12)", "12:" and a lone "12". */
const char *any_number_end(const char *at, uint32_t *number);
/* The end of the result among the moves at `at`, or NULL. */
const char *closing_scan(const struct reading *reading, const char *at, enum outcome *outcome);
/* Gives the draft a result that closes the moves, or reports that it contradicts an earlier one. */
void closing_take(struct reading *reading, const char *at, const char *end, enum outcome outcome);
/* Whether the number 1 at `at`, which is first on its line, starts another game. `is_apart` is true
 * after a blank line. */
bool numbers_start_again(const struct reading *reading, const char *at, bool is_apart);
/* Reads the number, move, glyph, comment, bracket or result at `*at`, and moves `*at` past it. */
enum token token_read(struct reading *reading, const char **at);
/* Reads moves up to a result, the next record or the end. NULL if it meets an unknown word. */
const char *moves_read(struct reading *reading, const char *at);

/* ---- comments.c ---- */

/* PGN passes over a line that starts with a percent sign. */
static inline bool comment_starts(const struct reading *reading, const char *at)
{
    return *at == '{' || *at == ';' ||
           (*at == '%' &&
            (at == reading->text ? !reading->record || !reading->record->column : at[-1] == '\n'));
}

/* The end of the comment at `at`. An unclosed one ends where the next record starts. */
const char *comment_end(struct reading *reading, const char *at, bool *closed);
/* Skips blanks and closed comments. */
const char *comments_skip(struct reading *reading, const char *at);
/* `flags` are item_flag. */
const char *comment_read(struct reading *reading, const char *at, unsigned flags, bool *closed);

/* ---- moves_write.c ---- */

/* Writes the moves, the result and the blank line after them. `bare` if no header comes before. */
void moves_write(struct writing *writing, bool bare);
/* Writes the comments that were typed above the header. */
void moves_write_above(struct writing *writing);

#endif
