#include "shapes/sweep.h"

#include "base/exact.h"
#include "geometry/extremes.h"
#include "scene/scene.h"
#include "shapes/mover.h"

/* A sunk selection is lifted by 2^-n of its longest side, and then by twice as much until it is clear. */
#define DT_LIFT_DOUBLINGS 10
/* A floor may be uneven by this share of the sliding selection's longest side. */
#define DT_FLOOR_ROUGHNESS 0.05

/* So many triangles tell the slant of a floor, in spite of their rounding. */
#define DT_FLOOR_SAMPLES 1024

/* A walk over the moving shapes, and the search for what is ahead of a box around some of them. */
typedef struct shapes_walk {
    dt_walk walk;
    const dt_course *course;
    int kinds;
    bool seeks_sunk;
    uint32_t found; /* The last shape that touched something or was sunk. */
    double best;
} shapes_walk;

typedef struct group_lookout {
    dt_lookout lookout;
    bool skips_edge_on;
    double nearest;
    dt_outline outline;
    detent_vec3 floor_normal;
    int floor_triangles;
} group_lookout;

static void take_nearest_to_group(dt_lookout *lookout, const detent_vec3 at[3], double gap) {
    group_lookout *w = (group_lookout *)lookout;
    gap = detent__gap_to_plane(NULL, lookout->box, at, gap);
    if (gap < w->nearest && gap <= lookout->walk.limit &&
        !(w->skips_edge_on && detent__is_edge_on(at, w->outline.tolerance))) {
        w->nearest = gap;
        lookout->walk.limit = gap > 0 ? gap : -1;
    }
}

static void look_from_group(group_lookout *w, const dt_course *course, detent_box box, dt_skipping skips) {
    double tolerance =
        DT_SHEET_SLACK * 1e-6 * dt_distance(box.min, box.max) + 0x1p-44 * dt_largest(course->frame.origin);
    *w = (group_lookout){.lookout = detent__lookout(course, box, tolerance, take_nearest_to_group),
                         .nearest = HUGE_VAL};
    w->outline.box = box;
    w->outline.tolerance = 1e-6 * course->sweep->pile->smallest;
    w->lookout.outline = &w->outline;
    w->lookout.skips = skips;
}

static double bound_group(dt_walk *walk, detent_box box) {
    const shapes_walk *w = (const shapes_walk *)walk;
    box.min.z -= w->course->lift;
    box.max.z -= w->course->lift;
    group_lookout ahead;
    /* What only brushes a group of solids, as their floor does, only brushes each of them. */
    look_from_group(&ahead, w->course, box, w->kinds == DT_SOLID ? DT_SKIP_BRUSHING : DT_SKIP_NOTHING);
    ahead.lookout.walk.limit = walk->limit;
    if (w->seeks_sunk) {
        ahead.lookout.front = box.max.z - ahead.outline.tolerance;
        ahead.skips_edge_on = true;
    }
    if (walk->limit >= 0) {
        detent__lookout_search(&ahead.lookout);
    }
    return ahead.nearest;
}

static void visit_shape(dt_walk *walk, uint32_t shape) {
    shapes_walk *w = (shapes_walk *)walk;
    dt_course own;
    const dt_course *course = detent__course_of_shape(w->course, shape, w->best, &own);
    if (w->seeks_sunk ? detent__shape_is_sunk(course, shape) : detent__shape_sweep(course, shape, &w->best)) {
        w->found = shape;
        /* Pieces on one floor tie but for rounding. Their order is the pile's, so no tree of the scene has a
         * say. */
        walk->limit = w->best - 1e-12 * (w->best + w->course->sweep->pile->smallest);
    }
}

static void walk_shapes(shapes_walk *w) {
    const dt_sweep *sweep = w->course->sweep;
    w->walk = (dt_walk){bound_group, visit_shape, w->best};
    if (!sweep->alone) {
        detent__pile_fill(sweep->pile, w->kinds);
        detent__pile_walk(sweep->pile, &w->walk, w->course->count > DT_LISTED_OBSTACLES);
    }
    for (size_t i = sweep->first; sweep->alone && i < sweep->first + sweep->count && w->walk.limit >= 0;
         i++) {
        if (!dt_box_is_empty(sweep->pile->items[i].box)) {
            visit_shape(&w->walk, (uint32_t)i);
        }
    }
}

/* At most `best`. */
static double first_touch(const dt_course *course, int kinds, double best) {
    shapes_walk w = {.course = course, .kinds = kinds, .best = best};
    walk_shapes(&w);
    return w.best;
}

