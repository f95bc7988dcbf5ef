/* Arrows, marks and labels, from options and from the commands in comments. */
#include "draw/figure/figure.h"

#include "base/chars.h"
#include "base/escape.h"

enum markup_kind {
    MARKUP_MARK,
    MARKUP_LABEL,
    MARKUP_LETTER,
    MARKUP_ARROW,
    MARKUP_LINE,
    MARKUP_SELECTION,
    MARKUP_VIEW,
    MARKUP_DIMMING
};

static const struct markup_property {
    const char *name;
    enum markup_kind kind;
    enum mark mark;
} properties[] = {
    {"TR", MARKUP_MARK, MARK_TRIANGLE}, {"SQ", MARKUP_MARK, MARK_SQUARE},
    {"CR", MARKUP_MARK, MARK_CIRCLE},   {"MA", MARKUP_MARK, MARK_CROSS},
    {"M", MARKUP_MARK, MARK_CROSS},     {"LB", MARKUP_LABEL, MARK_NONE},
    {"L", MARKUP_LETTER, MARK_NONE},    {"AR", MARKUP_ARROW, MARK_NONE},
    {"LN", MARKUP_LINE, MARK_NONE},     {"SL", MARKUP_SELECTION, MARK_NONE},
};

void figure_add_arrow(struct figure *figure, struct arrow arrow)
{
    figure->failed |=
        !ARRAY_ADD(figure->arrows, figure->arrow_count, figure->arrow_capacity, arrow);
}

/* Adds the mark or the arrow that is written from `at` to `end`. */
static bool add_entry(struct figure *figure, const gk_board *board, const char *at, const char *end,
                      enum hue hue, bool is_arrow)
{
    struct arrow arrow = {.hue = hue};
    at = gk_board_find_cell(board, at, &arrow.from_x, &arrow.from_y);
    if (at && at < end && is_arrow)
        at = gk_board_find_cell(board, at + is_one_of(*at, "-:"), &arrow.to_x, &arrow.to_y);
    else if (is_arrow)
        return false;
    if (at != end)
        return false;
    if (is_arrow && (arrow.from_x != arrow.to_x || arrow.from_y != arrow.to_y)) {
        figure_add_arrow(figure, arrow);
    } else {
        struct spot *spot = figure_spot(figure, arrow.from_x, arrow.from_y);
        spot->mark = MARK_PLAIN;
        spot->hue = hue;
    }
    return true;
}

bool figure_add_list(struct figure *figure, const gk_board *board, const char *at, size_t size,
                     bool arrows)
{
    static const char hue_letters[] = "GRBY";
    const char *const stop = at + size;
    bool ok = true;
    while (at < stop) {
        const char *end = at;
        while (end < stop && !is_one_of(*end, ", \t\n"))
            end++;
        if (end > at) {
            const char *letter = strchr(hue_letters, *at);
            const enum hue hue = letter ? (enum hue)(letter - hue_letters) : HUE_NONE;
            ok &= (is_upper(*at) && add_entry(figure, board, at + 1, end, hue, arrows)) ||
                  add_entry(figure, board, at, end, HUE_NONE, arrows);
        }
        at = end + (end < stop);
    }
    return ok;
}

static void set_label(struct figure *figure, int x, int y, const char *label, size_t size)
{
    gk_text clean = {0};
    escape_line(&clean, label, size);
    const char *copy = arena_copy(&figure->arena, clean.data, clean.size);
    figure->failed |= clean.failed || !copy;
    figure->has_labels = true;
    figure_spot(figure, x, y)->label = clean.size ? copy : NULL;
    text_release(&clean);
}

/* Whether an entry of a list of labels starts here. The cell need not be on the board. */
static bool starts_label(const char *at)
{
    at = skip_spaces(at);
    const char *const letters = at;
    uint32_t row;
    while (is_letter(*at))
        at++;
    const char *const end = scan_number(at, &row);
    return at > letters && end > at && *end == ':';
}

bool figure_add_labels(struct figure *figure, const gk_board *board, const char *list)
{
    while (*list) {
        int x, y;
        const char *const colon = gk_board_find_cell(board, skip_spaces(list), &x, &y);
        if (!colon || *colon != ':')
            return false;
        const char *const text = skip_spaces(colon + 1), *end = text;
        while (*end && !(*end == ',' && starts_label(end + 1)))
            end++;
        if (end == text)
            return false;
        set_label(figure, x, y, text, (size_t)(end - text));
        list = end + (*end != '\0');
    }
    return true;
}

/* ---- SGF properties ---- */

static int coordinate(char letter)
{
    return is_upper(letter) ? letter - 'A' + 26 : letter - 'a';
}

static bool read_point(const struct figure *figure, const char *at, int *x, int *y)
{
    if (!is_letter(at[0]) || !is_letter(at[1]))
        return false;
    *x = coordinate(at[0]);
    *y = figure->rows - 1 - coordinate(at[1]);
    return region_holds(figure_whole(figure), *x, *y);
}

