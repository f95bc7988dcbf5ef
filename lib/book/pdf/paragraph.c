/* Sets words as lines of type, with one box for each line. A paragraph is shaped once to be
 * measured, and then each of its lines is shaped on its own. */
#include "base/chars.h"
#include "book/pdf/boxes.h"
#include "book/pdf/line_breaks.h"
#include "language/language.h"

#include <math.h>
#include <stdlib.h>

#define CODE_FONTS "DejaVu Sans Mono,Nimbus Mono PS,Liberation Mono,monospace"
#define OBJECT_REPLACEMENT "\xEF\xBF\xBC"
#define LINE_SEPARATOR "\xE2\x80\xA8"
#define RIGHT_TO_LEFT_MARK "\xE2\x80\x8F"

/* Pango's time grows faster than the length of a paragraph, so a long paragraph is set in parts. */
enum { PART_BYTES = 2000 };

/* Where a word is in the paragraph's text. */
struct word_span {
    const gk_part *word;
    size_t start, end;
};

struct paragraph {
    struct box_list *boxes;
    const struct type_style *type;
    gk_text text, line;
    gk_part label;
    size_t span_count;
    size_t passed; /* the spans that end before the part */
    bool has_moves, has_prose;
    /* The part that is being set. */
    size_t start, end;
    PangoLayout *layout;
    bool right_to_left;
    double advances[PART_BYTES + 1]; /* of the cluster that starts at each byte, or NAN */
    bool divides[PART_BYTES + 1];
    struct line_break breaks[PART_BYTES + 2];
    size_t break_count;
    struct word_span spans[]; /* one more follows the last, with NONE as its start */
};

static void add_span(struct paragraph *paragraph, const gk_part *word)
{
    const size_t start = paragraph->text.size;
    if (word->style & CITES_PAGE)
        SAY(paragraph->boxes->document->language, &paragraph->text, "game-on-page",
            GAP("number", word->text),
            GAP_NUMBER("page", boxes_cite_page(paragraph->boxes, word->link + 1)));
    else
        text_put(&paragraph->text, word->kind == GK_PART_PIECE   ? OBJECT_REPLACEMENT
                                   : word->kind == GK_PART_BREAK ? LINE_SEPARATOR
                                                                 : word->text);
    paragraph->spans[paragraph->span_count++] =
        (struct word_span){word, start, paragraph->text.size};
    paragraph->has_moves |= word->kind == GK_PART_MOVE;
}

static void close_paragraph(struct paragraph *paragraph)
{
    paragraph->boxes->failed |= text_release(&paragraph->text);
    paragraph->boxes->failed |= text_release(&paragraph->line);
    free(paragraph);
}

static struct paragraph *open_paragraph(struct box_list *boxes, struct words words,
                                        const struct type_style *type)
{
    static const gk_part gap = {.text = "\xE2\x80\x82"};
    struct paragraph *paragraph =
        malloc(sizeof *paragraph + (words.count + 3) * sizeof *paragraph->spans);
    boxes->failed |= !paragraph;
    if (!paragraph)
        return NULL;
    memset(paragraph, 0, offsetof(struct paragraph, advances));
    paragraph->boxes = boxes;
    paragraph->type = type;
    paragraph->has_prose = words_are_prose(words);
    paragraph->label = (gk_part){.style = GK_STYLE_BOLD, .text = type->label};
    if (type->label)
        add_span(paragraph, &paragraph->label);
    if (type->label && words.count)
        add_span(paragraph, &gap);
    for (size_t i = 0; i < words.count; i++)
        add_span(paragraph, &words.list[i]);
    paragraph->spans[paragraph->span_count].start = NONE;
    if (paragraph->text.failed)
        text_cut(&paragraph->text, 0);
    return paragraph;
}

/* ---- Shaping ---- */

static void add_attribute(PangoAttrList *list, PangoAttribute *attribute, size_t start, size_t end)
{
    attribute->start_index = (guint)start;
    attribute->end_index = (guint)end;
    pango_attr_list_insert(list, attribute);
}

