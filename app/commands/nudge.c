/* Small moves with one key: a step of the grid, and a turn. */
#include "commands/parts.h"

/* Along each of the commands' axes. An axis that is not rounded takes the largest of the others. */
static detent_vec3 grid_step(const session *s) {
    document_node grid = document_active_grid(s->doc);
    detent_vec3 step = {1, 1, 1};
    if (grid) {
        detent_mat4 world = document_world(s->doc, grid);
        step = document_grid_spacing(s->doc, grid);
        step =
            vec_make(step.x * vec_length(mat_column(&world, 0)), step.y * vec_length(mat_column(&world, 1)),
                     step.z * vec_length(mat_column(&world, 2)));
    } else {
        detent_settings_get_vec3(detent_context_settings(s->context), "move_step", &step);
    }
    double largest = fmax(step.x, fmax(step.y, step.z)), fallback = largest > 0 ? largest : 1;
    return vec_make(step.x > 0 ? step.x : fallback, step.y > 0 ? step.y : fallback,
                    step.z > 0 ? step.z : fallback);
}

/* The directions of the screen in the world. With no view, the level is seen from above. */
static void screen_axes(const session *s, const frame *f, detent_vec3 *right, detent_vec3 *top) {
    const double *m = s->view.view.m;
    unsigned side = f->up == 0 ? 1 : 0;
    *right = s->has_view ? vec_normalize(vec_make(m[0], m[4], m[8])) : f->axes[side];
    *top = s->has_view ? vec_normalize(vec_make(m[1], m[5], m[9])) : vec_cross(f->axes[f->up], *right);
}

static void add_along(const frame *f, unsigned axis, detent_vec3 direction, double count, double steps[3]) {
    steps[axis] += vec_dot(f->axes[axis], direction) < 0 ? -count : count;
}

/* Right and away are the two level axes, each the way that looks most like it. In a view from straight ahead
 * nothing is seen to go away, so there it means up. */
static detent_vec3 steps_on_screen(const session *s, const frame *f, detent_vec3 by) {
    detent_vec3 right, top, up = f->axes[f->up];
    screen_axes(s, f, &right, &top);
    unsigned sideways = (f->up + 1) % 3, away = (f->up + 2) % 3;
    if (fabs(vec_dot(f->axes[away], right)) > fabs(vec_dot(f->axes[sideways], right))) {
        sideways = away;
        away = (f->up + 1) % 3;
    }
    if (fabs(vec_dot(f->axes[away], top)) < 0.01)
        away = f->up;
    double steps[3] = {0, 0, 0};
    add_along(f, sideways, right, by.x, steps);
    add_along(f, f->up, vec_add(frame_world_up(s), vec_scale(up, 1e-6)), by.y, steps);
    add_along(f, away, top, by.z, steps);
    return vec_make(steps[0], steps[1], steps[2]);
}

/* A widget's step is a pixel. A stretched axis has none. */
static bool nudge_widgets(const job *j) {
    detent_vec3 by = j->command->by;
    for (size_t i = 0; i < j->count; i++) {
        document_widget widget = document_widget_of(j->s->doc, j->roots[i]);
        widget.offset.x += widget.stretch_x ? 0 : by.x;
        if (!widget.stretch_y)
            widget.offset.y += j->command->on_screen ? -by.y - by.z : by.y;
        if (!document_set_widget(j->s->doc, j->roots[i], &widget))
            return check_document(j->s, false);
    }
    return true;
}

/* On a grid that is not square, a step goes from the piece's grid point to the one that lies that way. */
static detent_vec3 shift_on_grid(const job *j, const frame *f, detent_vec3 offset) {
    const session *s = j->s;
    detent_grid_desc grid = DETENT_INIT(detent_grid_desc);
    detent_grid_get(s->context, detent_grid_active(s->context), &grid);
    if (grid.kind == DETENT_GRID_SQUARE || s->gizmo.space == DETENT_LOCAL)
        return frame_vector(f, offset);
    /* Across the rows two points are equally near. Leaning to one side makes opposite steps undo each other.
     */
    offset.x += 0.01 * offset.z;
    detent_mat4 world = document_world(s->doc, j->roots[0]);
    detent_vec3 from = mat_column(&world, 3), to = from;
    detent_grid_snap(&grid, DETENT_GRID_PRESERVE_PLANE_OFFSET, from, &from);
    detent_grid_snap(&grid, DETENT_GRID_PRESERVE_PLANE_OFFSET, vec_add(from, frame_vector(f, offset)), &to);
    return vec_sub(to, from);
}

bool run_nudge(const job *j) {
    if (selection_is_widgets(j->s))
        return nudge_widgets(j);
    frame f = frame_of_commands(j->s);
    detent_vec3 steps = j->command->by, step = grid_step(j->s);
    if (j->command->on_screen)
        steps = steps_on_screen(j->s, &f, steps);
    detent_vec3 offset = vec_make(steps.x * step.x, steps.y * step.y, steps.z * step.z);
    detent_mat4 shift = motion_shift(shift_on_grid(j, &f, offset));
    return motion_apply(j->s, &shift, j->roots, j->count);
}

/* A kit's author puts a piece's origin where it turns on the lattice. But an origin at a corner of the piece,
 * or outside it, would swing it out of its cell, so then it turns about its middle. A group does too. */
static detent_vec3 pivot_of(const session *s, document_node piece) {
    detent_mat4 world = document_world(s->doc, piece);
    detent_vec3 origin = mat_column(&world, 3);
    frame own = frame_of_node(s, piece);
    detent_box box = measure_once(s, &own, &piece, 1);
    int on_rim = 0;
    bool outside = false;
    for (unsigned i = 0; i < 3; i++) {
        double low = vec_part(box.min, i), high = vec_part(box.max, i), at = vec_dot(origin, own.axes[i]);
        double inset = fmin(at - low, high - at), margin = 0.01 * (high - low);
        on_rim += i != own.up && inset <= margin;
        outside |= i != own.up && inset < -margin;
    }
    if (on_rim < 2 && !outside && !document_is_group(s->doc, piece))
        return origin;
    return frame_vector(&own, vec_scale(vec_add(box.min, box.max), 0.5));
}

bool run_turn(const job *j) {
    frame f = frame_of_commands(j->s);
    detent_fit_repeat repeat;
    if (!joints_find(j->s, j->roots[0], &repeat))
        return false;
    detent_vec3 pivot;
    if (!detent_context_placed_pivot(j->s->context, &pivot))
        pivot = pivot_of(j->s, j->roots[0]);
    detent_mat4 turn =
        motion_turn(pivot, f.axes[f.up], j->command->angle + j->command->steps * repeat.symmetry);
    return motion_apply(j->s, &turn, j->roots, j->count);
}
