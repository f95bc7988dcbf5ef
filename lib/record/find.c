/* Finds a position of a record by its name, as gounki(1) gives those under Plies. */
#include "base/chars.h"
#include "record/record.h"

/* One name of a path: a ply, or the move of a side. */
struct ply_name {
    enum { BY_PLY, BY_MOVE, LAST } kind;
    uint32_t number;
    gk_side side;
};

/* Gives the end of the name, or NULL. */
static const char *scan_ply_name(const char *at, struct ply_name *name)
{
    const char *const end = scan_number(at, &name->number);
    if (end == at) {
        name->kind = LAST;
        return starts_with_word(at, "last") ? at + strlen("last") : NULL;
    }
    name->kind = is_one_of(*end, "wbWB") ? BY_MOVE : BY_PLY;
    name->side = to_lower(*end) == 'w' ? GK_WHITE : GK_BLACK;
    return end + (name->kind == BY_MOVE);
}

/* The items of one line of play, and the ply at which it starts. */
struct stretch {
    size_t first, end;
    uint32_t ply;
};

static bool is_named(const struct item *item, const struct ply_name *name)
{
    if (name->kind == BY_PLY)
        return item->ply == name->number;
    return name->kind == BY_MOVE && item->kind == GK_ITEM_MOVE && item->number == name->number &&
           move_side(item->move) == name->side;
}

/* Narrows a line to the items from the named ply up to the next move. False if it has no such ply.
 * A wrong move can be named only on the way to its alternatives, and only by its ply. */
static bool narrow_to_ply(const gk_record *record, const struct ply_name *name, bool goes_on,
                          struct stretch *line)
{
    bool found = name->kind == BY_PLY && name->number == line->ply;
    for (size_t i = line->first; i < line->end; i = record_skip(record, i)) {
        const struct item *item = &record->items[i];
        if (!item_is_move(item))
            continue;
        const bool leads_on = goes_on && item->flags & ITEM_AT_FAULT && is_named(item, name);
        if (found || (item->kind != GK_ITEM_MOVE && !leads_on)) {
            line->end = i;
            break;
        }
        *line = (struct stretch){i, line->end, item->ply};
        found = is_named(item, name);
    }
    return found || name->kind == LAST;
}

/* Narrows the items of one ply to those inside a variation, counted from 1. */
static bool narrow_to_variation(const gk_record *record, uint32_t number, struct stretch *line)
{
    for (size_t i = line->first; i < line->end; i = record_skip(record, i))
        if (record->items[i].kind == GK_ITEM_OPEN && --number == 0) {
            *line = (struct stretch){i + 1, record->items[i].close, record->items[i].ply};
            return !(record->items[i].flags & ITEM_UNREACHED);
        }
    return false;
}

static bool is_path(const char *at)
{
    struct ply_name name;
    uint32_t variation;
    while ((at = scan_ply_name(at, &name)) != NULL && *at == '/') {
        at = scan_number(at + 1, &variation);
        if (!variation || !*at)
            return variation > 0;
        if (*at++ != '/')
            return false;
    }
    return at && !*at;
}

static gk_status find(const gk_record *record, const char *path, struct stretch *line, gk_text *why)
{
    *line = (struct stretch){0, record->item_count, 0};
    if (!is_path(path))
        return text_fail(why, GK_ERROR_ARGUMENT,
                         "'%s' names no ply; use a number, last, or a move such as 12w or 12b",
                         path);
    for (const char *at = path;; at += *at == '/') {
        struct ply_name name = {.kind = LAST};
        uint32_t variation;
        const char *const end = *at ? scan_ply_name(at, &name) : at;
        const bool found = narrow_to_ply(record, &name, *end == '/', line);
        if (!found && at == path)
            return text_fail(why, GK_ERROR_RECORD, "there is no ply %.*s: the main line has %u %s",
                             (int)(end - at), at, (unsigned)record->plies,
                             record->plies == 1 ? "ply" : "plies");
        if (!found)
            return text_fail(why, GK_ERROR_RECORD, "the variation %.*s has no ply %.*s",
                             (int)(at - 1 - path), path, (int)(end - at), at);
        if (!*end)
            return GK_OK;
        at = scan_number(end + 1, &variation);
        if (!narrow_to_variation(record, variation, line))
            return text_fail(why, GK_ERROR_RECORD, "there is no variation %u of %.*s",
                             (unsigned)variation, (int)(end - path), path);
    }
}

gk_status gk_record_find_ply(const gk_record *record, const char *name, size_t *ply, gk_text *why)
{
    struct stretch found;
    if (strchr(name, '/') && is_path(name))
        return text_fail(why, GK_ERROR_ARGUMENT, "'%s' is not on the main line", name);
    const gk_status status = find(record, name, &found, why);
    *ply = found.ply;
    return status;
}

gk_status gk_record_find_item(const gk_record *record, const char *name, size_t *item, gk_text *why)
{
    struct stretch found;
    const gk_status status = find(record, name, &found, why);
    /* Before a line's first item stands the bracket that opens it, or the start. */
    *item = found.first - 1;
    for (size_t i = found.first; status == GK_OK && i < found.end; i = record_skip(record, i))
        if (record->items[i].kind != GK_ITEM_OPEN && !(record->items[i].flags & ITEM_UNREACHED))
            *item = i;
    *item = record_judged_of_index(record, *item);
    return status;
}
