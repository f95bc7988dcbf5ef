/* Writes comments, glyphs and variations as prose: no commands, numbered glyphs or braces. */
#include "formats/sheet/notes.h"

#include "base/language.h"
#include "formats/looks.h"
#include "record/comment.h"

#include <stdio.h>

struct prose {
    struct writing *writing;
    const struct markup *markup;
    gk_text *out;
    gk_text plain, spare;
    bool glued; /* the next word needs no space */
};

/* The glyphs from this item up to the next move of its line. */
static void spell_glyphs(const gk_record *record, size_t index, gk_text *signs, gk_text *words)
{
    for (const size_t end = record_next_move(record, index); index < end;
         index = record_skip(record, index)) {
        const struct item *item = &record->items[index];
        char number[16];
        if (item->kind != GK_ITEM_GLYPH)
            continue;
        snprintf(number, sizeof number, "$%u", item->glyph);
        language_glyph(NULL, glyph_sign(item->glyph) ? glyph_sign(item->glyph) : number, signs,
                       words);
    }
}

void notes_spell_move(struct writing *writing, size_t index, gk_text *out)
{
    const gk_record *record = writing->record;
    gk_text signs = {0}, words = {0};
    gk_text_clear(out);
    spelling_write(writing->spelling, &writing->matcher, record->game, record->items[index].move,
                   out);
    spell_glyphs(record, index + 1, &signs, &words);
    text_join(out, &signs);
    text_release(&signs);
    text_release(&words);
}

static void begin_word(struct prose *prose)
{
    text_put(prose->out, prose->glued ? "" : " ");
    prose->glued = false;
}

/* Writes prose->plain, in which a bracket before a digit is only a bracket. */
static void put_words(struct prose *prose, bool emphasised)
{
    gk_text *plain = &prose->plain;
    prose->out->failed |= !text_seal(plain);
    char *at = prose->out->failed ? NULL : plain->data + (skip_blanks(plain->data) - plain->data);
    if (at && *at) {
        text_cut(plain, (size_t)(trim_end(at, plain->data + plain->size) - plain->data));
        begin_word(prose);
        text_put(prose->out, emphasised ? prose->markup->emphasis : "");
        for (char *bracket = at; (bracket = strchr(bracket, '(')) != NULL; bracket++)
            if (move_number_end(bracket + 1, &(uint32_t){0})) {
                *bracket = '\0';
                prose->markup->escape(prose->out, at);
                text_put(prose->out, prose->markup->bracket);
                at = bracket + 1;
            }
        prose->markup->escape(prose->out, at);
        text_put(prose->out, emphasised ? prose->markup->emphasis_end : "");
    }
    gk_text_clear(plain);
}

static bool keeps_commands(const struct markup *markup, const struct item *item)
{
    return markup->is_read && item->flags & ITEM_PLAYED && !item->depth;
}

static void put_comment(struct prose *prose, const struct item *item)
{
    gk_command command = {.end = item->comment};
    while (keeps_commands(prose->markup, item) && gk_comment_command(command.end, &command))
        if (command_changes_play(&command))
            text_format(&prose->plain, "%.*s ", (int)(command.end - command.start), command.start);
    /* What is left of a broken command must not come to life when it is read back. */
    gk_text_clear(&prose->spare);
    gk_comment_prose(item->comment, &prose->spare);
    prose->out->failed |= prose->spare.failed;
    for (const char *at = text_string(&prose->spare); *at; at++) {
        text_char(&prose->plain, *at);
        text_put(&prose->plain, starts_with(at, "[%") ? " " : "");
    }
    put_words(prose, item->depth > 0);
}

static void put_glyph_words(struct prose *prose, size_t index, bool emphasised)
{
    gk_text_clear(&prose->spare);
    spell_glyphs(prose->writing->record, index, &prose->spare, &prose->plain);
    put_words(prose, emphasised);
}

