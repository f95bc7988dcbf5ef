/* Reads the text of a cell as moves, comments and variations. */
#include "formats/native/native.h"
#include "formats/sheet/sheet.h"
#include "record/comment.h"

struct span cell_span(const struct reading *reading, const struct cell *cell, size_t offset,
                      size_t size)
{
    const size_t room = (size_t)(cell->end - cell->at), start = offset < room ? offset : room;
    return (struct span){(uint32_t)(cell->at + start - reading->text),
                         (uint32_t)(size < room - start ? size : room - start)};
}

/* The reader of moves takes places from where its text stands, so the text is put into a shadow of
 * the source at the place of its cell. */
void cell_read_moves(struct reading *reading, const struct cell *cell, size_t offset,
                     const char *text, size_t size, gk_side side)
{
    gk_text *shadow = &reading->sheet.shadow;
    const struct span span = cell_span(reading, cell, offset, size);
    const char *const source = reading->text, *const start = reading->start,
                      *const end = reading->end, *const furthest = reading->furthest;
    /* Text that is longer than its source, as a link can be, is no move. */
    if (span.size < size) {
        draft_word(&reading->draft, cell->text, span);
        return;
    }
    /* Cells are read block by block, so this may lie before the last one. */
    if (shadow->size < span.at + size + TEXT_SLACK + 1)
        text_repeat(shadow, '|', span.at + size + TEXT_SLACK + 1 - shadow->size);
    reading->record->failed |= shadow->failed;
    if (shadow->failed)
        return;
    char *const copy = shadow->data + span.at;
    memset(mempcpy(copy, text, size), 0, TEXT_SLACK + 1);
    reading_move_text(reading, shadow->data, copy + size);
    reading->start = copy;
    /* Whatever stops the reader, the rest of the cell is still read. */
    for (const char *at = copy, *next;
         (at = skip_blanks(at)) < reading->end && !reading->record->failed; at = next)
        if ((next = moves_read(reading, at, side)) <= at)
            next = word_refuse(reading, at);
    memset(copy, '|', size + TEXT_SLACK + 1);
    reading_move_text(reading, source, end);
    reading->start = start;
    reading->furthest = furthest;
}

/* Whether all from here on is variations, in which any words are emphasised or in braces. */
static bool is_variations(struct reading *reading, const char *at)
{
    size_t depth = 0;
    bool has_number = false;
    if (!move_number_end(at + 1, &(uint32_t){0}) && at[1] != MARK_EMPHASIS && at[1] != '{')
        return false;
    for (const char *end; *(at = skip_blanks(at)); at = end) {
        if (*at != '(' && !depth)
            return false;
        depth += (size_t)((*at == '(') - (*at == ')'));
        if (*at == MARK_EMPHASIS || *at == '{')
            end = (end = strchr(at, *at == '{' ? '}' : MARK_EMPHASIS_END)) ? end + 1 : NULL;
        else if (is_one_of(*at, "()"))
            end = at + 1;
        else if (!(end = move_number_end(at, &(uint32_t){0})) &&
                 !(end = glyph_scan(at, &(unsigned){0})))
            end = sheet_move_end(reading, at);
        if (!end)
            return false;
        has_number |= is_digit(*at);
    }
    return !depth && has_number;
}

static const char *find_variations(struct reading *reading, const char *marked)
{
    enum { MOST_TRIES = 8 };
    const char *at = marked;
    for (int tries = 0; tries < MOST_TRIES && (at = strchr(at, '(')) != NULL; at++) {
        if (is_variations(reading, at))
            return at;
        tries += !is_letter(at[1]);
    }
    return marked + strlen(marked);
}

static void add_comment(struct reading *reading, const struct cell *cell, const char *text,
                        const char *at, const char *end)
{
    gk_text *plain = &reading->sheet.text;
    gk_text_clear(plain);
    at = skip_blanks(at);
    if (at >= end)
        return;
    end = trim_end(at, end);
    if (cell->marked)
        marks_strip(at, end, plain);
    else
        text_add(plain, at, (size_t)(end - at));
    reading->record->failed |= plain->failed;
    draft_comment(&reading->draft, text_string(plain), plain->size,
                  cell_span(reading, cell, (size_t)(at - text), (size_t)(end - at)), 0);
}

void cell_read_notes(struct reading *reading, const struct cell *cell, size_t offset)
{
    const char *const text = cell->marked ? cell->marked : cell->text;
    const char *at = cell->marked && draft_ply(&reading->draft) ? find_variations(reading, text)
                                                                : text + strlen(text);
    add_comment(reading, cell, text, text + offset, at);
    while (*at) {
        const char *const words = strchrnul(at, MARK_EMPHASIS), *const end = strchrnul(
                                                                    words, MARK_EMPHASIS_END);
        cell_read_moves(reading, cell, (size_t)(at - text), at, (size_t)(words - at), GK_NOBODY);
        add_comment(reading, cell, text, words, end);
        at = end + (*end != '\0');
    }
}
