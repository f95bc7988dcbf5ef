/* One ply of a record, as gounki-replay prints it. */
#include "base/chars.h"
#include "base/escape.h"
#include "replay/board.h"

#include <inttypes.h>

/* The index of the ply's move; at the start, of no item. */
static size_t move_of(const gk_board *board)
{
    uint32_t link = board->line.last;
    while (link && board->record->items[link - 1].kind != GK_ITEM_MOVE)
        link = board->record->items[link - 1].link;
    return (size_t)link - 1;
}

static void put_score(gk_text *out, double score)
{
    text_put(out, score > 0 ? "B+" : score < 0 ? "W+" : "");
    text_decimal(out, score < 0 ? -score : score, 3);
}

static void put_json(const gk_board *board, size_t ply, unsigned flags, gk_text *out)
{
    const gk_record *record = board->record;
    const struct state *state = board->line.state;
    const gk_side winner = gk_board_winner(board);
    double territory, area;
    text_put(out, "{\"file\":");
    escape_json(out, gk_record_file(record));
    text_format(out, ",\"record\":%" PRIu64 ",\"ply\":%zu,\"move\":%s", record->number, ply,
                ply ? "\"" : "null");
    record_put_item(record, record_item(record, move_of(board)), NULL, out);
    text_put(out, ply ? "\",\"position\":\"" : ",\"position\":\"");
    gk_board_position(board, out);
    text_format(out, winner == GK_NOBODY ? "\",\"winner\":null" : "\",\"winner\":\"%s\"",
                side_word(winner));
    text_format(out,
                ",\"pieces\":{\"white\":%" PRIu32 ",\"black\":%" PRIu32
                "},\"captures\":{\"white\":%" PRIu32 ",\"black\":%" PRIu32 "}",
                state->pieces[GK_WHITE], state->pieces[GK_BLACK], state->captures[GK_WHITE],
                state->captures[GK_BLACK]);
    if (flags & GK_SHOW_SCORE && gk_board_score(board, &territory, &area)) {
        text_put(out, ",\"score\":{\"territory\":");
        text_decimal(out, territory, 3);
        text_put(out, ",\"area\":");
        text_decimal(out, area, 3);
        text_char(out, '}');
    }
    text_put(out, "}\n");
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
           !(record->items[index].flags & ITEM_UNREACHED);
         index = record_skip(record, index)) {
        if (record->items[index].kind != GK_ITEM_COMMENT)
            continue;
        text_cut(&prose, 0);
        gk_comment_prose(record->items[index].comment, &prose);
        escape_terminal(out, prose.data, prose.size);
        text_put(out, prose.size ? "\n" : "");
    }
    out->failed |= prose.failed;
    text_release(&prose);
}

static void put_board(const gk_board *board, size_t ply, unsigned flags, gk_text *out)
{
    const gk_record *record = board->record;
    const gk_side winner = gk_board_winner(board);
    double territory, area;
    put_heading(record, move_of(board), out);
    gk_board_show(board, flags, out);
    text_format(out, "Captured: %zu by White, %zu by Black. ", gk_board_captures(board, GK_WHITE),
                gk_board_captures(board, GK_BLACK));
    if (winner != GK_NOBODY)
        text_format(out, "%s wins.\n", side_name(winner));
    else if (ply == record->plies && record->outcome != OUTCOME_OPEN && !record->errors)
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
    put_comments(record, move_of(board) + 1, out);
    text_char(out, '\n');
}

gk_status gk_board_show_ply(gk_board *board, size_t ply, const char *to, unsigned flags,
                            gk_text *out)
{
    enum form { BOARD, POSITION, JSON };
    static const char *const forms[] = {"board", "position", "json", NULL};
    const int form = find_word(forms, to, strlen(to));
    const gk_status status =
        form < 0 || !board->record ? GK_ERROR_ARGUMENT : gk_board_seek_ply(board, ply);
    if (status != GK_OK)
        return status;
    if (form == BOARD) {
        put_board(board, ply, flags, out);
    } else if (form == JSON) {
        put_json(board, ply, flags, out);
    } else {
        gk_board_position(board, out);
        text_char(out, '\n');
    }
    return text_status(out);
}
