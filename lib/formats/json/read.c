/* Reads a JSON record: see grammar/record.schema.json. */
#include "base/chars.h"
#include "base/escape.h"
#include "formats/json/json.h"
#include "formats/json/large.h"
#include "rules/point.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>

enum { LOAD_FLAGS = JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL };

struct json_reading {
    struct reading *reading;
    struct draft *draft;
    struct places places;
    uint32_t unparsed; /* the place of a main line that is left out of the tree, or 0 */
};

/* A value with its place. `json` is NULL for one that is absent. */
struct value {
    json_t *json;
    uint32_t place;
};

static struct span span_at(const struct json_reading *in, struct value value)
{
    const struct span span = in->places.at[value.place].span;
    return json_is_string(value.json) ? (struct span){span.at + 1, span.size - 2} : span;
}

/* Walks an object or an array. jansson keeps an object's members in the order of the text. */
struct walk {
    json_t *parent;
    void *member;
    size_t index;
    uint32_t next;
    const char *key;
    struct span key_span;
    struct value value;
};

static struct walk walk_of(struct value parent)
{
    return (struct walk){parent.json, json_object_iter(parent.json), .next = parent.place + 1,
                         .key = ""};
}

static bool walk_next(const struct json_reading *in, struct walk *walk)
{
    if (walk->member) {
        const struct span quoted = in->places.at[walk->next++].span;
        walk->key = json_object_iter_key(walk->member);
        walk->key_span = (struct span){quoted.at + 1, quoted.size - 2};
        walk->value.json = json_object_iter_value(walk->member);
        walk->member = json_object_iter_next(walk->parent, walk->member);
    } else if (!(walk->value.json = json_array_get(walk->parent, walk->index))) {
        return false;
    }
    walk->index++;
    walk->value.place = walk->next;
    walk->next = in->places.at[walk->next].next;
    return true;
}

static void refuse(struct json_reading *in, struct value value, const char *message)
{
    draft_fault(in->draft, (struct fault){.code = CODE_SYNTAX}, span_at(in, value), "%s", message);
}

/* The member of that type. Null counts as absent, and another type is reported. */
static struct value member(struct json_reading *in, struct value object, const char *key,
                           json_type type)
{
    static const char *const kinds[] = {[JSON_OBJECT] = "an object",
                                        [JSON_ARRAY] = "an array",
                                        [JSON_STRING] = "a string",
                                        [JSON_REAL] = "a number"};
    for (struct walk walk = walk_of(object); json_is_object(object.json) && walk_next(in, &walk);) {
        if (!same(walk.key, key) || json_is_null(walk.value.json))
            continue;
        if (json_typeof(walk.value.json) == type)
            return walk.value;
        draft_fault(in->draft, (struct fault){CODE_SYNTAX, .is_urgent = true},
                    span_at(in, walk.value), "\"%s\" must be %s", key, kinds[type]);
        record_damage(in->reading->record, DAMAGE_TEXT);
    }
    return (struct value){0};
}

static void note_other_keys(struct json_reading *in, struct value object)
{
    static const char *const keys[] = {"move",  "side", "nags", "comments", "variations", "moves",
                                       "after", "game", "meta", "result",   NULL};
    for (struct walk walk = walk_of(object); json_is_object(object.json) && walk_next(in, &walk);)
        if (find_word(keys, walk.key, strlen(walk.key)) < 0)
            in->reading->record->unread = "the JSON keys that are not known";
}

/* A header's values are text, so numbers and booleans are taken as they were typed. */
static void put_scalar(const struct json_reading *in, struct value value, gk_text *out)
{
    const struct span span = span_at(in, value);
    if (json_is_string(value.json))
        text_put(out, json_string_value(value.json));
    else if (!json_is_null(value.json))
        text_add(out, in->reading->text + span.at, span.size);
}

static bool put_key(const char *key, gk_text *out)
{
    const size_t start = out->size;
    escape_json(out, key);
    return out->size - start <= KEY_LIMIT;
}

