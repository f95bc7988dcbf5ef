/* gounki-match: referees games between engines, and rates them. */
#include "common/pool.h"
#include "input/run.h"
#include "match/child.h"
#include "match/match_options.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct option_spec options[] = {
    {"engine", 0, "COMMAND", "a player, as a shell command; give two or more"},
    {"name", 0, "NAME", "what to call the engine before it (default: its command)"},
    {"games", 0, "N", "between each two engines (default 2; with --sprt, no limit)"},
    {"time", 0, "SECONDS[+INC]", "a clock for each side, such as 10+0.1"},
    {"movetime", 0, "MS", "a time for each move (the default, but in Go, is 100)"},
    {"nodes", 0, "N", "a number of nodes for each move"},
    {"margin", 0, "MS", "by how much an engine may overrun its time"},
    {"openings", 0, "FILE", "records, or a position a line (default: random moves)"},
    {"seed", 0, "N", "for the random openings (default 1)"},
    {"sprt", 0, "ELO0,ELO1", "stop once it is clear which difference is nearer the truth"},
    {"max-plies", 0, "N", "draw a game that lasts this long (default: 400 or more)"},
    {"size", 0, "N", "of a Go board (default 19)"},
    {"komi", 0, "POINTS", "in Go (default 7.5)"},
    {"to", 0, "FORMAT", "of the records (default: by -o, or gkr)"},
    {0}};

static const struct program program = {
    "gounki-match", "Referees games between engines, by UGI or for Go by GTP, and rates them.",
    options,
    "  gounki-match --engine gounki-engine --engine 'gounki-engine --level 2' --nodes 2000\n"
    "  gounki-match --engine gounki-engine --engine gounki-engine --time 0.2+0.002 -o games.gkr\n"};

struct engine_match {
    struct cli cli;
    struct match_rules rules;
    struct contestant *contestants;
    size_t count;
    struct sprt sprt;
    bool has_sprt;
    const char *path; /* of the records, or NULL for standard output */

    /* A game is written as soon as it ends, by the thread that played it, under this lock. */
    pthread_mutex_t lock;
    struct match_tally *tallies; /* [first * count + second], where first < second */
    struct match_tally *totals;  /* of each engine against all the others */
    gk_writer *writer;
    /* Opened at the first record, so that a match that cannot start overwrites no file. */
    FILE *records;
    bool closed; /* no more games count */
};

/* The two games that two engines play from one opening. It is freed with its last job. */
struct game_pair {
    size_t engines[2];
    struct match_opening opening;
    unsigned games, finished, half_points;
    struct match_job {
        struct engine_match *match;
        struct game_pair *pair;
        unsigned opener; /* which of the pair's engines has the side that opens the game */
        uint64_t round;
    } jobs[2];
};

/* A byte in this pipe ends every wait for an engine. */
static int wake_pipe[2];
static atomic_int stop_cause; /* a signal's number, -1 if the match stopped itself, or 0 */

static void stop_match(int cause)
{
    const int saved = errno;
    if (!atomic_exchange(&stop_cause, cause) && write(wake_pipe[1], "", 1) < 0)
        _exit(EXIT_TROUBLE);
    errno = saved;
}

static void catch_signals(struct engine_match *match)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    if (pipe2(wake_pipe, O_CLOEXEC) != 0)
        cli_misuse(&match->cli, "%s", strerror(errno));
    match->rules.wake = wake_pipe[0];
    signal(SIGPIPE, SIG_IGN);
    const struct sigaction action = {.sa_handler = stop_match, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction old;
        sigaction(numbers[i], &action, &old);
        if (numbers[i] == SIGHUP && old.sa_handler == SIG_IGN)
            sigaction(SIGHUP, &old, NULL); /* under nohup */
    }
}

static void close_match(struct engine_match *match)
{
    match->closed = true;
    if (!stop_cause)
        stop_match(-1);
}

static void write_record(struct engine_match *match, gk_record *record)
{
    gk_text *text = cli_need(gk_text_new()), *joined = cli_need(gk_text_new());
    if (!match->records) {
        match->records = match->path ? fopen(match->path, "we") : stdout;
        cli_need_status(gk_writer_begin(match->writer, joined));
    }
    cli_need_status(gk_writer_write(match->writer, record, text));
    cli_need_status(gk_writer_join(match->writer, gk_record_seam(record), false, gk_text_data(text),
                                   gk_text_size(text), joined));
    if (!match->records || fputs(gk_text_data(joined), match->records) < 0 ||
        fflush(match->records) != 0) {
        cli_say(&match->cli, EXIT_TROUBLE, "%s: %s", match->path ? match->path : "standard output",
                strerror(errno));
        close_match(match);
    }
    gk_text_free(text);
    gk_text_free(joined);
}

