/* The tree of a record's moves, and the JSON writer. */
#include "unit/help.h"

#include <inttypes.h>

static gk_tree *tree_of(const gk_record *record)
{
    static gk_tree *kept[8];
    static size_t count;
    cr_assert_lt(count, COUNT_OF(kept));
    cr_assert_eq(gk_tree_new(record, &kept[count]), GK_OK);
    return kept[count++];
}

/* Follows a path of digits from the start, each of which picks a child. */
static size_t node_at(const gk_tree *tree, const char *path)
{
    size_t node = 0;
    for (; *path && node != GK_NONE; path++) {
        node = gk_tree_node(tree, node)->child;
        for (char skipped = '0'; skipped < *path && node != GK_NONE; skipped++)
            node = gk_tree_node(tree, node)->sibling;
    }
    return node;
}

static const char *item_text(const gk_record *record, size_t item)
{
    gk_text *text = new_text();
    gk_item_text(record, item, NULL, text);
    return text_string(text);
}

static const char *text_at(const gk_record *record, const gk_tree *tree, const char *path)
{
    const gk_node *node = gk_tree_node(tree, node_at(tree, path));
    return node ? item_text(record, node->item) : "none";
}

static gk_record *rebuilt(const gk_record *origin, const gk_tree *tree, size_t *items)
{
    gk_builder *builder = gk_builder_new();
    gk_record *record = record_of("b2-b3 *");
    gk_builder_begin(builder, origin);
    cr_assert_eq(gk_builder_tree(builder, tree, items), GK_OK);
    cr_assert_eq(gk_builder_finish(builder, record, NULL), GK_OK);
    gk_builder_free(builder);
    return record;
}

static void expect_record(const gk_record *origin, const gk_tree *tree, const char *wanted)
{
    cr_expect_str_eq(written(rebuilt(origin, tree, NULL), "gkr", NULL),
                     written(record_of(wanted), "gkr", NULL));
}

static const char forked[] = "{Before} 1. b2-b3! g7-g6 {after} (1... e7-e6 2. b3-b4 (2. d2-d3)) "
                             "({Or} 1... c7-c6) 2. b3-c3 *";

Test(tree, variations_are_siblings_of_the_move_that_they_replace)
{
    const gk_record *record = record_of(forked);
    const gk_tree *tree = tree_of(record);
    static const char *const rows[][2] = {
        {"0", "b2-b3"},   {"00", "g7-g6"}, {"000", "b3-c3"}, {"01", "e7-e6"}, {"010", "b3-b4"},
        {"011", "d2-d3"}, {"02", "Or"},    {"020", "c7-c6"}, {"03", "none"},  {"1", "none"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        cr_expect_str_eq(text_at(record, tree, rows[i][0]), rows[i][1]);
    const gk_node *reply = gk_tree_node(tree, node_at(tree, "00"));
    cr_expect_str_eq(gk_tree_note(tree, reply->note)->text, "after");
    cr_expect_str_eq(item_text(record, reply->last_item), "after");
    cr_expect_eq(gk_tree_node_at(tree, reply->last_item), node_at(tree, "00"));
    cr_expect_eq(reply->ply, 2);
    cr_expect_eq(gk_tree_node(tree, node_at(tree, "020"))->ply, 2);
    cr_expect_str_eq(gk_tree_note(tree, gk_tree_node(tree, 0)->note)->text, "Before");
    expect_record(record, tree, forked);
}

Test(tree, the_alternatives_to_a_wrong_move_branch_off_where_the_line_ends)
{
    const gk_record *record = record_of("1. b2-b3 a7-a4 (1... e7-e6) 2. b3-c3 *");
    const gk_tree *tree = tree_of(record);
    cr_expect_eq(gk_tree_size(tree), 3);
    cr_expect_str_eq(text_at(record, tree, "00"), "e7-e6");
    cr_expect_eq(gk_tree_node(tree, node_at(tree, "0"))->next, GK_NONE);
}

Test(tree, changes_come_out_in_the_record)
{
    const gk_record *record = record_of(forked);
    gk_tree *tree = tree_of(record);
    const size_t first = node_at(tree, "0");
    gk_tree_remove(tree, node_at(tree, "02"));
    gk_tree_remove(tree, node_at(tree, "010"));
    gk_tree_continue(tree, first, node_at(tree, "01"));
    gk_tree_remove_note(tree, 0, gk_tree_node(tree, 0)->note);
    cr_assert_eq(gk_tree_add_note(tree, first, GK_ITEM_COMMENT, "new"), GK_OK);
    cr_assert_eq(gk_tree_add_note(tree, first, GK_ITEM_GLYPH, "$14"), GK_OK);
    size_t added;
    const gk_move move = gk_item_move(record_of("b2-b3 c7-c6 *"), 1);
    cr_expect_eq(gk_tree_find(tree, first, move), GK_NONE);
    cr_assert_eq(gk_tree_add(tree, first, move, &added), GK_OK);
    cr_expect_eq(gk_tree_find(tree, first, move), added);
    expect_record(
        record, tree,
        "1. b2-b3! $14 {new} e7-e6 (1... g7-g6 {after} 2. b3-c3) (1... c7-c6) 2. d2-d3 *");
    size_t items[16];
    cr_assert_leq(gk_tree_size(tree), COUNT_OF(items));
    const gk_record *made = rebuilt(record, tree, items);
    cr_expect_str_eq(item_text(made, items[added]), "c7-c6");
}

Test(tree, a_node_with_no_move_stays_a_step)
{
    const gk_record *record = record_of("---\ngame: go\n---\nD4 Q16 (Q17) *");
    gk_tree *tree = tree_of(record);
    size_t inserted;
    cr_assert_eq(gk_tree_insert(tree, node_at(tree, "0"), &inserted), GK_OK);
    cr_expect_eq(gk_tree_node(tree, node_at(tree, "001"))->parent, inserted);
    expect_record(record, tree, "---\ngame: go\n---\nD4 {[%node]} Q16 (Q17) *");
}

Test(json, commas_go_between_values_only)
{
    gk_text *out = new_text();
    for (int line = 0; line < 2; line++) {
        gk_json_open(out, NULL, '{');
        gk_json_string(out, "a\"", "x\n\xff");
        gk_json_open(out, "b", '[');
        gk_json_bool(out, NULL, true);
        gk_json_ordinal(out, NULL, 0);
        gk_json_count(out, NULL, 0);
        gk_json_decimal(out, NULL, -0.25, 3);
        gk_json_close(out, ']');
        gk_json_raw(out, "c", "{}");
        gk_json_end_line(out);
    }
    const char *const line =
        "{\"a\\\"\":\"x\\n\xEF\xBF\xBD\",\"b\":[true,null,0,-0.25],\"c\":{}}\n";
    cr_expect_str_eq(text_string(out), printed("%s%s", line, line));
}

Test(json, a_format_gives_the_shape_and_its_values_are_escaped)
{
    gk_text *out = new_text();
    gk_json_format(out, "{'a': [%s, %s", "it's \"%s\"", "");
    gk_json_format(out, "%d, %u, %zu, %" PRIu64, -1, 3U, (size_t)7, UINT64_MAX);
    gk_json_format(out, "], 'b': %.2f", 0.126);
    gk_json_format(out, "'c': %s}", gk_game_name(SIZE_MAX));
    cr_expect_str_eq(text_string(out),
                     "{\"a\":[\"it's \\\"%s\\\"\",\"\",-1,3,7,18446744073709551615],"
                     "\"b\":0.13,\"c\":null}");
}
