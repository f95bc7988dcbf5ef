/* Reads a JSON record: see grammar/record.schema.json. A value is named by the index of its token.
 * Token 0 is the record itself, so 0 also stands for a member that is absent. */
#include "base/escape.h"
#include "formats/json/json.h"

#include <stdlib.h>

struct json_reading {
    struct reading *reading;
    struct draft *draft;
    struct json_tokens tokens;
};

enum member {
    MEMBER_MOVE,
    MEMBER_SIDE,
    MEMBER_NAGS,
    MEMBER_COMMENTS,
    MEMBER_VARIATIONS,
    MEMBER_MOVES,
    MEMBER_AFTER,
    MEMBER_GAME,
    MEMBER_META,
    MEMBER_RESULT,
    MEMBER_COUNT
};

/* The keys that an object may have. `kind` is as kind_of() gives it. */
static const struct {
    char key[sizeof "variations"], kind;
    const char *kind_name;
} known[MEMBER_COUNT] = {{"move", '"', "a string"},       {"side", '"', "a string"},
                         {"nags", '[', "an array"},       {"comments", '[', "an array"},
                         {"variations", '[', "an array"}, {"moves", '[', "an array"},
                         {"after", '0', "a number"},      {"game", '"', "a string"},
                         {"meta", '{', "an object"},      {"result", '"', "a string"}};

struct json_members {
    uint32_t value[MEMBER_COUNT];
    unsigned seen; /* a bit for each key, even if its value is null or of the wrong kind */
};

/* The first character of a value, but '0' for any number. */
static char kind_of(const struct json_reading *in, uint32_t value)
{
    const char first = in->tokens.text[in->tokens.list[value].span.at];
    return (char)(first == '-' || is_digit(first) ? '0' : first);
}

static uint32_t next_of(const struct json_reading *in, uint32_t value)
{
    return in->tokens.list[value].next;
}

/* The end of a loop over an array's elements. If the array is absent, the loop does not run. */
static uint32_t end_of(const struct json_reading *in, uint32_t array)
{
    return array ? next_of(in, array) : 0;
}

/* The place of a value, without the quotes of a string. */
static struct span place_of(const struct json_reading *in, uint32_t value)
{
    const struct span span = in->tokens.list[value].span;
    return kind_of(in, value) == '"' ? (struct span){span.at + 1, span.size - 2} : span;
}

/* The text of a scalar, in the reading's scratch buffer. A header's values are text, so numbers and
 * booleans are taken as they were typed, and null is empty. */
static const char *text_of(const struct json_reading *in, uint32_t value)
{
    const struct span span = in->tokens.list[value].span;
    gk_text *text = reading_scratch(in->reading);
    if (kind_of(in, value) == '"')
        json_unquote(in->tokens.text + span.at, span.size, text);
    else if (kind_of(in, value) != 'n')
        text_add(text, in->tokens.text + span.at, span.size);
    return text_string(text);
}

static bool string_is(const struct json_reading *in, uint32_t string, const char *word)
{
    const char *at = in->tokens.text + in->tokens.list[string].span.at + 1, *rest = word;
    while (*rest && *at == *rest)
        at++, rest++;
    return *at == '\\' ? same(text_of(in, string), word) : !*rest && *at == '"';
}

static void refuse(struct json_reading *in, uint32_t value, const char *message)
{
    draft_fault(in->draft, (struct fault){.code = CODE_SYNTAX}, place_of(in, value), "%s", message);
}

