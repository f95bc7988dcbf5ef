/* Says why an input holds no record. */
#include "base/chars.h"
#include "formats/format.h"

/* WBaduk's moves are lines such as PMABBQEEQ. */
static bool is_ngf_move(const char *at)
{
    return starts_with(at, "PM") && strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") >= 7 &&
           is_one_of(at[4], "BW");
}

/* The name of a format for Go that is known and not read, or NULL. */
static const char *foreign_format(const char *at, const char *end, const char **line)
{
    for (; at < end; at = next_line(at, end)) {
        const char *const text = *line = skip_spaces(at);
        if (starts_with(text, "\\HS") || starts_with(text, "\\GS"))
            return "a Tygem record (.gib)";
        if (is_ngf_move(text))
            return "a WBaduk record (.ngf)";
        if (starts_with_word(text, "Ver=UG") ||
            (starts_with(text, "[Header]") && memmem(text, (size_t)(end - text), "[Data]", 6)))
            return "a PandaNet record (.ugf)";
        if (starts_with(text, "$$") && starts_with(skip_spaces(next_line(text, end)), "$$"))
            return "a Sensei's Library diagram";
    }
    return NULL;
}

void reading_report_no_record(struct reading *reading)
{
    gk_record *record = reading->record;
    const char *const source = text_string(&record->source),
                      *const end = source + record->source.size, *line;
    const bool blank = record->begin == record->source.size;
    const gk_severity severity = blank || reading->found ? GK_WARNING : GK_ERROR;
    const char *const foreign = foreign_format(source, end, &line);
    record_forget_findings(record, 0);
    if (foreign) {
        finding_hint(record,
                     record_report_as(record, CODE_UNSUPPORTED, severity,
                                      (struct span){(uint32_t)(line - source), 0},
                                      "this is %s, which these tools do not read", foreign),
                     "have the program that wrote it, or a Go editor, save it as SGF");
        return;
    }
    struct finding *finding = record_report_as(
        record, CODE_NO_RECORDS, severity, (struct span){blank ? 0 : record->begin, 0},
        blank ? "the input is empty" : "no game record starts here, or anywhere after");
    if (json_array_starts(source, end))
        finding_hint(record, finding,
                     "JSON records stand one a line, not in an array: jq -c '.[]' takes them out");
    else if (!blank)
        finding_hint(record, finding,
                     "if it is one, --from, --game or --encoding may be needed to read it");
}
