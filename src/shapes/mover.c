/* The walk over a mover, and which of its contacts stop it. */
#include "shapes/mover.h"

#include "geometry/contact.h"
#include "geometry/extremes.h"
#include "scene/scene.h"

/* What reaches into a solid's box from the side by less than this share of its diagonal only brushes it. The
 * pieces of real kits are too long by half as much. */
#define BRUSHING 2e-5

static bool lies_within(detent_box inner, detent_box outer, double tolerance) {
    return dt_boxes_near((detent_box){inner.max, inner.min}, outer, tolerance);
}

/* The next boxes lie near this one, and a list saves each of them the way down the obstacles' trees. */
static bool list_around(dt_mover *m, dt_lookout lookout) {
    detent_box box = lookout.box;
    if (lies_within(box, m->listed, 0)) {
        return true;
    }
    if (dt_largest(dt_box_half(box)) > m->span) {
        return false;
    }
    m->listed = lookout.box = dt_box_grown(box, m->span);
    if (detent__lookout_list(m->shortlist, lookout)) {
        return true;
    }
    m->listed = dt_box_empty();
    m->span /= 2;
    return false;
}

dt_mover_lookout detent__mover_look(dt_mover *m, detent_box box,
                                    void (*take)(dt_lookout *, const detent_vec3 *, double)) {
    dt_mover_lookout w = {
        detent__lookout(m->course, box, m->tolerance, take), m, box, HUGE_VAL, 0, {HUGE_VAL, HUGE_VAL}};
    w.lookout.walk.limit = m->walk.limit;
    w.lookout.front = m->front;
    w.lookout.outline = &m->outline;
    w.lookout.shortlist = m->shortlist && list_around(m, w.lookout) ? m->shortlist : NULL;
    /* A solid slides along what it only brushes. A sheet butts against it, unless it lies on it already. */
    if (m->in_world.mesh->tree.soup.has_faces && (!m->is_sheet || m->lies_on)) {
        w.lookout.skips = m->is_sheet ? DT_SKIP_FLUSH : DT_SKIP_BRUSHING;
    }
    return w;
}

/* Whether a falling mover is set into a wider obstacle, as a small tile is into a floor. */
static bool is_set_into(const dt_mover *m, detent_box box) {
    detent_vec3 center = dt_box_center(m->box);
    detent_vec3 more = dt_sub(dt_box_half(box), dt_scale(dt_box_half(m->box), 1.5));
    return !m->course->is_slide && dt_max(more.x, more.y) > 0 &&
           detent__box_gap((detent_box){{center.x, center.y, -HUGE_VAL}, center}, box, 0) < HUGE_VAL;
}

/* Whether an obstacle is the mover's room, and not another piece. */
static bool surrounds(const dt_mover *m, detent_box box) {
    return lies_within(m->box, box, m->tolerance) &&
           box.max.z - box.min.z > 2 * (m->box.max.z - m->box.min.z);
}

/* Negative if the front of an obstacle's triangle is turned against the travel. */
static double facing(const dt_obstacle *obstacle, const detent_vec3 at[3]) {
    return dt_triangle_cross(at).z * dt_affine_determinant(&obstacle->placed);
}

/*
 * Whether a triangle lets the mover pass because it is part of what the mover starts in. All of such an
 * obstacle does if it reaches no farther ahead. Else its sides do, and in a slide the faces by which the
 * mover leaves it.
 */
static bool lets_out(dt_mover *m, const dt_obstacle *obstacle, const detent_vec3 at[3]) {
    bool is_behind = obstacle->box.max.z <= m->box.max.z + m->tolerance && !is_set_into(m, obstacle->box);
    bool is_exit = m->course->is_slide && facing(obstacle, at) > 0 && !surrounds(m, obstacle->box);
    return (is_behind || is_exit || detent__is_edge_on(at, m->tolerance)) &&
           detent__mover_starts_in(m, obstacle);
}

