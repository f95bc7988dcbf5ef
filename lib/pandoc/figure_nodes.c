/* Sets figures with their captions, alone or side by side. They are not pandoc's own figures, which
 * LaTeX would number a second time and move away from their moves, and which in pandoc 2 cannot
 * have an alternative text that differs from the caption. */
#include "base/chars.h"
#include "pandoc/pandoc.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PHOTOS_ACROSS = 4, TABLE_CELL_PADDING = 12, NARROWEST_CAPTION_MM = 25 };

/* A board of ours, or else one of the author's pictures. */
struct row_item {
    const struct illustration *board;
    const json_t *image, *caption;
    double width;           /* in points; 0 leaves a picture as wide as its author asked */
    const char *id, *label; /* of a picture that is numbered, or NULL */
};

struct figure_row {
    const struct row_item *items;
    size_t count, across;
};

/* ---- One figure ---- */

static bool has_title(const struct row_item *item)
{
    return item->board && item->board->title;
}

static bool has_caption(const struct row_item *item)
{
    const struct illustration *board = item->board;
    return board ? board->label || board->caption.count || board->figure->notes.size
                 : item->label || json_array_size(item->caption) > 0;
}

static void put_picture(struct pandoc_conversion *conversion, struct node_list out,
                        const struct row_item *item)
{
    if (item->board)
        put_board(conversion, out, item->board, item->width);
    else
        put_photo(conversion, out, item->image, item->width, !item->id);
}

static void put_label(struct pandoc_conversion *conversion, struct node_list out, const char *label,
                      bool words_follow)
{
    if (!label)
        return;
    const struct node_list bold = add_node(out, "Strong");
    put_book_text(conversion, bold, label);
    put_book_text(conversion, bold, words_follow ? "." : "");
    put_book_text(conversion, out, words_follow ? " " : "");
}

/* The notes, such as "9 at 3", go on a line above the caption. */
static void put_caption(struct pandoc_conversion *conversion, struct node_list out,
                        const struct row_item *item)
{
    const struct illustration *board = item->board;
    if (!board) {
        put_label(conversion, out, item->label, json_array_size(item->caption) > 0);
        put_elements(conversion, out, item->caption);
        return;
    }
    put_book_text(conversion, out, text_string(&board->figure->notes));
    if (board->figure->notes.size && (board->label || board->caption.count))
        add_object(out, NULL, "LineBreak");
    put_label(conversion, out, board->label, board->caption.count > 0);
    put_book_words(conversion, out, board->caption, GK_STYLE_BOLD | GK_STYLE_ITALIC);
}

/* Adds the Div or the Span that links to the figure lead to. */
static struct node_list add_anchor_node(struct pandoc_conversion *conversion, struct node_list out,
                                        const char *type, const struct row_item *item,
                                        const char *style)
{
    const char *const anchor = item->board && item->board->anchor ? item->board->anchor : "";
    const char *const id = item->id ? item->id : id_of_anchor(conversion, anchor);
    return add_container(out, type, (struct node_attributes){id, "gounki-figure", "style", style});
}

/* Adds a paragraph of a figure. `office_style` is that of pandoc's own figures in Word. */
static struct node_list add_figure_line(const struct pandoc_conversion *conversion,
                                        struct node_list out, const char *class,
                                        const char *office_style)
{
    const enum row_method rows = conversion->format->rows;
    const char *const style = rows == ROWS_BY_TABLE ? office_style : NULL;
    if (rows != ROWS_STACKED)
        out =
            add_container(out, "Div", (struct node_attributes){NULL, class, "custom-style", style});
    return add_node(out, rows == ROWS_BY_CSS ? "Plain" : "Para");
}

static void put_figure_blocks(struct pandoc_conversion *conversion, struct node_list out,
                              const struct row_item *item, const char *style)
{
    out = add_anchor_node(conversion, out, "Div", item, style);
    if (has_title(item)) {
        const struct node_list title =
            add_figure_line(conversion, out, "gounki-title", "Captioned Figure");
        put_book_text(conversion, add_node(title, "Strong"), item->board->title);
    }
    const struct node_list line = add_figure_line(
        conversion, out, "gounki-picture", has_caption(item) ? "Captioned Figure" : "Figure");
    put_picture(conversion, line, item);
    /* In Markdown, a picture alone in its paragraph would get its description as a caption. */
    put_book_text(conversion, line, conversion->format->rows == ROWS_STACKED ? NO_BREAK_SPACE : "");
    if (has_caption(item))
        put_caption(conversion, add_figure_line(conversion, out, "gounki-caption", "Image Caption"),
                    item);
}

/* ---- Rows ---- */

/* On a narrow screen the figures go one under another. A caption is as wide as its board. */
static void put_css_row(struct pandoc_conversion *conversion, struct node_list out,
                        struct figure_row row)
{
    out = add_container(
        out, "Div",
        (struct node_attributes){NULL, "gounki-row", "style", "text-align:center;margin:1em 0"});
    for (size_t i = 0; i < row.count; i++) {
        const double width = fmax(row.items[i].width / POINTS_PER_MM, NARROWEST_CAPTION_MM);
        const char *style = "page-break-inside:avoid";
        if (row.across > 1)
            style = BOOK_STRING(
                conversion,
                "%s;display:inline-block;vertical-align:top;margin:0.3em;max-width:95%%;width:%smm",
                style, decimal_string(conversion, width, 2));
        put_figure_blocks(conversion, out, &row.items[i], style);
    }
}

