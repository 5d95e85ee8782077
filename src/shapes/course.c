#include "shapes/course.h"

#include "geometry/contact.h"
#include "scene/scratch.h"

double detent__box_gap(detent_box mover, detent_box other, double tolerance) {
    bool apart = other.min.x > mover.max.x + tolerance || other.max.x < mover.min.x - tolerance ||
                 other.min.y > mover.max.y + tolerance || other.max.y < mover.min.y - tolerance ||
                 other.max.z < mover.min.z - tolerance;
    return apart ? HUGE_VAL : dt_max(other.min.z - mover.max.z, 0);
}

bool detent__is_edge_on(const detent_vec3 at[3], double tolerance) {
    detent_box box = dt_triangle_box(at);
    return fabs(dt_triangle_cross(at).z) <= tolerance * dt_max(box.max.x - box.min.x, box.max.y - box.min.y);
}

/* Whether a span is skipped, given a strip that has been narrowed by what counts as brushing. */
static bool is_skipped(const dt_lookout *lookout, double low, double high, double strip_low,
                       double strip_high) {
    bool below = high <= strip_low;
    bool above = low >= strip_high;
    return lookout->skips == DT_SKIP_BRUSHING ? below || above
                                              : lookout->skips == DT_SKIP_FLUSH && below && above;
}

static bool only_brushes(const dt_lookout *lookout, detent_box box, detent_vec3 grazes) {
    for (int axis = 0; lookout->skips && axis < 2; axis++) {
        double graze = dt_component(grazes, axis);
        if (is_skipped(lookout, dt_component(box.min, axis), dt_component(box.max, axis),
                       dt_component(lookout->outline->box.min, axis) + graze,
                       dt_component(lookout->outline->box.max, axis) - graze)) {
            return true;
        }
    }
    return false;
}

/* A walk over whole obstacles: the scene's objects, and then the shapes that have landed. */
typedef struct obstacle_walk {
    dt_walk walk;
    const dt_course *course;
    detent_box box;
    double tolerance;
    const dt_lookout *lookout; /* Optional: what it skips is left out. */
    bool in_scene;
    double (*take)(void *user, const dt_obstacle *obstacle); /* Returns the new limit. */
    void *user;
} obstacle_walk;

static double bound_obstacles(dt_walk *walk, detent_box box) {
    const obstacle_walk *w = (const obstacle_walk *)walk;
    box = w->in_scene ? detent__affine_box(&w->course->frame, box) : box;
    if (w->lookout && w->lookout->skips) {
        double graze = w->lookout->outline->tolerance;
        if (only_brushes(w->lookout, box, dt_vec3(graze, graze, 0))) {
            return HUGE_VAL;
        }
    }
    return dt_max(detent__box_gap(w->box, box, w->tolerance) - w->tolerance, 0);
}

static void visit_obstacle(dt_walk *walk, uint32_t index) {
    const obstacle_walk *w = (const obstacle_walk *)walk;
    const dt_sweep *sweep = w->course->sweep;
    const dt_pile *pile = sweep->pile;
    dt_obstacle obstacle = {.id = 2 * (uint64_t)index + w->in_scene};
    if (!w->in_scene) {
        const dt_shape *shape = &pile->shapes.items[index];
        detent_vec3 shift = dt_add_scaled(sweep->offset, pile->axes[2], pile->items[index].way);
        obstacle.in_world = (dt_placed_mesh){dt_mesh_if_any(pile->shapes.scene, shape->mesh), shape->world};
        obstacle.in_world.world.origin = dt_add(shape->world.origin, shift);
    } else if (dt_selector_sees(pile->shapes.scene, sweep->scratch, sweep->selector, index)) {
        const dt_object *object = dt_object_at(pile->shapes.scene, index);
        obstacle.in_world = (dt_placed_mesh){object->drawn, object->world};
    }
    if (obstacle.in_world.mesh && obstacle.in_world.mesh->tree.soup.has_faces) {
        obstacle.placed = detent__affine_multiply(&w->course->frame, &obstacle.in_world.world);
        for (int i = 0; i < 3; i++) {
            obstacle.spread.axis[i] = dt_abs(obstacle.placed.axis[i]);
        }
        obstacle.box = detent__affine_box(&obstacle.placed, obstacle.in_world.mesh->tree.box);
        walk->limit = w->take(w->user, &obstacle);
    }
}