static void style_span(const struct paragraph *paragraph, const struct word_span *span,
                       PangoAttrList *list, size_t from, size_t to)
{
    const gk_part *word = span->word;
    const struct type_style *type = paragraph->type;
    const bool slanted = type->face == FACE_ITALIC;
    if (word->style & GK_STYLE_BOLD)
        add_attribute(list, pango_attr_weight_new(PANGO_WEIGHT_BOLD), from, to);
    if (word->style & GK_STYLE_ITALIC || (slanted && word == &paragraph->label))
        add_attribute(list, pango_attr_style_new(slanted ? PANGO_STYLE_NORMAL : PANGO_STYLE_ITALIC),
                      from, to);
    if (word->style & GK_STYLE_CODE) {
        add_attribute(list, pango_attr_family_new(CODE_FONTS), from, to);
        add_attribute(list, pango_attr_scale_new(CODE_SCALE), from, to);
    }
    if (word->kind == GK_PART_PIECE) {
        const PangoRectangle room = {
            .width = pango_units_from_double(
                piece_size(&paragraph->boxes->document->pieces[word->item], type->size).x)};
        add_attribute(list, pango_attr_shape_new(&room, &room), from, to);
    }
}

/* Whether the span is the space between two moves, which is wider than the one after a number. */
static bool is_space_between_moves(const struct paragraph *paragraph, size_t index)
{
    const struct word_span *spans = paragraph->spans;
    return index && index + 1 < paragraph->span_count &&
           spans[index - 1].word->kind == GK_PART_MOVE &&
           spans[index + 1].word->kind == GK_PART_MOVE && same(spans[index].word->text, " ");
}

/* Gives the words their styles, in a layout that holds `lead` bytes and then the text from `start`
 * to `end`. */
static void apply_styles(const struct paragraph *paragraph, PangoLayout *layout, size_t start,
                         size_t end, size_t lead)
{
    PangoAttrList *list = pango_attr_list_new();
    for (size_t i = paragraph->passed; paragraph->spans[i].start < end; i++) {
        const struct word_span *span = &paragraph->spans[i];
        if (span->end <= start)
            continue;
        const size_t from = span->start > start ? span->start - start + lead : 0;
        const size_t to = span->end < end || span->word->kind == GK_PART_PIECE
                              ? span->end - start + lead
                              : G_MAXUINT;
        style_span(paragraph, span, list,
                   span->word->kind == GK_PART_PIECE ? MAX(from, lead) : from, to);
    }
    pango_layout_set_attributes(layout, list);
    pango_attr_list_unref(list);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
}

static void shape_part(struct paragraph *paragraph, size_t start)
{
    const struct type_style *type = paragraph->type;
    const char *text = paragraph->text.data + start;
    const size_t size = utf8_clip(text, paragraph->text.size - start, PART_BYTES);
    paragraph->start = start;
    paragraph->end = start + size;
    while (paragraph->spans[paragraph->passed].end <= start)
        paragraph->passed++;
    PangoLayout *layout = paragraph->layout =
        fonts_layout(paragraph->boxes->fonts, type->face, type->size, text, size);
    apply_styles(paragraph, layout, start, start + size, 0);
    pango_layout_set_auto_dir(layout, !paragraph->has_moves);
    PangoLayoutLine *line = pango_layout_get_line(layout, 0);
    stack_missing_signs(line, type->size);
    paragraph->right_to_left = line->resolved_dir == PANGO_DIRECTION_RTL;
    for (size_t i = 0; i <= size; i++) {
        paragraph->advances[i] = NAN;
        paragraph->divides[i] = false;
    }
    for (const GSList *link = line->runs; link; link = link->next) {
        const PangoGlyphItem *shaped = link->data;
        for (int i = 0; i < shaped->glyphs->num_glyphs; i++) {
            double *advance =
                &paragraph->advances[shaped->item->offset + shaped->glyphs->log_clusters[i]];
            *advance = (isnan(*advance) ? 0 : *advance) +
                       pango_units_to_double(shaped->glyphs->glyphs[i].geometry.width);
        }
    }
}

/* ---- Where a line may end ---- */

static double move_gap(const struct paragraph *paragraph)
{
    return paragraph->has_prose ? 0 : 0.2 * paragraph->type->size;
}

static void find_hyphens(struct paragraph *paragraph)
{
    const char *patterns = language_word(paragraph->type->language, "hyphenation");
    for (size_t i = paragraph->passed; paragraph->spans[i].start < paragraph->end; i++) {
        const struct word_span *span = &paragraph->spans[i];
        const size_t from = MAX(span->start, paragraph->start), to = MIN(span->end, paragraph->end);
        if (span->word->kind == GK_PART_TEXT && !(span->word->style & GK_STYLE_CODE))
            hyphens_find(paragraph->boxes->hyphens, patterns, paragraph->text.data + from,
                         to - from, paragraph->divides + (from - paragraph->start));
    }
}

/* The search through a part. */
struct break_search {
    struct text_offset here;
    struct text_offset printed; /* the end of the last character that is not a space */
    size_t span;
    size_t word; /* the index of the first break after the last one that is not BREAK_ANYHOW */
};

