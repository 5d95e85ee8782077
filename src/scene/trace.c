#include "scene/trace.h"

/* Up to so many objects, setting up the ray for the scene's tree costs more than the tree saves. */
#define FEW_OBJECTS 2u

/* A few lengths below this add up to a coordinate that counts as finite. */
#define ORDINARY 1e17

typedef struct tracer {
    dt_beam beam;
    dt_trace *trace;
    uint32_t object;
    dt_mesh *mesh;
    /* In a flat object, the beam is the line of all points that land where the ray crosses the plane. */
    bool flat;
    double crossing;
    bool partial; /* Some of the object's triangles are not there for this ray. */
} tracer;

static bool comes_first(const dt_trace *trace, uint32_t object, uint32_t triangle) {
    if (trace->object == DT_NONE) {
        return true;
    }
    return object != trace->object ? dt_object_before(trace->scene, object, trace->object)
                                   : triangle < trace->triangle;
}

static detent_vec3 into_object(const dt_object *object, detent_vec3 vector) {
    return object->only_moved ? vector : dt_affine_vector(&object->inverse, vector);
}

static bool is_there(const tracer *t, uint32_t number, detent_vec3 cross) {
    const dt_trace *trace = t->trace;
    const dt_object *object = dt_object_at(trace->scene, t->object);
    double along = dt_dot(cross, dt_sight_in_object(object, trace->direction));
    return (trace->to_viewer ? along : -along) * object->side >= 0 &&
           !detent__ignored_corners(trace->scene, trace->selector, t->object, t->mesh, number);
}

static double read_coordinate(const unsigned char *position, size_t axis) {
    float value;
    memcpy(&value, position + axis * sizeof value, sizeof value);
    return (double)value;
}

static double extent_of_three(double a, double b, double c) {
    return dt_max(dt_max(a, b), c) - dt_min(dt_min(a, b), c);
}

/*
 * The usual case: the ray goes through a triangle of ordinary size, well inside its border, so that the
 * triangle is finite and has an area. False leaves it open. An edge function is the ray's distance from a
 * side times that side's length, and across the ray no distance is stretched more than the root of 3.
 */
DT_HOT bool goes_through(const tracer *t, double *distance, bool *off_seam) {
    const dt_beam *beam = &t->beam;
    detent_vec3 turned[3];
    DT_UNROLL for (int k = 0; k < 3; k++) {
        const unsigned char *corner = beam->corners.at[k];
        turned[k] = dt_vec3(read_coordinate(corner, beam->across[0]),
                            read_coordinate(corner, beam->across[1]), read_coordinate(corner, beam->along));
    }
    dt_seen_triangle seen;
    dt_beam_see(beam, turned, &seen);
    const detent_vec2 *p = seen.p;
    double longest = extent_of_three(p[0].x, p[1].x, p[2].x) + extent_of_three(p[0].y, p[1].y, p[2].y);
    double inside = dt_max(seen.least, -seen.most) - beam->noise;
    *distance = dt_seen_distance(beam, &seen);
    *off_seam = inside > (1.8 * DT_SEAM_WIDTH * dt_seam_weld(t->mesh) + 16 * beam->slack) * longest;
    return inside > beam->slack * longest &&
           longest + fabs(seen.z[0]) + fabs(seen.z[1]) + fabs(seen.z[2]) < ORDINARY;
}

/* Every rule for whether the ray's line meets a triangle. */
static bool is_met(const tracer *t, uint32_t number, double *distance) {
    const dt_beam *beam = &t->beam;
    detent_vec3 at[3];
    if (!dt_corners_read(beam->corners, at)) {
        return false;
    }
    detent_vec3 cross = dt_triangle_cross(at);
    double area = dt_largest(cross);
    detent_vec3 origin = {beam->origin[0], beam->origin[1], beam->origin[2]};
    if (area == 0 || (t->trace->to_viewer && !t->flat &&
                      fabs(dt_dot(cross, dt_sub(origin, at[0]))) <= 2 * beam->slack * area)) {
        return false;
    }
    bool meets = detent__beam_meets(beam, at, distance);
    *distance = t->flat ? t->crossing : *distance;
    return meets && (!t->partial || is_there(t, number, cross));
}

