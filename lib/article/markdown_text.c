/* Prepares an article's text for md4c, which knows no comments or footnotes, and sees no table
 * right under a line of text. A first pass of md4c tells which bytes are code, and those are left
 * alone. */
#include "article/markdown_text.h"

#include "base/chars.h"

#include <stdlib.h>

enum { MOST_BYTES_READ_AGAIN = 64 << 20, LONGEST_LABEL = 100, NOTE_INDENT = 4 };

/* ---- The kind of each byte ---- */

struct kind_finder {
    struct markdown_text *markdown;
    bool in_table;
};

/* Text is in a table if the last block that began or ended is a cell. */
static int note_block(MD_BLOCKTYPE type, void *detail, void *context)
{
    (void)detail;
    ((struct kind_finder *)context)->in_table = type == MD_BLOCK_TH || type == MD_BLOCK_TD;
    return 0;
}

static int pass_span(MD_SPANTYPE type, void *detail, void *context)
{
    (void)type, (void)detail, (void)context;
    return 0;
}

static int mark_text(MD_TEXTTYPE type, const char *text, MD_SIZE size, void *context)
{
    const struct kind_finder *finder = context;
    const gk_text *source = &finder->markdown->source.text;
    const uintptr_t offset = (uintptr_t)text - (uintptr_t)source->data;
    if (offset < source->size)
        memset(finder->markdown->kinds + offset,
               type == MD_TEXT_CODE ? BYTE_CODE
               : finder->in_table   ? BYTE_TABLE_TEXT
                                    : BYTE_TEXT,
               size);
    return 0;
}

static bool find_kinds(struct markdown_text *markdown)
{
    static const MD_PARSER parser = {.flags = MARKDOWN_FLAGS,
                                     .enter_block = note_block,
                                     .leave_block = note_block,
                                     .enter_span = pass_span,
                                     .leave_span = pass_span,
                                     .text = mark_text};
    gk_text *text = &markdown->source.text;
    free(markdown->kinds);
    markdown->kinds = calloc(text->size + 1, 1);
    return markdown->kinds && text_seal(text) &&
           !md_parse(text->data, (MD_SIZE)text->size, &parser,
                     &(struct kind_finder){markdown, false});
}

/* A new version of the text, which is made by copying the old one up to each change. */
struct revision {
    struct excerpt text;
    size_t copied; /* the offset in the old text up to which it is done */
    bool changed;
};

/* Leaves out the old text from `start` to `end`. */
static void revision_skip(struct revision *revision, const struct markdown_text *markdown,
                          size_t start, size_t end)
{
    excerpt_copy(&revision->text, &markdown->source, revision->copied, start);
    revision->copied = end;
    revision->changed = true;
}

static bool revision_apply(struct revision *revision, struct markdown_text *markdown)
{
    if (!revision->changed)
        return true;
    excerpt_copy(&revision->text, &markdown->source, revision->copied, markdown->source.text.size);
    revision->text.end = markdown->source.end;
    excerpt_release(&markdown->source);
    markdown->source = revision->text;
    return find_kinds(markdown);
}

/* ---- Comments ---- */

static const char *skip_margin(const char *line)
{
    return line + strspn(line, " \t>");
}

/* Leaves out a comment with the spaces before it, and its line too if nothing else is on that. */
static void skip_comment(struct revision *revision, const struct markdown_text *markdown,
                         const char *open, const char *end)
{
    const char *const data = markdown->source.text.data, *const done = data + revision->copied;
    const char *line = open;
    while (line > done && is_one_of(line[-1], " \t>"))
        line--;
    const char *const after = end + strspn(end, " \t");
    if (line == data || line[-1] == '\n') {
        open = *after == '\n' ? line : open;
        end = after + (*after == '\n');
    } else if (is_one_of(*end, " \t\n")) {
        while (open > done && is_one_of(open[-1], " \t"))
            open--;
    }
    revision_skip(revision, markdown, (size_t)(open - data), (size_t)(end - data));
}

