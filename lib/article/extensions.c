/* Finds the Markdown that pandoc can set and a book cannot, such as footnotes and citations. */
#include "article/markdown_text.h"

#include "base/chars.h"

#define LINE_START "^[ \\t>]{0,40}+\\K"

/* Each pattern follows the rule by which pandoc tells that syntax from plain text. HTML and TeX are
 * only warnings, since gounki-article(5) promises to print them as they are written. */
static const struct {
    const char *what, *pattern;
    gk_severity severity;
} syntaxes[] = {
    {"a footnote", "\\[\\^[^\\s\\]]{1,100}+\\]|\\^\\[", GK_ERROR},
    {"a sidebar or another division", LINE_START ":::++ *+[^\\s:].*+", GK_ERROR},
    {"a span with attributes", "\\]\\{(?:[.#][\\w-]|[\\w-]{1,40}+=)[^}\\n]{0,200}+\\}", GK_ERROR},
    {"a citation",
     "(?<![\\w/])@(?:(?:fig|tbl|sec|eq)[-:]\\w[\\w-]*+|\\w[^\\[\\]\\n]{0,200}+\\](?![(\\[]))",
     GK_ERROR},
    {"text that is struck out", "~~[^\\s~][^~\\n]{0,400}+(?<!\\s)~~", GK_ERROR},
    {"a superscript", "\\^[^\\s^]{1,40}+\\^", GK_ERROR},
    {"a subscript", "~[^\\s~/]{1,40}+~", GK_ERROR},
    {"a formula",
     "\\$\\$[^$]{1,1000}+\\$\\$|(?<!\\d)\\$[^\\s\\d$][^$\\n]{0,200}+(?<!\\s)\\$(?!\\d)", GK_ERROR},
    {"a definition or the caption of a table", LINE_START "[:~] ++\\S++", GK_ERROR},
    {"a table that is not drawn with bars alone",
     LINE_START "(?:\\+[-=:]{3,}+\\+|-{3,}+ ++-{3,}+(?=[- ]*+\\n[ >]*+[^\\s>]))", GK_ERROR},
    {"a title that starts with %", "\\A% .*+", GK_ERROR},
    {"a shortcode", "\\{\\{<(?! pagebreak >)[^>\\n]{1,200}+>\\}\\}", GK_ERROR},
    {"HTML",
     "<(?:a|aside|b|br|center|details|div|em|figure|hr|i|iframe|img|p|small|span|strong|su[bp]|"
     "table|u|video)(?: [^<>\\n]{0,400}+)?/?>",
     GK_WARNING},
    {"a TeX command", "\\\\[a-zA-Z]{2,40}+\\*?\\{", GK_WARNING}};

void extension_add(gk_article *article, struct span span, const char *what, gk_severity severity)
{
    article->report->failed |=
        !ARRAY_ADD(article->extensions, article->extension_count, article->extension_capacity,
                   (struct extension){span, what, severity});
}

gk_status gk_article_flag_extensions(gk_article *article)
{
    gk_record *report = article->report;
    for (size_t i = 0; i < article->extension_count; i++) {
        const struct extension *extension = &article->extensions[i];
        record_report_as(report, CODE_BAD_ARTICLE, extension->severity, extension->span,
                         extension->severity == GK_ERROR
                             ? "gounki-book cannot set %s; 'pandoc --filter gounki-pandoc' can"
                             : "%s is printed as it is written; 'pandoc --filter gounki-pandoc' "
                               "can act on it",
                         extension->what);
    }
    article->extension_count = 0;
    record_locate(report);
    return report->failed ? GK_ERROR_MEMORY : GK_OK;
}

/* Copies the text, with an x for each byte of code and of an escape such as "\^". */
static void hide_code(const struct markdown_text *markdown, gk_text *shown)
{
    text_join(shown, &markdown->source.text);
    for (size_t i = 0; !shown->failed && i < shown->size; i++)
        if (markdown->kinds[i] == BYTE_CODE && shown->data[i] != '\n')
            shown->data[i] = 'x';
        else if (shown->data[i] == '\\' && is_one_of(shown->data[i + 1], "\\[]^~$@:{<%+-"))
            shown->data[i] = shown->data[i + 1] = 'x';
}

/* A link may lead to the id of a span or a division. */
static void add_id(gk_article *article, const struct excerpt *source, size_t start, size_t end)
{
    const char *const data = source->text.data;
    const char *const brace = memchr(data + start, '{', end - start);
    struct block_options attributes = {0};
    if (brace)
        attributes_read(article, source, (size_t)(brace - data), false, &attributes);
    if (options_find(&attributes, "id"))
        article_add_id(article, options_value(&attributes, "id"), false);
}

/* One pattern for all the syntaxes, in which each is a group. It works on bytes. */
static pcre2_code *compile_syntaxes(void)
{
    gk_text all = {0};
    for (size_t i = 0; i < COUNT_OF(syntaxes); i++)
        text_format(&all, "%s(%s)", i ? "|" : "", syntaxes[i].pattern);
    pcre2_code *pattern = all.failed
                              ? NULL
                              : pcre2_compile((PCRE2_SPTR)all.data, all.size, PCRE2_MULTILINE,
                                              &(int){0}, &(PCRE2_SIZE){0}, NULL);
    if (pattern)
        pattern_speed_up(pattern);
    text_release(&all);
    return pattern;
}

void extensions_find(gk_article *article, const struct markdown_text *markdown)
{
    gk_text shown = {0};
    hide_code(markdown, &shown);
    pcre2_code *pattern = compile_syntaxes();
    pcre2_match_data *match = pcre2_match_data_create(COUNT_OF(syntaxes) + 1, NULL);
    article->report->failed |= shown.failed || !pattern || !match;
    for (size_t at = 0; !article->report->failed && at < shown.size;) {
        const int groups =
            pcre2_match(pattern, (PCRE2_SPTR)shown.data, shown.size, at, 0, match, NULL);
        article->report->failed |= groups == PCRE2_ERROR_NOMEMORY;
        if (groups < 2)
            break;
        const size_t start = pcre2_get_ovector_pointer(match)[0];
        at = pcre2_get_ovector_pointer(match)[1];
        /* A match that starts in markup, such as a link's address, is ignored unless it starts with
         * "-" or "[". */
        if (markdown->kinds[start] == BYTE_MARKUP && !is_one_of(shown.data[start], "-["))
            continue;
        extension_add(article, excerpt_span(&markdown->source, start, at),
                      syntaxes[groups - 2].what, syntaxes[groups - 2].severity);
        add_id(article, &markdown->source, start, at);
    }
    pcre2_match_data_free(match);
    pcre2_code_free(pattern);
    text_release(&shown);
}
