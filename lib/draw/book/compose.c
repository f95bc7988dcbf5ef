/* Composes a record into a chapter: runs of moves, comments as prose, variations and figures. */
#include "base/chars.h"
#include "base/escape.h"
#include "draw/book/figures.h"
#include "draw/figure/words.h"

#include <stdlib.h>

struct composer {
    gk_book *book;
    struct chapter *chapter;
    struct outline *outline;
    struct figure_plan figures;
    bool lined;
    bool
        lists_moves; /* if not, the figures show them, and the text names those that it discusses */
    bool open;       /* the last block is a paragraph that may go on */
    bool run_in;     /* on the main line, the next comment joins that paragraph */
    bool after_move; /* its last words are a move, so Black's reply needs no number */
    gk_text scratch;
    gk_status status;
};

static struct block *add_block(struct composer *composer, size_t depth)
{
    struct chapter *chapter = composer->chapter;
    if (!ARRAY_ROOM(chapter->blocks, chapter->block_capacity, chapter->block_count + 1)) {
        composer->status = GK_ERROR_MEMORY;
        return NULL;
    }
    struct block *block = &chapter->blocks[chapter->block_count++];
    *block = (struct block){.start = chapter->text.size,
                            .end = chapter->text.size,
                            .first_span = chapter->span_count,
                            .end_span = chapter->span_count,
                            .depth = depth};
    return block;
}

static void end_paragraph(struct composer *composer)
{
    composer->open = composer->after_move = composer->run_in = false;
}

/* Makes ready to append words to the chapter's text; end_words() follows. */
static bool begin_words(struct composer *composer, size_t depth)
{
    if (composer->open)
        text_char(&composer->chapter->text, ' ');
    else
        composer->open = add_block(composer, depth) != NULL;
    return composer->open;
}

static void end_words(struct composer *composer)
{
    struct chapter *chapter = composer->chapter;
    chapter->blocks[chapter->block_count - 1].end = chapter->text.size;
    chapter->blocks[chapter->block_count - 1].end_span = chapter->span_count;
}

static void end_span(struct composer *composer, size_t start, size_t node)
{
    struct chapter *chapter = composer->chapter;
    if (ARRAY_ROOM(chapter->spans, chapter->span_capacity, chapter->span_count + 1))
        chapter->spans[chapter->span_count++] = (struct span){start, chapter->text.size, node};
    else
        composer->status = GK_ERROR_MEMORY;
    end_words(composer);
}

/* ---- Moves ---- */

/* The signs for judgements are those that every font has. */
static const char *glyph_words(const char *glyph)
{
    static const char *const words[][2] = {
        {"$0", ""},     {"$7", "(forced)"}, {"$10", "="},   {"$13", "(unclear)"}, {"$14", "+/="},
        {"$15", "=/+"}, {"$16", "+/-"},     {"$17", "-/+"}, {"$18", "+-"},        {"$19", "-+"}};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (same(glyph, words[i][0]))
            return words[i][1];
    return glyph;
}

/* Appends the glyphs of a move to `out`, which may be NULL. Tells whether there are any. */
static bool add_glyphs(struct composer *composer, size_t move, gk_text *out)
{
    const gk_record *record = composer->outline->record;
    bool any = false;
    for (size_t item = move + 1; item < gk_record_items(record); item++) {
        const gk_item_kind kind = gk_item_type(record, item);
        if (kind != GK_ITEM_GLYPH && kind != GK_ITEM_COMMENT)
            break;
        if (kind == GK_ITEM_COMMENT)
            continue;
        const char *glyph = outline_comment(composer->outline, item), *words = glyph_words(glyph);
        if (out && *words)
            text_format(out, "%s%s", *glyph == '$' || any ? " " : "", words);
        any = true;
    }
    return any;
}

