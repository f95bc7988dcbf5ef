/* The colours of a diagram, and the other choices about its look. */
#ifndef DRAW_SCENE_THEME_H
#define DRAW_SCENE_THEME_H

#include "draw/figure/figure.h"

typedef uint32_t rgb; /* 0xRRGGBB */

enum { RGB_BLACK = 0x000000, RGB_WHITE = 0xFFFFFF, RGB_NONE = 0x1000000 };

struct theme {
    enum inks inks; /* with black alone, dark cells are hatched */
    rgb ink;        /* frame, lines and text */
    rgb light, dark, wood;
    rgb pieces[2]; /* by side */
    rgb action;
    rgb hues[HUE_COUNT];
};

enum medium { ON_SCREEN, ON_PAPER };

/* The theme that was chosen, or else colour for a screen and black ink for paper. */
const struct theme *theme_of(const struct look *look, enum medium medium);

/* The options for words, which diagrams and booklets share. */
struct style {
    gk_text font;                    /* empty for the default */
    const struct language *language; /* NULL until chosen */
};

/* Returns GK_END if the option is not a style option. */
gk_status style_set(struct style *style, const char *option, const char *value, gk_text *why);
void style_release(struct style *style);
/* The language that was chosen, or else that of the record, which may be NULL. */
const struct language *style_language(const struct style *style, const gk_record *record,
                                      struct warnings *warnings);
/* The families for the text on a board, best first, with commas between. */
#define LABEL_FONTS "Nimbus Sans,Helvetica,Arial,Liberation Sans,DejaVu Sans"

#endif