/* Lets LaTeX's \ref give the number of a picture. pandoc 3 writes a \label for an id, and pandoc 2
 * does not. */
static void put_latex_number(struct pandoc_conversion *conversion, struct node_list out,
                             const struct row_item *item)
{
    enum { API_OF_PANDOC_3 = 23 };
    if (!item->id || !item->label)
        return;
    const json_t *api = json_object_get(conversion->root, "pandoc-api-version");
    const unsigned long number =
        strtoul(item->label + strcspn(item->label, "0123456789"), NULL, 10);
    put_tex(
        conversion, out,
        BOOK_STRING(conversion, "\\setcounter{figure}{%lu}\\refstepcounter{figure}", number - 1));
    const char *at = item->id;
    while (is_alnum(*at) || is_one_of(*at, "-_:."))
        at++;
    if (!*at && json_integer_value(json_array_get(api, 1)) < API_OF_PANDOC_3)
        put_tex(conversion, out, BOOK_STRING(conversion, "\\label{%s}", item->id));
}

/* A picture shrinks if it is wider than its room, as in a template with two columns, or if it
 * leaves no room on its page for a heading and its caption. */
static void put_minipage(struct pandoc_conversion *conversion, struct node_list out,
                         const struct row_item *item, size_t across)
{
    const char *share = decimal_string(conversion, across > 1 ? 0.99 / (double)across : 1, 3);
    put_tex(conversion, out,
            BOOK_STRING(conversion, "\\begin{minipage}[t]{%s\\linewidth}\\centering\\leavevmode",
                        share));
    put_latex_number(conversion, out, item);
    const struct node_list span = add_anchor_node(conversion, out, "Span", item, NULL);
    if (has_title(item))
        put_book_text(conversion, add_node(span, "Strong"), item->board->title);
    put_tex(conversion, out, has_title(item) ? "\\par\\smallskip\\sbox0{" : "\\sbox0{");
    put_picture(conversion, out, item);
    put_tex(conversion, out,
            "}\\ifdim\\ht0>.72\\textheight\\sbox0{\\resizebox{!}{.72\\textheight}{\\usebox0}}\\fi"
            "\\ifdim\\wd0>\\linewidth\\resizebox{\\linewidth}{!}{\\usebox0}\\else"
            "\\usebox0\\fi\\par\\smallskip\\small"
            "\\leftskip=3pt plus1fil\\rightskip=\\leftskip{}");
    put_caption(conversion, out, item);
    put_tex(conversion, out, "\\end{minipage}");
}

static void put_latex_row(struct pandoc_conversion *conversion, struct node_list out,
                          struct figure_row row)
{
    for (size_t first = 0; first < row.count; first += row.across) {
        const struct node_list line = add_node(out, "Para");
        put_tex(conversion, line, "\\smallskip\\begin{center}");
        for (size_t i = first; i < first + row.across && i < row.count; i++)
            put_minipage(conversion, line, &row.items[i], row.across);
        put_tex(conversion, line, "\\end{center}\\medskip");
    }
}

static void put_table_row(struct pandoc_conversion *conversion, struct node_list out,
                          struct figure_row row)
{
    const struct node_list table = add_table(out, "gounki-row"), columns = add_list(table);
    for (size_t i = 0; i < row.across; i++)
        add_column(columns, "AlignCenter", 1 / (double)row.across);
    add_row(table);
    const struct node_list body = add_table_body(table);
    for (size_t first = 0; first < row.count; first += row.across) {
        const struct node_list cells = add_row(body);
        for (size_t i = first; i < first + row.across; i++) {
            const struct node_list cell = add_cell(cells);
            if (i < row.count)
                put_figure_blocks(conversion, cell, &row.items[i], NULL);
        }
    }
    add_row(table);
}

static void put_row(struct pandoc_conversion *conversion, struct node_list out,
                    struct figure_row row)
{
    const enum row_method rows = conversion->format->rows;
    if (rows == ROWS_BY_CSS)
        put_css_row(conversion, out, row);
    else if (rows == ROWS_BY_LATEX)
        put_latex_row(conversion, out, row);
    else if (rows == ROWS_BY_TABLE && row.across > 1)
        put_table_row(conversion, out, row);
    else
        for (size_t i = 0; i < row.count; i++)
            put_figure_blocks(conversion, out, &row.items[i], NULL);
}

/* ---- Boards ---- */

void put_figures(struct pandoc_conversion *conversion, struct node_list out, const gk_part *block)
{
    gk_book *book = conversion->book;
    const struct illustrations all = block_illustrations(&book->document, block);
    struct row_item *items =
        all.count ? document_allocate(&book->document, all.count, sizeof *items) : NULL;
    if (!items)
        return;
    const struct row_plan plan =
        plan_row(book, &conversion->plan, all, conversion->plan.text_width);
    for (size_t i = 0; i < all.count; i++)
        items[i] =
            (struct row_item){&all.list[i], .width = illustration_size(&all.list[i], &plan).x};
    put_row(conversion, out, (struct figure_row){items, all.count, plan.across});
}