static void add_move(struct composer *composer, size_t at)
{
    const struct node *node = &composer->outline->nodes[at];
    const gk_record *record = composer->outline->record;
    const gk_side side = gk_item_side(record, node->move);
    gk_text *text = &composer->chapter->text, *spelled = &composer->scratch;
    const bool listed = composer->lists_moves || node->depth;
    if (!listed && !(node->flags & NODE_PROSE) && !add_glyphs(composer, node->move, NULL))
        return;
    if (!listed)
        end_paragraph(composer);
    if (!begin_words(composer, node->depth))
        return;
    const size_t start = text->size;
    text_cut(spelled, 0);
    if (!listed) {
        text_format(spelled, "%s %zu", side_name(side), node->ply);
    } else {
        if (composer->lined)
            text_format(spelled, "%zu.", node->ply - composer->figures.covers[at].shift);
        else if (side == GK_WHITE || !composer->after_move)
            gk_item_number(record, node->move, spelled);
        text_put(spelled, spelled->size ? " " : "");
        gk_item_text(record, node->move, composer->book->spelling, spelled);
    }
    add_glyphs(composer, node->move, spelled);
    if (!listed && !is_one_of(text_string(spelled)[spelled->size - (spelled->size > 0)], "!?"))
        text_char(spelled, '.');
    escape_line(text, spelled->data, spelled->size);
    end_span(composer, start, at);
    composer->after_move = side == GK_WHITE;
    composer->run_in = !listed;
}

static void add_result(struct composer *composer)
{
    struct chapter *chapter = composer->chapter;
    const gk_record *record = composer->outline->record;
    const char *result = result_words(record);
    if (same(result, "*"))
        return;
    if (!composer->lists_moves)
        end_paragraph(composer);
    const bool alone = !composer->open;
    if (!begin_words(composer, 0))
        return;
    chapter->blocks[chapter->block_count - 1].clings |= alone;
    if (!composer->lists_moves && gk_record_plies(record) > 1)
        text_format(&chapter->text, "%zu moves. ", gk_record_plies(record));
    const size_t start = chapter->text.size;
    escape_line(&chapter->text, result, strlen(result));
    end_span(composer, start, NONE);
}

/* ---- Prose ---- */

/* A line break in a comment is only a space, unless a blank line follows, or an item of a list, or
 * a speaker's name as in a server's chat. */
static bool starts_paragraph(const char *line)
{
    enum { LONGEST_NAME = 24 };
    line = skip_spaces(line);
    if (*line == '\n' || (is_one_of(*line, "-*") && line[1] == ' '))
        return true;
    int spaces = 0;
    for (size_t i = 0; i < LONGEST_NAME && line[i] && line[i] != '\n' && spaces < 2; i++) {
        if (line[i] == ':')
            return i && line[i + 1] == ' ' && (!spaces || line[i - 1] == ']');
        spaces += line[i] == ' ';
    }
    return false;
}

/* Sets the scratch text to the words of a comment, each part of them a paragraph. */
static void gather_prose(struct composer *composer, const char *comment)
{
    gk_text *prose = &composer->scratch, value = {0};
    text_cut(prose, 0);
    for (gk_command command = {.end = comment}; gk_comment_command(command.end, &command);)
        for (const char *at = command.arguments;
             command_has_words(&command) && command_next_value(&command, &at, &value);)
            text_format(prose, "%s\n\n", text_string(&value));
    gk_comment_prose(comment, prose);
    if (prose->size)
        text_cut(prose, (size_t)(trim_end(prose->data, prose->data + prose->size) - prose->data));
    prose->failed |= value.failed;
    text_release(&value);
}

static void add_prose(struct composer *composer, size_t item)
{
    const size_t depth = gk_item_depth(composer->outline->record, item);
    gather_prose(composer, outline_comment(composer->outline, item));
    const char *at = skip_blanks(text_string(&composer->scratch));
    if (!*at)
        return;
    if (!depth && !composer->run_in)
        end_paragraph(composer);
    while (*at && begin_words(composer, depth)) {
        const size_t size = strcspn(at, " \t\n");
        escape_line(&composer->chapter->text, at, size);
        end_words(composer);
        for (at += size; is_one_of(*at, " \t\n"); at++)
            if (*at == '\n' && composer->open && starts_paragraph(at + 1))
                end_paragraph(composer);
    }
    /* A left-to-right mark keeps the next move's number out of Hebrew or Arabic prose. */
    if (depth && composer->open && strpbrk(composer->scratch.data, "\xD7\xD8\xD9\xDA\xDB")) {
        text_put(&composer->chapter->text, "\xE2\x80\x8E");
        end_words(composer);
    }
    composer->after_move = false;
    if (!depth)
        end_paragraph(composer);
}

