/* Typesets a document as one web page, which needs no other file and reads without its script. */
#include "book/web/html.h"

#include "base/escape.h"
#include "draw/render/render.h"
#include "language/language.h"

#define PAGE_FONTS "P052,Palatino,Palatino Linotype,Noto Serif,Georgia,serif"

static const char style_sheet[] = {
#include "page.css.inc"
    '\0'};

static const char script[] = {
#include "page.js.inc"
    '\0'};

static void put_phrase(const struct web_page *page, const char *open, const char *key,
                       const char *close)
{
    html_element(page->out, open, language_word(page->book->language, key), close);
}

/* Appends an element that holds JSON for the script. A "<" can only be in a string, where it is
 * escaped so that no text can end the element. */
static void put_data(gk_text *out, const char *class_name, const gk_text *json)
{
    text_format(out, "<script type=\"application/json\" class=\"%s\">\n", class_name);
    for (const char *at = text_string(json); *at;) {
        const size_t size = strcspn(at, "<");
        text_add(out, at, size);
        text_put(out, at[size] ? "\\u003c" : "");
        at += size + (at[size] != '\0');
    }
    text_put(out, "\n</script>\n");
    out->failed |= json->failed;
}

/* ---- Games ---- */

static void put_name(const struct web_page *page, const struct book_game *game)
{
    text_put(page->out, "<h2>");
    if (game->number)
        text_format(page->out, "<span class=\"number\">%zu</span> ", game->number);
    html_element(page->out, "<bdi>", game->heading, "</bdi>");
    text_put(page->out, "</h2>");
}

/* A solution stays folded until the reader asks for it. */
static void begin_game(struct web_page *page, size_t index)
{
    const struct book_game *game = &page->document->games[index];
    gk_text *out = page->out;
    page->game = index;
    if (game->puzzle) {
        put_phrase(page, "<details>\n<summary title=\"", "page-show-solution", "\">");
        put_name(page, game);
        text_put(out, "</summary>\n");
    }
    text_format(out, "<section class=\"game\" id=\"game-%zu\">\n<header>\n", index + 1);
    if (game->puzzle) {
        text_format(out, "<p class=\"way-back\"><a href=\"#puzzle-%zu\">", index + 1);
        put_phrase(page, "", "page-to-puzzle", "");
        text_put(out, "</a></p>");
    } else {
        put_name(page, game);
    }
    html_element(out, "\n<p class=\"players\">", game->players, "</p>");
    html_element(out, "\n<p class=\"details\">", game->details, "</p>");
    text_put(out, "\n</header>\n<div class=\"text\">\n");
}

static void put_board_and_steps(struct web_page *page, const struct book_game *game)
{
    gk_text *out = page->out;
    text_put(out, "<div class=\"board\">\n");
    html_board(page, &game->board, 0);
    text_put(out, "<p class=\"readout\" aria-live=\"polite\"><span class=\"status\">");
    put_phrase(page, "", "page-final", "");
    text_put(out, "</span></p>\n");
    html_element(out, "<p class=\"captures\">", text_string(&game->board.notes), "</p>\n");
    text_put(out, "</div>\n");
    put_data(out, "steps", &game->steps);
    text_put(out, "</section>\n");
}

static void end_game(struct web_page *page)
{
    const struct book_game *game = &page->document->games[page->game];
    text_put(page->out, "</div>\n");
    put_board_and_steps(page, game);
    text_put(page->out, game->puzzle ? "</details>\n" : "");
    page->game = NONE;
}

/* Adds the boards of the games whose moves appear only in prose. */
static void put_floating_boards(struct web_page *page)
{
    for (size_t i = 0; i < page->document->game_count; i++) {
        if (!page->document->games[i].in_prose)
            continue;
        text_format(page->out, "<section class=\"game floating\" id=\"game-%zu\" hidden>\n", i + 1);
        put_board_and_steps(page, &page->document->games[i]);
    }
}

static void put_contents(const struct web_page *page)
{
    text_put(page->out, "<nav>\n");
    put_phrase(page, "<h2>", "contents", "</h2>\n");
    text_put(page->out, "<ol>\n");
    for (struct contents_entry entry = {.block = page->document->parts.list};
         next_contents_entry(page->document, &entry);) {
        text_format(page->out, "<li style=\"margin-left:%zuem\">", entry.level - 1);
        html_element(page->out, "<a href=\"#", entry.block->text, "\">");
        html_element(page->out, "", block_name(page->document, entry.block), "</a></li>\n");
    }
    text_put(page->out, "</ol>\n</nav>\n");
}

