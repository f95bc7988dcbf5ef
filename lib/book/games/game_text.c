/* Composes a record into blocks: runs of moves, comments as prose, variations and figures. */
#include "book/games/game_text.h"

#include "base/chars.h"
#include "book/games/game_figures.h"

#include <stdlib.h>

#define LEFT_TO_RIGHT_MARK "\xE2\x80\x8E"

/* A variation of the main line within these limits goes in brackets in the open paragraph. */
enum { SHORT_MOVES = 4, SHORT_BYTES = 60 };

struct game_composer {
    gk_book *book;
    struct document *document;
    struct outline *outline;
    struct figure_plan figures;
    size_t game;
    bool lined;
    size_t task_end; /* the comments before this item are printed under the puzzle */

    bool open;              /* a paragraph has been started */
    size_t level;           /* of that paragraph */
    bool stays_with_figure; /* the paragraph goes with the figure before it */
    bool spaced;            /* the next words need a space before them */
    bool run_in;            /* on the main line, the next comment joins that paragraph */
    bool commented;         /* the paragraph is a main-line comment; only a variation may join it */
    bool after_move; /* the paragraph ends with White's move, so Black's reply needs no number */
    bool has_result; /* the game's result has been added */
    size_t brackets; /* how many bracketed variations are open in the paragraph */
    size_t named;    /* how many bytes at the start of the next comment repeat the move's name */
    gk_text text, prose, signs, words;
    gk_status status;
};

/* ---- Paragraphs ---- */

static void end_paragraph(struct game_composer *composer)
{
    if (composer->brackets)
        return;
    if (composer->open) {
        document_block(composer->document, GK_PART_PARAGRAPH, composer->level)->style =
            composer->stays_with_figure ? STAYS_WITH_PREVIOUS : 0;
        composer->stays_with_figure = false;
    }
    composer->open = composer->spaced = composer->after_move = false;
    composer->run_in = composer->commented = false;
}

static void add_text(struct game_composer *composer, const char *text)
{
    document_word(composer->document, GK_PART_TEXT, text);
}

/* Adds any space that the next words need, and opens a paragraph at this level if none is open. */
static void begin_words(struct game_composer *composer, size_t level)
{
    if (composer->spaced)
        add_text(composer, " ");
    if (!composer->open)
        composer->level = level;
    composer->figures.after_variation &= composer->level > 0;
    composer->open = composer->spaced = true;
}

static void add_in_brackets(struct game_composer *composer, const char *text)
{
    add_text(composer, " (");
    document_prose(composer->document, text, strlen(text));
    add_text(composer, ")");
}

static const char *words_of(struct game_composer *composer, const gk_note *comment)
{
    text_cut(&composer->prose, 0);
    comment_paragraphs(composer->document->language, comment->text, &composer->prose);
    return text_string(&composer->prose);
}

/* ---- Moves ---- */

/* Whether a figure shows the move, so that the text names the move only if it has a comment or a
 * glyph. A web page lists every move, for the reader to click. */
static bool is_pictured(const struct game_composer *composer, size_t node)
{
    return composer->lined && composer->book->to != BOOK_HTML &&
           composer->figures.infos[node].drawn;
}

static void spell_move(struct game_composer *composer, size_t at, gk_text *out)
{
    const gk_record *record = composer->outline->record;
    const size_t item = composer->outline->nodes[at].move;
    if (composer->lined)
        text_format(out, "%zu.", stone_number(&composer->figures, at));
    else if (gk_item_side(record, item) == GK_WHITE || !composer->after_move)
        gk_item_number(record, item, out);
    text_put(out, out->size ? " " : "");
    if (composer->lined && composer->figures.infos[at].x < 0)
        text_put(out, language_word(composer->document->language, "pass"));
    else
        gk_item_text(record, item, composer->book->spelling, out);
}

/* Whether the comment starts with the name of its move, which is in `composer->text`, as in "Black
 * 29 was fine". The name is then printed only once. */
static bool comment_names_move(struct game_composer *composer, size_t at)
{
    const gk_text *name = &composer->text;
    const gk_note *comment = NULL;
    const struct node *node = &composer->outline->nodes[at];
    const char *words = next_comment(composer->outline, at, &comment) &&
                                comment->item == node->move + 1 && !(node->flags & NODE_FIGURE)
                            ? words_of(composer, comment)
                            : "";
    if (name->size && starts_with(words, name->data) && words[name->size] == ' ')
        composer->named = name->size + 1;
    return composer->named;
}

