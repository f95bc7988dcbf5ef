/* Writes comments, glyphs and variations as prose: no commands, numbered glyphs or braces. */
#include "formats/native/native.h"
#include "formats/table/table.h"
#include "language/language.h"
#include "record/comment.h"

#include <stdio.h>

struct prose {
    struct writing *writing;
    const struct table_style *style;
    gk_text *out;
    gk_text plain, spare;
    bool glued; /* the next word needs no space */
};

static void spell_glyph(unsigned glyph, gk_text *signs, gk_text *words)
{
    char number[16];
    snprintf(number, sizeof number, "$%u", glyph);
    language_glyph(NULL, glyph_sign(glyph) ? glyph_sign(glyph) : number, signs, words);
}

/* The glyphs from this item up to the next move of its line. */
static void spell_glyphs(const gk_record *record, size_t index, gk_text *signs, gk_text *words)
{
    for (const size_t end = record_next_move(record, index); index < end;
         index = record_skip(record, index))
        if (record->items[index].kind == GK_ITEM_GLYPH)
            spell_glyph(record->items[index].glyph, signs, words);
}

void notes_spell_move(struct writing *writing, size_t index, gk_text *out)
{
    const gk_record *record = writing->record;
    gk_text signs = {0}, words = {0};
    text_cut(out, 0);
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

/* Writes prose->plain, in which a bracket before a move number must not open a variation. A line
 * break is written as its entity, which shows as a space and is read back as it was. */
static void put_words(struct prose *prose, bool emphasised)
{
    const struct table_style *style = prose->style;
    gk_text *plain = &prose->plain;
    char *at = text_seal(plain) ? plain->data + (skip_blanks(plain->data) - plain->data) : NULL;
    if (at && *at) {
        text_cut(plain, (size_t)(trim_end(at, plain->data + plain->size) - plain->data));
        begin_word(prose);
        text_put(prose->out, emphasised ? style->emphasis : "");
        for (char *mark = at; style->add_cell && (mark = strpbrk(mark, "(\n")) != NULL; mark++) {
            const char *const written = *mark == '\n' ? "&#10;" : style->bracket;
            if (*mark == '(' && !move_number_end(mark + 1, &(uint32_t){0}))
                continue;
            *mark = '\0';
            style->escape(prose->out, at);
            text_put(prose->out, written);
            at = mark + 1;
        }
        style->escape(prose->out, at);
        text_put(prose->out, emphasised ? style->emphasis_end : "");
    }
    text_cut(plain, 0);
}

/* Sets prose->plain to the comment's words. A format that is read keeps the commands that change
 * the play of the main line. */
static void take_comment(struct prose *prose, const struct item *item)
{
    const bool keeps_commands = prose->style->add_cell && item->flags & ITEM_PLAYED && !item->depth;
    gk_command command = {.end = item->comment};
    while (keeps_commands && gk_comment_command(command.end, &command))
        if (command_changes_play(&command))
            text_format(&prose->plain, "%s%.*s", prose->plain.size ? " " : "",
                        (int)(command.end - command.start), command.start);
    text_cut(&prose->spare, 0);
    gk_comment_prose(item->comment, &prose->spare);
    text_put(&prose->plain, prose->plain.size && prose->spare.size ? " " : "");
    /* What is left of a broken command must not be read back as a command. */
    for (const char *at = text_string(&prose->spare); *at; at++) {
        text_char(&prose->plain, *at);
        text_put(&prose->plain, starts_with(at, "[%") ? " " : "");
    }
}

static void put_comment(struct prose *prose, const struct item *item)
{
    take_comment(prose, item);
    put_words(prose, item->depth > 0);
}

static void put_glyph_words(struct prose *prose, size_t index, bool emphasised)
{
    text_cut(&prose->spare, 0);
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
    prose->style->escape(prose->out, text_string(&prose->spare));
}

/* Whether the variations from this item up to the next move of the main line are read back as
 * variations. They must replace a move, and need no command that the prose leaves out. */
static bool variations_read_back(const gk_record *record, size_t index, size_t end)
{
    const struct item *items = record->items;
    bool has_step = false; /* a node or a set-up */
    for (size_t i = index; i < end; i++) {
        const unsigned flags = items[i].kind == GK_ITEM_COMMENT ? items[i].flags : 0;
        has_step |= flags & ITEM_NODE || (items[i].depth && flags & ITEM_PLAYED);
        if (items[i].depth && (has_step || !index))
            return false;
    }
    return true;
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
            text_put(prose->out, as_text ? prose->style->bracket : "(");
            prose->glued = true;
        } else if (item->kind == GK_ITEM_CLOSE) {
            text_char(prose->out, ')');
            prose->glued = false;
        }
        numbered |= prose->out->size > before;
    }
}

