/* Reads the root of a Go game into the header: game information, and the stones that are set up. */
#include "formats/sgf/sgf_go.h"

enum { LEAST_HUNDREDTHS = 100, EXPANDED_LIMIT = 1000000 };

bool sgf_points(const struct sgf_tree *tree, struct span value, int columns, int rows,
                struct sgf_points *points)
{
    const char *const at = skip_blanks(tree->text + value.at);
    const char *const end = trim_end(at, tree->text + value.at + value.size);
    if (end - at != 2 && (end - at != 5 || at[2] != ':'))
        return false;
    const int x[] = {sgf_coordinate(at[0]), sgf_coordinate(end[-2])},
              y[] = {sgf_coordinate(at[1]), sgf_coordinate(end[-1])};
    *points = (struct sgf_points){x[x[1] < x[0]], x[x[1] > x[0]], rows - 1 - y[y[1] > y[0]],
                                  rows - 1 - y[y[1] < y[0]]};
    return points->left >= 0 && points->right < columns && points->bottom >= 0 &&
           points->top < rows;
}

bool sgf_afford(struct reading *reading, const struct sgf_points *points)
{
    reading->tree.expanded +=
        (size_t)((points->right - points->left + 1) * (points->top - points->bottom + 1) - 1);
    if (reading->tree.expanded > EXPANDED_LIMIT)
        record_exceed(reading->record, "a million points in rectangles");
    return !reading->record->failed;
}

bool sgf_has_points(const struct sgf_property *property)
{
    return property->end - property->values > 2;
}

/* Some servers write komi in hundredths. A value that ends in 25 or 75 then counts stones, which
 * are two points each. Returns false if the property gives no komi. */
static bool read_komi(struct reading *reading, struct entry *entry)
{
    gk_record *record = reading->record;
    uint32_t hundredths;
    if (!*skip_blanks(entry->value)) {
        record_report(record, CODE_KOMI, entry->key_span,
                      "the komi is empty, so it is unknown and counts as 0");
        return false;
    }
    if (parse_number(entry->value, &hundredths) && hundredths >= LEAST_HUNDREDTHS &&
        hundredths % 25 == 0) {
        text_decimal(reading_scratch(reading), hundredths / (hundredths % 50 ? 50.0 : 100.0), 2);
        entry->value = record_keep_text(record, &reading->scratch);
        record_report(record, CODE_KOMI, entry->value_span,
                      "a komi of %s is in a server's hundredths, and is read as %s",
                      entry->typed_value, entry->value);
    }
    return true;
}

/* Game information is SimpleText. A result may also have spaces round its sign, as in "B + 3.5", or
 * be a server's sentence. */
static void tidy_value(struct reading *reading, struct entry *entry)
{
    gk_text *text = reading_scratch(reading);
    if (entry->known == KEY_RESULT) {
        const char *const side = skip_blanks(entry->value), *const sign =
                                                                *side ? skip_blanks(side + 1)
                                                                      : side;
        const bool has_sign = is_one_of(*side, "BWbw") && *sign == '+';
        if (has_sign && *skip_blanks(sign + 1) != '(') {
            text_add(text, (char[]){*side, '+'}, 2);
            sgf_put_simple_text(text, sign + 1);
        } else if (!has_sign && !result_parse(entry->value, true, &(enum outcome){0})) {
            go_result_of_sentence(entry->value, text);
        }
    }
    if (!text->size)
        sgf_put_simple_text(text, entry->value);
    if (!same(text_string(text), entry->value))
        entry->value = record_keep_text(reading->record, text);
}

/* The key of a property of game information, as grammar/metadata.yaml has it; or KEY_OTHER. */
static enum key key_of(uint32_t id)
{
    static const char names[KEY_OTHER][2] = {
        [KEY_WHITE] = "PW",        [KEY_BLACK] = "PB",        [KEY_EVENT] = "EV",
        [KEY_SITE] = "PC",         [KEY_ROUND] = "RO",        [KEY_TITLE] = "GN",
        [KEY_ANNOTATOR] = "AN",    [KEY_SOURCE] = "SO",       [KEY_TIME_CONTROL] = "TM",
        [KEY_WHITE_RATING] = "WR", [KEY_BLACK_RATING] = "BR", [KEY_DATE] = "DT",
        [KEY_RESULT] = "RE",       [KEY_HANDICAP] = "HA",     [KEY_RULES] = "RU",
        [KEY_KOMI] = "KM",         [KEY_SIZE] = "SZ"};
    unsigned matches =
        1U << KEY_OTHER; /* the loop has no branches, since they would be mispredicted */
#pragma GCC unroll 32
    for (unsigned key = 0; key < KEY_OTHER; key++)
        matches |= (unsigned)(names[key][0] && id == SGF_ID(names[key][0], names[key][1])) << key;
    return (enum key)__builtin_ctz(matches);
}