/* Reads "aa" or "aa:cc". A single point is used for both ends. */
static bool read_points(const struct figure *figure, const char *value, struct arrow *ends)
{
    return read_point(figure, value, &ends->from_x, &ends->from_y) &&
           read_point(figure, value[2] == ':' ? value + 3 : value, &ends->to_x, &ends->to_y);
}

static bool add_label(struct figure *figure, const char *point, const char *label)
{
    int x, y;
    if (!read_point(figure, point, &x, &y))
        return false;
    label = skip_blanks(label);
    set_label(figure, x, y, label, strlen(label));
    return true;
}

static bool add_value(struct figure *figure, const struct markup_property *property,
                      const char *value, size_t index)
{
    if (property->kind == MARKUP_LABEL)
        return strlen(value) >= 3 && value[2] == ':' && add_label(figure, value, value + 3);
    if (property->kind == MARKUP_LETTER)
        return add_label(figure, value, (char[]){(char)('a' + index % 26), '\0'});
    struct arrow ends = {.hue = HUE_NONE, .headless = property->kind == MARKUP_LINE};
    if (!read_points(figure, value, &ends))
        return false;
    if (property->kind == MARKUP_ARROW || property->kind == MARKUP_LINE) {
        if (ends.from_x == ends.to_x && ends.from_y == ends.to_y)
            return false;
        figure_add_arrow(figure, ends);
        return true;
    }
    struct region region = {ends.from_x, ends.from_y, ends.from_x, ends.from_y};
    region_add(&region, ends.to_x, ends.to_y);
    for (int y = region.bottom; y <= region.top; y++)
        for (int x = region.left; x <= region.right; x++) {
            struct spot *spot = figure_spot(figure, x, y);
            spot->selected |= property->kind == MARKUP_SELECTION;
            spot->dimmed |= property->kind == MARKUP_DIMMING;
            if (property->kind == MARKUP_VIEW)
                region_add(&figure->view, x, y);
            if (property->kind == MARKUP_MARK) {
                spot->mark = property->mark;
                spot->hue = HUE_NONE;
            }
        }
    return true;
}

static const struct markup_property *find_property(const gk_command *command)
{
    for (size_t i = 0; i < COUNT_OF(properties); i++)
        if (command_is_sgf(command, properties[i].name))
            return &properties[i];
    return NULL;
}

/* Gives false if a value names a place that is not on the board. */
static bool add_values(struct figure *figure, const struct markup_property *property,
                       const gk_command *command)
{
    const char *at = command->arguments;
    gk_text value = {0};
    bool ok = true;
    for (size_t index = 0; command_next_value(command, &at, &value); index++)
        ok &= !value.size || add_value(figure, property, value.data, index);
    figure->failed |= text_release(&value);
    return ok;
}

static bool add_command(struct figure *figure, const gk_board *board, const gk_command *command)
{
    if (command_is(command, "cal") || command_is(command, "csl"))
        return figure_add_list(figure, board, command->arguments, command->arguments_size,
                               command_is(command, "cal"));
    const struct markup_property *property = find_property(command);
    return !property || add_values(figure, property, command);
}

/* Adds a property that lasts until it is set again, from the comment that last set it, which may be
 * NULL. */
static void add_inherited(struct figure *figure, const char *comment, const char *name,
                          enum markup_kind kind)
{
    for (gk_command command; comment && gk_comment_command(comment, &command);
         comment = command.end)
        if (command_is_sgf(&command, name))
            add_values(figure, &(struct markup_property){name, kind, MARK_NONE}, &command);
}

void figure_add_commands(struct figure *figure, struct outline *outline, size_t node,
                         struct warnings *warnings)
{
    enum { QUOTED = 60 };
    for (struct command_walk walk = {.node = node}; outline_command(outline, &walk);)
        if (!add_command(figure, outline->board, &walk.command)) {
            const char *start = walk.command.start;
            warnings_add(warnings, "ply %zu: %.*s names a place that is not on the board",
                         outline->nodes[node].ply,
                         (int)utf8_clip(start, (size_t)(walk.command.end - start), QUOTED), start);
        }
    const struct region before = figure->view;
    figure->view = NO_REGION;
    add_inherited(figure, outline->nodes[node].view, "VW", MARKUP_VIEW);
    if (figure->view.left > figure->view.right)
        figure->view = before;
    for (int i = 0; outline->nodes[node].dimming && i < figure->columns * figure->rows; i++)
        figure->spots[i].dimmed = false;
    add_inherited(figure, outline->nodes[node].dimming, "DD", MARKUP_DIMMING);
    figure->numerals = outline->nodes[node].numerals;
}

bool node_has_commands(struct outline *outline, size_t node)
{
    for (struct command_walk walk = {.node = node}; outline_command(outline, &walk);) {
        const gk_command *command = &walk.command;
        /* Some servers circle the stone of every move. Such a circle is not an annotation. */
        if (command_is_sgf(command, "CR") && command->arguments_size == strlen("CR[aa]") &&
            outline->nodes[node].move != NONE)
            continue;
        if (command_is(command, "cal") || command_is(command, "csl") || find_property(command))
            return true;
    }
    return false;
}
