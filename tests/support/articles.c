/* What must hold for any text that is read as an article. */
#include "support/properties.h"

#include <gounki/article.h>
#include <string.h>

static const char *broken_by_part(const gk_part *part)
{
    if (part->kind != GK_PART_PICTURE && strlen(part->text) != part->size)
        return "a part's size is not that of its text";
    if (part->record && gk_record_errors(part->record))
        return "a wrong record would reach print";
    if (part->kind == GK_PART_MOVE && part->record &&
        (gk_item_type(part->record, part->item) != GK_ITEM_MOVE ||
         part->move_at + part->move_size > part->size))
        return "a move in the prose is no move of its record";
    if (part->kind == GK_PART_FIGURE && part->item != GK_START &&
        gk_item_depth(part->record, part->item))
        return "a figure of the current game is off its main line";
    return NULL;
}

static const char *broken_by_parts(const gk_article *article)
{
    size_t open[64], depth = 0;
    const gk_part *part;
    for (size_t i = 0; (part = gk_article_part(article, i)) != NULL; i++) {
        if (gk_article_errors(article))
            return "an article with an error has parts";
        if (broken_by_part(part))
            return broken_by_part(part);
        if (part->kind >= GK_PART_QUOTE && part->kind < GK_PART_END)
            open[depth++] = part->kind;
        else if (part->kind == GK_PART_END && (!depth || open[--depth] != part->number))
            return "an end does not pair with its start";
    }
    return depth ? "a block is never ended" : NULL;
}

const char *broken_by_article(const char *data, size_t size)
{
    gk_article *article = gk_article_new();
    gk_report *report = gk_report_new();
    gk_text *out = gk_text_new();
    gk_report_set(report, "board", "yes", NULL);
    const gk_status status =
        gk_article_read_memory(article, data, size, SOURCE_ROOT "/samples/any.md", NULL);
    const char *fault = status == GK_ERROR_MEMORY ? "memory is said to have run out"
                        : status == GK_OK         ? broken_by_parts(article)
                                                  : NULL;
    for (size_t i = 0; status == GK_OK && gk_article_report(article, i); i++)
        gk_report_add(report, gk_article_report(article, i), out);
    if (status == GK_OK && !gk_article_errors(article) != !gk_report_count(report, GK_ERROR))
        fault = "its errors and its report disagree";
    gk_text_free(out);
    gk_report_free(report);
    gk_article_free(article);
    return fault;
}
