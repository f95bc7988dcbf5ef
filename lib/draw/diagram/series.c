/* Works out which positions the options `ply` and `numbers` name. */
#include "base/chars.h"
#include "draw/diagram/diagram.h"
#include "draw/render/render.h"

#include <stdlib.h>

gk_status series_add(gk_diagram *diagram, struct series_entry entry)
{
    return ARRAY_ADD(diagram->entries, diagram->entry_count, diagram->entry_capacity, entry)
               ? GK_OK
               : GK_ERROR_MEMORY;
}

static gk_status add_marked(gk_diagram *diagram)
{
    gk_status status = GK_OK;
    for (size_t node = 0; status == GK_OK && node < diagram->outline.count; node++)
        if (diagram->outline.nodes[node].flags & NODE_DIAGRAM)
            status = series_add(diagram, (struct series_entry){.node = node});
    return status;
}

/* Adds an entry for each ply from node `first` to node `last`. Returns GK_END if `last` does not
 * follow from `first`. */
static gk_status add_ply_range(gk_diagram *diagram, size_t first, size_t last)
{
    const struct outline *outline = &diagram->outline;
    const struct node *nodes = outline->nodes;
    if (nodes[last].ply < nodes[first].ply)
        return GK_END;
    const size_t count = nodes[last].ply - nodes[first].ply + 1;
    if (!ARRAY_ROOM(diagram->entries, diagram->entry_capacity, diagram->entry_count + count))
        return GK_ERROR_MEMORY;
    size_t node = last;
    for (size_t i = count; i--;) {
        while (nodes[node].ply > nodes[first].ply + i)
            node = nodes[node].parent;
        diagram->entries[diagram->entry_count + i] = (struct series_entry){.node = node};
    }
    while (node != first && nodes[node].move == NONE && nodes[node].parent != NONE &&
           outline_last_before_move(outline, node) != first)
        node = nodes[node].parent;
    if (node != first && outline_last_before_move(outline, node) != first)
        return GK_END;
    diagram->entry_count += count;
    return GK_OK;
}

static bool has_errors(const gk_diagram *diagram)
{
    return diagram->outline.record && gk_record_errors(diagram->outline.record);
}

/* Finds the node at the end of a range. An `end` that names no variation is looked for in the
 * variation of `start`. */
static gk_status find_end(const gk_diagram *diagram, const char *start, const char *end,
                          size_t *node, gk_text *why)
{
    gk_text path = {0};
    size_t slashes = 0;
    for (const char *at = start; *at; at++)
        slashes += *at == '/';
    if (slashes && !strchr(end, '/')) {
        text_add(&path, start, slashes % 2 ? strlen(start) : (size_t)(strrchr(start, '/') - start));
        text_char(&path, '/');
    }
    text_put(&path, *end ? end : "last");
    const gk_status status =
        path.failed ? GK_ERROR_MEMORY : outline_find(&diagram->outline, path.data, node, why);
    text_release(&path);
    return status;
}

/* `entry` is a word, a ply, or two plies with a dash between. The dash is overwritten with NUL. */
static gk_status add_plies(gk_diagram *diagram, char *entry, gk_text *why)
{
    const struct outline *outline = &diagram->outline;
    if (same_word(entry, "marked"))
        return add_marked(diagram);
    if (same_word(entry, "all"))
        return add_ply_range(diagram, outline_follow(outline, 0, 0),
                             outline_follow(outline, 0, TO_THE_END));
    char *dash = *entry ? strchr(entry + 1, '-') : NULL;
    if (dash)
        *dash = '\0';
    size_t first, last;
    gk_status status = outline_find(outline, entry, &first, why);
    if (status != GK_OK || !dash)
        return status == GK_OK ? series_add(diagram, (struct series_entry){.node = first}) : status;
    const gk_status found = find_end(diagram, entry, dash + 1, &last, why);
    if (found == GK_ERROR_RECORD && has_errors(diagram))
        last = outline_follow(outline, first, TO_THE_END);
    else if (found != GK_OK)
        return found;
    status = add_ply_range(diagram, first, last);
    if (status != GK_END)
        return status == GK_OK ? found : status;
    return text_fail(why, GK_ERROR_ARGUMENT, "the plies %s-%s %s", entry, dash + 1,
                     outline->nodes[last].ply < outline->nodes[first].ply ? "run backward"
                                                                          : "are not on one line");
}

