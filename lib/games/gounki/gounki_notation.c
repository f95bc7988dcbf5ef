/* Reads and writes actions in all five spellings: see gounki-record(5). */
#include "base/chars.h"
#include "games/gounki/gounki_game.h"

#include <stdlib.h>

/* Indexed by gk_side and gk_shape. Each figurine is three bytes of UTF-8. */
static const char figurines[2][2][4] = {{"□", "○"}, {"■", "●"}};

static inline bool read_cell(const char *at, unsigned *cell)
{
    const unsigned x = (unsigned)((unsigned char)at[0] | 0x20) - 'a';
    const unsigned y = (unsigned)(unsigned char)at[1] - '1';
    *cell = y * RANK_STEP + x;
    return (x | y) < FILES;
}

/* A cell or OUT, with the name that was written before it. */
struct place {
    unsigned cell;
    unsigned pieces[2]; /* how many pieces of each gk_shape the name has */
    gk_move colours;
};

static const char *scan_piece(const char *at, struct place *place)
{
    if (is_one_of(*at, "sScC") && !is_digit(at[1])) {
        place->pieces[to_lower(*at) == 'c']++;
        return at + 1;
    }
    for (unsigned side = 0; side < 2 && *at & 0x80; side++)
        for (int shape = 0; shape < 2; shape++)
            if (starts_with(at, figurines[side][shape])) {
                place->pieces[shape]++;
                place->colours |= action_put(1, AT_FIGURINES + side);
                return at + 3;
            }
    return NULL;
}

static const char *scan_named_place(const char *at, struct place *place)
{
    for (const char *next;
         place->pieces[0] + place->pieces[1] < 8 && (next = scan_piece(at, place));)
        at = next;
    if (*at && read_cell(at, &place->cell))
        return is_digit(at[2]) ? NULL : at + 2;
    place->cell = CELL_OUT;
    return starts_with_word(at, "out") ? at + 3 : NULL;
}

static inline const char *scan_place(const char *at, struct place *place)
{
    *place = (struct place){0};
    return *at && read_cell(at, &place->cell) && !is_digit(at[2]) ? at + 2
                                                                  : scan_named_place(at, place);
}

static unsigned named_count(const struct place *place)
{
    return place->pieces[0] + place->pieces[1];
}

static gk_move name_stack(const struct place *origin)
{
    if (named_count(origin) > TALLEST)
        return action_put(1, AT_ODD_NAME);
    return origin->colours | action_put(named_count(origin) > 0, AT_NAMED_STACK) |
           action_put(origin->pieces[GK_SHAPE_CIRCLE] | origin->pieces[GK_SHAPE_SQUARE] << 2,
                      AT_STACK);
}

static const char *scan_join(const char *at, gk_move *action)
{
    const char *mark = skip_spaces(at);
    const unsigned count = action_count(*action);
    /* The glyphs += and +- start with the same sign. */
    if (*mark != '+' || is_one_of(mark[1], "=/") ||
        (dash_size(mark + 1) && !is_letter(*skip_spaces(mark + 1 + dash_size(mark + 1)))) ||
        (mark > at && dash_size(mark + 1)))
        return at;
    *action |= action_put(count <= TALLEST, AT_JOINS + count - 1);
    return mark + 1;
}

static const char *scan_drop(const char *at, struct place *drop, gk_move *action)
{
    const unsigned index = action_count(*action);
    if (!(at = scan_place(at, drop)))
        return NULL;
    if (index < TALLEST) {
        const unsigned named = drop->cell == CELL_OUT ? 0 : named_count(drop);
        *action = action_add(*action, drop->cell) | drop->colours |
                  action_put(named > 1, AT_ODD_NAME) |
                  action_put(named == 1, AT_NAMED_DROPS + index) |
                  action_put(named == 1 && drop->pieces[GK_SHAPE_SQUARE], AT_SQUARE_DROPS + index);
    } else if (index == TALLEST) {
        *action += action_put(1, AT_COUNT);
    }
    return scan_join(at, action);
}

/* Whether the cell that ends here is the origin of another action: one of these signs follows it,
 * and then at once another cell. */
