/* Boards and parts of boards to search for. */
#include "filter/board_pattern.h"

#include "base/chars.h"

#include <stdlib.h>

enum { TALLEST = 3, OWNERS = 0xC0, ANY = 0xFF };

static uint8_t content_of(struct cell_view view)
{
    return view.owner == GK_NOBODY
               ? 0
               : (uint8_t)(0x40 << view.owner | view.count[GK_SHAPE_STONE] << 4 |
                           view.count[GK_SHAPE_CIRCLE] << 2 | view.count[GK_SHAPE_SQUARE]);
}

/* Stores one cell of a pattern in `user`, an array of cell contents that starts at the top rank. */
static bool want_cell(void *user, int x, int rank, const char *letters, size_t size, gk_text *why)
{
    const bool stone = size == 1 && is_one_of(*letters, "WwBb"), any = *letters == '?';
    struct cell_view view = {(stone ? to_upper(*letters) == 'W' : is_upper(*letters)) ? GK_WHITE
                                                                                      : GK_BLACK,
                             .count[GK_SHAPE_STONE] = stone};
    bool fine = size <= TALLEST;
    for (size_t i = 0; i < size && fine && !stone && !any; i++) {
        fine = is_one_of(letters[i], view.owner == GK_WHITE ? "SC" : "sc");
        view.count[to_upper(letters[i]) == 'C' ? GK_SHAPE_CIRCLE : GK_SHAPE_SQUARE]++;
    }
    if (!fine)
        text_fail(why, GK_OK, "the position has '%.*s', which is no stack or stone",
                  size < 9 ? (int)size : 9, letters);
    ((uint8_t *)user)[rank * MOST_LINES + x] = any ? ANY : content_of(view);
    return fine;
}

/* A part of a board may be one cell high or wide, which a whole board may not. */
static bool parse_part(const char *text, struct position *position, uint8_t *contents, gk_text *why)
{
    int ranks = 1;
    for (const char *at = text; *at && ranks < MOST_LINES; at++)
        ranks += *at == '/';
    *position = (struct position){1, ranks, .allows_any = true};
    if (position_parse(text, position, want_cell, contents, NULL))
        return true;
    position->columns = 0;
    return position_parse(text, position, want_cell, contents, why);
}

gk_status board_pattern_parse(struct board_pattern *pattern, const char *text, bool is_whole,
                              gk_text *why)
{
    uint8_t contents[MOST_LINES * MOST_LINES] = {0};
    struct position *position = &pattern->position;
    pattern->is_whole = is_whole;
    position->allows_any = true;
    if (is_whole ? !position_parse(text, position, want_cell, contents, why)
                 : !parse_part(text, position, contents, why))
        return GK_ERROR_ARGUMENT;
    const int area = position->columns * position->rows;
    if (!(pattern->cells = calloc((size_t)area * (SYMMETRIES + 1), sizeof *pattern->cells)))
        return GK_ERROR_MEMORY;
    for (int i = 0; i < 2 * area; i++) {
        const int x = i % position->columns, rank = i % area / position->columns;
        const uint8_t content = contents[rank * MOST_LINES + x];
        if (content != ANY && (content != 0) == (i < area))
            pattern->cells[pattern->cell_count++] =
                (struct wanted_cell){(uint8_t)x, (uint8_t)(position->rows - 1 - rank), content};
    }
    return GK_OK;
}

gk_status board_pattern_anchor(struct board_pattern *pattern, const char *cell, gk_text *why)
{
    size_t letters = 0;
    uint32_t row;
    while (is_letter(cell[letters]))
        letters++;
    if (!letters || !parse_number(cell + letters, &row) || !row)
        return text_fail(why, GK_ERROR_ARGUMENT, "'%s' is not a cell such as c3 or Q16", cell);
    if (pattern->corner)
        return text_fail(why, GK_ERROR_ARGUMENT, "the pattern has the corner %s already",
                         pattern->corner);
    pattern->game = NULL;
    pattern->corner_letters = letters;
    pattern->corner_row = row;
    return (pattern->corner = strdup(cell)) ? GK_OK : GK_ERROR_MEMORY;
}

void board_pattern_release(struct board_pattern *pattern)
{
    free(pattern->corner);
    free(pattern->cells);
}

/* Gives the cell that the pattern's lower left corner must lie on, or -1 if it may lie anywhere.
 * False if the board has no such cell. */
static bool find_corner(const struct board_pattern *pattern, const struct state *state, int *x,
                        int *y)
{
    *x = *y = pattern->is_whole ? 0 : -1;
    if (!pattern->corner)
        return true;
    for (*x = 0; *x < state->columns && pattern->corner_row <= (uint32_t)state->rows; ++*x)
        if (same_slice(pattern->corner, pattern->corner_letters, state->game->column_name(*x))) {
            *y = (int)pattern->corner_row - 1;
            return true;
        }
    return false;
}

/* Works out the size and the place of a reflected or turned pattern, but does not fill in its
 * cells. False if it does not fit on this board. */
