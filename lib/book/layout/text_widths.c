/* How wide words, columns and code are, as far as that can be told without a font. */
#include "book/layout/layout.h"

#include "base/chars.h"

#include <math.h>

#define PAGE_CITATION_EMS 3.3 /* such as " (p. 12)" */
#define CODE_ADVANCE (0.61 * CODE_SCALE)

struct width_range estimate_words(const struct document *document, struct words words)
{
    struct width_range need = {0, 0};
    double unbroken = 0;
    for (size_t i = 0; i < words.count; i++) {
        const gk_part *word = &words.list[i];
        for (const char *at = word->text; *at;) {
            const size_t size = word->kind == GK_PART_TEXT ? strcspn(at + 1, " ") + 1 : strlen(at);
            const double ems =
                word->kind == GK_PART_PIECE
                    ? piece_size(&document->pieces[word->item], 1).x
                    : estimate_width(at, size) + (word->style & CITES_PAGE ? PAGE_CITATION_EMS : 0);
            unbroken = *at == ' ' ? ems - estimate_width(" ", 1) : unbroken + ems;
            need = (struct width_range){fmax(need.least, unbroken), need.most + ems};
            at += size;
        }
    }
    return need;
}

struct width_range estimate_column(const struct document *document, const gk_part *table,
                                   size_t column)
{
    struct width_range widest = {0, 0};
    size_t index = 0;
    for (const gk_part *cell = table; (cell = next_cell(cell)) != NULL;) {
        if (index++ % table->number != column)
            continue;
        const struct width_range need = estimate_words(document, block_words(cell));
        widest = (struct width_range){fmax(widest.least, need.least), fmax(widest.most, need.most)};
    }
    return widest;
}

double estimate_table(const struct document *document, const gk_part *table, double longest,
                      double gap)
{
    double ems = 0;
    for (size_t column = 0; column < table->number; column++) {
        const struct width_range need = estimate_column(document, table, column);
        ems += fmax(need.least, fmin(need.most, longest)) + gap;
    }
    return ems;
}

double share_width(struct width_range *columns, size_t count, double width, double gap)
{
    /* A word wider than `longest` is broken, so that the whole table need not shrink for it. */
    const double longest = width / 2, gaps = gap * (double)(count - 1);
    struct width_range total = {gaps, gaps};
    for (size_t i = 0; i < count; i++) {
        columns[i].least = fmin(columns[i].least, longest) + 0.1;
        columns[i].most += 0.1;
        total = (struct width_range){total.least + columns[i].least, total.most + columns[i].most};
    }
    /* Where there is room, a narrow column such as one of names is not wrapped for a wide one. */
    for (size_t i = 0; i < count; i++) {
        const double more = columns[i].most - columns[i].least;
        if (more > 0 && columns[i].most < width / (double)count &&
            total.least + more < 0.6 * width) {
            columns[i].least += more;
            total.least += more;
        }
    }
    /* A little smaller type is better than wrapped cells. */
    const double shrink = fmin(1, width / (total.most * 0.85 <= width ? total.most : total.least));
    const double spare = total.most - total.least;
    const double share = spare > 0 ? fmin(1, (width / shrink - total.least) / spare) : 0;
    for (size_t i = 0; i < count; i++)
        columns[i].most =
            shrink * (columns[i].least + share * (columns[i].most - columns[i].least));
    return shrink;
}

double code_shrink(struct words lines, double ems)
{
    double longest = 1;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.list[i].text;
        longest = fmax(longest, (double)utf8_width(line, strlen(line)));
    }
    return fmax(0.7, fmin(SMALL, ems / (CODE_ADVANCE * longest)));
}