/* A backquote or a fence in a comment can make the text after it seem to be code. The kinds must
 * then be found again, so this function stops after such a comment and returns true. */
static bool skip_comments(gk_article *article, const struct markdown_text *markdown,
                          struct revision *revision)
{
    const char *const data = markdown->source.text.data;
    for (const char *at = data; (at = strstr(at, "<!--")) != NULL;) {
        const size_t start = (size_t)(at - data);
        if (markdown->kinds[start] == BYTE_CODE || (start && at[-1] == '\\')) {
            at++;
            continue;
        }
        const char *const close = strstr(at + strlen("<!"), "-->");
        if (!close) {
            article_fault(article, CODE_BAD_ARTICLE, markdown->source.places[start],
                          "this comment is never closed by '-->'");
            return false;
        }
        /* Moves that are in a comment must not make the text read as a record. */
        article->has_own_syntax |= memchr(at, '`', (size_t)(close - at)) != NULL;
        skip_comment(revision, markdown, at, close + strlen("-->"));
        if (markdown->kinds[close - data] == BYTE_CODE)
            return true;
        at = data + revision->copied;
    }
    return false;
}

static bool drop_comments(gk_article *article, struct markdown_text *markdown)
{
    for (size_t read = 0; read < MOST_BYTES_READ_AGAIN; read += markdown->source.text.size) {
        struct revision revision = {0};
        const bool has_more = skip_comments(article, markdown, &revision);
        article->report->failed |= !revision_apply(&revision, markdown);
        if (!has_more || article->report->failed)
            return !article->report->failed;
    }
    article_fault(article, CODE_LIMIT, 0,
                  "too many comments hold a backquote or a block of code that they do not close");
    return false;
}

/* ---- Footnotes ---- */

/* The size of the mark such as "[^1]" that starts here, or 0. */
static size_t mark_size(const char *at)
{
    if (!starts_with(at, "[^"))
        return 0;
    size_t size = strlen("[^");
    while (size < LONGEST_LABEL && at[size] && !is_one_of(at[size], "] \t\n"))
        size++;
    return at[size] == ']' ? size + 1 : 0;
}

/* Where the text of a footnote starts, if this line defines one, and else NULL. */
static const char *note_start(const struct markdown_text *markdown, const char *line)
{
    const size_t size = mark_size(line);
    return size && line[size] == ':' &&
                   markdown->kinds[line - markdown->source.text.data] != BYTE_CODE
               ? skip_spaces(line + size + 1)
               : NULL;
}

/* Copies a footnote's text and returns its end. A footnote ends at the next footnote, or at an
 * unindented line after a blank line. */
static const char *copy_note(const struct markdown_text *markdown, const char *line,
                             struct excerpt *note)
{
    const char *const data = markdown->source.text.data;
    const char *const end = data + markdown->source.text.size;
    for (const char *start = note_start(markdown, line);;) {
        const bool was_blank = *skip_spaces(line) == '\n';
        line = next_line(line, end);
        excerpt_copy(note, &markdown->source, (size_t)(start - data), (size_t)(line - data));
        const size_t indent = *line == '\t'                      ? 1
                              : strspn(line, " ") >= NOTE_INDENT ? NOTE_INDENT
                                                                 : 0;
        if (line == end || note_start(markdown, line) ||
            (was_blank && !indent && *skip_spaces(line) != '\n'))
            return line;
        start = line + indent;
    }
}

static bool take_out_notes(gk_article *article, struct markdown_text *markdown)
{
    const char *const data = markdown->source.text.data;
    const char *const end = data + markdown->source.text.size;
    struct revision revision = {0};
    for (const char *line = data, *next; line < end && !article->report->failed; line = next) {
        next = next_line(line, end);
        if (!note_start(markdown, line))
            continue;
        const size_t start = (size_t)(line - data), known = markdown->note_labels.count;
        const size_t number = ARRAY_ROOM(markdown->notes, markdown->note_capacity, known + 1)
                                  ? map_add(&markdown->note_labels, line, mark_size(line))
                                  : MAP_NONE;
        if (number == MAP_NONE) {
            article->report->failed = true;
            break;
        }
        if (number == known)
            markdown->notes[number] = (struct excerpt){0};
        extension_add(article, excerpt_span(&markdown->source, start, start + mark_size(line)),
                      "a footnote", GK_ERROR);
        next = copy_note(markdown, line, &markdown->notes[number]);
        article->report->failed |= !text_seal(&markdown->notes[number].text);
        revision_skip(&revision, markdown, start, (size_t)(next - data));
        excerpt_add(&revision.text, "\n", 1, markdown->source.places[start], false);
    }
    return revision_apply(&revision, markdown) && !article->report->failed;
}

