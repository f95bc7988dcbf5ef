/* Adds paths and text to a scene. */
#include "draw/scene/scene.h"

#include <stdlib.h>

void scene_clear(struct scene *scene)
{
    scene->shape_count = scene->segment_count = scene->open_path = 0;
    scene->failed = false;
    gk_text_clear(&scene->strings);
}

void scene_release(struct scene *scene)
{
    free(scene->shapes);
    free(scene->segments);
    text_release(&scene->strings);
    *scene = (struct scene){0};
}

void scene_pad(struct scene *scene, const double margins[4])
{
    const double left = margins[3] / scene->scale, top = margins[0] / scene->scale;
    scene->width += left + margins[1] / scene->scale;
    scene->height += top + margins[2] / scene->scale;
    if (left <= 0 && top <= 0)
        return;
    scene->corner = (struct point){scene->corner.x + left, scene->corner.y + top};
    for (size_t i = 0; i < scene->segment_count; i++) {
        scene->segments[i].at.x += left;
        scene->segments[i].at.y += top;
    }
    for (size_t i = 0; i < scene->shape_count; i++)
        if (scene->shapes[i].is_text) {
            scene->shapes[i].lettering.at.x += left;
            scene->shapes[i].lettering.at.y += top;
        }
}

void scene_part(struct scene *scene, enum layer layer)
{
    scene->layer = layer;
    scene->new_part = true;
}

static void add_segment(struct scene *scene, enum verb verb, struct point at, double radius)
{
    scene->failed |= !ARRAY_ADD(scene->segments, scene->segment_count, scene->segment_capacity,
                                (struct segment){verb, at, radius});
}

static void add_shape(struct scene *scene, struct shape shape)
{
    shape.layer = scene->layer;
    shape.starts_part = scene->new_part;
    scene->new_part = false;
    scene->failed |= !ARRAY_ADD(scene->shapes, scene->shape_count, scene->shape_capacity, shape);
}

void scene_move(struct scene *scene, struct point at)
{
    add_segment(scene, VERB_MOVE, at, 0);
}

void scene_line(struct scene *scene, struct point at)
{
    add_segment(scene, VERB_LINE, at, 0);
}

void scene_close(struct scene *scene)
{
    add_segment(scene, VERB_CLOSE, (struct point){0, 0}, 0);
}

void scene_segment(struct scene *scene, struct point from, struct point to)
{
    scene_move(scene, from);
    scene_line(scene, to);
}

void scene_circle(struct scene *scene, struct point centre, double radius)
{
    add_segment(scene, VERB_CIRCLE, centre, radius);
}

void scene_box(struct scene *scene, struct point corner, struct point opposite)
{
    scene_segment(scene, corner, (struct point){opposite.x, corner.y});
    scene_line(scene, opposite);
    scene_line(scene, (struct point){corner.x, opposite.y});
    scene_close(scene);
}

void scene_square(struct scene *scene, struct point centre, double half)
{
    scene_box(scene, (struct point){centre.x - half, centre.y - half},
              (struct point){centre.x + half, centre.y + half});
}

void scene_paint(struct scene *scene, struct pen pen)
{
    const size_t count = scene->segment_count - scene->open_path;
    if (pen.width < scene->finest)
        pen.width = scene->finest;
    if (count)
        add_shape(scene, (struct shape){.first = scene->open_path, .count = count, .pen = pen});
    scene->open_path = scene->segment_count;
}

void scene_fill(struct scene *scene, rgb color)
{
    scene_paint(scene, (struct pen){.fill = color, .stroke = RGB_NONE});
}

void scene_stroke(struct scene *scene, rgb color, double width)
{
    scene_outline(scene, RGB_NONE, color, width);
}

void scene_outline(struct scene *scene, rgb fill, rgb stroke, double width)
{
    scene_paint(scene, (struct pen){.fill = fill, .stroke = stroke, .width = width});
}

void scene_rounded(struct scene *scene, rgb fill, rgb stroke, double width)
{
    scene_paint(scene, (struct pen){.fill = fill, .stroke = stroke, .width = width, .round = true});
}

void scene_text(struct scene *scene, struct lettering lettering, const char *text, size_t size)
{
    const size_t first = scene->strings.size;
    text_add(&scene->strings, text, size);
    text_char(&scene->strings, '\0');
    scene->failed |= scene->strings.failed;
    if (size)
        add_shape(
            scene,
            (struct shape){.is_text = true, .first = first, .count = size, .lettering = lettering});
}
