/* gk_book_filter(): the three steps that pandoc.h describes. */
#include "base/chars.h"
#include "draw/cairo/canvas.h"
#include "language/language.h"
#include "pandoc/pandoc.h"

#include <math.h>
#include <stdlib.h>

/* pandoc 2.11 brought the tables that are read and written here. */
enum { API_MAJOR = 1, OLDEST_API_MINOR = 22 };

const struct slot *slot_of(const struct pandoc_conversion *conversion, const json_t *node)
{
    const size_t index = map_find(&conversion->slot_nodes, &node, sizeof(json_t *));
    return index == MAP_NONE ? NULL : &conversion->slots[index];
}

/* The book has taken that heading out of its text, so no part came from it. */
const struct slot *title_heading(const struct pandoc_conversion *conversion)
{
    const struct slot *first = conversion->slot_nodes.count ? conversion->slots : NULL;
    return first && first->kind == SLOT_HEADING && !first->first ? first : NULL;
}

static gk_status read_tree(struct pandoc_conversion *conversion)
{
    json_error_t error;
    conversion->root =
        json_loadb(conversion->job->json, conversion->job->size, JSON_ALLOW_NUL, &error);
    if (!conversion->root && json_error_code(&error) == json_error_out_of_memory)
        return GK_ERROR_MEMORY;
    if (!conversion->root)
        return text_fail(conversion->why, GK_ERROR_ARGUMENT,
                         "this is not pandoc's JSON (line %d: %s); run 'pandoc --filter "
                         "gounki-pandoc' on the article",
                         error.line, error.text);
    const json_t *version = json_object_get(conversion->root, "pandoc-api-version");
    conversion->meta = json_object_get(conversion->root, "meta");
    json_t *blocks = json_object_get(conversion->root, "blocks");
    if (!json_is_array(blocks) || !json_is_object(conversion->meta) ||
        json_integer_value(json_array_get(version, 0)) != API_MAJOR ||
        json_integer_value(json_array_get(version, 1)) < OLDEST_API_MINOR)
        return text_fail(conversion->why, GK_ERROR_ARGUMENT,
                         "this is not a document of pandoc 2.11 or later");
    return mend_missed_tables(blocks) ? GK_OK : GK_ERROR_MEMORY;
}

/* pandoc reads a fence such as ```{gounki-diagram} as backquotes in a paragraph, if the words after
 * it are not attributes to it. The block would then be printed as text. */
static void refuse_missed_fences(struct pandoc_conversion *conversion)
{
    for (size_t i = 0; i < conversion->slot_nodes.count; i++)
        if (conversion->slots[i].kind == SLOT_MISSED_FENCE)
            keep_failure(
                conversion,
                gk_article_flag(conversion->article, conversion->slots[i].start, GK_ERROR,
                                "pandoc does not see a block here; open it with "
                                "```gounki-diagram or ```{.gounki-diagram}, outside any raw TeX"));
}

static gk_status make_book(struct pandoc_conversion *conversion)
{
    const gk_pandoc_job *job = conversion->job;
    gk_book *book = conversion->book;
    const char *const path = job->source_count ? job->sources->path : "";
    const char *const slash = strrchr(path, '/');
    text_add(&conversion->folder, path, slash ? (size_t)(slash + 1 - path) : 0);
    extract_article(conversion);
    if (conversion->status == GK_OK)
        conversion->status = gk_article_read_memory(conversion->article, conversion->text.data,
                                                    conversion->text.size, path, conversion->why);
    if (conversion->status == GK_OK)
        refuse_missed_fences(conversion);
    if (conversion->status == GK_OK)
        conversion->status = gk_book_set(book, "to", "markdown", conversion->why);
    if (conversion->status == GK_OK)
        conversion->status = gk_book_add_article(book, conversion->article, conversion->why);
    return conversion->status == GK_OK ? document_finish(&book->document, false)
                                       : conversion->status;
}

struct slot *slot_at(const struct pandoc_conversion *conversion, size_t place)
{
    size_t low = 0;
    for (size_t high = conversion->slot_nodes.count; low < high;)
        if (conversion->slots[(low + high) / 2].start <= place)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    return low && place < conversion->slots[low - 1].end ? &conversion->slots[low - 1] : NULL;
}

/* Whether a part is what the node of a slot is to be replaced by. A span that is only code, or a
 * command that is no break, has no such part. */
static bool fills_slot(const struct slot *slot, const gk_part *part)
{
    switch (slot->kind) {
    case SLOT_SPAN:
        return is_word(part) && part->kind != GK_PART_BREAK && !(part->style & GK_STYLE_CODE);
    case SLOT_BREAK:
        return part->kind == GK_PART_PAGE_BREAK || part->kind == GK_PART_COLUMN_BREAK;
    case SLOT_PICTURE:
        return part->kind == GK_PART_PICTURE;
    default:
        return !is_word(part);
    }
}

