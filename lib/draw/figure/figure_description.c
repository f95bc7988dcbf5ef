/* Describes a figure, for screen readers and for a terminal. */
#include "base/escape.h"
#include "draw/figure/figure_words.h"

enum { STACK_KINDS = 16 };

/* A description that is being written. The items of each sentence are gathered in `list` before the
 * sentence is written. */
struct description {
    const struct figure *figure;
    const char *separator;
    gk_text list;
    gk_text *out;
};

static void end_sentence(struct description *description)
{
    text_char(description->out, '.');
    text_put(description->out, description->separator);
    text_cut(&description->list, 0);
}

/* This is faster than name_cell(), which matters since every piece of a board is listed. */
static void list_cell(struct description *description, int x, int y)
{
    text_put(&description->list, description->list.size ? ", " : "");
    text_put(&description->list, description->figure->column_names[x]);
    text_number(&description->list, (uint64_t)y + 1);
}

/* Unless the list is empty, writes the phrase `key` with the list as its {cells} or {arrows}. */
static void say_list(struct description *description, const char *key, struct gap other)
{
    const char *const list = description->list.data;
    if (!description->list.size)
        return;
    SAY(description->figure->language, description->out, key, GAP("cells", list),
        GAP("arrows", list), other);
    end_sentence(description);
}

/* Appends what a stack or a stone is called. */
static void name_stack(const struct language *language, const struct spot *spot, gk_text *out)
{
    const unsigned squares = spot->pieces[GK_SHAPE_SQUARE], circles = spot->pieces[GK_SHAPE_CIRCLE];
    gk_text both[2] = {{0}, {0}};
    if (squares)
        SAY(language, circles ? &both[0] : out, "squares", GAP_NUMBER("count", squares));
    if (circles)
        SAY(language, squares ? &both[1] : out, "circles", GAP_NUMBER("count", circles));
    if (squares && circles)
        SAY(language, out, "and", GAP("first", text_string(&both[0])),
            GAP("second", text_string(&both[1])));
    if (spot->pieces[GK_SHAPE_STONE])
        text_put(out, language_word(language, "stone"));
    out->failed |= text_release(&both[0]);
    out->failed |= text_release(&both[1]);
}

/* A cache of the names of stacks, since a board holds many stacks of only a few kinds. */
struct stack_names {
    gk_text text;
    size_t start[STACK_KINDS], size[STACK_KINDS];
};

static void list_pieces(struct description *description, const struct spot *spot,
                        struct stack_names *names)
{
    const struct language *language = description->figure->language;
    const unsigned kind =
        (spot->pieces[GK_SHAPE_SQUARE] * 4U + spot->pieces[GK_SHAPE_CIRCLE]) % STACK_KINDS;
    gk_text *list = &description->list;
    if (kind && !names->size[kind]) {
        names->start[kind] = names->text.size;
        text_char(&names->text, ' ');
        name_stack(language, spot, &names->text);
        names->size[kind] = names->text.size - names->start[kind];
    }
    text_add(list, text_string(&names->text) + names->start[kind], names->size[kind]);
    if (spot->number) {
        text_put(list, " (");
        SAY(language, list, "numbered-stone", GAP_NUMBER("number", spot->number));
        text_char(list, ')');
    }
    if (spot->flags & GK_CELL_DEAD)
        text_format(list, " (%s)", language_word(language, "dead"));
}

static void describe_side(struct description *description, gk_side side, struct stack_names *names)
{
    const struct figure *figure = description->figure;
    for (int y = figure->view.bottom; y <= figure->view.top; y++)
        for (int x = figure->view.left; x <= figure->view.right; x++)
            if (figure_spot(figure, x, y)->owner == side) {
                list_cell(description, x, y);
                list_pieces(description, figure_spot(figure, x, y), names);
            }
    SAY(figure->language, description->out, "labelled",
        GAP("label", language_side(figure->language, side)),
        GAP("text", description->list.size ? description->list.data
                                           : language_word(figure->language, "nothing")));
    end_sentence(description);
}

/* Lists the cells on which a path lands or drops a piece, as "c4-c5-OUT". */
static void list_landings(struct description *description, const struct path *path)
{
    const struct figure *figure = description->figure;
    const char *joint = description->list.size ? ", " : "";
    for (const gk_step *step = figure->steps + path->first;
         step < figure->steps + path->first + path->count; step++) {
        if (step->kind != GK_STEP_TO && step->kind != GK_STEP_DROP && step->kind != GK_STEP_EXIT)
            continue;
        text_put(&description->list, joint);
        if (step->kind == GK_STEP_EXIT)
            text_put(&description->list, language_word(figure->language, "off-board"));
        else
            text_put(&description->list, name_cell(figure, step->x, step->y).text);
        joint = "-";
    }
}

/* Writes one sentence for the moves of each stack, and one for its deployments. */
static void describe_choices(struct description *description)
{
    const struct figure *figure = description->figure;
    for (size_t i = 0; i < figure->path_count; i++) {
        const struct path *path = &figure->paths[i];
        const gk_step *origin = &figure->steps[path->first];
        if (path->kind != PATH_OPTION && path->kind != PATH_DEPLOYMENT)
            continue;
        list_landings(description, path);
        const gk_step *next = origin + path->count;
        if (i + 1 == figure->path_count || path[1].kind != path->kind || next->x != origin->x ||
            next->y != origin->y)
            say_list(description, path->kind == PATH_OPTION ? "can-move" : "can-deploy",
                     (struct gap)GAP("cell", name_cell(figure, origin->x, origin->y).text));
    }
}

