/* Offers the keys of a header, and values for them. A header that is being typed can seldom be
 * read, so the cursor's line is looked at here, and the record only tells what that line is in. */
#include "base/escape.h"
#include "buffer/completion.h"
#include "formats/native/native.h"

enum header_form {
    FORM_NONE,
    FORM_YAML,  /* white: Ana */
    FORM_PLAIN, /* the same, with no lines of dashes round it */
    FORM_TAG,   /* [White "Ana"] */
    FORM_SGF,   /* PW[Ana] */
    FORM_CELL   /* a value in a table */
};

/* What is being typed at the cursor. */
struct header_place {
    struct completer *completer;
    enum header_form form;
    bool is_value;
    enum key key;        /* of the value */
    struct span word;    /* in the record's source */
    const char *closing; /* what must follow a value, and is not there yet */
    bool has[KEY_OTHER]; /* the keys that the header has elsewhere */
};

/* A record's source, with the cursor in it. */
struct cursor_line {
    const gk_record *record;
    const char *source, *line, *cursor, *end; /* `end` is that of the line */
};

/* ---- Where the cursor is ---- */

static void set_word(struct header_place *place, const struct cursor_line *at,
                     enum header_form form, const char *start, const char *end)
{
    place->form = form;
    place->word = (struct span){(uint32_t)(start - at->source),
                                (uint32_t)((end > at->cursor ? end : at->cursor) - start)};
}

/* Takes the word at `start` for a key, if the cursor is in it. */
static bool find_key(struct header_place *place, const struct cursor_line *at,
                     enum header_form form, const char *start)
{
    const char *end = start;
    while (is_key_character(*end))
        end++;
    if (start > at->cursor || end < at->cursor)
        return false;
    set_word(place, at, form, start, end);
    return true;
}

static enum key key_of_alias(struct header_place *place, enum alias_kind kind, const char *name,
                             const char *end)
{
    const struct rule *rule =
        schema_alias(place->completer->buffer->builtin, kind, name, (size_t)(end - name));
    return rule ? rule->known : KEY_OTHER;
}

/* Takes the text from `start` up to the sign that opens `closing` for a value. */
static void find_closed_value(struct header_place *place, const struct cursor_line *at,
                              enum header_form form, const char *start, const char *closing)
{
    const char *const end = memchr(start, *closing, (size_t)(at->end - start));
    if (start > at->cursor || (end && end < at->cursor))
        return;
    set_word(place, at, form, start, end ? end : at->cursor);
    place->is_value = true;
    place->closing = end ? "" : closing;
}

static void find_in_tag(struct header_place *place, const struct cursor_line *at)
{
    const char *const bracket = memrchr(at->line, '[', (size_t)(at->cursor - at->line));
    if (!bracket || find_key(place, at, FORM_TAG, bracket + 1))
        return;
    const char *const quote = memchr(bracket, '"', (size_t)(at->cursor - bracket));
    if (!quote)
        return;
    place->key = key_of_alias(place, ALIAS_PGN, bracket + 1, trim_end(bracket + 1, quote));
    find_closed_value(place, at, FORM_TAG, quote + 1, "\"]");
}

/* Only the first node of a game has its header. */
static void find_in_sgf(struct header_place *place, const struct cursor_line *at)
{
    const char *value = NULL, *next = at->source + at->record->begin;
    unsigned nodes = 0;
    for (; next < at->cursor; next++)
        if (value && *next == '\\')
            next++;
        else if (value || *next == '[')
            value = !value ? next + 1 : *next == ']' ? NULL : value;
        else
            nodes += *next == ';';
    const char *const name_end = value ? value - 1 : at->cursor, *name = name_end;
    while (name > at->source && is_upper(name[-1]))
        name--;
    if (nodes != 1 || (value && value < at->line))
        return;
    place->key = key_of_alias(place, ALIAS_SGF, name, name_end);
    if (!value)
        find_key(place, at, FORM_SGF, name);
    else if (place->key != KEY_OTHER)
        find_closed_value(place, at, FORM_SGF, value, "]");
}

/* A line such as "Blancs : Ana" has the key that its reader gave it. */
static enum key key_of_line(const struct cursor_line *at, const char *colon)
{
    for (size_t i = 0; i < at->record->entry_count; i++) {
        const struct entry *entry = &at->record->entries[i];
        if (entry->key_span.size && at->source + entry->key_span.at == at->line)
            return entry->known;
    }
    return key_find(at->line, (size_t)(trim_end(at->line, colon) - at->line));
}

