/* Makes cairo's PDF fit for a press, with libqpdf. cairo knows only RGB, which a press would print
 * on all four plates, and it writes no trim box. */
#include "base/chars.h"
#include "draw/cairo/canvas.h"

#include <dlfcn.h>
#include <math.h>
#include <qpdf/qpdf-c.h>
#include <stdlib.h>
#include <zlib.h>

/* cairo has already compressed the pages once. This level takes a third of the default's time. */
enum { COMPRESSION_LEVEL = 3, DEEPEST_FORM = 8 };

#define DARKEST_COLOUR 0.2

/* libqpdf is loaded for the first PDF and not linked, since with the C++ and TLS libraries that it
 * brings it would nearly double the time to draw one SVG. This is the soname that goes with the
 * header. */
static const char soname[] =
#include "qpdf-soname.inc"
    ;

/* The function qpdf_NAME of the loaded library, with the type that the header gives it. */
#define QPDF_FUNCTION(library, name) ((__typeof__(&qpdf_##name))dlsym(library, "qpdf_" #name))
/* Calls that function. */
#define QPDF(library, name, ...) QPDF_FUNCTION(library, name)(__VA_ARGS__)

/* Returns the end of the PDF string that opens at `at`. */
static const char *string_end(const char *at, const char *end)
{
    for (size_t depth = 0; at < end; at++)
        if (*at == '\\' && at + 1 < end)
            at++;
        else if (*at == '(')
            depth++;
        else if (*at == ')' && !--depth)
            return at + 1;
    return end;
}

/* Reads the three numbers before a colour operator as one grey, and gives their start. It gives
 * NULL unless the colour is a grey, or so dark that it is meant as black. */
static const char *read_grey(const char *start, const char *at, double *grey)
{
    double least = 1, most = 0;
    for (size_t i = 0; i < 3; i++) {
        char digits[24] = "";
        double value;
        const char *const end = at > start ? --at : at;
        while (at > start && (is_digit(at[-1]) || at[-1] == '.'))
            at--;
        if (end - at < (ptrdiff_t)sizeof digits)
            memcpy(digits, at, (size_t)(end - at));
        if (!parse_decimal(digits, &value))
            return NULL;
        least = fmin(least, value);
        most = fmax(most, value);
    }
    *grey = most - least < 0.002 ? most : 0;
    return most - least < 0.002 || most < DARKEST_COLOUR ? at : NULL;
}

/* Copies a content stream, rewriting each grey "r g b rg" as "grey g", and "RG" as "G". */
static void blacken_content(const char *at, const char *end, gk_text *out)
{
    const char *kept = at;
    while (end - at > 2) {
        const bool sets_color =
            ((at[0] == 'r' && at[1] == 'g') || (at[0] == 'R' && at[1] == 'G')) &&
            is_one_of(at[2], " \n");
        double grey;
        const char *numbers = sets_color ? read_grey(kept, at, &grey) : NULL;
        if (numbers) {
            text_add(out, kept, (size_t)(numbers - kept));
            text_decimal(out, grey, 3);
            text_char(out, ' ');
            kept = at + 1;
        }
        at = *at == '(' ? string_end(at, end) : at + 1;
    }
    text_add(out, kept, (size_t)(end - kept));
}

static bool blacken_stream(void *qpdf, qpdf_data pdf, qpdf_oh stream)
{
    unsigned char *data = NULL;
    size_t size = 0;
    gk_text content = {0};
    QPDF(qpdf, oh_get_stream_data, pdf, stream, qpdf_dl_generalized, NULL, &data, &size);
    if (data)
        blacken_content((const char *)data, (const char *)data + size, &content);
    free(data);
    uLongf packed_size = compressBound(content.size);
    unsigned char *packed = malloc(packed_size);
    const bool ok = packed && !content.failed &&
                    compress2(packed, &packed_size, (const Bytef *)text_string(&content),
                              content.size, COMPRESSION_LEVEL) == Z_OK;
    if (ok)
        QPDF(qpdf, oh_replace_stream_data, pdf, stream, packed, packed_size,
             QPDF(qpdf, oh_new_name, pdf, "/FlateDecode"), QPDF(qpdf, oh_new_null, pdf));
    free(packed);
    text_release(&content);
    return ok;
}

/* A CMYK JPEG holds inverted values, as Adobe's programs write it, but cairo omits the /Decode
 * array that tells a PDF reader this. */
static void invert_inks(void *qpdf, qpdf_data pdf, qpdf_oh image)
{
    const qpdf_oh ranges = QPDF(qpdf, oh_new_array, pdf);
    for (int i = 0; i < 8; i++)
        QPDF(qpdf, oh_append_item, pdf, ranges,
             QPDF(qpdf, oh_new_real_from_double, pdf, i % 2 ? 0 : 1, 1));
    QPDF(qpdf, oh_replace_key, pdf, image, "/Decode", ranges);
}

/* Rewrites the greys of a page or a form, and of the forms that it draws. Unless the PDF is all
 * `grey`, no colour space is set for blending, since blending in RGB would turn black into four
 * inks again. */