DT_HOT bool take_hit(tracer *t, uint32_t number, double distance, bool off_seam) {
    dt_trace *trace = t->trace;
    if (distance < trace->start || distance > trace->end ||
        (distance == trace->end && !comes_first(trace, t->object, number))) {
        return true;
    }
    trace->end = distance;
    trace->object = t->object;
    trace->triangle = number;
    trace->node = t->beam.node;
    trace->off_seam = off_seam;
    DT_UNROLL for (int k = 0; k < 3; k++) {
        trace->at[k] = dt_read_position(t->beam.corners.at[k]);
    }
    t->beam.end = t->flat ? t->beam.end : dt_beam_mark(&t->beam, distance, 1);
    return !trace->any;
}

static bool meet_triangle(dt_beam *beam, uint32_t number) {
    tracer *t = (tracer *)beam;
    double distance = 0;
    return !is_met(t, number, &distance) || take_hit(t, number, distance, false);
}

static bool meet_plain_triangle(dt_beam *beam, uint32_t number) {
    tracer *t = (tracer *)beam;
    double distance;
    bool off_seam;
    return goes_through(t, &distance, &off_seam) ? take_hit(t, number, distance, off_seam)
                                                 : meet_triangle(beam, number);
}

static void aim_beam(dt_beam *beam, double start, double end) {
    beam->start = dt_beam_mark(beam, start, -1);
    beam->end = dt_beam_mark(beam, end, 1);
}

/* Moves `from`, the ray's origin measured from a flat object's, to where the ray crosses that object's plane.
 */
static bool cross_plane(tracer *t, const dt_trace *trace, const dt_object *object, detent_vec3 *from) {
    double height = dt_dot(object->normal, *from);
    t->crossing = -height / dt_dot(object->normal, trace->direction);
    *from = dt_add_scaled(*from, trace->direction, t->crossing);
    return t->crossing >= trace->start && t->crossing <= trace->end &&
           !(trace->to_viewer && fabs(height) <= 2e-7 * object->size + 0x1p-48 * object->reach);
}

/* False if the object has nothing that the ray could meet. */
DT_HOT bool enter_space(tracer *t, dt_trace *trace, uint32_t index) {
    const dt_object *object = dt_object_at(trace->scene, index);
    dt_mesh *mesh = trace->proxies ? object->snapped : object->drawn;
    if (!mesh || !mesh->tree.soup.has_faces ||
        (trace->selector ? !detent__selector_passes(trace->scene, trace->scratch, trace->selector, index)
                         : object->shut != 0) ||
        (trace->spared != DT_NONE &&
         detent__subtree_has(trace->scene, trace->scratch, trace->spared, index))) {
        return false;
    }
    detent_vec3 from = dt_sub(trace->origin, object->world.origin);
    t->flat = object->flat;
    if (t->flat && !cross_plane(t, trace, object, &from)) {
        return false;
    }
    detent_vec3 origin = into_object(object, from);
    detent_vec3 direction = t->flat ? object->lost : into_object(object, trace->direction);
    detent_vec3 both = dt_add(origin, direction);
    if ((!isfinite(both.x + both.y + both.z) && !dt_finite(both)) || !(dt_largest(direction) > 1e-200)) {
        return false;
    }
    double slack = 0x1p-36 * mesh->tree.magnitude + 0x1p-44 * dt_largest(origin) +
                   0x1p-50 * object->reach * object->shrink;
    dt_beam_init(&t->beam, origin, direction, mesh->tree.magnitude, slack);
    aim_beam(&t->beam, t->flat ? -HUGE_VAL : trace->start, t->flat ? HUGE_VAL : trace->end);
    t->mesh = mesh;
    t->trace = trace;
    t->object = index;
    t->partial = object->side != 0 || dt_selector_has_vertices(trace->selector);
    bool plain = !t->partial && !t->flat && !trace->to_viewer && dt_largest(origin) < ORDINARY;
    t->beam.visit = plain ? meet_plain_triangle : meet_triangle;
    return true;
}

