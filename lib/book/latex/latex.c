/* Typesets a document as LaTeX. Its look is all in the macros of booklet.tex, for an editor to
 * change. */
#include "book/latex/latex.h"

#include "base/chars.h"
#include "draw/render/render.h"

#include <math.h>

static const char *const macros[] = {
#include "booklet.tex.inc"
};

/* ---- The preamble ---- */

static void put_sizes(gk_text *out, double size)
{
    static const struct {
        const char *name;
        double scale;
    } sizes[] = {{"footnotesize", 0.8}, {"small", 0.9},  {"normalsize", 1},
                 {"large", 1.2},        {"Large", 1.44}, {"huge", 2.07}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        text_format(out, "\\renewcommand{\\%s}", sizes[i].name);
        PUT_DECIMALS(out, 2, "{\\fontsize{@bp}{@bp}\\selectfont}\n", sizes[i].scale * size,
                     1.2 * sizes[i].scale * size);
    }
}

static void put_geometry(const struct tex *tex)
{
    const struct page_plan *plan = &tex->plan;
    const struct page_margins *margins = &plan->margins;
    const double bleed = tex->book->bleed;
    const struct point paper = {plan->width + 2 * bleed, plan->height + 2 * bleed};
    gk_text *out = tex->out;
    PUT_DECIMALS(out, 2,
                 "\\usepackage[paperwidth=@bp,paperheight=@bp,twoside,\n"
                 "  top=@bp,outer=@bp,bottom=@bp,inner=@bp,\n"
                 "  footskip=@bp,columnsep=@bp]{geometry}\n",
                 paper.x, paper.y, margins->top + bleed, margins->outer + bleed,
                 margins->bottom + bleed, margins->inner + bleed, margins->bottom / 2,
                 plan->gutter);
    if (margins->bottom < 1.8 * plan->type_size)
        text_put(out, "\\pagestyle{empty}\n");
    if (bleed <= 0)
        return;
    PUT_DECIMALS(out, 2, "\\newcommand{\\gkboxes}{/TrimBox[@ @ @ @]/BleedBox[0 0 @ @]}\n", bleed,
                 bleed, paper.x - bleed, paper.y - bleed, paper.x, paper.y);
    text_put(
        out,
        "\\ifXeTeX\\AddToHook{shipout/background}{\\special{pdf:put @thispage <<\\gkboxes>>}}\n"
        "\\else\\ifLuaTeX\\edef\\pdfpageattr{\\pdfvariable pageattr}\\fi\n"
        "  \\expandafter\\pdfpageattr\\expandafter{\\gkboxes}\\fi\n");
}

static void put_preamble(struct tex *tex)
{
    const gk_book *book = tex->book;
    gk_text *out = tex->out;
    text_put(out, "\\RequirePackage{fix-cm}\n\\documentclass[10pt]{article}\n");
    tex_preamble(&book->style, out);
    put_geometry(tex);
    if (book->font_size > 0)
        put_sizes(out, book->font_size);
    for (size_t i = 0; i < COUNT_OF(macros); i++)
        text_put(out, macros[i]);
    if (book->article || book->puzzles.across)
        text_put(out, "\\renewcommand{\\gkgamefont}{\\bfseries}\n");
    text_put(out, "\\begin{document}\n\\raggedbottom\\raggedcolumns\\frenchspacing\n");
    if (book->first_page > 1)
        text_format(out, "\\setcounter{page}{%u}\n", book->first_page);
    if (book->chapters && tex->plan.margins.top >= 2 * tex->plan.type_size) {
        text_put(out, "\\gkheads");
        tex_argument(tex, book->printed_title);
        text_put(out, book->title_page ? "\n" : "\\thispagestyle{plain}\n");
    }
    text_put(out, book->title_page ? "\\gktitlepage" : "\\gktitle");
    tex_argument(tex, book->printed_title);
    tex_argument(tex, book->title_page ? book->printed_author : book->byline);
    if (book->title_page)
        tex_argument(tex, book->printed_date);
    text_char(out, '\n');
}

/* ---- Blocks ---- */

static void put_paragraph(struct tex *tex, const gk_part *block)
{
    gk_text *out = tex->out;
    const bool ragged = !tex->after_marker && !words_are_prose(block_words(block));
    text_put(out, block->style & STAYS_WITH_PREVIOUS ? "\\nopagebreak\n" : "");
    if (block->number)
        text_format(out, "\\begin{gkvariation}{%zu}\n",
                    block->number < DEEPEST_INDENT ? block->number : DEEPEST_INDENT);
    text_put(out, ragged ? "\\begin{gkmoves}\n" : "");
    tex_words(tex, block_words(block));
    text_put(out, ragged ? "\n\\end{gkmoves}" : "");
    text_put(out, block->number ? "\n\\end{gkvariation}\n\n" : "\n\n");
}

