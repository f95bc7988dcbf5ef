/* gounki-diagram: draws positions. */
#include "common/inputs.h"
#include "common/run.h"

#include <gounki/draw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const struct option_spec options[] = {
    {"ply", 0, "LIST", "N, 12w, 12w/1/14b, last (the default), A-B, all or marked, with commas"},
    {"position", 0, "STRING", "draw this position instead of a record's"},
    {"then", 0, "ACTIONS", "play on from there"},
    {"piece", 0, "STACK", "draw one stack with no board, such as SSC, or ssc for Black"},
    {"legend", 0, NULL, "draw the nine stacks with their names"},
    {"to", 0, "FORMAT", "text, svg, pdf, png, eps, tikz or gif; or by the extension of -o"},
    {"theme", 0, "NAME", "print, grey or color"},
    {"background", 0, "WHICH", "white (the default) or none"},
    {"size", 0, "LENGTH", "the width on paper, such as 60mm, or 600px"},
    {"margins", 0, "LENGTHS", "add room round it: top, right, bottom, left"},
    {"bleed", 0, "LENGTH", "add that much round a PDF, to be trimmed off"},
    {"first-page", 0, "N", "the page number of the first PDF"},
    {"dpi", 0, "N", "the resolution of a PNG or GIF (300)"},
    {"delay", 0, "TIME", "how long a GIF shows each ply, such as 500ms (1s)"},
    {"flip", 0, NULL, "look from Black's side"},
    {"no-coordinates", 0, NULL, "leave out the names of columns and rows"},
    {"no-turn", 0, NULL, "leave out the marker of the side to move"},
    {"font", 0, "NAME", "the family for all text"},
    {"font-size", 0, "SIZE", "of the caption, such as 9pt"},
    {"caption", 0, "TEXT", "{move} and header keys such as {white} expand"},
    {"language", 0, "NAME|FILE", "of the words that are generated: en, fr, de or a file"},
    {"spelling", 0, "NAME|FILE", "how {move} is written"},
    {"show", 0, "WHICH", "the action to draw: last (the default), next or none"},
    {"options", 0, "CELL", "draw every move of that stack"},
    {"deployments", 0, "CELL", "draw its deployments; d3:circles, those that begin so"},
    {"actions", 0, "ACTIONS", "draw these, of either side, from the position shown"},
    {"arrow", 0, "FROMTO", "add an arrow, such as b2b4, or Rb2b4 in red"},
    {"mark", 0, "CELL", "mark a cell, such as b4, or Gb4 in green"},
    {"label", 0, "CELL:TEXT", "write on a cell, such as d4:A"},
    {"numbers", 0, "RANGES", "number the stones or the paths of these plies, such as 1-50"},
    {"first-number", 0, "N", "the number to give to the first of them"},
    {"crop", 0, "CORNERS", "show part of the board: auto, or such as A1:K10"},
    {"standalone", 0, NULL, "make tikz a whole document"},
    {"ascii", 0, NULL, "draw text with ASCII only"},
    {NULL, 0, NULL, NULL},
};

static const struct program program = {
    "gounki-diagram", "Draws positions as text, SVG, PDF, PNG, EPS, TikZ or an animated GIF.",
    options,
    "  gounki-diagram --ply 13w --caption 'After {move}' -o figure.pdf game.gkr\n"
    "  gounki-diagram --ply marked --size 45mm -o 'figure-%02d.eps' notes.gkr\n"
    "  gounki-diagram --numbers 1-50 -o opening.svg game.sgf\n"};

struct drawing {
    struct cli *cli;
    gk_diagram *diagram;
    struct output *output;
    const char *format;
    gk_text *picture;
    uint64_t count;
    bool joins; /* several pictures can follow each other in one file */
};

static const char *choose_format(struct cli *cli)
{
    static const char *const extensions[][2] = {
        {".svg", "svg"},  {".pdf", "pdf"},  {".png", "png"},   {".eps", "eps"}, {".tikz", "tikz"},
        {".tex", "tikz"}, {".txt", "text"}, {".text", "text"}, {".gif", "gif"}};
    const char *path = cli_value(cli, "output"), *dot = path ? strrchr(path, '.') : NULL;
    if (cli_has(cli, "to"))
        return cli_value(cli, "to");
    if (!dot || strchr(dot, '/'))
        return "text";
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (strcasecmp(dot, extensions[i][0]) == 0)
            return extensions[i][1];
    cli_misuse(cli, "'%s' is not the extension of a diagram format; choose one with --to", dot);
}

static bool is_format(const struct drawing *drawing, const char *format)
{
    return strcasecmp(drawing->format, format) == 0;
}

static void set(const struct drawing *drawing, const char *option, const char *value)
{
    struct cli *cli = drawing->cli;
    cli_require_option(cli, gk_diagram_set(drawing->diagram, option, value, cli->why), option);
}

