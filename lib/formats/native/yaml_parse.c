/* Reads a header with libyaml. Values stay text as typed; a nested one is kept as JSON text. */
#include "base/chars.h"
#include "base/escape.h"
#include "formats/native/native.h"

#include <stdlib.h>
#include <yaml.h>

struct anchor {
    const char *scalar; /* NULL for a collection, whose JSON is in parse.json */
    size_t at, size;
    size_t weight,
        height; /* the size that an alias to this node adds; 0 until the node is closed */
    struct span span;
    bool used;
};

struct yaml_level {
    bool mapping;
    size_t count;
    size_t anchor; /* or MAP_NONE */
    size_t json_at, weight_before, height;
};

struct parse {
    struct draft *draft;
    gk_record *record;
    const char *text, *end;
    /* The last place looked up, so that look-ups in order take linear time. */
    yaml_mark_t mark;
    const char *marked;

    struct yaml_level levels[HEADER_DEPTH_LIMIT + 1];
    size_t depth, weight;
    struct entry entry;
    struct entry merge; /* the value of the key <<, if it has been read */
    gk_text json, scratch;
    struct map anchor_names, nested_keys;
    struct anchor *anchors;
    size_t anchor_capacity;
    bool stopped;
};

const char *header_key_end(const char *at, bool strict)
{
    const char *const start = at, quote = *at;
    if (quote == '"' || quote == '\'') {
        for (at++; at - start < KEY_LIMIT && *at && *at != '\n' && (*at != quote || at[1] == '\'');
             at++)
            at += (quote == '"' ? *at == '\\' : *at == quote) && at[1] && at[1] != '\n';
        if (*at++ != quote)
            return NULL;
    } else if (is_letter(*at) || (!strict && (is_digit(*at) || (*at & 0x80 && !space_size(at))))) {
        while (at - start < KEY_LIMIT &&
               (is_alnum(*at) || is_one_of(*at, " _.-") || (!strict && *at & 0x80)))
            at++;
    } else {
        return NULL;
    }
    at = skip_spaces(at);
    return *at == ':' && (at[1] == '\n' || !at[1] || space_size(at + 1)) ? at : NULL;
}

static void add_spaces(gk_text *out, const char *at, const char *end)
{
    text_repeat(out, ' ', utf8_length(at, (size_t)(end - at)));
}

/* Copies the header, and mends what people type but YAML refuses: odd spaces round a key, and a
 * bare `*`, `?` or `-`. Every line keeps its place, and every value its column. */
static void copy_mended(struct parse *parse, gk_text *out)
{
    for (const char *at = parse->text; at < parse->end; at = next_line(at, parse->end)) {
        const char *const end = line_end(at, parse->end), *const colon = header_key_end(at, false);
        parse->record->typed |= *at == '#' ? TYPED_HEADER_COMMENTS : 0;
        if (colon) {
            const char *const key_end = trim_end(at, colon), *value = skip_spaces(colon + 1);
            const char *const rest = *value == '\n' ? value : skip_spaces(value + 1);
            text_add(out, at, (size_t)(key_end - at));
            add_spaces(out, key_end, colon);
            text_char(out, ':');
            add_spaces(out, colon + 1, value);
            if (is_one_of(*value, "*?-") && (rest == end || (*rest == '#' && rest > value + 1)))
                text_format(out, "'%c'", *value++);
            text_add(out, value, (size_t)(trim_end(value, end) - value));
        } else if (*at == ' ' || skip_spaces(at) != end) {
            text_add(out, at, (size_t)(end - at));
        }
        text_char(out, '\n');
    }
}

static const char *place(struct parse *parse, yaml_mark_t mark)
{
    if (!parse->marked || mark.line < parse->mark.line ||
        (mark.line == parse->mark.line && mark.column < parse->mark.column)) {
        parse->marked = parse->text;
        parse->mark = (yaml_mark_t){0};
    }
    while (parse->marked < parse->end &&
           (parse->mark.line < mark.line || parse->mark.column < mark.column)) {
        uint32_t c;
        const size_t size = utf8_read(parse->marked, (size_t)(parse->end - parse->marked), &c);
        const bool breaks =
            c == '\n' || c == 0x85 || c == 0x2028 || c == 0x2029; /* YAML's line breaks */
        if (breaks && parse->mark.line == mark.line)
            break;
        parse->marked += size ? size : 1;
        parse->mark.line += breaks;
        parse->mark.column = breaks ? 0 : parse->mark.column + 1;
    }
    return parse->marked;
}

