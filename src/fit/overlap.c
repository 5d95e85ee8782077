/*
 * An open mesh has no inside to measure a depth in. So two meshes overlap by more than a tolerance if they
 * meet where they stand, and still do after a nudge of that length in each of a few directions.
 */
#include "fit/overlap.h"

#include "fit/crossing.h"

/* Of the six rays from a buried point, so many must see the back of a face: a box may lack its bottom. */
#define BURYING_FACES 5
#define MOST_TOUCHES 16

/* A mesh in the frame of a comparison. */
typedef struct framed_mesh {
    dt_mesh *mesh;
    dt_affine placed;
    bool mirrored;
    detent_box box;
} framed_mesh;

/* All is measured along the axes of the mesh with more triangles, which keeps the boxes of its tree tight. */
typedef struct comparison {
    framed_mesh few, many;
    dt_affine frame;     /* From the world. */
    dt_affine into_many; /* From the frame to that mesh's own space. */
    bool has_inverse;
    double noise;
    detent_vec3 normals[2]; /* Of the triangles that met. */
    dt_witness witness;
    size_t touch_count;
    dt_edge_touch touches[MOST_TOUCHES];
} comparison;

typedef struct facet_walk {
    dt_walk walk;
    comparison *pair;
    detent_box box;        /* Of a node or triangle of `few`. */
    const dt_facet *facet; /* Null: any triangle in the box will do. */
    bool found;
} facet_walk;

/* Reads the corners, in the order that keeps the front of a mirrored triangle in front. */
static bool read_facet(const framed_mesh *framed, uint32_t number, dt_facet *facet) {
    dt_triangle triangle;
    if (!dt_soup_triangle(&framed->mesh->tree.soup, number, &triangle)) {
        return false;
    }
    for (int k = 0; k < 3; k++) {
        facet->at[framed->mirrored ? 2 - k : k] = dt_affine_point(&framed->placed, triangle.at[k]);
    }
    return true;
}

static double bound_in_many(dt_walk *walk, detent_box box) {
    const facet_walk *w = (const facet_walk *)walk;
    box = detent__affine_box(&w->pair->many.placed, box);
    return detent__facet_misses(w->facet, box, w->pair->noise) ? HUGE_VAL : 0;
}

/* Two triangles that share an edge on a face, and leave it on opposite sides, cross that face together. */
static bool crosses_at_edge(comparison *pair, const dt_facet *facet, const dt_facet *face) {
    dt_edge_touch touch;
    if (!detent__facet_touches(facet, face, pair->noise, &touch)) {
        return false;
    }
    for (const dt_edge_touch *known = pair->touches; known < pair->touches + pair->touch_count; known++) {
        if (dt_within(known->middle, touch.middle, pair->noise)) {
            return dt_dot(known->side, touch.side) < -0.999;
        }
    }
    if (pair->touch_count < MOST_TOUCHES) {
        pair->touches[pair->touch_count++] = touch;
    }
    return false;
}

static bool facets_conflict(comparison *pair, const dt_facet *a, const dt_facet *b) {
    return detent__facets_meet(a, b, pair->noise) || crosses_at_edge(pair, a, b) ||
           crosses_at_edge(pair, b, a);
}

static void visit_in_many(dt_walk *walk, uint32_t number) {
    facet_walk *w = (facet_walk *)walk;
    comparison *pair = w->pair;
    dt_facet other;
    if (w->found || !read_facet(&pair->many, number, &other) ||
        !dt_boxes_near(w->box, dt_triangle_box(other.at), pair->noise)) {
        return;
    }
    if (w->facet) {
        if (detent__facet_clears(&other, w->facet, pair->noise) || !detent__facet_finish(&other) ||
            detent__facet_clears(w->facet, &other, pair->noise) || !facets_conflict(pair, w->facet, &other)) {
            return;
        }
        pair->witness.many = number;
        pair->normals[0] = w->facet->normal;
        pair->normals[1] = other.normal;
    } else if (!detent__facet_finish(&other) || detent__facet_misses(&other, w->box, pair->noise)) {
        return;
    }
    w->found = true;
    walk->limit = -1;
}

static bool search_many(comparison *pair, detent_box box, const dt_facet *facet) {
    facet_walk w = {{facet ? bound_in_many : NULL, visit_in_many, 0}, pair, box, facet, false};
    if (dt_boxes_near(box, pair->many.box, pair->noise)) {
        const dt_window window = {&pair->many.placed, dt_box_grown(box, pair->noise),
                                  pair->has_inverse ? &pair->into_many : NULL};
        detent__walk_window(&pair->many.mesh->tree, &pair->many.mesh->tree.root, &window, &w.walk);
    }
    return w.found;
}

static double bound_in_few(dt_walk *walk, detent_box box) {
    comparison *pair = ((facet_walk *)walk)->pair;
    return search_many(pair, detent__affine_box(&pair->few.placed, box), NULL) ? 0 : HUGE_VAL;
}

