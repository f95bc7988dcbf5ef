/* A program written against release 1.1. It must compile, and print program.out, for good. */
#include <gounki/archive.h>
#include <gounki/repair.h>
#include <gounki/solve.h>
#include <stdio.h>
#include <string.h>

_Static_assert(GK_REPAIR_VALID == 0 && GK_REPAIR_FAILED == 3, "outcomes of a repair");
_Static_assert(GK_INPUT_GUESSED == 16 && GK_FORMAT_JOIN == 16, "flags");
_Static_assert(offsetof(gk_diagnostic, end_line) > offsetof(gk_diagnostic, hint_count),
               "a diagnostic");

static const char sheet[] = "No;White;Black\n1;cl-b1+;a8-b7+\n2;b1*c2+,c3;\n";

static void print_moves(const gk_record *record, gk_text *text)
{
    for (size_t i = 0; i < gk_record_written(record); i++) {
        gk_place place = {0};
        gk_text_clear(text);
        gk_written_text(record, i, text);
        gk_written_place(record, i, &place);
        printf("  '%s' at %d:%d\n", gk_text_data(text), (int)place.line, (int)place.column);
    }
}

static void repair_and_cut(gk_record *record, gk_builder *builder, gk_text *text)
{
    gk_repair *repair = gk_repair_new();
    gk_record *part = gk_record_new();
    gk_repair_outcome outcome = GK_REPAIR_FAILED;
    gk_repair_record(repair, record, NULL, &outcome);
    printf("outcome %d, %zu errors\n", (int)outcome, gk_record_errors(record));
    gk_record_cut(record, 3, 3, builder, part, text);
    printf("the last ply starts from %s\n", gk_record_meta(part, "position"));
    gk_record_free(part);
    gk_repair_free(repair);
}

static void build_and_solve(gk_record *record, gk_builder *builder)
{
    gk_solver *solver = gk_solver_new();
    gk_board *board = NULL, *copy = NULL;
    const gk_solution *solution = NULL;
    gk_builder_begin(builder, NULL);
    gk_builder_key(builder, "position", "8/C7/8/8/8/s7/8/8 w 1", NULL);
    gk_builder_finish(builder, record, NULL);
    if (gk_board_new(record, &board) == GK_OK && gk_board_copy(board, &copy) == GK_OK &&
        gk_solver_solve(solver, copy, &solution, NULL) == GK_OK)
        printf("same key %d, win in %u\n", gk_board_key(board) == gk_board_key(copy),
               solution->win_in);
    gk_board_free(copy);
    gk_board_free(board);
    gk_solver_free(solver);
}

int main(void)
{
    gk_reader *reader = gk_reader_new();
    gk_record *record = gk_record_new();
    gk_builder *builder = gk_builder_new();
    gk_text *text = gk_text_new();
    gk_reader_open_memory(reader, sheet, strlen(sheet), "sheet", text);
    gk_reader_next(reader, record, text);
    printf("%s of %s, %zu errors\n", gk_record_format(record), gk_game_name(0),
           gk_record_errors(record));
    print_moves(record, text);
    repair_and_cut(record, builder, text);
    build_and_solve(record, builder);
    gk_text_free(text);
    gk_builder_free(builder);
    gk_record_free(record);
    gk_reader_free(reader);
    return 0;
}
