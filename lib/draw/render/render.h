/* The back ends. Each appends a whole file to `out`. Those that return no status can fail only for
 * lack of memory, and then set `out->failed`. */
#ifndef DRAW_RENDER_RENDER_H
#define DRAW_RENDER_RENDER_H

#include "draw/scene/scene.h"

struct fonts;

/* ---- svg.c ---- */

void render_svg(const struct scene *scene, const struct style *style, gk_text *out);
/* Appends the <svg> element with no XML declaration, for a web page. */
void svg_element(const struct scene *scene, const struct style *style, gk_text *out);
void svg_shape(const struct scene *scene, const struct shape *shape, gk_text *out);
/* Appends the user's families and then `fallbacks`, as a CSS list, quoted with apostrophes. */
void css_families(const struct style *style, const char *fallbacks, gk_text *out);

/* ---- tikz.c ---- */

void render_tikz(const struct scene *scene, const struct style *style, bool standalone,
                 gk_text *out);
void tikz_picture(const struct scene *scene, gk_text *out);
/* Loads TikZ and the fonts, for any engine. */
void tex_preamble(const struct style *style, gk_text *out);
void tex_text(gk_text *out, const char *text, size_t size);
/* Warns if the TeX in `out`, from `start`, has letters that pdflatex cannot set. */
void tex_check_letters(const gk_text *out, size_t start, struct warnings *warnings);

/* ---- fonts.c, canvas.c and png.c: through cairo ---- */

/* Both arguments must outlive the fonts. NULL if memory ran out. */
struct fonts *fonts_new(const struct style *style, struct warnings *warnings);
void fonts_free(struct fonts *fonts);

/* What a PDF of one picture needs besides its scene. */
struct pdf_page {
    const char *title;
    double bleed;  /* the margin for trimming that the scene includes, in points */
    unsigned page; /* its number, or 0 */
};

gk_status render_pdf(const struct scene *scene, const struct pdf_page *page, struct fonts *fonts,
                     gk_text *out, gk_text *why);
gk_status render_eps(const struct scene *scene, struct fonts *fonts, gk_text *out, gk_text *why);
gk_status render_png(const struct scene *scene, enum inks inks, unsigned dpi, struct fonts *fonts,
                     gk_text *out, gk_text *why);

/* ---- gif.c ---- */

/* An animation of `size` points that is appended to `out`, or NULL if memory ran out. */
struct animation *animation_new(struct point size, const struct theme *theme, unsigned dpi,
                                unsigned centiseconds, gk_text *out);
gk_status animation_add(struct animation *animation, const struct scene *scene, struct fonts *fonts,
                        gk_text *why);
/* Ends the file, and frees the animation, which may be NULL. */
void animation_close(struct animation *animation);

/* ---- sensei_diagram.c ---- */

enum { MOST_SENSEI_MOVES = 10 };

/* GK_ERROR_ARGUMENT for a figure that the format cannot hold. */
gk_status render_sensei(const struct figure *figure, struct warnings *warnings, gk_text *out,
                        gk_text *why);

/* ---- text_graph.c ---- */

void terminal_graph(const struct figure *figure, bool ascii, gk_text *out);

/* ---- text_diagram.c ---- */

/* `flags` is a set of gk_show_flag. */
void render_text(const struct figure *figure, unsigned flags, gk_text *out);

#endif
