/* Checks a JPEG file with libjpeg, finds its size and which way up it is, and turns it upright. */
#include "draw/cairo/picture.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jerror.h>
#include <jpeglib.h>

enum {
    EXIF_MARKER = JPEG_APP0 + 1,
    PROFILE_MARKER = JPEG_APP0 + 2,
    LONGEST_MARKER = 0xFFFF,
    ORIENTATION_TAG = 0x112,
    LONGEST_SIDE = 32767,
    MOST_SCANS = 100,
    QUALITY = 95
};

struct jpeg_work {
    struct jpeg_error_mgr errors; /* first, so that libjpeg's pointer to it leads here */
    struct jpeg_decompress_struct decoder;
    struct jpeg_compress_struct encoder;
    struct jpeg_progress_mgr progress;
    jmp_buf failure;
    unsigned char *file; /* that the encoder writes */
    unsigned long file_size;
};

static void abandon(j_common_ptr decoder)
{
    longjmp(((struct jpeg_work *)decoder->err)->failure, 1);
}

/* libjpeg only warns of a file that is cut short or corrupt, and fills the rest with grey. */
static void fail_on_damage(j_common_ptr decoder, int level)
{
    const int code = decoder->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
        abandon(decoder);
}

/* A small file with thousands of scans would take minutes. */
static void limit_scans(j_common_ptr decoder)
{
    if (((struct jpeg_work *)decoder->err)->decoder.input_scan_number > MOST_SCANS)
        abandon(decoder);
}

/* Reads the header, and keeps the markers of one kind. `work->failure` must have been set. */
static void open_jpeg(struct jpeg_work *work, const gk_text *bytes, int marker)
{
    work->decoder.err = work->encoder.err = jpeg_std_error(&work->errors);
    work->errors.error_exit = abandon;
    work->errors.emit_message = fail_on_damage;
    work->progress.progress_monitor = limit_scans;
    jpeg_create_decompress(&work->decoder);
    work->decoder.progress = &work->progress;
    jpeg_mem_src(&work->decoder, (const unsigned char *)bytes->data, bytes->size);
    jpeg_save_markers(&work->decoder, marker, LONGEST_MARKER);
    jpeg_read_header(&work->decoder, TRUE);
}

/* Gives rows of pixels that last as long as the decoder. */
static JSAMPARRAY make_rows(struct jpeg_decompress_struct *decoder, JDIMENSION width,
                            JDIMENSION count)
{
    return decoder->mem->alloc_sarray((j_common_ptr)decoder, JPOOL_IMAGE,
                                      width * (JDIMENSION)decoder->output_components, count);
}

/* ---- Checking and measuring ---- */

/* Reads a number of `size` bytes from a TIFF structure, or gives 0 if it lies outside. */
static size_t tiff_number(const JOCTET *tiff, size_t length, size_t at, size_t size)
{
    size_t number = 0;
    for (size_t i = 0; at < length && size <= length - at && i < size; i++)
        number = number << 8 | tiff[at + (*tiff == 'M' ? i : size - 1 - i)];
    return number;
}

/* A camera stores the pixels unturned, and EXIF's orientation says how to turn them. */
static void read_orientation(jpeg_saved_marker_ptr marker, struct picture *picture)
{
    static const char signature[] = "Exif\0";
    static const int turns[] = {[3] = 2, [4] = 2, [5] = 3, [6] = 1, [7] = 1, [8] = 3};
    enum { ENTRY_SIZE = 12, VALUE_OFFSET = 8 };
    while (marker && (marker->data_length < sizeof signature ||
                      memcmp(marker->data, signature, sizeof signature) != 0))
        marker = marker->next;
    if (!marker)
        return;
    const JOCTET *tiff = marker->data + sizeof signature;
    const size_t length = marker->data_length - sizeof signature,
                 directory = tiff_number(tiff, length, 4, 4);
    for (size_t i = tiff_number(tiff, length, directory, 2); i--;) {
        const size_t entry = directory + 2 + ENTRY_SIZE * i,
                     value = tiff_number(tiff, length, entry + VALUE_OFFSET, 2);
        if (tiff_number(tiff, length, entry, 2) == ORIENTATION_TAG && value < COUNT_OF(turns)) {
            picture->quarter_turns = turns[value];
            picture->mirrored = value == 2 || value == 4 || value == 5 || value == 7;
        }
    }
}

