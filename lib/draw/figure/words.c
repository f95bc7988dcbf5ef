/* Figures in words. */
#include "draw/figure/words.h"

#include "base/chars.h"
#include "base/escape.h"

enum { LONGEST_KEY = 63 };

const char *side_name(gk_side side)
{
    return side == GK_WHITE ? "White" : side == GK_BLACK ? "Black" : "Nobody";
}

void name_cell(const struct figure *figure, int x, int y, gk_text *out)
{
    text_put(out, figure->column_names[x]);
    text_number(out, (uint64_t)y + 1);
}

void name_move(const struct outline *outline, size_t item, const gk_spelling *spelling,
               gk_text *out)
{
    if (gk_board_has_lines(outline->board))
        text_format(out, "%zu.", gk_item_ply(outline->record, item));
    else
        gk_item_number(outline->record, item, out);
    text_char(out, ' ');
    out->failed |= gk_item_text(outline->record, item, spelling, out) == GK_ERROR_MEMORY;
}

void find_caption(struct outline *outline, size_t node, gk_text *out)
{
    struct command_walk walk = {.item = outline->nodes[node].comment};
    while (outline_command(outline, &walk))
        if (command_is(&walk.command, "diagram") && walk.command.arguments_size) {
            escape_line(out, walk.command.arguments, walk.command.arguments_size);
            return;
        }
    /* SGF's figure has its flags, a colon and its name. */
    for (walk = (struct command_walk){.item = outline->nodes[node].comment};
         outline_command(outline, &walk);) {
        const char *at = walk.command.arguments;
        gk_text value = {0};
        const char *const colon =
            command_is_sgf(&walk.command, "FG") && command_next_value(&walk.command, &at, &value)
                ? strchr(text_string(&value), ':')
                : NULL;
        if (colon)
            escape_line(out, colon + 1, strlen(colon + 1));
        out->failed |= value.failed;
        text_release(&value);
    }
}

/* Appends the value of a key, and tells whether it is one. */
static bool expand(struct figure *figure, const char *key, const gk_record *record, size_t ply)
{
    static const char *const usual[] = {
        "white",        "black",    "event",       "site",   "round",        "title",
        "annotator",    "source",   "date",        "result", "white-rating", "black-rating",
        "time-control", "handicap", "termination", "rules",  "komi",         NULL};
    gk_text *out = &figure->caption;
    const char *value = record ? gk_record_meta(record, key) : NULL;
    if (same(key, "move"))
        text_put(out, figure->action.size ? figure->action.data : "the start");
    else if (same(key, "ply"))
        text_number(out, ply);
    else if (same(key, "turn"))
        text_put(out, side_name(figure->turn));
    else if (value)
        escape_line(out, value, strlen(value));
    else if (record && same_word(key, "result"))
        text_put(out, gk_record_result(record));
    else
        return find_word(usual, key, strlen(key)) >= 0;
    return true;
}

void figure_set_caption(struct figure *figure, const char *pattern, const gk_record *record,
                        size_t ply)
{
    while (*pattern) {
        const size_t size = *pattern == '{' ? strcspn(pattern + 1, "{}") : 0;
        char key[LONGEST_KEY + 1] = "";
        if (size && size <= LONGEST_KEY && pattern[size + 1] == '}')
            memcpy(key, pattern + 1, size);
        if (*key && expand(figure, key, record, ply))
            pattern += size + 2;
        else
            text_char(&figure->caption, *pattern++);
    }
}

static void describe_pieces(const struct spot *spot, gk_text *out)
{
    static const char *const shapes[] = {"square", "circle"};
    const char *joint = " ";
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        const int count = spot->pieces[shape];
        if (!count)
            continue;
        text_put(out, joint);
        if (count > 1)
            text_format(out, "%d %ss", count, shapes[shape]);
        else
            text_put(out, shapes[shape]);
        joint = " and ";
    }
    if (spot->number)
        text_format(out, " (move %u)", (unsigned)spot->number);
    if (spot->flags & GK_CELL_DEAD)
        text_put(out, " (dead)");
}

