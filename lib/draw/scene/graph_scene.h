/* The measures of a graph, in a scene's units. */
#ifndef DRAW_SCENE_GRAPH_SCENE_H
#define DRAW_SCENE_GRAPH_SCENE_H

#include "draw/scene/painter.h"

/* A graph is as wide as a board of eight cells. The start of the game is at the left of the plot,
 * its last ply at the right, and a sure win for White at the top. */
enum {
    GRAPH_WIDTH = 920,
    GRAPH_HEIGHT = 440,
    PLOT_LEFT = 100,
    PLOT_RIGHT = 895,
    PLOT_TOP = 50,
    PLOT_BOTTOM = 350
};

void paint_graph(struct scene *scene);

#endif
