/* What the writers share. Most of it reports what a format cannot hold. */
#include "base/chars.h"
#include "formats/format.h"

enum { KEYS_NAMED = 8 };

void writing_lose(struct writing *writing, uint32_t at, const char *what, ...)
{
    gk_text words = {0};
    va_list arguments;
    va_start(arguments, what);
    text_vformat(&words, what, arguments);
    va_end(arguments);
    record_report(writing->record, CODE_LOSSY, (struct span){at, 0}, "%s cannot hold %s",
                  writing->format->name, text_string(&words));
    writing->record->failed |= text_release(&words);
}

void writing_lose_parts(struct writing *writing, unsigned parts)
{
    const gk_record *record = writing->record;
    for (size_t i = 0; i < record->item_count; i++) {
        const struct item *item = &record->items[i];
        const unsigned part = item->kind == GK_ITEM_COMMENT ? PART_COMMENTS
                              : item->kind == GK_ITEM_GLYPH ? PART_GLYPHS
                              : item->kind == GK_ITEM_OPEN  ? PART_VARIATIONS
                                                            : 0;
        if (parts & part)
            writing_lose(writing, item->at, "%s, so they are dropped",
                         part == PART_COMMENTS ? "comments"
                         : part == PART_GLYPHS ? "glyphs"
                                               : "variations");
        parts &= ~part;
    }
}

void writing_lose_keys(struct writing *writing,
                       bool (*kept)(struct writing *, const struct entry *))
{
    gk_record *record = writing->record;
    gk_text names = {0};
    size_t count = 0;
    uint32_t at = 0;
    bool decides_play = false;
    for (size_t i = 0; i < record->entry_count; i++) {
        const struct entry *entry = &record->entries[i];
        if (entry->known == KEY_GAME || (kept && kept(writing, entry)))
            continue;
        decides_play |= entry->known == KEY_POSITION || entry->known == KEY_HANDICAP ||
                        entry->known == KEY_SIZE || entry->known == KEY_RULES;
        if (!count++)
            at = entry->key_span.at;
        if (count <= KEYS_NAMED)
            text_format(&names, "%s%.*s", count > 1 ? ", " : "", QUOTED_STRING(entry->key));
    }
    if (count)
        writing_lose(writing, at, "the header key%s %s%s, so %s dropped%s", count > 1 ? "s" : "",
                     text_string(&names), count > KEYS_NAMED ? " and others" : "",
                     count > 1 ? "they are" : "it is",
                     decides_play ? ", and these moves may not be legal" : "");
    record->failed |= text_release(&names);
}

static bool reads_back(const char *text)
{
    return !strchr(text, '\r') && !strstr(text, "\n\xEF\xBB\xBF");
}

void writing_lose_characters(struct writing *writing, bool in_values)
{
    const gk_record *record = writing->record;
    bool whole = true;
    for (size_t i = 0; whole && in_values && i < record->entry_count; i++)
        whole = reads_back(record->entries[i].value);
    for (size_t i = 0; whole && record->holds & HOLDS_COMMENTS && i < record->item_count; i++)
        whole = record->items[i].kind != GK_ITEM_COMMENT || reads_back(record->items[i].comment);
    if (!whole)
        writing_lose(writing, record->begin,
                     "a carriage return, or a byte order mark at the start of a line");
}

bool writing_start_line(struct writing *writing)
{
    writing->out->failed |= line_start_record(&writing->line, writing->record) != GK_OK;
    return !writing->out->failed;
}

void writing_check_spelling(struct writing *writing, enum spelling spelling)
{
    gk_record *record = writing->record;
    const struct game *game = record->game;
    bool started = false;
    for (size_t i = 0; spelling == SPELLING_PARIS && i < record->item_count; i++) {
        const struct item *item = &record->items[i];
        char text[SPELLED_SIZE + TEXT_SLACK] = "", meant[SPELLED_SIZE + 1];
        gk_move read;
        if (item->kind != GK_ITEM_MOVE || game->spell(item->move, spelling, text)[-1] != '#')
            continue;
        if ((!started && !writing_start_line(writing)) ||
            !line_go(&writing->line, record, item->link)) {
            writing->out->failed = true;
            return;
        }
        started = true;
        *game->spell(item->move, spelling, text) = '\0';
        game->scan(writing->line.state, text, &read);
        game->play(writing->line.state, read, &read);
        game->undo(writing->line.state, read);
        if (read != item->move) {
            *game->spell(item->move, SPELLING_STANDARD, meant) = '\0';
            record_report(record, CODE_LOSSY, (struct span){item->at, 0},
                          "the paris spelling cannot hold %s: %s will be read as another way out",
                          meant, text);
            return;
        }
    }
}

const char *writing_alias(struct writing *writing, enum alias_kind kind, enum key key)
{
    writing->out->failed |= !schema_builtin(&writing->builtin);
    return writing->builtin && key != KEY_OTHER ? writing->builtin->written[kind][key] : NULL;
}