/* Shows the line at `at` with its value in quotes, if it has a key. */
static void hint_quotes(struct parse *parse, struct finding *finding, const char *at)
{
    const char *const line = finding ? find_line_start(parse->text, at) : "", *const colon =
                                                                                  header_key_end(
                                                                                      line, false);
    if (!colon)
        return;
    const char *const value = skip_spaces(colon + 1);
    const size_t size = (size_t)(trim_end(value, line_end(value, parse->end)) - value);
    gk_text_clear(&parse->scratch);
    escape_json_slice(&parse->scratch, value, size);
    if (size && size < 200)
        finding_hint(parse->record, finding, "to keep the whole value, write: %.*s: %s",
                     (int)(colon - line), line, text_string(&parse->scratch));
}

static void refuse(struct parse *parse, enum code code, const char *at, const char *cause)
{
    const char *const line = find_line_start(parse->text, at), *const colon =
                                                                   header_key_end(line, false);
    gk_record *record = parse->record;
    const struct entry *last =
        record->entry_count ? &record->entries[record->entry_count - 1] : NULL;
    if (last && parse->draft->text + last->key_span.at == line)
        record_remove_entry(record, last); /* its value was cut at the fault */
    if (colon && at > colon && code == CODE_BAD_HEADER)
        at = skip_spaces(colon + 1);
    struct finding *finding = draft_bad_header(
        parse->draft, code, span_of(parse->draft, at, line_end(at, parse->end)), "%s", cause);
    if (code == CODE_BAD_HEADER && colon)
        hint_quotes(parse, finding, at);
    else if (code == CODE_BAD_HEADER)
        finding_hint(parse->record, finding,
                     "each line of a header is a key, a colon, a space and a value");
    parse->stopped = true;
}

/* libyaml blames an indented key on the value above it, or on its colon. */
static bool refuse_indentation(struct parse *parse, const yaml_parser_t *parser)
{
    const char *const at = place(parse, parser->problem_mark), *const line =
                                                                   find_line_start(parse->text, at);
    const char *const key = skip_spaces(line), *const colon = header_key_end(key, false);
    if (parser->error == YAML_READER_ERROR || key == line || !colon || at > colon ||
        (parser->context && (strstr(parser->context, "flow") || strstr(parser->context, "quoted"))))
        return false;
    finding_hint(parse->record,
                 draft_bad_header(parse->draft, CODE_BAD_HEADER, span_of(parse->draft, key, colon),
                                  "YAML cannot read this key as it is indented"),
                 "a key starts its line; only keys inside another are indented, and with spaces");
    return parse->stopped = true;
}

static void refuse_as_libyaml(struct parse *parse, const yaml_parser_t *parser, const gk_text *copy)
{
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) {
        parse->record->failed = parse->stopped = true;
        return;
    }
    if (refuse_indentation(parse, parser))
        return;
    yaml_mark_t mark = parser->context && !strstr(parser->context, "block") ? parser->context_mark
                                                                            : parser->problem_mark;
    if (parser->error == YAML_READER_ERROR)
        mark = (yaml_mark_t){.line = count_lines(copy->data, parser->problem_offset)};
    gk_text cause = {0};
    text_format(&cause, "YAML cannot read this line of the header: %s", parser->problem);
    refuse(parse, CODE_BAD_HEADER, place(parse, mark), text_string(&cause));
    parse->record->failed |= text_release(&cause);
}

static void warn_cut(struct parse *parse, struct span span, const char *as)
{
    hint_quotes(parse,
                record_report(parse->record, CODE_VALUE_CUT, span,
                              "YAML reads part of this value as %s", as),
                parse->draft->text + span.at);
}

static size_t add_anchor(struct parse *parse, const yaml_char_t *name, struct span span)
{
    if (!name)
        return MAP_NONE;
    if (!ARRAY_ROOM(parse->anchors, parse->anchor_capacity, parse->anchor_names.count + 1)) {
        parse->record->failed = true;
        return MAP_NONE;
    }
    const size_t index = map_add(&parse->anchor_names, name, strlen((const char *)name));
    if (index == MAP_NONE)
        parse->record->failed = true;
    else
        parse->anchors[index] = (struct anchor){.span = span, .used = parse->depth != 1};
    return index;
}

static bool wants_key(const struct parse *parse)
{
    return parse->levels[parse->depth - 1].mapping &&
           parse->levels[parse->depth - 1].count % 2 == 0;
}