/* False past a limit, one of which bounds the recursion. */
static bool put_nested(const struct json_reading *in, struct value value, unsigned depth,
                       gk_text *out)
{
    const bool object = json_is_object(value.json);
    if (!object && !json_is_array(value.json)) {
        gk_text scalar = {0};
        put_scalar(in, value, &scalar);
        escape_json(out, text_string(&scalar));
        out->failed |= scalar.failed;
        text_release(&scalar);
        return true;
    }
    if (depth > HEADER_DEPTH_LIMIT)
        return false;
    text_char(out, object ? '{' : '[');
    for (struct walk walk = walk_of(value); walk_next(in, &walk);) {
        text_put(out, walk.index > 1 ? "," : "");
        if (object && !put_key(walk.key, out))
            return false;
        text_put(out, object ? ":" : "");
        if (!put_nested(in, walk.value, depth + 1, out))
            return false;
    }
    text_char(out, object ? '}' : ']');
    return true;
}

static void read_meta(struct json_reading *in, struct value meta)
{
    gk_record *record = in->reading->record;
    gk_text *text = &in->reading->scratch;
    bool within = span_at(in, meta).size <= HEADER_LIMIT;
    for (struct walk walk = walk_of(meta); within && walk_next(in, &walk);) {
        struct entry entry = {.key_span = walk.key_span,
                              .value_span = span_at(in, walk.value),
                              .known = key_find(walk.key, strlen(walk.key)),
                              .nested = json_is_object(walk.value.json) ||
                                        json_is_array(walk.value.json)};
        gk_text_clear(text);
        within = put_key(walk.key, text);
        gk_text_clear(text);
        if (entry.nested)
            within &= put_nested(in, walk.value, 1, text);
        else
            put_scalar(in, walk.value, text);
        entry.value = record_keep_text(record, text);
        entry.key = entry.known == KEY_OTHER ? record_keep(record, walk.key, strlen(walk.key))
                                             : key_name(entry.known);
        draft_entry(in->draft, &entry);
    }
    if (!within)
        draft_bad_header(in->draft, CODE_LIMIT, (struct span){span_at(in, meta).at, 1},
                         "the header is over 1 MiB or 64 levels, or has a key of over 1000 bytes");
}

static void read_game(struct json_reading *in, struct value named)
{
    const struct game *game = game_find(json_string_value(named.json));
    const char *const stated = record_value(in->reading->record, KEY_GAME);
    if (stated && game_find(stated) != game)
        draft_bad_header(in->draft, CODE_BAD_VALUE, span_at(in, named),
                         "this game is not the one that \"meta\" names");
    else if (game)
        in->draft->implied_game = game;
    else
        draft_derive(in->draft, KEY_GAME, json_string_value(named.json), span_at(in, named));
}

static void read_move(struct json_reading *in, struct value move, struct value side)
{
    static const char *const sides[] = {"white", "black", NULL};
    struct draft *draft = in->draft;
    const gk_spelling *spelling = in->reading->spelling;
    const char *const typed = json_string_value(move.json), *const end = typed + strlen(typed);
    const int named =
        side.json ? find_word(sides, json_string_value(side.json), json_string_length(side.json))
                  : -1;
    gk_text *text = &in->reading->scratch;
    gk_text_clear(text);
    if (!spelling_covers(spelling, draft->record->game) ||
        spelling_read(spelling, &in->reading->matcher, typed, end, text) != end) {
        text_cut(text, 0);
        text_put(text, typed);
    }
    if (side.json && named < 0)
        refuse(in, side, "\"side\" must be white or black");
    if (text_seal(text))
        draft_spelled(draft, text->data, span_at(in, move), named < 0 ? GK_NOBODY : (gk_side)named,
                      span_at(in, side));
    else
        draft->record->failed = true;
}

static bool read_count(const struct json_reading *in, struct value value, uint32_t *count)
{
    const struct span span = span_at(in, value);
    const char *const at = in->reading->text + span.at;
    return json_is_number(value.json) && scan_number(at, count) == at + span.size;
}

static void read_comments(struct json_reading *in, struct walk *comments, size_t up_to)
{
    while (comments->index < up_to && walk_next(in, comments))
        if (json_is_string(comments->value.json))
            draft_comment(in->draft, json_string_value(comments->value.json),
                          json_string_length(comments->value.json), span_at(in, comments->value),
                          0);
        else
            refuse(in, comments->value, "a comment must be a string");
}

static void read_line(struct json_reading *in, struct value line);

/* The draft refuses to open more than VARIATION_LIMIT variations, which bounds the recursion.
 */