static void put_heading(struct tex *tex, const gk_part *block)
{
    const bool solutions = block->kind == GK_PART_SOLUTIONS;
    const size_t top = tex->document->top_heading, level = block->number;
    gk_text *out = tex->out;
    const char *name = block_name(tex->document, block);
    if (starts_chapter(tex->book, block)) {
        text_put(out, "\\gkchapter");
        tex_argument(tex, name);
        text_char(out, '{');
    } else if (solutions && has_puzzle_pages(tex->book))
        text_put(out, "\\clearpage\n\\gkheading{1}{\\centering");
    else
        text_format(out, "\\gkheading{%zu}{", level);
    text_format(out, "\\pdfbookmark[%zu]", level - top + 1);
    tex_argument(tex, name);
    text_format(out, "{heading-%zu}", (size_t)(block - tex->document->parts.list));
    if (*block->text) {
        text_put(out, "\\gkanchor");
        tex_anchor(out, block->text);
    }
    tex_words(tex, block_words(block));
    text_put(out, "}\n\n");
}

static void put_code(struct tex *tex, const gk_part *block)
{
    const double size = tex->plan.type_size;
    const struct words lines = block_words(block);
    PUT_DECIMALS(tex->out, 2, "\\begin{gkcode}{@bp}\n",
                 size * code_shrink(lines, tex->walk.width / size - 0.7) * CODE_SCALE);
    for (size_t i = 0; i < lines.count; i++)
        tex_code_line(tex, lines.list[i].text);
    text_put(tex->out, "\\end{gkcode}\n\n");
}

static void put_game(struct tex *tex, size_t index)
{
    const struct book_game *game = &tex->document->games[index];
    text_format(tex->out, "\\renewcommand{\\gkpending}{\\gkanchor{gk.game-%zu}}\n", index + 1);
    text_put(tex->out, "\\gkgame{");
    if (game->number)
        text_format(tex->out, "%zu. ", game->number);
    text_char(tex->out, '}');
    tex_argument(tex, game->heading);
    tex_argument(tex, game->players);
    tex_argument(tex, game->details);
    text_put(tex->out, "\n\n");
}

static void put_contents(struct tex *tex)
{
    const gk_book *book = tex->book;
    gk_text *out = tex->out;
    text_put(out, book->chapters ? "\\gkchapter" : "\\gkheading{1}");
    for (int i = 0; i <= book->chapters; i++)
        tex_argument(tex, language_word(book->language, "contents"));
    for (struct contents_entry entry = {.block = tex->document->parts.list};
         next_contents_entry(tex->document, &entry);) {
        const bool major = entry.level == 1 && entry.block->kind != GK_PART_GAME;
        text_format(out, "\n\\gkentry{%zu}{%s", entry.level, major ? "\\textbf" : "");
        tex_argument(tex, block_name(tex->document, entry.block));
        text_char(out, '}');
        tex_anchor(out, entry.block->text);
    }
    text_put(out, book->title_page || book->chapters ? "\n\\clearpage\n" : "\n\\bigskip\n");
}

static void put_marker(const struct tex *tex)
{
    const struct open_block *list = walk_list(&tex->walk);
    if (list->block->kind == GK_PART_NUMBERS)
        text_format(tex->out, "\\gkitem{%zu.}", list->block->number + list->items - 1);
    else
        text_put(tex->out, tex->walk.lists % 2 ? "\\gkitem{$\\bullet$}" : "\\gkitem{--}");
}

static void put_end(const struct tex *tex, size_t kind)
{
    if (kind == GK_PART_ITEM)
        text_put(tex->out, tex->after_marker ? "\\par\n" : "");
    else if (kind != GK_PART_GAME)
        text_put(tex->out, kind == GK_PART_QUOTE ? "\\end{gkquote}\n\n" : "\\end{gklist}\n\n");
}

