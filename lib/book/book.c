/* gk_book: collects records in a document, and hands that to a back end. */
#include "book/book.h"

#include "base/chars.h"
#include "base/escape.h"
#include "book/games/game_text.h"

#include <stdlib.h>

gk_book *gk_book_new(void)
{
    gk_book *book = calloc(1, sizeof *book);
    if (book) {
        book->document.warnings = &book->warnings;
        book->first_page = 1;
        book_set(book, "paper", "a4", NULL);
    }
    return book;
}

void gk_book_free(gk_book *book)
{
    if (!book)
        return;
    document_release(&book->document);
    text_release(&book->title);
    text_release(&book->author);
    text_release(&book->date);
    text_release(&book->event);
    text_release(&book->game);
    style_release(&book->style);
    text_release(&book->warnings.lines);
    map_release(&book->chosen);
    map_release(&book->attachments);
    text_release(&book->attachment_stem);
    map_release(&book->fragments);
    map_release(&book->moves);
    scene_release(&book->scene);
    free(book);
}

static bool is_empty(const gk_book *book)
{
    return !book->record_count && !book->document.parts.count;
}

gk_status gk_book_set(gk_book *book, const char *option, const char *value, gk_text *why)
{
    if (!is_empty(book))
        return text_fail(why, GK_ERROR_ARGUMENT, "%s must be set before the first record", option);
    const gk_status status = book_set(book, option, value, why);
    return status == GK_OK && map_add(&book->chosen, option, strlen(option)) == MAP_NONE
               ? GK_ERROR_MEMORY
               : status;
}

void gk_book_use(gk_book *book, const gk_spelling *spelling)
{
    book->spelling = spelling;
}

const char *gk_book_warning(gk_book *book)
{
    return warnings_take(&book->warnings);
}

static void keep_if_common(gk_text *common, const char *value, bool first)
{
    if (first && value)
        text_put(common, value);
    else if (!value || !same(text_string(common), value))
        text_cut(common, 0);
}

void book_end_puzzles(gk_book *book)
{
    /* A web page has no next page. Its solutions are collapsed at its end. */
    if (book->solutions == SOLUTIONS_NEXT_PAGE && book->to != BOOK_HTML)
        document_add_solutions_page(&book->document, book->article);
}

gk_status gk_book_add(gk_book *book, const gk_record *record, gk_text *why)
{
    struct outline whole = {0};
    struct document *document = &book->document;
    gk_status status = outline_open(&whole, record, why);
    if (status == GK_OK) {
        const struct language *own = style_language(&book->style, record, &book->warnings);
        if (is_empty(book) && !book->article)
            book->language = own;
        document->language =
            !book->article && gk_record_meta(record, "language") ? own : book->language;
        status =
            book->puzzles.across ? compose_problems(book, &whole) : compose_branch(book, &whole, 0);
        document->language = book->language;
        keep_if_common(&book->event, gk_record_meta(record, "event"), !book->record_count);
        keep_if_common(&book->game, gk_record_game(record), !book->record_count);
        book->record_count++;
        /* Half a game is never printed. */
        document->failed |= status != GK_OK;
    }
    outline_release(&whole);
    return status == GK_OK && document->failed ? GK_ERROR_MEMORY : status;
}

/* Uses the title that was asked for, or the event of all the games, or else a general title for
 * games or puzzles. Also makes the byline. */
static void choose_title(gk_book *book)
{
    static const char *const keys[2][2] = {{"title-games", "title-games-of"},
                                           {"title-puzzles", "title-puzzles-of"}};
    const gk_text *given = book->title.size || book->article ? &book->title : &book->event;
    gk_text title = {.failed = book->event.failed || book->game.failed};
    if (book->game.size)
        book->game.data[0] = to_upper(book->game.data[0]);
    if (given->size || book->article)
        escape_line(&title, text_string(given), given->size);
    else
        SAY(book->language, &title, keys[book->puzzles.across > 0][book->game.size > 0],
            GAP("game", text_string(&book->game)), GAP_NUMBER("count", book->document.game_count));
    if (title.size && !book->title.size)
        title.data[0] = to_upper(title.data[0]);
    book->printed_title = document_phrase(&book->document, &title);
    const char *author = book->printed_author = document_phrase(&book->document, &book->author);
    const char *date = book->printed_date = document_phrase(&book->document, &book->date);
    book->byline = document_format(&book->document, "%s%s%s", author,
                                   *author && *date ? " " MIDDLE_DOT " " : "", date);
    text_release(&title);
}

/* Whether this is a web page with several whole games, which needs a list of contents. */
static bool is_web_page_of_games(const gk_book *book)
{
    size_t games = 0;
    for (size_t i = 0; i < book->document.game_count; i++)
        games += !book->document.games[i].puzzle && !book->document.games[i].in_prose;
    return book->to == BOOK_HTML && games > 1;
}

gk_status gk_book_finish(gk_book *book, gk_text *out, gk_text *why)
{
    struct document *document = &book->document;
    if (is_empty(book) && !book->article)
        return text_fail(why, GK_ERROR_RECORD, "there is no game to typeset");
    if (book->refused)
        return text_fail(why, GK_ERROR_RECORD, "an article with an error is not set");
    const size_t start = out->size;
    const bool several = !book->article && !book->puzzles.across && document->game_count > 1;
    for (size_t i = 0; several && i < document->game_count; i++)
        document->games[i].number = i + 1;
    book_end_puzzles(book);
    choose_title(book);
    if (book->title_page && !*book->printed_title) {
        warnings_add(&book->warnings, "there is no title, so the title page is left out");
        book->title_page = false;
    }
    const bool contents =
        book->contents_chosen ? book->contents : several || is_web_page_of_games(book);
    gk_status status = document_finish(document, contents);
    if (status == GK_OK)
        status = book->to == BOOK_HTML       ? typeset_html(book, out)
                 : book->to == BOOK_MARKDOWN ? typeset_markdown(book, out, why)
                 : book->to == BOOK_PDF      ? typeset_pdf(book, out, why)
                                             : typeset_latex(book, out, why);
    return settle_output(out, start, document->failed ? GK_ERROR_MEMORY : status);
}