/* Adds a break. The breaks of the kind BREAK_ANYHOW in the word before it are dropped, unless that
 * word is longer than a line. */
static void add_break(struct paragraph *paragraph, struct break_search *search,
                      enum break_kind kind)
{
    struct line_break *breaks = paragraph->breaks;
    if (kind != BREAK_ANYHOW &&
        search->printed.width - breaks[search->word - 1].start.width <= paragraph->type->width)
        paragraph->break_count = search->word;
    breaks[paragraph->break_count++] =
        (struct line_break){.kind = kind, .end = search->printed, .start = search->here};
    if (kind != BREAK_ANYHOW)
        search->word = paragraph->break_count;
}

/* Whether a cell such as d5 starts here, after a move number and a space. */
static bool follows_move_number(const char *text, size_t at)
{
    size_t dots = 0;
    if (!is_letter(text[at]) || !is_digit(text[at + 1]) || !at || text[at - 1] != ' ')
        return false;
    while (dots + 2 < at && text[at - 2 - dots] == '.')
        dots++;
    return dots && is_digit(text[at - 2 - dots]);
}

/* Whether the text at `at` would look stray at the start of a line: a dot or a dash between spaces,
 * or the result after a game's last move. */
static bool stays_on_line(const struct paragraph *paragraph, size_t span, size_t at)
{
    const char *text = paragraph->text.data + at;
    const bool is_result = paragraph->spans[span].word->kind == GK_PART_MOVE &&
                           paragraph->spans[span].word->number == NONE;
    return starts_with(text, MIDDLE_DOT " ") || starts_with(text, EN_DASH " ") ||
           (is_result && span && is_space_between_moves(paragraph, span - 1));
}

/* Adds the break, if there is one, before the character that the search has come to. */
static void consider_break(struct paragraph *paragraph, struct break_search *search,
                           PangoLogAttr attributes)
{
    const size_t at = search->here.bytes;
    const struct word_span *span = &paragraph->spans[search->span];
    const char *text = paragraph->text.data;
    const bool whole = span->word->kind == GK_PART_MOVE || span->word->kind == GK_PART_REFERENCE;
    const bool spaced = search->printed.bytes < at,
               starts = !isnan(paragraph->advances[at - paragraph->start]);
    /* A move or a piece is not parted from a bracket or a stop beside it. */
    const bool attached = !spaced && at == span->start && search->span &&
                          (span->word->kind != GK_PART_TEXT || span[-1].word->kind != GK_PART_TEXT);
    /* A move in prose, such as c1-b1, is not split or parted from its number. */
    const bool in_move =
        (at > 1 && text[at - 1] == '-' && is_digit(text[at - 2])) || follows_move_number(text, at);
    if (at == span->start && search->span && span[-1].word->kind == GK_PART_BREAK)
        add_break(paragraph, search, BREAK_FORCED);
    else if (text[at] == ' ' || span->word->kind == GK_PART_BREAK)
        return;
    /* An address breaks before its own hyphen, which at the end of a line would look added. */
    else if (!spaced && !whole && (text[at] == '-' || text[at - 1] == '-') &&
             is_in_address(text, paragraph->text.size, at))
        add_break(paragraph, search, text[at] == '-' ? BREAK_SIGN : BREAK_ANYHOW);
    else if (attributes.is_line_break && !(whole && at > span->start) && !attached && !in_move &&
             !stays_on_line(paragraph, search->span, at))
        add_break(paragraph, search,
                  spaced                                             ? BREAK_SPACE
                  : at > 1 && starts_with(text + at - 2, "\xC2\xAD") ? BREAK_HYPHEN
                                                                     : BREAK_SIGN);
    else if (paragraph->divides[at - paragraph->start] && starts)
        add_break(paragraph, search, BREAK_HYPHEN);
    else if (attributes.is_cursor_position && starts)
        add_break(paragraph, search, BREAK_ANYHOW);
}

static void find_breaks(struct paragraph *paragraph)
{
    const char *text = paragraph->text.data;
    const PangoLogAttr *attributes =
        pango_layout_get_log_attrs_readonly(paragraph->layout, &(int){0});
    const struct text_offset start = {.bytes = paragraph->start};
    struct break_search search = {start, start, paragraph->passed, 1};
    paragraph->breaks[0] = (struct line_break){.kind = BREAK_FORCED, .end = start, .start = start};
    paragraph->break_count = 1;
    for (size_t at = start.bytes; at < paragraph->end; at = search.here.bytes, attributes++) {
        while (paragraph->spans[search.span].end <= at)
            search.span++;
        if (search.printed.bytes > start.bytes)
            consider_break(paragraph, &search, *attributes);
        const double advance = paragraph->advances[at - start.bytes];
        search.here.bytes = (size_t)(g_utf8_next_char(text + at) - text);
        search.here.width += isnan(advance) ? 0 : advance;
        search.here.width +=
            is_space_between_moves(paragraph, search.span) ? move_gap(paragraph) : 0;
        search.here.spaces += text[at] == ' ';
        if (text[at] != ' ' && paragraph->spans[search.span].word->kind != GK_PART_BREAK)
            search.printed = search.here;
    }
    add_break(paragraph, &search, BREAK_FORCED);
}

