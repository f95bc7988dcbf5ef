/* Writes a scene as a TikZ picture, and what any TeX document of ours needs. */
#include "base/chars.h"
#include "base/escape.h"
#include "draw/render/render.h"

/* All text is set at this size and scaled, since a document's fonts may come in few sizes. */
#define TEX_POINTS (10 * 72 / 72.27)

enum { SEGMENTS_A_LINE = 6 };

/* This is faster than PUT_DECIMALS(), which matters since most of a picture is points. */
static void put_point(const struct scene *scene, struct point at, gk_text *out)
{
    text_char(out, '(');
    text_decimal(out, at.x * scene->scale, 2);
    text_char(out, ',');
    text_decimal(out, at.y * scene->scale, 2);
    text_char(out, ')');
}

/* Greys are written as tints of black, so that a press prints them with black ink only. */
static void put_color(gk_text *out, const char *key, rgb color)
{
    const unsigned red = color >> 16, green = color >> 8 & 255, blue = color & 255;
    text_put(out, key);
    if (color == RGB_BLACK || color == RGB_WHITE)
        text_put(out, color == RGB_BLACK ? "black" : "white");
    else if (red == green && green == blue)
        text_format(out, "black!%u", ((255 - red) * 100 + 127) / 255);
    else
        text_format(out, "{rgb,255:red,%u;green,%u;blue,%u}", red, green, blue);
}

static void put_path(const struct scene *scene, const struct shape *shape, gk_text *out)
{
    const struct pen *pen = &shape->pen;
    text_put(out, "\\path[");
    if (pen->fill != RGB_NONE)
        put_color(out, "fill=", pen->fill);
    if (pen->stroke != RGB_NONE) {
        put_color(out, pen->fill == RGB_NONE ? "draw=" : ",draw=", pen->stroke);
        PUT_DECIMALS(out, 2, ",line width=@bp", pen->width * scene->scale);
    }
    if (pen->round)
        text_put(out, ",line cap=round,line join=round");
    if (pen->dash > 0)
        PUT_DECIMALS(out, 2, ",dash pattern=on @bp off @bp", pen->dash * scene->scale,
                     pen->gap * scene->scale);
    text_char(out, ']');
    for (size_t i = 0; i < shape->count; i++) {
        const struct segment *segment = &scene->segments[shape->first + i];
        text_put(out, i && i % SEGMENTS_A_LINE == 0 ? "\n  " : " ");
        if (segment->verb == VERB_LINE || segment->verb == VERB_CLOSE)
            text_put(out, segment->verb == VERB_LINE ? "-- " : "-- cycle");
        if (segment->verb != VERB_CLOSE)
            put_point(scene, segment->at, out);
        if (segment->verb == VERB_CIRCLE)
            PUT_DECIMALS(out, 2, " circle[radius=@bp]", segment->radius * scene->scale);
    }
    text_put(out, ";\n");
}

static void put_text(const struct scene *scene, const struct shape *shape, gk_text *out)
{
    const struct lettering *lettering = &shape->lettering;
    const double scale = lettering->size * scene->scale / TEX_POINTS;
    put_color(out, "\\node[text=", lettering->color);
    PUT_DECIMALS(out, 3, ",xscale=@,yscale=@] at ", scale * lettering->squeeze, scale);
    put_point(scene, lettering->at, out);
    text_put(out, " {");
    tex_text(out, shape_text(scene, shape), shape->count);
    text_put(out, "};\n");
}

void tikz_picture(const struct scene *scene, gk_text *out)
{
    text_put(out,
             "\\begin{tikzpicture}[x=1bp,y=-1bp,every node/.style={anchor=base,inner sep=0pt,\n"
             "  font=\\normalfont\\sffamily\\fontsize{10}{12}\\selectfont}]\n"
             "\\path[use as bounding box");
    text_put(out, scene->transparent ? "] (0,0) rectangle " : ",fill=white] (0,0) rectangle ");
    put_point(scene, (struct point){scene->width, scene->height}, out);
    text_put(out, ";\n");
    for (size_t i = 0; i < scene->shape_count; i++)
        (scene->shapes[i].is_text ? put_text : put_path)(scene, &scene->shapes[i], out);
    text_put(out, "\\end{tikzpicture}%\n");
}

/* Replacements for characters that TeX's default fonts lack or misprint. The signs for pieces are
 * drawn, so that they need no font. */
