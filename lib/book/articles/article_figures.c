/* The figures, pieces and pictures of an article. */
#include "base/chars.h"
#include "book/articles/article_text.h"
#include "book/games/game_figures.h"
#include "draw/diagram/diagram.h"
#include "language/language.h"
#include "settings/option.h"

/* Reports a failure at the setting whose name starts the message, or else at the figure. */
static void flag_failure(struct article_import *import, const gk_part *part, gk_status status)
{
    const char *cause = text_string(&import->why);
    size_t place = part->place;
    for (size_t i = 0; i < part->setting_count; i++)
        if (starts_with(cause, part->settings[i].name) &&
            is_one_of(cause[strlen(part->settings[i].name)], ": "))
            place = part->settings[i].place;
    import_check(import, status, place, NULL);
}

/* Applies the figure's settings to the diagram, and returns whether all were valid. The caller
 * frees `*spelling`. */
static bool configure(struct article_import *import, const gk_part *part, gk_diagram *diagram,
                      gk_spelling **spelling)
{
    bool valid = true;
    for (size_t i = 0; i < part->setting_count; i++) {
        const gk_setting *setting = &part->settings[i];
        gk_status status = GK_OK;
        if (setting == find_setting(part, "spelling"))
            status = gk_spelling_new(setting->value, spelling, &import->why);
        else if (same(setting->name, "wide"))
            status = option_switch(setting->value, &(bool){false}, &import->why);
        else if (!was_read(setting) && !same(setting->name, "spelling") &&
                 !same(setting->name, "series"))
            status = gk_diagram_set(diagram, setting->name, setting->value, &import->why);
        valid &= import_check(import, status, setting->place, setting->name);
    }
    gk_diagram_use(diagram, *spelling ? *spelling : import->book->spelling);
    return valid;
}

static gk_status open_figure(struct article_import *import, const gk_part *part,
                             gk_diagram *diagram)
{
    const gk_setting *position = find_setting(part, "position"), *ply = find_setting(part, "ply");
    if (!part->record)
        return gk_diagram_open_position(diagram, part->game, position ? position->value : NULL,
                                        &import->why);
    /* The record of a game in prose also holds the moves that come after this figure. */
    if (!find_setting(part, "file") && (!ply || same(ply->value, "last"))) {
        gk_text_clear(&diagram->ply);
        text_number(&diagram->ply,
                    part->item == GK_START ? 0 : gk_item_ply(part->record, part->item));
    }
    return diagram->ply.failed ? GK_ERROR_MEMORY
                               : gk_diagram_open(diagram, part->record, &import->why);
}

static bool asks_wide(const gk_part *part)
{
    bool wide = false;
    return find_setting(part, "wide") &&
           option_switch(find_setting(part, "wide")->value, &wide, NULL) == GK_OK && wide;
}

/* The phrase that labels the figure's series, which is empty if it is unnumbered. A figure of
 * stones that were not played in the game is labelled "Dia.", as in Go books. */
static const char *find_series(struct document *document, const gk_part *part,
                               const struct figure *figure)
{
    const gk_setting *asked = find_setting(part, "series");
    const bool departs = figure->lined && figure->first_number && find_setting(part, "then");
    const char *name = asked ? asked->value : departs ? "dia" : "figure";
    if (same_word(name, "figure"))
        return language_word(figure->language, "figure");
    if (same_word(name, "dia") || same_word(name, "dia."))
        return language_word(figure->language, "variation");
    if (!*name || same_word(name, "none") || same_word(name, "no"))
        return "";
    return document_format(document, "%s {number}", name);
}

/* If the caption starts with a label such as "Dia. 4" or "Fig. 2", removes the label, sets `phrase`
 * to the phrase of its series, and returns its number. Otherwise returns 0. */
static uint32_t take_own_label(struct figure *figure, const char **phrase)
{
    static const char *const keys[] = {"figure", "variation"};
    const char *const caption = text_string(&figure->caption);
    const size_t word = strcspn(caption, " "), stem = strcspn(caption, " .");
    uint32_t number = 0;
    const char *rest = scan_number(skip_spaces(caption + word), &number);
    for (size_t i = 0;
         number && stem >= 3 && (!*rest || is_one_of(*rest, " .:,")) && i < COUNT_OF(keys); i++) {
        const char *known = language_word(figure->language, keys[i]);
        if (strncmp(known, caption, 3) != 0 ||
            (strncmp(known, caption, stem) != 0 && !starts_with(caption, "Diagram")))
            continue;
        *phrase = known;
        drop_caption_start(figure, rest);
        return number;
    }
    return 0;
}

/* The label of the next figure in the series of this phrase. Unless `own` is 0, the series goes on
 * from that number. */