/* ---- Lines ---- */

/* Widens each space by `extra`, and those between moves by their gap as well. */
static void space_out(const struct paragraph *paragraph, PangoLayoutLine *line, size_t start,
                      size_t lead, double extra)
{
    const char *text = pango_layout_get_text(line->layout);
    size_t span = paragraph->passed;
    for (const GSList *link = line->runs; link; link = link->next) {
        const PangoGlyphItem *shaped = link->data;
        for (int i = 0; i < shaped->glyphs->num_glyphs; i++) {
            const size_t at =
                (size_t)shaped->item->offset + (size_t)shaped->glyphs->log_clusters[i];
            if (text[at] != ' ' ||
                (i && shaped->glyphs->log_clusters[i - 1] == shaped->glyphs->log_clusters[i]))
                continue;
            while (paragraph->spans[span].end <= start + at - lead)
                span++;
            shaped->glyphs->glyphs[i].geometry.width += pango_units_from_double(
                extra + (is_space_between_moves(paragraph, span) ? move_gap(paragraph) : 0));
        }
    }
}

/* Adds the pieces and links of the line that the last box holds. */
static void add_pieces_and_links(const struct paragraph *paragraph, const struct element *line,
                                 size_t start, size_t end, size_t lead)
{
    struct box_list *boxes = paragraph->boxes;
    const size_t box = boxes->count - 1;
    const double size = paragraph->type->size;
    for (size_t i = paragraph->passed; paragraph->spans[i].start < end; i++) {
        const struct word_span *span = &paragraph->spans[i];
        const gk_part *word = span->word;
        if (span->end <= start || span->start == span->end ||
            (!word->link && word->kind != GK_PART_PIECE))
            continue;
        const char *text = paragraph->text.data + start;
        const size_t first = MAX(span->start, start) - start;
        const size_t last = (size_t)(g_utf8_prev_char(text + MIN(span->end, end) - start) - text);
        int edges[2];
        pango_layout_line_index_to_x(line->line, (int)(lead + first), FALSE, &edges[0]);
        pango_layout_line_index_to_x(line->line, (int)(lead + last), TRUE, &edges[1]);
        const double left = line->at.x + pango_units_to_double(MIN(edges[0], edges[1]));
        const struct point extent = {pango_units_to_double(abs(edges[1] - edges[0])),
                                     LEADING * size};
        if (word->kind == GK_PART_PIECE) {
            const struct figure *figure = &boxes->document->pieces[word->item];
            const struct point piece = piece_size(figure, size);
            const struct point at = {left, line->at.y + PIECE_DROP * size - piece.y};
            boxes_add_element(boxes, box,
                              (struct element){ELEMENT_PIECE, at, piece, .piece = figure});
        }
        if (word->link)
            boxes_add_element(
                boxes, box, (struct element){ELEMENT_LINK, {left, 0}, extent, .text = word->link});
    }
}

/* Shapes one line in the part's own fonts and direction. `*lead` gets the size of any direction
 * mark put before the text. */
static PangoLayout *shape_line(struct paragraph *paragraph, size_t start, size_t end, bool hyphen,
                               size_t *lead)
{
    *lead = 0;
    if (start == paragraph->start && end == paragraph->end)
        return g_object_ref(paragraph->layout);
    gk_text *line = &paragraph->line;
    text_cut(line, 0);
    text_put(line, paragraph->right_to_left ? RIGHT_TO_LEFT_MARK : "");
    *lead = line->size;
    text_add(line, paragraph->text.data + start, end - start);
    text_put(line, hyphen ? "-" : "");
    PangoLayout *layout = pango_layout_new(pango_layout_get_context(paragraph->layout));
    pango_layout_set_font_description(layout, pango_layout_get_font_description(paragraph->layout));
    pango_layout_set_auto_dir(layout, paragraph->right_to_left);
    pango_layout_set_text(layout, text_string(line), (int)line->size);
    apply_styles(paragraph, layout, start, end, *lead);
    return layout;
}

