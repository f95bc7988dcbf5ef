/* Writes boards, pieces and photographs as Image nodes, each in the file type that suits the
 * output. */
#include "base/chars.h"
#include "base/escape.h"
#include "draw/cairo/canvas.h"
#include "draw/figure/figure_words.h"
#include "pandoc/pandoc.h"

#include <inttypes.h>

/* A word processor cannot size a picture by the type round it, so a piece gets PIECE_TYPE_SIZE.
 */
enum { BOARD_DPI = 300, PIECE_DPI = 600, PIECE_TYPE_SIZE = 11 };

enum { LARGEST_IN_ADDRESS = 1 << 20 };

#define PATH_SIGNS "%#?" /* these have another meaning in an address */

struct file_type {
    const char *extension, *media_type;
};

static const struct file_type file_types[] = {[PICTURE_SVG] = {"svg", "image/svg+xml"},
                                              [PICTURE_PNG] = {"png", "image/png"},
                                              [PICTURE_PDF] = {"pdf", "application/pdf"}},
                              jpeg_type = {"jpg", "image/jpeg"};

/* ---- Addresses ---- */

/* Appends an address that holds the bytes, or that of a file which the book is given to keep. A
 * file is named after its contents, so that documents can share one folder. */
static void append_address(struct pandoc_conversion *conversion, const gk_text *bytes,
                           struct file_type type, gk_text *address)
{
    const gk_pandoc_job *job = conversion->job;
    address->failed |= bytes->failed;
    /* pandoc copies an address into an attribute of a Word file, which has room for no large one.
     */
    const bool fits =
        conversion->format->rows != ROWS_BY_TABLE || bytes->size <= LARGEST_IN_ADDRESS;
    if (!job->figure_folder && fits &&
        (job->embeds || conversion->format->flags & EMBEDS_PICTURES)) {
        append_data_address(bytes, type.media_type, address);
        return;
    }
    const char *path = BOOK_STRING(conversion, "%s/%016" PRIx64 ".%s",
                                   job->figure_folder ? job->figure_folder : "gounki-figures",
                                   hash_bytes(text_string(bytes), bytes->size, 0), type.extension);
    address->failed |= !book_attach_as(conversion->book, bytes, path);
    escape_percent(address, path, PATH_SIGNS);
}

static const char *length_string(struct pandoc_conversion *conversion, double points)
{
    return BOOK_STRING(conversion, "%smm", decimal_string(conversion, points / POINTS_PER_MM, 2));
}

/* ---- Boards and pieces ---- */

static gk_status draw(struct pandoc_conversion *conversion, const struct figure *figure,
                      double width, gk_text *file)
{
    struct scene *scene = &conversion->book->scene;
    const enum picture_type type = conversion->format->pictures;
    const enum medium medium = conversion->format->rows == ROWS_BY_CSS ? ON_SCREEN : ON_PAPER;
    const unsigned dpi = figure->kind == FIGURE_PIECE ? PIECE_DPI : BOARD_DPI;
    const gk_status status =
        scene_lay_out(scene, figure, medium, width, type == PICTURE_PNG ? dpi : 0);
    if (status != GK_OK)
        return status;
    if (type == PICTURE_PNG)
        return render_png(scene, scene->theme->inks, dpi, conversion->fonts, file, conversion->why);
    if (type == PICTURE_PDF)
        return render_pdf(scene, &(struct pdf_page){.title = ""}, conversion->fonts, file,
                          conversion->why);
    render_svg(scene, &conversion->book->style, file);
    return GK_OK;
}

/* Gives the attributes of the drawing in the book's scene its size. In HTML and LaTeX a piece takes
 * its height from the type round it. HTML gets only a style, since pandoc 2 would write a width as
 * a second one. */
static void size_drawing(struct pandoc_conversion *conversion, struct node_list pairs,
                         bool is_piece)
{
    const struct scene *scene = &conversion->book->scene;
    const enum row_method rows = conversion->format->rows;
    const char *const width = length_string(conversion, scene->width * scene->scale);
    if (is_piece && rows == ROWS_BY_CSS) {
        add_pair(pairs, "style", "height:1.05em;width:auto;vertical-align:-0.17em");
    } else if (is_piece && rows == ROWS_BY_LATEX) {
        add_pair(pairs, "height", "1.05em");
    } else if (rows == ROWS_BY_CSS) {
        add_pair(pairs, "style", BOOK_STRING(conversion, "width:%s;max-width:100%%", width));
    } else {
        add_pair(pairs, "width", width);
        add_pair(pairs, "height", length_string(conversion, scene->height * scene->scale));
    }
}

/* Writes the Image of a figure, with its description as the alternative text. */
static void put_drawing(struct pandoc_conversion *conversion, struct node_list out,
                        const struct figure *figure, double width, bool in_line)
{
    gk_text file = {0}, address = {0}, description = {0};
    if (conversion->status == GK_OK)
        conversion->status = draw(conversion, figure, width, &file);
    append_address(conversion, &file, file_types[conversion->format->pictures], &address);
    describe_figure(figure, &description);
    const struct node_list fields = add_node(out, "Image");
    size_drawing(conversion,
                 add_attributes(fields, NULL, in_line ? "gounki-piece" : "gounki-board"), in_line);
    add_text_nodes(add_list(fields), text_string(&description), description.size);
    add_pair(fields, text_string(&address), "");
    finish_text(conversion, &file);
    finish_text(conversion, &address);
    finish_text(conversion, &description);
}

/* Where a picture would be lost, a piece is written in the signs of the figurine spelling. */
static void put_piece_signs(struct pandoc_conversion *conversion, struct node_list out,
                            const char *letters)
{
    gk_text signs = {0};
    for (; *letters; letters++)
        text_put(&signs, *letters == 'S'   ? "□"
                         : *letters == 'C' ? "○"
                         : *letters == 's' ? "■"
                                           : "●");
    put_book_text(conversion, out, text_string(&signs));
    finish_text(conversion, &signs);
}

