/* PNG and JPEG pictures from files. */
#ifndef DRAW_CAIRO_PICTURE_H
#define DRAW_CAIRO_PICTURE_H

#include "base/text.h"

#include <cairo.h>

enum { MOST_MEGAPIXELS = 120, MOST_PNG_MEGAPIXELS = 40 };

/* A photograph or another picture from a file. */
struct picture {
    gk_text bytes;
    unsigned width, height; /* in pixels, after rotation */
    int quarter_turns;      /* how far a JPEG is to be rotated clockwise */
    bool mirrored;          /* a JPEG is to be flipped from left to right before it is turned */
    const char *path;       /* where LaTeX is to find the file */
    const char *description;
};

static inline bool is_jpeg(const gk_text *bytes)
{
    return bytes->size && bytes->data[0] == '\xFF';
}

/* Decodes the bytes to check them, and sets the picture's width and height. */
gk_status picture_measure(struct picture *picture, gk_text *why);
/* jpeg.c: picture_measure() for a JPEG file. It also reads the EXIF orientation. */
gk_status jpeg_measure(struct picture *picture, gk_text *why);
/* jpeg.c: appends a JPEG file whose pixels are the way up that a measured picture is to be seen. */
void jpeg_turn_upright(const struct picture *picture, gk_text *out);
/* Paints the picture with its top left corner at the origin. */
gk_status picture_paint(cairo_t *cairo, const struct picture *picture, double width);

#endif
