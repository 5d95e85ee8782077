/* What the ways of drawing a grid share. */
#ifndef DT_OVERLAY_GRID_LINES_H
#define DT_OVERLAY_GRID_LINES_H

#include "detent/overlay.h"
#include "grid/grid.h"
#include "snap/view.h"

/* Lines fade out where they come this close on screen, in pixels before ui_scale. */
#define DT_GRID_CROWDED 6.0

typedef struct dt_line_list {
    detent_grid_line *lines;
    size_t capacity, count;
} dt_line_list;

/* The points `start + along * t` from the eye, for t within `span`. */
typedef struct dt_grid_stretch {
    detent_vec3 start, along;
    double span[2];
} dt_grid_stretch;

/* The depth at which lines `step` apart would crowd if they faced the viewer. */
double detent__grid_depth_limit(const dt_view *view, double step);

/* Adds what the view shows of a stretch. It fades from the opacity of `line` to none at the depth `limit`. */
void detent__grid_add_stretch(const dt_view *view, dt_grid_stretch stretch, double limit,
                              detent_grid_line line, dt_line_list *list);

void detent__grid_add_hexagons(const dt_grid *grid, const dt_view *view, dt_line_list *list);
void detent__grid_add_rings(const dt_grid *grid, const dt_view *view, dt_line_list *list);

#endif
