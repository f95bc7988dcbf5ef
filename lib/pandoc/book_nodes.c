/* Writes the words, games and tables of a book as pandoc's nodes. */
#include "base/chars.h"
#include "base/escape.h"
#include "language/language.h"
#include "pandoc/pandoc.h"

#include <math.h>

/* These are in points. */
enum { OFFICE_TYPE_SIZE = 12, LATEX_TYPE_SIZE = 10, SMALLEST_TYPE_SIZE = 7 };
enum { OFFICE_CELL_PADDING = 11, LATEX_CELL_PADDING = 6 };
/* A table's type shrinks so that cells of up to this many ems, such as names, stay on one line. */
enum { LONGEST_UNBROKEN_CELL = 10 };

const char *decimal_string(struct pandoc_conversion *conversion, double number, int places)
{
    gk_text digits = {0};
    text_decimal(&digits, number, places);
    return document_take(&conversion->book->document, &digits);
}

void put_tex(struct pandoc_conversion *conversion, struct node_list out, const char *tex)
{
    if (is_latex(conversion))
        add_raw_node(out, "RawInline", "latex", tex);
}

/* ---- Links ---- */

static bool is_game_anchor(const char *anchor)
{
    return starts_with(anchor, "game-") || starts_with(anchor, "puzzle-");
}

/* In a book, an author's id gives way to those of games. Here the author's ids stay as they are. */
const char *id_of_anchor(struct pandoc_conversion *conversion, const char *anchor)
{
    const char *const dash = strchr(anchor, '-');
    if (starts_with(anchor, "id-") && is_game_anchor(dash + 1))
        return dash + 1;
    if (is_game_anchor(anchor) && (is_digit(dash[1]) || starts_with(dash, "-solutions")))
        return BOOK_STRING(conversion, "gounki-%s", anchor);
    return anchor;
}

struct node_list begin_link(const struct pandoc_conversion *conversion, struct node_list out,
                            const char *id)
{
    return *id && !conversion->in_link ? add_container(out, "Link", (struct node_attributes){0})
                                       : out;
}

void end_link(struct pandoc_conversion *conversion, struct node_list words, const char *id)
{
    const struct node_list fields = {words.writer, words.depth - 1};
    if (*id && !conversion->in_link)
        add_pair(fields, BOOK_STRING(conversion, "#%s", id), "");
}

/* ---- Words ---- */

/* The signs of glyphs and of the figurine spelling that pdflatex has only in formulas. */
static const struct {
    const char *sign, *tex;
} latex_signs[] = {{"∓", "$\\mp$"},
                   {"∞", "$\\infty$"},
                   {"−", "$-$"},
                   {"⩲", "$\\stackrel{+}{=}$"},
                   {"⩱", "$\\stackrel{=}{+}$"},
                   {"□", "$\\square$"},
                   {"■", "$\\blacksquare$"},
                   {"○", "$\\circ$"},
                   {"●", "$\\bullet$"}};

/* pandoc has no node for the size of type, so small text is written in Word's own XML. */
static void put_small_text(struct pandoc_conversion *conversion, struct node_list out,
                           const char *text)
{
    gk_text run = {0};
    text_format(&run, "<w:r><w:rPr><w:sz w:val=\"%u\"/></w:rPr><w:t xml:space=\"preserve\">",
                conversion->half_points);
    escape_xml(&run, text);
    text_put(&run, "</w:t></w:r>");
    add_raw_node(out, "RawInline", "openxml", text_string(&run));
    finish_text(conversion, &run);
}

void put_book_text(struct pandoc_conversion *conversion, struct node_list out, const char *text)
{
    if (conversion->half_points) {
        put_small_text(conversion, out, text);
        return;
    }
    const char *start = text;
    for (const char *at = text; is_latex(conversion) && *at; at++)
        for (size_t i = 0; *at & 0x80 && i < COUNT_OF(latex_signs); i++)
            if (starts_with(at, latex_signs[i].sign)) {
                add_text_nodes(out, start, (size_t)(at - start));
                put_tex(conversion, out, latex_signs[i].tex);
                start = at + strlen(latex_signs[i].sign);
            }
    add_text_nodes(out, start, strlen(start));
}

