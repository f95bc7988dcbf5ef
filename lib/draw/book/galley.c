/* Adds boxes to a galley, and puts them together. */
#include "draw/book/galley.h"

#include <math.h>
#include <stdlib.h>

void galley_add(struct galley *galley, struct box box)
{
    if (ARRAY_ROOM(galley->boxes, galley->capacity, galley->count + 1))
        galley->boxes[galley->count++] = box;
    else
        galley->failed = true;
}

struct box *galley_box(struct galley *galley, size_t index)
{
    return index < galley->count ? &galley->boxes[index] : &galley->spare;
}

struct box *galley_last(struct galley *galley)
{
    return galley_box(galley, galley->count - 1);
}

static void append_inks(struct galley *galley, struct box *box, size_t first, size_t last)
{
    if (!first)
        return;
    *(box->last_ink ? &galley->inks[box->last_ink].next : &box->first_ink) = first;
    box->last_ink = last;
}

void galley_ink(struct galley *galley, size_t box, struct ink ink)
{
    if (!ARRAY_ROOM(galley->inks, galley->ink_capacity, galley->ink_count + 2)) {
        galley->failed = true;
        return;
    }
    galley->inks[++galley->ink_count] = ink;
    append_inks(galley, galley_box(galley, box), galley->ink_count, galley->ink_count);
}

double galley_fuse(struct galley *galley, size_t first)
{
    if (first >= galley->count)
        galley_add(galley, (struct box){0});
    struct box *whole = galley_box(galley, first);
    for (size_t i = first + 1; i < galley->count; i++) {
        const struct box *part = &galley->boxes[i];
        for (size_t ink = part->first_ink; ink; ink = galley->inks[ink].next)
            galley->inks[ink].at.y += whole->height + part->space;
        append_inks(galley, whole, part->first_ink, part->last_ink);
        whole->height += part->space + part->height;
    }
    galley->count = MIN(galley->count, first + 1);
    return whole->height;
}

void galley_beside(struct galley *galley, size_t first, size_t second)
{
    size_t end = second;
    for (size_t i = second; i < galley->count; i++) {
        const struct box part = galley->boxes[i];
        const size_t line = first + (i - second);
        if (line >= second) {
            galley->boxes[end++] = part;
            continue;
        }
        append_inks(galley, &galley->boxes[line], part.first_ink, part.last_ink);
        galley->boxes[line].height = fmax(galley->boxes[line].height, part.height);
    }
    galley->count = MIN(galley->count, end);
}

void galley_bind_ends(struct galley *galley, size_t first)
{
    if (galley->count > first + 1)
        galley->boxes[first].keep = galley->boxes[galley->count - 2].keep = true;
}

void galley_release(struct galley *galley)
{
    if (galley->layouts)
        g_ptr_array_unref(galley->layouts);
    fonts_free(galley->fonts);
    hyphens_release(&galley->hyphens);
    free(galley->boxes);
    free(galley->inks);
    free(galley->order);
}
