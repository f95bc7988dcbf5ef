/* Fixes for the values of a header, for results, and for the commands in comments. */
#include "fix/fixes.h"

#include "base/escape.h"
#include "formats/native/native.h"
#include "header/date.h"
#include "record/comment.h"

/* Finds an entry's value in the source, without any quotes. It has no size if it is not there just
 * as it was read, which is so where it has escapes. */
static struct span typed_value(const gk_record *record, const struct entry *entry)
{
    if (!entry || !entry_is_in_source(entry))
        return (struct span){0};
    const char *const source = text_string(&record->source);
    const char *const value = entry->typed_value ? entry->typed_value : entry->value;
    const size_t size = strlen(value);
    const char *const found =
        memmem(source + entry->value_span.at, entry->value_span.size, value, size);
    return found ? (struct span){(uint32_t)(found - source), (uint32_t)size} : (struct span){0};
}

static void replace_value(gk_record *record, struct finding *finding, enum key key,
                          const char *value)
{
    const struct span span = typed_value(record, record_entry(record, key));
    if (span.size)
        fix_by_replacing(record, finding, span, value);
}

/* Offers both readings of a date such as 04/05/2003, the one with the day first before the other.
 */
static void fix_date(gk_record *record, struct finding *finding)
{
    const char *const typed = record_value(record, KEY_DATE);
    struct date date;
    char text[DATE_SIZE];
    if (!typed || date_parse(typed, true, &date) != DATE_EXACT)
        return;
    date_write(&(struct date){date.year, date.day, date.month}, text);
    replace_value(record, finding, KEY_DATE, text);
    date_write(&date, text);
    replace_value(record, finding, KEY_DATE, text);
}

/* Puts the rest of a line of YAML in quotes. */
static void fix_quotes(gk_record *record, struct finding *finding)
{
    const char *const source = text_string(&record->source);
    const char *const line = find_line_start(source, source + finding->span.at);
    const char *const colon = is_letter(*line) ? header_key_end(line, false) : NULL;
    if (!colon || !same(record->format, gkr_format.name))
        return;
    const char *const value = skip_spaces(colon + 1);
    const char *const stop = line_end(value, source + record->source.size);
    const char *const end = trim_end(value, stop);
    /* A value that opens with a quote, or goes on in the next line, has some other mistake. */
    if (value >= end || value > source + finding->span.at || is_one_of(*value, "\"'") ||
        (*stop && space_size(stop + 1)))
        return;
    gk_text quoted = {0};
    escape_json_slice(&quoted, value, (size_t)(end - value));
    fix_by_replacing(record, finding,
                     (struct span){(uint32_t)(value - source), (uint32_t)(end - value)},
                     text_string(&quoted));
    record->failed |= text_release(&quoted);
}

/* Makes the results in the header and after the moves say who won on the board. */
static void fix_result(gk_record *record, struct finding *finding)
{
    if (!record->ending || !record->result_wrong || record->typed & TYPED_BLACK_FIRST ||
        !format_find(record->format)->has_movetext)
        return;
    const struct entry *entry = record_entry(record, KEY_RESULT);
    const struct span in_header = typed_value(record, entry);
    const char *const text = outcome_text(record->outcome);
    enum outcome stated = OUTCOME_OPEN;
    if (entry)
        result_parse(entry->value, record->game->count != NULL, &stated);
    gk_edit edits[2];
    size_t count = 0;
    if (stated != OUTCOME_OPEN && stated != record->outcome) {
        if (!in_header.size || (record->closing && in_header.at >= record->closing_span.at))
            return;
        edits[count++] = (gk_edit){in_header.at, in_header.size, .text = text};
    }
    if (record->closing && record->closing_outcome != OUTCOME_OPEN &&
        record->closing_outcome != record->outcome)
        edits[count++] =
            (gk_edit){record->closing_span.at, record->closing_span.size, .text = text};
    const char *const summary =
        record->outcome == OUTCOME_WHITE ? "Change the result to 1-0" : "Change the result to 0-1";
    finding_add_fix(record, finding, SIZE_MAX, &(gk_fix){summary, edits, count});
}

/* Closes the moves with the result in the header, or else with a star. After a comment it takes a
 * new line, since a comment may run to the end of its line. */
static void fix_missing_result(gk_record *record, struct finding *finding)
{
    const struct item *last = record_item(record, record->item_count - 1);
    const bool needs_line = !record->item_count || last->kind == GK_ITEM_COMMENT;
    gk_text text = {0};
    if (!format_find(record->format)->has_movetext || record->typed & TYPED_BLACK_FIRST)
        return;
    text_format(&text, "%c%s", needs_line ? '\n' : ' ', outcome_text(record->outcome));
    fix_by_replacing(record, finding, (struct span){record->moves_end, 0}, text_string(&text));
    record->failed |= text_release(&text);
}

static void fix_command(gk_record *record, struct finding *finding)
{
    gk_text typed = {0};
    gk_command command;
    text_add(&typed, text_string(&record->source) + finding->span.at, finding->span.size);
    const char *const meant = comment_misspelt_command(text_string(&typed), &command);
    /* The finding names only the first such command, and would stay if there were another. */
    if (meant && !comment_misspelt_command(command.end, &(gk_command){0}) &&
        !command_changes_play(&(gk_command){.name = meant, .name_size = strlen(meant)}))
        fix_by_replacing(record, finding,
                         (struct span){finding->span.at + (uint32_t)(command.name - typed.data),
                                       (uint32_t)command.name_size},
                         meant);
    record->failed |= text_release(&typed);
}

void fix_value(gk_record *record, struct finding *finding)
{
    switch (finding->code) {
    case CODE_AMBIGUOUS_DATE:
        fix_date(record, finding);
        break;
    case CODE_VALUE_CUT:
    case CODE_BAD_HEADER:
        fix_quotes(record, finding);
        break;
    case CODE_RESULT_MISMATCH:
        fix_result(record, finding);
        break;
    case CODE_TERMINATION_MISMATCH:
        if (record->ending)
            replace_value(record, finding, KEY_TERMINATION, record->ending);
        break;
    case CODE_MISSING_RESULT:
        fix_missing_result(record, finding);
        break;
    case CODE_BAD_COMMAND:
        if (finding->shown.severity == GK_WARNING)
            fix_command(record, finding);
        break;
    default:
        break;
    }
}
