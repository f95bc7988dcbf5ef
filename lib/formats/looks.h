/* What text looks like, before any of it is read: moves, a header, or only words. */
#ifndef FORMATS_LOOKS_H
#define FORMATS_LOOKS_H

#include "formats/format.h"

/* ---- looks.c ---- */

const char *skip_dots(const char *at);
/* The end of a move number such as "12." or "12...", or NULL. */
const char *move_number_end(const char *at, uint32_t *number);
/* The same for "12)", "12:" and "12" as a word of its own too. */
const char *any_number_end(const char *at, uint32_t *number);
/* Whether a word is an action, or is one but for a slip or what could not be read. */
bool looks_like_action(const char *at);
bool looks_like_point(const char *at);
/* Below a header, which may name any game: whether stones, or only a result, start here. */
bool stones_start(const char *at);
/* Whether a line starts with moves, or with what is plainly meant as one. */
bool moves_start(struct reading *reading, const char *at, const char *end);

/* ---- margins.c: text round a record ---- */

/* Reports text that is no part of the record. It is a warning if it seems to hold moves or keys. */
void margin_report(struct reading *reading, const char *at, const char *end, const char *message);
/* Adds such text as a comment in which no command comes to life. `flags` are item_flag. */
void margin_keep(struct reading *reading, const char *at, const char *end, unsigned flags);
/* Skips the marks that quote a line of mail. */
const char *skip_quote_marks(const char *line);
/* The end of a code fence or of a forum's tag such as [quote], or NULL. */
const char *wrapper_end(const char *at);
/* The start of this line, if only quote marks and spaces stand before `at`; else NULL. */
const char *start_of_bare_line(const struct reading *reading, const char *at);
const char *skip_wrapping_slowly(struct reading *reading, const char *at);

/* Skips blanks, quote marks and wrappers. */
static inline const char *skip_wrapping(struct reading *reading, const char *at)
{
    at = skip_blanks(at);
    return UNLIKELY(is_one_of(*at, ">`~[")) ? skip_wrapping_slowly(reading, at) : at;
}

/* ---- key_lines.c: a header typed as "White: A" ---- */

struct key_line {
    const char *key, *key_end, *value, *value_end;
    const char *rest; /* another key on the same line, or the line's end */
    enum key known;
    bool of_mail;
};

bool key_line_scan(struct reading *reading, const char *at, const char *end, struct key_line *line);
/* Whether such a header starts here. `alone` if no line of text stands right above. */
bool key_lines_start(struct reading *reading, const char *at, const char *end, bool alone);
/* Gives the draft the entry, unless its value is empty. */
void key_line_take(struct reading *reading, const struct key_line *line, struct span key,
                   struct span value);

#endif
