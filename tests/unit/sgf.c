/* SGF's shortcuts for a node that is one plain move, against the way that any other node takes. */
#include "base/map.h"
#include "record/record.h"
#include "unit/help.h"

/* Spaces turn the shortcuts of the parser and of the point off, and a second property the node's.
 */
static void put_node(gk_text *fast, gk_text *plain, uint64_t *seed, int ply)
{
    static const char letters[] = "abcdefghiabcdefghiabcdefghiabcdefghijstA";
    const char side = "BW"[(ply + !(random_next(seed) % 30)) % 2];
    const char x = letters[random_next(seed) % (ply % 8 ? 9 : sizeof letters - 1)],
               y = letters[random_next(seed) % (ply % 8 ? 9 : sizeof letters - 1)];
    text_format(fast, ";%c[%c%c]%s", side, x, y, random_next(seed) % 6 ? "" : "\n");
    text_format(plain, "; %c[ %c%c ]XX[]", side, x, y);
}

/* All items but the comments, in which the second property travels. */
static const char *play_of(const gk_record *record)
{
    gk_text *out = new_text();
    for (const struct item *item = record->items; item < record->items + record->item_count; item++)
        if (item->kind != GK_ITEM_COMMENT)
            text_format(out, "%d %d %u %llx\n", item->kind, item->depth, (unsigned)item->ply,
                        item->kind == GK_ITEM_MOVE ? (unsigned long long)item->move : 0);
    text_put(out, codes_of(record));
    return text_string(out);
}

Test(sgf, plain_move_nodes_read_as_any_others)
{
    uint64_t seed = 4;
    size_t plies = 0, wrong = 0;
    gk_text *fast = new_text(), *plain = new_text();
    for (int round = 0; round < 400; round++) {
        gk_text_clear(fast);
        gk_text_clear(plain);
        text_format(fast, "(;GM[1]SZ[%s]", (const char *[]){"9", "19", "21", "9:13"}[round % 4]);
        text_join(plain, fast);
        const int trunk = (int)(random_next(&seed) % 10), branches = round % 3;
        for (int ply = 0; ply < trunk; ply++)
            put_node(fast, plain, &seed, ply);
        for (int branch = 0; branch < branches; branch++) {
            text_char(fast, '(');
            text_char(plain, '(');
            for (int ply = trunk, end = trunk + 1 + (int)(random_next(&seed) % 6); ply < end; ply++)
                put_node(fast, plain, &seed, ply);
            text_char(fast, ')');
            text_char(plain, ')');
        }
        const gk_record *record = record_of(printed("%s)", fast->data));
        cr_assert_str_eq(play_of(record), play_of(record_of(printed("%s)", plain->data))), "%s",
                         fast->data);
        plies += record->plies;
        wrong += record->errors > 0;
    }
    cr_expect_gt(plies, 1500);
    cr_expect_gt(wrong, 40);
}