/* ---- The author's pictures ---- */

/* pandoc 3 makes a Figure of a picture that stands alone, and pandoc 2 puts "fig:" before its
 * title. */
const json_t *lone_picture(const json_t *block)
{
    const bool is_figure = node_is(block, "Figure");
    const json_t *captions = json_array_get(node_field(block, 1), 1);
    const json_t *paragraph = is_figure ? json_array_get(node_field(block, 2), 0) : block;
    const json_t *image = node_field(paragraph, 0);
    if (!node_is_paragraph(paragraph) || json_array_size(node_content(paragraph)) != 1 ||
        !node_is(image, "Image"))
        return NULL;
    const bool is_lone =
        is_figure ? json_array_size(node_field(block, 2)) == 1 && json_array_size(captions) == 1 &&
                        node_is_paragraph(json_array_get(captions, 0))
                  : starts_with(string_of(json_array_get(node_field(image, 2), 1)), "fig:");
    return is_lone ? image : NULL;
}

/* A caption that starts as the label does has been numbered by its author or by another filter. */
static const char *photo_label(struct pandoc_conversion *conversion, const json_t *image,
                               const json_t *caption)
{
    const struct illustration *photo = photo_of(conversion, image);
    if (!photo || !photo->label)
        return NULL;
    gk_text words = {0};
    append_plain_text(caption, &words);
    const char *const text = text_string(&words);
    const size_t stem = strcspn(photo->label, " 0123456789" NO_BREAK_SPACE);
    const bool is_numbered =
        !strncmp(text, photo->label, stem) && is_digit(*skip_blanks(text + stem));
    finish_text(conversion, &words);
    return is_numbered ? NULL : photo->label;
}

static struct row_item photo_item(struct pandoc_conversion *conversion, const json_t *image,
                                  const json_t *caption, double width)
{
    const struct illustration *photo = photo_of(conversion, image);
    const char *id = photo && photo->anchor ? id_of_anchor(conversion, photo->anchor) : NULL;
    return (struct row_item){NULL,  image, caption,
                             width, id,    photo_label(conversion, image, caption)};
}

/* Writes a lone picture and gives true, if it has a number among our figures or if LaTeX would give
 * it one of its own for nothing. A picture that the book could not read keeps pandoc's number if it
 * has an id. */
static bool put_lone_photo(struct pandoc_conversion *conversion, struct node_list out,
                           const json_t *block, const json_t *image)
{
    const bool is_figure = node_is(block, "Figure");
    const json_t *caption =
        is_figure ? node_content(json_array_get(json_array_get(node_field(block, 1), 1), 0))
                  : node_field(image, 1);
    const struct row_item item = photo_item(conversion, image, caption, 0);
    if (!item.id && (!is_latex(conversion) || *node_id(is_figure ? block : image)))
        return false;
    put_row(conversion, out, (struct figure_row){&item, 1, 1});
    return true;
}

/* How many pictures a paragraph has, if it has nothing else and the book has measured them all. */
static size_t count_photos(const struct pandoc_conversion *conversion, const json_t *block)
{
    size_t count = 0;
    for (size_t i = 0; node_is(block, "Para") && i < json_array_size(node_content(block)); i++)
        if (photo_of(conversion, node_field(block, i)) && node_is(node_field(block, i), "Image"))
            count++;
        else if (!node_is_space(node_field(block, i)))
            return 0;
    return count;
}

static void put_photo_row(struct pandoc_conversion *conversion, struct node_list out,
                          const json_t *block, size_t count)
{
    const struct page_plan *page = &conversion->plan;
    const size_t across = count < MOST_PHOTOS_ACROSS ? count : MOST_PHOTOS_ACROSS;
    const struct row_plan plan = {.width = page->text_width,
                                  .slot = page->text_width / (double)across - TABLE_CELL_PADDING,
                                  .height = page->text_height};
    struct row_item *items = document_allocate(&conversion->book->document, count, sizeof *items);
    for (size_t i = 0, added = 0; items && i < json_array_size(node_content(block)); i++) {
        const json_t *image = node_field(block, i);
        if (!node_is_space(image))
            items[added++] = photo_item(conversion, image, node_field(image, 1),
                                        illustration_size(photo_of(conversion, image), &plan).x);
    }
    if (items)
        put_row(conversion, out, (struct figure_row){items, count, across});
}

/* pandoc would drop the captions of pictures that stand side by side, and has no place for the
 * label of a picture without a caption. */
bool put_photo_block(struct pandoc_conversion *conversion, struct node_list out,
                     const json_t *block)
{
    const json_t *lone = lone_picture(block);
    if (lone)
        return put_lone_photo(conversion, out, block, lone);
    const size_t count = count_photos(conversion, block);
    if (count < 2 && !(count && photo_label(conversion, node_field(block, 0), NULL)))
        return false;
    put_photo_row(conversion, out, block, count);
    return true;
}