static void add_move(struct game_composer *composer, size_t at)
{
    const struct node *node = &composer->outline->nodes[at];
    gk_text *text = &composer->text, *signs = &composer->signs, *words = &composer->words;
    const bool pictured = is_pictured(composer, at);
    if (composer->commented)
        end_paragraph(composer);
    text_cut(text, 0);
    text_cut(signs, 0);
    text_cut(words, 0);
    for (const gk_note *glyph = NULL; next_glyph(composer->outline, at, &glyph);)
        language_glyph(composer->document->language, glyph->text, signs, words);
    if (pictured) {
        /* The last comment in a variation's figure is about the whole variation, not its last move.
         */
        const bool discussed = node->flags & (NODE_PROSE | NODE_FIGURE) &&
                               !(node->depth && composer->figures.infos[at].last);
        if (!discussed && !signs->size && !words->size)
            return;
        if (!node->depth)
            end_paragraph(composer);
        name_stone(&composer->figures, at, text);
        if (!signs->size && !words->size && !comment_names_move(composer, at))
            text_char(signs, '.');
    } else {
        spell_move(composer, at, text);
    }
    text_join(text, signs);
    begin_words(composer, node->depth);
    document_move(composer->document, text_string(text), composer->game, at)->style =
        node->depth ? 0 : GK_STYLE_BOLD;
    if (words->size)
        add_in_brackets(composer, words->data);
    composer->after_move = !words->size && node->side == GK_WHITE;
    composer->run_in = pictured;
}

/* Adds the result. In a game of stones, words replace a code such as B+R. */
static void add_result(struct game_composer *composer)
{
    const gk_record *record = composer->outline->record;
    const struct language *language = composer->document->language;
    gk_text *text = &composer->text, *ending = &composer->words;
    if (same(gk_record_result(record), "*") || composer->has_result)
        return;
    composer->has_result = true;
    text_cut(text, 0);
    text_cut(ending, 0);
    if (composer->commented)
        end_paragraph(composer);
    describe_ending(language, record, composer->lined, ending);
    text_put(ending, ending->size ? "." : "");
    if (composer->lined && gk_record_plies(record) > 1) {
        end_paragraph(composer);
        SAY(language, text, "moves", GAP_NUMBER("count", gk_record_plies(record)));
        text_char(text, '.');
    } else if (!composer->lined) {
        text_join(text, ending);
    }
    composer->stays_with_figure = !composer->open;
    if (text->size) {
        begin_words(composer, 0);
        add_text(composer, text->data);
    }
    begin_words(composer, 0);
    gk_part *result = composer->lined
                          ? document_word(composer->document, GK_PART_TEXT, text_string(ending))
                          : document_move(composer->document, gk_record_result(record), NONE, NONE);
    result->style = GK_STYLE_BOLD;
}

/* ---- Prose ---- */

static void add_prose(struct game_composer *composer, size_t node, const gk_note *comment)
{
    const size_t depth = composer->outline->nodes[node].depth;
    const char *at = words_of(composer, comment);
    at += composer->prose.failed ? 0 : composer->named;
    composer->named = 0;
    if (!*at)
        return;
    if (!depth && !composer->run_in)
        end_paragraph(composer);
    for (;; end_paragraph(composer)) {
        const size_t size = strcspn(at, "\n");
        begin_words(composer, depth);
        document_prose(composer->document, at, size);
        at += size;
        if (!*at++)
            break;
    }
    /* The mark keeps the next move's number out of Hebrew or Arabic prose. */
    if (depth && strpbrk(composer->prose.data, "\xD7\xD8\xD9\xDA\xDB"))
        add_text(composer, LEFT_TO_RIGHT_MARK);
    struct node_info *info = composer->figures.infos ? &composer->figures.infos[node] : NULL;
    if (info && info->mark_note)
        add_in_brackets(composer, info->mark_note);
    if (info)
        info->mark_note = NULL;
    composer->after_move = composer->run_in = false;
    composer->commented |= !depth;
}

/* ---- Variations ---- */

/* The index after the last node of the variation that opens at a node, and of those within it. */
static size_t variation_end(const struct outline *outline, size_t first)
{
    const struct node *nodes = outline->nodes;
    size_t end = first + 1;
    while (end < outline->count &&
           (nodes[end].depth > nodes[first].depth ||
            (nodes[end].depth == nodes[first].depth && !(nodes[end].flags & NODE_OPENS))))
        end++;
    return end;
}

