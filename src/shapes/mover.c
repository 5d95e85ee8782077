/* The walk over a mover, and which of its contacts stop it. */
#include "shapes/mover.h"

#include "geometry/contact.h"
#include "geometry/extremes.h"
#include "scene/scene.h"

#define MAX_CROSSINGS 64 /* The most surfaces of a mover that are counted on one line ahead of a contact. */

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
    detent_vec3 span = {m->span, m->span, m->span};
    m->listed = lookout.box = (detent_box){dt_sub(box.min, span), dt_add(box.max, span)};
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
        detent__lookout(m->course, box, m->tolerance, take), m, NULL, box, HUGE_VAL, 0, {HUGE_VAL, HUGE_VAL}};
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

/* Counts where the line along z through a point meets the mover. */
typedef struct crossing_walk {
    dt_walk walk;
    const dt_mover *mover;
    dt_beam beam;
    detent_vec3 point;
    double ahead[MAX_CROSSINGS];
    int count, behind;
} crossing_walk;

static bool mover_triangle(const dt_mover *m, uint32_t number, dt_triangle *triangle) {
    if (!dt_mesh_live(m->in_world.mesh, number, triangle)) {
        return false;
    }
    for (int k = 0; k < 3; k++) {
        triangle->at[k] = dt_affine_point(&m->placed, triangle->at[k]);
    }
    return true;
}

static double crossing_bound(dt_walk *walk, detent_box box) {
    const crossing_walk *w = (const crossing_walk *)walk;
    detent_box line = {{w->point.x, w->point.y, -HUGE_VAL}, {w->point.x, w->point.y, HUGE_VAL}};
    return detent__box_gap(line, detent__affine_box(&w->mover->placed, box), w->mover->tolerance);
}

static void count_crossing(dt_walk *walk, uint32_t number) {
    crossing_walk *w = (crossing_walk *)walk;
    double tolerance = w->mover->tolerance;
    dt_triangle triangle;
    double z;
    if (!mover_triangle(w->mover, number, &triangle) || !detent__beam_meets(&w->beam, triangle.at, &z) ||
        fabs(z) <= tolerance) {
        return;
    }
    w->behind += z < 0;
    bool known = z < 0 || w->count == MAX_CROSSINGS;
    for (int i = 0; i < w->count && !known; i++) {
        known = fabs(w->ahead[i] - z) <= tolerance;
    }
    if (!known) {
        w->ahead[w->count++] = z;
    }
}

static void count_crossings(crossing_walk *w, const dt_mover *m, detent_vec3 point) {
    dt_tree *tree = &m->in_world.mesh->tree;
    *w = (crossing_walk){.walk = {crossing_bound, count_crossing, HUGE_VAL}, .mover = m, .point = point};
    detent__beam_init(&w->beam, point, dt_axis(2), dt_distance(m->box.min, m->box.max), 1e-3 * m->tolerance);
    detent__walk(tree, &tree->root, &w->walk);
}

bool detent__mover_keeps_out(const dt_mover *m, const detent_vec3 at[3]) {
    bool outside = false;
    for (int i = 0; i < 3; i++) {
        detent_vec3 normal = dt_normalize(dt_cross(m->placed.axis[i], m->placed.axis[(i + 1) % 3]));
        double low, high, least, most;
        dt_span_of_box(&m->placed, m->in_world.mesh->tree.box, normal, &low, &high);
        dt_span_of_triangle(at, normal, &least, &most);
        outside |=
            high - low > 2 * m->tolerance && (most <= low + m->tolerance || least >= high - m->tolerance);
    }
    return outside;
}

static void stop_if_within(dt_lookout *lookout, const detent_vec3 at[3], double gap) {
    (void)gap;
    if (!detent__mover_keeps_out(((const dt_mover_lookout *)lookout)->mover, at)) {
        lookout->walk.limit = -1;
    }
}

/* A step that takes a point off any surface that it is likely to lie on. */
static detent_vec3 nudge_of(const dt_mover *m, int sign) {
    return dt_scale(dt_vec3(7, 11, 13), sign * m->tolerance);
}

