/* Writes a record as one line of JSON: see grammar/record.schema.json. */
#include "formats/json/json.h"
#include "rules/point.h"

#include <gounki/json.h>

/* Opens an array only when its first element comes, so that an empty array is left out. */
static void begin_element(gk_text *out, const char *key, size_t *count)
{
    if (!(*count)++)
        gk_json_open(out, key, '[');
}

static void end_array(gk_text *out, size_t count)
{
    if (count)
        gk_json_close(out, ']');
}

static void put_line(struct writing *writing, size_t from);

/* Writes the glyphs, comments and variations among these items. Variations nest at most
 * VARIATION_LIMIT deep, which bounds the recursion. */
static void put_notes(struct writing *writing, size_t from, size_t to)
{
    const gk_record *record = writing->record;
    gk_text *out = writing->out;
    size_t glyphs = 0, comments = 0, variations = 0, passed = 0;
    bool order_matters = false;
    for (size_t i = from; i < to; i = record_skip(record, i))
        if (record->items[i].kind == GK_ITEM_GLYPH) {
            begin_element(out, "nags", &glyphs);
            gk_json_count(out, NULL, record->items[i].glyph);
        }
    end_array(out, glyphs);
    for (size_t i = from; i < to; i = record_skip(record, i))
        if (record->items[i].kind == GK_ITEM_COMMENT) {
            begin_element(out, "comments", &comments);
            gk_json_string(out, NULL, record->items[i].comment);
            order_matters |= record->items[i].flags & ITEM_NODE;
        }
    end_array(out, comments);
    for (size_t i = from; i < to; i = record_skip(record, i)) {
        passed += record->items[i].kind == GK_ITEM_COMMENT;
        if (record->items[i].kind != GK_ITEM_OPEN)
            continue;
        begin_element(out, "variations", &variations);
        gk_json_open(out, NULL, '{');
        if (order_matters && passed < comments)
            gk_json_count(out, "after", passed);
        put_line(writing, i + 1);
        gk_json_close(out, '}');
    }
    end_array(out, variations);
}

static void put_line(struct writing *writing, size_t from)
{
    const gk_record *record = writing->record;
    const struct game *game = record->game;
    gk_text *out = writing->out;
    size_t index = record_next_move(record, from), moves = 0;
    put_notes(writing, from, index);
    while (record_item(record, index)->kind == GK_ITEM_MOVE) {
        const gk_move move = record->items[index].move;
        const size_t next = record_next_move(record, index + 1);
        begin_element(out, "moves", &moves);
        gk_json_open(out, NULL, '{');
        text_cut(&writing->scratch, 0);
        /* The side has its own key here. */
        spelling_write(writing->spelling, &writing->matcher, game,
                       game->point_moves ? move & ~(gk_move)POINT_NAMES_SIDE : move,
                       &writing->scratch);
        gk_json_text(out, "move", &writing->scratch);
        gk_json_string(out, "side", side_word(move_side(move)));
        put_notes(writing, index + 1, next);
        gk_json_close(out, '}');
        index = next;
    }
    end_array(out, moves);
}

void json_write(struct writing *writing)
{
    const gk_record *record = writing->record;
    gk_text *out = writing->out;
    text_char(out, '{'); /* gk_json_open() might add a comma after the caller's text */
    gk_json_string(out, "game", record->game->name);
    if (record->entry_count) {
        gk_json_open(out, "meta", '{');
        for (const struct entry *entry = record->entries;
             entry < record->entries + record->entry_count; entry++)
            (entry->nested ? gk_json_raw : gk_json_string)(out, entry->key, entry->value);
        gk_json_close(out, '}');
    }
    put_line(writing, 0);
    gk_json_string(out, "result", record->result);
    gk_json_end_line(out);
    if (writing->spelling)
        writing_check_spelling(writing, writing->spelling->base);
}