static void put_puzzles(struct web_page *page, const gk_part *block)
{
    gk_text *out = page->out;
    const struct illustrations puzzles = block_illustrations(page->document, block);
    text_format(out, "<div class=\"puzzles\" style=\"--across:%u;--down:%u\">\n",
                puzzles.list->grid.across, puzzles.list->grid.down);
    for (size_t i = 0; i < puzzles.count; i++) {
        const struct illustration *illustration = &puzzles.list[i];
        text_format(out, "<section id=\"puzzle-%zu\">\n", illustration->game + 1);
        put_name(page, &page->document->games[illustration->game]);
        html_illustration(page, illustration);
        if (!page->document->games[illustration->game].unsolved) {
            text_format(out, "<p class=\"actions\"><a href=\"#game-%zu\">", illustration->game + 1);
            put_phrase(page, "", "solution", "</a></p>\n");
        }
        text_put(out, "</section>\n");
    }
    text_put(out, "</div>\n");
}

static void put_block(struct web_page *page, const gk_part *block)
{
    if (block->kind == GK_PART_GAME) {
        begin_game(page, block->item);
    } else if (block->kind == GK_PART_END && block->number == GK_PART_GAME) {
        end_game(page);
    } else if (block->kind == GK_PART_PUZZLES) {
        put_puzzles(page, block);
    } else if (block->kind == GK_PART_CONTENTS) {
        put_contents(page);
    } else if (block->kind == GK_PART_SOLUTIONS) {
        text_format(page->out, "<div class=\"solutions\" id=\"%s\">\n<h2>", block->text);
        html_words(page, block_words(block));
        text_put(page->out, "</h2>\n");
        page->in_solutions = true;
    } else {
        html_block(page, block);
    }
}

/* ---- The page ---- */

static void put_shared(const struct web_page *page)
{
    static const char *const keys[] = {
        "page-start",          "page-back",           "page-forward",     "page-end",
        "page-main-line",      "page-captures",       "page-try",         "page-right",
        "page-wrong",          "page-in-variation",   "page-solved",      "page-wins-too",
        "page-again",          "page-close",          "page-entry-board", "page-entry-pick",
        "page-entry-move",     "page-entry-drop",     "page-entry-exit",  "page-entry-ask-target",
        "page-entry-ask-drop", "page-entry-ask-whole"};
    gk_text json = {0};
    gk_json_open(&json, NULL, '{');
    gk_json_open(&json, "words", '{');
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        gk_json_string(&json, keys[i] + strlen("page-"),
                       language_word(page->book->language, keys[i]));
    gk_json_close(&json, '}');
    gk_json_open(&json, "fragments", '[');
    for (size_t i = 0; i < page->book->fragments.count; i++)
        gk_json_string(&json, NULL, page->book->fragments.keys[i].text);
    gk_json_close(&json, ']');
    gk_json_open(&json, "moves", '[');
    for (size_t i = 0; i < page->book->moves.count; i++)
        gk_json_raw(&json, NULL, page->book->moves.keys[i].text);
    gk_json_close(&json, ']');
    gk_json_close(&json, '}');
    put_data(page->out, "shared", &json);
    text_release(&json);
}

static void put_head(const struct web_page *page)
{
    gk_text *out = page->out;
    put_phrase(page, "<!DOCTYPE html>\n<html lang=\"", "tag", "\">\n");
    text_put(out, "<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    html_element(out, "<title>", page->book->printed_title, "</title>\n");
    html_element(out, "<meta name=\"author\" content=\"", page->book->printed_author, "\">\n");
    text_format(out, "<style>\n%sbody { font-family: ", style_sheet);
    css_families(&page->book->style, PAGE_FONTS, out);
    text_put(out, "; }\n</style>\n</head>\n");
}

gk_status typeset_html(gk_book *book, gk_text *out)
{
    struct web_page page = {book, &book->document, out, .game = NONE};
    put_head(&page);
    text_put(out, book->article ? "<body class=\"article\">\n<main>\n" : "<body>\n<main>\n");
    html_element(out, "<h1 class=\"title\" dir=\"auto\">", book->printed_title, "</h1>\n");
    html_element(out, "<p class=\"author\" dir=\"auto\">", book->byline, "</p>\n");
    for (const gk_part *block = book->document.parts.list; (block = next_block(block)) != NULL;)
        put_block(&page, block);
    text_put(out, page.in_solutions ? "</div>\n</main>\n" : "</main>\n");
    put_floating_boards(&page);
    put_shared(&page);
    text_format(out, "<script>\n\"use strict\";\n{\n%s}\n</script>\n</body>\n</html>\n", script);
    return GK_OK;
}