/* A move is kept on one line with its number. */
static void put_move(struct pandoc_conversion *conversion, struct node_list out, const char *move)
{
    const enum row_method rows = conversion->format->rows;
    gk_text text = {0};
    for (; *move; move++)
        if (*move == ' ' && (rows == ROWS_BY_TABLE || rows == ROWS_BY_LATEX))
            text_put(&text, NO_BREAK_SPACE);
        else
            text_char(&text, *move);
    if (rows == ROWS_BY_CSS)
        out = add_container(
            out, "Span",
            (struct node_attributes){NULL, "gounki-move", "style", "white-space:nowrap"});
    put_tex(conversion, out, "\\mbox{");
    put_book_text(conversion, out, text_string(&text));
    put_tex(conversion, out, "}");
    finish_text(conversion, &text);
}

/* The number of a game in an index, with the page that LaTeX finds for it. */
static void put_page_citation(struct pandoc_conversion *conversion, struct node_list out,
                              const gk_part *word)
{
    gk_text phrase = {0};
    SAY(conversion->book->language, &phrase, "game-on-page", GAP("number", word->text),
        GAP("page", "\t"));
    const char *const text = text_string(&phrase), *const page = strchrnul(text, '\t');
    add_text_nodes(out, text, (size_t)(page - text));
    if (*page) {
        put_tex(
            conversion, out,
            BOOK_STRING(conversion, "\\pageref*{%s}", id_of_anchor(conversion, word->link + 1)));
        put_book_text(conversion, out, page + 1);
    }
    finish_text(conversion, &phrase);
}

static void put_word(struct pandoc_conversion *conversion, struct node_list out,
                     const gk_part *word)
{
    const char *id =
        word->link && *word->link == '#' ? id_of_anchor(conversion, word->link + 1) : "";
    out = begin_link(conversion, out, id);
    if (word->kind == GK_PART_MOVE)
        put_move(conversion, out, word->text);
    else if (word->kind == GK_PART_PIECE)
        put_piece(conversion, out, word);
    else if (word->kind == GK_PART_BREAK)
        add_object(out, NULL, "LineBreak");
    else if (word->style & CITES_PAGE && *id && is_latex(conversion))
        put_page_citation(conversion, out, word);
    else
        put_book_text(conversion, out, word->text);
    end_link(conversion, out, id);
}

/* Words of one style go into one node, with the spaces between them. */
void put_book_words(struct pandoc_conversion *conversion, struct node_list out, struct words words,
                    unsigned styles)
{
    const unsigned flag = styles & GK_STYLE_BOLD ? GK_STYLE_BOLD : styles & GK_STYLE_ITALIC;
    for (size_t i = 0, end; i < words.count; i = end) {
        const unsigned has_flag = words.list[i].style & flag;
        end = i + 1;
        for (size_t next = end; flag && next < words.count; next++)
            if ((words.list[next].style & flag) == has_flag)
                end = next + 1;
            else if (!has_flag || !same(words.list[next].text, " "))
                break;
        const struct node_list styled =
            has_flag ? add_node(out, flag == GK_STYLE_BOLD ? "Strong" : "Emph") : out;
        if (flag)
            put_book_words(conversion, styled, (struct words){words.list + i, end - i},
                           styles & ~flag);
        else
            put_word(conversion, out, &words.list[i]);
    }
}

/* ---- Blocks ---- */

static void put_break(struct pandoc_conversion *conversion, struct node_list out, const char *raw)
{
    if (raw)
        add_raw_node(out, "RawBlock", conversion->format->raw, raw);
    else
        warnings_add(&conversion->book->warnings,
                     "a break is left out, since pandoc cannot write it in this format");
}

void put_page_break(struct pandoc_conversion *conversion, struct node_list out)
{
    put_break(conversion, out, conversion->format->page_break);
}

/* A variation is set as a quote. */
static void put_paragraph(struct pandoc_conversion *conversion, struct node_list out,
                          const gk_part *block)
{
    if (block->number)
        out = add_node(out, "BlockQuote");
    put_book_words(conversion, add_node(out, "Para"), block_words(block),
                   GK_STYLE_BOLD | GK_STYLE_ITALIC);
}

