/* Boardspace's gestures, as people make them. */
#include "unit/help.h"

/* Each gesture is "0 Pickb A 1", the digit being the player. */
static gk_record *game_of(const char *root, const char *gestures)
{
    gk_text *text = new_text();
    char *rest = (char *)printed("%s", gestures);
    text_format(text, "(;GM[gounki]%s", root);
    for (const char *gesture; (gesture = next_piece(&rest, ',')) != NULL;)
        text_format(text, "\n; P%c[%s]TM[5]", gesture[0], gesture + 1);
    text_put(text, ")");
    gk_record *record = record_of(text->data);
    cr_assert_str_empty(codes_of(record), "%s", codes_of(record));
    return record;
}

static const char *moves_in(const gk_record *record)
{
    gk_text *text = new_text();
    for (size_t i = 0; i < gk_record_items(record); i++) {
        gk_item_text(record, i, NULL, text);
        text_char(text, ' ');
    }
    text_put(text, gk_record_result(record));
    return text->data;
}

Test(boardspace, a_cancelled_pick)
{
    cr_expect_str_eq(
        moves_in(game_of(
            "", "0 0 Start P0,0 1 Pickb A 2,0 2 Dropb A 2,0 3 PICKB b 2,0 dropb B 3,0 Done ")),
        "b2-b3 *");
}

Test(boardspace, a_step_taken_back)
{
    const char *const opening =
        "0 Move C 1 B 1,0 Done,1 Pickb A 7,1 Dropb A 6,1 Pickb A 6,1 Dropb B 7,1 Done,";
    cr_expect_str_eq(
        moves_in(game_of(
            "", printed("%s0 Pickb B 1,0 Dropb C 2,0 Dstep C 3,0 Pickb C 3,0 Dstep D 2,0 Done",
                        opening))),
        "c1-b1+ a7-b7+ b1*c2+,d2+ *");
    cr_expect_str_eq(
        moves_in(game_of(
            "", printed("%s0 Pickb B 1,0 Dropb C 2,0 Dstep C 3,0 Pickb C 3,0 Done", opening))),
        "c1-b1+ a7-b7+ b1-c2+ *");
}

Test(boardspace, colours_swapped)
{
    const gk_record *record = game_of("CM[1,0]P0[ id second]P1[id \"first one\"]P1[ranking "
                                      "1500]GN[/x/GK-a-b-2023-05-11-0957.sgf]",
                                      "1 Start P1,1 Move B 2 B 3,1 Done,0 Resign,0 Done");
    cr_expect_str_eq(gk_record_meta(record, "white"), "first one");
    cr_expect_str_eq(gk_record_meta(record, "white-rating"), "1500");
    cr_expect_str_eq(gk_record_meta(record, "black"), "second");
    cr_expect_str_eq(gk_record_meta(record, "date"), "2023-05-11");
    cr_expect_str_eq(moves_in(record), "b2-b3 1-0");
}

Test(boardspace, a_deployment_runs_past_the_edge)
{
    cr_expect_str_eq(
        moves_in(game_of("FEN[8/3(CCC)4/8/8/8/8/s7/8 w 1]", "0 Deploy D 7 E 8 F 9 G 10,0 Done")),
        "d7*e8,OUT 1-0");
    cr_expect_str_eq(moves_in(game_of("FEN[8/C7/8/8/8/8/8/3(ss)4 b 1]",
                                      "0 Start P0,1 Pickb D 1,1 Dropb D 0,1 Dstep D -1,1 Done")),
                     "d1*OUT 0-1");
}

Test(boardspace, resigning_discards_an_unconfirmed_drop)
{
    const gk_record *record =
        game_of("", "0 Move B 2 B 3,0 Done,1 Pickb A 7,1 Dropb A 6,1 Resign,1 Done");
    cr_expect_str_eq(moves_in(record), "b2-b3 1-0");
    cr_expect_str_eq(gk_record_meta(record, "termination"), "resignation");
}

Test(boardspace, a_win_on_time_goes_to_the_side_to_move)
{
    gk_record *record = game_of("", "0 Move B 2 B 3,0 Done,1 Pickb A 7,0 WinOnTime");
    cr_expect_str_eq(moves_in(record), "b2-b3 0-1");
    cr_expect_str_eq(gk_record_meta(record_of(written(record, "boardspace", NULL)), "termination"),
                     "time");
}

Test(boardspace, an_edited_start)
{
    const gk_record *record =
        game_of("", "0 Start P0,0 Edit,0 Pickb B 2,0 Dropb D 5,0 Pickb A 2,0 Dropb D 5,0 Pickb H "
                    "8,0 Dropb H 9,0 Start P0,0 Move D 5 D 6,0 Done");
    cr_expect_str_eq(gk_record_meta(record, "position"),
                     "cscscsc1/scscscsc/8/3(SC)4/8/8/2CSCSCS/SCSCSCSC w 1");
    cr_expect_str_eq(moves_in(record), "d5-d6 *");
}

Test(boardspace, comments_belong_to_their_turn)
{
    cr_expect_str_eq(moves_in(record_of("(;GM[Gounki]C[a];P0[Start P0];C[b]P0[Pickb B 2];P0[Dropb "
                                        "B 3]C[c];C[d]P0[Done];P1[Move A 7 A 6];P1[Done]C[e])")),
                     "a b2-b3 b c d a7-a6 e *");
}

Test(boardspace, the_third_repetition_draws)
{
    const char *const round =
        "0 Move D 1 E 1,0 Done,1 Move D 8 E 8,1 Done,0 Move E 1 D 1,0 Done,1 Move E 8 D 8,1 Done,";
    cr_expect_str_eq(gk_record_result(game_of("FEN[3s4/8/8/8/8/8/8/3S4 w 1]", round)), "*");
    cr_expect_str_eq(
        gk_record_result(game_of("FEN[3s4/8/8/8/8/8/8/3S4 w 1]", printed("%s%s", round, round))),
        "1/2-1/2");
}

Test(boardspace, only_a_raw_history_of_the_same_game_is_skipped)
{
    const char *const game = "(;GM[Gounki]GN[one];P0[Move B 2 B 3];P0[Done])\n";
    gk_reader *reader = reader_of(printed("%s(;GM[Gounki]GN[one];P0[Pickb B 2];P-1[Pop "
                                          "1])\n%s(;GM[Gounki]GN[two];P0[Start P0];P-1[Pop 1])",
                                          game, game),
                                  NULL);
    cr_expect_str_eq(codes_of(next_record(reader)), "raw-history");
    cr_expect_eq(gk_record_line(next_record(reader)), 3);
    cr_expect_eq(gk_record_line(next_record(reader)), 4);
    cr_expect_null(next_record(reader));
}

Test(boardspace, declared_results_read_back)
{
    static const char *const endings[][2] = {
        {"resignation", "0-1"}, {"resignation", "1-0"}, {"agreement", "1/2-1/2"}};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *const text =
            printed("---\ntermination: %s\n---\n1. b2-b3 %s\n", endings[i][0], endings[i][1]);
        gk_record *record = record_of(text);
        cr_expect_str_eq(json_of(written(record, "boardspace", NULL)), json_of(text));
        cr_expect_str_eq(codes_of(record), same(endings[i][1], "1-0") ? "" : "unplayable");
    }
}