bool detent__mover_is_double(const dt_mover *m, const dt_obstacle *obstacle) {
    detent_box box = m->box;
    box.min.z += m->course->lift;
    box.max.z += m->course->lift;
    return obstacle->in_world.mesh == m->in_world.mesh && lies_within(obstacle->box, box, m->tolerance) &&
           lies_within(box, obstacle->box, m->tolerance);
}

/* Whether a sheet that lies flat in a triangle, and so counts as on top of it, is going down through it. */
static bool presses_on(const dt_mover *m, const dt_obstacle *obstacle, const detent_vec3 at[3]) {
    detent_vec3 normal = dt_normalize(dt_triangle_cross(at));
    return !m->course->is_slide || (!detent__mover_is_double(m, obstacle) &&
                                    dt_dot(normal, m->course->up) * copysign(1, normal.z) < -1e-3);
}

/*
 * Whether a contact stops the mover. The rear of a solid does not, if it only lies on a surface or has sunk
 * through one: so a barrel can be lifted off the floor, or out of it. An open mesh that lies on a surface
 * goes by where its bulk is, but never falls through one that faces up.
 */
static bool stops_mover(dt_mover *m, const dt_obstacle *obstacle, const detent_vec3 at[3],
                        const dt_contact *contact) {
    if (contact->edge_on) {
        return m->is_sheet || dt_triangle_box(at).min.z >= m->box.max.z - m->tolerance ||
               !detent__mover_starts_in(m, obstacle);
    }
    if (m->is_sheet && contact->most <= m->tolerance) {
        return presses_on(m, obstacle, at);
    }
    dt_crossings crossings = detent__mover_crossings(m, contact->middle);
    if (contact->most > m->tolerance) {
        return crossings.ahead % 2 == 0 || !detent__mover_starts_in(m, obstacle);
    }
    /* With nothing behind it, it is the rear whatever the count: a table's legs may have no upper ends. */
    return crossings.behind > 0
               ? crossings.ahead % 2 == 0
               : crossings.ahead == 0 && (dt_box_center(m->box).z < contact->middle.z - m->tolerance ||
                                          (!m->course->is_slide && facing(obstacle, at) < 0));
}

/* No contact with a triangle can be nearer than this. */
static double least_gap_to(const dt_mover *m, const detent_vec3 at[3]) {
    return detent__gap_to_plane(&m->placed, m->in_world.mesh->tree.box, at,
                                dt_max(dt_triangle_box(at).min.z - m->box.max.z, 0));
}

static void meet_in_sweep(dt_lookout *lookout, const detent_vec3 at[3], double box_gap) {
    dt_mover_lookout *w = (dt_mover_lookout *)lookout;
    dt_mover *m = w->mover;
    if (detent__gap_to_plane(NULL, lookout->box, at, box_gap) - m->tolerance > m->best ||
        detent__contact_is_beyond(lookout->corners, at, m->tolerance, m->best)) {
        return;
    }
    dt_contact contact = detent__contact(lookout->corners, at, m->tolerance);
    double gap = dt_max(contact.least, 0);
    /* Flat on flat, thousands of contacts tie but for rounding. They are made equal, so that one is enough.
     */
    double least = least_gap_to(m, at);
    least = least <= m->least + 1e-7 * m->tolerance ? m->least : least;
    gap = gap <= least + 1e-7 * m->tolerance ? least : gap;
    bool ahead = contact.least >= -m->tolerance && (contact.most > m->tolerance || !contact.edge_on);
    if (contact.overlap == DT_OVERLAP_FLUSH) {
        m->flush = ahead ? dt_min(m->flush, gap) : m->flush;
        if (m->is_sheet && !m->lies_on && !ahead && contact.most > m->tolerance) {
            m->lies_on = true;
            lookout->walk.limit = m->walk.limit = -1;
        }
        return;
    }
    if (contact.overlap == DT_OVERLAP_NONE || !ahead || gap > m->best || lets_out(m, lookout->obstacle, at) ||
        (gap < m->course->lift - m->tolerance && detent__mover_stands_beside(m, lookout->obstacle))) {
        return;
    }
    bool on_seam = contact.overlap != DT_OVERLAP_FULL;
    if (on_seam) { /* The two sides stop a sheet together. */
        if (!stops_mover(m, lookout->obstacle, at, &contact)) {
            return;
        }
        double *side = &w->sides[contact.overlap == DT_OVERLAP_RIGHT];
        *side = dt_min(*side, gap);
        gap = dt_max(w->sides[0], w->sides[1]);
    }
    if (gap < HUGE_VAL && (gap < m->best || (gap == m->best && !m->touched)) &&
        (on_seam || stops_mover(m, lookout->obstacle, at, &contact))) {
        m->best = gap;
        m->touched = true;
        lookout->walk.limit = m->walk.limit = gap <= m->least ? -1 : gap;
    }
}

