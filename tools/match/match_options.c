/* The options of gounki-match that make its rules and name its engines. */
#include "match/match_options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { USUAL_MOVE_MS = 100, CLOCK_MARGIN_MS = 100, MOVE_MARGIN_MS = 2000, DAY_MS = 86400000 };
enum { USUAL_MOST_PLIES = 400, PLIES_A_POINT = 3, LARGEST_GTP_BOARD = 25 };

/* Reads a plain decimal number, and gives the text after it, or NULL if there is no number. */
static const char *scan_decimal(const char *text, double *number)
{
    char *end;
    *number = strtod(text, &end);
    return end > text && strspn(text, "+-.0123456789") >= (size_t)(end - text) ? end : NULL;
}

static void read_clock(struct cli *cli, const char *text, struct time_control *control)
{
    double seconds, increment = 0;
    const char *end = scan_decimal(text, &seconds);
    if (end && *end == '+')
        end = scan_decimal(end + 1, &increment);
    if (!end || *end || seconds < 0.001 || increment < 0 || (seconds + increment) * 1000 > DAY_MS)
        cli_misuse(
            cli,
            "--time: '%s' is not seconds for a game, with any for each move, such as 60 or 10+0.1",
            text);
    control->clock = llround(seconds * 1000);
    control->increment = llround(increment * 1000);
}

static struct time_control read_control(struct cli *cli, bool is_go)
{
    const int given = cli_has(cli, "time") + cli_has(cli, "movetime") + cli_has(cli, "nodes");
    struct time_control control = {
        .move_time =
            (int64_t)cli_number(cli, "movetime", 1, DAY_MS, given || is_go ? 0 : USUAL_MOVE_MS),
        .nodes = cli_number(cli, "nodes", 1, UINT64_C(1) << 50, 0),
        .margin = (int64_t)cli_number(cli, "margin", 0, DAY_MS,
                                      cli_has(cli, "time") ? CLOCK_MARGIN_MS : MOVE_MARGIN_MS)};
    if (given > 1)
        cli_misuse(cli, "give only one of --time, --movetime and --nodes");
    if (cli_has(cli, "time"))
        read_clock(cli, cli_value(cli, "time"), &control);
    if (is_go && control.nodes)
        cli_say(cli, EXIT_WELL,
                "warning: GTP has no limit of nodes, so the engines are not told of --nodes");
    /* GTP gives times in whole seconds, so the referee rounds its own limits up to match. */
    if (is_go) {
        control.move_time = (control.move_time + 999) / 1000 * 1000;
        control.clock = (control.clock + 999) / 1000 * 1000;
    }
    return control;
}

static void read_go_options(struct cli *cli, struct match_rules *rules)
{
    double komi;
    cli_number(cli, "size", 2, LARGEST_GTP_BOARD, 0);
    rules->size = cli_has(cli, "size") ? cli_value(cli, "size") : "19";
    rules->komi = cli_has(cli, "komi") ? cli_value(cli, "komi") : "7.5";
    const char *const end = scan_decimal(rules->komi, &komi);
    if (!end || *end || fabs(komi) > 1000 || strlen(rules->komi) > 12)
        cli_misuse(cli, "--komi: '%s' is not a number such as 7.5", rules->komi);
}

struct match_rules match_rules_of(struct cli *cli)
{
    struct match_rules rules = {.game = cli_value(cli, "game"),
                                .control_name = cli_value(cli, "time")};
    gk_board *board;
    gk_record *record;
    double territory, area;
    cli_require_option(cli, gk_board_parse(rules.game, NULL, &board, cli->why), "game");
    rules.is_go = gk_board_score(board, &territory, &area);
    gk_board_free(board);
    if (rules.is_go)
        read_go_options(cli, &rules);
    else if (cli_has(cli, "size") || cli_has(cli, "komi"))
        cli_misuse(cli, "--size and --komi are for --game go");
    rules.control = read_control(cli, rules.is_go);

    board = opening_board(&rules, NULL, &record);
    const size_t usual =
        (size_t)gk_board_rows(board) * (size_t)gk_board_columns(board) * PLIES_A_POINT;
    rules.most_plies =
        cli_number(cli, "max-plies", 1, 10000, usual > USUAL_MOST_PLIES ? usual : USUAL_MOST_PLIES);
    rules.game = gk_record_game(record); /* one of gk_game_name(), so it outlasts the record */
    gk_board_free(board);
    gk_record_free(record);
    const time_t now = time(NULL);
    strftime(rules.date, sizeof rules.date, "%Y-%m-%d", localtime(&now));
    return rules;
}

/* Two engines with one name are told apart by a number. */
static char *name_for(const struct contestant *earlier, size_t count, const char *wanted)
{
    gk_text *visible = cli_need(gk_text_new());
    cli_need_status(gk_text_append_visible(visible, wanted));
    char *name = cli_need(strdup(gk_text_data(visible)));
    for (size_t i = 0, number = 2; i < count; i++)
        if (!strcmp(earlier[i].name, name)) {
            free(name);
            name = cli_format("%s (%zu)", gk_text_data(visible), number++);
        }
    gk_text_free(visible);
    return name;
}

struct contestant *contestants_of(struct cli *cli, size_t *count)
{
    struct contestant *all = cli_need(calloc(cli->setting_count + 1, sizeof *all));
    *count = 0;
    for (const struct cli_setting *at = NULL; (at = cli_next_setting(cli, at, "engine name"));) {
        if (!at->value[strspn(at->value, " \t")])
            cli_misuse(cli, "--%s needs a value that is not blank", at->name);
        if (!strcmp(at->name, "engine"))
            all[(*count)++].command = at->value;
        else if (!*count)
            cli_misuse(cli, "--name must follow the --engine that it names");
        free(all[*count - 1].name);
        all[*count - 1].name = name_for(all, *count - 1, at->value);
    }
    if (*count < 2)
        cli_misuse(cli, "a match needs --engine COMMAND at least twice; see gounki-match --help");
    return all;
}

bool sprt_of(struct cli *cli, struct sprt *sprt)
{
    const char *const text = cli_value(cli, "sprt");
    if (!text)
        return false;
    const char *end = scan_decimal(text, &sprt->elo0);
    end = end && *end == ',' ? scan_decimal(end + 1, &sprt->elo1) : NULL;
    if (!end || *end || sprt->elo0 >= sprt->elo1 || sprt->elo0 < -2000 || sprt->elo1 > 2000)
        cli_misuse(cli, "--sprt: '%s' is not two Elo differences, the lower first, such as 0,10",
                   text);
    return true;
}