/* Gives each slot its parts, and tells whether the document has anything that is ours to set. */
static bool fill_slots(struct pandoc_conversion *conversion)
{
    const struct document *document = &conversion->book->document;
    bool has_own_syntax = false;
    for (size_t i = 1; i + 1 < document->parts.count; i++) {
        const gk_part *part = &document->parts.list[i];
        struct slot *slot = slot_at(conversion, part->place);
        if (!slot || !fills_slot(slot, part))
            continue;
        slot->first = slot->first ? slot->first : part;
        slot->last = part;
    }
    for (size_t i = 0; i < conversion->slot_nodes.count; i++) {
        const struct slot *slot = &conversion->slots[i];
        has_own_syntax |= slot->kind == SLOT_BLOCK ||
                          (slot->kind == SLOT_PICTURE ? node_has_class(slot->node, "wide")
                                                      : slot->first && slot->kind != SLOT_HEADING);
    }
    return has_own_syntax || conversion->book->contents || conversion->book->title_page ||
           has_option(conversion, "language");
}

/* pandoc sets one column. Only LaTeX is told of our paper, and the others keep their own. */
static gk_status plan_pandoc_page(struct pandoc_conversion *conversion)
{
    gk_book *book = conversion->book;
    struct page_plan *plan = &conversion->plan;
    book->columns = 1;
    const gk_status status = plan_page(book, plan, conversion->why);
    if (!is_latex(conversion) ||
        !(has_option(conversion, "paper") || has_option(conversion, "margins")))
        plan->text_width = plan->column_width = conversion->format->text_width;
    return status;
}

static void warn_of_language(struct pandoc_conversion *conversion)
{
    if (json_object_get(conversion->meta, "lang") && !has_option(conversion, "lang") &&
        !has_option(conversion, "language") &&
        (conversion->book->document.illustration_count || conversion->book->record_count))
        warnings_add(&conversion->book->warnings,
                     "captions are in English, since 'lang' is not built in; 'language' can name a "
                     "file of words");
}

/* Quarto and pandoc-crossref count the pictures whose ids start with "fig-" or "fig:". */
static void warn_of_other_numbers(struct pandoc_conversion *conversion)
{
    struct document *document = &conversion->book->document;
    if (!*document_series(document, language_word(conversion->book->language, "figure")))
        return;
    for (size_t i = 0; i < conversion->ids.count; i++) {
        const char *id = conversion->ids.keys[i].text;
        if ((starts_with(id, "fig-") || starts_with(id, "fig:")) && !document_label(document, id)) {
            warnings_add(&conversion->book->warnings,
                         "'%.60s' may get a number that a board has too; give the boards another "
                         "'series', such as dia",
                         id);
            return;
        }
    }
}

static gk_status write_tree(struct pandoc_conversion *conversion, gk_text *out)
{
    if (!fill_slots(conversion)) {
        text_add(out, conversion->job->json, conversion->job->size);
        return GK_OK;
    }
    conversion->fonts = fonts_new(&conversion->book->style, &conversion->book->warnings);
    keep_failure(conversion, conversion->fonts ? plan_pandoc_page(conversion) : GK_ERROR_MEMORY);
    warn_of_language(conversion);
    warn_of_other_numbers(conversion);
    if (conversion->status == GK_OK)
        write_document(conversion, out);
    fonts_free(conversion->fonts);
    return conversion->book->document.failed ? GK_ERROR_MEMORY : conversion->status;
}

gk_status gk_book_filter(gk_book *book, gk_article *article, const gk_pandoc_job *job, gk_text *out,
                         gk_text *why)
{
    struct pandoc_conversion conversion = {.job = job,
                                           .format = find_pandoc_format(job->format),
                                           .book = book,
                                           .article = article,
                                           .why = why};
    const size_t start = out->size;
    gk_status status = read_tree(&conversion);
    if (status == GK_OK)
        status = make_book(&conversion);
    if (status == GK_OK)
        status = write_tree(&conversion, out);
    if (status != GK_ERROR_MEMORY &&
        (conversion.folder.failed || place_diagnostics(&conversion) != GK_OK))
        status = GK_ERROR_MEMORY;
    json_decref(conversion.root);
    text_release(&conversion.folder);
    text_release(&conversion.text);
    free(conversion.slots);
    map_release(&conversion.slot_nodes);
    map_release(&conversion.ids);
    map_release(&conversion.slugs);
    return settle_output(out, start, status);
}