static void find_in_key_line(struct header_place *place, const struct cursor_line *at,
                             enum header_form form)
{
    const char *const colon = memchr(at->line, ':', (size_t)(at->cursor - at->line));
    if (!colon) {
        find_key(place, at, form, at->line);
        return;
    }
    const char *const first = skip_spaces(colon + 1);
    const char *const start = first < at->cursor ? first : at->cursor;
    place->key = key_of_line(at, colon);
    if (place->key == KEY_OTHER || start == colon + 1)
        return;
    if (form == FORM_YAML && start < at->cursor && *start == '"') {
        find_closed_value(place, at, FORM_TAG, start + 1, "\""); /* the escapes are the same */
    } else {
        set_word(place, at, form, start, trim_end(start, at->end));
        place->is_value = true;
    }
}

static void find_in_cell(struct header_place *place, const struct cursor_line *at)
{
    for (size_t i = 0; i < at->record->entry_count; i++) {
        const struct entry *entry = &at->record->entries[i];
        const char *const start = at->source + entry->value_span.at;
        const char *const end = start + entry->value_span.size;
        if (entry_is_in_source(entry) && entry->known != KEY_OTHER && entry->known != KEY_RESULT &&
            at->line <= start && start <= at->cursor && at->cursor <= end && end <= at->end &&
            *start != '"') {
            set_word(place, at, FORM_CELL, start, end);
            place->is_value = true;
            place->key = entry->known;
        }
    }
}

static bool is_in_yaml(const struct cursor_line *at)
{
    const gk_record *record = at->record;
    const char *line =
        header_rule_end(at->source + (record->header.size ? record->header.at : record->begin));
    for (; line && line <= at->line; line = next_line(line, at->end)) {
        if (header_rule_end(line) || starts_with(line, "..."))
            return false;
        if (line == at->line)
            return true;
    }
    return false;
}

static bool is_in_comment(const struct cursor_line *at)
{
    const size_t offset = (size_t)(at->cursor - at->source);
    const struct item *item = record_item(at->record, gk_written_at(at->record, offset));
    return item->kind == GK_ITEM_COMMENT && item->at < offset && offset < item->at + item->size;
}

/* A plain header stands above the moves, and its keys start with two letters, as few moves do. */
static bool may_be_plain_header(const struct cursor_line *at)
{
    const gk_record *record = at->record;
    for (size_t i = 0; i < record->item_count; i++)
        if (item_is_move(&record->items[i]) && at->source + record->items[i].at < at->line)
            return false;
    return is_letter(at->line[0]) && is_letter(at->line[1]) && !record->header.size &&
           !same(record->format, pgn_format.name);
}

/* A header with a half-typed line may lose the entries after that, so YAML's lines are read too. */
static void note_other_keys(struct header_place *place, const struct cursor_line *at)
{
    const gk_record *record = at->record;
    const char *const end = at->source + record->source.size;
    for (size_t i = 0; i < record->entry_count; i++) {
        const struct entry *entry = &record->entries[i];
        if (entry->known != KEY_OTHER && entry_is_in_source(entry) &&
            entry->key_span.at != place->word.at)
            place->has[entry->known] = true;
    }
    if (place->form != FORM_YAML)
        return;
    for (const char *line = next_line(at->line, end); line < end && !header_rule_end(line);
         line = next_line(line, end)) {
        const enum key key = key_find(line, strcspn(line, ":\n"));
        if (key != KEY_OTHER)
            place->has[key] = true;
    }
}

static bool find_place(void *self, const struct placed_record *placed)
{
    struct header_place *place = self;
    struct completer *completer = place->completer;
    const gk_record *record = placed->record;
    const size_t offset = placed_offset(placed, completer->cursor);
    if (offset == SIZE_MAX)
        return placed->block || placed->start < completer->cursor;
    const char *const source = text_string(&record->source);
    const char *const cursor = source + offset;
    const struct cursor_line at = {record, source, find_line_start(source, cursor), cursor,
                                   line_end(cursor, source + record->source.size)};
    const struct format *format = format_find(record->format);
    if (format == &sgf_format)
        find_in_sgf(place, &at);
    else if (format->read_row)
        find_in_cell(place, &at);
    else if (format->has_movetext && is_in_yaml(&at))
        find_in_key_line(place, &at, FORM_YAML);
    else if (format->has_movetext && *at.line == '[' && !is_in_comment(&at))
        find_in_tag(place, &at);
    else if (format->has_movetext && may_be_plain_header(&at))
        find_in_key_line(place, &at, FORM_PLAIN);
    if (place->form == FORM_NONE)
        return true;
    note_other_keys(place, &at);
    const size_t start = completer->cursor - (offset - place->word.at);
    completer->word = (gk_range){start, place->word.size};
    return false;
}

/* ---- What is offered ---- */