/* Finds the members of an object. Null counts as absent, and a wrong kind is reported. */
static struct json_members members_of(struct json_reading *in, uint32_t object)
{
    gk_record *record = in->reading->record;
    struct json_members members = {0};
    const uint32_t end = kind_of(in, object) == '{' ? next_of(in, object) : 0;
    for (uint32_t key = object + 1; key < end; key = next_of(in, key + 1)) {
        unsigned i = 0;
        while (i < MEMBER_COUNT && !string_is(in, key, known[i].key))
            i++;
        if (i == MEMBER_COUNT) {
            record->unread = "the JSON keys that are not known";
        } else if (members.seen & 1U << i) {
            record_report(record, CODE_DUPLICATE_KEY, place_of(in, key),
                          "this object already has the key \"%s\"", known[i].key);
            record_damage(record, DAMAGE_TEXT);
        } else if (kind_of(in, key + 1) == known[i].kind) {
            members.value[i] = key + 1;
        } else if (kind_of(in, key + 1) != 'n') {
            record_report(record, CODE_SYNTAX, place_of(in, key + 1), "\"%s\" must be %s",
                          known[i].key, known[i].kind_name);
            record_damage(record, DAMAGE_TEXT);
        }
        members.seen |= i < MEMBER_COUNT ? 1U << i : 0;
    }
    return members;
}

static bool put_key(const struct json_reading *in, uint32_t key, gk_text *out)
{
    const size_t start = out->size;
    escape_json(out, text_of(in, key));
    return out->size - start <= KEY_LIMIT;
}

/* Appends a header's value as JSON in which every scalar is a string. It returns false past a
 * limit, and the limit on depth bounds the recursion. */
static bool put_nested(const struct json_reading *in, uint32_t value, unsigned depth, gk_text *out)
{
    const bool is_object = kind_of(in, value) == '{';
    if (!is_object && kind_of(in, value) != '[') {
        escape_json(out, text_of(in, value));
        return true;
    }
    if (depth > HEADER_DEPTH_LIMIT)
        return false;
    text_char(out, is_object ? '{' : '[');
    for (uint32_t at = value + 1; at < next_of(in, value); at = next_of(in, at)) {
        text_put(out, at > value + 1 ? "," : "");
        if (is_object && !put_key(in, at++, out))
            return false;
        text_put(out, is_object ? ":" : "");
        if (!put_nested(in, at, depth + 1, out))
            return false;
    }
    text_char(out, is_object ? '}' : ']');
    return true;
}

static void read_meta(struct json_reading *in, uint32_t meta)
{
    gk_record *record = in->reading->record;
    gk_text *text = &in->reading->scratch, json = {0};
    bool fits = place_of(in, meta).size <= HEADER_LIMIT;
    for (uint32_t key = meta + 1; fits && key < next_of(in, meta); key = next_of(in, key + 1)) {
        struct entry entry = {.key_span = place_of(in, key),
                              .value_span = place_of(in, key + 1),
                              .nested = is_one_of(kind_of(in, key + 1), "{[")};
        fits = put_key(in, key, &json);
        draft_set_key(in->draft, &entry, text_string(text), text->size);
        text_cut(&json, 0);
        if (entry.nested)
            fits &= put_nested(in, key + 1, 1, &json);
        else
            text_put(&json, text_of(in, key + 1));
        if (fits && entry.nested && !json_is_valid(&in->tokens, text_string(&json), json.size))
            draft_bad_header(in->draft, CODE_DUPLICATE_KEY, entry.value_span,
                             "an object in this value has a key twice");
        entry.value = record_keep_text(record, &json);
        draft_entry(in->draft, &entry);
    }
    record->failed |= text_release(&json);
    if (!fits)
        draft_bad_header(in->draft, CODE_LIMIT, (struct span){place_of(in, meta).at, 1},
                         "the header is over 1 MiB or 64 levels, or has a key of over 1000 bytes");
}

static void read_game(struct json_reading *in, uint32_t name)
{
    const struct game *game = game_find(text_of(in, name));
    const char *const stated = record_value(in->reading->record, KEY_GAME);
    if (stated && game_find(stated) != game)
        draft_bad_header(in->draft, CODE_BAD_VALUE, place_of(in, name),
                         "this game is not the one that \"meta\" names");
    else if (game)
        in->draft->implied_game = game;
    else
        draft_derive(in->draft, KEY_GAME, text_of(in, name), place_of(in, name));
}

