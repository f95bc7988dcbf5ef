/* Adds words, blocks and illustrations to a document. */
#include "book/document/document.h"

#include "base/chars.h"
#include "base/escape.h"

#include <stdlib.h>

enum { TAB_STOP = 4 };

static void illustration_release(struct illustration *illustration)
{
    if (illustration->figure)
        figure_release(illustration->figure);
    if (illustration->picture)
        text_release(&illustration->picture->bytes);
}

void document_release(struct document *document)
{
    for (size_t i = 0; i < document->illustration_count; i++)
        illustration_release(&document->illustrations[i]);
    for (size_t i = 0; i < document->piece_count; i++)
        figure_release(&document->pieces[i]);
    for (size_t i = 0; i < document->game_count; i++) {
        figure_release(&document->games[i].board);
        text_release(&document->games[i].steps);
    }
    free(document->parts.list);
    free(document->solutions.list);
    free(document->illustrations);
    free(document->pieces);
    free(document->games);
    map_release(&document->series);
    map_release(&document->anchors);
    arena_release(&document->arena);
    text_release(&document->scratch);
}

const char *document_copy(struct document *document, const char *text, size_t size)
{
    char *copy = arena_copy(&document->arena, size ? text : "", size);
    document->failed |= !copy;
    if (copy)
        replace_noncharacters(copy, document->warnings);
    return copy ? copy : "";
}

const char *document_take(struct document *document, gk_text *text)
{
    const char *copy = document_copy(document, text->data, text->size);
    document->failed |= text_release(text);
    return copy;
}

const char *document_format(struct document *document, const char *format, ...)
{
    gk_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    return document_take(document, &text);
}

const char *document_phrase(struct document *document, const gk_text *text)
{
    gk_text set = {.failed = text->failed};
    typeset_prose(document->language, &(struct quoting){0}, text_string(text), text->size, &set);
    return document_take(document, &set);
}

void *document_allocate(struct document *document, size_t count, size_t size)
{
    void *memory = arena_take(&document->arena, count * size);
    document->failed |= !memory;
    return memory ? memset(memory, 0, count * size) : NULL;
}

/* Sets the scratch text to one line of valid UTF-8. */
static const char *clean_line(struct document *document, const char *text, size_t size)
{
    text_cut(&document->scratch, 0);
    escape_line(&document->scratch, text, size);
    document->failed |= document->scratch.failed;
    return text_string(&document->scratch);
}

static const char *copy_line(struct document *document, const char *text)
{
    text = clean_line(document, text, strlen(text));
    return document_copy(document, text, strlen(text));
}

static gk_part *add_part(struct document *document, gk_part part)
{
    struct part_list *parts = document->in_solutions ? &document->solutions : &document->parts;
    const bool room = ARRAY_ROOM(parts->list, parts->capacity, parts->count + 1);
    gk_part *added = room ? &parts->list[parts->count++] : &document->spare_part;
    document->failed |= !room;
    *added = part;
    added->place = document->place;
    return added;
}

/* ---- Words ---- */

/* The text must last as long as the document. */
static gk_part *add_word(struct document *document, gk_part_kind kind, const char *text)
{
    return add_part(document, (gk_part){.kind = kind,
                                        .text = text,
                                        .number = NONE,
                                        .style = document->style,
                                        .link = document->link,
                                        .item = NONE});
}

gk_part *document_word(struct document *document, gk_part_kind kind, const char *text)
{
    if (*text)
        document->quoting.after_word = !is_one_of(text[strlen(text) - 1], " ([");
    return add_word(document, kind, copy_line(document, text));
}

void document_prose(struct document *document, const char *text, size_t size)
{
    gk_text set = {0};
    text = clean_line(document, text, size);
    if (document->style & GK_STYLE_CODE) {
        text_put(&set, text);
        document_word(document, GK_PART_TEXT, text_string(&set));
    } else {
        typeset_prose(document->language, &document->quoting, text, strlen(text), &set);
        if (set.size)
            add_word(document, GK_PART_TEXT, document_copy(document, set.data, set.size));
    }
    document->failed |= text_release(&set);
}

gk_part *document_move(struct document *document, const char *text, size_t game, size_t node)
{
    gk_part *move = document_word(document, GK_PART_MOVE, text);
    move->number = game;
    move->item = node;
    return move;
}

