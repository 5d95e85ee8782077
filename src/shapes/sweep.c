/*
 * Slide to touch. All is measured in a frame whose z is the direction of travel. Each mover's tree is walked,
 * the box that could touch soonest first, and for each of its boxes and triangles the scene's trees are.
 */
#include "geometry/contact.h"
#include "scene/scratch.h"
#include "shapes/shapes.h"

/* The most surfaces of a mover that are counted on one line ahead of a contact. */
#define MAX_CROSSINGS 64

typedef struct sweep {
    const detent_scene *scene;
    detent_scratch *scratch;
    const dt_selector *selector;
    dt_affine frame;  /* From the world. */
    double tolerance; /* Floats cannot tell surfaces nearer than this from touching ones. */
    double best;
    bool touched;
    /* A trial, in which `touched` says whether the mover goes on both beyond and before surfaces that it
     * meets. */
    bool seeks_crossing, is_past, is_short;
    /* The mover. */
    dt_mesh *mesh;
    dt_affine placed;
    detent_box box;
    bool is_sheet, sunk, sunk_known;
    bool lies_on; /* It overlaps something flush with it already, like a rug on a floor. */
    double flush; /* How far it is from what is flush with it. */
} sweep;

/* A walk through the scene for one box or triangle of the mover. */
typedef struct obstacle_walk {
    dt_walk walk;
    sweep *sweep;
    detent_box mover_box;
    const detent_vec3 *corners; /* Null: only a bound is wanted, from the boxes of triangles. */
    const dt_affine *placed;    /* Of the tree being walked. */
    const dt_soup *soup;
    double sides[2];
} obstacle_walk;

static void place_triangle(const dt_affine *placed, dt_triangle *triangle) {
    for (int k = 0; k < 3; k++) {
        triangle->at[k] = dt_affine_point(placed, triangle->at[k]);
    }
}

static double box_gap(const sweep *s, detent_box mover, detent_box other) {
    double t = s->tolerance;
    bool apart = other.min.x > mover.max.x + t || other.max.x < mover.min.x - t ||
                 other.min.y > mover.max.y + t || other.max.y < mover.min.y - t ||
                 other.max.z < mover.min.z - t;
    return apart ? HUGE_VAL : dt_max(other.min.z - mover.max.z - t, 0);
}

/* Counts where the line along z through a point meets the mover. */
typedef struct crossing_walk {
    dt_walk walk;
    const sweep *sweep;
    dt_beam beam;
    detent_vec3 point;
    double ahead[MAX_CROSSINGS];
    int count;
    bool behind;
} crossing_walk;

static double crossing_bound(dt_walk *walk, detent_box box) {
    const crossing_walk *w = (const crossing_walk *)walk;
    detent_box line = {{w->point.x, w->point.y, -HUGE_VAL}, {w->point.x, w->point.y, HUGE_VAL}};
    return box_gap(w->sweep, line, detent__affine_box(&w->sweep->placed, box));
}

static void count_crossing(dt_walk *walk, uint32_t number) {
    crossing_walk *w = (crossing_walk *)walk;
    double tolerance = w->sweep->tolerance;
    dt_triangle triangle;
    double z;
    if (!dt_mesh_live(w->sweep->mesh, number, &triangle)) {
        return;
    }
    place_triangle(&w->sweep->placed, &triangle);
    if (!detent__beam_meets(&w->beam, triangle.at, &z) || fabs(z) <= tolerance) {
        return;
    }
    w->behind |= z < 0;
    bool known = z < 0 || w->count == MAX_CROSSINGS;
    for (int i = 0; i < w->count && !known; i++) {
        known = fabs(w->ahead[i] - z) <= tolerance;
    }
    if (!known) {
        w->ahead[w->count++] = z;
    }
}

static void walk_mover(sweep *s);

/* Whether the mover cuts through a surface where it starts. */
static bool is_sunk(sweep *s) {
    if (!s->sunk_known) {
        sweep trial = *s;
        trial.seeks_crossing = true;
        trial.best = 0;
        trial.touched = false;
        walk_mover(&trial);
        s->sunk = trial.touched;
        s->sunk_known = true;
    }
    return s->sunk;
}

