/* Reads Tygem's .gib: a header between \HS and \HE, commands between \GS and \GE, and then perhaps
 * blocks of commentary between \RS and \RE. A field is written \[KEY=value\]. */
#include "formats/servers/server_game.h"

enum { FIRST_DAN = 18, FIRST_PROFESSIONAL = 27, LAST_LEVEL = 35 };

static struct piece find(struct piece text, const char *word)
{
    const char *const at =
        text.at ? memmem(text.at, (size_t)(text.end - text.at), word, strlen(word)) : NULL;
    return at ? (struct piece){at + strlen(word), text.end} : (struct piece){0};
}

/* The value of the field that opens with `start`; or a zeroed piece. */
static struct piece field(struct piece block, const char *start)
{
    const struct piece value = find(block, start), rest = find(value, "\\]");
    return rest.at ? piece_trimmed(value.at, rest.at - 2) : (struct piece){0};
}

/* The value in a list such as "GRLT:4,ZIPSU:0" that comes after this key. */
static struct piece listed(struct piece list, const char *key)
{
    while (list.at < list.end) {
        const struct piece item = piece_next_field(&list, ',');
        if (piece_starts(item, key))
            return piece_trimmed(item.at + strlen(key), item.end);
    }
    return (struct piece){0};
}

static struct piece either(struct piece first, struct piece second)
{
    return first.at < first.end ? first : second;
}

/* Old files have "name (4D)". New ones have only a nickname and a level. */
static void read_player(struct reading *reading, struct piece header, gk_side side)
{
    const bool black = side == GK_BLACK;
    const struct piece user = field(header, black ? "\\[BUSERINFO=" : "\\[WUSERINFO="),
                       level = listed(user, black ? "BLV:" : "WLV:");
    struct piece name = field(header, black ? "\\[GAMEBLACKNAME=" : "\\[GAMEWHITENAME="),
                 rank = {0};
    const char *const open = name.at < name.end && name.end[-1] == ')'
                                 ? memrchr(name.at, '(', (size_t)(name.end - name.at))
                                 : NULL;
    if (open) {
        rank = piece_trimmed(open + 1, name.end - 1);
        name = piece_trimmed(name.at, open);
    }
    name = either(name, either(listed(user, black ? "BNICK:" : "WNICK:"),
                               listed(user, black ? "BID:" : "WID:")));
    server_player(reading, side, name, rank);
    const int number = piece_number(level, -1);
    const enum key key = rating_key(side);
    if (number >= FIRST_PROFESSIONAL && number <= LAST_LEVEL)
        server_key_format(reading, key, level, "%dp", number - FIRST_PROFESSIONAL + 1);
    else if (number >= FIRST_DAN && number <= LAST_LEVEL)
        server_key_format(reading, key, level, "%dd", number - FIRST_DAN + 1);
    else if (number >= 0 && number <= LAST_LEVEL)
        server_key_format(reading, key, level, "%dk", FIRST_DAN - number);
}

/* The result is a code, and the margin is in tenths. Only without a known code is the sentence in
 * GAMERESULT read. */
static void read_result(struct server_game *game, struct piece header, struct piece code,
                        struct piece tenths)
{
    enum { UNFINISHED = 255 };
    static const char results[][4] = {"B+", "W+", "", "B+R", "W+R", "B+F", "W+F", "B+T", "W+T"};
    const int number = piece_number(code, -1), margin = piece_number(tenths, 0);
    if ((number == 0 || number == 1) && margin > 0)
        server_key_decimal(game->reading, KEY_RESULT, code, results[number], margin / 10.0);
    else if (number > 2 && number < (int)COUNT_OF(results))
        server_key_format(game->reading, KEY_RESULT, code, "%s", results[number]);
    else if (number != UNFINISHED)
        server_result_sentence(game, field(header, "\\[GAMERESULT="));
}

static void read_header(struct server_game *game, struct piece header)
{
    struct reading *reading = game->reading;
    const struct piece main = field(header, "\\[GAMEINFOMAIN="),
                       sub = field(header, "\\[GAMEINFOSUB="), tag = field(header, "\\[GAMETAG=");
    const struct piece komi = either(listed(main, "GONGJE:"), listed(tag, "G")),
                       other_komi = listed(main, "DUM:");
    struct piece clock = listed(main, "GTIME:");
    const struct piece seconds = piece_next_field(&clock, '-');
    server_set_size(game, listed(main, "LINE:"));
    read_player(reading, header, GK_BLACK);
    read_player(reading, header, GK_WHITE);
    server_key(reading, KEY_TITLE, either(field(header, "\\[GAMENAME="), listed(sub, "GNAME:")));
    server_key(reading, KEY_SITE, either(field(header, "\\[GAMEPLACE="), listed(sub, "GPLC:")));
    server_key(reading, KEY_ANNOTATOR, field(header, "\\[GAMELECNAME="));
    server_date(reading, either(listed(tag, "C"),
                                either(listed(sub, "GDATE:"), field(header, "\\[GAMEDATE="))));
    if (piece_number(seconds, 0) > 0)
        server_key(reading, KEY_TIME_CONTROL, seconds);
    if (piece_number(komi, INT32_MIN) != INT32_MIN)
        server_key_decimal(reading, KEY_KOMI, komi, "", piece_number(komi, 0) / 10.0);
    if (piece_number(other_komi, 0))
        record_report(reading->record, CODE_KOMI, piece_span(reading, other_komi),
                      "DUM gives a second kind of komi, which is not read");
    server_add_comment(game, 0, either(field(header, "\\[GAMECOMMENT="), listed(sub, "GCMT:")));
    read_result(game, header, either(listed(main, "GRLT:"), listed(tag, "W")),
                either(listed(main, "ZIPSU:"), listed(tag, "Z")));
}