void document_piece(struct document *document, struct figure *figure, const char *text)
{
    look_inherit(&figure->look, &document->look);
    if (!ARRAY_ADD(document->pieces, document->piece_count, document->piece_capacity, *figure)) {
        document->failed = true;
        return;
    }
    document_word(document, GK_PART_PIECE, text)->item = document->piece_count - 1;
    *figure = (struct figure){0};
}

struct words document_pending(const struct document *document)
{
    const struct part_list *parts =
        document->in_solutions ? &document->solutions : &document->parts;
    size_t first = parts->count;
    while (first && is_word(&parts->list[first - 1]))
        first--;
    return (struct words){parts->count ? &parts->list[first] : NULL, parts->count - first};
}

/* ---- Blocks ---- */

gk_part *document_block(struct document *document, gk_part_kind kind, size_t number)
{
    document->quoting = (struct quoting){0};
    return add_part(document, (gk_part){.kind = kind, .text = "", .number = number, .item = NONE});
}

/* Gives the document's copy of the anchor, or NULL if there is none or it is taken. */
static const char *add_anchor(struct document *document, const char *anchor, const char *label)
{
    if (!anchor || document_has_anchor(document, anchor))
        return NULL;
    struct map_key *added = map_put(&document->anchors, anchor, strlen(anchor));
    document->failed |= !added;
    if (added)
        added->string = label;
    return added ? added->text : NULL;
}

void document_heading(struct document *document, size_t level, const char *anchor)
{
    anchor = add_anchor(document, anchor, NULL);
    document_block(document, GK_PART_HEADING, level)->text = anchor ? anchor : "";
    document->last_heading = level;
    if (!document->top_heading || level < document->top_heading)
        document->top_heading = level;
}

void document_code(struct document *document, const char *text, size_t size)
{
    gk_text line = {0};
    for (const char *const end = text + size; text < end; text = next_line(text, end)) {
        text_cut(&line, 0);
        for (const char *at = text, *const stop = line_end(text, end); at < stop; at++)
            if (*at == '\t')
                text_repeat(&line, ' ', TAB_STOP - line.size % TAB_STOP);
            else
                text_char(&line, *at);
        document_word(document, GK_PART_TEXT, text_string(&line))->style = GK_STYLE_CODE;
    }
    document_block(document, GK_PART_CODE, 0);
    document->failed |= text_release(&line);
}

/* ---- Illustrations ---- */

/* Takes over the illustration's figure or picture, and releases it if that fails. */
static struct illustration *add_illustration(struct document *document, struct illustration given)
{
    struct illustration kept = given;
    if (given.figure && (kept.figure = document_allocate(document, 1, sizeof *kept.figure)))
        *kept.figure = *given.figure;
    if (given.picture && (kept.picture = document_allocate(document, 1, sizeof *kept.picture)))
        *kept.picture = *given.picture;
    if (document->failed || !ARRAY_ROOM(document->illustrations, document->illustration_capacity,
                                        document->illustration_count + 1)) {
        illustration_release(&given);
        document->failed = true;
        return &document->spare_illustration;
    }
    kept.game = NONE;
    document_block(document, kept.figure ? GK_PART_FIGURE : GK_PART_PICTURE, 0)->item =
        document->illustration_count;
    document->illustrations[document->illustration_count] = kept;
    return &document->illustrations[document->illustration_count++];
}

struct illustration *document_figure(struct document *document, struct figure *figure)
{
    if (!document_pending(document).count)
        document_prose(document, text_string(&figure->caption), figure->caption.size);
    if (figure->notes.size) {
        replace_noncharacters(figure->notes.data, document->warnings);
        text_cut(&figure->notes, strlen(figure->notes.data));
    }
    for (int i = 0; figure->spots && i < figure->columns * figure->rows; i++) {
        const char **label = &figure->spots[i].label;
        *label = *label ? document_copy(document, *label, strlen(*label)) : NULL;
    }
    document->failed |= figure_status(figure) != GK_OK;
    look_inherit(&figure->look, &document->look);
    struct illustration *added = add_illustration(
        document, (struct illustration){figure, .width = figure->look.width.points});
    *figure = (struct figure){0};
    return added;
}

struct illustration *document_picture(struct document *document, struct picture picture)
{
    picture.path = copy_line(document, picture.path);
    picture.description = copy_line(document, picture.description);
    return add_illustration(document, (struct illustration){.picture = &picture});
}

size_t *document_series(struct document *document, const char *phrase)
{
    struct map_key *series = map_put(&document->series, phrase, strlen(phrase));
    document->failed |= !series;
    return series ? &series->value : &document->spare_count;
}

