/* What one written move may have been meant as, whatever the position. */
#include "base/chars.h"
#include "repair/sheet.h"
#include "rules/point.h"

#include <stdlib.h>

enum { MOST_GUESSES = 1024, MOST_NEAR_EDITS = 64 };

struct edit {
    size_t at;
    char character;
};

struct guessing {
    const struct sheet *sheet;
    const struct word *word;
    struct guess guesses[MOST_GUESSES];
    struct edit near[MOST_NEAR_EDITS];
    size_t count, near_count, tried;
};

/* Pairs that a hand or a scanner of documents confuses, in lower case. */
static bool look_alike(char a, char b)
{
    static const char pairs[] = "ce bh ad ag bd ao gq 17 27 38 35 68 49 06 08 l1 i1 |1 o0 s5 b6 b8 "
                                "g6 g9 q9 z2 t7 il ij uv mn hn cg od oq ef pr t+ x+ x* +* ., ";
    for (const char *pair = pairs; *pair; pair += 3)
        if ((pair[0] == a && pair[1] == b) || (pair[0] == b && pair[1] == a))
            return true;
    return false;
}

/* On a grid, neighbours are found on the board, since 9 is next to 10 and H is next to J. */
static bool is_near(const struct game *game, char written, char meant)
{
    const bool are_neighbours = is_alnum(written) && abs(written - meant) == 1;
    return written == '?' || look_alike(written, meant) || (are_neighbours && !game->point_moves);
}

static void add(struct guessing *guessing, gk_move written, enum slip slip, unsigned slips,
                int32_t cost)
{
    const struct word *word = guessing->word;
    guessing->tried++;
    if (!written || move_identity(guessing->sheet->game, written) == word->identity)
        return;
    const struct guess guess = {written, word->written ? cost : cost - EVIDENT_IN_WORD,
                                (uint8_t)slip, (uint8_t)slips};
    size_t i = 0;
    while (i < guessing->count && guessing->guesses[i].written != written)
        i++;
    if (i == guessing->count ? i < MOST_GUESSES : guess.cost < guessing->guesses[i].cost) {
        guessing->guesses[i] = guess;
        guessing->count += i == guessing->count;
    }
}

static void add_text(struct guessing *guessing, const struct move_text *text, unsigned slips,
                     int32_t cost)
{
    gk_move written = word_scan(guessing->sheet, guessing->word, text);
    /* A colour that the record gave apart from the text, as SGF does, stays. */
    if (written && guessing->sheet->game->point_moves && guessing->word->written & POINT_NAMES_SIDE)
        written = point_by(written, move_side(guessing->word->written));
    add(guessing, written, SLIP_CHARACTER, slips, cost);
}

/* The word with `removed` bytes at `at` replaced by a character, or by nothing. */
static struct move_text spliced(const struct word *word, size_t at, size_t removed, char character)
{
    struct move_text text = {""};
    const char *const rest = word->text.data + at + removed;
    memcpy(text.data, word->text.data, at);
    text.data[at] = character;
    memcpy(text.data + at + (character != 0), rest, strlen(rest) + 1);
    return text;
}

/* The characters that a move of this game can have, once each and in lower case. */
static void list_alphabet(const struct sheet *sheet, char *out)
{
    const struct state *state = sheet->start.state;
    const bool on_grid = sheet->game->point_moves;
    for (int x = 0; x < (on_grid ? 'z' - 'a' + 1 : state->columns); x++)
        *out++ = (char)('a' + x);
    for (int y = on_grid ? 0 : 1; y <= (on_grid ? 9 : state->rows); y++)
        *out++ = (char)('0' + y);
    stpcpy(out, on_grid ? "*" : "-x*+,out");
}

static void change_characters(struct guessing *guessing, size_t at, size_t size,
                              const char *alphabet)
{
    const struct word *word = guessing->word;
    const char written = to_lower(word->text.data[at]);
    for (; *alphabet; alphabet++) {
        const bool near = is_near(guessing->sheet->game, written, *alphabet);
        const struct move_text text = spliced(word, at, size, *alphabet);
        const size_t count = guessing->count;
        add_text(guessing, &text, 1, near ? COST_NEAR_CHARACTER : COST_ANY_CHARACTER);
        if (near && size == 1 && (guessing->count > count || !word->written) &&
            guessing->near_count < MOST_NEAR_EDITS)
            guessing->near[guessing->near_count++] = (struct edit){at, *alphabet};
    }
}