static void walk_obstacles(obstacle_walk w) {
    const dt_sweep *sweep = w.course->sweep;
    w.walk.bound = bound_obstacles;
    w.walk.visit = visit_obstacle;
    w.in_scene = true;
    dt_window window = {&w.course->frame, dt_box_grown(w.box, w.tolerance), NULL};
    const dt_index *index = &sweep->pile->shapes.scene->index;
    double scene_end = 2 * index->magnitude + w.course->frame.origin.z; /* Beyond any corner of its box. */
    window.box.max.z = dt_min(window.box.max.z + w.walk.limit, scene_end);
    detent__walk_window(NULL, &index->root, &window, &w.walk);
    w.in_scene = false;
    if (sweep->alone) {
        detent__pile_walk(sweep->pile, &w.walk, false);
    }
}

static double list_obstacle(void *user, const dt_obstacle *obstacle) {
    dt_course *course = user;
    if (course->count < DT_LISTED_OBSTACLES) {
        course->listed[course->count] = *obstacle;
    }
    return ++course->count > DT_LISTED_OBSTACLES ? -1 : course->length;
}

static void list_obstacles(dt_course *course, detent_box box, double back, double length) {
    double margin = 1e-5 * dt_distance(box.min, box.max) + 0x1p-40 * dt_largest(course->frame.origin);
    box.min.z -= back;
    course->count = 0;
    course->length = length;
    walk_obstacles((obstacle_walk){.walk.limit = length,
                                   .course = course,
                                   .box = box,
                                   .tolerance = margin,
                                   .take = list_obstacle,
                                   .user = course});
}

void detent__course_begin(dt_course *course, const dt_sweep *sweep, detent_box box, double back) {
    const dt_pile *pile = sweep->pile;
    memset(course, 0, offsetof(dt_course, listed));
    course->sweep = sweep;
    course->frame =
        dt_affine_measuring(dt_add(pile->shapes.items[0].world.origin, sweep->offset), pile->axes);
    course->floor = -HUGE_VAL;
    course->besides = &course->kept_besides;
    course->besides->count = 0;
    sweep->scratch->query++;
    list_obstacles(course, box, back, HUGE_VAL);
}

const dt_course *detent__course_of_shape(const dt_course *course, size_t shape, double length,
                                         dt_course *own) {
    if (course->count <= DT_LISTED_OBSTACLES) {
        return course;
    }
    detent_box box = course->sweep->pile->items[shape].box;
    box.min.z -= course->lift;
    box.max.z -= course->lift;
    memcpy(own, course, offsetof(dt_course, listed));
    own->besides = course->besides;
    list_obstacles(own, box, 0, length);
    return own;
}

/* Takes a triangle, or else a box of the obstacle's tree. */
static bool misses_a_strip(const dt_lookout *lookout, const detent_vec3 *corners, const detent_box *box) {
    const dt_outline *outline = lookout->outline;
    for (int i = -lookout->course->has_strip; i < outline->strip_count; i++) {
        const dt_strip *strip = i < 0 ? &lookout->course->strip : &outline->strips[i];
        double low, high;
        if (corners) {
            dt_span_of_triangle(corners, strip->normal, &low, &high);
        } else {
            dt_span_of_box(&lookout->obstacle->placed, *box, strip->normal, &low, &high);
        }
        double graze = dt_dot(dt_abs(strip->normal), lookout->graze);
        if (high < strip->low - 2 * outline->tolerance || low > strip->high + 2 * outline->tolerance ||
            is_skipped(lookout, low, high, strip->low + graze, strip->high - graze)) {
            return true;
        }
    }
    return false;
}

/* Whether a box lies outside one of the three strips that a triangle spans, from a side to the corner
 * opposite, as seen along z. The box of a slanting sliver says little. */
