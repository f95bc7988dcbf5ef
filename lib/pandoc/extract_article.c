/* Writes pandoc's tree as a plain article, which has all that decides the meaning of its moves,
 * figures and games. Each run of text and each code span has a line to itself, and of the styles
 * only bold is kept. */
#include "base/chars.h"
#include "base/escape.h"
#include "base/slug.h"
#include "pandoc/pandoc.h"

#include <glib.h>
#include <stdlib.h>

struct extractor {
    struct pandoc_conversion *conversion;
    gk_text *out;
    unsigned bold;
    bool in_row;           /* of a table, whose cells are one paragraph to a variation */
    bool in_figure;        /* whose caption repeats the words of its picture */
    const char *figure_id; /* of that figure, if it has only one picture; or NULL */
    const json_t *alone;   /* the last node that was all of its paragraph */
    gk_text run;           /* the text since the last node of another kind */
    /* The footnotes and pictures that wait for the end of the paragraph. */
    const json_t **waiting;
    size_t waiting_count, waiting_capacity;
};

static void extract(struct extractor *extractor, const json_t *value);

/* Makes a slot of the text from `start` on, and gives its index. */
static size_t add_slot(struct extractor *extractor, enum slot_kind kind, const json_t *node,
                       size_t start)
{
    struct pandoc_conversion *conversion = extractor->conversion;
    const size_t index =
        ARRAY_ROOM(conversion->slots, conversion->slot_capacity, conversion->slot_nodes.count + 1)
            ? map_add(&conversion->slot_nodes, &node, sizeof(json_t *))
            : MAP_NONE;
    if (index == MAP_NONE)
        keep_failure(conversion, GK_ERROR_MEMORY);
    else
        conversion->slots[index] =
            (struct slot){kind, node, start, extractor->out->size, NULL, NULL};
    return index;
}

/* ---- Words ---- */

/* Appends text with a backslash before each sign, so that none is markup. */
static void put_literal(gk_text *out, const char *text)
{
    for (const char *end = trim_end(text, text + strlen(text)), *at = skip_blanks(text); at < end;
         at++) {
        if (g_ascii_ispunct(*at))
            text_char(out, '\\');
        text_char(out, (char)((unsigned char)*at < ' ' ? ' ' : *at));
    }
}

static void end_run(struct extractor *extractor)
{
    if (*skip_blanks(text_string(&extractor->run))) {
        put_literal(extractor->out, extractor->run.data);
        text_char(extractor->out, '\n');
    }
    keep_failure(extractor->conversion, text_status(&extractor->run));
    gk_text_clear(&extractor->run);
}

static void extract_span(struct extractor *extractor, const json_t *node)
{
    gk_text *out = extractor->out;
    const char *code = string_of(node_field(node, 1));
    const size_t start = out->size, fence = markdown_fence_size(code, 1);
    if (!*skip_blanks(code) || node_has_class(node, "unchecked"))
        return;
    text_put(out, extractor->bold ? "**" : "");
    text_repeat(out, '`', fence);
    text_repeat(out, ' ', fence > 1);
    escape_line(out, code, strlen(code));
    text_repeat(out, ' ', fence > 1);
    text_repeat(out, '`', fence);
    text_put(out, extractor->bold ? "**" : "");
    const char *const brace = starts_with_word(code, "{gounki") ? strchr(code, '}') : NULL;
    add_slot(extractor,
             brace && (brace[1] || node == extractor->alone) ? SLOT_MISSED_FENCE : SLOT_SPAN, node,
             start);
    /* A hard break keeps the text that follows from being joined to the span's last part. */
    text_put(out, " \\\n");
}

/* Appends the address of a link or a picture, with its brackets. */
static void put_address(gk_text *out, const char *address)
{
    text_char(out, '(');
    escape_percent(out, address, " ()<>\\&`\x7F");
    text_char(out, ')');
}