static void configure(const struct drawing *drawing)
{
    struct cli *cli = drawing->cli;
    const char *path = cli_value(cli, "output");
    set(drawing, "to", drawing->format);
    set(drawing, "partial", "yes");
    set(drawing, "color",
        cli_color(cli, !path || strcmp(path, "-") == 0 ? STDOUT_FILENO : -1) ? "yes" : "no");
    if (cli_has(cli, "language"))
        inputs_protect(cli, cli_value(cli, "language"));
    gk_diagram_use(drawing->diagram, cli->spelling);
    for (size_t i = 0; i < cli->setting_count; i++) {
        const char *name = cli->settings[i].name;
        const struct option_spec *option = options;
        while (option->name && strcmp(option->name, name) != 0)
            option++;
        if (option->name && strcmp(name, "position") != 0 && strcmp(name, "spelling") != 0)
            set(drawing, name, cli->settings[i].value);
    }
}

/* A file that holds one picture is written only at the end, when no second one has come. */
static void put_picture(struct drawing *drawing)
{
    if (output_is_numbered(drawing->output) || drawing->joins) {
        if (!output_is_fresh(drawing->output))
            output_write(drawing->output, "\n", 1);
        /* The library has made the record's own control characters visible. */
        output_styled(drawing->output, drawing->picture);
        output_next(drawing->output);
    } else if (drawing->count) {
        cli_misuse(drawing->cli,
                   "there is more than one diagram; number the files, as in -o 'diagram-%%02d.%s'",
                   drawing->format);
    }
    drawing->count++;
}

static void draw_series(struct drawing *drawing, gk_status status, const char *subject)
{
    struct cli *cli = drawing->cli;
    while (status == GK_OK) {
        status = gk_diagram_next(drawing->diagram, drawing->picture, cli->why);
        for (const char *warning; (warning = gk_diagram_warning(drawing->diagram)) != NULL;)
            cli_say(cli, EXIT_WELL, "%s: warning: %s", subject, warning);
        if (status == GK_OK)
            put_picture(drawing);
    }
    if (status != GK_END)
        cli_check(cli, status, subject);
}

static void deliver(void *self, gk_record *record, const char *text, size_t size)
{
    (void)text;
    (void)size;
    struct drawing *drawing = self;
    if (!gk_record_number(record))
        return;
    char *subject = NULL;
    if (asprintf(&subject, "%s:%llu", gk_record_file(record),
                 (unsigned long long)gk_record_line(record)) < 0)
        subject = NULL;
    gk_status status = gk_diagram_open(drawing->diagram, record, drawing->cli->why);
    const char *const ply = cli_value(drawing->cli, "ply");
    if (status == GK_ERROR_RECORD && !gk_record_errors(record) &&
        (ply || cli_has(drawing->cli, "numbers")))
        status =
            GK_ERROR_ARGUMENT; /* as in every tool, a ply that a right record lacks is misuse */
    draw_series(drawing, status, cli_need(subject));
    free(subject);
}

int main(int argc, char **argv)
{
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    struct drawing drawing = {.cli = &cli, .format = choose_format(&cli)};
    drawing.diagram = cli_need(gk_diagram_new());
    drawing.picture = cli_need(gk_text_new());
    drawing.joins = is_format(&drawing, "text") ||
                    (is_format(&drawing, "tikz") && !cli_has(&cli, "standalone"));
    configure(&drawing);
    drawing.output = output_new(&cli, cli_value(&cli, "output"));
    if ((is_format(&drawing, "pdf") || is_format(&drawing, "png") || is_format(&drawing, "gif")) &&
        output_is_terminal(drawing.output))
        cli_misuse(&cli, "%s is not written to a terminal; name a file with -o", drawing.format);

    const char *const alone = cli_has(&cli, "piece")      ? "--piece"
                              : cli_has(&cli, "legend")   ? "--legend"
                              : cli_has(&cli, "position") ? "--position"
                                                          : NULL;
    if (alone && cli.path_count)
        cli_misuse(&cli, "%s takes the place of files; give one or the other", alone);
    if (alone)
        draw_series(&drawing,
                    gk_diagram_open_position(drawing.diagram, cli_value(&cli, "game"),
                                             cli_value(&cli, "position"), cli.why),
                    alone);
    else
        run_tool(&cli, &(struct tool){.self = &drawing, .deliver = deliver});

    if (!drawing.count && cli.status == EXIT_WELL)
        cli_say(&cli, EXIT_WRONG, "there is nothing to draw%s",
                cli_has(&cli, "ply") ? "; --ply marked draws where a comment holds [%diagram]"
                                     : "");
    if (gk_text_size(drawing.picture))
        output_text(drawing.output, drawing.picture);
    output_close(drawing.output, drawing.count > 0);
    gk_text_free(drawing.picture);
    gk_diagram_free(drawing.diagram);
    return cli_finish(&cli);
}
