/* The grid that a pane shows. */
#ifndef EDITOR_BACKDROP_H
#define EDITOR_BACKDROP_H

#include <detent/detent.h>

enum {
    BACKDROP_LINES = 4 * DETENT_GRID_LINES /* A hex grid takes three for each cell. */
};

/* Writes up to BACKDROP_LINES lines and returns how many. An orthographic view along the grid's X or Z
 * would see the plane as one line, so it gets the lattice's upright plane instead, behind the scene; there
 * the grid's normal is marked DETENT_AXIS_Y. */
size_t backdrop_lines(const detent_grid_desc *grid, const detent_view *view, detent_grid_line *lines);

#endif
