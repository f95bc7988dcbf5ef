/* Reads PandaNet's .ugf and .ugi, which are sections with names in brackets. [Header] has lines of
 * KEY=value, and [Data] has the moves. Commentary is in [Figure], or in [ReviewNode] and
 * [ReviewComment]. */
#include "formats/servers/server_game.h"

struct ugf {
    struct server_game game;
    struct reading *reading;
    bool from_bottom;      /* the file counts rows from the bottom */
    struct map review_ids; /* the value of each is its node */
};

static bool is_section_name(struct piece line)
{
    const char *at = line.at + 1;
    if (!piece_starts(line, "["))
        return false;
    while (at < line.end && is_letter(*at))
        at++;
    return at - line.at > 3 && at + 1 == line.end && *at == ']';
}

/* Takes lines off `rest` up to the next one that passes the test, and returns them. */
static struct piece take_before(struct piece *rest, bool (*ends)(struct piece line))
{
    const char *const start = rest->at;
    struct piece line;
    for (struct piece after = *rest; piece_next_line(&after, &line) && !ends(line);)
        *rest = after;
    return (struct piece){start, rest->at};
}

/* The lines of the first section with this name, or a zeroed piece. */
static struct piece section(struct piece rest, const char *name)
{
    for (struct piece line; piece_next_line(&rest, &line);)
        if (piece_is(line, name))
            return take_before(&rest, is_section_name);
    return (struct piece){0};
}

static struct piece value_of(struct piece header, const char *key)
{
    for (struct piece line; piece_next_line(&header, &line);)
        if (piece_is(piece_next_field(&line, '='), key))
            return piece_trimmed(line.at, line.end);
    return (struct piece){0};
}

/* ---- The header ---- */

/* A player is "name,rank,,e-mail", of which the address is left out. Pair Go has two on a side. */
static void read_player(struct reading *reading, struct piece header, gk_side side)
{
    const bool black = side == GK_BLACK;
    struct piece first = value_of(header, black ? "PlayerB" : "PlayerW"),
                 second = value_of(header, black ? "PlayerB2" : "PlayerW2");
    first = first.at ? first : value_of(header, black ? "BMemb1" : "WMemb1");
    second = second.at ? second : value_of(header, black ? "BMemb2" : "WMemb2");
    const struct piece name = piece_next_field(&first, ','),
                       partner = piece_next_field(&second, ',');
    if (partner.at < partner.end)
        server_key_format(reading, black ? KEY_BLACK : KEY_WHITE, name, "%s & %s",
                          piece_keep(reading, name), piece_keep(reading, partner));
    else
        server_player(reading, side, name, piece_next_field(&first, ','));
}

/* The title is the year or the edition, the event and the round, any of which may be empty. */
static void read_title(struct reading *reading, struct piece title)
{
    gk_text *text = reading_scratch(reading);
    for (struct piece rest = title; rest.at < rest.end;) {
        const struct piece part = piece_next_field(&rest, ',');
        text_put(text, text->size && part.at < part.end ? ", " : "");
        text_add(text, part.at, (size_t)(part.end - part.at));
    }
    if (text->size)
        server_key_format(reading, KEY_EVENT, title, "%s", text->data);
}

/* The winner is B or W, and then the margin, or C for resignation, T for time or F for forfeit. */
static void read_result(struct server_game *game, struct piece result)
{
    struct reading *reading = game->reading;
    struct piece rest = result;
    const struct piece winner = piece_next_field(&rest, ','),
                       way = piece_trimmed(rest.at, rest.end);
    const char *const win = piece_is(winner, "B") ? "B+" : piece_is(winner, "W") ? "W+" : NULL;
    double margin = 0;
    if (win && parse_decimal(piece_keep(reading, way), &margin) && margin > 0)
        server_key_decimal(reading, KEY_RESULT, result, win, margin);
    else if (win)
        server_key_format(reading, KEY_RESULT, result, "%s%s", win,
                          piece_is(way, "C")       ? "R"
                          : piece_is(way, "T")     ? "T"
                          : piece_starts(way, "F") ? "F"
                                                   : "");
    else if (piece_is(winner, "D"))
        server_key_format(reading, KEY_RESULT, result, "0");
    else if (piece_starts(winner, "N") || piece_is(winner, "O")) /* no result, or both lose */
        server_key_format(reading, KEY_RESULT, result, "Void");
    else if (winner.end - winner.at > 1 ||
             (winner.at < winner.end && !is_one_of(*winner.at, "AEP")))
        server_result_sentence(game,
                               result); /* A, E and P mean abandoned, unknown and still playing */
}

