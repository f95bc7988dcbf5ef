/* Writes a scene as PNG. cairo's own writer gives no resolution, and no one-bit or grey image. */
#include "draw/render/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <zlib.h>

enum { LONGEST_SIDE = 32767, MOST_PIXELS = 100000000, PNG_GREY = 0, PNG_RGB = 2, FILTER_UP = 2 };

struct image {
    const unsigned char *data; /* cairo's RGB24 */
    size_t width, height, stride;
    enum inks inks;
};

static void put_word(gk_text *out, uint32_t word)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        text_char(out, (char)(word >> shift & 255));
}

/* Writes a chunk that holds `data`, and empties that. */
static void put_chunk(gk_text *out, const char *type, gk_text *data)
{
    put_word(out, (uint32_t)data->size);
    const size_t start = out->size;
    text_put(out, type);
    text_join(out, data);
    if (!out->failed)
        put_word(out, (uint32_t)crc32(0, (const Bytef *)out->data + start, (uInt)data->size + 4));
    text_cut(data, 0);
}

static size_t row_size(const struct image *image)
{
    return image->inks == INKS_BLACK ? (image->width + 7) / 8
                                     : image->width * (image->inks == INKS_GREY ? 1 : 3);
}

static void pack_row(const struct image *image, size_t y, unsigned char *row)
{
    memset(row, 0, row_size(image));
    for (size_t x = 0; x < image->width; x++) {
        uint32_t pixel;
        memcpy(&pixel, image->data + y * image->stride + 4 * x, sizeof pixel);
        const unsigned char green = pixel >> 8 & 255;
        if (image->inks == INKS_BLACK) {
            row[x / 8] |= (unsigned char)((green >> 7) << (7 - x % 8));
        } else if (image->inks == INKS_GREY) {
            row[x] = green;
        } else {
            row[3 * x] = pixel >> 16 & 255;
            row[3 * x + 1] = green;
            row[3 * x + 2] = pixel & 255;
        }
    }
}

static void squeeze(z_stream *stream, int flush, gk_text *out)
{
    enum { STEP = 1 << 15 };
    while (text_reserve(out, STEP)) {
        stream->next_out = (Bytef *)out->data + out->size;
        stream->avail_out = STEP;
        deflate(stream, flush);
        text_commit(out, STEP - stream->avail_out);
        if (stream->avail_out)
            break;
    }
}

/* Each row is stored as its difference from the row above. */
static void put_pixels(const struct image *image, gk_text *out)
{
    const size_t size = row_size(image);
    z_stream stream = {0};
    unsigned char *const rows = calloc(3, size + 1);
    if (!rows || deflateInit(&stream, Z_DEFAULT_COMPRESSION) != Z_OK) {
        out->failed = true;
        free(rows);
        return;
    }
    unsigned char *const filtered = rows + 2 * size;
    filtered[0] = FILTER_UP;
    for (size_t y = 0; y < image->height; y++) {
        unsigned char *const row = rows + y % 2 * size;
        const unsigned char *const above = rows + (y + 1) % 2 * size;
        pack_row(image, y, row);
        for (size_t i = 0; i < size; i++)
            filtered[i + 1] = (unsigned char)(row[i] - above[i]);
        stream.next_in = filtered;
        stream.avail_in = (uInt)size + 1;
        squeeze(&stream, y + 1 < image->height ? Z_NO_FLUSH : Z_FINISH, out);
    }
    deflateEnd(&stream);
    free(rows);
}

static void put_image(const struct image *image, unsigned dpi, gk_text *out)
{
    const uint32_t per_metre = (uint32_t)lround(dpi / 0.0254);
    gk_text chunk = {0};
    text_put(out, "\x89PNG\r\n\x1A\n");
    put_word(&chunk, (uint32_t)image->width);
    put_word(&chunk, (uint32_t)image->height);
    text_char(&chunk, image->inks == INKS_BLACK ? 1 : 8);
    text_char(&chunk, image->inks == INKS_COLOR ? PNG_RGB : PNG_GREY);
    text_repeat(&chunk, '\0', 3);
    put_chunk(out, "IHDR", &chunk);
    put_word(&chunk, per_metre);
    put_word(&chunk, per_metre);
    text_char(&chunk, 1);
    put_chunk(out, "pHYs", &chunk);
    put_pixels(image, &chunk);
    put_chunk(out, "IDAT", &chunk);
    put_chunk(out, "IEND", &chunk);
    text_release(&chunk);
}

gk_status render_png(const struct scene *scene, enum inks inks, unsigned dpi, struct fonts *fonts,
                     gk_text *out, gk_text *why)
{
    const double zoom = dpi / 72.0;
    const double width = fmax(1, round(scene->width * scene->scale * zoom));
    const double height = fmax(1, round(scene->height * scene->scale * zoom));
    if (width > LONGEST_SIDE || height > LONGEST_SIDE || width * height > MOST_PIXELS)
        return text_fail(why, GK_ERROR_ARGUMENT,
                         "a picture of %ld by %ld pixels is too large: lower the size or the dpi",
                         lround(width), lround(height));
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)width, (int)height);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_paint(cairo);
    cairo_scale(cairo, zoom, zoom);
    canvas_paint(cairo, scene, fonts);
    cairo_surface_flush(surface);
    if (cairo_status(cairo) == CAIRO_STATUS_SUCCESS)
        put_image(&(struct image){cairo_image_surface_get_data(surface), (size_t)width,
                                  (size_t)height, (size_t)cairo_image_surface_get_stride(surface),
                                  inks},
                  dpi, out);
    cairo_surface_destroy(surface);
    return canvas_finish(cairo, why);
}