void document_label_figure(struct document *document, struct illustration *figure,
                           const char *label, const char *anchor)
{
    label = copy_line(document, label);
    figure->label = *label ? label : NULL;
    if (anchor)
        figure->anchor = add_anchor(document, anchor, label);
}

void document_open_grid(struct document *document, struct puzzle_grid grid)
{
    const gk_part *last =
        document->parts.count ? &document->parts.list[document->parts.count - 1] : NULL;
    const struct puzzle_grid *before =
        !document->failed && last && last->kind == GK_PART_END && last->number == GK_PART_PUZZLES
            ? &document->illustrations[last[-1].item].grid
            : NULL;
    if (before && before->across == grid.across && before->down == grid.down)
        document->parts.count--;
    else
        document_block(document, GK_PART_PUZZLES, 0);
}

/* ---- The whole ---- */

size_t document_game(struct document *document)
{
    document->failed |= !ARRAY_ADD(document->games, document->game_count, document->game_capacity,
                                   (struct book_game){"", "", "", .language = document->language});
    return document->failed ? NONE : document->game_count - 1;
}

static size_t top_heading(const struct document *document)
{
    return document->top_heading ? document->top_heading : 2;
}

static void add_solutions(struct document *document, size_t level)
{
    const char *anchor = "puzzle-solutions";
    for (size_t n = document->anchors.count;
         !document->failed && document_has_anchor(document, anchor); n++)
        anchor = document_format(document, "puzzle-solutions-%zu", n);
    const char *kept = add_anchor(document, anchor, NULL);
    document->style = 0;
    document->link = NULL;
    add_word(document, GK_PART_TEXT, language_word(document->language, "solutions"));
    document_block(document, GK_PART_SOLUTIONS, level)->text = kept ? kept : "";
    for (size_t i = 0; i < document->solutions.count; i++)
        add_part(document, document->solutions.list[i]);
    document->solutions.count = 0;
}

void document_add_solutions(struct document *document)
{
    if (document->solutions.count)
        add_solutions(document, top_heading(document));
}

void document_add_solutions_page(struct document *document, bool ruled)
{
    const size_t above = document->last_heading;
    if (!document->solutions.count)
        return;
    document_block(document, GK_PART_PAGE_BREAK, 0);
    add_solutions(document, !above ? top_heading(document) : above + (above < DEEPEST_HEADING));
    if (ruled)
        document_block(document, GK_PART_RULE, 0);
}

/* Puts the illustrations in the order of their parts, so that those of a row are neighbours, and
 * gives captions and references their words. */
static gk_status link_parts(struct document *document)
{
    struct illustration *ordered = calloc(document->illustration_count + 1, sizeof *ordered);
    if (!ordered)
        return GK_ERROR_MEMORY;
    for (size_t i = 0, count = 0; i < document->parts.count; i++) {
        gk_part *part = &document->parts.list[i];
        /* Solutions may have been added before the highest heading was known. */
        if (part->kind == GK_PART_SOLUTIONS && part->number < document->top_heading)
            part->number = document->top_heading;
        if (part->kind == GK_PART_REFERENCE && !(part->style & CITES_PAGE) && *part->link &&
            document_label(document, part->link + 1))
            part->text = document_label(document, part->link + 1);
        if (part->kind != GK_PART_FIGURE && part->kind != GK_PART_PICTURE)
            continue;
        ordered[count] = document->illustrations[part->item];
        ordered[count].caption = block_words(part);
        part->item = count++;
    }
    free(document->illustrations);
    document->illustrations = ordered;
    return GK_OK;
}

gk_status document_finish(struct document *document, bool contents)
{
    const struct part_list body = document->parts;
    if (body.count && body.list->kind == GK_PART_FRONT)
        return document->failed ? GK_ERROR_MEMORY : GK_OK;
    document->parts = (struct part_list){0};

    document_block(document, GK_PART_FRONT, 0);
    if (contents)
        document_block(document, GK_PART_CONTENTS, 0);
    for (size_t i = 0; i < body.count; i++)
        add_part(document, body.list[i])->place = body.list[i].place;
    free(body.list);
    document_add_solutions(document);
    document->top_heading = top_heading(document);
    document_block(document, GK_PART_FRONT, 0);
    document->failed = document->failed || link_parts(document) != GK_OK;
    return document->failed ? GK_ERROR_MEMORY : GK_OK;
}
