/* gk_book_add_article(): the front matter, and the walk through the parts. */
#include "book/articles/article_text.h"

#include "base/chars.h"
#include "base/escape.h"
#include "language/language.h"

void import_flag(struct article_import *import, size_t place, gk_severity severity,
                 const char *message)
{
    import->document->failed |= gk_article_flag(import->article, place, severity, message) != GK_OK;
}

bool import_check(struct article_import *import, gk_status status, size_t place,
                  const char *subject)
{
    if (status != GK_OK && status != GK_ERROR_MEMORY) {
        gk_text message = {0};
        text_format(&message, "%s%s", subject ? subject : "", subject ? ": " : "");
        text_join(&message, &import->why);
        import_flag(import, place, GK_ERROR, text_string(&message));
        import->document->failed |= text_release(&message);
    }
    import->document->failed |= status == GK_ERROR_MEMORY;
    gk_text_clear(&import->why);
    return status == GK_OK;
}

const char *import_anchor(struct article_import *import, const char *id)
{
    const char *name = id + (*id == '#');
    const bool taken = (starts_with(name, "game-") || starts_with(name, "puzzle-")) &&
                       is_digit(strchr(name, '-')[1]);
    return document_format(import->document, "%s%s%s", name == id ? "" : "#", taken ? "id-" : "",
                           name);
}

const gk_setting *find_setting(const gk_part *part, const char *name)
{
    for (size_t i = part->setting_count; i--;)
        if (same(part->settings[i].name, name))
            return &part->settings[i];
    return NULL;
}

bool was_read(const gk_setting *setting)
{
    static const char *const names[] = {"game", "file",  "record",   "from", "encoding",
                                        "id",   "start", "position", NULL};
    return find_word(names, setting->name, strlen(setting->name)) >= 0;
}

/* ---- The front matter ---- */

static void add_author(gk_book *book, const char *words)
{
    text_put(&book->author, book->author.size ? ", " : "");
    escape_line(&book->author, words, strlen(words));
}

/* Applies the front matter, except for options that gk_book_set() has set. The caller frees the
 * returned spelling. */
static gk_spelling *import_front(struct article_import *import, const gk_part *part)
{
    static const char *const of_games[] = {"size", "komi", "rules", "handicap", "date", NULL};
    gk_book *book = import->book;
    gk_spelling *spelling = NULL;
    for (size_t i = 0; i < part->setting_count; i++) {
        const gk_setting *setting = &part->settings[i];
        const char *name = setting->name;
        if (was_read(setting) || find_word(of_games, name, strlen(name)) >= 0 ||
            map_find(&book->chosen, name, strlen(name)) != MAP_NONE)
            continue;
        if (same(name, "author"))
            add_author(book, setting->value);
        else if (!same(name, "spelling"))
            import_check(import, book_set(book, name, setting->value, &import->why), setting->place,
                         name);
        else if (!book->spelling && setting == find_setting(part, name))
            import_check(import, gk_spelling_new(setting->value, &spelling, &import->why),
                         setting->place, name);
    }
    if (find_setting(part, "date")) {
        gk_text_clear(&import->scratch);
        language_date(book->language, &import->scratch, find_setting(part, "date")->value);
        escape_line(&book->date, text_string(&import->scratch), import->scratch.size);
    }
    return spelling;
}

/* If the book has no title, takes the opening heading as the title, provided that it is plain text
 * and the only heading of level 1. Returns the index of the first remaining part. */
static size_t take_heading_as_title(struct article_import *import, size_t first)
{
    size_t heading = first;
    const gk_part *part;
    while ((part = gk_article_part(import->article, heading)) && part->kind == GK_PART_TEXT &&
           !part->link)
        heading++;
    if (import->book->title.size || !part || part->kind != GK_PART_HEADING || part->number != 1)
        return first;
    for (size_t i = heading + 1; (part = gk_article_part(import->article, i)) != NULL; i++)
        if (part->kind == GK_PART_HEADING && part->number == 1)
            return first;
    for (; first < heading; first++) {
        part = gk_article_part(import->article, first);
        escape_line(&import->book->title, part->text, part->size);
    }
    return heading + 1;
}

/* ---- The text ---- */

/* Joins neighbouring parts of text. md4c splits text at each escape and line end, but the choice of
 * quotes and spaces depends on the characters around them. Returns the index of the last part used.
 */
static size_t import_text(struct article_import *import, size_t index)
{
    const gk_part *first = gk_article_part(import->article, index), *part;
    gk_text_clear(&import->scratch);
    for (; (part = gk_article_part(import->article, index)) && part->kind == GK_PART_TEXT &&
           part->style == first->style && part->link == first->link;
         index++)
        text_add(&import->scratch, part->text, part->size);
    document_prose(import->document, text_string(&import->scratch), import->scratch.size);
    return index - 1;
}

