/* Adds boxes and their elements to a list, joins boxes, and keeps the pages of anchors. */
#include "book/pdf/boxes.h"

#include <math.h>
#include <stdlib.h>

void boxes_add(struct box_list *boxes, struct box box)
{
    boxes->failed |= !ARRAY_ADD(boxes->list, boxes->count, boxes->capacity, box);
}

struct box *boxes_get(struct box_list *boxes, size_t index)
{
    return index < boxes->count ? &boxes->list[index] : &boxes->spare;
}

struct box *boxes_last(struct box_list *boxes)
{
    return boxes_get(boxes, boxes->count - 1);
}

static void append_elements(struct box_list *boxes, struct box *box, size_t first, size_t last)
{
    if (!first)
        return;
    *(box->last_element ? &boxes->elements[box->last_element].next : &box->first_element) = first;
    box->last_element = last;
}

void boxes_add_element(struct box_list *boxes, size_t box, struct element element)
{
    if (!ARRAY_ROOM(boxes->elements, boxes->element_capacity, boxes->element_count + 2)) {
        boxes->failed = true;
        return;
    }
    boxes->elements[++boxes->element_count] = element;
    append_elements(boxes, boxes_get(boxes, box), boxes->element_count, boxes->element_count);
}

void boxes_add_rule(struct box_list *boxes, size_t box, struct point at, double width,
                    double height)
{
    boxes_add_element(boxes, box, (struct element){ELEMENT_RULE, at, .size = {width, height}});
}

void boxes_add_anchor(struct box_list *boxes, size_t box, struct point at, const char *name)
{
    struct map_key *anchor = map_put(&boxes->anchors, name, strlen(name));
    boxes->failed |= !anchor;
    if (anchor)
        anchor->value = box;
    boxes_add_element(boxes, box, (struct element){ELEMENT_ANCHOR, at, .text = name});
}

size_t boxes_anchor_page(const struct box_list *boxes, const char *name)
{
    const size_t index = map_find(&boxes->anchors, name, strlen(name));
    const size_t box = index == MAP_NONE ? NONE : boxes->anchors.keys[index].value;
    return box < boxes->placed ? boxes->list[box].page : NONE;
}

size_t boxes_cite_page(struct box_list *boxes, const char *name)
{
    const size_t page = boxes_anchor_page(boxes, name);
    if (page != NONE)
        return boxes->first_page + page;
    const struct map_key *guess = map_put(boxes->guesses, name, strlen(name));
    boxes->failed |= !guess;
    return boxes->first_page + (guess ? guess->value : 0);
}

bool boxes_check_guesses(struct box_list *boxes)
{
    bool right = true;
    for (size_t i = 0; i < boxes->guesses->count; i++) {
        struct map_key *guess = &boxes->guesses->keys[i];
        const size_t guessed = guess->value, page = boxes_anchor_page(boxes, guess->text);
        guess->value = page == NONE ? 0 : page;
        right &= guess->value == guessed;
    }
    return right;
}

double boxes_join(struct box_list *boxes, size_t first)
{
    if (first >= boxes->count)
        boxes_add(boxes, (struct box){0});
    struct box *whole = boxes_get(boxes, first);
    for (size_t i = first + 1; i < boxes->count; i++) {
        const struct box *part = &boxes->list[i];
        for (size_t element = part->first_element; element; element = boxes->elements[element].next)
            boxes->elements[element].at.y += whole->height + part->space;
        append_elements(boxes, whole, part->first_element, part->last_element);
        whole->height += part->space + part->height;
    }
    boxes->count = MIN(boxes->count, first + 1);
    return whole->height;
}

void boxes_put_beside(struct box_list *boxes, size_t first, size_t second)
{
    size_t end = second;
    for (size_t i = second; i < boxes->count; i++) {
        const struct box part = boxes->list[i];
        const size_t line = first + (i - second);
        if (line >= second) {
            boxes->list[end++] = part;
            continue;
        }
        append_elements(boxes, &boxes->list[line], part.first_element, part.last_element);
        boxes->list[line].height = fmax(boxes->list[line].height, part.height);
    }
    boxes->count = MIN(boxes->count, end);
}

void boxes_keep_ends(struct box_list *boxes, size_t first)
{
    if (boxes->count > first + 1)
        boxes->list[first].keep = boxes->list[boxes->count - 2].keep = true;
}

void boxes_release(struct box_list *boxes)
{
    g_slist_free_full(boxes->layouts, g_object_unref);
    map_release(&boxes->anchors);
    free(boxes->list);
    free(boxes->elements);
    free(boxes->order);
}