static void count_game(const struct match_job *job, const struct played_game *game)
{
    struct engine_match *match = job->match;
    struct game_pair *pair = job->pair;
    struct match_tally *tally = &match->tallies[pair->engines[0] * match->count + pair->engines[1]];
    const unsigned half_points = job->opener ? 2 - game->half_points : game->half_points;
    struct match_tally *first = &match->totals[pair->engines[0]];
    struct match_tally *second = &match->totals[pair->engines[1]];
    tally->games[half_points]++;
    first->games[half_points]++;
    second->games[2 - half_points]++;
    pair->half_points += half_points;
    if (++pair->finished == 2) {
        tally->pairs[pair->half_points]++;
        first->pairs[pair->half_points]++;
        second->pairs[4 - pair->half_points]++;
    }
    if (!cli_has(&match->cli, "quiet"))
        cli_say(&match->cli, EXIT_WELL, "game %" PRIu64 ": %s (White) against %s: %s%s%s",
                job->round, gk_record_meta(game->record, "white"),
                gk_record_meta(game->record, "black"), gk_record_result(game->record),
                gk_text_size(game->remark) ? ". " : "", gk_text_data(game->remark));
    if (match->has_sprt && sprt_verdict_of(&match->sprt, tally) != SPRT_OPEN)
        close_match(match);
}

static void play(const void *self, void *worker, void *task)
{
    const struct match_job *job = task;
    struct engine_match *match = job->match;
    const struct contestant *const players[] = {
        &match->contestants[job->pair->engines[job->opener]],
        &match->contestants[job->pair->engines[!job->opener]]};
    (void)self, (void)worker;
    if (stop_cause)
        return;
    const struct played_game game =
        referee_game(&match->rules, players, &job->pair->opening, job->round);
    pthread_mutex_lock(&match->lock);
    if (game.end == GAME_FINISHED && !match->closed) {
        write_record(match, game.record);
        count_game(job, &game);
    } else if (game.end == GAME_NOT_STARTED && !stop_cause) {
        cli_say(&match->cli, EXIT_TROUBLE, "%s", gk_text_data(game.remark));
        stop_match(-1);
    }
    pthread_mutex_unlock(&match->lock);
    gk_record_free(game.record);
    gk_text_free(game.remark);
}

static void free_job(void *self, void *task)
{
    struct match_job *job = task;
    (void)self;
    if (job->opener + 1 == job->pair->games)
        free(job->pair);
}

/* Lets every two engines play one opening `games` times, which is once or twice. */
static void add_round(struct engine_match *match, struct pool *pool, struct match_opening opening,
                      unsigned games, uint64_t *round)
{
    for (size_t first = 0; first < match->count; first++)
        for (size_t second = first + 1; second < match->count; second++) {
            struct game_pair *pair = cli_need(malloc(sizeof *pair));
            *pair = (struct game_pair){{first, second}, opening, .games = games};
            for (unsigned opener = 0; opener < games; opener++) {
                pair->jobs[opener] = (struct match_job){match, pair, opener, ++*round};
                pool_add(pool, &pair->jobs[opener]);
            }
        }
}

static void play_match(struct engine_match *match)
{
    struct cli *cli = &match->cli;
    const uint64_t games =
        cli_number(cli, "games", 1, UINT32_MAX, match->has_sprt ? UINT32_MAX : 2);
    uint64_t seed = cli_number(cli, "seed", 0, UINT64_MAX, 1), round = 0;
    size_t count = 0;
    struct match_opening *openings =
        cli_has(cli, "openings")
            ? openings_read(cli, &match->rules, cli_value(cli, "openings"), &count)
            : NULL;
    const bool is_random = !count;
    const struct pool_tool tool = {match, NULL, NULL, play, free_job, NULL};
    struct pool *pool = pool_new(cli, &tool, cli_has(cli, "jobs") ? run_threads(cli) : 1);
    catch_signals(match);
    for (uint64_t added = 0; added < games && !stop_cause; added += 2) {
        if (is_random)
            CLI_ADD(openings, count, opening_at_random(&match->rules, &seed));
        add_round(match, pool, openings[added / 2 % count], added + 1 < games ? 2 : 1, &round);
    }
    pool_close(pool);
    child_kill_orphans(0);
    for (size_t i = 0; i < count; i++) {
        free(openings[i].position);
        free(openings[i].moves);
    }
    free(openings);
}

