/* One ply of a record, as gounki-replay prints it. */
#include "base/chars.h"
#include "base/escape.h"
#include "replay/board.h"

#include <gounki/json.h>

/* The position to print. The board is already at that position. */
struct shown {
    const gk_board *board;
    size_t move;   /* the index of the move that led there, or SIZE_MAX at the start */
    size_t onward; /* the index at which to look for the next move */
    size_t ply;
    bool on_main_line;
};

/* The next legal move from this index on in the same line, or NULL. */
static const struct item *next_move(const gk_record *record, size_t index)
{
    for (; index < record->item_count && record->items[index].kind != GK_ITEM_CLOSE;
         index = record_skip(record, index))
        if (item_is_move(&record->items[index]))
            return record->items[index].kind == GK_ITEM_MOVE ? &record->items[index] : NULL;
    return NULL;
}

static void put_score(gk_text *out, double score)
{
    text_put(out, score > 0 ? "B+" : score < 0 ? "W+" : "");
    text_decimal(out, score < 0 ? -score : score, 3);
}

/* A line is written for every ply, so its keys are constants, which need no escaping. */
#define PUT_KEY(out, name) text_put(out, ",\"" name "\":")

static void put_json_move(gk_text *out, const gk_record *record, const struct item *move)
{
    char spelled[SPELLED_SIZE + 1];
    if (move)
        *record->game->spell(move->move, SPELLING_STANDARD, spelled) = '\0';
    gk_json_string(out, NULL, move ? spelled : NULL);
}

static void put_json_sides(gk_text *out, const uint32_t counts[2])
{
    text_put(out, "{\"white\":");
    text_number(out, counts[GK_WHITE]);
    PUT_KEY(out, "black");
    text_number(out, counts[GK_BLACK]);
    text_char(out, '}');
}

static void put_json(const struct shown *shown, unsigned flags, gk_text *out)
{
    const gk_board *board = shown->board;
    const gk_record *record = board->record;
    const gk_side winner = gk_board_winner(board);
    double territory, area;
    gk_json_open(out, NULL, '{');
    gk_json_string(out, "file", gk_record_file(record));
    PUT_KEY(out, "record");
    text_number(out, record->number);
    PUT_KEY(out, "ply");
    text_number(out, shown->ply);
    PUT_KEY(out, "move");
    put_json_move(out, record, shown->ply ? record_item(record, shown->move) : NULL);
    /* A position string needs no escapes, so it is written in place. */
    PUT_KEY(out, "position");
    text_char(out, '"');
    gk_board_position(board, out);
    text_char(out, '"');
    PUT_KEY(out, "winner");
    gk_json_string(out, NULL, winner == GK_NOBODY ? NULL : side_word(winner));
    PUT_KEY(out, "pieces");
    put_json_sides(out, board->line.state->pieces);
    PUT_KEY(out, "captures");
    put_json_sides(out, board->line.state->captures);
    PUT_KEY(out, "next");
    put_json_move(out, record, next_move(record, shown->onward));
    PUT_KEY(out, "result");
    gk_json_string(out, NULL, gk_record_result(record));
    if (flags & GK_SHOW_SCORE && gk_board_score(board, &territory, &area)) {
        gk_json_open(out, "score", '{');
        gk_json_decimal(out, "territory", territory, 3);
        gk_json_decimal(out, "area", area, 3);
        gk_json_close(out, '}');
    }
    for (size_t i = 0; record->errors && i < record->finding_count; i++)
        if (record->findings[i].shown.severity == GK_ERROR) {
            gk_json_string(out, "error", record->findings[i].shown.message);
            gk_json_string(out, "code", record->findings[i].shown.code);
            break;
        }
    gk_json_end_line(out);
}