static void visit_in_few(dt_walk *walk, uint32_t number) {
    facet_walk *w = (facet_walk *)walk;
    dt_facet facet;
    if (!w->found && read_facet(&w->pair->few, number, &facet) && detent__facet_finish(&facet) &&
        search_many(w->pair, dt_triangle_box(facet.at), &facet)) {
        w->pair->witness.few = number;
        w->found = true;
        walk->limit = -1;
    }
}

static bool witness_holds(const comparison *pair) {
    dt_facet a;
    dt_facet b;
    return pair->witness.few < pair->few.mesh->tree.soup.count &&
           pair->witness.many < pair->many.mesh->tree.soup.count &&
           read_facet(&pair->few, pair->witness.few, &a) && read_facet(&pair->many, pair->witness.many, &b) &&
           detent__facet_finish(&a) && detent__facet_finish(&b) && detent__facets_meet(&a, &b, pair->noise);
}

static bool surfaces_meet(comparison *pair) {
    pair->touch_count = 0;
    if (witness_holds(pair)) {
        return true;
    }
    facet_walk w = {.walk = {bound_in_few, visit_in_few, 0}, .pair = pair};
    dt_tree *tree = &pair->few.mesh->tree;
    if (bound_in_few(&w.walk, tree->box) == 0) {
        const dt_window window = {&pair->few.placed, dt_box_grown(pair->many.box, pair->noise), NULL};
        detent__walk_window(tree, &tree->root, &window, &w.walk);
    }
    return w.found;
}

/* Finds the first face from a point along an axis of the frame. */
typedef struct burial_walk {
    dt_walk walk;
    const framed_mesh *around;
    detent_vec3 point, direction;
    detent_box line;
    double noise;
    bool sees_back;
} burial_walk;

static double bound_on_line(dt_walk *walk, detent_box box) {
    const burial_walk *w = (const burial_walk *)walk;
    box = detent__affine_box(&w->around->placed, box);
    return dt_boxes_near(w->line, box, 0) ? dt_distance(w->point, dt_box_nearest(box, w->point)) : HUGE_VAL;
}

static void visit_on_line(dt_walk *walk, uint32_t number) {
    burial_walk *w = (burial_walk *)walk;
    dt_facet facet;
    if (!read_facet(w->around, number, &facet) || !detent__facet_finish(&facet)) {
        return;
    }
    double rate = dt_dot(facet.normal, w->direction);
    if (rate == 0) {
        return;
    }
    for (int k = 0, last = 2; k < 3; last = k++) {
        detent_vec3 swept = dt_cross(dt_sub(facet.at[last], w->point), dt_sub(facet.at[k], w->point));
        if (dt_dot(swept, w->direction) * rate < 0) {
            return;
        }
    }
    double distance = dt_dot(facet.normal, dt_sub(facet.at[0], w->point)) / rate;
    if (distance > w->noise && (distance < walk->limit || (distance == walk->limit && rate < 0))) {
        walk->limit = distance;
        w->sees_back = rate > 0;
    }
}

/* For surfaces that do not meet, so that one point of `inner` speaks for all. */
static bool is_buried(const framed_mesh *inner, const framed_mesh *around, double noise) {
    dt_facet facet;
    if (!read_facet(inner, 0, &facet)) {
        return false;
    }
    detent_vec3 point = dt_scale(dt_add(dt_add(facet.at[0], facet.at[1]), facet.at[2]), 1.0 / 3);
    if (!dt_boxes_near((detent_box){point, point}, around->box, -noise)) {
        return false;
    }
    int backs = 0;
    for (int i = 0; i < 6; i++) {
        burial_walk w = {.walk = {bound_on_line, visit_on_line, HUGE_VAL},
                         .around = around,
                         .point = point,
                         .direction = dt_scale(dt_axis(i / 2), i % 2 ? -1 : 1),
                         .noise = noise};
        w.line =
            dt_box_with((detent_box){point, point},
                        dt_add_scaled(point, w.direction, dt_distance(around->box.min, around->box.max)));
        detent__walk(&around->mesh->tree, &around->mesh->tree.root, &w.walk);
        if (!w.sees_back && w.walk.limit < HUGE_VAL) {
            return false;
        }
        backs += w.sees_back;
    }
    return backs >= BURYING_FACES;
}

static framed_mesh in_frame(const dt_affine *axes, detent_vec3 origin, const dt_placed_mesh *placed) {
    dt_affine world = placed->world;
    world.origin = dt_sub(world.origin, origin);
    framed_mesh framed = {.mesh = placed->mesh, .placed = detent__affine_multiply(axes, &world)};
    framed.mirrored = dt_affine_determinant(&framed.placed) < 0;
    framed.box = detent__affine_box(&framed.placed, placed->mesh->tree.box);
    return framed;
}

