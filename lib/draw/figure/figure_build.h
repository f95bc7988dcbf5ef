/* Builds the figure that options and a record's comments ask for. */
#ifndef DRAW_FIGURE_FIGURE_BUILD_H
#define DRAW_FIGURE_FIGURE_BUILD_H

#include "draw/figure/figure_options.h"

/* Only the first three fields must be set. */
struct figure_request {
    struct outline *outline;
    size_t node;
    struct warnings *warnings;
    const struct figure_options *options; /* these overrule the node's own [%figure ...] */
    const struct language *language;
    const gk_spelling *spelling;
    struct ply_range numbers; /* overrides the option `numbers`, unless zeroed */
    size_t numbered_before;   /* is added to the option first-number */
    size_t held_back;         /* how many of the last actions of `then` are not played */
    bool unlabelled_stones;   /* as in struct figure */
    bool ignores_commands;    /* leave out what [%figure ...] asks for */
    bool for_terminal;        /* fill in the figure's `shown`, with these flags */
    unsigned terminal_flags;
};

/* Fills a zeroed figure, which is to be released even after a failure. A [%figure ...] that cannot
 * be followed is left out, with a warning. */
gk_status figure_build(const struct figure_request *request, struct figure *figure, gk_text *why);
/* Counts the actions in `then`, the text of that option, by playing them from a node. */
gk_status count_played_on(struct outline *outline, size_t node, const char *then, size_t *count,
                          gk_text *why);

#endif
