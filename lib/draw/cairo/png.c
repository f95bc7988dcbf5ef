/* Writes a scene as PNG. cairo's own writer gives no resolution, and no one-bit or grey image. */
#include "draw/cairo/raster.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>

enum { MOST_CHANNELS = 4 };

struct image {
    struct raster raster;
    enum inks inks;
    bool has_alpha;
};

static unsigned char threshold(unsigned char value)
{
    return value < 128 ? 0 : 255;
}

/* Gives each channel of each pixel a byte. libpng packs those of a one-bit image. */
static void fill_row(const struct image *image, size_t y, unsigned char *row)
{
    const bool pure = image->inks == INKS_BLACK;
    for (size_t x = 0; x < image->raster.width; x++) {
        const struct pixel pixel = raster_pixel(&image->raster, x, y);
        if (image->inks == INKS_COLOR) {
            *row++ = pixel.red;
            *row++ = pixel.green;
            *row++ = pixel.blue;
        } else {
            *row++ = pure ? threshold(pixel.green) : pixel.green;
        }
        if (image->has_alpha)
            *row++ = pure ? threshold(pixel.alpha) : pixel.alpha;
    }
}

static void append_bytes(png_structp png, png_bytep bytes, size_t size)
{
    text_add(png_get_io_ptr(png), (const char *)bytes, size);
}

static void do_not_flush(png_structp png)
{
    (void)png;
}

/* With a valid image, libpng fails only when memory runs out. Its default handler would print a
 * message. */
static void give_up(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static bool write_image(png_structp png, png_infop info, const struct image *image, unsigned dpi,
                        unsigned char *row)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    const png_uint_32 per_metre = (png_uint_32)lround(dpi / 0.0254);
    png_set_IHDR(png, info, (png_uint_32)image->raster.width, (png_uint_32)image->raster.height,
                 image->inks == INKS_BLACK && !image->has_alpha ? 1 : 8,
                 (image->inks == INKS_COLOR ? PNG_COLOR_MASK_COLOR : 0) |
                     (image->has_alpha ? PNG_COLOR_MASK_ALPHA : 0),
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
    png_write_info(png, info);
    png_set_packing(png);
    for (size_t y = 0; y < image->raster.height; y++) {
        fill_row(image, y, row);
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    return true;
}

static void put_image(const struct image *image, unsigned dpi, gk_text *out)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    unsigned char *row = malloc(image->raster.width * MOST_CHANNELS);
    png_set_write_fn(png, out, append_bytes, do_not_flush);
    if (!info || !row || !write_image(png, info, image, dpi, row))
        out->failed = true;
    png_destroy_write_struct(&png, &info);
    free(row);
}

gk_status render_png(const struct scene *scene, enum inks inks, unsigned dpi, struct fonts *fonts,
                     gk_text *out, gk_text *why)
{
    struct image image = {.inks = inks, .has_alpha = scene->transparent};
    const struct point size = {scene->width * scene->scale, scene->height * scene->scale};
    const gk_status status = raster_paint(&image.raster, scene, size, dpi, fonts, why);
    if (status == GK_OK)
        put_image(&image, dpi, out);
    cairo_surface_destroy(image.raster.surface);
    return status;
}