static gk_status check(struct jpeg_work *work, struct picture *picture, gk_text *why)
{
    struct jpeg_decompress_struct *decoder = &work->decoder;
    if (setjmp(work->failure))
        return work->errors.msg_code == JERR_OUT_OF_MEMORY
                   ? GK_ERROR_MEMORY
                   : text_fail(why, GK_ERROR_RECORD, "the JPEG picture is damaged");
    open_jpeg(work, &picture->bytes, EXIF_MARKER);
    read_orientation(decoder->marker_list, picture);
    picture->width = picture->quarter_turns % 2 ? decoder->image_height : decoder->image_width;
    picture->height = picture->quarter_turns % 2 ? decoder->image_width : decoder->image_height;
    if ((uint64_t)picture->width * picture->height > MOST_MEGAPIXELS * UINT64_C(1000000) ||
        picture->width > LONGEST_SIDE || picture->height > LONGEST_SIDE)
        return text_fail(why, GK_ERROR_RECORD,
                         "the picture has more than %d million pixels, or %d on a side",
                         MOST_MEGAPIXELS, LONGEST_SIDE);
    if (decoder->arith_code)
        return text_fail(why, GK_ERROR_RECORD,
                         "the JPEG picture has arithmetic coding, which PDF and browsers lack");
    /* An eighth of the size is enough to find damage. */
    decoder->scale_denom = 8;
    jpeg_start_decompress(decoder);
    JSAMPARRAY row = make_rows(decoder, decoder->output_width, 1);
    while (decoder->output_scanline < decoder->output_height)
        jpeg_read_scanlines(decoder, row, 1);
    return GK_OK;
}

gk_status jpeg_measure(struct picture *picture, gk_text *why)
{
    struct jpeg_work work = {0};
    const gk_status status = check(&work, picture, why);
    jpeg_destroy_decompress(&work.decoder);
    return status;
}

/* ---- Turning upright ---- */

/* The stored pixel, of `depth` bytes, that is seen at a column and a row. */
static const JSAMPLE *stored_pixel(const struct picture *picture, JSAMPARRAY rows, size_t depth,
                                   size_t x, size_t y)
{
    size_t width = picture->width, height = picture->height;
    for (int turn = 0; turn < picture->quarter_turns; turn++) {
        const size_t old_x = x, old_width = width;
        x = y;
        y = old_width - 1 - old_x;
        width = height;
        height = old_width;
    }
    return rows[y] + depth * (picture->mirrored ? width - 1 - x : x);
}

static bool turn(struct jpeg_work *work, const struct picture *picture)
{
    struct jpeg_decompress_struct *decoder = &work->decoder;
    struct jpeg_compress_struct *encoder = &work->encoder;
    if (setjmp(work->failure))
        return false;
    open_jpeg(work, &picture->bytes, PROFILE_MARKER);
    jpeg_start_decompress(decoder);
    JSAMPARRAY stored = make_rows(decoder, decoder->output_width, decoder->output_height);
    while (decoder->output_scanline < decoder->output_height)
        jpeg_read_scanlines(decoder, stored + decoder->output_scanline, 1);

    jpeg_create_compress(encoder);
    jpeg_mem_dest(encoder, &work->file, &work->file_size);
    encoder->image_width = picture->width;
    encoder->image_height = picture->height;
    encoder->input_components = decoder->output_components;
    encoder->in_color_space = decoder->out_color_space;
    jpeg_set_defaults(encoder);
    jpeg_set_quality(encoder, QUALITY, TRUE);
    jpeg_start_compress(encoder, TRUE);
    for (jpeg_saved_marker_ptr marker = decoder->marker_list; marker; marker = marker->next)
        jpeg_write_marker(encoder, marker->marker, marker->data, marker->data_length);
    JSAMPARRAY row = make_rows(decoder, picture->width, 1);
    const size_t depth = (size_t)decoder->output_components;
    for (size_t y = 0; y < picture->height; y++) {
        for (size_t x = 0; x < picture->width; x++)
            memcpy(*row + x * depth, stored_pixel(picture, stored, depth, x, y), depth);
        jpeg_write_scanlines(encoder, row, 1);
    }
    jpeg_finish_compress(encoder);
    return true;
}

/* The file has been decoded once to check it, so only memory can fail here. */
void jpeg_turn_upright(const struct picture *picture, gk_text *out)
{
    struct jpeg_work work = {0};
    out->failed |= !turn(&work, picture);
    if (!out->failed)
        text_add(out, (const char *)work.file, work.file_size);
    else if (work.encoder.dest)
        work.encoder.dest->term_destination(&work.encoder); /* so that `file` is its last buffer */
    jpeg_destroy_compress(&work.encoder);
    jpeg_destroy_decompress(&work.decoder);
    free(work.file);
}
