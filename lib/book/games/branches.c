/* Chooses the side lines of a record that are set, and finds the problems of a collection. */
#include "book/games/game_text.h"
#include "book/layout/layout.h"

#include <stdlib.h>

/* Sets `places` to 0 for the nodes of each line that asks for a diagram or leads to one that does,
 * and to NONE for the others. */
static void find_marked(const struct outline *whole, size_t *places)
{
    const struct node *nodes = whole->nodes;
    for (size_t node = 0; node < whole->count; node++)
        places[node] = NONE;
    for (size_t node = whole->count; node--;) {
        if (nodes[node].flags & NODE_DIAGRAM)
            places[node] = 0;
        if (places[node] == 0 && node)
            places[nodes[node].parent] = 0;
    }
}

/* Copies the wanted nodes, and sets `places` to the new index of each node, or NONE. */
static void copy_nodes(struct outline *branch, const struct outline *whole, size_t root,
                       enum side_lines variations, size_t *places)
{
    for (size_t at = 0; at < whole->count; at++) {
        struct node node = whole->nodes[at];
        const bool opens = node.flags & NODE_OPENS;
        const bool wanted = !opens || variations == VARIATIONS_ALL ||
                            (variations == VARIATIONS_MARKED && places[at] == 0);
        if (at != root && (at < root || places[node.parent] == NONE || !wanted)) {
            places[at] = NONE;
            continue;
        }
        node.parent = at == root ? NONE : places[node.parent];
        node.next = NONE;
        node.depth -= whole->nodes[root].depth;
        if (at == root)
            node.flags &= ~(unsigned)NODE_OPENS;
        else if (!opens)
            branch->nodes[node.parent].next = branch->count;
        places[at] = branch->count;
        branch->nodes[branch->count++] = node;
    }
}

gk_status compose_branch(gk_book *book, const struct outline *whole, size_t root)
{
    struct outline branch = *whole; /* it borrows the tree and the board */
    branch.count = 0;
    branch.nodes = calloc(whole->count, sizeof *branch.nodes);
    size_t *places = calloc(whole->count, sizeof *places);
    gk_status status = GK_ERROR_MEMORY;
    if (branch.nodes && places) {
        if (book->variations == VARIATIONS_MARKED)
            find_marked(whole, places);
        copy_nodes(&branch, whole, root, book->variations, places);
        status = compose_game(book, &branch);
    }
    free(places);
    free(branch.nodes);
    if (has_puzzle_pages(book) &&
        book->document.puzzle_count % ((size_t)book->puzzles.across * book->puzzles.down) == 0)
        book_end_puzzles(book);
    return status;
}

/* What can be reached from a node without playing a move. */
struct reachable {
    bool move;       /* one of the node's children has a move */
    size_t set_ups;  /* how many of its next nodes set stones up, or lead to one that does */
    bool collection; /* the node leads to a choice between several set-ups */
    bool preface;    /* the node is not a part of any problem */
};

static void find_collections(const struct outline *outline, struct reachable *reach)
{
    const struct node *nodes = outline->nodes;
    for (size_t node = outline->count; node--;) {
        reach[node].collection =
            !reach[node].move && (reach[node].collection || reach[node].set_ups > 1);
        if (!node)
            break;
        struct reachable *parent = &reach[nodes[node].parent];
        if (nodes[node].move != NONE) {
            parent->move = true;
            continue;
        }
        parent->set_ups += nodes[node].flags & NODE_BREAK || reach[node].set_ups;
        parent->collection |= reach[node].collection;
    }
}

gk_status compose_problems(gk_book *book, struct outline *whole)
{
    const struct node *nodes = whole->nodes;
    struct reachable *reach = calloc(whole->count, sizeof *reach);
    if (!reach)
        return GK_ERROR_MEMORY;
    find_collections(whole, reach);
    gk_status status = GK_OK;
    for (size_t node = 0; status == GK_OK && node < whole->count; node++) {
        if (node && !reach[nodes[node].parent].preface)
            continue;
        const bool bare = node && nodes[node].next == NONE && !(nodes[node].flags & NODE_BREAK);
        reach[node].preface = reach[node].collection || bare;
        if (!reach[node].preface)
            status = compose_branch(book, whole, node);
        else if (book->solutions != SOLUTIONS_NONE)
            compose_preface(book, whole, node);
    }
    free(reach);
    return status;
}