/* Returns word `index` of a command, counted from 0. */
static struct piece word(struct piece line, int index)
{
    const char *end = line.at;
    for (; index >= 0; index--) {
        line = piece_trimmed(end, line.end);
        for (end = line.at; end < line.end && !space_size(end);)
            end++;
    }
    return (struct piece){line.at, end};
}

/* Reads "STO 0 number colour x y", or the pass "SKI 0 number", which has no colour. */
static bool read_move(const struct server_game *game, struct piece line, uint32_t parent,
                      struct server_move *move)
{
    const gk_side last = game->nodes[parent].move.side;
    const bool white_is_next =
        parent ? last == GK_BLACK : game->reading->record->known[KEY_HANDICAP] != 0;
    const int colour = piece_number(word(line, 3), 0), x = piece_number(word(line, 4), -1),
              y = piece_number(word(line, 5), -1);
    *move = (struct server_move){GK_NOBODY, x, y, piece_starts(line, "SKI"), line};
    if (move->passes)
        move->side = white_is_next ? GK_WHITE : GK_BLACK;
    else if (x >= 0 && y >= 0 && (colour == 1 || colour == 2))
        move->side = colour == 1 ? GK_BLACK : GK_WHITE;
    return move->passes || piece_starts(line, "STO");
}

static void read_commands(struct server_game *game, struct piece rest)
{
    struct reading *reading = game->reading;
    struct server_move move;
    for (struct piece line; piece_next_line(&rest, &line);) {
        if (read_move(game, line, game->moves, &move)) {
            server_add_main_move(game, move);
        } else if (piece_starts(line, "INI")) {
            const int handicap = piece_number(word(line, 3), -1);
            if (handicap != 0 && handicap != 1)
                server_key(reading, KEY_HANDICAP, word(line, 3));
        } else if (piece_starts(line, "WIT")) {
            record_report(reading->record, CODE_UNSUPPORTED, piece_span(reading, line),
                          "a move is taken back here, which cannot be followed");
            record_damage(reading->record, DAMAGE_TEXT);
        } else if (piece_starts(line, "REM")) {
            if (piece_number(word(line, 3), -1) >= 0)
                server_skip(reading, GK_NOTE, line, "this marking of dead stones");
        } else if (line.at < line.end && !piece_starts(line, "SUR") &&
                   (game->moves || !is_digit(*line.at))) { /* two lines of counts come first */
            server_skip(reading, GK_WARNING, line, "this command is not known, and");
        }
    }
}

/* A block has a remark on the position after REFSUSUN moves. It may have a diagram in REFGIBO,
 * which plays the game from its start and then a variation. */
static void read_commentary(struct server_game *game, struct piece block)
{
    struct piece diagram = field(block, "\\[REFGIBO=");
    struct server_move move;
    uint32_t node = 0;
    for (struct piece line; piece_next_line(&diagram, &line);)
        if (read_move(game, line, node, &move))
            node = server_add_side_move(game, node, move);
    if (!node)
        node = server_main_node(game, piece_number(field(block, "\\[REFSUSUN="), 0));
    server_add_comment(game, node, field(block, "\\[REFEXPLAIN="));
}

/* Takes the lines up to the mark off `rest`, and the mark too. False if the mark is missing. */
static bool take_until(struct piece *rest, const char *mark, struct piece *taken)
{
    *taken = *rest;
    for (struct piece line; piece_next_line(rest, &line);)
        if (piece_starts(line, mark)) {
            taken->end = line.at;
            rest->at = line.at + strlen(mark);
            return true;
        }
    return false;
}

static bool gib_starts(const char *at, const char *end)
{
    (void)end;
    return starts_with(at, "\\HS");
}

static bool gib_resumes(const char *text, const char *at)
{
    (void)text;
    return gib_starts(at, NULL);
}

static const char *gib_read(struct reading *reading)
{
    const char *const start = skip_blanks(reading->start);
    const struct piece next = find((struct piece){start + 1, reading->end}, "\\HS\n");
    struct piece rest = {start, next.at ? next.at - strlen("\\HS\n") : reading->end}, header, part;
    const char *const end = rest.end;
    struct server_game game;
    reading->no_record = !gib_starts(start, end);
    if (reading->no_record)
        return end;
    if (!server_game_begin(&game, reading))
        return server_game_finish(&game, end);
    take_until(&rest, "\\GS", &header);
    const bool is_closed = take_until(&rest, "\\GE", &part);
    read_commands(&game, part);
    read_header(&game, header);
    if (!is_closed)
        record_report(reading->record, CODE_UNCLOSED_VARIATION,
                      span_of(&reading->draft, trim_end(start, end), trim_end(start, end)),
                      "the game's \\GE is missing: it may have been cut short");
    for (struct piece line; piece_next_line(&rest, &line);)
        if (piece_is(line, "\\RS")) {
            take_until(&rest, "\\RE", &part);
            read_commentary(&game, part);
        } else if (line.at < line.end && *line.at) { /* Tygem pads some files with NUL */
            server_skip(reading, piece_starts(line, "STO") ? GK_WARNING : GK_NOTE, line,
                        "this line after the game");
        }
    return server_game_finish(&game, end);
}

const struct format gib_format = {
    "gib",
    "gib ",
    GK_FORMAT_READ | GK_FORMAT_MANY,
    .may_end_in_nul = true,
    .starts = gib_starts,
    .read = gib_read,
    .resumes = gib_resumes,
};
