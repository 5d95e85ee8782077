#include "backdrop.h"

#include "base/vector.h"

static const double HALF_ROOT_2 = 0.70710678118654752;

/* As a share of the way from the eye to the far plane. */
static const double DEPTH = 0.99;

static detent_vec3 toward_viewer(const detent_view *view) {
    return vec_make(view->view.m[2], view->view.m[6], view->view.m[10]);
}

/* DETENT_AXIS_X or DETENT_AXIS_Z if the view looks along that axis of the grid without perspective; else 0.
 */
static uint32_t axis_of_sight(const detent_grid_desc *grid, const detent_view *view) {
    if (view->projection.m[11] != 0)
        return 0;
    detent_mat4 frame = detent_mat4_from_transform(grid->transform);
    detent_vec3 x = vec_normalize(vec_make(frame.m[0], frame.m[1], frame.m[2]));
    detent_vec3 z = vec_normalize(vec_make(frame.m[8], frame.m[9], frame.m[10]));
    if (fabs(vec_dot(x, toward_viewer(view))) > 1 - 1e-9)
        return DETENT_AXIS_X;
    return fabs(vec_dot(z, toward_viewer(view))) > 1 - 1e-9 ? DETENT_AXIS_Z : 0;
}

static detent_vec3 swap_y_with(detent_vec3 v, uint32_t axis) {
    return axis == DETENT_AXIS_X ? vec_make(v.y, v.x, v.z) : vec_make(v.x, v.z, v.y);
}

/* The same lattice, turned a quarter so that its normal lies along what was `axis`. */
static detent_grid_desc stood_up(detent_grid_desc grid, uint32_t axis) {
    detent_quat q = grid.transform.rotation;
    q = (detent_quat){q.x * HALF_ROOT_2, q.y * HALF_ROOT_2, q.z * HALF_ROOT_2, q.w * HALF_ROOT_2};
    grid.transform.rotation = axis == DETENT_AXIS_X
                                  ? (detent_quat){q.x + q.y, q.y - q.x, q.z + q.w, q.w - q.z}
                                  : (detent_quat){q.x + q.w, q.y + q.z, q.z - q.y, q.w - q.x};
    if (grid.kind != DETENT_GRID_SQUARE) /* Seen from the side, only its storeys are lines. */
        grid.spacing = vec_make(0, grid.spacing.y, 0);
    grid.kind = DETENT_GRID_SQUARE;
    grid.transform.scale = swap_y_with(grid.transform.scale, axis);
    grid.spacing = swap_y_with(grid.spacing, axis);
    return grid;
}

static detent_vec3 behind_scene(const detent_view *view, detent_vec3 point) {
    double far_z = (1 - view->projection.m[14]) / view->projection.m[10];
    double z = detent_mat4_point(view->view, point).z;
    return vec_add(point, vec_scale(toward_viewer(view), DEPTH * far_z - z));
}

size_t backdrop_lines(const detent_grid_desc *grid, const detent_view *view, detent_grid_line *lines) {
    uint32_t sight = axis_of_sight(grid, view);
    detent_grid_desc shown = *grid;
    if (sight) {
        shown = stood_up(shown, sight);
        shown.transform.translation = behind_scene(view, shown.transform.translation);
    }
    size_t count = 0;
    (void)detent_grid_lines(&shown, view, lines, BACKDROP_LINES, &count);
    for (size_t i = 0; sight && i < count; i++)
        if (lines[i].axis == sight)
            lines[i].axis = DETENT_AXIS_Y;
    return count;
}