void put_piece(struct pandoc_conversion *conversion, struct node_list out, const gk_part *word)
{
    const struct figure *piece = &conversion->book->document.pieces[word->item];
    if (conversion->loses_pictures) {
        put_piece_signs(conversion, out, word->text);
        return;
    }
    put_tex(conversion, out, "\\protect\\raisebox{-0.17em}{");
    put_drawing(conversion, out, piece, piece_size(piece, PIECE_TYPE_SIZE).x, true);
    put_tex(conversion, out, "}");
}

void put_board(struct pandoc_conversion *conversion, struct node_list out,
               const struct illustration *illustration, double width)
{
    if (conversion->loses_pictures)
        warnings_add(&conversion->book->warnings,
                     "Word will not show a board that pandoc puts in a footnote");
    put_drawing(conversion, out, illustration->figure, width, false);
}

/* ---- Photographs ---- */

const struct illustration *photo_of(const struct pandoc_conversion *conversion, const json_t *image)
{
    const struct slot *slot = slot_of(conversion, image);
    return slot && slot->first ? &conversion->book->document.illustrations[slot->first->item]
                               : NULL;
}

/* Appends the address by which pandoc finds the picture as it is to be seen. pandoc looks in the
 * working folder and not in the article's, and only a browser heeds a JPEG's orientation. */
static void append_photo_address(struct pandoc_conversion *conversion,
                                 const struct picture *picture, const char *written,
                                 gk_text *address)
{
    const struct pandoc_format *format = conversion->format;
    const bool is_web_page = format->rows == ROWS_BY_CSS && !(format->flags & HAS_TITLE_BLOCK);
    if (picture && !is_web_page && (picture->quarter_turns || picture->mirrored)) {
        gk_text upright = {0};
        jpeg_turn_upright(picture, &upright);
        append_address(conversion, &upright, jpeg_type, address);
        text_release(&upright);
    } else if (picture && is_web_page && conversion->folder.size) {
        append_address(conversion, &picture->bytes,
                       is_jpeg(&picture->bytes) ? jpeg_type : file_types[PICTURE_PNG], address);
    } else {
        escape_percent(address, picture ? text_string(&conversion->folder) : "", PATH_SIGNS);
        text_put(address, written);
    }
}

/* For Word and InDesign pandoc may take a percentage to be of the picture's own size, and may let a
 * picture be wider than the page. This gives the width in points that prevents both, or else 0. */
static double office_width(const struct pandoc_conversion *conversion, const json_t *image)
{
    const struct illustration *photo = photo_of(conversion, image);
    const struct page_plan *page = &conversion->plan;
    if (!photo || conversion->format->rows != ROWS_BY_TABLE || node_attribute(image, "height"))
        return 0;
    const struct row_plan alone = {
        .width = page->text_width, .slot = page->text_width, .height = page->text_height};
    const bool is_too_wide = !node_attribute(image, "width") &&
                             photo->picture->width * POINTS_PER_PIXEL > page->text_width;
    return photo->share > 0 || is_too_wide ? illustration_size(photo, &alone).x : 0;
}

/* The width that the picture is to have, which may be empty. */
static const char *photo_width(struct pandoc_conversion *conversion, const json_t *image,
                               double width)
{
    const char *const written = node_attribute(image, "width");
    if (width > 0)
        return length_string(conversion, width);
    if (written)
        return written[strspn(written, "0123456789.")] ? written
                                                       : BOOK_STRING(conversion, "%spx", written);
    return node_has_class(image, "wide") ? "100%" : "";
}

/* On a screen the width becomes a style that also keeps the picture within the window, unless the
 * author has given it a percentage, a style or a height. */
static void put_photo_attributes(struct pandoc_conversion *conversion, struct node_list out,
                                 const json_t *image, double width, bool keeps_id)
{
    const json_t *attributes = node_field(image, 0), *pairs = json_array_get(attributes, 2);
    const char *length =
        photo_width(conversion, image, width > 0 ? width : office_width(conversion, image));
    const bool is_styled = conversion->format->rows == ROWS_BY_CSS &&
                           !node_attribute(image, "style") && !node_attribute(image, "height") &&
                           !strchr(length, '%');
    out = add_list(out);
    gk_json_string(resume_list(out), NULL, keeps_id ? node_id(image) : "");
    put_value(conversion, out, NULL, json_array_get(attributes, 1));
    const struct node_list kept = add_list(out);
    for (size_t i = 0; i < json_array_size(pairs); i++)
        if (!same(string_of(json_array_get(json_array_get(pairs, i), 0)), "width"))
            put_value(conversion, kept, NULL, json_array_get(pairs, i));
    if (is_styled)
        add_pair(kept, "style",
                 *length ? BOOK_STRING(conversion, "width:%s;max-width:100%%", length)
                         : "max-width:100%");
    else if (*length)
        add_pair(kept, "width", length);
}

void put_photo(struct pandoc_conversion *conversion, struct node_list out, const json_t *image,
               double width, bool keeps_id)
{
    const struct illustration *photo = photo_of(conversion, image);
    gk_text address = {0};
    append_photo_address(conversion, photo ? photo->picture : NULL, node_address(image), &address);
    const struct node_list fields = add_node(out, "Image");
    put_photo_attributes(conversion, fields, image, width, keeps_id);
    put_elements(conversion, add_list(fields), node_field(image, 1));
    add_pair(fields, text_string(&address), string_of(json_array_get(node_field(image, 2), 1)));
    finish_text(conversion, &address);
}
