/* Typesets a booklet as one web page, which needs no other file and reads without its script. */
#include "base/escape.h"
#include "draw/book/book.h"
#include "draw/render/render.h"

#include <math.h>

#define PAGE_FONTS "P052,Palatino,Palatino Linotype,Noto Serif,Georgia,serif"

static const char style_sheet[] = {
#include "page.css.inc"
    '\0'};

static const char script[] = {
#include "page.js.inc"
    '\0'};

struct page {
    gk_book *book;
    struct style style;
    gk_text *out;
    const struct chapter *chapter; /* that has begun */
};

static void put_element(gk_text *out, const char *open, const char *content, const char *close)
{
    if (!*content)
        return;
    text_put(out, open);
    escape_xml(out, content);
    text_put(out, close);
}

static void put_board(struct page *page, const struct figure *figure)
{
    const double width = figure_width(page->book, figure, INFINITY, INFINITY);
    if (scene_lay_out(&page->book->scene, figure, &page->style, width, 0) == GK_OK)
        svg_element(&page->book->scene, figure, &page->style, page->out);
    else
        page->out->failed = true;
}

static void put_runs(struct page *page, struct range runs)
{
    gk_text *out = page->out;
    for (size_t i = runs.first; i < runs.end; i++) {
        const struct run *run = &page->book->document.runs[i];
        const char *tag = run->emphasis & EMPHASIS_BOLD ? "b"
                          : run->kind == RUN_MOVE       ? "span"
                                                        : NULL;
        if (tag && run->node == NONE)
            text_format(out, "<%s>", tag);
        else if (tag)
            text_format(out, "<%s class=\"move\" data-node=\"%zu\">", tag, run->node);
        if (run->kind == RUN_BREAK)
            text_put(out, "<br>");
        else
            escape_xml(out, run->text);
        if (tag)
            text_format(out, "</%s>", tag);
    }
}

static void put_figure(struct page *page, const struct plate *plate)
{
    text_put(page->out, "<figure>\n");
    put_board(page, plate->figure);
    text_put(page->out, "<figcaption dir=\"auto\">");
    put_element(page->out, "<small>", text_string(&plate->figure->notes), "</small>");
    put_runs(page, plate->caption);
    text_put(page->out, "</figcaption>\n</figure>\n");
}

static void put_paragraph(struct page *page, const struct block *block)
{
    gk_text *out = page->out;
    bool moves = false;
    for (size_t i = block->content.first; i < block->content.end; i++)
        moves |= page->book->document.runs[i].kind == RUN_MOVE;
    text_put(out, moves ? "<p" : "<p dir=\"auto\"");
    if (block->level)
        text_format(out, " class=\"variation\" style=\"--depth:%zu\"",
                    block->level < DEEPEST_INDENT ? block->level : DEEPEST_INDENT);
    text_char(out, '>');
    put_runs(page, block->content);
    text_put(out, "</p>\n");
}

static void put_name(gk_text *out, const struct chapter *chapter)
{
    text_put(out, "<h2>");
    if (chapter->number)
        text_format(out, "<span class=\"number\">%zu</span> ", chapter->number);
    put_element(out, "<bdi>", text_string(&chapter->heading), "</bdi>");
    text_put(out, "</h2>\n");
}

static void begin_chapter(struct page *page, size_t index)
{
    const struct chapter *chapter = page->chapter = &page->book->document.chapters[index];
    gk_text *out = page->out;
    text_format(out, "<section class=\"game\" id=\"game-%zu\">\n<header>\n", index + 1);
    put_name(out, chapter);
    put_element(out, "<p class=\"players\">", text_string(&chapter->players), "</p>\n");
    put_element(out, "<p class=\"details\">", text_string(&chapter->details), "</p>\n");
    text_put(out, "</header>\n<div class=\"text\">\n");
}

static void end_chapter(struct page *page)
{
    gk_text *out = page->out;
    text_put(out, "</div>\n<div class=\"board\">\n");
    put_board(page, &page->chapter->board);
    text_put(out, "<p class=\"status\" aria-live=\"polite\">Final position</p>\n</div>\n"
                  "<script type=\"application/json\" class=\"steps\">");
    text_join(out, &page->chapter->steps);
    text_put(out, "</script>\n</section>\n");
}

static void put_contents(const struct page *page)
{
    const struct document *document = &page->book->document;
    put_element(page->out, "<nav>\n<h2>", language_word(page->book->language, "contents"),
                "</h2>\n<ol>\n");
    for (size_t i = 0; i < document->chapter_count; i++) {
        text_format(page->out, "<li><a href=\"#game-%zu\">", i + 1);
        escape_xml(page->out, text_string(&document->chapters[i].heading));
        text_put(page->out, "</a></li>\n");
    }
    text_put(page->out, "</ol>\n</nav>\n");
}

static void put_puzzles(struct page *page, const struct block *block)
{
    const struct document *document = &page->book->document;
    gk_text *out = page->out;
    text_format(out, "<div class=\"puzzles\" style=\"--across:%zu\">\n", block->across);
    for (size_t i = block->content.first; i < block->content.end; i++) {
        const struct plate *plate = &document->plates[i];
        text_put(out, "<section>\n");
        put_name(out, &document->chapters[plate->chapter]);
        put_figure(page, plate);
        text_format(out, "<a href=\"#game-%zu\">", plate->chapter + 1);
        put_element(out, "", language_word(block->language, "solution"), "</a>\n</section>\n");
    }
    text_put(out, "</div>\n");
}

static void put_block(struct page *page, const struct block *block)
{
    if (block->kind == BLOCK_PARAGRAPH)
        put_paragraph(page, block);
    else if (block->kind == BLOCK_FIGURES)
        put_figure(page, &page->book->document.plates[block->content.first]);
    else if (block->kind == BLOCK_PUZZLES)
        put_puzzles(page, block);
    else if (block->kind == BLOCK_CONTENTS)
        put_contents(page);
    else if (block->kind == BLOCK_SOLUTIONS)
        put_element(page->out, "<h2 class=\"solutions\">",
                    language_word(block->language, "solutions"), "</h2>\n");
    else if (block->kind == BLOCK_GAME)
        begin_chapter(page, block->chapter);
    else if (block->kind == BLOCK_END && block->ends == BLOCK_GAME)
        end_chapter(page);
}

gk_status typeset_html(gk_book *book, const char *title, gk_text *out)
{
    struct page page = {.book = book, .style = style_for(&book->style, false), .out = out};
    text_put(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    put_element(out, "<title>", title, "</title>\n");
    text_format(out, "<style>\n%sbody { font-family: ", style_sheet);
    css_families(&page.style, PAGE_FONTS, out);
    put_element(out, "; }\n</style>\n</head>\n<body>\n<main>\n<h1 dir=\"auto\">", title, "</h1>\n");
    for (size_t i = 0; i < book->document.whole.count; i++)
        put_block(&page, &book->document.whole.list[i]);
    text_put(out, "</main>\n<script type=\"application/json\" id=\"parts\">");
    parts_write(&book->parts, out);
    text_format(out, "</script>\n<script>\n%s</script>\n</body>\n</html>\n", script);
    return GK_OK;
}
