/* Checks PNG pictures, and paints PNG and JPEG pictures. */
#include "draw/cairo/picture.h"

#include "base/chars.h"
#include "base/map.h"

#include <glib.h>
#include <inttypes.h>
#include <png.h>

enum { SIZE_OFFSET = 16 };

struct png_input {
    const gk_text *png;
    size_t at;
};

static cairo_status_t read_bytes(void *closure, unsigned char *data, unsigned size)
{
    struct png_input *input = closure;
    if (size > input->png->size - input->at)
        return CAIRO_STATUS_READ_ERROR;
    memcpy(data, input->png->data + input->at, size);
    input->at += size;
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *decode(const gk_text *png)
{
    return cairo_image_surface_create_from_png_stream(read_bytes, &(struct png_input){png, 0});
}

gk_status picture_measure(struct picture *picture, gk_text *why)
{
    const gk_text *png = &picture->bytes;
    if (is_jpeg(png))
        return jpeg_measure(picture, why);
    if (png->size < SIZE_OFFSET + 8 || !starts_with(png->data, "\x89PNG\r\n\x1A\n"))
        return text_fail(why, GK_ERROR_RECORD, "it is not a PNG picture");
    picture->width = png_get_uint_32((png_const_bytep)png->data + SIZE_OFFSET);
    picture->height = png_get_uint_32((png_const_bytep)png->data + SIZE_OFFSET + 4);
    if ((uint64_t)picture->width * picture->height > MOST_PNG_MEGAPIXELS * UINT64_C(1000000))
        return text_fail(why, GK_ERROR_RECORD, "the picture has more than %d million pixels",
                         MOST_PNG_MEGAPIXELS);
    cairo_surface_t *image = decode(png);
    const cairo_status_t status = cairo_surface_status(image);
    cairo_surface_destroy(image);
    return status ? text_fail(why, GK_ERROR_RECORD, "the PNG picture is damaged") : GK_OK;
}

/* Paints the picture onto white, since a printing press cannot use transparency. */
static cairo_surface_t *flatten(const struct picture *picture)
{
    cairo_surface_t *image = decode(&picture->bytes);
    cairo_surface_t *flat =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)picture->width, (int)picture->height);
    cairo_t *cairo = cairo_create(flat);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_paint(cairo);
    cairo_set_source_surface(cairo, image, 0, 0);
    cairo_paint(cairo);
    const bool failed = cairo_status(cairo) != CAIRO_STATUS_SUCCESS;
    cairo_destroy(cairo);
    cairo_surface_destroy(image);
    if (failed)
        cairo_surface_destroy(flat);
    return failed ? NULL : flat;
}

/* A PDF takes the file's bytes as they are, so the surface's own pixels are never filled in. A
 * surface remembers a failure, and identify() then fails too. */
static cairo_surface_t *wrap_jpeg(const gk_text *jpeg, int width, int height)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_surface_set_mime_data(image, CAIRO_MIME_TYPE_JPEG, (const unsigned char *)jpeg->data,
                                jpeg->size, NULL, NULL);
    return image;
}

/* Names a surface after the file's contents, so that a PDF holds a picture once however often it is
 * shown. */
static bool identify(cairo_surface_t *image, const gk_text *bytes)
{
    char *const id =
        g_strdup_printf("%zu-%" PRIx64, bytes->size, hash_bytes(bytes->data, bytes->size, 0));
    if (cairo_surface_set_mime_data(image, CAIRO_MIME_TYPE_UNIQUE_ID, (const unsigned char *)id,
                                    strlen(id), g_free, id) == CAIRO_STATUS_SUCCESS)
        return true;
    g_free(id);
    return false;
}

gk_status picture_paint(cairo_t *cairo, const struct picture *picture, double width)
{
    const bool sideways = picture->quarter_turns % 2;
    const int across = (int)(sideways ? picture->height : picture->width),
              down = (int)(sideways ? picture->width : picture->height);
    cairo_surface_t *image =
        is_jpeg(&picture->bytes) ? wrap_jpeg(&picture->bytes, across, down) : flatten(picture);
    if (!image || !identify(image, &picture->bytes)) {
        cairo_surface_destroy(image);
        return GK_ERROR_MEMORY;
    }
    /* The cosine of each quarter turn, exactly. */
    static const double cosines[] = {1, 0, -1, 0};
    const double cosine = cosines[picture->quarter_turns],
                 sine = cosines[(picture->quarter_turns + 3) % 4];
    cairo_save(cairo);
    cairo_scale(cairo, width / picture->width, width / picture->width);
    cairo_transform(cairo, &(cairo_matrix_t){cosine, sine, -sine, cosine, picture->width / 2.0,
                                             picture->height / 2.0});
    cairo_scale(cairo, picture->mirrored ? -1 : 1, 1);
    cairo_translate(cairo, -across / 2.0, -down / 2.0);
    cairo_set_source_surface(cairo, image, 0, 0);
    cairo_paint(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(image);
    return GK_OK;
}
