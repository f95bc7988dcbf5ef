/* Rows of figures, grids of puzzles and tables, as LaTeX. */
#include "base/chars.h"
#include "book/latex/latex.h"

#include <math.h>

/* A table is written in parts of about this many lines, so that a page can end between parts. */
enum { LINES_A_PART = 4 };

/* A picture is left out if its file name holds a character that TeX cannot quote. */
static void put_picture(struct tex *tex, const struct picture *picture, double width)
{
    if (strpbrk(picture->path, "\\{}%#^\"") || *picture->path == '|') {
        warnings_add(&tex->book->warnings, "LaTeX cannot name the picture '%s'; it is left out",
                     picture->path);
        tex_string(tex, picture->description);
        return;
    }
    /* TeX ignores the orientation that a JPEG file states. */
    if (picture->quarter_turns || picture->mirrored) {
        PUT_DECIMALS(tex->out, 2, "\\raisebox{\\depth}{\\resizebox{@bp}{!}", width);
        text_format(
            tex->out, "{\\rotatebox{%d}{%s{\\includegraphics[width=5cm]{\\detokenize{%s}}}}}}",
            -90 * picture->quarter_turns, picture->mirrored ? "\\reflectbox" : "", picture->path);
        return;
    }
    PUT_DECIMALS(tex->out, 2, "\\includegraphics[width=@bp]", width);
    text_format(tex->out, "{\\detokenize{%s}}", picture->path);
}

/* Appends three arguments: the picture, its notes and its caption. */
static void put_illustration(struct tex *tex, const struct illustration *illustration,
                             const struct row_plan *row)
{
    gk_text *out = tex->out;
    const struct point size = illustration_size(illustration, row);
    text_char(out, '{');
    if (illustration->anchor) {
        PUT_DECIMALS(out, 2, "\\raisebox{@bp}{\\hypertarget", size.y);
        tex_anchor(out, illustration->anchor);
        text_put(out, "{}}");
    }
    if (illustration->figure)
        tex_figure(tex, illustration->figure, size.x);
    else
        put_picture(tex, illustration->picture, size.x);
    text_char(out, '}');
    tex_argument(tex, illustration->figure ? text_string(&illustration->figure->notes) : "");
    text_char(out, '{');
    if (illustration->label) {
        text_put(out, "\\gklabel");
        tex_argument(tex, illustration->label);
    }
    tex_words(tex, illustration->caption);
    text_char(out, '}');
}

/* Starts the box of an illustration. `place` is its index in its line. */
static void put_slot(gk_text *out, const char *command, const struct row_plan *row, size_t place)
{
    if (place)
        PUT_DECIMALS(out, 2, "\\kern@bp", row->gap);
    text_format(out, "%%\n\\%s", command);
    PUT_DECIMALS(out, 2, "{@bp}", row->slot);
}

void tex_figures(struct tex *tex, struct illustrations all)
{
    struct row_plan row = plan_row(tex->book, &tex->plan, all, tex->walk.width - 1);
    row.tallest = 0.72 * tex->plan.text_height; /* which leaves room for a chapter's heading */
    for (size_t first = 0; first < all.count; first += row.across) {
        text_put(tex->out, row.across > 1 ? "\\gkrow{" : "\\gkfigure");
        for (size_t i = first; i < first + row.across && i < all.count; i++) {
            if (row.across > 1)
                put_slot(tex->out, "gkbeside", &row, i - first);
            put_illustration(tex, &all.list[i], &row);
        }
        text_put(tex->out, row.across > 1 ? "}\n\n" : "\n\n");
    }
}

