#include "shapes/sweep.h"

#include "base/exact.h"
#include "shapes/course.h"

/* A sunk selection is lifted by 2^-n of its longest side, and then by twice as much until it is clear. */
#define DT_LIFT_DOUBLINGS 10
/* A floor may be uneven by this share of the sliding selection's longest side. */
#define DT_FLOOR_ROUGHNESS 0.05

/* A walk over the moving shapes, and the search for what is ahead of a box around some of them. */
typedef struct shapes_walk {
    dt_walk walk;
    const dt_course *course;
    bool seeks_sunk;
    bool found;
    double best;
} shapes_walk;

typedef struct group_lookout {
    dt_lookout lookout;
    double edge_on_within; /* Negative: triangles that are seen edge-on count too. */
    double nearest;
} group_lookout;

static void take_nearest_to_group(dt_lookout *lookout, const detent_vec3 at[3], double gap) {
    group_lookout *w = (group_lookout *)lookout;
    gap = detent__gap_to_plane(lookout, at, gap);
    if (gap < w->nearest && gap <= lookout->walk.limit &&
        !(w->edge_on_within >= 0 && detent__is_edge_on(at, w->edge_on_within))) {
        w->nearest = gap;
        lookout->walk.limit = gap > 0 ? gap : -1;
    }
}

static double bound_group(dt_walk *walk, detent_box box) {
    const shapes_walk *w = (const shapes_walk *)walk;
    const dt_course *course = w->course;
    box.min.z -= course->lift;
    box.max.z -= course->lift;
    double tolerance = 1e-6 * dt_distance(box.min, box.max) + 0x1p-44 * dt_largest(course->frame.origin);
    double finest = 1e-6 * course->sweep->pile->smallest;
    group_lookout ahead = {detent__lookout(course, box, tolerance, take_nearest_to_group), -1, HUGE_VAL};
    ahead.lookout.walk.limit = walk->limit;
    if (w->seeks_sunk) {
        ahead.lookout.front = box.max.z - finest;
        ahead.edge_on_within = finest;
    }
    /* What only brushes a group of solids, as their floor does, only brushes each of them. */
    dt_outline outline = {.box = box, .tolerance = finest};
    ahead.lookout.outline = &outline;
    ahead.lookout.skips =
        course->is_slide && course->sweep->pile->all_solid ? DT_SKIP_BRUSHING : DT_SKIP_NOTHING;
    if (walk->limit >= 0) {
        detent__lookout_search(&ahead.lookout);
    }
    return ahead.nearest;
}

static void visit_shape(dt_walk *walk, uint32_t shape) {
    shapes_walk *w = (shapes_walk *)walk;
    if (w->seeks_sunk ? detent__shape_is_sunk(w->course, shape)
                      : detent__shape_sweep(w->course, shape, &w->best)) {
        w->found = true;
        /* Pieces on one floor tie but for rounding. Their order is the pile's, so no tree of the scene has a
         * say. */
        walk->limit = w->best - 1e-12 * (w->best + w->course->sweep->pile->smallest);
    }
}

static void walk_shapes(shapes_walk *w) {
    const dt_sweep *sweep = w->course->sweep;
    w->walk = (dt_walk){bound_group, visit_shape, w->best};
    if (!sweep->alone) {
        detent__pile_walk(sweep->pile, &w->walk);
    }
    for (size_t i = sweep->first; sweep->alone && i < sweep->first + sweep->count && w->walk.limit >= 0;
         i++) {
        if (!dt_box_is_empty(sweep->pile->items[i].box)) {
            visit_shape(&w->walk, (uint32_t)i);
        }
    }
}

static double first_touch(const dt_course *course) {
    shapes_walk w = {.course = course, .best = HUGE_VAL};
    walk_shapes(&w);
    return w.best;
}

static bool any_is_sunk(const dt_course *course) {
    shapes_walk w = {.course = course, .seeks_sunk = true, .best = 0};
    walk_shapes(&w);
    return w.found;
}

static detent_box moving_box(const dt_sweep *sweep) {
    size_t first = sweep->alone ? sweep->first : 0;
    size_t end = sweep->alone ? first + sweep->count : sweep->pile->shapes.count;
    detent_box box = dt_box_empty();
    for (size_t i = first; i < end; i++) {
        box = dt_box_union(box, sweep->pile->items[i].box);
    }
    return box;
}