static void read_header(struct ugf *in, struct piece header)
{
    struct reading *reading = in->reading;
    struct piece handicap = value_of(header, "Hdcp"), date = value_of(header, "Date"),
                 crypt = value_of(header, "Crypt"), clock = value_of(header, "Ptime");
    const struct piece stones = piece_next_field(&handicap, ','), rules = value_of(header, "Rule");
    double komi = 0;
    in->from_bottom = piece_is(value_of(header, "CoordinateType"), "IGS");
    if (piece_number(piece_next_field(&crypt, ','), 0))
        draft_bad_header(&reading->draft, CODE_UNSUPPORTED,
                         piece_span(reading, value_of(header, "Crypt")),
                         "this file is encrypted; have PandaNet's client save it as plain UGF");
    server_set_size(&in->game, value_of(header, "Size"));
    read_player(reading, header, GK_BLACK);
    read_player(reading, header, GK_WHITE);
    read_title(reading, value_of(header, "Title"));
    server_key(reading, KEY_SITE, value_of(header, "Place"));
    server_key(reading, KEY_ANNOTATOR, value_of(header, "Commentator"));
    server_date(reading, piece_next_field(&date, ','));
    piece_next_field(&clock, ';');
    const struct piece minutes = piece_next_field(&clock, ';');
    if (piece_number(minutes, 0) > 0)
        server_key_decimal(reading, KEY_TIME_CONTROL, minutes, "", piece_number(minutes, 0) * 60.0);
    if (piece_is(rules, "JPN") || piece_is(rules, "CH") || piece_is(rules, "CHN"))
        server_key_format(reading, KEY_RULES, rules,
                          piece_is(rules, "JPN") ? "Japanese" : "Chinese");
    server_key(reading, KEY_RULES, rules);
    if (piece_number(stones, 2) > 1)
        server_key(reading, KEY_HANDICAP, stones);
    if (parse_decimal(piece_keep(reading, handicap), &komi))
        server_key_decimal(reading, KEY_KOMI, handicap, "", komi);
    server_key(reading, KEY_KOMI, handicap);
    server_add_comment(&in->game, 0, value_of(header, "Comment"));
    server_add_property(&in->game, 0, "CP", "", value_of(header, "Copyright"));
}

/* ---- Moves ---- */

/* Converts a row of the file, counted from 0, to a row counted from the top. */
static int row_of(const struct ugf *in, int row)
{
    return in->from_bottom ? in->game.size - 1 - row : row;
}

/* Reads a line such as "QP,B1,1,0": the point, the colour and player, the number and the time. A
 * stone that is set up has the number 0. Returns false for a line that is to be skipped silently.
 */
static bool read_move(const struct ugf *in, struct piece line, struct server_move *move,
                      int *number)
{
    struct piece rest = line;
    const struct piece point = piece_next_field(&rest, ','), player = piece_next_field(&rest, ',');
    *number = piece_number(piece_next_field(&rest, ','), -1);
    *move = (struct server_move){GK_NOBODY, .source = line};
    if (point.end - point.at == 2 && is_upper(point.at[0]) && is_upper(point.at[1]) &&
        *number >= 0 && (piece_starts(player, "B") || piece_starts(player, "W")))
        *move =
            (struct server_move){*player.at == 'B' ? GK_BLACK : GK_WHITE, point.at[0] - 'A',
                                 row_of(in, point.at[1] - 'A'),
                                 point.at[0] >= 'Y' && point.at[0] - 'A' >= in->game.size, line};
    return line.at < line.end && !piece_is(player, "MK"); /* MK marks the end of play */
}

static void read_data(struct ugf *in, struct piece rest)
{
    struct server_game *game = &in->game;
    struct server_move move;
    int number, due = 1;
    for (struct piece line; piece_next_line(&rest, &line);) {
        if (piece_starts(line, ".")) {
            server_skip(in->reading, GK_NOTE, line, "this line among the moves");
        } else if (!read_move(in, line, &move, &number)) {
            due += number == due;
        } else if (!number && !game->moves) {
            game->has_stones |= server_put_stone(game, &game->start.stones, move);
        } else {
            if (move.side != GK_NOBODY)
                server_check_number(in->reading, line, number, due);
            due = (number > 0 ? number : due) + 1;
            server_add_main_move(game, move);
        }
    }
}

/* ---- [Figure] ---- */

static bool ends_text(struct piece line)
{
    return piece_starts(line, ".EndText") || piece_starts(line, ".#,");
}

