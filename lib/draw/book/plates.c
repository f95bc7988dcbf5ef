/* Rows of figures and grids of puzzles, as boxes. */
#include "draw/book/makeup.h"

#include "base/chars.h"

#include <math.h>
#include <stdlib.h>

/* A note such as "52 at 14" is not broken. */
static void add_notes(struct galley *galley, const gk_text *notes, const struct setting *setting)
{
    struct run *runs = NULL;
    size_t count = 0, capacity = 0;
    struct arena arena = {0};
    const char *joint = strstr(text_string(notes), LONG_NOTE_BREAK) ? LONG_NOTE_BREAK : NOTE_BREAK;
    for (const char *at = text_string(notes); *at && !galley->failed;) {
        const char *mark = strstr(at, joint);
        const size_t size = mark ? (size_t)(mark - at) + strlen(joint) - 1 : strlen(at);
        const char *note = arena_copy(&arena, at, size);
        galley->failed |= !note || !ARRAY_ROOM(runs, capacity, count + 2);
        if (galley->failed)
            break;
        const bool fits = estimate_width(note, size) * setting->size < setting->width;
        runs[count++] = (struct run){.kind = fits ? RUN_MOVE : RUN_TEXT, .text = note};
        runs[count++] = (struct run){.text = " "};
        at += size + (mark != NULL);
    }
    galley_set(galley, runs, count ? count - 1 : 0, setting);
    arena_release(&arena);
    free(runs);
}

/* The plates of one line, and where the first one's room starts. */
struct shelf {
    const struct plate *plates;
    size_t count;
    double left;
    const struct row_plan *row;
};

static struct setting setting_for(const struct shelf *shelf, size_t index, enum face face,
                                  double scale)
{
    const struct row_plan *row = shelf->row;
    return (struct setting){.face = face,
                            .size = scale * row->type_size,
                            .left = shelf->left + (double)index * (row->slot + row->gap),
                            .width = row->slot,
                            .alignment = ALIGN_CENTRE,
                            .keep = true};
}

static void add_titles(struct makeup *makeup, const struct shelf *shelf)
{
    const size_t first = makeup->galley.count;
    for (size_t i = 0; i < shelf->count; i++) {
        const struct setting setting = setting_for(shelf, i, FACE_BOLD, 1);
        const size_t second = makeup->galley.count;
        set_runs(makeup, shelf->plates[i].title, &setting);
        galley_beside(&makeup->galley, first, second);
    }
}

/* Adds one box. The boards stand on its foot, so that their captions are in line, unless they hang
 * from its top. */
static void add_boards(struct makeup *makeup, const struct shelf *shelf, bool hanging)
{
    struct galley *galley = &makeup->galley;
    const size_t box = galley->count;
    double height = 0;
    for (size_t i = 0; i < shelf->count; i++)
        height = fmax(height, plate_size(&shelf->plates[i], shelf->row).y);
    galley_add(galley, (struct box){.height = height + 1, .keep = true});
    for (size_t i = 0; i < shelf->count; i++) {
        const struct plate *plate = &shelf->plates[i];
        const struct point size = plate_size(plate, shelf->row);
        const struct point at = {setting_for(shelf, i, FACE_TEXT, 1).left +
                                     (shelf->row->slot - size.x) / 2,
                                 hanging ? 0 : height - size.y};
        galley_ink(galley, box, (struct ink){INK_PLATE, at, size, .plate = plate});
        if (plate->anchor)
            galley_ink(galley, box, (struct ink){INK_ANCHOR, at, .text = plate->anchor});
        if (plate->chapter == NONE)
            continue;
        anchor_chapter(makeup, box, "puzzle", plate->chapter);
        galley_ink(galley, box,
                   (struct ink){INK_LINK, at, size,
                                .text = link_to_chapter(makeup, "game", plate->chapter)});
    }
}