/* A link with no words stands for the number of a figure. */
static void extract_link(struct extractor *extractor, const json_t *node)
{
    const char *address = node_address(node);
    if (*address == '#' && !json_array_size(node_field(node, 1))) {
        text_put(extractor->out, "[]");
        put_address(extractor->out, address);
        text_char(extractor->out, '\n');
    }
    extract(extractor, node_field(node, 1));
}

static void extract_later(struct extractor *extractor, const json_t *node)
{
    if (!ARRAY_ADD(extractor->waiting, extractor->waiting_count, extractor->waiting_capacity, node))
        keep_failure(extractor->conversion, GK_ERROR_MEMORY);
}

/* ---- Pictures ---- */

/* Whether an address names a PNG or JPEG file within the article's folder. Other pictures are left
 * to pandoc, which knows more formats and more places to look. */
static bool is_own_picture(struct pandoc_conversion *conversion, const char *address)
{
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", NULL};
    const char *const dot = strrchr(address, '.');
    if (!dot || find_word(extensions, dot, strlen(dot)) < 0 || *address == '/')
        return false;
    char *const name = g_uri_unescape_string(address, NULL);
    gk_text path = {0};
    text_format(&path, "%s.", text_string(&conversion->folder));
    char *const folder = realpath(text_string(&path), NULL);
    text_format(&path, "/%s", name ? name : address);
    char *const real = folder ? realpath(text_string(&path), NULL) : NULL;
    const bool is_within = real && starts_with(real, folder) && real[strlen(folder)] == '/';
    free(folder);
    free(real);
    g_free(name);
    finish_text(conversion, &path);
    return is_within;
}

/* A book has no use for a width such as 10em or 0.5\linewidth, which only pandoc understands. */
static bool is_book_width(const char *width)
{
    static const char *const units[] = {"mm", "cm", "in", "pt", "px", NULL};
    const char *const unit = width + strspn(width, "0123456789.");
    return width[strspn(width, "abcdefghijklmnopqrstuvwxyz0123456789.%")] == '\0' &&
           (unit == width || find_word(units, unit, strlen(unit)) >= 0 ||
            (!strchr(width, '.') && (!*unit || same(unit, "%"))));
}

/* Only a picture that stands alone has the limits that a book puts on its width, and is numbered if
 * it has an id. */
static void extract_picture(struct extractor *extractor, const json_t *node, bool stands_alone,
                            const char *figure_id)
{
    gk_text *out = extractor->out;
    const char *address = node_address(node);
    const char *width = node_attribute(node, "width");
    const size_t start = out->size;
    if (!is_own_picture(extractor->conversion, address))
        return;
    text_put(out, "![]");
    put_address(out, address);
    const bool has_width = stands_alone && width && is_book_width(width);
    const char *const id = figure_id && *figure_id ? figure_id : node_id(node);
    const bool has_id = stands_alone && *id && !strpbrk(id, " \t\n{},=\"'*`<&[]\\");
    if (has_id || has_width || node_has_class(node, "wide"))
        text_format(out, "{%s%s%s%s%s}", has_id ? "#" : "", has_id ? id : "",
                    has_width ? " width=" : "", has_width ? width : "",
                    node_has_class(node, "wide") ? " .wide" : "");
    text_put(out, "\n\n");
    add_slot(extractor, SLOT_PICTURE, node, start);
}

/* ---- Blocks ---- */

/* A footnote counts as paragraphs that follow the one with its mark. */
static void end_paragraph(struct extractor *extractor, bool has_only_pictures)
{
    end_run(extractor);
    text_char(extractor->out, '\n');
    const struct extractor outer = *extractor;
    *extractor = (struct extractor){extractor->conversion, extractor->out, .run = extractor->run};
    for (size_t i = 0; i < outer.waiting_count; i++)
        if (node_is(outer.waiting[i], "Image"))
            extract_picture(extractor, outer.waiting[i], has_only_pictures, outer.figure_id);
        else
            extract(extractor, node_content(outer.waiting[i]));
    free(outer.waiting);
    extractor->bold = outer.bold;
    extractor->in_row = outer.in_row;
    extractor->in_figure = outer.in_figure;
    extractor->figure_id = outer.figure_id;
}