/* Reads a comment up to ".EndText". A line such as ".#,6,16,E" in it is a label on a point. */
static void read_text(struct ugf *in, uint32_t node, struct piece *rest)
{
    struct piece line;
    while (server_add_comment(&in->game, node, take_before(rest, ends_text)),
           piece_next_line(rest, &line) && piece_starts(line, ".#,")) {
        struct piece label = {line.at + strlen(".#,"), line.end};
        const int x = piece_number(piece_next_field(&label, ','), 0) - 1,
                  y = row_of(in, piece_number(piece_next_field(&label, ','), 0) - 1);
        if (x >= 0 && x < in->game.size && y >= 0 && y < in->game.size)
            server_add_property(&in->game, node, "LB",
                                (char[]){sgf_letter(x), sgf_letter(y), ':', '\0'}, label);
        else
            server_skip(in->reading, GK_WARNING, line, "this label is on no point, and");
    }
}

/* ".Fig,N,..." opens a diagram for move N: the stones of a position, moves, and a text. It becomes
 * a variation at move N or the one after, whichever is by the side that starts in the diagram. */
static void read_figure(struct ugf *in, struct piece opening, int moves, struct piece *rest)
{
    struct server_game *game = &in->game;
    struct stone_grid stones = {0};
    struct server_move move = {.side = GK_NOBODY};
    int number;
    struct piece line;
    for (struct piece after = *rest; piece_next_line(&after, &line) && !piece_starts(line, ".");
         *rest = after) {
        if (read_move(in, line, &move, &number) && number)
            break;
        if (line.at < line.end)
            server_put_stone(game, &stones, move);
        move.side = GK_NOBODY;
    }
    const struct server_node *last = &game->nodes[server_main_node(game, moves)];
    uint32_t node = server_add_figure(
        game, move.side == last->move.side ? last->parent : server_main_node(game, moves), &stones,
        opening);
    while (piece_next_line(rest, &line) && !piece_starts(line, ".EndFig"))
        if (piece_starts(line, ".Text"))
            read_text(in, node, rest);
        else if (read_move(in, line, &move, &number))
            node = server_add_side_move(game, node, move);
}

static void read_figures(struct ugf *in, struct piece rest)
{
    for (struct piece line; piece_next_line(&rest, &line);) {
        struct piece fields = line;
        const struct piece kind = piece_next_field(&fields, ',');
        const int moves = piece_number(piece_next_field(&fields, ','), 0);
        if (piece_is(kind, ".Text"))
            read_text(in, server_main_node(&in->game, moves), &rest);
        else if (piece_is(kind, ".Fig") && in->game.moves)
            read_figure(in, line, moves, &rest);
        else if (line.at < line.end)
            server_skip(in->reading, GK_WARNING, line, "this line is not understood, and");
    }
}

/* ---- [ReviewNode] and [ReviewComment] ---- */

static void name_node(struct ugf *in, struct piece id, uint32_t node)
{
    const size_t size = (size_t)(id.end - id.at);
    if (map_find(&in->review_ids, id.at, size) != MAP_NONE)
        return;
    struct map_key *const added = map_put(&in->review_ids, id.at, size);
    if (added)
        added->value = node;
    else
        in->reading->record->failed = true;
}

/* Each line is "NODE,id,colour,x,y", counted from 1; colour 0 is a node with no move. The outer
 * line repeats the game. A variation goes on from the node before it. With `as_game`, only the
 * outer line is read, as the main line. */
static void read_review(struct ugf *in, struct piece rest, bool as_game)
{
    uint32_t node = 0, forks[VARIATION_LIMIT];
    size_t depth = 0;
    for (struct piece line; piece_next_line(&rest, &line) && !in->reading->record->failed;) {
        struct piece fields = line;
        const struct piece kind = piece_next_field(&fields, ','),
                           id = piece_next_field(&fields, ',');
        const int colour = piece_number(piece_next_field(&fields, ','), -1),
                  x = piece_number(piece_next_field(&fields, ','), -1),
                  y = piece_number(piece_next_field(&fields, ','), -1);
        const bool is_move = x >= 0 && y >= 0 && (colour == 1 || colour == 2);
        const struct server_move move = {!is_move      ? GK_NOBODY
                                         : colour == 1 ? GK_BLACK
                                                       : GK_WHITE,
                                         x - 1, row_of(in, y - 1), x < 1 || x > in->game.size,
                                         line};
        if (piece_is(kind, "VARIATION") && depth == VARIATION_LIMIT) {
            record_exceed(in->reading->record, "256 variations inside variations");
        } else if (piece_is(kind, "VARIATION")) {
            forks[depth++] = node;
        } else if (piece_is(kind, "VARIATIONEND") && depth) {
            node = forks[--depth];
        } else if (as_game) {
            if (piece_is(kind, "NODE") && colour && !depth)
                server_add_main_move(&in->game, move);
        } else if (piece_is(kind, "NODE")) {
            node = colour ? server_add_side_move(&in->game, node, move) : node;
            name_node(in, id, node);
        } else if (line.at < line.end) {
            server_skip(in->reading, GK_WARNING, line, "this line is not understood, and");
        }
    }
}