/* Writes the heading of a game or of the solutions. */
static void put_own_heading(struct pandoc_conversion *conversion, struct node_list out,
                            const gk_part *block, size_t level, bool is_listed)
{
    const struct node_list fields = add_node(out, "Header");
    gk_json_count(resume_list(fields), NULL, level < DEEPEST_HEADING ? level : DEEPEST_HEADING);
    add_attributes(fields, id_of_anchor(conversion, block->text),
                   is_listed ? "unnumbered" : "unnumbered unlisted");
    put_book_text(conversion, add_list(fields), block_name(&conversion->book->document, block));
}

/* A game's heading is one level below the heading that it stands under. */
static void put_game_heading(struct pandoc_conversion *conversion, struct node_list out,
                             const gk_part *block)
{
    const struct book_game *game = &conversion->book->document.games[block->item];
    put_own_heading(conversion, out, block, conversion->heading_level + 1, !game->puzzle);
    if (!*game->players && !*game->details)
        return;
    const struct node_list words = add_node(out, "Para");
    put_book_text(conversion, words, game->players);
    if (*game->players && *game->details)
        add_object(words, NULL, "LineBreak");
    if (*game->details)
        put_book_text(conversion, add_node(words, "Emph"), game->details);
}

/* ---- Tables ---- */

/* Sets the `most` of each column to its width in points, and gives the size of type that fits. */
static double measure_columns(struct pandoc_conversion *conversion, const gk_part *table,
                              struct width_range *columns)
{
    const double usual = is_latex(conversion) ? LATEX_TYPE_SIZE : OFFICE_TYPE_SIZE;
    const double padding = is_latex(conversion) ? LATEX_CELL_PADDING : OFFICE_CELL_PADDING;
    const double width = conversion->plan.text_width;
    const struct document *document = &conversion->book->document;
    const double ems = estimate_table(document, table, LONGEST_UNBROKEN_CELL, 0);
    const double size =
        fmax(SMALLEST_TYPE_SIZE, fmin(usual, (width - padding * (double)table->number) / ems));
    for (size_t i = 0; i < table->number; i++) {
        const struct width_range need = estimate_column(document, table, i);
        columns[i] = (struct width_range){need.least * size + padding, need.most * size + padding};
    }
    return size * share_width(columns, table->number, width, 0);
}

/* A browser finds the widths of columns itself, and so do formats that have no page. */
static void put_columns(struct pandoc_conversion *conversion, struct node_list out,
                        const gk_part *table, const struct width_range *columns)
{
    static const char *const alignments[] = {[GK_ALIGN_LEFT] = "AlignLeft",
                                             [GK_ALIGN_CENTRE] = "AlignCenter",
                                             [GK_ALIGN_RIGHT] = "AlignRight"};
    const bool has_page = is_latex(conversion) || conversion->format->rows == ROWS_BY_TABLE;
    const gk_part *cell = table;
    for (size_t i = 0; i < table->number; i++)
        add_column(out, alignments[(cell = next_cell(cell))->number],
                   has_page ? columns[i].most / conversion->plan.text_width : 0);
}

/* Writes the head, the body and the empty foot among a table's fields. */
static void put_rows(struct pandoc_conversion *conversion, struct node_list out,
                     const gk_part *table)
{
    struct node_list rows = add_row(out);
    for (const gk_part *cell = table; next_cell(cell);) {
        const bool is_head = cell == table;
        const struct node_list row = add_row(rows);
        for (size_t i = 0; i < table->number; i++)
            put_book_words(conversion, add_node(add_cell(row), "Plain"),
                           block_words(cell = next_cell(cell)), GK_STYLE_BOLD);
        if (is_head)
            rows = add_table_body(out);
    }
    add_row(out);
}