static const struct {
    const char *text, *tex;
} stand_ins[] = {
    {"\"", "\\texttt{\"}"},
    {"_", "\\texttt{\\char95}"},
    {"\xE2\x96\xA1", "\\tikz{\\draw(0,0)rectangle(1.3ex,1.3ex);}"},
    {"\xE2\x96\xA0", "\\tikz{\\filldraw(0,0)rectangle(1.3ex,1.3ex);}"},
    {"\xE2\x97\x8B", "\\tikz{\\draw circle[radius=.7ex];}"},
    {"\xE2\x97\x8F", "\\tikz{\\filldraw circle[radius=.7ex];}"},
    {"\xE2\x80\xAF", "\\,"},
    {"\xC2\xB7", "$\\cdot$"},
};

void tex_text(gk_text *out, const char *text, size_t size)
{
    gk_text plain = {0};
    for (size_t at = 0; at <= size;) {
        size_t found = 0;
        while (at < size && found < COUNT_OF(stand_ins) &&
               !starts_with(text + at, stand_ins[found].text))
            found++;
        if (found == COUNT_OF(stand_ins)) {
            text_char(&plain, text[at++]);
            continue;
        }
        escape_latex(out, text_string(&plain));
        text_cut(&plain, 0);
        text_put(out, at < size ? stand_ins[found].tex : "");
        at += strlen(stand_ins[found].text);
    }
    out->failed |= text_release(&plain);
}

static void put_font(gk_text *out, const char *command, const char *family, size_t size)
{
    text_format(out, "  \\IfFontExistsTF{%.*s}{\\%s{%.*s}}{}\n", (int)size, family, command,
                (int)size, family);
}

void tex_preamble(const struct style *style, gk_text *out)
{
    static const char *const commands[] = {"setmainfont", "setsansfont"};
    static const char *const defaults[] = {"DejaVu Serif", "DejaVu Sans"};
    text_put(out,
             "\\usepackage{iftex}\n"
             "\\ifPDFTeX\\makeatletter\n"
             "  \\IfFileExists{lmodern.sty}{\\usepackage[T1]{fontenc}\\usepackage{lmodern}}{%\n"
             "    \\usepackage[T1,OT1]{fontenc}\\DeclareTextAccentDefault{\\k}{T1}\n"
             "    \\@tfor\\gk@letter:=\\guillemetleft\\guillemetright\\guilsinglleft\n"
             "      \\guilsinglright\\quotedblbase\\quotesinglbase\n"
             "      \\DH\\dh\\DJ\\dj\\NG\\ng\\TH\\th\n"
             "      \\do{\\expandafter\\DeclareTextSymbolDefault\\gk@letter{T1}}}\n"
             "\\makeatother\\else\n"
             "  \\usepackage{fontspec}\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        put_font(out, commands[i], defaults[i], strlen(defaults[i]));
        if (style->font.size)
            put_font(out, commands[i], style->font.data, strcspn(style->font.data, ","));
    }
    text_put(out, "\\fi\n\\usepackage{tikz}\n");
}

void tex_check_letters(const gk_text *out, size_t start, struct warnings *warnings)
{
    enum { LAST_LATIN = 0x17E };
    static const char punctuation[] = "–—‘’‚“”„†‡•…‰‹›€™←↑→↓ȘșȚț";
    for (size_t at = start; at < out->size;) {
        at += ascii_span(out->data + at, out->size - at);
        uint32_t character = 0;
        const size_t size =
            at < out->size ? utf8_read(out->data + at, out->size - at, &character) : 0;
        if (character > LAST_LATIN &&
            !memmem(punctuation, sizeof punctuation, out->data + at, size)) {
            warnings_add(warnings,
                         "some letters are beyond pdflatex: compile with lualatex or xelatex");
            return;
        }
        at += size ? size : 1;
    }
}

void render_tikz(const struct scene *scene, const struct style *style, bool standalone,
                 gk_text *out)
{
    if (standalone) {
        text_put(out, "\\documentclass{article}\n");
        tex_preamble(style, out);
        PUT_DECIMALS(out, 2, "\\usepackage[margin=0pt,paperwidth=@bp,paperheight=@bp]{geometry}\n",
                     scene->width * scene->scale, scene->height * scene->scale);
        text_put(out, "\\begin{document}\n"
                      "\\hoffset=-1in \\voffset=-1in \\shipout\\hbox{%\n");
    }
    tikz_picture(scene, out);
    if (standalone)
        text_put(out, "}\n\\end{document}\n");
}