static bool starts_review_comment(struct piece line)
{
    return piece_starts(line, ".Comment,");
}

static void read_review_comments(struct ugf *in, struct piece rest)
{
    server_add_comment(&in->game, 0, take_before(&rest, starts_review_comment));
    for (struct piece line; piece_next_line(&rest, &line);) {
        piece_next_field(&line, ',');
        const struct piece id = piece_next_field(&line, ',');
        const size_t found = map_find(&in->review_ids, id.at, (size_t)(id.end - id.at));
        const struct piece text = take_before(&rest, starts_review_comment);
        if (found != MAP_NONE)
            server_add_comment(&in->game, (uint32_t)in->review_ids.keys[found].value, text);
        else
            server_skip(in->reading, GK_WARNING, id, "no node has this number, so its comment");
    }
}

/* ---- The file ---- */

static void report_other_sections(struct reading *reading, struct piece rest)
{
    static const char *const names[] = {"[Header]",     "[Data]",          "[Figure]",
                                        "[ReviewNode]", "[ReviewComment]", NULL};
    unsigned seen = 0;
    for (struct piece line; piece_next_line(&rest, &line);) {
        const struct piece body = take_before(&rest, is_section_name);
        const int known = find_word(names, line.at, (size_t)(line.end - line.at));
        if ((known < 0 || seen & 1U << known) && skip_blanks(body.at) < body.end)
            server_skip(reading, known < 0 ? GK_NOTE : GK_WARNING, line, "this section");
        seen |= known < 0 ? 0 : 1U << known;
    }
}

/* Lines of remarks, which start with '#', may stand above the header. */
static const char *find_header(const char *at, const char *end)
{
    while (*(at = skip_blanks(at)) == '#')
        at = next_line(at, end);
    return starts_with_word(at, "[Header]") && *skip_spaces(at + strlen("[Header]")) == '\n' ? at
                                                                                             : NULL;
}

static bool ugf_starts(const char *at, const char *end)
{
    at = find_header(at, end - at > LOOKAHEAD ? at + LOOKAHEAD : end);
    return at && (at = skip_blanks(next_line(at, end))) < end &&
           memchr(at, '=', (size_t)(line_end(at, end) - at));
}

/* The next game starts at its [Header], or at the remarks above that. */
static const char *game_end(const char *start, const char *end)
{
    const char *remarks = NULL;
    struct piece rest = {next_line(start, end), end};
    for (struct piece line; piece_next_line(&rest, &line);) {
        if (piece_is(line, "[Header]"))
            return remarks ? remarks : line.at;
        if (line.at < line.end)
            remarks = *line.at != '#' ? NULL : remarks ? remarks : line.at;
    }
    return end;
}

static const char *ugf_read(struct reading *reading)
{
    struct ugf in = {.reading = reading};
    const char *const start = find_header(reading->start, reading->end);
    reading->no_record = !start;
    if (!start)
        return reading->end;
    const struct piece file = {start, game_end(start, reading->end)},
                       header = section(file, "[Header]"), data = section(file, "[Data]"),
                       review = section(file, "[ReviewNode]");
    if (!server_game_begin(&in.game, reading))
        return server_game_finish(&in.game, file.end);
    read_header(&in, header);
    read_data(&in, data);
    if (!in.game.moves)
        read_review(&in, review, true);
    if (!data.at && !review.at)
        record_report(
            reading->record, CODE_UNCLOSED_VARIATION,
            span_of(&reading->draft, trim_end(start, file.end), trim_end(start, file.end)),
            "the section [Data] is missing: the game may have been cut short");
    read_result(&in.game, value_of(header, "Winner"));
    read_figures(&in, section(file, "[Figure]"));
    read_review(&in, review, false);
    read_review_comments(&in, section(file, "[ReviewComment]"));
    report_other_sections(reading, file);
    map_release(&in.review_ids);
    return server_game_finish(&in.game, file.end);
}

const struct format ugf_format = {
    "ugf", "ugf ugi ", GK_FORMAT_READ | GK_FORMAT_MANY, .starts = ugf_starts, .read = ugf_read,
};