/* Prints each engine's score against all the others, the most points first. */
static void print_standings(const struct engine_match *match, FILE *out)
{
    for (size_t place = 0; place < match->count; place++)
        for (size_t engine = 0; engine < match->count; engine++) {
            const struct match_tally *own = &match->totals[engine];
            size_t ahead = 0;
            for (size_t other = 0; other < match->count; other++)
                ahead += tally_points(&match->totals[other]) > tally_points(own);
            if (ahead == place && tally_games(own)) {
                fprintf(out, "%zu. %s: ", place + 1, match->contestants[engine].name);
                tally_print(own, out);
            }
        }
}

static void print_scores(struct engine_match *match)
{
    FILE *const out = match->path ? stdout : stderr;
    for (size_t i = 0; i < match->count * match->count; i++)
        if (tally_games(&match->tallies[i])) {
            fprintf(out, "%s against %s: ", match->contestants[i / match->count].name,
                    match->contestants[i % match->count].name);
            tally_print(&match->tallies[i], out);
        }
    if (match->count > 2)
        print_standings(match, out);
    if (match->has_sprt)
        sprt_print(&match->sprt, &match->tallies[1], out);
    if (match->path && fflush(out) != 0)
        cli_say(&match->cli, EXIT_TROUBLE, "standard output: %s", strerror(errno));
}

static void choose_output(struct engine_match *match)
{
    struct cli *cli = &match->cli;
    const char *const path = cli_value(cli, "output"), *const openings = cli_value(cli, "openings");
    const char *const format = cli_output_format(cli, "gkr");
    struct stat output, input;
    gk_record *record;
    match->path = path && strcmp(path, "-") != 0 ? path : NULL;
    match->writer = cli_writer(cli, format);
    if (!(gk_format_flags(format) & GK_FORMAT_MANY))
        cli_misuse(cli, "a file of the format %s holds only one game; use gkr", format);
    if (match->path && openings && stat(match->path, &output) == 0 && stat(openings, &input) == 0 &&
        output.st_dev == input.st_dev && output.st_ino == input.st_ino)
        cli_misuse(cli, "%s holds the openings, so the games cannot be written to it", path);
    guard_admit(cli, match->path, HOLDS_REPORT);
    /* A format that cannot hold this game is found out before any is played. */
    gk_writer *trial = cli_writer(cli, format);
    gk_board_free(opening_board(&match->rules, NULL, &record));
    if (gk_writer_write(trial, record, cli->why) != GK_OK)
        cli_misuse(cli, "the format %s cannot hold a game of %s", format, match->rules.game);
    gk_text_clear(cli->why);
    gk_record_free(record);
    gk_writer_free(trial);
}

int main(int argc, char **argv)
{
    struct engine_match match = {.lock = PTHREAD_MUTEX_INITIALIZER};
    struct cli *cli = &match.cli;
    cli_start(cli, &program, argc, argv);
    if (cli->path_count)
        cli_misuse(cli, "'%s' is not an option; put quotes round an engine's whole command",
                   cli->paths[0]);
    match.contestants = contestants_of(cli, &match.count);
    match.rules = match_rules_of(cli);
    if ((match.has_sprt = sprt_of(cli, &match.sprt)) && match.count > 2)
        cli_misuse(cli, "--sprt compares two engines, and there are %zu", match.count);
    match.tallies = cli_need(calloc(match.count * match.count, sizeof *match.tallies));
    match.totals = cli_need(calloc(match.count, sizeof *match.totals));
    choose_output(&match);
    play_match(&match);
    if (match.path && match.records && fclose(match.records) != 0 && cli->status == EXIT_WELL)
        cli_say(cli, EXIT_TROUBLE, "%s: %s", match.path, strerror(errno));
    print_scores(&match);
    for (size_t i = 0; i < match.count; i++)
        free(match.contestants[i].name);
    free(match.contestants);
    free(match.tallies);
    free(match.totals);
    gk_writer_free(match.writer);
    const int status = cli_finish(cli);
    if (stop_cause > 0) {
        signal(stop_cause, SIG_DFL);
        raise(stop_cause);
    }
    return status;
}
