/* A spelling: a built-in one, or a club's rules that rewrite to and from a built-in one. */
#ifndef RULES_SPELLING_H
#define RULES_SPELLING_H

#include "rules/game.h"
#include "settings/pattern.h"

struct rewrite {
    pcre2_code *pattern;
    char *template;
};

struct rewrites {
    struct rewrite *rules;
    size_t count, capacity;
};

struct gk_spelling {
    enum spelling base;
    const struct game *game; /* the only game that the rules apply to, or NULL for all */
    struct rewrites read, write;
};

/* The names of the built-in spellings, in the order of enum spelling, and then NULL. */
extern const char *const spelling_names[];

/* Makes a spelling from the text of a spelling file. */
gk_status spelling_parse(const char *name, const char *text, size_t size, gk_spelling **spelling,
                         gk_text *why);

static inline bool spelling_covers(const gk_spelling *spelling, const struct game *game)
{
    return spelling && (!spelling->game || spelling->game == game);
}

/* If a rule matches at `at`, appends the move in a built-in spelling and gives the end of the
 * match. Otherwise gives NULL. */
const char *spelling_read(const gk_spelling *spelling, struct matcher *matcher, const char *at,
                          const char *end, gk_text *out);
/* Appends a move. A NULL `spelling` means the standard spelling. */
void spelling_write(const gk_spelling *spelling, struct matcher *matcher, const struct game *game,
                    gk_move move, gk_text *out);

#endif