static gk_side read_side(struct json_reading *in, uint32_t side)
{
    const char *const name = text_of(in, side);
    if (same_word(name, "white") || same_word(name, "black"))
        return to_lower(*name) == 'w' ? GK_WHITE : GK_BLACK;
    refuse(in, side, "\"side\" must be white or black");
    return GK_NOBODY;
}

static void read_move(struct json_reading *in, uint32_t move, uint32_t side)
{
    struct reading *reading = in->reading;
    const gk_side mover = side ? read_side(in, side) : GK_NOBODY;
    const char *const typed = text_of(in, move), *const end = typed + reading->scratch.size;
    gk_text standard = {0}, *text = &reading->scratch;
    if (spelling_covers(reading->spelling, reading->record->game) &&
        spelling_read(reading->spelling, &reading->matcher, typed, end, &standard) == end)
        text = &standard;
    if (text_seal(text))
        draft_spelled(in->draft, text->data, place_of(in, move), mover, place_of(in, side));
    reading->record->failed |= text_release(&standard);
}

static bool read_count(const struct json_reading *in, uint32_t value, uint32_t *count)
{
    return kind_of(in, value) == '0' && parse_number(text_of(in, value), count);
}

static void read_comment(struct json_reading *in, uint32_t comment)
{
    const char *const text = text_of(in, comment);
    if (kind_of(in, comment) == '"')
        draft_comment(in->draft, text, in->reading->scratch.size, place_of(in, comment), 0);
    else
        refuse(in, comment, "a comment must be a string");
}

static void read_line(struct json_reading *in, const struct json_members *line);

/* Reads the glyphs, comments and variations of a move, or those before a line's first move. The
 * draft refuses to open more than VARIATION_LIMIT variations, which bounds the recursion. */
static void read_notes(struct json_reading *in, const struct json_members *owner)
{
    const uint32_t nags = owner->value[MEMBER_NAGS], comments = owner->value[MEMBER_COMMENTS],
                   variations = owner->value[MEMBER_VARIATIONS];
    uint32_t number, comment = comments + 1, comments_read = 0;
    for (uint32_t nag = nags + 1; nag < end_of(in, nags); nag = next_of(in, nag))
        if (read_count(in, nag, &number) && number <= UINT8_MAX)
            draft_glyph(in->draft, number, place_of(in, nag), 0);
        else
            refuse(in, nag, "a glyph is a number from 0 to 255");
    for (uint32_t at = variations + 1; at < end_of(in, variations); at = next_of(in, at)) {
        const struct json_members line = members_of(in, at);
        const struct span span = place_of(in, at);
        if (!line.value[MEMBER_AFTER] || !read_count(in, line.value[MEMBER_AFTER], &number))
            number = UINT32_MAX;
        for (; comments_read < number && comment < end_of(in, comments); comments_read++) {
            read_comment(in, comment);
            comment = next_of(in, comment);
        }
        const bool opened = draft_open(in->draft, (struct span){span.at, 1});
        if (opened && kind_of(in, at) == '{')
            read_line(in, &line);
        else if (opened)
            refuse(in, at, "a variation must be an object with \"moves\"");
        draft_close(in->draft, (struct span){span.at + span.size, 0});
    }
    for (; comment < end_of(in, comments); comment = next_of(in, comment))
        read_comment(in, comment);
}

static void read_line(struct json_reading *in, const struct json_members *line)
{
    const uint32_t moves = line->value[MEMBER_MOVES];
    read_notes(in, line);
    for (uint32_t at = moves + 1; at < end_of(in, moves); at = next_of(in, at)) {
        const struct json_members element = members_of(in, at);
        const uint32_t move = kind_of(in, at) == '"' ? at : element.value[MEMBER_MOVE];
        if (move)
            read_move(in, move, element.value[MEMBER_SIDE]);
        else
            draft_fault(in->draft, (struct fault){CODE_SYNTAX, .is_move = true}, place_of(in, at),
                        "this element of \"moves\" has no \"move\"");
        read_notes(in, &element);
    }
}