static bool misses_triangle(const detent_vec3 at[3], detent_box box, double tolerance) {
    detent_vec3 center = dt_box_center(box);
    detent_vec3 half = dt_box_half(dt_box_grown(box, 2 * tolerance));
    for (int k = 0, last = 2; k < 3; last = k++) {
        /* Both are measured with this side, since that of an upright triangle may be mere rounding. */
        double x = at[k].x - at[last].x;
        double y = at[k].y - at[last].y;
        double middle = (x * (at[3 - k - last].y - at[k].y) - y * (at[3 - k - last].x - at[k].x)) / 2;
        double inside = x * (center.y - at[k].y) - y * (center.x - at[k].x);
        if (fabs(inside - middle) > fabs(middle) + fabs(x) * half.y + fabs(y) * half.x) {
            return true;
        }
    }
    return false;
}

/* Whatever rules out a box rules out all in it, so the answer does not depend on the tree. */
static double lookout_gap(const dt_lookout *lookout, detent_box box) {
    const dt_course *course = lookout->course;
    double gap = detent__box_gap(lookout->box, box, lookout->tolerance);
    if (gap == HUGE_VAL || box.min.z > lookout->front || only_brushes(lookout, box, lookout->graze) ||
        (lookout->corners && misses_triangle(lookout->corners, box, lookout->tolerance))) {
        return HUGE_VAL;
    }
    double top = dt_dot(course->up, dt_box_center(box)) + dt_dot(dt_abs(course->up), dt_box_half(box));
    return top <= course->floor ? HUGE_VAL : gap;
}

double detent__gap_to_plane(const dt_affine *placed, detent_box box, const detent_vec3 at[3], double gap) {
    detent_vec3 normal;
    double low, high;
    if (!detent__gentle_normal(at, &normal)) {
        return gap;
    }
    dt_span_of_box(placed ? placed : &dt_identity, box, normal, &low, &high);
    return dt_max(gap, dt_dot(normal, at[0]) - high);
}

static double bound_triangles(dt_walk *walk, detent_box box) {
    const dt_lookout *lookout = (const dt_lookout *)walk;
    detent_vec3 center = dt_affine_point(&lookout->obstacle->placed, dt_box_center(box));
    detent_vec3 half = dt_affine_vector(&lookout->obstacle->spread, dt_box_half(box));
    double gap = lookout_gap(lookout, (detent_box){dt_sub(center, half), dt_add(center, half)});
    return gap == HUGE_VAL || misses_a_strip(lookout, NULL, &box) ? HUGE_VAL
                                                                  : dt_max(gap - lookout->tolerance, 0);
}

static void offer_triangle(dt_lookout *lookout, const detent_vec3 at[3]) {
    double gap = lookout_gap(lookout, dt_triangle_box(at));
    if (gap < HUGE_VAL && gap - lookout->tolerance <= lookout->walk.limit && lookout->walk.limit >= 0 &&
        !misses_triangle(at, lookout->box, lookout->tolerance) && !misses_a_strip(lookout, at, NULL)) {
        lookout->take(lookout, at, gap);
    }
}

static void visit_triangle(dt_walk *walk, uint32_t number) {
    dt_lookout *lookout = (dt_lookout *)walk;
    dt_triangle triangle;
    if (walk->limit < 0 ||
        !dt_soup_triangle(&lookout->obstacle->in_world.mesh->tree.soup, number, &triangle) ||
        dt_largest(dt_triangle_cross(triangle.at)) == 0) {
        return;
    }
    for (int k = 0; k < 3; k++) {
        triangle.at[k] = dt_affine_point(&lookout->obstacle->placed, triangle.at[k]);
    }
    offer_triangle(lookout, triangle.at);
}

