/* The games of a buffer and their variations, each with a name and a range. */
#include "base/escape.h"
#include "buffer/buffer.h"

struct outliner {
    gk_buffer *buffer;
    gk_section *list;
    size_t count;
    size_t games;
    const gk_record *prose_game; /* the header of the last game in an article's prose */
    size_t prose_section;
};

static void put_short(gk_text *out, const char *text, size_t size)
{
    escape_line(out, text, utf8_clip(text, size, 80));
}

/* Gives a header's value, or NULL if it is absent, blank or unknown. */
static const char *stated_value(const gk_record *record, enum key key)
{
    const char *const value = record_value(record, key);
    return value && *skip_blanks(value) && value[strspn(value, "?.")] ? value : NULL;
}

/* Adds the section of a game. For a game in an article's prose, `first_moves` is its first span. */
static void add_game_section(struct outliner *outliner, const gk_record *record, gk_range range,
                             const char *first_moves)
{
    gk_buffer *buffer = outliner->buffer;
    gk_text *text = &buffer->scratch;
    const char *const white = stated_value(record, KEY_WHITE);
    const char *const black = stated_value(record, KEY_BLACK);
    const char *const title = stated_value(record, KEY_TITLE);
    const char *const details[] = {stated_value(record, KEY_EVENT), stated_value(record, KEY_DATE),
                                   record->outcome == OUTCOME_OPEN ? NULL : record->result};
    outliner->games++;
    if (white || black) {
        put_short(text, white ? white : "?", white ? strlen(white) : 1);
        text_put(text, " – ");
        put_short(text, black ? black : "?", black ? strlen(black) : 1);
    } else if (title) {
        put_short(text, title, strlen(title));
    } else {
        text_format(text, "Game %zu", outliner->games);
    }
    const char *const name = buffer_take_scratch(buffer);
    for (size_t i = 0; i < COUNT_OF(details); i++)
        if (details[i]) {
            text_put(text, text->size ? ", " : "");
            put_short(text, details[i], strlen(details[i]));
        }
    put_short(text, first_moves, strlen(first_moves));
    ANSWER_ADD(buffer, outliner->list, outliner->count,
               {0, range, name, buffer_take_scratch(buffer)});
}

static const char *name_variation(gk_buffer *buffer, const gk_record *record, size_t open)
{
    gk_text *name = &buffer->scratch;
    size_t first = open + 1;
    while (first < record->items[open].close && !item_is_move(&record->items[first]))
        first = record_skip(record, first);
    const struct item *item = record_item(record, first);
    if (item->kind == GK_ITEM_MOVE) {
        gk_item_number(record, record_judged_of_index(record, first), name);
        text_char(name, ' ');
        record_put_item(record, item, NULL, name);
    } else if (item_is_move(item) && item->size) {
        put_short(name, record->source.data + item->at, item->size);
    } else {
        text_put(name, "Variation");
    }
    return buffer_take_scratch(buffer);
}

/* From its opening bracket to its closing one, but within `outer`. */
static struct span variation_span(const gk_record *record, size_t open, struct span outer)
{
    const struct item *close = record_item(record, record->items[open].close);
    const char *const source = record->source.data;
    const uint32_t outer_end = outer.at + outer.size;
    uint32_t start = record->items[open].at, end = close->at + close->size;
    /* In SGF, the item is at the semicolon after the bracket. */
    const char *const before = trim_end(source, source + (start < outer_end ? start : outer_end));
    if (start < outer_end && source[start] == ';' && before > source && before[-1] == '(')
        start = (uint32_t)(before - 1 - source);
    start = start < outer.at ? outer.at : start > outer_end ? outer_end : start;
    end = end < start || end > outer_end ? outer_end : end;
    return (struct span){start, end - start};
}

static bool add_game(void *self, const struct placed_record *placed)
{
    struct outliner *outliner = self;
    const gk_record *record = placed->record;
    const char *const source = text_string(&record->source);
    const char *const end = trim_end(source, source + record->source.size);
    struct span spans[VARIATION_LIMIT + 1]; /* of the lines that are open, by their depth */
    size_t depth = 0;
    if (!record->number || end <= source + record->begin)
        return true;
    spans[0] = (struct span){record->begin, (uint32_t)(end - source) - record->begin};
    add_game_section(outliner, record, placed_range(placed, spans[0]), "");
    for (size_t i = 0; i < record->item_count; i++) {
        depth -= record->items[i].kind == GK_ITEM_CLOSE;
        if (record->items[i].kind != GK_ITEM_OPEN)
            continue;
        depth++;
        spans[depth] = variation_span(record, i, spans[depth - 1]);
        const char *const name = name_variation(outliner->buffer, record, i);
        ANSWER_ADD(outliner->buffer, outliner->list, outliner->count,
                   {depth, placed_range(placed, spans[depth]), name, ""});
    }
    return true;
}

/* A game in an article's prose reaches from its first span in bold to its last. */
static void add_prose(void *self, const struct excerpt *span, const gk_record *game)
{
    struct outliner *outliner = self;
    const gk_range range = span_range(excerpt_span(span, 0, span->text.size));
    if (game != outliner->prose_game) {
        outliner->prose_game = game;
        outliner->prose_section = outliner->count;
        add_game_section(outliner, game, range, text_string(&span->text));
    } else if (!outliner->buffer->failed) {
        gk_range *whole = &outliner->list[outliner->prose_section].range;
        whole->size = range_end(range) - whole->offset;
    }
}

gk_status gk_buffer_outline(gk_buffer *buffer, const gk_section **list, size_t *count)
{
    *list = NULL;
    *count = 0;
    if (!buffer_begin(buffer))
        return buffer_status(buffer);
    struct outliner outliner = {.buffer = buffer};
    if (buffer_read(buffer, buffer_passage(buffer, 0, buffer->segments.count - 1),
                    &(struct text_visitor){&outliner, add_game, .main_line = add_prose})) {
        for (size_t i = 0; i < outliner.count; i++)
            outliner.list[i].range = buffer_outer_range(buffer, outliner.list[i].range);
        *list = outliner.list;
        *count = buffer->failed ? 0 : outliner.count;
    }
    return buffer_status(buffer);
}