static void edit_text(struct guessing *guessing)
{
    const struct word *word = guessing->word;
    const char *const data = word->text.data;
    const size_t length = strlen(data);
    char alphabet[64];
    list_alphabet(guessing->sheet, alphabet);
    for (size_t at = 0, size; at <= length; at += size ? size : 1) {
        size = at < length ? utf8_read(data + at, length - at, &(uint32_t){0}) : 0;
        /* A move that lacks a character can seldom be read, but for a digit of a point. */
        for (const char *added = alphabet; *added; added++)
            if (!word->written || (guessing->sheet->game->point_moves && is_digit(*added))) {
                const struct move_text text = spliced(word, at, 0, *added);
                add_text(guessing, &text, 1, COST_ANY_CHARACTER);
            }
        if (!size)
            continue;
        change_characters(guessing, at, size, alphabet);
        struct move_text text = spliced(word, at, size, 0);
        add_text(guessing, &text, 1, COST_ANY_CHARACTER);
        if (size == 1 && at + 1 < length) {
            text = spliced(word, at, 1, data[at + 1]);
            text.data[at + 1] = data[at];
            add_text(guessing, &text, 1, COST_ANY_CHARACTER);
        }
    }
}

/* Two slips in one move. If both are the same, as in c2-c3 for e2-e3, one brought the other on. */
static void edit_twice(struct guessing *guessing)
{
    const char *const data = guessing->word->text.data;
    for (const struct edit *second = guessing->near; second < guessing->near + guessing->near_count;
         second++)
        for (const struct edit *first = guessing->near; first->at < second->at; first++) {
            const bool alike =
                first->character == second->character && data[first->at] == data[second->at];
            struct move_text text = guessing->word->text;
            text.data[first->at] = first->character;
            text.data[second->at] = second->character;
            add_text(guessing, &text, 2, alike ? COST_ANY_CHARACTER : 2 * COST_NEAR_CHARACTER);
        }
}

static void move_point(struct guessing *guessing)
{
    static const int steps[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const gk_move written = guessing->word->written;
    for (size_t i = 0; i < COUNT_OF(steps) && written && !(written & POINT_PASS); i++)
        add(guessing,
            (written & ~(gk_move)POINT_PLACE) |
                point_move(point_x(written) + steps[i][0], point_y(written) + steps[i][1]),
            SLIP_CHARACTER, 1, COST_NEAR_CHARACTER);
}

static void mirror_move(struct guessing *guessing)
{
    for (unsigned mirror = MIRROR_FILES; mirror <= MIRROR_BOTH; mirror++) {
        struct word word = *guessing->word;
        word_mirror(guessing->sheet, &word, mirror);
        add(guessing, word.written, SLIP_MIRROR, 1,
            mirror == MIRROR_BOTH ? COST_HALF_TURN : COST_MIRROR);
    }
}

static int by_cost(const void *left, const void *right)
{
    const struct guess *a = left, *b = right;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return (a->written > b->written) - (a->written < b->written);
}

size_t word_guess(struct sheet *sheet, struct word *word, unsigned slips, bool mirrors)
{
    struct guessing guessing;
    guessing.sheet = sheet;
    guessing.word = word;
    guessing.count = guessing.near_count = guessing.tried = 0;
    edit_text(&guessing);
    if (sheet->game->point_moves)
        move_point(&guessing);
    if (mirrors)
        mirror_move(&guessing);
    if (slips > 1)
        edit_twice(&guessing);
    qsort(guessing.guesses, guessing.count, sizeof *guessing.guesses, by_cost);
    struct guess *kept = sheet_take(sheet, guessing.count, sizeof *kept);
    if (kept) {
        word->guesses = memcpy(kept, guessing.guesses, guessing.count * sizeof *kept);
        word->guess_count = guessing.count;
    }
    return guessing.tried;
}
