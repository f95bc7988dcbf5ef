/* gk_book: takes options, collects chapters, and hands them to a back end. */
#include "draw/book/book.h"

#include "base/chars.h"
#include "base/escape.h"
#include "base/option.h"

#include <stdlib.h>

enum { MOST_COLUMNS = 6, MOST_PUZZLES = 8, LEAST_PAPER_MM = 70, MOST_PAPER_MM = 1500 };

static const struct paper {
    const char *name;
    double width, height; /* in mm */
} papers[] = {{"a4", 210, 297}, {"a5", 148, 210},         {"a3", 297, 420},       {"a6", 105, 148},
              {"b5", 176, 250}, {"letter", 215.9, 279.4}, {"legal", 215.9, 355.6}};

gk_book *gk_book_new(void)
{
    gk_book *book = calloc(1, sizeof *book);
    if (book) {
        book->paper_width = papers[0].width * POINTS_PER_MM;
        book->paper_height = papers[0].height * POINTS_PER_MM;
    }
    return book;
}

void gk_book_free(gk_book *book)
{
    if (!book)
        return;
    for (size_t i = 0; i < book->chapter_count; i++)
        chapter_release(&book->chapters[i]);
    free(book->chapters);
    text_release(&book->title);
    text_release(&book->event);
    text_release(&book->game);
    text_release(&book->style.font);
    text_release(&book->warnings.lines);
    parts_release(&book->parts);
    scene_release(&book->scene);
    free(book);
}

static bool suits_paper(double points)
{
    return points >= LEAST_PAPER_MM * POINTS_PER_MM && points <= MOST_PAPER_MM * POINTS_PER_MM;
}

static gk_status set_paper(gk_book *book, const char *value, gk_text *why)
{
    double width = 0, height = 0, width_unit = 0, height_unit = POINTS_PER_MM;
    const char *at = scan_length(value, &width, &width_unit);
    at = at && to_lower(*at) == 'x' ? scan_length(at + 1, &height, &height_unit) : NULL;
    if (!at || *at)
        width = 0;
    for (size_t i = 0; i < COUNT_OF(papers); i++)
        if (same_word(value, papers[i].name)) {
            width = papers[i].width;
            height = papers[i].height;
        }
    width *= width_unit > 0 ? width_unit : height_unit;
    height *= height_unit;
    if (!suits_paper(width) || !suits_paper(height))
        return text_fail(
            why, GK_ERROR_ARGUMENT,
            "'%s' is not a4, a5, letter, or a size such as 170x240mm with sides from %dmm to %dmm",
            value, LEAST_PAPER_MM, MOST_PAPER_MM);
    book->paper_width = width;
    book->paper_height = height;
    return GK_OK;
}

static gk_status set_puzzles(gk_book *book, const char *value, gk_text *why)
{
    uint32_t across = 0, down = 0;
    const char *at = scan_number(value, &across);
    if (to_lower(*at) != 'x' || !parse_number(at + 1, &down) || !across || !down ||
        across > MOST_PUZZLES || down > MOST_PUZZLES)
        return text_fail(why, GK_ERROR_ARGUMENT,
                         "'%s' is not columns and rows from 1 to %d, such as 2x3", value,
                         MOST_PUZZLES);
    book->puzzles_across = across;
    book->puzzles_down = down;
    return GK_OK;
}

gk_status gk_book_set(gk_book *book, const char *option, const char *value, gk_text *why)
{
    static const char *const formats[] = {"pdf", "html", "latex", NULL};
    if (book->chapter_count)
        return text_fail(why, GK_ERROR_ARGUMENT, "%s must be set before the first record", option);
    gk_status status = style_set(&book->style, option, value, why);
    if (status != GK_END)
        return status;
    if (same(option, "to")) {
        int choice = (int)book->to;
        status = option_choice(value, formats, &choice, why);
        book->to = (enum book_format)choice;
        return status;
    }
    if (same(option, "title")) {
        gk_text_clear(&book->title);
        escape_line(&book->title, value, strlen(value));
        return text_status(&book->title);
    }
    if (same(option, "paper"))
        return set_paper(book, value, why);
    if (same(option, "puzzles"))
        return set_puzzles(book, value, why);
    if (same(option, "columns"))
        return option_number(value, 1, MOST_COLUMNS, &book->columns, why);
    if (same(option, "every"))
        return option_number(value, 1, UINT16_MAX, &book->every, why);
    if (same(option, "diagram-size"))
        return value_width(value, &book->diagram_width, why);
    return option_unknown(option, why);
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

gk_status gk_book_add(gk_book *book, const gk_record *record, gk_text *why)
{
    struct outline outline = {0};
    struct chapter chapter = {0};
    gk_status status = outline_open(&outline, record, why);
    if (status == GK_OK)
        status = compose_chapter(book, &chapter, &outline);
    outline_release(&outline);
    if (status == GK_OK &&
        !ARRAY_ROOM(book->chapters, book->chapter_capacity, book->chapter_count + 1))
        status = GK_ERROR_MEMORY;
    if (status != GK_OK) {
        chapter_release(&chapter);
        return status;
    }
    keep_if_common(&book->event, gk_record_meta(record, "event"), !book->chapter_count);
    keep_if_common(&book->game, gk_record_game(record), !book->chapter_count);
    book->chapters[book->chapter_count++] = chapter;
    return GK_OK;
}

/* The title that was asked for, or the event of all the games, or what they are. */
static void choose_title(const gk_book *book, gk_text *title)
{
    const gk_text *given = book->title.size ? &book->title : &book->event;
    if (given->size) {
        escape_line(title, given->data, given->size);
    } else {
        text_format(title, "%s%s%s%s", text_string(&book->game), book->game.size ? " " : "",
                    book->puzzles_across ? "puzzle" : "game", book->chapter_count > 1 ? "s" : "");
    }
    if (title->size && !book->title.size)
        title->data[0] = to_upper(title->data[0]);
    title->failed |= book->event.failed || book->game.failed;
}

gk_status gk_book_finish(gk_book *book, gk_text *out, gk_text *why)
{
    if (!book->chapter_count)
        return text_fail(why, GK_ERROR_RECORD, "there is no game to typeset");
    const size_t start = out->size;
    struct page_plan plan;
    gk_text title = {0};
    choose_title(book, &title);
    gk_status status = text_status(&title);
    if (status == GK_OK && book->to != BOOK_HTML)
        status = plan_page(book, &plan, why);
    if (status == GK_OK)
        status = book->to == BOOK_HTML  ? typeset_html(book, title.data, out)
                 : book->to == BOOK_PDF ? typeset_pdf(book, &plan, title.data, out, why)
                                        : typeset_latex(book, &plan, title.data, out);
    text_release(&title);
    return settle_output(out, start, status);
}