/* Writes the sign that JSON needs before a node of a nested value. */
static void separate(struct parse *parse)
{
    const struct yaml_level *level = &parse->levels[parse->depth - 1];
    if (parse->depth > 1 && level->count)
        text_char(&parse->json, level->mapping && level->count % 2 ? ':' : ',');
}

/* Counts a node that has been read to its end. A node at the top level becomes the entry's value.
 */
static void complete(struct parse *parse, const char *value, size_t size, bool nested)
{
    if (parse->levels[parse->depth - 1].count++ % 2 && parse->depth == 1) {
        parse->entry.value = record_keep(parse->record, value, size);
        parse->entry.nested = nested;
        if (nested && !parse->merge.key &&
            starts_with(parse->draft->text + parse->entry.key_span.at, "<<") &&
            same(parse->entry.key, "<<"))
            parse->merge = parse->entry;
        else
            draft_entry(parse->draft, &parse->entry);
    }
}

static void take_key(struct parse *parse, const char *key, size_t size, struct span span)
{
    const char *const at = parse->draft->text + span.at;
    gk_text_clear(&parse->scratch);
    escape_json(&parse->scratch, key);
    if (parse->scratch.size > KEY_LIMIT) {
        refuse(parse, CODE_LIMIT, at, "this key is longer than 1000 bytes");
    } else if (parse->depth == 1) {
        parse->entry = (struct entry){.key_span = span};
        draft_set_key(parse->draft, &parse->entry, key, size);
    } else {
        const size_t count = parse->nested_keys.count;
        text_number(&parse->scratch, parse->levels[parse->depth - 1].json_at);
        const size_t index = map_add(&parse->nested_keys, parse->scratch.data, parse->scratch.size);
        parse->record->failed |= index == MAP_NONE;
        if (index < count)
            refuse(parse, CODE_DUPLICATE_KEY, at, "this mapping already has this key");
    }
}

static void take_text(struct parse *parse, const char *text, size_t size, struct span span)
{
    parse->weight += size + 1;
    if (wants_key(parse))
        take_key(parse, text, size, span);
    separate(parse);
    if (parse->depth > 1)
        escape_json(&parse->json, text);
    complete(parse, text, size, false);
}

static void take_scalar(struct parse *parse, const yaml_event_t *event, struct span span)
{
    const char *const text = (const char *)event->data.scalar.value;
    const size_t size = event->data.scalar.length;
    const bool plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    const char *const after = skip_spaces(parse->draft->text + span.at + span.size);
    if (strlen(text) != size || !utf8_valid(text, size)) {
        refuse(parse, CODE_BAD_HEADER, parse->draft->text + span.at,
               "a header cannot hold this character");
        return;
    }
    if (*after == '#') {
        /* "# like this" is taken for a comment that the author meant, and "#3" for a part of the
         * value. */
        parse->record->typed |= TYPED_HEADER_COMMENTS;
        if (plain && parse->depth == 1 &&
            (skip_spaces(after + 1) == after + 1 || is_digit(*skip_spaces(after + 1))))
            warn_cut(parse, size ? span : span_of(parse->draft, after, after + 1),
                     "a comment, from the '#' on");
    }
    if (event->data.scalar.tag && plain && parse->depth == 1 &&
        !starts_with((const char *)event->data.scalar.tag, "tag:"))
        warn_cut(parse, span, "a tag, from the '!' on");
    const size_t anchor = add_anchor(parse, event->data.scalar.anchor, span);
    if (anchor != MAP_NONE) {
        parse->anchors[anchor].scalar = record_keep(parse->record, text, size);
        parse->anchors[anchor].size = size;
        parse->anchors[anchor].weight = size + 1;
    }
    take_text(parse, text, size, span);
}

static bool may_nest(struct parse *parse, size_t height, const char *at)
{
    if (wants_key(parse))
        refuse(parse, CODE_BAD_HEADER, at, "a key must be text");
    else if (parse->depth + height > HEADER_DEPTH_LIMIT + 1)
        refuse(parse, CODE_LIMIT, at, "the header is nested more than 64 deep");
    return !parse->stopped;
}

static void raise_height(struct parse *parse, size_t height)
{
    if (parse->levels[parse->depth - 1].height < height + 1)
        parse->levels[parse->depth - 1].height = height + 1;
}

