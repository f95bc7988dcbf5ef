/* Keeps what is written within FF[4]: values in their prescribed forms, and no property twice. */
#include "base/map.h"
#include "formats/sgf/sgf_go.h"
#include "header/date.h"

#include <stdlib.h>

/* ---- Game information ---- */

static const char *const with_forms[] = {"KM", "TM", "HA", "DT", "RE", NULL};
enum value_form {
    VALUE_KOMI,
    VALUE_TIME,
    VALUE_HANDICAP,
    VALUE_DATE,
    VALUE_RESULT,
    VALUE_TEXT = -1
};

/* The end of SGF's Real, which is `at` if there is none. */
static const char *real_end(const char *at)
{
    const char *const digits = at + is_one_of(*at, "+-"), *const end =
                                                              digits + strspn(digits, "0123456789");
    if (end == digits)
        return at;
    return *end == '.' && is_digit(end[1]) ? end + 1 + strspn(end + 1, "0123456789") : end;
}

static void fit_result(const char *value, gk_text *out)
{
    static const char *const words[] = {"0", "Draw", "Void", "?", NULL};
    static const char *const ways[] = {"R", "Resign", "T", "Time", "F", "Forfeit", NULL};
    static const char *const outcomes[] = {"?", "W+", "B+", "0", "Void"};
    enum outcome outcome = OUTCOME_OPEN;
    const bool is_win = is_one_of(*value, "BW") && value[1] == '+';
    if (find_word(words, value, strlen(value)) >= 0 ||
        (is_win && find_word(ways, value + 2, strlen(value + 2)) >= 0)) {
        text_put(out, value);
        return;
    }
    text_put(out, outcomes[result_parse(value, true, &outcome) ? outcome : OUTCOME_OPEN]);
    if (!is_win || outcome == OUTCOME_OPEN)
        return;
    double margin = 0;
    if (is_digit(value[2]) && !is_one_of(*real_end(value + 2), ",/"))
        text_add(out, value + 2, (size_t)(real_end(value + 2) - value - 2));
    else if (parse_decimal(value + 2, &margin) && margin > 0)
        text_decimal(out, margin, 2);
    else if (starts_with_word(value + 2, "res") || starts_with_word(value + 2, "time") ||
             (is_one_of(value[2], "rtf") && !value[3]))
        text_char(out, to_upper(value[2]));
}

/* Appends the part of the value that has the prescribed form, and tells whether that is all of it.
 */
static bool fit(enum value_form form, const char *value, gk_text *out)
{
    double number = 0;
    uint32_t whole = 0;
    struct date date;
    char standard[DATE_SIZE];
    if (form == VALUE_TEXT) {
        sgf_put_simple_text(out, value);
        return same(text_string(out), value);
    }
    if (form == VALUE_RESULT) {
        fit_result(value, out);
    } else if (form == VALUE_DATE ? date_is_sgf(value, &date)
                                  : form != VALUE_HANDICAP && !*real_end(value)) {
        text_put(out, value);
    } else if (form == VALUE_DATE) {
        const enum date_kind kind = date_parse(value, false, &date);
        date_write(&date, standard);
        text_put(out, kind == DATE_WRONG || kind == DATE_UNKNOWN ? "" : standard);
    } else if (form == VALUE_HANDICAP) {
        const char *const digits = skip_spaces(value);
        text_add(out, digits, strspn(digits, "0123456789"));
    } else if (form == VALUE_KOMI && parse_decimal(value, &number)) {
        text_decimal(out, number, 6);
        value = NULL;
    }
    const bool is_whole = out->size && (!value || same(text_string(out), value));
    /* A large whole komi would be read as hundredths. */
    text_put(out, form == VALUE_KOMI && parse_number(text_string(out), &whole) && whole >= 100
                      ? ".0"
                      : "");
    return is_whole;
}

void sgf_put_information(gk_text *out, const char *name, const char *value)
{
    const enum value_form form = (enum value_form)find_word(with_forms, name, strlen(name));
    gk_text fitted = {0};
    const bool is_whole = fit(form, value, &fitted);
    if (!is_whole) {
        text_put(out, SGF_PRIVATE);
        sgf_put_property(out, name, value);
    }
    if (fitted.size || is_whole)
        sgf_put_property(out, name, text_string(&fitted));
    out->failed |= text_release(&fitted);
}