/*
 * Whether a contact stops the mover. The rear of a solid does not, if it only lies on a surface or has sunk
 * through one: so a barrel can be lifted off the floor, or out of it. A sheet that lies on a surface goes by
 * where its bulk is.
 */
static bool stops_mover(sweep *s, const dt_contact *contact) {
    if (contact->edge_on) {
        return s->is_sheet || !is_sunk(s);
    }
    if (contact->most > s->tolerance && !is_sunk(s)) {
        return true;
    }
    crossing_walk w = {
        .walk = {crossing_bound, count_crossing, HUGE_VAL}, .sweep = s, .point = contact->middle};
    detent__beam_init(&w.beam, contact->middle, dt_axis(2), dt_distance(s->box.min, s->box.max),
                      1e-3 * s->tolerance);
    detent__walk(&s->mesh->tree, &s->mesh->tree.root, &w.walk);
    if (w.count > 0 || w.behind || contact->most > s->tolerance) {
        return w.count % 2 == 0;
    }
    return dt_box_center(s->box).z < contact->middle.z - s->tolerance;
}

static void note_contact(obstacle_walk *w, const dt_contact *contact) {
    sweep *s = w->sweep;
    double gap = dt_max(contact->least, 0);
    bool ahead = contact->least >= -s->tolerance && (contact->most > s->tolerance || !contact->edge_on);
    if (s->seeks_crossing) {
        bool meets = contact->overlap == DT_OVERLAP_FULL && contact->least <= s->tolerance &&
                     contact->most >= -s->tolerance;
        s->is_past |= meets && contact->least < -s->tolerance;
        s->is_short |= meets && contact->most > s->tolerance;
        s->touched = s->is_past && s->is_short;
        return;
    }
    if (contact->overlap == DT_OVERLAP_FLUSH) {
        s->lies_on |= !ahead && contact->most > s->tolerance;
        s->flush = ahead ? dt_min(s->flush, gap) : s->flush;
        return;
    }
    if (!ahead || gap > s->best) {
        return;
    }
    if (contact->overlap != DT_OVERLAP_FULL) {
        /* On a seam, a sheet is stopped by the two sides together. */
        double *side = &w->sides[contact->overlap == DT_OVERLAP_RIGHT];
        *side = dt_min(*side, gap);
        gap = dt_max(w->sides[0], w->sides[1]);
    }
    if (gap < HUGE_VAL && (gap < s->best || (gap == s->best && !s->touched)) && stops_mover(s, contact)) {
        s->best = gap;
        s->touched = true;
    }
}

static double obstacle_bound(dt_walk *walk, detent_box box) {
    const obstacle_walk *w = (const obstacle_walk *)walk;
    return box_gap(w->sweep, w->mover_box, detent__affine_box(w->placed, box));
}

/* Once the mover cannot move at all, nothing is left to find. */
static double sweep_limit(const sweep *s) {
    return s->touched && s->best == 0 ? -1 : s->best;
}

static void meet_obstacle(dt_walk *walk, uint32_t number) {
    obstacle_walk *w = (obstacle_walk *)walk;
    dt_triangle triangle;
    if (!dt_soup_triangle(w->soup, number, &triangle) || dt_largest(dt_triangle_cross(triangle.at)) == 0) {
        return;
    }
    place_triangle(w->placed, &triangle);
    double gap = box_gap(w->sweep, w->mover_box, dt_triangle_box(triangle.at));
    if (gap == HUGE_VAL || gap > walk->limit) {
        return;
    }
    if (!w->corners) {
        w->sides[0] = gap;
        walk->limit = gap > 0 ? gap : -1;
        return;
    }
    dt_contact contact = detent__contact(w->corners, triangle.at, w->sweep->tolerance);
    if (contact.overlap != DT_OVERLAP_NONE) {
        note_contact(w, &contact);
        walk->limit = sweep_limit(w->sweep);
    }
}