static void read_notes(struct json_reading *in, struct value owner)
{
    struct draft *draft = in->draft;
    uint32_t number;
    note_other_keys(in, owner);
    for (struct walk nags = walk_of(member(in, owner, "nags", JSON_ARRAY)); walk_next(in, &nags);)
        if (read_count(in, nags.value, &number) && number <= UINT8_MAX)
            draft_glyph(draft, number, span_at(in, nags.value), 0);
        else
            refuse(in, nags.value, "a glyph is a number from 0 to 255");
    struct walk comments = walk_of(member(in, owner, "comments", JSON_ARRAY));
    for (struct walk lines = walk_of(member(in, owner, "variations", JSON_ARRAY));
         walk_next(in, &lines);) {
        const struct value after = member(in, lines.value, "after", JSON_REAL);
        const struct span span = span_at(in, lines.value);
        read_comments(in, &comments,
                      after.json && read_count(in, after, &number) ? number : SIZE_MAX);
        const bool opened = draft_open(draft, (struct span){span.at, 1});
        if (opened && json_is_object(lines.value.json))
            read_line(in, lines.value);
        else if (opened)
            refuse(in, lines.value, "a variation must be an object with \"moves\"");
        draft_close(draft, (struct span){span.at + span.size, 0});
    }
    read_comments(in, &comments, SIZE_MAX);
}

static void read_element(struct json_reading *in, struct value element)
{
    const struct value move =
        json_is_string(element.json) ? element : member(in, element, "move", JSON_STRING);
    if (move.json)
        read_move(in, move, member(in, element, "side", JSON_STRING));
    else
        draft_fault(in->draft, (struct fault){CODE_SYNTAX, .is_move = true}, span_at(in, element),
                    "this element of \"moves\" has no \"move\"");
    read_notes(in, element);
}

static void refuse_unparsed(struct json_reading *in, struct span span, const char *cause)
{
    draft_fault(in->draft, (struct fault){CODE_SYNTAX, .is_urgent = true}, span,
                "this is not valid JSON: %s", cause);
    record_damage(in->reading->record, DAMAGE_TEXT);
}

static void read_unparsed(struct json_reading *in)
{
    const char *const text = in->reading->text;
    const struct place *const line = &in->places.at[in->unparsed];
    uint32_t done = line->span.at + 1;
    for (uint32_t place = in->unparsed + 1; place < line->next; place = in->places.at[place].next) {
        const struct span span = in->places.at[place].span;
        json_error_t error = {.text = "one comma stands between two moves"};
        errno = 0;
        json_t *const json =
            large_is_gap(text + done, text + span.at, place > in->unparsed + 1)
                ? json_loadb(text + span.at, span.size, LOAD_FLAGS | JSON_DECODE_ANY, &error)
                : NULL;
        if (!json) {
            in->reading->record->failed |= errno == ENOMEM;
            refuse_unparsed(in, span, error.text);
            return;
        }
        read_element(in, (struct value){json, place});
        json_decref(json);
        done = span.at + span.size;
    }
    if (!large_is_gap(text + done, text + line->span.at + line->span.size - 1, false))
        refuse_unparsed(in, (struct span){done, 1}, "only ']' follows the last move");
}

static void read_line(struct json_reading *in, struct value line)
{
    read_notes(in, line);
    for (struct walk moves = walk_of(member(in, line, "moves", JSON_ARRAY)); walk_next(in, &moves);)
        read_element(in, moves.value);
    if (!line.place && in->unparsed)
        read_unparsed(in);
}

static void read_result(struct json_reading *in, struct value result)
{
    gk_record *record = in->reading->record;
    enum outcome outcome;
    const char *const typed = json_string_value(result.json);
    const char *standard = result_parse(typed, record->game->count != NULL, &outcome);
    if (standard) {
        standard = result_is_detailed(standard) ? standard : "";
        draft_result(in->draft, standard, strlen(standard), outcome, span_at(in, result));
    } else if (record->started) {
        record_report(record, CODE_SYNTAX, span_at(in, result), "'%.*s' is no result",
                      QUOTED_STRING(typed));
        record_damage(record, DAMAGE_TEXT);
    }
}