static void describe_side(const struct figure *figure, gk_side side, gk_text *out)
{
    size_t count = 0;
    text_put(out, side_name(side));
    for (int y = figure->view.bottom; y <= figure->view.top; y++)
        for (int x = figure->view.left; x <= figure->view.right; x++) {
            const struct spot *spot = figure_spot(figure, x, y);
            if (spot->owner != side)
                continue;
            text_put(out, count++ ? ", " : ": ");
            name_cell(figure, x, y, out);
            describe_pieces(spot, out);
        }
    text_put(out, count ? ". " : ": nothing. ");
}

static void end_list(size_t count, const char *separator, gk_text *out)
{
    if (count)
        text_format(out, ".%s", separator);
}

static void describe_options(const struct figure *figure, const char *separator, gk_text *out)
{
    size_t count = 0;
    for (size_t i = 0; i < figure->option_steps; i++) {
        const gk_step *step = &figure->steps[i];
        if (step->kind != GK_STEP_TO && step->kind != GK_STEP_EXIT)
            continue;
        if (!count++) {
            name_cell(figure, figure->steps[0].x, figure->steps[0].y, out);
            text_put(out, " can move to ");
        } else {
            text_put(out, ", ");
        }
        if (step->kind == GK_STEP_EXIT)
            text_put(out, "OUT");
        else
            name_cell(figure, step->x, step->y, out);
    }
    end_list(count, separator, out);
}

static void describe_territory(const struct figure *figure, gk_side side, const char *separator,
                               gk_text *out)
{
    const unsigned flag = side == GK_WHITE ? GK_CELL_WHITE_TERRITORY : GK_CELL_BLACK_TERRITORY;
    size_t count = 0;
    for (int y = figure->view.bottom; y <= figure->view.top; y++)
        for (int x = figure->view.left; x <= figure->view.right; x++)
            if (figure_spot(figure, x, y)->flags & flag) {
                text_format(out, count++ ? ", " : "%s's territory: ", side_name(side));
                name_cell(figure, x, y, out);
            }
    end_list(count, separator, out);
}

void describe_markup(const struct figure *figure, const char *separator, gk_text *out)
{
    static const char *const marks[] = {"",          "",          " (triangle)",
                                        " (square)", " (circle)", " (cross)"};
    describe_options(figure, separator, out);
    for (size_t i = 0; i < figure->arrow_count; i++) {
        const struct arrow *arrow = &figure->arrows[i];
        text_put(out, i ? ", " : "Arrows: ");
        name_cell(figure, arrow->from_x, arrow->from_y, out);
        text_put(out, " to ");
        name_cell(figure, arrow->to_x, arrow->to_y, out);
    }
    end_list(figure->arrow_count, separator, out);
    size_t count = 0;
    for (int y = figure->view.bottom; y <= figure->view.top; y++)
        for (int x = figure->view.left; x <= figure->view.right; x++) {
            const struct spot *spot = figure_spot(figure, x, y);
            if (!spot->mark && !spot->label)
                continue;
            text_put(out, count++ ? ", " : "Marked: ");
            name_cell(figure, x, y, out);
            if (spot->label)
                text_format(out, " (%s)", spot->label);
            else
                text_put(out, marks[spot->mark]);
        }
    end_list(count, separator, out);
    describe_territory(figure, GK_BLACK, separator, out);
    describe_territory(figure, GK_WHITE, separator, out);
}

void describe_figure(const struct figure *figure, gk_text *out)
{
    text_format(out, "A board of %d by %d. ", figure->columns, figure->rows);
    describe_side(figure, GK_WHITE, out);
    describe_side(figure, GK_BLACK, out);
    if (figure->action.size)
        text_format(out, "%s: %s. ", figure->played ? "Last played" : "Next", figure->action.data);
    describe_markup(figure, " ", out);
    if (figure->notes.size)
        text_format(out, "%s. ", figure->notes.data);
    if (figure->turn != GK_NOBODY)
        text_format(out, "%s to move. ", side_name(figure->turn));
    text_cut(out, out->size - 1);
}
