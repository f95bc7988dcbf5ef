/* The running text of a web page: words, figures, tables, lists and quotes. */
#include "base/chars.h"
#include "base/escape.h"
#include "book/web/html.h"
#include "draw/render/render.h"
#include "draw/scene/graph_scene.h"
#include "language/language.h"

#include <assert.h>
#include <math.h>

void html_element(gk_text *out, const char *open, const char *content, const char *close)
{
    if (!*content)
        return;
    text_put(out, open);
    escape_xml(out, content);
    text_put(out, close);
}

static void put_anchor(gk_text *out, const char *anchor)
{
    html_element(out, " id=\"", anchor ? anchor : "", "\"");
}

/* A width of 0 means the default width. */
void html_board(struct web_page *page, const struct figure *figure, double width)
{
    gk_book *book = page->book;
    width = width > 0 ? width : figure_width(book, figure, INFINITY, INFINITY);
    if (scene_lay_out(&book->scene, figure, ON_SCREEN, width, 0) == GK_OK)
        svg_element(&book->scene, &book->style, page->out);
    else
        page->out->failed = true;
}

/* ---- Words ---- */

static void put_move(const struct web_page *page, const gk_part *word)
{
    gk_text *out = page->out;
    const char *tag = word->style & GK_STYLE_BOLD ? "b" : "span";
    text_format(out, "<%s", tag);
    if (word->item != NONE)
        text_format(out, " class=\"move\" data-node=\"%zu\"", word->item);
    if (word->item != NONE && word->number != page->game)
        text_format(out, " data-game=\"game-%zu\"", word->number + 1);
    text_char(out, '>');
    escape_xml(out, word->text);
    text_format(out, "</%s>", tag);
}

static void put_piece(struct web_page *page, const gk_part *word)
{
    html_element(page->out, "<span class=\"piece\" role=\"img\" aria-label=\"", word->text, "\">");
    html_board(page, &page->document->pieces[word->item], 0);
    if (page->out->size && page->out->data[page->out->size - 1] == '\n')
        text_cut(page->out, page->out->size - 1);
    text_put(page->out, "</span>");
}

static void put_word(struct web_page *page, const gk_part *word)
{
    static const struct {
        gk_style_flag emphasis;
        const char *tag;
    } tags[] = {{GK_STYLE_BOLD, "strong"}, {GK_STYLE_ITALIC, "em"}, {GK_STYLE_CODE, "code"}};
    const unsigned emphasis = word->style & (word->kind == GK_PART_MOVE ? GK_STYLE_ITALIC : ~0U);
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (emphasis & tags[i].emphasis)
            text_format(page->out, "<%s>", tags[i].tag);
    if (word->kind == GK_PART_MOVE)
        put_move(page, word);
    else if (word->kind == GK_PART_PIECE)
        put_piece(page, word);
    else if (word->kind == GK_PART_BREAK)
        text_put(page->out, "<br>");
    else
        escape_xml(page->out, word->text);
    for (size_t i = COUNT_OF(tags); i--;)
        if (emphasis & tags[i].emphasis)
            text_format(page->out, "</%s>", tags[i].tag);
}

void html_words(struct web_page *page, struct words words)
{
    const gk_part *list = words.list;
    for (size_t i = 0; i < words.count; i++) {
        const char *link = list[i].link;
        if (link && (i == 0 || list[i - 1].link != link)) {
            text_put(page->out, "<a href=\"");
            escape_xml(page->out, link);
            text_put(page->out, "\">");
        }
        put_word(page, &list[i]);
        if (link && (i + 1 == words.count || list[i + 1].link != link))
            text_put(page->out, "</a>");
    }
}

/* ---- Figures ---- */

static void put_picture(gk_text *out, const struct illustration *illustration)
{
    const gk_text *file = &illustration->picture->bytes;
    text_format(out, "<img width=\"%u\" height=\"%u\" alt=\"", illustration->picture->width,
                illustration->picture->height);
    escape_xml(out, illustration->picture->description);
    text_char(out, '"');
    if (illustration->width > 0)
        PUT_DECIMALS(out, 1, " style=\"width:@mm\"", illustration->width / POINTS_PER_MM);
    else if (illustration->share > 0)
        text_format(out, " style=\"width:%ld%%\"", lround(100 * illustration->share));
    text_put(out, " src=\"");
    append_data_address(file, is_jpeg(file) ? "image/jpeg" : "image/png", out);
    text_put(out, "\">\n");
}

void html_illustration(struct web_page *page, const struct illustration *illustration)
{
    gk_text *out = page->out;
    text_put(out, "<figure");
    put_anchor(out, illustration->anchor);
    if (illustration->figure && illustration->figure->kind == FIGURE_GRAPH)
        text_format(out, " class=\"graph\" data-plot=\"%d %d %d %d\"", PLOT_LEFT, PLOT_TOP,
                    PLOT_RIGHT, PLOT_BOTTOM);
    text_put(out, ">\n");
    if (illustration->figure)
        html_board(page, illustration->figure, illustration->width);
    else
        put_picture(out, illustration);
    text_put(out, "<figcaption dir=\"auto\">");
    html_element(out, "<small>",
                 illustration->figure ? text_string(&illustration->figure->notes) : "", "</small>");
    html_element(out, "<b>", illustration->label ? illustration->label : "",
                 illustration->caption.count ? ".</b> " : "</b>");
    html_words(page, illustration->caption);
    text_put(out, "</figcaption>\n</figure>\n");
}

