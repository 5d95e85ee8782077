#include "solve/landing.h"

#include "base/exact.h"

bool detent__may_land_on(const dt_query *query, const dt_member *member, detent_vec3 normal) {
    detent_vec3 up = dt_query_up(query);
    double slope = detent__atan2_degrees(dt_length(dt_cross(up, normal)), dt_dot(up, normal));
    return member->alignment == DETENT_ALIGN_WALL || slope <= query->settings->slope_limit + 1e-4;
}

static detent_quat alignment_turn(const dt_query *query, const dt_member *member, detent_vec3 normal) {
    int up_axis = query->settings->up_axis;
    detent_vec3 up = dt_axis(up_axis);
    detent_vec3 front = member->axes.axis[(up_axis + 1) % 3];
    if (member->alignment == DETENT_ALIGN_WALL) {
        bool has_heading =
            dt_length(dt_reject(normal, up)) >= DT_PARALLEL && dt_length(dt_reject(front, up)) >= DT_PARALLEL;
        return detent__quat_from_axis(up, has_heading ? dt_angle_about(up, front, normal) : 0);
    }
    bool stands = member->alignment == DETENT_ALIGN_STAND ||
                  (member->alignment == DETENT_ALIGN_DEFAULT && query->settings->align_to_target);
    return stands ? detent__shortest_arc(member->axes.axis[up_axis], normal, front) : dt_quat_identity();
}

dt_total detent__land_on_face(const dt_query *query, dt_body body, detent_vec3 point, detent_vec3 normal) {
    normal = detent__normal_cleaned(normal);
    dt_total total =
        dt_total_between(body.base, dt_add_scaled(point, normal, query->settings->surface_offset));
    if (dt_query_is_free(query)) {
        total.rotation = alignment_turn(query, body.member ? body.member : query->selection->members, normal);
    }
    /* The shapes stand unturned, so the lowest vertex is sought along the normal turned back. */
    detent_vec3 unturned_normal = detent__quat_rotate(dt_quat_conjugate(total.rotation), normal);
    double level;
    if (body.rests &&
        detent__shapes_lowest(detent__query_shapes(query, body.member), body.base, unturned_normal, &level)) {
        total.from = dt_add_scaled(body.base, unturned_normal, level);
    }
    return total;
}

bool detent__land_on_socket(const dt_query *query, const detent_hit *hit, detent_vec3 near_point,
                            dt_total *total) {
    detent_vec3 position;
    detent_quat own;
    if (hit->element != DETENT_ELEMENT_SOCKET ||
        !detent__shapes_nearest_socket(detent__query_shapes(query, NULL), near_point, &position, &own)) {
        return false;
    }
    *total = dt_total_between(position, hit->point);
    bool oriented = dt_quat_dot(hit->rotation, hit->rotation) > 0; /* The host's offers are not. */
    if (dt_query_is_free(query) && oriented) {
        const detent_quat about_face = {0, 1, 0, 0};
        detent_quat facing = dt_quat_multiply(hit->rotation, about_face);
        detent_quat turn = detent__quat_normalize(dt_quat_multiply(facing, dt_quat_conjugate(own)));
        bool negligible = dt_length(dt_vec3(turn.x, turn.y, turn.z)) < 1e-14;
        total->rotation = negligible ? dt_quat_identity() : turn;
    }
    return true;
}

static bool is_that_object(void *user, detent_object object, uint64_t host_id) {
    (void)host_id;
    return object.id == ((const detent_object *)user)->id;
}

/*
 * Looks for the hit's object along `direction`, within `reach` of a point of the face's plane. The ray passes
 * a hair to the hit's side, so that a grid point on the very border of the surface counts.
 */
static bool find_surface_near(const dt_query *query, detent_vec3 point, detent_vec3 direction, double reach,
                              detent_hit *hit) {
    if (hit->object.id == 0) { /* The host's own face is taken to go on. */
        hit->point = point;
        return true;
    }
    dt_ray ray = {dt_add_scaled(dt_lerp(point, hit->point, 1e-5), direction, reach), dt_negate(direction), 0};
    dt_selector object = {.only = {.list = &hit->object, .count = 1},
                          .non_targets = true,
                          .accept = is_that_object, /* Not its children, of which the selection may be one. */
                          .user = &hit->object};
    dt_target found;
    if (!detent__probe_ray(query->scene, query->scratch, &object, &ray, 2 * reach, &found) ||
        dt_dot(found.hit.normal, hit->normal) < 0.5) {
        return false;
    }
    *hit = found.hit;
    double rise = dt_dot(dt_sub(hit->point, point), hit->normal) / dt_dot(direction, hit->normal);
    hit->point = detent__settle(dt_add_scaled(point, direction, rise), point, reach);
    return true;
}

bool detent__round_on_surface(const dt_query *query, detent_hit *hit) {
    const dt_grid *grid = &query->grid;
    int across = dt_grid_axis_along(grid, hit->normal);
    detent_vec3 direction = grid->frame.axis[across];
    direction = dt_dot(direction, hit->normal) < 0 ? dt_negate(direction) : direction;
    detent_vec3 corners[DT_CELL_CORNERS];
    detent__grid_cell(grid, dt_grid_local(grid, hit->point), across, corners);
    for (int i = 0; i < DT_CELL_CORNERS; i++) {
        detent_vec3 corner = dt_affine_point(&grid->frame, corners[i]);
        corner = detent__grid_into_plane(grid, corner, hit->point, hit->normal);
        /* The face's own plane first, so that the shelf above it does not take the point. */
        double far_reach = dt_max(dt_distance(corner, hit->point), dt_grid_cell(grid) / 2);
        if (find_surface_near(query, corner, direction, DT_PARALLEL * far_reach, hit) ||
            find_surface_near(query, corner, direction, far_reach, hit)) {
            return true;
        }
    }
    return false;
}
