#include "topology/centroid.h"

static void weigh_triangles(dt_centroid *c, const dt_mesh *mesh, const uint32_t *triangles, size_t count) {
    dt_bounds bounds = {dt_load4(c->min), dt_load4(c->max)};
    for (size_t i = 0; i < count; i++) {
        dt_triangle triangle;
        if (!dt_mesh_live(mesh, triangles[i], &triangle)) {
            continue;
        }
        bounds = dt_bounds_union(bounds,
                                 dt_triangle_bounds(dt_soup_corners_at(&mesh->tree.soup, triangle.vertices)));
        const detent_vec3 *at = triangle.at;
        detent_vec3 from = c->from = c->area > 0 ? c->from : at[0];
        detent_vec3 cross = dt_triangle_cross(at);
        double size = dt_length(cross);
        c->moment = dt_add_scaled(
            c->moment, dt_add(dt_add(dt_sub(at[0], from), dt_sub(at[1], from)), dt_sub(at[2], from)), size);
        c->normal = dt_add_scaled(c->normal, cross, dt_dot(cross, c->normal) < 0 ? -1 : 1);
        c->area += size;
    }
    dt_store4(c->min, bounds.min);
    dt_store4(c->max, bounds.max);
}

/* A face is never quite flat. This moves the point along the normal onto it, lest the face hide its own
 * centre.
 */
static void settle_on_face(dt_centroid *c, const dt_mesh *mesh, const uint32_t *triangles, size_t count) {
    detent_vec3 normal = dt_normalize(c->normal);
    detent_box box = dt_bounds_box((dt_bounds){dt_load4(c->min), dt_load4(c->max)});
    dt_beam beam;
    detent__beam_init(&beam, c->point, normal, mesh->tree.magnitude, 0x1p-36 * mesh->tree.magnitude);
    /* The line meets the face's box only within this. */
    double far = 2 * dt_length(dt_sub(box.max, box.min));
    for (int axis = 0; axis < 3; axis++) {
        double size = dt_component(box.max, axis) - dt_component(box.min, axis) + dt_seam_gap(mesh);
        far = dt_min(far, size / dt_max(fabs(dt_component(normal, axis)), 1e-30));
    }
    detent_vec3 half = dt_add_scaled(dt_scale(dt_abs(normal), far), dt_vec3(1, 1, 1), dt_seam_gap(mesh));
    dt_bounds line = {dt_float4(dt_sub(c->point, half)), dt_float4(dt_add(c->point, half))};
    for (size_t i = 0; i < count; i++) {
        dt_triangle triangle;
        double distance;
        dt_corners corners = dt_soup_locate(&mesh->tree.soup, triangles[i]);
        if (dt_bounds_meet(dt_triangle_bounds(corners), line) &&
            dt_mesh_live(mesh, triangles[i], &triangle) &&
            detent__beam_meets(&beam, triangle.at, &distance) && fabs(distance) < fabs(c->nearest)) {
            c->nearest = distance;
            c->holder = triangles[i];
        }
    }
    if (c->holder != DT_NONE && !(fabs(c->nearest) < beam.slack)) {
        c->point = dt_add_scaled(c->point, normal, c->nearest);
    }
}

/* How many triangles the next part of a pass has. */
static size_t take_steps(dt_centroid *c, size_t end, size_t most) {
    size_t steps = end - c->steps < most ? end - c->steps : most;
    c->steps += steps;
    return steps;
}

bool detent__centroid_advance(dt_centroid *c, const dt_mesh *mesh, const uint32_t *triangles, size_t count,
                              size_t most) {
    if (c->steps == 0) {
        dt_store4(c->min, dt_bounds_empty().min);
        dt_store4(c->max, dt_bounds_empty().max);
        c->holder = DT_NONE;
        c->nearest = HUGE_VAL;
    }
    if (c->steps < count) {
        const uint32_t *next = triangles + c->steps;
        weigh_triangles(c, mesh, next, take_steps(c, count, most));
    }
    if (c->steps < count || c->steps == 2 * count) {
        return c->steps > count;
    }
    const uint32_t *next = triangles + (c->steps - count);
    size_t steps = take_steps(c, 2 * count, most);
    if (c->area > 0) {
        double thirds = 3 * c->area;
        c->point = dt_add(c->from, dt_vec3(c->moment.x / thirds, c->moment.y / thirds, c->moment.z / thirds));
        if (count > 1) {
            settle_on_face(c, mesh, next, steps);
        } else {
            c->holder = triangles[0];
        }
    }
    return c->steps == 2 * count;
}