static void read_result(struct json_reading *in, uint32_t result)
{
    gk_record *record = in->reading->record;
    enum outcome outcome;
    const char *const typed = text_of(in, result);
    const char *standard = result_parse(typed, record->game->count != NULL, &outcome);
    if (standard) {
        standard = result_is_detailed(standard) ? standard : "";
        draft_result(in->draft, standard, strlen(standard), outcome, place_of(in, result));
    } else if (record->started) {
        record_report(record, CODE_SYNTAX, place_of(in, result), "'%.*s' is no result",
                      QUOTED_STRING(typed));
        record_damage(record, DAMAGE_TEXT);
    }
}

static void read_record(struct json_reading *in)
{
    const struct json_members root = members_of(in, 0);
    in->reading->no_record =
        !(root.seen & (1U << MEMBER_GAME | 1U << MEMBER_META | 1U << MEMBER_MOVES |
                       1U << MEMBER_COMMENTS | 1U << MEMBER_RESULT));
    if (in->reading->no_record)
        return;
    if (root.value[MEMBER_META])
        read_meta(in, root.value[MEMBER_META]);
    if (root.value[MEMBER_GAME])
        read_game(in, root.value[MEMBER_GAME]);
    draft_start(in->draft);
    read_line(in, &root);
    if (root.value[MEMBER_RESULT])
        read_result(in, root.value[MEMBER_RESULT]);
}

/* Reports text that is not valid JSON at `fault`, and returns the end of its record. */
static const char *refuse_record(struct json_reading *in, const char *start, const char *fault)
{
    const char *const end = json_broken_record_end(start, in->reading->end), *const last = trim_end(
                                                                                 start, end);
    in->reading->furthest = fault;
    if (in->tokens.too_many)
        draft_bad_header(in->draft, CODE_LIMIT, span_of(in->draft, start, start + 1),
                         "this record has more than 4 million keys and values");
    else if (fault >= last)
        draft_bad_header(in->draft, CODE_SYNTAX, span_of(in->draft, last, last),
                         "this is not valid JSON: the record is not closed");
    else
        draft_bad_header(in->draft, CODE_SYNTAX,
                         span_of(in->draft, fault, fault + !(*fault & 0x80)),
                         "this is not valid JSON: expected %s", in->tokens.expected);
    return end;
}

static const char *json_read(struct reading *reading)
{
    struct json_reading in = {reading, &reading->draft, {.text = reading->text}};
    const char *const start = skip_blanks(reading->start);
    const char *end = start;
    if (*start == '{' || *start == '[')
        end = json_tokenise(&in.tokens, start);
    else
        in.tokens.expected = "'{'";
    if (in.tokens.expected)
        end = refuse_record(&in, start, end);
    else if (end - start <= RECORD_LIMIT)
        read_record(&in);
    reading->record->failed |= in.tokens.failed;
    draft_finish(in.draft, end);
    free(in.tokens.list);
    return end;
}

static bool json_starts(const char *at, const char *end)
{
    if (*at != '{' || *(at = skip_blanks(at + 1)) != '"')
        return false;
    for (at++; at < end && *at != '"' && *at != '\n'; at++)
        at += *at == '\\';
    return at < end && *at == '"' && *skip_blanks(at + 1) == ':';
}

bool json_array_starts(const char *at, const char *end)
{
    return *(at = skip_blanks(at)) == '[' && json_starts(skip_blanks(at + 1), end);
}

const struct format json_format = {
    "json",
    "json jsonl ndjson ",
    READ_AND_WRITE | GK_FORMAT_MANY | GK_FORMAT_JOIN,
    .starts = json_starts,
    .read = json_read,
    .resumes = json_resumes,
    .splits = json_splits,
    .write = json_write,
};
