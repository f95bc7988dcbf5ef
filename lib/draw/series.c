/* Works out which positions the options `ply` and `numbers` name. */
#include "base/chars.h"
#include "draw/diagram.h"

#include <stdlib.h>

#define TO_THE_END UINT32_MAX

/* The main line: for each ply, the last node that stands at it. */
struct main_line {
    size_t *nodes;
    size_t plies;
};

static gk_status add_stop(gk_diagram *diagram, struct stop stop)
{
    if (!ARRAY_ROOM(diagram->stops, diagram->stop_capacity, diagram->stop_count + 1))
        return GK_ERROR_MEMORY;
    diagram->stops[diagram->stop_count++] = stop;
    return GK_OK;
}

static gk_status add_marked(gk_diagram *diagram)
{
    gk_status status = GK_OK;
    for (size_t node = 0; status == GK_OK && node < diagram->outline.count; node++)
        if (diagram->outline.nodes[node].flags & NODE_DIAGRAM)
            status = add_stop(diagram, (struct stop){.node = node});
    return status;
}

static gk_status find_ply(const gk_diagram *diagram, const char *name, size_t *ply, gk_text *why)
{
    if (diagram->outline.record)
        return gk_record_find_ply(diagram->outline.record, name, ply, why);
    *ply = 0;
    if (same(name, "0") || same_word(name, "last"))
        return GK_OK;
    return text_fail(why, GK_ERROR_ARGUMENT, "a position on its own has no ply '%s'", name);
}

/* `entry` is a word, a ply, or two plies with a dash between. It is changed. */
static gk_status add_plies(gk_diagram *diagram, const struct main_line *line, char *entry,
                           gk_text *why)
{
    if (same_word(entry, "marked"))
        return add_marked(diagram);
    size_t first = 0, last = line->plies;
    gk_status status = GK_OK;
    if (!same_word(entry, "all")) {
        char *dash = *entry ? strchr(entry + 1, '-') : NULL;
        if (dash)
            *dash = '\0';
        status = find_ply(diagram, entry, &first, why);
        if (!dash)
            last = first;
        else if (status == GK_OK && dash[1])
            status = find_ply(diagram, dash + 1, &last, why);
        if (dash && status == GK_OK && last < first)
            return text_fail(why, GK_ERROR_ARGUMENT, "the plies %s-%s run backward", entry,
                             dash + 1);
    }
    for (size_t ply = first; status == GK_OK && ply <= last && ply <= line->plies; ply++)
        status = add_stop(diagram, (struct stop){.node = line->nodes[ply]});
    return status;
}

static gk_status add_ply_list(gk_diagram *diagram, const struct main_line *line, gk_text *why)
{
    char *const list = strdup(diagram->ply.size ? diagram->ply.data : "last");
    gk_status status = list ? GK_OK : GK_ERROR_MEMORY;
    for (char *rest = list; status == GK_OK && rest;) {
        char *entry = strsep(&rest, ",");
        status = add_plies(diagram, line, entry + strspn(entry, " "), why);
    }
    free(list);
    return status;
}

/* Reads "all", "7", "1-50", "51-" or "51-last" and a comma after it. Gives their end, or NULL. */
static const char *scan_range(const char *at, struct stop *stop)
{
    uint32_t first = 1, last = TO_THE_END;
    if (starts_with_word(at, "all")) {
        at += strlen("all");
    } else if (is_digit(*at)) {
        at = scan_number(at, &first);
        if (*at != '-')
            last = first;
        else if (is_digit(*++at))
            at = scan_number(at, &last);
        else if (starts_with_word(at, "last"))
            at += strlen("last");
    } else {
        return NULL;
    }
    stop->first = first;
    stop->last = last;
    if (!first || last < first)
        return NULL;
    return !*at ? at : *at == ',' && at[1] ? skip_spaces(at + 1) : NULL;
}

gk_status series_check_numbers(const char *ranges, gk_text *why)
{
    struct stop stop;
    const char *at = ranges;
    do
        at = scan_range(at, &stop);
    while (at && *at);
    return at ? GK_OK
              : text_fail(why, GK_ERROR_ARGUMENT,
                          "'%s' is not ranges of moves, such as 1-50 or 1-50,51-last", ranges);
}

/* Each range is a figure of its own, unless plies are named: then the one range is for them all. */
static gk_status add_numbers(gk_diagram *diagram, const struct main_line *line, gk_text *why)
{
    if (!gk_board_has_lines(diagram->outline.board))
        return text_fail(why, GK_ERROR_RECORD, "numbers is for games whose stones do not move");
    struct stop stop = {0};
    const char *at = diagram->numbers.data;
    if (diagram->ply.size) {
        at = scan_range(at, &stop);
        if (at && *at)
            return text_fail(why, GK_ERROR_ARGUMENT, "with ply, numbers takes one range");
        const gk_status status = add_ply_list(diagram, line, why);
        for (size_t i = 0; i < diagram->stop_count; i++)
            diagram->stops[i] = (struct stop){diagram->stops[i].node, stop.first, stop.last};
        return status;
    }
    gk_status status = GK_OK;
    while (status == GK_OK && at && *at) {
        at = scan_range(at, &stop);
        if (stop.first > 1 && stop.first > line->plies && !diagram->then.size)
            return text_fail(why, GK_ERROR_ARGUMENT,
                             "there is no move %zu to number: the game has %zu", stop.first,
                             line->plies);
        stop.node = line->nodes[stop.last < line->plies ? stop.last : line->plies];
        status = add_stop(diagram, stop);
    }
    return status;
}

gk_status series_list(gk_diagram *diagram, gk_text *why)
{
    const struct outline *outline = &diagram->outline;
    struct main_line line = {calloc(outline->count, sizeof *line.nodes), 0};
    if (!line.nodes)
        return GK_ERROR_MEMORY;
    for (size_t node = 0; node != NONE; node = outline->nodes[node].next) {
        line.plies += outline->nodes[node].move != NONE;
        line.nodes[line.plies] = node;
    }
    const gk_status status = diagram->numbers.size ? add_numbers(diagram, &line, why)
                                                   : add_ply_list(diagram, &line, why);
    free(line.nodes);
    return status;
}
