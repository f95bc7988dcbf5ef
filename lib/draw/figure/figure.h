/* A figure: all that a diagram shows, in board coordinates. It holds no pointer into the board that
 * it came from. A failed allocation is remembered in `failed`, so a caller checks once, at its end.
 */
#ifndef DRAW_FIGURE_FIGURE_H
#define DRAW_FIGURE_FIGURE_H

#include "base/array.h"
#include "draw/figure/graph.h"
#include "draw/figure/outline.h"
#include "language/language.h"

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
    bool dimmed, selected;
};

enum path_kind {
    PATH_SHOWN,      /* the action that led to the position, or that follows it */
    PATH_OPTION,     /* one of the moves of a stack */
    PATH_DEPLOYMENT, /* one of a stack's deployments, which are drawn together as a tree */
    PATH_AHEAD       /* an action from the option `actions` or `numbers` */
};

/* One action to draw. */
struct path {
    size_t first, count; /* the range of its steps in `figure.steps` */
    enum path_kind kind;
    gk_side side;
    uint32_t number;    /* or 0 */
    struct spot winner; /* the pieces that win by leaving the board, drawn past its edge */
};

enum { MOST_PATHS = 1000 };

enum look_switch { LOOK_UNSET, LOOK_OFF, LOOK_ON };

/* How a figure is to look. In a zeroed struct nothing has been chosen. */
struct look {
    enum look_switch flip, coordinates;
    bool has_inks;
    enum inks inks;
    bool transparent;
    struct length width; /* or 0 */
};

/* Gives a look the flip, the coordinates and the inks of another, where it has none of its own. */
void look_inherit(struct look *look, const struct look *from);
/* The look's `flip` and `coordinates`, as a set of gk_show_flag. */
unsigned look_flags(const struct look *look);

enum figure_kind { FIGURE_BOARD, FIGURE_PIECE, FIGURE_LEGEND, FIGURE_GRAPH };

struct arrow {
    int from_x, from_y, to_x, to_y;
    enum hue hue;
    bool headless;
};

/* A rectangle of cells, which includes its edges. It is empty while left > right. */
struct region {
    int left, bottom, right, top;
};

#define NO_REGION ((struct region){INT16_MAX, INT16_MAX, -1, -1})

struct figure {
    enum figure_kind kind; /* a piece and the legend have only a row of spots and a caption */
    struct graph graph;    /* a FIGURE_GRAPH uses only this and its caption */
    struct look look;
    int columns, rows;
    bool lined; /* pieces stand on crossings */
    struct region view;
    const struct language *language; /* of its notes and its description; borrowed */
    struct spot *spots;
    const char **column_names;
    gk_side turn; /* GK_NOBODY for no marker */
    /* The steps of all the paths, one path after another. */
    gk_step *steps;
    size_t step_count, step_capacity;
    struct path *paths;
    size_t path_count, path_capacity;
    bool played; /* the position is the one after the action that is shown */
    bool has_labels;
    bool unlabelled_stones; /* the output format cannot label a stone, so notes must not cite such
                               labels */
    enum numerals numerals;
    size_t first_number, last_number; /* of the stones that are numbered, or 0 */
    gk_side first_side;               /* the side that played the first numbered stone */
    struct arrow *arrows;
    size_t arrow_count, arrow_capacity;
    gk_text action; /* the action shown, in words */
    gk_text named;  /* the actions that were named or numbered, in words */
    gk_text shown;  /* the position as gk_board_show() gives it, if the figure is for a terminal */
    gk_text caption;
    gk_text notes; /* such as "52 at 14", with NOTE_BREAK between */
    struct arena arena;
    bool failed;
};

#define NOTE_BREAK ", "
#define LONG_NOTE_BREAK "; " /* used when a note may itself hold commas */

/* The break that stands between the figure's notes. */
static inline const char *note_joint(const struct figure *figure)
{
    return strstr(text_string(&figure->notes), LONG_NOTE_BREAK) ? LONG_NOTE_BREAK : NOTE_BREAK;
}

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
/* Copies one cell's pieces and flags from the board. */
void figure_take_spot(struct figure *figure, const gk_board *board, int x, int y);