static bool place_image(const struct board_pattern *pattern, const struct state *state,
                        unsigned symmetry, struct board_image *image)
{
    const int columns = pattern->position.columns, rows = pattern->position.rows;
    const bool turned = symmetry & TRANSPOSES;
    *image = (struct board_image){turned ? rows : columns, turned ? columns : rows,
                                  .turn = symmetry_side(symmetry, pattern->position.turn)};
    if (!symmetry_keeps_sense(symmetry, state->game) ||
        !find_corner(pattern, state, &image->x, &image->y))
        return false;
    if (pattern->is_whole)
        return image->columns == state->columns && image->rows == state->rows;
    if (!pattern->corner)
        return image->columns <= state->columns && image->rows <= state->rows;
    if (image->x + columns > state->columns || image->y + rows > state->rows ||
        (turned && state->columns != state->rows))
        return false;
    /* After a reflection, another corner of the pattern is at the lower left. */
    image->x += symmetry & MIRRORS ? columns - 1 : 0;
    image->y += symmetry & FLIPS ? rows - 1 : 0;
    symmetry_move(symmetry, state->columns, state->rows, &image->x, &image->y);
    return true;
}

bool board_pattern_suits(const struct board_pattern *pattern, const struct state *state,
                         bool symmetric, gk_text *why)
{
    struct board_image image;
    if (place_image(pattern, state, 0, &image) ||
        (symmetric && place_image(pattern, state, TRANSPOSES, &image)))
        return true;
    text_fail(why, GK_OK, "the %s is %d by %d cells%s%s, and the board is %d by %d",
              pattern->is_whole ? "position" : "pattern", pattern->position.columns,
              pattern->position.rows, pattern->corner ? " from " : "",
              pattern->corner ? pattern->corner : "", state->columns, state->rows);
    return false;
}

void board_pattern_prepare(struct board_pattern *pattern, const struct state *state, bool symmetric)
{
    if (pattern->game == state->game && pattern->columns == state->columns &&
        pattern->rows == state->rows)
        return;
    pattern->game = state->game;
    pattern->columns = state->columns;
    pattern->rows = state->rows;
    pattern->image_count = 0;
    for (unsigned symmetry = 0; symmetry < (symmetric ? SYMMETRIES : 1); symmetry++) {
        struct board_image *image = &pattern->images[pattern->image_count];
        if (!place_image(pattern, state, symmetry, image))
            continue;
        image->cells = pattern->cells + ++pattern->image_count * pattern->cell_count;
        for (size_t i = 0; i < pattern->cell_count; i++) {
            const struct wanted_cell *cell = &pattern->cells[i];
            const unsigned swap = cell->content && symmetry & SWAPS_COLOURS ? OWNERS : 0;
            int x = cell->x, y = cell->y;
            symmetry_move(symmetry, pattern->position.columns, pattern->position.rows, &x, &y);
            image->cells[i] =
                (struct wanted_cell){(uint8_t)x, (uint8_t)y, (uint8_t)(cell->content ^ swap)};
        }
    }
}

static bool fits_in_place(const struct board_image *image, size_t count, const struct state *state)
{
    for (const struct wanted_cell *cell = image->cells; cell < image->cells + count; cell++)
        if (content_of(state->game->view(state, image->x + cell->x, image->y + cell->y)) !=
            cell->content)
            return false;
    return true;
}

/* Tries the pattern at each place where the board matches the pattern's first cell. */
static bool fits_anywhere(const struct board_image *image, size_t count, const struct state *state,
                          const uint8_t *board)
{
    const struct wanted_cell *const cells = image->cells;
    const uint8_t *const end = board + (ptrdiff_t)state->columns * state->rows;
    for (const uint8_t *at = board; count && (at = memchr(at, cells->content, (size_t)(end - at)));
         at++) {
        const int x = (int)(at - board) % state->columns - cells->x;
        const int y = (int)(at - board) / state->columns - cells->y;
        if (x < 0 || y < 0 || x + image->columns > state->columns || y + image->rows > state->rows)
            continue;
        size_t i = 1;
        while (i < count &&
               board[(y + cells[i].y) * state->columns + x + cells[i].x] == cells[i].content)
            i++;
        if (i == count)
            return true;
    }
    return !count;
}

bool board_pattern_fits(const struct board_pattern *pattern, const struct state *state)
{
    uint8_t board[MOST_LINES * MOST_LINES];
    const bool goes_anywhere = !pattern->is_whole && !pattern->corner;
    for (int y = 0; goes_anywhere && y < state->rows; y++)
        for (int x = 0; x < state->columns; x++)
            board[y * state->columns + x] = content_of(state->game->view(state, x, y));
    for (size_t i = 0; i < pattern->image_count; i++) {
        const struct board_image *image = &pattern->images[i];
        if ((image->turn == GK_NOBODY || image->turn == state->turn) &&
            (goes_anywhere ? fits_anywhere(image, pattern->cell_count, state, board)
                           : fits_in_place(image, pattern->cell_count, state)))
            return true;
    }
    return false;
}
