/* Compares the two players' score sheets of a game. It tells by their headers whether two sheets
 * belong together, and aligns their moves so that one search can choose between them wherever they
 * differ. */
#include "base/chars.h"
#include "repair/score_sheet.h"

#include <gounki/repair.h>
#include <stdlib.h>
#include <strings.h>

/* ---- Headers ---- */

/* Finds the next run of letters or of digits from `*at` on, without leading zeros. Gives its size.
 */
static size_t next_name_part(const char **at)
{
    while (**at && !is_alnum(**at) && !(**at & 0x80))
        ++*at;
    while (**at == '0' && is_digit((*at)[1]))
        ++*at;
    size_t size = strspn(*at, "0123456789");
    if (!size)
        while (is_letter((*at)[size]) || (*at)[size] & 0x80)
            size++;
    return size;
}

/* Whether each part of `name` equals a part of `full` or, if it is letters, begins one. The order
 * does not matter, so "Smith, J." is short for "John Smith". */
static bool is_short_for(const char *name, const char *full)
{
    for (size_t size; (size = next_name_part(&name)) != 0; name += size) {
        const char *at = full;
        size_t other;
        while ((other = next_name_part(&at)) != 0 &&
               (strncasecmp(name, at, size) != 0 || (is_digit(*name) && other != size)))
            at += other;
        if (!other)
            return false;
    }
    return true;
}

/* Whether two values have the same parts for as long as both go on, as rounds "3" and "3.1" do. */
static bool starts_alike(const char *a, const char *b)
{
    for (size_t size, other; (size = next_name_part(&a)) != 0 && (other = next_name_part(&b)) != 0;
         a += size, b += size)
        if (size != other || strncasecmp(a, b, size) != 0)
            return false;
    return true;
}

/* The value of a key, or NULL if it is absent or says nothing, as "?" does. */
static const char *known_value(const gk_record *record, const char *key)
{
    const char *const value = gk_record_meta(record, key), *at = value;
    return value && next_name_part(&at) ? value : NULL;
}

gk_repair_match gk_repair_match_headers(const gk_record *record, const gk_record *other)
{
    enum { LONGEST_COMPARED = 200 }; /* the comparison of parts takes quadratic time */
    static const char *const keys[] = {"white", "black", "round", "board", "table", "date"};
    gk_repair_match match = {0};
    unsigned most = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *const ours = known_value(record, keys[i]);
        const char *const theirs = known_value(other, keys[i]);
        const bool is_name = i < 2;
        most += ours ? 2 : 0;
        if (!ours || !theirs)
            continue;
        const size_t shorter = strlen(ours) < strlen(theirs) ? strlen(ours) : strlen(theirs);
        if (same_word(ours, theirs))
            match.agreement += 2;
        else if (is_name ? shorter <= LONGEST_COMPARED &&
                               (is_short_for(ours, theirs) || is_short_for(theirs, ours))
                         : starts_alike(ours, theirs))
            match.agreement++;
        else
            match.contradicts = true;
    }
    match.is_complete = most && match.agreement == most;
    return match;
}

/* ---- Moves ---- */

enum { WORDS_TO_COMPARE_READINGS = 40, MOST_DIFFERENCES = 48, LONGEST_TAIL = 2 };

/* For each pair of places in the two lists of words, `distances` holds the edit distance between
 * the rest of one list and the rest of the other. */
struct sheet_alignment {
    struct sheet_word *ours, *theirs;
    size_t our_count, their_count;
    uint16_t *distances;
};

static bool agree(const struct sheet_word *a, const struct sheet_word *b)
{
    return a->written && a->identity == b->identity;
}

static uint16_t *distance(const struct sheet_alignment *alignment, size_t ours, size_t theirs)
{
    return &alignment->distances[ours * (alignment->their_count + 1) + theirs];
}

static unsigned distance_if_paired(const struct sheet_alignment *alignment, size_t ours,
                                   size_t theirs)
{
    return (unsigned)*distance(alignment, ours + 1, theirs + 1) +
           !agree(&alignment->ours[ours], &alignment->theirs[theirs]);
}

