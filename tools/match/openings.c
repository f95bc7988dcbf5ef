/* The openings of a match: random ones, or those of a file. */
#include "match/match_rules.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RANDOM_PLIES = 4, GO_RANDOM_PLIES = 2, LARGEST_FILE = 256 << 20 };

gk_builder *opening_begin_record(const struct match_rules *rules, const char *position)
{
    const char *const keys[][2] = {{"game", rules->game},
                                   {"rules", rules->is_go ? "Chinese" : NULL},
                                   {"size", rules->size},
                                   {"komi", rules->komi},
                                   {"position", position}};
    gk_builder *builder = cli_need(gk_builder_new());
    cli_need_status(gk_builder_begin(builder, NULL));
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        cli_need_status(gk_builder_key(builder, keys[i][0], keys[i][1], NULL));
    return builder;
}

gk_board *opening_board(const struct match_rules *rules, const char *position, gk_record **record)
{
    gk_builder *builder = opening_begin_record(rules, position);
    gk_board *board = NULL;
    *record = cli_need(gk_record_new());
    cli_need_status(gk_builder_finish(builder, *record, NULL));
    gk_builder_free(builder);
    if (!gk_record_errors(*record))
        cli_need_status(gk_board_new(*record, &board));
    return board;
}

/* A linear congruential generator. Only the upper 32 bits are used, since the lower are less
 * random. */
static size_t random_below(uint64_t *seed, size_t limit)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (size_t)((*seed >> 32) * limit >> 32);
}

/* A stone that is placed near the edge, or a pass, would decide the game before it has begun. */
static bool is_fair(gk_board *board, gk_move move, bool is_go)
{
    const gk_step *steps;
    size_t count;
    const int size = gk_board_rows(board), edge = is_go ? (size > 6 ? 2 : 0) : size / 2 - 2;
    cli_need_status(gk_board_trace(board, move, &steps, &count));
    return !gk_board_has_lines(board) || (count && steps->x >= edge && steps->x < size - edge &&
                                          steps->y >= edge && steps->y < size - edge);
}

struct match_opening opening_at_random(const struct match_rules *rules, uint64_t *seed)
{
    gk_record *record;
    gk_board *board = opening_board(rules, NULL, &record);
    struct match_opening opening = {NULL, cli_need(calloc(RANDOM_PLIES, sizeof(gk_move))), 0};
    while (opening.count < (rules->is_go ? GO_RANDOM_PLIES : RANDOM_PLIES)) {
        const gk_move *moves;
        size_t count, fair = 0;
        cli_need_status(gk_board_moves(board, &moves, &count));
        /* The nth fair move replaces the choice so far one time in n, so all are equally likely. */
        for (size_t i = 0; i < count; i++)
            if (is_fair(board, moves[i], rules->is_go) && !random_below(seed, ++fair))
                opening.moves[opening.count] = moves[i];
        if (!fair)
            break;
        cli_need_status(gk_board_move(board, opening.moves[opening.count++]));
    }
    gk_board_free(board);
    gk_record_free(record);
    return opening;
}

struct opening_file {
    struct cli *cli;
    const struct match_rules *rules;
    const char *path;
    struct match_opening *openings;
    size_t count;
};

/* Adds an opening. The engines are told only its position and its moves, so those must lead to
 * `end`, the position that the file gives. */
static void add_opening(struct opening_file *file, struct match_opening opening,
                        const gk_board *end, uint64_t line)
{
    gk_record *record;
    gk_board *board = opening_board(file->rules, opening.position, &record);
    bool fits = board && !(file->rules->is_go && opening.position);
    for (size_t i = 0; fits && i < opening.count; i++) {
        const gk_side turn = gk_board_turn(board);
        fits = gk_board_move(board, opening.moves[i]) == GK_OK && gk_board_turn(board) != turn;
    }
    if (!fits || gk_board_key(board) != gk_board_key(end) ||
        gk_board_rows(board) != gk_board_rows(end))
        cli_misuse(file->cli,
                   "%s:%" PRIu64 ": this opening has a size, a handicap or stones set up that the "
                   "match does not have",
                   file->path, line);
    if (gk_board_winner(board) != GK_NOBODY)
        cli_misuse(file->cli, "%s:%" PRIu64 ": the game is over at the end of this opening",
                   file->path, line);
    gk_board_free(board);
    gk_record_free(record);
    CLI_ADD(file->openings, file->count, opening);
}

