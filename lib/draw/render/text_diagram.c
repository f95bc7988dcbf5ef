/* Writes a figure as text for a terminal. This file draws the boards that gk_board_show() cannot,
 * which are those with numbers, marks or a crop. */
#include "base/chars.h"
#include "draw/figure/figure_words.h"
#include "draw/render/render.h"

enum { LONGEST_LABEL = 16 };

/* The first index of both tables is 0 for Unicode and 1 for ASCII. The pieces are then indexed by
 * shape and side, and the marks by their kind. */
static const char *const piece_signs[2][SHAPE_COUNT][2] = {{{"□", "■"}, {"○", "●"}, {"○", "●"}},
                                                           {{"S", "s"}, {"C", "c"}, {"O", "X"}}};
static const char *const mark_signs[2][MARK_CROSS + 1] = {{"", "△", "△", "□", "◦", "×"},
                                                          {"", "^", "^", "#", "@", "*"}};

/* Whether the figure shows more on its board than gk_board_show() can. */
static bool needs_grid(const struct figure *figure)
{
    for (int i = 0; figure->lined && i < figure->columns * figure->rows; i++)
        if (figure->spots[i].number || figure->spots[i].label || figure->spots[i].mark)
            return true;
    for (size_t i = 0; i < figure->path_count; i++)
        if (figure->paths[i].number)
            return true;
    return !figure_is_whole(figure) || figure->notes.size;
}

/* Writes what is on one cell: its pieces, and then its number, its label or its mark. A cell that
 * has none of these is written as a dot, or as a plus sign if it is a star point. */
static void put_spot(const struct figure *figure, const struct spot *spot, bool ascii, gk_text *out)
{
    const size_t start = out->size;
    for (int shape = 0; shape < SHAPE_COUNT; shape++)
        for (int i = 0; i < spot->pieces[shape]; i++)
            text_put(out, piece_signs[ascii][shape][spot->owner]);
    if (spot->number)
        text_number(out, spot->number);
    else if (spot->label)
        text_add(out, spot->label, utf8_clip(spot->label, strlen(spot->label), LONGEST_LABEL));
    else if (figure->lined)
        text_put(out, mark_signs[ascii][spot->mark]);
    if (out->size == start)
        text_put(out, spot->flags & GK_CELL_STAR ? "+" : ascii ? "." : "·");
}

/* Writes a space and then the entry, filled out to `width` columns. */
static void put_entry(gk_text *out, const char *entry, size_t width)
{
    const size_t used = utf8_width(entry, strlen(entry));
    text_format(out, " %s", entry);
    text_repeat(out, ' ', used < width ? width - used : 0);
}

static void end_line(gk_text *out)
{
    while (out->size && out->data[out->size - 1] == ' ')
        text_cut(out, out->size - 1);
    text_char(out, '\n');
}

/* Writes a figure that has no board, which is a single stack or the legend. The legend has a line
 * for each kind of stack, with White's stack, Black's stack, its letters and its name. */
static void put_stacks(const struct figure *figure, bool ascii, gk_text *out)
{
    enum { TALLEST = 3 };
    for (int i = 0; i < figure->columns; i++) {
        struct spot spot = figure->spots[i];
        const size_t padding =
            TALLEST + 1U - spot.pieces[GK_SHAPE_SQUARE] - spot.pieces[GK_SHAPE_CIRCLE];
        put_spot(figure, &spot, ascii, out);
        if (figure->kind == FIGURE_LEGEND) {
            spot.owner = GK_BLACK;
            text_repeat(out, ' ', padding);
            put_spot(figure, &spot, ascii, out);
            text_repeat(out, ' ', padding);
            text_format(out, "%-4s%s", legend_entries[i].letters,
                        language_word(figure->language, legend_entries[i].phrase));
        }
        end_line(out);
    }
}

/* Writes the part of the board that is in view. Every column is as wide as the widest entry. */
static void put_grid(const struct figure *figure, unsigned flags, gk_text *out)
{
    const struct region view = figure->view;
    const bool ascii = flags & GK_SHOW_ASCII, flip = flags & GK_SHOW_FLIP;
    gk_text entry = {0};
    size_t width = strlen(figure->column_names[view.right]);
    for (int y = view.bottom; y <= view.top; y++)
        for (int x = view.left; x <= view.right; x++) {
            text_cut(&entry, 0);
            put_spot(figure, figure_spot(figure, x, y), ascii, &entry);
            const size_t used = utf8_width(text_string(&entry), entry.size);
            width = used > width ? used : width;
        }
    for (int row = 0; row <= view.top - view.bottom; row++) {
        const int y = flip ? view.bottom + row : view.top - row;
        if (!(flags & GK_SHOW_BARE))
            text_format(out, "%2d", y + 1);
        for (int column = 0; column <= view.right - view.left; column++) {
            text_cut(&entry, 0);
            put_spot(figure,
                     figure_spot(figure, flip ? view.right - column : view.left + column, y), ascii,
                     &entry);
            put_entry(out, text_string(&entry), width);
        }
        end_line(out);
    }
    if (!(flags & GK_SHOW_BARE)) {
        text_put(out, "  ");
        for (int column = 0; column <= view.right - view.left; column++)
            put_entry(out, figure->column_names[flip ? view.right - column : view.left + column],
                      width);
        end_line(out);
    }
    out->failed |= text_release(&entry);
}

void render_text(const struct figure *figure, unsigned flags, gk_text *out)
{
    if (figure->kind == FIGURE_GRAPH)
        terminal_graph(figure, flags & GK_SHOW_ASCII, out);
    else if (figure->kind != FIGURE_BOARD)
        put_stacks(figure, flags & GK_SHOW_ASCII, out);
    else if (needs_grid(figure))
        put_grid(figure, flags | look_flags(&figure->look), out);
    else
        text_join(out, &figure->shown);
    describe_for_terminal(figure, out);
}