static unsigned least(size_t a, size_t b)
{
    return (unsigned)(a < b ? a : b);
}

/* Fills in the distances for the first `most` words of each reading, and gives the distance between
 * the two. Either sheet may stop early, so words that are left over at the end count little. */
static unsigned align(struct sheet_alignment *alignment, const struct sheet_reading *ours,
                      const struct sheet_reading *theirs, size_t most)
{
    const size_t rows = least(ours->count, most), columns = least(theirs->count, most);
    *alignment =
        (struct sheet_alignment){ours->words, theirs->words, rows, columns, alignment->distances};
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

/* A word of the other sheet brings no commands, since those are items of another record. */
static struct sheet_word without_commands(const struct sheet_word *theirs)
{
    struct sheet_word word = *theirs;
    word.has_commands = false;
    return word;
}

/* Combines two aligned words. If the sheets have different moves, ours gets theirs as its
 * alternative. If only theirs is readable, it replaces ours unless ours has commands. */
static struct sheet_word paired(struct sheet_word *ours, const struct sheet_word *theirs,
                                struct sheet_word *alternative)
{
    struct sheet_word word = *ours;
    *alternative = without_commands(theirs);
    word.on_both = agree(ours, theirs);
    if (!ours->written && theirs->written && !ours->has_commands)
        return *alternative;
    word.alternative = word.on_both || !theirs->written ? NULL : alternative;
    return word;
}

/* Builds one reading from the aligned words of both sheets. Gives false if memory ran out. */
static bool interleave(struct score_sheet *sheet, const struct sheet_alignment *alignment,
                       struct sheet_reading *reading)
{
    struct sheet_word *alternatives =
        sheet_allocate(sheet, alignment->their_count, sizeof *alternatives);
    reading->words = sheet_allocate(sheet, alignment->our_count + alignment->their_count,
                                    sizeof *reading->words);
    reading->count = 0;
    for (size_t i = 0, j = 0; alternatives && reading->words && i < alignment->our_count;) {
        struct sheet_word *word = &reading->words[reading->count++];
        const unsigned here = *distance(alignment, i, j);
        if (j == alignment->their_count) {
            *word = alignment->ours[i++];
            word->only_on_one = alignment->our_count - i < LONGEST_TAIL;
        } else if (here == distance_if_paired(alignment, i, j)) {
            *word = paired(&alignment->ours[i++], &alignment->theirs[j], &alternatives[j]);
            j++;
        } else {
            *word = here == *distance(alignment, i + 1, j) + 1U
                        ? alignment->ours[i++]
                        : without_commands(&alignment->theirs[j++]);
            word->only_on_one = true;
        }
    }
    return alternatives && reading->words;
}

size_t sheets_merge(struct score_sheet *ours, const struct score_sheet *theirs,
                    struct sheet_reading merged[MOST_READINGS])
{
    const size_t our_count = ours->readings[0].count, their_count = theirs->readings[0].count;
    struct sheet_alignment alignment = {
        .distances = malloc((our_count + 1) * (their_count + 1) * sizeof *alignment.distances)};
    size_t count = 0;
    ours->failed |= !alignment.distances;
    for (const struct sheet_reading *reading = ours->readings;
         reading < ours->readings + ours->reading_count && !ours->failed; reading++) {
        const struct sheet_reading *closest = theirs->readings;
        unsigned closest_distance = UINT16_MAX;
        for (const struct sheet_reading *other = closest;
             other < theirs->readings + theirs->reading_count; other++) {
            const unsigned apart = align(&alignment, reading, other, WORDS_TO_COMPARE_READINGS);
            if (apart < closest_distance) {
                closest = other;
                closest_distance = apart;
            }
        }
        const unsigned differences = align(&alignment, reading, closest, MOST_WORDS);
        merged[count] = (struct sheet_reading){.cost = reading->cost + closest->cost};
        if (differences <=
            least(LONGEST_TAIL + least(our_count, their_count) / 2, MOST_DIFFERENCES))
            count += interleave(ours, &alignment, &merged[count]);
    }
    free(alignment.distances);
    return count;
}