static void put_move(struct prose *prose, size_t index, bool numbered)
{
    const gk_record *record = prose->writing->record;
    const struct item *item = &record->items[index];
    const bool first = move_side(item->move) == record->game->first;
    begin_word(prose);
    if (first || numbered)
        text_format(prose->out, "%u%s ", (unsigned)item->number, first ? "." : "...");
    notes_spell_move(prose->writing, index, &prose->spare);
    prose->markup->escape(prose->out, text_string(&prose->spare));
    prose->out->failed |= prose->spare.failed;
}

/* A variation comes back as one only if it is moves in the place of a move, with no set-up that the
 * prose has left out. */
static bool reads_back(const gk_record *record, size_t open)
{
    const struct item *items = record->items;
    for (size_t i = open; i < items[open].close; i++)
        if (items[i].kind == GK_ITEM_COMMENT && items[i].flags & (ITEM_PLAYED | ITEM_NODE))
            return false;
    while (open > 0 && (items[open].depth || !(items[open].flags & ITEM_NODE)) &&
           (items[open].depth || items[open].kind != GK_ITEM_MOVE))
        open--;
    return items[open].kind == GK_ITEM_MOVE;
}

static void put_variation(struct prose *prose, size_t open, bool as_text)
{
    const gk_record *record = prose->writing->record;
    bool numbered = true;
    for (size_t i = open; i <= record->items[open].close; i++) {
        const struct item *item = &record->items[i];
        if (item->kind == GK_ITEM_MOVE)
            put_move(prose, i, numbered);
        const size_t before = prose->out->size;
        if (item->kind == GK_ITEM_MOVE) {
            put_glyph_words(prose, i + 1, true);
            numbered = false;
        } else if (item->kind == GK_ITEM_COMMENT) {
            put_comment(prose, item);
        } else if (item->kind == GK_ITEM_OPEN && item->close == i + 1) {
            i++; /* an empty variation says nothing */
        } else if (item->kind == GK_ITEM_OPEN) {
            begin_word(prose);
            text_put(prose->out, as_text ? prose->markup->bracket : "(");
            prose->glued = true;
        } else if (item->kind == GK_ITEM_CLOSE) {
            text_char(prose->out, ')');
            prose->glued = false;
        }
        numbered |= prose->out->size > before;
    }
}

void notes_write(struct writing *writing, const struct markup *markup, size_t index, gk_text *out)
{
    const gk_record *record = writing->record;
    const size_t end = record_next_move(record, index);
    struct prose prose = {writing, markup, out, .glued = !out->size};
    bool as_text = false;
    if (end == index)
        return;
    put_glyph_words(&prose, index, false);
    for (size_t i = index; i < end; i = record_skip(record, i))
        if (record->items[i].kind == GK_ITEM_COMMENT)
            put_comment(&prose, &record->items[i]);
        else if (record->items[i].kind == GK_ITEM_OPEN)
            as_text = as_text || !reads_back(record, i);
    for (size_t i = index; i < end; i = record_skip(record, i))
        if (record->items[i].kind == GK_ITEM_OPEN)
            put_variation(&prose, i, as_text);
    text_release(&prose.plain);
    text_release(&prose.spare);
}

void notes_lose_commands(struct writing *writing, const struct markup *markup)
{
    gk_record *record = writing->record;
    const struct item *first = NULL;
    for (size_t i = 0; i < record->item_count; i++) {
        const struct item *item = &record->items[i];
        gk_command command = {.end = item->kind == GK_ITEM_COMMENT ? item->comment : ""};
        while (gk_comment_command(command.end, &command)) {
            if (command_is(&command, "sgf")) {
                writing_lose(writing, item->at,
                             "SGF's marks and other properties, so they are dropped");
                return;
            }
            if (!first && !command_is(&command, "node") &&
                !(keeps_commands(markup, item) && command_changes_play(&command)))
                first = item;
        }
    }
    /* Whoever asks for prose asks for this, so it is only a note. */
    if (first)
        record_report_as(record, CODE_LOSSY, GK_NOTE, (struct span){first->at, 0},
                         "%s is prose, so the commands in comments are left out", writing->format);
}