static bool is_information(uint32_t id)
{
    return id > UINT8_MAX && key_of(id) != KEY_OTHER && id != SGF_ID('S', 'Z');
}

/* Tells whether the header took the property. */
static bool read_information(struct reading *reading, const struct sgf_property *property,
                             bool in_root)
{
    const struct sgf_tree *tree = &reading->tree;
    struct draft *draft = &reading->draft;
    struct entry entry = {.key_span = sgf_span(property), .value_span = sgf_first_value(property)};
    entry.known = key_of(property->id);
    if (entry.known == KEY_OTHER && property->id && !draft->judge.club)
        return false;
    sgf_put_name(tree, property, reading_scratch(reading));
    const char *name = record_keep_text(reading->record, &reading->scratch);
    const bool is_private = starts_with(name, SGF_PRIVATE);
    entry.typed_key = name += is_private ? strlen(SGF_PRIVATE) : 0;
    if (entry.known == KEY_OTHER)
        draft_name_entry(draft, ALIAS_SGF, &entry);
    else
        entry.key = key_name(entry.known);
    if (entry.key == name || entry.value_span.at + entry.value_span.size + 1 != property->end ||
        ((!in_root || is_private) && entry.known == KEY_SIZE))
        return false;
    if (draft_has_key(draft, entry.known, entry.key)) {
        const struct entry *given =
            entry.known == KEY_OTHER ? NULL : record_entry(reading->record, entry.known);
        /* Our own property, which stands right before this one, has given the value in full. */
        if (given && given->key_span.at + given->key_span.size == property->at && !is_private &&
            starts_with(tree->text + given->key_span.at, SGF_PRIVATE))
            return true;
        if (in_root && !is_private && sgf_first_repeat(&reading->tree))
            record_report(reading->record, CODE_REPEATED_PROPERTY, entry.key_span,
                          "%s is given again; the first one counts", name);
        return false;
    }
    sgf_text(reading, entry.value_span);
    entry.typed_value = entry.value = record_keep_text(reading->record, &reading->scratch);
    if (!is_private)
        tidy_value(reading, &entry);
    if (entry.known == KEY_KOMI && !is_private && !read_komi(reading, &entry))
        return false;
    draft_entry(draft, &entry);
    return true;
}

static const char *start_letters(const void *user, int x, int y)
{
    const struct go_start *start = user;
    const char stone = start->stones.at[start->rows - 1 - y][x];
    return stone == 'b' ? "b" : stone ? "W" : "";
}

void go_derive_start(struct reading *reading, const struct go_start *start)
{
    const struct position position = {start->columns, start->rows, start->turn, .number = 1};
    reading_derive_position(reading, &position, start_letters, start, start->span);
}

static void read_stones(struct reading *reading, const struct sgf_property *property,
                        struct go_start *start)
{
    const char stone = property->id == SGF_ID('A', 'B') ? 'b' : 'W';
    bool overlaps = false;
    for (struct span value = {0}; sgf_next_value(&reading->tree, property, &value);) {
        struct sgf_points points;
        if (!sgf_points(&reading->tree, value, start->columns, start->rows, &points)) {
            draft_bad_header(&reading->draft, CODE_BAD_POSITION, value,
                             "'%.*s' is no point of this board",
                             QUOTED(reading->tree.text + value.at, value.size));
            return;
        }
        if (!sgf_afford(reading, &points))
            return;
        for (int y = points.bottom; y <= points.top; y++)
            for (int x = points.left; x <= points.right; x++) {
                char *const point = &start->stones.at[start->rows - 1 - y][x];
                overlaps |= *point && *point != stone;
                *point = stone;
            }
    }
    if (overlaps)
        record_report(reading->record, CODE_LOOSE_SGF, sgf_span(property),
                      "a point is given a stone of each colour; the later one counts");
    if (!start->span.size)
        start->span = sgf_span(property);
}

/* What the main line does up to its first move. */
struct opening {
    gk_side mover;
    unsigned stones[2];
};

static struct opening look_at_opening(const struct sgf_tree *tree, const struct go_start *start)
{
    struct opening opening = {.mover = GK_NOBODY};
    uint32_t node = 0;
    do {
        for (uint32_t i = tree->nodes[node].first_property; i < tree->nodes[node].property_end;
             i++) {
            const struct sgf_property *property = &tree->properties[i];
            const bool black = property->id == SGF_ID('A', 'B');
            struct sgf_points points;
            if (opening.mover == GK_NOBODY && (property->id == 'B' || property->id == 'W'))
                opening.mover = property->id == 'B' ? GK_BLACK : GK_WHITE;
            for (struct span value = {0}; (black || property->id == SGF_ID('A', 'W')) &&
                                          sgf_next_value(tree, property, &value);)
                if (sgf_points(tree, value, start->columns, start->rows, &points))
                    opening.stones[black] += (unsigned)((points.right - points.left + 1) *
                                                        (points.top - points.bottom + 1));
        }
    } while (opening.mover == GK_NOBODY && (node = tree->nodes[node].child) != 0);
    return opening;
}

