/* Writes pandoc's tree out again, with each slot replaced by what the book made of it. */
#include "base/chars.h"
#include "language/language.h"
#include "pandoc/pandoc.h"

#include <glib.h>

/* ---- Text ---- */

/* pandoc has only English quotation marks, and knows nothing of the spaces that French needs. */
static bool sets_typography(const struct pandoc_conversion *conversion)
{
    return !conversion->keeps_text &&
           !starts_with(language_word(conversion->book->language, "tag"), "en");
}

/* Writes the Str and Space nodes of a list from `first` on, and gives the index after them. */
static size_t put_run(struct pandoc_conversion *conversion, struct node_list out,
                      const json_t *list, size_t first)
{
    gk_text typed = {0}, set = {0};
    size_t end = first;
    for (const json_t *node;
         node_is(node = json_array_get(list, end), "Str") || node_is_space(node); end++)
        append_plain_text(node, &typed);
    typeset_prose(conversion->book->language, &(struct quoting){.after_word = first > 0},
                  text_string(&typed), typed.size, &set);
    add_text_nodes(out, text_string(&set), set.size);
    finish_text(conversion, &typed);
    finish_text(conversion, &set);
    return end;
}

static void put_quotation(struct pandoc_conversion *conversion, struct node_list out,
                          const json_t *node)
{
    const struct language *language = conversion->book->language;
    const bool is_inner = node_is(node_field(node, 0), "SingleQuote");
    put_book_text(conversion, out,
                  language_word(language, is_inner ? "inner-quote-open" : "quote-open"));
    put_elements(conversion, out, node_field(node, 1));
    put_book_text(conversion, out,
                  language_word(language, is_inner ? "inner-quote-close" : "quote-close"));
}

/* ---- Links ---- */

/* The label of the figure with this id, or NULL. The book puts "id-" before an id such as game-1.
 */
static const char *figure_label(struct pandoc_conversion *conversion, const char *id)
{
    const struct document *document = &conversion->book->document;
    const char *label = document_label(document, id);
    if (!label && (starts_with(id, "game-") || starts_with(id, "puzzle-")))
        label = document_label(document, BOOK_STRING(conversion, "id-%s", id));
    return label;
}

static void put_reference(struct pandoc_conversion *conversion, struct node_list out,
                          const char *id, const char *label)
{
    out = begin_link(conversion, out, id);
    put_book_text(conversion, out, label);
    end_link(conversion, out, id);
}

/* Writes a link to a heading by the id that gounki-book gives it, where pandoc gives it another. */
static void put_heading_link(struct pandoc_conversion *conversion, struct node_list out,
                             const json_t *node, const struct slot *heading)
{
    const char *id = heading->last ? id_of_anchor(conversion, heading->last->text) : "";
    out = begin_link(conversion, out, id);
    put_elements(conversion, out, node_field(node, 1));
    end_link(conversion, out, id);
}

/* Writes a link within the document that pandoc could not follow, and tells whether it was one. A
 * link that leads nowhere is only a warning, since another filter or chapter may add its target. */
static bool put_inner_link(struct pandoc_conversion *conversion, struct node_list out,
                           const json_t *node)
{
    const char *const address = node_address(node);
    char *const id = *address == '#' ? g_uri_unescape_string(address + 1, NULL) : NULL;
    if (!id)
        return false;
    const char *const label = figure_label(conversion, id);
    const bool is_known = label || !*id || map_find(&conversion->ids, id, strlen(id)) != MAP_NONE;
    const size_t slug = is_known ? MAP_NONE : map_find(&conversion->slugs, id, strlen(id));
    const bool is_reference = label && !json_array_size(node_field(node, 1));
    if (is_reference)
        put_reference(conversion, out, id, label);
    else if (slug != MAP_NONE)
        put_heading_link(conversion, out, node,
                         &conversion->slots[conversion->slugs.keys[slug].value]);
    else if (!is_known)
        warnings_add(&conversion->book->warnings, "no figure or heading has the id '%.60s'", id);
    g_free(id);
    return is_reference || slug != MAP_NONE;
}

/* Quarto and pandoc-crossref refer to a figure by a citation of its id, as in @fig-start. */
static bool put_figure_citation(struct pandoc_conversion *conversion, struct node_list out,
                                const json_t *node)
{
    const json_t *citations = node_field(node, 0);
    for (size_t i = 0; i < json_array_size(citations); i++) {
        const char *label = figure_label(
            conversion, string_of(json_object_get(json_array_get(citations, i), "citationId")));
        if (!label || !*label)
            return false;
    }
    for (size_t i = 0; i < json_array_size(citations); i++) {
        const json_t *citation = json_array_get(citations, i);
        const json_t *prefix = json_object_get(citation, "citationPrefix");
        const char *id = string_of(json_object_get(citation, "citationId"));
        put_book_text(conversion, out, i ? ", " : "");
        put_elements(conversion, out, prefix);
        put_book_text(conversion, out, json_array_size(prefix) ? " " : "");
        put_reference(conversion, out, id, figure_label(conversion, id));
        put_elements(conversion, out, json_object_get(citation, "citationSuffix"));
    }
    return true;
}

/* ---- Slots ---- */

