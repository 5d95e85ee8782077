/* Hex and polar grids have no straight lines to run to the horizon. They are drawn in short pieces, over a
 * round patch about the middle of the view that is as large as the list has room for. */
#include "overlay/grid_lines.h"

enum {
    DT_PATCH_MOST_CELLS = 100, /* From the patch's middle to its rim. */
    DT_RING_PIECES = 72        /* The fewest that a whole ring is drawn in. */
};

typedef struct dt_grid_patch {
    const dt_grid *grid;
    const dt_view *view;
    detent_vec3 middle; /* In the grid's space, on its plane. */
    double radius;
    double limit; /* The depth at which the cells crowd. */
    uint32_t level;
} dt_grid_patch;

/* Where the middle of the view meets the plane; toward the horizon, no more than a few heights away. */
static detent_vec3 patch_middle(const dt_grid *grid, const dt_view *view) {
    dt_ray ray = detent__view_ray(view, dt_vec2(view->width / 2, view->height / 2));
    detent_vec3 from = dt_grid_local(grid, ray.origin), way = dt_affine_pull(&grid->frame, ray.direction);
    double farthest = 4 * fabs(from.y), reach = -from.y / way.y;
    if (!view->orthographic && !(reach >= 0 && reach < farthest)) {
        reach = farthest;
    }
    return dt_with_component(dt_add_scaled(from, way, reach), 1, 0);
}

/* Clear in the inner half of the patch, and gone at its rim. */
static float patch_opacity(const dt_grid_patch *patch, detent_vec3 local) {
    return (float)dt_clamp(2 - 2 * dt_distance(local, patch->middle) / patch->radius, 0, 1);
}

static void patch_add(const dt_grid_patch *patch, detent_vec3 from, detent_vec3 to, dt_line_list *list) {
    const dt_affine *frame = &patch->grid->frame;
    detent_grid_line line = {.opacity = {patch_opacity(patch, from), patch_opacity(patch, to)},
                             .level = patch->level};
    dt_grid_stretch stretch = {dt_add(dt_sub(frame->origin, patch->view->eye), dt_affine_vector(frame, from)),
                               dt_affine_vector(frame, dt_sub(to, from)),
                               {0, 1}};
    if (line.opacity[0] > 0 || line.opacity[1] > 0) {
        detent__grid_add_stretch(patch->view, stretch, patch->limit, line, list);
    }
}

/* False if the plane is seen edge-on, or its cells are too large or too far out to compute with. */
static bool patch_shows(const dt_grid_patch *patch) {
    const dt_view *view = patch->view;
    bool edge_on =
        view->orthographic && fabs(dt_dot(view->forward, patch->grid->frame.axis[1])) < DT_PARALLEL;
    return !edge_on && patch->radius > 0 && isfinite(4 * patch->radius) &&
           dt_length(patch->middle) < 1e12 * patch->grid->spacing.x;
}

/* `lines_each` is how many lines a patch takes, over the square of its radius in cells. */
static double patch_cells(const dt_line_list *list, double lines_each) {
    return dt_min(floor(sqrt((double)(list->capacity - list->count) / lines_each)), DT_PATCH_MOST_CELLS);
}

/* Each cell draws the three walls on its -X and +Z side, and its neighbours the others. */
static void add_hexagon(const dt_grid_patch *patch, detent_vec3 center, dt_line_list *list) {
    double half = patch->grid->spacing.x / 2, tip = half / DT_ROW_PITCH;
    detent_vec3 corners[] = {{-half, 0, -tip / 2}, {-half, 0, tip / 2}, {0, 0, tip}, {half, 0, tip / 2}};
    for (int i = 0; i < 3; i++) {
        patch_add(patch, dt_add(center, corners[i]), dt_add(center, corners[i + 1]), list);
    }
}

void detent__grid_add_hexagons(const dt_grid *grid, const dt_view *view, dt_line_list *list) {
    double step = grid->spacing.x, cells = patch_cells(list, 12);
    dt_grid_patch patch = {
        grid, view, patch_middle(grid, view), cells * step, detent__grid_depth_limit(view, step), 0};
    if (!patch_shows(&patch)) {
        return;
    }
    detent_vec3 first = grid->kind->nearest(grid, patch.middle);
    int rows = (int)(cells / DT_ROW_PITCH) + 1, columns = (int)cells + 1;
    for (int row = -rows; row <= rows; row++) {
        for (int column = -columns; column <= columns; column++) {
            detent_vec3 offset = dt_vec3(column + (row % 2 ? 0.5 : 0), 0, row * DT_ROW_PITCH);
            add_hexagon(&patch, dt_add_scaled(first, offset, step), list);
        }
    }
}

/* The pieces meet on the spokes, and stray from the ring by at most a hundredth of `step`. */
static void add_ring(const dt_grid_patch *patch, double radius, double step, dt_line_list *list) {
    double sectors = patch->grid->sectors, from_center = dt_length(patch->middle);
    double pieces = sectors * ceil(dt_max(DT_RING_PIECES, 23 * sqrt(radius / step)) / sectors);
    double middle = round(detent__atan2_degrees(patch->middle.z, patch->middle.x) * pieces / 360);
    /* Seen from the centre, a patch that lies beside it spans less than this share of a turn. */
    double share = from_center > patch->radius ? patch->radius / from_center / 2 : 1;
    int count = (int)dt_min(pieces, ceil(pieces * share) + 3);
    double first = middle - floor(count / 2.0);
    for (int i = 0; i < count; i++) {
        patch_add(patch, dt_scale(detent__polar_spoke(first + i, pieces), radius),
                  dt_scale(detent__polar_spoke(first + i + 1, pieces), radius), list);
    }
}

/* Many spokes would be a blot at the centre, so they begin farther out. */
static void add_spokes(const dt_grid_patch *patch, double step, dt_line_list *list) {
    const dt_grid *grid = patch->grid;
    double start = floor(grid->sectors / 48.0) * step;
    for (uint32_t i = 0; i < grid->sectors; i++) {
        dt_grid_stretch spoke = {dt_sub(grid->frame.origin, patch->view->eye),
                                 dt_affine_vector(&grid->frame, detent__polar_spoke(i, grid->sectors)),
                                 {start, dt_length(patch->middle) + patch->radius}};
        detent__grid_add_stretch(patch->view, spoke, patch->limit, (detent_grid_line){.opacity = {1, 1}},
                                 list);
    }
}

void detent__grid_add_rings(const dt_grid *grid, const dt_view *view, dt_line_list *list) {
    dt_grid_patch patch = {.grid = grid, .view = view, .middle = patch_middle(grid, view)};
    /* Where the rings would crowd, every tenth is drawn. */
    double step = grid->spacing.x, cells = patch_cells(list, 6);
    double pixel = dt_view_pixel_size(view, dt_affine_point(&grid->frame, patch.middle));
    for (; step < DT_GRID_CROWDED * view->ui_scale * pixel && patch.level < 300; patch.level++) {
        step *= 10;
    }
    patch.radius = cells * step;
    patch.limit = detent__grid_depth_limit(view, step);
    if (!patch_shows(&patch)) {
        return;
    }
    add_spokes(&patch, step, list);
    double middle_ring = round(dt_length(patch.middle) / step);
    for (int i = 0; i <= 2 * (int)cells; i++) { /* Outward from the middle one, in case the list fills. */
        double ring = middle_ring + (i % 2 ? -(i + 1) / 2 : i / 2);
        if (ring > 0) {
            add_ring(&patch, ring * step, step, list);
        }
    }
}