/* Warns if the handicap and the stones disagree. Returns true if the starting position must be
 * stated even when empty, to stop the rules from placing the fixed handicap stones. */
static bool check_handicap(gk_record *record, const struct opening *opening)
{
    const struct entry *entry = record_entry(record, KEY_HANDICAP);
    const unsigned black = opening->stones[GK_BLACK];
    uint32_t stones = 0;
    if (entry)
        scan_number(skip_spaces(entry->value), &stones);
    if (!stones || opening->stones[GK_WHITE] || black == stones)
        return stones >= 2;
    const bool placed = stones >= 2 && !black && opening->mover == GK_WHITE;
    if (placed)
        record_report(record, CODE_HANDICAP_MISMATCH, entry->key_span,
                      "the handicap is %u and White starts, but no stones are set up; the fixed "
                      "ones are placed",
                      (unsigned)stones);
    else
        record_report(record, CODE_HANDICAP_MISMATCH, entry->key_span,
                      "the handicap is %u, but %u black stone%s set up; none is added",
                      (unsigned)stones, black, black == 1 ? " is" : "s are");
    return stones >= 2 && !placed;
}

static void read_start(struct reading *reading, gk_text *taken)
{
    const struct sgf_tree *tree = &reading->tree;
    const char *const size = record_value(reading->record, KEY_SIZE);
    struct go_start start = {SGF_USUAL_SIZE, SGF_USUAL_SIZE, .turn = GK_BLACK};
    if (size && !point_parse_size(size, &start.columns, &start.rows))
        return; /* the rules of the game will report this */
    for (uint32_t i = 0; i < tree->nodes[0].property_end; i++) {
        const struct sgf_property *property = &tree->properties[i];
        if ((property->id == SGF_ID('A', 'B') || property->id == SGF_ID('A', 'W')) &&
            sgf_has_points(property)) {
            read_stones(reading, property, &start);
            taken->data[i] = true;
        }
    }
    const struct opening opening = look_at_opening(tree, &start);
    const struct sgf_property *player = sgf_find(tree, 0, SGF_ID('P', 'L'));
    if (player ? is_one_of(tree->text[player->values + 1], "Ww2") : opening.mover == GK_WHITE)
        start.turn = GK_WHITE;
    const bool stated = check_handicap(reading->record, &opening);
    const bool by_player =
        player && start.turn == GK_WHITE && !record_entry(reading->record, KEY_HANDICAP);
    if (start.span.size || stated || by_player)
        go_derive_start(reading, &start);
}

/* Game information may stand in any one node of a line. If several lines have their own, the tree
 * holds several games, and each keeps its information in its node. */
static void read_later_information(struct reading *reading, gk_text *taken)
{
    const struct sgf_tree *tree = &reading->tree;
    size_t in_tree = 0, in_line = 0;
    for (size_t i = tree->nodes[0].property_end; i < tree->property_count; i++)
        in_tree += is_information(tree->properties[i].id);
    for (uint32_t node = tree->nodes[0].child; in_tree && node; node = tree->nodes[node].child)
        for (uint32_t i = tree->nodes[node].first_property; i < tree->nodes[node].property_end; i++)
            in_line += is_information(tree->properties[i].id);
    if (!in_tree || in_line < in_tree)
        return;
    for (size_t i = taken->size; i < tree->property_count; i++)
        text_char(taken, (char)(is_information(tree->properties[i].id) &&
                                read_information(reading, &tree->properties[i], false)));
    reading->record->failed |= taken->failed;
}

void sgf_read_root(struct reading *reading, gk_text *taken)
{
    const struct sgf_tree *tree = &reading->tree;
    const struct sgf_property *named = sgf_find(tree, 0, SGF_ID('G', 'M'));
    const char *const value = named ? skip_blanks(tree->text + named->values + 1) : "]";
    uint32_t number = 1;
    const char *const after = *value == ']' ? value : skip_blanks(scan_number(value, &number));
    const struct game *game = NULL;
    for (size_t i = 0; *after == ']' && number && game_at(i); i++)
        game = game_at(i)->sgf_number == (int)number ? game_at(i) : game;
    text_repeat(taken, false, tree->nodes[0].property_end);
    reading->record->failed |= taken->failed;
    if (!game && named)
        sgf_refuse_game(reading, named, "Go");
    if (!game || taken->failed)
        return;
    reading->draft.implied_game = game;
    for (uint32_t i = 0; i < tree->nodes[0].property_end; i++) {
        const uint32_t id = tree->properties[i].id;
        const bool envelope =
            id == SGF_ID('G', 'M') || id == SGF_ID('F', 'F') || id == SGF_ID('C', 'A');
        taken->data[i] = (char)(envelope || read_information(reading, &tree->properties[i], true));
    }
    read_later_information(reading, taken);
    read_start(reading, taken);
}
