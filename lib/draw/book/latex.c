/* Typesets a booklet as a LaTeX document. Its look is all in a few macros, for an editor to change.
 */
#include "base/chars.h"
#include "draw/book/book.h"
#include "draw/render/render.h"

#include <math.h>

enum { SOURCE_WIDTH = 90, LONGEST_WORD = 22, LONGEST_PIECE = 14 };

static const char macros[] =
    "\\usepackage{multicol}\\maxbalancingoverflow=0pt\n"
    "\\usepackage[hidelinks,unicode]{hyperref}\n"
    "\\setlength{\\parindent}{0pt}\n"
    "\\setlength{\\parskip}{3pt plus 1pt}\n"
    "\\clubpenalty=10000 \\widowpenalty=10000 \\emergencystretch=3em\n"
    "\\makeatletter\n"
    "% number, heading, players, details\n"
    "\\newcommand{\\gkgame}[4]{\\par\\addpenalty{-300}\\addvspace{14pt}%\n"
    "  \\vbox{\\raggedright\\parskip=1pt\\hrule\\kern5pt\\phantomsection\n"
    "    \\addcontentsline{toc}{subsection}{#1#2}{\\large\\bfseries#1#2\\par}%\n"
    "    #3\\par{\\itshape#4\\par}}\\nobreak\\@afterindentfalse\\@afterheading}\n"
    "\\renewcommand{\\l@subsection}{\\@dottedtocline{2}{0pt}{2em}}\n"
    "\\makeatother\n"
    "\\newcommand{\\gkmain}[1]{\\mbox{\\bfseries#1}}\n"
    "\\newcommand{\\gkmove}[1]{\\mbox{#1}}\n"
    "\\newenvironment{gkvariation}[1]{\\par\\small\\advance\\leftskip by #1em\\relax}{\\par}\n"
    "% picture, notes, caption\n"
    "\\newcommand{\\gkfigure}[3]{\\par\\vbox{\\centering\\parskip=0pt\\kern4pt\n"
    "  #1\\par{\\footnotesize#2\\par}{\\small\\itshape#3\\par}\\kern5pt}}\n"
    "% width, height, heading, picture, caption\n"
    "\\newcommand{\\gkpuzzle}[5]{\\parbox[b][#2][c]{#1}{\\centering\n"
    "  \\textbf{#3}\\par#4\\par{\\small\\itshape#5\\par}}}\n";

struct document {
    gk_book *book;
    const struct page_plan *plan;
    struct style style;
    gk_text *out;
};

static void put_argument(gk_text *out, const gk_text *text)
{
    text_char(out, '{');
    tex_text(out, text_string(text), text->size);
    text_char(out, '}');
}

static void put_length(gk_text *out, const char *before, double points, const char *after)
{
    text_put(out, before);
    text_decimal(out, points, 2);
    text_format(out, "bp%s", after);
}

static void put_picture(const struct document *document, const struct figure *figure, double width)
{
    struct scene *scene = &document->book->scene;
    text_put(document->out, "{%\n");
    if (scene_lay_out(scene, figure, &document->style, width, 0) == GK_OK)
        tikz_picture(scene, document->out);
    else
        document->out->failed = true;
    text_char(document->out, '}');
}

/* A word as long as an address may break after a sign, and anywhere if it has none. */
static void put_word(gk_text *out, const char *word, size_t size)
{
    size_t start = 0;
    for (size_t at = 1; size > LONGEST_WORD && at < size; at++)
        if (is_alnum(word[at]) &&
            (is_one_of(word[at - 1], "/.,_-=&?") || at - start >= LONGEST_PIECE)) {
            tex_text(out, word + start, at - start);
            text_put(out, "\\allowbreak%\n");
            start = at;
        }
    tex_text(out, word + start, size - start);
}

/* Prose, with some of its spaces as line ends, since TeX cannot read a line of any length. */
static void put_prose(gk_text *out, const char *text, size_t size, size_t *line_start)
{
    for (size_t at = 0; at < size;) {
        const char *space = memchr(text + at, ' ', size - at);
        const size_t word = space ? (size_t)(space - text) - at : size - at;
        put_word(out, text + at, word);
        at += word + 1;
        if (space && out->size - *line_start > SOURCE_WIDTH) {
            text_char(out, '\n');
            *line_start = out->size;
        } else if (space) {
            text_char(out, ' ');
        }
    }
}