/* Until the mover is known to be past a surface, only what a box of it could be past matters. */
static bool may_be_sunk_in(const dt_mover *m, detent_box own, const detent_vec3 at[3]) {
    return !detent__is_edge_on(at, m->tolerance) &&
           (m->is_past || (detent__gap_to_plane(&m->placed, own, at, -HUGE_VAL) < -m->tolerance &&
                           !detent__mover_keeps_out(m, at)));
}

static void take_nearest_box(dt_lookout *lookout, const detent_vec3 at[3], double gap) {
    dt_mover_lookout *w = (dt_mover_lookout *)lookout;
    dt_mover *m = w->mover;
    gap = detent__gap_to_plane(&m->placed, w->own, at, gap);
    if (gap >= w->nearest || gap - m->tolerance > lookout->walk.limit ||
        (m->touched && (gap - 1e-7 * m->tolerance > m->best || least_gap_to(m, at) >= m->best)) ||
        (!m->course->is_slide && detent__mover_is_double(m, lookout->obstacle)) ||
        (m->seeks_sunk ? !may_be_sunk_in(m, w->own, at)
                       : !m->is_sheet && lets_out(m, lookout->obstacle, at))) {
        return;
    }
    w->nearest = gap;
    lookout->walk.limit = gap > w->slack ? gap - w->slack : -1;
}

/* The gap to the nearest box of a triangle ahead, or up to `slack` less. A floor's triangles all tie. */
static double gap_ahead_of(dt_mover *m, detent_box own, double slack) {
    /* The boxes of a tree are a little too wide. */
    detent_box whole = m->in_world.mesh->tree.box;
    own = (detent_box){dt_box_nearest(whole, own.min), dt_box_nearest(whole, own.max)};
    detent_box box = detent__affine_box(&m->placed, own);
    box.max.z = dt_min(box.max.z, m->box.max.z);
    dt_mover_lookout w = detent__mover_look(m, box, take_nearest_box);
    w.own = own;
    w.slack = slack;
    detent__lookout_search(&w.lookout);
    return w.nearest - slack;
}

static double bound_mover_box(dt_walk *walk, detent_box box) {
    dt_mover *m = (dt_mover *)walk;
    return dt_max(gap_ahead_of(m, box, 4 * m->tolerance) - m->tolerance, 0);
}

static void visit_mover_triangle(dt_walk *walk, uint32_t number) {
    dt_mover *m = (dt_mover *)walk;
    dt_triangle triangle;
    if (walk->limit < 0 || !dt_mover_triangle(m, number, &triangle)) {
        return;
    }
    dt_mover_lookout w = detent__mover_look(m, dt_triangle_box(triangle.at), m->meet);
    w.lookout.corners = triangle.at;
    detent__lookout_search(&w.lookout);
    /* The other side of a seam may lie outside the mover's outline. */
    if (dt_min(w.sides[0], w.sides[1]) < walk->limit && w.lookout.skips == DT_SKIP_BRUSHING) {
        w.lookout.skips = DT_SKIP_NOTHING;
        detent__lookout_search(&w.lookout);
    }
}