static comparison compare(const dt_placed_mesh *a, const dt_placed_mesh *b) {
    bool a_has_more = a->mesh->tree.soup.count > b->mesh->tree.soup.count;
    const dt_placed_mesh *few = a_has_more ? b : a;
    const dt_placed_mesh *many = a_has_more ? a : b;
    detent_vec3 axes[3];
    for (int i = 0; i < 3; i++) {
        axes[i] = dt_normalize(many->world.axis[i]);
    }
    detent__orthonormalize(axes);
    comparison pair = {.witness = DT_NO_WITNESS, .frame = dt_affine_measuring(dt_vec3(0, 0, 0), axes)};
    pair.few = in_frame(&pair.frame, many->world.origin, few);
    pair.many = in_frame(&pair.frame, many->world.origin, many);
    pair.has_inverse = detent__affine_invert(&pair.many.placed, &pair.into_many);
    double size = dt_min(dt_distance(pair.few.box.min, pair.few.box.max),
                         dt_distance(pair.many.box.min, pair.many.box.max));
    pair.noise = 1e-6 * size + 0x1p-46 * dt_largest(many->world.origin);
    return pair;
}

static bool both_have_faces(const dt_placed_mesh *a, const dt_placed_mesh *b) {
    return a->mesh->tree.soup.has_faces && b->mesh->tree.soup.has_faces &&
           !dt_box_is_empty(a->mesh->tree.box) && !dt_box_is_empty(b->mesh->tree.box);
}

bool detent__meshes_still_meet(const dt_placed_mesh *a, const dt_placed_mesh *b, detent_vec3 shift,
                               dt_witness *witness) {
    if (!both_have_faces(a, b)) {
        return false;
    }
    dt_placed_mesh moved = *a;
    moved.world.origin = dt_add(moved.world.origin, shift);
    comparison pair = compare(&moved, b);
    pair.witness = *witness;
    bool meet = surfaces_meet(&pair);
    *witness = pair.witness;
    return meet;
}

bool detent__meshes_meet(const dt_placed_mesh *a, const dt_placed_mesh *b, detent_vec3 shift) {
    return detent__meshes_still_meet(a, b, shift, &DT_NO_WITNESS);
}

bool detent__mesh_is_buried(const dt_placed_mesh *a, const dt_placed_mesh *b, detent_vec3 shift) {
    if (!both_have_faces(a, b)) {
        return false;
    }
    framed_mesh inner = in_frame(&dt_identity, dt_sub(b->world.origin, shift), a);
    framed_mesh around = in_frame(&dt_identity, b->world.origin, b);
    return is_buried(&inner, &around, 1e-6 * dt_distance(inner.box.min, inner.box.max));
}

static bool in_conflict(comparison *pair) {
    return surfaces_meet(pair) || is_buried(&pair->few, &pair->many, pair->noise) ||
           is_buried(&pair->many, &pair->few, pair->noise);
}

static double half_thickness(const framed_mesh *framed, detent_vec3 direction) {
    return dt_affine_half_width(&framed->placed, framed->mesh->tree.box, direction);
}

/* A nudge is at most half as long as the thicker mesh is thick, or two flat floors could never overlap. */
static bool a_nudge_parts(const comparison *pair, detent_vec3 direction, double tolerance) {
    double thicker = dt_max(half_thickness(&pair->few, direction), half_thickness(&pair->many, direction));
    double length = dt_min(tolerance, thicker);
    for (int sign = -1; sign <= 1 && length > pair->noise; sign += 2) {
        comparison nudged = *pair;
        nudged.few.placed.origin = dt_add_scaled(pair->few.placed.origin, direction, sign * length);
        nudged.few.box = detent__affine_box(&nudged.few.placed, nudged.few.mesh->tree.box);
        if (!in_conflict(&nudged)) {
            return true;
        }
    }
    return false;
}

bool detent__meshes_overlap(const dt_placed_mesh *a, const dt_placed_mesh *b, double tolerance) {
    if (!both_have_faces(a, b)) {
        return false;
    }
    comparison pair = compare(a, b);
    if (!in_conflict(&pair)) {
        return false;
    }
    /* Along the normals of two faces that meet, and the axes of each mesh; none of them twice. */
    detent_vec3 directions[8] = {pair.normals[0], pair.normals[1]};
    for (int i = 0; i < 3; i++) {
        directions[2 + i] = dt_axis(i);
        directions[5 + i] = dt_normalize(pair.few.placed.axis[i]);
    }
    for (size_t i = 0; i < DT_COUNT(directions); i++) {
        bool tried = false;
        for (size_t k = 0; k < i; k++) {
            tried |= fabs(dt_dot(directions[i], directions[k])) > 1 - 1e-9;
        }
        if (!tried && a_nudge_parts(&pair, directions[i], tolerance)) {
            return false;
        }
    }
    return true;
}
