/* Finds the text before and after an SGF tree. It is in the record's source, but in none of its
 * items. */
#include "edit/derived.h"
#include "formats/sgf/skim.h"

gk_status gk_record_margin(const gk_record *record, bool below, gk_text *out)
{
    const char *const source = text_string(&record->source);
    const char *const end = source + record->source.size;
    if ((gk_format_flags(record->format) & (GK_FORMAT_TIDY | GK_FORMAT_JOIN)) != GK_FORMAT_JOIN ||
        source[record->begin] != '(')
        return GK_OK;
    const char *start = below ? sgf_tree_end(source + record->begin, end) : source;
    const char *const stop = below ? end : source + record->begin;
    if (start && (start = skip_blanks(start)) < stop) {
        text_add(out, start, (size_t)(trim_end(start, stop) - start));
        text_char(out, '\n');
    }
    return text_status(out);
}