/* Each edge of the mesh's own box gives a strip. One that lies along the frame would add nothing. */
static void outline_mover(dt_mover *m) {
    double brushing = m->is_sheet ? 0 : BRUSHING * dt_distance(m->box.min, m->box.max);
    m->outline = (dt_outline){.box = m->box, .tolerance = dt_max(brushing, m->tolerance)};
    for (int i = 0; i < 3; i++) {
        detent_vec3 edge = m->placed.axis[i];
        if (dt_min(fabs(edge.x), fabs(edge.y)) > 1e-9 * dt_largest(edge)) {
            dt_strip *strip = &m->outline.strips[m->outline.strip_count++];
            strip->normal = dt_normalize(dt_vec3(-edge.y, edge.x, 0));
            dt_span_of_box(&m->placed, m->in_world.mesh->tree.box, strip->normal, &strip->low, &strip->high);
        }
    }
}

void detent__mover_begin(dt_mover *m, const dt_course *course, size_t index) {
    const dt_pile *pile = course->sweep->pile;
    const dt_shape *shape = &pile->shapes.items[index];
    dt_mesh *mesh = dt_mesh_if_any(pile->shapes.scene, shape->mesh);
    *m = (dt_mover){.walk = {bound_mover_box, visit_mover_triangle, 0}, .course = course, .front = HUGE_VAL};
    m->index = index;
    m->in_world = (dt_placed_mesh){mesh, shape->world};
    m->in_world.world.origin =
        dt_add(shape->world.origin, dt_add_scaled(course->sweep->offset, pile->axes[2], -course->lift));
    m->placed = detent__affine_multiply(&course->frame, &m->in_world.world);
    m->box = detent__affine_box(&m->placed, mesh->tree.box);
    m->is_sheet = pile->items[index].kind == DT_SHEET;
    m->tolerance = (m->is_sheet ? DT_SHEET_SLACK * 1e-6 : 1e-6) * dt_distance(m->box.min, m->box.max) +
                   0x1p-46 * (dt_largest(m->in_world.world.origin) + dt_largest(m->box.max));
    m->box = detent__mesh_box_to_front(mesh, &m->placed);
    outline_mover(m);
}

void detent__mover_walk(dt_mover *m) {
    dt_tree *tree = &m->in_world.mesh->tree;
    dt_triangle_list shortlist;
    m->shortlist = &shortlist;
    m->listed = dt_box_empty();
    dt_lookout all = detent__mover_look(m, m->box, NULL).lookout;
    all.skips = DT_SKIP_NOTHING;
    all.shortlist = NULL;
    if (detent__lookout_list(&shortlist, all)) {
        m->listed = (detent_box){dt_box_empty().max, dt_box_empty().min}; /* Everywhere. */
    }
    m->span = dt_largest(dt_box_half(m->box)) / 8;
    m->least = gap_ahead_of(m, tree->box, 0);
    if (m->least < HUGE_VAL) {
        detent__walk(tree, &tree->root, &m->walk);
    }
    m->shortlist = NULL;
}

bool detent__shape_sweep(const dt_course *course, size_t shape, double *best) {
    dt_mover m;
    detent__mover_begin(&m, course, shape);
    m.meet = meet_in_sweep;
    m.best = m.walk.limit = *best;
    m.flush = HUGE_VAL;
    detent__mover_walk(&m);
    if (m.lies_on) { /* That has ended the walk. The next passes over all that is flush. */
        m.walk.limit = m.best;
        detent__mover_walk(&m);
    }
    /* What is flush with a solid only brushes it, but two sheets in one plane butt. */
    bool butts = m.is_sheet && !m.lies_on && m.flush < HUGE_VAL && m.flush <= m.best;
    *best = butts ? m.flush : m.best;
    return m.touched || butts;
}
