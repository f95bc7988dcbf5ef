/* PNG and GIF, as other decoders read them. */
#include "base/text.h"

#include <cairo.h>
#include <criterion/criterion.h>
#include <gif_lib.h>
#include <gounki/draw.h>

/* At this size a unit is a pixel: the cells are 100 wide, and lie from 60 to 860. */
enum { SIDE = 920, LIGHT = 0xF3E4C4, DARK = 0xC79F6B, WHITE = 0xFFFFFF, BLACK_PIECE = 0x1F1D1C };

struct file {
    gk_text *text;
    size_t read;
};

/* Draws a square of each side, with options given as names and values up to a NULL. */
static struct file draw(const char *const *options)
{
    gk_diagram *diagram = gk_diagram_new();
    gk_text *out = gk_text_new();
    cr_assert_eq(gk_diagram_set(diagram, "size", "920px", NULL), GK_OK);
    for (; *options; options += 2)
        cr_assert_eq(gk_diagram_set(diagram, options[0], options[1], NULL), GK_OK);
    cr_assert_eq(gk_diagram_open_position(diagram, NULL, "s7/8/8/8/8/8/8/S7 w", NULL), GK_OK);
    cr_assert_eq(gk_diagram_next(diagram, out, NULL), GK_OK);
    cr_assert_eq(gk_diagram_next(diagram, out, NULL), GK_END);
    gk_diagram_free(diagram);
    return (struct file){out, 0};
}

static bool take(struct file *file, unsigned char *data, size_t size)
{
    if (size > file->text->size - file->read)
        return false;
    memcpy(data, file->text->data + file->read, size);
    file->read += size;
    return true;
}

static cairo_status_t read_png(void *file, unsigned char *data, unsigned size)
{
    return take(file, data, size) ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_READ_ERROR;
}

static int read_gif(GifFileType *gif, GifByteType *data, int size)
{
    return take(gif->UserData, data, (size_t)size) ? size : 0;
}

/* Checks a corner, a light cell, a dark one and Black's piece, as 0xAARRGGBB. */
static void check_png(const char *theme, const char *background, const uint32_t wanted[4])
{
    static const int places[][2] = {{5, 5}, {310, 110}, {210, 110}, {110, 110}};
    struct file file =
        draw((const char *[]){"to", "png", "theme", theme, "background", background, NULL});
    cairo_surface_t *image = cairo_image_surface_create_from_png_stream(read_png, &file);
    cr_assert_eq(cairo_image_surface_get_width(image), SIDE);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        uint32_t pixel;
        memcpy(&pixel,
               cairo_image_surface_get_data(image) +
                   4 * (size_t)(places[i][1] * SIDE + places[i][0]),
               sizeof pixel);
        cr_expect_eq(pixel, wanted[i], "%s, place %zu: %08X", theme, i, pixel);
    }
    cairo_surface_destroy(image);
    gk_text_free(file.text);
}

Test(draw_pixels, png_has_the_colours_of_its_theme)
{
    check_png("color", "white", (uint32_t[]){0xFFFFFFFF, 0xFFF3E4C4, 0xFFC79F6B, 0xFF1F1D1C});
    check_png("color", "none", (uint32_t[]){0, 0xFFF3E4C4, 0xFFC79F6B, 0xFF1F1D1C});
    check_png("grey", "white", (uint32_t[]){0xFFFFFFFF, 0xFFF2F2F2, 0xFFBFBFBF, 0xFF000000});
    check_png("grey", "none", (uint32_t[]){0, 0xFFF2F2F2, 0xFFBFBFBF, 0xFF000000});
}

/* The colour at a point once a frame has been laid over those before it. */
static uint32_t gif_color(GifFileType *gif, int frame, int x, int y)
{
    for (; frame >= 0; frame--) {
        const SavedImage *image = &gif->SavedImages[frame];
        const int across = x - image->ImageDesc.Left, down = y - image->ImageDesc.Top;
        GraphicsControlBlock control;
        DGifSavedExtensionToGCB(gif, frame, &control);
        cr_assert_eq(control.DelayTime, 25);
        if (across < 0 || down < 0 || across >= image->ImageDesc.Width ||
            down >= image->ImageDesc.Height)
            continue;
        const int index = image->RasterBits[down * image->ImageDesc.Width + across];
        const GifColorType color = gif->SColorMap->Colors[index];
        if (index != control.TransparentColor)
            return (uint32_t)(color.Red << 16 | color.Green << 8 | color.Blue);
    }
    return UINT32_MAX;
}

Test(draw_pixels, gif_has_a_frame_for_each_ply)
{
    /* a1, a2, a8 and b8 */
    static const int places[][2] = {{110, 810}, {110, 710}, {110, 110}, {210, 110}};
    static const uint32_t wanted[][4] = {{WHITE, LIGHT, BLACK_PIECE, DARK},
                                         {DARK, WHITE, BLACK_PIECE, DARK},
                                         {DARK, WHITE, LIGHT, BLACK_PIECE}};
    struct file file = draw((const char *[]){"to", "gif", "then", "a1-a2 a8-b8", "show", "none",
                                             "delay", "250ms", NULL});
    GifFileType *gif = DGifOpen(&file, read_gif, NULL);
    cr_assert_eq(DGifSlurp(gif), GIF_OK);
    cr_assert_eq(gif->ImageCount, COUNT_OF(wanted));
    for (int frame = 0; frame < gif->ImageCount; frame++)
        for (size_t i = 0; i < COUNT_OF(places); i++)
            cr_expect_eq(gif_color(gif, frame, places[i][0], places[i][1]), wanted[frame][i],
                         "frame %d, place %zu", frame, i);
    cr_expect_eq(gif_color(gif, 2, 5, 5), WHITE);
    DGifCloseFile(gif, NULL);
    gk_text_free(file.text);
}