/* Whether the variation with these nodes goes in brackets in the open paragraph. It does if it has
 * no figure, and is short or within another variation. */
static bool goes_in_brackets(struct game_composer *composer, size_t first, size_t end)
{
    struct outline *outline = composer->outline;
    size_t moves = 0, bytes = 0;
    if (composer->brackets || !composer->open)
        return composer->brackets > 0;
    for (size_t node = first; node < end; node++) {
        moves += outline->nodes[node].move != NONE;
        for (const gk_note *comment = NULL; next_comment(outline, node, &comment);)
            bytes += strlen(words_of(composer, comment));
        if (outline->nodes[node].flags & (NODE_DIAGRAM | NODE_BREAK) ||
            (composer->lined && (moves > 1 || needs_figure(outline, node))) ||
            (!composer->level && (moves > SHORT_MOVES || bytes > SHORT_BYTES)))
            return false;
    }
    return moves || bytes;
}

static void add_line(struct game_composer *composer, size_t first);

static void add_variation(struct game_composer *composer, size_t first, bool bracketed)
{
    if (bracketed) {
        begin_words(composer, 0);
        add_text(composer, composer->brackets++ % 2 ? "[" : "(");
        composer->spaced = composer->after_move = false;
        add_line(composer, first);
        add_text(composer, --composer->brackets % 2 ? "]" : ")");
        composer->spaced = true;
        composer->after_move = false;
        return;
    }
    end_paragraph(composer);
    composer->stays_with_figure = false;
    add_line(composer, first);
    end_paragraph(composer);
    composer->stays_with_figure = false;
}

/* ---- The whole ---- */

/* On the pages of an article, the name of a numbered figure is set as a label, as those of the
 * article's own figures are. Removes the name from the caption and returns it, or returns NULL. */
static const char *take_label(struct game_composer *composer, struct figure *figure)
{
    const gk_book *book = composer->book;
    const size_t size = composer->figures.name_size;
    composer->figures.name_size = 0;
    if (!size || !book->article || (book->to != BOOK_PDF && book->to != BOOK_LATEX))
        return NULL;
    const char *label = document_copy(composer->document, figure->caption.data, size);
    drop_caption_start(figure, figure->caption.data + size);
    return label;
}

/* Adds a figure. `status` is that of building it, and is GK_END if there is none. The text under a
 * numbered figure speaks of its stones, so one on the main line never floats, and one in a
 * variation floats only together with its text. */
static void add_figure(struct game_composer *composer, gk_status status, struct figure *figure,
                       size_t depth)
{
    if (status == GK_OK) {
        end_paragraph(composer);
        document_block(composer->document, GK_PART_ROW, depth)->style =
            composer->lined && !depth ? 0 : MAY_FLOAT;
        const char *label = take_label(composer, figure);
        document_figure(composer->document, figure)->label = label;
        document_block(composer->document, GK_PART_END, GK_PART_ROW);
        composer->stays_with_figure = composer->figures.after_variation = composer->lined && depth;
    } else if (status != GK_END) {
        composer->status = status;
    }
    figure_release(figure);
}

/* Whether the result is printed directly after this move. After the move's diagram, the result
 * would stand alone on a line. */
static bool result_follows(struct game_composer *composer, size_t node)
{
    const struct outline *outline = composer->outline;
    if (composer->lined || !node || node + 1 < outline->count || outline->nodes[node].depth ||
        outline->nodes[node].flags & NODE_PROSE)
        return false;
    text_cut(&composer->words, 0);
    describe_ending(composer->document->language, outline->record, false, &composer->words);
    return !composer->words.size;
}

/* A numbered figure comes before the moves that it shows, and a diagram after its move. */
static void enter_node(struct game_composer *composer, size_t node)
{
    const size_t depth = composer->outline->nodes[node].depth;
    struct figure figure = {0};
    composer->figures.in_brackets = composer->brackets > 0;
    if (composer->lined)
        add_figure(composer, numbered_at(&composer->figures, node, &figure), &figure, depth);
    if (composer->outline->nodes[node].move != NONE)
        add_move(composer, node);
    if (result_follows(composer, node))
        add_result(composer);
    add_figure(composer, diagram_at(&composer->figures, node, &figure), &figure, depth);
}

/* Adds the variations from the node `*next` on that belong to a line of this depth, and that come
 * before an item of the record. With `brief`, only those that go in brackets are added. */