static void read_record(struct json_reading *in, struct value root)
{
    static const char *const keys[] = {"game", "meta", "moves", "comments", "result"};
    struct reading *reading = in->reading;
    reading->no_record = true;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        reading->no_record &= !json_object_get(root.json, keys[i]);
    if (reading->no_record)
        return;
    const struct value meta = member(in, root, "meta", JSON_OBJECT),
                       game = member(in, root, "game", JSON_STRING);
    if (meta.json)
        read_meta(in, meta);
    if (game.json)
        read_game(in, game);
    draft_start(in->draft);
    read_line(in, root);
    const struct value result = member(in, root, "result", JSON_STRING);
    if (result.json)
        read_result(in, result);
}

static void report_unparsed(struct reading *reading, const char *at, const char *end,
                            const json_error_t *error)
{
    const enum json_error_code cause = json_error_code(error);
    const enum code code = cause == json_error_stack_overflow  ? CODE_LIMIT
                           : cause == json_error_duplicate_key ? CODE_DUPLICATE_KEY
                                                               : CODE_SYNTAX;
    /* jansson stops after the token at fault, which its message quotes. */
    const char *const near = strstr(error->text, " near '");
    const char *const stop = at + error->position < end ? at + error->position : end;
    size_t size = near ? strlen(near + 7) : 1;
    size = size && size - 1 <= (size_t)(stop - at) ? size - 1 : 0;
    draft_bad_header(&reading->draft, code, span_of(&reading->draft, stop - size, stop),
                     "this is not valid JSON: %s",
                     cause == json_error_null_character ? "a record cannot hold \\u0000"
                                                        : error->text);
}

static void parse_record(struct json_reading *in, const char *at, const char *end)
{
    struct reading *reading = in->reading;
    const struct span whole = span_of(in->draft, at, trim_end(at, end));
    const bool large = in->places.count > TREE_LIMIT;
    in->unparsed = large ? large_find_moves(&in->places, reading->text) : 0;
    if (large && !large_fits(&in->places, in->unparsed)) {
        draft_bad_header(in->draft, CODE_LIMIT, (struct span){whole.at, 1},
                         "this record has more than 4 million keys and values, or 250,000 in one "
                         "move or outside its moves");
        return;
    }
    json_error_t error;
    errno = 0;
    json_t *root = in->unparsed
                       ? large_load_without(reading->text, whole, in->places.at[in->unparsed].span,
                                            LOAD_FLAGS, &error)
                       : json_loadb(at, whole.size, LOAD_FLAGS, &error);
    if (errno == ENOMEM)
        reading->record->failed = true;
    else if (root)
        read_record(in, (struct value){root, 0});
    else
        report_unparsed(reading, at, end, &error);
    json_decref(root);
}

static const char *json_read(struct reading *reading)
{
    struct json_reading in = {.reading = reading, .draft = &reading->draft};
    const char *const at = skip_blanks(reading->start), *const end =
                                                            json_record_end(at, reading->end);
    if (end - at > RECORD_LIMIT ||
        (!reading->final && !reading->stalled && reading->end - end < LOOKAHEAD))
        return end; /* parsing it would be wasted */
    if (places_find(&in.places, reading->text, at, trim_end(at, end), PLACE_LIMIT))
        parse_record(&in, at, end);
    else
        reading->record->failed = true;
    draft_finish(in.draft, span_of(in.draft, end, end).at);
    free(in.places.at);
    return end;
}

static bool starts_json(const char *at, const char *end)
{
    if (*at != '{' || *(at = skip_blanks(at + 1)) != '"')
        return false;
    for (at++; at < end && *at != '"' && *at != '\n'; at++)
        at += *at == '\\';
    return at < end && *at == '"' && *skip_blanks(at + 1) == ':';
}

bool json_array_starts(const char *at, const char *end)
{
    return *(at = skip_blanks(at)) == '[' && starts_json(skip_blanks(at + 1), end);
}

static enum sighting json_detect(const struct probe *probe)
{
    return starts_json(probe->at, probe->end) ? SIGHTING_YES : SIGHTING_NO;
}

const struct format json_format = {
    "json",
    "json jsonl ndjson ",
    READ_AND_WRITE | GK_FORMAT_MANY | GK_FORMAT_JOIN,
    .detect = json_detect,
    .read = json_read,
    .resumes = json_resumes,
    .splits = json_splits,
    .write = json_write,
};
