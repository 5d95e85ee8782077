#include "grid/grid.h"

#include "base/exact.h"
#include "base/sized.h"

/* A half that arithmetic left this many steps short is still a half: 0.15 / 0.1 is below 1.5. */
#define DT_HALF_SLACK 1e-9

/* `offset` plus whole steps. Dividing by 10 where the step is 0.1 gives 0.3 instead of 0.30000000000000004.
 */
static double round_from(double offset, double value, double step) {
    double steps = (value - offset) / step;
    if (!(step > 0) || !isfinite(step) || !(fabs(steps) < 1e15)) {
        return value;
    }
    steps = round(steps + (steps < 0 ? -DT_HALF_SLACK : DT_HALF_SLACK));
    double per_unit = round(1 / step);
    return per_unit > 1 && 1 / per_unit == step ? (offset * per_unit + steps) / per_unit
                                                : offset + steps * step;
}

double detent_round(double value, double step) {
    return round_from(0, value, step);
}

double detent_round_factor(double factor, double step) {
    return round_from(1, factor, step);
}

detent_vec3 detent_round_vec3(detent_vec3 value, detent_vec3 step) {
    return dt_vec3(detent_round(value.x, step.x), detent_round(value.y, step.y),
                   detent_round(value.z, step.z));
}

detent_result detent__grid_read(detent_grid_desc *ours, const detent_grid_desc *theirs) {
    DT_TRY(dt_read_sized(ours, sizeof *ours, theirs));
    detent_transform *transform = &ours->transform;
    if (dt_quat_dot(transform->rotation, transform->rotation) == 0) {
        transform->rotation = dt_quat_identity();
    }
    if (dt_equal(transform->scale, dt_vec3(0, 0, 0))) {
        transform->scale = dt_vec3(1, 1, 1);
    }
    DT_TRY(detent__transform_check(transform));
    if (!dt_finite(dt_mul(ours->spacing, transform->scale))) {
        return DETENT_ERROR_NOT_FINITE;
    }
    if (ours->spacing.x < 0 || ours->spacing.y < 0 || ours->spacing.z < 0) {
        return DETENT_ERROR_VALUE;
    }
    bool flat = transform->scale.x == 0 || transform->scale.y == 0 || transform->scale.z == 0;
    return flat ? DETENT_ERROR_SINGULAR : DETENT_OK;
}

dt_grid detent__grid_from_desc(const detent_grid_desc *desc) {
    dt_grid grid = {detent__frame_of(desc->transform.rotation),
                    dt_mul(desc->spacing, dt_abs(desc->transform.scale)), &detent__square_grid};
    grid.frame.origin = desc->transform.translation;
    if (desc->transform.scale.y < 0) {
        grid.frame.axis[1] = dt_negate(grid.frame.axis[1]);
    }
    return grid;
}

/* The step of each local coordinate; 0 for one that the policy does not round. */
static detent_vec3 policy_steps(const dt_grid *grid, detent_grid_policy policy) {
    return policy == DETENT_GRID_LATTICE ? grid->spacing : dt_with_component(grid->spacing, 1, 0);
}

bool detent__grid_snap(const dt_grid *grid, detent_grid_policy policy, detent_vec3 *point) {
    detent_vec3 steps = policy_steps(grid, policy);
    detent_vec3 local = grid->kind->nearest(dt_grid_local(grid, *point), steps);
    if (policy == DETENT_GRID_SURFACE_CONTACT) {
        local.y = 0;
    } else if (dt_equal(steps, dt_vec3(0, 0, 0))) {
        return false;
    }
    detent_vec3 snapped = dt_affine_point(&grid->frame, local);
    for (int i = 0; i < 3; i++) { /* What is not rounded keeps its bits, wherever the grid's origin is. */
        int along = dt_largest_axis(grid->frame.axis[i]);
        bool kept = dt_component(steps, i) == 0 && (i != 1 || policy != DETENT_GRID_SURFACE_CONTACT);
        if (kept && fabs(dt_component(grid->frame.axis[i], along)) == 1) {
            snapped = dt_with_component(snapped, along, dt_component(*point, along));
        }
    }
    *point = snapped;
    return true;
}