/* Writes a paragraph for a block that has no text, so that what is on its two sides stays apart. */
static void put_separator(struct extractor *extractor)
{
    end_paragraph(extractor, false);
    text_put(extractor->out, "\\.\n\n");
}

/* Writes each command of a block that has nothing but commands such as \newpage as a paragraph, and
 * tells whether it was such a block. */
static bool extract_breaks(struct extractor *extractor, const json_t *node)
{
    gk_text words = {0};
    if (node_is(node, "RawBlock"))
        text_put(&words, string_of(node_field(node, 1)));
    for (size_t i = 0; node_is_paragraph(node) && i < json_array_size(node_content(node)); i++) {
        const json_t *word = node_field(node, i);
        text_put(&words, node_is(word, "RawInline") ? string_of(node_field(word, 1))
                         : node_is(word, "Str")     ? string_of(node_content(word))
                         : node_is_space(word)      ? " "
                                                    : "?");
    }
    const char *const text = skip_blanks(text_string(&words)), *at = text;
    while (*at == '\\' && g_ascii_islower(at[1]))
        at = skip_blanks(at + 1 + strspn(at + 1, "abcdefghijklmnopqrstuvwxyz"));
    const bool has_only_commands = *text && !*at;
    if (has_only_commands) {
        end_paragraph(extractor, false);
        const size_t start = extractor->out->size;
        for (at = text; *at; at = strchrnul(at + 1, '\\'))
            text_format(extractor->out, "\\%.*s\n\n", (int)strcspn(at + 1, "\\ \t\n") + 1, at);
        add_slot(extractor, SLOT_BREAK, node, start);
    }
    finish_text(extractor->conversion, &words);
    return has_only_commands;
}

static bool opens_own_block(const char *line)
{
    return starts_with(skip_spaces(line), "```") && strstr(line, "gounki");
}

static void extract_paragraph(struct extractor *extractor, const json_t *node)
{
    bool has_only_pictures = true;
    if (!extractor->in_row && extract_breaks(extractor, node))
        return;
    for (size_t i = 0; i < json_array_size(node_content(node)); i++)
        has_only_pictures &=
            node_is(node_field(node, i), "Image") || node_is_space(node_field(node, i));
    if (opens_own_block(string_of(node_content(node_field(node, 0)))))
        add_slot(extractor, SLOT_MISSED_FENCE, node, extractor->out->size);
    if (!extractor->in_row && json_array_size(node_content(node)) == 1)
        extractor->alone = node_field(node, 0);
    extract(extractor, node_content(node));
    if (!extractor->in_row || node_is(node, "Para"))
        end_paragraph(extractor, has_only_pictures);
}

/* Appends a name or a value among attributes, with an underscore for each sign in `barred`. */
static void put_attribute_word(gk_text *out, const char *word, const char *barred)
{
    for (; *word; word++)
        text_char(out,
                  (char)((unsigned char)*word < ' ' || is_one_of(*word, barred) ? '_' : *word));
}

/* The class that makes a block one of ours, or NULL. Quarto leaves the braces round it. */
static const char *block_language(const json_t *node)
{
    const json_t *classes = json_array_get(node_field(node, 0), 1);
    for (size_t i = 0; i < json_array_size(classes); i++) {
        const char *class = string_of(json_array_get(classes, i));
        if (starts_with_word(class + (*class == '{'), "gounki"))
            return class + (*class == '{');
    }
    return NULL;
}

/* The attributes of a block are written as Quarto's lines of options, which mean the same. */
static void put_block_options(gk_text *out, const json_t *node)
{
    const json_t *pairs = json_array_get(node_field(node, 0), 2);
    if (*node_id(node)) {
        text_put(out, "#| id: ");
        escape_json(out, node_id(node));
        text_char(out, '\n');
    }
    text_put(out, node_has_class(node, "wide") ? "#| wide: yes\n" : "");
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const char *key = string_of(json_array_get(json_array_get(pairs, i), 0));
        if (starts_with(key, "data-"))
            continue;
        text_put(out, "#| ");
        put_attribute_word(out, key, "");
        text_put(out, ": ");
        escape_json(out, string_of(json_array_get(json_array_get(pairs, i), 1)));
        text_char(out, '\n');
    }
}