static bool blacken(void *qpdf, qpdf_data pdf, qpdf_oh owner, qpdf_oh stream, bool grey, int depth)
{
    const qpdf_oh group = QPDF(qpdf, oh_get_key, pdf, owner, "/Group");
    if (QPDF(qpdf, oh_is_dictionary, pdf, group))
        QPDF(qpdf, oh_replace_key, pdf, group, "/CS",
             grey ? QPDF(qpdf, oh_new_name, pdf, "/DeviceGray") : QPDF(qpdf, oh_new_null, pdf));
    const qpdf_oh objects = QPDF(qpdf, oh_get_key_if_dict, pdf,
                                 QPDF(qpdf, oh_get_key, pdf, owner, "/Resources"), "/XObject");
    /* libqpdf walks one dictionary at a time, so the forms are listed first. */
    const qpdf_oh forms = QPDF(qpdf, oh_new_array, pdf);
    if (depth < DEEPEST_FORM && QPDF(qpdf, oh_is_dictionary, pdf, objects))
        for (QPDF(qpdf, oh_begin_dict_key_iter, pdf, objects); QPDF(qpdf, oh_dict_more_keys, pdf);)
            QPDF(qpdf, oh_append_item, pdf, forms,
                 QPDF(qpdf, oh_get_key, pdf, objects, QPDF(qpdf, oh_dict_next_key, pdf)));
    bool ok = blacken_stream(qpdf, pdf, stream);
    for (int i = 0; ok && i < QPDF(qpdf, oh_get_array_n_items, pdf, forms); i++) {
        const qpdf_oh form = QPDF(qpdf, oh_get_array_item, pdf, forms, i);
        const qpdf_oh entries = QPDF(qpdf, oh_get_dict, pdf, form);
        if (QPDF(qpdf, oh_is_name_and_equals, pdf, QPDF(qpdf, oh_get_key, pdf, entries, "/Subtype"),
                 "/Form"))
            ok = blacken(qpdf, pdf, entries, form, grey, depth + 1);
        else if (QPDF(qpdf, oh_is_name_and_equals, pdf,
                      QPDF(qpdf, oh_get_key, pdf, entries, "/ColorSpace"), "/DeviceCMYK"))
            invert_inks(qpdf, pdf, entries);
    }
    return ok;
}

static void add_box(void *qpdf, qpdf_data pdf, qpdf_oh page, const char *name, double inset)
{
    const qpdf_oh media = QPDF(qpdf, oh_get_key, pdf, page, "/MediaBox"),
                  box = QPDF(qpdf, oh_new_array, pdf);
    for (int i = 0; i < 4; i++) {
        const double edge =
            QPDF(qpdf, oh_get_numeric_value, pdf, QPDF(qpdf, oh_get_array_item, pdf, media, i));
        QPDF(qpdf, oh_append_item, pdf, box,
             QPDF(qpdf, oh_new_real_from_double, pdf, edge + (i < 2 ? inset : -inset), 6));
    }
    QPDF(qpdf, oh_replace_key, pdf, page, name, box);
}

static bool rewrite(void *qpdf, qpdf_data pdf, enum inks inks, double bleed)
{
    bool ok = true;
    for (int i = 0, pages = QPDF(qpdf, get_num_pages, pdf); ok && i < pages; i++) {
        const qpdf_oh page = QPDF(qpdf, get_page_n, pdf, (size_t)i);
        add_box(qpdf, pdf, page, "/TrimBox", bleed);
        add_box(qpdf, pdf, page, "/BleedBox", 0);
        ok = blacken(qpdf, pdf, page, QPDF(qpdf, oh_get_key, pdf, page, "/Contents"),
                     inks != INKS_COLOR, 0);
        QPDF(qpdf, oh_release_all, pdf);
    }
    if (!ok || QPDF(qpdf, has_error, pdf) || QPDF(qpdf, init_write_memory, pdf) & QPDF_ERRORS)
        return false;
    QPDF(qpdf, set_deterministic_ID, pdf, QPDF_TRUE);
    QPDF(qpdf, set_decode_level, pdf, qpdf_dl_none);
    return !(QPDF(qpdf, write, pdf) & QPDF_ERRORS);
}

gk_status prepress_finish(gk_text *out, size_t start, enum inks inks, double bleed, gk_text *why)
{
    if (out->failed)
        return GK_ERROR_MEMORY;
    void *const qpdf = dlopen(soname, RTLD_LAZY | RTLD_NODELETE);
    /* This function came with version 10.6, which has all the others that are used here. */
    if (!qpdf || !QPDF_FUNCTION(qpdf, oh_get_key_if_dict))
        return text_fail(why, GK_ERROR_IO, "a PDF needs libqpdf: %s", dlerror());
    qpdf_data pdf = QPDF_FUNCTION(qpdf, init)();
    QPDF(qpdf, silence_errors, pdf);
    QPDF(qpdf, set_suppress_warnings, pdf, QPDF_TRUE);
    gk_status status = GK_ERROR_MEMORY;
    if (!(QPDF(qpdf, read_memory, pdf, "PDF", out->data + start, out->size - start, NULL) &
          QPDF_ERRORS) &&
        rewrite(qpdf, pdf, inks, bleed)) {
        text_cut(out, start);
        text_add(out, (const char *)QPDF(qpdf, get_buffer, pdf),
                 QPDF(qpdf, get_buffer_length, pdf));
        status = text_status(out);
    } else if (QPDF(qpdf, has_error, pdf)) {
        status = text_fail(why, GK_ERROR_IO, "libqpdf failed: %s",
                           QPDF(qpdf, get_error_full_text, pdf, QPDF(qpdf, get_error, pdf)));
    }
    QPDF(qpdf, cleanup, &pdf);
    dlclose(qpdf);
    return status;
}