static void put_paragraph(gk_text *out, const struct chapter *chapter, const struct block *block)
{
    const char *text = chapter->text.data;
    text_put(out, block->clings ? "\\nopagebreak\n" : "");
    if (block->depth)
        text_format(out, "\\begin{gkvariation}{%zu}\n",
                    block->depth < DEEPEST_INDENT ? block->depth : DEEPEST_INDENT);
    size_t at = block->start, line_start = out->size;
    for (size_t i = block->first_span; i < block->end_span; i++) {
        const struct span *span = &chapter->spans[i];
        put_prose(out, text + at, span->start - at, &line_start);
        text_put(out, block->depth ? "\\gkmove{" : "\\gkmain{");
        tex_text(out, text + span->start, span->end - span->start);
        text_char(out, '}');
        at = span->end;
    }
    put_prose(out, text + at, block->end - at, &line_start);
    text_put(out, block->depth ? "\n\\end{gkvariation}\n\n" : "\n\n");
}

static void put_chapter(const struct document *document, size_t index)
{
    const struct chapter *chapter = &document->book->chapters[index];
    gk_text *out = document->out;
    if (document->book->chapter_count > 1)
        text_format(out, "\\gkgame{%zu. }", index + 1);
    else
        text_put(out, "\\gkgame{}");
    put_argument(out, &chapter->heading);
    put_argument(out, &chapter->players);
    put_argument(out, &chapter->details);
    text_put(out, "\n\n");
    for (size_t i = 0; i < chapter->block_count; i++) {
        const struct figure *figure = chapter->blocks[i].figure;
        if (!figure) {
            put_paragraph(out, chapter, &chapter->blocks[i]);
            continue;
        }
        text_put(out, "\\gkfigure");
        put_picture(document, figure,
                    figure_width(document->book, figure, document->plan->column_width - 1,
                                 document->plan->text_height));
        put_argument(out, &figure->notes);
        put_argument(out, &figure->caption);
        text_put(out, "\n\n");
    }
}

static void put_puzzles(const struct document *document)
{
    const gk_book *book = document->book;
    const double title_room = 80, words_room = 48;
    const double width = document->plan->text_width / book->puzzles_across - 0.5;
    const double height = (document->plan->text_height - title_room) / book->puzzles_down - 5;
    gk_text *out = document->out;
    for (size_t i = 0; i < book->chapter_count; i++) {
        const struct chapter *chapter = &book->chapters[i];
        put_length(out, "\\gkpuzzle{", width, "}");
        put_length(out, "{", height, "}");
        text_format(out, "{%zu. ", i + 1);
        tex_text(out, chapter->heading.data, chapter->heading.size);
        text_char(out, '}');
        put_picture(document, &chapter->puzzle,
                    puzzle_width(book, &chapter->puzzle, 0.96 * width,
                                 fmax(height - words_room, height / 2)));
        put_argument(out, &chapter->puzzle.caption);
        if ((i + 1) % ((size_t)book->puzzles_across * book->puzzles_down) == 0)
            text_put(out, "\n\\clearpage\n");
        else
            text_put(out, (i + 1) % book->puzzles_across ? "%\n" : "\n\n");
    }
    text_put(out, "\\clearpage\n\\pdfbookmark[1]{Solutions}{solutions}\n"
                  "{\\centering\\Large\\bfseries Solutions\\par}\n");
}

static void put_preamble(const struct document *document, const char *title)
{
    const struct page_plan *plan = document->plan;
    gk_text *out = document->out;
    text_put(out, "\\documentclass[10pt]{article}\n");
    tex_preamble(&document->style, out);
    put_length(out, "\\usepackage[paperwidth=", plan->width, ",");
    put_length(out, "paperheight=", plan->height, ",\n");
    put_length(out, "  hmargin=", plan->side, ",");
    put_length(out, "vmargin=", plan->top, ",");
    put_length(out, "footskip=", plan->bottom / 2, ",");
    put_length(out, "columnsep=", plan->gutter, "]{geometry}\n");
    text_put(out, macros);
    text_put(out, "\\begin{document}\n\\raggedright\\raggedbottom\\raggedcolumns\\frenchspacing\n"
                  "{\\centering\\huge\\bfseries ");
    tex_text(out, title, strlen(title));
    text_put(out, "\\par}\\bigskip\n");
}

gk_status typeset_latex(gk_book *book, const struct page_plan *plan, const char *title,
                        gk_text *out)
{
    const struct document document = {book, plan, style_for(&book->style, true), out};
    const size_t start = out->size;
    put_preamble(&document, title);
    if (book->puzzles_across)
        put_puzzles(&document);
    else if (book->chapter_count > 1)
        text_put(out, "\\tableofcontents\\bigskip\n");
    if (plan->columns > 1)
        text_format(out, "\\begin{multicols}{%u}\n", plan->columns);
    for (size_t i = 0; i < book->chapter_count; i++)
        put_chapter(&document, i);
    text_put(out, plan->columns > 1 ? "\\end{multicols}\n" : "");
    text_put(out, "\\end{document}\n");
    tex_check_letters(out, start, &book->warnings);
    return GK_OK;
}