static const char *next_label(struct document *document, const char *phrase, size_t own)
{
    const char *gap = strstr(phrase, "{number}");
    if (!gap)
        return phrase;
    size_t *count = document_series(document, phrase);
    *count = own ? own : *count + 1;
    return document_format(document, "%.*s%zu%s", (int)(gap - phrase), phrase, *count,
                           gap + strlen("{number}"));
}

static void add_labelled(struct article_import *import, const gk_part *part, struct figure *figure,
                         const char *anchor)
{
    struct document *document = import->document;
    const char *phrase = find_series(document, part, figure);
    const size_t own = find_setting(part, "series") ? 0 : take_own_label(figure, &phrase);
    const size_t first = figure->first_number, last = figure->last_number;
    const bool ranged = first && !own && same(phrase, language_word(figure->language, "figure"));
    const char *label = next_label(document, phrase, own);
    struct illustration *added = document_figure(document, figure);
    added->wide = asks_wide(part);
    document_label_figure(document, added, label, anchor);
    /* References to the figure leave out its range. */
    if (ranged)
        document_label_figure(document, added, with_move_range(document, label, first, last), NULL);
}

static gk_status add_figures(struct article_import *import, const gk_part *part,
                             gk_diagram *diagram)
{
    struct document *document = import->document;
    const size_t first = document->illustration_count;
    gk_status status = open_figure(import, part, diagram);
    /* The article's language overrides the record's. */
    diagram->language = import->book->language;
    diagram->to = TO_SVG; /* any graphic format has the same figures */
    while (status == GK_OK && !document->failed) {
        struct figure figure = {0};
        if ((status = diagram_take_figure(diagram, &figure, &import->why)) == GK_OK) {
            const bool named = *part->text && document->illustration_count == first;
            figure.language = import->book->language;
            add_labelled(import, part, &figure, named ? import_anchor(import, part->text) : NULL);
        }
        figure_release(&figure);
    }
    if (status == GK_END && document->illustration_count == first)
        return text_fail(&import->why, GK_ERROR_RECORD, "ply: there is nothing to draw");
    return status == GK_END ? GK_OK : status;
}

void import_figure(struct article_import *import, const gk_part *part)
{
    gk_diagram *diagram = gk_diagram_new();
    gk_spelling *spelling = NULL;
    import->document->failed |= !diagram;
    if (diagram && configure(import, part, diagram, &spelling))
        flag_failure(import, part, add_figures(import, part, diagram));
    for (const char *warning; diagram && (warning = gk_diagram_warning(diagram)) != NULL;)
        import_flag(import, part->place, GK_WARNING, warning);
    gk_diagram_free(diagram);
    gk_spelling_free(spelling);
}

void import_piece(struct article_import *import, const gk_part *part)
{
    struct figure figure = {0};
    if (import_check(import, figure_take_piece(&figure, part->text, &import->why), part->place,
                     NULL)) {
        figure.language = import->book->language;
        figure.look.transparent = true;
        document_piece(import->document, &figure, part->text);
    }
    figure_release(&figure);
}

/* A picture's width is a length, or a percentage of the available width. */
static void set_picture_width(struct article_import *import, const gk_setting *width,
                              struct illustration *picture)
{
    uint32_t percent = 0;
    gk_status status = GK_OK;
    if (!same(scan_number(width->value, &percent), "%"))
        status = value_width(width->value, &picture->width, &import->why);
    else if (!percent || percent > 100)
        status = text_fail(&import->why, GK_ERROR_ARGUMENT, "'%s' is not from 1%% to 100%%",
                           width->value);
    else
        picture->share = percent / 100.0;
    if (picture->width > 0)
        picture->share = 0;
    import_check(import, status, width->place, "width");
}

/* For LaTeX the picture is copied beside the output, if the option `attachments` is set. */
void import_picture(struct article_import *import, const gk_part *part)
{
    gk_book *book = import->book;
    struct picture picture = {.path = part->link,
                              .description =
                                  words_text(import->document, document_pending(import->document))};
    text_add(&picture.bytes, part->text, part->size);
    if (book->to == BOOK_LATEX && book->attachment_stem.size)
        picture.path = book_attach(book, &picture.bytes);
    const gk_status status = picture.bytes.failed || !picture.path
                                 ? GK_ERROR_MEMORY
                                 : picture_measure(&picture, &import->why);
    if (!import_check(import, status, part->place, part->link)) {
        text_release(&picture.bytes);
        return;
    }
    struct illustration *added = document_picture(import->document, picture);
    added->wide = asks_wide(part);
    added->share = added->wide ? 1 : 0;
    if (find_setting(part, "width"))
        set_picture_width(import, find_setting(part, "width"), added);
    if (find_setting(part, "id"))
        document_label_figure(
            import->document, added,
            next_label(import->document, language_word(book->language, "figure"), 0),
            import_anchor(import, find_setting(part, "id")->value));
}