bool detent__mover_holds(const dt_mover *m, const detent_vec3 at[3]) {
    detent_vec3 center = dt_scale(dt_add(dt_add(at[0], at[1]), at[2]), 1.0 / 3);
    for (int sign = -1; sign <= 1; sign += 2) {
        crossing_walk w;
        count_crossings(&w, m, dt_add(center, nudge_of(m, sign)));
        if (w.count % 2 == 0 && w.behind % 2 == 0) {
            return false;
        }
    }
    return true;
}

static void stop_if_inside(dt_lookout *lookout, const detent_vec3 at[3], double gap) {
    (void)gap;
    if (detent__mover_holds(((const dt_mover_lookout *)lookout)->mover, at)) {
        lookout->walk.limit = -1;
    }
}

/* Whether `take` stops at a triangle of the obstacle that reaches into the mover's box. */
static bool finds_within(dt_mover *m, const dt_obstacle *obstacle,
                         void (*take)(dt_lookout *, const detent_vec3 *, double)) {
    dt_mover_lookout w = {.lookout = detent__lookout(m->course, m->box, m->tolerance, take), .mover = m};
    w.lookout.box.min.z += 2 * m->tolerance;
    w.lookout.front = m->box.max.z - m->tolerance;
    w.lookout.outline = &m->outline;
    w.lookout.skips = DT_SKIP_BRUSHING;
    w.lookout.only = obstacle;
    detent__lookout_search(&w.lookout);
    return w.lookout.walk.limit < 0;
}

static bool meets_nudged(const dt_mover *m, const dt_obstacle *obstacle, int sign) {
    return detent__meshes_meet(&m->in_world, &obstacle->in_world, nudge_of(m, sign));
}

static bool test_overlap(dt_mover *m, const dt_obstacle *obstacle) {
    if (!dt_boxes_near(m->box, obstacle->box, -m->tolerance)) {
        return false;
    }
    /* A level that only bears or surrounds the mover reaches nowhere into its box, which is quick to see. */
    if (dt_distance(obstacle->box.min, obstacle->box.max) > 2 * dt_distance(m->box.min, m->box.max) &&
        !finds_within(m, obstacle, stop_if_within)) {
        return false;
    }
    /* Surfaces that cross exactly along edges of both cut no triangle, but do after a nudge either way. So do
     * pieces that fit snugly, but then nothing is inside the mover. */
    return meets_nudged(m, obstacle, 0) || (meets_nudged(m, obstacle, 1) && meets_nudged(m, obstacle, -1) &&
                                            (m->is_sheet || finds_within(m, obstacle, stop_if_inside)));
}

static bool ask_once(dt_mover *m, const dt_obstacle *obstacle, dt_known_answers *known,
                     bool (*test)(dt_mover *, const dt_obstacle *)) {
    uint64_t key = (uint64_t)m->index << 33 | obstacle->id;
    for (size_t i = 0; i < known->count && i < DT_KNOWN_ANSWERS; i++) {
        if (known->items[i].key == key) {
            return known->items[i].answer;
        }
    }
    size_t slot = known->count++ % DT_KNOWN_ANSWERS;
    known->items[slot].key = key;
    return known->items[slot].answer = test(m, obstacle);
}

bool detent__mover_starts_in(dt_mover *m, const dt_obstacle *obstacle) {
    return ask_once(m, obstacle, &m->overlaps, test_overlap);
}

static bool test_beside(dt_mover *m, const dt_obstacle *obstacle) {
    const dt_course *course = m->course;
    dt_placed_mesh unlifted = m->in_world;
    detent_box box = m->box;
    unlifted.world.origin = dt_add_scaled(unlifted.world.origin, course->sweep->pile->axes[2], course->lift);
    box.min.z += course->lift;
    box.max.z += course->lift;
    return dt_boxes_near(box, obstacle->box, -m->tolerance) &&
           detent__stands_beside(course, &unlifted, box, obstacle, m->tolerance);
}