static void put_heading(const gk_record *record, size_t move, gk_text *out)
{
    if (move < record->item_count) {
        const struct item *item = &record->items[move];
        gk_item_number(record, record_judged_of_index(record, move), out);
        text_char(out, ' ');
        record_put_item(record, item, NULL, out);
        for (size_t i = move + 1; record_item(record, i)->kind == GK_ITEM_GLYPH; i++) {
            text_put(out, i > move + 1 || record->items[i].glyph - 1 >= 6 ? " " : "");
            record_put_item(record, &record->items[i], NULL, out);
        }
        text_format(out, "  (ply %u)\n", (unsigned)item->ply);
        return;
    }
    const char *const white = record_value(record, KEY_WHITE), *const black =
                                                                   record_value(record, KEY_BLACK);
    text_put(out, "Start");
    for (int side = 0; side < 2 && (white || black); side++) {
        const char *const name = side ? black : white;
        text_format(out, "%s %s ", side ? "," : ":", side_name((gk_side)side));
        escape_line(out, name ? name : "?", name ? strlen(name) : 1);
    }
    text_char(out, '\n');
}

static void put_comments(const gk_record *record, size_t index, gk_text *out)
{
    gk_text prose = {0};
    for (; index < record->item_count && record->items[index].kind != GK_ITEM_MOVE &&
           record->items[index].kind != GK_ITEM_CLOSE &&
           !(record->items[index].flags & ITEM_UNREACHED);
         index = record_skip(record, index)) {
        if (record->items[index].kind != GK_ITEM_COMMENT)
            continue;
        text_cut(&prose, 0);
        gk_comment_prose(record->items[index].comment, &prose);
        escape_terminal(out, prose.data, prose.size);
        text_put(out, prose.size ? "\n" : "");
    }
    out->failed |= text_release(&prose);
}

static void put_board(const struct shown *shown, unsigned flags, gk_text *out)
{
    const gk_board *board = shown->board;
    const gk_record *record = board->record;
    const gk_side winner = gk_board_winner(board);
    double territory, area;
    put_heading(record, shown->move, out);
    gk_board_show(board, flags, out);
    text_format(out, "Captured: %zu by White, %zu by Black. ", gk_board_captures(board, GK_WHITE),
                gk_board_captures(board, GK_BLACK));
    if (winner != GK_NOBODY)
        text_format(out, "%s wins.\n", side_name(winner));
    else if (shown->on_main_line && shown->ply == record->plies &&
             record->outcome != OUTCOME_OPEN && !record->errors)
        text_format(out, "Result: %s\n", record->result);
    else
        text_format(out, "%s to move.\n", side_name(gk_board_turn(board)));
    if (flags & GK_SHOW_SCORE && gk_board_score(board, &territory, &area)) {
        text_put(out, "Score: ");
        put_score(out, territory);
        text_put(out, " by territory, ");
        put_score(out, area);
        text_put(out, " by area.\n");
    }
    put_comments(record, shown->move + 1, out);
    text_char(out, '\n');
}

static gk_status show(const struct shown *shown, const char *to, unsigned flags, gk_text *out)
{
    if (same_word(to, "json")) {
        put_json(shown, flags, out);
    } else if (same_word(to, "board")) {
        put_board(shown, flags, out);
    } else if (same_word(to, "position")) {
        gk_board_position(shown->board, out);
        text_char(out, '\n');
    } else {
        return GK_ERROR_ARGUMENT;
    }
    return text_status(out);
}

gk_status gk_board_show_ply(gk_board *board, size_t ply, const char *to, unsigned flags,
                            gk_text *out)
{
    const gk_status status = board->record ? gk_board_seek_ply(board, ply) : GK_ERROR_ARGUMENT;
    if (status != GK_OK)
        return status;
    const size_t move = (size_t)line_last_move(&board->line, board->record) - 1;
    return show(&(struct shown){board, move, move + 1, ply, true}, to, flags, out);
}

gk_status gk_board_show_item(gk_board *board, size_t item, const char *to, unsigned flags,
                             gk_text *out)
{
    const gk_record *record = board->record;
    const gk_status status = record ? gk_board_seek_item(board, item) : GK_ERROR_ARGUMENT;
    if (status != GK_OK)
        return status;
    const size_t move = (size_t)line_last_move(&board->line, record) - 1;
    const size_t index = item == GK_START ? item : record_index_of_judged(record, item);
    const struct item *reached = record_item(record, index);
    const struct shown shown = {board, move, index + 1, record_item(record, move)->ply,
                                !reached->depth && reached->kind != GK_ITEM_OPEN};
    return show(&shown, to, flags, out);
}
