/* Reads Markdown through md4c, and turns its calls into the article's parts. */
#include "article/markdown_text.h"

#include "base/chars.h"
#include "base/entity.h"
#include "base/slug.h"

enum { DEEPEST_BLOCK = 32 };

struct markdown_reader {
    gk_article *article;
    struct markdown_text *whole; /* or NULL, while a footnote is read */
    const struct excerpt *input; /* that md4c reads */
    size_t at;                   /* the offset in `input` after the last text that was seen */
    uint32_t place;              /* the place of that offset in the source */
    size_t notes_read;           /* the offset up to which footnotes have been read */
    unsigned bold, italic, depth, pictures;
    const char *link;
    size_t link_start;  /* the index of the link's first part */
    size_t words_start; /* the first part that no block has taken */
    bool in_line;       /* inside a heading or a table cell, which cannot hold a picture */
    bool in_row, in_code;
    bool in_heading, after_link;
    size_t skipped_end;     /* the offset after the last attributes, which are not text */
    const char *heading_id; /* from the heading's attributes, or NULL */
    struct excerpt code;
    struct excerpt plain; /* the text since the last markup or line end */
    gk_text text;
};

/* The offset of a text in the input, or SIZE_MAX. md4c points into its input where it can. */
static size_t offset_of(const struct markdown_reader *markdown, const char *text)
{
    const uintptr_t offset = (uintptr_t)text - (uintptr_t)markdown->input->text.data;
    return offset < markdown->input->text.size ? offset : SIZE_MAX;
}

/* Sets `markdown->place` to the place of a text. Returns false if the text is not in the input. */
static bool locate(struct markdown_reader *markdown, const char *text)
{
    const size_t offset = offset_of(markdown, text);
    if (offset != SIZE_MAX)
        markdown->place = markdown->input->places[offset];
    return offset != SIZE_MAX;
}

/* Checks the collected plain text for unchecked moves. It is collected first because md4c splits
 * text at each escape. */
static void end_plain_text(struct markdown_reader *markdown)
{
    gk_text *text = &markdown->plain.text;
    if (text->size && text_seal(text))
        warn_of_unchecked_moves(markdown->article, &markdown->plain, IN_PLAIN_TEXT);
    markdown->article->report->failed |= text->failed;
    gk_text_clear(text);
    markdown->after_link = false;
}

/* Reads the attributes at an offset, if there are any, and keeps them out of the text. */
static struct block_options take_attributes(struct markdown_reader *markdown, size_t offset,
                                            bool takes_words)
{
    struct block_options attributes;
    const size_t end =
        attributes_read(markdown->article, markdown->input, offset, takes_words, &attributes);
    if (end > offset)
        markdown->skipped_end = end;
    return attributes;
}

/* The style of the words that come next. */
static unsigned style_of(const struct markdown_reader *markdown)
{
    return (markdown->bold ? GK_STYLE_BOLD : 0U) | (markdown->italic ? GK_STYLE_ITALIC : 0U);
}

/* Adds a part for a block, which takes the words that were added since the last such part. */
static gk_part *take_words(struct markdown_reader *markdown, gk_part_kind kind)
{
    gk_part *part = article_add(markdown->article, kind, markdown->place);
    markdown->words_start = markdown->article->part_count;
    return part;
}

static void end_row(struct markdown_reader *markdown)
{
    if (markdown->in_row && !markdown->pictures) {
        markdown->in_row = false;
        take_words(markdown, GK_PART_END)->number = GK_PART_ROW;
    }
}

static gk_part *add_words(struct markdown_reader *markdown, gk_part_kind kind, const char *text,
                          size_t size)
{
    end_row(markdown);
    gk_part *part = article_add(markdown->article, kind, markdown->place);
    article_set_text(markdown->article, part, text, size);
    part->style = style_of(markdown);
    part->link = markdown->link;
    return part;
}

/* This is called at the start and the end of every block, since md4c reports no paragraph in an
 * item of a tight list. */
static void end_paragraph(struct markdown_reader *markdown)
{
    end_plain_text(markdown);
    end_row(markdown);
    if (markdown->words_start < markdown->article->part_count &&
        !take_break(markdown->article, markdown->words_start, markdown->depth > 0))
        take_words(markdown, GK_PART_PARAGRAPH);
    markdown->words_start = markdown->article->part_count;
}

