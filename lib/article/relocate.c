/* Moves an article's diagnostics to the files that its text was taken from. */
#include "article/article.h"

gk_status gk_article_relocate(gk_article *article, gk_origin (*find)(void *self, size_t place),
                              void *self)
{
    gk_record *const report = article->report, *file = NULL;
    const size_t first = article->record_count;
    const char *text = NULL;
    for (size_t i = 0; !report->failed && i < report->finding_count; i++) {
        struct finding finding = report->findings[i];
        const gk_origin start = find(self, finding.span.at);
        if (!file || start.text != text) {
            if (!(file = article_keep_record(article, gk_record_new(), true)))
                break;
            article->records[article->record_count - 1].used = true;
            text = start.text;
            text_put(&file->file, start.path);
            text_add(&file->source, text, start.size);
            file->number = file->line = 1;
            file->failed = !text_seal(&file->source) || file->file.failed;
        }
        /* The span keeps its size if the file has the same bytes there. Otherwise only its start is
         * kept. */
        const bool is_same =
            start.at + finding.span.size <= start.size &&
            !memcmp(text + start.at, report->source.data + finding.span.at, finding.span.size);
        finding.span = (struct span){(uint32_t)start.at, is_same ? finding.span.size : 0};
        record_copy_finding(file, &finding);
    }
    for (size_t i = first; i < article->record_count; i++) {
        record_locate(article->records[i].record);
        report->failed |= article->records[i].record->failed;
    }
    report->finding_count = 0;
    article_list_reports(article);
    return report->failed ? GK_ERROR_MEMORY : GK_OK;
}
