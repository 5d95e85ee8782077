/* Where an edge only seems to cross another, in an orthographic view. The point is on the edge in front. */
#include "probe/crossings.h"

/* The edge behind must be visible this many pixels to one side of the crossing. */
#define BESIDE_PIXELS 0.25
#define LEAST_SINE_ON_SCREEN 1e-3

typedef struct apparent_search {
    dt_walk walk;
    dt_crossed_edge *edge;
    dt_sight *sight;     /* Null without occlusion. */
    detent_vec3 axes[3]; /* Of unit length: across the edge on screen, along it, and away from the viewer. */
    detent_box strip;    /* What lies behind the part within reach, along those axes from the edge's start. */
    double length;       /* Of the edge on screen, in the world's unit. */
    double least_edge, tolerance;
    double beside;        /* BESIDE_PIXELS, in the world's unit. */
    uint32_t object;      /* The one being walked, or DT_NONE for the scene. */
    dt_affine into_strip; /* From the space being walked. */
} apparent_search;

/* Takes a box along the search's axes. An edge in it must reach out to where it could show beside. */
static bool may_cross_behind(const apparent_search *s, detent_box box) {
    return box.min.x <= s->strip.max.x && box.max.x >= s->strip.min.x && box.min.y <= s->strip.max.y &&
           box.max.y >= s->strip.min.y && box.max.z >= s->strip.min.z &&
           box.max.x - box.min.x >= 0.99 * s->beside && 1.01 * dt_distance(box.min, box.max) >= s->least_edge;
}

static double bound_behind(dt_walk *walk, detent_box box) {
    const apparent_search *s = (const apparent_search *)walk;
    return may_cross_behind(s, detent__affine_box(&s->into_strip, box)) ? 0 : HUGE_VAL;
}

static bool shows_beside(const apparent_search *s, const detent_vec3 ends[2], double share, double across) {
    const dt_probe *probe = s->edge->search->probe;
    double step = s->beside / across;
    for (int side = -1; side < 2; side += 2) {
        double beside = share + side * step;
        detent_vec3 point = dt_lerp(ends[0], ends[1], beside);
        if (beside >= 0 && beside <= 1 && dt_view_in_front(probe->view, point) &&
            dt_view_keeps(probe->view, point) &&
            (!s->sight ||
             !detent__sight_hides(s->sight, point, dt_object_at(probe->scene, s->object)->size, DT_NONE))) {
            return true;
        }
    }
    return false;
}

static void try_side_behind(const apparent_search *s, dt_mesh *mesh, uint32_t half_edge) {
    const dt_probe *probe = s->edge->search->probe;
    detent_vec3 own[2];
    dt_ordered_ends(&mesh->tree.soup, half_edge, own);
    detent_vec3 a = dt_affine_point(&s->into_strip, own[0]);
    detent_vec3 b = dt_affine_point(&s->into_strip, own[1]);
    double across = fabs(b.x - a.x);
    if (dt_min(a.x, b.x) > s->tolerance || dt_max(a.x, b.x) < -s->tolerance ||
        across <= LEAST_SINE_ON_SCREEN * dt_distance(a, b) || dt_distance(a, b) < s->least_edge) {
        return;
    }
    const dt_affine *world = &dt_object_at(probe->scene, s->object)->world;
    const detent_vec3 ends[2] = {dt_affine_point(world, own[0]), dt_affine_point(world, own[1])};
    double share = dt_clamp(a.x / (a.x - b.x), 0, 1);
    detent_vec3 behind = dt_lerp(a, b, share);
    double in_front = behind.y / s->length;
    double depth = in_front * dt_dot(dt_sub(s->edge->ends[1], s->edge->ends[0]), s->axes[2]);
    bool between_ends = behind.y > 2 * s->tolerance && behind.y < s->length - 2 * s->tolerance;
    if (between_ends && behind.y >= s->strip.min.y && behind.y <= s->strip.max.y &&
        behind.z - depth > s->tolerance &&
        detent__is_edge_at(mesh, half_edge, share, probe->settings->flat_edges) &&
        shows_beside(s, ends, share, across)) {
        detent__crossing_offer(s->edge, in_front, s->object, half_edge);
    }
}

static void visit_triangle_behind(dt_walk *walk, uint32_t number) {
    const apparent_search *s = (const apparent_search *)walk;
    dt_mesh *mesh = dt_probed_mesh(s->edge->search->probe, s->object);
    dt_triangle triangle;
    if (!dt_soup_triangle(&mesh->tree.soup, number, &triangle)) {
        return;
    }
    detent_vec3 seen[3];
    for (int k = 0; k < 3; k++) {
        seen[k] = dt_affine_point(&s->into_strip, triangle.at[k]);
    }
    for (uint32_t k = 0; k < 3; k++) {
        if (may_cross_behind(s, dt_box_with((detent_box){seen[k], seen[k]}, seen[k == 2 ? 0 : k + 1])) &&
            dt_mesh_live(mesh, number, &triangle)) {
            try_side_behind(s, mesh, 3 * number + k);
        }
    }
}