static bool trace_object(dt_trace *trace, uint32_t index) {
    tracer inner;
    if (!enter_space(&inner, trace, index)) {
        return true;
    }
    dt_tree *tree = &inner.mesh->tree;
    bool go_on = trace->scene->kernels->trace(tree, &tree->root, &inner.beam);
    trace->steps += 2 + inner.beam.steps;
    return go_on;
}

static bool meet_object(dt_beam *beam, uint32_t index) {
    dt_trace *trace = ((tracer *)beam)->trace;
    bool go_on = trace_object(trace, index);
    beam->end = dt_beam_mark(beam, trace->end, 1);
    return go_on;
}

bool detent__trace(dt_trace *trace) {
    const detent_scene *scene = trace->scene;
    const dt_branch *root = scene->index.root;
    trace->object = DT_NONE;
    trace->steps = 0;
    if (scene->objects.live <= FEW_OBJECTS && !scene->overrides &&
        (!root || root->count == scene->objects.live)) {
        for (uint32_t lane = 0; root && lane < scene->objects.live &&
                                trace_object(trace, dt_link_object(root->node.links[lane]));) {
            lane++;
        }
        return trace->object != DT_NONE;
    }
    tracer outer;
    double magnitude = scene->index.magnitude;
    /* Wide enough to hold the slack within any object that is not stretched a thousand times over. */
    detent__beam_init(&outer.beam, trace->origin, trace->direction, magnitude,
                      0x1p-26 * (magnitude + dt_largest(trace->origin)));
    aim_beam(&outer.beam, trace->start, trace->end);
    outer.beam.visit = meet_object;
    outer.trace = trace;
    scene->kernels->trace(NULL, &scene->index.root, &outer.beam);
    return trace->object != DT_NONE;
}

bool detent__trace_triangle(dt_trace *trace, uint32_t object, uint32_t triangle) {
    tracer t;
    trace->object = DT_NONE;
    if (enter_space(&t, trace, object)) {
        t.beam.corners = dt_soup_locate(&t.mesh->tree.soup, triangle);
        t.beam.node = NULL;
        meet_triangle(&t.beam, triangle);
    }
    return trace->object != DT_NONE;
}

bool detent__trace_below(dt_trace *trace, uint32_t object, const dt_node *node) {
    tracer inner;
    trace->object = DT_NONE;
    if (enter_space(&inner, trace, object)) {
        dt_tree *tree = &inner.mesh->tree;
        void *link = dt_link(node, DT_LINK_NODE);
        trace->scene->kernels->trace(tree, node ? &link : &tree->root, &inner.beam);
    }
    return trace->object != DT_NONE;
}

DT_HOT detent_vec3 normal_toward(const dt_object *object, const detent_vec3 at[3], detent_vec3 toward) {
    detent_vec3 normal = object->flat ? object->normal : dt_triangle_cross(at);
    if (!object->flat && !object->only_moved) {
        normal = dt_affine_pull(&object->inverse, normal);
    }
    normal = dt_normalize(dt_dot(normal, toward) < 0 ? dt_negate(normal) : normal);
    return dt_add(normal, dt_vec3(0, 0, 0)); /* No negative zeros. */
}

detent_vec3 detent__world_normal(const dt_object *object, const detent_vec3 at[3], detent_vec3 toward) {
    return normal_toward(object, at, toward);
}

void detent__trace_surface(const dt_trace *trace, detent_vec3 *point, detent_vec3 *normal) {
    const dt_object *object = dt_object_at(trace->scene, trace->object);
    detent_vec3 facing = normal_toward(object, trace->at, dt_negate(trace->direction));
    detent_vec3 from_object =
        dt_add_scaled(dt_sub(trace->origin, object->world.origin), trace->direction, trace->end);
    detent_vec3 p = into_object(object, from_object);
    /* Held to the triangle's box, a point on a level floor has exactly the floor's height. */
    p = object->flat ? p : dt_box_nearest(dt_triangle_box(trace->at), p);
    *point = object->only_moved ? dt_add(p, object->world.origin) : dt_affine_point(&object->world, p);
    *normal = facing;
}
