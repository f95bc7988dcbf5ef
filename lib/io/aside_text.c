/* What a writer does with the text that the importer has set aside round a record. */
#include "io/aside_text.h"

#include "base/chars.h"
#include "formats/native/native.h"

const struct span *aside_next(const gk_record *record, size_t *index)
{
    while (*index < record->finding_count) {
        const struct finding *finding = &record->findings[(*index)++];
        if (finding->code == CODE_SKIPPED_TEXT && finding->shown.severity == GK_NOTE)
            return &finding->span;
    }
    return NULL;
}

/* Text from this place on is written below the record. That is the first move, or else the result.
 * In all but a file's first record it is the start, since text above would join the record before.
 */
static uint32_t border_of_aside(const gk_record *record)
{
    const size_t move = record_next_move(record, 0);
    if (record->offset)
        return record->begin;
    if (move < record->item_count && record->items[move].size)
        return record->items[move].at;
    return record->closing ? record->closing_span.at : record->begin;
}

void aside_write(const gk_record *record, bool is_below, gk_text *out)
{
    const size_t start = out->size;
    const uint32_t border = border_of_aside(record);
    size_t index = 0;
    for (const struct span *span; (span = aside_next(record, &index)) != NULL;)
        if (is_below == (span->at >= border)) {
            const char *const text = record->source.data + span->at;
            const bool ends_in_dashes = span->size > 1 &&
                                        starts_with(text + span->size - 2, "--") &&
                                        (span->size == 2 || text[span->size - 3] == '\n');
            /* At the start of a line, a percent sign would make it a comment. The space after the
             * two dashes of a signature tells them from a pass. */
            text_format(out, "%s%.*s%s\n", *text == '%' ? " " : "", (int)span->size, text,
                        ends_in_dashes ? " " : "");
        }
    text_put(out, out->size > start ? "\n" : "");
}

void aside_copy_rest(const gk_record *record, gk_text *out)
{
    size_t index = 0, done = 0;
    for (const struct span *span; (span = aside_next(record, &index)) != NULL;) {
        if (span->at > done)
            text_add(out, record->source.data + done, span->at - done);
        done = span->at + span->size > done ? span->at + span->size : done;
    }
    text_add(out, text_string(&record->source) + done, record->source.size - done);
}

/* How many letters and digits the record has in text that is set aside. */
static size_t count_aside(const gk_record *record)
{
    size_t count = 0, index = 0;
    for (const struct span *span; (span = aside_next(record, &index)) != NULL;)
        for (size_t i = 0; i < span->size; i++)
            count += is_alnum(record->source.data[span->at + i]);
    return count;
}

/* Whether text that stood among the moves is written below them, and so right above the next game.
 */
static bool moves_aside_down(const gk_record *record)
{
    size_t index = 0;
    for (const struct span *span; (span = aside_next(record, &index)) != NULL;)
        if (span->at >= border_of_aside(record) && span->at < record->moves_end)
            return true;
    return false;
}

static bool is_same_game(const gk_record *copy, const gk_record *record)
{
    return !copy->errors && format_find(copy->format)->has_movetext &&
           copy->plies == record->plies && copy->outcome == record->outcome &&
           copy->entry_count <= record->entry_count && copy->item_count <= record->item_count;
}

/* Tries the output with this text below it, and with this format named unless it is NULL. A record
 * that is not the first of its file is tried below another. */
static bool reads_back_above(const struct writing *writing, size_t start, const char *format,
                             const char *below)
{
    static const char game_above[] = "---\ngame: gounki\n---\n1. b2-b3 *\n\n";
    const gk_record *record = writing->record;
    gk_reader *reader = gk_reader_new();
    gk_record *copy = gk_record_new();
    gk_text text = {0};
    text_put(&text, record->offset ? game_above : "");
    text_add(&text, text_string(writing->out) + start, writing->out->size - start);
    text_put(&text, below);
    gk_status status = reader && copy && !text.failed
                           ? gk_reader_set(reader, "game", record->game->name, NULL)
                           : GK_ERROR_MEMORY;
    if (status == GK_OK && format)
        status = gk_reader_set(reader, "from", format, NULL);
    if (status == GK_OK) {
        gk_reader_use(reader, writing->spelling, NULL);
        status = gk_reader_open_memory(reader, text.data, text.size, "", NULL);
    }
    bool is_same = true;
    size_t aside_above = 0;
    if (status == GK_OK && record->offset &&
        (status = gk_reader_next(reader, copy, NULL)) == GK_OK) {
        is_same = !copy->errors && copy->item_count == 1 && copy->outcome == OUTCOME_OPEN;
        aside_above = count_aside(copy);
    }
    if (status == GK_OK)
        status = gk_reader_next(reader, copy, NULL);
    is_same = is_same && status == GK_OK && (*below || gk_reader_flags(reader) & GK_INPUT_ENDED) &&
              is_same_game(copy, record) && aside_above + count_aside(copy) == count_aside(record);
    writing->out->failed |= status == GK_ERROR_MEMORY;
    text_release(&text);
    gk_record_free(copy);
    gk_reader_free(reader);
    return is_same;
}

bool aside_reads_back(const struct writing *writing, size_t start)
{
    const gk_record *record = writing->record;
    /* YAML that starts with no ordinary key is a header only if the format is named, whatever text
     * stands round it. */
    const char *const yaml = writing->header_start < writing->out->size
                                 ? header_rule_end(writing->out->data + writing->header_start)
                                 : NULL;
    const char *const format =
        yaml && !header_key_end(yaml, false) && *yaml != '#' && !header_rule_end(yaml)
            ? record->format
            : NULL;
    return reads_back_above(writing, start, format, "") &&
           reads_back_above(writing, start, record->format, "") &&
           reads_back_above(writing, start, format, "---\ngame: gounki\n---\n*\n") &&
           (record->game != game_default() || !moves_aside_down(record) ||
            reads_back_above(writing, start, format, "1. b2-b3 *\n"));
}