/* Decodes an attribute into `markdown->text`, and moves `markdown->place` to it if its place is
 * known. */
static const char *read_attribute(struct markdown_reader *markdown, const MD_ATTRIBUTE *attribute)
{
    locate(markdown, attribute->text);
    gk_text_clear(&markdown->text);
    decode_attribute(attribute, &markdown->text);
    return text_string(&markdown->text);
}

static void begin_code(struct markdown_reader *markdown)
{
    markdown->in_code = true;
    markdown->code.end = markdown->place;
    gk_text_clear(&markdown->code.text);
}

static bool end_code(struct markdown_reader *markdown)
{
    markdown->in_code = false;
    markdown->article->report->failed |= !text_seal(&markdown->code.text);
    return !markdown->article->report->failed;
}

/* ---- Blocks ---- */

static int container_of(MD_BLOCKTYPE type)
{
    return type == MD_BLOCK_QUOTE   ? GK_PART_QUOTE
           : type == MD_BLOCK_UL    ? GK_PART_BULLETS
           : type == MD_BLOCK_OL    ? GK_PART_NUMBERS
           : type == MD_BLOCK_LI    ? GK_PART_ITEM
           : type == MD_BLOCK_TABLE ? GK_PART_TABLE
                                    : -1;
}

static void read_input(gk_article *article, struct markdown_text *whole,
                       const struct excerpt *input);

/* A footnote is read after the paragraph or the row that has its mark. */
static void read_notes(struct markdown_reader *markdown)
{
    struct excerpt note;
    while (markdown->whole &&
           markdown_take_note(markdown->whole, &markdown->notes_read, markdown->at, &note)) {
        read_input(markdown->article, NULL, &note);
        excerpt_release(&note);
        markdown->words_start = markdown->article->part_count;
    }
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *context)
{
    struct markdown_reader *markdown = context;
    end_paragraph(markdown);
    /* A variation may continue across the cells of a row, as it may within a paragraph. */
    if (type != MD_BLOCK_TD && type != MD_BLOCK_TH) {
        read_notes(markdown);
        markdown->article->prose.has_variation = false;
    }
    markdown->in_heading = type == MD_BLOCK_H;
    markdown->heading_id = NULL;
    markdown->in_line = type == MD_BLOCK_H || type == MD_BLOCK_TD || type == MD_BLOCK_TH;
    if (container_of(type) >= 0) {
        take_words(markdown, (gk_part_kind)container_of(type))->number =
            type == MD_BLOCK_OL      ? ((const MD_BLOCK_OL_DETAIL *)detail)->start
            : type == MD_BLOCK_TABLE ? ((const MD_BLOCK_TABLE_DETAIL *)detail)->col_count
                                     : 0;
        if (++markdown->depth == DEEPEST_BLOCK + 1)
            article_fault(markdown->article, CODE_LIMIT, markdown->place,
                          "after this, lists and quotes are nested too deep");
    } else if (type == MD_BLOCK_HR) {
        take_words(markdown, GK_PART_RULE);
    } else if (type == MD_BLOCK_CODE) {
        locate(markdown, ((const MD_BLOCK_CODE_DETAIL *)detail)->info.text);
        begin_code(markdown);
    }
    return markdown->article->report->failed || markdown->depth > DEEPEST_BLOCK ? -1 : 0;
}

static void end_heading(struct markdown_reader *markdown, const MD_BLOCK_H_DETAIL *detail)
{
    gk_article *article = markdown->article;
    gk_text *id = &markdown->text;
    gk_text_clear(id);
    text_put(id, markdown->heading_id ? markdown->heading_id : "");
    for (size_t i = markdown->words_start; !markdown->heading_id && i < article->part_count; i++)
        append_slug(article->parts[i].text, id);
    /* An empty or repeated id is made unique by appending the index of the heading's part. */
    while (!id->failed && (!id->size || !article_add_id(article, id->data, false)))
        text_format(id, "-%zu", article->part_count);
    gk_part *part = take_words(markdown, GK_PART_HEADING);
    article_set_text(article, part, text_string(id), id->size);
    part->number = detail->level;
}

