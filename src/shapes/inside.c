/* What is inside a mover, and which obstacles it overlaps where it starts. */
#include "geometry/beam.h"
#include "shapes/mover.h"

#define MAX_CROSSINGS 64 /* The most surfaces of a mover that are counted on one line ahead of a contact. */

typedef struct crossing_walk {
    dt_walk walk;
    const dt_mover *mover;
    dt_beam beam;
    double gaps[MAX_CROSSINGS];
    dt_crossings found;
} crossing_walk;

static void count_crossing(dt_walk *walk, uint32_t number) {
    crossing_walk *w = (crossing_walk *)walk;
    double tolerance = w->mover->tolerance;
    dt_triangle triangle;
    double z;
    if (!dt_mover_triangle(w->mover, number, &triangle) || !detent__beam_meets(&w->beam, triangle.at, &z) ||
        fabs(z) <= tolerance) {
        return;
    }
    w->found.behind += z < 0;
    bool known = z < 0 || w->found.ahead == MAX_CROSSINGS;
    for (int i = 0; i < w->found.ahead && !known; i++) {
        known = fabs(w->gaps[i] - z) <= tolerance;
    }
    if (!known) {
        w->gaps[w->found.ahead++] = z;
    }
}

dt_crossings detent__mover_crossings(const dt_mover *m, detent_vec3 point) {
    dt_tree *tree = &m->in_world.mesh->tree;
    crossing_walk w = {.walk = {NULL, count_crossing, HUGE_VAL}, .mover = m};
    detent__beam_init(&w.beam, point, dt_axis(2), dt_distance(m->box.min, m->box.max), 1e-3 * m->tolerance);
    detent_box line = {{point.x, point.y, m->box.min.z}, {point.x, point.y, m->box.max.z}};
    detent__walk_window(tree, &tree->root, &(dt_window){&m->placed, dt_box_grown(line, m->tolerance), NULL},
                        &w.walk);
    return w.found;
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

/* A step that takes a point off any surface that it is likely to lie on. */
static detent_vec3 nudge_of(const dt_mover *m, int sign) {
    return dt_scale(dt_vec3(7, 11, 13), sign * m->tolerance);
}

bool detent__mover_holds(const dt_mover *m, const detent_vec3 at[3]) {
    detent_vec3 center = dt_scale(dt_add(dt_add(at[0], at[1]), at[2]), 1.0 / 3);
    for (int sign = -1; sign <= 1; sign += 2) {
        dt_crossings crossings = detent__mover_crossings(m, dt_add(center, nudge_of(m, sign)));
        if (crossings.ahead % 2 == 0 && crossings.behind % 2 == 0) {
            return false;
        }
    }
    return true;
}

typedef struct inside_lookout {
    dt_lookout lookout;
    const dt_mover *mover;
    bool strictly;
} inside_lookout;

static void stop_if_inside(dt_lookout *lookout, const detent_vec3 at[3], double gap) {
    const inside_lookout *w = (const inside_lookout *)lookout;
    (void)gap;
    if (!detent__mover_keeps_out(w->mover, at) && (!w->strictly || detent__mover_holds(w->mover, at))) {
        lookout->walk.limit = -1;
    }
}

/* Whether a triangle of the obstacle reaches into the mover's own box or, strictly, is held by the mover. */
static bool finds_within(const dt_mover *m, const dt_obstacle *obstacle, bool strictly) {
    inside_lookout w = {detent__lookout(m->course, m->box, m->tolerance, stop_if_inside), m, strictly};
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
        !finds_within(m, obstacle, false)) {
        return false;
    }
    /* Surfaces that cross exactly along edges of both cut no triangle, but do after a nudge either way. So do
     * pieces that fit snugly, but then nothing is inside the mover. */
    return meets_nudged(m, obstacle, 0) || (meets_nudged(m, obstacle, 1) && meets_nudged(m, obstacle, -1) &&
                                            (m->is_sheet || finds_within(m, obstacle, true)));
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
           (detent__mover_is_double(m, obstacle) ||
            detent__stands_beside(course, &unlifted, box, obstacle, m->tolerance));
}

bool detent__mover_stands_beside(dt_mover *m, const dt_obstacle *obstacle) {
    return ask_once(m, obstacle, m->course->besides, test_beside);
}