static void describe_arrows(struct description *description)
{
    const struct figure *figure = description->figure;
    for (size_t i = 0; i < figure->arrow_count; i++) {
        const struct arrow *arrow = &figure->arrows[i];
        text_put(&description->list, i ? ", " : "");
        SAY(figure->language, &description->list, "arrow",
            GAP("from", name_cell(figure, arrow->from_x, arrow->from_y).text),
            GAP("to", name_cell(figure, arrow->to_x, arrow->to_y).text));
    }
    say_list(description, "arrows", (struct gap){0});
}

static void describe_marks(struct description *description)
{
    static const char *const phrases[] = {NULL,          NULL,          "mark-triangle",
                                          "mark-square", "mark-circle", "mark-cross"};
    const struct figure *figure = description->figure;
    for (int y = figure->view.bottom; y <= figure->view.top; y++)
        for (int x = figure->view.left; x <= figure->view.right; x++) {
            const struct spot *spot = figure_spot(figure, x, y);
            if (!spot->mark && !spot->label && !spot->selected)
                continue;
            const char *const phrase = spot->mark ? phrases[spot->mark] : "mark-selected";
            list_cell(description, x, y);
            if (spot->label || phrase)
                text_format(&description->list, " (%s)",
                            spot->label ? spot->label : language_word(figure->language, phrase));
        }
    say_list(description, "marked", (struct gap){0});
}

/* Lists the cells that have `flag`, or the dimmed cells if `flag` is 0. */
static void list_cells(struct description *description, unsigned flag)
{
    const struct figure *figure = description->figure;
    for (int y = figure->view.bottom; y <= figure->view.top; y++)
        for (int x = figure->view.left; x <= figure->view.right; x++)
            if (flag ? figure_spot(figure, x, y)->flags & flag : figure_spot(figure, x, y)->dimmed)
                list_cell(description, x, y);
}

static void describe_additions(struct description *description)
{
    const struct figure *figure = description->figure;
    describe_choices(description);
    if (figure->named.size) {
        SAY(figure->language, description->out, "shown-actions", GAP("moves", figure->named.data));
        end_sentence(description);
    }
    describe_arrows(description);
    describe_marks(description);
    list_cells(description, 0);
    say_list(description, "dimmed", (struct gap){0});
    for (int i = 0; figure->lined && i < 2; i++) {
        list_cells(description, i ? GK_CELL_WHITE_TERRITORY : GK_CELL_BLACK_TERRITORY);
        say_list(description, "territory",
                 (struct gap)GAP("side", language_side(figure->language, i ? GK_WHITE : GK_BLACK)));
    }
}

static void describe_turn(struct description *description)
{
    const struct figure *figure = description->figure;
    if (figure->turn == GK_NOBODY)
        return;
    SAY(figure->language, description->out, "to-move",
        GAP("side", language_side(figure->language, figure->turn)));
    end_sentence(description);
}

static void describe_action(const struct figure *figure, gk_text *out)
{
    SAY(figure->language, out, figure->played ? "last-played" : "next-played",
        GAP("move", text_string(&figure->action)));
}

static void describe_board(struct description *description)
{
    const struct figure *figure = description->figure;
    struct stack_names names = {0};
    gk_text *out = description->out;
    SAY(figure->language, out, "board-size", GAP_NUMBER("columns", (uint64_t)figure->columns),
        GAP_NUMBER("rows", (uint64_t)figure->rows));
    end_sentence(description);
    describe_side(description, GK_WHITE, &names);
    describe_side(description, GK_BLACK, &names);
    out->failed |= text_release(&names.text);
    if (figure->action.size) {
        describe_action(figure, out);
        end_sentence(description);
    }
    describe_additions(description);
    if (figure->notes.size) {
        text_join(out, &figure->notes);
        end_sentence(description);
    }
    describe_turn(description);
}

void describe_figure(const struct figure *figure, gk_text *out)
{
    struct description description = {figure, " ", .out = out};
    for (int i = 0; figure->kind != FIGURE_BOARD && i < figure->columns; i++) {
        const bool piece = figure->kind == FIGURE_PIECE;
        name_stack(figure->language, &figure->spots[i], &description.list);
        SAY(figure->language, out, "labelled",
            GAP("label", piece ? language_side(figure->language, figure->spots->owner)
                               : legend_entries[i].letters),
            GAP("text", text_string(&description.list)));
        end_sentence(&description);
    }
    if (figure->kind == FIGURE_BOARD)
        describe_board(&description);
    if (figure->kind == FIGURE_GRAPH)
        describe_graph(figure, " ", out);
    out->failed |= text_release(&description.list);
    if (!out->failed)
        text_cut(out, out->size - 1);
}

void describe_for_terminal(const struct figure *figure, gk_text *out)
{
    struct description description = {figure, "\n", .out = out};
    bool shows_action = false;
    for (size_t i = 0; i < figure->path_count; i++)
        shows_action |= figure->paths[i].kind == PATH_SHOWN;
    if (shows_action && figure->action.size) {
        describe_action(figure, &description.list);
        escape_line(out, description.list.data, description.list.size);
        text_cut(&description.list, 0);
        text_char(out, '\n');
    }
    describe_additions(&description);
    describe_turn(&description);
    if (figure->notes.size)
        text_format(out, "%s\n", figure->notes.data);
    if (figure->caption.size)
        text_format(out, "%s\n", figure->caption.data);
    out->failed |= text_release(&description.list);
}