static void end_code_block(struct markdown_reader *markdown, const MD_BLOCK_CODE_DETAIL *detail)
{
    gk_article *article = markdown->article;
    const uint32_t after = markdown->place;
    const gk_text *code = &markdown->code.text;
    const bool in_source = locate(markdown, detail->info.text);
    struct excerpt info = {0};
    read_attribute(markdown, &detail->info);
    excerpt_add(&info, markdown->text.data, markdown->text.size, markdown->place, in_source);
    article->report->failed |= !text_seal(&info.text);
    if (end_code(markdown) && !blocks_read(article, &info, &markdown->code)) {
        if (!info.text.size)
            warn_of_unchecked_moves(article, &markdown->code, IN_CODE_BLOCK);
        article_set_text(article, take_words(markdown, GK_PART_CODE), code->data, code->size);
    }
    excerpt_release(&info);
    markdown->place = after;
    markdown->words_start = article->part_count;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *context)
{
    struct markdown_reader *markdown = context;
    end_plain_text(markdown);
    if (type == MD_BLOCK_H) {
        end_heading(markdown, detail);
    } else if (type == MD_BLOCK_CODE) {
        end_code_block(markdown, detail);
    } else if (type == MD_BLOCK_TD || type == MD_BLOCK_TH) {
        const MD_ALIGN align = ((const MD_BLOCK_TD_DETAIL *)detail)->align;
        take_words(markdown, GK_PART_CELL)->number = align == MD_ALIGN_RIGHT    ? GK_ALIGN_RIGHT
                                                     : align == MD_ALIGN_CENTER ? GK_ALIGN_CENTRE
                                                                                : GK_ALIGN_LEFT;
    }
    end_paragraph(markdown);
    markdown->in_line = markdown->in_heading = false;
    if (type == MD_BLOCK_DOC)
        read_notes(markdown);
    if (container_of(type) >= 0) {
        markdown->depth--;
        take_words(markdown, GK_PART_END)->number = (size_t)container_of(type);
    }
    return markdown->article->report->failed ? -1 : 0;
}

/* ---- Spans ---- */

static void begin_link(struct markdown_reader *markdown, const MD_SPAN_A_DETAIL *detail)
{
    const uint32_t before = markdown->place;
    const char *address = read_attribute(markdown, &detail->href);
    if (*address == '#')
        unescape_address(&markdown->text);
    markdown->link = *address ? record_keep_text(markdown->article->report, &markdown->text) : NULL;
    markdown->link_start = markdown->article->part_count;
    if (!address_is_safe(address)) {
        record_report_as(markdown->article->report, CODE_BAD_ARTICLE, GK_WARNING,
                         (struct span){markdown->place, 0},
                         "only its words are set, since this kind of link could run a program");
        markdown->link = NULL;
    }
    markdown->place = before;
}

/* A link with no words shows its address, or the number of its figure. */
static void end_link(struct markdown_reader *markdown, const MD_SPAN_A_DETAIL *detail)
{
    const char *link = markdown->link;
    locate(markdown, detail->href.text);
    if (link && markdown->link_start == markdown->article->part_count)
        add_words(markdown, *link == '#' ? GK_PART_REFERENCE : GK_PART_TEXT, link + (*link == '#'),
                  strlen(link) - (*link == '#'));
    markdown->link = NULL;
    markdown->after_link = true;
}

/* Pictures with no words between them make one row. */
static void begin_picture(struct markdown_reader *markdown)
{
    if (!markdown->pictures && !markdown->in_row && !markdown->in_line) {
        end_paragraph(markdown);
        take_words(markdown, GK_PART_ROW);
        markdown->in_row = true;
    }
    markdown->pictures++;
}

static void end_picture(struct markdown_reader *markdown, const MD_SPAN_IMG_DETAIL *detail)
{
    if (--markdown->pictures)
        return;
    read_attribute(markdown, &detail->src);
    unescape_address(&markdown->text);
    if (markdown->in_line)
        article_fault(markdown->article, CODE_BAD_ARTICLE, markdown->place,
                      "a picture cannot stand in a heading or a table");
    else
        files_picture(markdown->article, take_words(markdown, GK_PART_PICTURE),
                      text_string(&markdown->text));
}