static bool is_next_origin(const char *end, const char *signs)
{
    return is_one_of(*end, signs) && is_letter(end[1]);
}

static const char *scan_drops(const char *at, unsigned height, gk_move *action)
{
    struct place drop;
    bool joined = false;
    for (at = scan_drop(skip_blanks(at), &drop, action); at;) {
        const char *next = skip_blanks(at), *end;
        const size_t joiner = *next == ',' ? 1 : dash_size(next);
        if (joiner) {
            end = scan_drop(skip_blanks(next + joiner), &drop, action);
            if (!end)
                return *next == ',' ? NULL : at;
            joined = true;
        } else {
            const bool whole = drop.cell == CELL_OUT || action_count(*action) >= height;
            if ((whole || joined) && (next > at || !is_letter(*at)))
                break;
            if (next > at && (end = scan_place(next, &drop)) != NULL && is_next_origin(end, "*x"))
                break;
            if (!(end = scan_drop(next, &drop, action)))
                break;
        }
        at = end;
    }
    return at;
}

static const char *scan_move(const char *at, gk_move *action)
{
    struct place target;
    const size_t cross = to_lower(*at) == 'x' ? 1 : starts_with(at, "×") ? 2 : 0;
    const size_t sign = cross ? cross : dash_size(at);
    at = scan_place(skip_blanks(at + sign), &target);
    if (!at || named_count(&target) || (!sign && is_next_origin(at, "-")))
        return NULL;
    *action = action_add(*action, target.cell) | action_put(cross > 0, AT_CAPTURE);
    at = scan_join(at, action);
    /* If a comma and another cell follow, this is a deployment that lacks its star. Its first half
     * must not be read as a move. */
    const char *const more = *at == ',' ? scan_place(at + 1, &target) : NULL;
    return more && !is_one_of(*more, "-x*") ? NULL : at;
}

static const char *scan_skip(const char *at, gk_move *written)
{
    const size_t first = dash_size(at), second = first ? dash_size(at + first) : 0;
    *written = action_new(ACTION_SKIP, 0);
    at += first + second;
    return (second || first > 1) && !dash_size(at) && !is_alnum(*at) ? at : NULL;
}

static bool is_one_step(unsigned from, unsigned to)
{
    return to == CELL_OUT || (from != to && abs(cell_x(from) - cell_x(to)) <= 1 &&
                              abs(cell_y(from) - cell_y(to)) <= 1);
}

/* Guesses how many drops a deployment has when the position is not known and only spaces separate
 * the cells. The third cell is a drop if it is next to the second, and if an even number of cells
 * follow it before the next sign, since each later move takes two. */
static unsigned likely_height(const char *at)
{
    enum { CELLS_TO_LOOK_AT = 8 };
    struct place places[CELLS_TO_LOOK_AT];
    unsigned count = 0;
    for (const char *end;
         count < CELLS_TO_LOOK_AT && (end = scan_place(skip_blanks(at), &places[count])) != NULL;
         count++) {
        at = skip_spaces(end);
        if (count >= 2 && (is_one_of(*at, "x*#") || dash_size(at)))
            break; /* this cell is the next action's origin */
        at += *at == '+';
    }
    return count >= TALLEST && is_one_step(places[1].cell, places[2].cell) &&
                   (count % 2 || count == CELLS_TO_LOOK_AT)
               ? TALLEST
               : 2;
}

const char *gounki_scan(const struct state *state, const char *at, gk_move *written)
{
    const struct gounki *game = (const struct gounki *)state;
    struct place origin;
    if (dash_size(at))
        return scan_skip(at, written);
    if (!(at = scan_place(at, &origin)) || origin.cell == CELL_OUT)
        return NULL;
    at = skip_blanks(at);
    const enum action_kind kind = *at == '#'                 ? ACTION_WIN
                                  : *at == '*' || *at == '+' ? ACTION_DEPLOY
                                                             : ACTION_MOVE;
    *written = action_new(kind, origin.cell) | name_stack(&origin) |
               action_put(*at == '+', AT_SQUARES_FIRST);
    if (kind == ACTION_WIN)
        at++;
    else if (kind == ACTION_DEPLOY)
        at = scan_drops(
            at + 1, game ? stack_height(game->cells[origin.cell]) : likely_height(at + 1), written);
    else
        at = scan_move(at, written);
    /* A star between two cells is never the result that ends the record. */
    return at && !is_alnum(*at) && !is_next_origin(at, "*") ? at : NULL;
}