static void visit_object_behind(dt_walk *walk, uint32_t object) {
    apparent_search inner = *(const apparent_search *)walk;
    const dt_probe *probe = inner.edge->search->probe;
    dt_mesh *mesh = dt_probed_mesh(probe, object);
    if (mesh && dt_selector_sees(probe->scene, probe->scratch, inner.edge->search->selector, object)) {
        inner.walk.visit = visit_triangle_behind;
        inner.object = object;
        inner.tolerance = inner.edge->tolerance + dt_crossing_tolerance(probe, object);
        inner.into_strip =
            detent__affine_multiply(&inner.into_strip, &dt_object_at(probe->scene, object)->world);
        detent__walk(&mesh->tree, &mesh->tree.root, &inner.walk);
    }
}

typedef struct flank_search {
    dt_nearby near;
    uint32_t ends[2];
    detent_vec3 across; /* In the mesh's space. */
    unsigned flanks;
} flank_search;

static bool note_flank(dt_nearby *near, uint32_t number, dt_corners corners) {
    flank_search *search = (flank_search *)near;
    const dt_mesh *mesh = near->lookup->mesh;
    detent_vec3 start = dt_soup_position(&mesh->tree.soup, search->ends[0]);
    if (dt_corners_at(near->lookup, number, corners, search->ends[0]) &&
        dt_corners_at(near->lookup, number, corners, search->ends[1]) &&
        dt_sharer_is_live(near->lookup, number)) {
        for (int k = 0; k < 3; k++) {
            double aside = dt_dot(dt_sub(dt_read_position(corners.at[k]), start), search->across);
            search->flanks |= (unsigned)(aside > 4 * mesh->weld) | (unsigned)(aside < -4 * mesh->weld) << 1;
        }
    }
    return search->flanks != 3;
}

/* An edge with a face on both sides, as seen, hides all that passes behind it. Most edges are such. */
static bool is_flanked(const dt_crossed_edge *edge, detent_vec3 across) {
    const dt_probe *probe = edge->search->probe;
    dt_lookup lookup = {.mesh = dt_probed_mesh(probe, edge->object)};
    across = dt_normalize(dt_affine_pull(&dt_object_at(probe->scene, edge->object)->world, across));
    flank_search search = {{&lookup, note_flank}, {0, 0}, across, 0};
    dt_half_edge_ends(&lookup.mesh->tree.soup, edge->half_edge, search.ends);
    detent__visit_sharing(&search.near, search.ends[0], search.ends[1]);
    return search.flanks == 3;
}

void detent__offer_apparent_crossings(dt_crossed_edge *edge) {
    const dt_probe *probe = edge->search->probe;
    detent_vec3 away = probe->view->forward;
    detent_vec3 across = dt_cross(dt_sub(edge->ends[1], edge->ends[0]), away);
    apparent_search s = {.walk = {bound_behind, visit_object_behind, 0},
                         .edge = edge,
                         .sight = edge->search->sight,
                         .axes = {dt_normalize(across), dt_cross(away, dt_normalize(across)), away},
                         .length = dt_length(across),
                         .least_edge = dt_least_edge_at(edge->search, edge->ends[0]),
                         .beside = BESIDE_PIXELS * dt_view_pixel_size(probe->view, edge->ends[0]),
                         .object = DT_NONE};
    /* A search that also wants hidden candidates still must not take a hidden edge for one that crosses. */
    dt_sight own;
    s.sight = s.sight ? s.sight : detent__sight_begin(&own, probe);
    bool flanks_hide =
        s.sight && probe->view->clip_count == 0 && detent__shows_all(edge->search, edge->object);
    if (s.length <= LEAST_SINE_ON_SCREEN * edge->length || (flanks_hide && is_flanked(edge, s.axes[0]))) {
        return;
    }
    s.into_strip = dt_affine_measuring(edge->ends[0], s.axes);
    detent_vec3 first = dt_affine_point(&s.into_strip, edge->in_reach[0]);
    detent_box strip =
        dt_box_with((detent_box){first, first}, dt_affine_point(&s.into_strip, edge->in_reach[1]));
    double margin = edge->tolerance + 4 * DT_MOST_TOLERANCE * probe->scene->index.magnitude;
    s.strip = (detent_box){dt_sub(strip.min, dt_vec3(margin, margin, margin)),
                           dt_add(strip.max, dt_vec3(margin, margin, margin))};
    detent__walk(NULL, &probe->scene->index.root, &s.walk);
}
