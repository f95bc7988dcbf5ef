/* Reports on a record what the decoder has to say of its bytes. */
#include "io/reader.h"

static struct finding *report(gk_record *record, const char *whole, enum remark_kind kind,
                              struct span span)
{
    const bool named = !whole && record->charset.size;
    const char *const name = named   ? record->source.data + record->charset.at
                             : whole ? whole
                                     : "UTF-8";
    const int size = (int)(named ? record->charset.size : strlen(name));
    if (kind == REMARK_BROKEN)
        return record_report(record, CODE_ENCODING, span,
                             "these bytes are not %.*s, and are read as U+FFFD", size, name);
    if (kind == REMARK_STALE)
        return record_report(record, CODE_ENCODING, span,
                             "the game declares %.*s, but is UTF-8 and is read as that", size,
                             name);
    if (kind == REMARK_HIDDEN) {
        record_damage(record, DAMAGE_TEXT);
        return record_report_as(record, CODE_ENCODING, GK_ERROR, span,
                                "this text is not UTF-8, and without --encoding it cannot be told "
                                "whether its value ends here");
    }
    return record_report_as(record, CODE_ENCODING, kind == REMARK_GUESSED ? GK_NOTE : GK_WARNING,
                            span, "this text is not UTF-8, and is read as Windows-1252%s",
                            kind == REMARK_GUESSED ? "" : ", but does not look like it");
}

/* Each kind is reported once, at its first place, and of the guesses only the gravest. */
void report_remarks(gk_record *record, const struct remark *remarks, size_t count, size_t start,
                    const char *encoding)
{
    const struct remark *first[REMARK_KINDS] = {NULL};
    while (count-- > 0)
        first[remarks[count].kind] = &remarks[count];
    if (first[REMARK_HIDDEN] || first[REMARK_DOUBTFUL])
        first[REMARK_GUESSED] = NULL;
    if (first[REMARK_HIDDEN])
        first[REMARK_DOUBTFUL] = NULL;
    for (enum remark_kind kind = 0; kind < REMARK_KINDS; kind++)
        if (first[kind])
            finding_hint(
                record,
                report(record, encoding, kind, (struct span){first[kind]->at - (uint32_t)start, 0}),
                ENCODING_HINT);
}

void reader_report_decoding(const gk_reader *reader, gk_record *record)
{
    const struct window *window = &reader->window;
    const size_t count = window_remarks(window, record->source.size);
    if (count)
        report_remarks(record, window->decoder.remarks + window->remark, count, window->at,
                       reader->encoding ? reader->encoding : window->decoder.encoding);
}