static void enter_obstacle(dt_walk *walk, uint32_t index) {
    obstacle_walk *w = (obstacle_walk *)walk;
    const sweep *s = w->sweep;
    const dt_object *object = dt_object_at(s->scene, index);
    if (!object->drawn || !object->drawn->tree.soup.has_faces ||
        !dt_selector_sees(s->scene, s->scratch, s->selector, index)) {
        return;
    }
    dt_affine placed = detent__affine_multiply(&s->frame, &object->world);
    w->placed = &placed;
    w->soup = &object->drawn->tree.soup;
    walk->visit = meet_obstacle;
    detent__walk(&object->drawn->tree, &object->drawn->tree.root, walk);
    walk->visit = enter_obstacle;
    w->placed = &s->frame;
}

static double walk_obstacles(sweep *s, detent_box mover_box, const detent_vec3 *corners) {
    obstacle_walk w = {{obstacle_bound, enter_obstacle, sweep_limit(s)},
                       s,
                       mover_box,
                       corners,
                       &s->frame,
                       NULL,
                       {HUGE_VAL, HUGE_VAL}};
    detent__walk(NULL, &s->scene->index.root, &w.walk);
    return w.sides[0];
}

typedef struct mover_walk {
    dt_walk walk;
    sweep *sweep;
} mover_walk;

static double mover_bound(dt_walk *walk, detent_box box) {
    sweep *s = ((mover_walk *)walk)->sweep;
    return walk_obstacles(s, detent__affine_box(&s->placed, box), NULL);
}

static void sweep_triangle(dt_walk *walk, uint32_t number) {
    sweep *s = ((mover_walk *)walk)->sweep;
    dt_triangle triangle;
    if (dt_mesh_live(s->mesh, number, &triangle)) {
        place_triangle(&s->placed, &triangle);
        walk_obstacles(s, dt_triangle_box(triangle.at), triangle.at);
        walk->limit = sweep_limit(s);
    }
}

static void walk_mover(sweep *s) {
    mover_walk w = {{mover_bound, sweep_triangle, sweep_limit(s)}, s};
    if (mover_bound(&w.walk, s->mesh->tree.box) < HUGE_VAL) {
        detent__walk(&s->mesh->tree, &s->mesh->tree.root, &w.walk);
    }
}

static void sweep_shape(sweep *s, const dt_shape *shape, detent_vec3 offset) {
    dt_affine world = shape->world;
    world.origin = dt_add(world.origin, offset);
    s->placed = detent__affine_multiply(&s->frame, &world);
    s->box = detent__affine_box(&s->placed, s->mesh->tree.box);
    detent_vec3 sides = dt_box_half(s->mesh->tree.box);
    double size = dt_distance(s->box.min, s->box.max);
    s->tolerance = 1e-6 * size + 0x1p-46 * (dt_largest(world.origin) + dt_largest(s->box.max));
    s->is_sheet = dt_min(dt_min(sides.x, sides.y), sides.z) <= s->mesh->weld;
    s->lies_on = s->sunk_known = false;
    s->flush = HUGE_VAL;
    walk_mover(s);
    /* What is flush with a solid only brushes it, but two sheets in one plane butt. */
    if (s->is_sheet && !s->lies_on && s->flush < HUGE_VAL && s->flush <= s->best) {
        s->best = s->flush;
        s->touched = true;
    }
}

bool detent__shapes_sweep(dt_shape_span shapes, detent_scratch *scratch, const dt_selector *selector,
                          detent_vec3 offset, detent_vec3 direction, double limit, double *distance) {
    if (shapes.count == 0) {
        return false;
    }
    detent_vec3 across = dt_perpendicular(direction);
    const detent_vec3 axes[3] = {across, dt_cross(direction, across), direction};
    sweep s = {.scene = shapes.scene,
               .scratch = scratch,
               .selector = selector,
               .best = limit,
               .frame = dt_affine_measuring(dt_add(shapes.items[0].world.origin, offset), axes)};
    scratch->query++;
    for (size_t i = 0; i < shapes.count; i++) {
        s.mesh = dt_mesh_if_any(shapes.scene, shapes.items[i].mesh);
        if (s.mesh) {
            sweep_shape(&s, &shapes.items[i], offset);
        }
    }
    *distance = s.touched ? s.best : *distance;
    return s.touched;
}