static void extract_code_block(struct extractor *extractor, const json_t *node)
{
    gk_text *out = extractor->out;
    const char *const body = string_of(node_field(node, 1)), *const language = block_language(node);
    const size_t fence = markdown_fence_size(body, strlen("```"));
    end_paragraph(extractor, false);
    const size_t start = out->size;
    text_repeat(out, '`', fence);
    if (language)
        put_attribute_word(out, language, "`\\&{");
    else if (json_array_size(json_array_get(node_field(node, 0), 1)))
        text_put(out, "text");
    if (language && out->size && out->data[out->size - 1] == '}')
        text_cut(out, out->size - 1);
    text_char(out, '\n');
    if (language)
        put_block_options(out, node);
    text_format(out, "%s\n", body);
    text_repeat(out, '`', fence);
    text_put(out, "\n\n");
    if (language)
        add_slot(extractor, SLOT_BLOCK, node, start);
}

static void add_slug(struct pandoc_conversion *conversion, const gk_text *slug, size_t slot)
{
    const size_t known = conversion->slugs.count;
    struct map_key *const key = map_put(&conversion->slugs, text_string(slug), slug->size);
    if (!key)
        keep_failure(conversion, GK_ERROR_MEMORY);
    else if (conversion->slugs.count > known)
        key->value = slot;
}

/* The heading itself gets only a full stop and an id. Its words follow it as a paragraph, so that
 * their slots do not lie within its own. */
static void extract_heading(struct extractor *extractor, const json_t *node)
{
    gk_text *out = extractor->out, words = {0}, slug = {0};
    const json_int_t level = json_integer_value(node_field(node, 0));
    append_plain_text(node_field(node, 2), &words);
    append_slug(text_string(&words), &slug);
    end_paragraph(extractor, false);
    const size_t start = out->size;
    text_repeat(out, '#', (size_t)CLAMP(level, 1, DEEPEST_HEADING));
    text_put(out, " \\. {id=\"");
    put_attribute_word(out, *node_id(node) ? node_id(node) : text_string(&slug), "\"{}`\\");
    text_put(out, "\"}\n\n");
    add_slug(extractor->conversion, &slug, add_slot(extractor, SLOT_HEADING, node, start));
    extract(extractor, node_field(node, 2));
    end_paragraph(extractor, false);
    finish_text(extractor->conversion, &words);
    finish_text(extractor->conversion, &slug);
}

static void extract_rows(struct extractor *extractor, const json_t *rows)
{
    const bool was_in_row = extractor->in_row;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        extractor->in_row = true;
        extract(extractor, json_array_get(rows, i));
        extractor->in_row = was_in_row;
        end_paragraph(extractor, false);
    }
}

/* The fields of a table are its attributes, caption, columns, head, bodies and foot. */
static void extract_table(struct extractor *extractor, const json_t *node)
{
    const json_t *bodies = node_field(node, 4);
    put_separator(extractor);
    extract(extractor, node_field(node, 1));
    extract_rows(extractor, json_array_get(node_field(node, 3), 1));
    for (size_t i = 0; i < json_array_size(bodies); i++) {
        extract_rows(extractor, json_array_get(json_array_get(bodies, i), 2));
        extract_rows(extractor, json_array_get(json_array_get(bodies, i), 3));
    }
    extract_rows(extractor, json_array_get(node_field(node, 5), 1));
}

/* pandoc reads no Markdown within a TeX environment. Its text is passed on as plain text, so that
 * any moves in it are reported as not checked. */