/* The solutions stand before the heading of an index that ends the article, and have its place. */
static void put_heading(struct pandoc_conversion *conversion, struct node_list out,
                        const struct slot *slot)
{
    const json_t *attributes = node_field(slot->node, 1);
    const char *const id = slot->last ? id_of_anchor(conversion, slot->last->text) : "";
    if (slot->first)
        put_book_blocks(conversion, out, slot);
    else if (conversion->format->flags & HAS_TITLE_BLOCK)
        return;
    else
        conversion->heading_level = 1;
    const struct node_list fields = add_node(out, "Header");
    put_value(conversion, fields, NULL, node_field(slot->node, 0));
    const struct node_list copy = add_list(fields);
    gk_json_string(resume_list(copy), NULL, *id ? id : node_id(slot->node));
    put_value(conversion, copy, NULL, json_array_get(attributes, 1));
    put_value(conversion, copy, NULL, json_array_get(attributes, 2));
    const bool lost_pictures = conversion->loses_pictures;
    conversion->loses_pictures |= (conversion->format->flags & LOSES_PICTURES_IN_HEADINGS) != 0;
    put_value(conversion, fields, NULL, node_field(slot->node, 2));
    conversion->loses_pictures = lost_pictures;
}

/* Tells whether the slot's node has been replaced. */
static bool put_slot(struct pandoc_conversion *conversion, struct node_list out,
                     const struct slot *slot)
{
    if (slot->kind == SLOT_HEADING)
        put_heading(conversion, out, slot);
    else if (!slot->first)
        return slot->kind == SLOT_BLOCK;
    else if (slot->kind == SLOT_SPAN)
        put_book_words(conversion, out,
                       (struct words){slot->first, (size_t)(slot->last - slot->first) + 1}, 0);
    else
        put_book_blocks(conversion, out, slot);
    return true;
}

/* Writes a node that needs a change, and tells whether it was one. */
static bool put_changed_node(struct pandoc_conversion *conversion, struct node_list out,
                             const json_t *node)
{
    const struct slot *slot = slot_of(conversion, node);
    /* An author's comment would otherwise be published in the source of a web page. */
    if (node_is_comment(node))
        return true;
    if (node_is(node, "Image"))
        put_photo(conversion, out, node, 0, true);
    else if (slot)
        return put_slot(conversion, out, slot);
    else if (node_is(node, "Quoted") && sets_typography(conversion))
        put_quotation(conversion, out, node);
    else if (node_is(node, "Link") && conversion->in_link && json_array_size(node_field(node, 1)))
        put_elements(conversion, out, node_field(node, 1));
    else if (node_is(node, "Link"))
        return put_inner_link(conversion, out, node);
    else if (node_is(node, "Cite"))
        return put_figure_citation(conversion, out, node);
    else if (node_is(node, "Note"))
        return conversion->in_link;
    else
        return put_photo_block(conversion, out, node);
    return true;
}

/* ---- Values ---- */

void put_elements(struct pandoc_conversion *conversion, struct node_list out, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list);) {
        const json_t *element = json_array_get(list, i);
        if ((node_is(element, "Str") || node_is_space(element)) && sets_typography(conversion)) {
            i = put_run(conversion, out, list, i);
            continue;
        }
        if (!json_is_object(element) || !put_changed_node(conversion, out, element))
            put_value(conversion, out, NULL, element);
        i++;
    }
}

/* The text of a citation is kept as it is, since citeproc reads page numbers from it. */
static void put_members(struct pandoc_conversion *conversion, struct node_list out,
                        const json_t *object)
{
    const bool kept_text = conversion->keeps_text, lost_pictures = conversion->loses_pictures;
    const char *name;
    json_t *member;
    conversion->keeps_text |= node_is(object, "Cite");
    if (node_is(object, "Note"))
        conversion->loses_pictures = conversion->format->flags & LOSES_PICTURES_IN_NOTES;
    json_object_foreach((json_t *)object, name, member)
    {
        put_value(conversion, out, name, member);
    }
    conversion->keeps_text = kept_text;
    conversion->loses_pictures = lost_pictures;
}

static int append_json(const char *data, size_t size, void *out)
{
    text_add(out, data, size);
    return 0;
}

void put_value(struct pandoc_conversion *conversion, struct node_list out, const char *key,
               const json_t *value)
{
    if (json_is_object(value)) {
        put_members(conversion, add_nested(out, key, '{'), value);
    } else if (json_is_array(value)) {
        put_elements(conversion, add_nested(out, key, '['), value);
    } else {
        gk_text *json = resume_list(out);
        gk_json_raw(json, key, value ? "" : "null");
        json->failed |= value && json_dump_callback(value, append_json, json, JSON_ENCODE_ANY) != 0;
    }
}

/* The solutions that end the book came from no place in the article. */
static void put_last_solutions(struct pandoc_conversion *conversion, struct node_list out)
{
    const struct part_list *parts = &conversion->book->document.parts;
    const gk_part *block = parts->list;
    while ((block = next_block(block)) && block->place != NONE)
        continue;
    put_book_blocks(conversion, out,
                    &(struct slot){.first = block, .last = parts->list + parts->count - 1});
}

void write_document(struct pandoc_conversion *conversion, gk_text *json)
{
    const gk_book *book = conversion->book;
    const unsigned flags = conversion->format->flags;
    struct node_writer writer = {.out = json};
    const struct node_list whole = {&writer, 0}, root = add_nested(whole, NULL, '{');
    put_value(conversion, root, "pandoc-api-version",
              json_object_get(conversion->root, "pandoc-api-version"));
    put_metadata(conversion, add_nested(root, "meta", '{'));
    const struct node_list out = add_nested(root, "blocks", '[');
    if (book->title_page && flags & HAS_TITLE_BLOCK && !(flags & HAS_OWN_CONTENTS))
        put_page_break(conversion, out);
    if (book->contents && !(flags & HAS_OWN_CONTENTS))
        put_contents(conversion, out);
    put_elements(conversion, out, json_object_get(conversion->root, "blocks"));
    put_last_solutions(conversion, out);
    text_char(resume_list(whole), '\n');
    finish_text(conversion, &writer.closers);
}
