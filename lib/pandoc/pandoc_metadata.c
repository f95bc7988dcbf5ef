/* Takes an article's options from pandoc's metadata, and tells pandoc what follows from them. */
#include "base/chars.h"
#include "base/escape.h"
#include "language/language.h"
#include "pandoc/pandoc.h"

/* The options that stand under the key "gounki", where no name can be mistaken for pandoc's. */
static json_t *own_options(const struct pandoc_conversion *conversion)
{
    return node_content(json_object_get(conversion->meta, "gounki"));
}

/* ---- From the metadata to the front matter ---- */

/* pandoc prints the author and the date itself, and its command line chooses the format. */
static bool is_option_name(const char *key)
{
    static const char *const of_games[] = {"game",     "size", "komi", "rules",
                                           "handicap", "lang", NULL};
    const gk_option *option;
    if (same(key, "author") || same(key, "to"))
        return false;
    for (size_t i = 0; (option = gk_drawing_option(i)) != NULL; i++)
        if (option->scope & GK_FOR_BOOK &&
            (same(option->name, key) ||
             (starts_with(option->name, "no-") && same(option->name + strlen("no-"), key))))
            return true;
    return find_word(of_games, key, strlen(key)) >= 0;
}

static void append_value(const json_t *value, gk_text *out)
{
    if (node_is(value, "MetaBool"))
        text_put(out, json_is_true(node_content(value)) ? "yes" : "no");
    else
        append_plain_text(value, out);
}

/* Whether a key at the top of the metadata is meant for us. Slides and Quarto have themes too, and
 * pandoc knows more languages than we have words for. */
static bool is_option(const char *key, const json_t *value)
{
    if (!value || !is_option_name(key) || node_is(value, "MetaMap") || node_is(value, "MetaList"))
        return false;
    gk_text text = {0};
    append_value(value, &text);
    const char *const words = text_string(&text);
    const bool is_ours = same(key, "theme")  ? value_inks(words, &(enum inks){0}, NULL) == GK_OK
                         : same(key, "lang") ? language_find(words) != NULL
                                             : *words;
    text_release(&text);
    return is_ours;
}

bool has_option(const struct pandoc_conversion *conversion, const char *name)
{
    return json_object_get(own_options(conversion), name) ||
           is_option(name, json_object_get(conversion->meta, name));
}

static void put_option(struct pandoc_conversion *conversion, const char *key, const json_t *value)
{
    gk_text text = {0};
    append_value(value, &text);
    escape_json(&conversion->text, key);
    text_put(&conversion->text, ": ");
    escape_json(&conversion->text, text_string(&text));
    text_char(&conversion->text, '\n');
    finish_text(conversion, &text);
}

/* A later line overrules an earlier one, so "lang" comes first and our own key last. */
void extract_front_matter(struct pandoc_conversion *conversion)
{
    const char *key;
    json_t *value;
    text_put(&conversion->text, "---\n#\n");
    if (is_option("lang", json_object_get(conversion->meta, "lang")))
        put_option(conversion, "lang", json_object_get(conversion->meta, "lang"));
    json_object_foreach(conversion->meta, key, value)
    {
        if (!same(key, "lang") && is_option(key, value))
            put_option(conversion, key, value);
    }
    json_object_foreach(own_options(conversion), key, value)
    {
        put_option(conversion, key, value);
    }
    text_put(&conversion->text, "---\n\n");
}

/* ---- From the options to pandoc's variables ---- */

static void put_default(struct pandoc_conversion *conversion, struct node_list out, const char *key,
                        const char *value)
{
    if (!json_object_get(conversion->meta, key))
        gk_json_string(resume_list(add_object(out, key, "MetaString")), "c", value);
}

/* Gives the paper and the margins to LaTeX's package geometry. */
static void put_geometry(struct pandoc_conversion *conversion, struct node_list out)
{
    const struct page_plan *plan = &conversion->plan;
    gk_text geometry = {0};
    PUT_DECIMALS(&geometry, 2,
                 "paperwidth=@bp,paperheight=@bp,top=@bp,bottom=@bp,inner=@bp,outer=@bp",
                 plan->width, plan->height, plan->margins.top, plan->margins.bottom,
                 plan->margins.inner, plan->margins.outer);
    put_default(conversion, out, "geometry", text_string(&geometry));
    finish_text(conversion, &geometry);
}

static void put_latex_variables(struct pandoc_conversion *conversion, struct node_list out)
{
    const gk_book *book = conversion->book;
    if ((has_option(conversion, "paper") || has_option(conversion, "margins")) &&
        !json_object_get(conversion->meta, "papersize"))
        put_geometry(conversion, out);
    if (book->title_page)
        put_default(conversion, out, "classoption", "titlepage");
    if (book->contents) {
        put_default(conversion, out, "toc", "true");
        put_default(conversion, out, "toc-title", language_word(book->language, "contents"));
    }
}

/* A page of HTML may be a fragment that shows no title, so its heading stays where it is. */
static void put_borrowed_title(struct pandoc_conversion *conversion, struct node_list out,
                               const struct slot *heading)
{
    if (conversion->format->flags & HAS_TITLE_BLOCK) {
        put_value(conversion, add_object(out, "title", "MetaInlines"), "c",
                  node_field(heading->node, 2));
        return;
    }
    gk_text title = {0};
    append_plain_text(node_field(heading->node, 2), &title);
    put_default(conversion, out, "pagetitle", text_string(&title));
    finish_text(conversion, &title);
}

void put_metadata(struct pandoc_conversion *conversion, struct node_list out)
{
    static const char *const prose_keys[] = {"title", "subtitle", "abstract", NULL};
    const struct slot *heading = title_heading(conversion);
    const char *key;
    json_t *value;
    json_object_foreach(conversion->meta, key, value)
    {
        /* pandoc's templates would take our theme or our file of words for one of their own. */
        if (((same(key, "theme") || same(key, "language")) && is_option(key, value)) ||
            (same(key, "title") && heading))
            continue;
        conversion->keeps_text = find_word(prose_keys, key, strlen(key)) < 0;
        put_value(conversion, out, key, value);
    }
    conversion->keeps_text = false;
    if (has_option(conversion, "language"))
        put_default(conversion, out, "lang", language_word(conversion->book->language, "tag"));
    if (heading)
        put_borrowed_title(conversion, out, heading);
    if (is_latex(conversion))
        put_latex_variables(conversion, out);
}