static void end_code_span(struct markdown_reader *markdown)
{
    if (!end_code(markdown))
        return;
    gk_article *article = markdown->article;
    const gk_text *code = &markdown->code.text;
    const uint32_t after = markdown->place;
    markdown->place = excerpt_span(&markdown->code, 0, 0).at;
    const size_t letters = code->size > 2 ? strspn(code->data + 1, "SCsc") : 0;
    const char *const input = markdown->input->text.data;
    const char *const fence = skip_blanks(input + markdown->at);
    const struct block_options attributes =
        take_attributes(markdown, (size_t)(fence - input) + strspn(fence, "`"), false);
    if (options_find(&attributes, "format")) {
        extension_add(article, (struct span){attributes.place, 0}, "text for one output format",
                      GK_ERROR);
    } else if (attributes_have_class(&attributes, "unchecked")) {
        add_words(markdown, GK_PART_TEXT, code->data, code->size)->style |= GK_STYLE_CODE;
    } else if (prose_opens_moves(article, code->data, markdown->bold)) {
        const gk_part model = {
            .place = markdown->place, .style = style_of(markdown), .link = markdown->link};
        article->has_own_syntax = true;
        end_row(markdown);
        prose_read(article, &markdown->code, &model);
    } else if (letters && *code->data == '{' && same(code->data + 1 + letters, "}")) {
        article->has_own_syntax = article->has_doubtful_span = true;
        if (letters > 3 ||
            (strspn(code->data + 1, "SC") < letters && strspn(code->data + 1, "sc") < letters))
            article_fault(article, CODE_BAD_ARTICLE, markdown->place,
                          "a stack has at most three pieces, all of them White's or all Black's");
        add_words(markdown, GK_PART_PIECE, code->data + 1, letters);
    } else {
        warn_of_unchecked_moves(article, &markdown->code,
                                markdown->bold || (markdown->in_line && !markdown->in_heading)
                                    ? IN_PROMINENT_SPAN
                                    : IN_CODE_SPAN);
        add_words(markdown, GK_PART_TEXT, code->data, code->size)->style |= GK_STYLE_CODE;
    }
    markdown->place = after;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *context)
{
    struct markdown_reader *markdown = context;
    end_plain_text(markdown);
    markdown->bold += type == MD_SPAN_STRONG;
    markdown->italic += type == MD_SPAN_EM;
    if (type == MD_SPAN_A)
        begin_link(markdown, detail);
    else if (type == MD_SPAN_IMG)
        begin_picture(markdown);
    else if (type == MD_SPAN_CODE)
        begin_code(markdown);
    return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *context)
{
    struct markdown_reader *markdown = context;
    end_plain_text(markdown);
    markdown->bold -= type == MD_SPAN_STRONG && markdown->bold;
    markdown->italic -= type == MD_SPAN_EM && markdown->italic;
    if (type == MD_SPAN_A)
        end_link(markdown, detail);
    else if (type == MD_SPAN_IMG && markdown->pictures)
        end_picture(markdown, detail);
    else if (type == MD_SPAN_CODE)
        end_code_span(markdown);
    return 0;
}

static void add_text(struct markdown_reader *markdown, MD_TEXTTYPE type, const char *text,
                     size_t size)
{
    const bool in_source = locate(markdown, text);
    const bool starts_block = markdown->words_start == markdown->article->part_count;
    const size_t offset = offset_of(markdown, text);
    if (in_source && !markdown->in_code)
        excerpt_copy(&markdown->plain, markdown->input, offset, offset + size);
    if (markdown->in_code) {
        excerpt_add(&markdown->code, text, size, markdown->place, in_source);
    } else if (type == MD_TEXT_BR || type == MD_TEXT_SOFTBR) {
        end_plain_text(markdown);
        if (!starts_block)
            add_words(markdown, type == MD_TEXT_BR ? GK_PART_BREAK : GK_PART_TEXT, " ", 1);
    } else if (type == MD_TEXT_ENTITY) {
        gk_text_clear(&markdown->text);
        entity_decode(text, size, &markdown->text);
        add_words(markdown, GK_PART_TEXT, text_string(&markdown->text), markdown->text.size);
    } else {
        size_t skipped = 0;
        while (starts_block && skipped < size && text[skipped] == ' ')
            skipped++;
        if (skipped < size)
            add_words(markdown, GK_PART_TEXT, text + skipped, size - skipped);
    }
    if (in_source && size) {
        markdown->at = offset + size;
        markdown->place = markdown->input->places[markdown->at - 1] + 1;
    }
}