bool detent__grid_snap_on_axis(const dt_grid *grid, detent_grid_policy policy, detent_vec3 axis,
                               detent_vec3 *point) {
    detent_vec3 local = dt_grid_local(grid, *point);
    detent_vec3 steps = policy_steps(grid, policy);
    double nearest = grid->kind->crossing(local, steps, dt_affine_pull(&grid->frame, axis));
    if (!isfinite(nearest)) {
        return false;
    }
    detent_vec3 snapped = dt_add_scaled(*point, axis, nearest);
    /* A coordinate that ends on a grid line takes the line's very bits. */
    detent_vec3 crossing = dt_affine_point(&grid->frame, grid->kind->nearest(local, steps));
    *point = detent__settle(snapped, crossing, fabs(nearest) + dt_length(grid->frame.origin));
    return true;
}

detent_vec3 detent__grid_into_plane(const dt_grid *grid, detent_vec3 point, detent_vec3 inside,
                                    detent_vec3 normal) {
    detent_vec3 solved = grid->frame.axis[dt_grid_axis_along(grid, normal)];
    double distance = dt_dot(dt_sub(inside, point), normal) / dt_dot(solved, normal);
    return detent__settle(dt_add_scaled(point, solved, distance), inside, fabs(distance));
}

bool detent__grid_snap_in_plane(const dt_grid *grid, detent_grid_policy policy, detent_vec3 normal,
                                detent_vec3 *point) {
    detent_vec3 snapped = *point;
    if (!detent__grid_snap(grid, policy, &snapped)) {
        return false;
    }
    *point = detent__grid_into_plane(grid, snapped, *point, normal);
    return true;
}

detent_result detent_grid_snap(const detent_grid_desc *grid, detent_grid_policy policy, detent_vec3 point,
                               detent_vec3 *snapped) {
    detent_grid_desc desc;
    DT_TRY(snapped ? detent__grid_read(&desc, grid) : DETENT_ERROR_NULL);
    if ((unsigned)policy > DETENT_GRID_SURFACE_CONTACT) {
        return DETENT_ERROR_VALUE;
    }
    dt_grid checked = detent__grid_from_desc(&desc);
    detent__grid_snap(&checked, policy, &point);
    if (!dt_finite(point)) {
        return DETENT_ERROR_NOT_FINITE;
    }
    *snapped = point;
    return DETENT_OK;
}

/* Hands an edited description back, unless the edit spoiled it. */
static detent_result write_grid(detent_grid_desc *theirs, const detent_grid_desc *edited) {
    detent_grid_desc checked;
    DT_TRY(detent__grid_read(&checked, edited));
    dt_write_sized(theirs, &checked, sizeof checked);
    return DETENT_OK;
}

detent_result detent_grid_lay_on(detent_grid_desc *grid, detent_vec3 point, detent_vec3 normal) {
    detent_grid_desc desc;
    DT_TRY(detent__grid_read(&desc, grid));
    double length = dt_length(normal);
    if (!isfinite(length) || length == 0) {
        return length == 0 ? DETENT_ERROR_SINGULAR : DETENT_ERROR_NOT_FINITE;
    }
    dt_affine frame = detent__grid_from_desc(&desc).frame;
    detent_quat turn = detent__shortest_arc(frame.axis[1], dt_normalize(normal), frame.axis[2]);
    desc.transform.rotation = detent__quat_cleaned(dt_quat_multiply(turn, desc.transform.rotation));
    desc.transform.translation = point;
    return write_grid(grid, &desc);
}

detent_result detent_grid_offset(detent_grid_desc *grid, double distance) {
    detent_grid_desc desc;
    DT_TRY(detent__grid_read(&desc, grid));
    dt_affine frame = detent__grid_from_desc(&desc).frame;
    desc.transform.translation = dt_add_scaled(frame.origin, frame.axis[1], distance);
    return write_grid(grid, &desc);
}

detent_result detent_grid_respace(detent_grid_desc *grid, double factor) {
    detent_grid_desc desc;
    DT_TRY(detent__grid_read(&desc, grid));
    if (!isfinite(factor)) {
        return DETENT_ERROR_NOT_FINITE;
    }
    for (int axis = 0; axis < 3; axis++) {
        double before = dt_component(desc.spacing, axis);
        if (factor <= 0 || (before > 0 && (before * factor < 1e-9 || before * factor > 1e9))) {
            return DETENT_ERROR_VALUE;
        }
    }
    desc.spacing = dt_scale(desc.spacing, factor);
    return write_grid(grid, &desc);
}