static void extract_raw_block(struct extractor *extractor, const json_t *node)
{
    const char *const text = string_of(node_field(node, 1));
    if (!strchr(text, '`'))
        return;
    for (const char *line = text, *const end = text + strlen(text); line < end;
         line = next_line(line, end)) {
        text_add(&extractor->run, line, (size_t)(line_end(line, end) - line));
        if (opens_own_block(text_string(&extractor->run)) && !slot_of(extractor->conversion, node))
            add_slot(extractor, SLOT_MISSED_FENCE, node, extractor->out->size);
        end_run(extractor);
    }
}

static bool is_block(const json_t *node)
{
    static const char *const types[] = {
        "BlockQuote",     "BulletList", "DefinitionList", "Div",      "Figure",
        "HorizontalRule", "LineBlock",  "OrderedList",    "RawBlock", NULL};
    return find_word(types, node_type(node), strlen(node_type(node))) >= 0;
}

/* Any block that is not text, code, a heading or a table. pandoc's option sourcepos puts a Div
 * round each block, and such a Div keeps nothing apart. */
static void extract_other_block(struct extractor *extractor, const json_t *node)
{
    const bool was_in_figure = extractor->in_figure;
    const bool separates = !node_attribute(node, "data-pos") && !extractor->in_row;
    if (node_is_comment(node) || extract_breaks(extractor, node))
        return;
    if (separates)
        put_separator(extractor);
    if (node_is(node, "RawBlock"))
        extract_raw_block(extractor, node);
    extractor->in_figure |= node_is(node, "Figure");
    extractor->figure_id = node_is(node, "Figure") && lone_picture(node) ? node_id(node) : NULL;
    extract(extractor, node_content(node));
    extractor->figure_id = NULL;
    extractor->in_figure = was_in_figure;
    if (separates)
        put_separator(extractor);
}

static void extract_node(struct extractor *extractor, const json_t *node)
{
    const bool is_strong = node_is(node, "Strong");
    const char *id = node_id(node);
    if (*id && map_add(&extractor->conversion->ids, id, strlen(id)) == MAP_NONE)
        keep_failure(extractor->conversion, GK_ERROR_MEMORY);
    extractor->bold += is_strong;
    if (node_is(node, "Code")) {
        extract_span(extractor, node);
    } else if (node_is(node, "Link")) {
        extract_link(extractor, node);
    } else if (node_is(node, "Note") || node_is(node, "Image")) {
        if (node_is(node, "Image") && !extractor->in_figure)
            extract(extractor, node_field(node, 1));
        extract_later(extractor, node);
    } else if (node_is(node, "Cite")) {
        for (size_t i = 0; i < json_array_size(node_field(node, 0)); i++) {
            const json_t *citation = json_array_get(node_field(node, 0), i);
            extract(extractor, json_object_get(citation, "citationPrefix"));
            extract(extractor, json_object_get(citation, "citationSuffix"));
        }
    } else if (node_is_paragraph(node)) {
        extract_paragraph(extractor, node);
    } else if (node_is(node, "CodeBlock")) {
        extract_code_block(extractor, node);
    } else if (node_is(node, "Header")) {
        extract_heading(extractor, node);
    } else if (node_is(node, "Table")) {
        extract_table(extractor, node);
    } else if (is_block(node)) {
        extract_other_block(extractor, node);
    } else {
        extract(extractor, node_content(node));
    }
    extractor->bold -= is_strong;
}

static void extract(struct extractor *extractor, const json_t *value)
{
    if (node_is(value, "Str") || node_is_space(value)) {
        append_plain_text(value, &extractor->run);
    } else if (json_is_object(value)) {
        end_run(extractor);
        extract_node(extractor, value);
        end_run(extractor);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        extract(extractor, json_array_get(value, i));
}

void extract_article(struct pandoc_conversion *conversion)
{
    struct extractor extractor = {.conversion = conversion, .out = &conversion->text};
    extract_front_matter(conversion);
    extract(&extractor, json_object_get(conversion->meta, "abstract"));
    end_paragraph(&extractor, false);
    extract(&extractor, json_object_get(conversion->root, "blocks"));
    end_paragraph(&extractor, false);
    keep_failure(conversion, text_status(&conversion->text));
    text_release(&extractor.run);
}