/* Takes the attributes that stand right after a picture, or after a link, which ignores them. */
static void take_leading_attributes(struct markdown_reader *markdown, size_t offset)
{
    gk_article *article = markdown->article;
    if (!offset || !is_one_of(markdown->input->text.data[offset - 1], ")]"))
        return;
    if (markdown->after_link) {
        take_attributes(markdown, offset, false);
    } else if (markdown->in_row &&
               article->parts[article->part_count - 1].kind == GK_PART_PICTURE) {
        const size_t picture = article->part_count - 1;
        const struct block_options attributes = take_attributes(markdown, offset, true);
        attributes_give_picture(article, &attributes, &article->parts[picture]);
    }
}

/* Takes the attributes that may end a heading, if they start within this text. Gives the size of
 * the text that is left before them. */
static size_t take_heading_attributes(struct markdown_reader *markdown, size_t offset, size_t size)
{
    const char *const input = markdown->input->text.data;
    const char *const brace = memrchr(input + offset, '{', size);
    struct block_options attributes;
    if (!brace || (brace > input && brace[-1] == '\\'))
        return size;
    const size_t end = attributes_read(markdown->article, markdown->input, (size_t)(brace - input),
                                       false, &attributes);
    const char *const rest = input + end + strspn(input + end, " \t#");
    if (!attributes.count || (*rest && *rest != '\n'))
        return size;
    markdown->skipped_end = end;
    markdown->heading_id = options_value(&attributes, "id");
    return (size_t)(trim_end(input + offset, brace) - input) - offset;
}

static int take_text(MD_TEXTTYPE type, const char *text, MD_SIZE whole_size, void *context)
{
    struct markdown_reader *markdown = context;
    size_t offset = offset_of(markdown, text), size = whole_size;
    if (offset != SIZE_MAX) {
        if (!markdown->in_code && *text == '{' && offset >= markdown->skipped_end)
            take_leading_attributes(markdown, offset);
        if (offset + size <= markdown->skipped_end)
            return 0;
        const size_t skipped = offset < markdown->skipped_end ? markdown->skipped_end - offset : 0;
        text += skipped;
        offset += skipped;
        size -= skipped;
        if (markdown->in_heading && !markdown->in_code)
            size = take_heading_attributes(markdown, offset, size);
    }
    markdown->after_link = false;
    add_text(markdown, type, text, size);
    return 0;
}

static void read_input(gk_article *article, struct markdown_text *whole,
                       const struct excerpt *input)
{
    static const MD_PARSER parser = {.flags = MARKDOWN_FLAGS,
                                     .enter_block = enter_block,
                                     .leave_block = leave_block,
                                     .enter_span = enter_span,
                                     .leave_span = leave_span,
                                     .text = take_text};
    struct markdown_reader markdown = {.article = article,
                                       .whole = whole,
                                       .input = input,
                                       .place = excerpt_span(input, 0, 0).at,
                                       .words_start = article->part_count};
    const int failure = md_parse(input->text.data, (MD_SIZE)input->text.size, &parser, &markdown);
    article->report->failed |= (failure && markdown.depth <= DEEPEST_BLOCK) || markdown.text.failed;
    excerpt_release(&markdown.code);
    excerpt_release(&markdown.plain);
    text_release(&markdown.text);
}

void markdown_read(gk_article *article, uint32_t start)
{
    struct markdown_text whole = {0};
    if (markdown_prepare(article, start, &whole)) {
        extensions_find(article, &whole);
        read_input(article, &whole, &whole.source);
    }
    markdown_text_release(&whole);
}