void region_add(struct region *region, int x, int y);
/* Widens `extent` to hold the figure's marks, actions and numbers, and with `pieces` its pieces. */
void figure_extent(const struct figure *figure, bool pieces, struct region *extent);
/* Shows the extent with a margin, and out to any edge that is near. */
void figure_crop_around(struct figure *figure, struct region extent, int margin);
/* `corners` is "auto", or two cells such as "A1:K10". */
gk_status figure_crop(struct figure *figure, const gk_board *board, const char *corners,
                      gk_text *why);

/* ---- legend.c ---- */

enum { LEGEND_ENTRIES = 9 };

extern const struct legend_entry {
    const char *letters, *phrase;
} legend_entries[LEGEND_ENTRIES];

/* Reads a stack such as SSC or (ssc), or the stone O or X. */
gk_status spot_parse(const char *stack, struct spot *spot, gk_text *why);
/* These fill a zeroed figure that has no board, in place of figure_take(). */
gk_status figure_take_piece(struct figure *figure, const char *stack, gk_text *why);
gk_status figure_take_legend(struct figure *figure);

/* ---- figure_actions.c ---- */

/* Adds an action that is legal on the board. `number` may be 0. */
void figure_add_path(struct figure *figure, gk_board *board, gk_move move, enum path_kind kind,
                     uint32_t number);
/* Adds the moves or the deployments of the stacks of a list such as "d3,f3:circles", whichever side
 * is to play. */
gk_status figure_add_choices(struct figure *figure, const struct outline *outline,
                             enum path_kind kind, const char *list, gk_text *why);
/* Adds written actions of either side, each from the position on the board. */
gk_status figure_add_actions(struct figure *figure, const struct outline *outline, const char *list,
                             const gk_spelling *spelling, gk_text *why);

/* ---- stone_numbers.c ---- */

/* Plies `first` to `last` are to be numbered. The board stands after `ply`, which is not before
 * `first`. */
struct numbering {
    size_t ply, first, last;
    const size_t *numbers; /* the record's number for each ply from `first` to `ply` */
    size_t from;           /* if not 0, the plies are renumbered starting at this */
};

/* Numbers the stones, and leaves the board before the first numbered move. Add marks and labels to
 * the figure first. */
void figure_number_stones(struct figure *figure, gk_board *board,
                          const struct numbering *numbering);

/* Numbers the actions of pieces that move (in figure_actions.c). The figure gets the position
 * before the first ply and a numbered path for each. If the board stands later than the last ply,
 * the figure keeps that later position. */
gk_status figure_number_paths(struct figure *figure, gk_board *board,
                              const struct numbering *numbering, const gk_spelling *spelling,
                              gk_text *why);

/* ---- figure_notes.c ---- */

/* Replaces each label in view that is too long for its point by a letter, and adds a note with the
 * full text. */
void figure_settle_labels(struct figure *figure);

/* ---- figure_markup.c ---- */

void figure_add_arrow(struct figure *figure, struct arrow arrow);
/* Adds a list of marks such as "b4,Gc5" or, with `arrows`, a list such as "b2b4,Rc3c5". Returns
 * false if an entry is malformed or is not on the board. */
bool figure_add_list(struct figure *figure, const gk_board *board, const char *at, size_t size,
                     bool arrows);
/* Adds a list of labels such as "d4:A,e5:B". Returns false at a bad entry. */
bool figure_add_labels(struct figure *figure, const gk_board *board, const char *list);
/* Adds the arrows, marks, labels and view that the comments of a node ask for. */
void figure_add_commands(struct figure *figure, struct outline *outline, size_t node,
                         struct warnings *warnings);

/* Whether the comments of a node ask for an arrow, a mark or a label. */
bool node_has_commands(struct outline *outline, size_t node);

#endif