static void take_alias(struct parse *parse, const char *name, struct span span)
{
    const char *const at = parse->draft->text + span.at;
    const size_t index = map_find(&parse->anchor_names, name, strlen(name));
    if (index == MAP_NONE || !parse->anchors[index].weight) {
        refuse(parse, CODE_BAD_HEADER, at,
               "YAML reads this as an alias, but no anchor has that name");
        return;
    }
    struct anchor *anchor = &parse->anchors[index];
    anchor->used = true;
    if (anchor->scalar) {
        take_text(parse, anchor->scalar, anchor->size, span);
    } else if (may_nest(parse, anchor->height, at)) {
        parse->weight += anchor->weight;
        raise_height(parse, anchor->height);
        separate(parse);
        if (!text_reserve(&parse->json, anchor->size))
            return;
        if (parse->depth > 1)
            text_add(&parse->json, parse->json.data + anchor->at, anchor->size);
        complete(parse, parse->json.data + anchor->at, anchor->size, true);
    }
}

static void open_level(struct parse *parse, bool mapping, const yaml_char_t *anchor,
                       struct span span)
{
    if (parse->depth && !may_nest(parse, 1, parse->draft->text + span.at))
        return;
    if (parse->depth)
        separate(parse);
    const struct yaml_level level = {
        mapping, 0, add_anchor(parse, anchor, span), parse->json.size, parse->weight++, 1};
    parse->levels[parse->depth++] = level;
    text_char(&parse->json, mapping ? '{' : '[');
}

static void close_level(struct parse *parse)
{
    const struct yaml_level *level = &parse->levels[--parse->depth];
    text_char(&parse->json, level->mapping ? '}' : ']');
    if (!parse->depth || parse->json.failed)
        return;
    const size_t size = parse->json.size - level->json_at;
    if (level->anchor != MAP_NONE)
        parse->anchors[level->anchor] = (struct anchor){
            NULL,          level->json_at, size, parse->weight - level->weight_before,
            level->height, .used = true};
    raise_height(parse, level->height);
    complete(parse, parse->json.data + level->json_at, size, true);
}

static void take_event(struct parse *parse, const yaml_event_t *event)
{
    if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT) {
        close_level(parse);
        return;
    }
    const bool mapping = event->type == YAML_MAPPING_START_EVENT;
    if (!mapping && event->type != YAML_SEQUENCE_START_EVENT && event->type != YAML_SCALAR_EVENT &&
        event->type != YAML_ALIAS_EVENT)
        return;
    const char *const at = place(parse, event->start_mark);
    const bool opens = mapping || event->type == YAML_SEQUENCE_START_EVENT;
    const struct span span = span_of(parse->draft, at, opens ? at : place(parse, event->end_mark));
    if (parse->depth == 1 && !wants_key(parse))
        parse->entry.value_span = span;
    if (!parse->depth && (!mapping || parse->weight))
        refuse(parse, CODE_BAD_HEADER, at, "the header is not made of 'key: value' lines");
    else if (opens)
        open_level(parse, mapping,
                   mapping ? event->data.mapping_start.anchor : event->data.sequence_start.anchor,
                   span);
    else if (event->type == YAML_SCALAR_EVENT)
        take_scalar(parse, event, span);
    else
        take_alias(parse, (const char *)event->data.alias.anchor, span);
    if (!parse->stopped && parse->weight > HEADER_LIMIT)
        refuse(parse, CODE_LIMIT, at,
               "the header is larger than 1 MiB once its aliases are expanded");
}

void header_parse(struct reading *reading, const char *at, const char *end)
{
    struct parse parse = {
        .draft = &reading->draft, .record = reading->record, .text = at, .end = end};
    gk_text *copy = reading_scratch(reading);
    yaml_parser_t parser;
    copy_mended(&parse, copy);
    if (copy->failed || !yaml_parser_initialize(&parser)) {
        parse.record->failed = true;
        return;
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)copy->data, copy->size);
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    for (bool ended = false; !ended && !parse.stopped && !parse.record->failed;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            refuse_as_libyaml(&parse, &parser, copy);
            break;
        }
        ended = event.type == YAML_STREAM_END_EVENT;
        take_event(&parse, &event);
        yaml_event_delete(&event);
        parse.record->failed |= parse.json.failed || parse.scratch.failed;
    }
    for (size_t i = 0; !parse.stopped && !parse.record->failed && i < parse.anchor_names.count; i++)
        if (!parse.anchors[i].used)
            warn_cut(&parse, parse.anchors[i].span, "an anchor, from the '&' on");
    if (parse.merge.key && !parse.stopped && !parse.record->failed)
        header_merge(reading, &parse.merge);
    yaml_parser_delete(&parser);
    text_release(&parse.json);
    text_release(&parse.scratch);
    map_release(&parse.anchor_names);
    map_release(&parse.nested_keys);
    free(parse.anchors);
}
