/* Words as LaTeX. */
#include "base/chars.h"
#include "book/latex/latex.h"
#include "draw/render/render.h"

enum { SOURCE_WIDTH = 90, LONGEST_WORD = 22, LONGEST_PIECE = 14 };

/* Signs that TeX has only in its fonts for mathematics, or as commands. */
static const struct {
    const char *text, *tex;
} signs[] = {{"±", "$\\pm$"},
             {"∓", "$\\mp$"},
             {"∞", "$\\infty$"},
             {"+−", "${+}{-}$"},
             {"−+", "${-}{+}$"},
             {"−", "$-$"},
             {"⩲", "$\\stackrel{+}{=}$"},
             {"⩱", "$\\stackrel{=}{+}$"},
             {"½", "$\\frac12$"},
             {"•", "$\\bullet$"},
             {NO_BREAK_SPACE, "~"},
             {"\xC2\xAD", "\\-"},
             {"\xEF\xBF\xBD", "\\fbox{?}"}};

static void put_signs(gk_text *out, const char *text, size_t size)
{
    size_t kept = 0;
    for (size_t at = 0; at < size; at++)
        for (size_t i = 0; (text[at] == '+' || text[at] & 0x80) && i < COUNT_OF(signs); i++)
            if (starts_with(text + at, signs[i].text)) {
                tex_text(out, text + kept, at - kept);
                text_put(out, signs[i].tex);
                kept = at + strlen(signs[i].text);
                at = kept - 1;
                break;
            }
    tex_text(out, text + kept, kept < size ? size - kept : 0);
}

/* A long word such as a URL may break after punctuation, or after LONGEST_PIECE bytes without any.
 */
static void put_breakable(gk_text *out, const char *word, size_t size)
{
    size_t start = 0;
    for (size_t at = 1; size > LONGEST_WORD && at < size; at++)
        if (is_alnum(word[at]) &&
            (is_one_of(word[at - 1], "/.,_-=&?") || at - start >= LONGEST_PIECE)) {
            put_signs(out, word + start, at - start);
            text_put(out, "\\allowbreak%\n");
            start = at;
        }
    put_signs(out, word + start, size - start);
}

/* Some spaces become line ends, since TeX cannot read very long lines. */
void tex_string(struct tex *tex, const char *text)
{
    gk_text *out = tex->out;
    while (*text) {
        const size_t size = strcspn(text, " "), spaces = strspn(text + size, " ");
        put_breakable(out, text, size);
        text += size + spaces;
        if (spaces && out->size - tex->line_start > SOURCE_WIDTH &&
            out->data[out->size - 1] != '\n') {
            text_char(out, '\n');
            tex->line_start = out->size;
        } else if (spaces) {
            text_char(out, ' ');
        }
    }
}

void tex_argument(struct tex *tex, const char *text)
{
    text_char(tex->out, '{');
    tex->line_start = tex->out->size;
    tex_string(tex, text);
    text_char(tex->out, '}');
}

void tex_code_line(struct tex *tex, const char *line)
{
    text_put(tex->out, "\\gkline{");
    for (size_t spaces = 0; *line;) {
        const size_t size = strcspn(line, " ");
        put_breakable(tex->out, line, size);
        for (line += size; *line == ' '; line++)
            text_put(tex->out, ++spaces % SOURCE_WIDTH ? "\\ " : "\\ %\n");
    }
    text_put(tex->out, "}\n");
}

void tex_anchor(gk_text *out, const char *anchor)
{
    text_put(out, "{gk.");
    for (; *anchor; anchor++)
        if (is_alnum(*anchor) || *anchor == '-')
            text_char(out, *anchor);
        else
            text_format(out, ".%02X", (unsigned char)*anchor);
    text_char(out, '}');
}

/* Starts a link, to be ended by a brace. */
static void put_link(gk_text *out, const char *link)
{
    if (*link == '#') {
        text_put(out, "\\hyperlink");
        tex_anchor(out, link + 1);
        text_char(out, '{');
        return;
    }
    text_put(out, "\\href{");
    for (; *link; link++)
        if (is_one_of(*link, "#%&"))
            text_format(out, "\\%c", *link);
        else if (is_alnum(*link) || is_one_of(*link, "-./:?@=+,;_!*"))
            text_char(out, *link);
        else
            text_format(out, "\\%%%02X", (unsigned char)*link);
    text_put(out, "}{");
}

void tex_figure(struct tex *tex, const struct figure *figure, double width)
{
    struct scene *scene = &tex->book->scene;
    text_put(tex->out, "%\n");
    if (scene_lay_out(scene, figure, ON_PAPER, width, 0) == GK_OK)
        tikz_picture(scene, tex->out);
    else
        tex->out->failed = true;
    tex->line_start = tex->out->size;
}

/* A tab stands in for the page number while the phrase is filled in, since no other text can hold a
 * tab. */
static void put_citation(struct tex *tex, const gk_part *word)
{
    gk_text phrase = {0};
    SAY(tex->book->language, &phrase, "game-on-page", GAP("number", word->text), GAP("page", "\t"));
    const char *text = text_string(&phrase);
    const size_t before = strcspn(text, "\t");
    put_signs(tex->out, text, before);
    if (text[before]) {
        text_put(tex->out, "\\pageref*");
        tex_anchor(tex->out, word->link + 1);
        tex_string(tex, text + before + 1);
    }
    tex->out->failed |= text_release(&phrase);
}

static void put_word(struct tex *tex, const gk_part *word)
{
    gk_text *out = tex->out;
    const bool move = word->kind == GK_PART_MOVE;
    const char *const commands[] = {word->style & GK_STYLE_ITALIC ? "\\emph{" : NULL,
                                    word->style & GK_STYLE_CODE ? "\\texttt{" : NULL,
                                    word->style & GK_STYLE_BOLD ? (move ? "\\gkmain{" : "\\textbf{")
                                    : move                      ? "\\gkmove{"
                                                                : NULL,
                                    word->kind == GK_PART_PIECE       ? "\\gkpiece{"
                                    : word->kind == GK_PART_REFERENCE ? "\\mbox{"
                                                                      : NULL};
    const bool linked = word->link && *word->link &&
                        (*word->link != '#' || word->style & CITES_PAGE ||
                         document_has_anchor(tex->document, word->link + 1));
    size_t braces = linked;
    if (linked)
        put_link(out, word->link);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        text_put(out, commands[i] ? commands[i] : "");
        braces += commands[i] != NULL;
    }
    if (word->kind == GK_PART_PIECE) {
        const struct figure *piece = &tex->document->pieces[word->item];
        tex_figure(tex, piece, piece_size(piece, tex->plan.type_size).x);
    } else if (word->style & CITES_PAGE) {
        put_citation(tex, word);
    } else if (move) {
        put_signs(out, word->text, strlen(word->text));
    } else {
        tex_string(tex, word->text);
    }
    text_repeat(out, '}', braces);
}

void tex_words(struct tex *tex, struct words words)
{
    tex->line_start = tex->out->size;
    for (size_t i = 0; i < words.count; i++)
        if (words.list[i].kind == GK_PART_BREAK)
            text_put(tex->out, "\\leavevmode\\\\{}");
        else
            put_word(tex, &words.list[i]);
}
