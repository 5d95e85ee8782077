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

static const struct dt_named_grid_kind {
    const char *name;
    const dt_grid_kind *kind;
} grid_kinds[] = {
    [DETENT_GRID_SQUARE] = {"square", &detent__square_grid},
    [DETENT_GRID_HEX] = {"hex", &detent__hex_grid},
    [DETENT_GRID_TRIANGLE] = {"triangle", &detent__triangle_grid},
    [DETENT_GRID_POLAR] = {"polar", &detent__polar_grid},
};

const char *detent_grid_kind_name(detent_grid_kind kind) {
    return (unsigned)kind < DT_COUNT(grid_kinds) ? grid_kinds[kind].name : NULL;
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
    if (ours->spacing.x < 0 || ours->spacing.y < 0 || ours->spacing.z < 0 ||
        !detent_grid_kind_name(ours->kind) || ours->sectors > DETENT_MAX_SECTORS) {
        return DETENT_ERROR_VALUE;
    }
    bool flat = transform->scale.x == 0 || transform->scale.y == 0 || transform->scale.z == 0;
    return flat ? DETENT_ERROR_SINGULAR : DETENT_OK;
}

dt_grid detent__grid_from_desc(const detent_grid_desc *desc) {
    dt_grid grid = {detent__frame_of(desc->transform.rotation),
                    dt_mul(desc->spacing, dt_abs(desc->transform.scale)),
                    desc->sectors ? desc->sectors : DETENT_DEFAULT_SECTORS, grid_kinds[desc->kind].kind};
    if (desc->kind != DETENT_GRID_SQUARE) {
        grid.spacing.z = grid.spacing.x;
        grid.kind = grid.spacing.x > 0 ? grid.kind : &detent__square_grid; /* Which then rounds neither. */
    }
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

static detent_vec3 nearest_grid_point(const dt_grid *grid, detent_vec3 steps, detent_vec3 local) {
    return dt_with_component(grid->kind->nearest(grid, local), 1, detent_round(local.y, steps.y));
}

double detent__grid_way_to_line(double coordinate, double rate, double step) {
    return step > 0 && fabs(rate) >= DT_PARALLEL ? (detent_round(coordinate, step) - coordinate) / rate
                                                 : HUGE_VAL;
}

static void sort_corners(detent_vec3 local, detent_vec3 *corners) {
    for (int i = 1; i < DT_CELL_CORNERS; i++) {
        for (int k = i; k > 0 && dt_distance(corners[k], local) < dt_distance(corners[k - 1], local); k--) {
            detent_vec3 nearer = corners[k];
            corners[k] = corners[k - 1];
            corners[k - 1] = nearer;
        }
    }
}

void detent__grid_cell(const dt_grid *grid, detent_vec3 local, int across, detent_vec3 *corners) {
    detent_vec3 storeys[DT_CELL_CORNERS];
    detent__square_cell(grid, local, across, grid->kind->corners ? storeys : corners);
    if (!grid->kind->corners) {
        return;
    }
    grid->kind->corners(grid, local, corners);
    sort_corners(local, corners);
    if (across !=
        1) { /* On a wall: the two nearest points of the pattern, each on the storeys either side. */
        corners[2] = corners[0];
        corners[3] = corners[1];
        corners[0].y = corners[1].y = storeys[0].y;
        corners[2].y = corners[3].y = storeys[3].y;
        sort_corners(local, corners);
    }
}

dt_affine detent__grid_axes(const dt_grid *grid, int up_axis) {
    detent_vec3 x = grid->frame.axis[0], y = grid->frame.axis[1], z = grid->frame.axis[2];
    z = dt_affine_determinant(&grid->frame) < 0 ? dt_negate(z) : z;
    const dt_affine by_up_axis[] = {
        {.axis = {y, dt_negate(x), z}}, {.axis = {x, y, z}}, {.axis = {x, dt_negate(z), y}}};
    return detent__frame_cleaned(by_up_axis[up_axis]);
}

double detent__frame_twist(const dt_affine *frame, detent_vec3 axis) {
    detent_quat turn = detent__quat_from_axes(frame->axis[0], frame->axis[1], frame->axis[2]);
    /* What is upside down has no twist about the axis until it is stood up. */
    if (fabs(dt_dot(dt_vec3(turn.x, turn.y, turn.z), axis)) + fabs(turn.w) < DT_PARALLEL) {
        turn = dt_quat_multiply(turn, detent__quat_from_axis(dt_normalize(dt_perpendicular(axis)), 180));
    }
    double half = detent__atan2_degrees(dt_dot(dt_vec3(turn.x, turn.y, turn.z), axis), turn.w);
    return detent__settle_decimal(dt_vec3(2 * half - 360 * round(half / 180), 0, 0), 360).x;
}

detent_quat detent__grid_heading(const dt_grid *grid, int up_axis) {
    dt_affine axes = detent__grid_axes(grid, up_axis);
    return detent__quat_from_axis(dt_axis(up_axis), detent__frame_twist(&axes, dt_axis(up_axis)));
}

detent_result detent_grid_heading(const detent_grid_desc *grid, uint32_t up_axis, detent_quat *heading) {
    detent_grid_desc desc;
    DT_TRY(heading ? detent__grid_read(&desc, grid) : DETENT_ERROR_NULL);
    if (up_axis > 2) {
        return DETENT_ERROR_VALUE;
    }
    dt_grid checked = detent__grid_from_desc(&desc);
    *heading = detent__grid_heading(&checked, (int)up_axis);
    return DETENT_OK;
}

bool detent__grid_snap(const dt_grid *grid, detent_grid_policy policy, detent_vec3 *point) {
    detent_vec3 steps = policy_steps(grid, policy);
    detent_vec3 local = nearest_grid_point(grid, steps, dt_grid_local(grid, *point));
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
    detent_vec3 direction = dt_affine_pull(&grid->frame, axis);
    double nearest = dt_shorter(grid->kind->crossing(grid, local, direction),
                                detent__grid_way_to_line(local.y, direction.y, steps.y));
    if (!isfinite(nearest)) {
        return false;
    }
    detent_vec3 snapped = dt_add_scaled(*point, axis, nearest);
    /* A coordinate that ends on a grid line takes the line's very bits. */
    detent_vec3 crossing = dt_affine_point(&grid->frame, nearest_grid_point(grid, steps, local));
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
