/* Lays both players' sheets side by side, so that one search can choose wherever they differ. */
#include "repair/sheet.h"

#include <stdlib.h>

enum { WORDS_TO_COMPARE_VIEWS = 40, MOST_DIFFERENCES = 48, LONGEST_TAIL = 2 };

/* The edit distances between the ends of two lists of words. */
struct alignment {
    struct word *ours, *theirs;
    size_t our_count, their_count;
    uint16_t *distances;
};

static bool agree(const struct word *a, const struct word *b)
{
    return a->written && a->identity == b->identity;
}

static uint16_t *distance(const struct alignment *alignment, size_t ours, size_t theirs)
{
    return &alignment->distances[ours * (alignment->their_count + 1) + theirs];
}

static unsigned distance_if_paired(const struct alignment *alignment, size_t ours, size_t theirs)
{
    return (unsigned)*distance(alignment, ours + 1, theirs + 1) +
           !agree(&alignment->ours[ours], &alignment->theirs[theirs]);
}

static unsigned least(size_t a, size_t b)
{
    return (unsigned)(a < b ? a : b);
}

/* Either sheet may stop early, so what is left over at the end counts little. */
static unsigned align(struct alignment *alignment, const struct view *ours,
                      const struct view *theirs, size_t most)
{
    const size_t rows = least(ours->count, most), columns = least(theirs->count, most);
    *alignment =
        (struct alignment){ours->words, theirs->words, rows, columns, alignment->distances};
    for (size_t i = rows + 1; i--;)
        for (size_t j = columns + 1; j--;)
            *distance(alignment, i, j) =
                (uint16_t)(i == rows || j == columns ? least(rows - i + columns - j, LONGEST_TAIL)
                                                     : least(distance_if_paired(alignment, i, j),
                                                             least(*distance(alignment, i + 1, j),
                                                                   *distance(alignment, i, j + 1)) +
                                                                 1));
    return *distance(alignment, 0, 0);
}

/* The other sheet's items are in another record, so its words bring no commands. */
static struct word borrowed(const struct word *theirs)
{
    struct word word = *theirs;
    word.has_commands = false;
    return word;
}

static struct word paired(struct word *ours, const struct word *theirs, struct word *twin)
{
    struct word word = *ours;
    *twin = borrowed(theirs);
    word.confirmed = agree(ours, theirs);
    if (!ours->written && theirs->written && !ours->has_commands)
        return *twin;
    word.twin = word.confirmed || !theirs->written ? NULL : twin;
    return word;
}

static bool interleave(struct sheet *sheet, const struct alignment *alignment, struct view *view)
{
    struct word *twins = sheet_take(sheet, alignment->their_count, sizeof *twins);
    view->words =
        sheet_take(sheet, alignment->our_count + alignment->their_count, sizeof *view->words);
    view->count = 0;
    for (size_t i = 0, j = 0; twins && view->words && i < alignment->our_count;) {
        struct word *word = &view->words[view->count++];
        const unsigned here = *distance(alignment, i, j);
        if (j == alignment->their_count) {
            *word = alignment->ours[i++];
            word->optional = alignment->our_count - i < LONGEST_TAIL;
        } else if (here == distance_if_paired(alignment, i, j)) {
            *word = paired(&alignment->ours[i++], &alignment->theirs[j], &twins[j]);
            j++;
        } else {
            *word = here == *distance(alignment, i + 1, j) + 1U ? alignment->ours[i++]
                                                                : borrowed(&alignment->theirs[j++]);
            word->optional = true;
        }
    }
    return twins && view->words;
}

size_t sheets_merge(struct sheet *ours, const struct sheet *theirs, struct view merged[MOST_VIEWS])
{
    const size_t our_count = ours->views[0].count, their_count = theirs->views[0].count;
    struct alignment alignment = {
        .distances = malloc((our_count + 1) * (their_count + 1) * sizeof *alignment.distances)};
    size_t count = 0;
    ours->failed |= !alignment.distances;
    for (const struct view *view = ours->views;
         view < ours->views + ours->view_count && !ours->failed; view++) {
        const struct view *closest = theirs->views;
        unsigned closest_distance = UINT16_MAX;
        for (const struct view *other = closest; other < theirs->views + theirs->view_count;
             other++) {
            const unsigned apart = align(&alignment, view, other, WORDS_TO_COMPARE_VIEWS);
            if (apart < closest_distance) {
                closest = other;
                closest_distance = apart;
            }
        }
        const unsigned differences = align(&alignment, view, closest, MOST_WORDS);
        merged[count] = (struct view){.cost = view->cost + closest->cost};
        if (differences <=
            least(LONGEST_TAIL + least(our_count, their_count) / 2, MOST_DIFFERENCES))
            count += interleave(ours, &alignment, &merged[count]);
    }
    free(alignment.distances);
    return count;
}