bool detent__mover_stands_beside(dt_mover *m, const dt_obstacle *obstacle) {
    return ask_once(m, obstacle, m->course->besides, test_beside);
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

/*
 * Whether a triangle lets the mover pass because it is part of what the mover starts in. All of such an
 * obstacle does if it reaches no farther ahead. Else its sides do, and in a slide the faces by which the
 * mover leaves it.
 */
static bool lets_out(dt_mover *m, const dt_obstacle *obstacle, const detent_vec3 at[3]) {
    bool is_behind = obstacle->box.max.z <= m->box.max.z + m->tolerance && !is_set_into(m, obstacle->box);
    bool is_exit = m->course->is_slide &&
                   dt_triangle_cross(at).z * dt_affine_determinant(&obstacle->placed) > 0 &&
                   !surrounds(m, obstacle->box);
    return (is_behind || is_exit || detent__is_edge_on(at, m->tolerance)) &&
           detent__mover_starts_in(m, obstacle);
}

/* Whether a sheet that lies flat in a triangle, and so counts as on top of it, is going down through it. */
static bool presses_on(const dt_mover *m, const dt_obstacle *obstacle, const detent_vec3 at[3]) {
    detent_vec3 normal = dt_normalize(dt_triangle_cross(at));
    bool is_double = obstacle->in_world.mesh == m->in_world.mesh &&
                     lies_within(obstacle->box, m->box, m->tolerance) &&
                     lies_within(m->box, obstacle->box, m->tolerance);
    return !m->course->is_slide ||
           (!is_double && dt_dot(normal, m->course->up) * copysign(1, normal.z) < -1e-3);
}

/*
 * Whether a contact stops the mover. The rear of a solid does not, if it only lies on a surface or has sunk
 * through one: so a barrel can be lifted off the floor, or out of it. An open mesh that lies on a surface
 * goes by where its bulk is.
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
    crossing_walk w;
    count_crossings(&w, m, contact->middle);
    if (contact->most > m->tolerance) {
        return w.count % 2 == 0 || !detent__mover_starts_in(m, obstacle);
    }
    return w.count > 0 || w.behind ? w.count % 2 == 0
                                   : dt_box_center(m->box).z < contact->middle.z - m->tolerance;
}

/* No contact with a triangle can be nearer than this. */
static double least_gap_to(const dt_mover *m, const detent_vec3 at[3]) {
    return detent__gap_to_plane(&m->placed, m->in_world.mesh->tree.box, at,
                                dt_max(dt_triangle_box(at).min.z - m->box.max.z, 0));
}

static void meet_in_sweep(dt_lookout *lookout, const detent_vec3 at[3], double box_gap) {
    dt_mover_lookout *w = (dt_mover_lookout *)lookout;
    dt_mover *m = w->mover;
    if (detent__gap_to_plane(NULL, lookout->box, at, box_gap) - m->tolerance > m->best) {
        return;
    }
    dt_contact contact = detent__contact(w->corners, at, m->tolerance);
    double gap = dt_max(contact.least, 0);
    /* Flat on flat, thousands of contacts tie but for rounding. They are made equal, so that one is enough.
     */
    double least = least_gap_to(m, at);
    gap = fabs(gap - least) <= 1e-7 * m->tolerance ? least : gap;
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

static void take_nearest_box(dt_lookout *lookout, const detent_vec3 at[3], double gap) {
    dt_mover_lookout *w = (dt_mover_lookout *)lookout;
    dt_mover *m = w->mover;
    gap = detent__gap_to_plane(&m->placed, w->own, at, gap);
    if (gap >= w->nearest || gap - m->tolerance > lookout->walk.limit ||
        (m->touched && (gap - 1e-7 * m->tolerance > m->best || least_gap_to(m, at) >= m->best)) ||
        (m->seeks_sunk ? detent__is_edge_on(at, m->tolerance)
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
    if (walk->limit < 0 || !mover_triangle(m, number, &triangle)) {
        return;
    }
    dt_mover_lookout w = detent__mover_look(m, dt_triangle_box(triangle.at), m->meet);
    w.corners = triangle.at;
    detent__lookout_search(&w.lookout);
    /* The other side of a seam may lie outside the mover's outline. */
    if (dt_min(w.sides[0], w.sides[1]) < walk->limit && w.lookout.skips == DT_SKIP_BRUSHING) {
        w.lookout.skips = DT_SKIP_NOTHING;
        detent__lookout_search(&w.lookout);
    }
}

/* Each edge of the mesh's own box gives a strip. One that lies along the frame would add nothing. */
static void outline_mover(dt_mover *m) {
    m->outline = (dt_outline){.box = m->box, .tolerance = m->tolerance};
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