/* ---- The whole ---- */

/* Adds the figure at a node, or with NONE the closing one, and tells whether there was one. */
static bool add_figure(struct composer *composer, size_t node)
{
    struct figure figure = {0};
    const gk_status status = node == NONE ? closing_figure(&composer->figures, &figure)
                                          : figure_at(&composer->figures, node, &figure);
    struct block *block =
        status == GK_OK
            ? add_block(composer, node == NONE ? 0 : composer->outline->nodes[node].depth)
            : NULL;
    if (block)
        block->figure = malloc(sizeof figure);
    if (block && block->figure) {
        *block->figure = figure;
        end_paragraph(composer);
        return true;
    }
    figure_release(&figure);
    if (status != GK_END)
        composer->status = status == GK_OK ? GK_ERROR_MEMORY : status;
    return false;
}

/* A numbered figure comes before the moves that it shows, and a diagram after its move. */
static void enter_node(struct composer *composer, size_t node)
{
    const size_t depth = composer->outline->nodes[node].depth;
    /* The text names its figure, which may float away from it. */
    if (composer->lined && add_figure(composer, node) && depth && begin_words(composer, depth)) {
        name_variation(&composer->figures, node, &composer->chapter->text);
        text_char(&composer->chapter->text, ':');
        end_words(composer);
    }
    if (composer->outline->nodes[node].move != NONE)
        add_move(composer, node);
    if (!composer->lined)
        add_figure(composer, node);
}

static void add_body(struct composer *composer)
{
    const struct outline *outline = composer->outline;
    size_t entered = 0;
    enter_node(composer, 0);
    for (size_t item = 0; composer->status == GK_OK && item < gk_record_items(outline->record);
         item++) {
        const gk_item_kind kind = gk_item_type(outline->record, item);
        if (outline->links[item].node > entered) {
            entered = outline->links[item].node;
            enter_node(composer, entered);
        }
        if (kind == GK_ITEM_COMMENT)
            add_prose(composer, item);
        else if (kind == GK_ITEM_OPEN || kind == GK_ITEM_CLOSE)
            end_paragraph(composer);
    }
    if (composer->status == GK_OK)
        add_figure(composer, NONE);
    add_result(composer);
}

gk_status compose_chapter(gk_book *book, struct chapter *chapter, struct outline *outline)
{
    const bool puzzle = book->puzzles_across > 0, lined = gk_board_has_lines(outline->board);
    struct composer composer = {.book = book,
                                .chapter = chapter,
                                .outline = outline,
                                .lined = lined,
                                .lists_moves = !lined || puzzle || book->to == BOOK_HTML};
    compose_heading(chapter, outline, book->chapter_count + 1, puzzle);
    composer.status = plan_figures(&composer.figures, book, outline);
    if (composer.status == GK_OK && puzzle)
        composer.status = puzzle_figure(&composer.figures, &chapter->puzzle);
    if (composer.status == GK_OK)
        add_body(&composer);
    if (composer.status == GK_OK && book->to == BOOK_HTML)
        composer.status = compose_steps(book, chapter, outline, composer.figures.extent);
    const bool failed = chapter->heading.failed || chapter->players.failed ||
                        chapter->details.failed || chapter->text.failed ||
                        composer.scratch.failed || outline->text.failed;
    free(composer.figures.covers);
    text_release(&composer.scratch);
    return failed ? GK_ERROR_MEMORY : composer.status;
}

void chapter_release(struct chapter *chapter)
{
    for (size_t i = 0; i < chapter->block_count; i++) {
        if (chapter->blocks[i].figure)
            figure_release(chapter->blocks[i].figure);
        free(chapter->blocks[i].figure);
    }
    free(chapter->blocks);
    free(chapter->spans);
    figure_release(&chapter->puzzle);
    figure_release(&chapter->board);
    text_release(&chapter->heading);
    text_release(&chapter->players);
    text_release(&chapter->details);
    text_release(&chapter->text);
    text_release(&chapter->steps);
}