/* In a record with errors, a ply that cannot be reached is skipped with a warning. */
static gk_status add_ply_list(gk_diagram *diagram, const char *plies, gk_text *why)
{
    char *const list = strdup(plies);
    gk_text cause = {0};
    gk_status status = list ? GK_OK : GK_ERROR_MEMORY;
    for (char *rest = list; status == GK_OK && rest;) {
        char *entry = strsep(&rest, ",");
        text_cut(&cause, 0);
        status = add_plies(diagram, entry + strspn(entry, " "), &cause);
        if (status == GK_ERROR_RECORD && has_errors(diagram)) {
            warnings_add(&diagram->warnings, "%s", text_string(&cause));
            status = GK_OK;
        }
    }
    if (status != GK_OK)
        text_fail(why, status, "%s", text_string(&cause));
    text_release(&cause);
    free(list);
    return status;
}

/* Adds a figure for each range of the option `numbers`. A diagram for Sensei's Library holds few
 * moves, so in that format a long range is divided. */
static gk_status add_ranges(gk_diagram *diagram, const char *ranges, gk_text *why)
{
    const struct outline *outline = &diagram->outline;
    const size_t plies = outline->nodes[outline_follow(outline, 0, TO_THE_END)].ply;
    gk_status status = GK_OK;
    while (status == GK_OK && *ranges) {
        struct series_entry entry = {0};
        status = next_ply_range(&ranges, outline->record, &entry.numbers, why);
        if (status == GK_OK && entry.numbers.first > 1 && entry.numbers.first > plies &&
            !*option_text(&diagram->options, OPTION_THEN))
            status = text_fail(why, has_errors(diagram) ? GK_ERROR_RECORD : GK_ERROR_ARGUMENT,
                               "there is no move %zu to number: the game has %zu",
                               entry.numbers.first, plies);
        const size_t last = entry.numbers.last;
        while (status == GK_OK && diagram->to == TO_SENSEI &&
               entry.numbers.first + MOST_SENSEI_MOVES <= (last < plies ? last : plies)) {
            entry.numbers.last = entry.numbers.first + MOST_SENSEI_MOVES - 1;
            entry.node = outline_follow(outline, 0, entry.numbers.last);
            status = series_add(diagram, entry);
            entry.numbers = (struct ply_range){entry.numbers.last + 1, last};
            entry.numbered_before += MOST_SENSEI_MOVES;
        }
        entry.node = outline_follow(outline, 0, last);
        if (status == GK_OK)
            status = series_add(diagram, entry);
    }
    return status == GK_ERROR_RECORD && has_errors(diagram) && diagram->entry_count ? GK_OK
                                                                                    : status;
}

/* An animation of one position plays the actions of the option `then` one by one. */
static gk_status add_then_frames(gk_diagram *diagram, gk_text *why)
{
    struct series_entry entry = diagram->entries[0];
    gk_status status =
        count_played_on(&diagram->outline, entry.node, option_text(&diagram->options, OPTION_THEN),
                        &entry.held_back, why);
    diagram->entries[0] = entry;
    while (status == GK_OK && entry.held_back--)
        status = series_add(diagram, entry);
    return status;
}

gk_status series_list(gk_diagram *diagram, gk_text *why)
{
    const struct figure_options *options = &diagram->options;
    const bool animated = diagram->to == TO_GIF;
    const char *const by_default = animated && !*option_text(options, OPTION_THEN) ? "all" : "last";
    const gk_status status =
        option_given(options, OPTION_NUMBERS) && !diagram->ply.size
            ? add_ranges(diagram, option_text(options, OPTION_NUMBERS), why)
            : add_ply_list(diagram, diagram->ply.size ? diagram->ply.data : by_default, why);
    return status == GK_OK && animated && diagram->entry_count == 1 ? add_then_frames(diagram, why)
                                                                    : status;
}
