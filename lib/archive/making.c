/* Makes a record from others with a builder. */
#include "archive/making.h"

struct making making_begin(gk_builder *builder, const gk_record *origin)
{
    return (struct making){builder, origin, gk_builder_begin(builder, origin)};
}

void making_key(struct making *making, enum key key, const char *value)
{
    making_check(making, gk_builder_key(making->builder, key_name(key), value, NULL));
}

void making_add(struct making *making, gk_item_kind kind, const char *text)
{
    making_check(making, gk_builder_add(making->builder, kind, text, NULL));
}

void making_comment(struct making *making, const gk_text *text)
{
    making_check(making, text_status(text));
    making_add(making, GK_ITEM_COMMENT, text_string(text));
}

void making_copy(struct making *making, size_t first, size_t end)
{
    making_check(making, gk_builder_copy(making->builder, making->origin, first, end));
}

gk_status making_finish(struct making *making, gk_record *record, gk_text *why)
{
    if (making->status == GK_OK)
        making->status = gk_builder_finish(making->builder, record, NULL);
    if (making->status == GK_ERROR_MEMORY)
        return GK_ERROR_MEMORY;
    if (making->status != GK_OK)
        return text_fail(why, GK_ERROR_RECORD, "it would be past the limits of a record");
    for (size_t i = 0; i < record->finding_count; i++) {
        const struct finding *finding = &record->findings[i];
        if (finding->stage == STAGE_JUDGING && finding->shown.severity == GK_ERROR)
            return text_fail(why, GK_ERROR_RECORD, "%s", finding->shown.message);
    }
    record_forget_findings(record, 0);
    return GK_OK;
}

gk_status need_right_record(const gk_record *record, gk_text *why)
{
    return record->started && (!record->errors || record->salvaged)
               ? GK_OK
               : text_fail(why, GK_ERROR_RECORD, "the record has an error");
}

void gk_record_revisit(gk_record *record, uint64_t line)
{
    record->line += line - gk_record_line(record);
    if (record->errors)
        record_locate(record);
    else
        record_forget_findings(record, 0);
}
