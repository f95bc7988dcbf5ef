/* Wraps the caption and the notes. Widths are estimated and not measured, so that a picture has the
 * same size and the same lines in every back end, whatever fonts are installed. */
#include "draw/scene/scene.h"

#include "base/chars.h"

#include <math.h>

#define LEADING 1.25

static double character_width(const char *at, size_t size)
{
    if (size == 2 && starts_with(at, "\xC2\xA0"))
        return 0.3;
    if (size > 1) {
        const size_t columns = utf8_width(at, size);
        return columns == 2 ? 1 : 0.66 * (double)columns;
    }
    if (is_one_of(*at, " .,:;!'|ijlI"))
        return 0.3;
    if (is_one_of(*at, "frt-()[]/\\"))
        return 0.38;
    if (is_one_of(*at, "mwMW@%"))
        return 0.92;
    return is_upper(*at) || is_one_of(*at, "&<>+=#~^") ? 0.73 : 0.6;
}

static size_t character_size(const char *at, size_t size)
{
    uint32_t character;
    const size_t step = utf8_read(at, size, &character);
    return step ? step : 1;
}

double estimate_width(const char *text, size_t size)
{
    double ems = 0;
    for (size_t at = 0, step; at < size; at += step) {
        step = character_size(text + at, size - at);
        ems += character_width(text + at, step);
    }
    return fmax(ems, 0.3);
}

/* Whether the space at `at` follows a move's number, which stays with its move. */
static bool follows_number(const char *text, size_t at)
{
    size_t start = at;
    while (start && text[start - 1] == '.')
        start--;
    return start < at && start && is_digit(text[start - 1]);
}

/* Returns how many bytes of `text` go on a line `ems` wide. The line breaks at `joint` if it can,
 * and otherwise between words. */
static size_t first_line(const char *text, size_t size, double ems, const char *joint)
{
    size_t last_break = 0, last_joint = 0;
    for (size_t at = 0, step; at < size; at += step) {
        if (text[at] == '\n')
            return at;
        step = character_size(text + at, size - at);
        const double width = character_width(text + at, step);
        if (at && (text[at] == ' ' ? !follows_number(text, at) : width >= 1))
            last_break = at;
        if (at && joint && starts_with(text + at - 1, joint))
            last_joint = at;
        ems -= width;
        if (ems < 0 && at && width > 0)
            return last_joint ? last_joint : last_break ? last_break : at;
    }
    return size;
}

double scene_add_lines(struct scene *scene, const char *text, struct lettering lettering,
                       const char *joint)
{
    const double top = lettering.at.y;
    for (size_t left = strlen(text); left;) {
        const size_t size = first_line(text, left, lettering.room / lettering.size, joint);
        const size_t used = size + is_one_of(text[size], " \n");
        scene_text(scene, lettering, text, size);
        lettering.at.y += LEADING * lettering.size;
        text += used;
        left -= used;
    }
    return lettering.at.y - top;
}

static void add_beneath(struct scene *scene, const gk_text *text, struct lettering lettering,
                        const char *joint)
{
    lettering.at = (struct point){scene->width / 2, scene->height + 0.9 * lettering.size};
    if (text->size)
        scene->height +=
            scene_add_lines(scene, text->data, lettering, joint) + 0.3 * lettering.size;
}

gk_status scene_add_caption(struct scene *scene, double points)
{
    const struct figure *figure = scene->figure;
    /* By default the type is 8.5 points under a 60 mm picture, and grows with the square root of
     * the width. */
    if (points <= 0)
        points = 8.5 * sqrt(scene->width * scene->scale / (60 * POINTS_PER_MM));
    struct lettering lettering = {
        .squeeze = 1, .room = 0.96 * scene->width, .color = scene->theme->ink};
    scene_part(scene, LAYER_OVER);
    if (figure->lined && (figure->notes.size || figure->caption.size))
        scene->height += 0.2 * CELL;
    lettering.size = 0.8 * points / scene->scale;
    add_beneath(scene, &figure->notes, lettering, note_joint(figure));
    lettering.size = points / scene->scale;
    add_beneath(scene, &figure->caption, lettering, NULL);
    return scene->failed ? GK_ERROR_MEMORY : GK_OK;
}
