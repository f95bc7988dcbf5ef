/* A figure: all that a diagram shows, in board coordinates, owing nothing to the board it came
 * from. A failed allocation is remembered in `failed`, so a caller checks once, at its end. */
#ifndef DRAW_FIGURE_FIGURE_H
#define DRAW_FIGURE_FIGURE_H

#include "base/array.h"
#include "base/language.h"
#include "draw/figure/outline.h"

enum mark { MARK_NONE, MARK_PLAIN, MARK_TRIANGLE, MARK_SQUARE, MARK_CIRCLE, MARK_CROSS };
enum hue { HUE_GREEN, HUE_RED, HUE_BLUE, HUE_YELLOW, HUE_NONE, HUE_COUNT };
enum { SHAPE_COUNT = GK_SHAPE_STONE + 1 };

/* One cell or crossing. */
struct spot {
    const char *label; /* or NULL */
    uint32_t number;   /* of the move that put the stone here, or 0 */
    gk_side owner;
    enum mark mark;
    enum hue hue;
    uint8_t pieces[SHAPE_COUNT];
    uint8_t flags; /* gk_cell_flag */
};

struct arrow {
    int from_x, from_y, to_x, to_y;
    enum hue hue;
    bool headless;
};

/* Its edges are inside it. It is empty while left > right. */
struct region {
    int left, bottom, right, top;
};

#define NO_REGION ((struct region){INT16_MAX, INT16_MAX, -1, -1})

struct figure {
    int columns, rows;
    bool lined; /* pieces stand on crossings */
    struct region view;
    const struct language *language; /* of its notes and its description; borrowed */
    struct spot *spots;
    const char **column_names;
    gk_side turn; /* GK_NOBODY for no marker */
    /* The traces of the actions to draw, one after another. */
    gk_step *steps;
    size_t step_count, step_capacity;
    bool played;         /* the position is the one after those actions */
    size_t option_steps; /* how many of the first steps are the options of a stack */
    struct arrow *arrows;
    size_t arrow_count, arrow_capacity;
    gk_text action; /* the action shown, in words */
    gk_text caption;
    gk_text notes; /* such as "52 at 14", with NOTE_BREAK between */
    struct arena arena;
    bool failed;
};

#define NOTE_BREAK ", "

static inline struct spot *figure_spot(const struct figure *figure, int x, int y)
{
    return &figure->spots[y * figure->columns + x];
}

static inline bool region_holds(struct region region, int x, int y)
{
    return x >= region.left && x <= region.right && y >= region.bottom && y <= region.top;
}

static inline struct region figure_whole(const struct figure *figure)
{
    return (struct region){0, 0, figure->columns - 1, figure->rows - 1};
}

static inline bool figure_is_whole(const struct figure *figure)
{
    return region_holds(figure->view, 0, 0) &&
           region_holds(figure->view, figure->columns - 1, figure->rows - 1);
}

/* ---- figure.c ---- */

/* Copies the position into a zeroed figure. After a failure, it can only be released. */
gk_status figure_take(struct figure *figure, const gk_board *board);
void figure_release(struct figure *figure);
gk_status figure_status(const struct figure *figure);
/* Reads a cell's pieces again. */
void figure_take_spot(struct figure *figure, const gk_board *board, int x, int y);
/* Adds an action that is legal on the board. */
void figure_add_action(struct figure *figure, gk_board *board, gk_move move);
/* Adds every move of the stack on a cell, whichever side is to play, before any other action. */
gk_status figure_add_options(struct figure *figure, gk_board *board, const char *game,
                             const char *cell, gk_text *why);

void region_add(struct region *region, int x, int y);
/* Adds where the figure has marks, actions or numbers, and if `pieces` is set, any piece. */
void figure_extent(const struct figure *figure, bool pieces, struct region *extent);
/* Shows the extent with a margin, and out to any edge that is near. */
void figure_crop_around(struct figure *figure, struct region extent, int margin);
/* `corners` is "auto", or two cells such as "A1:K10". */
gk_status figure_crop(struct figure *figure, const gk_board *board, const char *corners,
                      gk_text *why);

/* ---- numbers.c ---- */

/* Numbers the stones of moves `first` to `last`, where the board stands after move `ply`. The board
 * is taken back to before the first. Marks and labels are to be added before this. */
void figure_number(struct figure *figure, gk_board *board, size_t ply, size_t first, size_t last);

/* ---- markup.c ---- */

/* Add lists such as "b2b4,Rc3c5" and "b4,Gc5". False if some entry is not that, on this board. */
bool figure_add_arrows(struct figure *figure, const gk_board *board, const char *list, size_t size);
bool figure_add_marks(struct figure *figure, const gk_board *board, const char *list, size_t size);
/* Adds the arrows, marks, labels and view that the comments of a node ask for. */
void figure_add_markup(struct figure *figure, struct outline *outline, size_t node,
                       struct warnings *warnings);
/* Whether they ask for any. */
bool node_has_markup(struct outline *outline, size_t node);

#endif