static void add_record(struct opening_file *file, const gk_record *record)
{
    const char *const position = gk_record_meta(record, "position");
    struct match_opening opening = {position ? cli_need(strdup(position)) : NULL,
                                    cli_need(calloc(gk_record_plies(record) + 1, sizeof(gk_move))),
                                    0};
    gk_board *end;
    if (gk_record_errors(record)) {
        cli_diagnose(file->cli, record);
        cli_misuse(file->cli, "--openings: %s must hold valid records, or one position a line",
                   file->path);
    }
    if (strcmp(gk_record_game(record), file->rules->game) != 0)
        cli_misuse(file->cli, "%s:%" PRIu64 ": this opening is of %s, and the match is of %s",
                   file->path, gk_record_line(record), gk_record_game(record), file->rules->game);
    for (size_t item = 0; item < gk_record_items(record); item++)
        if (gk_item_move(record, item) && !gk_item_depth(record, item))
            opening.moves[opening.count++] = gk_item_move(record, item);
    cli_need_status(gk_board_new(record, &end));
    cli_need_status(gk_board_seek_ply(end, opening.count));
    add_opening(file, opening, end, gk_record_line(record));
    gk_board_free(end);
}

static void add_records(struct opening_file *file, const gk_text *text)
{
    struct cli *cli = file->cli;
    gk_reader *reader = cli_need(gk_reader_new());
    gk_record *record = cli_need(gk_record_new());
    gk_reader_use(reader, cli->read_spelling, NULL);
    cli_need_status(gk_reader_set(reader, "game", file->rules->game, NULL));
    gk_status status =
        gk_reader_open_memory(reader, gk_text_data(text), gk_text_size(text), file->path, cli->why);
    while (status == GK_OK && (status = gk_reader_next(reader, record, cli->why)) == GK_OK)
        if (gk_record_number(record) || gk_record_errors(record))
            add_record(file, record);
    cli_require(cli, status == GK_END ? GK_OK : status, file->path);
    gk_record_free(record);
    gk_reader_free(reader);
}

/* Adds nothing unless the first line that is not blank is a position. */
static void add_positions(struct opening_file *file, const char *text)
{
    struct cli *cli = file->cli;
    text += strncmp(text, "\xEF\xBB\xBF", 3) ? 0 : 3;
    for (uint64_t number = 1; *text; number++, text += *text == '\n') {
        const char *const start = text + strspn(text, " \t\r");
        size_t size = strcspn(start, "\n");
        text = start + size;
        while (size && strchr(" \t\r", start[size - 1]))
            size--;
        if (!size)
            continue;
        gk_board *board;
        char *const position = cli_need(strndup(start, size));
        const gk_status status = gk_board_parse(file->rules->game, position, &board, cli->why);
        if (cli_need_status(status) != GK_OK && file->count)
            cli_misuse(cli, "%s:%" PRIu64 ": %s", file->path, number, gk_text_data(cli->why));
        if (status != GK_OK) {
            gk_text_clear(cli->why);
            free(position);
            return;
        }
        add_opening(file, (struct match_opening){position, NULL, 0}, board, number);
        gk_board_free(board);
    }
}

struct match_opening *openings_read(struct cli *cli, const struct match_rules *rules,
                                    const char *path, size_t *count)
{
    struct opening_file file = {cli, rules, path, NULL, 0};
    gk_text *text = cli_need(gk_text_new());
    FILE *const stream = strcmp(path, "-") ? fopen(path, "rb") : stdin;
    char block[BUFSIZ];
    for (size_t got; stream && (got = fread(block, 1, sizeof block, stream)) > 0;) {
        cli_need_status(gk_text_append(text, block, got));
        if (gk_text_size(text) > LARGEST_FILE)
            cli_misuse(cli, "--openings: %s is larger than %d MiB", path, LARGEST_FILE >> 20);
    }
    if (!stream || ferror(stream))
        cli_misuse(cli, "--openings: %s: %s", path, strerror(errno));
    if (stream != stdin)
        fclose(stream);
    add_positions(&file, gk_text_data(text));
    if (!file.count)
        add_records(&file, text);
    if (!file.count)
        cli_misuse(cli, "--openings: %s holds no opening", path);
    gk_text_free(text);
    *count = file.count;
    return file.openings;
}