static void add_keys(struct header_place *place)
{
    struct completer *completer = place->completer;
    const char *const after = skip_spaces(completer->buffer->plain + range_end(completer->word));
    const enum header_form form = place->form;
    const char *const sign = form == FORM_TAG ? " \"" : form == FORM_SGF ? "[" : ": ";
    const gk_schema *builtin = completer->buffer->builtin;
    for (enum key key = 0; key < KEY_OTHER; key++) {
        const char *const name = form == FORM_TAG   ? builtin->written[ALIAS_PGN][key]
                                 : form == FORM_SGF ? builtin->written[ALIAS_SGF][key]
                                                    : key_name(key);
        const char *const detail = form == FORM_SGF ? key_name(key) : builtin->known[key]->expected;
        if (name && !place->has[key] && completer_agrees(completer, name))
            completer_add(completer, (gk_completion){GK_COMPLETE_KEY, name, name, detail},
                          *after == *skip_spaces(sign) ? "" : sign);
    }
}

/* A name agrees with what is typed if any of its words does, so that a surname is enough. */
static bool any_word_agrees(const struct completer *completer, const char *name)
{
    for (const char *at = name; *at; at++)
        if ((at == name || at[-1] == ' ') && completer_agrees(completer, at))
            return true;
    return false;
}

static void add_value(struct header_place *place, gk_completion_kind kind, const char *value)
{
    gk_text text = {0};
    if (!any_word_agrees(place->completer, value) ||
        strpbrk(value, place->form == FORM_CELL ? ",;|\"\t\n" : "\n"))
        return;
    if (place->form == FORM_SGF) {
        sgf_put_text(&text, value, strlen(value));
    } else if (place->form == FORM_TAG) {
        for (const char *at = value; *at; at++)
            text_format(&text, "%s%c", is_one_of(*at, "\\\"") ? "\\" : "", *at);
    } else if (place->form == FORM_YAML && !header_value_is_plain(value, strlen(value))) {
        escape_json(&text, value);
    } else {
        text_put(&text, value);
    }
    completer_add(place->completer, (gk_completion){kind, value, text_string(&text), NULL},
                  place->closing);
    place->completer->buffer->failed |= text_release(&text);
}

/* Offers the names that stand anywhere but at the cursor. */
static void add_names(struct header_place *place, enum key key)
{
    gk_buffer *buffer = place->completer->buffer;
    const gk_range word = place->completer->word;
    buffer_check(buffer);
    for (size_t i = 0; i < buffer->cache.name_count && !buffer->failed; i++) {
        const struct known_name *name = &buffer->cache.names[i];
        /* The place of a value may be that of its quote or of its SGF property. */
        const gk_range start = {name->offset, strlen("PW[")};
        if (name->key == key && !ranges_touch(start, (gk_range){word.offset, 0}))
            add_value(place, GK_COMPLETE_NAME, name->text);
    }
}

static void add_values(struct header_place *place)
{
    static const char *const results[] = {"1-0", "0-1", "1/2-1/2", "*", NULL};
    static const char *const terminations[] = {
        "exit",      "capture",    "line",    "count",        "resignation", "time",
        "agreement", "repetition", "forfeit", "adjudication", NULL};
    const enum key key = place->key;
    if (key == KEY_WHITE || key == KEY_BLACK || key == KEY_ANNOTATOR)
        add_names(place, KEY_WHITE);
    else if (key == KEY_EVENT || key == KEY_SITE)
        add_names(place, key);
    for (size_t i = 0; key == KEY_GAME && gk_game_name(i); i++)
        add_value(place, GK_COMPLETE_VALUE, gk_game_name(i));
    for (size_t i = 0; key == KEY_RESULT && place->form != FORM_SGF && results[i]; i++)
        add_value(place, GK_COMPLETE_VALUE, results[i]);
    for (size_t i = 0; key == KEY_TERMINATION && terminations[i]; i++)
        add_value(place, GK_COMPLETE_VALUE, terminations[i]);
}

bool complete_header(struct completer *completer)
{
    gk_buffer *buffer = completer->buffer;
    if (!schema_builtin(&buffer->builtin)) {
        buffer->failed = true;
        return true;
    }
    struct header_place place = {completer, .closing = ""};
    /* A reader leaves out a key with no value, so an empty value is read with a letter in it. */
    const char *const cursor = buffer->plain + completer->cursor;
    const bool is_empty = completer->cursor && is_one_of(cursor[-1], " \t,;") &&
                          (!*cursor || is_one_of(*cursor, "\n\t,;"));
    const gk_edit letter = {completer->cursor, 0, .text = "x"};
    buffer_read_edited(buffer, completer->passage, &letter, is_empty,
                       &(struct text_visitor){&place, .game = find_place});
    completer->word.size -= is_empty && range_end(completer->word) > completer->cursor;
    if (place.form != FORM_NONE && place.is_value)
        add_values(&place);
    else if (place.form != FORM_NONE)
        add_keys(&place);
    /* What seemed to be a plain key may be a move such as "pass". */
    return place.form != FORM_NONE &&
           (completer->count || place.is_value || place.form != FORM_PLAIN);
}