static void add_captions(struct makeup *makeup, const struct shelf *shelf, bool hanging)
{
    struct galley *galley = &makeup->galley;
    const size_t first = galley->count;
    const double tallest = galley_last(galley)->height - 1;
    for (size_t i = 0; i < shelf->count; i++) {
        const struct plate *plate = &shelf->plates[i];
        const size_t second = galley->count;
        struct setting setting = setting_for(shelf, i, FACE_TEXT, 0.82);
        if (plate->figure)
            add_notes(galley, &plate->figure->notes, &setting);
        else
            galley_add(galley, (struct box){.height = 0.25 * setting.size, .keep = true});
        setting = setting_for(shelf, i, FACE_ITALIC, SMALL);
        setting.label = plate->label;
        set_runs(makeup, plate->caption, &setting);
        if (shelf->count == 1)
            continue;
        /* A caption comes up to its own board. */
        galley_fuse(galley, second);
        const double rise = hanging ? tallest - plate_size(plate, shelf->row).y : 0;
        struct box *box = galley_last(galley);
        for (size_t ink = box->first_ink; ink; ink = galley->inks[ink].next)
            galley->inks[ink].at.y -= rise;
        box->height = fmax(0, box->height - rise);
        galley_beside(galley, first, second);
    }
}

static struct shelf shelf_at(const struct makeup *makeup, const struct block *block,
                             const struct row_plan *row, size_t first)
{
    return (struct shelf){&makeup->book->document.plates[first],
                          MIN(row->across, block->content.end - first), makeup->left, row};
}

void make_up_figures(struct makeup *makeup, const struct block *block)
{
    struct galley *galley = &makeup->galley;
    const struct row_plan row = plan_row(makeup->book, makeup->plan, block, makeup->width);
    for (size_t at = block->content.first; at < block->content.end; at += row.across) {
        struct shelf shelf = shelf_at(makeup, block, &row, at);
        const struct figure *figure = shelf.plates->figure;
        const size_t first = galley->count;
        shelf.left += (double)(row.across - shelf.count) * (row.slot + row.gap) / 2;
        add_boards(makeup, &shelf, false);
        add_captions(makeup, &shelf, false);
        struct box *box = galley_box(galley, first);
        box->space =
            (figure && !figure->lined && !makeup->book->article ? 0.1 : 0.6) * row.type_size;
        box->floats = block->floats && shelf.count == block->content.end - block->content.first;
        box->barrier = true;
        galley_last(galley)->height += 0.45 * row.type_size;
        galley_last(galley)->keep = false;
    }
}

/* Titles start on one line and boards on another, whatever their sizes. Every page of puzzles has
 * rows of the height that the first leaves under the title. */
void make_up_puzzles(struct makeup *makeup, const struct block *block)
{
    struct galley *galley = &makeup->galley;
    const struct page_plan *plan = makeup->plan;
    const bool paged = has_puzzle_pages(makeup->book);
    if (paged && makeup->position.y > plan->text_height / 3)
        turn_page(makeup);
    const double height = paged ? plan->text_height - makeup->position.y : 0.9 * plan->text_height;
    const struct row_plan row = plan_grid(makeup->book, plan, block, makeup->width, height);
    for (size_t at = block->content.first, rows = 0; at < block->content.end; at += row.across) {
        const struct shelf shelf = shelf_at(makeup, block, &row, at);
        if (paged && rows && rows % block->down == 0)
            turn_page(makeup);
        rows++;
        const size_t first = galley->count;
        add_titles(makeup, &shelf);
        add_boards(makeup, &shelf, true);
        add_captions(makeup, &shelf, true);
        double used = 0;
        for (size_t i = first; i < galley->count; i++)
            used += galley->boxes[i].height;
        galley_box(galley, first)->space = paged ? 0 : 0.7 * plan->type_size;
        galley_box(galley, first)->barrier = true;
        galley_last(galley)->height += fmax(paged ? row.height - used : 0, 0.3 * row.type_size);
        galley_last(galley)->keep = false;
    }
}
