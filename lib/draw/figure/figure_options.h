/* The options of one figure. One table serves the command line, [%figure ...] in a comment, and
 * articles. Cells and actions are kept as text, since only a board can judge them. */
#ifndef DRAW_FIGURE_FIGURE_OPTIONS_H
#define DRAW_FIGURE_FIGURE_OPTIONS_H

#include "draw/figure/figure.h"

enum figure_option {
    OPTION_THEN,
    OPTION_SHOW,
    OPTION_OPTIONS,
    OPTION_DEPLOYMENTS,
    OPTION_ACTIONS,
    OPTION_ARROW,
    OPTION_MARK,
    OPTION_LABEL,
    OPTION_NUMBERS,
    OPTION_FIRST_NUMBER,
    OPTION_CROP,
    OPTION_CAPTION,
    OPTION_PIECE,
    OPTION_LEGEND,
    OPTION_GRAPH,
    OPTION_TURN,
    OPTION_FLIP,
    OPTION_COORDINATES,
    OPTION_THEME,
    OPTION_BACKGROUND,
    OPTION_SIZE,
    OPTION_COUNT
};

enum shown_action { SHOW_LAST, SHOW_NEXT, SHOW_NONE };

/* In a zeroed struct no option is set. */
struct figure_options {
    struct {
        bool given;
        gk_text text;
        uint32_t number; /* for a number, a choice or a switch */
    } values[OPTION_COUNT];
    struct length size;
};

static inline bool option_given(const struct figure_options *options, enum figure_option option)
{
    return options->values[option].given;
}

static inline const char *option_text(const struct figure_options *options,
                                      enum figure_option option)
{
    return text_string(&options->values[option].text);
}

/* GK_END if a figure has no such option. A switch may be named with "no-" in front. */
gk_status figure_options_set(struct figure_options *options, const char *name, const char *value,
                             gk_text *why);
/* Sets the options in a command's arguments, such as: options=d4 caption="Its moves" no-turn */
gk_status figure_options_read(struct figure_options *options, const gk_command *command,
                              gk_text *why);
/* Copies the options that `more` has. Lists are appended to, and other values are replaced. */
gk_status figure_options_add(struct figure_options *options, const struct figure_options *more);
void figure_options_release(struct figure_options *options);
struct look figure_options_look(const struct figure_options *options);

/* The plies to number. */
struct ply_range {
    size_t first, last;
};

/* Takes the next range of the option `numbers` from `*list`. The record may be NULL. */
gk_status next_ply_range(const char **list, const gk_record *record, struct ply_range *range,
                         gk_text *why);

#endif
