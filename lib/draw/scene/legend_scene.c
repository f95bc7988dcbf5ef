/* Lays out the figures that have no board: one stack, and the legend. */
#include "draw/scene/painter.h"

#define RIM 4.0 /* round a stack, for its outline */
#define CAPTIONED_WIDTH (3 * CELL)
#define ENTRY_WIDTH 300.0
#define ENTRY_HEIGHT 262.0
#define LEGEND_MARGIN 10.0

enum { ENTRIES_ACROSS = 3 };

struct point stacks_size(const struct figure *figure)
{
    const int down = LEGEND_ENTRIES / ENTRIES_ACROSS;
    if (figure->kind == FIGURE_LEGEND)
        return (struct point){ENTRIES_ACROSS * ENTRY_WIDTH + 2 * LEGEND_MARGIN,
                              down * ENTRY_HEIGHT + 2 * LEGEND_MARGIN};
    const double side = 2 * (pieces_half_width(figure->spots) + RIM);
    return (struct point){figure->caption.size ? CAPTIONED_WIDTH : side, side};
}

/* Paints White's and Black's stack side by side, above the stack's letters and name. */
static void paint_entry(struct scene *scene, int index, struct point top)
{
    const struct legend_entry *entry = &legend_entries[index];
    struct spot spot = scene->figure->spots[index];
    for (spot.owner = GK_WHITE; spot.owner <= GK_BLACK; spot.owner++)
        paint_spot_pieces(scene, &spot, shifted(top, spot.owner == GK_WHITE ? -58 : 58, 62), 1.15,
                          false);
    struct lettering lettering = {.at = shifted(top, 0, 154),
                                  .size = 42,
                                  .squeeze = 1,
                                  .room = 0.96 * ENTRY_WIDTH,
                                  .color = scene->theme->ink};
    scene_text(scene, lettering, entry->letters, strlen(entry->letters));
    lettering.at.y += 44;
    lettering.size = 37;
    const char *name = language_word(scene->figure->language, entry->phrase);
    /* A long name is made smaller, so that two lines hold it and no word is broken. */
    double ems = estimate_width(name, strlen(name)) / 1.6;
    for (const char *word = name; *word; word += strspn(word, " ")) {
        ems = fmax(ems, 1.01 * estimate_width(word, strcspn(word, " ")));
        word += strcspn(word, " ");
    }
    lettering.size = fmin(lettering.size, lettering.room / ems);
    scene_add_lines(scene, name, lettering, NULL);
}

void paint_stacks(struct scene *scene)
{
    scene_part(scene, LAYER_PIECES);
    if (scene->figure->kind == FIGURE_PIECE)
        paint_spot_pieces(scene, scene->figure->spots,
                          (struct point){scene->width / 2, scene->height / 2}, 1, false);
    for (int i = 0; scene->figure->kind == FIGURE_LEGEND && i < LEGEND_ENTRIES; i++) {
        const int across = i % ENTRIES_ACROSS, down = i / ENTRIES_ACROSS;
        paint_entry(scene, i,
                    (struct point){LEGEND_MARGIN + (across + 0.5) * ENTRY_WIDTH,
                                   LEGEND_MARGIN + down * ENTRY_HEIGHT});
    }
}
