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
    gk_text slice;
};

static void put_slice(struct page *page, const gk_text *text, size_t start, size_t end)
{
    text_cut(&page->slice, 0);
    text_add(&page->slice, text->data + start, end - start);
    escape_xml(page->out, text_string(&page->slice));
}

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

static void put_figure(struct page *page, const struct figure *figure)
{
    text_put(page->out, "<figure>\n");
    put_board(page, figure);
    text_put(page->out, "<figcaption dir=\"auto\">");
    put_element(page->out, "<small>", text_string(&figure->notes), "</small>");
    escape_xml(page->out, text_string(&figure->caption));
    text_put(page->out, "</figcaption>\n</figure>\n");
}

static void put_paragraph(struct page *page, const struct chapter *chapter,
                          const struct block *block)
{
    gk_text *out = page->out;
    const char *tag = block->depth ? "span" : "b";
    text_put(out, block->first_span == block->end_span ? "<p dir=\"auto\"" : "<p");
    if (block->depth)
        text_format(out, " class=\"variation\" style=\"--depth:%zu\"",
                    block->depth < DEEPEST_INDENT ? block->depth : DEEPEST_INDENT);
    text_char(out, '>');
    size_t at = block->start;
    for (size_t i = block->first_span; i < block->end_span; i++) {
        const struct span *span = &chapter->spans[i];
        put_slice(page, &chapter->text, at, span->start);
        if (span->node == NONE)
            text_format(out, "<%s>", tag);
        else
            text_format(out, "<%s class=\"move\" data-node=\"%zu\">", tag, span->node);
        put_slice(page, &chapter->text, span->start, span->end);
        text_format(out, "</%s>", tag);
        at = span->end;
    }
    put_slice(page, &chapter->text, at, block->end);
    text_put(out, "</p>\n");
}

static void put_chapter(struct page *page, size_t index)
{
    const struct chapter *chapter = &page->book->chapters[index];
    gk_text *out = page->out;
    text_format(out, "<section class=\"game\" id=\"game-%zu\">\n<header>\n<h2>", index + 1);
    if (page->book->chapter_count > 1)
        text_format(out, "<span class=\"number\">%zu</span> ", index + 1);
    put_element(out, "<bdi>", text_string(&chapter->heading), "</bdi>");
    text_put(out, "</h2>\n");
    put_element(out, "<p class=\"players\">", text_string(&chapter->players), "</p>\n");
    put_element(out, "<p class=\"details\">", text_string(&chapter->details), "</p>\n");
    text_put(out, "</header>\n<div class=\"text\">\n");
    for (size_t i = 0; i < chapter->block_count; i++)
        if (chapter->blocks[i].figure)
            put_figure(page, chapter->blocks[i].figure);
        else
            put_paragraph(page, chapter, &chapter->blocks[i]);
    text_put(out, "</div>\n<div class=\"board\">\n");
    put_board(page, &chapter->board);
    text_put(out, "<p class=\"status\" aria-live=\"polite\">Final position</p>\n</div>\n"
                  "<script type=\"application/json\" class=\"steps\">");
    text_join(out, &chapter->steps);
    text_put(out, "</script>\n</section>\n");
}

static void put_contents(const struct page *page)
{
    text_put(page->out, "<nav>\n<h2>Contents</h2>\n<ol>\n");
    for (size_t i = 0; i < page->book->chapter_count; i++) {
        text_format(page->out, "<li><a href=\"#game-%zu\">", i + 1);
        escape_xml(page->out, text_string(&page->book->chapters[i].heading));
        text_put(page->out, "</a></li>\n");
    }
    text_put(page->out, "</ol>\n</nav>\n");
}

static void put_puzzles(struct page *page)
{
    gk_text *out = page->out;
    text_format(out, "<div class=\"puzzles\" style=\"--across:%u\">\n", page->book->puzzles_across);
    for (size_t i = 0; i < page->book->chapter_count; i++) {
        text_format(out, "<section>\n<h2><span class=\"number\">%zu</span> ", i + 1);
        put_element(out, "<bdi>", text_string(&page->book->chapters[i].heading), "</bdi>");
        text_put(out, "</h2>\n");
        put_figure(page, &page->book->chapters[i].puzzle);
        text_format(out, "<a href=\"#game-%zu\">Solution</a>\n</section>\n", i + 1);
    }
    text_put(out, "</div>\n<h2 class=\"solutions\">Solutions</h2>\n");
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
    if (book->puzzles_across)
        put_puzzles(&page);
    else if (book->chapter_count > 1)
        put_contents(&page);
    for (size_t i = 0; i < book->chapter_count; i++)
        put_chapter(&page, i);
    text_put(out, "</main>\n<script type=\"application/json\" id=\"parts\">");
    parts_write(&book->parts, out);
    text_format(out, "</script>\n<script>\n%s</script>\n</body>\n</html>\n", script);
    const gk_status status = text_status(&page.slice);
    text_release(&page.slice);
    return status;
}
