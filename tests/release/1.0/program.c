/* A program written against release 1.0. It must compile, and print program.out, for good. */
#include <gounki/gounki.h>
#include <stdio.h>
#include <string.h>

_Static_assert(GK_OK == 0 && GK_END == 1 && GK_ERROR_MEMORY == 2 && GK_ERROR_IO == 3 &&
                   GK_ERROR_ARGUMENT == 4 && GK_ERROR_RECORD == 5,
               "statuses");
_Static_assert(GK_WHITE == 0 && GK_BLACK == 1 && GK_NOBODY == 2 && GK_NOTE == 0 && GK_ERROR == 2,
               "sides and severities");
_Static_assert(GK_ITEM_MOVE == 0 && GK_ITEM_UNREAD == 5 && GK_SHAPE_STONE == 2 &&
                   GK_STEP_CAPTURE == 6 && GK_CELL_BLACK_TERRITORY == 16,
               "kinds");
_Static_assert(GK_INPUT_ENDED == 8 && GK_FORMAT_TIDY == 8 && GK_SHOW_SCORE == 16, "flags");
_Static_assert(offsetof(gk_diagnostic, code) == 0 &&
                   offsetof(gk_diagnostic, hints) > offsetof(gk_diagnostic, ply),
               "a diagnostic");

static const char input[] =
    "[White \"A\"] [Date \"2003.04.12\"] 1. c1 b1! {a [%csl Rb1]} (1. d2 d3) a8 b7 1-0\n\n"
    "[White \"B\"] 1. a1-a2 a8-a7 *\n";

static void print_items(const gk_record *record, gk_text *text)
{
    for (size_t i = 0; i < gk_record_items(record); i++) {
        gk_text_clear(text);
        gk_item_text(record, i, NULL, text);
        printf("  item %d depth %zu ply %zu side %d '%s'\n", (int)gk_item_type(record, i),
               gk_item_depth(record, i), gk_item_ply(record, i), (int)gk_item_side(record, i),
               gk_text_data(text));
    }
    const gk_diagnostic *found = gk_record_diagnostic(record, 0);
    if (found)
        printf("  %s %d at %d:%d ply %zu\n", found->code, (int)found->severity, (int)found->line,
               (int)found->column, found->ply);
}

static void print_board(const gk_record *record, gk_text *text)
{
    gk_board *board;
    const gk_move *moves;
    size_t count = 0;
    uint64_t sequences = 0;
    if (gk_board_new(record, &board) != GK_OK)
        return;
    gk_text_clear(text);
    gk_board_seek_ply(board, gk_record_plies(record));
    gk_board_position(board, text);
    gk_board_moves(board, &moves, &count);
    gk_board_perft(board, 2, &sequences);
    printf("  %s: %zu moves, %d sequences, %d circle on b1\n", gk_text_data(text), count,
           (int)sequences, gk_board_count(board, 1, 0, GK_SHAPE_CIRCLE));
    gk_board_free(board);
}

int main(void)
{
    gk_reader *reader = gk_reader_new();
    gk_record *record = gk_record_new();
    gk_writer *writer = gk_writer_new();
    gk_filter *filter = gk_filter_new();
    gk_text *text = gk_text_new();
    gk_writer_set(writer, "to", "gkr", NULL);
    gk_filter_add(filter, "after", "2002", NULL);
    gk_reader_open_memory(reader, input, strlen(input), "input", NULL);
    while (gk_reader_next(reader, record, NULL) == GK_OK) {
        bool match = false;
        gk_filter_match(filter, record, &match, NULL);
        printf("%s %s record %d of %s, %s, %zu errors, match %d\n", gk_record_format(record),
               gk_record_game(record), (int)gk_record_number(record),
               gk_record_meta(record, "white"), gk_record_result(record), gk_record_errors(record),
               match);
        print_items(record, text);
        print_board(record, text);
        gk_text_clear(text);
        const gk_status status = gk_writer_write(writer, record, text);
        printf("  written with status %d\n%s", (int)status, gk_text_data(text));
    }
    gk_text_free(text);
    gk_filter_free(filter);
    gk_writer_free(writer);
    gk_record_free(record);
    gk_reader_free(reader);
    return 0;
}
