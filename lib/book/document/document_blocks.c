/* Finds the blocks of a finished document, and the words, cells and figures that they hold. */
#include "book/document/document.h"

const gk_part *next_block(const gk_part *block)
{
    if (block->kind == GK_PART_TABLE || block->kind == GK_PART_ROW ||
        block->kind == GK_PART_PUZZLES)
        while (block->kind != GK_PART_END)
            block++;
    while (is_word(++block))
        continue;
    return block->kind == GK_PART_FRONT ? NULL : block;
}

const gk_part *next_cell(const gk_part *part)
{
    while (is_word(++part))
        continue;
    return part->kind == GK_PART_CELL ? part : NULL;
}

size_t count_rows(const gk_part *table)
{
    size_t cells = 0;
    for (const gk_part *cell = table; (cell = next_cell(cell)) != NULL;)
        cells++;
    return cells / table->number;
}

struct words block_words(const gk_part *block)
{
    struct words words = {block, 0};
    for (; is_word(words.list - 1); words.list--)
        words.count++;
    return words;
}

struct illustrations block_illustrations(const struct document *document, const gk_part *block)
{
    struct illustrations found = {NULL, 0};
    while ((++block)->kind != GK_PART_END)
        if (!is_word(block) && !found.count++)
            found.list = &document->illustrations[block->item];
    return found;
}

/* The two highest levels of headings are listed, and the games that are not puzzles. */
bool next_contents_entry(const struct document *document, struct contents_entry *entry)
{
    for (const gk_part *block; (block = entry->block = next_block(entry->block)) != NULL;) {
        if ((block->kind == GK_PART_HEADING || block->kind == GK_PART_SOLUTIONS) &&
            block->number <= document->top_heading + 1) {
            entry->level = entry->heading_level = block->number - document->top_heading + 1;
            return true;
        }
        if (block->kind == GK_PART_GAME && !document->games[block->item].puzzle) {
            entry->level = entry->heading_level + 1;
            return true;
        }
    }
    return false;
}

bool words_are_prose(struct words words)
{
    size_t prose = 0, moves = 0;
    for (size_t i = 0; i < words.count; i++)
        *(words.list[i].kind == GK_PART_MOVE ? &moves : &prose) += strlen(words.list[i].text);
    return prose >= moves;
}

const char *words_text(struct document *document, struct words words)
{
    gk_text text = {0};
    for (size_t i = 0; i < words.count; i++)
        text_put(&text, words.list[i].text);
    return document_take(document, &text);
}

const char *game_name(struct document *document, size_t index)
{
    const struct book_game *game = &document->games[index];
    return game->number ? document_format(document, "%zu. %s", game->number, game->heading)
                        : game->heading;
}

const char *block_name(struct document *document, const gk_part *block)
{
    return block->kind == GK_PART_GAME ? game_name(document, block->item)
                                       : words_text(document, block_words(block));
}

bool document_has_anchor(const struct document *document, const char *anchor)
{
    return map_find(&document->anchors, anchor, strlen(anchor)) != MAP_NONE;
}

const char *document_label(const struct document *document, const char *anchor)
{
    const size_t found = map_find(&document->anchors, anchor, strlen(anchor));
    return found == MAP_NONE ? NULL : document->anchors.keys[found].string;
}