static void add_variations(struct game_composer *composer, size_t *next, size_t depth, size_t item,
                           bool brief)
{
    const struct outline *outline = composer->outline;
    while (*next < outline->count && outline->nodes[*next].depth > depth &&
           outline->nodes[*next].last < item) {
        const size_t first = *next;
        *next = variation_end(outline, first);
        const bool already_added = composer->lined && composer->figures.infos[first].passed;
        const bool bracketed = !already_added && goes_in_brackets(composer, first, *next);
        if (!already_added && (bracketed || !brief))
            add_variation(composer, first, bracketed);
    }
}

/* All the text of a variation's numbered figure comes before the figures of the variations within
 * it. The recursion is as deep as a record's variations may be nested. */
static void add_line(struct game_composer *composer, size_t first)
{
    const struct node *nodes = composer->outline->nodes;
    const size_t depth = nodes[first].depth;
    size_t waiting = first; /* the first node whose variations have not all been added */
    for (size_t node = first; node != NONE && composer->status == GK_OK; node = nodes[node].next) {
        size_t variation = node + 1;
        enter_node(composer, node);
        const bool in_figure = composer->lined && depth && composer->figures.infos[node].drawn;
        for (const gk_note *comment = NULL; next_comment(composer->outline, node, &comment);) {
            add_variations(composer, &variation, depth, comment->item, in_figure);
            if (comment->item >= composer->task_end)
                add_prose(composer, node, comment);
        }
        add_variations(composer, &variation, depth, NONE, in_figure);
        if (in_figure && !composer->figures.infos[node].last)
            continue;
        for (; waiting != nodes[node].next; waiting = nodes[waiting].next)
            if (in_figure)
                add_variations(composer, &(size_t){waiting + 1}, depth, NONE, false);
    }
}

static void add_body(struct game_composer *composer)
{
    gk_part *block = document_block(composer->document, GK_PART_GAME, 0);
    block->item = composer->game;
    block->text = document_format(composer->document, "game-%zu", composer->game + 1);
    add_line(composer, 0);
    struct figure figure = {0};
    if (composer->status == GK_OK)
        add_figure(composer, closing_figure(&composer->figures, &figure), &figure, 0);
    add_result(composer);
    end_paragraph(composer);
    figure.language = composer->document->language;
    if (composer->status == GK_OK && !composer->figures.puzzle && deserves_graph(composer->outline))
        add_figure(
            composer,
            figure_take_graph(&figure, composer->outline, NONE, composer->book->spelling, NULL),
            &figure, 0);
    document_block(composer->document, GK_PART_END, GK_PART_GAME);
    if (composer->status == GK_OK && composer->book->to == BOOK_HTML)
        composer->status = compose_steps(composer->book, &composer->document->games[composer->game],
                                         composer->outline, composer->figures.extent);
}

static gk_status release_composer(struct game_composer *composer)
{
    composer->document->failed |= text_release(&composer->text);
    composer->document->failed |= text_release(&composer->prose);
    composer->document->failed |= text_release(&composer->signs);
    composer->document->failed |= text_release(&composer->words);
    free(composer->figures.infos);
    return composer->document->failed ? GK_ERROR_MEMORY : composer->status;
}

gk_status compose_game(gk_book *book, struct outline *outline)
{
    struct document *document = &book->document;
    struct game_composer composer = {book, document, outline, .game = document_game(document),
                                     .lined = gk_board_has_lines(outline->board)};
    if (composer.game == NONE)
        return GK_ERROR_MEMORY;
    struct book_game *game = &document->games[composer.game];
    compose_heading(book, game, outline);
    composer.status = plan_figures(&composer.figures, book, outline);
    if (composer.status == GK_OK && game->puzzle)
        composer.status = compose_puzzle(&composer.figures, composer.game, &composer.task_end);
    document->in_solutions = game->puzzle;
    if (composer.status == GK_OK && !document->failed && !game->unsolved)
        add_body(&composer);
    document->in_solutions = false;
    return release_composer(&composer);
}

void compose_preface(gk_book *book, struct outline *outline, size_t node)
{
    struct game_composer composer = {book, &book->document, .outline = outline};
    book->document.in_solutions = true;
    for (const gk_note *note = NULL; next_comment(outline, node, &note);)
        add_prose(&composer, node, note);
    end_paragraph(&composer);
    book->document.in_solutions = false;
    release_composer(&composer);
}
