/* Reads the .ngf of WBaduk and Cyberoro: twelve lines of header, and then a line for each move. An
 * older layout has eleven header lines in another order, each of which starts with GI. */
#include "formats/servers/server_game.h"

enum field {
    TITLE,
    SIZE,
    WHITE,
    BLACK,
    PLACE,
    HANDICAP,
    UNUSED,
    KOMI,
    DATE,
    MINUTES,
    RESULT,
    MOVE_COUNT,
    FIELDS,
    /* The older layout has these in place of WHITE and BLACK. It does not say who has which side.
     */
    FIRST_PLAYER = FIELDS,
    SECOND_PLAYER,
    ALL_FIELDS
};

/* Takes a header off `rest`, and tells whether it is one. */
static bool take_header(struct piece *rest, struct piece fields[ALL_FIELDS])
{
    static const enum field older[] = {TITLE, FIRST_PLAYER, SECOND_PLAYER, PLACE, UNUSED,    DATE,
                                       SIZE,  HANDICAP,     UNUSED,        KOMI,  MOVE_COUNT};
    const bool is_older =
        piece_starts(*rest, "GI") && starts_with(next_line(rest->at, rest->end), "GI");
    memset(fields, 0, ALL_FIELDS * sizeof *fields);
    for (size_t i = 0; i < (is_older ? COUNT_OF(older) : FIELDS); i++) {
        struct piece line;
        if (!piece_next_line(rest, &line) || (is_older && !piece_starts(line, "GI")))
            return false;
        fields[is_older ? older[i] : i] = piece_trimmed(line.at + (is_older ? 2 : 0), line.end);
    }
    return piece_number(fields[SIZE], 0) > 0 && piece_number(fields[HANDICAP], -1) >= 0 &&
           piece_number(fields[MOVE_COUNT], -1) >= 0;
}

/* The rank is the last word, if it has a digit or says "dan". */
static void read_player(struct reading *reading, gk_side side, struct piece line)
{
    const char *rank = line.end;
    while (rank > line.at && !is_one_of(rank[-1], " \t"))
        rank--;
    if (rank == line.at ||
        (!is_digit(*rank) && !memmem(rank, (size_t)(line.end - rank), "段", strlen("段"))))
        rank = line.end;
    server_player(reading, side, piece_trimmed(line.at, rank), (struct piece){rank, line.end});
}

static void read_header(struct server_game *game, const struct piece *fields)
{
    struct reading *reading = game->reading;
    const int handicap = piece_number(fields[HANDICAP], 0),
              minutes = piece_number(fields[MINUTES], 0),
              komi = piece_number(fields[KOMI], INT32_MIN);
    server_set_size(game, fields[SIZE]);
    read_player(reading, GK_BLACK, fields[BLACK]);
    read_player(reading, GK_WHITE, fields[WHITE]);
    server_key(reading, KEY_TITLE, fields[TITLE]);
    server_key(reading, KEY_SITE, fields[PLACE]);
    server_date(reading, fields[DATE]);
    if (minutes > 0)
        server_key_decimal(reading, KEY_TIME_CONTROL, fields[MINUTES], "", minutes * 60.0);
    if (handicap > 1)
        server_key(reading, KEY_HANDICAP, fields[HANDICAP]);
    if (komi != INT32_MIN) /* an even game's half point is not written */
        server_key_decimal(reading, KEY_KOMI, fields[KOMI], "",
                           komi + (handicap   ? 0
                                   : komi < 0 ? -0.5
                                              : 0.5));
    server_key(reading, KEY_KOMI, fields[KOMI]);
    server_add_comment(game, 0, fields[FIRST_PLAYER]);
    server_add_comment(game, 0, fields[SECOND_PLAYER]);
}

/* A move is PM, its number in two letters, its colour, x, y, and y and x again. B is the first line
 * of the board, and AA is a pass. */
static struct server_move read_move(struct server_game *game, struct piece line, int *last_number)
{
    const char *const at = line.at;
    struct server_move move = {GK_NOBODY, .source = line};
    if (line.end - at != 9 || !is_one_of(at[4], "BW") || at[5] != at[8] || at[6] != at[7] ||
        !is_upper(at[5]) || !is_upper(at[6])) {
        ++*last_number;
        return move;
    }
    const int number = (at[2] - 'A') * 26 + at[3] - 'A';
    server_check_number(game->reading, line, number, *last_number + 1);
    *last_number = number;
    return (struct server_move){at[4] == 'B' ? GK_BLACK : GK_WHITE, at[5] - 'B', at[6] - 'B',
                                at[5] == 'A' && at[6] == 'A', line};
}

/* The older layout has remarks such as "IDB[211] text[EndTxt]", of which the one on the last move
 * may give the result. */
static void read_remark(struct server_game *game, struct piece line, struct piece *rest)
{
    struct piece text = {line.at + strlen("IDB["), line.end};
    const int moves = piece_number(piece_next_field(&text, ']'), 0);
    const char *const end =
        memmem(text.at, (size_t)(rest->end - text.at), "[EndTxt]", strlen("[EndTxt]"));
    text.end = end ? end : rest->end;
    rest->at = end ? end + strlen("[EndTxt]") : rest->end;
    server_add_comment(game, server_main_node(game, moves), text);
    if (moves >= (int)game->moves)
        server_read_result(game->reading, text);
}

/* A header is plain lines, so it counts as a signature only with a move after it. */
static bool ngf_starts(const char *at, const char *end)
{
    struct piece rest = {at, end - at > LOOKAHEAD ? at + LOOKAHEAD : end}, fields[ALL_FIELDS];
    return take_header(&rest, fields) && piece_starts(piece_trimmed(rest.at, rest.end), "PMAB");
}

static const char *ngf_read(struct reading *reading)
{
    struct piece rest = {reading->start, reading->end}, fields[ALL_FIELDS];
    struct server_game game;
    /* The title may be an empty line, so blank lines are passed one at a time. */
    for (const char *at = rest.at; !take_header(&rest, fields);
         rest.at = at = next_line(at, rest.end))
        if (at == rest.end || *skip_spaces(at) != '\n') {
            reading->no_record = true;
            return reading->end;
        }
    if (!server_game_begin(&game, reading))
        return server_game_finish(&game, reading->end);
    read_header(&game, fields);
    int number = 0;
    const char *end;
    for (struct piece line; !ngf_starts(end = rest.at, rest.end) && piece_next_line(&rest, &line);)
        if (piece_starts(line, "PM"))
            server_add_main_move(&game, read_move(&game, line, &number));
        else if (piece_starts(line, "IDB["))
            read_remark(&game, line, &rest);
        else if (line.at < line.end && !piece_starts(line, "GI"))
            server_skip(reading, GK_WARNING, line, "this line is not a move, and");
    server_result_sentence(&game, fields[RESULT]);
    /* Real files are sometimes one move short of their count. */
    const int missing = piece_number(fields[MOVE_COUNT], 0) - (int)game.moves;
    if (missing > 0)
        record_report_as(reading->record, missing > 1 ? CODE_UNCLOSED_VARIATION : CODE_MOVE_NUMBER,
                         missing > 1 ? GK_ERROR : GK_WARNING,
                         piece_span(reading, fields[MOVE_COUNT]),
                         "only %u of these moves follow: the game may have been cut short",
                         (unsigned)game.moves);
    return server_game_finish(&game, end);
}

const struct format ngf_format = {
    "ngf", "ngf ", GK_FORMAT_READ | GK_FORMAT_MANY, .starts = ngf_starts, .read = ngf_read,
};