void notes_write(struct writing *writing, size_t index)
{
    const gk_record *record = writing->record;
    const size_t end = record_next_move(record, index);
    struct prose prose = {writing, writing->format->style, &writing->notes,
                          .glued = !writing->notes.size};
    if (end == index)
        return;
    const bool as_text = !variations_read_back(record, index, end);
    put_glyph_words(&prose, index, false);
    for (size_t i = index; i < end; i = record_skip(record, i))
        if (record->items[i].kind == GK_ITEM_COMMENT)
            put_comment(&prose, &record->items[i]);
    for (size_t i = index; i < end; i = record_skip(record, i))
        if (record->items[i].kind == GK_ITEM_OPEN)
            put_variation(&prose, i, as_text);
    writing->out->failed |= text_release(&prose.plain);
    writing->out->failed |= text_release(&prose.spare);
}

/* The ways in which notes written as prose fail to read back unchanged. */
enum prose_loss {
    LOST_PROPERTIES,
    LOST_VARIATION,
    LOST_GLYPH,
    LOST_LAYOUT,
    LOST_COMMAND,
    LOST_NOTHING
};

static enum prose_loss loss_of_comment(struct prose *prose, const struct item *item)
{
    gk_command command = {.end = item->comment};
    bool has_command = false;
    for (; gk_comment_command(command.end, &command); has_command = true)
        if (command_is(&command, "sgf"))
            return LOST_PROPERTIES;
    text_cut(&prose->plain, 0);
    take_comment(prose, item);
    if (has_command && !same(text_string(&prose->plain), item->comment))
        return LOST_COMMAND;
    return *item->comment && same(text_string(&prose->plain), item->comment) &&
                   cell_holds(item->comment, true)
               ? LOST_NOTHING
               : LOST_LAYOUT;
}

static enum prose_loss loss_of_item(struct prose *prose, size_t index)
{
    const gk_record *record = prose->writing->record;
    const struct item *item = &record->items[index];
    if (item->kind == GK_ITEM_COMMENT)
        return loss_of_comment(prose, item);
    if (item->kind == GK_ITEM_OPEN && item->close == index + 1)
        return LOST_LAYOUT;
    if (item->kind != GK_ITEM_GLYPH)
        return LOST_NOTHING;
    unsigned read = 0;
    text_cut(&prose->plain, 0);
    text_cut(&prose->spare, 0);
    spell_glyph(item->glyph, &prose->plain, &prose->spare);
    return !prose->spare.size && glyph_scan(skip_spaces(text_string(&prose->plain)), &read) &&
                   read == item->glyph
               ? LOST_NOTHING
               : LOST_GLYPH;
}

void notes_report_losses(struct writing *writing)
{
    static const char *const words[LOST_COMMAND] = {
        "SGF's marks and other properties, so they are dropped",
        "variations that set up stones or replace no move, so they become text",
        "a glyph that has no sign of its own, so it becomes words",
        ("two comments on one move, outer spaces, control characters, or an empty comment or "
         "variation, so the notes are joined and tidied")};
    gk_record *record = writing->record;
    struct prose prose = {writing, writing->format->style, writing->out, .glued = false};
    const struct item *first[LOST_NOTHING + 1] = {NULL};
    size_t comments = 0; /* on the main line, since its last move */
    for (size_t i = 0, next = 0; i < record->item_count; i++) {
        const struct item *item = &record->items[i];
        if (i == next) {
            next = record_next_move(record, i) + 1;
            comments = 0;
            if (!first[LOST_VARIATION] && !variations_read_back(record, i, next - 1))
                first[LOST_VARIATION] = item;
        }
        const enum prose_loss loss = loss_of_item(&prose, i);
        first[loss] = first[loss] ? first[loss] : item;
        if (item->kind == GK_ITEM_COMMENT && !item->depth && prose.plain.size && comments++ &&
            !first[LOST_LAYOUT])
            first[LOST_LAYOUT] = item;
    }
    /* A format that is not read back loses only what it does not print. */
    for (int loss = 0; loss < (prose.style->add_cell ? LOST_COMMAND : LOST_VARIATION); loss++)
        if (first[loss])
            writing_lose(writing, first[loss]->at, "%s", words[loss]);
    /* A user who chooses a prose format expects the commands to go, so this is only a note. */
    if (first[LOST_COMMAND] && !first[LOST_PROPERTIES])
        record_report_as(record, CODE_LOSSY, GK_NOTE, (struct span){first[LOST_COMMAND]->at, 0},
                         "%s is prose, so the commands in comments are left out",
                         writing->format->name);
    writing->out->failed |= text_release(&prose.plain);
    writing->out->failed |= text_release(&prose.spare);
}