/* ---- Repeated properties ---- */

struct written {
    const char *name, *values, *end;
    bool is_repeat; /* an earlier property has its name */
    size_t next;    /* the index of the next property with this name, or 0 */
    size_t last;    /* in the first property of a name, the index of the last */
};

struct node_text {
    struct written *list;
    size_t count, capacity;
};

static const char *value_end(const char *open)
{
    for (open++; *open && *open != ']'; open++)
        open += *open == '\\' && open[1];
    return open + (*open != '\0');
}

/* Lists the properties, and tells whether any is repeated. */
static bool list_properties(const char *at, struct node_text *node, bool *failed)
{
    struct map names = {0}; /* the value of each is the index of its first property, plus one */
    bool repeats = false;
    for (; *(at = skip_blanks(at)); node->count++) {
        struct written it = {at, strchrnul(at, '['), .last = node->count};
        for (at = it.values; *at == '[';)
            at = value_end(at);
        it.end = at;
        struct map_key *name = map_put(&names, it.name, (size_t)(it.values - it.name));
        if ((*failed = !name || !ARRAY_ROOM(node->list, node->capacity, node->count + 1)))
            break;
        if ((it.is_repeat = name->value != 0)) {
            struct written *first = &node->list[name->value - 1];
            first->last = node->list[first->last].next = node->count;
            repeats = true;
        } else {
            name->value = node->count + 1;
        }
        node->list[node->count] = it;
    }
    map_release(&names);
    return !*failed && repeats;
}

/* A property that FF[4] does not know may hold a list too. */
static bool holds_one_value(const struct written *it)
{
    static const char singles[] =
        " KO MN PL DM GB GW HO N UC V BM DO IT TE AP CA FF GM ST SZ AN BR BT CP DT EV GN GC ON OT "
        "PB PC PW RE RO RU SO TM US WR WT BL OB OW WL FG PM HA KM ";
    const size_t size = (size_t)(it->values - it->name);
    char name[] = "    ";
    memcpy(name + 1, it->name, size == 2 ? 2 : 1);
    name[size == 2 ? 4 : 3] = '\0';
    return size <= 2 && strstr(singles, name);
}

static bool is_empty(const struct written *it)
{
    return same_slice(it->values, (size_t)(it->end - it->values), "[]");
}

/* Whether this property or a later one of its name has a value. */
static bool any_has_value(const struct node_text *node, size_t index)
{
    while (is_empty(&node->list[index]) && node->list[index].next)
        index = node->list[index].next;
    return !is_empty(&node->list[index]);
}

/* Writes all the values of one property, each once. An empty list adds nothing to a full one. */
static void put_joined(const struct node_text *node, size_t index, gk_text *out)
{
    const struct written *first = &node->list[index];
    const size_t name_size = (size_t)(first->values - first->name);
    const bool is_single = holds_one_value(first),
               is_glyphs = same_slice(first->name, name_size, SGF_MORE_GLYPHS);
    const bool is_full_list = !is_single && any_has_value(node, index);
    struct map seen = {0};
    bool renamed = false;
    text_add(out, first->name, name_size);
    do {
        const struct written *it = &node->list[index];
        if (is_full_list && is_empty(it))
            continue;
        for (const char *at = it->values, *end; at < it->end; at = end) {
            const size_t size = (size_t)((end = value_end(at)) - at);
            if (it != first && !is_glyphs && map_find(&seen, at, size) != MAP_NONE)
                continue;
            out->failed |= map_add(&seen, at, size) == MAP_NONE;
            if (is_single && it != first && !renamed)
                text_format(out, SGF_PRIVATE "X%.*s", (int)name_size, first->name);
            renamed |= is_single && it != first;
            text_add(out, at, size);
        }
    } while ((index = node->list[index].next) != 0);
    map_release(&seen);
}

void sgf_join_repeats(gk_text *out, size_t start)
{
    struct node_text node = {0};
    gk_text joined = {0};
    if (!out->failed && list_properties(out->data + start, &node, &out->failed)) {
        for (size_t i = 0; i < node.count; i++)
            if (!node.list[i].is_repeat)
                put_joined(&node, i, &joined);
        text_cut(out, start);
        text_join(out, &joined);
    }
    free(node.list);
    text_release(&joined);
}
