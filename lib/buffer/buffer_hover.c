/* The move at an offset of a buffer: what it did, and the board after it. */
#include "buffer/buffer.h"

#include "replay/board.h"

struct hover_search {
    gk_buffer *buffer;
    size_t offset;
    gk_hover hover; /* its words are NULL until a move is found */
    bool is_inside; /* the offset is in the move, and not only at its end */
};

/* The words are in the scratch text. */
static void keep_words_and_board(struct hover_search *search, const gk_board *board)
{
    gk_buffer *buffer = search->buffer;
    search->hover.words = buffer_take_scratch(buffer);
    gk_board_show(board, buffer->options.is_ascii ? GK_SHOW_ASCII : 0, &buffer->scratch);
    search->hover.board = buffer_take_scratch(buffer);
    gk_board_position(board, &buffer->scratch);
    search->hover.position = buffer_take_scratch(buffer);
}

/* The board is left as it was. */
static void describe_legal(struct hover_search *search, gk_board *board, gk_move move)
{
    gk_buffer *buffer = search->buffer;
    const struct state *state = board->line.state;
    gk_text *text = &buffer->scratch;
    text_format(text, "%u%s ", (unsigned)state->number,
                move_side(move) == state->game->first ? "." : "...");
    gk_board_spell(board, move, NULL, text);
    search->hover.move = buffer_take_scratch(buffer);
    const bool is_played =
        put_move_words(board, move, text) == GK_OK && gk_board_move(board, move) == GK_OK;
    buffer->failed |= !is_played;
    if (gk_board_winner(board) == GK_NOBODY)
        text_format(text, " %s is to move.", side_name(gk_board_turn(board)));
    else
        text_format(text, " %s wins.", side_name(gk_board_winner(board)));
    keep_words_and_board(search, board);
    if (is_played)
        gk_board_undo(board);
}

static void describe_illegal(struct hover_search *search, const gk_board *board)
{
    gk_text *text = &search->buffer->scratch;
    if (gk_board_winner(board) == GK_NOBODY)
        text_format(text, "This is no legal move for %s, who has this board to play on.",
                    side_name(gk_board_turn(board)));
    else
        text_format(text, "%s has won already, on this board.", side_name(gk_board_winner(board)));
    keep_words_and_board(search, board);
}

/* An offset just after a move counts too, since that is where the cursor is once it is typed. */
static bool is_wanted(const struct hover_search *search, gk_range range)
{
    return !search->is_inside && range.size && ranges_touch(range, (gk_range){search->offset, 0});
}

static void take_move(void *self, gk_board *board, gk_range range, gk_move played,
                      enum spelling spelling)
{
    struct hover_search *search = self;
    (void)spelling;
    if (!is_wanted(search, range))
        return;
    search->hover = (gk_hover){.range = buffer_outer_range(search->buffer, range)};
    search->is_inside = search->offset < range_end(range);
    if (played)
        describe_legal(search, board, played);
    else
        describe_illegal(search, board);
}

static bool search_game(void *self, const struct placed_record *placed)
{
    struct hover_search *search = self;
    const gk_record *record = placed->record;
    if (placed_offset(placed, search->offset) == SIZE_MAX)
        return !search->hover.words;
    for (size_t i = 0; i < record->item_count; i++) {
        const struct item *item = &record->items[i];
        const gk_range range = placed_range(placed, item_span(item));
        gk_board *board = item_is_move(item) && is_wanted(search, range)
                              ? board_before_item(search->buffer, record, i)
                              : NULL;
        if (board)
            take_move(search, board, range, gk_written_move(record, i), SPELLING_STANDARD);
        gk_board_free(board);
    }
    return !search->is_inside;
}

gk_status gk_buffer_hover(gk_buffer *buffer, size_t offset, const gk_hover **hover)
{
    *hover = NULL;
    if (!buffer_begin(buffer))
        return buffer->failed ? GK_ERROR_MEMORY : GK_END;
    struct hover_search search = {.buffer = buffer, .offset = buffer_plain_offset(buffer, offset)};
    const size_t segment = buffer_segment_at(buffer, search.offset);
    const bool is_ours =
        buffer_read(buffer, buffer_passage(buffer, segment, segment),
                    &(struct text_visitor){&search, search_game, .prose_move = take_move});
    if (is_ours && search.hover.words && !buffer->failed)
        *hover = buffer_keep_array(buffer, &buffer->answer, &search.hover, sizeof search.hover);
    return buffer->failed ? GK_ERROR_MEMORY : *hover ? GK_OK : GK_END;
}