const char *gounki_scan_blind(const char *at, gk_move *written)
{
    return gounki_scan(NULL, at, written);
}

static inline char *put(char *out, const char *text)
{
    while (*text)
        *out++ = *text++;
    return out;
}

static inline char *put_cell(char *out, unsigned cell)
{
    if (UNLIKELY(cell == CELL_OUT))
        return put(out, "OUT");
    out[0] = (char)('a' + cell_x(cell));
    out[1] = (char)('1' + cell_y(cell));
    return out + 2;
}

static inline char *put_target(char *out, gk_move played, unsigned index)
{
    out = put_cell(out, action_target(played, index));
    *out = '+';
    return out + action_get(played, AT_JOINS + index, 1);
}

static char *put_name(char *out, unsigned shapes, gk_side side, enum spelling spelling)
{
    static const char names[][4] = {"", "C",  "CC",  "CCC", "S", "SC", "CCS",
                                    "", "SS", "SSC", "",    "",  "SSS"};
    const char *letters = names[shapes & SHAPES];
    if (spelling == SPELLING_LONG)
        return put(out, letters);
    for (; spelling == SPELLING_FIGURINE && *letters; letters++)
        out = put(out, figurines[side][*letters == 'C']);
    return out;
}

static char *spell_paris(gk_move played, char *out)
{
    const unsigned count = action_count(played);
    out = put_cell(out, action_origin(played));
    if (action_target(played, count - 1) == CELL_OUT)
        return put(out, "#");
    for (unsigned i = 0; i < count; i++) {
        const bool opens = !i && action_kind(played) == ACTION_DEPLOY;
        out = put(out, !opens ? "-" : action_get(played, AT_SQUARES_FIRST, 1) ? "+" : "*");
        out = put_cell(out, action_target(played, i));
    }
    return out;
}

static char *spell_other(gk_move played, enum spelling spelling, char *out)
{
    const bool loose = spelling == SPELLING_LOOSE, deploys = action_kind(played) == ACTION_DEPLOY;
    out = put_name(out, action_get(played, AT_STACK, 4), move_side(played), spelling);
    out = put_cell(out, action_origin(played));
    if (deploys)
        out = put(out, loose ? " * " : "*");
    else if (action_get(played, AT_CAPTURE, 1))
        out = put(out, loose ? " x " : "x");
    else
        out = put(out, loose ? " " : "-");
    for (unsigned i = 0; i < action_count(played); i++) {
        if (i)
            *out++ = loose ? ' ' : ',';
        if (deploys && action_target(played, i) != CELL_OUT)
            out =
                put_name(out, action_get(played, AT_SQUARE_DROPS + i, 1) ? ONE_SQUARE : ONE_CIRCLE,
                         move_side(played), spelling);
        out = put_target(out, played, i);
    }
    return out;
}

char *gounki_spell(gk_move played, enum spelling spelling, char *out)
{
    if (UNLIKELY(action_kind(played) >= ACTION_SKIP))
        return action_kind(played) == ACTION_SKIP ? put(out, "--")
                                                  : put(put_cell(out, action_origin(played)), "#");
    if (UNLIKELY(spelling != SPELLING_STANDARD))
        return spelling == SPELLING_PARIS ? spell_paris(played, out)
                                          : spell_other(played, spelling, out);
    out = put_cell(out, action_origin(played));
    *out++ = "-*x"[action_kind(played) + 2 * action_get(played, AT_CAPTURE, 1)];
    out = put_target(out, played, 0);
    for (unsigned i = 1; i < action_count(played); i++) {
        *out++ = ',';
        out = put_target(out, played, i);
    }
    return out;
}