static void turn_to_obstacle(dt_lookout *lookout, const dt_obstacle *obstacle) {
    const dt_tree *tree = &obstacle->in_world.mesh->tree;
    if (lookout->skips) {
        /* A tree's boxes are a little wider than their triangles. Those of a floor must still only brush. */
        detent_vec3 reach = dt_add(dt_abs(dt_box_center(tree->box)), dt_box_half(tree->box));
        detent_box margins = {dt_scale(reach, -2 * DT_MARGIN), dt_scale(reach, 2 * DT_MARGIN)};
        detent_vec3 margin = dt_box_half(detent__affine_box(&obstacle->placed, margins));
        double least = lookout->outline->tolerance;
        lookout->graze =
            dt_vec3(least + dt_min(margin.x, 100 * least), least + dt_min(margin.y, 100 * least), 0);
    }
    lookout->obstacle = obstacle;
}

static double search_obstacle(void *user, const dt_obstacle *obstacle) {
    dt_lookout *lookout = user;
    dt_tree *tree = &obstacle->in_world.mesh->tree;
    turn_to_obstacle(lookout, obstacle);
    double bound = bound_triangles(&lookout->walk, tree->box);
    if (bound < HUGE_VAL && bound <= lookout->walk.limit) {
        dt_window window = {&obstacle->placed, dt_box_grown(lookout->box, lookout->tolerance), NULL};
        window.box.max.z =
            dt_min(dt_min(window.box.max.z + lookout->walk.limit, lookout->front), obstacle->box.max.z);
        detent__walk_window(tree, &tree->root, &window, &lookout->walk);
    }
    return lookout->walk.limit;
}

dt_lookout detent__lookout(const dt_course *course, detent_box box, double tolerance,
                           void (*take)(dt_lookout *lookout, const detent_vec3 at[3], double gap)) {
    return (dt_lookout){.walk = {bound_triangles, visit_triangle, HUGE_VAL},
                        .course = course,
                        .box = box,
                        .tolerance = tolerance,
                        .front = HUGE_VAL,
                        .take = take};
}

void detent__lookout_search(dt_lookout *lookout) {
    const dt_course *course = lookout->course;
    if (lookout->shortlist) {
        for (size_t i = 0; i < lookout->shortlist->count; i++) {
            if (i == 0 || lookout->obstacle != lookout->shortlist->triangles[i].obstacle) {
                turn_to_obstacle(lookout, lookout->shortlist->triangles[i].obstacle);
            }
            offer_triangle(lookout, lookout->shortlist->triangles[i].at);
        }
    } else if (lookout->only) {
        search_obstacle(lookout, lookout->only);
    } else if (course->count > DT_LISTED_OBSTACLES) {
        walk_obstacles((obstacle_walk){.walk.limit = lookout->walk.limit,
                                       .course = course,
                                       .box = lookout->box,
                                       .tolerance = lookout->tolerance,
                                       .lookout = lookout,
                                       .take = search_obstacle,
                                       .user = lookout});
    } else {
        /* In a slide the first is mostly the floor. Taken last, it is searched only up to the rest. */
        for (size_t i = 0; i < course->count; i++) {
            const dt_obstacle *obstacle = &course->listed[(i + course->is_slide) % course->count];
            if (detent__box_gap(lookout->box, obstacle->box, lookout->tolerance) < HUGE_VAL) {
                search_obstacle(lookout, obstacle);
            }
        }
    }
}

typedef struct list_lookout {
    dt_lookout lookout;
    dt_triangle_list *shortlist;
} list_lookout;

static void add_to_triangle_list(dt_lookout *lookout, const detent_vec3 at[3], double gap) {
    dt_triangle_list *shortlist = ((list_lookout *)lookout)->shortlist;
    (void)gap;
    if (shortlist->count == DT_SHORTLISTED) {
        lookout->walk.limit = -1;
        return;
    }
    shortlist->triangles[shortlist->count].obstacle = lookout->obstacle;
    memcpy(shortlist->triangles[shortlist->count++].at, at, 3 * sizeof *at);
}

bool detent__lookout_list(dt_triangle_list *shortlist, dt_lookout lookout) {
    list_lookout w = {lookout, shortlist};
    w.lookout.take = add_to_triangle_list;
    shortlist->count = 0;
    if (lookout.course->count > DT_LISTED_OBSTACLES) { /* Only listed obstacles outlast a search. */
        return false;
    }
    detent__lookout_search(&w.lookout);
    return w.lookout.walk.limit >= 0;
}