static void put_row(struct web_page *page, struct illustrations row)
{
    const bool several = row.count > 1;
    text_put(page->out, several ? "<div class=\"row\">\n" : "");
    for (size_t i = 0; i < row.count; i++)
        html_illustration(page, &row.list[i]);
    text_put(page->out, several ? "</div>\n" : "");
}

/* ---- Blocks ---- */

static void put_language(const struct web_page *page)
{
    const char *tag = language_word(page->game == NONE ? page->book->language
                                                       : page->document->games[page->game].language,
                                    "tag");
    if (!same(tag, language_word(page->book->language, "tag")))
        html_element(page->out, " lang=\"", tag, "\"");
}

static void put_paragraph(struct web_page *page, const gk_part *block)
{
    bool has_moves = false;
    const struct words words = block_words(block);
    for (size_t i = 0; i < words.count; i++)
        has_moves |= words.list[i].kind == GK_PART_MOVE;
    text_put(page->out, has_moves ? "<p" : "<p dir=\"auto\"");
    put_language(page);
    if (block->number)
        text_format(page->out, " class=\"variation\" style=\"--depth:%zu\"",
                    block->number < DEEPEST_INDENT ? block->number : DEEPEST_INDENT);
    text_char(page->out, '>');
    html_words(page, block_words(block));
    text_put(page->out, "</p>\n");
}

static void put_heading(struct web_page *page, const gk_part *block)
{
    text_format(page->out, "<h%zu dir=\"auto\"", block->number);
    put_anchor(page->out, block->text);
    text_char(page->out, '>');
    html_words(page, block_words(block));
    text_format(page->out, "</h%zu>\n", block->number);
}

static void put_code(const struct web_page *page, struct words lines)
{
    text_put(page->out, "<pre>\n");
    for (size_t i = 0; i < lines.count; i++) {
        escape_xml(page->out, lines.list[i].text);
        text_char(page->out, '\n');
    }
    text_put(page->out, "</pre>\n");
}

/* The first column whose heading is this phrase, or NONE. */
static size_t find_column(const struct web_page *page, const gk_part *table, const char *key)
{
    const gk_part *cell = table;
    for (size_t column = 0; column < table->number && (cell = next_cell(cell)) != NULL; column++) {
        const struct words heading = block_words(cell);
        if (heading.count == 1 &&
            same(heading.list->text, language_word(page->book->language, key)))
            return column;
    }
    return NONE;
}

/* The columns of names and of points are marked, so that they stay in view in a table that scrolls.
 */
static void put_table(struct web_page *page, const gk_part *block)
{
    assert(block->number > 0);
    static const char *const alignments[] = {
        [GK_ALIGN_LEFT] = "left", [GK_ALIGN_CENTRE] = "centre", [GK_ALIGN_RIGHT] = "right"};
    const double padding = 0.8, longest_unwrapped = 12; /* in ems */
    const size_t names = find_column(page, block, "table-player");
    const size_t points = find_column(page, block, "table-points");
    gk_text *out = page->out;
    text_format(out, "<div class=\"table\" style=\"--ems:%ld\"><table>\n<thead>\n",
                lround(ceil(estimate_table(page->document, block, longest_unwrapped, padding))));
    size_t i = 0;
    for (const gk_part *cell = block; (cell = next_cell(cell)) != NULL; i++) {
        const size_t column = i % block->number;
        const char *tag = i < block->number ? "th" : "td";
        text_format(out, "%s<%s class=\"%s%s\">", column ? "" : "<tr>", tag,
                    alignments[cell->number],
                    column == names    ? " names"
                    : column == points ? " points"
                                       : "");
        text_put(out, column == names ? "<span>" : "");
        html_words(page, block_words(cell));
        text_put(out, column == names ? "</span>" : "");
        text_format(out, "</%s>%s%s", tag, column + 1 < block->number ? "" : "</tr>\n",
                    i + 1 == block->number ? "</thead>\n" : "");
    }
    text_put(out, "</table></div>\n");
}

static const char *container_tag(size_t kind)
{
    return kind == GK_PART_QUOTE     ? "blockquote"
           : kind == GK_PART_BULLETS ? "ul"
           : kind == GK_PART_NUMBERS ? "ol"
                                     : "li";
}

void html_block(struct web_page *page, const gk_part *block)
{
    if (block->kind == GK_PART_PARAGRAPH)
        put_paragraph(page, block);
    else if (block->kind == GK_PART_HEADING)
        put_heading(page, block);
    else if (block->kind == GK_PART_CODE)
        put_code(page, block_words(block));
    else if (block->kind == GK_PART_RULE)
        text_put(page->out, "<hr>\n");
    else if (block->kind == GK_PART_PAGE_BREAK || block->kind == GK_PART_COLUMN_BREAK)
        text_format(page->out, "<div style=\"break-after:%s\"></div>\n",
                    block->kind == GK_PART_PAGE_BREAK ? "page" : "column");
    else if (block->kind == GK_PART_TABLE)
        put_table(page, block);
    else if (block->kind == GK_PART_ROW)
        put_row(page, block_illustrations(page->document, block));
    else if (block->kind == GK_PART_NUMBERS)
        text_format(page->out, "<ol start=\"%zu\">\n", block->number);
    else if (block->kind == GK_PART_END)
        text_format(page->out, "</%s>\n", container_tag(block->number));
    else
        text_format(page->out, "<%s>\n", container_tag(block->kind));
}