/* Most parts are copied as they are. Gives the index of the last part that was taken. */
static size_t import_part(struct article_import *import, size_t index)
{
    struct document *document = import->document;
    const gk_part *part = gk_article_part(import->article, index);
    const gk_part *next = gk_article_part(import->article, index + 1);
    const char *link = is_word(part) ? part->link : NULL;
    document->style = part->style;
    if (link != import->link)
        document->link = !link          ? NULL
                         : *link == '#' ? import_anchor(import, link)
                                        : document_copy(document, link, strlen(link));
    import->link = link;
    if (part->kind == GK_PART_TEXT)
        return import_text(import, index);
    if (part->kind == GK_PART_MOVE)
        import_move(import, part);
    else if (part->kind == GK_PART_PIECE)
        import_piece(import, part);
    else if (is_word(part))
        document_word(document, part->kind, part->text);
    else if (part->kind == GK_PART_HEADING)
        document_heading(document, part->number, import_anchor(import, part->text));
    else if (part->kind == GK_PART_CODE)
        document_code(document, part->text, part->size);
    else if (part->kind == GK_PART_FIGURE)
        import_figure(import, part);
    else if (part->kind == GK_PART_PICTURE)
        import_picture(import, part);
    else if (part->kind == GK_PART_GAME)
        import_game(import, part, !(next && next->kind == GK_PART_GAME && next->number > 1));
    else if (part->kind == GK_PART_STATS)
        import_stats(import, part);
    else if (part->kind == GK_PART_ROW && next->kind == GK_PART_END)
        return index + 1;
    else
        document_block(document, part->kind, part->number)->style =
            part->kind == GK_PART_ROW ? MAY_FLOAT : 0;
    return index;
}

/* If the article ends with an index under a heading of its own, gives the first part of that
 * heading, and else NONE. The solutions go before that heading. */
static size_t find_closing_index(const gk_article *article)
{
    size_t heading = NONE, words = 0;
    bool has_index = false;
    const gk_part *part;
    for (size_t i = 0; (part = gk_article_part(article, i)) != NULL; i++) {
        if (part->kind == GK_PART_HEADING ||
            (part->kind != GK_PART_PARAGRAPH && part->kind != GK_PART_STATS && !is_word(part))) {
            heading = part->kind == GK_PART_HEADING ? words : NONE;
            has_index = false;
        }
        has_index |= is_index(part);
        words = is_word(part) ? words : i + 1;
    }
    return has_index ? heading : NONE;
}

/* A link with no text is printed as its figure's label, so the figure must have a label. */
static void check_labels(struct article_import *import)
{
    const gk_part *part;
    for (size_t i = 0; (part = gk_article_part(import->article, i)) != NULL; i++) {
        const char *label =
            part->kind == GK_PART_REFERENCE
                ? document_label(import->document, import_anchor(import, part->text))
                : NULL;
        if (label && !*label)
            import_flag(import, part->place, GK_ERROR,
                        "this figure has no number, so a link to it needs words of its own");
    }
}

gk_status gk_book_add_article(gk_book *book, gk_article *article, gk_text *why)
{
    if (book->article || book->record_count)
        return text_fail(why, GK_ERROR_ARGUMENT, "an article must be the first thing in its book");
    if (gk_article_flag_extensions(article) != GK_OK)
        return GK_ERROR_MEMORY;
    if (gk_article_errors(article))
        return text_fail(why, GK_ERROR_RECORD, "an article with an error is not set");
    struct article_import import = {.book = book, .document = &book->document, .article = article};
    const gk_spelling *const borrowed = book->spelling;
    const gk_part *part = gk_article_part(article, 0);
    const bool has_front = part && part->kind == GK_PART_FRONT;
    gk_spelling *spelling = has_front ? import_front(&import, part) : NULL;
    book->article = true;
    book->spelling = spelling ? spelling : borrowed;
    list_games(&import);
    const size_t closing_index = find_closing_index(article);
    for (size_t i = take_heading_as_title(&import, has_front);
         !book->document.failed && (part = gk_article_part(article, i)); i++) {
        book->document.place = part->place;
        if (i == closing_index && book->to != BOOK_HTML)
            document_add_solutions(&book->document);
        i = import_part(&import, i);
        for (const char *warning; (warning = gk_book_warning(book)) != NULL;)
            import_flag(&import, part->place, GK_WARNING, warning);
    }
    book->document.place = NONE;
    if (!book->document.failed)
        link_citations(&import);
    check_labels(&import);
    book->spelling = borrowed;
    book->document.failed |= text_release(&import.scratch);
    book->refused = gk_article_errors(article) > 0;
    gk_spelling_free(spelling);
    outline_release(&import.outline);
    map_release(&import.game_numbers);
    map_release(&import.game_anchors);
    text_release(&import.why);
    return book->document.failed ? GK_ERROR_MEMORY
           : book->refused ? text_fail(why, GK_ERROR_RECORD, "an article with an error is not set")
                           : GK_OK;
}