static double add_line(struct paragraph *paragraph, const struct line_break *from,
                       const struct line_break *to, bool justified)
{
    struct box_list *boxes = paragraph->boxes;
    const struct type_style *type = paragraph->type;
    const size_t start = from->start.bytes, end = MAX(to->end.bytes, start);
    size_t lead;
    PangoLayout *layout = shape_line(paragraph, start, end, to->kind == BREAK_HYPHEN, &lead);
    boxes->layouts = g_slist_prepend(boxes->layouts, layout);
    PangoLayoutLine *line = pango_layout_get_line(layout, 0);
    stack_missing_signs(line, type->size);
    fonts_check(boxes->fonts, layout);
    const size_t spaces = end > start ? to->end.spaces - from->start.spaces : 0;
    if (spaces && justified) {
        const double extra = (type->width - line_extent(line)) / (double)spaces;
        /* A line that would be mostly gaps is left short. */
        if (extra < 0 || (to->kind != BREAK_FORCED && extra < 1.3 * type->size))
            space_out(paragraph, line, start, lead, extra);
    } else if (spaces && paragraph->has_moves && !paragraph->has_prose) {
        space_out(paragraph, line, start, lead, 0);
    }
    const double extent = line_extent(line), spare = type->width - extent;
    const double indent = type->alignment == GK_ALIGN_CENTRE ? spare / 2
                          : type->alignment == GK_ALIGN_RIGHT || paragraph->right_to_left ? spare
                                                                                          : 0;
    const struct element element = {
        ELEMENT_LINE, {type->left + indent, BASELINE * type->size}, .line = line};
    boxes_add(boxes, (struct box){.height = LEADING * type->size, .keep = type->keep});
    boxes_add_element(boxes, boxes->count - 1, element);
    add_pieces_and_links(paragraph, &element, start, end, lead);
    return extent;
}

/* Sets the part that starts at `*start`, and moves that on. Gives the width of its last line. */
static double set_part(struct paragraph *paragraph, size_t *start)
{
    const struct type_style *type = paragraph->type;
    const struct line_break *breaks = paragraph->breaks;
    const bool justified = type->justified && paragraph->has_prose;
    shape_part(paragraph, *start);
    if (justified &&
        line_extent(pango_layout_get_line_readonly(paragraph->layout, 0)) > type->width)
        find_hyphens(paragraph);
    find_breaks(paragraph);
    choose_breaks(paragraph->breaks, paragraph->break_count,
                  (struct line_measure){type->width, 0.25 * type->size, 0.34 * type->size,
                                        justified, type->alignment == GK_ALIGN_CENTRE});
    const size_t last = paragraph->break_count - 1;
    double extent = 0;
    *start = paragraph->end;
    for (size_t at = 0; at != last; at = breaks[at].next) {
        /* The last line of a part is set again, with what follows it. */
        if (at && breaks[at].next == last && paragraph->end < paragraph->text.size)
            *start = breaks[at].start.bytes;
        else
            extent = add_line(paragraph, &breaks[at], &breaks[breaks[at].next], justified);
    }
    g_object_unref(paragraph->layout);
    return extent;
}

double boxes_add_words(struct box_list *boxes, struct words words, const struct type_style *type)
{
    struct paragraph *paragraph = open_paragraph(boxes, words, type);
    if (!paragraph)
        return 0;
    const size_t first = boxes->count;
    double extent = 0;
    for (size_t start = 0; start < paragraph->text.size;)
        extent = set_part(paragraph, &start);
    close_paragraph(paragraph);
    boxes_get(boxes, first)->space = type->space;
    boxes_keep_ends(boxes, first);
    for (size_t i = first; i + 1 < boxes->count; i++)
        boxes->list[i].continues = true;
    return extent;
}

double boxes_add_string(struct box_list *boxes, const char *text, const struct type_style *type)
{
    return boxes_add_words(boxes, (struct words){&(gk_part){.text = text}, 1}, type);
}

struct width_range measure_words(struct box_list *boxes, struct words words,
                                 const struct type_style *type)
{
    struct width_range need = {0, 0};
    struct paragraph *paragraph = open_paragraph(boxes, words, type);
    if (!paragraph)
        return need;
    for (size_t start = 0; start < paragraph->text.size; start = paragraph->end) {
        shape_part(paragraph, start);
        find_breaks(paragraph);
        const struct line_break *breaks = paragraph->breaks;
        for (size_t i = 1; i < paragraph->break_count; i++)
            need.least = fmax(need.least, breaks[i].end.width - breaks[i - 1].start.width);
        need.most += breaks[paragraph->break_count - 1].end.width;
        g_object_unref(paragraph->layout);
    }
    close_paragraph(paragraph);
    return need;
}
