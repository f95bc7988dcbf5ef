/* The parts of gkr and pgn, which differ only in their headers. See gounki-record(5). */
#ifndef FORMATS_NATIVE_H
#define FORMATS_NATIVE_H

#include "formats/format.h"

/* ---- formats.c ---- */

/* Whether a line starts with moves, or with what is plainly meant as one. */
bool moves_start(struct reading *reading, const char *at, const char *end);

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

/* ---- tags.c ---- */

line_test pgn_resumes, pgn_splits;
bool tag_starts(const char *at);
/* The end of the tag at `at`, or NULL if it is not closed. */
const char *tag_end(const char *at, const char *end);
/* Reads tags and passes the comments between them. Gives the end of the last tag. */
const char *tags_read(struct reading *reading, const char *at);
void tags_write(struct writing *writing);

/* ---- moves_read.c ---- */

const char *native_read(struct reading *reading);
/* The end of the comment at `at`, which is `{` or `;`. An unclosed one ends where `resumes` sees
 * the next record. */
const char *comment_end(const char *at, const char *end, line_test *resumes, bool *closed);
/* Skips blanks and closed comments. */
const char *skip_comments(struct reading *reading, const char *at);
/* The end of "12." or "12...", or NULL. */
const char *move_number_end(const char *at, uint32_t *number);

/* ---- moves_write.c ---- */

/* Writes the moves, the result and the blank line after them. `bare` if no header comes before. */
void moves_write(struct writing *writing, bool bare);
/* Writes the comments that were typed above the header. */
void moves_write_above(struct writing *writing);
/* Appends the variation that opens at this item, on one line. */
void moves_write_variation(struct writing *writing, size_t open, gk_text *out);

#endif
