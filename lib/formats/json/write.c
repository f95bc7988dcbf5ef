/* Writes a record as one line of JSON: see grammar/record.schema.json. */
#include "base/escape.h"
#include "formats/json/json.h"
#include "rules/point.h"

/* Writes `,"key":[` before a list's first element, and a comma before the others. */
static void put_element(gk_text *out, const char *key, size_t *count)
{
    if (out->size && out->data[out->size - 1] != '{')
        text_char(out, ',');
    if (!(*count)++)
        text_format(out, "\"%s\":[", key);
}

static void end_list(gk_text *out, size_t count)
{
    text_put(out, count ? "]" : "");
}

static size_t step_end(const gk_record *record, size_t index, size_t end)
{
    while (index < end && record->items[index].kind != GK_ITEM_MOVE)
        index = record_skip(record, index);
    return index;
}

static void put_line(struct writing *writing, size_t from, size_t to);

/* The glyphs, comments and variations among these items. Variations nest at most VARIATION_LIMIT
 * deep, which bounds the recursion. */
static void put_notes(struct writing *writing, size_t from, size_t to)
{
    const gk_record *record = writing->record;
    gk_text *out = writing->out;
    size_t glyphs = 0, comments = 0, variations = 0, passed = 0;
    bool order_matters = false;
    for (size_t i = from; i < to; i = record_skip(record, i))
        if (record->items[i].kind == GK_ITEM_GLYPH) {
            put_element(out, "nags", &glyphs);
            text_number(out, record->items[i].glyph);
        }
    end_list(out, glyphs);
    for (size_t i = from; i < to; i = record_skip(record, i))
        if (record->items[i].kind == GK_ITEM_COMMENT) {
            put_element(out, "comments", &comments);
            escape_json(out, record->items[i].comment);
            order_matters |= record->items[i].flags & ITEM_NODE;
        }
    end_list(out, comments);
    for (size_t i = from; i < to; i = record_skip(record, i)) {
        passed += record->items[i].kind == GK_ITEM_COMMENT;
        if (record->items[i].kind != GK_ITEM_OPEN)
            continue;
        put_element(out, "variations", &variations);
        text_char(out, '{');
        if (order_matters && passed < comments)
            text_format(out, "\"after\":%zu", passed);
        put_line(writing, i + 1, record->items[i].close);
        text_char(out, '}');
    }
    end_list(out, variations);
}

static void put_line(struct writing *writing, size_t from, size_t to)
{
    const gk_record *record = writing->record;
    const struct game *game = record->game;
    gk_text *out = writing->out;
    size_t index = step_end(record, from, to), moves = 0;
    put_notes(writing, from, index);
    while (index < to) {
        const gk_move move = record->items[index].move;
        const size_t next = step_end(record, index + 1, to);
        put_element(out, "moves", &moves);
        text_put(out, "{\"move\":");
        gk_text_clear(&writing->scratch);
        /* The side has its own key here. */
        spelling_write(writing->spelling, &writing->matcher, game,
                       game->point_moves ? move & ~(gk_move)POINT_NAMES_SIDE : move,
                       &writing->scratch);
        escape_json(out, text_string(&writing->scratch));
        out->failed |= writing->scratch.failed;
        text_put(out, move_side(move) == GK_WHITE ? ",\"side\":\"white\"" : ",\"side\":\"black\"");
        put_notes(writing, index + 1, next);
        text_char(out, '}');
        index = next;
    }
    end_list(out, moves);
}

void json_write(struct writing *writing)
{
    const gk_record *record = writing->record;
    gk_text *out = writing->out;
    text_format(out, "{\"game\":\"%s\"", record->game->name);
    for (size_t i = 0; i < record->entry_count; i++) {
        text_put(out, i ? "," : ",\"meta\":{");
        escape_json(out, record->entries[i].key);
        text_char(out, ':');
        if (record->entries[i].nested)
            text_put(out, record->entries[i].value);
        else
            escape_json(out, record->entries[i].value);
    }
    text_put(out, record->entry_count ? "}" : "");
    put_line(writing, 0, record->item_count);
    text_format(out, ",\"result\":\"%s\"}\n", record->result);
    if (spelling_covers(writing->spelling, record->game))
        writing_check_spelling(writing, writing->spelling->base);
}