/* A shape that is sunk, or DT_NONE. `likely` is tried first, unless it is DT_NONE. */
static uint32_t find_sunk(const dt_course *course, uint32_t likely) {
    shapes_walk w = {.course = course, .kinds = DT_ANY_KIND, .seeks_sunk = true, .found = DT_NONE, .best = 0};
    if (likely != DT_NONE && course->sweep->pile->shapes.count > 1 && !course->sweep->alone) {
        visit_shape(&w.walk, likely);
    }
    if (w.found == DT_NONE) {
        walk_shapes(&w);
    }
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
    course->count = 0;
    if (!dt_box_is_empty(box)) {
        detent__course_begin(course, sweep, box, back * longest_of_box(box));
    }
    return box;
}

/* Lifts the course's start until nothing is sunk. False if nothing was. */
static bool lift_clear(dt_course *course, detent_box box) {
    uint32_t sunk = find_sunk(course, DT_NONE);
    if (sunk == DT_NONE) {
        return false;
    }
    double most = longest_of_box(box);
    for (int halvings = DT_LIFT_DOUBLINGS; halvings >= 0; halvings--) {
        course->lift = most / (1 << halvings);
        sunk = find_sunk(course, sunk);
        if (sunk == DT_NONE) {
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
    return first_touch(&course, DT_ANY_KIND, HUGE_VAL) - course.lift;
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
        search.level += dt_min(first_touch(&course, DT_ANY_KIND, HUGE_VAL) - course.lift, 0);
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

static void add_to_floor_normal(dt_lookout *lookout, const detent_vec3 at[3], double gap) {
    group_lookout *w = (group_lookout *)lookout;
    detent_vec3 normal = dt_triangle_cross(at);
    double rise = dt_dot(normal, lookout->course->up);
    (void)gap;
    if (fabs(rise) > 0.5 * dt_largest(normal) && fabs(normal.z) < 1e-3 * fabs(rise)) {
        w->floor_normal = dt_add_scaled(w->floor_normal, normal, rise);
    }
    lookout->walk.limit = ++w->floor_triangles < DT_FLOOR_SAMPLES ? 0 : -1;
}

/* From the first shape's origin. */
static double lowest_of_pile(const dt_pile *pile, detent_vec3 direction) {
    double level = HUGE_VAL;
    for (size_t i = 0; i < pile->shapes.count; i++) {
        const dt_shape *shape = &pile->shapes.items[i];
        dt_mesh *mesh = dt_mesh_if_any(pile->shapes.scene, shape->mesh);
        if (mesh) {
            detent__mesh_lowest(mesh, &shape->world, pile->shapes.items[0].world.origin, direction, &level);
        }
    }
    return level;
}

/*
 * Boxes reach through a floor that slants across the course, or that a piece stands askew on. Then all the
 * movers get a strip along that floor, which fits their vertices. They keep within it even if the slant is
 * misjudged.
 */
static void fit_strip_to_floor(dt_course *course, detent_box box) {
    const dt_pile *pile = course->sweep->pile;
    group_lookout w;
    look_from_group(&w, course, box, DT_SKIP_BRUSHING);
    w.lookout.take = add_to_floor_normal;
    w.lookout.walk.limit = 0;
    dt_mover mover;
    if (pile->shapes.count == 1) { /* Its own strips may do, and cost nothing to fit. */
        detent__mover_begin(&mover, course, 0);
        w.lookout.outline = &mover.outline;
    }
    detent__lookout_search(&w.lookout);
    w.floor_normal.z = 0;
    if (dt_largest(w.floor_normal) == 0) {
        return;
    }
    course->has_strip = true;
    course->strip.normal = dt_normalize(w.floor_normal);
    detent_vec3 along = dt_affine_pull(&course->frame, course->strip.normal);
    course->strip.low = lowest_of_pile(pile, along);
    course->strip.high = -lowest_of_pile(pile, dt_negate(along));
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
    detent_box box = begin_sweep(&course, sweep, 0);
    if (dt_box_is_empty(box)) {
        return HUGE_VAL;
    }
    course.is_slide = true;
    course.up = dt_affine_vector(&course.frame, up);
    course.floor = floor_top;
    fit_strip_to_floor(&course, box);
    return first_touch(&course, DT_SHEET | DT_WIRE, first_touch(&course, DT_SOLID, HUGE_VAL));
}
