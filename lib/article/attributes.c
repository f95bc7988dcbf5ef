/* Attributes in braces, such as {#name .wide width=50%}, in pandoc's syntax. */
#include "article/article.h"
#include "base/chars.h"

enum { LONGEST_ATTRIBUTES = 2000 };

/* One attribute, as slices of the text. */
struct attribute {
    const char *name, *value;
    size_t name_size, value_size;
};

static const char *skip_name(const char *at)
{
    while (is_alnum(*at) || is_one_of(*at, "-_:.") || (*at & 0x80 && !space_size(at)))
        at++;
    return at;
}

/* Reads the attribute at `at` and gives its end, or NULL. It must end before `limit`. */
static const char *scan_attribute(const char *at, const char *limit, bool takes_words,
                                  struct attribute *found)
{
    const bool has_sign = is_one_of(*at, "#.=");
    const char *const word = at + has_sign, *end = skip_name(word);
    const size_t size = (size_t)(end - word);
    if (!size || end >= limit)
        return NULL;
    if (has_sign || *end != '=') {
        const char *name = *at == '#' ? "id" : *at == '=' ? "format" : "class";
        *found = (struct attribute){name, word, strlen(name), size};
        return has_sign || takes_words || same_slice(word, size, "-") ? end : NULL;
    }
    const char *value = ++end;
    const bool quoted = is_one_of(*value, "\"'");
    if (quoted)
        end = memchr(++value, *end, (size_t)(limit - end - 1));
    else
        while (end < limit && !is_one_of(*end, " \t}"))
            end++;
    if (end)
        *found = (struct attribute){word, value, size, (size_t)(end - value)};
    return end ? end + quoted : NULL;
}

size_t attributes_read(gk_article *article, const struct excerpt *text, size_t start,
                       bool takes_words, struct block_options *attributes)
{
    const char *const data = text_string(&text->text), *const open = data + start;
    *attributes = (struct block_options){.place = excerpt_span(text, start, start).at};
    if (*open != '{')
        return start;
    const char *const limit = line_end(open, open + strnlen(open, LONGEST_ATTRIBUTES));
    struct attribute found;
    size_t count = 0;
    const char *at = skip_spaces(open + 1);
    for (; at < limit && *at != '}'; at = skip_spaces(at + (*at == ',')), count++)
        if (!(at = scan_attribute(at, limit, takes_words, &found)))
            return start;
    if (at >= limit || !count)
        return start;
    attributes->list = arena_take(&article->report->strings, count * sizeof(gk_setting));
    article->report->failed |= !attributes->list;
    for (const char *next = open + 1; attributes->list && attributes->count < count;) {
        next = skip_spaces(next + (*next == ','));
        const size_t place = text->places[next - data];
        next = scan_attribute(next, limit, takes_words, &found);
        attributes->list[attributes->count++] =
            (gk_setting){record_keep(article->report, found.name, found.name_size),
                         record_keep(article->report, found.value, found.value_size), place};
    }
    return (size_t)(at + 1 - data);
}

bool attributes_have_class(const struct block_options *attributes, const char *name)
{
    for (size_t i = 0; i < attributes->count; i++)
        if (same(attributes->list[i].name, "class") && same(attributes->list[i].value, name))
            return true;
    return false;
}

void attributes_give_picture(gk_article *article, const struct block_options *attributes,
                             gk_part *picture)
{
    picture->settings = attributes->list;
    for (size_t i = 0; i < attributes->count; i++) {
        gk_setting setting = attributes->list[i];
        if (same(setting.name, "class") && same(setting.value, "wide")) {
            setting = (gk_setting){"wide", "yes", setting.place};
        } else if (same(setting.name, "id")) {
            article_add_figure_id(article, &setting);
        } else if (!same(setting.name, "width")) {
            extension_add(article, (struct span){(uint32_t)setting.place, 0},
                          "a picture's attribute other than an id, width and .wide", GK_ERROR);
            continue;
        } else if (*setting.value && !*scan_number(setting.value, &(uint32_t){0})) {
            /* To pandoc, a width with no unit is in pixels. */
            gk_text_clear(&article->scratch);
            text_format(&article->scratch, "%spx", setting.value);
            setting.value = record_keep_text(article->report, &article->scratch);
        }
        attributes->list[picture->setting_count++] = setting;
    }
}
