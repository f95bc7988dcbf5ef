/* gounki-diagram: draws positions. */
#include "common/drawing_options.h"
#include "input/inputs.h"
#include "input/run.h"

#include <gounki/draw.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static struct option_spec options[MOST_DRAWING_OPTIONS];

static const struct program program = {
    "gounki-diagram",
    "Draws positions as text, SVG, PDF, PNG, EPS, TikZ, GIF or a forum's $$ diagram.", options,
    "  gounki-diagram --ply 13w --caption 'After {move}' -o figure.pdf game.gkr\n"
    "  gounki-diagram --ply marked --size 45mm -o 'figure-%02d.eps' notes.gkr\n"
    "  gounki-diagram --numbers 1-50 -o opening.svg game.sgf\n"};

struct diagram_run {
    struct cli *cli;
    gk_diagram *diagram;
    struct output *output;
    const char *format;
    gk_text *picture;
    uint64_t count;
    bool joins; /* several pictures can follow each other in one file */
};

static const char *const formats[] = {".txt", "text", ".text", "text", ".svg", "svg",   ".pdf",
                                      "pdf",  ".png", "png",   ".eps", "eps",  ".tikz", "tikz",
                                      ".tex", "tikz", ".gif",  "gif",  NULL};

static bool is_format(const struct diagram_run *drawing, const char *format)
{
    return strcasecmp(drawing->format, format) == 0;
}

static void set(const struct diagram_run *drawing, const char *option, const char *value)
{
    struct cli *cli = drawing->cli;
    cli_require_option(cli, gk_diagram_set(drawing->diagram, option, value, cli->why), option);
}

static void configure(const struct diagram_run *drawing)
{
    struct cli *cli = drawing->cli;
    const char *path = cli_value(cli, "output");
    set(drawing, "to", drawing->format);
    set(drawing, "partial", "yes");
    set(drawing, "color",
        cli_color(cli, !path || strcmp(path, "-") == 0 ? STDOUT_FILENO : -1) ? "yes" : "no");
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

/* Writes a picture. If the output holds only one, main() writes it at the end, once no second
 * picture can come. */
static void put_picture(struct diagram_run *drawing)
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

static void draw_series(struct diagram_run *drawing, gk_status status, const char *subject)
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

static void take(void *self, gk_record *record)
{
    struct diagram_run *drawing = self;
    if (!gk_record_number(record))
        return;
    char *const subject = cli_format("%s:%" PRIu64, gk_record_file(record), gk_record_line(record));
    gk_status status = gk_diagram_open(drawing->diagram, record, drawing->cli->why);
    const char *const ply = cli_value(drawing->cli, "ply");
    /* As in every tool, to name a ply that a valid record lacks is misuse. */
    if (status == GK_ERROR_RECORD && !gk_record_errors(record) &&
        (ply || cli_has(drawing->cli, "numbers")))
        status = GK_ERROR_ARGUMENT;
    draw_series(drawing, status, subject);
    free(subject);
}

int main(int argc, char **argv)
{
    struct cli cli;
    list_drawing_options(GK_FOR_DIAGRAM, options);
    cli_start(&cli, &program, argc, argv);
    struct diagram_run drawing = {.cli = &cli,
                                  .format = choose_drawing_format(&cli, formats, "diagram")};
    drawing.diagram = cli_need(gk_diagram_new());
    drawing.picture = cli_need(gk_text_new());
    drawing.joins = is_format(&drawing, "text") || is_format(&drawing, "sensei") ||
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
        run_tool(&cli, &(struct tool){.self = &drawing, .take = take});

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