void tex_puzzles(struct tex *tex, struct illustrations all)
{
    const bool paged = has_puzzle_pages(tex->book);
    const double title_room = 8 * tex->plan.type_size, row_room = 6 * (double)all.list->grid.down;
    const double height =
        paged ? tex->plan.text_height - title_room - row_room : 0.9 * tex->plan.text_height;
    const struct row_plan row = plan_grid(tex->book, &tex->plan, all, tex->walk.width - 1, height);
    gk_text *out = tex->out;
    text_put(out, paged && all.list->game ? "\\clearpage\n" : "");
    PUT_DECIMALS(out, 2, "\\begingroup\\fontsize{@bp}{@bp}\\selectfont\n", row.type_size,
                 1.2 * row.type_size);
    for (size_t first = 0; first < all.count; first += row.across) {
        const size_t end = first + row.across < all.count ? first + row.across : all.count;
        text_put(out, paged && first && first % (row.across * all.list->grid.down) == 0
                          ? "\\clearpage\n"
                          : "");
        PUT_DECIMALS(out, 2, "\\gkgrid{@bp}{", paged ? row.height : 0);
        for (size_t i = first; i < end; i++) {
            put_slot(out, "gkslot", &row, i - first);
            tex_argument(tex, all.list[i].title);
        }
        text_put(out, "}{");
        for (size_t i = first; i < end; i++) {
            put_slot(out, "gkpuzzle", &row, i - first);
            put_illustration(tex, &all.list[i], &row);
        }
        text_put(out, "}\n\n");
    }
    text_put(out, "\\endgroup\n\n");
}

/* ---- Tables ---- */

/* The `most` of each column is its width. */
static void begin_part(gk_text *out, const gk_part *table, const struct width_range *columns)
{
    static const char *const types[] = {
        [GK_ALIGN_LEFT] = "L{@bp}", [GK_ALIGN_CENTRE] = "C{@bp}", [GK_ALIGN_RIGHT] = "R{@bp}"};
    const gk_part *head = table;
    text_put(out, "\\gkrows{");
    for (size_t i = 0; i < table->number; i++)
        PUT_DECIMALS(out, 2, types[(head = next_cell(head))->number], columns[i].most);
    text_put(out, "}{%\n");
}

static void put_rows(struct tex *tex, const gk_part *table, const struct width_range *columns,
                     double size)
{
    gk_text *out = tex->out;
    const gk_part *cell = table;
    double lines = 0; /* about how many the part has */
    for (size_t row = 0, rows = count_rows(table); row < rows; row++) {
        if (lines >= LINES_A_PART && row > 1 && row + 1 < rows) {
            text_put(out, "}\n");
            begin_part(out, table, columns);
            lines = 0;
        }
        double tallest = 1;
        for (size_t i = 0; i < table->number; i++) {
            const struct words words = block_words(cell = next_cell(cell));
            text_format(out, "%s{\\let\\\\\\newline%s ", i ? " & " : "", row ? "" : "\\bfseries");
            tex_words(tex, words);
            text_char(out, '}');
            tallest =
                fmax(tallest, estimate_words(tex->document, words).most * size / columns[i].most);
        }
        lines += tallest;
        text_put(out, !row || row + 1 == rows ? "\\\\\n\\hline\n" : "\\\\\n");
    }
}

void tex_table(struct tex *tex, const gk_part *block)
{
    struct width_range *columns = document_allocate(tex->document, block->number, sizeof *columns);
    double size = SMALL * tex->plan.type_size;
    if (!columns)
        return;
    for (size_t i = 0; i < block->number; i++) {
        const struct width_range ems = estimate_column(tex->document, block, i);
        /* The margin is for bold letters. */
        columns[i] =
            (struct width_range){(1.05 * ems.least + 0.15) * size, (1.05 * ems.most + 0.15) * size};
    }
    size *= share_width(columns, block->number, tex->walk.width - 1, CELL_GAP * size);
    PUT_DECIMALS(tex->out, 2, "\\begin{gktable}{@bp}\n", size);
    begin_part(tex->out, block, columns);
    text_put(tex->out, "\\hline\n");
    put_rows(tex, block, columns, size);
    text_put(tex->out, "}\n\\end{gktable}\n\n");
}