static void put_block(struct tex *tex, const gk_part *block)
{
    const gk_part_kind kind = block->kind;
    if (kind == GK_PART_PARAGRAPH) {
        put_paragraph(tex, block);
    } else if (kind == GK_PART_HEADING || kind == GK_PART_SOLUTIONS) {
        put_heading(tex, block);
    } else if (kind == GK_PART_CODE) {
        put_code(tex, block);
    } else if (kind == GK_PART_RULE) {
        text_put(tex->out, "\\gkrule\n\n");
    } else if (kind == GK_PART_PAGE_BREAK || kind == GK_PART_COLUMN_BREAK) {
        text_put(tex->out, kind == GK_PART_COLUMN_BREAK && tex->in_columns ? "\\columnbreak\n\n"
                                                                           : "\\clearpage\n\n");
    } else if (kind == GK_PART_TABLE) {
        tex_table(tex, block);
    } else if (kind == GK_PART_ROW || kind == GK_PART_PUZZLES) {
        (kind == GK_PART_ROW ? tex_figures
                             : tex_puzzles)(tex, block_illustrations(tex->document, block));
    } else if (kind == GK_PART_CONTENTS) {
        put_contents(tex);
    } else if (kind == GK_PART_GAME) {
        put_game(tex, block->item);
    } else if (kind == GK_PART_ITEM) {
        put_marker(tex);
    } else if (kind == GK_PART_END) {
        put_end(tex, block->number);
    } else {
        PUT_DECIMALS(tex->out, 2,
                     kind == GK_PART_QUOTE ? "\\begin{gkquote}{@bp}\n" : "\\begin{gklist}{@bp}\n",
                     tex->walk.left - tex->walk.open[tex->walk.depth - 1].left);
    }
    tex->after_marker = kind == GK_PART_ITEM;
}

/* The height that columns need if they start with figures, under any headings; or else 0. */
static double room_for_first_figures(const struct tex *tex)
{
    const struct page_plan *plan = &tex->plan;
    const gk_part *block = tex->walk.block;
    double lines = 3, height = 0; /* the lines are for a title and a caption */
    for (; block && (block->kind == GK_PART_HEADING || block->kind == GK_PART_GAME);
         block = next_block(block))
        lines += block->kind == GK_PART_GAME ? 5 : 3;
    if (!block || (block->kind != GK_PART_ROW && block->kind != GK_PART_PUZZLES))
        return 0;
    const struct illustrations all = block_illustrations(tex->document, block);
    const struct row_plan row = plan_row(tex->book, plan, all, plan->column_width);
    for (size_t i = 0; i < row.across && i < all.count; i++)
        height = fmax(height, illustration_size(&all.list[i], &row).y);
    return fmin(height + lines * LEADING * plan->type_size, 0.9 * plan->text_height);
}

/* Columns that start low on a page would let their first figure run into the margin, so they are
 * told how much room they need. */
static void set_columns(struct tex *tex, bool wanted, bool may_start_low)
{
    if (wanted && !tex->in_columns) {
        text_format(tex->out, "\\begin{multicols}{%u}", tex->plan.columns);
        const double room = may_start_low ? room_for_first_figures(tex) : 0;
        if (room > 0)
            PUT_DECIMALS(tex->out, 2, "[][@bp]", room);
        text_char(tex->out, '\n');
    } else if (!wanted && tex->in_columns) {
        text_put(tex->out, "\\end{multicols}\n");
        /* At the end of the columns, TeX goes back to the language that it used before them. */
        tex->hyphenation = NULL;
    }
    tex->in_columns = wanted;
}

static void set_language(struct tex *tex)
{
    const char *name = language_word(tex->walk.language, "babel");
    int size = 0;
    while (is_letter(name[size]))
        size++;
    if (name != tex->hyphenation && (tex->walk.language || tex->other_languages))
        text_format(tex->out, "\\gklanguage{%.*s}\n", size, name);
    tex->hyphenation = name;
    tex->other_languages |= tex->walk.language != NULL;
}

gk_status typeset_latex(gk_book *book, gk_text *out, gk_text *why)
{
    struct tex tex = {.book = book, .document = &book->document, .out = out};
    const size_t start = out->size;
    const gk_status status = plan_page(book, &tex.plan, why);
    if (status != GK_OK)
        return status;
    tex.plan.type_size = book->font_size > 0 ? book->font_size : 10;
    put_preamble(&tex);
    bool may_start_low = false;
    for (tex.walk = walk_begin(book, &tex.plan); !out->failed && walk_next(&tex.walk);) {
        if (tex.walk.block->kind != GK_PART_END) {
            set_columns(&tex,
                        tex.plan.columns > 1 && !tex.walk.wide &&
                            tex.walk.block->kind != GK_PART_PAGE_BREAK,
                        may_start_low);
            may_start_low = tex.walk.block->kind != GK_PART_HEADING;
            set_language(&tex);
        }
        put_block(&tex, tex.walk.block);
    }
    set_columns(&tex, false, false);
    text_put(out, "\\end{document}\n");
    tex_check_letters(out, start, &book->warnings);
    return GK_OK;
}
