#include "geometry/extremes.h"

typedef struct lowest_walk {
    dt_walk walk;
    const dt_mesh *mesh;
    detent_vec3 direction; /* In the mesh's space. */
    double offset;
    double floor; /* No vertex can be lower: the lowest corner of the mesh's box. */
    double level;
} lowest_walk;

/* Rounding is monotonic, so this is never above the level of a point in the box. */
static double lowest_in_box(dt_walk *walk, detent_box box) {
    const lowest_walk *w = (const lowest_walk *)walk;
    int corner = (w->direction.x < 0) | (w->direction.y < 0) << 1 | (w->direction.z < 0) << 2;
    return dt_dot(w->direction, dt_box_corner(box, corner)) + w->offset;
}

static void lower_by_triangle(dt_walk *walk, uint32_t number) {
    lowest_walk *w = (lowest_walk *)walk;
    dt_triangle triangle;
    for (int k = dt_mesh_live(w->mesh, number, &triangle) ? 0 : 3; k < 3; k++) {
        w->level = dt_min(w->level, dt_dot(w->direction, triangle.at[k]) + w->offset);
    }
    walk->limit = w->level <= w->floor ? -HUGE_VAL : w->level;
}

void detent__mesh_lowest(dt_mesh *mesh, const dt_affine *world, detent_vec3 from, detent_vec3 direction,
                         double *level) {
    lowest_walk w = {{lowest_in_box, lower_by_triangle, *level},     mesh, dt_affine_pull(world, direction),
                     dt_dot(direction, dt_sub(world->origin, from)), 0,    *level};
    w.floor = dt_box_is_empty(mesh->tree.box) ? HUGE_VAL : lowest_in_box(&w.walk, mesh->tree.box);
    if (w.floor < w.level) {
        detent__walk(&mesh->tree, &mesh->tree.root, &w.walk);
        *level = w.level;
    }
}

void detent__mesh_range(dt_mesh *mesh, const dt_affine *world, detent_vec3 from, const detent_vec3 axes[3],
                        detent_box *range) {
    for (int i = 0; i < 3; i++) {
        double least = dt_component(range->min, i);
        double negated_most = -dt_component(range->max, i);
        detent__mesh_lowest(mesh, world, from, axes[i], &least);
        detent__mesh_lowest(mesh, world, from, dt_negate(axes[i]), &negated_most);
        range->min = dt_with_component(range->min, i, least + 0.0);
        range->max = dt_with_component(range->max, i, 0 - negated_most);
    }
}

detent_box detent__mesh_box_to_front(dt_mesh *mesh, const dt_affine *placed) {
    detent_box box = detent__affine_box(placed, mesh->tree.box);
    double negated_front = HUGE_VAL;
    detent__mesh_lowest(mesh, placed, dt_vec3(0, 0, 0), dt_vec3(0, 0, -1), &negated_front);
    box.max.z = negated_front < HUGE_VAL ? -negated_front : box.max.z;
    return box;
}

bool detent__nearest_offer(dt_nearest *nearest, detent_vec3 point) {
    detent_vec3 gap = dt_sub(point, nearest->to);
    double square = dt_dot(gap, gap);
    if (!(square < nearest->square ||
          (square == nearest->square && square < HUGE_VAL && dt_before(point, nearest->point)))) {
        return false;
    }
    nearest->square = square;
    nearest->point = point;
    return true;
}

typedef struct nearest_walk {
    dt_walk walk;
    const dt_mesh *mesh;
    const dt_affine *world;
    dt_nearest *nearest;
} nearest_walk;

static double nearest_in_box(dt_walk *walk, detent_box box) {
    const nearest_walk *w = (const nearest_walk *)walk;
    detent_box around = detent__affine_box(w->world, box);
    double noise = 0x1p-46 * dt_max(dt_largest(around.min), dt_largest(around.max));
    double gap = dt_max(dt_distance(dt_box_nearest(around, w->nearest->to), w->nearest->to) - noise, 0);
    return gap * gap * (1 - 0x1p-46);
}

static void offer_corners(dt_walk *walk, uint32_t number) {
    nearest_walk *w = (nearest_walk *)walk;
    dt_triangle triangle;
    for (int k = dt_mesh_live(w->mesh, number, &triangle) ? 0 : 3; k < 3; k++) {
        detent__nearest_offer(w->nearest, dt_affine_point(w->world, triangle.at[k]));
    }
    walk->limit = w->nearest->square;
}

void detent__mesh_nearest_vertex(dt_mesh *mesh, const dt_affine *world, dt_nearest *nearest) {
    nearest_walk w = {{nearest_in_box, offer_corners, nearest->square}, mesh, world, nearest};
    if (!dt_box_is_empty(mesh->tree.box) && nearest_in_box(&w.walk, mesh->tree.box) <= nearest->square) {
        detent__walk(&mesh->tree, &mesh->tree.root, &w.walk);
    }
}
