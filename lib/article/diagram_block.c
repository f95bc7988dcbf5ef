/* One figure of a gounki-diagram block: which position it shows, and whether its moves are legal.
 * How it looks is for the drawing library to check. */
#include "article/article.h"

#include "base/chars.h"
#include "replay/board.h"
#include "settings/actions.h"

static bool play_then(gk_article *article, const struct block_options *settings, gk_board *board)
{
    const gk_setting *then = options_find(settings, "then");
    size_t stop = 0;
    const gk_status status =
        then ? board_play_text(board, then->value, &stop, &article->why) : GK_OK;
    return !then || article_check(article, status, CODE_BAD_ARTICLE, then->place + stop, "then");
}

/* The same position with the other side to play, or NULL. */
static gk_board *with_other_turn(gk_article *article, const gk_board *board)
{
    gk_text *position = &article->scratch;
    gk_board *other = NULL;
    gk_text_clear(position);
    gk_board_position(board, position);
    text_cut(position, strcspn(text_string(position), " "));
    text_put(position, gk_board_turn(board) == GK_WHITE ? " b" : " w");
    article->report->failed |= gk_board_parse_figure(board->line.game->name, text_string(position),
                                                     &other, NULL) == GK_ERROR_MEMORY;
    return other;
}

/* Each of `actions` is played from the position shown, by the side whose piece it moves. */
static void check_actions(gk_article *article, const gk_setting *actions, gk_board *board)
{
    gk_board *const other = gk_board_has_lines(board) ? NULL : with_other_turn(article, board);
    gk_text *action = &article->scratch;
    const char *at = actions->value;
    for (size_t size; (size = actions_next(&at)) != 0; at += size) {
        gk_text_clear(action);
        text_add(action, at, size);
        gk_board *player = other && actions_side(board, text_string(action)) != gk_board_turn(board)
                               ? other
                               : board;
        if (article_check(article, gk_board_play(player, text_string(action), &article->why),
                          CODE_BAD_ARTICLE, actions->place + (size_t)(at - actions->value),
                          "actions"))
            gk_board_undo(player);
    }
    gk_board_free(other);
}

/* Adds the figure's part, checks the moves of `then` and `actions` on the board, and frees the
 * board. With `start: yes`, the position after `then` begins a new game. */
static void finish_figure(gk_article *article, const struct block_options *settings,
                          gk_board *board, const gk_record *record, size_t item)
{
    const char *id = options_value(settings, "id");
    const gk_setting *position = options_find(settings, "position");
    gk_part *part = article_add_settings(article, GK_PART_FIGURE, settings);
    part->record = record;
    part->item = item;
    part->game = board ? board->line.game->name : NULL;
    part->text = id ? id : "";
    part->size = strlen(part->text);
    const bool known = board && play_then(article, settings, board);
    for (size_t i = 0; known && i < settings->count; i++)
        if (same(settings->list[i].name, "actions"))
            check_actions(article, &settings->list[i], board);
    const bool starts = options_switch(article, settings, "start");
    if (starts && known) {
        gk_text_clear(&article->scratch);
        gk_board_position(board, &article->scratch);
        prose_game_begin(article, board->line.game->name,
                         record_keep_text(article->report, &article->scratch),
                         position ? (uint32_t)position->place : settings->place);
    } else if (starts) {
        prose_game_begin_unknown(article);
    }
    gk_board_free(board);
}

static void take_record(gk_article *article, const struct block_options *settings,
                        gk_record *record, void *context)
{
    (void)context;
    const gk_setting *ply = options_find(settings, "ply");
    gk_board *board = NULL;
    size_t item = GK_START;
    const gk_status found =
        gk_record_find_item(record, ply ? ply->value : "last", &item, &article->why);
    /* A value that is not one ply may name several, as "1-4" and "marked" do. */
    if (found == GK_ERROR_ARGUMENT && ply && !options_find(settings, "start"))
        gk_text_clear(&article->why);
    else if (article_check(article, found, CODE_BAD_ARTICLE, ply ? ply->place : settings->place,
                           "ply"))
        article->report->failed |= gk_board_new(record, &board) != GK_OK ||
                                   (item != GK_START && gk_board_seek_item(board, item) != GK_OK);
    finish_figure(article, settings, board, record, GK_START);
}

static void take_position(gk_article *article, const struct block_options *settings,
                          const gk_setting *position)
{
    const char *game = options_value(settings, "game");
    gk_board *board = NULL;
    game = game ? game : article->game;
    article_check(article, gk_board_parse_figure(game, position->value, &board, &article->why),
                  CODE_BAD_POSITION, position->place, "position");
    finish_figure(article, settings, board, NULL, GK_START);
}

static void take_current(gk_article *article, const struct block_options *settings)
{
    struct prose_game *prose = &article->prose;
    gk_board *board = NULL;
    if (!prose->record)
        prose_game_begin(article, NULL, NULL, settings->place);
    /* A figure of an earlier ply is checked when it is drawn, from the finished record. */
    if (prose->board && !prose->main.broken && !options_find(settings, "ply") &&
        prose_game_go(article, prose->main.last))
        article->report->failed |= gk_board_copy(prose->board, &board) != GK_OK;
    finish_figure(article, settings, board, prose->record, prose->main.last);
}

void diagram_read(gk_article *article, const struct block_options *settings)
{
    const gk_setting *id = options_find(settings, "id"), *file = options_find(settings, "file");
    const gk_setting *position = options_find(settings, "position");
    const gk_setting *start = options_find(settings, "start");
    const bool boardless = options_find(settings, "piece") || options_find(settings, "legend");
    if (id && (!*id->value || strpbrk(id->value, " \t\n")))
        article_fault(article, CODE_BAD_ARTICLE, id->place, "an id is one word");
    else if (id)
        article_add_figure_id(article, id);
    if (file && position)
        article_fault(article, CODE_BAD_ARTICLE, position->place,
                      "a figure shows a 'position' or a 'file', and not both");
    else if (!file && !position && (boardless || options_find(settings, "ply")) &&
             options_switch(article, settings, "start"))
        article_fault(article, CODE_BAD_ARTICLE, start->place,
                      "a new game needs a 'position' or a 'file' to start from");
    else if (file)
        files_records(article, settings, take_record, NULL);
    else if (position)
        take_position(article, settings, position);
    else if (boardless)
        finish_figure(article, settings, NULL, NULL, GK_START);
    else
        take_current(article, settings);
}