bool markdown_take_note(struct markdown_text *markdown, size_t *from, size_t end,
                        struct excerpt *note)
{
    const char *const data = markdown->source.text.data;
    for (; markdown->note_labels.count && *from < end; ++*from) {
        const size_t size = markdown->kinds[*from] == BYTE_CODE ? 0 : mark_size(data + *from);
        const size_t number =
            size ? map_find(&markdown->note_labels, data + *from, size) : MAP_NONE;
        if (number != MAP_NONE && markdown->notes[number].text.size) {
            *note = markdown->notes[number];
            markdown->notes[number] = (struct excerpt){0};
            return true;
        }
    }
    return false;
}

/* ---- Tables ---- */

/* Whether a line such as "|---|--:|" was taken for the text of a paragraph. */
static bool is_missed_rule(const struct markdown_text *markdown, const char *line)
{
    const char *const start = skip_margin(line);
    const size_t size = strspn(start, "|-: \t");
    return (!start[size] || start[size] == '\n') && memchr(start, '|', size) &&
           memchr(start, '-', size) &&
           markdown->kinds[start - markdown->source.text.data] == BYTE_TEXT;
}

/* Copies a table's rule line with each hyphen tripled, since md4c needs at least three in a cell.
 */
static void lengthen_rule(struct revision *revision, const struct markdown_text *markdown,
                          size_t start)
{
    const char *const data = markdown->source.text.data;
    for (size_t at = start; data[at] && data[at] != '\n'; at++)
        if (data[at] == '-') {
            revision_skip(revision, markdown, at, at);
            excerpt_add(&revision->text, "--", 2, markdown->source.places[at], false);
        }
}

static bool mend_tables(struct markdown_text *markdown)
{
    const char *const data = markdown->source.text.data;
    const char *const end = data + markdown->source.text.size;
    struct revision revision = {0};
    bool in_table = false;
    for (const char *head = data, *line; (line = next_line(head, end)) < end; head = line) {
        in_table &= *skip_margin(head) != '\n';
        if (in_table || !is_missed_rule(markdown, line) ||
            !memchr(head, '|', (size_t)(line - head)))
            continue;
        const size_t start = (size_t)(head - data);
        const uint32_t place = markdown->source.places[start];
        revision_skip(&revision, markdown, start, start);
        excerpt_add(&revision.text, line, (size_t)(skip_margin(line) - line), place, false);
        excerpt_add(&revision.text, "\n", 1, place, false);
        lengthen_rule(&revision, markdown, (size_t)(line - data));
        in_table = true;
    }
    return revision_apply(&revision, markdown);
}

/* ---- The whole ---- */

bool markdown_prepare(gk_article *article, uint32_t start, struct markdown_text *markdown)
{
    const gk_text *source = &article->report->source;
    excerpt_add(&markdown->source, source->data + start, source->size - start, start, true);
    article->report->failed |= !find_kinds(markdown);
    if (article->report->failed || !drop_comments(article, markdown))
        return false;
    article->report->failed |= !take_out_notes(article, markdown) || !mend_tables(markdown);
    return !article->report->failed;
}

void markdown_text_release(struct markdown_text *markdown)
{
    for (size_t i = 0; i < markdown->note_labels.count; i++)
        excerpt_release(&markdown->notes[i]);
    excerpt_release(&markdown->source);
    map_release(&markdown->note_labels);
    free(markdown->kinds);
    free(markdown->notes);
}
