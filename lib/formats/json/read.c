/* Reads a JSON record: see grammar/record.schema.json. */
#include "base/chars.h"
#include "base/escape.h"
#include "formats/format.h"
#include "formats/json/places.h"
#include "rules/point.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>

struct json_reading {
    struct reading *reading;
    struct validator *validator;
    struct places places;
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
        validator_error(in->validator, CODE_SYNTAX, span_at(in, walk.value), "\"%s\" must be %s",
                        key, kinds[type]);
        in->validator->record->header_wrong = true;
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
        validator_entry(in->validator, &entry);
    }
    if (!within)
        validator_bad_header(
            in->validator, CODE_LIMIT, (struct span){span_at(in, meta).at, 1},
            "the header is over 1 MiB or 64 levels, or has a key of over 1000 bytes");
}

static void read_game(struct json_reading *in, struct value named)
{
    const struct game *game = game_find(json_string_value(named.json));
    const char *const stated = record_value(in->reading->record, KEY_GAME);
    if (stated && game_find(stated) != game)
        validator_bad_header(in->validator, CODE_BAD_VALUE, span_at(in, named),
                             "this game is not the one that \"meta\" names");
    else if (game)
        in->validator->implied_game = game;
    else
        validator_derive(in->validator, KEY_GAME, json_string_value(named.json),
                         span_at(in, named));
}

static void read_move(struct json_reading *in, struct value move, struct value side)
{
    static const char *const sides[] = {"white", "black", NULL};
    struct validator *validator = in->validator;
    const gk_spelling *spelling = in->reading->spelling;
    const char *const typed = json_string_value(move.json), *const end = typed + strlen(typed);
    const int named =
        side.json ? find_word(sides, json_string_value(side.json), json_string_length(side.json))
                  : -1;
    gk_text *text = &in->reading->scratch;
    gk_move written;
    gk_text_clear(text);
    if (!spelling_covers(spelling, validator->line.game) ||
        spelling_read(spelling, &validator->matcher, typed, end, text) != end) {
        text_cut(text, 0);
        text_put(text, typed);
    }
    validator->record->failed |= !text_seal(text);
    if (side.json && named < 0)
        validator_error(validator, CODE_SYNTAX, span_at(in, side),
                        "\"side\" must be white or black");
    if (text->failed || validator->dead ||
        !validator_scan(validator, text->data, span_at(in, move), &written))
        return;
    if (named >= 0 && validator->line.game->point_moves && !(written & POINT_NAMES_SIDE))
        written = point_by(written, (gk_side)named);
    validator_move(validator, written, span_at(in, move));
    if (named >= 0 && !validator->dead &&
        move_side(validator->record->items[validator->line.last - 1].move) != (gk_side)named)
        record_report(validator->record, CODE_FALSE_MARK, span_at(in, side),
                      "this move is not %s's", side_name((gk_side)named));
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
            validator_comment(in->validator, json_string_value(comments->value.json),
                              json_string_length(comments->value.json),
                              span_at(in, comments->value), 0);
        else if (!in->validator->dead)
            validator_error(in->validator, CODE_SYNTAX, span_at(in, comments->value),
                            "a comment must be a string");
}

static void read_line(struct json_reading *in, struct value line);

/* The validator refuses to open more than VARIATION_LIMIT variations, which bounds the recursion.
 */
static void read_notes(struct json_reading *in, struct value owner)
{
    struct validator *validator = in->validator;
    uint32_t number;
    note_other_keys(in, owner);
    for (struct walk nags = walk_of(member(in, owner, "nags", JSON_ARRAY));
         !validator->dead && walk_next(in, &nags);)
        if (read_count(in, nags.value, &number) && number <= UINT8_MAX)
            validator_glyph(validator, number, span_at(in, nags.value), 0);
        else
            validator_error(validator, CODE_SYNTAX, span_at(in, nags.value),
                            "a glyph is a number from 0 to 255");
    struct walk comments = walk_of(member(in, owner, "comments", JSON_ARRAY));
    for (struct walk lines = walk_of(member(in, owner, "variations", JSON_ARRAY));
         !validator->dead && walk_next(in, &lines);) {
        const struct value after = member(in, lines.value, "after", JSON_REAL);
        const struct span span = span_at(in, lines.value);
        read_comments(in, &comments,
                      after.json && read_count(in, after, &number) ? number : SIZE_MAX);
        validator_open(validator, (struct span){span.at, 1});
        if (!validator->dead && !json_is_object(lines.value.json))
            validator_error(validator, CODE_SYNTAX, span,
                            "a variation must be an object with \"moves\"");
        if (!validator->dead)
            read_line(in, lines.value);
        validator_close(validator, span.at + span.size);
    }
    read_comments(in, &comments, SIZE_MAX);
}

static void read_line(struct json_reading *in, struct value line)
{
    read_notes(in, line);
    for (struct walk moves = walk_of(member(in, line, "moves", JSON_ARRAY));
         !in->validator->dead && walk_next(in, &moves);) {
        const struct value move = json_is_string(moves.value.json)
                                      ? moves.value
                                      : member(in, moves.value, "move", JSON_STRING);
        if (move.json)
            read_move(in, move, member(in, moves.value, "side", JSON_STRING));
        else if (!in->validator->dead)
            validator_error(in->validator, CODE_SYNTAX, span_at(in, moves.value),
                            "this element of \"moves\" has no \"move\"");
        if (!in->validator->dead)
            read_notes(in, moves.value);
    }
}

static void read_result(struct json_reading *in, struct value result)
{
    gk_record *record = in->reading->record;
    enum outcome outcome;
    const char *const typed = json_string_value(result.json);
    const char *standard = result_parse(typed, record->game->count != NULL, &outcome);
    if (standard) {
        standard = result_is_detailed(standard) ? standard : "";
        validator_result(in->validator, standard, strlen(standard), outcome, span_at(in, result));
    } else if (record->started) {
        record_report(record, CODE_SYNTAX, span_at(in, result), "'%.*s' is no result",
                      QUOTED_STRING(typed));
        record->header_wrong = true;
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
    validator_start(in->validator);
    if (!in->validator->dead)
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
    validator_bad_header(&reading->validator, code, span_of(&reading->validator, stop - size, stop),
                         "this is not valid JSON: %s",
                         cause == json_error_null_character ? "a record cannot hold \\u0000"
                                                            : error->text);
}

const char *json_read(struct reading *reading)
{
    struct json_reading in = {.reading = reading, .validator = &reading->validator};
    const char *const at = skip_blanks(reading->start), *const end =
                                                            json_record_end(at, reading->end);
    if (end - at > RECORD_LIMIT || (!reading->final && reading->end - end < LOOKAHEAD))
        return end; /* parsing it would be wasted */
    json_error_t error;
    errno = 0;
    json_t *root = json_loadb(at, (size_t)(trim_end(at, end) - at),
                              JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    reading->record->has_odd_comments = true;
    if (errno == ENOMEM || (root && !places_find(&in.places, reading->text, at, trim_end(at, end))))
        reading->record->failed = true;
    else if (root)
        read_record(&in, (struct value){root, 0});
    else
        report_unparsed(reading, at, end, &error);
    validator_finish(in.validator, span_of(in.validator, end, end).at, false);
    json_decref(root);
    free(in.places.at);
    return end;
}
