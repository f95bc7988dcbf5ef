/* The judge's pass over a whole record. */
#include "judge/judge.h"

#include "rules/point.h"

void judge_begin(struct judge *judge, gk_record *record, const char *text)
{
    judge->record = record;
    judge->text = text;
    judge->progress = (struct progress){.stopped = true};
    judge->depth = judge->line.last = 0;
}

void judge_release(struct judge *judge)
{
    gk_schema_free(judge->builtin);
    matcher_release(&judge->matcher);
    line_release(&judge->line);
    text_release(&judge->message);
    text_release(&judge->hint);
}

struct finding *judge_report(struct judge *judge, enum code code, gk_severity severity,
                             struct span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct finding *finding =
        record_vreport(judge->record, code, severity, span, format, arguments);
    va_end(arguments);
    if (finding)
        finding->stage = STAGE_JUDGING;
    return finding;
}

static void forget_verdict(struct item *item)
{
    item->flags &= (uint8_t)~ITEM_JUDGED;
    if (item->kind != GK_ITEM_MOVE)
        return;
    item->kind = ITEM_WRITTEN;
    item->number = 0;
    if (item->flags & ITEM_NAMES_SIDE)
        item->move |= POINT_NAMES_SIDE;
}

void judge_record(struct judge *judge, gk_record *record)
{
    record_forget_verdict(record);
    judge_begin(judge, record, text_string(&record->source));
    judge_header(judge);
    for (size_t i = 0; i < record->item_count; i++) {
        forget_verdict(&record->items[i]);
        judge_item(judge, &record->items[i]);
    }
    judge_end(judge);
    record_locate(record);
}