static double longest_of_box(detent_box box) {
    return dt_largest(dt_sub(box.max, box.min));
}

/* Returns the moving box, which may be empty. */
static detent_box begin_sweep(dt_course *course, const dt_sweep *sweep, double back) {
    detent_box box = moving_box(sweep);
    course->sweep = sweep;
    if (!sweep->alone) {
        detent__pile_fill(sweep->pile);
    }
    if (!dt_box_is_empty(box)) {
        detent__course_begin(course, sweep, box, back * longest_of_box(box));
    }
    return box;
}

/* Lifts the course's start until nothing is sunk. False if nothing was. */
static bool lift_clear(dt_course *course, detent_box box) {
    if (!any_is_sunk(course)) {
        return false;
    }
    double most = longest_of_box(box);
    for (int halvings = DT_LIFT_DOUBLINGS; halvings >= 0; halvings--) {
        course->lift = most / (1 << halvings);
        if (!any_is_sunk(course)) {
            return true;
        }
    }
    /* It reaches into something that has ledges all the way up, such as a rough wall. */
    course->lift = (box.max.z - box.min.z) / 2;
    return true;
}

double detent__shapes_fall(const dt_sweep *sweep) {
    dt_course course;
    detent_box box = begin_sweep(&course, sweep, 1);
    if (dt_box_is_empty(box)) {
        return HUGE_VAL;
    }
    lift_clear(&course, box);
    return first_touch(&course) - course.lift;
}

typedef struct floor_search {
    detent_box box;
    double level; /* As a z, which grows downward. */
    double highest_allowed;
} floor_search;

static double note_floor(void *user, detent_object object, detent_box range, double square) {
    floor_search *search = user;
    (void)object;
    (void)square;
    if (range.min.z >= search->highest_allowed && range.max.z >= search->box.max.z) {
        search->level = dt_min(search->level, range.min.z);
    }
    return HUGE_VAL;
}

/*
 * The height, from the first shape's origin, of the top of the floor that the selection is sunk in or stands
 * on. -HUGE_VAL if that is no higher than its own bottom.
 */
static double floor_height(const dt_sweep *sweep) {
    const dt_pile *pile = sweep->pile;
    dt_course course;
    detent_box box = begin_sweep(&course, sweep, 1);
    if (dt_box_is_empty(box)) {
        return -HUGE_VAL;
    }
    double tolerance = 1e-6 * longest_of_box(box);
    double waist = dt_box_center(box).z;
    floor_search search = {.box = box, .level = box.max.z};
    if (lift_clear(&course, box)) {
        search.level += dt_min(first_touch(&course) - course.lift, 0);
    }
    /* The top of a floor's box counts too if it is near: some stones are higher than those under the
     * selection. */
    search.highest_allowed = dt_max(search.level - DT_FLOOR_ROUGHNESS * longest_of_box(box), waist);
    search.box.max.z -= tolerance;
    detent_box sole = {{box.min.x + tolerance, box.min.y + tolerance, box.max.z},
                       {box.max.x - tolerance, box.max.y - tolerance, box.max.z}};
    detent__shapes_neighbors(pile->shapes.scene, sweep->scratch, sweep->selector,
                             dt_add(pile->shapes.items[0].world.origin, sweep->offset), pile->axes, sole, 0,
                             note_floor, &search);
    search.level = dt_max(search.level, waist);
    return search.level < box.max.z - tolerance ? tolerance - search.level : -HUGE_VAL;
}

double detent__shapes_slide(const dt_sweep *sweep, dt_shape_span shapes, detent_vec3 direction,
                            detent_vec3 up) {
    double floor_top = -HUGE_VAL;
    if (fabs(dt_dot(direction, up)) < DT_PARALLEL) {
        detent__pile_measure(sweep->pile, shapes, dt_negate(up));
        floor_top = floor_height(sweep);
    }
    detent__pile_measure(sweep->pile, shapes, direction);
    dt_course course;
    if (dt_box_is_empty(begin_sweep(&course, sweep, 0))) {
        return HUGE_VAL;
    }
    course.is_slide = true;
    course.up = dt_affine_vector(&course.frame, up);
    course.floor = floor_top;
    return first_touch(&course);
}