/* A table that is too wide scrolls on a screen, and gets smaller type in LaTeX and Word. */
static void put_table(struct pandoc_conversion *conversion, struct node_list out,
                      const gk_part *table)
{
    struct width_range *columns =
        document_allocate(&conversion->book->document, table->number, sizeof *columns);
    if (!columns)
        return;
    const double size = measure_columns(conversion, table, columns);
    if (conversion->format->rows == ROWS_BY_CSS)
        out =
            add_container(out, "Div", (struct node_attributes){.key = "style", "overflow-x:auto"});
    if (is_latex(conversion))
        add_raw_node(
            out, "RawBlock", "latex",
            BOOK_STRING(conversion,
                        "\\begingroup\\fontsize{%s}{%s}\\selectfont\\setlength{\\tabcolsep}{3pt}",
                        decimal_string(conversion, size, 1),
                        decimal_string(conversion, LEADING * size, 1)));
    const struct node_list fields = add_table(out, "gounki-table");
    put_columns(conversion, add_list(fields), table, columns);
    if (same(conversion->format->raw, "openxml") && size < OFFICE_TYPE_SIZE - 1)
        conversion->half_points = (unsigned)(2 * size);
    put_rows(conversion, fields, table);
    conversion->half_points = 0;
    if (is_latex(conversion))
        add_raw_node(out, "RawBlock", "latex", "\\endgroup");
}

/* A chapter starts a page. A web page has none, and an EPUB starts a file at each chapter itself.
 */
static void put_chapter_break(struct pandoc_conversion *conversion, struct node_list out,
                              const gk_part *block)
{
    const struct pandoc_format *format = conversion->format;
    const bool is_first = block_words(block).list == conversion->book->document.parts.list + 1;
    if (starts_chapter(conversion->book, block) && format->rows != ROWS_BY_CSS &&
        (!is_first || conversion->book->contents))
        put_page_break(conversion, out);
}

/* The author's own heading is written by the caller, after this. */
static void put_block(struct pandoc_conversion *conversion, struct node_list out,
                      const gk_part *block)
{
    if (block->kind == GK_PART_HEADING || block->kind == GK_PART_SOLUTIONS) {
        conversion->heading_level = block->number;
        put_chapter_break(conversion, out, block);
    }
    if (block->kind == GK_PART_SOLUTIONS)
        put_own_heading(conversion, out, block, block->number, true);
    else if (block->kind == GK_PART_PARAGRAPH)
        put_paragraph(conversion, out, block);
    else if (block->kind == GK_PART_GAME)
        put_game_heading(conversion, out, block);
    else if (block->kind == GK_PART_ROW || block->kind == GK_PART_PUZZLES)
        put_figures(conversion, out, block);
    else if (block->kind == GK_PART_TABLE)
        put_table(conversion, out, block);
    else if (block->kind == GK_PART_RULE)
        add_object(out, NULL, "HorizontalRule");
    else if (block->kind == GK_PART_PAGE_BREAK)
        put_page_break(conversion, out);
    else if (block->kind == GK_PART_COLUMN_BREAK)
        put_break(conversion, out, conversion->format->column_break);
}

void put_book_blocks(struct pandoc_conversion *conversion, struct node_list out,
                     const struct slot *slot)
{
    for (const gk_part *block = slot->first; block && block <= slot->last;
         block = next_block(block))
        put_block(conversion, out, block);
}

/* ---- The list of contents ---- */

static void put_entry(struct pandoc_conversion *conversion, struct node_list out,
                      const struct contents_entry *entry)
{
    const struct slot *slot = slot_at(conversion, entry->block->place);
    const char *id = id_of_anchor(conversion, entry->block->text);
    out = begin_link(conversion, add_node(out, "Plain"), id);
    conversion->in_link = true;
    if (slot && entry->block->kind == GK_PART_HEADING)
        put_elements(conversion, out, node_field(slot->node, 2));
    else
        put_book_text(conversion, out, block_name(&conversion->book->document, entry->block));
    conversion->in_link = false;
    end_link(conversion, out, id);
}

/* Each level is a list within an item of the level above. */
void put_contents(struct pandoc_conversion *conversion, struct node_list out)
{
    const struct document *document = &conversion->book->document;
    struct node_list item =
        add_container(out, "Div", (struct node_attributes){.class = "gounki-contents"});
    struct node_list levels[CONTENTS_LEVELS] = {{0}};
    size_t depth = 0;
    put_book_text(conversion, add_node(add_node(item, "Para"), "Strong"),
                  language_word(conversion->book->language, "contents"));
    for (struct contents_entry entry = {.block = document->parts.list};
         next_contents_entry(document, &entry);) {
        if (depth < entry.level)
            levels[depth++] = add_node(item, "BulletList");
        else
            depth = entry.level;
        item = add_list(levels[depth - 1]);
        put_entry(conversion, item, &entry);
    }
}
